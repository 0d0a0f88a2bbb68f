"""Where networks and physics run."""

import os
import re
from dataclasses import dataclass
from importlib.util import find_spec

from .errors import InputError, Unavailable, unknown

_WITHOUT = "Leave out --device to use the CPU."
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


@dataclass(frozen=True)
class Device:
    name: str = "cpu"
    torch: str = "cpu"
    warp: str | None = None  # None: the physics is MuJoCo's own, and performing needs no torch

    @classmethod
    def named(cls, given: str, here: bool = True) -> "Device":
        """`warp-cpu` runs all of the GPU's code on the CPU, slowly, for testing it.

        A device that isn't `here` is not looked for.
        """
        if (name := given.strip().lower()) == "cpu":
            return CPU
        if not (gpu := re.fullmatch(r"cuda(?::([0-9]{1,3}))?", name)) and name != "warp-cpu":
            raise InputError(unknown("device", given, ["cpu", "cuda", "cuda:1", "warp-cpu"]))
        if here:
            if gpu:
                _check_gpu(name, int(gpu[1] or 0))
            _check_warp(name)
        place = f"cuda:{int(gpu[1] or 0)}" if gpu else "cpu"
        return cls(name, place, place)


CPU = Device()


def use_one_thread(unless_chosen: bool = False) -> None:
    """For NumPy and torch, before they are imported. On a busy machine, their threads spin waiting for each other."""
    if not (unless_chosen and os.environ.keys() & _THREADS):
        os.environ.update(dict.fromkeys(_THREADS, "1"))


def _check_warp(name: str) -> None:
    if not find_spec("mujoco_warp"):
        raise Unavailable(f'--device {name} needs MuJoCo Warp: pip install ".[cuda]" in playact\'s folder. {_WITHOUT}')


def _check_gpu(name: str, index: int) -> None:
    import torch

    if index >= (count := torch.cuda.device_count()):
        why = "torch finds no NVIDIA GPU here" if torch.version.cuda else "this build of torch has no CUDA"
        why = f"the last GPU here is cuda:{count - 1}" if count else why
        raise Unavailable(f"--device {name} can't be used: {why}. {_WITHOUT}")
