"""The scene file. Lengths are metres, and angles degrees counter-clockwise from +X."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ..documents import Point, Record, normal
from ..errors import unknown
from .furniture import KINDS, canonical_kind

MAX_OBJECTS = 2000
LARGEST_PIECE = 12.0  # [m]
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


Length = Annotated[float, Field(gt=0), AfterValidator(_not_centimetres)]
Positive = Annotated[float, Field(gt=0)]
Name = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]+$")]
Axis = Annotated[str, BeforeValidator(_axis)]


class Start(Record):
    at: Point
    facing: float = 0


class Span(Record):
    """A wall, between two points."""

    start: Point = Field(alias="from")
    end: Point = Field(alias="to")


class Room(Span):
    """A walled rectangle, between two opposite corners."""

    name: Name


class Door(Record):
    at: Point
    width: Length = 0.95


class Item(Record):
    name: Name | None = None
    kind: Name | None = None
    at: Point | None = None
    facing: float | None = None
    on: Name | None = None
    elevation: Annotated[float, Field(ge=0, le=10)] = 0  # of the underside of something that hangs on a wall
    size: tuple[Length, Length, Length] | None = None  # width, depth, height
    height: Length | None = None
    seat_height: Length | None = None
    mass: Annotated[float, Field(ge=0.001, le=10_000)] | None = None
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
            return canonical_kind(self.kind)
        words = normal(self.name or "").split("_")
        guesses = [canonical_kind("_".join(words[i:j])) for i in range(len(words)) for j in range(len(words), i, -1)]
        return next((guess for guess in guesses if guess in KINDS), "object")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.mesh and self.what not in KINDS:
            raise ValueError(unknown("kind", self.kind or self.name or "", KINDS) + " Or give a `mesh`")
        if not self.at and not self.on:
            raise ValueError("say where it is, with `at: [x, y]` or `on: another object`")
        if self.on and self.elevation:
            raise ValueError("it is either `on` something or at an `elevation`, not both")
        if not self.mesh and (self.scale or self.up or self.front):
            raise ValueError("`scale`, `up` and `front` describe a `mesh`. Size a built-in object with `size`")
        if self.mesh and self.seat_height:
            raise ValueError("the seat height of a mesh is measured, and can't be set. Change its `height` or `scale`")
        if self.up and self.front and self.up[1] == self.front[1]:
            raise ValueError("`up` and `front` must be different axes")
        return self


class SceneFile(Record):
    room: tuple[Length, Length] | None = None
    rooms: Annotated[list[Room], Field(max_length=200)] = []
    walls: Annotated[list[Span], Field(max_length=2000)] = []
    doors: Annotated[list[Door], Field(max_length=500)] = []
    start: Start | None = None
    objects: Annotated[list[Item], Field(max_length=MAX_OBJECTS)] = []
