"""Joins and timing that all motions share."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from ..arrays import Array, ease, glide
from ..body import FPS
from . import pose
from .clearance import with_arms_clear
from .pose import Motion

_EASING = 0.35  # at each end of a decoded action [s]


def timeline(seconds: float) -> Array:
    return np.arange(max(round(seconds * FPS), 2) + 1) / FPS


def during(times: Array, start: float, end: float) -> Array:
    """A column that glides from 0 to 1 between two times."""
    return glide((times - start) / (end - start))[:, None]


def resting_phase(seconds: float) -> Array:
    """A phase from 0 to 1 that starts and ends with no speed."""
    times = timeline(seconds)
    phase = np.cumsum(ease(np.minimum(times, times[-1] - times) / _EASING))
    return phase / phase[-1]


def finished(start: Array, motion: Motion, clear_arms: bool = True) -> Motion:
    """Makes a motion begin exactly at the pose `start`, with legs that reach and arms outside the body."""
    poses = blended = joined(start, motion.poses)
    if clear_arms:
        poses = with_arms_clear(poses)
    poses = gaussian_filter1d(pose.within_leg_reach(poses), 0.6, axis=0, mode="nearest")
    poses[:, pose.FOOT.ravel()] = blended[:, pose.FOOT.ravel()]
    return replace(motion, poses=joined(start, poses))


def joined(start: Array, poses: Array) -> Array:
    """Fades out the difference from the first pose, more slowly the larger it is."""
    poses, yaws = poses.copy(), np.r_[pose.YAW, pose.FOOT_PLACE[:, 2]]
    poses[:, yaws] += 2 * np.pi * np.round((start - poses[0])[yaws] / (2 * np.pi))  # yaw counts whole turns
    gap = start - poses[0]
    frames = np.full(pose.WIDTH, FPS * np.clip(0.5 + 0.5 * np.abs(gap).max(), 0, 1.3))
    frames[pose.FOOT.ravel()] = 0.4 * FPS  # done before any foot lifts
    return poses + (1 - glide(np.arange(len(poses))[:, None] / np.minimum(frames, len(poses) - 1))) * gap


def chained(first: Motion, second: Motion) -> Motion:
    """One after the other. The second begins where the first ends, and neither has its hands busy."""
    return Motion(np.r_[first.poses, second.poses[1:]], np.r_[first.planted, second.planted[1:]])


def shift_foot(motion: Motion, side: int, start: float, end: float, place: Array) -> None:
    """Lifts a foot that bears no weight, between two times, and leaves it at a new place."""
    poses, times = motion.poses, np.arange(len(motion.poses)) / FPS
    progress = np.clip((times - start) / (end - start), 0, 1)
    poses[:, pose.FOOT_PLACE[side]] += ease((progress[:, None] - 0.1) / 0.8) * (
        place - poses[-1, pose.FOOT_PLACE[side]]
    )
    poses[:, pose.FOOT_LIFT[side]] += 0.035 * np.sin(np.pi * progress) ** 2
    motion.planted[(progress > 0) & (progress < 1), side] = False
