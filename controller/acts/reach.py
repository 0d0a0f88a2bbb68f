"""Reach: touching a thing, standing or seated."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body, boxes
from ..arrays import UP, Array, placed, point_from, seen_from
from ..kinematics import FINGERS
from ..motion import pose, reaching, standing
from ..motion.reaching import ReachPlan, Touch
from ..scene.affordances import touches
from ..scene.survey import Survey
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Situation
from ..skills import Cause, Failure
from .approaches import ARMS, LEGS, TRUNK, Approach, ranked, spheres, standing_at
from .attempt import SHORTEST_HOLD, Attempt
from .locomotion import go
from .outcomes import held_at
from .program import Cue, Steps, Success
from .rest import stand_up
from .steering import leash_for, steered

_MOST_SPOTS = 24  # of one thing
_ARRIVING = 0.11  # within this of its target, a hand may be as near to things as it likes [m]
_ELBOWS, _ELBOW_ROOM = [(0, 0.3, 1), (0, -0.3, 1)], 0.15  # [m]
_CRAMPED = 1.5  # the awkwardness of having less
_SEATED_TRIES = 2  # after these, the character gets up after all
FROM_A_SEAT = 0.95  # the furthest that is worth trying without getting up [m]


def free_hands(situation: Situation, keyframe: Keyframe) -> tuple[int, ...]:
    """In order of preference."""
    wanted = (body.SIDES.index(keyframe.hand),) if keyframe.hand else (1, 0)
    return tuple(side for side in wanted if not situation.held or side not in situation.held.hands) or wanted


def stances_for(
    thing: Thing, touch: Touch, yaw: float, hands: tuple[int, ...], awkward: float
) -> Iterator[Approach[Touch]]:
    nearest = np.interp(touch.point[2], [0, 0.5, 0.8, 1.2, 1.6, 1.9], [0.38, 0.46, 0.5, 0.6, 0.54, 0.38])
    options = [(further, choice, side) for further in (0, 0.09, 0.18, 0.3) for choice, side in enumerate(hands)]
    offsets = [(-nearest - further, -0.13 * body.SIDE_SIGN[side], 0) for further, _, side in options]
    for stance, (further, choice, side) in zip(placed(np.array([*touch.point[:2], yaw]), offsets), options):
        yield Approach(thing, stance, touch, side, awkward + 2.5 * further + 0.3 * choice)


def check_touch(
    survey: Survey, way: Approach[Touch], seated: Array | None = None, hand: Rotation | None = None, besides: str = ""
) -> None:
    """Tries the reach without physics, from the approach's stance or from a seated pose. It may meet `besides`."""
    start, name = standing_at(way.stance) if seated is None else seated, way.thing.name
    if not (plan := reaching.plan_reach(start, way.spot, way.side, seated is not None, hand=hand)):
        raise Failure(Cause.OUT_OF_REACH, f"{name} is out of reach, {way.spot.point[2]:.1f} m up")
    arm = {point: ARMS[point] for point in (body.FOREARMS[way.side], body.HANDS[way.side], FINGERS[way.side])}

    def check(poses: Array) -> None:
        centres, radii = spheres(poses, TRUNK | LEGS | ARMS if seated is None else arm | {body.HEAD: 0.1})
        arriving = np.linalg.norm(centres - plan.target, axis=1) < _ARRIVING
        if met := survey.obstruction(centres[~arriving], radii[~arriving], besides) or survey.obstruction(
            centres[arriving], 0.02, name
        ):
            raise Failure(Cause.OUT_OF_REACH, f"{name} is out of reach" + (f" behind {met}" if met != name else ""))

    check(plan.touching[None])  # most that fail do so here, at a quarter of the cost
    motion, held = reaching.reach(start, start, plan, way.spot, 0.1, 1.0)
    check(motion.poses[: held.stop : 2] if seated is None else motion.poses[held.start // 3 : held.stop : 2])


def _against_a_wall(situation: Situation, stance: Array) -> bool:
    """Sideways on. An elbow that is held out, as in anger, would push the character over."""
    return bool((boxes.distances(situation.scene.walls, point_from(stance, _ELBOWS)) < _ELBOW_ROOM).any())


def ways_to_reach(
    situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array
) -> Iterator[Approach[Touch]]:
    def find(thing: Thing) -> Iterator[Approach[Touch]]:
        if not touches(thing):
            raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} has no surface that a hand fits on")
        for rank, (touch, yaw) in enumerate(touches(thing)[:_MOST_SPOTS]):
            for way in stances_for(thing, touch, yaw, free_hands(situation, keyframe), 0.08 * rank):
                yield replace(way, awkwardness=way.awkwardness + _CRAMPED * _against_a_wall(situation, way.stance))

    return ranked(situation.survey, here, things, find, lambda way: check_touch(situation.survey, way))


def _beside_hips(situation: Situation, thing: Thing) -> Iterator[Touch]:
    """On the cushion, or the armrest."""
    for point in point_from(
        situation.pose[pose.PLACE], [(x, y, 0) for x in (0.24, 0.16, 0.1) for y in (-0.3, 0.3, -0.38, 0.38)]
    ):
        heights = [
            boxes.tops(thing.solids)[boxes.distances(thing.solids, point[None, :2])[0] <= r].max(initial=0)
            for r in (0, 0.06)
        ]
        if heights[0] and heights[1] - heights[0] < 0.015:
            yield Touch(point + heights[0] * UP, UP)


def ways_from_seat(situation: Situation, keyframe: Keyframe) -> Iterator[Approach[Touch]]:
    """There may be none: then the character gets up."""
    if not situation.rest or situation.rest.berth:
        return
    for thing in situation.things_for(keyframe):
        own = thing.name == situation.rest.thing
        for touch in _beside_hips(situation, thing) if own else (touch for touch, _ in touches(thing)[:_MOST_SPOTS]):
            ahead, left, _ = seen_from(situation.pose[pose.PLACE], touch.point)
            facing_us = touch.normal[:2] @ (situation.pose[pose.PLACE[:2]] - touch.point[:2]) >= 0
            for side in (
                free_hands(situation, keyframe)
                if facing_us and ahead > 0 and np.hypot(ahead, left) < FROM_A_SEAT
                else ()
            ):
                if left * body.SIDE_SIGN[side] > -0.1:
                    try:
                        check_touch(
                            situation.survey, way := Approach(thing, situation.stance, touch, side), situation.pose
                        )
                    except Failure:
                        continue
                    yield way


def planned(attempt: Attempt, start: Array, way: Approach[Touch], hand: Rotation | None = None) -> ReachPlan:
    if not (plan := reaching.plan_reach(start, way.spot, way.side, bool(attempt.rest), stretching=True, hand=hand)):
        raise Failure(Cause.OUT_OF_REACH, f"stopped too far from {way.thing.name}")
    return plan


def arrive(attempt: Attempt, cue: Cue) -> Steps[tuple[Approach[Touch], Array, Array]]:
    """Gets within reach. Gives the approach, the pose to reach from, and the pose to come back to."""
    situation, keyframe = attempt.start, cue.keyframe
    if attempt.rest and cue.failures < _SEATED_TRIES:
        yield from attempt.unpose()
        way, start = cue.choose(ways_from_seat(situation, keyframe)), attempt.footing()
        end = start
    else:
        way = cue.choose(ways_to_reach(situation, keyframe, situation.things_for(keyframe), situation.stance))
        yield from stand_up(attempt)
        yield from go(attempt, way.stance)
        start = attempt.footing()
        end = standing.at_ease(attempt.model, start[pose.FOOT_PLACE], attempt.expression, attempt.rng)
    attempt.begin("act")
    return way, start, end


def reach(attempt: Attempt, cue: Cue) -> Steps[Success]:
    keyframe, (way, start, end) = cue.keyframe, (yield from arrive(attempt, cue))
    plan = planned(attempt, start, way)
    motion, hold = reaching.reach(
        start, end, plan, way.spot, max(keyframe.hold, SHORTEST_HOLD), attempt.expression.pace
    )
    stretch = yield from steered(attempt, attempt.follow(motion), [leash_for(way.side, body.FINGERS, motion, hold)])
    return held_at(
        attempt, "reach", way.thing.name, stretch, hold, FINGERS[way.side], plan.target, [body.HANDS[way.side]]
    )
