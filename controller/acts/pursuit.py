"""Any skill, by a policy of the paper's recipe: it is given a goal, and acts until that has been held (SIMS 3.3)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .. import body
from ..arrays import UP, Array, arc_length, point_from, resample
from ..goals import Goals, goal_policy, observe, servo_targets
from ..kinematics import FINGERS, SKULL
from ..language import language
from ..motion import pose, reaching, sitting
from ..situation import Rest
from ..skills import SKILLS, Cause, Failure
from . import carry, reach, rest
from .approaches import standing_at
from .attempt import SHORTEST_HOLD, Attempt
from .locomotion import destination, route
from .program import Cue, Steps, Success

_PATIENCE, _SLOWEST = 12.0, 0.4  # the time allowed, and more for the way at this speed: [s], [m / s]
_LOOKING_AHEAD = 1.3  # along a route [m]
_FALLEN = 0.55  # the height of the head [m]
_ROAMING = 3.0  # how far an idle may stray [m]
_RISEN = body.STANDING_HEIGHT - 0.02


@dataclass
class _Task:
    target: Array
    thing: str | None = None
    point: int = body.PELVIS
    way: Array | None = None  # for Loco: the route
    rest: Rest | None = None  # once it is done
    load: str | None = None


def _task(attempt: Attempt, cue: Cue) -> _Task:
    start, keyframe, here = attempt.start, cue.keyframe, attempt.start.stance
    asked = start, keyframe, start.things_for(keyframe), here
    if keyframe.skill == "walk":
        goal, via, approach = destination(attempt, cue)
        way = resample(route(attempt.survey, here[:2], [*via, goal[:2]]), 0.05)
        return _Task(np.r_[goal[:2], 0], approach.thing.name if approach else None, way=way)
    if keyframe.skill == "idle":
        return _Task(np.r_[here[:2], 0], way=here[None, :2], rest=start.rest)
    if keyframe.skill == "getup":
        return _Task(np.r_[here[:2], _RISEN], start.resting_on)
    if keyframe.skill == "sit":
        way = cue.choose(rest.ways_to_sit(*asked))
        return _Task(way.spot.point + body.PELVIS_RADIUS * UP, way.thing.name, rest=Rest(way.thing.name, way.spot))
    if keyframe.skill == "lie":
        way = cue.choose(rest.ways_to_lie(*asked))
        berth, (inwards, along) = way.spot, way.spot.pelvis
        seated = sitting.sit_down(attempt.model, standing_at(way.stance), berth.seat, attempt.expression, attempt.rng)
        local = [
            -inwards,
            body.SIDE_SIGN[berth.feet_side] * along,
            berth.surface + body.PELVIS_RADIUS,
        ]
        resting = Rest(way.thing.name, berth.seat, berth, seated.poses[-1])
        return _Task(point_from(berth.seat.place, local), way.thing.name, rest=resting)
    if keyframe.skill == "reach":
        way = cue.choose(reach.ways_to_reach(*asked))
        plan = reaching.plan_reach(standing_at(way.stance), way.spot, way.side, stretching=True)
        return _Task(plan.target if plan else way.spot.point, way.thing.name, FINGERS[way.side])
    thing, target = carry.drop_off(attempt, cue)
    return _Task(target, thing, load=thing)


def _steer(attempt: Attempt, cue: Cue, task: _Task, misses: list[float]) -> Iterator[Array]:
    """Servo targets, until the goal has been held. Appends how far from it each step ends."""
    keyframe, policy, qpos = cue.keyframe, goal_policy(cue.keyframe.skill), attempt.physics.qpos(attempt.world)
    assert policy
    size = attempt.start.thing(task.load).shape.size[[1, 0, 2]] / 2 if task.load else np.zeros(3)
    z, room = language().condition(keyframe.style or "neutral", keyframe.caption), attempt.tracker.room[[attempt.world]]
    goals = Goals(task.target[None].copy(), 1.0 * np.equal(FINGERS, task.point)[None], size[None], z[None])
    tolerance = _ROAMING if keyframe.skill == "idle" else SKILLS[keyframe.skill].tolerance
    hold, before = round(max(keyframe.hold, SHORTEST_HOLD) * body.FPS), qpos[None, : body.NQ].copy()
    left = np.zeros(1) if task.way is None else arc_length(task.way[::-1])[::-1]
    while len(misses) < hold or max(misses[-hold:]) > tolerance:
        if len(misses) > hold + body.FPS * (_PATIENCE + left[0] / _SLOWEST):
            raise Failure(Cause.TIMEOUT, "did not reach the goal and stay there")
        if task.way is not None:
            nearest = np.linalg.norm(task.way - qpos[:2], axis=1).argmin()
            goals.target[0, :2] = task.way[np.argmax(left <= max(left[nearest] - _LOOKING_AHEAD, 0))]
        now, load = qpos[None, : body.NQ].copy(), attempt.pose_of(task.load)[None] if task.load else np.zeros((1, 7))
        yield servo_targets(policy(observe(before, now, load, goals, attempt.tracker.reliefs, room)))[0]
        before, points = now, attempt.pose_points()
        if points[SKULL, 2] < (_FALLEN / 2 if keyframe.skill in ("lie", "getup") else _FALLEN):
            raise Failure(Cause.FELL, "lost balance")
        miss = (attempt.centre_of(task.load) if task.load else points[task.point]) - task.target
        misses.append(float(np.linalg.norm(miss if task.way is None else miss[:2])))


def pursue(attempt: Attempt, cue: Cue) -> Steps[Success]:
    task, misses = _task(attempt, cue), []
    attempt.handling = task.load or attempt.handling
    attempt.begin("act")
    yield from attempt.drive(_steer(attempt, cue, task, misses))
    attempt.rest, attempt.held = task.rest, None if task.load else attempt.held
    if not task.rest:  # whatever follows plans from feet that stand flat
        attempt.pose[np.r_[pose.FOOT_LIFT, pose.FOOT_ROLL, pose.FOOT_PITCH]] = 0
    hold = round(max(cue.keyframe.hold, SHORTEST_HOLD) * body.FPS)
    target = task.target if task.way is None else task.target[:2]
    return Success(
        task.thing, slice(len(misses) - hold, len(misses)), task.point, target, float(np.mean(misses[-hold:]))
    )
