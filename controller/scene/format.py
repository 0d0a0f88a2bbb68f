"""The scene file. Lengths are metres, and angles degrees counter-clockwise from +X."""

from pathlib import PurePosixPath
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ..arrays import Array
from ..documents import Point, Record, normal, one_of
from ..errors import unknown
from .furniture import KINDS, canonical_kind
from .vocabulary import ARCHITECTURE, LIKE, UNKNOWN, kind_in

MAX_OBJECTS, MAX_WALLS = 5000, 5000
LARGEST_PIECE, MAX_SPAN = 12.0, 100.0  # the second is of a whole scene [m]
WALL_HEIGHT, WALL_THICKNESS = 2.5, 0.1
AXES = ("+X", "-X", "+Y", "-Y", "+Z", "-Z")


def _axis(value: Any) -> str:
    name = str(value).strip().upper()
    name = name if name[:1] in "+-" else f"+{name}"
    if name not in AXES:
        raise ValueError(unknown("axis", value, AXES))
    return name


def _three(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value] * 3


def _not_centimetres(value: float) -> float:
    if value > 100:
        raise ValueError(f"{value:g} is too large: lengths are in metres, up to 100")
    return value


def _one_line(name: str) -> str:
    if min(name) < " ":
        raise ValueError("a name can't hold line breaks, tabs or other control characters")
    return name


Length = Annotated[float, Field(gt=0), AfterValidator(_not_centimetres)]
Positive = Annotated[float, Field(gt=0)]
Name = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_one_line)]
Mass = Annotated[float, Field(ge=0.001, le=10_000)]
Row = tuple[float, float, float, float]
Axis = Annotated[str, BeforeValidator(_axis)]


class Start(Record):
    at: Point
    facing: float = 0


class Span(Record):
    """A wall, between two points."""

    start: Point = Field(alias="from")
    end: Point = Field(alias="to")
    thickness: Length = WALL_THICKNESS
    height: Length = WALL_HEIGHT


class Room(Record):
    """A walled rectangle between two opposite corners, or a floor of any shape with no walls of its own."""

    name: Name
    first: Point | None = Field(None, alias="from")
    last: Point | None = Field(None, alias="to")
    corners: Annotated[tuple[Point, ...], Field(min_length=3, max_length=2000)] | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (bool(self.first) == bool(self.last) != bool(self.corners)):
            raise ValueError("give either `from` and `to`, or `corners`")
        return self

    @property
    def walled(self) -> bool:
        return not self.corners

    @property
    def outline(self) -> Array:
        """Its corners (x, y), in order."""
        if not (self.first and self.last):
            return np.array(self.corners)
        return np.array([self.first, (self.last[0], self.first[1]), self.last, (self.first[0], self.last[1])])

    @property
    def start(self) -> Point:
        """With `end`, opposite corners of the rectangle around it."""
        return self.first or tuple(self.outline.min(0).tolist())

    @property
    def end(self) -> Point:
        return self.last or tuple(self.outline.max(0).tolist())


class Door(Record):
    at: Point
    width: Length = 0.95
    facing: float | None = None  # through it, either way


class Item(Record):
    name: Name | None = None
    kind: Name | None = None
    id: Name | None = None  # in the file that it was imported from
    like: Annotated[str, one_of("built-in kind", KINDS)] | None = None  # what it is built as, if `kind` isn't built in
    at: Point | None = None
    facing: float | None = None
    on: Name | None = None
    elevation: Annotated[float, Field(ge=-10, le=10)] = 0  # of the underside of something that hangs on a wall
    size: tuple[Length, Length, Length] | None = None  # width, depth, height
    height: Length | None = None
    seat_height: Length | None = None
    mass: Mass | None = None
    declared_mass: Mass | None = None  # what planning believes
    fixed: bool = False
    color: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] | None = None
    hidden: bool = False
    mesh: str | None = None
    scale: Annotated[tuple[Positive, Positive, Positive], BeforeValidator(_three)] | None = None
    up: Axis | None = None
    front: Axis | None = None

    @classmethod
    def spellings(cls) -> dict[str, str]:
        return {"colour": "color"}

    @property
    def what(self) -> str:
        """The kind; failing that, the one that the name suggests."""
        if self.kind:
            kind = canonical_kind(self.kind)
            meant = kind_in(kind) if self.mesh and not self.like and kind not in (*KINDS, *LIKE) else None
            return meant if meant and meant not in ARCHITECTURE else kind  # a "dining chair" is a chair
        if self.mesh:
            kinds = map(kind_in, (self.name or "", PurePosixPath(self.mesh.replace("\\", "/")).stem))
            return next((kind for kind in kinds if kind and kind not in ARCHITECTURE), UNKNOWN)
        words = normal(self.name or "").split("_")
        guesses = [canonical_kind("_".join(words[i:j])) for i in range(len(words)) for j in range(len(words), i, -1)]
        return next((guess for guess in guesses if guess in KINDS), self.like or UNKNOWN)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.mesh or self.like or self.what in KINDS or (self.size and self.what in LIKE)):
            raise ValueError(
                unknown("kind", self.kind or self.name or "", KINDS) + " Or give a `mesh`, or say what it is `like`"
            )
        if not self.at and not self.on:
            raise ValueError("say where it is, with `at: [x, y]` or `on: another object`")
        if self.on and self.elevation:
            raise ValueError("it is either `on` something or at an `elevation`, not both")
        if not self.mesh and (self.scale or self.up or self.front):
            raise ValueError("`scale`, `up` and `front` describe a `mesh`. Size a built-in object with `size`")
        if self.mesh and self.seat_height:
            raise ValueError("the seat height of a mesh is measured, and can't be set. Change its `height` or `scale`")
        if self.fixed and self.mass:
            raise ValueError("it is either `fixed` or has a `mass`, not both")
        if self.up and self.front and self.up[1] == self.front[1]:
            raise ValueError("`up` and `front` must be different axes")
        return self


class Home(Record):
    """A whole home to import, and what to assume of it."""

    file: str
    level: Name | None = None  # of a Sweet Home 3D file; or the number of a ProcTHOR house
    assets: str | None = None  # the 3D-FUTURE folder, or ProcTHOR's asset-database.json
    scale: Positive | None = None  # of a mesh
    up: Axis | None = None


class Source(Record):
    """What a scene was imported from."""

    file: str
    format: str
    matrix: tuple[Row, Row, Row]  # from its coordinates (x, y, z, 1) to the scene's


class SceneFile(Record):
    home: (
        Annotated[Home, BeforeValidator(lambda value: {"file": value} if isinstance(value, str) else value)] | None
    ) = None
    source: Source | None = None
    room: tuple[Length, Length] | None = None
    rooms: Annotated[list[Room], Field(max_length=500)] = []
    walls: Annotated[list[Span], Field(max_length=MAX_WALLS)] = []
    doors: Annotated[list[Door], Field(max_length=500)] = []
    start: Start | None = None
    objects: Annotated[list[Item], Field(max_length=MAX_OBJECTS)] = []

    @property
    def from_source(self) -> Array:
        """The 4 x 4 matrix from the coordinates of the file that it was imported from."""
        return np.array([*self.source.matrix, (0, 0, 0, 1)], float) if self.source else np.eye(4)

    @property
    def all_rooms(self) -> tuple[Room, ...]:
        """With `room`, whose walls stand outside the given size."""
        if not self.room:
            return tuple(self.rooms)
        low, high = [-WALL_THICKNESS / 2] * 2, [side + WALL_THICKNESS / 2 for side in self.room]
        return (*self.rooms, Room.model_validate({"name": "room", "from": low, "to": high}))
