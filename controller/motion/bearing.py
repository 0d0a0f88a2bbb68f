"""How the body is carried: each style's timing, footsteps and trunk, laid over whatever the networks give."""

from enum import Flag, auto
from typing import NamedTuple

import numpy as np

from ..arrays import Array, ease
from ..body import FPS, SIDE_SIGN
from . import pose

_PITCH, _CHEST_PITCH, _HEAD_PITCH = (part[pose.PITCH] for part in (pose.TILT, pose.CHEST, pose.HEAD))
_STIRRING = 0.6  # over which a sway starts and stops [s]
_BEAT = 1.7  # [Hz]
_NODDING_OFF, _STARTING_UP = 2.6, 0.5  # [s]


class Activity(Flag):
    WALKING = auto()
    STANDING = auto()
    SEATED = auto()
    SUPINE = auto()
    ON_SIDE = auto()


class Bearing(NamedTuple):
    """Angles are in radians, and lengths in metres."""

    pace: float = 0.92  # of sitting down, standing up and reaching
    slump: float = 0.0  # of the chest
    bow: float = 0.0  # of the head
    tilt: float = 0.0  # of the head, sideways
    reel: float = 0.0  # how far the trunk sways
    glance: float = 0.0  # how far the head turns from side to side
    bob: float = 0.0  # how far it nods to a beat
    doze: float = 0.0  # how far it sinks, before it starts up again
    # On the feet:
    lean: float = 0.0  # of the pelvis
    crouch: float = 0.0
    elbows: float = 0.0  # their bend
    akimbo: float = 0.0  # how far the arms are held out
    # Seated:
    forward: float = 0.05  # lean of the pelvis
    recline: float = 0.6  # the wish to lean back, from 0 to 1
    # Walking:
    step: float = 0.56
    period: float = 0.58  # of a step [s]
    swing: float = 1.0  # of the arms, against the performer's
    bounce: float = 0.0
    swagger: float = 0.0  # how far the chest rolls with each step
    lift: float = 0.0  # of a swinging foot, beyond the usual
    uneven: float = 0.0  # the spread of the steps' times, as a share
    limp: float = 0.0  # the share by which one step is quicker, and the other slower
    stagger: float = 0.0  # off the route
    haste: float = 0.0  # the way over which a corner is cut


_POSTURES = {
    "neutral": Bearing(glance=0.08),
    "happy": Bearing(1.0, -0.1, -0.2, 0.08, reel=0.05, glance=0.2, bob=0.07, elbows=0.2, forward=0.14, recline=0.4),
    "angry": Bearing(1.1, 0.12, 0.12, lean=0.06, elbows=0.6, akimbo=0.42, forward=0.2, recline=0),
    "hurried": Bearing(1.15, -0.06, -0.1, glance=0.1, lean=0.08, elbows=0.4, forward=0.32, recline=0),
    "tired": Bearing(0.78, 0.24, -0.1, 0.2, 0.05, doze=0.5, lean=0.1, crouch=0.01, elbows=-0.15, forward=0, recline=1),
    "sad": Bearing(0.76, 0.15, 0.6, 0.04, elbows=-0.1, forward=0.15, recline=0),
    "stressed": Bearing(1.0, 0.06, 0.05, glance=0.6, elbows=0.4, forward=0.28, recline=0),
    "drunk": Bearing(0.82, -0.1, 0.05, 0.2, reel=0.21, glance=0.2, akimbo=0.25, forward=0.16, recline=0),
    "relaxed": Bearing(0.85, -0.1, -0.1, 0.06, glance=0.3, lean=-0.05, forward=0, recline=1),
}
_GAITS: dict[str, dict[str, float]] = {
    "neutral": {},
    "happy": {"step": 0.58, "period": 0.52, "swing": 1.7, "bounce": 0.085, "lift": 0.03, "swagger": 0.09},
    "angry": {"step": 0.58, "period": 0.53, "swing": 1.0, "lift": 0.04, "swagger": 0.08},
    "hurried": {"step": 0.57, "period": 0.47, "swing": 1.3, "haste": 0.5},
    "tired": {"step": 0.38, "period": 0.76, "swing": 0.6, "uneven": 0.05},
    "sad": {"step": 0.41, "period": 0.74, "swing": 0.35},
    "stressed": {"step": 0.44, "period": 0.52, "swing": 0.5, "uneven": 0.06},
    "drunk": {"step": 0.5, "period": 0.6, "uneven": 0.16, "stagger": 0.3},
    "relaxed": {"step": 0.56, "period": 0.68, "swing": 1.4, "swagger": 0.08},
}
BEARINGS = {style: posture._replace(**_GAITS[style]) for style, posture in _POSTURES.items()}


