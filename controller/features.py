"""The features of motion that the embedding and the paper's method see: those of AMP, from two frames."""

import numpy as np

from . import body
from .arrays import Array
from .body import FPS, NU
from .kinematics import FINGERS, SKULL, locate
from .observation import AXIAL, DRIVEN, NUMBER, VECTOR, VECTORS, Mirror, joint_errors
from .quaternion import compiled, inverse, mul, quat, rotate, rotation_vector, sub, vec

_ENDS = np.array([SKULL, *FINGERS, *body.FEET])
_ROOT = 10  # the pelvis's height, which way is up, and its velocity and spin
_SERVOS = Mirror.of_servos([(part, axis) for part, dofs in enumerate(body.DOFS) for axis in range(dofs)])
FEATURE_MIRROR = Mirror.joined([NUMBER, VECTOR, VECTOR, AXIAL, _SERVOS, _SERVOS, VECTOR, VECTORS, VECTORS])
FEATURES = len(FEATURE_MIRROR.order)
# Those that a policy's actions can change.
DRIVEN_FEATURES = np.r_[
    np.ones(_ROOT), np.tile(np.isin(np.arange(NU), DRIVEN), 2), np.zeros(3), np.ones(3 * len(_ENDS) - 3)
]


def motion_features(before: Array, after: Array) -> Array:
    """For each pair of configurations, a control step apart."""
    before, after = (np.ascontiguousarray(qpos[:, : body.NQ], float) for qpos in (before, after))
    out = np.empty((len(after), FEATURES), np.float32)
    _features(before, after, locate(after)[0], out)
    return out


def clip_features(qpos: Array) -> Array:
    return motion_features(qpos[:-1], qpos[1:])


def joint_angles(qpos: Array) -> Array:
    """Of the servos."""
    return motion_features(qpos, qpos)[:, _ROOT : _ROOT + NU]


@compiled
def _features(before: Array, after: Array, points: Array, out: Array) -> None:
    angles, steps = np.empty(NU), np.empty(NU)
    for row in range(len(after)):
        turn, root, line = quat(after[row, 3:]), vec(after[row]), out[row]
        left = rotate(turn, (0.0, 1.0, 0.0))
        yaw = np.arctan2(-left[0], left[1])
        ego = (np.cos(yaw / 2), 0.0, 0.0, -np.sin(yaw / 2))
        line[0] = root[2]
        line[1], line[2], line[3] = rotate(inverse(turn), (0.0, 0.0, 1.0))
        line[4], line[5], line[6] = rotate(ego, sub(root, vec(before[row])))
        line[7], line[8], line[9] = rotation_vector(mul(inverse(quat(before[row, 3:])), turn))
        line[4:_ROOT] *= FPS
        joint_errors(after[row], before[row], angles, steps)
        for dof in range(NU):
            line[_ROOT + dof], line[_ROOT + NU + dof] = angles[dof], -FPS * steps[dof]
        for end in range(len(_ENDS)):
            at = _ROOT + 2 * NU + 3 * end
            line[at], line[at + 1], line[at + 2] = rotate(ego, sub(vec(points[row, _ENDS[end]]), root))
