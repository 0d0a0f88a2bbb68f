"""The pose vector that the motion model works in, and its conversion to and from joint angles.

Poses blend linearly. Legs are stored as where the feet are, so that a planted foot stays put whatever the pelvis does.
A foot is a rocker: its place is where the ankle would be if the foot rolled back flat, and its lift is the clearance of
heel or toe. A planted foot therefore changes only its pitch.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d, maximum_filter1d
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array, bearing, wrap
from ..kinematics import locate
from ..quaternion import Quat, Vec, add, compiled, inverse, mul, quat, rotate, rotation_vector, sub, vec
from . import bones
from .bones import turn

PLACE, HEIGHT = np.arange(3), 3  # of the pelvis: (x, y, yaw), and z
TILT, CHEST, HEAD = np.arange(4, 13).reshape(3, 3)  # rotation vectors: the pelvis after its yaw, and two joints
_LIMBS = np.arange(13, 39).reshape(2, 13)  # a row for each side
# Copies, since compiled loops can't be cached with views in them.
SHOULDER, ELBOW, WRIST, ARM = (_LIMBS[:, part].copy() for part in (slice(3), 3, slice(4, 7), slice(7)))
FOOT_PLACE, FOOT_LIFT, FOOT_ROLL, FOOT_PITCH = (_LIMBS[:, part].copy() for part in (slice(7, 10), 10, 11, 12))
FOOT = _LIMBS[:, 7:]
WIDTH = 39
POSITION, YAW = np.r_[PLACE[:2], HEIGHT], PLACE[2]
ROLL, PITCH, TWIST = range(3)  # the parts of a rotation vector
LEG_REACH = body.THIGH + body.SHIN - 0.004

_AXIAL, _PLANAR = [-1, 1, -1], [1, -1, -1]
_MIRROR = np.r_[np.arange(_LIMBS.min()), _LIMBS[::-1].ravel()]
_MIRROR_SIGN = np.array([*_PLANAR, 1, *_AXIAL * 3, *[*_AXIAL, 1, *_AXIAL, *_PLANAR, 1, -1, 1] * 2])
_LEFT = np.array([0.0, 1.0, 0.0])
_ZERO = np.ascontiguousarray(body.ZERO.as_quat(scalar_first=True))
_BALLS = np.array([body.CHEST, body.HEAD, *body.ARMS, *body.HANDS])  # the joints that a pose holds as they are,
_BALL_COLUMNS = np.array([CHEST, HEAD, *SHOULDER, *WRIST])  # and where
_CHEST_FRAME = -1  # in place of a foot's side


@dataclass(frozen=True)
class Load:
    """A box in the hands, frame by frame."""

    half_size: Array
    mass: float
    position: Array
    yaw: Array
    grip: Array  # 0 while it rests on its support, 1 while it is held


@dataclass
class Motion:
    """Poses at the control rate, starting and ending at rest."""

    poses: Array
    planted: Array  # (frames, 2)
    press: Array | None = None  # force that each hand exerts, (frames, 2, 3) [N]
    aim: Array | None = None  # how firmly each hand is servoed to its place in the world, (frames, 2), 0 to 1
    load: Load | None = None

    @classmethod
    def on_both_feet(cls, poses: Array) -> "Motion":
        return cls(poses, np.ones((len(poses), 2), bool))


def mirrored(poses: Array) -> Array:
    """Reflected in the plane y = 0."""
    return poses[..., _MIRROR] * _MIRROR_SIGN


def yawed(angle: ArrayLike) -> Rotation:
    return Rotation.from_rotvec(np.multiply.outer(angle, [0, 0, 1.0]))


def pitched(angle: ArrayLike) -> Rotation:
    return Rotation.from_rotvec(np.multiply.outer(angle, _LEFT))


def heading(rotation: Rotation) -> Array:
    """Taken from the left axis, so that it stays defined when bent double or lying on the back."""
    return wrap(bearing(rotation.apply(_LEFT)) - np.pi / 2)


def stance(poses: Array) -> Array:
    """The place (x, y, yaw) between the feet."""
    return poses[..., FOOT_PLACE].mean(-2)


def pelvis_rotation(poses: Array) -> Rotation:
    return yawed(poses[:, YAW]) * Rotation.from_rotvec(poses[:, TILT])


def _frames(poses: Array, part: int) -> tuple[Array, Rotation]:
    frames = _each_frame(np.ascontiguousarray(poses, float), part)
    return frames[:, :3], Rotation.from_quat(frames[:, 3:], scalar_first=True)


def chest_frame(poses: Array) -> tuple[Array, Rotation]:
    return _frames(poses, _CHEST_FRAME)


def foot_frame(poses: Array, side: int) -> tuple[Array, Rotation]:
    """The ankle's position and the foot's orientation."""
    return _frames(poses, int(side))


def set_pelvis(poses: Array, position: Array, rotation: Rotation) -> None:
    _set_pelvis(poses, _rows(position, (len(poses), 3)), _rows(rotation.as_quat(scalar_first=True), (len(poses), 4)))


def set_foot(poses: Array, side: int, ankle: Array, rotation: Rotation) -> None:
    """The inverse of `foot_frame`. The pelvis must be set first: the foot's yaw stays within half a turn of it."""
    turns = _rows(rotation.as_quat(scalar_first=True), (len(poses), 4))
    _set_foot(poses, int(side), _rows(ankle, (len(poses), 3)), turns)


