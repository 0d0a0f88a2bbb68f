"""The catalogued clips of a data folder, retargeted once and cached."""

import csv
from dataclasses import dataclass
from pathlib import Path

from rich.progress import track
from safetensors.numpy import load_file, save_file

from ..controller.arrays import Array
from ..controller.errors import InputError
from .retarget import retarget

_SOURCES = ("rocketbox", "accad", "cmu")


@dataclass(frozen=True)
class Clip:
    name: str
    source: str
    skill: str
    style: str
    poses: Array


def load_corpus(data: Path, cache: Path) -> list[Clip]:
    """Clips of walking and standing from every source, and of sitting from the clean one."""
    catalog = data / "catalog.csv"
    if not catalog.is_file():
        raise InputError(f"{data}: no catalog.csv here. docs/training.md describes the motion folder.")
    rows = []
    for row in csv.DictReader(catalog.read_text("utf-8-sig").splitlines()):
        row["skill"] = row["skills"].split(";")[0]
        wanted = ("walk", "idle", "sit", "getup") if row["dataset"] == "rocketbox" else ("walk", "idle")
        if row["dataset"] in _SOURCES and row["skill"] in wanted:
            rows.append(row)
    poses = load_file(cache) if cache.exists() else {}
    if missing := [row for row in rows if row["file"] not in poses]:
        for row in track(missing, "Retargeting"):
            poses[row["file"]] = retarget(data / row["file"], float(row["fps"]), row["skill"] in ("sit", "getup"))
        cache.parent.mkdir(parents=True, exist_ok=True)
        save_file(poses, cache)
    return [
        Clip(Path(row["file"]).name.split(".")[0], row["dataset"], row["skill"], row["style"], poses[row["file"]])
        for row in rows
    ]
