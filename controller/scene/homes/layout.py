"""What every importer makes of a home, in metres with Z up, before it is tidied into a scene file."""

from contextlib import suppress
from dataclasses import dataclass, field
from math import isfinite
from typing import Self

import numpy as np
import shapely
from numpy.typing import ArrayLike

from ...arrays import Array, turned
from ...errors import InputError
from ..format import MAX_OBJECTS, MAX_SPAN, Door, Span
from ..meshes import Mesh


def about_z(yaw: float) -> Array:
    return turned(yaw, np.eye(3)).T


def finite(value: object, what: str) -> float:
    with suppress(TypeError, ValueError):
        if isfinite(number := float(value)):  # pyright: ignore[reportArgumentType]
            return number
    raise InputError(f"`{what}` is {str(value)[:40] or 'empty'}, which is not a number.")


def rounded(values: ArrayLike) -> list:
    """To a tenth of a millimetre."""
    return (np.round(np.asarray(values, float), 4) + 0.0).tolist()


@dataclass(eq=False)
class Piece:
    label: str  # what its name is made from
    kind: str
    id: str | None
    foot: Array  # the middle of its underside
    yaw: float  # of its front [rad]
    size: Array  # width, depth and height
    mesh: Mesh | None = None  # in its own frame. Without one, it is built in.
    colour: str | None = None
    portable: bool | None = None  # if the source says
    on: "Piece | None" = None  # if the source says

    @classmethod
    def of(cls, mesh: Mesh, yaw: float, label: str, kind: str, id: str | None) -> Self:
        """From a mesh where it is in the world."""
        return cls(label, kind, id, np.zeros(3), yaw, np.zeros(3)).shaped(mesh.moved(about_z(-yaw)))

    def shaped(self, mesh: Mesh) -> Self:
        """Takes a mesh that is given about its foot, and is turned as its own frame is."""
        self.foot, self.mesh = self.foot + turned(self.yaw, mesh.foot), mesh.stood()
        self.size = self.mesh.extent[[1, 0, 2]]
        return self

    @property
    def top(self) -> float:
        return float(self.foot[2] + self.size[2])

    @property
    def footprint(self) -> Mesh:
        corners = self.size[[1, 0, 2]] * [(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)]
        return Mesh(self.foot + turned(self.yaw, corners), np.array([(0, 1, 2), (0, 2, 3)]))

    def covers(self, point: Array) -> bool:
        """In plan."""
        return bool((np.abs(turned(-self.yaw, point[:2] - self.foot[:2])) < self.size[[1, 0]] / 2).all())


@dataclass
class Layout:
    format: str
    matrix: Array  # from the source's coordinates, 4 x 4
    pieces: list[Piece] = field(default_factory=list)
    walls: list[Span] = field(default_factory=list)
    doors: list[Door] = field(default_factory=list)
    rooms: list[tuple[str, shapely.Polygon]] = field(default_factory=list)  # a name may be empty
    assumed: list[str] = field(default_factory=list)

    def add(self, piece: Piece) -> Piece:
        if len(self.pieces) >= MAX_OBJECTS:
            raise InputError(f"it has more than the limit of {MAX_OBJECTS:,} objects.")
        if not np.isfinite([*piece.foot, piece.yaw, *piece.size]).all():
            raise InputError(f"the place or size of {piece.label} is not a number.")
        self.pieces.append(piece)
        return piece

    def add_wall(self, start: Array, end: Array, thickness: float, height: float) -> None:
        """It reaches half its thickness past each end."""
        wall = {"from": rounded(start), "to": rounded(end), "thickness": rounded(thickness), "height": rounded(height)}
        self.walls.append(Span.parse(wall, f"wall {len(self.walls) + 1}"))

    def add_door(self, at: Array, width: float, yaw: float) -> None:
        door = {"at": rounded(at), "width": rounded(width), "facing": rounded(np.degrees(yaw) % 180)}
        self.doors.append(Door.parse(door, f"door {len(self.doors) + 1}"))

    def add_room(self, name: str, area: shapely.Geometry) -> None:
        """Each of its separate parts, with any holes filled."""
        if not shapely.is_empty(area) and not np.ptp(shapely.bounds(area).reshape(2, 2), axis=0).max() <= MAX_SPAN:
            raise InputError(f"a room in it is more than the limit of {MAX_SPAN:g} m long.")
        parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(area)))
        self.rooms += [(name, shapely.Polygon(part.exterior)) for part in parts if part.area > 0.1]
