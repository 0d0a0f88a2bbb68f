"""The catalogued clips of a data folder, retargeted once and cached. A quarter of them are held out."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track
from safetensors.numpy import load_file, save_file

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.errors import InputError
from ..controller.goals import TEMPLATES
from .captions import Description, describe
from .mapping import Mapping
from .retarget import retarget

_SOURCES = ("rocketbox", "accad", "cmu")
_HELD_OUT = 4  # one clip in this many, of each source, skill and style
_SEGMENT = {"sit": "seated", "lie": "lying"}


@dataclass(frozen=True)
class Clip:
    name: str
    source: str
    skill: str
    style: str
    poses: Array
    held_out: bool = False
    segments: str = ""  # as in the catalog

    @property
    def description(self) -> Description | None:
        return describe(self.skill, self.style, self.name)

    def spans(self) -> list[Array]:
        """The poses in which the skill itself is done: sitting, and not walking up to the chair."""
        if self.skill not in _SEGMENT:
            return [self.poses]
        times = re.findall(rf"{_SEGMENT[self.skill]} ([\d.]+)-([\d.]+)", self.segments)
        return [self.poses[slice(*np.round(FPS * np.array(span, float)).astype(int))] for span in times]


def mapping_of(data: Path, row: dict[str, str]) -> Mapping:
    """What is known of a source. Measured against someone at ease, its clips leave out how the rig itself stands."""
    path, fps = data / row["file"], float(row["fps"])
    if row["dataset"] == "rocketbox":
        return Mapping(fps=fps, rest=str(path.with_name(f"{path.name[0]}_idle_neutral_01.fbx.xz")))
    if row["dataset"] == "accad":
        return Mapping(fps=fps, rest=str(path.with_name("Male1_A1_Stand.bvh.xz")), wrists=False)
    return Mapping(fps=fps, wrists=False, hips_ahead=0.055, hanging_elbow=0.85, straighten=True)


def catalogued(data: Path) -> list[dict[str, str]]:
    """The rows of the sources that can be retargeted, each with its main `skill`."""
    catalog = data / "catalog.csv"
    if not catalog.is_file():
        raise InputError(f"{data}: no catalog.csv here. docs/training.md describes the motion folder.")
    rows = csv.DictReader(catalog.read_text("utf-8-sig").splitlines())
    return [row | {"skill": row["skills"].split(";")[0]} for row in rows if row["dataset"] in _SOURCES]


def retargeted(data: Path, rows: list[dict[str, str]], cache: Path) -> dict[str, Array]:
    """Poses, by file."""
    poses = load_file(cache) if cache.exists() else {}
    if missing := [row for row in rows if row["file"] not in poses]:
        for row in track(missing, "Retargeting", console=Console(stderr=True)):
            off_the_feet = row["skill"] in ("sit", "getup", "lie")
            poses[row["file"]] = retarget(data / row["file"], mapping_of(data, row), seated=off_the_feet).poses
        cache.parent.mkdir(parents=True, exist_ok=True)
        save_file(poses, cache)
    return poses


def load_corpus(data: Path, cache: Path) -> list[Clip]:
    """Clips of the seven skills."""
    rows = [row for row in catalogued(data) if row["skill"] in TEMPLATES]
    poses = retargeted(data, rows, cache)
    clips, seen = [], Counter[tuple[str, ...]]()
    for row in rows:
        seen[group := (row["dataset"], row["skill"], row["style"])] += 1
        name, held_out = Path(row["file"]).name.split(".")[0], seen[group] % _HELD_OUT == _HELD_OUT - 1
        clips.append(Clip(name, *group, poses[row["file"]], held_out, row.get("segments", "")))
    return clips
