"""Reads BVH, binary FBX 7 and ASCII FBX 6 files into world tracks of their joints."""

import lzma
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller.arrays import Array

_Y_UP = Rotation.from_matrix([[0, 0, 1], [1, 0, 0], [0, 1, 0]])  # from the files' axes to ours
_CENTIMETRE = 0.01
_FBX_SECOND = 46186158000
_FBX_TYPES = {"Y": "<i2", "C": "u1", "I": "<i4", "F": "<f4", "D": "<f8", "L": "<i8", "B": "u1"}
_FBX_HEADER, _FBX_RECORD = 27, struct.Struct("<QQQB")
_FBX7_FPS, _FBX6_FPS = 30, 24  # the grids that keys sit on


class Track(NamedTuple):
    """A joint through time: metres, Z up."""

    position: Array
    rotation: Rotation


class _Record(NamedTuple):
    name: str
    values: list[Any]
    children: list["_Record"]


_Local = tuple[str, str | None, Array, Rotation]  # a joint, its parent, and its motion in the parent's frame


def read_clip(path: Path) -> dict[str, Track]:
    """Every joint of a .bvh or .fbx file, which may be compressed as .xz."""
    data = path.read_bytes()
    if path.suffix == ".xz":
        data, path = lzma.decompress(data), path.with_suffix("")
    reader = _bvh if path.suffix.lower() == ".bvh" else _fbx7 if data.startswith(b"Kaydara") else _fbx6
    tracks: dict[str, Track] = {}
    for joint, parent, position, rotation in reader(data):
        origin, frame = tracks[parent] if parent else (0, _Y_UP)
        tracks[joint] = Track(origin + frame.apply(position * _CENTIMETRE), frame * rotation)
    return tracks


def _bvh(data: bytes) -> Iterator[_Local]:
    hierarchy, motion = data.decode("utf-8-sig").split("MOTION")
    frames = np.loadtxt(motion.strip().splitlines()[2:], ndmin=2)
    stack: list[str] = []
    column, offset = 0, np.zeros(3)
    for key, *rest in (line.split() for line in hierarchy.splitlines() if line.strip()):
        if key in ("ROOT", "JOINT", "End"):
            stack.append(rest[0])
        elif key == "}":
            stack.pop()
        elif key == "OFFSET":
            offset = np.array(rest, float)
        elif key == "CHANNELS":
            channels = dict(zip(rest[1:], frames[:, column:].T))
            column += len(channels)
            turns = [name for name in channels if name.endswith("rotation")]
            angles = np.stack([channels[name] for name in turns], -1)
            rotation = Rotation.from_euler("".join(name[0] for name in turns), angles, degrees=True)
            position = [channels.get(f"{axis}position", np.full(len(frames), at)) for axis, at in zip("XYZ", offset)]
            yield stack[-1], stack[-2] if len(stack) > 1 else None, np.stack(position, -1), rotation


def _fbx_value(data: bytes, at: int) -> tuple[Any, int]:
    """A property, and where the next one starts."""
    kind, at = chr(data[at]), at + 1
    if kind in "SR":
        end = at + 4 + struct.unpack_from("<I", data, at)[0]
        return data[at + 4 : end].split(b"\0")[0].decode("latin1"), end
    if kind.isupper():
        value = np.frombuffer(data, _FBX_TYPES[kind], 1, at)
        return value.item(), at + value.nbytes
    _, packed, size = struct.unpack_from("<III", data, at)
    raw = data[at + 12 : at + 12 + size]
    return np.frombuffer(zlib.decompress(raw) if packed else raw, _FBX_TYPES[kind.upper()]), at + 12 + size


def _fbx_records(data: bytes, at: int, end: int) -> list[_Record]:
    records = []
    while at < end:
        stop, count, _, length = _FBX_RECORD.unpack_from(data, at)
        if not stop:
            break
        at += _FBX_RECORD.size + length
        name, values = data[at - length : at].decode(), []
        for _ in range(count):
            value, at = _fbx_value(data, at)
            values.append(value)
        records.append(_Record(name, values, _fbx_records(data, at, stop)))
        at = stop
    return records


def _fbx7(data: bytes) -> Iterator[_Local]:
    sections = {record.name: record.children for record in _fbx_records(data, _FBX_HEADER, len(data))}
    objects = {record.values[0]: record for record in sections["Objects"]}
    fields = {key: {child.name: child for child in record.children} for key, record in objects.items()}
    links: dict[int, list[tuple[int, str]]] = {}
    for _, child, parent, *slot in (record.values for record in sections["Connections"]):
        links.setdefault(parent, []).append((child, "".join(slot)))
    times = {key: field["KeyTime"].values[0] for key, field in fields.items() if "KeyTime" in field}
    first, last = min(t[0] for t in times.values()), max(t[-1] for t in times.values())
    ticks = np.linspace(first, last, round((last - first) / _FBX_SECOND * _FBX7_FPS) + 1)

    def channel(model: int, slot: str) -> Array:
        given = {record.values[0]: record.values[4:] for record in fields[model]["Properties70"].children}
        track = np.tile(np.array(given.get(slot, [0, 0, 0]), float), (len(ticks), 1))
        for node in (node for node, into in links.get(model, []) if into == slot):
            for curve, axis in links.get(node, []):
                values = fields[curve]["KeyValueFloat"].values[0]
                track[:, "XYZ".index(axis[-1])] = np.interp(ticks, times[curve], values)
        return track

    def descend(parent_key: int, parent: str | None) -> Iterator[_Local]:
        for key, _ in links.get(parent_key, []):
            if key in objects and objects[key].name == "Model":
                name = objects[key].values[1]
                before, turn = (
                    Rotation.from_euler("xyz", channel(key, s), True) for s in ("PreRotation", "Lcl Rotation")
                )
                yield name, parent, channel(key, "Lcl Translation"), before * turn
                if not name.endswith(("Head", "Hand")):  # faces and fingers are most of a rig
                    yield from descend(key, name)

    return descend(0, None)


def _fbx6(data: bytes) -> Iterator[_Local]:
    header, takes = data.decode().split("\nTakes:")
    parents = dict(re.findall(r'Connect: "OO", "Model::(\w+)", "Model::(\w+)"', header))
    blocks = dict(block.split('"', 1) for block in takes.split('Model: "Model::')[1:])
    ticks = np.arange(0, int(re.findall(r"LocalTime: \d+,(\d+)", takes)[0]) + 1, _FBX_SECOND // _FBX6_FPS)
    top = parents["hip"]
    yield top, None, np.zeros((len(ticks), 3)), Rotation.from_euler("x", np.full((len(ticks), 1), -90), degrees=True)
    known = {top}
    for joint, parent in parents.items():
        if parent in known and not parent.endswith(("Hand", "head")):
            curves = re.findall(r"Key:\s([^A-KM-Z}]+)", blocks[joint])[:6]  # "time,value,L," for position and rotation
            keys = [np.array(curve.replace(",L", "").split(","), float) for curve in curves]
            values = np.stack([np.interp(ticks, key[::2], key[1::2]) for key in keys], -1)
            known.add(joint)
            yield joint, parent, values[:, :3], Rotation.from_euler("xyz", values[:, 3:], degrees=True)
