"""Puts a performer's motion on the character, as poses at the control rate."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d, median_filter
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.arrays import UP, Array, bearing, ease, turned, unit
from ..controller.motion import pose
from .mapping import FIRST_FRAME, TRUNK, Mapping
from .mocap import Parts, Performer, middle, read_performer, span

Zeros = dict[str, Rotation]  # for some parts: from the performer's joint to the character's segment
_AXIS_TURNS = Rotation.create_group("O")  # the 24 that take axes to axes
_ASKEW = 0.7  # a bone that seems further than this from any of them has axes of its own [rad]
_STRAIGHT_ARM = 0.001  # the weight of a guess at an elbow's hinge, against its bends [m^2]
_BENT = 0.2, 0.6  # between these, an elbow's hinge goes from its usual axis to the one that the arm shows [rad]
_EXTENDED, _UPRIGHT = 0.93, 0.97  # in standing: the hips' height as a share of the legs, and the trunk's cosine
_LEVEL = 0.35  # a head that is then this nearly level is taken to be so [rad]
_SHORTEST_FOOT = 0.03  # that shows which way it points [m]
_LYING = 0.35  # the most that the hips are then above the ankles, and the shoulders above the hips [m]


class Retargeted(NamedTuple):
    poses: Array
    findings: dict[str, str]
    joints: dict[str, str]


@lru_cache(maxsize=4)
def _standing(path: Path, mapping: str, _version: int) -> Parts:
    return read_performer(path, Mapping.model_validate_json(mapping)).parts


def _rest(performer: Performer, mapping: Mapping) -> tuple[Parts | None, str]:
    if not mapping.rest:
        return performer.rest, performer.findings["rest pose"]
    if mapping.rest == FIRST_FRAME:
        first = {name: track.at(slice(1)) for name, track in performer.parts.items()}
        return performer.left_out or first, "the first frame"
    path = Path(mapping.rest)
    version = path.stat().st_mtime_ns if path.exists() else 0
    return _standing(path, mapping.model_dump_json(include={"joints", "up"}), version), path.name


def _frame(up: Array, parts: Parts, part: str) -> Rotation:
    """With the left axis across a pair of joints."""
    return pose.bone(-up, span(parts, f"right_{part}", f"left_{part}"))


def _elbow_hinge(parts: Parts, side: str) -> Array:
    """In the upper arm's own frame. One that never bends is taken to bend forwards."""
    upper = span(parts, f"{side}_shoulder", f"{side}_elbow")
    forwards = _frame(middle(parts, "shoulder") - middle(parts, "hip"), parts, "shoulder").apply([1.0, 0, 0])
    normal = np.cross(span(parts, f"{side}_elbow", f"{side}_wrist"), upper) + _STRAIGHT_ARM * np.cross(
        forwards, unit(upper)
    )
    return unit(parts[f"{side}_shoulder"].rotation.inv().apply(normal).mean(0))


def _arm(parts: Parts, side: str, hinge: Array) -> tuple[Rotation, Array]:
    """The upper arm's orientation, and how far the elbow is bent."""
    upper, lower = (
        unit(span(parts, f"{side}_{a}", f"{side}_{b}")) for a, b in (("shoulder", "elbow"), ("elbow", "wrist"))
    )
    bend = np.arccos(np.clip((upper * lower).sum(1), -1, 1))
    usual, bent = parts[f"{side}_shoulder"].rotation.apply(hinge), ease(np.interp(bend, _BENT, [0, 1]))[:, None]
    return pose.bone(upper, usual + bent * (unit(np.cross(lower, upper)) - usual)), bend


def _forearm(parts: Parts, side: str, hinge: Array) -> Rotation:
    upper, bend = _arm(parts, side, hinge)
    return upper * pose.pitched(-bend)


def _zeros_at_rest(rest: Parts, hinges: list[Array]) -> Zeros:
    ahead = pose.yawed(bearing(span(rest, "right_hip", "left_hip")[0]) - np.pi / 2)
    segments: dict[str, Rotation] = dict.fromkeys(TRUNK, ahead)
    for side, hinge in zip(body.SIDES, hinges):
        toe = span(rest, f"{side}_ankle", f"{side}_toe")[0, :2] if f"{side}_toe" in rest else np.zeros(2)
        segments[f"{side}_ankle"] = pose.yawed(bearing(toe)) if np.linalg.norm(toe) > _SHORTEST_FOOT else ahead
        segments[f"{side}_wrist"] = _forearm(rest, side, hinge).mean()
    return {part: rest[part].rotation.mean().inv() * segment for part, segment in segments.items()}


