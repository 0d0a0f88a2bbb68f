"""Carrying out an intent: a decoded way of moving, with the hands placed so that the thing gets where it must."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import UP, Array, unit
from . import arms, pose
from .arms import Arm
from .finishing import during, finished, timeline
from .gesture_model import ARRIVES, LEAVES, Way
from .gestures import BEFORE, FACE_UP, GESTURES, Key
from .pose import Motion

_RETURN, _SITTING_UP, _RUBBING = 1.1, 1.4, 1.5  # [s], [s], [Hz]
_TEMPOS = 0.8, 1.35  # the range of a decoded move's time, against that of its keys
_TRUNK_PLAY, _HEAD_PLAY = 0.12, 0.25  # the most that is taken of a decoded turn [rad]
_STOOP, _STRAIGHTENING = (-0.15, 0.3), 0.4  # the pitch of a chest at work, and the most that it changes for that [rad]
_CURL = 0.4  # of the chest in sitting up. With a straight back, it is the legs that rise [rad]
_FLAT, _BESIDE = 0.025, 0.022  # half a flat thing's thickness; from a thing's edge to the palm that steadies it [m]
_ROUND = 5.0  # about how long a sip or a bite takes, with the pause after it [s]
_FLIP = np.array([1, -1, 1])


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


def rounds_of(intent: str, hold: float) -> list[float]:
    """The hold of each time that the thing is raised [s]."""
    gesture = GESTURES[intent]
    repeats = round(hold / _ROUND) if hold > gesture.longest else 1
    return [min(hold, gesture.longest)] * max(gesture.rounds, repeats)


def _opposite(arm: Arm, key: Key, thing: InHand) -> Arm:
    """The other arm, with its palm to the thing's face."""
    fingers = unit(np.array(arm.fingers, float))
    back = unit(arm.back - fingers * (fingers @ arm.back))
    palm = arm.palm - back * (thing.half_size[1] + body.PALM_HALF_SIZE[1] + (key.other or 0))
    own = _FLIP * fingers - back * (back @ (_FLIP * fingers))
    return Arm(
        arm.anchor,
        tuple(_FLIP * palm),
        tuple(_FLIP * own),
        tuple(-_FLIP * back),
        arm.elbow,
        beat=key.rub,
        hertz=_RUBBING,
    )


def _steadying(arm: Arm, hand: Rotation, thing: InHand) -> Arm:
    """The other arm, with its palm at the thing's far edge."""
    edge = np.abs(hand.as_matrix()[1]) @ thing.half_size
    (x, y, z), (ahead, _, up) = arm.palm, arm.fingers
    return Arm(arm.anchor, (x - 0.015, edge + _BESIDE - y, z - 0.025), (ahead + 0.2, 0, up), (0, 1, 0), arm.elbow)


