"""The user's own skills and styles: one file each in the data folder, looked at afresh whenever it changes.

A file is safetensors. Its header describes the skill, and its tensors are the clips and a whole tracker:
the one that passed its trials, so that no later one that ships can break it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .folders import data_folder

FORMAT, SUFFIX = 1, ".safetensors"
NAME = r"[^\W\d_]\w{0,39}"
_Name = Annotated[str, Field(pattern=rf"\A{NAME}\Z")]  # files are passed around, and names go into patterns and paths
Like = Literal["walk", "sit", "lie", "carry"]
TEMPLATES: dict[Like, str] = {"walk": "loco", "sit": "hsi", "lie": "hsi", "carry": "doi"}


class Facts(BaseModel):
    model_config = ConfigDict(frozen=True, regex_engine="python-re")

    name: _Name
    style: _Name | None = None  # if it is one way of doing the skill `name`
    caption: str
    like: Like  # the built-in skill whose keys and objects it takes
    seconds: float  # of a clip, on average
    gait: bool = False  # whether its steps can follow a route
    box: bool = False  # whether its clips hold something between both hands
    sources: tuple[str, ...] = ()
    samples: int = 0  # that its tracker was fine-tuned on
    passed: int = 0
    trials: int = 0

    @property
    def template(self) -> str:
        return TEMPLATES[self.like]

    @property
    def id(self) -> str:
        return f"{self.name}.{self.style}" if self.style else self.name

    def __str__(self) -> str:
        return f"{self.name} ({self.style})" if self.style else self.name


@dataclass(frozen=True)
class OwnSkill:
    facts: Facts
    path: Path
    version: tuple[int, int]  # of the file: its time and size


@dataclass(frozen=True)
class Repertoire:
    skills: dict[tuple[str, str | None], OwnSkill]  # by name and style
    unreadable: dict[Path, str]  # and why


_on_trial: list[OwnSkill] = []


def skills_folder() -> Path:
    return data_folder() / "skills"


def skill_file(facts: Facts) -> Path:
    """Where it is kept, under whatever name the user has given that file."""
    known = repertoire().skills.get((facts.name, facts.style))
    return known.path if known else skills_folder() / (facts.id + SUFFIX)


def header(facts: Facts) -> dict[str, str]:
    return {"format": str(FORMAT), "facts": facts.model_dump_json()}


def read_skill(path: Path) -> OwnSkill:
    """Raises ValueError, with the cause."""
    from safetensors import SafetensorError, safe_open  # most users have no such file

    try:
        status = path.stat()
        with safe_open(path, "numpy") as file:
            written = file.metadata() or {}
        if int(written["format"]) <= FORMAT:
            return OwnSkill(Facts.model_validate_json(written["facts"]), path, (status.st_mtime_ns, status.st_size))
    except (OSError, SafetensorError, KeyError, ValidationError, ValueError):
        raise ValueError("it is damaged, or not a skill") from None
    raise ValueError("it was written by a newer playact")


@lru_cache(maxsize=1)
def _repertoire(files: tuple[tuple[str, int, int], ...]) -> Repertoire:
    found = Repertoire({}, {})
    for path in (Path(name) for name, *_ in files):
        try:
            skill = read_skill(path)
        except ValueError as error:
            found.unreadable[path] = str(error)
        else:
            found.skills[skill.facts.name, skill.facts.style] = skill
    return found


def repertoire() -> Repertoire:
    """A file that can't be read is set aside, and disturbs nothing else."""
    try:
        with os.scandir(skills_folder()) as entries:
            files = [(entry.path, entry.stat()) for entry in entries if entry.name.endswith(SUFFIX)]
    except OSError:
        files = []
    stored = _repertoire(tuple(sorted((path, status.st_mtime_ns, status.st_size) for path, status in files)))
    tried = {(skill.facts.name, skill.facts.style): skill for skill in _on_trial}
    return Repertoire(stored.skills | tried, stored.unreadable)


def own_skills() -> dict[str, Facts]:
    """By name, without their styles."""
    return {name: skill.facts for (name, style), skill in repertoire().skills.items() if not style}


def own_styles() -> list[Facts]:
    return [skill.facts for (_, style), skill in repertoire().skills.items() if style]


def own_way(name: str, style: str | None) -> OwnSkill | None:
    """What the user has taught of doing a skill in a style, if anything."""
    skills = repertoire().skills
    return skills.get((name, style)) or skills.get((name, None))


@contextmanager
def on_trial(skill: OwnSkill) -> Iterator[None]:
    """Makes a skill known to this process alone."""
    _on_trial.append(skill)
    try:
        yield
    finally:
        _on_trial.remove(skill)
