"""Walk and idle, and the route and approach states of every other skill: getting the feet to a stance."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, arc_length, bearing, wrap
from ..body import FPS, THIGHS
from ..motion import lying, pose, sitting, standing, walking
from ..motion.pose import Motion
from ..scene.survey import Survey
from ..skills import Cause, Failure
from .approaches import ARMS, LEGS, Approach, beside, is_at, spheres
from .attempt import SHORTEST_HOLD, Attempt, Cue, Steps, Stretch, Success

_CLOSE = 0.05, 0.2  # to a stance, in metres and radians
_SHUFFLE = 0.35, 0.6  # a move this small needs no route
_STANDING_ROOM = 0.2  # [m]
_MOST_WALKS = 4  # to one stance: the route, then corrections and fresh starts after drifting
_EXTRA_ROOM = (0.0, 0.1, 0.2, 0.1)  # to turn in, for each draft of a walk [m]
_BRUSHING = 0.01  # a draft that goes no deeper than this into anything will do [m]
_SWEPT = LEGS | dict.fromkeys(THIGHS, 0.085) | dict.fromkeys(ARMS, 0.03)
_STROLL, _SHORT_STROLL = 2.8, 1.6  # [m]


def route(survey: Survey, start: Array, stops: Sequence[Array], extra: float = 0.0) -> Array:
    """From a point through each stop (x, y)."""
    legs = []
    for stop in stops:
        if (leg := survey.ways_from(start, extra).route(stop, extra)) is None:
            raise Failure(Cause.NO_PATH, f"there is no way to {stop.round(2).tolist()}")
        legs.append(leg)
        start = stop
    return survey.floor.smoothed(np.concatenate(legs), sweeps=3) if len(legs) > 1 else legs[0]


def arrival_yaw(path: Array, otherwise: float) -> float:
    along = arc_length(path)
    return float(bearing(path[-1] - path[np.searchsorted(along, along[-1] - 0.4)])) if along[-1] > 0.4 else otherwise


def stroll(survey: Survey, here: Array, length: float, rng: np.random.Generator) -> Array:
    """An open spot a few steps away, more likely ahead than behind."""
    floor, costs = survey.floor, survey.ways_from(here[:2]).costs
    turn = np.abs(wrap(bearing(floor.points - here[:2]) - here[2]))
    score = np.abs(costs - length) + 0.3 * turn + 6 * np.maximum(0.6 - floor.clearance.ravel(), 0)
    if np.isinf(score.min()):
        raise Failure(Cause.NO_PATH, "there is no room to walk")
    return floor.points[(score + rng.uniform(0, 0.8, len(score))).argmin()]


def _clear_walk(attempt: Attempt, start: Array, goal: Array, via: Sequence[Array], travel: float) -> Motion:
    """Drafts walks, with more room to turn and in other manners, until one keeps its limbs out of the furniture."""
    here, survey, drafts = pose.stance(start), attempt.survey, []
    for extra in _EXTRA_ROOM:
        shuffling = not (via or extra) and is_at(here, goal, *_SHUFFLE)
        path = np.array([here[:2], goal[:2]]) if shuffling else route(survey, here[:2], [*via, goal[:2]], extra)
        motion = walking.walk(attempt.model, start, path, goal, attempt.z, attempt.rng, survey.bumps, travel)
        drafts.append((max(survey.depths(*spheres(motion.poses[::2], _SWEPT)).values(), default=0), motion))
        if drafts[-1][0] < _BRUSHING:
            break
    return min(drafts, key=lambda draft: draft[0])[1]


def go(attempt: Attempt, goal: Array, via: Sequence[Array] = (), travel: float = 0.0) -> Steps[None]:
    """Walks to a stance (x, y, yaw), and corrects the arrival with short steps if need be."""
    for _ in range(_MOST_WALKS):
        start = attempt.footing()
        if not via and is_at(pose.stance(start), goal, *_CLOSE):
            return
        stretch = yield from attempt.follow(_clear_walk(attempt, start, goal, via, travel), may_replan=True)
        via = [
            stop
            for stop in via
            if stretch.drifted and np.linalg.norm(stretch.points[:, 0, :2] - stop, axis=1).min() > 0.5
        ]
    if not is_at(pose.stance(attempt.footing()), goal, *np.multiply(_CLOSE, 2)):
        raise Failure(Cause.TIMEOUT, "could not get the feet into place")


def stay(attempt: Attempt, seconds: float, calm: bool = True) -> Steps[Stretch]:
    """Holds the posture, alive."""
    rest, model, z, rng, seconds = attempt.rest, attempt.model, attempt.z, attempt.rng, max(seconds, SHORTEST_HOLD)
    if not rest:
        return attempt.follow(standing.stand(model, attempt.footing(), seconds, z, rng, calm))
    if rest.berth:
        return attempt.follow(lying.stay_lying(attempt.pose, seconds, rng))
    return attempt.follow(
        sitting.stay_seated(model, attempt.footing(), rest.seat, seconds, z, rng, calm or bool(rest.seat.swivel))
    )


def _approach(attempt: Attempt, cue: Cue, here: Array) -> Approach | None:
    """Where the next keyframe needs the character; failing that, beside the walk's own object."""
    keyframe, survey = cue.keyframe, attempt.survey
    if cue.onward:
        try:
            return cue.choose(cue.onward(here))
        except Failure:
            if keyframe.inserted:  # otherwise the walk is worth doing for itself
                raise
    word = keyframe.to if isinstance(keyframe.to, str) else keyframe.object
    return cue.choose(beside(survey, here, survey.find(word), survey.turning_room + 0.15)) if word else None


