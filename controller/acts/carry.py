"""Carry: a box between both palms, or a small thing in one hand; held, or set down somewhere."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from .. import body, boxes
from ..arrays import UP, Array, direction, turned, wrap
from ..kinematics import FINGERS
from ..motion import carrying, pose, reaching, standing
from ..motion.carrying import Grasp, Parcel
from ..motion.expression import NEUTRAL
from ..motion.reaching import Touch
from ..scene.surfaces import resting_spots
from ..scene.survey import Survey
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Held, Situation
from ..skills import Cause, Failure
from . import grasping
from .approaches import ARMS, LEGS, TRUNK, Approach, ranked, spheres, standing_at
from .attempt import Attempt
from .locomotion import go, stay
from .outcomes import resting_at
from .program import Cue, Steps, Success
from .reach import check_touch, free_hands, planned, stances_for
from .rest import stand_up
from .steering import leash_for, skirt, steered

HEAVIEST, WIDEST, NARROWEST = 9.0, 0.56, 0.14  # of what goes between the palms: [kg], [m], [m]
_GAPS = (0.28, 0.34, 0.4, 0.46)  # from the ankles to the near face of a box [m]
_GRASP_SLOPE, _GRASP_SECONDS = -0.7, 0.5
_SLIPPING = 0.08  # the most that is made up for, of a box's shift in the hands [m]
_HEAD_HEIGHT = 1.25  # of a stooping person [m]
_SETTLING = 0.5  # after letting go [s]
_TABLES = ("table", "desk", "counter", "coffee_table", "nightstand")
_HANDY = 2.5  # the furthest that it is worth walking to a table, to be rid of a box [m]
_HANDY_IF_SMALL = 8.0  # nobody leaves a cup on the floor, and a palm can barely get there [m]
_MOST_SPOTS, _SPOT_SPACING = 10, 0.25  # on one support; [m]


def _parcel(thing: Thing, yaw: float) -> Parcel:
    """As seen by someone facing this way, square to one of its sides."""
    width, depth, height = thing.shape.size / 2
    sideways = round(float(wrap(yaw - thing.place[2])) / (np.pi / 2)) % 2
    return Parcel(np.array([width, depth, height] if sideways else [depth, width, height]), thing.mass)


def _box_stances(thing: Thing, parcel: Parcel, centre: Array, yaw: float, awkward: float) -> Iterator[Approach[Array]]:
    for gap in _GAPS:
        stance = np.r_[centre[:2] - (gap + parcel.half_size[0]) * direction(yaw), yaw]
        yield Approach(thing, stance, centre, awkwardness=awkward + 4 * gap + 2 * parcel.half_size[0])


def _check_box(survey: Survey, way: Approach[Array], parcel: Parcel, carried: str) -> None:
    """Tries the lift without physics. Setting down is the same, backwards."""
    if not (motion := carrying.lift(standing_at(way.stance), parcel, way.spot)) or not motion.load:
        raise Failure(Cause.OUT_OF_REACH, f"{way.thing.name} is out of reach")
    corners = turned(
        way.stance[2],
        np.array([(x, y, z) for x in (-1, 0, 1) for y in (-1, 0, 1) for z in (-0.6, 1)]) * parcel.half_size,
    )
    swept = (motion.load.position[::6, None] + corners).reshape(-1, 3)
    if met := survey.obstruction(*spheres(motion.poses[::3], TRUNK | LEGS | ARMS), carried) or survey.obstruction(
        swept, 0.015, carried
    ):
        raise Failure(Cause.BLOCKED, f"there is no room to handle {carried}, beside {met}")


def _held_as(way: Approach[Any]) -> Held:
    """How a thing will be held, once picked up this way."""
    thing, yaw = way.thing, way.stance[2]
    if not isinstance(way.spot, Touch):
        return Held(thing.name, (0, 1), _parcel(thing, yaw), None)
    hand = reaching.hand_on(way.spot, way.side, 0.0)
    return Held(thing.name, (way.side,), _parcel(thing, yaw), Grasp(way.side, hand, UP * (thing.shape.size[2] + 0.03)))


def _to_keep(keyframe: Keyframe, things: list[Thing]) -> bool:
    """A small thing that is only moved is taken by the fingertips. One that is kept goes in the palm, ready for use."""
    return bool(keyframe.object and not keyframe.to and things and all(thing.grippable for thing in things))


def ways_to_pick_up(
    situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array
) -> Iterator[Approach[Any]]:
    """Only those after which it can also be set down where the keyframe says."""
    survey = situation.survey
    if _to_keep(keyframe, things):
        with suppress(Failure):  # where there is no room for the palm, the fingertips will do
            yield from grasping.ways_to_take(situation, keyframe, things, here)
            return

    def find(thing: Thing) -> Iterator[Approach[Any]]:
        if not thing.mass:
            raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} is fixed in place")
        if thing.mass > HEAVIEST:
            raise Failure(Cause.TOO_HEAVY, f"{thing.name} weighs {thing.mass:.3g} kg, and the most is {HEAVIEST:g}")
        yaws = thing.place[2] + np.arange(4) * np.pi / 2
        if thing.grippable:
            touch = Touch(thing.to_world(UP * thing.shape.size[2]), UP, force=6.0, slope=_GRASP_SLOPE)
            for yaw in (*yaws, *(yaws + np.pi / 4)):
                yield from stances_for(thing, touch, yaw, free_hands(situation, keyframe), 0)
        elif not (fitting := [yaw for yaw in yaws if NARROWEST <= 2 * _parcel(thing, yaw).half_size[1] <= WIDEST]):
            raise Failure(
                Cause.NO_AFFORDANCE, f"{thing.name} is not {NARROWEST} to {WIDEST} m wide, to go between the palms"
            )
        else:
            yield from (
                way for yaw in fitting for way in _box_stances(thing, _parcel(thing, yaw), thing.centre, yaw, 0)
            )

    def check(way: Approach[Any]) -> None:
        if isinstance(way.spot, Touch):
            check_touch(survey, way)
        else:
            _check_box(survey, way, _parcel(way.thing, way.stance[2]), way.thing.name)

    ways = ranked(survey, here, things, find, check)
    first = next(ways)
    if keyframe.to:
        next(ways_to_set_down(replace(situation, held=_held_as(first)), keyframe.to, first.stance))
    yield first
    yield from ways


def _spots(survey: Survey, held: Held, support: Thing, point: Array | None) -> Iterator[Array]:
    """Free, level places for the held thing's underside: at a point, or else anywhere on the support."""
    radius, chosen = float(np.hypot(*held.parcel.half_size[:2])), []
    elbow_room = 0.08 if held.grasp else 0.2
    if point is not None:
        under = survey.solids[boxes.distances(survey.solids, point[None])[0] == 0]
        candidates = np.r_[point, boxes.tops(under).max(initial=0)][None]
    else:
        candidates = resting_spots(support, np.full(2, held.parcel.half_size[:2].max()))
    for spot in candidates:
        if len(chosen) == _MOST_SPOTS:
            return
        if any(np.linalg.norm(spot - other) < _SPOT_SPACING for other in chosen):
            continue
        if point is not None or not survey.obstruction(spot[None] + 0.03 * UP, radius + elbow_room, support.name):
            chosen.append(spot)
            yield spot


