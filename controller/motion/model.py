"""The learned part of the motion model: two networks, and a prior over the ways of doing each action.

Both networks take z, a unit vector that says what the motion should express, and a noise vector that picks one way of
expressing it. The prior is a mixture: each component has a z, a noise vector and a few traits, such as a step length.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Array
from ..network import WEIGHTS, Perceptron
from ..skills import STYLES
from . import pose

Z_SIZE, NOISE_SIZE = 64, 24
HARMONICS = 14  # of the phase
_SHARPNESS = 30.0  # how strongly the prior prefers components whose z is near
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


class Traits(NamedTuple):
    """What the planners need to know of a way of moving, before any pose exists."""

    seconds: float = 0  # of the whole action, or of one step
    liveliness: float = 0  # how far the hands stray from where they start [m]
    recline: float = 0  # 0 to sit forward, 1 to lean all the way back
    step_length: float = 0  # [m]
    step_width: float = 0  # [m]
    toe_out: float = 0  # [rad]
    swing: float = 0  # the share of a step's time that its foot is in the air
    wobble: float = 0  # of the step width [m]


@dataclass(frozen=True)
class Manner:
    """One way of doing an action."""

    action: Action
    code: Array  # z, then the noise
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
        self._styles = tensors["styles"].astype(float)
        self._actions, self._weights = tensors["prior.action"], tensors["prior.weight"]
        self._codes, self._traits = tensors["prior.code"].astype(float), tensors["prior.traits"].astype(float)

    def z(self, style: str) -> Array:
        return self._styles[STYLES.index(style)]

    def draw(
        self, action: Action, z: Array, rng: np.random.Generator, seconds: float | None = None, calm: bool = False
    ) -> Manner:
        """Samples the prior. `seconds` prefers ways that take no longer, and `calm` those with quiet hands."""
        rows = np.flatnonzero(self._actions == action)
        traits = Traits(*self._traits[rows].T)
        score = _SHARPNESS * self._codes[rows, :Z_SIZE] @ z + np.log(self._weights[rows])
        if seconds:
            score -= 8 * np.maximum(np.log(traits.seconds / seconds), 0)
        if calm:
            score -= 40 * traits.liveliness
        row = rows[np.argmax(score + rng.gumbel(size=len(rows)))]
        noise = self._codes[row, Z_SIZE:] + rng.normal(0, _SPREAD, NOISE_SIZE)
        return Manner(action, np.r_[z, noise], Traits(*self._traits[row]), bool(rng.integers(2)))

    def gait(self, features: Array, manner: Manner) -> Array:
        """Poses relative to a sketch of the feet."""
        return self._gait(features, manner.code) * OUTPUT_UNIT

    def decode(self, manner: Manner, phase: Array) -> Array:
        """Poses relative to the stance or the seat, without feet, at phases from 0 to 1."""
        poses = self._decoder(phase_features(manner.action, phase), manner.code) * OUTPUT_UNIT
        return pose.mirrored(poses) if manner.mirrored else poses


@cache
def motion_model(folder: Path = WEIGHTS) -> MotionModel:
    return MotionModel(folder / "motion.safetensors")
