"""Vectors and unit quaternions (w, x, y, z) as tuples, for compiled loops that must not allocate."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]


def compiled(function: F) -> F:
    return cast(F, numba.njit(cache=True, error_model="numpy")(function))


@compiled
def vec(a: Any) -> Vec:
    return np.float64(a[0]), np.float64(a[1]), np.float64(a[2])


@compiled
def quat(a: Any) -> Quat:
    return np.float64(a[0]), np.float64(a[1]), np.float64(a[2]), np.float64(a[3])


@compiled
def add(a: Vec, b: Vec, times: float = 1.0) -> Vec:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@compiled
def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@compiled
def cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@compiled
def norm(a: Vec) -> float:
    return np.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


@compiled
def mul(a: Quat, b: Quat) -> Quat:
    return (
        a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
        a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
        a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
        a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
    )


@compiled
def inverse(q: Quat) -> Quat:
    return q[0], -q[1], -q[2], -q[3]


@compiled
def rotate(q: Quat, v: Vec) -> Vec:
    axis = (q[1], q[2], q[3])
    across = cross(axis, v)
    return add(add(v, across, 2 * q[0]), cross(axis, across), 2.0)


@compiled
def rotation_vector(q: Quat) -> Vec:
    sine = np.sqrt(q[1] * q[1] + q[2] * q[2] + q[3] * q[3]) + 1e-12
    scale = 2 * np.arctan2(sine, abs(q[0])) / sine * (1.0 if q[0] >= 0 else -1.0)
    return scale * q[1], scale * q[2], scale * q[3]
