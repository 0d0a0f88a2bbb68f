"""Use: doing something with a small thing in the hand, or to a surface."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .. import body
from ..arrays import Array
from ..intents import intent_of
from ..kinematics import FINGERS
from ..motion import carrying, handling, pose, reaching
from ..motion.expression import Expression
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Situation
from ..skills import ON_SURFACES, Cause, Failure
from . import grasping
from .approaches import Approach
from .attempt import SHORTEST_HOLD, Attempt
from .locomotion import resting, stay
from .outcomes import resting_at
from .program import Cue, Steps, Success
from .reach import arrive, planned, ways_from_seat, ways_to_reach

_SURFACE_SECONDS = {"switch_on": 0.5, "knock": 1.1}  # of touching; a wipe lasts the keyframe's hold
_ASTRAY = 0.07  # how far a hand may be from its place through the hold [m]
_SETTLING = 0.5  # after letting go [s]


def _intent(keyframe: Keyframe, thing: Thing) -> str:
    return intent_of(keyframe.intent, thing.kind, bool(thing.mass))


def _in_place(keyframe: Keyframe, things: list[Thing]) -> bool:
    """Whether it is done to the thing where it stands."""
    return bool(things) and all(not thing.grippable and _intent(keyframe, thing) in ON_SURFACES for thing in things)


def ways_to_use(situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array) -> Iterator[Approach[Any]]:
    intent_of(keyframe.intent, "", True)  # refuses one that is unknown
    return (ways_to_reach if _in_place(keyframe, things) else grasping.ways_to_take)(situation, keyframe, things, here)


def ways_while_seated(situation: Situation, keyframe: Keyframe) -> Iterator[Approach[Any]]:
    try:
        in_place = _in_place(keyframe, situation.things_for(keyframe))
    except Failure:
        return iter(())
    return (ways_from_seat if in_place else grasping.ways_to_take_seated)(situation, keyframe)


def _on_surface(attempt: Attempt, cue: Cue) -> Steps[Success]:
    way, start, end = yield from arrive(attempt, cue)
    intent, plan = _intent(cue.keyframe, way.thing), planned(attempt, start, way)
    seconds = _SURFACE_SECONDS.get(intent, max(cue.keyframe.hold, 1))
    motion, held = reaching.reach(start, end, plan, way.spot, seconds, attempt.expression.pace)
    if intent != "switch_on":
        handling.on_surface(motion, held, intent, way.side, way.spot.normal)
    stretch = yield from attempt.follow(motion)
    first = attempt.elapsed - len(stretch.points)
    if not stretch.touching([body.HANDS[way.side]], attempt.body_of(way.thing.name))[held].any():
        raise Failure(Cause.TIMEOUT, f"the hand missed {way.thing.name}")
    return Success(way.thing.name, slice(first + held.start, first + held.stop), FINGERS[way.side], intent=intent)


def gesture(attempt: Attempt, intent: str, hold: float) -> Steps[slice]:
    """With what is held. Gives the frames of the hold."""
    held, pace = attempt.held, min(attempt.expression.pace / 0.92, 1.1)
    assert held and held.grasp
    yield from attempt.unpose()
    side, start = held.grasp.side, attempt.footing()
    base = resting(attempt, attempt.expression.without_gestures(), handling.duration(intent, hold, pace), calm=True)
    base = replace(base, poses=carrying.in_one_hand(base.poses, held.grasp, held.parcel, attempt.survey.solids))
    motion, frames = handling.handle(start, base, intent, grasping.in_hand(attempt, held.thing, side)[0], hold, pace)
    swap = grasping.grip_on_contact(attempt, 1 - side, range(frames.start - 10, len(motion.poses) - 2))
    first, attempt.held = attempt.elapsed, None  # so that `follow` leaves the arm alone
    stretch = yield from attempt.follow(motion, cues=swap if intent == "offhand" else None)
    wanted = pose.skeleton(stretch.planned[frames])[0][:, FINGERS[side]] - stretch.planned[frames][:, pose.POSITION]
    real = stretch.points[frames, FINGERS[side]] - stretch.points[frames, body.PELVIS]
    if np.linalg.norm(real - wanted, axis=1).mean() > _ASTRAY:
        raise Failure(Cause.TIMEOUT, f"could not bring {held.thing} into place")
    attempt.take(grasping.held_as_it_is(attempt, held.thing, 1 - side) if intent == "offhand" else held)
    if intent == "offhand":
        yield from attempt.follow(resting(attempt, Expression(attempt.expression.mood), 1.3, calm=True))
    return slice(first + frames.start, min(first + frames.stop, attempt.elapsed))


def use(attempt: Attempt, cue: Cue) -> Steps[Success]:
    start, keyframe, way = attempt.start, cue.keyframe, None
    things = [start.thing(attempt.held.thing)] if attempt.held else start.things_for(keyframe)
    if not attempt.held and _in_place(keyframe, things):
        return (yield from _on_surface(attempt, cue))
    seated = attempt.pose if attempt.rest else None
    if not attempt.held:
        ways = (
            ways_while_seated(start, keyframe) if attempt.rest else ways_to_use(start, keyframe, things, start.stance)
        )
        way = cue.choose(ways)
    thing = way.thing if way else things[0]
    intent = _intent(keyframe, thing)
    if way:
        yield from grasping.take(attempt, way)
    elif not (attempt.held and attempt.held.grasp):
        raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} can't be held in one hand")
    attempt.begin("act")
    success = Success(
        thing.name, (yield from gesture(attempt, intent, max(keyframe.hold, SHORTEST_HOLD))), intent=intent
    )
    if way and not keyframe.keep and intent != "offhand":
        target = yield from grasping.put_back(attempt, way, seated)
        yield from stay(attempt, _SETTLING)
        success = success._replace(contact_error=resting_at(attempt, thing.name, target, success.held).contact_error)
    return success
