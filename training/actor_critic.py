"""A policy's networks. Both are left-right symmetric, so every sample also teaches its mirror image."""

import numpy as np
import torch
from torch import Tensor, nn

from ..controller.arrays import Array
from ..controller.observation import ACTION_MIRROR, HEIGHTMAP, NUMBER, OBSERVATION_MIRROR, Mirror
from ..controller.tracker import CLIP
from .precision import precision

Layers = list[tuple[Tensor, Tensor]]
_HIDDEN = (384, 256, 128)
_HEIGHTMAP_SCALE = 0.4  # [1 / m]. Small: its many inputs move together, and would otherwise drown the others.


class SymmetricNetwork(nn.Module):
    """Mirroring the input swaps the two halves of each hidden layer, and mirrors the output."""

    def __init__(self, inputs: Mirror, output: Mirror, gain: float) -> None:
        super().__init__()
        swaps = [Mirror([*range(width // 2, width), *range(width // 2)], [1] * width) for width in _HIDDEN]
        mirrors = [(torch.tensor(m.order), torch.tensor(m.sign).float()) for m in (inputs, *swaps, output)]
        for i, (order, sign) in enumerate(mirrors):  # as buffers, they move to a device with the weights
            self.register_buffer(f"order_{i}", order, persistent=False)
            self.register_buffer(f"sign_{i}", sign, persistent=False)
        widths = [len(order) for order, _ in mirrors]
        weights = [torch.randn(rows, columns) / columns**0.5 for columns, rows in zip(widths, widths[1:])]
        weights[0][:, HEIGHTMAP] = 0
        weights[-1] *= gain
        self.weights = nn.ParameterList(weights)
        self.biases = nn.ParameterList(torch.zeros(width) for width in widths[1:])

    def layers(self, dtype: torch.dtype | None = None) -> Layers:
        """The plain layers that this network amounts to."""
        layers, buffers, dtype = [], list(self.buffers()), dtype or precision(self.weights[0])
        mirrors = list(zip(buffers[::2], buffers[1::2]))
        for weight, bias, (columns, before), (rows, after) in zip(self.weights, self.biases, mirrors, mirrors[1:]):
            image = weight.index_select(0, rows).index_select(1, columns) * torch.outer(after, before)
            layers.append(((0.7 * (weight + image)).to(dtype), (0.7 * (bias + bias[rows] * after)).to(dtype)))
        return layers

    def forward(self, x: Tensor, layers: Layers | None = None) -> Tensor:
        *hidden, last = layers or self.layers()
        for layer in hidden:
            x = nn.functional.silu(nn.functional.linear(x, *layer))
        return nn.functional.linear(x, *last).float()


class ActorCritic(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, inputs: Mirror = OBSERVATION_MIRROR) -> None:
        super().__init__()
        self.inputs = inputs
        self.actor, self.critic = SymmetricNetwork(inputs, ACTION_MIRROR, 0.01), SymmetricNetwork(inputs, NUMBER, 0.1)
        self.register_buffer("mean", torch.zeros(len(inputs.order)))
        self.register_buffer("scale", torch.ones(len(inputs.order)))

    def fit_inputs(self, observations: Array) -> None:
        both = np.r_[observations, observations[:, self.inputs.order] * self.inputs.sign]
        self.mean[:], self.scale[:] = torch.tensor(both.mean(0)), torch.tensor(1 / (both.std(0) + 0.002))
        self.mean[HEIGHTMAP], self.scale[HEIGHTMAP] = 0, _HEIGHTMAP_SCALE

    def tensor(self, array: Array | Tensor) -> Tensor:
        """Where the networks are."""
        return torch.as_tensor(array, dtype=torch.float32, device=self.mean.device)

    def standardise(self, observations: Array) -> Tensor:
        return ((self.tensor(observations) - self.mean) * self.scale).clamp_(-CLIP, CLIP).to(precision(self.mean))

    @torch.no_grad()
    def policy_tensors(self) -> dict[str, Tensor]:
        """What `controller.tracker.Policy` loads."""
        layers = enumerate(self.actor.layers(torch.float32))
        actor = {f"actor.{i}.{name}": tensor for i, layer in layers for name, tensor in zip(("weight", "bias"), layer)}
        return {"mean": self.mean, "scale": self.scale, **actor}
