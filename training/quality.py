"""Measures of how a motion looks, for references, simulated motion and mocap alike."""

from typing import NamedTuple

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.arrays import Array, direction, wrap
from ..controller.kinematics import JOINTS, locate
from ..controller.motion import pose
from ..controller.motion.expression import Expression
from ..controller.motion.footsteps import stance_at
from ..controller.motion.model import MotionModel
from ..controller.motion.standing import at_ease
from ..controller.motion.walking import walk
from ..controller.skills import STYLES

_CORNERS = np.array(
    [(x, y, -body.ANKLE_HEIGHT) for x in (body.HEEL, body.TOE) for y in (-body.SOLE_HALF_WIDTH, body.SOLE_HALF_WIDTH)]
)
_ON_FLOOR = 0.003  # [m]


def jerk(qpos: Array) -> Array:
    """The mean over the joints of the third derivative of position, for each frame but three [m / s^3]."""
    return np.linalg.norm(np.diff(locate(qpos)[0][:, :JOINTS], 3, axis=0), axis=-1).mean(1) * body.FPS**3


def _sole_corners(qpos: Array) -> Array:
    """(frames, feet, corners, 3)"""
    points, orientations = locate(qpos)
    turns = Rotation.from_quat(orientations[:, body.FEET].reshape(-1, 4), scalar_first=True).as_matrix()
    return points[:, body.FEET, None] + (_CORNERS @ turns.swapaxes(1, 2)).reshape(len(qpos), 2, -1, 3)


def _slides(qpos: Array) -> tuple[Array, Array]:
    """For each foot and step between frames: how far its corners on the floor move, and whether it has any."""
    corners = _sole_corners(qpos)
    down = np.maximum(corners[1:, ..., 2], corners[:-1, ..., 2]) < _ON_FLOOR
    moved = np.linalg.norm(np.diff(corners[..., :2], axis=0), axis=-1)
    return (moved * down).sum(-1) / np.maximum(down.sum(-1), 1), down.sum(-1) > 0


def skating(qpos: Array) -> Array:
    """The speed along the floor of a foot's corners that touch it, for every foot and frame with any [m / s]."""
    moved, down = _slides(qpos)
    return moved[down] * body.FPS


def penetration(model: mujoco.MjModel, qpos: Array) -> Array:
    """In each frame, how deep the character is at most in anything, itself included [m]."""
    data, depths = mujoco.MjData(model), []
    own = model.body_rootid[model.geom_bodyid] == model.body("pelvis").id
    for data.qpos in qpos:
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        depths.append(-data.contact.dist[own[data.contact.geom].any(1)].min(initial=0))
    return np.array(depths)


class Arrival(NamedTuple):
    """The worst of both feet."""

    distance: float  # from the goal stance [m]
    turn: float  # [degrees]
    slide: float  # the most in one planting [m]


def reference_arrival(model: MotionModel, rng: np.random.Generator) -> Arrival:
    """Walks, without physics, in a random style between random stances 0.2 to 6 m apart."""
    expression, start = Expression.of(rng.choice(STYLES)), np.r_[0, 0, rng.uniform(-np.pi, np.pi)]
    goal = np.r_[rng.uniform(0.2, 6) * direction(rng.uniform(-np.pi, np.pi)), rng.uniform(-np.pi, np.pi)]
    standing = at_ease(model, stance_at(start) + rng.normal(0, [0.015, 0.015, 0.05], (2, 3)), expression, rng)
    motion = walk(model, standing, np.array([start[:2], goal[:2]]), goal, expression, rng)
    qpos = pose.to_qpos(motion.poses)
    miss = pose.from_qpos(qpos[-1:])[0, pose.FOOT_PLACE] - stance_at(goal)
    planted = motion.planted[1:] & motion.planted[:-1]
    plantings = np.cumsum(~planted, 0)
    slide = max(np.bincount(plantings[:, side], (_slides(qpos)[0] * planted)[:, side]).max() for side in (0, 1))
    return Arrival(np.linalg.norm(miss[:, :2], axis=1).max(), np.degrees(np.abs(wrap(miss[:, 2])).max()), slide)
