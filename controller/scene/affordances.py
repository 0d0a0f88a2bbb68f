"""Where a thing can be sat on, lain on and touched, found from its geometry."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np

from ..arrays import UP, turned
from ..motion.lying import LYING_SHIFT, Berth
from ..motion.reaching import Touch
from ..motion.sitting import HIGHEST_SEAT, LOWEST_SEAT, Seat, sitting_depth
from .surfaces import CELL, Side, sides
from .things import Thing

_HIPS = 0.17  # half their width [m]
_SEAT_SPACING = 0.3  # between the places offered on a wide seat [m]
_NEAR_BACK = 0.9  # a backrest further from the front edge belongs to some other way of sitting [m]
_TO_CROWN, _TO_SOLES = 0.81 + LYING_SHIFT, 0.91 - LYING_SHIFT  # from where one sat, when lying [m]
_LIGHT_TOUCH = 5.0  # on something that could tip over [N]
_HANDY = 1.15  # the easiest height to touch [m]


def _seat_at(side: Side, y: float) -> Seat | None:
    edge = side.face(y, 0.45, _HIPS - 0.03, 0.3)
    if not np.isfinite(edge):
        return None
    height = float(np.median(side.patch((edge - 0.26, edge - 0.08), y, 0.08)))
    if not LOWEST_SEAT <= height <= HIGHEST_SEAT:
        return None
    lumbar, shoulders = (edge - side.face(y, height + above, 0.1, 0.05) for above in (0.17, 0.38))
    support = side.patch((-np.inf, edge), y, 0.04).min(1)[::-1] if np.isinf(lumbar) else None
    depth = lumbar if support is None else CELL * (np.flatnonzero(support > height - 0.08).max(initial=0) + 5)
    x = edge - sitting_depth(height, min(depth, shoulders - 0.02))
    under, thighs = side.patch((x - 0.03, x + 0.03), y, 0.08), side.patch((x - 0.08, edge), y, _HIPS - 0.02)
    wide_enough = np.median(side.patch((x - 0.03, x + 0.03), y, 0.13), 0).min() > height - 0.1
    if not wide_enough or np.ptp(under) > 0.08 or thighs.max() > under.max() + 0.075 or min(depth, shoulders) < 0.26:
        return None
    return Seat(side.to_world(x, y, float(under.max())), side.yaw, shoulders - (edge - x))


def _rows_of_seats(side: Side) -> Iterator[list[tuple[float, Seat]]]:
    """Unbroken runs of places along a side, each with its y."""
    along = [(float(y), _seat_at(side, y)) for y in side.axes[1][len(side.axes[1]) // 2 % 2 :: 2]]
    for found, run in groupby(along, lambda place: place[1] is not None):
        if found:
            yield [(y, seat) for y, seat in run if seat]


@lru_cache(maxsize=256)
def seats(thing: Thing) -> list[Seat]:
    """The middle of each run comes first."""
    if not thing.may_seat:
        return []
    found, stride = [], round(_SEAT_SPACING / (2 * CELL))
    for run in (run for side in sides(thing) for run in _rows_of_seats(side)):
        middle = len(run) // 2
        places = [i for i in range(middle % stride, len(run), stride) if i == middle or 2 < i < len(run) - 3]
        found += [run[i][1] for i in sorted(places, key=lambda i: abs(i - middle))]
    backed = [seat for seat in found if seat.backrest < _NEAR_BACK and thing.kind != "bed"]
    forwards = [seat for seat in found if seat.facing == thing.place[2] and thing.kind in ("sofa", "armchair", "chair")]
    return backed or forwards or found


@lru_cache(maxsize=256)
def berths(thing: Thing) -> list[Berth]:
    """With the head at the higher end, where the pillows are."""
    if not thing.may_seat or thing.shape.size[:2].max() < _TO_CROWN + _TO_SOLES:
        return []
    found = []
    for side in sides(thing):
        fitting: dict[int, list[Berth]] = {0: [], 1: []}
        for y, seat in (place for run in _rows_of_seats(side) for place in run):
            x, slant = turned(-side.yaw, seat.point[:2] - thing.place[:2])[0], 0.2 if seat.backrest > 0.6 else 0.0
            for feet_side, sign in enumerate((1, -1)):
                middle, half = y + sign * (_TO_SOLES - _TO_CROWN) / 2, (_TO_SOLES + _TO_CROWN) / 2
                ground = side.patch((x - 0.24 - slant / 2, x + 0.06), middle, half)[:, ::sign] - seat.point[2]
                trunk_and_legs = ground[:, round(0.4 / CELL) :]
                if ground.max() < 0.2 and trunk_and_legs.max() < 0.12 and np.median(ground, 0).min() > -0.12:
                    fitting[feet_side].append(Berth(seat, feet_side, slant))
        ends = [side.heights[:, half].max(0).clip(0).max() for half in (side.axes[1] < -0.5, side.axes[1] > 0.5)]
        for feet_side, places in fitting.items():
            if places and ends[feet_side] > ends[1 - feet_side] - 0.05:
                headwards = places if feet_side == 0 else places[::-1]
                found += headwards[min(1, len(places) - 1) :: 3][:2]
    return found


@lru_cache(maxsize=256)
def touches(thing: Thing) -> list[tuple[Touch, float]]:
    """Spots to touch, each with the yaw of someone who faces it. The front and the handier heights come first."""
    found = []
    for side in sides(thing):
        half_width = side.axes[1][-1] - 0.3
        for y in [0.0, *(sign * share * half_width for share in (0.4, 0.8) for sign in (1, -1) if half_width > 0.28)]:
            for touch in (*_touch_on_top(side, y), *_touches_on_face(side, y)):
                awkward = abs(touch.point[2] - _HANDY) + 0.15 * bool(side.quarter) + 0.1 * abs(y) - 0.2 * touch.normal[2]
                found.append((awkward, touch, side.yaw + np.pi))
    return [(touch, yaw) for _, touch, yaw in sorted(found, key=lambda row: row[0])]


def _touch_on_top(side: Side, y: float) -> Iterator[Touch]:
    profile = side.patch((-np.inf, np.inf), y, 0).max(1)
    if not profile.any():
        return
    rear, edge = side.axes[0][np.flatnonzero(profile)[[0, -1]]]
    x = max(edge - 0.08, (edge + rear) / 2)
    height, around = side.patch((x, x), y, 0).max(), side.patch((x - 0.05, edge), y, 0.05)
    if around.max() < height + 0.012 and height < 1.35:
        yield Touch(side.to_world(x, y, float(height)), UP, _LIGHT_TOUCH if side.thing.mass else Touch.force)


def _touches_on_face(side: Side, y: float) -> Iterator[Touch]:
    if side.thing.mass:  # a push from the side would move it
        return
    levels = np.arange(side.thing.elevation + 0.03, side.thing.top - 0.02, 0.03)
    found = []
    for z in levels[np.argsort(np.abs(levels - _HANDY))][:40]:
        x, around = side.face(y, z, 0.005, 0.005), side.face(y, z - 0.02, 0.06, 0.06)
        broad = min(side.face(y + dy, z + dz, 0.001, 0.001) for dy in (-0.03, 0.03) for dz in (-0.025, 0.025))
        if np.isfinite(x) and around < x + 0.005 and broad > x - 0.035 and all(abs(z - other) > 0.2 for other in found):
            found.append(z)
            yield Touch(side.to_world(x, y, z), turned(side.yaw, [1, 0, 0]))
            if len(found) == 2:
                return