def wave(times: Array, hertz: float, rng: np.random.Generator) -> Array:
    """An irregular swing between about -1 and 1."""
    phases, rates = rng.uniform(0, 2 * np.pi, 2), hertz * rng.uniform([0.85, 1.5], [1.15, 2.0])
    return np.sin(2 * np.pi * np.outer(times, rates) + phases) @ [0.85, 0.3]


def stirring(frames: int) -> Array:
    """1, but for a gentle start and end."""
    return ease(np.minimum(np.arange(frames), np.arange(frames)[::-1]) / (_STIRRING * FPS))


def borne(
    poses: Array,
    bearing: Bearing,
    activity: Activity | None,
    rng: np.random.Generator,
    share: float,
    room: Array | float = 1.0,
) -> Array:
    """Decoded poses, in a `share` of a bearing. With no activity they are between two, and only stoop.

    As `room` falls from 1 to 0, they keep their arms in, and stop leaning and swaying.
    """
    change, times = np.zeros_like(poses), np.arange(len(poses)) / FPS
    change[:, _CHEST_PITCH], change[:, _HEAD_PITCH] = bearing.slump, bearing.bow
    change[:, pose.HEAD[pose.ROLL]] = bearing.tilt
    if activity == Activity.SEATED:
        forward = bearing.forward * (1 - ease((bearing.recline - 0.6) / 0.4))
        change[:, _PITCH] += forward
        change[:, _CHEST_PITCH] -= 0.4 * forward
    elif activity:
        change[:, _PITCH], change[:, pose.HEIGHT] = room * bearing.lean, -bearing.crouch
        change[:, pose.SHOULDER[:, pose.ROLL]] = np.outer(room, bearing.akimbo * SIDE_SIGN)
    if activity:
        alive, sway = stirring(len(poses)), room * bearing.reel * wave(times, 0.33, rng)
        change[:, pose.CHEST[pose.ROLL]] += alive * sway
        change[:, pose.HEAD[pose.ROLL]] += alive * np.roll(sway, FPS // 4)
        change[:, _CHEST_PITCH] += alive * 0.6 * bearing.reel * wave(times, 0.25, rng)
        looking = alive * bearing.glance * np.tanh(2.5 * wave(times, 0.3, rng))
        change[:, pose.HEAD[pose.TWIST]] += looking
        change[:, pose.CHEST[pose.TWIST]] += 0.2 * looking
        since = (times + rng.uniform(0, _NODDING_OFF)) % (_NODDING_OFF + _STARTING_UP)
        sunk = alive * bearing.doze * (ease(since / _NODDING_OFF) - ease((since - _NODDING_OFF) / _STARTING_UP))
        change[:, [_CHEST_PITCH, _HEAD_PITCH]] += np.outer(sunk, [0.15, 1]) / (1 + (activity == Activity.WALKING))
        if activity != Activity.WALKING:  # the steps are the beat
            beat = alive * bearing.bob * np.sin(np.pi * _BEAT * times) ** 2
            change[:, _HEAD_PITCH] += 1.5 * beat
            change[:, pose.HEIGHT] -= 0.2 * beat * (activity == Activity.STANDING)
    hanging = 0.8 * (change[:, _PITCH] + change[:, _CHEST_PITCH])
    if activity in (Activity.WALKING, Activity.STANDING):
        elbows = room * bearing.elbows * (1 if activity == Activity.WALKING else 0.3)
        change[:, pose.ELBOW] = -np.reshape(elbows, (-1, 1))
        hanging -= 0.3 * elbows
    change[:, pose.SHOULDER[:, pose.PITCH]] -= hanging[:, None]
    return poses + share * change
