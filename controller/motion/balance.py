"""Makes a motion one that a body could really do without falling."""

from dataclasses import replace

import numpy as np
from scipy.linalg import solve_banded
from scipy.ndimage import distance_transform_edt, gaussian_filter1d

from .. import body
from ..arrays import Array, placed, turned
from ..kinematics import COM
from . import pose
from .pose import Motion

_BEARING_SOLE = 0.0, 0.10  # the part that may bear the weight, ahead of the ankle [m]
_LOADING = 12  # frames over which a foot takes weight after landing, and sheds it before lifting
FOLLOWING = 0.83  # how far the centre of mass moves with the pelvis, as the legs follow only in part


def frames_planted(planted: Array) -> Array:
    """For each foot, the frames from or to its nearest time in the air."""
    never = np.full(len(planted), np.inf)
    return np.stack([never if foot.all() else np.asarray(distance_transform_edt(foot)) for foot in planted.T], -1)


def balanced(motion: Motion, sway: float = 0.0) -> Motion:
    """Shifts the pelvis until an inverted pendulum's centre of pressure stays on the planted soles.

    The pressure keeps to their midline, or to within `sway` metres of it.
    """
    poses = motion.poses.copy()
    share = np.minimum(frames_planted(motion.planted), _LOADING)[..., None] + 1e-6
    share /= share.sum(1, keepdims=True)
    back, front = ((placed(poses[:, pose.FOOT_PLACE], [x, 0, 0]) * share).sum(1) for x in _BEARING_SOLE)
    for _ in range(2):
        centre = pose.skeleton(pose.within_leg_reach(poses))[0][:, COM]
        if motion.load:
            part = (motion.load.grip * motion.load.mass / (motion.load.mass + body.MASS.sum()))[:, None]
            centre = centre + part * (motion.load.position - centre)
        inertia, centre = centre[:, 2].mean() / body.GRAVITY * body.FPS**2, centre[:, :2]
        pressure = centre - inertia * np.diff(np.pad(centre, [(1, 1), (0, 0)], "edge"), 2, axis=0)
        local = turned(-back[:, 2], gaussian_filter1d(pressure, 2, axis=0) - back[:, :2])
        length = np.linalg.norm((front - back)[:, :2], axis=1)
        local = np.c_[np.clip(local[:, 0], 0, length), np.clip(local[:, 1], -sway, sway)]
        bands = np.outer([-inertia, 1 + 2 * inertia, -inertia], np.ones(len(poses)))
        bands[1, [0, -1]] -= inertia  # at rest at both ends
        wanted = solve_banded((1, 1), bands, back[:, :2] + turned(back[:, 2], local))
        poses[:, pose.PLACE[:2]] += (wanted - centre) / FOLLOWING
    return replace(motion, poses=poses)
