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
from ..arrays import Array, bearing, turned, unit, wrap
from ..kinematics import locate

PLACE, HEIGHT = np.arange(3), 3  # of the pelvis: (x, y, yaw), and z
TILT, CHEST, HEAD = np.arange(4, 13).reshape(3, 3)  # rotation vectors: the pelvis after its yaw, and two joints
_LIMBS = np.arange(13, 39).reshape(2, 13)  # a row for each side
SHOULDER, ELBOW, WRIST = _LIMBS[:, 0:3], _LIMBS[:, 3], _LIMBS[:, 4:7]
FOOT_PLACE, FOOT_LIFT, FOOT_ROLL, FOOT_PITCH = _LIMBS[:, 7:10], _LIMBS[:, 10], _LIMBS[:, 11], _LIMBS[:, 12]
ARM, FOOT = _LIMBS[:, :7], _LIMBS[:, 7:]
WIDTH = 39
POSITION, YAW = np.r_[PLACE[:2], HEIGHT], PLACE[2]
ROLL, PITCH, TWIST = range(3)  # the parts of a rotation vector
LEG_REACH = body.THIGH + body.SHIN - 0.004

_AXIAL, _PLANAR = [-1, 1, -1], [1, -1, -1]
_MIRROR = np.r_[np.arange(_LIMBS.min()), _LIMBS[::-1].ravel()]
_MIRROR_SIGN = np.array([*_PLANAR, 1, *_AXIAL * 3, *[*_AXIAL, 1, *_AXIAL, *_PLANAR, 1, -1, 1] * 2])
_LEFT = np.array([0.0, 1.0, 0.0])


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


def chest_frame(poses: Array) -> tuple[Array, Rotation]:
    pelvis = pelvis_rotation(poses)
    return poses[:, POSITION] + pelvis.apply(body.OFFSET[body.CHEST]), pelvis * Rotation.from_rotvec(poses[:, CHEST])


def foot_frame(poses: Array, side: int) -> tuple[Array, Rotation]:
    """The ankle's position and the foot's orientation."""
    x, y, yaw = poses[:, FOOT_PLACE[side]].T
    pitch = poses[:, FOOT_PITCH[side]]
    rotation = Rotation.from_euler("ZXY", np.c_[yaw, poses[:, FOOT_ROLL[side]], pitch])
    pivot = np.outer(np.where(pitch > 0, body.TOE, body.HEEL), [1, 0, 0])
    ankle = turned(yaw, pivot) + rotation.apply([0, 0, body.ANKLE_HEIGHT] - pivot)
    return ankle + np.c_[x, y, poses[:, FOOT_LIFT[side]]], rotation


def set_pelvis(poses: Array, position: Array, rotation: Rotation) -> None:
    poses[:, POSITION], poses[:, YAW] = position, np.unwrap(heading(rotation))
    poses[:, TILT] = (yawed(-poses[:, YAW]) * rotation).as_rotvec()


def set_foot(poses: Array, side: int, ankle: Array, rotation: Rotation) -> None:
    """The inverse of `foot_frame`. The pelvis must be set first: the foot's yaw stays within half a turn of it."""
    yaw, roll, pitch = (yawed(-poses[:, YAW]) * rotation).as_euler("ZXY").reshape(-1, 3).T
    poses[:, FOOT[side]] = 0
    poses[:, FOOT_PLACE[side, 2]] = yaw + poses[:, YAW]
    poses[:, FOOT_ROLL[side]], poses[:, FOOT_PITCH[side]] = roll, pitch
    poses[:, np.r_[FOOT_PLACE[side, :2], FOOT_LIFT[side]]] = ankle - foot_frame(poses, side)[0]


def bone(along: Array, hinge: Array) -> Rotation:
    """The orientation of a bone that hangs along -Z at rest, and whose child hinges about Y."""
    z = -unit(along)
    x = unit(np.cross(hinge, z))
    return Rotation.from_matrix(np.stack([x, np.cross(z, x), z], -1), assume_valid=True)


def two_bones(reach: Array, hinge: Array, upper: float, lower: float, sign: int) -> tuple[Rotation, Array]:
    """The upper bone's orientation and the hinge's angle. `sign` is 1 for a knee and -1 for an elbow."""
    span = np.clip(np.linalg.norm(reach, axis=-1), 0.15, upper + lower - 0.001)
    bend = np.pi - np.arccos((upper**2 + lower**2 - span**2) / (2 * upper * lower))
    lift = np.arccos((upper**2 + span**2 - lower**2) / (2 * upper * span))
    return bone(reach, hinge) * pitched(-sign * lift), sign * bend


