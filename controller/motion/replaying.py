"""A user's clip as a motion: joined to how the character stands, sits or lies, and as long as was asked."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_banded
from scipy.ndimage import gaussian_filter1d

from .. import body
from ..arrays import Array, bearing, ease, placed, point_from, seen_from, unit, wrap
from ..body import FPS
from ..kinematics import COM, SKULL
from . import pose
from .balance import FOLLOWING, frames_planted
from .clearance import with_arms_clear
from .finishing import during, finished, shift_foot, timeline
from .footsteps import stance_at
from .pose import Motion
from .seat import Seat
from .seating import on_seat

_PLACES = np.r_[pose.PLACE[None], pose.FOOT_PLACE]
_YAWS = _PLACES[:, 2]
_EASING = 0.5  # from rest to a clip's own speed [s]
_JOIN, _STEP, _SHIFT = 1.0, 0.4, 0.4  # into a pose; a foot in the air; the weight moving off one [s]
_IN_PLACE = 0.03, 0.25  # a foot this near its place takes no step: [m], [rad]
_HOMING = 0.5  # a clip that ends this near its start is repeated from there [m]
_MIDSOLE, _SOLE_ROOM = 0.05, np.array([0.05, 0.015])  # where pressure may be: ahead of the ankle, and about that [m]
_LOADING = 4  # frames that a foot needs to take all the weight, or shed it
_FURTHEST_SHIFT = 0.15  # of the pelvis, for balance [m]
_ON_FLOOR = 0.01  # the most lift of a planted foot [m]
_RAISED = 0.08  # a seated clip's foot that is this high goes where the clip has it [m]
_ON_BEDDING = 0.07  # the lowest ankle [m]


class Replay(NamedTuple):
    motion: Motion
    shown: slice  # the frames that are the clip's own


def moved(poses: Array, origin: Array, place: Array) -> Array:
    """What stood at one place (x, y, yaw), at another."""
    poses = poses.copy()
    poses[..., _PLACES] = placed(place, seen_from(origin, poses[..., _PLACES]))
    return poses


def mirrored(clip: Motion) -> Motion:
    return Motion(pose.mirrored(clip.poses), clip.planted[:, ::-1])


def _cuts(clip: Motion, seconds: float | None) -> list[Motion]:
    """The clip as often as fills the time, the last one ending early, at a moment on both feet."""
    length = len(clip.poses)
    whole, left = divmod(length if seconds is None else round(seconds * FPS), length)
    stable = np.flatnonzero((frames_planted(clip.planted).min(1) > 1) & (np.arange(length) >= FPS // 2))
    if whole and left < FPS:
        return [clip] * whole
    end = stable[np.abs(stable - left).argmin()] + 1 if len(stable) else length
    return [*[clip] * whole, Motion(clip.poses[:end], clip.planted[:end])]


def _from_rest(clip: Motion) -> Motion:
    """Slowed at both ends, to nothing."""
    last = len(clip.poses) - 1
    frames = np.arange(last + round(_EASING * FPS) + 1)
    at = np.cumsum(ease(np.minimum(frames, frames[::-1]) / (_EASING * FPS)))
    at *= last / at[-1]
    poses = np.stack([np.interp(at, np.arange(last + 1), column) for column in clip.poses.T], -1)
    return Motion(poses, clip.planted[np.round(at).astype(int)])


def _turned_like(poses: Array, start: Array) -> Array:
    """Yaw counts whole turns."""
    poses = poses.copy()
    poses[..., _YAWS] += 2 * np.pi * np.round((start - np.atleast_2d(poses)[0])[_YAWS] / (2 * np.pi))
    return poses


def _between(start: Array, end: Array, stepping: bool) -> Motion:
    gap = (end - start)[pose.FOOT_PLACE]
    astray = (np.linalg.norm(gap[:, :2], axis=1) > _IN_PLACE[0]) | (np.abs(gap[:, 2]) > _IN_PLACE[1])
    # The foot that steps away from the other goes first, and makes room for it.
    apart = np.linalg.norm(end[pose.FOOT_PLACE[:, :2]] - start[pose.FOOT_PLACE[::-1, :2]], axis=1)
    sides = [side for side in np.argsort(-apart).tolist() if astray[side] and stepping]
    times = timeline(max(_JOIN, len(sides) * (_STEP + _SHIFT) + _SHIFT))
    motion = Motion.on_both_feet(start + during(times, 0, times[-1]) * (end - start))
    for order, side in enumerate(sides):
        motion.poses[:, pose.FOOT_PLACE[side]], lift = start[pose.FOOT_PLACE[side]], _SHIFT + order * (_STEP + _SHIFT)
        shift_foot(motion, side, lift, lift + _STEP, end[pose.FOOT_PLACE[side]])
    return replace(motion, planted=motion.planted & (motion.poses[:, pose.FOOT_LIFT] < _ON_FLOOR))


def _strung(start: Array, clips: list[Motion], end: Array, stepping: bool) -> Replay:
    parts = [Motion.on_both_feet(start[None])]
    for clip in [*map(_from_rest, clips), Motion.on_both_feet(end[None])]:
        poses = _turned_like(clip.poses, parts[-1].poses[-1])
        parts += [_between(parts[-1].poses[-1], poses[0], stepping), Motion(poses, clip.planted)]
    motion = Motion(np.concatenate([part.poses for part in parts]), np.concatenate([part.planted for part in parts]))
    return Replay(motion, slice(len(parts[1].poses), len(motion.poses) - len(parts[-2].poses) - 2))


def _bearable(pressure: Array, motion: Motion) -> Array:
    """The nearest point that the planted soles can press on."""
    feet = motion.poses[:, pose.FOOT_PLACE]
    left, right = np.moveaxis(placed(feet, [_MIDSOLE, 0, 0]), 1, 0)
    able, across = np.minimum(frames_planted(motion.planted) / _LOADING, 1), (right - left)[:, :2]
    able = able / np.maximum(able.max(1, keepdims=True), 1e-6)
    share = ((pressure - left[:, :2]) * across).sum(1) / np.maximum((across**2).sum(1), 1e-6)
    share = np.clip(share, 1 - able[:, 0], able[:, 1])
    sole = left + share[:, None] * np.c_[across, wrap((right - left)[:, 2])]
    local = np.clip(seen_from(sole, np.c_[pressure, sole[:, 2]])[:, :2], -_SOLE_ROOM, _SOLE_ROOM)
    return np.where(motion.planted.any(1, keepdims=True), point_from(sole, np.c_[local, 0 * share])[:, :2], pressure)


def _poised(motion: Motion) -> Motion:
    """Shifts the pelvis no more than keeps the centre of pressure between the soles. The performer's body differs."""
    poses = motion.poses.copy()
    for _ in range(3):
        centre = gaussian_filter1d(pose.skeleton(pose.within_leg_reach(poses))[0][:, COM], 1.5, axis=0, mode="nearest")
        force = np.diff(np.pad(centre, [(1, 1), (0, 0)], "edge"), 2, axis=0) * FPS**2 / body.GRAVITY
        weight = np.clip(1 + force[:, 2:], 0.3, 2)
        pressure = centre[:, :2] - centre[:, 2:] * force[:, :2] / weight
        inertia = centre[:, 2] / body.GRAVITY * FPS**2
        bands = np.array([-np.roll(inertia, 1), weight[:, 0] + 2 * inertia, -np.roll(inertia, -1)])
        shift = solve_banded((1, 1), bands, weight * (_bearable(pressure, motion) - pressure)) / FOLLOWING
        total = poses[:, pose.PLACE[:2]] + shift - motion.poses[:, pose.PLACE[:2]]
        poses[:, pose.PLACE[:2]] = motion.poses[:, pose.PLACE[:2]] + total.clip(-_FURTHEST_SHIFT, _FURTHEST_SHIFT)
    return replace(motion, poses=poses)


