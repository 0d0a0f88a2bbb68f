"""A camera that follows the character. It steers round furniture, and keeps inside the room where it can."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from ...controller.arrays import Array, bearing, direction, wrap
from .cutaway import standing, wall_planes
from .recording import Recording
from .shapes import Shape

DISTANCE, RISE, FOCAL = 4.2, 0.38, 2.9  # [m], above the horizontal [rad], and in half-heights of the picture
_YAWS = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_INTERVAL = 0.5  # between choices of yaw [s]
# The best angle from straight ahead of the character: three quarters, or more where furniture or the feet are in front.
_THREE_QUARTERS, _BEST_SIDES = 0.6, {"lie": 1.2, "reach": 1.6, "carry": 1.3, "use": 1.3}  # [rad]
# Costs for each interval: of seeing an action from its worst side, the same for a walk, of hiding all the character,
# of looking over a sunken wall, and of turning by a radian.
_ASKEW, _ASKEW_WALKING, _HIDDEN, _OVER_A_WALL, _TURNING = 2.0, 0.4, 12.0, 0.25, 9.0
_LOOKED_AT = ("head", "left_hand", "right_hand", "left_foot", "right_foot")  # sites, besides the pelvis


class Shots(NamedTuple):
    target: Array  # (T, 3): the point looked at
    yaw: Array  # (T,): the way from there to the eye

    @property
    def eye(self) -> Array:
        return self.target + _backwards(self.yaw)


def _backwards(yaw: Array) -> Array:
    return DISTANCE * np.c_[direction(yaw) * np.cos(RISE), np.full(len(yaw), np.sin(RISE))]


class _Furniture:
    """Each fixed object as the box around it."""

    def __init__(self, recording: Recording, shapes: list[Shape]) -> None:
        corners: dict[int, list[Array]] = {}
        for shape in shapes:
            if shape.role == "thing" and shape.body and shape.body not in recording.tracks:
                corners.setdefault(shape.body, []).extend([shape.vertices.min(0), shape.vertices.max(0)])
        self.bounds = np.array([[np.min(c, 0), np.max(c, 0)] for c in corners.values()]).reshape(-1, 2, 3)
        self.origins = recording.opening.xpos[list(corners)]
        self.axes = recording.opening.xmat[list(corners)].reshape(-1, 3, 3)

    def hide(self, points: Array, eyes: Array) -> Array:
        """For each eye, the share of the points that it can't see. No box hides a point inside it, as a seat's is."""
        near = np.linalg.norm(self.origins[:, :2] - points[0, :2], axis=1) < DISTANCE + 1
        start, end = ((ends - self.origins[near, None]) @ self.axes[near] for ends in (points, eyes))
        start, bounds = start[:, None], self.bounds[near].swapaxes(0, 1)[:, :, None, None]
        crossings = (bounds - start) / (end[:, :, None] - start + 1e-9)
        enters, leaves = crossings.min(0).max(-1), crossings.max(0).min(-1)
        return ((enters > 0) & (enters < np.minimum(leaves, 1))).any(0).mean(-1)


def _points(recording: Recording, frames: Array) -> Array:
    points = [recording.qpos[frames, :3]]
    for site in map(recording.model.site, _LOOKED_AT):
        poses = recording.tracks[site.bodyid[0]][frames]
        points.append(poses[:, :3] + Rotation.from_quat(poses[:, 3:], scalar_first=True).apply(site.pos))
    return np.stack(points, 1)


def _cheapest(costs: Array) -> Array:
    """The yaws of least cost, counting the turns between them (Viterbi)."""
    turning, total, best = _TURNING * wrap(_YAWS[:, None] - _YAWS) ** 2, costs[0], []
    for cost in costs[1:]:
        best.append((total + turning).argmin(1))
        total = cost + (total + turning).min(1)
    path = [total.argmin()]
    for before in best[::-1]:
        path.append(before[path[-1]])
    return np.unwrap(_YAWS[path[::-1]])


def follow(recording: Recording, shapes: list[Shape]) -> Shots:
    qpos, fps, frames = recording.qpos, recording.fps, np.arange(len(recording.qpos))
    target = gaussian_filter1d(qpos[:, :3] * [1, 1, 0.6] + [0, 0, 0.3], 0.5 * fps, axis=0, mode="nearest")
    chosen = frames[:: max(round(_INTERVAL * fps), 1)]
    left = Rotation.from_quat(qpos[chosen, 3:7], scalar_first=True).apply([0, 1, 0])  # defined when lying, too
    skills, planes, furniture = recording.label("skill")[chosen], wall_planes(shapes), _Furniture(recording, shapes)
    best = np.array([_BEST_SIDES.get(skill, _THREE_QUARTERS) for skill in skills])
    askew = np.abs(wrap(_YAWS - bearing(left)[:, None] + np.pi / 2)) - best[:, None]
    costs = (1 - np.cos(askew)) / 2 * np.where(skills == "walk", _ASKEW_WALKING, _ASKEW)[:, None]
    for cost, aim, points in zip(costs, target[chosen], _points(recording, chosen)):
        eyes = aim + _backwards(_YAWS)
        cost += _HIDDEN * furniture.hide(points, eyes) + _OVER_A_WALL * (standing(planes, aim, eyes) < 1).any(1)
    return Shots(target, gaussian_filter1d(np.interp(frames, chosen, _cheapest(costs)), 0.8 * fps, mode="nearest"))
