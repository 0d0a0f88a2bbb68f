"""A thing's surface as seen from above and from each of its four sides. Affordances are read off these views."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import grey_closing

from .. import boxes
from ..arrays import Array, turned
from ..quaternion import compiled
from .things import Thing

CELL = 0.02  # [m]
_MARGIN = 0.3  # of empty floor around the thing [m]


@dataclass(frozen=True, eq=False)
class Side:
    """A thing in a frame whose +X points out of one of its sides. Heights are above the floor."""

    thing: Thing
    quarter: int  # turns from the thing's front

    @property
    def yaw(self) -> float:
        """Of the outward direction, in the world."""
        return self.thing.place[2] + self.quarter * np.pi / 2

    @cached_property
    def solids(self) -> Array:
        own = self.thing.shape.solids
        half = own[:, boxes.HALF][:, [1, 0, 2] if self.quarter % 2 else [0, 1, 2]]
        centres = turned(-self.quarter * np.pi / 2, own[:, boxes.CENTRE]) + np.array([0, 0, self.thing.elevation])
        return np.c_[centres, half, np.zeros(len(own))]

    @cached_property
    def axes(self) -> tuple[Array, Array]:
        """The x and the y of the cells of `heights`."""
        cells = np.ceil((boxes.plan_extent(self.solids)[1].max(0) + _MARGIN) / CELL)
        return CELL * np.arange(-cells[0], cells[0] + 1), CELL * np.arange(-cells[1], cells[1] + 1)

    @cached_property
    def heights(self) -> Array:
        """From above, with the gaps between slats and cushions closed."""
        x, y = self.axes
        return grey_closing(boxes.raster(self.solids, np.array([x[0], y[0]]), (len(x), len(y)), CELL, 0.002), size=3)

    def patch(self, x: tuple[float, float], y: float, half_width: float) -> Array:
        """The heights over a range of x and a band of y."""
        xs, ys = self.axes
        return self.heights[_span(float(xs[-1]), *x), _span(float(ys[-1]), y - half_width, y + half_width)]

    def face(self, y: float, z: float, half_width: float, half_height: float) -> float:
        """The x at which a small upright window, moving in from outside, first meets the thing; or -inf."""
        return _foremost(self.solids, float(y), float(z), float(half_width), float(half_height))

    def to_world(self, x: float, y: float, z: float) -> Array:
        return turned(self.yaw, [x, y, z]) + self.thing.place * [1, 1, 0]


def _span(edge: float, low: float, high: float) -> slice:
    """Of cells that run from -edge to edge."""
    first, last = (round((min(max(float(end), -edge), edge) + edge) / CELL) for end in (low, high))
    return slice(first, last + 1)


@compiled
def _foremost(solids: Array, y: float, z: float, half_width: float, half_height: float) -> float:
    x = -np.inf
    for box in solids:
        if abs(box[1] - y) < box[4] + half_width and abs(box[2] - z) < box[5] + half_height:
            x = max(x, box[0] + box[3])
    return x


def sides(thing: Thing) -> list[Side]:
    return [Side(thing, quarter) for quarter in range(4)]


def resting_spots(support: Thing, half_size: Array) -> Array:
    """Points (x, y, z) where something with this half footprint would rest level on a thing, the handiest first."""
    solids, found = support.shape.solids, []
    tops, reach = boxes.tops(solids), np.minimum(half_size, 0.1)
    depth, width = support.shape.size[[1, 0]] / 2
    xs, ys = (np.arange(-(span // 0.04), span // 0.04 + 1) * 0.04 for span in (depth, width))
    grid = np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)
    corners = grid[:, None] + reach * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    areas = solids[:, boxes.HALF][:, :2].prod(1)
    for level in np.unique(tops[np.argsort(-areas)[:12]].round(3)):
        deck = solids[np.abs(tops - level) < 0.012]
        level = boxes.tops(deck).max()
        borne = (boxes.distances(deck, corners.reshape(-1, 2)).min(1) < 0.005).reshape(-1, 4).all(1)
        over = solids[(tops > level + 0.001) & (boxes.bottoms(solids) < level + 2 * half_size.max() + 0.1)].copy()
        over[:, boxes.HALF.start : boxes.HALF.start + 2] += half_size
        spots = grid[borne & (boxes.distances(over, grid).min(1, initial=1) > 0)]
        awkward = (
            2 * abs(support.elevation + level - 0.95)
            + np.abs(depth - half_size[0] - 0.06 - spots[:, 0])
            + 0.2 * np.abs(spots[:, 1])
        )
        found += [(cost, *spot, level) for cost, spot in zip(awkward, spots)]
    return support.to_world(np.array(sorted(found)).reshape(-1, 4)[:, 1:])
