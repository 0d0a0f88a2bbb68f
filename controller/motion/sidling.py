"""Getting onto a chair from its side, between its back and a table."""

from dataclasses import replace

import numpy as np

from .. import body
from ..arrays import turned, unit
from . import pose
from .finishing import during
from .pose import Motion
from .seat import Seat

_ALONG_THIGH, _ABOVE_THIGH, _INWARDS = 0.4, 0.125, 0.02  # of a wrist: a share, [m], [m]
_TUCKING = 0.6  # [s]

# Spheres (ahead, left, height, radius) from the seat's point that must be free, at the heights of tables and counters:
# for the arms on the way down, and for the hands of someone who stands there;
_HEIGHTS = (0.66, 0.74, 0.82, 0.9)
SQUEEZED = [
    (x, sign * y, z, 0.045) for x, y in ((0, 0.14), (0.17, 0.16), (0.36, 0.2)) for sign in (1, -1) for z in _HEIGHTS
]
# and for turning to face the table.
TURNING = [(0.25, y, z, 0.05) for y in (-0.12, 0, 0.12) for z in _HEIGHTS]


def narrowed(motion: Motion, seat: Seat, leaving: bool = False) -> Motion:
    """On a narrow seat the hands are on the thighs and the elbows go straight back, no wider than the shoulders."""
    if not seat.narrow:
        return motion
    poses, points = motion.poses.copy(), pose.skeleton(motion.poses)[0]
    left = turned(poses[:, pose.YAW], [0, 1, 0])
    for side, sign in enumerate(body.SIDE_SIGN):
        hip, knee = points[:, body.THIGHS[side]], points[:, body.SHINS[side]]
        above = unit(np.cross(knee - hip, left))
        wrist = hip + _ALONG_THIGH * (knee - hip) + _ABOVE_THIGH * above - _INWARDS * sign * left
        pose.set_arm(poses, side, wrist, left, pose.bone(knee - hip, sign * above))
    times = np.arange(len(poses)) / body.FPS
    share = during(times, 0, _TUCKING) - leaving * during(times, times[-1] - _TUCKING, times[-1])
    return replace(motion, poses=motion.poses + share * (poses - motion.poses))
