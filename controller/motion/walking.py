"""Walking: a network dresses a sketch of the feet with a whole body, so starts, stops and turns are only footsteps."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from .. import body, boxes
from ..arrays import Array, ease, placed, point_from, seen_from, turned
from ..boxes import NO_BOXES
from . import pose
from .balance import balanced, frames_planted
from .finishing import finished
from .footsteps import LAND, Footsteps, plan_footsteps
from .model import Action, MotionModel
from .pose import Motion

_WINDOW = np.array([-30, -20, -13, -8, -4, -2, 0, 2, 4, 8, 13, 20, 30])  # frames at which the network sees the sketch
_TOE_CLEARANCE = 0.035  # at least, in mid-swing [m]
_FOOT_GAP = 2 * body.SOLE_HALF_WIDTH + 0.04  # between the midlines of a swinging foot and a planted one [m]
_ALONG_SOLE = np.outer(np.linspace(body.HEEL + 0.02, body.TOE - 0.02, 5), [1, 0, 0])


class Sketch(NamedTuple):
    """Feet that glide from print to print."""

    feet: Array  # places, (frames, 2, 3)
    swing: Array  # how far through its swing each foot is; 0 while planted
    centre: Array  # a smooth place between the feet

    @classmethod
    def of(cls, steps: Footsteps) -> "Sketch":
        feet, swing = np.zeros((steps.frames, 2, 3)), np.zeros((steps.frames, 2))
        for side, prints in enumerate(steps.prints):
            count = np.interp(np.arange(steps.frames), prints[:, LAND:].ravel(), np.arange(len(prints)).repeat(2))
            last, places = count.astype(int), prints[:, :LAND]
            swing[:, side] = count - last
            feet[:, side] = (
                places[last] + ease(swing[:, side, None]) * np.diff(places, axis=0, append=places[-1:])[last]
            )
        return cls(feet, swing, gaussian_filter1d(feet.mean(1), 4, axis=0, mode="nearest"))

    def features(self) -> Array:
        """The sketch from a second ago to a second ahead. It is continuous in time, so the poses have no joins."""
        frames = len(self.feet)
        at = np.clip(np.arange(frames)[:, None] + _WINDOW, 0, frames - 1)
        air = gaussian_filter1d(np.sin(np.pi * self.swing), 1, axis=0)
        seen = seen_from(self.centre[:, None, None], self.feet[at])
        return np.concatenate([seen, air[at, :, None]], -1).reshape(frames, -1)


def walk(
    model: MotionModel,
    start: Array,
    route: Array,
    goal: Array,
    z: Array,
    rng: np.random.Generator,
    bumps: Array = NO_BOXES,
    travel: float = 0.0,
) -> Motion:
    """From a standing pose, along a route (n, 2), to a stance at `goal` (x, y, yaw).

    `bumps` are rugs and thresholds. `travel` turns the body from the way it goes: pi walks backwards.
    """
    manner = model.draw(Action.WALK, z, rng)
    sketch = Sketch.of(plan_footsteps(start[pose.FOOT_PLACE], route, goal, manner.traits, rng, travel))
    poses = gaussian_filter1d(model.gait(sketch.features(), manner), 1.2, axis=0, mode="nearest")
    planted = sketch.swing == 0
    free = ease(np.minimum(sketch.swing, 1 - sketch.swing) / 0.2)  # 0 while planted: this is the foot lock
    poses[:, pose.PLACE] = placed(sketch.centre, poses[:, pose.PLACE])
    poses[:, pose.FOOT_PLACE] = placed(sketch.feet, poses[:, pose.FOOT_PLACE] * free[..., None])
    poses[:, pose.FOOT_ROLL] *= free
    clearance = _TOE_CLEARANCE * np.sin(np.pi * sketch.swing) ** 1.5
    poses[:, pose.FOOT_LIFT] = np.maximum(poses[:, pose.FOOT_LIFT] * free, clearance)
    poses[:, pose.FOOT_PITCH] *= np.maximum(ease(np.abs(poses[:, pose.FOOT_PITCH]) / 0.15), free)  # nearly flat is flat
    poses[:, pose.FOOT_PITCH] *= ease((13 - frames_planted(planted)) / 8)  # and so is a standing foot
    _swing_wide(poses, free)
    _step_onto(poses, free, bumps)
    return finished(start, balanced(Motion(poses, planted)))


def _step_onto(poses: Array, free: Array, bumps: Array) -> None:
    """A planted foot rests on the highest thing under it, and a swinging one clears what it is about to cross."""
    if len(bumps):
        soles = point_from(poses[:, pose.FOOT_PLACE][:, :, None], _ALONG_SOLE)[..., :2]
        over = boxes.distances(bumps, soles.reshape(-1, 2)) < body.SOLE_HALF_WIDTH
        ground = (over * boxes.tops(bumps)).max(1).reshape(soles.shape[:3]).max(2)
        crossing = gaussian_filter1d(maximum_filter1d(ground, 9, axis=0), 1.5, axis=0)
        poses[:, pose.FOOT_LIFT] += ground * (1 - free) + free * 1.5 * crossing
        poses[:, pose.HEIGHT] += gaussian_filter1d(ground.min(1), 6)


def _swing_wide(poses: Array, free: Array) -> None:
    """Bends each swing outwards until the foot passes the other."""
    for _ in range(2):
        places = poses[:, pose.FOOT_PLACE]
        left, right = (point_from(places[:, side, None], _ALONG_SOLE) for side in (0, 1))
        gap = np.linalg.norm(left[:, :, None] - right[:, None], axis=-1).min((1, 2))
        push = gaussian_filter1d(1.3 * np.maximum(_FOOT_GAP - gap, 0), 2.0)
        outwards = turned(places[..., 2].mean(1), [0, 1])[:, None] * body.SIDE_SIGN[:, None]
        poses[:, pose.FOOT_PLACE[:, :2]] += outwards * (push[:, None] * free)[..., None]