def _zeros_by_axes(parts: Parts, hinges: list[Array]) -> Zeros:
    """A bone's axes run along and across it. Which is which shows in how it lies on average, stooped or not."""

    def squared(part: str, roughly: Rotation) -> Rotation:
        mean = (parts[part].rotation.inv() * roughly).mean()
        misses = (_AXIS_TURNS * mean.inv()).magnitude()
        return _AXIS_TURNS[misses.argmin()] if misses.min() < _ASKEW else mean

    spine = middle(parts, "shoulder") - middle(parts, "hip")
    zeros = {
        "pelvis": squared("pelvis", _frame(spine, parts, "hip")),
        "chest": squared("chest", _frame(spine, parts, "shoulder")),
    }
    zeros["head"] = squared("head", parts["chest"].rotation * zeros["chest"])
    legs = (middle(parts, "hip") - middle(parts, "ankle"))[:, 2] / pose.LEG_REACH
    if (upright := (legs > _EXTENDED) & (unit(spine)[:, 2] > _UPRIGHT)).any():  # that says more than the axes do
        for part, across in (("pelvis", "hip"), ("chest", "shoulder"), ("head", "shoulder")):
            level = (parts[part].rotation.inv() * _frame(UP + 0 * spine, parts, across)).mean(upright * 1.0)
            pitch = (zeros[part].inv() * level).as_rotvec()[pose.PITCH]
            zeros[part] = zeros[part] * pose.pitched(pitch if part != "head" or abs(pitch) < _LEVEL else 0)
    lying = np.maximum(spine, middle(parts, "hip") - middle(parts, "ankle"))[:, 2] < _LYING
    for side, hinge in zip(body.SIDES, hinges):
        ankle, toe = f"{side}_ankle", f"{side}_toe"
        up = np.where(lying[:, None], unit(span(parts, ankle, f"{side}_knee")), UP)
        left = np.cross(up, span(parts, ankle, toe)) if toe in parts else span(parts, "right_hip", "left_hip")
        slowest = _slowest(parts[ankle].position)
        zeros[ankle] = (parts[ankle].rotation.inv() * pose.bone(-up, left)).mean(slowest * 1.0)
        zeros[f"{side}_wrist"] = squared(f"{side}_wrist", _forearm(parts, side, hinge))
    return zeros


def retarget(path: Path, mapping: Mapping | None = None, take: str | None = None, seated: bool = False) -> Retargeted:
    """A clip's poses, with its feet on the floor. Unless it is `seated`, they are flat when they are still."""
    mapping = mapping or Mapping()
    performer = read_performer(path, mapping, take)
    (rest, source), parts, fps = _rest(performer, mapping), performer.parts, performer.fps
    hinges = [_elbow_hinge(parts, side) for side in body.SIDES]
    zeros = _zeros_at_rest(rest, hinges) if rest else _zeros_by_axes(parts, hinges)
    turns = {part: parts[part].rotation * zero for part, zero in zeros.items()}
    pelvis, chest, poses = turns["pelvis"], turns["chest"], np.zeros((len(parts["pelvis"].position), pose.WIDTH))
    pose.set_pelvis(poses, middle(parts, "hip") - turned(pose.heading(pelvis), [mapping.hips_ahead, 0, 0]), pelvis)
    poses[:, pose.CHEST] = (pelvis.inv() * chest).as_rotvec()
    poses[:, pose.HEAD] = (chest.inv() * turns["head"]).as_rotvec()
    for index, side in enumerate(body.SIDES):
        upper, bend = _arm(parts, side, hinges[index])
        poses[:, pose.SHOULDER[index]] = ((chest * body.ZERO[body.ARMS[index]]).inv() * upper).as_rotvec()
        if mapping.wrists:
            poses[:, pose.WRIST[index]] = ((upper * pose.pitched(-bend)).inv() * turns[f"{side}_wrist"]).as_rotvec()
        if mapping.hanging_elbow:
            bend = np.interp(bend, [0, mapping.hanging_elbow, 2.4], [0.05, 0.4, 2.4])
        poses[:, pose.ELBOW[index]] = -bend
        ankle, foot = parts[f"{side}_ankle"].position, turns[f"{side}_ankle"]
        pose.set_foot(poses, index, ankle, foot if seated else _levelled(foot, ankle))
    if fps != body.FPS:
        poses = CubicSpline(np.arange(len(poses)) / fps, poses)(np.arange(0, (len(poses) - 1) / fps, 1 / body.FPS))
    findings = performer.findings | {"rest pose": source, "rate": f"{fps:g} fps"}
    return Retargeted(_grounded(poses, mapping.straighten and not seated), findings, performer.joints)


def _slowest(ankle: Array) -> Array:
    speed = np.linalg.norm(np.gradient(ankle, axis=0), axis=1)
    return speed <= np.percentile(speed, 30)


def _levelled(foot: Rotation, ankle: Array) -> Rotation:
    """The slowest frames define flat."""
    up = foot.inv().apply(UP)[_slowest(ankle)]
    return foot * Rotation.align_vectors(np.median(up, 0), UP)[0]


def _grounded(poses: Array, straighten: bool) -> Array:
    """Some sources float, and stand with bent knees."""
    floor = gaussian_filter1d(median_filter(poses[:, pose.FOOT_LIFT].min(1), 31, mode="reflect"), 10)
    poses[:, np.r_[pose.HEIGHT, pose.FOOT_LIFT]] -= floor[:, None]
    if straighten:
        hips = [poses[:, pose.POSITION] + pose.pelvis_rotation(poses).apply(body.OFFSET[t]) for t in body.THIGHS]
        legs = [np.linalg.norm(hip - pose.foot_frame(poses, side)[0], axis=1) for side, hip in enumerate(hips)]
        poses[:, pose.HEIGHT] += np.clip(pose.LEG_REACH - np.percentile(legs, 90), 0, 0.04)
    return poses
