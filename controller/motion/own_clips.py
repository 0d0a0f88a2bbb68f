"""The tensors of a user's skill: its clips and its stride. The weights beside them are named as a tracker's are."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .model import Traits
from .own_gait import Stride
from .pose import Motion


class OwnClip(NamedTuple):
    motion: Motion  # with its planted feet held still
    captured: Array  # the same frames, as they were retargeted


class Material(NamedTuple):
    clips: list[OwnClip]
    stride: Stride | None

    def tensors(self) -> dict[str, Array]:
        tensors = {}
        for index, (motion, captured) in enumerate(self.clips):
            parts = {"poses": motion.poses, "planted": motion.planted, "captured": captured}
            tensors |= {f"clip.{index}.{name}": part for name, part in parts.items()}
        tensors |= (
            {f"stride.{name}": np.array(part) for name, part in self.stride._asdict().items()} if self.stride else {}
        )
        return {name: np.asarray(tensor, order="C") for name, tensor in tensors.items()}

    @classmethod
    def of(cls, tensors: Mapping[str, Array]) -> "Material":
        clips = [
            OwnClip(Motion(tensors[f"clip.{i}.poses"], tensors[f"clip.{i}.planted"]), tensors[f"clip.{i}.captured"])
            for i in range(sum(name.endswith(".captured") for name in tensors))
        ]
        if "stride.series" not in tensors:
            return cls(clips, None)
        traits = Traits(*tensors["stride.traits"].tolist())
        return cls(clips, Stride(tensors["stride.series"], traits, float(tensors["stride.travel"])))
