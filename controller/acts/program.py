"""What passes between the state machine and an act."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .. import body
from ..arrays import Array
from ..physics import Grip
from ..script import Keyframe
from ..skills import Cause, Failure
from .approaches import Approach

T = TypeVar("T")
# For each control step that a program wants taken, it yields the reference's lookahead and the pose of its load; or,
# with no reference, the servos' targets.
Steps = Generator[tuple[Array, Array] | Array, None, T]


class Cue(NamedTuple):
    keyframe: Keyframe
    failures: int  # of earlier tries that no discovery explains
    onward: (
        Callable[[Array], Iterator[Approach[Any]]] | None
    )  # for a walk: the next keyframe's approaches, from a stance

    def choose(self, approaches: Iterator[T]) -> T:
        """After each failure, the next best."""
        if not (best := list(islice(approaches, self.failures + 1))):
            raise Failure(Cause.OUT_OF_REACH, f"{self.keyframe.object} is out of reach from here")
        return best[self.failures % len(best)]


class Success(NamedTuple):
    thing: str | None
    held: slice  # frames of the try
    point: int = body.PELVIS  # of `kinematics`: the one that has a target
    target: Array | None = None
    contact_error: float | None = None
    note: str | None = None  # on what was done otherwise than asked
    followed: bool | None = None  # whether the caption was acted, if there is one
    intent: str | None = None  # of a use: what its words were taken for
    phases: tuple[tuple[str, int], ...] = ()  # approach, act and hold, each with its first frame


class Frames(NamedTuple):
    """Control steps: each row holds the servo targets and the grip, and the state that they led to."""

    ctrl: Array
    qpos: Array
    qvel: Array
    grips: list[Grip | None]


@dataclass(frozen=True)
class Stretch:
    """What happened while following one motion."""

    points: Array  # see `kinematics`
    planned: Array  # the reference's poses
    contacts: Array  # rows of (frame, segment, other body)
    drifted: bool

    def touching(self, segments: Iterable[int], other: int) -> Array:
        """For each frame."""
        frame, segment, touched = self.contacts.T
        return np.bincount(frame[np.isin(segment, list(segments)) & (touched == other)], minlength=len(self.points)) > 0
