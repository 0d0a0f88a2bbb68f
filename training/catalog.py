"""Real furniture for trials, from a folder of meshes with a catalog.csv."""

import csv
from pathlib import Path
from typing import Any

import numpy as np

from ..controller.errors import InputError
from .trials import SEATS, Piece

_CATEGORIES = {"sit": SEATS, "lie": ("bed", "sofa"), "carry": ("table",)}
_OTHERS = ("table", "shelf", "lamp", "chair", "sofa")
_SEAT_HEIGHTS = {"sit": (0.3, 0.8), "lie": (0.3, 0.65)}  # the skills' stated ranges [m]
_SHORTEST_BERTH = 2.15  # overall, for a sofa; a bed has no arms [m]
_RESCALING = 0.1


def catalogued(folder: Path, held_out: bool) -> list[dict[str, str]]:
    """Every third piece of each category is held out: nothing is developed or tuned on those."""
    if not (folder / "catalog.csv").is_file():
        raise InputError(f"{folder}: no catalog.csv here. docs/training.md describes the furniture folder.")
    rows = list(csv.DictReader((folder / "catalog.csv").read_text("utf-8-sig").splitlines()))
    groups = [
        [row for row in rows if row["category"] == category] for category in dict.fromkeys(r["category"] for r in rows)
    ]
    return [row for group in groups for index, row in enumerate(group) if (index % 3 == 1) == held_out]


def _in_range(skill: str, row: dict[str, str], factor: float) -> bool:
    if row["category"] not in _CATEGORIES.get(skill, _OTHERS):
        return False
    if skill not in _SEAT_HEIGHTS:
        return True
    length = factor * max(float(row["width_m"]), float(row["depth_m"])) + 0.25 * (row["category"] == "bed")
    low, high = _SEAT_HEIGHTS[skill]
    return low <= factor * float(row["seat_height_m"]) <= high and (skill != "lie" or length >= _SHORTEST_BERTH)


def real_pieces(folder: Path, held_out: bool) -> Piece:
    """Each rescaled by up to a tenth, within the skill's stated range."""
    rows = catalogued(folder, held_out)

    def draw(skill: str, rng: np.random.Generator) -> dict[str, Any]:
        for _ in range(10_000):
            row, factor = rows[rng.integers(len(rows))], rng.uniform(1 - _RESCALING, 1 + _RESCALING)
            if _in_range(skill, row, factor):
                scale = np.resize(np.array(row["scale_to_m"].split(), float), 3) * factor
                axes = {"up": row["up_axis"], "front": row["front"]}
                return {"kind": row["category"], "mesh": str(folder / row["file"]), "scale": scale.tolist(), **axes}
        raise InputError(f"{folder}: the catalog has nothing to {skill} with.")

    return draw
