"""From sitting on the edge of a bed to lying on the back, and up again, through key poses.

Every key can be held still. The legs go up one at a time, the pelvis turns only while a foot can push, and the trunk
goes down curled, against the weight of straight legs.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array, placed, point_from, turned
from . import pose
from .finishing import during, finished, timeline
from .pose import Motion
from .sitting import Seat

_ALONG = np.pi / 2  # the turn from sitting on the edge to lying along it
HIGHEST_BED = 0.68  # [m]
_ROLL, _ROLL_SECONDS = 1.3, 3.6  # onto a side [rad]
LYING_SHIFT = 0.12  # how far the pelvis rolls towards the pillow [m]


@dataclass(frozen=True)
class Berth:
    """A place to lie, entered by sitting on its edge."""

    seat: Seat
    feet_side: int  # of the sitter
    slant: float  # how far the head points away from the edge [rad]


class _Leg(NamedTuple):
    turn: float  # towards the foot of the bed [rad]
    ahead: float  # from the seat's point to the ankle [m]
    above: float  # the mattress [m]
    pitch: float  # of the foot [rad]


class _Key(NamedTuple):
    time: float
    turn: float  # of the pelvis, as a share of the whole
    lean: float  # of the pelvis [rad]
    curl: float  # of the chest [rad]
    near: _Leg | None  # the leg on the side of the bed's foot; None while it is on the floor
    far: _Leg | None
    arms: float | None  # their forward swing [rad]; None while the hands are beside the hips


_RAISED, _OVER_EDGE = _Leg(0.5, 0.6, 0.1, -0.2), _Leg(1.1, 0.62, 0.19, -0.2)
_DRAWN_UP = _Leg(_ALONG, 0.58, body.ANKLE_HEIGHT, 0.0)
_SLIDING, _STRAIGHT = _Leg(_ALONG, 0.72, 0.1, -0.8), _Leg(_ALONG, 0.68, 0.088, -1.1)
_KEYS = (
    _Key(0.7, 0.35, -0.35, 0.5, None, None, None),
    _Key(1.25, 0.42, -0.5, 0.5, _RAISED, None, None),
    _Key(1.65, 0.48, -0.5, 0.55, _OVER_EDGE, None, None),
    _Key(2.1, 0.54, -0.42, 0.62, _DRAWN_UP, None, None),
    _Key(2.25, 0.56, -0.42, 0.62, _DRAWN_UP, None, None),
    _Key(2.8, 0.62, -0.5, 0.64, _DRAWN_UP, _RAISED, None),
    _Key(3.2, 0.68, -0.52, 0.66, _DRAWN_UP, _OVER_EDGE, None),
    _Key(3.6, 0.78, -0.52, 0.7, _DRAWN_UP, _DRAWN_UP, None),
    _Key(4.2, 1.0, -0.58, 0.72, _DRAWN_UP, _DRAWN_UP, 0.45),
    _Key(4.9, 1.0, -0.85, 0.75, _SLIDING, _SLIDING, 0.7),
    _Key(5.7, 1.0, -1.4, 0.85, _STRAIGHT, _STRAIGHT, 0.7),
    _Key(6.6, 1.0, -np.pi / 2, 0.0, _STRAIGHT, _STRAIGHT, -0.08),
)


def _key_pose(key: _Key, seated: Array, berth: Berth) -> Array:
    poses, sign, seat = seated[None].copy(), body.SIDE_SIGN[berth.feet_side], berth.seat
    height, facing = seat.point[2], seat.facing + np.round((seated[pose.YAW] - seat.facing) / (2 * np.pi)) * 2 * np.pi
    rolled = body.PELVIS_RADIUS * (key.lean - seated[pose.TILT[pose.PITCH]])
    place = placed(np.r_[seated[pose.PLACE[:2]], facing + sign * key.turn * (_ALONG - berth.slant)], [rolled, 0, 0])
    poses[:, pose.PLACE], poses[:, pose.HEIGHT] = place, height + body.PELVIS_RADIUS
    poses[:, pose.TILT], poses[:, pose.CHEST], poses[:, pose.HEAD] = (0, key.lean, 0), (0, key.curl, 0), (0, 0.1, 0)
    poses[:, pose.WRIST] = 0
    origin, chest = pose.chest_frame(poses)
    for side, outwards in enumerate(body.SIDE_SIGN):
        if leg := key.near if side == berth.feet_side else key.far:
            line = np.r_[seat.point[:2], facing + sign * leg.turn]
            ankle = point_from(line, [leg.ahead, 0.095 * outwards + 0.03 * sign, height + leg.above])
            pose.set_foot(poses, side, ankle[None], pose.yawed(line[2:]) * pose.pitched(leg.pitch))
        left = turned(place[2], [0, 1, 0])
        if key.arms is None:  # just clear of the mattress, where they would brake the turn
            hand = pose.bone(turned(place[2], [[0.8, 0.5 * outwards, -0.3]]), np.array([[0, 0, outwards]]))
            pose.set_arm(poses, side, point_from(place, [[-0.03, (0.24 + 0.25 * berth.slant) * outwards, height + 0.15]]), left, hand)
        else:
            swung = body.OFFSET[body.ARMS[side]] + [0.522 * np.sin(key.arms), (0.02 + 0.15 * berth.slant) * outwards, -0.522 * np.cos(key.arms)]
            pose.set_arm(poses, side, origin + chest.apply(swung), left)
    return poses[0]


def _reclining(seated: Array, berth: Berth, pace: float) -> Motion:
    keys = [seated, seated, *(_key_pose(key, seated, berth) for key in _KEYS)]
    at = np.array([-0.2, 0, *(key.time for key in _KEYS), _KEYS[-1].time + 0.2]) / pace
    times = timeline(at[-1] - at[0]) + at[0]
    poses = PchipInterpolator(at, [*keys, keys[-1]])(np.minimum(times, at[-1]))
    planted = np.zeros((len(times), 2), bool)
    for side, legs in ((berth.feet_side, [k.near for k in _KEYS]), (1 - berth.feet_side, [k.far for k in _KEYS])):
        planted[:, side] = times <= _KEYS[legs.count(None) - 1].time / pace
    return Motion(gaussian_filter1d(poses, 1.5, axis=0, mode="nearest"), planted)


def lie_down(start: Array, berth: Berth, pace: float) -> Motion:
    """From sitting on the berth's seat."""
    return finished(start, _reclining(start, berth, pace))


