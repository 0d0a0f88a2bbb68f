"""Idling on the spot, which is never a frozen pose."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, placed
from . import pose
from .balance import balanced
from .finishing import chained, finished, resting_phase
from .model import Action, Manner, MotionModel
from .pose import Motion

_SWAY = 0.055  # how far the weight may shift towards one foot [m]
_FASTEST, _SLOWEST = 1.25, 0.7  # playing rates that still look natural


def idling(
    model: MotionModel,
    action: Action,
    start: Array,
    seconds: float,
    z: Array,
    rng: np.random.Generator,
    calm: bool,
    place: Callable[[Array, Array, Manner], Motion],
) -> Motion:
    """Fills a time with one idle after another. `place` turns (start, decoded poses, manner) into a motion."""
    motion = Motion.on_both_feet(start[None])
    while seconds > 0:
        manner = model.draw(action, z, rng, None if calm else seconds, calm)
        natural = manner.traits.seconds
        span = seconds if seconds < max(natural / _SLOWEST, natural + 1) else natural
        phase = resting_phase(span) * min(span * _FASTEST / natural, 1)
        motion = chained(motion, place(motion.poses[-1], model.decode(manner, phase), manner))
        seconds -= span
    return motion


def on_feet(start: Array, poses: Array) -> Array:
    """Decoded standing poses, moved onto the feet of `start`."""
    poses = poses.copy()
    poses[:, pose.PLACE] = placed(pose.stance(start), poses[:, pose.PLACE])
    poses[:, pose.FOOT] = 0
    poses[:, pose.FOOT_PLACE] = start[pose.FOOT_PLACE]
    return poses


def stand(
    model: MotionModel, start: Array, seconds: float, z: Array, rng: np.random.Generator, calm: bool = False
) -> Motion:
    def place(start: Array, poses: Array, _: Manner) -> Motion:
        return finished(start, balanced(Motion.on_both_feet(on_feet(start, poses)), _SWAY))

    return idling(model, Action.STAND, start, seconds, z, rng, calm, place)


def at_ease(model: MotionModel, feet: Array, z: Array, rng: np.random.Generator) -> Array:
    """A balanced standing pose on feet at these places (2, 3)."""
    footing = np.zeros(pose.WIDTH)
    footing[pose.FOOT_PLACE] = feet
    poses = on_feet(footing, model.decode(model.draw(Action.STAND, z, rng, calm=True), np.zeros(3)))
    return pose.within_leg_reach(balanced(Motion.on_both_feet(poses), 0.01).poses)[0]
