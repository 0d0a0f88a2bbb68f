"""A style's way along a route: a stagger weaves off it, and haste cuts its corners."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import gaussian_filter1d, minimum_filter1d

from ..arrays import Array, arc_length, bearing, ease, resample, turned
from .bearing import Bearing, wave

_SPACING = 0.05  # [m]
_WEAVE = 2.0  # the way from one lurch to the next on the same side [m]
_STEADYING = 0.8  # at each end [m]
_STAGGERING_ROOM, _CUTTING_ROOM = 0.4, 0.33  # the clearance that is kept [m]


def swerved(route: Array, manner: Bearing, clearance: Callable[[Array], Array], rng: np.random.Generator) -> Array:
    """`clearance` gives the distance from points to the nearest obstacle [m]."""
    if not (manner.stagger > 0.02 or manner.haste > 0.05) or arc_length(route)[-1] < 1.5 * _STEADYING:
        return route
    points = resample(route, _SPACING)
    along = arc_length(points)
    ends = ease(np.minimum(along, along[-1] - along) / _STEADYING)[:, None]
    aside = turned(bearing(np.gradient(points, axis=0)), [0, 1])
    weave = manner.stagger * wave(along, 1 / _WEAVE, rng)[:, None] * aside
    padded = np.pad(points, [(len(points) - 1,) * 2, (0, 0)], "reflect", reflect_type="odd")
    cut = (
        gaussian_filter1d(padded, max(manner.haste / _SPACING, 0.1), axis=0)[len(points) - 1 :][: len(points)] - points
    )
    for move, kept in ((ends * cut, _CUTTING_ROOM), (ends * weave, _STAGGERING_ROOM)):
        shares = np.linspace(0, 1, 6)
        rooms = np.array([clearance(points + share * move) for share in shares])
        allowed = np.logical_and.accumulate(rooms >= np.minimum(kept, rooms[0])).sum(0) - 1
        points = points + gaussian_filter1d(minimum_filter1d(shares[allowed], 11), 4, mode="nearest")[:, None] * move
    return points
