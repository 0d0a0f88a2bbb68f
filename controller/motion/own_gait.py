"""Walking any route in the gait of a user's clips: the footsteps are planned as ever, and one stride dresses them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, ease
from ..body import FPS
from .bearing import Activity, Bearing
from .expression import NEUTRAL, Expression
from .model import Action, Manner, MotionModel, Traits

HARMONICS = 5
_UNDER_WAY = 0.6  # over which the gait comes on, and goes [s]
_AIRBORNE = 0.3


class Stride(NamedTuple):
    """What is kept of a gait."""

    series: Array  # of a pose, relative to the sketch of the feet, over the `waves` of a stride
    traits: Traits
    travel: float  # the angle from the way of travel to the way of facing [rad]


def stride_phase(air: Array) -> Array:
    """In strides, from how far each foot is in the air (frames, 2). Whole at the top of the left one's swing."""
    padded = np.pad(air, [(1, 1), (0, 0)])
    frames, sides = np.nonzero((air > _AIRBORNE) & (air > padded[:-2]) & (air >= padded[2:]))
    if len(frames) < 2:
        return np.zeros(len(air))
    phases = sides[0] / 2 + np.r_[0, np.cumsum(np.where(np.diff(sides), 0.5, 1))]
    rate = np.ptp(phases) / max(np.ptp(frames), 1)
    beyond = np.arange(len(air)) - np.clip(np.arange(len(air)), frames[0], frames[-1])
    return np.interp(np.arange(len(air)), frames, phases) + rate * beyond


def waves(phase: Array) -> Array:
    angles = 2 * np.pi * np.outer(phase, np.arange(1, HARMONICS + 1))
    return np.c_[np.ones(len(phase)), np.cos(angles), np.sin(angles)]


def airborne(features: Array) -> Array:
    """From a sketch's features: how far each foot is now in the air."""
    seen = features.reshape(len(features), -1, 2, 4)
    return seen[:, seen.shape[1] // 2, :, -1]


class GaitModel(MotionModel):
    """The motion model, but for how it walks."""

    def __init__(self, model: MotionModel, stride: Stride) -> None:
        vars(self).update(vars(model))
        self.stride = stride

    def draw(self, action: Action, *arguments: Any, **options: Any) -> Manner:
        manner = super().draw(action, *arguments, **options)
        return Manner(action, manner.code, self.stride.traits, False) if action == Action.WALK else manner

    def gait(self, features: Array, manner: Manner) -> Array:
        air, usual = airborne(features), super().gait(features, manner)
        stepping, frames = np.flatnonzero(air.max(1) > _AIRBORNE), np.arange(len(air))
        if not len(stepping):
            return usual
        share = ease(0.3 + np.minimum(frames - stepping[0], stepping[-1] - frames) / (_UNDER_WAY * FPS))
        return usual + share[:, None] * (waves(stride_phase(air)) @ self.stride.series - usual)


@dataclass(frozen=True, eq=False)
class GaitExpression(Expression):
    """Adds nothing of its own to a gait."""

    traits: Traits = Traits()  # noqa: RUF009
    angle: float = 0.0

    @classmethod
    def in_stride(cls, stride: Stride) -> "GaitExpression":
        return cls(NEUTRAL.mood, traits=stride.traits, angle=stride.travel)

    def bearing(self, activity: Activity) -> Bearing:
        return Bearing(step=self.traits.step_length, period=self.traits.seconds)

    def with_habits(self, activity: Activity, rng: np.random.Generator) -> Expression:
        return self

    @property
    def travel(self) -> float:
        return self.angle
