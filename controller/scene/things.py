"""An object in a scene."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .. import boxes
from ..arrays import Array, point_from
from .furniture import Colour, Part
from .meshes import Mesh
from .vocabulary import may_seat

_LIGHT, _SMALL = 1.0, 0.19  # [kg], [m]
_LOW = 0.8  # nothing that hangs higher is sat on [m]
FLAT = 0.03  # anything lower is walked on [m]


@dataclass(frozen=True, eq=False)
class Shape:
    """How an object looks and collides, in its own frame: standing on z = 0, centred, and facing +X."""

    solids: Array
    colour: Colour
    parts: tuple[Part, ...] = ()
    mesh: Mesh | None = None

    @cached_property
    def size(self) -> Array:
        """Width, depth and height [m]."""
        low, high = boxes.plan_extent(self.solids)
        depth, width = high.max(0) - low.min(0)
        return np.array([width, depth, boxes.tops(self.solids).max()])


@dataclass(frozen=True, eq=False)
class Thing:
    name: str
    kind: str
    shape: Shape
    place: Array  # (x, y, yaw)
    elevation: float = 0.0  # of its underside [m]
    mass: float = 0.0  # as planning believes [kg]; 0 if it never moves
    hidden: bool = False
    id: str | None = None  # in the file that it was imported from
    true_mass: float = 0.0

    @cached_property
    def solids(self) -> Array:
        """In the world."""
        return boxes.moved(self.shape.solids, self.place, self.elevation)

    @property
    def centre(self) -> Array:
        return self.to_world(np.array([0, 0, self.shape.size[2] / 2]))

    @property
    def top(self) -> float:
        return self.elevation + self.shape.size[2]

    @property
    def may_seat(self) -> bool:
        return not self.mass and self.elevation < _LOW and may_seat(self.kind)

    @property
    def grippable(self) -> bool:
        """Whether it goes in one hand."""
        light = self.mass > 0 and max(self.mass, self.true_mass) < _LIGHT
        return light and self.shape.size[:2].min() <= _SMALL and self.shape.size.max() <= 2 * _SMALL

    def to_world(self, point: Array) -> Array:
        return point_from(self.place, point + np.array([0, 0, self.elevation]))
