"""Taking a small thing against the palm, standing or seated, so that it can be used; and putting it back."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from math import dist
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body, boxes
from ..arrays import UP, Array, bearing, seen_from, turned, unit
from ..kinematics import locate
from ..motion import carrying, handling, pose, reaching, standing
from ..motion.bearing import Activity
from ..motion.carrying import Grasp, Parcel
from ..motion.handling import InHand
from ..motion.pose import Motion
from ..motion.reaching import Touch
from ..scene.surfaces import resting_spots
from ..scene.survey import Survey
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Held, Situation
from ..skills import Cause, Failure, Posture
from .approaches import Approach, ranked
from .attempt import Attempt
from .locomotion import go, resting
from .program import Steps
from .reach import FROM_A_SEAT, check_touch, free_hands, planned, stances_for
from .steering import Leash, leash_for, skirt, steered

_TALL, _SQUAT = 0.075, 0.055  # a thing this high is taken from the side; and a cup even this low [m]
_LOWEST_PALM = 0.075  # above what the thing stands on [m]
_SLOPES = (0.012, 0.04), (0.36, 0.12)  # of a hand on things this high: on a thin one, the wrist must clear the table
_MOST_PLACES, _ELBOW_ROOM = 8, 0.06  # that are tried from a seat; and around what is set down [m]
_SEATED_PACE = 0.85  # at most: the hand has to go round the thing
_RECLINED, _HUNCHED = -0.15, 0.45  # the pitch of the chest [rad]
_RELAXING = 1.5  # time enough for a seated idle to bring the hands to the lap [s]
NEARING = 15  # frames between hovering by a thing and being on it
_SECONDS, _CLOSING = 0.5, 12  # on the thing; and the frames before that in which it may be met


class Hold(NamedTuple):
    """How a hand meets a thing. The touch's point is that of the hand's site."""

    touch: Touch
    hand: Rotation


def _hold(thing: Thing, yaw: float, side: int) -> Hold:
    """For a hand that points along this yaw, which is square to the thing."""
    sign, (width, depth, height) = body.SIDE_SIGN[side], thing.shape.size
    if sideways := height >= (_SQUAT if thing.kind == "cup" else _TALL):
        normal, fingers = turned(yaw, [0, sign, 0]), turned(yaw, [1, 0, -0.22])
        across = abs(np.cos(yaw - thing.place[2])) * width + abs(np.sin(yaw - thing.place[2])) * depth
        surface = thing.to_world(UP * max(height / 2, _LOWEST_PALM)) + normal * across / 2
    else:
        slope = float(np.interp(height, *_SLOPES))  # the fingers land first, a little past the middle
        normal, fingers = UP, turned(yaw, [1, 0, -slope])
        surface = thing.to_world(UP * (height + slope * body.PALM_HALF_SIZE[2])) - turned(yaw, [0.15 * slope, 0, 0])
    hand = pose.bone(fingers, sign * normal)
    site = surface + normal * body.PALM_HALF_SIZE[1] + hand.apply(body.FINGERS - body.PALM)
    return Hold(Touch(site, unit(normal + 0.35 * UP), force=3.0 * (not sideways)), hand)  # it comes in from above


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


def _from_seat(situation: Situation, point: Array, side: int) -> float | None:
    """The yaw of a hand that goes to a point from the seat, if that is worth trying."""
    place = situation.pose[pose.PLACE]
    ahead, left, _ = seen_from(place, point)
    near = ahead > 0 and left * body.SIDE_SIGN[side] > -0.1 and np.hypot(ahead, left) < FROM_A_SEAT
    return float(place[2] + 0.7 * np.arctan2(left, ahead)) if near and situation.posture == Posture.SEATED else None


def _feasible(situation: Situation, ways: Iterable[Approach[Hold]]) -> Iterator[Approach[Hold]]:
    for way in ways:
        with suppress(Failure):
            _check(situation, way, situation.pose)
            yield way


def ways_to_take_seated(situation: Situation, keyframe: Keyframe) -> Iterator[Approach[Hold]]:
    """There may be none: then the character gets up."""
    ways = (
        Approach(thing, situation.stance, _hold(thing, yaw, side), side)
        for thing in situation.things_for(keyframe)
        for side in free_hands(situation, keyframe)
        if thing.grippable and (yaw := _from_seat(situation, thing.place, side)) is not None
    )
    return _feasible(situation, ways)


def _laying(held: Held, spot: Array, yaw: float) -> Hold:
    """With the thing's underside on a spot."""
    assert held.grasp
    return Hold(Touch(spot + turned(yaw, held.grasp.above), UP, force=0.0), pose.yawed(yaw) * held.grasp.hand)


def places_from_seat(situation: Situation, supports: Iterable[Thing]) -> Iterator[Approach[Hold]]:
    """Where what is in one hand can be set down without getting up, the nearest first."""
    if not ((held := situation.held) and held.grasp):
        return
    here, side, half = situation.pose[pose.PLACE], held.grasp.side, held.parcel.half_size[:2]
    for support in (t for t in supports if boxes.distances(t.solids, here[None, :2]).min() < FROM_A_SEAT):
        spots = sorted(resting_spots(support, np.full(2, half.max())), key=lambda spot: dist(spot[:2], here[:2]))
        ways = (
            Approach(support, situation.stance, _laying(held, spot, yaw), side)
            for spot in spots
            if (yaw := _from_seat(situation, spot, side)) is not None
            and not situation.survey.obstruction(spot[None] + 0.03 * UP, np.hypot(*half) + _ELBOW_ROOM, support.name)
        )
        yield from _feasible(situation, islice(ways, 0, 3 * _MOST_PLACES, 3))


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


