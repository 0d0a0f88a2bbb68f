"""The character's sense of the furniture: a 12 x 12 grid of heights, 0.15 m apart, that turns with it (SIMS 3.3)."""

from typing import NamedTuple

import numpy as np

from . import boxes
from .arrays import Array
from .quaternion import compiled

GRID, SPACING = 12, 0.15
CEILING = 1.2  # anything taller reads as this [m]
CELL = 0.05  # of the stored relief [m]
_HEADROOM = 1.9  # what hangs above this is not seen [m]
_CENTIMETRE = 0.01


class Reliefs(NamedTuple):
    """The heights of one or more rooms, on grids of one size."""

    heights: Array  # (rooms, x, y), in whole centimetres
    origins: Array  # (rooms, 2)

    @classmethod
    def of(cls, solids: Array, origin: Array, size: Array) -> "Reliefs":
        rows, columns = np.ceil(size / CELL).astype(int) + 1
        heights = boxes.raster(solids[boxes.bottoms(solids) < _HEADROOM], origin, (rows, columns), CELL, CELL / 4)
        return cls(
            np.round(np.minimum(heights, CEILING) / _CENTIMETRE).astype(np.uint8)[None], origin[None].astype(float)
        )

    @classmethod
    def stacked(cls, rooms: list["Reliefs"]) -> "Reliefs":
        shape = np.max([room.heights.shape for room in rooms], 0)
        padded = [np.pad(room.heights, np.c_[[0, 0, 0], shape - room.heights.shape]) for room in rooms]
        return cls(np.concatenate(padded), np.concatenate([room.origins for room in rooms]))


@compiled
def sense_heights(heights: Array, origin: Array, x: float, y: float, yaw: float, out: Array) -> None:
    """Fills `out` from one room's relief, rear row first and from right to left [m]."""
    cos, sin = np.cos(yaw) * SPACING / CELL, np.sin(yaw) * SPACING / CELL
    for row in range(GRID):
        for column in range(GRID):
            ahead, left = row - (GRID - 1) / 2, column - (GRID - 1) / 2
            u = min(max((x - origin[0]) / CELL + cos * ahead - sin * left, 0.0), heights.shape[0] - 1.001)
            v = min(max((y - origin[1]) / CELL + sin * ahead + cos * left, 0.0), heights.shape[1] - 1.001)
            i, j = int(u), int(v)
            near = heights[i, j] * (j + 1 - v) + heights[i, j + 1] * (v - j)
            far = heights[i + 1, j] * (j + 1 - v) + heights[i + 1, j + 1] * (v - j)
            out[row * GRID + column] = _CENTIMETRE * (near + (u - i) * (far - near))
