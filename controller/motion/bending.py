"""Key poses of crouching and leaning that can each be held still, and the easiest one that brings a point in reach."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .. import body
from ..arrays import Array, direction, placed, seen_from
from ..kinematics import COM
from . import pose
from .balance import FOLLOWING
from .footsteps import stance_at

_WEIGHT_AHEAD = 0.04  # of the ankles [m]


class _Bends(NamedTuple):
    poses: Array
    shoulders: Array  # (poses, 2, 3)
    effort: Array


@cache
def _bends() -> _Bends:
    crouch, lean = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1, 21), np.linspace(0, 1.15, 29)))
    poses = np.zeros((len(crouch), pose.WIDTH))
    poses[:, pose.FOOT_PLACE] = stance_at(np.zeros(3))
    poses[:, pose.HEIGHT] = 0.878 - 0.03 * lean - 0.42 * crouch
    poses[:, pose.TILT[pose.PITCH]], poses[:, pose.CHEST[pose.PITCH]] = 0.95 * lean, 0.7 * lean
    poses[:, pose.ELBOW] = -0.5
    for _ in range(4):
        points = pose.skeleton(poses)[0]
        poses[:, pose.PLACE[0]] += (_WEIGHT_AHEAD - points[:, COM, 0]) / FOLLOWING
    points = pose.skeleton(poses)[0]
    shin, thigh = (
        points[:, upper[0]] - points[:, lower[0]]
        for upper, lower in ((body.SHINS, body.FEET), (body.SHINS, body.THIGHS))
    )
    hip_flexion = np.arctan2(thigh[:, 0], -thigh[:, 2]) + 0.95 * lean
    supple = (np.arctan2(shin[:, 0], shin[:, 2]) < 0.72) & (hip_flexion + 0.35 * lean < 2.7)
    effort = lean**2 + 0.6 * crouch**2 + 2 * (crouch - 0.75 * lean**2) ** 2
    return _Bends(poses[supple], points[supple][:, body.ARMS], effort[supple])


def easiest_bend(start: Array, wrists: dict[int, Array], arm: float) -> tuple[Array, float] | None:
    """A pose on the same feet with each side's shoulder within `arm` of its wrist, and its effort. Arms are not set."""
    bends, stance, feet = _bends(), pose.stance(start), start[pose.FOOT_PLACE]
    reaches = np.ones(len(bends.poses), bool)
    for side, wrist in wrists.items():
        local = np.r_[seen_from(stance, wrist)[:2], wrist[2]]
        reaches &= np.linalg.norm(bends.shoulders[:, side] - local, axis=1) <= arm
    if not reaches.any():
        return None
    best = np.flatnonzero(reaches)[bends.effort[reaches].argmin()]
    bent = bends.poses[best].copy()
    bent[pose.PLACE], bent[pose.FOOT_PLACE] = placed(stance, bent[pose.PLACE]), feet
    return bent, float(bends.effort[best])


def easiest_lean(start: Array, wrists: dict[int, Array], arm: float) -> tuple[Array, float] | None:
    """The same, from a seated pose."""
    axes = np.linspace(0, 1.0, 11), np.linspace(-0.2, 0.2, 5), np.linspace(-0.6, 0.6, 7)
    lean, roll, twist = (axis.ravel() for axis in np.meshgrid(*axes))
    poses = np.tile(start, (len(lean), 1))
    poses[:, pose.TILT[pose.PITCH]] += lean * (0.3 - start[pose.TILT[pose.PITCH]])
    poses[:, pose.CHEST] = np.c_[roll, np.full(len(lean), start[pose.CHEST[pose.PITCH]]), twist]
    rolled = body.PELVIS_RADIUS * (poses - start)[:, pose.TILT[pose.PITCH]]
    poses[:, pose.PLACE[:2]] += np.outer(rolled, direction(start[pose.YAW]))
    poses[:, pose.SHOULDER[:, pose.PITCH]] += 0.3 * lean[:, None]  # the other hand stays near the lap
    (origin, chest), effort = pose.chest_frame(poses), lean**2 + 4 * roll**2 + 0.6 * twist**2
    for side, wrist in wrists.items():
        effort[np.linalg.norm(origin + chest.apply(body.OFFSET[body.ARMS[side]]) - wrist, axis=1) > arm] = np.inf
    return (poses[effort.argmin()], float(effort.min())) if np.isfinite(effort.min()) else None


def look_at(poses: Array, point: Array) -> None:
    """Turns the head most of the way to a point. The eyes do the rest."""
    origin, chest = pose.chest_frame(poses)
    x, y, z = (chest.inv().apply(point - origin) - body.OFFSET[body.HEAD] - body.SKULL).T
    poses[:, pose.HEAD[pose.TWIST]] = np.clip(0.7 * np.arctan2(y, np.maximum(x, 0.2)), -0.8, 0.8)
    poses[:, pose.HEAD[pose.PITCH]] = np.clip(0.6 * np.arctan2(-z, np.hypot(x, y)), -0.5, 0.5)
    poses[:, pose.HEAD[pose.ROLL]] = 0
