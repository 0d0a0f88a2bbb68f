"""Turns and two-bone inverse kinematics, for compiled loops. Quaternions are (w, x, y, z)."""

import numpy as np

from ..quaternion import Quat, Vec, compiled, cross, mul, norm

_FOLDED, _SLACK = 0.15, 0.001  # the least that a limb spans, and how far short of straight it stays [m]


@compiled
def turn(vector: Vec) -> Quat:
    """From a rotation vector."""
    angle = norm(vector)
    scale = np.sin(angle / 2) / angle if angle > 1e-9 else 0.5
    return np.cos(angle / 2), scale * vector[0], scale * vector[1], scale * vector[2]


@compiled
def _resized(vector: Vec, length: float) -> Vec:
    scale = length / max(norm(vector), 1e-12)
    return scale * vector[0], scale * vector[1], scale * vector[2]


@compiled
def bone(along: Vec, hinge: Vec) -> Quat:
    """The orientation of a bone that hangs along -Z at rest, and whose child hinges about Y."""
    z = _resized(along, -1.0)
    x = _resized(cross(hinge, z), 1.0)
    y = cross(z, x)
    # From its three axes, by way of the quaternion's largest part (Shepperd, 1978).
    trace = x[0] + y[1] + z[2]
    largest = max(x[0], y[1], z[2], trace)
    if largest == x[0]:
        q = y[2] - z[1], 1 - trace + 2 * x[0], x[1] + y[0], x[2] + z[0]
    elif largest == y[1]:
        q = z[0] - x[2], x[1] + y[0], 1 - trace + 2 * y[1], y[2] + z[1]
    elif largest == z[2]:
        q = x[1] - y[0], x[2] + z[0], y[2] + z[1], 1 - trace + 2 * z[2]
    else:
        q = 1 + trace, y[2] - z[1], z[0] - x[2], x[1] - y[0]
    size = np.sqrt(q[0] ** 2 + q[1] ** 2 + q[2] ** 2 + q[3] ** 2)
    return q[0] / size, q[1] / size, q[2] / size, q[3] / size


@compiled
def two_bones(reach: Vec, hinge: Vec, upper: float, lower: float, sign: int) -> tuple[Quat, float]:
    """The upper bone's orientation and the hinge's angle. `sign` is 1 for a knee and -1 for an elbow."""
    span = min(max(norm(reach), _FOLDED), upper + lower - _SLACK)
    bend = np.pi - np.arccos((upper**2 + lower**2 - span**2) / (2 * upper * lower))
    lift = np.arccos((upper**2 + span**2 - lower**2) / (2 * upper * span))
    return mul(bone(reach, hinge), turn((0.0, -sign * lift, 0.0))), sign * bend
