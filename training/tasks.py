"""The task rewards of the paper's three templates (SIMS 7). Each argument has a row for each world."""

from typing import NamedTuple

import numpy as np

from ..controller.arrays import Array, unit

SPEED = 1.0  # the target for walking, and for a load [m / s]
_NEAR = 0.5  # a squared distance [m^2]


class Motions(NamedTuple):
    """Of the character and its load, at one step."""

    root: Array
    velocity: Array
    last_velocity: Array
    facing: Array  # a horizontal unit vector
    joint: Array  # the one that an HSI task constrains
    hands: Array  # (worlds, 2, 3)
    load: Array
    load_velocity: Array


def _squared(vector: Array) -> Array:
    return (vector**2).sum(-1)


def nearness(position: Array, target: Array) -> Array:
    """1 at the target, 0.08 half a metre away (eq. 3 and 7)."""
    return np.exp(-10.0 * _squared(target - position))


def _way(position: Array, target: Array) -> Array:
    return unit((target - position)[:, :2])


def _progress(now: Motions, target: Array) -> Array:
    """Eq. 6, and the second term of eq. 2."""
    return np.exp(-2.0 * (SPEED - (_way(now.root, target) * now.velocity[:, :2]).sum(1)) ** 2)


def loco(now: Motions, target: Array) -> Array:
    """Eq. 1, 2 and 4."""
    distance = _squared((target - now.root)[:, :2])
    far = (
        0.6 * np.exp(-0.5 * distance)
        + 0.2 * _progress(now, target)
        + 0.2 * (_way(now.root, target) * now.facing).sum(1) ** 2
    )
    still = np.exp(-2.0 * _squared(now.velocity - now.last_velocity))
    return 0.4 * nearness(now.root[:, :2], target[:, :2]) + np.where(distance > _NEAR, 0.5 * far, 0.5 + 0.1 * still)


def hsi(now: Motions, target: Array) -> Array:
    """Eq. 5."""
    return 0.7 * nearness(now.joint, target) + 0.3 * np.where(
        _squared(target - now.root) > _NEAR, _progress(now, target), 1
    )


def doi(now: Motions, target: Array) -> Array:
    """Eq. 8 to 11. The root is near the load in plan, and the hand is the mean of the two."""

    def approach(position: Array, velocity: Array, goal: Array, share: float) -> Array:
        wanted = SPEED * _way(position, goal)
        return share * nearness(position, goal) + (1 - share) * np.exp(-2.0 * _squared(velocity[:, :2] - wanted))

    walk = approach(now.root[:, :2], now.velocity, now.load[:, :2], 0.8)
    carry = approach(now.load, now.load_velocity, target, 0.7)
    hand = np.exp(-0.5 * _squared(now.hands - now.load[:, None])).mean(1)
    return 0.3 * walk + 0.5 * carry + 0.2 * np.where(_squared(now.load - target) > _NEAR, hand, 1)


REWARDS = {"loco": loco, "hsi": hsi, "doi": doi}
