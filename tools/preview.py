"""A web page that plays a take, offline. It is written with no graphics library: the browser draws it."""

import json
from base64 import b64encode
from itertools import groupby
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

import numpy as np

from ..controller.arrays import Array
from .exports import camera
from .exports.cutaway import LOW_WALL, SINKING, cutaway
from .exports.lighting import BACKDROP, SUN, lamp_of
from .exports.recording import Recording, Row
from .exports.shapes import Shape, joined

if TYPE_CHECKING:
    from ..controller.scene.scene import Scene

_VIEWER = Path(__file__).with_name("viewer")


def _packed(array: Array, dtype: str) -> str:
    return b64encode(np.ascontiguousarray(array, dtype).tobytes()).decode()


def _mesh(parts: list[Shape]) -> Row:
    vertices, normals, faces = joined(parts)
    colours = np.repeat([part.colour for part in parts], [len(part.vertices) for part in parts], 0)
    return {
        "vertices": _packed(vertices, "<f4"),
        "normals": _packed(np.round(127 * normals), "i1"),
        "colours": _packed(np.round(255 * colours), "u1"),
        "faces": _packed(faces, "<u4"),
    }


def _set(recording: Recording, parts: list[Shape]) -> Row:
    """Each body, and each wall, is a piece. Pieces that are alike share a mesh."""
    meshes: dict[bytes, tuple[int, Row]] = {}
    pieces, movers = [], {body: index for index, body in enumerate(recording.tracks)}
    for (body, role, _), run in groupby(
        parts, lambda part: (part.body, part.role, part.role == "wall" and not part.body and part.likeness)
    ):
        group = list(run)
        if (likeness := b"".join(part.likeness for part in group)) not in meshes:
            meshes[likeness] = len(meshes), _mesh(group)
        across = None if group[0].across is None else group[0].across.tolist()
        pose = recording.track(body)[0].round(6).tolist()
        pieces.append(
            {"mesh": meshes[likeness][0], "role": role, "pose": pose, "track": movers.get(body), "across": across}
        )
    return {
        "meshes": [mesh for _, mesh in meshes.values()],
        "pieces": pieces,
        "movers": len(movers),
        "pelvis": movers[recording.model.body("pelvis").id],
        "frames": _packed(np.stack(list(recording.tracks.values()), 1), "<f4"),
    }


def page(recording: Recording) -> str:
    parts = cutaway(recording)
    shots, lamp = camera.follow(recording, parts), lamp_of(recording, parts)
    take = {
        "fps": recording.fps,
        "story": recording.report["story"],
        "keyframes": recording.report["keyframes"],
        **_set(recording, parts),
        "camera": _packed(np.c_[shots.target, shots.yaw], "<f4"),
        "distance": camera.DISTANCE,
        "rise": camera.RISE,
        "focal": camera.FOCAL,
        "lowWall": LOW_WALL,
        "sinking": SINKING,
        "sun": SUN.tolist(),
        "backdrop": BACKDROP.tolist(),
        "lamp": lamp and lamp._asdict(),
    }
    code = "\n".join((_VIEWER / f"{name}.js").read_text("utf-8") for name in ("vectors", "render", "player"))
    template = Template((_VIEWER / "page.html").read_text("utf-8"))
    return template.substitute(take=json.dumps(take, separators=(",", ":")).replace("<", "\\u003c"), code=code)


def preview_html(scene: "Scene", qpos: Array, report: Row) -> str:
    return page(Recording.of(scene, qpos, report))
