"""The compiled loops of `boxes`. They stand apart so that reading a scene file doesn't import the compiler."""

import numpy as np

from .arrays import Array
from .boxes import YAW
from .quaternion import compiled


@compiled
def distances(boxes: Array, points: Array) -> Array:
    found = np.empty((len(boxes), len(points)))
    for row, box in enumerate(boxes):
        cos, sin = np.cos(box[YAW]), np.sin(box[YAW])
        for column, point in enumerate(points):
            x, y = point[0] - box[0], point[1] - box[1]
            along, across = max(abs(cos * x + sin * y) - box[3], 0.0), max(abs(cos * y - sin * x) - box[4], 0.0)
            above = max(abs(point[2] - box[2]) - box[5], 0.0) if len(point) > 2 else 0.0
            found[row, column] = np.sqrt(along**2 + across**2 + above**2)
    return found.T


@compiled
def paint(heights: Array, boxes: Array, windows: Array, left: float, near: float, cell: float, grown: float) -> None:
    for row, box in enumerate(boxes):
        cos, sin, top = np.cos(box[YAW]), np.sin(box[YAW]), np.float32(box[2] + box[5])
        for i in range(windows[row, 0], windows[row, 2]):
            for j in range(windows[row, 1], windows[row, 3]):
                x, y = left + cell * i - box[0], near + cell * j - box[1]
                if abs(cos * x + sin * y) <= box[3] + grown and abs(cos * y - sin * x) <= box[4] + grown:
                    heights[i, j] = max(heights[i, j], top)
