"""Upright boxes, which all furniture collides as. A row is a centre (x, y, z), a half size (3) and a yaw."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, point_from

CENTRE, HALF, YAW = slice(0, 3), slice(3, 6), 6
NO_BOXES = np.zeros((0, 7))


def between(low: ArrayLike, high: ArrayLike) -> Array:
    """The unturned box with these corners."""
    low, high = np.asarray(low, float), np.asarray(high, float)
    return np.concatenate([(low + high) / 2, (high - low) / 2, np.zeros((*low.shape[:-1], 1))], -1)


def moved(boxes: Array, place: Array, lift: float = 0.0) -> Array:
    """Boxes given in the frame of a place (x, y, yaw), in the world's."""
    centres = point_from(place, boxes[:, CENTRE] + [0, 0, lift])
    return np.c_[centres, boxes[:, HALF], boxes[:, YAW] + place[2]]


def tops(boxes: Array) -> Array:
    return boxes[:, CENTRE][:, 2] + boxes[:, HALF][:, 2]


def bottoms(boxes: Array) -> Array:
    return boxes[:, CENTRE][:, 2] - boxes[:, HALF][:, 2]


def plan_extent(boxes: Array) -> tuple[Array, Array]:
    """The lowest and highest (x, y) of each box."""
    cos, sin, half = np.abs(np.cos(boxes[:, YAW])), np.abs(np.sin(boxes[:, YAW])), boxes[:, HALF]
    reach = np.c_[cos * half[:, 0] + sin * half[:, 1], sin * half[:, 0] + cos * half[:, 1]]
    return boxes[:, :2] - reach, boxes[:, :2] + reach


def distances(boxes: Array, points: Array) -> Array:
    """From each point to each box, (points, boxes): 0 inside. Points of two coordinates measure in plan."""
    from . import box_loops

    return box_loops.distances(np.ascontiguousarray(boxes, float), np.ascontiguousarray(points, float))


def raster(boxes: Array, origin: Array, shape: tuple[int, int], cell: float, grown: float = 0.0) -> Array:
    """The highest top over the points `origin + cell * (i, j)`, with the boxes `grown` sideways. 0 is the floor."""
    from . import box_loops

    heights = np.zeros(shape, np.float32)
    low, high = plan_extent(boxes)
    first = np.maximum(np.ceil((low - 1.5 * grown - origin) / cell), 0).astype(int)
    last = np.minimum(np.floor((high + 1.5 * grown - origin) / cell) + 1, shape).astype(int)
    windows = np.ascontiguousarray(np.c_[first, last])
    box_loops.paint(heights, np.ascontiguousarray(boxes, float), windows, *map(float, (*origin[:2], cell, grown)))
    return heights
