"""A motion in the form that the tracker follows: one record a frame."""

import numpy as np
from scipy.spatial.transform import Rotation

from . import body
from .arrays import Array
from .kinematics import POINTS, locate
from .motion.pose import Motion, to_qpos

FRAME = np.dtype(
    [
        ("qpos", "f4", body.NQ),
        ("qvel", "f4", body.NV),  # towards the next frame
        ("points", "f4", (POINTS, 3)),
        ("planted", "f4", 2),
        ("press", "f4", (2, 3)),
        ("aim", "f4", 2),
        ("load_position", "f4", 3),
        ("load_half_size", "f4", 3),
        ("load_yaw", "f4"),
        ("load_mass", "f4"),  # 0 with nothing to carry
        ("load_grip", "f4"),
    ]
)
LOOKAHEAD = np.array([0, 1, 4, 10, 20])  # the frames that the tracker sees, counted from the present one


def reference(motion: Motion) -> Array:
    qpos = to_qpos(motion.poses)
    frames = np.zeros(len(qpos), FRAME)
    frames["qpos"], frames["points"], frames["planted"] = qpos, locate(qpos)[0], motion.planted
    frames["qvel"][:-1] = _steps(qpos) * body.FPS
    if motion.press is not None:
        frames["press"] = motion.press
    if motion.aim is not None:
        frames["aim"] = motion.aim
    if load := motion.load:
        frames["load_position"], frames["load_half_size"], frames["load_yaw"] = load.position, load.half_size, load.yaw
        frames["load_mass"], frames["load_grip"] = load.mass, load.grip
    return frames


def _steps(qpos: Array) -> Array:
    def turn(first: int) -> Array:
        rotation = Rotation.from_quat(qpos[:, first : first + 4], scalar_first=True)
        return (rotation[:-1].inv() * rotation[1:]).as_rotvec()

    joints = zip(body.FIRST_QPOS[1:], body.DOFS[1:])
    steps = [turn(at) if dofs == 3 else np.diff(qpos[:, at : at + 1], axis=0) for at, dofs in joints]
    return np.hstack([np.diff(qpos[:, :3], axis=0), turn(3), *steps])