def ways_to_set_down(situation: Situation, to: str | tuple[float, float], here: Array) -> Iterator[Approach[Any]]:
    survey, held = situation.survey, situation.held
    assert held
    point, carried = None if isinstance(to, str) else np.array(to), situation.thing(held.thing)

    def find(support: Thing) -> Iterator[Approach[Any]]:
        if not (spots := list(_spots(survey, held, support, point))):
            raise Failure(Cause.NO_AFFORDANCE, f"{support.name} has no free, level spot for {held.thing}")
        for rank, spot in enumerate(spots):
            below = next((t for t in survey.things if boxes.distances(t.solids, spot[None]).min() < 0.02), None)
            for yaw in (below.place[2] + np.arange(4) * np.pi / 2) if below else np.arange(8) * np.pi / 4:
                if held.grasp:
                    touch = Touch(spot + turned(yaw, held.grasp.above), UP, force=0.0)
                    yield from stances_for(support, touch, yaw, held.hands, 0.1 * rank)
                else:
                    yield from _box_stances(support, held.parcel, spot + held.parcel.half_size[2] * UP, yaw, 0.1 * rank)

    def check(way: Approach[Any]) -> None:
        if held.grasp:
            check_touch(survey, way, hand=pose.yawed(way.stance[2]) * held.grasp.hand)
        else:
            _check_box(survey, way, held.parcel, held.thing)

    return ranked(
        survey,
        here,
        survey.find(to) if isinstance(to, str) else [replace(carried, name=f"({to[0]:.2f}, {to[1]:.2f})")],
        find,
        check,
    )


