"""The route and approach states: getting the feet to a stance."""

from collections.abc import Sequence

import numpy as np

from .approaches import is_at
from .arrays import Array, arc_length, bearing, wrap
from .attempt import Attempt, Steps
from .motion import pose
from .motion.walking import walk
from .scene.routes import TIGHTEST
from .scene.survey import Survey
from .skills import Cause, Failure

_CLOSE = 0.05, 0.2  # to a stance, in metres and radians
_SHUFFLE = 0.35, 0.6  # a move this small needs no route
_MOST_WALKS = 4  # to one stance: the route, then corrections and fresh starts after drifting
_STROLL = 2.8  # [m]


def route(survey: Survey, start: Array, stops: Sequence[Array]) -> Array:
    """From a point through each stop (x, y)."""
    legs = []
    for stop in stops:
        if (leg := survey.ways_from(start).route(stop)) is None:
            inside = survey.obstruction(np.array([[*stop, 0.3], [*stop, 1.0]]), TIGHTEST)
            raise Failure(Cause.NO_PATH, f"there is no way to {stop.round(2).tolist()}" + (f", which is at {inside}" if inside else ""))
        legs.append(leg)
        start = stop
    return survey.floor.smoothed(np.concatenate(legs), sweeps=3) if len(legs) > 1 else legs[0]


def arrival_yaw(path: Array, otherwise: float) -> float:
    along = arc_length(path)
    return float(bearing(path[-1] - path[np.searchsorted(along, along[-1] - 0.4)])) if along[-1] > 0.4 else otherwise


def stroll(survey: Survey, here: Array, rng: np.random.Generator) -> Array:
    """An open spot a few steps away, more likely ahead than behind."""
    floor, costs = survey.floor, survey.ways_from(here[:2]).costs
    turn = np.abs(wrap(bearing(floor.points - here[:2]) - here[2]))
    score = np.abs(costs - _STROLL) + 0.3 * turn + 6 * np.maximum(0.6 - floor.clearance.ravel(), 0)
    if np.isinf(score.min()):
        raise Failure(Cause.NO_PATH, "there is no room to walk")
    return floor.points[(score + rng.uniform(0, 0.8, len(score))).argmin()]


def go(attempt: Attempt, goal: Array, via: Sequence[Array] = ()) -> Steps[None]:
    """Walks to a stance (x, y, yaw), and corrects the arrival with short steps if need be."""
    for _ in range(_MOST_WALKS):
        start = attempt.footing()
        here = pose.stance(start)
        if not via and is_at(here, goal, *_CLOSE):
            return
        shuffling = not via and is_at(here, goal, *_SHUFFLE)
        path = np.array([here[:2], goal[:2]]) if shuffling else route(attempt.survey, here[:2], [*via, goal[:2]])
        stretch = yield from attempt.follow(walk(attempt.model, start, path, goal, attempt.z, attempt.rng), may_replan=True)
        via = [stop for stop in via if stretch.drifted and np.linalg.norm(stretch.points[:, 0, :2] - stop, axis=1).min() > 0.5]
    if not is_at(pose.stance(attempt.footing()), goal, *np.multiply(_CLOSE, 2)):
        raise Failure(Cause.TIMEOUT, "could not get the feet into place")
