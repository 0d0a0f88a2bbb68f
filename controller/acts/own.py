"""The user's own skills and styles. Built-in acts get the character into place, and then it follows a clip."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from .. import body
from ..arrays import Array, point_from, seen_from, wrap
from ..kinematics import COM, FINGERS
from ..motion import carrying, pose, replaying
from ..motion.own_clips import Material
from ..motion.own_gait import GaitExpression, GaitModel
from ..motion.pose import Motion
from ..motion.replaying import Replay
from ..own import OwnSkill
from ..skills import Cause, Failure
from ..tracker import Policy
from . import carry, locomotion, rest
from .approaches import ARMS, LEGS, TRUNK, spheres
from .attempt import Attempt
from .program import Cue, Steps, Success

IN_THE_CLIP = ", in following its clip"  # ends the account of a failure that fine-tuning could mend
_ROOM, _BOX_ROOM = 0.14, 0.3  # between a point of the body and anything else, on the floor plan [m]
_GRAIN, _SPOT_SPACING, _MOST_SPOTS = 0.1, 5, 500  # of a clip's footprint [m]; and of places to try, in cells
_TURNS = wrap(np.arange(12) * np.pi / 6)
_TURN_COST = 0.3  # [m / rad]
_BEHIND = 0.15  # the most that the body's points may be from their places, on average through a clip [m]
_ON_SIDE = 0.6  # the sine of a lying pelvis's roll


class Taught(NamedTuple):
    material: Material
    policy: Policy


@lru_cache(maxsize=16)
def taught(own: OwnSkill) -> Taught:
    return Taught(Material.of(load_file(own.path)), Policy(own.path))


def busier_hand(clip: Motion) -> int:
    points = pose.skeleton(clip.poses)[0]
    hands = points[:, FINGERS] - points[:, [body.PELVIS]]
    return int((np.ptp(hands[..., 2], axis=0) + hands[..., 2].mean(0)).argmax())


def lower_side(clip: Motion) -> int | None:
    """That a clip lies on; None for the back."""
    left_up = np.median(pose.pelvis_rotation(clip.poses).apply([0, 1.0, 0])[:, 2])
    return int(left_up > 0) if abs(left_up) > _ON_SIDE else None


def _spots(attempt: Attempt, poses: Array) -> Iterator[Array]:
    """Stances with room for poses that begin where the character is, the handiest first."""
    here, floor = pose.stance(poses[0]), attempt.survey.floor
    swept = seen_from(here, spheres(poses[::2], TRUNK | LEGS | ARMS)[0])[:, :2]
    swept = np.pad(np.unique(np.round(swept / _GRAIN), axis=0) * _GRAIN, [(0, 0), (0, 1)])
    room = _BOX_ROOM if attempt.held and not attempt.held.grasp else _ROOM
    room += _GRAIN * np.ptp(poses[:, pose.PLACE[:2]], axis=0).max().clip(max=1)  # it drifts in travelling

    def fit(stances: Array) -> Array:
        points = point_from(stances[:, None], swept)[..., :2]
        return floor.clearance_at(points.reshape(-1, 2)).reshape(len(stances), -1).min(1) > room

    if fit(here[None])[0]:
        yield here
    costs = attempt.survey.ways_from(here[:2]).costs
    cells = np.arange(len(costs)).reshape(floor.free.shape)[::_SPOT_SPACING, ::_SPOT_SPACING].ravel()
    cells = cells[np.isfinite(costs[cells]) & (floor.clearance.ravel()[cells] > attempt.survey.turning_room)]
    for near in np.array_split(cells[np.argsort(costs[cells], kind="stable")][:_MOST_SPOTS], 20):
        cell, turn = np.repeat(near, len(_TURNS)), np.tile(_TURNS, len(near))
        stances = np.c_[floor.points[cell], here[2] + turn][np.argsort(costs[cell] + _TURN_COST * np.abs(turn))]
        yield from stances[fit(stances)] if len(stances) else ()


class _Performance:
    def __init__(self, attempt: Attempt, cue: Cue, own: OwnSkill) -> None:
        self.attempt, self.cue, self.name, self.seconds = attempt, cue, cue.keyframe.skill, cue.keyframe.seconds
        self.keyframe, self.is_style = cue.keyframe.built_in, bool(own.facts.style) and own.facts.name in _ACTS
        (clips, self.stride), self.policy = taught(own)
        self.clip = clips[attempt.rng.integers(len(clips))].motion
        if self.is_style and self.name != "carry":  # it lasts as long as the skill does
            self.seconds = cue.keyframe.hold

    def _as(self, **changes: object) -> Cue:
        return self.cue._replace(keyframe=self.keyframe.but(**changes))

    @contextmanager
    def _own_weights(self) -> Iterator[None]:
        """After a failure, the state machine takes them off."""
        first = self.attempt.elapsed
        self.attempt.tracker.policies[self.attempt.world] = self.policy
        try:
            yield
        except Failure as failure:
            raise Failure(failure.cause, failure.detail + IN_THE_CLIP * (self.attempt.elapsed > first)) from None
        self.attempt.tracker.policies.pop(self.attempt.world, None)

    def _in_gait(self, act: Callable[[Attempt, Cue], Steps[Success]], cue: Cue) -> Steps[Success]:
        attempt, stride = self.attempt, self.stride
        assert stride
        attempt.model, attempt.expression = GaitModel(attempt.model, stride), GaitExpression.in_stride(stride)
        with self._own_weights():
            return (yield from act(attempt, cue))

    def _follow(self, replay: Replay, thing: str | None) -> Steps[Success]:
        attempt, first = self.attempt, self.attempt.elapsed
        attempt.begin("act")
        with self._own_weights():
            stretch = yield from attempt.follow(replay.motion)
        astray = (stretch.points - pose.skeleton(stretch.planned)[0])[replay.shown, :COM]
        if np.linalg.norm(astray - astray[:, [body.PELVIS]], axis=-1).mean() > _BEHIND:
            raise Failure(Cause.TIMEOUT, "could not keep up" + IN_THE_CLIP)
        return Success(thing, slice(first + replay.shown.start, first + replay.shown.stop))

    def _make_room(self, clip: Motion) -> Steps[bool]:
        """Goes to the nearest place with room for the clip, if there is one."""
        yield from self.attempt.unpose()
        poses = replaying.standing(clip, self.attempt.footing(), self.seconds).motion.poses
        try:
            spot = self.cue.choose(_spots(self.attempt, poses))
        except Failure:
            return False
        yield from locomotion.go(self.attempt, spot)
        yield from self.attempt.unpose()
        return True

    def _cramped(self) -> Failure:
        return Failure(Cause.BLOCKED, f"there is no open floor large enough for {self.name}")

    def walk(self) -> Steps[Success]:
        attempt, keyframe, thing = self.attempt, self.keyframe, None
        has_goal = bool(keyframe.object or keyframe.to or keyframe.via) or keyframe.facing is not None
        if self.stride and (self.name == "walk" or (has_goal and self.name != "idle")):
            return (yield from self._in_gait(locomotion.walk, self._as()))
        if attempt.rest:  # a standing style has nothing to say of sitting idle
            return (yield from locomotion.idle(attempt, self._as()))
        if has_goal and self.name != "idle":
            thing = (yield from locomotion.walk(attempt, self._as(seconds=0))).thing
        if (yield from self._make_room(self.clip)):
            return (yield from self._follow(replaying.standing(self.clip, attempt.footing(), self.seconds), thing))
        if not self.stride:
            raise self._cramped()
        success = yield from self._in_gait(locomotion.walk, self._as(seconds=0))
        return success._replace(note="took a few steps, for lack of room for the whole clip")

    def sit(self) -> Steps[Success]:
        attempt = self.attempt
        if attempt.rest and not attempt.rest.berth:
            thing = attempt.rest.thing
        else:
            thing = (yield from rest.sit(attempt, self._as(seconds=0))).thing
        yield from attempt.unpose()
        assert attempt.rest
        return (
            yield from self._follow(
                replaying.seated(self.clip, attempt.footing(), attempt.rest.seat, self.seconds), thing
            )
        )

    def lie(self) -> Steps[Success]:
        attempt, side = self.attempt, lower_side(self.clip)
        lain = yield from rest.lie(attempt, self._as(seconds=0, caption=None if side is None else "on one side"))
        yield from attempt.unpose()
        assert attempt.rest and attempt.rest.berth
        if side is not None and attempt.rest.supine_pose is None:
            raise Failure(Cause.BLOCKED, f"{lain.thing} has no room to lie on a side, as {self.name} does")
        clip = self.clip if side in (None, attempt.rest.berth.feet_side) else replaying.mirrored(self.clip)
        replay = replaying.lying(clip, attempt.pose, attempt.rest.berth.surface, self.seconds)
        return (yield from self._follow(replay, lain.thing))

    def carry(self) -> Steps[Success]:
        attempt = self.attempt
        if self.stride and (self.keyframe.to or self.is_style):
            return (yield from self._in_gait(carry.carry, self._as()))
        if self.keyframe.inserted:  # it only frees the hands
            return (yield from carry.carry(attempt, self._as()))
        if not attempt.held:
            yield from carry.carry(attempt, self._as(to=None, seconds=0))
        held = attempt.held
        assert held
        clip = replaying.mirrored(self.clip) if held.grasp and held.grasp.side != busier_hand(self.clip) else self.clip
        if not (yield from self._make_room(clip)):
            raise self._cramped()
        start = attempt.footing()
        replay = replaying.standing(clip, start, self.seconds)
        if not held.grasp:
            replay = replay._replace(motion=carrying.wielding(start, replay.motion, held.parcel))
        attempt.held = None  # so that `follow` leaves the arms alone
        success = yield from self._follow(replay, held.thing)
        attempt.held = held
        if self.keyframe.to:
            placed = yield from carry.carry(attempt, self._as(seconds=0))
            success = success._replace(contact_error=placed.contact_error)
        return success


_ACTS = {"walk": _Performance.walk, "sit": _Performance.sit, "lie": _Performance.lie, "carry": _Performance.carry}
_ACTS["idle"] = _Performance.walk


def perform(attempt: Attempt, cue: Cue) -> Steps[Success]:
    own = cue.keyframe.own
    assert own
    return _ACTS[own.facts.like](_Performance(attempt, cue, own))
