"""What each intent does with a thing that lies against one palm: where the thing goes, and how the hands are turned."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import UP, Array, unit
from ..body import Vec3
from . import arms, pose
from .arms import Arm
from .finishing import during, finished
from .pose import Motion

_GAP, _PRESS = 0.07, -0.006  # of the other palm from the thing, before it touches and when it does [m]


class InHand(NamedTuple):
    """A thing, in the frame of the hand that holds it."""

    side: int
    centre: Array
    half_size: Array  # along the hand's axes
    mass: float

    def point(self, name: str) -> Array:
        """Its "centre"; its "face", opposite the palm; or its "rim", where the face ends on the side of the thumb."""
        thumb, across = self.half_size[0] * (name == "rim"), self.half_size[1] * (name != "centre")
        return self.centre + np.array([thumb, -body.SIDE_SIGN[self.side] * across, 0])


class Key(NamedTuple):
    """A moment of an intent. Its arm's `palm` is where the thing's `point` goes."""

    seconds: float  # to get there
    arm: Arm
    point: str = "centre"
    stay: float = 0.0  # [s]; the first key that is `held` also stays for the keyframe's hold
    held: bool = False
    bow: float = 0.0  # of the head [rad]
    other: float | None = None  # the other palm's gap from the thing's face [m]
    rub: Vec3 = (0, 0, 0)  # how far that palm swings, in the chest's frame [m]


def _thumb(anchor: str, at: Vec3, fingers: Vec3, thumb: Vec3, elbow: Vec3 = (0.1, 0.6, -1)) -> Arm:
    """For a thing that stands along the thumb, as a cup does."""
    return Arm(anchor, at, fingers, tuple(np.cross(thumb, fingers).tolist()), elbow)


def _shown(at: Vec3, fingers: Vec3, back: Vec3) -> Arm:
    return Arm("chest", at, fingers, back, (0, 0.6, -1))


_MOUTH = (0.106, 0, 0.085)
_BEFORE = _thumb("chest", (0.33, 0, 0.17), (1, -0.1, 0.15), (0, 0, 1))
_NEAR_MOUTH = _thumb("head", (0.16, 0, 0.05), (0.45, -0.9, 0.05), (-0.1, 0, 1), (0.5, 0.5, -1))
_SIPPING = _thumb("head", _MOUTH, (0.25, -0.9, 0.28), (-0.72, 0, 0.66), (0.6, 0.9, -0.7))
_BITING = _thumb("head", (0.11, 0, 0.08), (0.25, -0.85, 0.5), (-0.3, 0.45, 0.85), (0.5, 0.5, -1))
_HELD_OUT = _thumb("chest", (0.44, 0.08, 0.14), (1, -0.15, 0), (0, 0, 1))
_TIPPED = _thumb("chest", (0.44, 0.04, 0.18), (1, -0.15, -0.1), (-0.17, -1, -0.25), (0, 1, -0.4))
_AT_EAR = Arm("head", (0.025, 0.095, 0.12), (-0.45, 0, 1), (0, 1, 0), (0.7, 0.35, -1))
_FRAMING = Arm("head", (0.4, 0, 0.14), (0.25, -0.5, 1), (1, 0.2, -0.15), (0.3, 0.6, -1))
_READING = _shown((0.33, 0.02, 0.21), (0.7, -0.5, 0.55), (0.6, 0, -0.8))
_PEERED_AT = _thumb("chest", (0.34, 0.02, 0.38), (0.8, -0.4, 0.45), (-0.5, 0, 0.9))
_TURNED_IN, _TURNED_OUT = (_thumb("chest", _PEERED_AT.palm, _PEERED_AT.fingers, (-0.4, y, 0.7)) for y in (-0.7, 0.7))
_OFFERED = _thumb("chest", (0.6, 0.1, 0.2), (1, -0.1, 0.05), (0, 0, 1))
_ALOFT = _thumb("chest", (0.4, 0.17, 0.68), (1, -0.15, 0.35), (-0.3, 0, 1), (0.5, 0.6, -1))


def _taps(count: int, seconds: float) -> tuple[Key, ...]:
    tap = Key(seconds, _BEFORE, bow=0.4, other=_PRESS, stay=0.12), Key(seconds, _BEFORE, bow=0.4, other=0.05)
    return (Key(0.9, _BEFORE, bow=0.4, other=_GAP), *tap * count, Key(0.1, _BEFORE, bow=0.4, other=0.05, held=True))


_BITE = Key(0.5, _BITING, "face", 0.5), Key(0.5, _NEAR_MOUTH, "face", 0.4)
GESTURES: dict[str, tuple[Key, ...]] = {
    "drink": (
        Key(1.0, _NEAR_MOUTH, "rim"),
        Key(0.8, _SIPPING, "rim", held=True, bow=-0.22),
        Key(0.7, _NEAR_MOUTH, "rim"),
    ),
    "eat": (Key(1.0, _NEAR_MOUTH, "face"), *_BITE, _BITE[0]._replace(stay=0, held=True), _BITE[1]),
    "pour": (Key(0.9, _HELD_OUT, bow=0.35), Key(1.1, _TIPPED, held=True, bow=0.35), Key(0.9, _HELD_OUT, bow=0.3)),
    "call": (Key(1.3, _AT_EAR, "face", held=True),),
    "photo": (Key(1.3, _FRAMING, held=True),),
    "read": (Key(1.1, _READING, held=True, bow=0.5),),
    "inspect": tuple(
        Key(0.9, arm, bow=0.25, stay=0.2, held=arm is _PEERED_AT) for arm in (_TURNED_IN, _TURNED_OUT, _PEERED_AT)
    ),
    "pass": (Key(1.1, _OFFERED, held=True),),
    "offhand": (Key(1.0, _BEFORE, bow=0.35, other=_GAP), Key(0.6, _BEFORE, stay=0.5, bow=0.35, other=_PRESS)),
    "lift": (Key(1.4, _ALOFT, held=True, bow=-0.3),),
    "switch_on": _taps(1, 0.4),
    "knock": _taps(3, 0.17),
    "wipe": (
        Key(0.9, _BEFORE, bow=0.4, other=_GAP),
        Key(0.5, _BEFORE, stay=1.0, held=True, bow=0.4, other=_PRESS, rub=(0.035, 0, 0)),
        Key(0.4, _BEFORE, bow=0.4, other=_GAP),
    ),
}
_RETURN, _RUBBING = 1.1, 1.5  # [s], [Hz]


def _at(base: Array, key: Key, thing: InHand) -> Array:
    """The poses with the hands as in a key."""
    poses, side, arm = base.copy(), thing.side, key.arm
    poses[:, pose.HEAD] = (0, key.bow, 0)
    hand = pose.bone(np.array(arm.fingers, float), np.array(arm.back, float))
    offset = hand.apply((thing.point(key.point) - body.PALM) * [1, body.SIDE_SIGN[side], 1])
    poses = arms.held(poses, arm._replace(palm=tuple(arm.palm - offset)), side)
    if key.other is None:
        return poses
    beyond = -unit(np.array(arm.back)) * (thing.half_size[1] + body.PALM_HALF_SIZE[1] + key.other)
    palm, flip = np.add(arm.palm, beyond), np.array([1, -1, 1])
    facing = Arm(arm.anchor, tuple(palm * flip), tuple(flip * arm.fingers), tuple(-flip * arm.back), arm.elbow)
    return arms.held(poses, facing._replace(beat=key.rub, hertz=_RUBBING), 1 - side)


def _schedule(intent: str, hold: float, pace: float) -> Array:
    """For each key: when the move to it begins and ends, and when it is left [s]."""
    spans = [(key.seconds / pace, key.stay + hold * key.held) for key in GESTURES[intent]]
    ends = np.cumsum(spans).reshape(-1, 2)
    return np.c_[np.r_[0, ends[:-1, 1]], ends]


def duration(intent: str, hold: float, pace: float) -> float:
    return float(_schedule(intent, hold, pace)[-1, -1]) + _RETURN * (intent != "offhand")


def handle(start: Array, base: Motion, intent: str, thing: InHand, hold: float, pace: float) -> tuple[Motion, slice]:
    """Laid over a `base` that holds the thing ready and lasts its `duration`. Also gives the frames of the hold.

    A change of hands ends with both palms on the thing.
    """
    times, schedule, keys = np.arange(len(base.poses)) / body.FPS, _schedule(intent, hold, pace), GESTURES[intent]
    poses = base.poses.copy()
    for key, (begins, arrives, _) in zip(keys, schedule):
        poses += during(times, begins, arrives) * (_at(base.poses, key, thing) - poses)
    if intent != "offhand":
        poses += during(times, schedule[-1, -1], times[-1]) * (base.poses - poses)
    press = np.zeros((len(times), 2, 3))
    press[:, thing.side] = thing.mass * body.GRAVITY * UP
    held = schedule[next((index for index, key in enumerate(keys) if key.held), -1), 1:]
    return finished(start, replace(base, poses=poses, press=press), clear_arms=False), slice(
        *np.round(held * body.FPS).astype(int).tolist()
    )


def on_surface(motion: Motion, held: slice, intent: str, side: int, normal: Array) -> None:
    """Turns the hold of a reach into three knocks, or into wiping."""
    frames = held.stop - held.start
    phase, poses = np.linspace(0, 1, frames)[:, None], motion.poses[held]
    points, orientations = pose.skeleton(poses)
    if intent == "knock":
        away = np.sin(2 * np.pi * phase) ** 2
        shift = 0.06 * away * normal
        assert motion.press is not None
        motion.press[held, side] *= 1 - np.minimum(3 * away, 1)
    else:
        sideways = unit(
            np.cross(normal, UP if abs(normal[2]) < 0.7 else pose.yawed(poses[0, pose.YAW]).apply([1, 0, 0]))
        )
        shift = 0.09 * np.sin(np.pi * phase) ** 0.5 * np.sin(2 * np.pi * phase * round(frames / body.FPS)) * sideways
    hinge, hand = (
        Rotation.from_quat(orientations[:, part[side]], scalar_first=True) for part in (body.ARMS, body.HANDS)
    )
    pose.set_arm(poses, side, points[:, body.HANDS[side]] + shift, hinge.apply([0, 1.0, 0]), hand)
