"""What planning knows of a scene at one moment."""

from functools import cached_property, lru_cache

import numpy as np

from .. import boxes
from ..arrays import Array
from .routes import Floor, Ways
from .scene import Scene
from .things import FLAT, Thing

WALL = "a wall"
_CHUNK = 128  # spheres that are tested together, against only the boxes near them
_KEPT_WAYS = 3
_ON_A_TABLE = 0.3  # [m]


class Survey:
    def __init__(self, scene: Scene, things: tuple[Thing, ...], turning_room: float) -> None:
        self.scene, self.things, self.turning_room = scene, things, turning_room
        obstacles = [thing for thing in things if thing.top > FLAT]
        self.bumps = np.concatenate([boxes.NO_BOXES, *(thing.solids for thing in things if thing.top <= FLAT)])
        self.solids = np.concatenate([scene.walls, *(thing.solids for thing in obstacles)])
        counts = [len(scene.walls), *(len(thing.solids) for thing in obstacles)]
        self.owners = np.repeat([WALL, *(thing.name for thing in obstacles)], counts)
        self._low, self._high = (np.ascontiguousarray(corner.T) for corner in boxes.plan_extent(self.solids))
        self._names, self._owner = [WALL, *(t.name for t in obstacles)], np.repeat(np.arange(len(counts)), counts)
        self._clutter = {thing.name for thing in obstacles if thing.elevation > _ON_A_TABLE}
        self._ways = lru_cache(_KEPT_WAYS)(lambda x, y, extra: self.floor.ways_from(np.array([x, y]), extra))

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.solids, self.scene.bounds, self.turning_room, self.scene.floors)

    def find(self, word: str) -> list[Thing]:
        """Those of the scene's things of that name or kind that are known, where they now are."""
        names = {thing.name for thing in self.scene.find(word)}
        return [thing for thing in self.things if thing.name in names]

    def ways_from(self, point: Array, extra: float = 0.0) -> Ways:
        return self._ways(*point.tolist(), extra)

    def depths(self, points: Array, radii: Array | float, ignoring: str = "") -> dict[str, float]:
        """How deep these spheres go into each thing that they meet [m]."""
        depths: dict[str, float] = {}
        radii = np.broadcast_to(radii, len(points))
        for part in (slice(first, first + _CHUNK) for first in range(0, len(points), _CHUNK)):
            (left, near), (right, far) = points[part, :2].min(0) - radii.max(), points[part, :2].max(0) + radii.max()
            close = (self._low[0] < right) & (self._high[0] > left) & (self._low[1] < far) & (self._high[1] > near)
            close = np.flatnonzero(close)
            depth = (radii[part, None] - boxes.distances(self.solids[close], points[part])).max(0)
            for owner, deep in zip(self._owner[close[depth > 0]].tolist(), depth[depth > 0].tolist()):
                if (name := self._names[owner]) != ignoring:
                    depths[name] = max(depths.get(name, 0), deep)
        return depths

    def obstruction(self, points: Array, radii: Array | float, ignoring: str = "") -> str | None:
        """The name of what these spheres are deepest in, if anything: a table, sooner than the apple on it."""
        depths = self.depths(points, radii, ignoring)
        return max(depths, key=lambda name: (name not in self._clutter, depths[name]), default=None)


@lru_cache(maxsize=32)
def survey(scene: Scene, things: tuple[Thing, ...], turning_room: float) -> Survey:
    return Survey(scene, things, turning_room)