def somewhere(situation: Situation) -> str | tuple[float, float]:
    """Where to put down what is held: a table nearby, or else the floor, out of the way."""
    survey, here = situation.survey, situation.stance
    ways, floor = survey.ways_from(here[:2]), survey.floor
    tables = sorted((float(np.linalg.norm(t.place[:2] - here[:2])), t.name) for t in survey.things if t.kind in _TABLES)
    aside = np.abs(floor.clearance.ravel() - 0.35) * 6 + np.abs(ways.costs - 1.2)
    for doorway in situation.scene.file.doors:
        aside[np.linalg.norm(floor.points - doorway.at, axis=1) < 1.2] = np.inf
    for seat in (thing for thing in survey.things if thing.may_seat):
        aside[np.linalg.norm(floor.points - seat.place[:2], axis=1) < seat.shape.size[:2].max() / 2 + 0.9] += 3
    points = [(x, y) for x, y in floor.points[np.argsort(aside)[:400:40]].round(2).tolist()]
    handy = _HANDY_IF_SMALL if situation.held and situation.held.grasp else _HANDY
    for place in (*(name for distance, name in tables if distance < handy), *points):
        try:
            next(ways_to_set_down(situation, place, here))
        except Failure:
            continue
        return place
    return points[0]


def _pick_up(attempt: Attempt, way: Approach[Any]) -> Steps[None]:
    yield from go(attempt, way.stance)
    attempt.begin("act")
    start, thing, held = attempt.footing(), way.thing, _held_as(way)
    yaw, attempt.handling = pose.stance(start)[2], thing.name
    if held.grasp:
        plan = planned(attempt, start, way)
        end = standing.at_ease(attempt.model, start[pose.FOOT_PLACE], attempt.expression, attempt.rng)
        end = carrying.in_one_hand(
            end[None], held.grasp, held.parcel, attempt.survey.solids[attempt.survey.owners != thing.name]
        )[0]
        motion, hold = reaching.reach(start, end, plan, way.spot, _GRASP_SECONDS, attempt.expression.pace)
        skirt(attempt.survey, motion.poses[: hold.start], way.side, float(yaw), grasping.NEARING)
        leash, closing = (
            leash_for(way.side, body.FINGERS, motion, hold),
            grasping.grip_on_contact(attempt, way.side, range(hold.start + 3, hold.stop - 2)),
        )
        yield from steered(attempt, attempt.follow(motion, cues=closing), [leash])
        # The hand never lands just as planned, and setting down goes by where the thing really is.
        above = attempt.pose_points()[FINGERS[way.side]] - attempt.position_of(thing.name)
        held = replace(held, grasp=held.grasp._replace(above=turned(-yaw, above)))
    elif motion := carrying.lift(start, held.parcel, way.spot, float(wrap(way.stance[2] - yaw))):
        yield from attempt.follow(motion)
    else:
        raise Failure(Cause.OUT_OF_REACH, f"stopped too far from {thing.name}")
    attempt.take(held)


