"""The learned part of the motion model: two networks, and a prior over the ways of doing each action.

Both networks take a code: the style that was performed, and a noise vector that picks one way of performing it. The
prior is a mixture: each component has a code, a weight in each style, and a few traits, such as a step length.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Array
from ..network import Perceptron, weights
from . import pose
from .bearing import Activity
from .expression import Expression
from .mannerisms import CAPTURED

NOISE_SIZE = 24
HARMONICS = 14  # of the phase
_UNLIKELY = 1e-12  # the weight of a component in a style that is not its own
_SPREAD = 0.03  # of the noise around a component

# Errors that look equally bad, and so the networks' output units: [rad], or [m] for positions.
OUTPUT_UNIT = np.full(pose.WIDTH, 0.15)
OUTPUT_UNIT[np.r_[pose.PLACE[:2], pose.FOOT_PLACE[:, :2].ravel()]] = 0.03
OUTPUT_UNIT[np.r_[pose.HEIGHT, pose.FOOT_LIFT]] = 0.015


class Action(IntEnum):
    WALK = 0
    STAND = 1
    SIT_DOWN = 2
    SEATED = 3
    STAND_UP = 4


_IDLING = {Action.STAND: Activity.STANDING, Action.SEATED: Activity.SEATED}


class Traits(NamedTuple):
    """What the planners need to know of a way of moving, before any pose exists."""

    seconds: float = 0  # of the whole action, or of one step
    liveliness: float = 0  # how far the hands stray from where they start [m]
    plainness: float = 1  # the share of a style's bearing that it still lacks
    step_length: float = 0  # [m]
    step_width: float = 0  # [m]
    toe_out: float = 0  # [rad]
    swing: float = 0  # the share of a step's time that its foot is in the air
    wobble: float = 0  # of the step width [m]


@dataclass(frozen=True)
class Manner:
    """One way of doing an action."""

    action: Action
    code: Array  # the style, one-hot, then the noise
    traits: Traits
    mirrored: bool


def phase_features(action: Action, phase: Array) -> Array:
    waves = np.cos(np.pi * np.outer(phase, np.arange(1, HARMONICS + 1)))
    return np.c_[waves / np.sqrt(np.arange(1, HARMONICS + 1)), np.tile(np.eye(len(Action))[action], (len(phase), 1))]


class MotionModel:
    def __init__(self, path: Path) -> None:
        tensors = load_file(path)
        self.path = path
        self._gait, self._decoder = Perceptron.named("gait", tensors), Perceptron.named("decoder", tensors)
        self._actions, self._weights = tensors["prior.action"], tensors["prior.weight"]
        self._gestures = tensors["prior.gesture"]
        self._codes, self._traits = tensors["prior.code"].astype(float), tensors["prior.traits"].astype(float)

    def draw(
        self,
        action: Action,
        expression: Expression,
        rng: np.random.Generator,
        seconds: float | None = None,
        calm: bool = False,
    ) -> Manner:
        """Samples the prior. `seconds` prefers ways that take no longer, and `calm` those with quiet hands."""
        rows, prior = np.flatnonzero(self._actions == action), self._weights @ expression.mood
        if gestures := [
            CAPTURED.index(name) for name in expression.during(_IDLING.get(action, Activity(0))) if name in CAPTURED
        ]:
            rows, prior, calm = rows[self._gestures[rows] == gestures[0]], prior + self._weights.max(1), False
        traits = Traits(*self._traits[rows].T)
        score = np.log(prior[rows] + _UNLIKELY)
        if seconds:
            score -= 8 * np.maximum(np.log(traits.seconds / seconds), 0)
        if calm:
            score -= 40 * traits.liveliness
        row = rows[np.argmax(score + rng.gumbel(size=len(rows)))]
        code = self._codes[row].copy()
        code[-NOISE_SIZE:] += rng.normal(0, _SPREAD, NOISE_SIZE)
        return Manner(action, code, Traits(*self._traits[row]), bool(rng.integers(2)))

    def gait(self, features: Array, manner: Manner) -> Array:
        """Poses relative to a sketch of the feet."""
        return self._gait(features, manner.code) * OUTPUT_UNIT

    def decode(self, manner: Manner, phase: Array) -> Array:
        """Poses relative to the stance or the seat, without feet, at phases from 0 to 1."""
        poses = self._decoder(phase_features(manner.action, phase), manner.code) * OUTPUT_UNIT
        return pose.mirrored(poses) if manner.mirrored else poses


@cache
def motion_model() -> MotionModel:
    return MotionModel(weights("motion"))
