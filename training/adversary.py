"""The text-conditioned discriminator, whose judgement is the paper's style reward."""

import torch
from torch import Tensor, nn

from ..controller.features import FEATURES
from ..controller.language import Z_SIZE
from .precision import mixed_precision

GAP = 3  # it sees the features of two steps this far apart
_PENALTY = 2.5  # on its gradient at real motion


class Discriminator(nn.Module):
    """Least squares, as in AMP: 1 for real motion with its own z, and -1 for the policy's or for another's z."""

    mean: Tensor
    scale: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(2 * FEATURES))
        self.register_buffer("scale", torch.ones(2 * FEATURES))
        self.layers = nn.Sequential(
            nn.Linear(2 * FEATURES + Z_SIZE, 256), nn.ReLU(), nn.Linear(256, 128), nn.ReLU(), nn.Linear(128, 1)
        )

    def standardised(self, features: Tensor) -> Tensor:
        return ((features - self.mean) * self.scale).clamp(-8, 8)

    def forward(self, standardised: Tensor, z: Tensor) -> Tensor:
        with mixed_precision(z.is_cuda):
            return self.layers(torch.cat([standardised, 4 * z], -1))[..., 0].float()

    def reward(self, features: Tensor, z: Tensor) -> Tensor:
        return (1 - 0.25 * (self(self.standardised(features), z) - 1) ** 2).clamp(min=0)

    def loss(self, real: Tensor, real_z: Tensor, made: Tensor, made_z: Tensor) -> Tensor:
        real, quarter = self.standardised(real).requires_grad_(), len(real) // 4
        judged = self(real, real_z)
        (slope,) = torch.autograd.grad(judged.sum(), real, create_graph=True)
        others = self(torch.cat([self.standardised(made), real[:quarter]]), torch.cat([made_z, real_z[-quarter:]]))
        return (judged - 1).square().mean() + (others + 1).square().mean() + _PENALTY * slope.square().sum(1).mean()
