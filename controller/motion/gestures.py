"""What each intent needs of a thing that lies against one palm: where it goes, and how the hands are turned."""

from typing import NamedTuple

import numpy as np

from ..body import Vec3
from .arms import Arm

_GAP, _PRESS = 0.07, -0.014  # of the other palm from the thing, before it touches and when it does [m]


class Key(NamedTuple):
    """A moment of a gesture. Its arm's `palm` is where the thing's `point` goes."""

    seconds: float  # to get there
    arm: Arm
    point: str = "centre"
    stay: float = 0.0  # [s]; the key that is `held` also stays for the keyframe's hold
    held: bool = False
    other: float | None = None  # the other palm's gap from the thing's face [m]
    rub: Vec3 = (0, 0, 0)  # how far that palm swings, in the chest's frame [m]


class Gesture(NamedTuple):
    """The gesture model supplies the rest: the trunk, the head, the elbow, the timing, and the hand's sway."""

    keys: tuple[Key, ...]
    bow: tuple[float, float]  # the range of the head's pitch through the hold [rad]
    slack: float = 0.0  # how far the hand may stray from its place [m]
    like: str | None = None  # if it has no mocap: the intent whose trunk and head it is taught
    steadied: float = np.inf  # a thing this wide gets the other hand at its edge [m]
    longest: float = np.inf  # of a hold: a longer keyframe is several sips or bites [s]
    rounds: int = 1  # at least


def _thumb(anchor: str, at: Vec3, fingers: Vec3, thumb: Vec3, elbow: Vec3 = (0.1, 0.6, -1)) -> Arm:
    """For a thing that stands along the thumb, as a cup does."""
    return Arm(anchor, at, fingers, tuple(np.cross(thumb, fingers).tolist()), elbow)


BEFORE = _thumb("chest", (0.33, 0, 0.17), (1, -0.1, 0.15), (0, 0, 1))
FACE_UP = Arm("chest", (0.33, 0, 0.15), (0.85, -0.45, 0.25), (0.3, 0.15, -1), (0, 0.6, -1))  # for a flat thing
_NEAR_MOUTH = _thumb("head", (0.16, 0, 0.05), (0.45, -0.9, 0.05), (-0.1, 0, 1), (0.5, 0.5, -1))
_SIPPING = _thumb("head", (0.106, 0, 0.08), (0.2, -0.95, 0.14), (-0.6, 0, 0.8), (0.6, 0.6, -1))
_BITING = _thumb("head", (0.112, 0, 0.07), (0.25, -0.85, 0.4), (-0.3, 0.35, 0.85), (0.5, 0.5, -1))
_HELD_OUT = _thumb("chest", (0.44, 0.08, 0.14), (1, -0.15, 0), (0, 0, 1))
_TIPPED = _thumb("chest", (0.44, 0.04, 0.18), (1, -0.15, -0.1), (-0.17, -1, -0.25), (0, 1, -0.4))
_AT_EAR = Arm("head", (0.03, 0.095, 0.13), (-0.8, 0, 0.75), (0, 1, 0), (0.7, 0.35, -1))
_BY_EAR = _AT_EAR._replace(palm=(0.09, 0.17, 0.11))
_FRAMING = Arm("head", (0.38, 0, 0.12), (0.15, -0.8, 0.6), (1, 0.1, -0.1), (0.3, 0.6, -1))
_READING = Arm("chest", (0.35, 0, 0.26), (0.75, -0.25, 0.6), (0.6, 0, -0.8), (0, 0.6, -1))
_PEERED_AT = _thumb("chest", (0.34, 0.02, 0.33), (0.8, -0.4, 0.45), (-0.5, 0, 0.9))
_TURNED_IN, _TURNED_OUT = (_thumb("chest", _PEERED_AT.palm, _PEERED_AT.fingers, (-0.4, y, 0.7)) for y in (-0.5, 0.8))
_OFFERED = _thumb("chest", (0.58, 0.08, 0.18), (1, -0.1, 0.05), (0, 0, 1))
_ALOFT = _thumb("chest", (0.4, 0.17, 0.68), (1, -0.15, 0.35), (-0.3, 0, 1), (0.5, 0.6, -1))
_WATCHING = 0.3, 0.5  # the hands


def _taps(count: int, seconds: float) -> Gesture:
    tap = Key(seconds, BEFORE, other=_PRESS, stay=0.12), Key(seconds, BEFORE, other=0.05)
    keys = Key(0.9, BEFORE, other=_GAP), *tap * count, Key(0.1, BEFORE, other=0.05, held=True)
    return Gesture(keys, _WATCHING, like="read")


GESTURES = {
    "drink": Gesture(
        (Key(0.9, _NEAR_MOUTH, "rim"), Key(0.6, _SIPPING, "rim", held=True), Key(0.6, _NEAR_MOUTH, "rim")),
        (-0.5, -0.16),
        longest=3.0,
    ),
    "eat": Gesture(
        (Key(0.8, _NEAR_MOUTH, "face"), Key(0.35, _BITING, "face", held=True)), (-0.1, 0.15), longest=0.7, rounds=2
    ),
    "pour": Gesture((Key(0.9, _HELD_OUT), Key(1.1, _TIPPED, held=True), Key(0.9, _HELD_OUT)), _WATCHING, like="read"),
    "call": Gesture(
        (Key(1.0, _BY_EAR, "face"), Key(0.45, _AT_EAR, "face", held=True), Key(0.35, _BY_EAR, "face")), (-0.15, 0.25)
    ),
    "photo": Gesture((Key(1.3, _FRAMING, held=True),), (0.0, 0.15), steadied=0.0),
    "read": Gesture((Key(1.1, _READING, held=True),), (0.42, 0.6), slack=0.03, steadied=0.11),
    "inspect": Gesture(
        tuple(Key(0.9, arm, stay=0.2, held=arm is _PEERED_AT) for arm in (_TURNED_IN, _TURNED_OUT, _PEERED_AT)),
        _WATCHING,
        like="read",
    ),
    "pass": Gesture((Key(1.1, _OFFERED, held=True),), (0.0, 0.25), slack=0.03),
    "offhand": Gesture(
        (Key(1.0, BEFORE, other=_GAP), Key(0.6, BEFORE, stay=0.5, other=_PRESS)), _WATCHING, like="read"
    ),
    "lift": Gesture((Key(1.4, _ALOFT, held=True),), (-0.4, -0.2), like="drink"),
    "switch_on": _taps(1, 0.4),
    "knock": _taps(3, 0.17),
    "wipe": Gesture(
        (
            Key(0.9, BEFORE, other=_GAP),
            Key(0.5, BEFORE, stay=1.0, held=True, other=_PRESS, rub=(0.035, 0, 0)),
            Key(0.4, BEFORE, other=_GAP),
        ),
        _WATCHING,
        like="read",
    ),
}
