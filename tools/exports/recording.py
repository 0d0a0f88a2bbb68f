"""A take as exports see it: the model that was simulated, its motion, and what each frame shows."""

import json
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from zipfile import BadZipFile

import mujoco
import numpy as np
from scipy.spatial.transform import RigidTransform, Rotation

from ...controller.arrays import Array
from ...controller.body import FPS, NQ
from ...controller.documents import read_document
from ...controller.errors import InputError
from ...controller.scene.format import SceneFile

if TYPE_CHECKING:
    from ...controller.scene.scene import Scene

Row = dict[str, Any]
_NEEDED = ("model.xml", "motion.npz", "report.json", "scene.yaml")
_STILL = 1e-3  # a thing whose pose changes less has only settled [m, and in quaternions]
_ROUNDING = 1e-3  # of the report's times [s]


@dataclass(frozen=True, eq=False)
class Recording:
    model: mujoco.MjModel
    qpos: Array
    fps: float
    report: Row
    scene: SceneFile

    @classmethod
    def of(cls, scene: "Scene", qpos: Array, report: Row) -> Self:
        from ...controller.scene.model import scene_model

        return cls(scene_model(scene).compiled, qpos, FPS, report, scene.as_understood())

    @classmethod
    def read(cls, folder: Path) -> Self:
        if missing := next((name for name in _NEEDED if not (folder / name).is_file()), None):
            why = f"it has no {missing}" if folder.is_dir() else "there is no such folder"
            raise InputError(f"{folder} is not a take: {why}. Name a folder that run or perform wrote.")
        scene = SceneFile.parse(read_document(folder / "scene.yaml"), str(folder / "scene.yaml"))
        name = "model.xml"
        try:
            model = mujoco.MjModel.from_xml_path(str(folder / name))
            with np.load(folder / (name := "motion.npz")) as motion:
                qpos, fps = motion["qpos"], float(motion["fps"])
            if (
                qpos.shape[1:] != (model.nq,)
                or model.nq < NQ
                or not (len(qpos) and np.isfinite(qpos).all() and fps > 0)
            ):
                raise ValueError("it is not a motion of this model")
            report = json.loads((folder / (name := "report.json")).read_bytes())
            recording = cls(model, qpos, fps, {"story": None} | report, scene)
            _ = recording.keyframe  # fails now if the report is of the wrong shape
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile) as error:
            raise InputError(f"{folder / name} is damaged: {' '.join(str(error).split())}.") from None
        return recording

    def resampled(self, fps: float) -> Self:
        """By Catmull-Rom splines through the joint coordinates, so that bones keep their lengths."""
        if fps == self.fps:
            return self
        last = len(self.qpos) - 1
        before, t = np.divmod(np.arange(int(last / self.fps * fps + 1e-6) + 1) * self.fps / fps, 1)
        a, b, c, d = (self.qpos[np.clip(before.astype(int) + step, 0, last)] for step in (-1, 0, 1, 2))
        t = t[:, None]
        qpos = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        return replace(self, qpos=qpos, fps=fps)

    @property
    def times(self) -> Array:
        return np.arange(len(self.qpos)) / self.fps

    @cached_property
    def awake(self) -> mujoco.MjModel:
        """The model for posing. MuJoCo would pass over bodies that start asleep, and their contacts."""
        if not self.model.opt.enableflags & mujoco.mjtEnableBit.mjENBL_SLEEP:
            return self.model
        model = copy(self.model)
        model.opt.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
        return model

    @cached_property
    def opening(self) -> mujoco.MjData:
        """Where every body and geom is in the first frame."""
        data = mujoco.MjData(self.awake)
        data.qpos = self.qpos[0]
        mujoco.mj_kinematics(self.awake, data)
        return data

    @cached_property
    def actor(self) -> Array:
        """For each body, whether it is part of the character."""
        return self.model.body_rootid == self.model.body("pelvis").id

    @cached_property
    def tracks(self) -> dict[int, Array]:
        """For each body that moves, its position and quaternion (w, x, y, z) in each frame."""
        model, data = self.awake, mujoco.MjData(self.awake)
        moved = np.add.reduceat(np.ptp(self.qpos, axis=0) > _STILL, model.jnt_qposadr) > 0
        bodies = np.union1d(np.flatnonzero(self.actor), model.jnt_bodyid[moved])
        poses = np.empty((len(self.qpos), len(bodies), 7))
        for pose, data.qpos in zip(poses, self.qpos):
            mujoco.mj_kinematics(model, data)
            pose[:, :3], pose[:, 3:] = data.xpos[bodies], data.xquat[bodies]
        return dict(zip(bodies.tolist(), poses.swapaxes(0, 1)))

    def track(self, body: int) -> Array:
        """One row, for a body that stays where it is."""
        still: Array = np.r_[self.opening.xpos[body], self.opening.xquat[body]][None]
        return self.tracks.get(body, still)

    @cached_property
    def keyframe(self) -> Array:
        """For each frame, the index in the report of the keyframe that is playing, or -1."""
        done = [(index, row["start"]) for index, row in enumerate(self.report["keyframes"]) if row["status"] == "done"]
        indices, starts = np.array([(-1, -1), *done], float).T
        return indices[np.searchsorted(starts, self.times + _ROUNDING) - 1].astype(int)

    def label(self, key: str) -> Array:
        """For each frame, a field of its keyframe, as text."""
        return np.array([str(row.get(key) or "") for row in (*self.report["keyframes"], {})])[self.keyframe]

    def phases(self) -> Array:
        """A report that lists no phases still tells the act from the hold."""
        rows = [row for row in self.report["keyframes"] if row["status"] == "done"]
        listed = [row.get("phases") or {"act": row["start"], "hold": row["reached"]} for row in rows]
        changes = [("", -1), *(item for phases in listed for item in sorted(phases.items(), key=lambda item: item[1]))]
        names, starts = zip(*changes)
        return np.array(names)[np.searchsorted(starts, self.times + _ROUNDING) - 1]

    @cached_property
    def to_source(self) -> RigidTransform:
        """Puts back the floor's height and slope, if the scene was imported. Units stay metres, and Z stays up."""
        matrix = self.scene.from_source
        turn = matrix[:3, :3] / np.linalg.norm(matrix[:3, 0])
        levelling = Rotation.from_matrix(turn @ turn.round().T)  # the rest only swaps or mirrors axes
        return RigidTransform.from_components(matrix[:3, 3], levelling).inv()

    def in_source(self, poses: Array) -> tuple[Array, Rotation]:
        """The positions and rotations that exports give for these poses."""
        turn = self.to_source.rotation
        positions = poses[..., :3] @ turn.as_matrix().T + self.to_source.translation
        return positions, turn * Rotation.from_quat(poses[..., 3:], scalar_first=True)
