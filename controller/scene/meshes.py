"""Reads a furniture mesh, and stands it in its own frame: metres, on z = 0, centred, facing +X."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Array, turned
from ..errors import InputError
from .format import LARGEST_PIECE, Item
from .furniture import KINDS

MAX_BYTES = 200_000_000
_SMALLEST = 0.005  # of a piece [m]
_USUAL_UP = {".obj": "+Y", ".glb": "+Y", ".gltf": "+Y", ".stl": "+Z", ".ply": "+Z", ".dae": "+Z"}
_UNITS = np.array([1, 0.01, 0.001, 0.0254])  # metres, centimetres, millimetres, inches
_SAMPLE_SPACING = 0.008  # [m]
_MOST_SAMPLES = 600_000


class Mesh(NamedTuple):
    vertices: Array
    faces: Array

    def surface_points(self, spacing: float = _SAMPLE_SPACING) -> Array:
        """Evenly spread, and the same every time."""
        corners, rng = self.vertices[self.faces], np.random.default_rng(0)
        area = np.cumsum(np.linalg.norm(np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1) / 2)
        count = int(np.clip(area[-1] / spacing**2, 100, _MOST_SAMPLES))
        faces = np.searchsorted(area, (np.arange(count) + 0.5) / count * area[-1])
        return np.einsum("nc,ncx->nx", rng.dirichlet(np.ones(3), count), corners[faces])

    def as_obj(self) -> bytes:
        vertices = [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in self.vertices.tolist()]
        return "\n".join([*vertices, *(f"f {a} {b} {c}" for a, b, c in (self.faces + 1).tolist()), ""]).encode()


def _vector(axis: str) -> Array:
    return np.eye(3)["XYZ".index(axis[1])] * (1 if axis[0] == "+" else -1)


def _read(path: Path) -> Mesh:
    import trimesh  # slow to import, and most scenes need none

    if path.suffix.lower() not in _USUAL_UP:
        raise InputError(f"can't read {path.name}: a mesh is one of {', '.join(_USUAL_UP)}.")
    if not path.is_file():
        raise InputError(f"there is no mesh file {path}. `mesh` is relative to the scene file.")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    try:
        mesh = trimesh.load_mesh(path, process=False, skip_materials=True)
    except Exception as error:  # each format's parser fails in its own way
        raise InputError(f"can't read {path.name}: {type(error).__name__}: {error}") from None
    vertices, faces = np.array(mesh.vertices, float), np.array(mesh.faces)
    if len(faces) < 4 or faces.max() >= len(vertices) or faces.min() < 0:
        raise InputError(f"{path.name} holds no solid shape: it is empty, cut short, or only points and lines.")
    used, faces = np.unique(faces, return_inverse=True)
    if not np.isfinite(vertices[used]).all():
        raise InputError(f"{path.name} has vertices that are not numbers (NaN or infinity).")
    if np.sort(np.ptp(vertices[used], axis=0))[1] == 0:
        raise InputError(f"{path.name} holds no solid shape: all its vertices lie on a line.")
    return Mesh(vertices[used], faces.reshape(-1, 3))


def _front_turn(mesh: Mesh, kind: str) -> float:
    """How far to turn a seat or bed so that its backrest or headboard, the highest part, is at the rear."""
    low, high = mesh.vertices.min(0), mesh.vertices.max(0)
    points = (Mesh((mesh.vertices - low) / (high - low + 1e-9), mesh.faces).surface_points(0.03) - 0.5) * 2
    rear = np.median(points[points[:, 2] > 0.65, :2], 0) if (points[:, 2] > 0.65).any() else np.zeros(2)
    if (kind in KINDS and not KINDS[kind].seat_height) or np.abs(rear).max() < 0.2:
        return 0.0
    return np.pi - np.round(np.arctan2(rear[1], rear[0]) / (np.pi / 2)) * np.pi / 2


def _guess_scale(extent: Array, kind: str) -> float:
    """The unit that makes the piece nearest to its kind's usual size; if none is near, that size."""
    usual = np.linalg.norm(KINDS[kind].size) if kind in KINDS else 1.0
    exact = float(usual / np.linalg.norm(extent))
    misfit = np.abs(np.log(_UNITS / exact))
    strict = kind in KINDS and KINDS[kind].seat_height
    return float(_UNITS[misfit.argmin()]) if misfit.min() < np.log(1.6 if strict else 4) else exact


def load_mesh(item: Item, folder: Path) -> Mesh:
    path = folder / str(item.mesh).replace("\\", "/")
    vertices, faces = _read(path)
    usual_up = _USUAL_UP[path.suffix.lower()]
    up = _vector(
        item.up or (usual_up if usual_up[1] != (item.front or "  ")[1] else "+Y" if usual_up == "+Z" else "+Z")
    )
    front = _vector(item.front or ("-Y" if up[2] else "+Z"))
    vertices = (vertices * (item.scale or 1)) @ np.array([front, np.cross(up, front), up]).T
    if not item.front:
        vertices = turned(_front_turn(Mesh(vertices, faces), item.what), vertices)
    extent = np.maximum(np.ptp(vertices, axis=0), 1e-12)
    if item.size:
        vertices *= np.array(item.size)[[1, 0, 2]] / extent
    elif item.height:
        vertices *= item.height / extent[2]
    elif not item.scale:
        vertices *= _guess_scale(extent, item.what)
    low, high = vertices.min(0), vertices.max(0)
    if not _SMALLEST <= (high - low).max() <= LARGEST_PIECE:
        raise InputError(
            f"{path.name} would be {(high - low).max():.3g} m long. Check its `scale`, from file units to metres."
        )
    return Mesh(np.round(vertices - np.round([*(low + high)[:2] / 2, low[2]], 4), 5), faces)
