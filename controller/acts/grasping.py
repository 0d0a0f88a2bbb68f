"""Taking a small thing against the palm, standing or seated, so that it can be used; and putting it back."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import UP, Array, bearing, seen_from, turned
from ..kinematics import locate
from ..motion import carrying, pose, reaching, standing
from ..motion.carrying import Grasp, Parcel
from ..motion.handling import InHand
from ..motion.pose import Motion
from ..motion.reaching import Touch
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Held, Situation
from ..skills import Cause, Failure
from .approaches import Approach, ranked
from .attempt import Attempt
from .locomotion import go
from .program import Steps
from .reach import FROM_A_SEAT, check_touch, free_hands, planned, stances_for

_TALL = 0.075  # a thing this high is taken from the side, and a lower one from above [m]
_LOWEST_PALM = 0.075  # above what the thing stands on [m]
_SLOPES = (0.012, 0.04), (0.36, 0.12)  # of a hand on things this high: on a thin one, the wrist must clear the table
_SECONDS, _CLOSING = 0.5, 12  # on the thing; and the frames before that in which it may be met


class Hold(NamedTuple):
    """How a hand meets a thing. The touch's point is that of the hand's site."""

    touch: Touch
    hand: Rotation


def _hold(thing: Thing, yaw: float, side: int) -> Hold:
    """For a hand that points along this yaw, which is square to the thing."""
    sign, (width, depth, height) = body.SIDE_SIGN[side], thing.shape.size
    if height >= _TALL:
        normal, fingers = turned(yaw, [0, sign, 0]), turned(yaw, [1, 0, -0.22])
        across = abs(np.cos(yaw - thing.place[2])) * width + abs(np.sin(yaw - thing.place[2])) * depth
        surface = thing.to_world(UP * max(height / 2, _LOWEST_PALM)) + normal * across / 2
    else:
        slope = float(np.interp(height, *_SLOPES))  # the fingers land first, a little past the middle
        normal, fingers = UP, turned(yaw, [1, 0, -slope])
        surface = thing.to_world(UP * (height + slope * body.PALM_HALF_SIZE[2])) - turned(yaw, [0.15 * slope, 0, 0])
    hand = pose.bone(fingers, sign * normal)
    site = surface + normal * body.PALM_HALF_SIZE[1] + hand.apply(body.FINGERS - body.PALM)
    return Hold(Touch(site, normal, force=3.0 * (height < _TALL)), hand)


def _touching(way: Approach[Hold], touch: Touch) -> Approach[Touch]:
    return Approach(way.thing, way.stance, touch, way.side)


def _check(situation: Situation, way: Approach[Hold], seated: Array | None = None) -> None:
    check_touch(situation.survey, _touching(way, way.spot.touch), seated, way.spot.hand, besides=way.thing.name)


def ways_to_take(
    situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array
) -> Iterator[Approach[Hold]]:
    def find(thing: Thing) -> Iterator[Approach[Hold]]:
        if not thing.grippable:
            raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} can't be held in one hand")
        for yaw in thing.place[2] + np.arange(8) * np.pi / 4:
            askew = abs(np.sin(2 * (yaw - thing.place[2])))
            for choice, side in enumerate(free_hands(situation, keyframe)):
                hold = _hold(thing, yaw, side)
                ways = stances_for(thing, hold.touch, yaw, (side,), 0.3 * choice + 0.5 * askew)
                yield from (Approach(thing, way.stance, hold, side, way.awkwardness) for way in ways)

    return ranked(situation.survey, here, things, find, partial(_check, situation))


def ways_to_take_seated(situation: Situation, keyframe: Keyframe) -> Iterator[Approach[Hold]]:
    """There may be none: then the character gets up."""
    place = situation.pose[pose.PLACE]
    for thing in situation.things_for(keyframe) if situation.rest and not situation.rest.berth else ():
        ahead, left, _ = seen_from(place, thing.place)
        for side in free_hands(situation, keyframe) if thing.grippable and np.hypot(ahead, left) < FROM_A_SEAT else ():
            if ahead > 0 and left * body.SIDE_SIGN[side] > -0.1:
                way = Approach(
                    thing, situation.stance, _hold(thing, place[2] + 0.7 * bearing(np.array([ahead, left])), side), side
                )
                try:
                    _check(situation, way, situation.pose)
                except Failure:
                    continue
                yield way


def in_hand(attempt: Attempt, name: str, side: int) -> tuple[InHand, Rotation]:
    """Where a thing really is, and its turn in the hand's frame."""
    points, orientations = locate(attempt.physics.qpos(attempt.world)[None, : body.NQ])
    into_hand, thing = (
        Rotation.from_quat(orientations[0, body.HANDS[side]], scalar_first=True).inv(),
        attempt.start.thing(name),
    )
    turn, centre = (
        into_hand * attempt.turn_of(name),
        into_hand.apply(attempt.centre_of(name) - points[0, body.HANDS[side]]),
    )
    half = np.linalg.norm(turn.as_matrix() * thing.shape.size[[1, 0, 2]] / 2, axis=1)
    return InHand(side, centre, half, thing.mass), turn


