"""Runs trained networks in NumPy, so that performing needs no torch."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .arrays import Array
from .errors import InputError

_SHIPPED = Path(__file__).with_name("weights")


def weights(name: str) -> Path:
    """A file of the training run that PLAYACT_WEIGHTS names; failing that, the shipped one."""
    folder, file = os.environ.get("PLAYACT_WEIGHTS"), f"{name}.safetensors"
    if folder and not Path(folder).is_dir():
        raise InputError(f"PLAYACT_WEIGHTS names {folder}, which is not a folder.")
    return Path(folder, file) if folder and Path(folder, file).exists() else _SHIPPED / file


@dataclass(frozen=True)
class Perceptron:
    """Linear layers with SiLU between them. A code, if given, joins the input of every hidden layer."""

    layers: list[tuple[Array, Array]]

    @classmethod
    def named(cls, name: str, tensors: Mapping[str, Array]) -> "Perceptron":
        """From tensors called `name.0.weight`, `name.0.bias` and so on."""
        depth = sum(key.startswith(f"{name}.") and key.endswith(".weight") for key in tensors)
        pairs = [(tensors[f"{name}.{i}.weight"], tensors[f"{name}.{i}.bias"]) for i in range(depth)]
        return cls([(np.ascontiguousarray(weight.T, np.float32), bias.astype(np.float32)) for weight, bias in pairs])

    def __call__(self, inputs: Array, code: Array | None = None) -> Array:
        x = inputs.astype(np.float32, copy=False)
        for weight, bias in self.layers[:-1]:
            width = x.shape[1]
            x = x @ weight[:width] + (bias if code is None else bias + code.astype(np.float32) @ weight[width:])
            x *= 0.5 + 0.5 * np.tanh(0.5 * x)
        weight, bias = self.layers[-1]
        return x @ weight + bias
