"""A file's joints and their motion, whatever its format. Axes and units are still the file's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller.arrays import Array
from ..controller.documents import normal
from ..controller.errors import InputError, unknown

MAX_BYTES, MAX_JOINTS, MAX_FRAMES, MAX_DEPTH = 200_000_000, 5000, 200_000, 200
Y_UP = np.array([0.0, 1.0, 0.0])
_RATES = 24, 240  # between which sparse or dense keys are sampled [1 / s]


class Local(NamedTuple):
    """In the parent's frame. The first row is the file's rest pose, and the others are the frames."""

    position: Array
    rotation: Rotation
    scale: Array


class Joint(NamedTuple):
    name: str
    parent: int | None
    local: Callable[[], Local]  # faces and fingers are most of a rig, and are never worked out


class Track(NamedTuple):
    """A joint in the world."""

    position: Array
    rotation: Rotation

    def at(self, frames: slice) -> "Track":
        return Track(self.position[frames], self.rotation[frames])


@dataclass(frozen=True)
class Armature:
    joints: list[Joint]
    fps: float
    up: Array | None  # as the file states it

    def __post_init__(self) -> None:
        if len(self.joints) > MAX_JOINTS:
            raise InputError(f"it has {len(self.joints)} joints, and the limit is {MAX_JOINTS}")

    def line(self, joint: int) -> list[int]:
        """The joint, its parent, and so on."""
        line = [joint]
        while (parent := self.joints[line[-1]].parent) is not None:
            if len(line) == MAX_DEPTH:
                raise InputError(f"its joints are nested more than {MAX_DEPTH} deep")
            line.append(parent)
        return line

    def tracks(self, wanted: Iterable[int]) -> dict[int, Track]:
        """With the rest pose as the first row."""
        tracks: dict[int, Track] = {}
        scales: dict[int, Array] = {}
        for joint in (joint for end in wanted for joint in self.line(end)[::-1] if joint not in tracks):
            position, rotation, scales[joint] = self.joints[joint].local()
            if (parent := self.joints[joint].parent) is not None:
                origin, frame = tracks[parent]
                position, rotation = origin + frame.apply(position * scales[parent]), frame * rotation
                scales[joint] = scales[joint] * scales[parent]
            tracks[joint] = Track(position, rotation)
        return tracks


def chosen_take(names: Sequence[str], take: str | None) -> int:
    """A file with one animation needs no name."""
    if not names:
        raise InputError("it holds no animation")
    if len(names) == 1:
        return 0
    if take is None:
        raise InputError(f"it holds {len(names)} animations. Name one with --take: {', '.join(names)}")
    for spelt in (normal, lambda name: normal(name.rpartition("|")[2])):  # Blender writes "Armature|Walk"
        if normal(take) in (known := list(map(spelt, names))):
            return known.index(normal(take))
    raise InputError(unknown("animation", take, names).removesuffix("."))


def frame_times(keys: Iterable[Array], first: float, last: float) -> tuple[Array, float]:
    """An even grid as fine as the densest of these keys [s], and its rate."""
    spacing = min((float(np.median(np.diff(times))) for times in keys if len(times) > 1), default=1)
    rate = float(np.clip(round(1 / max(spacing, 1e-9), 2), *_RATES))
    if not 0 <= (last - first) * rate < MAX_FRAMES:
        raise InputError(f"it has more than the limit of {MAX_FRAMES:,} frames")
    return first + np.arange(round((last - first) * rate) + 1) / rate, rate
