"""Where one can walk, and smooth routes that keep clear of things."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy.ndimage import distance_transform_edt, label, map_coordinates

from .. import boxes
from ..arrays import Array, direction, resample
from ..quaternion import compiled
from .format import Room
from .rooms import floored
from .things import FLAT

CELL = 0.05  # [m]
TIGHTEST = 0.21  # the least clearance that one can walk with [m]
TURNING_ROOM, _ROOMY = 0.32, 0.48  # clearances [m]
_HAND_HEIGHT, _ARM_ROOM = 0.62, 0.07  # anything higher needs this much more clearance [m]
_HEADROOM = 1.8  # [m]
_MOVES = np.array([(i, j) for i in range(-2, 3) for j in range(-2, 3) if np.gcd(i, j) == 1])
_POCKET = 400  # a smaller free area is stepped into only if there is no other [cells]
_SQUEEZE = 5  # what a metre at the tightest costs, beyond its length [m]
_STEPS_ASIDE = np.concatenate([r * direction(np.arange(16) * np.pi / 8) for r in np.arange(0, 0.45, 0.05)])


@lru_cache(maxsize=4)
def _void(rooms: tuple[Room, ...], origin: tuple[float, float], shape: tuple[int, int]) -> Array:
    return ~floored(rooms, *(first + CELL * np.arange(count) for first, count in zip(origin, shape)))


@lru_cache(maxsize=4)  # moving a cup from one table to another changes nothing here
def _clearance(low: bytes, high: bytes, shape: tuple[int, int]) -> tuple[Array, Array]:
    """From masks of obstacles: each cell's clearance, and what a metre through it costs."""
    feet, hands = (
        CELL * np.asarray(distance_transform_edt(~np.frombuffer(mask, bool).reshape(shape))) for mask in (low, high)
    )
    clearance = np.minimum(feet, hands - _ARM_ROOM)
    tolls = 1 + _SQUEEZE * (np.maximum(_ROOMY - clearance, 0) / (_ROOMY - TIGHTEST)) ** 2
    return clearance, np.where(clearance >= TIGHTEST, tolls, np.inf).ravel()


@compiled
def _cheapest(tolls: Array, steps: Array, lengths: Array, start: int) -> tuple[Array, Array]:
    """The cost of every cell, and the cell before it. No free cell is near the border, which is solid.

    Dijkstra's search without a heap: no move costs less than `CELL`, so cells within that of each other's cost can be
    settled in any order, and wait together in one of a ring of buckets (Dial, 1969).
    """
    costs, previous, settled = np.full(len(tolls), np.inf), np.full(len(tolls), -1), np.zeros(len(tolls), np.bool_)
    ring = 3 * (1 + _SQUEEZE)  # more than the dearest move spans
    buckets, filled = np.empty((ring, len(tolls)), np.int32), np.zeros(ring, np.int64)
    waits_in = np.full(len(tolls), -1, np.int32)
    costs[start], buckets[0, 0], filled[0], turn = 0.0, start, 1, 0
    while filled.max() > 0:
        for slot in range(filled[turn % ring]):
            here = buckets[turn % ring, slot]
            if settled[here]:
                continue
            settled[here] = True
            for move in range(len(steps)):
                there = here + steps[move]
                cost = costs[here] + lengths[move] * (tolls[here] + tolls[there]) / 2
                if cost < costs[there] and not settled[there]:
                    costs[there], previous[there] = cost, here
                    due = max(int(cost / CELL), turn + 1)
                    if waits_in[there] != due:
                        buckets[due % ring, filled[due % ring]], waits_in[there] = there, due
                        filled[due % ring] += 1
        filled[turn % ring] = 0
        turn += 1
    return costs, previous