def set_arm(poses: Array, side: int, wrist: Array, hinge: Array, hand: Rotation | None = None) -> None:
    """Puts a wrist at a world position, the elbow hinging about `hinge`, and gives the hand a world orientation."""
    origin, chest = chest_frame(poses)
    shoulder = origin + chest.apply(body.OFFSET[body.ARMS[side]])
    upper, elbow = two_bones(wrist - shoulder, hinge, body.UPPER_ARM, body.FOREARM, -1)
    poses[:, SHOULDER[side]] = ((chest * body.ZERO[body.ARMS[side]]).inv() * upper).as_rotvec()
    poses[:, ELBOW[side]] = elbow
    if hand is not None:
        poses[:, WRIST[side]] = ((upper * pitched(elbow)).inv() * hand).as_rotvec()


def within_leg_reach(poses: Array) -> Array:
    """Lowers the pelvis, smoothly, wherever a foot would be out of reach."""
    pelvis, drop = pelvis_rotation(poses), np.zeros(len(poses))
    for side, thigh in enumerate(body.THIGHS):
        leg = poses[:, POSITION] + pelvis.apply(body.OFFSET[thigh]) - foot_frame(poses, side)[0]
        drop = np.maximum(drop, leg[:, 2] - np.sqrt(np.maximum(LEG_REACH**2 - (leg[:, :2] ** 2).sum(1), 0.1)))
    poses = poses.copy()
    poses[:, HEIGHT] -= gaussian_filter1d(maximum_filter1d(drop, 5), 1.6, mode="nearest")
    return poses


def to_qpos(poses: Array) -> Array:
    qpos = np.empty((len(poses), body.NQ))

    def write(segment: int, joint: Rotation) -> None:
        qpos[:, body.FIRST_QPOS[segment] + np.arange(4)] = joint.as_quat(scalar_first=True)

    pelvis = pelvis_rotation(poses)
    qpos[:, : body.ROOT_QPOS] = np.c_[poses[:, POSITION], pelvis.as_quat(scalar_first=True)]
    for segment, columns in zip([body.CHEST, body.HEAD, *body.ARMS, *body.HANDS], [CHEST, HEAD, *SHOULDER, *WRIST]):
        write(segment, Rotation.from_rotvec(poses[:, columns]))
    qpos[:, body.FIRST_QPOS[body.FOREARMS]] = np.clip(poses[:, ELBOW], -2.6, 0)
    for side, segment in enumerate(body.THIGHS):
        ankle, foot = foot_frame(poses, side)
        hinge = 0.7 * foot.apply(_LEFT) + 0.3 * pelvis.apply(_LEFT)  # knees follow the toes
        leg = ankle - poses[:, POSITION] - pelvis.apply(body.OFFSET[segment])
        thigh, knee = two_bones(leg, hinge, body.THIGH, body.SHIN, 1)
        write(segment, (pelvis * body.ZERO[segment]).inv() * thigh)
        qpos[:, body.FIRST_QPOS[body.SHINS[side]]] = knee
        write(body.FEET[side], (thigh * pitched(knee)).inv() * foot)
    return qpos


def from_qpos(qpos: Array) -> Array:
    poses = np.zeros((len(qpos), WIDTH))
    points, orientations = locate(qpos)
    set_pelvis(poses, points[:, body.PELVIS], Rotation.from_quat(orientations[:, body.PELVIS], scalar_first=True))
    for segment, columns in zip([body.CHEST, body.HEAD, *body.ARMS, *body.HANDS], [CHEST, HEAD, *SHOULDER, *WRIST]):
        joint = qpos[:, body.FIRST_QPOS[segment] + np.arange(4)]
        poses[:, columns] = Rotation.from_quat(joint, scalar_first=True).as_rotvec()
    poses[:, ELBOW] = qpos[:, body.FIRST_QPOS[body.FOREARMS]]
    for side, foot in enumerate(body.FEET):
        set_foot(poses, side, points[:, foot], Rotation.from_quat(orientations[:, foot], scalar_first=True))
    return poses


def skeleton(poses: Array) -> tuple[Array, Array]:
    """`kinematics.locate` for poses."""
    return locate(to_qpos(poses))
