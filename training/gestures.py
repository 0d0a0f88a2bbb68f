"""Intents as they were captured: each time that a thing is raised, held and lowered. Some clips are held out."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.interpolate import make_interp_spline

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.motion import pose
from ..controller.motion.gesture_model import ARRIVES, LEAVES
from .captions import words
from .corpus import catalogued, retargeted

PHASES = np.linspace(0, 1, 31)
_HELD_OUT = 4  # the second clip of an intent, and every fourth after it


class Captured(NamedTuple):
    intent: str
    clip: str
    caption: str
    poses: Array  # at the PHASES, with the thing in the left hand
    seconds: Array  # of raising, holding and lowering
    held_out: bool


def in_phase(poses: Array, times: Sequence[float] | Array, hand: str) -> Array:
    """Poses at the PHASES, from when a gesture begins, arrives, leaves and ends [s]; mirrored into the left hand."""
    frames = np.interp(PHASES, [0, ARRIVES, LEAVES, 1], times) * FPS
    poses = make_interp_spline(np.arange(len(poses)), poses, 1)(frames.clip(0, len(poses) - 1))
    return poses if hand == "left" else pose.mirrored(poses)


def captured(data: Path, cache: Path) -> Iterator[Captured]:
    labelled = {clip for rows in words("gestures").values() for clip, *_ in rows}
    rows = {clip: row for row in catalogued(data) if (clip := row["file"].split(".")[0]) in labelled}
    poses = retargeted(data, list(rows.values()), cache)
    for intent, clips in words("gestures").items():
        for index, (clip, hand, caption, spans) in enumerate(clips):
            for times in spans if clip in rows else ():
                own = in_phase(poses[rows[clip]["file"]], times, hand)
                yield Captured(intent, clip, caption, own, np.diff(times), index % _HELD_OUT == 1)
