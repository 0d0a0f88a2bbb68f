"""Where a thing can be lain on, found from its geometry."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..arrays import turned
from ..motion.lying import HIGHEST_BED, Berth
from ..motion.sitting import Seat
from .affordances import rows_of_seats
from .surfaces import CELL, Side, sides
from .things import Thing

_TO_CROWN, _TO_SOLES = 0.81, 0.91  # from the pelvis, when lying [m]
_ACROSS = 0.62  # how far behind the seat's point the head passes, in lying back across a bed [m]
_HIGHEST_SOFA = 0.52  # on a higher edge one sits too far forward to turn along it [m]


def _berths_at(side: Side, y: float, seat: Seat) -> Iterator[Berth]:
    x, height = turned(-side.yaw, seat.point[:2] - side.thing.place[:2])[0], seat.point[2]
    wide = bool(np.abs(side.patch((x - _ACROSS, x - 0.05), y, 0.3) - height).max() < 0.17)
    for feet_side, sign in enumerate((1, -1)) if height <= (HIGHEST_BED if wide else _HIGHEST_SOFA) else ():
        inwards, along = Berth(seat, feet_side, wide).pelvis
        middle, half = y + sign * (along + (_TO_SOLES - _TO_CROWN) / 2), (_TO_SOLES + _TO_CROWN) / 2
        ground = side.patch((x - inwards - 0.24, x - inwards + 0.06), middle, half)[:, ::sign] - height
        rise = float(np.median(ground[len(ground) // 2 :, round(0.5 / CELL) : -round(0.2 / CELL)]))
        pillow, rest = np.split(ground - rise, [round(0.4 / CELL)], axis=1)
        if pillow.max() < 0.22 and rest.max() < 0.13 and np.median(ground, 0).min() > rise - 0.13:
            height_of_pillow = float(np.median(pillow[:, round(0.15 / CELL) :].max(1)))
            under_chest = side.patch((-np.inf, x - inwards), y + sign * (along - 0.4), 0.1).min(1)[::-1]
            beyond = CELL * float(np.argmax(under_chest < height + rise - 0.1))
            yield Berth(seat, feet_side, wide, max(rise, -0.03), height_of_pillow, beyond)


@lru_cache(maxsize=256)
def berths(thing: Thing) -> list[Berth]:
    """With the head at the higher end, where the pillows are."""
    if not thing.may_seat or thing.shape.size[:2].max() < _TO_CROWN + _TO_SOLES:
        return []
    found = []
    for side in sides(thing):
        fitting = [berth for run in rows_of_seats(side) for y, seat in run for berth in _berths_at(side, y, seat)]
        ends = [side.heights[:, half].max(initial=0) for half in (side.axes[1] < -0.5, side.axes[1] > 0.5)]
        for feet_side in (0, 1):
            places = [berth for berth in fitting if berth.feet_side == feet_side]
            if places and ends[feet_side] > ends[1 - feet_side] - 0.05:
                # The middle leaves room for head and feet; the place nearest the foot, for an arm over the head.
                footmost = (len(places) - 1) * (1 - feet_side) if not places[0].wide else len(places) // 2
                found += [places[index] for index in dict.fromkeys((len(places) // 2, len(places) // 4, footmost))]
    lengthwise = [berth for berth in found if abs(np.sin(berth.seat.facing - thing.place[2])) > 0.5]
    return lengthwise if lengthwise and thing.kind == "bed" else found
