"""What each skill does in one try: route, approach, act and hold."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from . import body
from .approaches import Approach, approaches
from .arrays import Array, bearing, point_from
from .attempt import Attempt, Steps, Stretch
from .kinematics import FINGERS
from .locomotion import arrival_yaw, go, route, stroll
from .motion import lying, pose, reaching, sitting, standing
from .motion.lying import Berth
from .motion.reaching import Touch
from .motion.sitting import Seat
from .scene.things import Thing
from .script import Keyframe, leads_to
from .situation import Rest
from .skills import SKILLS, Cause, Failure

_PACE = {"hurried": 1.15, "angry": 1.15, "happy": 1.05, "tired": 0.8, "sad": 0.8, "drunk": 0.85, "relaxed": 0.9}
_SHORTEST_HOLD = 0.3  # [s]
_IN_CONTACT = 0.9  # the share of a hold's frames
_SEAT_OF_PANTS = (body.PELVIS, *body.THIGHS)
_ASKEW = 0.35  # the furthest that any part may lie from its place [m]
_SETTLING = 0.6  # between landing on a seat and the hold [s]


class Cue(NamedTuple):
    keyframe: Keyframe
    following: Keyframe | None
    failures: int  # of earlier tries that were not explained by a discovery


class Success(NamedTuple):
    thing: str | None
    held: slice  # frames of the try
    point: int = body.PELVIS  # of `kinematics`: the one that has a target
    target: Array | None = None
    contact_error: float | None = None


def _choose(attempt: Attempt, cue: Cue, keyframe: Keyframe, here: Array, things: list[Thing] | None = None) -> Approach:
    """After each failure, the next best approach."""
    if things is None:
        things = attempt.survey.find(keyframe.object) if keyframe.object else list(attempt.survey.things)
    hands = (body.SIDES.index(keyframe.hand),) if keyframe.hand else (1, 0)
    best = list(islice(approaches(attempt.survey, keyframe.skill, things, here, hands), cue.failures + 1))
    return best[cue.failures % len(best)]


def _stay(attempt: Attempt, seconds: float, calm: bool) -> Steps[Stretch]:
    """Holds the posture, alive."""
    rest, model, z, rng, seconds = attempt.rest, attempt.model, attempt.z, attempt.rng, max(seconds, _SHORTEST_HOLD)
    if not rest:
        return attempt.follow(standing.stand(model, attempt.footing(), seconds, z, rng, calm))
    if rest.berth:
        return attempt.follow(lying.stay_lying(attempt.pose, seconds, rng))
    return attempt.follow(sitting.stay_seated(model, attempt.footing(), rest.seat, seconds, z, rng, calm))


def _held(
    attempt: Attempt, skill: str, thing: str, stretch: Stretch, hold: slice, point: int, target: Array, segments: Iterable[int]
) -> Success:
    """Checks that a point stayed at its target, in real contact, through part of the motion that has just ended."""
    miss = np.linalg.norm(stretch.points[hold, point] - target, axis=1)
    if miss.max() > SKILLS[skill].tolerance or stretch.touching(segments, attempt.body_of(thing))[hold].mean() < _IN_CONTACT:
        raise Failure(Cause.TIMEOUT, f"did not stay in contact with {thing}")
    frames = range(attempt.elapsed - len(stretch.points), attempt.elapsed)[hold]
    return Success(thing, slice(frames.start, frames.stop), point, target, float(miss.mean()))


def walk(attempt: Attempt, cue: Cue) -> Steps[Success]:
    keyframe, following, survey = cue.keyframe, cue.following, attempt.survey
    here, via, name = pose.stance(attempt.footing()), [np.array(point) for point in keyframe.via], None
    last_stop = np.r_[via[-1], 0] if via else here
    word = keyframe.to if isinstance(keyframe.to, str) else keyframe.object
    approach = None
    if following and (following.object or SKILLS[following.skill].on_object) and leads_to(keyframe, following, survey.scene):
        try:
            approach = _choose(attempt, cue, following, last_stop, _both(attempt, word, following.object))
        except Failure:
            if keyframe.inserted:  # otherwise the walk is worth doing for itself
                raise
    if not approach and word:
        approach = _choose(attempt, cue, keyframe.but(object=word), last_stop)
    if approach:
        goal, name = approach.stance.copy(), approach.thing.name
    else:
        turning_only = keyframe.facing is not None and not keyframe.to
        end = np.array(keyframe.to) if keyframe.to else via.pop() if via else here[:2] if turning_only else stroll(survey, here, attempt.rng)
        goal = np.r_[end, arrival_yaw(route(survey, here[:2], [*via, end]), here[2])]
    if isinstance(keyframe.facing, str):
        offsets = [thing.place[:2] - goal[:2] for thing in survey.scene.find(keyframe.facing)]
        goal[2] = bearing(min(offsets, key=np.linalg.norm))
    elif keyframe.facing is not None:
        goal[2] = np.radians(keyframe.facing)
    yield from go(attempt, goal, via)
    reached = attempt.elapsed
    if keyframe.hold or not reached:
        yield from _stay(attempt, keyframe.hold, calm=True)
    return Success(name, slice(reached, attempt.elapsed), target=goal[:2])


def _both(attempt: Attempt, first: str | None, second: str | None) -> list[Thing] | None:
    """The things that both words may mean."""
    if not first or not second:
        return None
    return [thing for thing in attempt.survey.find(first) if thing in attempt.survey.find(second)]


def idle(attempt: Attempt, cue: Cue) -> Steps[Success]:
    yield from _stay(attempt, cue.keyframe.hold, calm=False)
    return Success(attempt.start.resting_on or cue.keyframe.object, slice(0, attempt.elapsed))


def _take_seat(attempt: Attempt, approach: Approach, seat: Seat) -> Steps[None]:
    yield from go(attempt, approach.stance)
    ahead = point_from(seat.place, np.c_[np.arange(0.4, 0.95, 0.05), np.zeros(11), np.full(11, 0.2)])
    free = next((i for i, point in enumerate(ahead) if attempt.survey.obstruction(point[None], 0.2, approach.thing.name)), len(ahead))
    start, attempt.rest = attempt.footing(), Rest(approach.thing.name, replace(seat, legroom=0.55 + 0.05 * free))
    yield from attempt.follow(sitting.sit_down(attempt.model, start, attempt.rest.seat, attempt.z, attempt.rng))


def _lying_pace(attempt: Attempt) -> float:
    return max(_PACE.get(attempt.style, 1.0), 0.95)


def _sit_up(attempt: Attempt) -> Steps[None]:
    if (rest := attempt.rest) and rest.berth and rest.seated_pose is not None:
        yield from attempt.follow(lying.sit_up(attempt.pose, rest.seated_pose, rest.berth, _lying_pace(attempt)))
        attempt.rest = Rest(rest.thing, rest.seat)


def _stand_up(attempt: Attempt) -> Steps[None]:
    yield from _sit_up(attempt)
    if attempt.rest:
        yield from attempt.follow(sitting.stand_up(attempt.model, attempt.footing(), attempt.rest.seat, attempt.z, attempt.rng))
        attempt.rest = None


def sit(attempt: Attempt, cue: Cue) -> Steps[Success]:
    yield from _sit_up(attempt)
    if not attempt.rest:
        approach = _choose(attempt, cue, cue.keyframe, attempt.start.stance)
        assert isinstance(approach.spot, Seat)
        yield from _take_seat(attempt, approach, approach.spot)
    assert (rest := attempt.rest)
    seconds = max(cue.keyframe.hold, _SHORTEST_HOLD) + _SETTLING
    motion = sitting.stay_seated(attempt.model, attempt.footing(), rest.seat, seconds, attempt.z, attempt.rng, calm=seconds < 4)
    hold = slice(round(_SETTLING * body.FPS), None)
    target = sitting.pelvis_target(rest.seat, motion.poses[hold])
    return _held(attempt, "sit", rest.thing, (yield from attempt.follow(motion)), hold, body.PELVIS, target, _SEAT_OF_PANTS)


def lie(attempt: Attempt, cue: Cue) -> Steps[Success]:
    if not (attempt.rest and attempt.rest.berth):
        things = attempt.survey.find(attempt.rest.thing) if attempt.rest else None
        approach = _choose(attempt, cue, cue.keyframe, attempt.start.stance, things)
        assert isinstance(berth := approach.spot, Berth)
        if not attempt.rest or np.linalg.norm(attempt.rest.seat.point - berth.seat.point) > 0.05:
            yield from _stand_up(attempt)
            yield from _take_seat(attempt, approach, berth.seat)
        seated = attempt.footing()
        attempt.rest = Rest(approach.thing.name, berth.seat, berth, seated)
        yield from attempt.follow(lying.lie_down(seated, berth, _lying_pace(attempt)))
    target, stretch = attempt.pose[pose.POSITION], (yield from _stay(attempt, cue.keyframe.hold, calm=True))
    if np.linalg.norm(stretch.points[-1] - pose.skeleton(attempt.pose[None])[0][0], axis=1).max() > _ASKEW:
        raise Failure(Cause.TIMEOUT, f"ended up askew on {attempt.rest.thing}")
    return _held(attempt, "lie", attempt.rest.thing, stretch, slice(None), body.PELVIS, target, (body.PELVIS, body.CHEST))


def getup(attempt: Attempt, cue: Cue) -> Steps[Success]:
    yield from _stand_up(attempt)
    reached = attempt.elapsed
    if not (cue.keyframe.inserted and reached):  # the walk that follows needs no pause
        yield from _stay(attempt, cue.keyframe.hold, calm=True)
    return Success(attempt.start.resting_on, slice(reached, attempt.elapsed))


def reach(attempt: Attempt, cue: Cue) -> Steps[Success]:
    approach = _choose(attempt, cue, cue.keyframe, attempt.start.stance)
    assert isinstance(touch := approach.spot, Touch)
    yield from go(attempt, approach.stance)
    start, side = attempt.footing(), approach.side
    if not (plan := reaching.plan_reach(start, touch, side, stretching=True)):
        raise Failure(Cause.OUT_OF_REACH, f"stopped too far from {approach.thing.name}")
    end = standing.at_ease(attempt.model, start[pose.FOOT_PLACE], attempt.z, attempt.rng)
    motion, hold = reaching.reach(start, end, plan, touch, max(cue.keyframe.hold, _SHORTEST_HOLD), _PACE.get(attempt.style, 1.0))
    stretch = yield from attempt.follow(motion)
    return _held(attempt, "reach", approach.thing.name, stretch, hold, FINGERS[side], plan.target, [body.HANDS[side]])


ACTS: dict[str, Callable[[Attempt, Cue], Steps[Success]]] = {act.__name__: act for act in (walk, idle, sit, lie, getup, reach)}