def _rows(vectors: ArrayLike, shape: tuple[int, ...]) -> Array:
    rows = np.empty(shape)
    rows[:] = vectors
    return rows.reshape(-1, shape[-1])


def bone(along: Array, hinge: Array) -> Rotation:
    """The orientation of a bone that hangs along -Z at rest, and whose child hinges about Y."""
    shape = np.broadcast(along, hinge).shape
    found = _each_bone(_rows(along, shape), _rows(hinge, shape))
    return Rotation.from_quat(found.reshape(*shape[:-1], 4), scalar_first=True)


def set_arm(poses: Array, side: int, wrist: Array, hinge: Array, hand: Rotation | None = None) -> None:
    """Puts a wrist at a world position, the elbow hinging about `hinge`, and gives the hand a world orientation."""
    hands = np.zeros((0, 4)) if hand is None else _rows(hand.as_quat(scalar_first=True), (len(poses), 4))
    wrists, hinges = (_rows(vectors, (len(poses), 3)) for vectors in (wrist, hinge))
    poses[:, ARM[side]] = _arms(np.ascontiguousarray(poses, float), int(side), wrists, hinges, hands)


def within_leg_reach(poses: Array) -> Array:
    """Lowers the pelvis, smoothly, wherever a foot would be out of reach."""
    drop, poses = _too_high(np.ascontiguousarray(poses, float)), poses.copy()
    poses[:, HEIGHT] -= gaussian_filter1d(maximum_filter1d(drop, 5), 1.6, mode="nearest")
    return poses


def to_qpos(poses: Array) -> Array:
    return _qpos(np.ascontiguousarray(poses, float))


def from_qpos(qpos: Array) -> Array:
    return _poses(np.ascontiguousarray(qpos, float), *locate(qpos))


def skeleton(poses: Array) -> tuple[Array, Array]:
    """`kinematics.locate` for poses."""
    return locate(to_qpos(poses))


# Planning tries thousands of single poses, for which array calls cost far more than their arithmetic.


@compiled
def _pelvis(pose: Array) -> tuple[Vec, Quat]:
    return (pose[0], pose[1], pose[HEIGHT]), mul(turn((0.0, 0.0, float(pose[YAW]))), turn(vec(pose[TILT[0] :])))


@compiled
def _chest(pose: Array) -> tuple[Vec, Quat]:
    origin, pelvis = _pelvis(pose)
    return add(origin, rotate(pelvis, vec(body.OFFSET[body.CHEST])), 1.0), mul(pelvis, turn(vec(pose[CHEST[0] :])))


@compiled
def _foot(pose: Array, side: int) -> tuple[Vec, Quat]:
    x, y, yaw = vec(pose[FOOT_PLACE[side, 0] :])
    flat = turn((0.0, 0.0, yaw))
    pitch, roll, lift = float(pose[FOOT_PITCH[side]]), float(pose[FOOT_ROLL[side]]), float(pose[FOOT_LIFT[side]])
    foot = mul(mul(flat, turn((roll, 0.0, 0.0))), turn((0.0, pitch, 0.0)))
    pivot = body.TOE if pitch > 0 else body.HEEL
    rocker = add((x, y, lift), rotate(flat, (pivot, 0.0, 0.0)), 1.0)
    return add(rocker, rotate(foot, (-pivot, 0.0, body.ANKLE_HEIGHT)), 1.0), foot


@compiled
def _write(row: Array, first: int, values: Vec | Quat) -> None:
    for index, value in enumerate(values):
        row[first + index] = value


@compiled
def _each_frame(poses: Array, part: int) -> Array:
    frames = np.empty((len(poses), 7))
    for pose, frame in zip(poses, frames):
        origin, orientation = _chest(pose) if part == _CHEST_FRAME else _foot(pose, part)
        _write(frame, 0, origin)
        _write(frame, 3, orientation)
    return frames


@compiled
def _set_pelvis(poses: Array, positions: Array, orientations: Array) -> None:
    yaw = 0.0
    for row, pose in enumerate(poses):
        left = rotate(quat(orientations[row]), vec(_LEFT))
        yaw += (np.arctan2(-left[0], left[1]) - yaw + np.pi) % (2 * np.pi) - np.pi  # it counts whole turns
        pose[0], pose[1], pose[HEIGHT], pose[YAW] = positions[row, 0], positions[row, 1], positions[row, 2], yaw
        _write(pose, TILT[0], rotation_vector(mul(turn((0.0, 0.0, -yaw)), quat(orientations[row]))))


