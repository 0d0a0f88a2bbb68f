"""Short scripts, and the search for those that suit a theme (SIMS 3.1)."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..controller.documents import normal
from ..controller.errors import InputError, unknown
from ..controller.own import repertoire
from ..controller.script import Script
from .keys import Label, query_key
from .shelves import SHIPPED, Plain, own_scripts, scripts_in, user_folder

if TYPE_CHECKING:
    from .index import Index


class Match(NamedTuple):
    id: str
    script: Script
    similarity: float


class Library:
    """A script that is given as a plain mapping is parsed only when it is used, so that thousands load at once."""

    def __init__(self, scripts: Mapping[str, Script | Plain]) -> None:
        self._plain = {normal(name): s.plain() if isinstance(s, Script) else s for name, s in scripts.items()}
        self.labels = [
            Label(name, script.get("summary") or name, script.get("style") or "neutral")
            for name, script in self._plain.items()
        ]

    def __contains__(self, name: str) -> bool:
        return normal(name) in self._plain

    def __getitem__(self, name: str) -> Script:
        if name not in self:
            raise InputError(unknown("script", name, self._plain))
        return Script.parse(self._plain[normal(name)], name)

    @cached_property
    def scripts(self) -> dict[str, Script]:
        return {name: self[name] for name in self._plain}

    @cached_property
    def _index(self) -> "Index":
        from .index import Index  # slow to import

        return Index(self.labels)

    def search(self, query: str, style: str | None = None, k: int = 5) -> list[Match]:
        """The `k` scripts that are nearest to the query, among those of one style or of all."""
        return [Match(name, self[name], score) for name, score in self._index.nearest(query_key(query), style, k)]


@cache
def shipped_library() -> Library:
    return Library(scripts_in(SHIPPED))


def default_library() -> Library:
    """The shipped scripts and the user's, as they now are. One of the user's hides a shipped one of the same id."""
    files = tuple((path, path.stat().st_mtime_ns) for path in user_folder().rglob("[!.]*") if path.is_file())
    skills = tuple(repertoire().skills.values())
    return _with_own((files, skills)) if files or skills else shipped_library()


@lru_cache(maxsize=1)
def _with_own(_version: object) -> Library:
    return Library(scripts_in(SHIPPED) | own_scripts())