@dataclass(frozen=True)
class Handling:
    """Raising a thing once, holding it there, and lowering it. A change of hands ends with both palms on it."""

    intent: str
    way: Way
    thing: InHand
    hold: float  # [s]
    pace: float

    @cached_property
    def _keys(self) -> tuple[Key, ...]:
        """A flat thing is tapped or wiped face up."""
        keys, flat = GESTURES[self.intent].keys, self.thing.half_size[1] < _FLAT and self.intent != "offhand"
        return tuple(key._replace(arm=FACE_UP) if flat and key.arm is BEFORE else key for key in keys)

    @cached_property
    def _held(self) -> int:
        return next((index for index, key in enumerate(self._keys) if key.held), len(self._keys) - 1)

    @cached_property
    def _schedule(self) -> Array:
        """For each key, and then for the return: when the move to it begins and ends, and when it is left [s]."""
        moves = np.array([*(key.seconds for key in self._keys), _RETURN * (self.intent != "offhand")])
        if not GESTURES[self.intent].like:
            for part, seconds in zip(np.split(moves, [self._held + 1]), self.way.seconds[::2]):
                part *= np.clip(seconds / part.sum(), *_TEMPOS)
        stays = [*(key.stay + self.hold * key.held for key in self._keys), 0]
        ends = np.cumsum(np.c_[moves / self.pace, stays]).reshape(-1, 2)
        return np.c_[np.r_[0, ends[:-1, 1]], ends]

    @property
    def seconds(self) -> float:
        return float(self._schedule[-1, -1])

    @property
    def frames(self) -> slice:
        """Of the hold."""
        return slice(*np.round(self._schedule[self._held, 1:] * body.FPS).astype(int).tolist())

    @cached_property
    def _busy(self) -> tuple[float, float]:
        """From when the hands are at work, until when [s]."""
        first = 0 if GESTURES[self.intent].like else self._held
        return self._schedule[first, 1], self._schedule[-2 if GESTURES[self.intent].like else self._held, 2]

    def share(self, frames: int) -> Array:
        """A column that rises to 1 as the hands get to work, and falls as they come back."""
        times, (arrives, leaves) = np.arange(frames) / body.FPS, self._busy
        return during(times, 0, arrives) - (0 if self.intent == "offhand" else during(times, leaves, times[-1]))

    def moves(self, poses: Array) -> list[Array]:
        """Views of the poses as the hands rise and, backwards, as they come down."""
        risen, falling = np.round(self._schedule[[0, -1], [1, 0]] * body.FPS).astype(int)
        return [poses[:risen]] if self.intent == "offhand" else [poses[:risen], poses[:falling:-1]]

    @property
    def key(self) -> Key:
        """Of the hold."""
        return self._keys[self._held]

    def _phase(self, times: Array) -> Array:
        """A hold that is longer than the decoded one goes back and forth through it."""
        arrives, leaves = self._busy
        passes = 2 * int((leaves - arrives) / self.way.seconds[1] / 2) + 1
        within = (1 - np.cos(np.pi * passes * np.clip((times - arrives) / (leaves - arrives), 0, 1))) / 2
        around = np.interp(
            times, [0, arrives, leaves, self.seconds + 1e-6], [0, ARRIVES, ARRIVES, ARRIVES + 1 - LEAVES]
        )
        return around + (LEAVES - ARRIVES) * within

    def _bearing(self, base: Array, decoded: Array, usual: Array, share: Array, seated: bool) -> Array:
        """The poses with the decoded trunk and head. `usual` is the decoded hold's mean."""
        poses, gesture = base.copy(), GESTURES[self.intent]
        own, mean = (pose.mirrored(rows) if self.thing.side else rows for rows in (decoded, usual))
        trunk = pose.CHEST if seated else np.r_[pose.TILT, pose.CHEST]
        poses[:, trunk] += share * _TRUNK_PLAY * np.tanh(own[:, trunk] / _TRUNK_PLAY)
        stoop = (poses[:, pose.TILT] + poses[:, pose.CHEST])[:, pose.PITCH]
        poses[:, pose.CHEST[pose.PITCH]] += share[:, 0] * (stoop.clip(*_STOOP) - stoop).clip(
            -_STRAIGHTENING, _STRAIGHTENING
        )
        head = 0.5 * mean[pose.HEAD].clip(-_HEAD_PLAY, _HEAD_PLAY)
        head[pose.PITCH] = np.clip(mean[pose.HEAD[pose.PITCH]], *gesture.bow)
        head = head + _HEAD_PLAY / 2 * np.tanh((own - mean)[:, pose.HEAD] / _HEAD_PLAY)
        if self._keys[0].arm.anchor == "head":  # a cup tips as far in a stoop as in leaning back
            head[:, pose.PITCH] -= 0.8 * (poses[:, pose.TILT] + poses[:, pose.CHEST])[:, pose.PITCH].clip(-0.3, 0.4)
        poses[:, pose.HEAD] += share * (head - poses[:, pose.HEAD])
        return poses

    def _placed(self, poses: Array, key: Key, elbow: Array, wrist: Array) -> Array:
        """The poses with the hands as in a key. The decoded `elbow` and `wrist` are in the chest's frame."""
        arm, thing, gesture = key.arm, self.thing, GESTURES[self.intent]
        hand = pose.bone(np.array(arm.fingers, float), np.array(arm.back, float))
        offset = hand.apply((thing.point(key.point) - body.PALM) * [1, body.SIDE_SIGN[thing.side], 1])
        if not gesture.like:
            towards = np.clip(wrist + hand.apply(body.PALM) + offset - arm.palm, -gesture.slack, gesture.slack)
            arm = arm._replace(palm=tuple(arm.palm + towards), elbow=tuple(unit(np.array(arm.elbow)) + elbow))
        poses = arms.held(poses, arm._replace(palm=tuple(arm.palm - offset)), thing.side)
        if key.other is not None:
            return arms.held(poses, _opposite(arm, key, thing), 1 - thing.side)
        if 2 * thing.half_size[0] > gesture.steadied:
            return arms.held(poses, _steadying(arm, hand, thing), 1 - thing.side)
        return poses

    def motion(self, start: Array, base: Motion, seated: bool) -> Motion:
        """Laid over a `base` that holds the thing ready, and lasts `seconds`."""
        times = np.arange(len(base.poses)) / body.FPS
        usual = self.way.poses(np.linspace(ARRIVES, LEAVES, 5)).mean(0)
        share = self.share(len(times))
        borne = self._bearing(base.poses, self.way.poses(self._phase(times)), usual, share, seated)
        origin, chest = pose.chest_frame(usual[None])
        joints = [body.ARMS[0], body.FOREARMS[0], body.HANDS[0]]
        shoulder, elbow, wrist = chest[0].inv().apply(pose.skeleton(usual[None])[0][0, joints] - origin)
        if seated and self.key.other is None:  # the free hand keeps out of the way
            borne += share * (arms.held(borne, arms.ON_THIGH, 1 - self.thing.side) - borne)
        poses, placed = borne.copy(), {}
        for key, (begins, ends, _) in zip(self._keys, self._schedule):
            if (place := key._replace(seconds=0, stay=0, held=False)) not in placed:
                placed[place] = self._placed(borne, key, unit(elbow - (shoulder + wrist) / 2), wrist)
            poses += during(times, begins, ends) * (placed[place] - poses)
        if self.intent != "offhand":
            poses += during(times, self._schedule[-1, 0], times[-1]) * (borne - poses)
        press = np.zeros((len(times), 2, 3))
        press[:, self.thing.side] = self.thing.mass * body.GRAVITY * UP
        return finished(start, replace(base, poses=poses, press=press), clear_arms=False)


