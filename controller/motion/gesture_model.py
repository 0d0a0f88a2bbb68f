"""The learned part of using a thing: (phase, an intent's CLIP embedding, noise) → how the upper body does it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Array
from ..network import Perceptron, weights
from . import pose

Z_SIZE, NOISE_SIZE, _HARMONICS = 12, 4, 10
COLUMNS = np.r_[pose.TILT, pose.CHEST, pose.HEAD, pose.ARM[0]]  # with the thing in the left hand
ARRIVES, LEAVES = 1 / 3, 2 / 3  # the phases of the hold
_SPREAD = 0.8  # of the noise, against 1 in training


def phase_features(phase: Array) -> Array:
    harmonics = np.arange(1, _HARMONICS + 1)
    return np.cos(np.pi * np.outer(phase, harmonics)) / np.sqrt(harmonics)


@dataclass(frozen=True)
class Way:
    """One way of carrying out an intent. The decoder gives the `COLUMNS`, then the logarithms of three durations."""

    decoder: Perceptron
    code: Array

    @property
    def seconds(self) -> Array:
        """Of raising the thing, of holding it there, and of lowering it."""
        return np.exp(self.decoder(phase_features(np.array([0.5])), self.code)[0, len(COLUMNS) :].astype(float))

    def poses(self, phase: Array) -> Array:
        """At the origin, with no legs. The trunk is given as a change from where it began."""
        poses = np.zeros((len(phase), pose.WIDTH))
        poses[:, COLUMNS] = self.decoder(phase_features(phase), self.code)[:, : len(COLUMNS)]
        return poses


@cache
def decoder() -> Perceptron:
    return Perceptron.named("decoder", load_file(weights("intents")))


def way_of(z: Array, rng: np.random.Generator) -> Way:
    return Way(decoder(), np.r_[z, _SPREAD * rng.normal(size=NOISE_SIZE).clip(-2, 2)])
