"""Authored bearings, which carry each style over to actions that were only ever captured in a neutral one."""

from typing import NamedTuple

from ..controller.arrays import Array
from ..controller.motion import pose
from ..controller.motion.model import Action


class Bearing(NamedTuple):
    slump: float  # of the chest [rad]
    bow: float  # of the head [rad]
    tilt: float  # of the head, sideways [rad]
    forward: float  # of the pelvis, when seated [rad]
    recline: float  # see Traits
    pace: float  # of sitting down and standing up


BEARINGS = {
    "neutral": Bearing(0.0, 0.0, 0.0, 0.05, 0.6, 0.92),
    "happy": Bearing(-0.08, -0.1, 0.08, 0.12, 0.4, 1.0),
    "angry": Bearing(0.04, 0.12, 0.0, 0.22, 0.0, 1.05),
    "hurried": Bearing(0.02, -0.05, 0.0, 0.25, 0.0, 1.1),
    "tired": Bearing(0.14, 0.2, 0.08, 0.0, 1.0, 0.78),
    "sad": Bearing(0.18, 0.42, 0.04, 0.15, 0.0, 0.75),
    "stressed": Bearing(0.1, 0.16, 0.0, 0.28, 0.0, 1.0),
    "drunk": Bearing(0.1, 0.16, 0.22, 0.0, 1.0, 0.82),
    "relaxed": Bearing(-0.05, -0.06, 0.05, 0.0, 1.0, 0.82),
}
STAND_INS = {"tired": ("sad",), "hurried": ("angry",), "neutral": ("stressed", "happy")}  # whose walks a style borrows


def expressed(poses: Array, bearing: Bearing, action: Action) -> Array:
    poses, share = poses.copy(), 0.5 if action in (Action.SIT_DOWN, Action.STAND_UP) else 1.0
    poses[:, pose.CHEST[pose.PITCH]] += share * bearing.slump
    poses[:, pose.HEAD[pose.PITCH]] += share * bearing.bow
    poses[:, pose.HEAD[pose.ROLL]] += share * bearing.tilt
    lean = share * bearing.slump
    if action == Action.SEATED:
        poses[:, pose.TILT[pose.PITCH]] += bearing.forward
        poses[:, pose.CHEST[pose.PITCH]] -= 0.4 * bearing.forward
        lean += 0.6 * bearing.forward
    poses[:, pose.SHOULDER[:, pose.PITCH]] -= 0.8 * lean  # the arms still hang
    return poses
