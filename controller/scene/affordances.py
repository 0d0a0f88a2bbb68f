"""Where a thing can be sat on and touched, found from its geometry."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product

import numpy as np

from ..arrays import UP, turned
from ..motion.reaching import Touch
from ..motion.seat import HIGHEST_SEAT, LOWEST_SEAT, Seat, feet_ahead, sitting_depth
from .furniture import KINDS
from .surfaces import CELL, Side, sides
from .things import Thing

_HIPS = 0.17  # half their width [m]
_SHOULDERS, _THIGHS = 0.215, 0.12  # half their width; and half of what must bear the thighs [m]
_NARROW_CHAIR, _WIDEST_CHAIR = 0.56, 0.7  # to turn on, and to sit on sideways [m]
# Ways to sit sideways, the roomiest first: from the chair's back [m], in from its side [m], and turned from its front.
_SIDEWAYS = ((0.275, 0.11, np.pi / 2), (0.225, 0.11, np.pi / 2), (0.175, 0.07, np.radians(104)))
_HEELS = 0.115  # from the ankles to whatever is behind them [m]
_SEAT_SPACING = 0.3  # between the places offered on a wide seat [m]
_NEAR_BACK = 0.9  # a backrest further from the front edge belongs to some other way of sitting [m]
_ON_AN_ARM = 0.045  # a place this much above the lowest is on an arm, or on a loose cushion [m]
_LIGHT_TOUCH = 6.0  # on something that could tip over [N]
_RECESSED = 0.15  # behind what the legs must clear. Any further makes a spot awkward [m]
_HIGHEST_TOP = 1.35  # that a hand is laid on [m]
_HANDY = 1.15  # the easiest height to touch [m]


def _seat_at(side: Side, y: float) -> Seat | None:
    front = side.face(y, 0.5, _HIPS - 0.03, 0.35)  # what the heels and calves must clear
    if not np.isfinite(front):
        return None
    height = float(np.median(side.patch((front - 0.26, front - 0.1), y, 0.06)))
    if not LOWEST_SEAT <= height <= HIGHEST_SEAT:
        return None
    edge = side.face(y, height - 0.04, 0.11, 0.04)
    lumbar, ribs, shoulders = (edge - side.face(y, height + above, 0.1, 0.05) for above in (0.17, 0.27, 0.38))
    shoulders = shoulders if np.isfinite(shoulders) else ribs  # a low back
    borne = np.flatnonzero(side.patch((-np.inf, edge), y, 0.04).min(1)[::-1] > height - 0.08)
    depth = min(lumbar, shoulders - 0.02, CELL * borne.max(initial=0) + 0.1)
    x = max(edge - sitting_depth(height, depth), front + _HEELS - feet_ahead(height))
    inside = min(x, edge - 0.07)  # on a perch, the pelvis is at the very edge
    under, thighs = (
        side.patch((inside - 0.03, inside + 0.03), y, 0.07),
        side.patch((inside - 0.06, edge), y, _HIPS - 0.03),
    )
    wide_enough = side.patch((inside - 0.1, inside + 0.03), y, 0.12).max(0).min() > height - 0.1
    level = np.ptp(under) < 0.09 and thighs.max() < under.max() + 0.075
    if not (wide_enough and level and depth > 0.24 and x < edge + 0.035):
        return None
    return Seat(side.to_world(x, y, float(under.max())), side.yaw, shoulders - (edge - x))


def _sideways(thing: Thing, seat: Seat) -> Iterator[Seat]:
    """A chair with no arms can be sat on from either side: to turn to the front, or to stay on that edge."""
    side, height = Side(thing, round((seat.facing - thing.place[2]) / (np.pi / 2))), seat.point[2]
    x, y = turned(-side.yaw, seat.point[:2] - thing.place[:2])
    front = side.face(y, height - 0.04, 0.11, 0.04)
    back = max(side.face(y, height + 0.3, _HIPS, 0.1), x - _SHOULDERS)
    for sign, (room, inset, turn) in product((1, -1) if 0.36 < height < 0.53 else (), _SIDEWAYS):
        if (ahead := back + room) > front - _THIGHS:
            continue
        flank = side.patch((ahead - _THIGHS, front), y + sign * 0.22, 0.22).max(0)
        half_width = CELL * (np.count_nonzero(flank > 0.1) - 0.5)
        if flank.max() < height + 0.05 and half_width < _WIDEST_CHAIR / 2:
            across = y + sign * max(half_width - inset, 0)
            under = float(side.patch((ahead - 0.07, ahead + 0.07), across, 0.03).max())
            yield Seat(side.to_world(ahead, across, under), seat.facing + sign * turn, narrow=True)
            if half_width < _NARROW_CHAIR / 2 and room == _SIDEWAYS[0][0]:
                yield seat.from_side(sign)


def rows_of_seats(side: Side) -> Iterator[list[tuple[float, Seat]]]:
    """Unbroken runs of places along a side, each with its y."""
    along = [(float(y), _seat_at(side, y)) for y in side.axes[1][len(side.axes[1]) // 2 % 2 :: 2]]
    for found, run in groupby(along, lambda place: place[1] is not None):
        if found:
            yield [(y, seat) for y, seat in run if seat]


@lru_cache(maxsize=2048)
def seats(thing: Thing) -> list[Seat]:
    """The middle of each run comes first."""
    if not thing.may_seat:
        return []
    found, stride = [], round(_SEAT_SPACING / (2 * CELL))
    for run in (run for side in sides(thing) for run in rows_of_seats(side)):
        middle = len(run) // 2
        places = [i for i in range(middle % stride, len(run), stride) if i == middle or 2 < i < len(run) - 3]
        found += [run[i][1] for i in sorted(places, key=lambda i: abs(i - middle))]
    if thing.kind == "bed" and found:  # not on a pillow, or on the rail at its foot
        mattress = np.median([seat.point[2] for seat in found])
        found = [seat for seat in found if seat.point[2] < mattress + _ON_AN_ARM]
    backed = [seat for seat in found if seat.backrest < _NEAR_BACK and thing.kind != "bed"]
    forwards = [seat for seat in found if seat.facing == thing.place[2] and thing.kind in ("sofa", "armchair", "chair")]
    lowest = min((seat.point[2] for seat in backed or forwards), default=0)
    facing_one_way = [seat for seat in backed or forwards if seat.point[2] < lowest + _ON_AN_ARM]
    return [*facing_one_way, *_sideways(thing, facing_one_way[0])] if facing_one_way else found


@lru_cache(maxsize=2048)
def touches(thing: Thing) -> list[tuple[Touch, float]]:
    """Spots to touch, each with the yaw of someone who faces it. The front and the handier heights come first."""
    found = []
    for side in sides(thing):
        half_width = side.axes[1][-1] - 0.3
        for y in [0.0, *(sign * share * half_width for share in (0.4, 0.8) for sign in (1, -1) if half_width > 0.28)]:
            for touch in (*_touch_on_top(side, y), *_touches_on_face(side, y)):
                awkward = (
                    abs(touch.point[2] - _HANDY) + 0.15 * bool(side.quarter) + 0.1 * abs(y) - 0.2 * touch.normal[2]
                )
                # Such as a backrest, which has the seat in the way.
                x = turned(-side.yaw, touch.point[:2] - thing.place[:2])[0]
                awkward += 2 * max(side.face(y, 0.5, 0.15, 0.5) - x - _RECESSED, 0)
                if touch.normal[2] and side.patch((x - 0.035, x + 0.035), y, 0.02).min() < touch.point[2] - 0.02:
                    awkward += 0.6  # the fingers slip off a rail
                found.append((awkward, touch, side.yaw + np.pi))
    return [(touch, yaw) for _, touch, yaw in sorted(found, key=lambda row: row[0])]


def _touch_on_top(side: Side, y: float) -> Iterator[Touch]:
    profile = side.patch((-np.inf, np.inf), y, 0).max(1)
    if not profile.any():
        return
    rear, edge = side.axes[0][np.flatnonzero(profile)[[0, -1]]]
    x = max(edge - 0.08, (edge + rear) / 2)
    height, around = side.patch((x, x), y, 0).max(), side.patch((x - 0.05, edge), y, 0.05)
    if around.max() < height + 0.012 and (height < _HIGHEST_TOP or side.thing.mass):
        yield Touch(side.to_world(x, y, float(height)), UP, _LIGHT_TOUCH if side.thing.mass else Touch.force)


def _touches_on_face(side: Side, y: float) -> Iterator[Touch]:
    if side.thing.mass:  # a push from the side would move it
        return
    levels = np.arange(side.thing.elevation + 0.03, side.thing.top - 0.02, 0.03)
    found = []
    for z in levels[np.argsort(np.abs(levels - _HANDY))][:40]:
        if any(abs(z - other) <= 0.2 for other in found) or (x := side.face(y, z, 0.005, 0.005)) == -np.inf:
            continue
        broad = min(side.face(y + dy, z + dz, 0.001, 0.001) for dy in (-0.03, 0.03) for dz in (-0.025, 0.025))
        if side.face(y, z - 0.02, 0.06, 0.06) < x + 0.005 and broad > x - 0.035:
            found.append(z)
            yield Touch(side.to_world(x, y, z), turned(side.yaw, [1, 0, 0]))
            if len(found) == 2:
                return


def seat_height(thing: Thing) -> float | None:
    """Of a seat or bed, also one that is too low, high or small to be used."""
    if thing.kind != "bed" and (found := seats(thing)):
        return float(np.median([seat.point[2] for seat in found if not seat.narrow]))
    if not (thing.may_seat and thing.kind in KINDS):
        return None
    depth, width = thing.shape.size[[1, 0]]
    middle = Side(thing, 0).patch((-0.1 * depth, 0.25 * depth), 0, 0.2 * width)
    return float(np.median(middle[middle > 0])) if middle.any() else None
