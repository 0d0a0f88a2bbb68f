"""Use: doing something with a small thing in the hand, or to a surface."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .. import body
from ..arrays import Array
from ..intents import Intent, intent_of, reader
from ..kinematics import FINGERS
from ..motion import carrying, handling, pose, reaching
from ..motion.gesture_model import way_of
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Situation
from ..skills import ON_SURFACES, Cause, Failure
from . import grasping
from .approaches import Approach
from .attempt import SHORTEST_HOLD, Attempt
from .carry import put_down
from .locomotion import resting
from .outcomes import resting_at
from .program import Cue, Steps, Stretch, Success
from .reach import arrive, planned, ways_from_seat, ways_to_reach
from .steering import Leash, skirt, steered

_SURFACE_SECONDS = {"switch_on": 0.5, "knock": 1.1}  # of touching; a wipe lasts the keyframe's hold
_ASTRAY = 0.07  # how far a hand may be from its place through the hold [m]
_SETTLING, _PARTING, _SWALLOWING = 0.5, 1.3, 0.6  # after letting go; after a change of hands; between sips or bites [s]
_USUAL_PACE, _QUICKEST = 0.92, 1.1


def _intent(keyframe: Keyframe, thing: Thing) -> Intent:
    return intent_of(keyframe.intent, thing.kind, bool(thing.mass))


def _in_place(keyframe: Keyframe, things: list[Thing]) -> bool:
    """Whether it is done to the thing where it stands."""
    return bool(things) and all(
        not thing.grippable and _intent(keyframe, thing).name in ON_SURFACES for thing in things
    )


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
    yield from grasping.sit_up(attempt)
    way, start, end = yield from arrive(attempt, cue)
    intent, plan = _intent(cue.keyframe, way.thing).name, planned(attempt, start, way)
    seconds = _SURFACE_SECONDS.get(intent, max(cue.keyframe.hold, 1))
    motion, held = reaching.reach(start, end, plan, way.spot, seconds, attempt.expression.pace)
    if intent != "switch_on":
        handling.on_surface(motion, held, intent, way.side, way.spot.normal)
    stretch = yield from attempt.follow(motion)
    first = attempt.elapsed - len(stretch.points)
    if not stretch.touching([body.HANDS[way.side]], attempt.body_of(way.thing.name))[held].any():
        raise Failure(Cause.TIMEOUT, f"the hand missed {way.thing.name}")
    return Success(way.thing.name, slice(first + held.start, first + held.stop), FINGERS[way.side], intent=intent)


def _pause(attempt: Attempt, seconds: float) -> Steps[Stretch]:
    return attempt.follow(resting(attempt, attempt.expression.without_gestures(), seconds, calm=True))


def _handle(attempt: Attempt, intent: Intent, hold: float) -> Steps[slice]:
    """What is held, once. Gives the frames of the hold."""
    held, swapping = attempt.held, intent.name == "offhand"
    assert held and held.grasp
    side, start, pace = held.grasp.side, attempt.footing(), min(attempt.expression.pace / _USUAL_PACE, _QUICKEST)
    in_hand = grasping.in_hand(attempt, held.thing, side)[0]
    plan = handling.Handling(intent.name, way_of(intent.z, attempt.rng), in_hand, hold, pace)
    base, frames = resting(attempt, attempt.expression.without_gestures(), plan.seconds, calm=True), plan.frames
    base = replace(base, poses=carrying.in_one_hand(base.poses, held.grasp, held.parcel, attempt.survey.solids))
    motion = plan.motion(start, base, bool(attempt.rest))
    for move in () if attempt.rest else plan.moves(motion.poses):  # the free hand hangs lower than a table
        skirt(attempt.survey, move, 1 - side, float(start[pose.YAW]))
    swap = grasping.grip_on_contact(attempt, 1 - side, range(frames.start - 10, len(motion.poses) - 2))
    first, attempt.held = attempt.elapsed, None  # so that `follow` leaves the arm alone
    share = plan.share(len(motion.poses))[:, 0] ** 3  # only once the hands are nearly there
    leashes = [Leash(side, in_hand.point(plan.key.point), body.INDEX[plan.key.arm.anchor], share)]
    leashes += [Leash(1 - side, body.PALM, body.HANDS[side], share)] * (plan.key.other is not None)
    stretch = yield from steered(attempt, attempt.follow(motion, cues=swap if swapping else None), leashes)
    wanted, real = pose.skeleton(stretch.planned[frames])[0], stretch.points[frames]
    if np.linalg.norm(np.diff((real - wanted)[:, [body.HEAD, FINGERS[side]]], axis=1), axis=-1).mean() > _ASTRAY:
        raise Failure(Cause.TIMEOUT, f"could not bring {held.thing} into place")
    attempt.take(grasping.held_as_it_is(attempt, held.thing, 1 - side) if swapping else held)
    if swapping:
        yield from _pause(attempt, _PARTING)
    return slice(first + frames.start, min(first + frames.stop, attempt.elapsed))


def _gesture(attempt: Attempt, intent: Intent, seconds: float) -> Steps[slice]:
    """Gives the frames of the first hold."""
    yield from attempt.unpose()
    holds: list[slice] = []
    for hold in handling.rounds_of(intent.name, max(seconds, SHORTEST_HOLD)):
        if holds:
            yield from _pause(attempt, _SWALLOWING)
        holds.append((yield from _handle(attempt, intent, hold)))
    return holds[0]


def _grasp(attempt: Attempt, thing: Thing) -> carrying.Grasp:
    if not (attempt.held and attempt.held.grasp):
        raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} can't be held in one hand")
    return attempt.held.grasp


def use(attempt: Attempt, cue: Cue) -> Steps[Success]:
    start, keyframe, way = attempt.start, cue.keyframe, None
    things = [start.thing(attempt.held.thing)] if attempt.held else start.things_for(keyframe)
    if not attempt.held and _in_place(keyframe, things):
        return (yield from _on_surface(attempt, cue))
    if not attempt.held:
        ways = (
            ways_while_seated(start, keyframe) if attempt.rest else ways_to_use(start, keyframe, things, start.stance)
        )
        way = cue.choose(ways)
    thing = way.thing if way else things[0]
    intent, swap = _intent(keyframe, thing), reader().named("offhand")
    if way:
        yield from grasping.take(attempt, way)
    attempt.begin("act")
    yield from grasping.sit_up(attempt)
    if keyframe.hand not in (body.SIDES[_grasp(attempt, thing).side], None) and intent.name != swap.name:
        yield from _gesture(attempt, swap, 0)
    frames = yield from _gesture(attempt, intent, keyframe.hold)
    success, from_here = Success(thing.name, frames, intent=intent.name), way and intent.name != swap.name
    if keyframe.keep or (keyframe.keep is None and not from_here):
        return success
    if _grasp(attempt, thing).from_below:
        yield from _gesture(attempt, swap, 0)
    if way and from_here and (back := grasping.way_back(attempt, way)):
        target = yield from grasping.lay_down(attempt, back)
    else:
        yield from _pause(attempt, _SETTLING)
        target = yield from put_down(attempt, cue, None)
    yield from _pause(attempt, _SETTLING)
    return success._replace(contact_error=resting_at(attempt, thing.name, target, frames).contact_error)