def standing(clip: Motion, start: Array, seconds: float | None = None) -> Replay:
    """From the feet of `start`, and back into that pose wherever the clip ends."""
    home, clips = pose.stance(start), []
    place = home
    for cut in _cuts(clip, seconds):
        clips.append(replace(cut, poses=moved(cut.poses, pose.stance(cut.poses[0]), place)))
        place = pose.stance(clips[-1].poses[-1])
        place = home if np.linalg.norm((place - home)[:2]) < _HOMING else place
    last = pose.stance(clips[-1].poses[-1])
    end = moved(start, home, last)
    end[pose.FOOT_PLACE] = stance_at(last)
    motion, shown = _strung(start, clips, end, stepping=True)
    return Replay(finished(start, _poised(motion)), shown)


def seated(clip: Motion, start: Array, seat: Seat, seconds: float | None = None) -> Replay:
    """The trunk and arms are the clip's, as far as the backrest allows. A foot moves only if the clip raises it."""
    local = clip.poses
    poses = on_seat(local * ~np.isin(np.arange(pose.WIDTH), pose.PLACE), seat, start[pose.FOOT_PLACE], 0)
    theirs = moved(local, np.zeros(3), np.r_[seat.point[:2], seat.facing])
    theirs[:, pose.FOOT_LIFT] += (poses - local)[:, [pose.HEIGHT]]
    raised = gaussian_filter1d(ease(2 * local[:, pose.FOOT_LIFT] / _RAISED - 1), 3, axis=0, mode="nearest")
    raised *= not seat.narrow  # a table leaves no room
    poses[:, pose.FOOT] += raised[..., None] * (_turned_like(theirs, start) - poses)[:, pose.FOOT]
    poses[:, pose.FOOT_LIFT] = np.maximum(poses[:, pose.FOOT_LIFT], 0)
    motion, shown = _strung(start, _cuts(Motion.on_both_feet(poses), seconds), start, stepping=False)
    return Replay(finished(start, replace(motion, planted=motion.poses[:, pose.FOOT_LIFT] < _ON_FLOOR)), shown)


