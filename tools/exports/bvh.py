"""BVH, in metres with Y up. The rest pose is a T-pose that faces +Z."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from ...controller.arrays import Array, wrap
from .files import Options
from .recording import Recording
from .skeleton import FACING_Z, JOINTS, PARENTS, Y_UP, Rig, t_pose

_ROTATIONS = "Zrotation Yrotation Xrotation"  # hips and knees bend about X, which is then never the axis that locks


def _offset(vector: Array) -> str:
    return "OFFSET " + " ".join(f"{value:.6f}" for value in FACING_Z.apply(vector).round(6) + 0.0)


def _hierarchy(index: int, offsets: Array) -> Iterator[str]:
    joint = JOINTS[index]
    channels = f"CHANNELS 3 {_ROTATIONS}" if index else f"CHANNELS 6 Xposition Yposition Zposition {_ROTATIONS}"
    inside = [_offset(offsets[index]), channels]
    for child in np.flatnonzero(index == PARENTS).tolist():
        inside += _hierarchy(child, offsets)
    if joint.tip:
        inside += [
            "End Site",
            "{",
            "\t" + _offset(t_pose(joint.segment).apply(np.subtract(joint.tip, joint.point))),
            "}",
        ]
    yield from (f"{'JOINT' if index else 'ROOT'} {joint.name}", "{", *(f"\t{line}" for line in inside), "}")


def euler_angles(rotations: Rotation) -> Array:
    """Z, Y and X, as curves with no jumps: of a rotation's two triples, each frame takes the one that follows on."""
    angles = rotations.as_euler("ZYX", suppress_warnings=True)
    others = angles * [1, -1, 1] + np.pi
    stay, cross = (np.abs(wrap(triples[1:] - angles[:-1])).sum(-1, keepdims=True) for triples in (angles, others))
    angles[1:] = np.where(np.cumsum(cross < stay, 0) % 2, others[1:], angles[1:])
    return np.unwrap(angles, axis=0)


def write_bvh(recording: Recording, path: Path, _: Options) -> None:
    rig, frames = Rig.of(recording), len(recording.qpos)
    angles = np.degrees(euler_angles(rig.local(Y_UP, FACING_Z))).reshape(frames, -1)
    header = ["HIERARCHY", *_hierarchy(0, rig.offsets), "MOTION", f"Frames: {frames}"]
    header.append(f"Frame Time: {1 / recording.fps:.9f}")
    channels = np.c_[Y_UP.apply(rig.positions[:, 0]), angles].round(5) + 0.0
    np.savetxt(path, channels, "%.5f", header="\n".join(header), comments="")
