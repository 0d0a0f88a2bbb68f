"""A motion in the form that the tracker follows: one record a frame."""

import numpy as np

from . import body
from .arrays import Array
from .kinematics import POINTS, locate
from .motion.pose import Motion, to_qpos
from .quaternion import compiled, inverse, mul, quat, rotation_vector, sub, vec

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


@compiled
def _steps(qpos: Array) -> Array:
    """From each frame to the next, in the coordinates of qvel."""
    steps = np.empty((len(qpos) - 1, body.NV))
    for step, now, later in zip(steps, qpos, qpos[1:]):
        step[0], step[1], step[2] = sub(vec(later), vec(now))
        step[3], step[4], step[5] = rotation_vector(mul(inverse(quat(now[3:])), quat(later[3:])))
        for part in range(1, len(body.DOFS)):
            at, dof = body.FIRST_QPOS[part], body.ROOT_QVEL + body.FIRST_DOF[part]
            if body.DOFS[part] == 3:
                step[dof], step[dof + 1], step[dof + 2] = rotation_vector(
                    mul(inverse(quat(now[at:])), quat(later[at:]))
                )
            else:
                step[dof] = later[at] - now[at]
    return steps
