"""From sitting on the edge of a bed to lying on the back, and up again, through key poses.

Every key can be held still: the pelvis turns only while the feet can push, on the floor and then on the bed, and the
trunk goes down curled, against the weight of straight legs.
"""

from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from .. import body
from ..arrays import Array, placed, point_from, turned
from . import pose
from .finishing import finished, timeline
from .pose import Motion
from .sitting import Seat

_QUARTER = np.pi / 2


class _Legs(NamedTuple):
    turn: float  # [rad]
    ahead: float  # of the pelvis, at the ankles [m]
    above: float  # the mattress [m]
    pitch: float  # of the feet [rad]


class _Key(NamedTuple):
    time: float
    turn: float  # of the pelvis, towards the foot of the bed [rad]
    lean: float
    curl: float  # of the chest [rad]
    inwards: float  # the share of the way from the seat to where one lies
    legs: _Legs | None  # None while the feet are on the floor
    arms: float | None  # their forward swing [rad]; None while the hands rest on the bed


_KEYS = (
    _Key(1.0, 0.60, -0.55, 0.45, 0.25, None, None),
    _Key(1.7, 0.70, -0.85, 0.55, 0.50, _Legs(0.70, 0.58, 0.15, -0.2), None),
    _Key(2.4, 0.85, -0.75, 0.60, 0.67, _Legs(_QUARTER, 0.60, 0.08, 0.0), None),
    _Key(3.2, _QUARTER, -0.75, 0.65, 0.92, _Legs(_QUARTER, 0.62, 0.08, 0.0), None),
    _Key(3.9, _QUARTER, -0.85, 0.75, 1.0, _Legs(_QUARTER, 0.78, 0.09, -0.9), 0.7),
    _Key(4.7, _QUARTER, -1.40, 0.85, 1.0, _Legs(_QUARTER, 0.79, 0.09, -1.1), 0.8),
    _Key(5.7, _QUARTER, -_QUARTER, 0.0, 1.0, _Legs(_QUARTER, 0.79, 0.09, -1.1), -0.18),
)


def _key_pose(key: _Key, seated: Array, seat: Seat, feet_side: int, inset: float) -> Array:
    poses, sign, height = seated[None].copy(), body.SIDE_SIGN[feet_side], seat.point[2]
    facing = seat.facing + np.round((seated[pose.YAW] - seat.facing) / (2 * np.pi)) * 2 * np.pi
    place = placed(np.r_[seat.point[:2], facing], [-inset * key.inwards, 0, sign * key.turn])
    poses[:, pose.PLACE], poses[:, pose.HEIGHT] = place, height + body.PELVIS_RADIUS
    poses[:, pose.TILT], poses[:, pose.CHEST], poses[:, pose.HEAD] = (0, key.lean, 0), (0, key.curl, 0), (0, 0.05, 0)
    poses[:, pose.WRIST] = 0
    origin, chest = pose.chest_frame(poses)
    for side, outwards in enumerate(body.SIDE_SIGN):
        if key.legs:
            legs = np.r_[place[:2], facing + sign * key.legs.turn]
            ankle = point_from(legs, [key.legs.ahead, 0.1 * outwards, height + key.legs.above])
            pose.set_foot(poses, side, ankle[None], pose.yawed(legs[2:]) * pose.pitched(key.legs.pitch))
        left = turned(place[2], [0, 1, 0])
        if key.arms is None:
            wrist = point_from(place, [-0.17, 0.28 * outwards, height + 0.06])
            hand = pose.bone(turned(place[2], [[0.7, 0.7 * outwards, -0.3]]), np.array([[0, 0, outwards]]))
            pose.set_arm(poses, side, wrist[None], left, hand)
        else:
            swung = body.OFFSET[body.ARMS[side]] + [0.52 * np.sin(key.arms), 0.07 * outwards, -0.52 * np.cos(key.arms)]
            pose.set_arm(poses, side, origin + chest.apply(swung), left)
    return poses[0]


def _reclining(seated: Array, seat: Seat, feet_side: int, inset: float, pace: float) -> Motion:
    keys = [seated, seated, *(_key_pose(key, seated, seat, feet_side, inset) for key in _KEYS)]
    at = np.array([-0.2, 0, *(key.time for key in _KEYS), _KEYS[-1].time + 0.2]) / pace
    times = timeline(at[-1] - at[0]) + at[0]
    poses = PchipInterpolator(at, [*keys, keys[-1]])(np.minimum(times, at[-1]))
    return Motion(gaussian_filter1d(poses, 1.5, axis=0, mode="nearest"), np.tile((times <= at[2])[:, None], 2))


def lie_down(start: Array, seat: Seat, feet_side: int, inset: float, pace: float) -> Motion:
    """The foot of the bed is to the sitter's `feet_side`, and the pelvis ends `inset` metres behind the seat's point."""
    return finished(start, _reclining(start, seat, feet_side, inset, pace))


def sit_up(start: Array, seated: Array, seat: Seat, feet_side: int, inset: float, pace: float) -> Motion:
    """Back to the pose `seated`."""
    down = _reclining(seated, seat, feet_side, inset, pace)
    return finished(start, Motion(down.poses[::-1].copy(), down.planted[::-1].copy()))


def stay_lying(start: Array, seconds: float, rng: np.random.Generator) -> Motion:
    """Breathes, and rolls the head a little."""
    times = timeline(seconds)
    envelope = np.sin(np.pi * times / times[-1]) ** 2
    poses = np.tile(start, (len(times), 1))
    poses[:, pose.CHEST[pose.PITCH]] += 0.015 * envelope * np.sin(2 * np.pi * times / 4)
    poses[:, pose.HEAD[pose.TWIST]] += rng.uniform(-0.5, 0.5) * envelope
    return Motion(poses, np.zeros((len(times), 2), bool))
