"""Idling on the spot, which is never a frozen pose."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, placed
from . import pose
from .balance import balanced
from .bearing import Activity, borne
from .expression import Expression
from .finishing import chained, finished, resting_phase
from .model import Action, Manner, MotionModel
from .pose import Motion

_SWAY = 0.055  # how far the weight may shift towards one foot [m]
_FASTEST, _SLOWEST = 1.25, 0.7  # playing rates that still look natural


def decoded(
    model: MotionModel,
    manner: Manner,
    phase: Array,
    expression: Expression,
    activity: Activity,
    rng: np.random.Generator,
) -> Array:
    """In the expression's bearing: all of it, if a mannerism depends on that."""
    share = 1.0 if expression.during(activity) else manner.traits.plainness
    return borne(model.decode(manner, phase), expression.bearing(activity), activity, rng, share)


def idling(
    model: MotionModel,
    action: Action,
    start: Array,
    seconds: float,
    expression: Expression,
    rng: np.random.Generator,
    calm: bool,
    place: Callable[[Array, Array], Motion],
) -> Motion:
    """Fills a time with one idle after another. `place` turns (start, decoded poses) into a motion."""
    motion = Motion.on_both_feet(start[None])
    activity = Activity.STANDING if action == Action.STAND else Activity.SEATED
    while seconds > 0:
        manner = model.draw(action, expression, rng, None if calm else seconds, calm)
        natural = manner.traits.seconds
        span = seconds if seconds < max(natural / _SLOWEST, natural + 1) else natural
        phase = resting_phase(span) * min(span * _FASTEST / natural, 1)
        motion = chained(motion, place(motion.poses[-1], decoded(model, manner, phase, expression, activity, rng)))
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
    model: MotionModel,
    start: Array,
    seconds: float,
    expression: Expression,
    rng: np.random.Generator,
    calm: bool = False,
) -> Motion:
    def place(start: Array, poses: Array) -> Motion:
        return finished(start, balanced(Motion.on_both_feet(on_feet(start, poses)), _SWAY))

    return idling(model, Action.STAND, start, seconds, expression, rng, calm, place)


def at_ease(model: MotionModel, feet: Array, expression: Expression, rng: np.random.Generator) -> Array:
    """A balanced standing pose on feet at these places (2, 3)."""
    footing = np.zeros(pose.WIDTH)
    footing[pose.FOOT_PLACE] = feet
    plain = Expression(expression.mood)
    manner = model.draw(Action.STAND, plain, rng, calm=True)
    poses = on_feet(footing, decoded(model, manner, np.zeros(3), plain, Activity.STANDING, rng))
    return pose.within_leg_reach(balanced(Motion.on_both_feet(poses), 0.01).poses)[0]