def held_as_it_is(attempt: Attempt, name: str, side: int) -> Held:
    """With the turn of the hand that has the thing upright, and the fingers forward."""
    (held, turn), size = in_hand(attempt, name, side), attempt.start.thing(name).shape.size
    hand = pose.yawed(-bearing(turn.inv().apply(-UP))) * turn.inv()
    above = hand.apply(body.FINGERS - held.centre) + UP * size[2] / 2
    return Held(name, (side,), Parcel(size / 2, held.mass), Grasp(side, hand, above))


def grip_on_contact(attempt: Attempt, side: int, frames: range) -> dict[int, Callable[[], None]]:
    """Cues that weld the thing to a hand as soon as they touch, before a push can tip it."""
    made: list[int] = []

    def cue(frame: int) -> None:
        if not made and (frame == frames[-1] or attempt.touches(side)):
            attempt.grip(side)
            made.append(frame)

    return {frame: partial(cue, frame) for frame in frames}


def _at_ease(attempt: Attempt, start: Array, seated: Array | None) -> Array:
    if seated is None:
        return standing.at_ease(attempt.model, start[pose.FOOT_PLACE], attempt.expression, attempt.rng)
    return seated


def take(attempt: Attempt, way: Approach[Hold]) -> Steps[None]:
    if not attempt.rest:
        yield from go(attempt, way.stance)
    attempt.begin("act")
    yield from attempt.unpose()
    start, (touch, hand), thing, side = attempt.footing(), way.spot, way.thing, way.side
    plan, attempt.handling = planned(attempt, start, _touching(way, touch), hand), thing.name
    yaw, others = bearing(hand.apply(-UP)), attempt.survey.solids[attempt.survey.owners != thing.name]
    grasp = Grasp(side, pose.yawed(-yaw) * hand, turned(-yaw, touch.point - thing.to_world(np.zeros(3))))
    end = _at_ease(attempt, start, start if attempt.rest else None)
    end = carrying.in_one_hand(end[None], grasp, Parcel(thing.shape.size / 2, thing.mass), others)[0]
    motion, held = reaching.reach(start, end, plan, touch, _SECONDS, attempt.expression.pace)
    yield from attempt.follow(motion, cues=grip_on_contact(attempt, side, range(held.start - _CLOSING, held.stop - 2)))
    attempt.take(held_as_it_is(attempt, thing.name, side))


def put_back(attempt: Attempt, way: Approach[Hold], seated: Array | None) -> Steps[Array]:
    """Where it was taken from. Returns where its centre was. `seated` is the pose before that."""
    held, start, thing = attempt.held, attempt.footing(), way.thing
    assert held and held.grasp
    yaw, attempt.held = bearing(way.spot.hand.apply(-UP)), None
    site = thing.to_world(np.zeros(3)) + turned(yaw, held.grasp.above)
    touch, hand = Touch(site, UP, force=0.0), pose.yawed(yaw) * held.grasp.hand
    plan = planned(attempt, start, _touching(way, touch), hand)
    motion, stay = reaching.reach(
        start, _at_ease(attempt, start, seated), plan, touch, _SECONDS, attempt.expression.pace
    )
    yield from attempt.follow(
        letting_go(motion, stay, held.grasp, float(yaw)), cues={stay.stop - 3: partial(attempt.grip, None)}
    )
    return thing.centre


def letting_go(motion: Motion, stay: slice, grasp: Grasp, yaw: float) -> Motion:
    """A palm at a thing's side swings clear of it as the hand leaves."""
    side, poses = grasp.side, motion.poses[stay.stop - 3 :]
    outwards = (pose.yawed(yaw) * grasp.hand).apply([0, body.SIDE_SIGN[side], 0])
    if outwards[2] > 0.5:
        return motion
    points, orientations = pose.skeleton(poses)
    swing = np.interp(np.arange(len(poses)), [0, 8, len(poses) // 2, len(poses) - 1], [0, 0.06, 0.08, 0])
    hinge = Rotation.from_quat(orientations[:, body.ARMS[side]], scalar_first=True).apply([0, 1.0, 0])
    pose.set_arm(poses, side, points[:, body.HANDS[side]] + np.outer(swing, outwards), hinge)
    return motion
