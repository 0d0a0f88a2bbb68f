"""The room as a doll's house: nothing hangs from its ceiling, and walls sink with what is on them."""

from itertools import groupby

import numpy as np

from ...controller.arrays import Array
from .recording import Recording
from .shapes import Shape, shapes

LOW_WALL, SINKING = 0.06, 0.5  # the share of its height that a sunken wall keeps, and how long it takes to sink [s]
_OFF_THE_FLOOR, _FLUSH, _DEEPEST = 0.3, 0.08, 0.6  # of what is on a wall: its underside, gap and depth [m]
_OVERHEAD = (1.2, 2.0)  # what hangs from the ceiling has its underside and its top above these [m]


def cutaway(recording: Recording, scene: bool = True) -> list[Shape]:
    """The shapes to film. Whatever the story names stays as it is."""
    parts, data = shapes(recording, scene), recording.opening
    walls, items = [part for part in parts if part.role == "wall"], {i.name: i for i in recording.scene.objects}
    planes = wall_planes(walls)
    ways = planes[:, [1, 0]] * [1, -1]
    ends = np.array([np.sort(wall.vertices[:, :2] @ way)[[0, -1]] for wall, way in zip(walls, ways)]).reshape(-1, 2)
    faces = np.array([np.ptp(wall.vertices[:, :2] @ plane[:2]) / 2 for wall, plane in zip(walls, planes)])
    named, kept = {str(row.get(key)) for row in recording.report["keyframes"] for key in ("object", "to")}, []
    for body, run in groupby(parts, lambda part: part.body):
        group, item = list(run), items.get(recording.model.body(body).name)
        if item and not (item.on or item.name in named or recording.model.body_dofnum[body]):
            corners = box_corners(np.concatenate([part.vertices for part in group]))
            corners = corners @ data.xmat[body].reshape(3, 3).T + data.xpos[body]
            across, along = corners[:, :2] @ planes[:, :2].T + planes[:, 2], corners[:, :2] @ ways.T
            beside = (along.max(0) > ends[:, 0] - _FLUSH) & (along.min(0) < ends[:, 1] + _FLUSH)
            flush = np.maximum(across.min(0), -across.max(0)) < faces + _FLUSH
            depths = np.where(beside & flush, np.ptp(across, axis=0), np.inf)
            bottom, top = corners[:, 2].min(), corners[:, 2].max()
            if depths.min(initial=np.inf) < _DEEPEST and (bottom > _OFF_THE_FLOOR or item.kind in ("window", "door")):
                group = [part._replace(role="wall", across=planes[depths.argmin()]) for part in group]
            elif bottom > _OVERHEAD[0] and top > _OVERHEAD[1]:
                continue
        kept += group
    return kept


def box_corners(vertices: Array) -> Array:
    """Of the box around them, (8, 3)."""
    return np.where(np.indices((2, 2, 2)).reshape(3, -1).T, vertices.max(0), vertices.min(0))


def wall_planes(parts: list[Shape]) -> Array:
    return np.array([part.across for part in parts if part.role == "wall"]).reshape(-1, 3)


def standing(planes: Array, subject: Array, eye: Array) -> Array:
    """From 0 for a wall whose plane parts the eye from the subject, to 1 when the eye is well inside it."""
    subject_side, eye_side = (point[..., :2] @ planes[:, :2].T + planes[:, 2] for point in (subject, eye))
    return np.clip((np.sign(subject_side) * eye_side - 0.1) / 0.5, 0, 1)


def wall_heights(planes: Array, subject: Array, eye: Array, frame: int, fps: float) -> Array:
    """The share of each wall that stands. It sinks ahead of time, so that it is down when it would be in the way."""
    near = np.arange(max(frame - int(SINKING * fps), 0), min(frame + int(SINKING * fps) + 1, len(eye)))
    heights = standing(planes, subject[near], eye[near]) + np.abs(near - frame)[:, None] / fps / SINKING
    return np.maximum(heights.min(0), LOW_WALL)