def shift_hand(poses: Array, side: int, shift: Array) -> None:
    """Moves a hand in the world, without turning it."""
    points, orientations = pose.skeleton(poses)
    hinge, hand = (
        Rotation.from_quat(orientations[:, part[side]], scalar_first=True) for part in (body.ARMS, body.HANDS)
    )
    pose.set_arm(poses, side, points[:, body.HANDS[side]] + shift, hinge.apply([0, 1.0, 0]), hand)


def keep_hand(poses: Array, side: int) -> None:
    """Takes a hand straight from its first place to its last, whatever the trunk does meanwhile."""
    wrist = pose.skeleton(poses)[0][:, body.HANDS[side]]
    shift_hand(poses, side, np.linspace(wrist[0], wrist[-1], len(poses)) - wrist)


def sitting_up(start: Array, upright: Array, free: Sequence[int], reclined: bool) -> Motion:
    """The `free` hands go onto the thighs from above, as beside the hips they would be sat on."""
    times, end = timeline(_SITTING_UP), upright[None]
    for side in free:
        end = arms.held(end, arms.ON_THIGH, side)
    poses = start + during(times, 0.25 * _SITTING_UP, _SITTING_UP) * (end - start)
    poses[:, pose.CHEST[pose.PITCH]] += reclined * _CURL * np.sin(np.pi * times / times[-1]) ** 2
    for side in free:
        shift_hand(poses, side, np.outer(np.sin(np.pi * (times / times[-1]) ** 0.6) ** 2, 0.14 * UP))
    return finished(start, Motion.on_both_feet(poses), clear_arms=False)


def on_surface(motion: Motion, held: slice, intent: str, side: int, normal: Array) -> None:
    """Turns the hold of a reach into three knocks, or into wiping."""
    frames = held.stop - held.start
    phase, poses = np.linspace(0, 1, frames)[:, None], motion.poses[held]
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
    shift_hand(poses, side, shift)
