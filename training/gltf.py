"""Reads the nodes and animations of glTF 2, as .gltf or .glb."""

import json
import struct
from base64 import b64decode
from codecs import BOM_UTF8
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from ..controller.arrays import Array
from ..controller.errors import InputError
from .armature import MAX_BYTES, Y_UP, Armature, Joint, Local, chosen_take, frame_times

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
_AT_REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
_HEADER, _CHUNK = 12, struct.Struct("<I4s")


class _File:
    def __init__(self, data: bytes, folder: Path) -> None:
        self.folder, self.own = folder, b""
        if data.startswith(b"glTF"):
            end = _HEADER + _CHUNK.size + _CHUNK.unpack_from(data, _HEADER)[0]
            data, self.own = data[_HEADER + _CHUNK.size : end], data[end + _CHUNK.size :]
        if not data.removeprefix(BOM_UTF8).lstrip().startswith(b"{"):
            raise InputError("it is not glTF 2")
        self.document, self.buffer = json.loads(data), cache(self._buffer)

    def _buffer(self, index: int) -> bytes:
        if not (uri := self.document["buffers"][index].get("uri")):
            return self.own
        if uri.startswith("data:"):
            return b64decode(uri.partition(",")[2])
        path = (self.folder / unquote(uri)).resolve()
        if not (path.is_relative_to(self.folder.resolve()) and path.is_file() and path.stat().st_size <= MAX_BYTES):
            raise InputError(f"its buffer {uri} is not a file of at most {MAX_BYTES // 10**6} MB in its own folder")
        return path.read_bytes()

    def array(self, index: int) -> Array:
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        if "sparse" in accessor or any("meshopt" in name for name in view.get("extensions", ())):
            raise InputError("its animation is compressed, or sparse. Export it again without that")
        kind, width = np.dtype(_COMPONENTS[accessor["componentType"]]), _WIDTHS[accessor["type"]]
        offset = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = view.get("byteStride") or width * kind.itemsize, kind.itemsize
        return np.ndarray((accessor["count"], width), kind, self.buffer(view["buffer"]), offset, strides).astype(float)

    def sampled(self, sampler: dict[str, Any], times: Array) -> Array:
        keys, values = self.array(sampler["input"])[:, 0], self.array(sampler["output"])
        values = values[1::3] if sampler.get("interpolation") == "CUBICSPLINE" else values  # between the tangents
        if sampler.get("interpolation") == "STEP" or len(keys) == 1:
            return values[np.maximum(np.searchsorted(keys, times + 1e-6) - 1, 0)]
        if values.shape[1] == _WIDTHS["VEC4"]:
            return Slerp(keys, Rotation.from_quat(values))(times.clip(keys[0], keys[-1])).as_quat()
        return np.stack([np.interp(times, keys, column) for column in values.T], -1)

    def local(self, node: dict[str, Any], samplers: dict[str, Any], times: Array) -> Local:
        rest = {path: node.get(path, usual) for path, usual in _AT_REST.items()}
        if "matrix" in node:
            columns = np.reshape(node["matrix"], (4, 4))[:, :3]
            scale = np.linalg.norm(columns[:3], axis=1)
            rest = dict(zip(_AT_REST, (columns[3], Rotation.from_matrix(columns[:3].T / scale).as_quat(), scale)))
        position, quaternion, scale = (
            np.r_[[still], self.sampled(samplers[path], times) if path in samplers else [still] * len(times)] * 1.0
            for path, still in rest.items()
        )
        return Local(position, Rotation.from_quat(quaternion), scale)


def read_gltf(data: bytes, folder: Path, take: str | None) -> Armature:
    file = _File(data, folder)
    nodes, animations = file.document.get("nodes", []), file.document.get("animations", [])
    animation = animations[chosen_take([one.get("name", str(i + 1)) for i, one in enumerate(animations)], take)]
    samplers: dict[int, dict[str, Any]] = {}
    for channel in (channel for channel in animation["channels"] if channel["target"]["path"] in _AT_REST):
        target = channel["target"]
        samplers.setdefault(target.get("node"), {})[target["path"]] = animation["samplers"][channel["sampler"]]
    keys = [file.array(index)[:, 0] for index in {sampler["input"] for sampler in animation["samplers"]}]
    times, rate = frame_times(keys, min(one[0] for one in keys), max(one[-1] for one in keys))
    parents = {child: index for index, node in enumerate(nodes) for child in node.get("children", ())}
    joints = [
        Joint(
            str(node.get("name", index)), parents.get(index), partial(file.local, node, samplers.get(index, {}), times)
        )
        for index, node in enumerate(nodes)
    ]
    return Armature(joints, rate, Y_UP)
