"""Where a thing can be lain on, found from its geometry."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .. import body, boxes
from ..arrays import point_from, turned
from ..motion.lying import HIGHEST_BED, Berth
from ..motion.seat import DEEP, LOWEST_SEAT, Seat, feet_ahead
from .affordances import rows_of_seats
from .surfaces import CELL, Side, sides
from .things import Thing

_TO_CROWN, _TO_SOLES = 0.81, 0.91  # from the pelvis, when lying [m]
_ACROSS = 0.62  # how far behind the seat's point the head passes, in lying back across a bed [m]
_HIGHEST_SOFA = 0.52  # on a higher edge one sits too far forward to turn along it [m]
_SHORTFALLS = (0.0, 0.08, 0.16)  # made up for by bent knees; on a bed, by overhanging feet and a propped head [m]
SHORTEST_BERTH = _TO_CROWN + _TO_SOLES - max(_SHORTFALLS)
_SEAT_GIVES = 0.03  # [m]
_HIGHEST_PILLOW = 0.22  # [m]
_SHOULDERS, _LOW_BOLSTER = 0.14, 0.07  # their length; and the most of a pillow under them that one won't slide off [m]
_SHALLOW = 0.12  # any nearer the edge, the pelvis slips off it in turning [m]
_SAGGED = 0.025  # a rounded mattress ends where it is this much lower [m]
_HEELS, _FURTHEST_FEET = 0.115, 0.47  # from the ankles to the bed's side, and to the seat's point [m]


def measured(thing: Thing, seat: Seat) -> Seat:
    """With its front edge."""
    if seat.standoff:
        return seat
    ahead = np.arange(0, 0.4, 0.01)
    under = point_from(seat.place, np.c_[ahead, 0 * ahead, np.full(len(ahead), seat.point[2] - _SEAT_GIVES)])
    return replace(seat, edge=float(ahead[boxes.distances(thing.solids, under).min(1) == 0].max(initial=0)))


def cramped(thing: Thing, berth: Berth) -> bool:
    """The near foot rises in front of the seat, where the other wing of a corner sofa may be."""
    left, heights = 0.45 * body.SIDE_SIGN[berth.feet_side], berth.seat.point[2] * np.array([0.5, 1])
    rising = point_from(berth.seat.place, [[0.55, left, height] for height in heights])
    return bool(boxes.distances(thing.solids, rising).min() < 0.15)


def _bedside(side: Side, y: float, perch: Seat | None) -> Seat | None:
    """The ordinary seat if it is well on the mattress. Otherwise one that is, though the feet leave the floor."""
    front = side.face(y, 0.4, 0.14, 0.4)
    top = float(np.median(side.patch((front - 0.42, front - 0.26), y, 0.06)))
    if not (LOWEST_SEAT <= top <= HIGHEST_BED and _is_wide(side, front - DEEP, y, top)):
        return perch
    edge = side.face(y, top, 0.11, _SAGGED)
    if perch and edge - _inwards_of(side, perch) >= _SHALLOW:
        return perch
    standoff = max(front + _HEELS - edge + DEEP, feet_ahead(top))
    under = side.patch((edge - DEEP - 0.03, edge - DEEP + 0.03), y, 0.07)
    if standoff > _FURTHEST_FEET or side.patch((edge - DEEP, front), y, 0.2).max() > top + 0.05:
        return perch
    return Seat(side.to_world(edge - DEEP, y, float(under.max())), side.yaw, edge=DEEP, standoff=standoff)


def _inwards_of(side: Side, seat: Seat) -> float:
    """The x of its point."""
    return turned(-side.yaw, seat.point[:2] - side.thing.place[:2])[0]


def _is_wide(side: Side, x: float, y: float, height: float) -> bool:
    return bool(np.abs(side.patch((x - _ACROSS, x - 0.05), y, 0.3) - height).max() < 0.17)


def _berths_at(side: Side, y: float, seat: Seat, short: float) -> Iterator[Berth]:
    x, height = _inwards_of(side, seat), seat.point[2]
    wide = _is_wide(side, x, y, height)
    if height > (HIGHEST_BED if wide else _HIGHEST_SOFA) or (seat.standoff and not wide):
        return
    for feet_side, sign in enumerate((1, -1)):
        (inwards, along), legs = Berth(seat, feet_side, wide).pelvis, _TO_SOLES - short * (not wide)
        middle, half = y + sign * (along + (legs - _TO_CROWN) / 2), (legs + _TO_CROWN) / 2
        ground = side.patch((x - inwards - 0.24, x - inwards + 0.06), middle, half)[:, ::sign] - height
        rise = float(np.median(ground[len(ground) // 2 :, round(0.5 / CELL) : -round(0.2 / CELL)]))
        pillow, rest = np.split(ground - rise, [round(0.4 / CELL)], axis=1)
        borne = np.median(ground, 0)[: round((_TO_CROWN + _TO_SOLES - short) / CELL) + 1]
        bolster = max(float(np.median(pillow[:, -round(_SHOULDERS / CELL) :].max(1))), 0)
        pillowed = pillow.max() < _HIGHEST_PILLOW + wide * short / 2 and (bolster < _LOW_BOLSTER + short or not wide)
        if pillowed and rest.max() < 0.13 and borne.min() > rise - 0.13:
            height_of_pillow = float(np.median(pillow[:, round(0.15 / CELL) :].max(1)))
            under_chest = side.patch((-np.inf, x - inwards), y + sign * (along - 0.4), 0.1).min(1)[::-1]
            beyond = CELL * float(np.argmax(under_chest < height + rise - 0.1))
            yield Berth(seat, feet_side, wide, max(rise, -0.03), height_of_pillow, beyond, short, bolster)


def _along(side: Side, seats: list[tuple[float, Seat]], short: float) -> Iterator[Berth]:
    """A few along one side, with the head at the higher end, where the pillows are."""
    fitting = [berth for y, seat in seats for berth in _berths_at(side, y, seat, short)]
    ends = [side.heights[:, half].max(initial=0) for half in (side.axes[1] < -0.5, side.axes[1] > 0.5)]
    for feet_side in (0, 1):
        places = [berth for berth in fitting if berth.feet_side == feet_side]
        lowest = min((berth.bolster for berth in places), default=0)
        places = [berth for berth in places if berth.bolster < max(lowest + 0.02, _LOW_BOLSTER)]
        if places and ends[feet_side] > ends[1 - feet_side] - 0.05:
            # The middle leaves room for head and feet; the place nearest the foot, for an arm over the head.
            footmost = (len(places) - 1) * (1 - feet_side) if not places[0].wide else len(places) // 2
            yield from (places[index] for index in dict.fromkeys((len(places) // 2, len(places) // 4, footmost)))


def _seats_along(side: Side) -> list[tuple[float, Seat]]:
    ys, perches = side.axes[1], dict(place for run in rows_of_seats(side) for place in run)
    middling = [float(y) for y in ys[len(ys) // 2 % 2 :: 2] if abs(y) < ys[-1] - _TO_CROWN]
    return [(y, seat) for y in middling if (seat := _bedside(side, y, perches.get(y)))]


@lru_cache(maxsize=256)
def berths(thing: Thing) -> list[Berth]:
    """Where the legs can be straight, if anywhere."""
    if not thing.may_seat or thing.shape.size[:2].max() < SHORTEST_BERTH:
        return []
    every = sides(thing)
    for group in (every[1::2], every[::2]) if thing.kind == "bed" else (every,):  # across a bed only if need be
        seats = {side: _seats_along(side) for side in group}
        for short in _SHORTFALLS:
            if found := [berth for side in group for berth in _along(side, seats[side], short)]:
                return [replace(berth, seat=measured(thing, berth.seat)) for berth in found]
    return []