@compiled
def _set_foot(poses: Array, side: int, ankles: Array, orientations: Array) -> None:
    for row, pose in enumerate(poses):
        own = mul(turn((0.0, 0.0, -float(pose[YAW]))), quat(orientations[row]))
        left, up = rotate(own, vec(_LEFT)), rotate(inverse(own), (0.0, 0.0, 1.0))
        _write(pose, FOOT_PLACE[side, 0], (0.0, 0.0, pose[YAW] + np.arctan2(-left[0], left[1]), 0.0))
        pose[FOOT_ROLL[side]] = np.arctan2(left[2], np.hypot(left[0], left[1]))
        pose[FOOT_PITCH[side]] = np.arctan2(-up[0], up[2])
        x, y, lift = sub(vec(ankles[row]), _foot(pose, side)[0])
        pose[FOOT_PLACE[side, 0]], pose[FOOT_PLACE[side, 1]], pose[FOOT_LIFT[side]] = x, y, lift


@compiled
def _poses(qpos: Array, points: Array, orientations: Array) -> Array:
    poses = np.zeros((len(qpos), WIDTH))
    _set_pelvis(poses, points[:, body.PELVIS].copy(), orientations[:, body.PELVIS].copy())
    for side, foot in enumerate(body.FEET):
        _set_foot(poses, side, points[:, foot].copy(), orientations[:, foot].copy())
    for pose, q in zip(poses, qpos):
        for segment, columns in zip(_BALLS, _BALL_COLUMNS):
            _write(pose, columns[0], rotation_vector(quat(q[body.FIRST_QPOS[segment] :])))
        for side, forearm in enumerate(body.FOREARMS):
            pose[ELBOW[side]] = q[body.FIRST_QPOS[forearm]]
    return poses


@compiled
def _too_high(poses: Array) -> Array:
    """How far the pelvis must come down for both legs to reach [m]."""
    drops = np.zeros(len(poses))
    for row, pose in enumerate(poses):
        origin, pelvis = _pelvis(pose)
        for side, thigh in enumerate(body.THIGHS):
            x, y, z = sub(add(origin, rotate(pelvis, vec(body.OFFSET[thigh])), 1.0), _foot(pose, side)[0])
            drops[row] = max(drops[row], z - np.sqrt(max(LEG_REACH**2 - x**2 - y**2, 0.1)))
    return drops


@compiled
def _each_bone(alongs: Array, hinges: Array) -> Array:
    found = np.empty((len(alongs), 4))
    for row in range(len(found)):
        _write(found[row], 0, bones.bone(vec(alongs[row]), vec(hinges[row])))
    return found


@compiled
def _arms(poses: Array, side: int, wrists: Array, hinges: Array, hands: Array) -> Array:
    """The `ARM` columns. With no `hands`, the wrists stay as they are."""
    arms, segment = poses[:, ARM[side, 0] : ARM[side, -1] + 1].copy(), body.ARMS[side]
    for row, arm in enumerate(arms):
        origin, chest = _chest(poses[row])
        reach = sub(vec(wrists[row]), add(origin, rotate(chest, vec(body.OFFSET[segment])), 1.0))
        upper, arm[3] = bones.two_bones(reach, vec(hinges[row]), body.UPPER_ARM, body.FOREARM, -1)
        _write(arm, 0, rotation_vector(mul(inverse(mul(chest, quat(_ZERO[segment]))), upper)))
        if len(hands):
            _write(arm, 4, rotation_vector(mul(inverse(mul(upper, turn((0.0, arm[3], 0.0)))), quat(hands[row]))))
    return arms


@compiled
def _qpos(poses: Array) -> Array:
    qpos, first, left = np.empty((len(poses), body.NQ)), body.FIRST_QPOS, vec(_LEFT)
    for pose, q in zip(poses, qpos):
        origin, pelvis = _pelvis(pose)
        _write(q, 0, origin)
        _write(q, 3, pelvis)
        for segment, columns in zip(_BALLS, _BALL_COLUMNS):
            _write(q, first[segment], turn(vec(pose[columns[0] :])))
        for side, segment in enumerate(body.THIGHS):
            q[first[body.FOREARMS[side]]] = min(max(pose[ELBOW[side]], -2.6), 0.0)
            ankle, foot = _foot(pose, side)
            hinge = add(rotate(foot, left), rotate(pelvis, left), 0.3 / 0.7)  # knees follow the toes
            leg = sub(ankle, add(origin, rotate(pelvis, vec(body.OFFSET[segment])), 1.0))
            thigh, knee = bones.two_bones(leg, hinge, body.THIGH, body.SHIN, 1)
            _write(q, first[segment], mul(inverse(mul(pelvis, quat(_ZERO[segment]))), thigh))
            q[first[body.SHINS[side]]] = knee
            _write(q, first[body.FEET[side]], mul(inverse(mul(thigh, turn((0.0, knee, 0.0)))), foot))
    return qpos
