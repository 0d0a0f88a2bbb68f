"""A perceptron for one input at a time, as the policy is run at every control step.

That is limited by reading the weights, so they are kept as 16-bit integers, which fit in a core's own cache. A row's
result doesn't depend on which others come with it, so neither does a world's motion.
"""

import numba
import numpy as np

from .arrays import Array
from .network import Perceptron

_LARGEST = np.iinfo(np.int16).max
_SATURATED, _TERMS, _SQUARINGS = np.float32(20), 7, 5  # exp(x) is a Taylor series of x / 32, to the 32nd power
_vectorised = numba.njit(cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nnan", "nsz"})


class PackedNetwork:
    """Its inputs are standardised, and clipped to `limit`."""

    def __init__(self, network: Perceptron, mean: Array, scale: Array, limit: float) -> None:
        steps = [np.abs(weight).max(0, initial=1e-30) / _LARGEST for weight, _ in network.layers]
        rounded = [np.round(weight / step).T.ravel() for (weight, _), step in zip(network.layers, steps)]
        self._tables = (
            np.array([len(mean), *map(len, steps)]),
            np.concatenate(rounded).astype(np.int16),
            np.array([np.concatenate(steps), np.concatenate([bias for _, bias in network.layers])], np.float32),
            np.array([mean, scale], np.float32),
        )
        self._limit = limit

    def __call__(self, inputs: Array) -> Array:
        return _run(np.ascontiguousarray(inputs, np.float32), self._limit, *self._tables)


@_vectorised
def _silu(y: np.float32) -> np.float32:
    """Good to 1 in 100,000, as the weights are. A library's `exp` would take a third of the network's time."""
    t, one = min(max(y, -_SATURATED), _SATURATED) * np.float32(-1 / 2**_SQUARINGS), np.float32(1)
    exp = one
    for term in range(_TERMS, 0, -1):
        exp = one + exp * t * np.float32(1 / term)
    for _ in range(_SQUARINGS):
        exp *= exp
    return y / (one + exp)


@_vectorised
def _run(inputs: Array, clip: float, widths: Array, weights: Array, units: Array, standards: Array) -> Array:
    outputs, limit = np.empty((len(inputs), widths[-1]), np.float32), np.float32(clip)
    x, y = np.empty(widths.max(), np.float32), np.empty(widths.max(), np.float32)
    for row in range(len(inputs)):
        for i in range(widths[0]):
            x[i] = min(max((inputs[row, i] - standards[0, i]) * standards[1, i], -limit), limit)
        first, unit = 0, 0
        for layer in range(1, len(widths)):
            width = widths[layer - 1]
            for j in range(widths[layer]):
                total, own = np.float32(0), weights[first : first + width]
                for i in range(width):
                    total += x[i] * np.float32(own[i])
                y[j], first, unit = total * units[0, unit] + units[1, unit], first + width, unit + 1
            for j in range(widths[layer]):
                x[j] = _silu(y[j])
        outputs[row] = y[: widths[-1]]
    return outputs
