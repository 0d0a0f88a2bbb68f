"""Reads OBJ, glTF, STL, PLY and COLLADA files: their parts, and what they say of their own axes and unit."""

import re
import struct
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .meshes import Mesh
from .sources import MAX_BYTES, Reader, parse_json, parse_xml

MAX_TRIANGLES = 10_000_000
USUAL_UP = {".obj": "+Y", ".glb": "+Y", ".gltf": "+Y", ".stl": "+Z", ".ply": "+Z", ".dae": "+Y"}
_MOST_NODES = 200_000
_COMPRESSIONS = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}
_GLB_HEADER = struct.Struct("<4sIII4s")  # magic, version, length; the JSON chunk's length and type
_STL_HEADER, _STL_FACE = 84, 50  # [bytes]


class Part(NamedTuple):
    names: tuple[str, ...]  # of its node and those above it, outermost first
    mesh: Mesh


class MeshFile(NamedTuple):
    parts: list[Part]
    up: str  # as it declares, or else as is usual for its format
    unit: float | None  # as it or its format declares [m]

    @property
    def whole(self) -> Mesh:
        return Mesh.joined(part.mesh for part in self.parts)


_Instance = tuple[tuple[str, ...], Array, Array, Array]  # names, a 4 x 4 matrix, vertices and faces


def read_mesh_file(data: bytes, name: str, suffix: str, beside: Reader) -> MeshFile:
    """`beside` reads the files that this one names."""
    if suffix not in USUAL_UP:
        raise InputError(f"can't read {name}: a mesh is one of {', '.join(USUAL_UP)}.")
    if not data.strip():
        raise InputError(f"{name} is empty.")
    try:
        if suffix == ".dae":
            instances, up, unit = _collada(data)
        else:
            instances, up, unit = _others(data, suffix, beside), USUAL_UP[suffix], 1.0 if "gl" in suffix else None
    except InputError as error:
        raise InputError(f"can't read {name}: {error}") from None
    except Exception as error:  # each format's parser fails in its own way
        why = f"{type(error).__name__}: {error}"[:200]
        raise InputError(f"can't read {name}: it is cut short, or not {suffix[1:].upper()} ({why}).") from None
    if sum(len(faces) for *_, faces in instances) > MAX_TRIANGLES:
        raise InputError(f"{name} has more than the limit of {MAX_TRIANGLES:,} triangles.")
    parts = [_part(name, *instance) for instance in instances if len(instance[3])]
    if not any(part.mesh.spans.any() for part in parts):
        raise InputError(
            f"{name} holds no surface: it is cut short, not {suffix[1:].upper()}, or only points and lines."
        )
    return MeshFile(parts, up, unit)


def _part(file: str, names: tuple[str, ...], matrix: Array, vertices: Array, faces: Array) -> Part:
    if faces.max() >= len(vertices) or faces.min() < 0:
        raise InputError(f"{file} has faces whose vertices are missing: it may be cut short.")
    used = np.bincount(faces.ravel(), minlength=len(vertices)) > 0
    vertices = np.asarray(vertices, float)[used]
    if not (np.abs(vertices) < 1e15).all() or not np.isfinite(matrix).all():
        raise InputError(f"{file} has vertices that are not numbers (NaN or infinity).")
    return Part(names, Mesh(vertices, (np.cumsum(used) - 1)[faces]).moved(matrix))


def _others(data: bytes, suffix: str, beside: Reader) -> list[_Instance]:
    import trimesh  # slow to import, and most scenes need none

    stream, options = BytesIO(data), {"resolver": {}}
    if "gl" in suffix:
        options = {"resolver": _buffers(data, suffix, beside), "merge_primitives": True}
    elif suffix == ".obj":
        text = data.decode("utf-8-sig", "replace")
        if _cut_short(text):
            raise InputError("it is cut short, in the middle of a line. If it is whole, end it with a line break.")
        stream, options = StringIO(text, newline=None), options | {"split_objects": True, "split_groups": True}
    elif suffix == ".stl" and not data.lstrip().lower().startswith(b"solid"):
        declared = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
        if len(data) < _STL_HEADER + _STL_FACE * declared:
            raise InputError("it is cut short, or not STL: it has fewer triangles than its header says.")
    elif suffix == ".ply" and _lacks_rows(data):
        raise InputError("it is cut short: it has fewer rows than its header says.")
    scene = trimesh.load_scene(stream, suffix[1:], process=False, skip_materials=True, **options)  # pyright: ignore
    parents, instances = scene.graph.transforms.parents, []
    for node in scene.graph.nodes_geometry:
        matrix, key = scene.graph[node]
        if isinstance(mesh := scene.geometry[key], trimesh.Trimesh):
            names = [node]
            while names[0] in parents and len(names) <= len(parents):
                names.insert(0, parents[names[0]])
            instances.append((tuple(map(str, names[1:])), matrix, np.asarray(mesh.vertices), np.asarray(mesh.faces)))
    return instances


