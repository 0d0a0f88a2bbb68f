"""What the motion model learns from: clips cut, and put in the networks' frames of reference."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from ..controller.arrays import Array, bearing, placed, seen_from, wrap
from ..controller.body import FPS, SIDE_SIGN
from ..controller.kinematics import FINGERS
from ..controller.motion import pose
from ..controller.motion.footsteps import LAND, LIFT, Footsteps
from ..controller.motion.mannerisms import CAPTURED
from ..controller.motion.model import Action, Traits, phase_features
from ..controller.motion.seating import SEATED_HEIGHT, TRAVEL, UPRIGHT_HEIGHT
from ..controller.motion.walking import Sketch
from ..controller.skills import STYLES
from .corpus import Clip

_STAND_INS = {"tired": ("sad",), "hurried": ("angry",), "neutral": ("stressed", "happy")}  # who borrows whose walks
_BORROWED, _ALREADY_STYLED = 0.4, 0.5
_UNFOLLOWABLE = ("f_walk_fast_01",)  # the tracker falls in most walks that are drawn from it
_DISGUISES = 4
_LONGEST_IDLE = 7 * FPS
_PLACES = np.r_[pose.PLACE[None], pose.FOOT_PLACE]


@dataclass(frozen=True)
class Example:
    action: Action
    style: str
    inputs: Array  # (versions, frames, features)
    targets: Array  # (frames, pose.WIDTH)
    traits: Traits
    weights: Array  # in the prior, for each style. With all 0 it teaches the network, but is never drawn
    gesture: int = -1  # of those that are CAPTURED


def _weights(weight: float, style: str, borrowers: Iterable[str]) -> Array:
    """A clean example also stands in for the styles that lack their own, which then lay their bearing over it."""
    return weight * np.array([1 if other == style else _BORROWED * (other in borrowers) for other in STYLES])


def _plainness(clip: Clip) -> float:
    return 1.0 if clip.source == "rocketbox" or clip.style == "neutral" else _ALREADY_STYLED


def find_footsteps(poses: Array) -> Footsteps:
    """A foot is planted while it is slow and low. The limit grows with speed, as the sliding in the data does."""
    pace = gaussian_filter1d(np.linalg.norm(np.gradient(poses[:, pose.PLACE[:2]], axis=0), axis=1), 8) * FPS
    feet = []
    for side in (0, 1):
        places = poses[:, pose.FOOT_PLACE[side]]
        rate = np.gradient(gaussian_filter1d(places, 0.7, axis=0, mode="nearest"), axis=0) * FPS
        slow = np.linalg.norm(rate * [1, 1, 0.12], axis=1) < 0.18 + 0.4 * pace
        planted = median_filter(slow & (poses[:, pose.FOOT_LIFT[side]] < 0.06), 3, mode="nearest")
        prints: list[Array] = []
        for land, end in np.flatnonzero(np.diff(np.r_[0, planted, 0])).reshape(-1, 2):
            place = np.median(places[land:end], 0)
            if (
                prints
                and land - prints[-1][LIFT] < 8
                and np.linalg.norm((place - prints[-1][:3]) * [1, 1, 0.15]) < 0.04
            ):
                prints[-1][LIFT] = end - 1  # a wobble, not a step
            elif end - land > 2:
                prints.append(np.r_[place, land, end - 1])
        feet.append(np.array(prints))
    return Footsteps((feet[0], feet[1]), len(poses))


def gait_traits(steps: Footsteps) -> Traits | None:
    """The usual straight step, or None if there are too few."""
    rows = []
    for own, other, sign in zip(steps.prints, steps.prints[::-1], SIDE_SIGN):
        for before, after in zip(own[1:-1], own[2:]):
            between = other[(other[:, LAND] > before[LAND]) & (other[:, LAND] < after[LAND])]
            stride = after[:3] - before[:3]
            line = np.r_[before[:2], bearing(stride)]
            toe_out = sign * wrap(after[2] - line[2])
            if len(between) == 1 and abs(stride[2]) < 0.35 and np.hypot(*stride[:2]) > 0.25 and abs(toe_out) < 0.7:
                period, width = (after[LAND] - before[LAND]) / 2, -sign * seen_from(line, between[0, :3])[1]
                rows.append((np.hypot(*stride[:2]) / 2, width, toe_out, period, (after[LAND] - before[LIFT]) / period))
    if len(rows) < 4:
        return None
    length, width, toe_out, period, swing = np.median(rows, 0)
    return Traits(
        seconds=np.clip(period, 14, 24) / FPS,
        step_length=np.clip(length, 0.36, 0.66),
        step_width=np.clip(width, 0.14, 0.24),
        toe_out=np.clip(toe_out, 0.03, 0.2),
        swing=np.clip(swing, 0.65, 0.82),
        wobble=min(np.std(rows, 0)[1], 0.05),
    )


def looped(clip: Clip) -> Array:
    """The poses of a clip, several times over if it is one cycle of a walk."""
    if clip.source != "rocketbox" or "_walk_" not in clip.name or clip.name.endswith(("start", "stop")):
        return clip.poses
    shift = np.zeros(pose.WIDTH)
    shift[_PLACES[:, :2]] = (clip.poses[-1] - clip.poses[0])[pose.PLACE[:2]]
    return np.concatenate([clip.poses[1:] + cycle * shift for cycle in range(6)])


def _disguised(steps: Footsteps, rng: np.random.Generator) -> Footsteps:
    """Other step lengths, widths and timing, so that the network can't tell the performer by the footsteps."""
    scale, wider, toe_out, later = rng.uniform([0.88, -0.02, -0.12, -1], [1.12, 0.05, 0.12, 1])
    feet = []
    for prints, sign in zip(steps.prints, SIDE_SIGN):
        shift = sign * np.array([0, wider, toe_out]) + rng.normal(0, [0.01, 0.01, 0.03], (len(prints), 3))
        feet.append(np.c_[placed(prints[:, :3] * [scale, scale, 1], shift), prints[:, LAND], prints[:, LIFT] + later])
    return Footsteps((feet[0], feet[1]), steps.frames)


