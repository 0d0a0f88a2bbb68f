"""A web page that plays a take, offline. It is written with no graphics library: the browser draws it."""

import json
from base64 import b64encode
from pathlib import Path
from string import Template
from typing import Any

import mujoco
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.motion.pose import heading
from ..controller.scene.model import UNSEEN_GROUP, WALL_GROUP, scene_model
from ..controller.scene.scene import Scene

_VIEWER = Path(__file__).with_name("viewer")
_SHAPES = {
    int(getattr(mujoco.mjtGeom, f"mjGEOM_{name.upper()}")): name
    for name in ("box", "capsule", "cylinder", "ellipsoid", "mesh")
}
_THREE_QUARTERS = 0.65  # the camera's angle from straight ahead of the character [rad]


def _packed(array: Array, dtype: str) -> str:
    return b64encode(np.ascontiguousarray(array, dtype).tobytes()).decode()


def _shapes(model: mujoco.MjModel) -> list[dict[str, Any]]:
    shapes = []
    for index in np.flatnonzero((model.geom_group != UNSEEN_GROUP) & np.isin(model.geom_type, list(_SHAPES))):
        geom = model.geom(index)
        shape = {name: getattr(geom, name).astype(float).round(5).tolist() for name in ("size", "pos", "quat", "rgba")}
        shape |= {
            "shape": _SHAPES[int(geom.type[0])],
            "body": int(geom.bodyid[0]),
            "wall": bool(geom.group[0] == WALL_GROUP),
        }
        if shape["shape"] == "mesh":
            mesh = model.mesh(geom.dataid[0])
            shape["vertices"] = _packed(model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]], "<f4")
            shape["faces"] = _packed(model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]], "<u4")
        shapes.append(shape)
    return shapes


def _camera(qpos: Array, keyframes: list[dict[str, Any]]) -> Array:
    """For each frame, the point looked at and the yaw looked from, which shows each action from its best side."""
    facing, yaw = heading(Rotation.from_quat(qpos[:, 3:7], scalar_first=True)), np.zeros(len(qpos))
    beats = [row for row in keyframes if row["status"] == "done" and row["skill"] not in ("walk", "getup")]
    yaw[:] = facing[-1] + _THREE_QUARTERS
    for row in beats[::-1]:
        side_on = row["skill"] in ("reach", "carry")  # the furniture is in front
        yaw[: round(row["end"] * FPS) + 1] = facing[round(row["reached"] * FPS)] + (1.9 if side_on else _THREE_QUARTERS)
    target = gaussian_filter1d(qpos[:, :3] * [1, 1, 0.6], 0.6 * FPS, axis=0, mode="nearest") + np.array([0, 0, 0.35])
    return np.c_[target, gaussian_filter1d(np.unwrap(yaw), 1.6 * FPS, mode="nearest")]


def preview_html(scene: Scene, qpos: Array, report: dict[str, Any]) -> str:
    model = scene_model(scene).compiled
    data, moving = mujoco.MjData(model), np.flatnonzero(model.body_weldid)
    frames = np.empty((len(qpos), len(moving), 7))
    for frame, data.qpos in zip(frames, qpos):
        mujoco.mj_kinematics(model, data)
        frame[:, :3], frame[:, 3:] = data.xpos[moving], data.xquat[moving]
    touched = [row for row in report["keyframes"] if row["skill"] == "reach" and row["status"] == "done"]
    lamps = [
        {
            "at": [*thing.place[:2], thing.top - 0.15],
            "switched": [row["reached"] for row in touched if row["object"] == thing.name],
        }
        for thing in scene.things
        if thing.kind == "lamp"
    ]
    take = {
        "fps": FPS,
        "story": report["story"],
        "keyframes": report["keyframes"],
        "floors": [[*room.start, *room.end] for room in scene.rooms] or [scene.bounds.ravel().tolist()],
        "shapes": _shapes(model),
        "bodies": np.c_[data.xpos, data.xquat].round(6).tolist(),
        "moving": moving.tolist(),
        "frames": _packed(frames, "<f4"),
        "camera": _packed(_camera(qpos, report["keyframes"]), "<f4"),
        "lamp": max(lamps, key=lambda lamp: len(lamp["switched"]), default=None),
    }
    code = "\n".join((_VIEWER / f"{name}.js").read_text("utf-8") for name in ("shapes", "render", "player"))
    page = Template((_VIEWER / "page.html").read_text("utf-8"))
    return page.substitute(take=json.dumps(take, separators=(",", ":")).replace("<", "\\u003c"), code=code)