def _cut_short(obj: str) -> bool:
    """OBJ has no end mark. But a last line with no line break is whole only if the last vertex is in a face."""
    key, *values = obj[max(obj.rfind("\n"), obj.rfind("\r")) + 1 :].split() or [""]
    if key != "f":
        return key in ("v", "vn", "vt")
    last = len(re.findall(r"(?:^|[\r\n])\s*v\s", obj))
    return len(values) < 3 or not re.search(rf"[ \t](?:{last}|-1)(?:[/\s]|$)", obj[obj.rfind("v ") :])


def _lacks_rows(ply: bytes) -> bool:
    """Of the text form, which trimesh reads as far as it goes."""
    header = ply[: max(ply.find(b"end_header"), 0)]
    rows = sum(map(int, re.findall(rb"element\s+\S+\s+(\d+)", header)))
    return b"format ascii" in header and ply.rstrip().count(b"\n", len(header)) < rows


def _buffers(data: bytes, suffix: str, beside: Reader) -> dict[str, bytes]:
    """The files that a glTF file keeps its numbers in."""
    if suffix == ".glb":
        magic, _, length, text, _ = _GLB_HEADER.unpack_from(data.ljust(_GLB_HEADER.size))
        if magic != b"glTF" or length > len(data):
            raise InputError("it is cut short." if magic == b"glTF" else "it does not begin as a GLB file does.")
        data = data[_GLB_HEADER.size : _GLB_HEADER.size + text]
    document, buffers = parse_json(data), {}
    if compression := _COMPRESSIONS.intersection(document.get("extensionsRequired", ())):
        raise InputError(f"it is compressed with {min(compression)}. Export it again without compression.")
    if any(accessor["count"] > 3 * MAX_TRIANGLES for accessor in document.get("accessors", ())):
        raise InputError(f"it has more than the limit of {MAX_TRIANGLES:,} triangles.")
    for uri in (buffer["uri"] for buffer in document.get("buffers", ()) if "uri" in buffer):
        if not uri.startswith("data:"):
            if (content := beside(unquote(uri))) is None:
                raise InputError(f"it needs {unquote(uri)} beside it, and that is missing.")
            buffers[uri] = content
    return buffers


def _collada(data: bytes) -> tuple[list[_Instance], str, float]:
    """Not through trimesh, which drops the nodes' names and the up axis."""
    from collada import Collada, common, polylist, scene, triangleset

    root = parse_xml(data, MAX_BYTES)  # refuses entities
    # pycollada would read NaN as 0. In normals and texture coordinates, where it is common, that does no harm.
    positions = {entry.get("source") for entry in root.iterfind(".//{*}input[@semantic='POSITION']")}
    for source in root.iterfind(".//{*}source"):
        if f"#{source.get('id')}" in positions and "nan" in source.findtext("{*}float_array", "").lower():
            raise InputError("it has vertices that are not numbers (NaN).")
    tolerated = [common.DaeBrokenRefError, common.DaeUnsupportedError]
    document: Any = Collada(BytesIO(data), ignore=tolerated, aux_file_loader=lambda _: None)
    visited = 0

    def instances(node: Any, names: tuple[str, ...], matrix: Array) -> Iterator[_Instance]:
        nonlocal visited
        if (visited := visited + 1) > _MOST_NODES:
            raise InputError(f"it has more than the limit of {_MOST_NODES:,} nodes.")
        if isinstance(node, scene.GeometryNode):
            for primitive in node.geometry.primitives:
                faces = primitive.triangleset() if isinstance(primitive, polylist.Polylist) else primitive
                if isinstance(faces, triangleset.TriangleSet) and len(faces):
                    yield names, matrix, faces.vertex, faces.vertex_index
        elif isinstance(node, scene.Node):
            for child in node.children:
                yield from instances(child, (*names, node.name or node.id or ""), matrix @ node.matrix)

    found = [instance for node in document.scene.nodes for instance in instances(node, (), np.eye(4))]
    return found, f"+{document.assetInfo.upaxis[0]}", document.assetInfo.unitmeter or 1.0
