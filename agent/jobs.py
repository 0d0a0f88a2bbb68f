"""A jobs file: which takes a dataset is to have."""

import glob
import os
import re
from math import lcm
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from ..controller.documents import MAX_BYTES, Record, normal, one_of, read_document
from ..controller.errors import InputError
from ..tools.exports.files import FORMATS, check_options
from ..tools.workspace import built_in_scenes

MAX_COUNT = 1_000_000
_THOUSAND = 1000
_Share = Annotated[float, Field(ge=0)]


def _listed(given: Any) -> list[Any]:
    """One stands for a list of one, and a dash with nothing after it for nothing."""
    items = given if isinstance(given, list) else [given]
    return [item for item in items if item is not None and str(item).strip()]


def _words(given: Any) -> Any:
    if isinstance(given, dict):
        raise ValueError("should be text. Put quotes around text with a colon")
    return given


def _formats(given: Any) -> list[Any]:
    items = re.split(r"[,;\s]+", given) if isinstance(given, str) else given
    return [{"to": item.lstrip(".")} if isinstance(item, str) else item for item in _listed(items)]


def _sides(given: Any) -> Any:
    return re.split(r"\D+", given.strip()) if isinstance(given, str) else given


def _whole(given: Any) -> Any:
    """1,000 is a thousand. 1.000 is a thousand to some and one to others."""
    if isinstance(given, bool) or (isinstance(given, float) and given < _THOUSAND):
        raise ValueError("should be a whole number, such as 1000")
    return re.sub(r"[,'\s](?=\d{3}\b)", "", given) if isinstance(given, str) else given


def _share(given: Any) -> Any:
    return given.removesuffix("%") if isinstance(given, str) else given


_Texts = Annotated[list[Annotated[str, BeforeValidator(_words)]], BeforeValidator(_listed), Field(min_length=1)]


class Export(Record):
    """The options of `playact export`."""

    to: Annotated[str, one_of("format", FORMATS)]
    fps: float | None = None
    scene: bool = True
    captions: bool = False
    size: Annotated[tuple[int, int] | None, BeforeValidator(_sides)] = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_options(self.to, self.fps, self.captions, self.size)
        return self


class Splits(Record):
    """Shares of the scenes, in any unit."""

    train: Annotated[_Share, BeforeValidator(_share)] = 0
    test: Annotated[_Share, BeforeValidator(_share)] = 0
    validation: Annotated[_Share, BeforeValidator(_share)] = 0

    @classmethod
    def spellings(cls) -> dict[str, str]:
        return {"val": "validation", "valid": "validation", "training": "train"}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.train + self.test + self.validation:
            raise ValueError("give at least one a share, as in {train: 80, validation: 10, test: 10}")
        return self

    def next_after(self, earlier: list[str]) -> str:
        """The split of one more scene: one that has none yet, or else the furthest behind its share."""
        shares = {name: share for name, share in self.model_dump().items() if share}
        total, counts = sum(shares.values()), {name: earlier.count(name) for name in shares}
        return max(
            shares, key=lambda name: (not counts[name], shares[name] / total * (len(earlier) + 1) - counts[name])
        )


class Job(NamedTuple):
    number: int
    theme: str
    scene: str  # as the jobs file names it
    seed: int

    @property
    def id(self) -> str:
        return f"{self.number:06}"


class Jobs(Record):
    themes: _Texts
    scenes: _Texts = ["apartment"]
    count: Annotated[int, Field(ge=1, le=MAX_COUNT), BeforeValidator(_whole)] | None = (
        None  # in all; by default, each theme in each scene
    )
    seed: Annotated[int, Field(ge=0)] = 0
    exports: Annotated[list[Export], BeforeValidator(_formats)] = []
    preview: bool = False
    retries: Annotated[int, Field(ge=0, le=100)] = 3
    splits: Splits = Splits(train=80, validation=10, test=10)
    credits: str | None = None  # for the scenes, in the data card

    @classmethod
    def spellings(cls) -> dict[str, str]:
        return {"theme": "themes", "scene": "scenes", "export": "exports", "split": "splits"}

    @model_validator(mode="after")
    def _check(self) -> Self:
        formats = [export.to for export in self.exports]
        if twice := next((name for name in formats if formats.count(name) > 1), None):
            raise ValueError(f"`exports` has {twice} twice")
        return self

    @classmethod
    def load(cls, path: Path) -> Self:
        """With the files of themes read, and the patterns of scenes matched. Both are relative to `path`."""
        given, folder = cls.parse(read_document(path), str(path)), path.parent
        themes = [" ".join(line.split()) for theme in given.themes for line in _themes(theme, folder)]
        scenes = list(dict.fromkeys(name for scene in given.scenes for name in _scenes(scene, folder)))
        jobs = given.model_copy(update={"themes": themes, "scenes": scenes})
        if len(jobs) > MAX_COUNT:
            raise InputError(f"{path}: that is {len(jobs):,} takes, and the limit is {MAX_COUNT:,}. Give a `count`.")
        return jobs

    def __len__(self) -> int:
        return self.count or len(self.themes) * len(self.scenes)

    def job(self, number: int) -> Job:
        """Theme and scene both move on from job to job, and every pair comes once before any comes again."""
        themes, scenes = len(self.themes), len(self.scenes)
        scene = (number + number // lcm(themes, scenes)) % scenes
        return Job(number, self.themes[number % themes], self.scenes[scene], self.seed + number)


def _themes(theme: str, folder: Path) -> list[str]:
    if not theme.lower().endswith(".txt"):
        return [theme]
    path = folder / theme.replace("\\", "/")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB.")
        lines = [line.strip() for line in path.read_text("utf-8-sig").splitlines()]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise InputError(f"{path}: can't be read as UTF-8 text.") from None
    if not (themes := [line for line in lines if line and not line.startswith("#")]):
        raise InputError(f"{path}: the file is empty. Give it a theme on each line.")
    return themes


def _scenes(scene: str, folder: Path) -> list[str]:
    """A pattern that matches nothing stays, to be reported as a scene that can't be read."""
    if _is_built_in(scene, folder):
        return [normal(scene)]
    scene = os.path.expanduser(scene.replace("\\", "/"))
    matches = [] if os.path.exists(folder / scene) else glob.glob(scene, root_dir=folder, recursive=True)
    return sorted(Path(name).as_posix() for name in matches if (folder / name).is_file()) or [scene]


def _is_built_in(scene: str, folder: Path) -> bool:
    return normal(scene) in built_in_scenes() and not os.path.isfile(folder / scene)


def located(scene: str, folder: Path) -> str:
    """What `load_scene` is to be given for a scene of a jobs file in this folder."""
    return str(built_in_scenes()[normal(scene)] if _is_built_in(scene, folder) else folder / scene)
