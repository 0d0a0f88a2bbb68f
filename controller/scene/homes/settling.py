"""Finds what an imported thing rests on. Sources leave things a little above, or sunk into, what bears them."""

from collections.abc import Sequence

import numpy as np
import shapely

from ... import boxes
from ...arrays import Array, turned
from ..things import Thing

_FURTHEST = 0.07  # that a thing is lowered or raised, unless its support is known [m]
_FLUSH = 0.002  # tops this near in height bear a thing together [m]
_CORNERS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


def footprints(solids: Array) -> Array:
    """Of boxes, as polygons."""
    return np.asarray(
        shapely.polygons(solids[:, None, :2] + turned(solids[:, None, boxes.YAW], solids[:, None, 3:5] * _CORNERS))
    )


class Rests:
    def __init__(self, walls: Array, things: Sequence[Thing], moving: set[int]) -> None:
        """The `moving` things are neither in the way nor bear anything, until they have been settled."""
        self.things = things
        self.solids = np.concatenate([walls, *(thing.solids for thing in things)])
        self.owners = np.repeat(np.arange(-1, len(things)), [len(walls), *(len(thing.solids) for thing in things)])
        self.present = ~np.isin(self.owners, list(moving))
        self.plans = footprints(self.solids)
        self.tree = shapely.STRtree(self.plans)

    def settle(self, index: int, height: float, support: int | None) -> tuple[float, bool]:
        """Where a thing's underside goes, and whether it would stay there if it were loose."""
        thing, own = self.things[index], self.owners == index
        width, depth, tall = thing.shape.size
        (plan,) = footprints(np.array([[*thing.place[:2], 0, depth / 2, width / 2, 0, thing.place[2]]]))
        near = self.tree.query(plan, "intersects")
        near = near[self.present[near]]
        tops, bottoms = boxes.tops(self.solids[near]), boxes.bottoms(self.solids[near])
        offered = tops[(np.abs(tops - height) < _FURTHEST) | (self.owners[near] == support)].tolist()
        levels = sorted({*offered, *[0.0] * (abs(height) < _FURTHEST)}, key=lambda level: abs(level - height))

        def borne(level: float) -> bool:
            base = shapely.union_all(shapely.intersection(self.plans[near[np.abs(tops - level) < _FLUSH]], plan))
            return not level or base.convex_hull.contains(plan.centroid.buffer(0.15 * min(width, depth)))

        bearing = [level for level in levels if borne(level)]
        clear = [level for level in bearing if not ((tops > level + 1e-4) & (bottoms < level + tall)).any()]
        level = (clear or (bearing if support is not None else []) or [height])[0]
        self.solids[own, 2] += level - thing.elevation
        self.present |= own
        return level, bool(clear)
