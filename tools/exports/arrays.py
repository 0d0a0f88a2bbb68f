"""NPZ files: our own, with contacts and labels, and one laid out as AMASS's are. Neither needs pickle."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from ...controller.arrays import Array
from ...controller.scene.format import Room
from ...controller.scene.rooms import encloses, room_at
from .files import Options
from .recording import Recording
from .skeleton import FACING_Z, JOINTS, NAMES, PARENTS, Rig, continuous

SMPL_JOINTS = (
    *("pelvis", "left_hip", "right_hip", "spine1", "left_knee", "right_knee", "spine2", "left_ankle", "right_ankle"),
    *("spine3", "left_foot", "right_foot", "neck", "left_collar", "right_collar", "head", "left_shoulder"),
    *("right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist"),
)
_FINGER_JOINTS, _BETAS, _DMPLS = 30, 16, 8  # AMASS has them all, and ours are zero
_SMPL_PELVIS = np.array([-0.0018, -0.2233, 0.0282])  # of the neutral body at rest. SMPL adds `trans` to it, unturned.
_SMPL_RISE = np.array([0, 0, 0.055])  # its pelvis is this much farther above the ankles than ours [m]
_UNTURNED = Rotation.identity()


def _save(path: Path, arrays: dict[str, Any]) -> None:
    with path.open("wb") as file:  # given a name, NumPy would add a suffix to it
        np.savez_compressed(file, **arrays)


def _touching(recording: Recording, bodies: list[int]) -> tuple[Array, list[str]]:
    """Whether each of these bodies touches each thing in each frame, and the names of the things that are touched."""
    model, data, found = recording.awake, mujoco.MjData(recording.awake), []
    for data.qpos in recording.qpos:
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        found.append(data.contact.geom.copy())
    frames, pairs = np.repeat(np.arange(len(found)), [len(pairs) for pairs in found]), np.concatenate(found)
    ours = recording.actor[model.geom_bodyid[pairs]]
    outer = ours.sum(1) == 1
    frames, parts, others = frames[outer], model.geom_bodyid[pairs[outer][ours[outer]]], pairs[outer][~ours[outer]]
    geoms, which = np.unique(others, return_inverse=True)
    owners = [
        model.body(owner).name if (owner := model.geom_bodyid[g]) else model.geom(g).name or "wall" for g in geoms
    ]
    names = sorted({"floor", *owners})
    touching = np.zeros((len(found), recording.actor.sum(), len(names)), bool)
    touching[frames, parts - bodies[0], np.array([names.index(owner) for owner in owners], int)[which]] = True
    return touching[:, np.array(bodies) - bodies[0]], names


def _rooms(rooms: Sequence[Room], path: Array) -> Array:
    """Looked up once for each stretch of the path that crosses no outline."""
    inside = np.array([encloses(room.outline, path) for room in rooms]).reshape(-1, len(path))
    stretches = np.split(path, np.flatnonzero(np.diff(inside).any(0)) + 1)
    found = [room_at(rooms, stretch[len(stretch) // 2]) for stretch in stretches]
    return np.repeat([room.name if room else "" for room in found], [len(stretch) for stretch in stretches])


def _labels(recording: Recording) -> dict[str, Array]:
    return {
        "keyframe": recording.keyframe,
        **{key: recording.label(key) for key in ("skill", "object", "style", "caption")},
        "phase": recording.phases(),
        "room": _rooms(recording.scene.all_rooms, recording.qpos[:, :2]),
        "caption_followed": recording.label("caption_followed") == "True",
    }


def _tracks(recording: Recording, bodies: list[int], frames: int) -> Array:
    tracks = np.empty((frames, len(bodies), 7), np.float32)
    for index, body in enumerate(bodies):
        places, turns = recording.in_source(recording.track(body))
        tracks[:, index] = np.c_[places, continuous(turns.as_quat(scalar_first=True))]
    return tracks


def write_npz(recording: Recording, path: Path, options: Options) -> None:
    model, rig = recording.model, Rig.of(recording)
    things = [body for body in range(1, model.nbody) if not recording.actor[body]]
    loose = [body for body in things if (model.body_dofnum[body] if options.scene else body in recording.tracks)]
    fixed = [body for body in things if options.scene and not model.body_dofnum[body]]
    tracks, (furniture,) = _tracks(recording, loose, len(recording.qpos)), _tracks(recording, fixed, 1)
    touching, touched = _touching(recording, rig.bodies)
    measures = {
        "rest_offsets": rig.offsets,
        "joint_positions": rig.positions,
        "joint_rotations": continuous(rig.rotations.as_quat(scalar_first=True)),
        "local_rotations": continuous(rig.local(_UNTURNED, _UNTURNED).as_quat(scalar_first=True)),
        "object_positions": tracks[..., :3],
        "object_rotations": tracks[..., 3:],
        "furniture_positions": furniture[:, :3],
        "furniture_rotations": furniture[:, 3:],
        "from_take": recording.to_source.as_matrix(),
    }
    names = {
        "joint_names": NAMES,
        "contact_names": touched,
        "object_names": [model.body(body).name for body in loose],
        "furniture_names": [model.body(body).name for body in fixed],
    }
    _save(
        path,
        {"fps": np.float64(recording.fps), "time": recording.times, "parents": PARENTS}
        | {key: np.array(value, str) for key, value in names.items()}
        | {key: value.astype(np.float32) for key, value in measures.items()}
        | {"contacts": touching.any(-1), "touching": touching}
        | _labels(recording),
    )


def write_amass(recording: Recording, path: Path, _: Options) -> None:
    rig, frames = Rig.of(recording), len(recording.qpos)
    order = [[joint.smpl for joint in JOINTS].index(name) for name in SMPL_JOINTS]
    turns = rig.local(_UNTURNED, FACING_Z).as_rotvec()[:, order].reshape(frames, -1)
    pelvis = rig.positions[:, 0] + rig.rotations.as_matrix()[:, 0] @ _SMPL_RISE
    arrays = {
        "poses": np.c_[turns, np.zeros((frames, 3 * _FINGER_JOINTS))],
        "trans": pelvis - _SMPL_PELVIS,
        "betas": np.zeros(_BETAS),
        "dmpls": np.zeros((frames, _DMPLS)),
        "gender": np.array("neutral"),
        "mocap_framerate": np.float64(recording.fps),
        "mocap_frame_rate": np.float64(recording.fps),  # as AMASS's later releases spell it
        "joint_names": np.array(SMPL_JOINTS),
        "joint_positions": rig.positions[:, order],
    }
    _save(path, arrays)