def gait_examples(clips: list[Clip], rng: np.random.Generator) -> Iterator[Example]:
    """Walks, and standing with hanging arms, each also mirrored."""
    for clip in (clip for clip in clips if clip.skill in ("walk", "idle")):
        for poses in (looped(clip), pose.mirrored(looped(clip))):
            steps = find_footsteps(poses)
            if not all(map(len, steps.prints)):
                continue
            # Where a clip begins or ends on the move, the footsteps around its first and last frames are unknown.
            moving = np.linalg.norm(np.diff(poses[:, pose.PLACE[:2]], axis=0), axis=1) * FPS > 0.4
            first = max(prints[0, LAND] for prints in steps.prints) + 12 * moving[:5].any()
            last = min(prints[-1, LIFT] for prints in steps.prints) - 12 * moving[-5:].any()
            usable = (np.arange(len(poses)) >= first) & (np.arange(len(poses)) <= last)
            if clip.skill == "idle":  # gestures average into arms held out stiffly
                usable &= _hands_hang(poses) & (np.arange(len(poses)) % 3 == 0)
            if usable.sum() < 15:
                continue
            sketch, targets = Sketch.of(steps), poses.copy()
            targets[:, pose.PLACE] = seen_from(sketch.centre, poses[:, pose.PLACE])
            targets[:, pose.FOOT_PLACE] = seen_from(sketch.feet, poses[:, pose.FOOT_PLACE])
            versions = [sketch, *(Sketch.of(_disguised(steps, rng)) for _ in range(_DISGUISES))]
            inputs = np.array([version.features()[usable] for version in versions], np.float32)
            traits = gait_traits(steps) if clip.skill == "walk" else None
            weight = _walk_weight(clip, poses[usable]) if traits else 0
            weights = _weights(weight, clip.style, _STAND_INS.get(clip.style, ()) if clip.source == "rocketbox" else ())
            traits = (traits or Traits())._replace(plainness=_plainness(clip))
            yield Example(Action.WALK, clip.style, inputs, targets[usable], traits, weights)


def _hands_hang(poses: Array) -> Array:
    points = pose.skeleton(poses)[0]
    return points[:, FINGERS, 2].max(1) < poses[:, pose.HEIGHT] - 0.05


def _walk_weight(clip: Clip, poses: Array) -> float:
    """Clean data is drawn more often. Walks that crouch or hold the arms wide suit no living room."""
    aside = np.abs(seen_from(poses[:, None, pose.PLACE], pose.skeleton(poses)[0][:, FINGERS])[..., 1]).max(1)
    if clip.name in _UNFOLLOWABLE or np.percentile(poses[:, pose.HEIGHT], 20) < 0.81 or np.percentile(aside, 80) > 0.42:
        return 0
    return {"rocketbox": 2.5 if clip.style == "neutral" else 2.0, "accad": 0.7}.get(clip.source, 1.0)


