"""A mesh as seen from above, and the level patches that things are sat, lain and put on (SIMS, supplement)."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.ndimage import binary_dilation, binary_opening, find_objects, grey_closing
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ..arrays import Array
from .meshes import Mesh
from .vocabulary import UNKNOWN

CELL = 0.03  # [m]
_STEP = 0.018  # between neighbouring cells of one patch, which is a slope of 30 degrees [m]
_NARROWEST = 7  # of a patch [cells]
_LOWEST, _HIGHEST = 0.12, 1.15  # of a patch [m]
_BACK_RISE, _BACK_REACH = 0.15, 8  # a backrest is this much higher than its seat [m], and this near [cells]


def heights_of(points: Array, shape: tuple[int, int]) -> Array:
    """The highest z in each cell, for points whose x and y count cells. 0 where there is none."""
    cells = np.clip(points[:, :2].astype(int), 0, np.subtract(shape, 1))
    heights = np.zeros(shape[0] * shape[1])
    np.maximum.at(heights, cells[:, 0] * shape[1] + cells[:, 1], points[:, 2])
    return heights.reshape(shape)


class Patch(NamedTuple):
    cells: Array  # a mask
    height: float  # [m]
    short: float  # the sides of its box [m]
    long: float
    backed: float  # the share of its longer side that has something higher beside it

    @property
    def area(self) -> float:
        return float(self.cells.sum()) * CELL**2

    @property
    def rim(self) -> bool:
        """It leaves much of its box empty, as the tops of a back and two arms do."""
        return self.area < 0.7 * self.short * self.long


@dataclass(frozen=True, eq=False)
class Relief:
    """Of a mesh that stands on z = 0, in metres, square to the axes."""

    mesh: Mesh

    @cached_property
    def heights(self) -> Array:
        points = self.mesh.samples(CELL / 2).points
        rows, columns = (self.mesh.extent[:2] / CELL).astype(int) + 1
        return grey_closing(heights_of(np.c_[self.cells(points), points[:, 2]], (rows, columns)), size=2)

    def cells(self, points: Array) -> Array:
        return ((points[:, :2] - self.mesh.bounds[0, :2]) / CELL).astype(int)

    @cached_property
    def patches(self) -> list[Patch]:
        """The largest first. A rim counts for less, as it may be larger than the seat that it goes round."""
        heights, index = self.heights, np.arange(self.heights.size).reshape(self.heights.shape)
        raised = (heights > _LOWEST) & (heights < _HIGHEST)
        # A cell is level if it agrees with a neighbour each way. The flank of a backrest doesn't.
        padded = np.pad(heights, 1, "edge")
        along, across = (np.abs(np.diff(padded, axis=axis)) < _STEP for axis in (0, 1))
        level = raised & (along[1:] | along[:-1])[:, 1:-1] & (across[:, 1:] | across[:, :-1])[1:-1]
        level = np.asarray(binary_opening(level, np.ones((3, 3))), bool)
        joined = along[1:-1, 1:-1] & level[1:] & level[:-1], across[1:-1, 1:-1] & level[:, 1:] & level[:, :-1]
        here, there = (
            np.r_[index[1:][joined[0]], index[:, 1:][joined[1]]],
            np.r_[index[:-1][joined[0]], index[:, :-1][joined[1]]],
        )
        labels = connected_components(coo_matrix((np.ones(len(here)), (here, there)), (index.size,) * 2), False)[1]
        labels = np.where(np.bincount(labels)[labels] >= _NARROWEST**2, labels + 1, 0)
        labels = np.unique(np.r_[0, labels], return_inverse=True)[1][1:].reshape(heights.shape)
        patches = []
        for number, box in enumerate(find_objects(labels), 1):
            cells = labels == number
            if binary_opening(cells[box], np.ones((_NARROWEST,) * 2)).any():
                height, (short, long) = float(np.median(heights[cells])), sorted(cells[box].shape)
                higher = np.asarray(binary_dilation(cells, iterations=_BACK_REACH), bool) & (
                    heights > height + _BACK_RISE
                )
                backed = max(higher.any(0).sum(), higher.any(1).sum()) / long
                patches.append(Patch(cells, height, short * CELL, long * CELL, float(backed)))
        return sorted(patches, key=lambda patch: -patch.area * (0.5 if patch.rim else 1))

    @property
    def seat_height(self) -> float | None:
        return self.patches[0].height if self.patches else None

    @property
    def kind(self) -> str:
        """What its shape suggests, for something that has no telling name."""
        (depth, width), height = np.sort(self.mesh.extent[:2]), self.mesh.bounds[1, 2]
        if not self.patches:
            return UNKNOWN
        main = self.patches[0]
        level = sum(patch.area for patch in self.patches if abs(patch.height - main.height) < 0.12)
        if main.height < 0.8 and level > 1.1 and width > 1.75 and depth > 0.8 and self._bedlike(main, level):
            return "bed"
        if 0.2 < main.height < 0.65 and main.backed > 0.6 and height < main.height + 0.85 and depth > 0.33:
            return "sofa" if width > 1.25 else "armchair" if depth > 0.66 else "chair"
        if 0.65 <= main.height < 0.85 and main.backed > 0.4 and width < 0.65:
            return "stool"
        if level < 0.4 * depth * width:
            return UNKNOWN
        if main.height > 0.6:
            return "stool" if width < 0.45 else "counter" if main.height > 0.83 else "table"
        if main.height < 0.28:
            return UNKNOWN
        return "stool" if width < 0.6 else "bench" if depth < 0.48 and width > 2.2 * depth else "coffee_table"

    def _bedlike(self, main: Patch, level: float) -> bool:
        """Not a deep sofa, whose back runs along its length, nor a table, which is a thin plate on legs."""
        long_axis = int(self.mesh.extent[1] > self.mesh.extent[0])
        backed = (self.heights > main.height + _BACK_RISE).any(1 - long_axis).mean()
        filled = level / self.mesh.extent[:2].prod()
        # A bed can be wider than it is long, and so can a corner sofa. But a bed's top fills its box.
        square = self.mesh.extent[:2].min() > 0.7 * self.mesh.extent[:2].max()
        if backed > 0.75 and filled < 0.65 and not (square and main.area > 0.8 * main.short * main.long):
            return False
        if backed > 0.9 and self.mesh.extent[:2].min() < 1.1:  # however thin its back is
            return False
        if main.height > 0.66 and self.heights.max() < main.height + 0.04:  # a desk with panels has no pillow
            return False
        points, faces, areas = self.mesh.samples(2 * CELL)
        flank = (np.abs(self.mesh.normals[faces, 2]) < 0.7) & (np.abs(main.height - 0.17 - points[:, 2]) < 0.05)
        return main.height < 0.6 or areas[flank].sum() > 0.1 * self.mesh.extent[:2].sum()
