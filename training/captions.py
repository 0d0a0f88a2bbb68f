"""The model-written words that the embedding learns from."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..controller.documents import read_document

_WORDS = Path(__file__).with_name("words")


class Description(NamedTuple):
    """Of a clip."""

    captions: list[str]
    shows: tuple[str, ...] = ()  # mannerisms
    side: str | None = None


@cache
def words(name: str) -> Any:
    return read_document(_WORDS / f"{name}.yaml")


def describe(skill: str, style: str, name: str) -> Description | None:
    for group in words("clips"):
        if any(fnmatchcase(f"{skill}/{style}/{name}", pattern) for pattern in group["clips"]):
            return Description(group["captions"], tuple(group.get("shows", ())), group.get("side"))
    return None