def sit_up(start: Array, seated: Array, berth: Berth, pace: float) -> Motion:
    """Back to the pose `seated`."""
    down = _reclining(seated, berth, pace)
    return finished(start, Motion(down.poses[::-1].copy(), down.planted[::-1].copy()))


def _rolling(supine: Array, side: int) -> Array:
    """The knees come up and fall to one side, the upper arm reaches across, and the chest follows them."""
    times, sign = timeline(_ROLL_SECONDS), body.SIDE_SIGN[side]
    poses, ground = np.tile(supine, (len(times), 1)), supine[pose.HEIGHT] - body.PELVIS_RADIUS
    knees_up, hips, shoulders = during(times, 0, 1.1), _ROLL * during(times, 1.0, 3.0), _ROLL * during(times, 1.4, 3.4)
    place, over = supine[pose.PLACE], hips / _ROLL

    def rolled(angle: Array) -> Rotation:
        return pose.yawed(place[2]) * Rotation.from_rotvec(angle * [-sign, 0, 0])

    hip_joint = 0.055  # the pelvis rolls over the round end that is this far from its middle [m]
    aside, above = sign * (hip_joint * (1 - np.cos(hips)) + body.PELVIS_RADIUS * hips), hip_joint * np.sin(hips)
    centre = point_from(place, np.c_[0 * hips, aside, supine[pose.HEIGHT] + above])
    pelvis = rolled(hips) * pose.pitched(-np.pi / 2 + 0.15 * over[:, 0])
    pose.set_pelvis(poses, centre, pelvis)
    poses[:, pose.CHEST] = np.c_[sign * 0.11 * shoulders / _ROLL, 0.1 * over, sign * (shoulders - hips)]
    poses[:, pose.HEAD] += over * [-0.4 * sign, 0.1, 0]
    origin, chest = pose.chest_frame(poses)
    arms = poses.copy()
    for limb, outwards in enumerate(body.SIDE_SIGN):
        lower = limb == side
        ankle, foot = pose.foot_frame(poses, limb)
        planted = point_from(place, [0.56, 0.1 * outwards, ground + body.ANKLE_HEIGHT])
        curled = centre + pelvis.apply([0.06 if lower else 0.02, 0.09 * sign if lower else -0.085 * sign, -0.62])
        curled[:, 2] = np.maximum(curled[:, 2], ground + (0.06 if lower else 0.1))
        follows = during(times, 1.0, 2.6) if lower else during(times, 2.3, 3.5)  # the upper foot pushes first
        ankle = ankle + knees_up * (planted - ankle) + np.outer(0.03 * np.sin(np.pi * knees_up), [0, 0, 1])
        flat = pose.pitched(supine[pose.FOOT_PITCH[limb]] * (1 - knees_up[:, 0]) - 0.45 * follows[:, 0])
        pose.set_foot(poses, limb, ankle + follows * (curled - ankle), rolled(hips * (0.35 + 0.6 * follows)) * flat)
        wrist = [0.3, 0.1 * sign, 0.52] if lower else [0.36, 0.02 * sign, 0.2]
        pose.set_arm(arms, limb, origin + chest.apply(wrist), chest.apply([0, 1, 0.0 if lower else -0.5 * sign]))
    columns = pose.ARM.ravel()
    poses[:, columns] += during(times, 0.2, 1.7) * (arms - poses)[:, columns]
    return poses


def roll_over(start: Array, side: int) -> Motion:
    """From the back onto a side."""
    poses = _rolling(start, side)
    return finished(start, Motion(poses, np.zeros((len(poses), 2), bool)))


def roll_back(start: Array, supine: Array, side: int) -> Motion:
    poses = _rolling(supine, side)[::-1].copy()
    return finished(start, Motion(poses, np.zeros((len(poses), 2), bool)))


def stay_lying(start: Array, seconds: float, rng: np.random.Generator) -> Motion:
    """Breathes, and rolls the head a little."""
    times = timeline(seconds)
    envelope = np.sin(np.pi * times / times[-1]) ** 2
    poses = np.tile(start, (len(times), 1))
    poses[:, pose.CHEST[pose.PITCH]] += 0.015 * envelope * np.sin(2 * np.pi * times / 4)
    poses[:, pose.HEAD[pose.TWIST]] += rng.uniform(-0.35, 0.35) * envelope
    return Motion(poses, np.zeros((len(times), 2), bool))
