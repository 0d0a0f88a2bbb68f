"""The character as the usual humanoid rig of 22 joints, at rest in a T-pose.

The simulated body has 15 segments. The other joints ride rigidly on them, so that retargeters find what they expect.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.spatial.transform import Rotation

from ...controller import body
from ...controller.arrays import Array
from ...controller.body import SIDE_SIGN, SIDES, Vec3
from .recording import Recording

Y_UP = Rotation.from_matrix([[1, 0, 0], [0, 0, 1], [0, -1, 0]])  # the scene's axes to glTF's and BVH's
FACING_Z = Rotation.from_matrix([[0, 1, 0], [0, 0, 1], [1, 0, 0]])  # forward, left and up to Z, X and Y


class Joint(NamedTuple):
    name: str
    smpl: str
    parent: str
    segment: str  # that it rides on
    point: Vec3 = (0, 0, 0)  # in the segment's frame [m]
    tip: Vec3 | None = None  # where the last bone of a chain ends, in the same frame


def _arm(side: str, sign: int) -> list[Joint]:
    s = side.capitalize()
    return [
        Joint(f"{s}Shoulder", f"{side}_collar", "Spine2", "chest", (0, 0.05 * sign, 0.33)),
        Joint(f"{s}Arm", f"{side}_shoulder", f"{s}Shoulder", f"{side}_arm"),
        Joint(f"{s}ForeArm", f"{side}_elbow", f"{s}Arm", f"{side}_forearm"),
        Joint(f"{s}Hand", f"{side}_wrist", f"{s}ForeArm", f"{side}_hand", tip=tuple(body.FINGERS)),
    ]


def _leg(side: str) -> list[Joint]:
    s, ball, toe = side.capitalize(), (0.11, 0, -0.06), (body.TOE, 0, -0.06)
    return [
        Joint(f"{s}UpLeg", f"{side}_hip", "Hips", f"{side}_thigh"),
        Joint(f"{s}Leg", f"{side}_knee", f"{s}UpLeg", f"{side}_shin"),
        Joint(f"{s}Foot", f"{side}_ankle", f"{s}Leg", f"{side}_foot"),
        Joint(f"{s}ToeBase", f"{side}_foot", f"{s}Foot", f"{side}_foot", ball, toe),
    ]


JOINTS = (  # depth first
    Joint("Hips", "pelvis", "", "pelvis"),
    Joint("Spine", "spine1", "Hips", "chest"),
    Joint("Spine1", "spine2", "Spine", "chest", (0, 0, 0.12)),
    Joint("Spine2", "spine3", "Spine1", "chest", (0, 0, 0.24)),
    Joint("Neck", "neck", "Spine2", "head"),
    Joint("Head", "head", "Neck", "head", (0, 0, 0.07), (0, 0, 0.25)),
    *(joint for side, sign in zip(SIDES, SIDE_SIGN.tolist()) for joint in _arm(side, sign)),
    *(joint for side in SIDES for joint in _leg(side)),
)
NAMES = [joint.name for joint in JOINTS]
PARENTS = np.array([NAMES.index(joint.parent) if joint.parent else -1 for joint in JOINTS])


def t_pose(segment: str) -> Rotation:
    """How a segment is turned when the arms are held out, palms down."""
    side, _, part = segment.partition("_")
    raised = SIDE_SIGN[SIDES.index(side)] if part in ("arm", "forearm", "hand") else 0
    return Rotation.from_rotvec([raised * np.pi / 2, 0, 0])


@dataclass(frozen=True)
class Rig:
    """A recording's motion on the rig. No rotation is the T-pose, facing +X with Z up."""

    bodies: list[int]  # the MuJoCo body of each joint
    rest: Array  # (J, 3): positions in the T-pose, from the hips [m]
    positions: Array  # (T, J, 3): in the scene [m]
    rotations: Rotation  # (T, J): in the scene

    @classmethod
    def of(cls, recording: Recording) -> Self:
        model, points = recording.model, np.array([joint.point for joint in JOINTS], float)
        bodies = [model.body(body.body_name(joint.segment)).id for joint in JOINTS]
        raised = Rotation.concatenate([t_pose(joint.segment) for joint in JOINTS])
        origins = {bodies[0]: np.zeros(3)}
        for segment, parent in zip(bodies[1:], PARENTS[1:]):
            origins.setdefault(segment, origins[bodies[parent]] + raised[parent].apply(model.body_pos[segment]))
        places, turns = recording.in_source(np.stack([recording.tracks[segment] for segment in bodies], 1))
        rest = np.array([origins[segment] for segment in bodies]) + raised.apply(points)
        return cls(bodies, rest, places + turns.apply(points), turns * raised.inv())

    @property
    def offsets(self) -> Array:
        """Of each joint from its parent, in the T-pose."""
        return self.rest - self.rest[np.maximum(PARENTS, 0)]

    def local(self, world: Rotation, rest: Rotation) -> Rotation:
        """Each joint's rotation in its parent's frame, once the scene's axes and the T-pose's are turned by these."""
        turns = (world * self.rotations * rest.inv()).as_quat()
        above = np.concatenate([turns, np.broadcast_to([0, 0, 0, 1.0], turns[:, :1].shape)], 1)[:, PARENTS]
        return Rotation.from_quat(above).inv() * Rotation.from_quat(turns)


def continuous(quaternions: Array) -> Array:
    """The same rotations, with no change of sign from frame to frame."""
    flips = np.cumsum((quaternions[1:] * quaternions[:-1]).sum(-1, keepdims=True) < 0, 0) % 2
    return np.concatenate([quaternions[:1], quaternions[1:] * (1 - 2 * flips)])
