"""What the tracker practises: episodes of every skill, end to end."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.progress import track

from ..controller import boxes
from ..controller.arrays import Array, resample
from ..controller.heightmap import Reliefs
from ..controller.motion import pose
from ..controller.motion.model import MotionModel
from ..controller.reference import reference
from .episodes import Episode

PIECES = 8  # boxes of furniture in an episode
_ROOM = 9.0  # the side of an episode's relief [m]
_ABSENT = np.array([0, 0, -5, 0.1, 0.1, 0.1, 0])


class Rehearsal(NamedTuple):
    """Episodes end to end. An episode is a chain of motions, each of which the tracker can't see beyond."""

    frames: Array
    episode: Array  # of each frame
    motion_end: Array  # the last frame of each frame's motion
    label: Array  # which kind of motion each frame is, and roughly how far through it
    furniture: Array  # (episodes, PIECES) boxes
    heights: Array
    origins: Array

    @classmethod
    def load(cls, folder: Path) -> "Rehearsal":
        """Mapped, so that worker processes share one copy."""
        return cls(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in cls._fields))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, array in zip(self._fields, self):
            np.save(folder / f"{name}.npy", array)


MOTIONS = (
    "walk",
    "stand",
    "sit",
    "seated",
    "stand up",
    "reach",
    "lie",
    "lying",
    "sit up",
    "lift",
    "carry",
    "set down",
    "roll",
    "swivel",
    "posed standing",
    "posed seated",
    "posed lying",
)
PARTS = 6  # of a motion, in a label


MIX: dict[Callable[[Episode], None], float] = {
    Episode.walk: 0.24,
    Episode.idle: 0.07,
    Episode.sit: 0.22,
    Episode.reach: 0.07,
    Episode.lie: 0.22,
    Episode.roll: 0.04,
    Episode.carry: 0.14,
}


def _clutter(trail: Array, rng: np.random.Generator) -> Array:
    """Walls and furniture clear of the way. They are never touched, so they need only show in the heightmap."""
    count = rng.integers(0, 40)
    centres = trail[rng.integers(len(trail), size=count)] + rng.normal(0, 1.0, (count, 2))
    half = np.c_[rng.uniform(0.05, 0.5, count), rng.uniform(0.1, 1.2, count), rng.uniform(0.15, 0.8, count)]
    clutter = np.c_[centres, half[:, 2], half, rng.uniform(0, np.pi, count)]
    return clutter[boxes.distances(clutter, trail).min(0) > rng.uniform(0.25, 0.45)]


def rehearse(model: MotionModel, episodes: int, seed: int) -> Rehearsal:
    rng = np.random.default_rng(seed)

    def drawn(kind: int) -> Episode:
        list(MIX)[kind](episode := Episode(model, rng))
        return episode

    return staged(map(drawn, track(rng.choice(len(MIX), episodes, p=list(MIX.values())), "Drawing episodes")), rng)


def staged(episodes: Iterable[Episode], rng: np.random.Generator) -> Rehearsal:
    references, owners, labels, furniture, reliefs = [], [], [], [], []
    for episode in (episode for episode in episodes if episode.motions):
        for name, motion in episode.motions:
            references.append(reference(motion))
            owners.append(len(furniture))
            labels.append(MOTIONS.index(name) * PARTS + np.arange(len(motion.poses)) * PARTS // len(motion.poses))
        trail = resample(np.concatenate([motion.poses[:, pose.PLACE[:2]] for _, motion in episode.motions]), 0.1)
        furniture.append(np.array([*episode.furniture, *[_ABSENT] * PIECES][:PIECES]))
        corner = (trail.min(0) + trail.max(0) - _ROOM) / 2
        reliefs.append(Reliefs.of(np.r_[furniture[-1], _clutter(trail, rng)], corner, np.full(2, _ROOM)))
    lengths = [len(frames) for frames in references]
    return Rehearsal(
        np.concatenate(references),
        np.repeat(owners, lengths),
        np.repeat(np.cumsum(lengths) - 1, lengths),
        np.concatenate(labels),
        np.array(furniture),
        *Reliefs.stacked(reliefs),
    )
