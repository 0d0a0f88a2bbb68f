"""Built-in furniture, made to any size. In its own frame a piece stands on z = 0, centred, and faces +X."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from .. import boxes
from ..arrays import Array
from ..documents import normal

Colour = tuple[float, float, float]
Range = tuple[float, float]


def colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255


_DARK, _OAK, _LINEN, _BRASS, _LEAF = map(colour, ("#43362e", "#c49a6c", "#f3eee4", "#b08d4f", "#5b8c5a"))
_SPINES = [colour(code) for code in ("#b5533c", "#3f6c8f", "#d9b25f", "#5b8c5a", "#7d5a8c", "#e8dfcf")]


class Part(NamedTuple):
    """A solid part collides as the box around it."""

    shape: str  # box, cylinder (upright) or ellipsoid
    box: Array
    colour: Colour
    solid: bool


class Size(NamedTuple):
    x: float  # half the depth
    y: float  # half the width
    height: float
    seat: float


def _part(x: Range, y: Range, z: Range, paint: Colour, shape: str = "box", solid: bool = True) -> Part:
    low, high = np.sort([x, y, z]).T
    return Part(shape, boxes.between(low, np.maximum(high, low + 0.001)), paint, solid)


def _round(x: float, y: float, z: Range, paint: Colour, shape: str = "cylinder", solid: bool = True) -> Part:
    return _part((-x, x), (-y, y), z, paint, shape, solid)


def _shade(paint: Colour, factor: float) -> Colour:
    red, green, blue = (min(channel * factor, 1.0) for channel in paint)
    return red, green, blue


def _legs(s: Size, top: float, thickness: float, paint: Colour, inset: float = 0.02) -> Iterator[Part]:
    for a, b in product((1, -1), repeat=2):
        x, y = s.x - inset, s.y - inset
        yield _part((a * x, a * (x - thickness)), (b * y, b * (y - thickness)), (0, top), paint)


def _sofa(s: Size, paint: Colour) -> Iterator[Part]:
    arm, back, base = min(0.15, 0.28 * s.y), -s.x + min(0.16, 0.4 * s.x), 0.62 * s.seat
    frame, inner = _shade(paint, 0.86), s.y - arm
    yield from _legs(s, 0.2 * s.seat, 0.05, _DARK, 0.04)
    yield _part((-s.x, s.x - 0.01), (-inner, inner), (0.2 * s.seat, base), frame)
    yield _part((-s.x, back), (-inner, inner), (base, s.height - 0.05), frame)
    for sign in (1, -1):
        yield _part((-s.x, s.x - 0.02), (sign * inner, sign * s.y), (0.2 * s.seat, min(s.seat + 0.16, s.height)), frame)
    edges = np.linspace(-inner, inner, max(round(inner / 0.32), 1) + 1)
    for span in zip(edges, edges[1:]):
        yield _part((back, s.x), span, (base, s.seat), paint)
        yield _part((back, back + 0.35 * s.x), span, (s.seat, s.height), _shade(paint, 1.08))


def _chair(s: Size, paint: Colour) -> Iterator[Part]:
    yield from _legs(s, s.seat - 0.04, 0.035, paint, 0.005)
    yield _part((-s.x, s.x), (-s.y, s.y), (s.seat - 0.04, s.seat), _shade(paint, 1.1))
    rear, rise = (-s.x, -s.x + 0.035), s.height - s.seat
    for sign in (1, -1):
        yield _part(rear, (sign * s.y, sign * (s.y - 0.035)), (s.seat, s.height), paint)
    for low, high in ((0.25, 0.42), (0.6, 0.98)):
        yield _part((-s.x + 0.005, -s.x + 0.03), (-s.y, s.y), (s.seat + low * rise, s.seat + high * rise), paint)


def _table(s: Size, paint: Colour) -> Iterator[Part]:
    thickness = min(0.04, s.height / 2)
    yield from _legs(s, s.height - thickness, 0.045, _shade(paint, 0.75), 0.03)
    yield _part((-s.x, s.x), (-s.y, s.y), (s.height - thickness, s.height), paint)


def _bed(s: Size, paint: Colour) -> Iterator[Part]:
    head = -s.x + 0.06
    yield from _legs(s, 0.25 * s.seat, 0.07, _DARK, 0.04)
    yield _part((-s.x, head), (-s.y, s.y), (0.25 * s.seat, s.height), _OAK)
    yield _part((head, s.x), (-s.y, s.y), (0.25 * s.seat, 0.55 * s.seat), _OAK)
    yield _part((head, s.x - 0.01), (-s.y + 0.01, s.y - 0.01), (0.55 * s.seat, s.seat), _LINEN)
    yield _part((-0.4 * s.x, s.x), (-s.y, s.y), (0.6 * s.seat, s.seat + 0.004), paint, solid=False)
    for span in ((-s.y + 0.08, -0.03), (0.03, s.y - 0.08)) if s.y > 0.6 else ((-s.y + 0.08, s.y - 0.08),):
        yield _part((head + 0.04, head + 0.38), span, (s.seat - 0.04, s.seat + 0.055), _shade(_LINEN, 1.04))


def _shelf(s: Size, paint: Colour) -> Iterator[Part]:
    yield _part((-s.x, -s.x + 0.02), (-s.y, s.y), (0, s.height), _shade(paint, 0.8))
    for sign in (1, -1):
        yield _part((-s.x, s.x), (sign * s.y, sign * (s.y - 0.03)), (0, s.height), paint)
    levels = np.linspace(0.06, s.height, max(round(s.height / 0.42), 1) + 1)
    for row, level in enumerate(levels):
        yield _part((-s.x, s.x), (-s.y + 0.03, s.y - 0.03), (level - 0.03, level), paint)
        sign, books = (-1) ** row, min(int(s.y / 0.06), 8) if level < s.height else 0
        for book in range(books):
            y, tall = s.y - 0.035 - 0.042 * book, (0.5 + 0.05 * ((3 * book + row) % 4)) * (levels[1] - levels[0])
            spine = _SPINES[(book + 2 * row) % len(_SPINES)]
            yield _part(
                (-s.x + 0.02, 0.3 * s.x), (sign * y, sign * (y - 0.038)), (level, level + tall), spine, solid=False
            )


def _cabinet(s: Size, paint: Colour) -> Iterator[Part]:
    yield _part((-s.x, s.x), (-s.y, s.y), (0, s.height), paint)
    edges = np.linspace(-s.y, s.y, max(round(s.y / 0.28), 1) + 1)
    for door, (left, right) in enumerate(zip(edges, edges[1:])):
        yield _part(
            (s.x, s.x + 0.006), (left + 0.015, right - 0.015), (0.06, s.height - 0.03), _shade(paint, 1.08), solid=False
        )
        y, z = left + 0.06 if door % 2 else right - 0.06, min(0.75 * s.height, 1.05)
        yield _part((s.x, s.x + 0.02), (y - 0.008, y + 0.008), (z - 0.05, z + 0.05), _BRASS, solid=False)


def _lamp(s: Size, paint: Colour) -> Iterator[Part]:
    neck = s.height - min(0.3, 0.45 * s.height)
    yield _round(0.7 * s.x, 0.7 * s.y, (0, 0.035), _DARK)
    yield _round(0.015, 0.015, (0.035, neck), _BRASS)
    yield _round(s.x, s.y, (neck, s.height), paint)


def _plant(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(0.62 * s.x, 0.62 * s.y, (0, 0.3 * s.height), paint)
    yield _round(0.015, 0.015, (0.3 * s.height, 0.6 * s.height), _DARK)
    yield _round(s.x, s.y, (0.42 * s.height, 0.82 * s.height), _LEAF, "ellipsoid")
    yield _round(0.7 * s.x, 0.7 * s.y, (0.66 * s.height, s.height), _shade(_LEAF, 1.15), "ellipsoid")


def _television(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, 0.3 * s.y, (0, 0.02), paint, "box")
    yield _round(0.015, 0.04, (0.02, 0.15 * s.height), paint, "box")
    yield _round(0.02, s.y, (0.12 * s.height, s.height), paint, "box")


def _rug(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, s.y, (0, s.height), paint, "box")
    yield _round(0.86 * s.x, s.y - 0.14 * s.x, (0, s.height + 0.0005), _shade(paint, 1.12), "box", solid=False)


def _block(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, s.y, (0, s.height), paint, "box")


def _carton(s: Size, paint: Colour) -> Iterator[Part]:
    yield from _block(s, paint)
    yield _round(s.x + 0.001, 0.025, (0.7 * s.height, s.height + 0.001), _shade(paint, 1.2), "box", solid=False)


def _teddy(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, 0.8 * s.y, (0, 0.6 * s.height), paint, "ellipsoid")
    yield _round(0.8 * s.x, 0.65 * s.y, (0.52 * s.height, 0.93 * s.height), paint, "ellipsoid")
    for sign in (1, -1):
        limbs = (
            ((-0.3, 0.3), (0.25, 0.7), (0.82, 1)),
            ((-0.2, 0.7), (0.55, 1), (0.3, 0.52)),
            ((0, 1), (0.3, 0.85), (0, 0.2)),
        )
        for x, y, z in limbs:
            spans = np.array([x, y, z]) * [[s.x], [sign * s.y], [s.height]]
            yield _part(spans[0], spans[1], spans[2], _shade(paint, 0.85), "ellipsoid")


def _vase(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(0.6 * s.x, 0.6 * s.y, (0, 0.1 * s.height), paint)
    yield _round(s.x, s.y, (0, 0.75 * s.height), paint, "ellipsoid")
    yield _round(0.45 * s.x, 0.45 * s.y, (0.6 * s.height, s.height), paint)


def _cup(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, s.y, (0, s.height), paint)
    yield _round(0.85 * s.x, 0.85 * s.y, (0.5 * s.height, s.height + 0.0005), _DARK, solid=False)
    yield _part((-0.006, 0.006), (0.7 * s.y, 1.5 * s.y), (0.25 * s.height, 0.8 * s.height), paint, "ellipsoid", False)


def _bottle(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, s.y, (0, 0.62 * s.height), paint)
    yield _round(s.x, s.y, (0.46 * s.height, 0.78 * s.height), paint, "ellipsoid", False)
    yield _round(0.4 * s.x, 0.4 * s.y, (0.62 * s.height, s.height), paint)


def _apple(s: Size, paint: Colour) -> Iterator[Part]:
    yield _round(s.x, s.y, (0, s.height), paint, "ellipsoid")
    yield _round(0.002, 0.002, (0.9 * s.height, 1.15 * s.height), _DARK, solid=False)


def _book(s: Size, paint: Colour) -> Iterator[Part]:
    yield from _block(s, paint)
    yield _part(
        (-s.x - 0.001, s.x + 0.001), (-s.y - 0.001, 0.9 * s.y), (0.2 * s.height, 0.8 * s.height), _LINEN, solid=False
    )


class Kind(NamedTuple):
    build: Callable[[Size, Colour], Iterator[Part]]
    size: tuple[float, float, float]  # width, depth, height [m]
    colour: str
    seat_height: float = 0  # 0 for what nobody sits on
    mass: float = 0  # [kg]; 0 for what never moves


KINDS = {
    "sofa": Kind(_sofa, (2.15, 0.86, 0.86), "#4f7f8c", seat_height=0.42),
    "armchair": Kind(_sofa, (0.9, 0.82, 0.88), "#cf9344", seat_height=0.42),
    "chair": Kind(_chair, (0.45, 0.48, 0.9), "#a5744b", seat_height=0.45),
    "stool": Kind(_table, (0.38, 0.38, 0.48), "#a5744b", seat_height=0.48),
    "bench": Kind(_table, (1.3, 0.4, 0.45), "#b5895a", seat_height=0.45),
    "bed": Kind(_bed, (1.5, 2.1, 0.95), "#7c8fb8", seat_height=0.48),
    "table": Kind(_table, (1.3, 0.8, 0.74), "#c49a6c"),
    "desk": Kind(_table, (1.2, 0.6, 0.74), "#d8c3a0"),
    "coffee_table": Kind(_table, (1.0, 0.5, 0.42), "#a5744b"),
    "nightstand": Kind(_cabinet, (0.45, 0.4, 0.55), "#c49a6c"),
    "counter": Kind(_cabinet, (1.8, 0.6, 0.9), "#9db3a4"),
    "wardrobe": Kind(_cabinet, (1.2, 0.58, 2.0), "#d9cbb5"),
    "shelf": Kind(_shelf, (0.95, 0.34, 1.75), "#b5895a"),
    "lamp": Kind(_lamp, (0.32, 0.32, 1.55), "#ffe7b0"),
    "plant": Kind(_plant, (0.45, 0.45, 1.15), "#b9694a"),
    "tv": Kind(_television, (1.05, 0.2, 0.66), "#23252b"),
    "rug": Kind(_rug, (2.2, 1.5, 0.002), "#b9826b"),
    "block": Kind(_block, (0.6, 0.6, 1.0), "#9a9a9a"),
    "box": Kind(_carton, (0.34, 0.26, 0.24), "#c69c63", mass=2.0),
    "toy": Kind(_teddy, (0.16, 0.11, 0.22), "#b9814f", mass=0.2),
    "vase": Kind(_vase, (0.12, 0.12, 0.24), "#3f6c8f", mass=0.6),
    "cup": Kind(_cup, (0.075, 0.075, 0.1), "#c8553d", mass=0.25),
    "bottle": Kind(_bottle, (0.07, 0.07, 0.23), "#4f8a6b", mass=0.5),
    "food": Kind(_apple, (0.08, 0.08, 0.076), "#8db63c", mass=0.18),
    "phone": Kind(_block, (0.072, 0.15, 0.012), "#23252b", mass=0.18),
    "book": Kind(_book, (0.15, 0.22, 0.035), "#7d5a8c", mass=0.4),
}
TABLE_LAMP = (0.24, 0.24, 0.45)  # the size of a lamp that stands on something
SYNONYMS = {
    **dict.fromkeys(("couch", "settee", "loveseat"), "sofa"),
    **dict.fromkeys(("bookcase", "bookshelf", "shelves"), "shelf"),
    **dict.fromkeys(("closet", "cupboard", "cabinet", "dresser"), "wardrobe"),
    **dict.fromkeys(("obstacle", "wall", "partition", "barrier"), "block"),
    **dict.fromkeys(("crate", "parcel", "package", "carton", "carryable"), "box"),
    **dict.fromkeys(("apple", "fruit"), "food"),
    **dict.fromkeys(("light", "floor_lamp"), "lamp"),
    **{"television": "tv", "carpet": "rug", "mug": "cup", "teddy": "toy", "recliner": "armchair"},
    **{"bedside_table": "nightstand", "dining_table": "table", "arm_chair": "armchair", "telephone": "phone"},
}


def canonical_kind(word: str) -> str:
    return SYNONYMS.get(normal(word), normal(word))


def build(kind: str, size: tuple[float, float, float], seat_height: float | None, paint: Colour) -> list[Part]:
    """A backless seat is as high as its seat; one with a back keeps its proportions unless told otherwise."""
    recipe, (width, depth, height) = KINDS[kind], size
    if recipe.seat_height == recipe.size[2]:
        height = seat_height = seat_height or height
    seat = seat_height or min(recipe.seat_height, height if kind == "bed" else 0.6 * height)
    return list(recipe.build(Size(depth / 2, width / 2, max(height, seat), seat), paint))