def _headwards(poses: Array) -> Array:
    points = pose.skeleton(poses)[0].mean(0)
    return bearing(points[SKULL] - points[body.PELVIS])


def lying(clip: Motion, start: Array, surface: float, seconds: float | None = None) -> Replay:
    """The clip, turned so that its head is the way that the character's is."""
    qpos, rest = pose.to_qpos(clip.poses), pose.to_qpos(start[None])[0]
    turn = pose.yawed(_headwards(start[None]) - _headwards(clip.poses))
    qpos[:, :3] = rest[:3]
    qpos[:, 3 : body.ROOT_QPOS] = (turn * pose.pelvis_rotation(clip.poses)).as_quat(scalar_first=True)
    # A lying foot points up, where its angles in a pose flip: so it is joint angles that are blended.
    quaternions = np.r_[3, body.FIRST_QPOS[body.DOFS == 3]][:, None] + np.arange(4)
    qpos[:, quaternions] *= np.where((qpos[:, quaternions] * rest[quaternions]).sum(-1, keepdims=True) < 0, -1, 1)
    join = during(timeline(1.5 * _JOIN), 0, 1.5 * _JOIN)
    parts = [rest[None]]
    for cut in (_from_rest(cut).poses for cut in _cuts(Motion.on_both_feet(qpos), seconds)):
        parts += [parts[-1][-1] + join * (cut[0] - parts[-1][-1]), cut]
    qpos = np.concatenate([*parts, parts[-1][-1] + join * (rest - parts[-1][-1])])
    qpos[:, quaternions] = unit(qpos[:, quaternions])
    poses = with_arms_clear(pose.from_qpos(qpos))
    for side in (0, 1):
        poses[:, pose.FOOT_LIFT[side]] += np.maximum(surface + _ON_BEDDING - pose.foot_frame(poses, side)[0][:, 2], 0)
    poses[[0, -1]] = start
    return Replay(Motion(poses, np.zeros((len(poses), 2), bool)), slice(len(join), len(poses) - len(join) - 1))
