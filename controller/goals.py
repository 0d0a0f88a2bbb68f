"""The paper's own controller, π(a | s, h, g, z): a policy for each skill, with a goal and no reference (SIMS 3.3)."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from . import body
from .arrays import Array, turned
from .features import FEATURE_MIRROR, joint_angles, motion_features
from .heightmap import GRID, Reliefs, sense_heights
from .language import Z_SIZE
from .motion import pose
from .motion.footsteps import stance_at
from .network import weights
from .observation import ACTION_SCALE, DRIVEN, HEIGHTMAP_ROWS, NUMBER, PAIR, VECTOR, VECTORS, Mirror
from .quaternion import compiled
from .tracker import Policy

TEMPLATES = {"walk": "loco", "idle": "loco", "sit": "hsi", "lie": "hsi", "reach": "hsi", "getup": "hsi", "carry": "doi"}
GOAL_ACTION_SCALE = np.where(ACTION_SCALE > 0.1, 0.7, 0.5)  # [rad]
_FURTHEST = 3.0  # a goal beyond this looks no further [m]
_CORNERS = np.array([(x, y, z) for x, z, y in product((1, -1), repeat=3)])  # in left and right pairs
GOAL_OBSERVATION_MIRROR = Mirror.joined(
    [FEATURE_MIRROR, VECTOR, PAIR, *[VECTORS] * 4, *[NUMBER] * Z_SIZE, *HEIGHTMAP_ROWS]
)


class Goals(NamedTuple):
    """A row for each world."""

    target: Array  # of the pelvis, a hand or the load; for Loco, on the floor [m]
    hand: Array  # which is to reach, one-hot
    half_size: Array  # of the load; 0 without one [m]
    z: Array


def observe(before: Array, qpos: Array, load: Array, goals: Goals, reliefs: Reliefs, rooms: Array) -> Array:
    """From the last two configurations, and the pose of each load."""
    yaw = pose.heading(Rotation.from_quat(qpos[:, 3:7], scalar_first=True))
    target = turned(-yaw, goals.target - qpos[:, :3])
    target[:, :2] /= np.maximum(np.linalg.norm(target[:, :2], axis=1, keepdims=True) / _FURTHEST, 1)
    corners = np.zeros((len(qpos), *_CORNERS.shape))
    if goals.half_size.any():
        turns = Rotation.from_quat(load[:, 3:], scalar_first=True).as_matrix()
        offsets = (_CORNERS * goals.half_size[:, None]) @ turns.swapaxes(1, 2) + (load[:, :3] - qpos[:, :3])[:, None]
        corners = turned(-yaw[:, None], offsets)
    heights = np.empty((len(qpos), GRID * GRID), np.float32)
    _sense(*reliefs, rooms, np.ascontiguousarray(qpos), yaw, heights)
    parts = motion_features(before, qpos), target, goals.hand, corners.reshape(len(qpos), -1), goals.z, heights
    return np.concatenate(parts, 1, dtype=np.float32)


@compiled
def _sense(heights: Array, origins: Array, rooms: Array, qpos: Array, yaw: Array, out: Array) -> None:
    for row, room in enumerate(rooms):
        sense_heights(heights[room], origins[room], qpos[row, 0], qpos[row, 1], yaw[row], out[row])


@cache
def _standing() -> Array:
    """The servos' angles, with the arms hanging."""
    poses = np.zeros((1, pose.WIDTH))
    poses[:, pose.FOOT_PLACE], poses[:, pose.HEIGHT] = stance_at(np.zeros(3)), body.STANDING_HEIGHT - 0.02
    for side, sign in enumerate(body.SIDE_SIGN):
        pose.set_arm(poses, side, np.array([[0.05, 0.25 * sign, 0.84]]), np.array([0, 1.0, 0]))
    return joint_angles(pose.to_qpos(poses))[0].astype(float)


def servo_targets(action: Array) -> Array:
    targets = np.tile(_standing(), (len(action), 1))
    targets[:, DRIVEN] += action
    return targets


@cache
def goal_policy(skill: str) -> Policy | None:
    """None ships: `playact train --recipe paper` makes them."""
    path = weights(f"paper_{skill}")
    return Policy(path, GOAL_ACTION_SCALE) if path.exists() else None