def walk(attempt: Attempt, cue: Cue) -> Steps[Success]:
    keyframe, survey, travel = cue.keyframe, attempt.survey, cue.keyframe.travel
    here, via = pose.stance(attempt.footing()), [np.array(point) for point in keyframe.via]
    for point in [*via, *([np.array(keyframe.to)] if isinstance(keyframe.to, tuple) else [])]:
        if inside := survey.obstruction(np.c_[np.tile(point, (3, 1)), [0.15, 0.7, 1.4]], _STANDING_ROOM):
            raise Failure(Cause.NO_PATH, f"there is no room to stand at {point.round(2).tolist()}, for {inside}")
    if approach := _approach(attempt, cue, np.r_[via[-1], 0] if via else here):
        goal = approach.stance.copy()
    else:
        if keyframe.to or via:
            end = np.array(keyframe.to) if keyframe.to else via.pop()
        elif keyframe.facing is not None:
            end = here[:2]
        else:
            end = stroll(survey, here - [0, 0, travel], _SHORT_STROLL if travel else _STROLL, attempt.rng)
        goal = np.r_[end, arrival_yaw(route(survey, here[:2], [*via, end]), here[2] - travel) + travel]
    if isinstance(keyframe.facing, str):
        offsets = [attempt.start.thing(thing.name).place[:2] - goal[:2] for thing in survey.scene.find(keyframe.facing)]
        goal[2] = bearing(min(offsets, key=lambda offset: float(np.linalg.norm(offset))))
    elif keyframe.facing is not None:
        goal[2] = np.radians(keyframe.facing)
    yield from go(attempt, goal, via, travel)
    reached = attempt.elapsed
    if keyframe.hold or not (reached or keyframe.inserted):
        yield from stay(attempt, keyframe.hold)
    return Success(approach.thing.name if approach else None, slice(reached, attempt.elapsed), target=goal[:2])


def idle(attempt: Attempt, cue: Cue) -> Steps[Success]:
    if cue.keyframe.pacing and not attempt.rest:
        home = pose.stance(attempt.footing())
        ends = [stroll(attempt.survey, home, _SHORT_STROLL, attempt.rng), home[:2]]
        while not attempt.elapsed or attempt.elapsed < cue.keyframe.hold * FPS:
            for end, other in (ends, ends[::-1]):
                yield from go(attempt, np.r_[end, bearing(end - other)])
            yield from stay(attempt, SHORTEST_HOLD)
    else:
        yield from stay(attempt, cue.keyframe.hold, calm=False)
    return Success(attempt.start.resting_on or cue.keyframe.object, slice(0, attempt.elapsed))
