"""Keeps a sitter's arms out of the seat. A hand that caught on an armrest would lift or tip the whole body."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from .. import body, boxes
from ..arrays import Array
from ..kinematics import FINGERS
from . import pose
from .finishing import joined
from .pose import Motion

_SHARES = np.linspace(0, 1, 6)  # of the most that an arm is raised
_ELBOW, _SHOULDER, _MOST_BENT = -1.1, -0.55, -2.2  # that most, as a bend and a swing forward; and of an elbow [rad]
_RADII = np.array([0.035, 0.03, 0.028, 0.025, 0.02])  # at the elbow, the forearm, the wrist, the palm, the fingers [m]
_NEAR, _STRIDE = 0.8, 2  # to the pelvis [m]; frames between looks


def _raised(poses: Array, side: int, share: Array | float) -> Array:
    poses, elbow = poses.copy(), pose.ELBOW[side]
    poses[:, elbow] += share * np.clip(_MOST_BENT - poses[:, elbow], _ELBOW, 0)
    poses[:, pose.SHOULDER[side, pose.PITCH]] += share * _SHOULDER
    return poses


def _overlaps(poses: Array, side: int, solids: Array) -> Array:
    """For each frame [m]."""
    joints = pose.skeleton(poses)[0][:, [body.FOREARMS[side], body.HANDS[side], FINGERS[side]]]
    line = np.insert(joints, [1, 2], (joints[:, 1:] + joints[:, :-1]) / 2, axis=1)
    gaps = boxes.distances(solids, line.reshape(-1, 3)).min(1, initial=1).reshape(len(poses), -1)
    return np.maximum(_RADII - gaps, 0).sum(1)


def over_armrests(motion: Motion, solids: Array) -> Motion:
    """Bends each arm by the least that frees it."""
    poses = motion.poses
    solids = solids[boxes.distances(solids, poses[[0, -1]][:, pose.POSITION]).min(0) < _NEAR]
    for side in range(2):
        looks = poses[::_STRIDE]
        if (overlaps := _overlaps(looks, side, solids)).any():
            tried = [overlaps, *(_overlaps(_raised(looks, side, share), side, solids) for share in _SHARES[1:])]
            least = _SHARES[np.argmin(tried, 0)].repeat(_STRIDE)[: len(poses)]
            poses = _raised(poses, side, gaussian_filter1d(maximum_filter1d(least, 21), 5, mode="nearest"))
    return motion if poses is motion.poses else replace(motion, poses=joined(motion.poses[0], poses))