def _resting_centre(way: Approach[Any], held: Held) -> Array:
    if not held.grasp:
        return way.spot
    return way.spot.point - turned(way.stance[2], held.grasp.above) + held.parcel.half_size[2] * UP


def drop_off(attempt: Attempt, cue: Cue) -> tuple[str, Array]:
    """The thing that a carry with a `to` means, and where its centre is to end up."""
    start, keyframe = attempt.start, cue.keyframe
    held = start.held or _held_as(
        cue.choose(ways_to_pick_up(start, keyframe, start.things_for(keyframe), start.stance))
    )
    way = cue.choose(ways_to_set_down(replace(start, held=held), keyframe.to or somewhere(start), start.stance))
    return held.thing, _resting_centre(way, held)


def _set_down(attempt: Attempt, way: Approach[Any], held: Held) -> Steps[Array]:
    """Returns where the thing's centre was meant to be."""
    yield from go(attempt, way.stance)
    attempt.begin("act")
    start = attempt.footing()
    if _resting_centre(way, held)[2] + held.parcel.half_size[2] > _HEAD_HEIGHT:  # a stoop would lean on it
        attempt.expression = NEUTRAL
    end = standing.at_ease(attempt.model, start[pose.FOOT_PLACE], attempt.expression, attempt.rng)
    attempt.held = None
    if held.grasp:
        plan = planned(attempt, start, way, pose.yawed(pose.stance(start)[2]) * held.grasp.hand)
        motion, hold = reaching.reach(start, end, plan, way.spot, _GRASP_SECONDS, attempt.expression.pace)
        motion = grasping.letting_go(motion, hold, held.grasp, pose.stance(start)[2])
        yield from attempt.follow(motion, cues={hold.stop - 3: partial(attempt.grip, None)})
        return _resting_centre(way, held)
    slipped = attempt.centre_of(held.thing) - carrying.between_palms(start[None], held.parcel)[0][0]
    if not (motion := carrying.set_down(start, end, held.parcel, way.spot - np.clip(slipped, -_SLIPPING, _SLIPPING))):
        raise Failure(Cause.OUT_OF_REACH, f"stopped too far from {way.thing.name}")
    yield from attempt.follow(motion)
    return way.spot


def places_while_seated(situation: Situation, to: str | tuple[float, float] | None) -> Iterator[Approach[Any]]:
    """On what is named, or with None on any table."""
    tables = [thing for thing in situation.survey.things if thing.kind in _TABLES and not to]
    return grasping.places_from_seat(situation, situation.survey.find(to) if isinstance(to, str) else tables)


def put_down(attempt: Attempt, cue: Cue, to: str | tuple[float, float] | None) -> Steps[Array]:
    """What is held: from the seat if that can be done, and anywhere handy if it isn't said where."""
    held = attempt.held
    assert held
    if attempt.rest and not cue.failures and (way := next(places_while_seated(attempt.situation(), to), None)):
        attempt.begin("act")
        return (yield from grasping.lay_down(attempt, way))
    yield from stand_up(attempt)
    situation = attempt.situation()
    way = cue.choose(ways_to_set_down(situation, to or somewhere(situation), pose.stance(attempt.footing())))
    return (yield from _set_down(attempt, way, held))


def carry(attempt: Attempt, cue: Cue) -> Steps[Success]:
    start, keyframe = attempt.start, cue.keyframe
    if not attempt.held:
        way = cue.choose(ways_to_pick_up(start, keyframe, start.things_for(keyframe), start.stance))
        yield from (grasping.take if isinstance(way.spot, grasping.Hold) else _pick_up)(attempt, way)
    held, reached = attempt.held, attempt.elapsed
    assert held
    if not keyframe.to:
        yield from stay(attempt, keyframe.hold)
        return Success(held.thing, slice(reached, attempt.elapsed))
    target = yield from put_down(attempt, cue, keyframe.to)
    reached = attempt.elapsed
    yield from stay(attempt, max(keyframe.hold, _SETTLING))
    return resting_at(attempt, held.thing, target, slice(reached, attempt.elapsed))
