"""Binary glTF 2.0: the room, a skinned character that rests in a T-pose, and one animation of all that moves."""

import json
import struct
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from ...controller.arrays import Array, unit
from ...controller.body import STANDING_HEIGHT
from .files import Options
from .recording import Recording, Row
from .shapes import Shape, joined, linear, shapes
from .skeleton import FACING_Z, JOINTS, PARENTS, Y_UP, Rig, continuous, t_pose

_COMPONENTS = {"<f4": 5126, "<u4": 5125, "u1": 5121}
_TYPES = {(): "SCALAR", (3,): "VEC3", (4,): "VEC4", (4, 4): "MAT4"}
_PARTS_OF_THE_WORLD = {"floor": "floor", "wall": "walls", "thing": "decoration"}
_VERTEX_DATA, _INDEX_DATA = 34962, 34963


class _Document:
    def __init__(self) -> None:
        self.lists: dict[str, list[Row]] = defaultdict(list)
        self.data, self.roots = bytearray(), []
        self._materials: dict[tuple[Any, ...], int] = {}

    def add(self, kind: str, **item: Any) -> int:
        self.lists[kind].append({key: value for key, value in item.items() if value not in (None, [])})
        return len(self.lists[kind]) - 1

    def accessor(self, array: Array, dtype: str = "<f4", target: int | None = None, bounded: bool = False) -> int:
        array = np.ascontiguousarray(array, dtype)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=array.nbytes, target=target)
        self.data += array.tobytes()
        bounds = {"min": array.min(0).reshape(-1).tolist(), "max": array.max(0).reshape(-1).tolist()} if bounded else {}
        layout = {"componentType": _COMPONENTS[dtype], "type": _TYPES[array.shape[1:]], "count": len(array)}
        return self.add("accessors", bufferView=view, **layout, **bounds)

    def mesh(
        self, name: str, parts: list[Shape], turn: Rotation, skin: Callable[[list[Shape]], Row] | None = None
    ) -> int:
        """With a primitive for each colour."""
        primitives, groups = [], defaultdict(list)
        for part in parts:
            groups[part.colour, bool(part.normals.any())].append(part)
        for (colour, smooth), group in groups.items():
            vertices, normals, faces = joined(group)
            attributes = {"POSITION": self.accessor(turn.apply(vertices), target=_VERTEX_DATA, bounded=True)}
            if smooth:
                attributes["NORMAL"] = self.accessor(unit(turn.apply(normals)), target=_VERTEX_DATA)
            attributes |= skin(group) if skin else {}
            indices = self.accessor(faces.ravel(), "<u4", _INDEX_DATA)
            primitives.append(
                {"attributes": attributes, "indices": indices, "material": self._material(colour, smooth)}
            )
        return self.add("meshes", name=name, primitives=primitives)

    def _material(self, colour: tuple[float, ...], smooth: bool) -> int:
        """Only users' meshes have facets, and those may be wound either way."""
        if (colour, smooth) not in self._materials:
            name = "#" + bytes(round(255 * value) for value in colour).hex()
            paint = {"baseColorFactor": [*linear(np.array(colour)), 1], "metallicFactor": 0, "roughnessFactor": 0.8}
            index = self.add("materials", name=name, pbrMetallicRoughness=paint, doubleSided=not smooth)
            self._materials[colour, smooth] = index
        return self._materials[colour, smooth]

    def as_bytes(self) -> bytes:
        top = {"asset": {"version": "2.0", "generator": "playact"}, "scene": 0, "scenes": [{"nodes": self.roots}]}
        text = json.dumps({**top, **self.lists, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _weights(rig: Rig, rest: Array, part: Shape) -> tuple[Array, Array]:
    """Shared between the joints along the part's segment, so that other animations can bend the spine and the toes."""
    chain = [i for i, body in enumerate(rig.bodies) if body == part.body and not JOINTS[i].name.endswith("Shoulder")]
    axis = unit(rest[chain[-1]] - rest[chain[0]])
    weights = np.zeros((len(part.vertices), 4))
    for column, share in enumerate(np.eye(len(chain))):
        weights[:, column] = np.interp(part.vertices @ axis, rest[chain] @ axis, share)
    weights = np.round(weights * 1024) / 1024  # exact in float32, so that they sum to 1
    weights[np.arange(len(weights)), weights.argmax(1)] += 1 - weights.sum(1)
    return np.where(weights > 0, np.pad(chain, (0, 4 - len(chain))), 0), weights


def _add_character(document: _Document, rig: Rig, parts: list[Shape]) -> None:
    """The joints are the first nodes, in order."""
    rest = rig.rest + np.array([0, 0, STANDING_HEIGHT])
    for index, (joint, offset) in enumerate(zip(JOINTS, np.r_[rest[:1], rig.offsets[1:]])):
        children = np.flatnonzero(index == PARENTS).tolist()
        document.add("nodes", name=joint.name, translation=FACING_Z.apply(offset).round(7).tolist(), children=children)

    def in_t_pose(part: Shape) -> Shape:
        turn = t_pose(JOINTS[first := rig.bodies.index(part.body)].segment)
        return part._replace(vertices=rest[first] + turn.apply(part.vertices), normals=turn.apply(part.normals))

    def skinned(group: list[Shape]) -> Row:
        joints, weights = map(np.concatenate, zip(*(_weights(rig, rest, part) for part in group)))
        return {
            "JOINTS_0": document.accessor(joints, "u1", _VERTEX_DATA),
            "WEIGHTS_0": document.accessor(weights, target=_VERTEX_DATA),
        }

    unbind = np.tile(np.eye(4), (len(JOINTS), 1, 1))
    unbind[:, 3, :3] = -FACING_Z.apply(rest)  # glTF's matrices are column-major
    joints = list(range(len(JOINTS)))
    skin = document.add("skins", name="Character", joints=joints, inverseBindMatrices=document.accessor(unbind))
    mesh = document.mesh("Mannequin", [in_t_pose(part) for part in parts], FACING_Z, skinned)
    document.roots.append(document.add("nodes", name="Character", children=[0]))
    document.roots.append(document.add("nodes", name="Mannequin", mesh=mesh, skin=skin))


def _placement(places: Array, turns: Rotation) -> dict[str, Array]:
    return {"translation": Y_UP.apply(places), "rotation": continuous((Y_UP * turns * Y_UP.inv()).as_quat())}


def write_glb(recording: Recording, path: Path, options: Options) -> None:
    document, rig, parts = _Document(), Rig.of(recording), shapes(recording, options.scene)
    _add_character(document, rig, [part for part in parts if recording.actor[part.body]])
    turns = continuous(rig.local(Y_UP, FACING_Z).as_quat()).swapaxes(0, 1)
    curves = [(0, "translation", Y_UP.apply(rig.positions[:, 0])), *((i, "rotation", q) for i, q in enumerate(turns))]
    pieces = defaultdict(list)
    for part in parts:
        if not recording.actor[part.body] and (part.body or options.scene):
            pieces[
                part.body, recording.model.body(part.body).name if part.body else _PARTS_OF_THE_WORLD[part.role]
            ].append(part)
    meshes: dict[bytes, int] = {}
    for (body, name), group in pieces.items():
        if (likeness := b"".join(part.likeness for part in group)) not in meshes:
            meshes[likeness] = document.mesh(name, group, Y_UP)
        placement = _placement(*recording.in_source(recording.track(body)))
        first = {key: curve[0].tolist() for key, curve in placement.items()}
        document.roots.append(node := document.add("nodes", name=name, mesh=meshes[likeness], **first))
        curves += [(node, key, curve) for key, curve in placement.items() if body in recording.tracks]
    times = document.accessor(recording.times, bounded=True)
    document.add(
        "animations",
        name="take",
        samplers=[{"input": times, "output": document.accessor(curve)} for *_, curve in curves],
        channels=[{"sampler": i, "target": {"node": node, "path": key}} for i, (node, key, _) in enumerate(curves)],
    )
    path.write_bytes(document.as_bytes())
