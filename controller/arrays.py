"""The array type, and the small pieces of geometry and timing that every layer uses."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Records = Any  # a structured array, whose fields compiled code reads as attributes
UP = np.array([0.0, 0.0, 1.0])


def unit(vector: Array) -> Array:
    return vector / np.maximum(np.linalg.norm(vector, axis=-1, keepdims=True), 1e-12)


def wrap(angle: ArrayLike) -> Array:
    """The same direction, between -pi and pi."""
    return (np.asarray(angle) + np.pi) % (2 * np.pi) - np.pi


def direction(yaw: ArrayLike) -> Array:
    """The horizontal unit vector (x, y) at this yaw."""
    return np.stack([np.cos(yaw), np.sin(yaw)], -1)


def bearing(vector: Array) -> Array:
    """The yaw of a vector."""
    return np.arctan2(vector[..., 1], vector[..., 0])


def yaw_quaternion(yaw: ArrayLike) -> Array:
    """A turn about Z, as (w, x, y, z)."""
    half = np.asarray(yaw) / 2
    return np.stack([np.cos(half), np.zeros_like(half), np.zeros_like(half), np.sin(half)], -1)


def ease(x: ArrayLike) -> Array:
    """From 0 at 0 to 1 at 1, with no speed at either end."""
    x = np.clip(x, 0, 1)
    return x * x * (3 - 2 * x)


def glide(x: ArrayLike) -> Array:
    """Like `ease`, with no acceleration at the ends either: the move of least jerk."""
    x = np.clip(x, 0, 1)
    return x**3 * (10 + x * (6 * x - 15))


def turned(yaw: ArrayLike, vector: ArrayLike) -> Array:
    """A vector turned about Z. Whatever follows its x and y stays as it is."""
    vector, cos, sin = np.asarray(vector, float), np.cos(yaw), np.sin(yaw)
    x, y = cos * vector[..., 0] - sin * vector[..., 1], sin * vector[..., 0] + cos * vector[..., 1]
    out = np.empty((*x.shape, vector.shape[-1]))
    out[..., 0], out[..., 1], out[..., 2:] = x, y, vector[..., 2:]
    return out


def seen_from(frame: Array, place: Array) -> Array:
    """A place (x, y, yaw) in the coordinates of another."""
    return turned(-frame[..., 2], place - frame)


def placed(frame: Array, local: ArrayLike) -> Array:
    """The inverse of `seen_from`."""
    return frame + turned(frame[..., 2], local)


def point_from(frame: Array, local: ArrayLike) -> Array:
    """The world position of a point (ahead, left, height) given from a place (x, y, yaw)."""
    return frame * [1, 1, 0] + turned(frame[..., 2], local)


def arc_length(points: Array) -> Array:
    """The distance along a polyline to each of its points."""
    return np.r_[0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))]


def resample(points: Array, spacing: float) -> Array:
    """The same polyline with evenly spaced points, at most `spacing` apart."""
    along = arc_length(points)
    at = np.linspace(0, along[-1], max(int(np.ceil(along[-1] / spacing)), 1) + 1)
    return np.stack([np.interp(at, along, axis) for axis in points.T], -1)
