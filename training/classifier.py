"""A recurrent classifier of motion. Its last layer gives the features of IMoS's measures."""

import numpy as np
import torch
from torch import Tensor, nn

from ..controller.arrays import Array

_WIDTH, _FEATURES, _BATCH, _NOISE = 64, 32, 96, 0.3


class Classifier(nn.Module):
    def __init__(self, windows: Array, labels: Array, seed: int = 0, iterations: int = 500) -> None:
        """Learns from (windows, frames, features), drawing each class equally often."""
        super().__init__()
        torch.manual_seed(seed)
        self.mean, self.scale = windows.mean((0, 1)), 1 / (windows.std((0, 1)) + 0.01)
        self.memory = nn.GRU(windows.shape[-1], _WIDTH, batch_first=True)
        self.last, self.verdict = nn.Linear(_WIDTH, _FEATURES), nn.Linear(_FEATURES, int(labels.max()) + 1)
        inputs, answers = self._standardised(windows), torch.from_numpy(labels)
        optimiser = torch.optim.AdamW(self.parameters(), 3e-3, weight_decay=0.1)
        for rows in torch.multinomial(1 / answers.bincount()[answers], iterations * _BATCH, True).split(_BATCH):
            # An offset that lasts through a window stands for another performer's build.
            batch = inputs[rows] + _NOISE * (torch.randn_like(inputs[rows]) + torch.randn_like(inputs[rows, :1]))
            optimiser.zero_grad()
            nn.functional.cross_entropy(self.verdict(self(batch)), answers[rows], label_smoothing=0.1).backward()
            optimiser.step()

    def _standardised(self, windows: Array) -> Tensor:
        return torch.from_numpy(((windows - self.mean) * self.scale).astype(np.float32))

    def forward(self, windows: Tensor) -> Tensor:
        return self.last(self.memory(windows)[0].mean(1)).tanh()

    @torch.no_grad()
    def read(self, windows: Array) -> tuple[Array, Array]:
        """The features of each window, and the class that it is taken for."""
        features = self(self._standardised(windows))
        return features.numpy(), self.verdict(features).argmax(1).numpy()
