"""A perceptron on one of torch's devices, for large batches."""

import torch
from torch.nn.functional import silu

from .arrays import Array
from .network import Perceptron


class TorchNetwork:
    """Its inputs are standardised, and clipped to `limit`."""

    def __init__(self, network: Perceptron, mean: Array, scale: Array, limit: float, device: str) -> None:
        self._layers = [[torch.tensor(part, device=device) for part in layer] for layer in network.layers]
        self._mean, self._scale = (torch.tensor(part, device=device) for part in (mean, scale))
        self._limit, self._device = limit, device

    def __call__(self, inputs: Array) -> Array:
        x = torch.tensor(inputs, dtype=torch.float32, device=self._device)
        x = ((x - self._mean) * self._scale).clamp(-self._limit, self._limit)
        *hidden, (last, offset) = self._layers
        for weight, bias in hidden:
            x = silu(torch.addmm(bias, x, weight))
        return torch.addmm(offset, x, last).cpu().numpy()
