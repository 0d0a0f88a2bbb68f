"""Keeps the arms out of the rest of the body."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array
from ..kinematics import FINGERS
from ..quaternion import add, compiled, cross, inverse, mul, norm, quat, rotate, rotation_vector, sub, vec
from . import bones, pose

_MARGIN = 0.012  # [m]
_OBSTACLES = [
    (part, shape)
    for part in (body.PELVIS, body.CHEST, body.HEAD, *body.THIGHS)
    for shape in body.SEGMENTS[part].shapes
    if isinstance(shape, body.Capsule)
]
_PARTS = np.array([part for part, _ in _OBSTACLES])
_ENDS = np.array([[shape.start, shape.end] for _, shape in _OBSTACLES], float)
_RADII = np.array([shape.radius for _, shape in _OBSTACLES]) + 0.032 + _MARGIN  # plus the thickness of a forearm
_LINES = np.stack([body.ARMS, body.FOREARMS, body.HANDS, FINGERS], -1)


def swing_arm(poses: Array, side: int, turn: Array, upper_arm: Rotation) -> None:
    """Turns a whole arm about its shoulder, by a rotation vector in the world's axes."""
    turns, arms = np.empty((len(poses), 3)), np.empty((len(poses), 4))
    turns[:], arms[:] = turn, upper_arm.as_quat(scalar_first=True)
    _swing(poses, pose.SHOULDER[side], turns, arms)


@compiled
def _swing(poses: Array, shoulder: Array, turns: Array, upper_arms: Array) -> None:
    for row in range(len(poses)):
        own, joint = rotate(inverse(quat(upper_arms[row])), vec(turns[row])), poses[row, shoulder[0] :]
        joint[0], joint[1], joint[2] = rotation_vector(mul(bones.turn(vec(joint)), bones.turn(own)))


def with_arms_clear(poses: Array) -> Array:
    poses = poses.copy()
    for _ in range(4):
        points, orientations = pose.skeleton(poses)
        turns = _turns_out(points, orientations)
        if np.abs(turns).max() < 0.02:
            break
        turns = gaussian_filter1d(1.2 * turns, 3.0, axis=0, mode="nearest")
        for side, arm in enumerate(body.ARMS):
            _swing(poses, pose.SHOULDER[side], turns[:, side].copy(), orientations[:, arm].copy())
    return poses


@compiled
def _turns_out(points: Array, orientations: Array) -> Array:
    """For each frame and arm, the turn of the shoulder that frees the deepest point of forearm or hand."""
    turns = np.zeros((len(points), 2, 3))
    for frame in range(len(points)):
        point = points[frame]
        for side in range(2):
            shoulder, deepest = vec(point[_LINES[side, 0]]), 0.0
            for obstacle in range(len(_PARTS)):
                origin, rotation = vec(point[_PARTS[obstacle]]), quat(orientations[frame, _PARTS[obstacle]])
                start = add(origin, rotate(rotation, vec(_ENDS[obstacle, 0])), 1.0)
                axis = sub(add(origin, rotate(rotation, vec(_ENDS[obstacle, 1])), 1.0), start)
                for sample in range(7):  # four on the forearm, three on the hand
                    link, share = (1, sample / 4) if sample < 4 else (2, (sample - 4) / 2)
                    near = vec(point[_LINES[side, link]])
                    at = add(near, sub(vec(point[_LINES[side, link + 1]]), near), share)
                    away = sub(at, start)
                    along = (away[0] * axis[0] + away[1] * axis[1] + away[2] * axis[2]) / norm(axis) ** 2
                    away = add(away, axis, -min(max(along, 0.0), 1.0))
                    depth = _RADII[obstacle] - norm(away)
                    if depth > deepest:
                        deepest, lever = depth, sub(at, shoulder)
                        scale = depth / (norm(away) + 1e-6) / max(norm(lever), 0.25) ** 2
                        turn = add((0.0, 0.0, 0.0), cross(lever, away), scale)
                        turns[frame, side, 0], turns[frame, side, 1], turns[frame, side, 2] = turn
    return turns
