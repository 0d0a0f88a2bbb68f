"""What planning knows of a scene at one moment."""

from functools import cached_property, lru_cache

import numpy as np

from .. import boxes
from ..arrays import Array
from .routes import Floor, Ways
from .scene import Scene
from .things import FLAT, Thing

WALL = "a wall"


class Survey:
    def __init__(self, scene: Scene, things: tuple[Thing, ...], turning_room: float) -> None:
        self.scene, self.things, self.turning_room = scene, things, turning_room
        obstacles = [thing for thing in things if thing.top > FLAT]
        self.bumps = np.concatenate([boxes.NO_BOXES, *(thing.solids for thing in things if thing.top <= FLAT)])
        self.solids = np.concatenate([scene.walls, *(thing.solids for thing in obstacles)])
        counts = [len(scene.walls), *(len(thing.solids) for thing in obstacles)]
        self.owners = np.repeat([WALL, *(thing.name for thing in obstacles)], counts)
        self._ways: tuple[bytes, Ways] | None = None

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.solids, self.scene.bounds, self.turning_room)

    def find(self, word: str) -> list[Thing]:
        """Those of the scene's things of that name or kind that are known, where they now are."""
        names = {thing.name for thing in self.scene.find(word)}
        return [thing for thing in self.things if thing.name in names]

    def ways_from(self, point: Array) -> Ways:
        if not self._ways or self._ways[0] != point.tobytes():
            self._ways = point.tobytes(), self.floor.ways_from(point)
        return self._ways[1]

    def obstruction(self, points: Array, radii: Array | float, ignoring: str = "") -> str | None:
        """The name of what these spheres are deepest in, if anything."""
        spread = np.abs(points[:, :2] - points[0, :2]).max() + np.max(radii)
        near = boxes.near(self.solids, points[0], spread) & (self.owners != ignoring)
        depth = (np.reshape(radii, (-1, 1)) - boxes.distances(self.solids[near], points)).max(0)
        return str(self.owners[near][depth.argmax()]) if (depth > 0).any() else None


@lru_cache(maxsize=32)
def survey(scene: Scene, things: tuple[Thing, ...], turning_room: float) -> Survey:
    return Survey(scene, things, turning_room)