class Floor:
    def __init__(
        self, solids: Array, bounds: Array, turning_room: float = TURNING_ROOM, rooms: tuple[Room, ...] = ()
    ) -> None:
        """If `rooms` are given, there is no floor outside them."""
        self.origin, self.turning_room = bounds[0], turning_room
        rows, columns = np.ceil((bounds[1] - bounds[0]) / CELL).astype(int).tolist()
        shape = rows + 1, columns + 1
        # Grown so that nothing thin slips between the cells. On average that makes up for the cells' own size.
        heights = boxes.raster(solids[boxes.bottoms(solids) < _HEADROOM], self.origin, shape, CELL, CELL / 2)
        heights[[0, -1]] = heights[:, [0, -1]] = _HEADROOM
        low = (heights > FLAT) | (_void(rooms, tuple(self.origin), shape) if rooms else False)
        self.clearance, self._tolls = _clearance(low.tobytes(), (heights > _HAND_HEIGHT).tobytes(), shape)
        self.free = self.clearance >= TIGHTEST

    @cached_property
    def points(self) -> Array:
        """The centre of every cell, in the order of the flattened grid."""
        return self.origin + CELL * np.indices(self.free.shape).reshape(2, -1).T

    def clearance_at(self, points: Array) -> Array:
        return map_coordinates(self.clearance, ((np.atleast_2d(points) - self.origin) / CELL).T, order=1, cval=-1.0)

    def cell(self, points: Array) -> Array:
        index = np.round((points - self.origin) / CELL).astype(int)
        return np.asarray(np.ravel_multi_index(tuple(index.T), self.free.shape, mode="clip"))

    def cells_near(self, point: Array, radius: float) -> Array:
        rows, columns = np.unravel_index(self.cell(point + np.array([[-radius], [radius]])), self.free.shape)
        cells = np.ravel_multi_index(
            np.mgrid[rows[0] : rows[1] + 1, columns[0] : columns[1] + 1], self.free.shape
        ).ravel()
        return cells[np.linalg.norm(self.points[cells] - point, axis=1) < radius]

    @cached_property
    def _labels(self) -> Array:
        """Of the connected areas, for each cell."""
        return np.asarray(label(self.free, np.ones((3, 3)))[0]).ravel()  # pyright: ignore[reportIndexIssue]

    @cached_property
    def _areas(self) -> Array:
        """For each cell, how many cells its connected area has. 0 if it isn't free."""
        return np.bincount(self._labels, self.free.ravel())[self._labels]

    def largest_area(self, rooms: tuple[Room, ...] = ()) -> Array:
        """The cells of the largest connected area; or, of the area that has most in these rooms, those in them."""
        counted = self.free.ravel()
        if rooms and (indoors := counted & ~_void(rooms, tuple(self.origin), self.free.shape).ravel()).any():
            counted = indoors
        return np.flatnonzero(counted & (self._labels == np.bincount(self._labels, counted).argmax()))

    def staging(
        self, point: Array, extra: float = 0.0, steps: Array = _STEPS_ASIDE, slack: float = 0.01
    ) -> Array | None:
        """The nearest spot with room to turn, a few short steps at most from a point that may be close to furniture.

        `extra` asks for more room than usual [m]. The way there may be `slack` tighter than the point itself [m].
        """
        spots, least = point + steps, min(self.clearance_at(point)[0], TIGHTEST) - slack
        areas = self._areas[self.cell(spots)] * (self.clearance_at(point + steps / 2) >= least)
        usable = areas >= np.clip(areas.max(), 1, _POCKET)
        score = np.minimum(self.clearance_at(spots), self.turning_room + extra) - 0.25 * np.linalg.norm(steps, axis=1)
        return spots[np.where(usable, score, -np.inf).argmax()] if usable.any() else None

    def ways_from(self, point: Array, extra: float = 0.0) -> "Ways":
        # Feet never land just as planned, so the way out of a tight spot may be longer than the way in.
        if (start := self.staging(point, extra)) is None:
            start = self.staging(point, extra, 1.5 * _STEPS_ASIDE, 0.04)
        if start is None:
            return Ways(self, point, np.full(self.free.size, np.inf), np.zeros(0, int))
        steps, lengths = _MOVES @ [self.free.shape[1], 1], CELL * np.hypot(*_MOVES.T)
        return Ways(self, start, *_cheapest(self._tolls, steps, lengths, int(self.cell(start))))

    def smoothed(self, points: Array, sweeps: int = 30) -> Array:
        """Pulls a path taut between its ends, but no nearer to anything than it was or than is comfortable."""
        points = resample(points, 0.1)
        wanted = np.minimum(self.clearance_at(points[1:-1]), _ROOMY - 0.06)
        probes = CELL * np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])[:, None]
        for sweep in range(sweeps if len(wanted) else 0):
            points[1:-1] += 0.5 * ((points[2:] + points[:-2]) / 2 - points[1:-1])
            if sweep < sweeps - 2:
                here, *around = self.clearance_at((points[1:-1] + probes).reshape(-1, 2)).reshape(len(probes), -1)
                slope = np.subtract(around[:2], around[2:]).T / (2 * CELL)
                points[1:-1] += np.maximum(wanted - here, 0)[:, None] * slope
        return points


@dataclass(frozen=True)
class Ways:
    """The cheapest way from one point to every cell."""

    floor: Floor
    start: Array
    costs: Array  # metres, and more for squeezing past things
    previous: Array

    def cost(self, point: Array) -> float:
        """Infinite if there is no way."""
        end = self.floor.staging(point)
        return np.inf if end is None else float(self.costs[self.floor.cell(end)])

    def costs_near(self, points: Array) -> Array:
        """Roughly `cost`, for many points."""
        spots = points[:, None] + _STEPS_ASIDE[::3]
        costs = self.costs[self.floor.cell(spots.reshape(-1, 2))].reshape(spots.shape[:2])
        return (costs + 4 * np.linalg.norm(_STEPS_ASIDE[::3], axis=1)).min(1)

    def route(self, point: Array, extra: float = 0.0) -> Array | None:
        """Between the staging spots of the start and of `point`."""
        if (end := self.floor.staging(point, extra)) is None or np.isinf(self.costs[cell := int(self.floor.cell(end))]):
            return None
        cells = []
        while (cell := self.previous[cell]) >= 0:
            cells.append(cell)
        return self.floor.smoothed(np.array([self.start, *self.floor.points[cells[:-1][::-1]], end]))
