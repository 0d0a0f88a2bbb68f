"""Where one can walk, and smooth routes that keep clear of things."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import distance_transform_edt, label, map_coordinates
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from .. import boxes
from ..arrays import Array, direction, resample
from .things import FLAT

CELL = 0.05  # [m]
TIGHTEST = 0.21  # the least clearance that one can walk with [m]
TURNING_ROOM, _ROOMY = 0.32, 0.48  # clearances [m]
_HAND_HEIGHT, _ARM_ROOM = 0.62, 0.07  # anything higher needs this much more clearance [m]
_HEADROOM = 1.8  # [m]
_MOVES = ((1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2))
_STEPS_ASIDE = np.concatenate([r * direction(np.arange(16) * np.pi / 8) for r in np.arange(0, 0.45, 0.05)])


class Floor:
    def __init__(self, solids: Array, bounds: Array, turning_room: float = TURNING_ROOM) -> None:
        self.origin, self.turning_room = bounds[0], turning_room
        rows, columns = np.ceil((bounds[1] - bounds[0]) / CELL).astype(int) + 1
        # Grown so that nothing thin slips between the cells. On average that makes up for the cells' own size.
        heights = boxes.raster(solids[boxes.bottoms(solids) < _HEADROOM], self.origin, (rows, columns), CELL, CELL / 2)
        heights[[0, -1]] = heights[:, [0, -1]] = _HEADROOM
        low, high = (CELL * np.asarray(distance_transform_edt(heights <= limit)) for limit in (FLAT, _HAND_HEIGHT))
        self.clearance = np.minimum(low, high - _ARM_ROOM)
        self.free = self.clearance >= TIGHTEST

    @cached_property
    def points(self) -> Array:
        """The centre of every cell, in the order of the flattened grid."""
        return self.origin + CELL * np.indices(self.free.shape).reshape(2, -1).T

    @cached_property
    def _graph(self) -> csr_matrix:
        toll = (1 + 5 * (np.maximum(_ROOMY - self.clearance, 0) / (_ROOMY - TIGHTEST)) ** 2).ravel()
        cells, free = np.flatnonzero(self.free), self.free.ravel()  # none is near the border, which is solid
        edges = []
        for di, dj in _MOVES:
            here = cells[free[cells + di * self.free.shape[1] + dj]]
            there = here + di * self.free.shape[1] + dj
            edges.append((CELL * np.hypot(di, dj) * (toll[here] + toll[there]) / 2, here, there))
        costs, here, there = map(np.concatenate, zip(*edges))
        return csr_matrix((np.r_[costs, costs], (np.r_[here, there], np.r_[there, here])), shape=(len(free), len(free)))

    def clearance_at(self, points: Array) -> Array:
        return map_coordinates(self.clearance, ((np.atleast_2d(points) - self.origin) / CELL).T, order=1, cval=-1.0)

    def cell(self, points: Array) -> Array:
        index = np.round((points - self.origin) / CELL).astype(int)
        return np.asarray(np.ravel_multi_index(tuple(index.T), self.free.shape, mode="clip"))

    def roomiest_spot(self) -> Array:
        """In the largest connected area."""
        areas = np.asarray(label(self.free)[0]).ravel()  # pyright: ignore[reportIndexIssue]
        largest = np.bincount(areas, self.free.ravel()).argmax()
        return self.points[np.where(areas == largest, self.clearance.ravel(), -np.inf).argmax()]

    def staging(self, point: Array, extra: float = 0.0) -> Array | None:
        """The nearest spot with room to turn, a few short steps at most from a point that may be close to furniture.

        `extra` asks for more room than usual [m].
        """
        spots = point + _STEPS_ASIDE
        clearance, here = self.clearance_at(spots), self.clearance_at(point)[0]
        usable = self.free.ravel()[self.cell(spots)] & (
            self.clearance_at((spots + point) / 2) >= min(here, TIGHTEST) - 0.01
        )
        score = np.where(
            usable,
            np.minimum(clearance, self.turning_room + extra) - 0.25 * np.linalg.norm(_STEPS_ASIDE, axis=1),
            -np.inf,
        )
        return spots[score.argmax()] if usable.any() else None

    def ways_from(self, point: Array, extra: float = 0.0) -> "Ways":
        if (start := self.staging(point, extra)) is None:
            return Ways(self, point, np.full(self.free.size, np.inf), np.zeros(0, int))
        return Ways(self, start, *dijkstra(self._graph, indices=int(self.cell(start)), return_predecessors=True))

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
