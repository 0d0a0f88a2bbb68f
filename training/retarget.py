"""Puts a performer's motion on the character, as poses at the control rate."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d, median_filter
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.arrays import UP, Array, bearing, turned, unit
from ..controller.motion import pose
from .mocap import Track, read_clip

Joints = dict[tuple[str, int], Track]  # by our name for the joint, and side


@dataclass(frozen=True)
class Rig:
    """A source's skeleton, and what is known to be wrong with its data."""

    names: dict[str, str]  # {} stands for the side
    sides: tuple[str, str]
    standing: str | None  # a clip that starts standing at ease; None if every clip starts with a T-pose
    bending: str | None = None  # a clip that bends the elbows
    hips_ahead: float = 0.0  # [m]
    hanging_elbow: float | None = None  # what a hanging arm reads, if it is not the usual 0.4 [rad]
    wrists: bool = False  # whether they are worth keeping


_PARTS = ("pelvis", "chest", "head", "shoulder", "elbow", "wrist", "hip", "knee", "ankle", "toe")
_BIPED = (
    "Pelvis",
    "Spine2",
    "Head",
    "{} UpperArm",
    "{} Forearm",
    "{} Hand",
    "{} Thigh",
    "{} Calf",
    "{} Foot",
    "{} Toe0",
)
_ACCAD = ("Hips", "Spine1", "Head", "{}Arm", "{}ForeArm", "{}Hand", "{}UpLeg", "{}Leg", "{}Foot", "{}ToeBase")
_DAZ = ("hip", "chest", "head", "{}Shldr", "{}ForeArm", "{}Hand", "{}Thigh", "{}Shin", "{}Foot")


def rig_of(path: Path) -> Rig:
    if path.parent.name == "rocketbox":
        names, who = {part: f"Bip01 {name}" for part, name in zip(_PARTS, _BIPED)}, path.name[0]
        return Rig(names, ("L", "R"), f"{who}_idle_neutral_01.fbx.xz", f"{who}_walk_neutral_01.fbx.xz", wrists=True)
    if path.parent.name == "accad":
        return Rig(dict(zip(_PARTS, _ACCAD)), ("Left", "Right"), "Male1_A1_Stand.bvh.xz", "Male1_B3_Walk.bvh.xz")
    return Rig(dict(zip(_PARTS, _DAZ)), ("l", "r"), None, hips_ahead=0.055, hanging_elbow=0.85)


@cache
def _calibration_clip(path: Path) -> Joints:
    return _joints(path)


def _joints(path: Path) -> Joints:
    tracks, rig = read_clip(path), rig_of(path)
    return {
        (part, s): tracks[name.format(side)] for part, name in rig.names.items() for s, side in enumerate(rig.sides)
    }


def _span(joints: Joints, start: str, end: str, side: int) -> Array:
    return joints[end, side].position - joints[start, side].position


def _elbow_hinge(joints: Joints, side: int) -> Array:
    """In the upper arm's own frame."""
    normal = np.cross(_span(joints, "elbow", "wrist", side), _span(joints, "shoulder", "elbow", side))
    return unit(joints["shoulder", side].rotation.inv().apply(normal).mean(0))


def _limb(joints: Joints, side: int, hinge: Array) -> tuple[Rotation, Array]:
    """The upper arm's orientation, and how far the elbow is bent."""
    upper, lower = unit(_span(joints, "shoulder", "elbow", side)), unit(_span(joints, "elbow", "wrist", side))
    bend = np.arccos(np.clip((upper * lower).sum(1), -1, 1))
    return pose.bone(upper, joints["shoulder", side].rotation.apply(hinge)), bend


def retarget(path: Path, fps: float, seated: bool = False) -> Array:
    """A clip's poses, with its feet on the floor."""
    rig, joints = rig_of(path), _joints(path)
    rest = _calibration_clip(path.with_name(rig.standing)) if rig.standing else joints
    bending = _calibration_clip(path.with_name(rig.bending)) if rig.bending else joints
    ahead = pose.yawed(bearing(rest["hip", 0].position[0] - rest["hip", 1].position[0]) - np.pi / 2)
    leg = sum(np.linalg.norm(_span(rest, a, b, 0)[0]) for a, b in (("hip", "knee"), ("knee", "ankle")))
    scale = (body.THIGH + body.SHIN) / leg

    def aligned(part: str, side: int = 0, at_rest: Rotation = ahead) -> Rotation:
        still = rest[part, side].rotation
        return joints[part, side].rotation * (still.mean() if rig.standing else still[0]).inv() * at_rest

    pelvis, chest, head = aligned("pelvis"), aligned("chest"), aligned("head")
    root = (joints["hip", 0].position + joints["hip", 1].position) / 2 * scale
    poses = np.zeros((len(root), pose.WIDTH))
    pose.set_pelvis(poses, root - turned(pose.heading(pelvis), [rig.hips_ahead, 0, 0]), pelvis)
    poses[:, pose.CHEST], poses[:, pose.HEAD] = (pelvis.inv() * chest).as_rotvec(), (chest.inv() * head).as_rotvec()
    for side in (0, 1):
        hinge = _elbow_hinge(bending, side)
        upper, bend = _limb(joints, side, hinge)
        poses[:, pose.SHOULDER[side]] = ((chest * body.ZERO[body.ARMS[side]]).inv() * upper).as_rotvec()
        if rig.wrists:
            upper_at_rest, bend_at_rest = _limb(rest, side, hinge)
            hand = aligned("wrist", side, (upper_at_rest * pose.pitched(-bend_at_rest)).mean())
            poses[:, pose.WRIST[side]] = ((upper * pose.pitched(-bend)).inv() * hand).as_rotvec()
        if rig.hanging_elbow:
            bend = np.interp(bend, [0, rig.hanging_elbow, 2.4], [0.05, 0.4, 2.4])
        poses[:, pose.ELBOW[side]] = -bend
        ankle = joints["ankle", side].position * scale
        toes = pose.yawed(bearing(_span(rest, "ankle", "toe", side)[0])) if "toe" in rig.names else ahead
        foot = aligned("ankle", side, toes)
        pose.set_foot(poses, side, ankle, foot if seated else _levelled(foot, ankle))
    poses = poses if rig.standing else poses[1:]
    if fps != body.FPS:
        poses = CubicSpline(np.arange(len(poses)) / fps, poses)(np.arange(0, (len(poses) - 1) / fps, 1 / body.FPS))
    return _grounded(poses, straighten=not rig.standing and not seated)


def _levelled(foot: Rotation, ankle: Array) -> Rotation:
    """The slowest frames define flat."""
    speed = np.linalg.norm(np.gradient(ankle, axis=0), axis=1)
    up = foot[speed <= np.percentile(speed, 30)].inv().apply(UP)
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