def _at_ease(attempt: Attempt, start: Array) -> Array:
    if attempt.rest:
        return resting(attempt, attempt.expression.without_gestures(), _RELAXING, calm=True).poses[-1]
    return standing.at_ease(attempt.model, start[pose.FOOT_PLACE], attempt.expression, attempt.rng)


def sit_up(attempt: Attempt, gathering: bool = False) -> Steps[None]:
    """In a seat, whoever leans back or is hunched sits up to use their hands, and stays so.

    `gathering` brings the hands to the thighs in any case: between the knees or beside the hips, they get caught.
    """
    yield from attempt.unpose()
    if not attempt.rest:
        return
    pitch = ((start := attempt.footing())[pose.TILT] + start[pose.CHEST])[pose.PITCH]
    if attempt.expression.bearing(Activity.SEATED).recline or pitch > _HUNCHED:
        attempt.expression = replace(attempt.expression, mannerisms={**attempt.expression.mannerisms, "upright": None})
    if gathering or not _RECLINED < pitch < _HUNCHED:
        free = [side for side in range(2) if not attempt.held or side not in attempt.held.hands]
        yield from attempt.follow(handling.sitting_up(start, _at_ease(attempt, start), free, pitch < _RECLINED))


def _reaching(attempt: Attempt, way: Approach[Hold], start: Array, end: Array) -> tuple[Motion, slice, Leash]:
    """With the frames that it stays for. In a seat, the other hand is left where it lies."""
    touch, hand = way.spot
    plan = planned(attempt, start, _touching(way, touch), hand)
    pace = min(attempt.expression.pace, _SEATED_PACE) if attempt.rest else attempt.expression.pace
    motion, stay = reaching.reach(start, end, plan, touch, _SECONDS, pace)
    if attempt.rest:
        handling.keep_hand(motion.poses, 1 - way.side)
    return motion, stay, leash_for(way.side, body.PALM, motion, stay)


def take(attempt: Attempt, way: Approach[Hold]) -> Steps[None]:
    if not attempt.rest:
        yield from go(attempt, way.stance)
    attempt.begin("act")
    yield from sit_up(attempt, gathering=True)
    start, (touch, hand), thing, side = attempt.footing(), way.spot, way.thing, way.side
    attempt.handling = thing.name
    yaw, others = bearing(hand.apply(-UP)), attempt.survey.solids[attempt.survey.owners != thing.name]
    grasp = Grasp(side, pose.yawed(-yaw) * hand, turned(-yaw, touch.point - thing.to_world(np.zeros(3))))
    end = start if attempt.rest else _at_ease(attempt, start)
    end = carrying.in_one_hand(end[None], grasp, Parcel(thing.shape.size / 2, thing.mass), others)[0]
    motion, stay, leash = _reaching(attempt, way, start, end)
    skirt(attempt.survey, motion.poses[: stay.start], side, float(yaw), NEARING)
    closing = grip_on_contact(attempt, side, range(stay.start - _CLOSING, stay.stop - 2))
    yield from steered(attempt, attempt.follow(motion, cues=closing), [leash])
    attempt.take(held_as_it_is(attempt, thing.name, side))


def lay_down(attempt: Attempt, way: Approach[Hold]) -> Steps[Array]:
    """From where the character is. Returns where the thing's centre is meant to be."""
    yield from attempt.unpose()
    held, start, (touch, hand) = attempt.held, attempt.footing(), way.spot
    assert held and held.grasp
    yaw, attempt.held = float(bearing(hand.apply(-UP)) - bearing(held.grasp.hand.apply(-UP))), None
    motion, stay, leash = _reaching(attempt, way, start, _at_ease(attempt, start))
    motion, release = letting_go(motion, stay, held.grasp, yaw), {stay.stop - 3: partial(attempt.grip, None)}
    x, y, z = spot = touch.point - turned(yaw, held.grasp.above)
    laid, known = replace(attempt.start.thing(held.thing), place=np.r_[x, y, yaw], elevation=z), attempt.survey
    around = Survey(known.scene, (*known.things, laid), known.turning_room)
    skirt(around, motion.poses[: stay.stop : -1], way.side, yaw, NEARING)
    yield from steered(attempt, attempt.follow(motion, cues=release), [leash])
    return spot + held.parcel.half_size[2] * UP


def way_back(attempt: Attempt, way: Approach[Hold]) -> Approach[Hold] | None:
    """To where a thing was taken from. Having leant back in a seat, the character may no longer reach it."""
    assert attempt.held
    back = replace(
        way, spot=_laying(attempt.held, way.thing.to_world(np.zeros(3)), float(bearing(way.spot.hand.apply(-UP))))
    )
    touch, hand = back.spot
    return back if reaching.plan_reach(attempt.footing(), touch, way.side, bool(attempt.rest), True, hand) else None


def letting_go(motion: Motion, stay: slice, grasp: Grasp, yaw: float) -> Motion:
    """A palm at a thing's side swings clear of it as the hand leaves."""
    side, poses = grasp.side, motion.poses[stay.stop - 3 :]
    outwards = (pose.yawed(yaw) * grasp.hand).apply([0, body.SIDE_SIGN[side], 0])
    if outwards[2] > 0.5:
        return motion
    swing = np.interp(np.arange(len(poses)), [0, 8, len(poses) // 2, len(poses) - 1], [0, 0.06, 0.08, 0])
    handling.shift_hand(poses, side, np.outer(swing, outwards))
    return motion