def action_examples(clips: list[Clip]) -> Iterator[Example]:
    """Idling, sitting down and standing up."""
    for clip in clips:
        shows = clip.description.shows if clip.description else ()
        gesture = next((CAPTURED.index(name) for name in shows if name in CAPTURED), -1)
        for action, targets in _actions(clip):
            hands = pose.skeleton(targets)[0][:, FINGERS] - targets[:, None, pose.POSITION]
            liveliness = np.linalg.norm(hands - hands[0], axis=-1).max() + 0.3 * (1 - _at_rest(action, hands[0]))
            traits = Traits(len(targets) / FPS, liveliness, _plainness(clip))
            inputs = phase_features(action, np.linspace(0, 1, len(targets)))[None].astype(np.float32)
            clean = clip.source == "rocketbox"
            plain = clip.style == "neutral" and clean and (action != Action.STAND or liveliness < 0.15)
            weights = _weights(3.0 if clean else 0.7, clip.style, STYLES if plain else ())
            yield Example(action, clip.style, inputs, targets, traits, weights, gesture)


def _at_rest(action: Action, hands: Array) -> bool:
    return bool((hands[:, 2] < (-0.05 if action == Action.STAND else 0.2)).all())


def _windows(frames: int) -> list[slice]:
    edges = np.linspace(0, frames, -(-frames // _LONGEST_IDLE) + 1).astype(int)
    if frames < 1.45 * _LONGEST_IDLE:  # one gesture, from rest to rest
        edges = edges[[0, -1]]
    return [slice(start, end) for start, end in zip(edges, edges[1:])]


def _actions(clip: Clip) -> Iterator[tuple[Action, Array]]:
    poses = clip.poses.copy()
    if clip.skill == "idle":
        for window in _windows(len(poses))[:3]:
            stance = pose.stance(poses[window])
            if np.ptp(stance, axis=0).max() < 0.3 and poses[window, pose.HEIGHT].min() > 0.8:
                standing = poses[window].copy()
                standing[:, pose.PLACE] = seen_from(gaussian_filter1d(stance, 10, axis=0), standing[:, pose.PLACE])
                standing[:, pose.FOOT] = 0
                yield Action.STAND, standing
    elif "_sit_chair_" in clip.name:
        poses[:, np.r_[pose.PLACE, pose.FOOT.ravel()]], poses[:, pose.HEIGHT] = 0, SEATED_HEIGHT
        yield from ((Action.SEATED, poses[window]) for window in _windows(len(poses)))
    elif "sit_down_chair" in clip.name:
        yield Action.SIT_DOWN, _descent(poses)
    elif "stand_up_chair" in clip.name:
        yield Action.STAND_UP, _descent(poses[::-1])[::-1]


def _descent(poses: Array) -> Array:
    """The part of a clip that sits down, without its turning, on the nominal seat."""
    seated = poses[-1, pose.HEIGHT]
    lowness = (UPRIGHT_HEIGHT - poses[:, pose.HEIGHT]) / (UPRIGHT_HEIGHT - seated)
    lands = int(np.argmax(lowness > 0.95))
    leaves = int(np.flatnonzero(lowness[:lands] < 0.12)[-1])
    part = slice(max(leaves - 16, 0), lands + 22)
    poses, lowness = poses[part].copy(), np.clip(lowness[part], 0, 1)
    lowness *= np.clip(np.arange(len(poses)) / 10, 0, 1)
    poses[:, np.r_[pose.PLACE, pose.FOOT.ravel()]] = 0
    poses[:, pose.HEIGHT] = UPRIGHT_HEIGHT + lowness * (SEATED_HEIGHT - UPRIGHT_HEIGHT)
    # The hips go back early, as the trunk goes forward, whichever way the performer was turning.
    back = np.interp(
        gaussian_filter1d(lowness, 2.5, mode="nearest"), [0, 0.1, 0.3, 0.6, 1], [-0.06, 0.25, 0.48, 0.7, 0.95]
    )
    poses[:, pose.PLACE[0]] = TRAVEL * (1 - gaussian_filter1d(back, 2, mode="nearest"))
    poses[:, np.r_[pose.TILT[::2], pose.CHEST[::2]]] *= 0.5
    return poses
