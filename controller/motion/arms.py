"""Ways to hold an arm against the rest of the body, and the move into one."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array, ease, glide, unit
from ..body import Vec3
from . import pose

_STILL = (0.0, 0.0, 0.0)


class Arm(NamedTuple):
    """A left arm, in the frame of its anchor: X forward, Y left, Z up the segment. A right one is its mirror image."""

    anchor: str  # a segment; a thigh or a shin is the arm's own side's. "seat" is the pelvis's place, kept level
    palm: Vec3  # [m]
    fingers: Vec3
    back: Vec3  # the way that the back of the hand faces
    elbow: Vec3  # the way that it points
    detour: Vec3 = _STILL  # of the wrist on its way there, in the chest's frame [m]
    beat: Vec3 = _STILL  # how far the palm swings to and fro [m]
    hertz: float = 0.0
    tucked: Vec3 = (1, 0, 0)  # the way that the elbow turns to clear furniture, in the chest's frame
    across: bool = False  # whether the thigh or shin is the other side's


def _anchor(poses: Array, arm: Arm, side: int) -> tuple[Array, Rotation]:
    if arm.anchor == "seat":
        return poses[:, pose.POSITION], pose.yawed(poses[:, pose.YAW])
    name = arm.anchor if arm.anchor in body.INDEX else f"{body.SIDES[side ^ arm.across]}_{arm.anchor}"
    points, orientations = pose.skeleton(poses)
    return points[:, body.INDEX[name]], Rotation.from_quat(orientations[:, body.INDEX[name]], scalar_first=True)


def held(poses: Array, arm: Arm, side: int, tuck: float = 0.0) -> Array:
    """The poses with one arm in place. `tuck` turns the elbow, from 0 to 1."""
    poses, sign = poses.copy(), body.SIDE_SIGN[side]
    (origin, frame), (neck, chest), mirror = _anchor(poses, arm, side), pose.chest_frame(poses), np.array([1, sign, 1])
    swinging = np.sin(2 * np.pi * arm.hertz * np.arange(len(poses)) / body.FPS)
    palm = origin + frame.apply(mirror * (arm.palm + np.outer(swinging, arm.beat)))
    hand = pose.bone(frame.apply(mirror * arm.fingers), sign * frame.apply(mirror * arm.back))
    wrist, shoulder = palm - hand.apply(body.PALM), neck + chest.apply(body.OFFSET[body.ARMS[side]])
    elbow = (1 - tuck) * unit(frame.apply(mirror * arm.elbow)) + tuck * chest.apply(mirror * arm.tucked)
    pose.set_arm(poses, side, wrist, np.cross(wrist - shoulder, elbow), hand)
    return poses


def move_into(poses: Array, arm: Arm, side: int, tuck: float, progress: Array) -> None:
    """Takes an arm from where the poses have it (at a progress of 0) to its place (at 1)."""
    share, columns = glide(progress)[:, None], pose.ARM[side]
    if arm.anchor == "head":  # a head in the hands doesn't turn far
        poses[:, pose.HEAD[[pose.ROLL, pose.TWIST]]] *= 1 - 0.6 * share
        poses[:, pose.HEAD[pose.PITCH]] -= share[:, 0] * np.minimum(poses[:, pose.HEAD[pose.PITCH]], 0)  # or tip back
    move = held(poses, arm, side, tuck) - poses
    poses[:, columns] += share * move[:, columns]
    poses[:, pose.ELBOW[side]] += (ease(progress / 0.8) - share[:, 0]) * move[:, pose.ELBOW[side]]  # the elbow leads
    if any(arm.detour):
        points, orientations = pose.skeleton(poses)
        aside = pose.chest_frame(poses)[1].apply(np.multiply(arm.detour, [1, body.SIDE_SIGN[side], 1]))
        hinge = Rotation.from_quat(orientations[:, body.ARMS[side]], scalar_first=True).apply([0, 1.0, 0])
        pose.set_arm(poses, side, points[:, body.HANDS[side]] + 4 * share * (1 - share) * aside, hinge)


_OUT, _FORTH, _DOWN = (0, 1, 0), (1, 0, 0), (0.3, 0.3, -1)
FOLDED_OVER = Arm("chest", (0.15, -0.15, 0.215), (-0.35, -1, 0.25), (1, -0.3, 0), (0.2, 0.6, -1), (0, 0.16, 0.1))
FOLDED_UNDER = Arm("chest", (0.115, -0.085, 0.025), (-0.45, -1, -0.15), (1, -0.45, 0), (0.1, 0.6, -1), (0.05, 0, 0.06))
BEHIND_BACK = Arm("pelvis", (-0.122, 0.04, -0.01), (0, -0.65, -0.75), _FORTH, (-0.6, 1, 0), (-0.07, 0.06, 0))
BEHIND_BACK_OVER = BEHIND_BACK._replace(palm=(-0.165, 0.04, 0.0), detour=(-0.11, 0.07, 0))
ON_HIP = Arm("pelvis", (0.035, 0.17, 0.085), (0.75, -0.2, -0.6), (0.2, 1, 0.2), (-0.35, 1, 0), (0, 0.04, 0))
IN_POCKET = Arm("pelvis", (0.075, 0.16, -0.04), (0.25, -0.25, -1), (0.7, 0.7, 0), (-1, 0.6, 0))
BEHIND_HEAD = Arm("head", (-0.045, 0.075, 0.195), (-0.35, -0.8, 0.4), (-0.6, 0.6, 0.55), (0.45, 1, 0.5))
ON_HEAD = Arm("head", (0.045, 0.105, 0.19), (-0.45, -0.35, 0.8), (0.2, 0.9, 0.45), (0.9, 0.6, -0.5))
OVER_FACE = Arm("head", (0.125, 0.054, 0.115), (-0.2, -0.05, 1), (1, 0.4, 0.1), (0.5, 0.25, -1))
ON_CHIN = Arm("head", (0.14, 0.015, 0.03), (-0.25, -0.4, 1), (1, 0.2, 0), (0.5, 0.4, -1))
ON_FOREHEAD = Arm("head", (0.122, 0.02, 0.19), (-0.3, -0.6, 0.7), (1, 0.1, 0.4), (0.6, 0.6, -0.6))
OVER_EYES = Arm("head", (0.11, -0.12, 0.19), (-0.3, -1, 0.1), (-1, 0.3, 0), (0.5, 0.8, 0.3))
_BY_THE_RIBS = (0.55, 0, -0.85)
ON_BELLY = Arm(
    "chest", (0.122, 0.04, 0.025), (0.1, -1, -0.15), (1, 0.15, 0), (-0.2, 1, -0.5), (0.04, 0, 0), tucked=_BY_THE_RIBS
)
ON_RIBS = Arm("chest", (0.128, 0.03, 0.135), (0.05, -1, 0.05), _FORTH, (0, 1, -0.8), (0.05, 0, 0), tucked=_BY_THE_RIBS)
ON_LOWER_BACK = Arm("pelvis", (-0.118, 0.1, 0.1), (0, -0.7, -0.7), (1, -0.2, 0), (-0.7, 1, 0), (-0.08, 0.07, 0))
RAISED = Arm("chest", (0.2, 0.38, 0.84), (0.2, 0.3, 1), (-0.3, 1, -0.2), (0.5, 1, -0.4), _STILL, (0, 0, 0.03), 1.3)
SPREAD = Arm("chest", (0.0, 0.75, 0.2), (0, 1, -0.1), (-1, 0, 0.4), (-0.3, 0, -1))
WAVING = Arm("chest", (0.2, 0.42, 0.6), (0.15, 0.1, 1), (-1, 0.3, 0), (0.3, 0.6, -1), _STILL, (0, 0.09, 0), 1.7)
AT_EAR = Arm("head", (0.055, 0.12, 0.12), (-0.45, 0, 1), _OUT, (0.7, 0.35, -1))
WRINGING = Arm("chest", (0.25, 0.03, 0.17), (0.8, -0.12, 0.6), _OUT, (-0.2, 0.7, -1), _STILL, (0.012, 0, 0.02), 1.6)
WRINGING_BACK = WRINGING._replace(beat=(-0.012, 0, -0.02))
CLAPPING = Arm("chest", (0.32, 0.085, 0.23), (0.8, -0.05, 0.6), _OUT, (-0.1, 0.6, -1), _STILL, (0, 0.065, 0), 2.2)
WATCH = Arm("chest", (0.32, -0.07, 0.24), (0.3, -1, 0), (-0.3, 0, 1), (0, 1, -0.6))
FIST = Arm("chest", (0.35, 0.2, 0.47), (0.35, -0.1, 1), (0.6, 0.8, 0), _DOWN, _STILL, (0.06, 0, -0.02), 2.4)
ON_THIGH = Arm("thigh", (0.082, 0.012, -0.21), (0, -0.15, -1), _FORTH, (-0.3, 0.7, 1))
ON_KNEE = Arm("thigh", (0.082, 0.012, -0.33), (0, -0.3, -1), _FORTH, (0, 1, 0.7))
PAST_KNEE = Arm("thigh", (0.095, -0.055, -0.58), (-0.15, -0.15, -1), (0.2, 1, 0), (-1, 0.35, 0.6), (0, 0.07, 0.03))
ROUND_KNEE = Arm("shin", (0.03, 0.055, -0.02), (1, -0.45, -0.35), (0.4, 1, 0), (0, 1, -0.4), (0, 0.16, 0))
ROUND_OTHER_KNEE = ROUND_KNEE._replace(across=True)
PROPPING = Arm(
    "seat", (-0.06, 0.27, -0.045), (0.35, 0.55, -0.6), (0.2, 0.6, 0.75), (-1, 0.4, 0), (0, 0.08, 0.05), tucked=(0, 1, 0)
)
UNDER_HEAD = Arm("chest", (-0.22, 0.075, 0.62), (-1, -0.45, 0), _OUT, (1, 0.25, 0.6))
