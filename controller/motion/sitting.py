"""Sitting down, staying seated, turning on the seat and standing up."""

import numpy as np

from .. import body
from ..arrays import Array, ease, placed, seen_from, turned, wrap
from . import pose
from .bearing import Activity, borne
from .expression import Expression
from .finishing import chained, during, finished, resting_phase, shift_foot, timeline
from .footsteps import stance_at
from .model import Action, MotionModel
from .pose import Motion
from .seat import Seat, feet_ahead
from .seating import USUAL_PITCH, fitted, on_seat, sat_back
from .standing import at_ease, idling

_QUICKEST = 1.1  # pace
_SWIVEL_STEP = 0.6  # [s]
_TIPPING_PACE = 0.7  # any quicker, and one rolls on backwards
_IN_PASSING = 0.4  # the share of a bearing that shows in sitting down and standing up


def _footed(poses: Array) -> Motion:
    return Motion(poses, poses[:, pose.FOOT_LIFT] < 0.005)


def stay_seated(
    model: MotionModel,
    start: Array,
    seat: Seat,
    seconds: float,
    expression: Expression,
    rng: np.random.Generator,
    calm: bool = False,
) -> Motion:
    def place(start: Array, decoded: Array) -> Motion:
        poses = on_seat(decoded, seat, start[pose.FOOT_PLACE], expression.bearing(Activity.SEATED).recline)
        return finished(start, _footed(poses))

    return idling(model, Action.SEATED, start, seconds, expression, rng, calm, place)


def _transfer(
    model: MotionModel, action: Action, expression: Expression, rng: np.random.Generator, quickest: float = _QUICKEST
) -> Array:
    """Sitting down or standing up, on the nominal seat."""
    manner, bearing = model.draw(action, expression, rng), Expression(expression.mood).bearing(Activity.SEATED)
    phase = resting_phase(manner.traits.seconds / min(expression.pace, quickest))
    return borne(model.decode(manner, phase), bearing, None, rng, _IN_PASSING)


def sit_down(model: MotionModel, start: Array, seat: Seat, expression: Expression, rng: np.random.Generator) -> Motion:
    """From standing at the seat's `stand_at`."""
    decoded = _transfer(model, Action.SIT_DOWN, expression, rng, _TIPPING_PACE if seat.standoff else _QUICKEST)
    return finished(start, _footed(sat_back(fitted(decoded, seat, start[pose.FOOT_PLACE]), seat)))


def _gathered(start: Array, seat: Seat) -> Array:
    """The places of the feet, drawn in under the knees."""
    feet = start[pose.FOOT_PLACE].copy()
    excess = seen_from(seat.place, feet)[:, 0] - seat.feet
    feet[:, :2] -= turned(seat.facing, np.outer(excess * (excess > 0.04), [1, 0]))
    return feet


def _gather(start: Array, ready: Array) -> Motion:
    """Sits forward into the pose `ready`, stepping the feet to its places."""
    stray = np.flatnonzero((start != ready)[pose.FOOT_PLACE].any(1))
    motion = _footed(np.tile(ready, (len(timeline(max(0.55 * len(stray), 0.8))), 1)))
    motion.poses[:, pose.FOOT_PLACE] = start[pose.FOOT_PLACE]
    for order, side in enumerate(stray.tolist()):
        shift_foot(motion, side, 0.55 * order, 0.55 * order + 0.53, ready[pose.FOOT_PLACE[side]])
    return finished(start, motion)


def sit_forward(
    model: MotionModel, start: Array, seat: Seat, expression: Expression, rng: np.random.Generator
) -> Motion:
    """Back to the pose of having just sat down."""
    landed = _transfer(model, Action.SIT_DOWN, expression, rng)[-2:]
    return _gather(start, sat_back(fitted(landed, seat, _gathered(start, seat)), seat)[0])


def stand_up(model: MotionModel, start: Array, seat: Seat, expression: Expression, rng: np.random.Generator) -> Motion:
    feet = _gathered(start, seat)
    poses = fitted(_transfer(model, Action.STAND_UP, expression, rng), seat, feet)
    times = np.arange(len(poses)) / body.FPS
    poses += during(times, times[-1] - 0.8, times[-1]) * (at_ease(model, feet, expression, rng) - poses[-1])
    if seat.standoff or (
        (feet == start[pose.FOOT_PLACE]).all()
        and abs(start[pose.TILT[pose.PITCH]] - poses[0, pose.TILT[pose.PITCH]]) < 0.25
    ):
        return finished(start, _footed(poses))
    gathering = _gather(start, poses[0])
    return chained(gathering, finished(gathering.poses[-1], _footed(poses)))


def swivel(start: Array, seat: Seat, facing: float) -> Motion:
    """Turns on the seat until facing this yaw, walking the feet around it."""
    turn = float(wrap(facing - pose.stance(start)[2]))
    leading, times = int(turn < 0), timeline(4 * _SWIVEL_STEP + 0.6)
    motion, pivot = Motion.on_both_feet(np.tile(start, (len(times), 1))), np.r_[seat.point[:2], pose.stance(start)[2]]
    for step in range(4):
        side, share = (leading + step) % 2, (step // 2 + 1) / 2
        ahead = feet_ahead(seat.point[2]) + 0.09 * (share < 1)  # around the chair's leg
        feet = stance_at(placed(pivot + np.array([0, 0, share * turn]), [ahead, 0, 0]))
        shift_foot(motion, side, 0.3 + step * _SWIVEL_STEP, 0.27 + (step + 1) * _SWIVEL_STEP, feet[side])
    turning = ease((times - 0.3) / (4 * _SWIVEL_STEP))
    motion.poses[:, pose.YAW] += turning * (pivot[2] + turn - start[pose.YAW])
    motion.poses[:, pose.TILT[pose.PITCH]] += during(times, 0, 0.7)[:, 0] * (USUAL_PITCH - start[pose.TILT[pose.PITCH]])
    motion.poses[:, pose.PLACE[:2]] += during(times, 0, 0.7) * (seat.point[:2] - start[pose.PLACE[:2]])
    return finished(start, motion)
