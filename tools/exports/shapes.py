"""What is seen of a model, as triangles. The GLB, the video and the preview all draw these."""

from functools import cache
from typing import NamedTuple

import mujoco
import numpy as np
import shapely

from ...controller.arrays import UP, Array, unit
from .recording import Recording

_WALL_GROUP, _FIRST_UNSEEN_GROUP = 1, 3  # MuJoCo's viewer, too, hides groups from 3 on
_KINDS = {
    int(getattr(mujoco.mjtGeom, f"mjGEOM_{kind.upper()}")): kind
    for kind in ("box", "capsule", "cylinder", "ellipsoid", "sphere", "mesh")
}
_FACET = 0.003  # how far a facet may fall short of a round surface, roughly [m]
_SOFTEST_EDGE = 0.035  # the radius of a box's edges, at most [m]
_DOORWAY = 0.4  # gaps between rooms of up to twice this are floored [m]
_BARE_FLOOR = 2.0  # around the character's path, when the room is left out [m]


class Shape(NamedTuple):
    """One geom, in the frame of its body."""

    body: int
    role: str  # floor, wall or thing
    colour: tuple[float, ...]  # sRGB
    vertices: Array
    normals: Array  # zero where the facets are meant to show
    faces: Array
    likeness: bytes  # the same for shapes that are the same
    across: Array | None = None  # a wall's plane (a, b, c): a x + b y + c is the distance from it


@cache
def _octants(kind: str, steps: int) -> tuple[Array, Array, Array]:
    """A sphere whose octants are pulled apart makes capsules, and boxes and cylinders with rounded edges.

    Returns its normals, which way each vertex is pulled, and its faces.
    """

    def angles(*quarters: int) -> tuple[Array, Array]:
        starts = np.repeat(quarters, steps + 1)
        return (starts + np.tile(np.arange(steps + 1) / steps, len(quarters))) * np.pi / 2, (starts + 0.5) * np.pi / 2

    (turn, quadrant), (rise, half) = angles(0, 1, 2, 3), angles(-1, 0)
    rise, half = np.pad(rise, 1, "edge")[:, None], np.pad(half, 1, "edge")[:, None]  # an extra ring closes each end
    normals = np.stack(np.broadcast_arrays(np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)), -1)
    pulls = np.zeros_like(normals)
    if kind != "ellipsoid":
        pulls[..., 2] = np.sign(half)
    if kind == "box":
        pulls[1:-1, :, :2] = np.sign(np.c_[np.cos(quadrant), np.sin(quadrant)])
    if kind == "cylinder":
        pulls[1:-1, :, :2] = np.c_[np.cos(turn), np.sin(turn)]
    vertices, index = np.unique(np.c_[normals, pulls].reshape(-1, 6).round(7) + 0.0, axis=0, return_inverse=True)
    grid = index.reshape(normals.shape[:2])
    beside = np.roll(grid, -1, 1)
    faces = np.stack([grid[:-1], beside[:-1], beside[1:], grid[:-1], beside[1:], grid[1:]], -1).reshape(-1, 3)
    return vertices[:, :3], vertices[:, 3:], faces[(faces != np.roll(faces, 1, 1)).all(1)]


def _primitive(kind: str, size: Array, sharp: bool) -> tuple[Array, Array, Array]:
    if kind == "sphere":
        kind, size = "ellipsoid", np.full(3, size[0])
    widest = size.max() if kind == "ellipsoid" else size[0]
    steps = 1 if sharp else 2 if kind == "box" else int(np.clip(np.sqrt(widest / _FACET), 2, 7))
    normals, pulls, faces = _octants(kind, steps)
    if kind == "ellipsoid":
        return normals * size, unit(normals / size), faces
    if kind == "capsule":
        return normals * size[0] + pulls * size[1], normals, faces
    extent = size if kind == "box" else size[[0, 0, 1]]
    radius = 0 if sharp else min(0.3 * extent.min(), _SOFTEST_EDGE if kind == "box" else _SOFTEST_EDGE / 3)
    if sharp:
        faces = faces[(normals[faces] == normals[faces[:, :1]]).all((1, 2))]  # the edges have no width
    return normals * radius + pulls * (extent - radius), normals, faces


def _colour(rgba: Array) -> tuple[float, ...]:
    return tuple(rgba[:3].astype(float).round(3).tolist())


def _geom(model: mujoco.MjModel, geom: int) -> Shape:
    kind, wall = _KINDS[model.geom_type[geom]], model.geom_group[geom] == _WALL_GROUP
    if kind == "mesh":
        mesh = model.mesh(model.geom_dataid[geom])
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        normals, faces = np.zeros_like(vertices), model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]
        if model.body_rootid[model.geom_bodyid[geom]] == model.body("pelvis").id:  # smooth, unlike furniture
            normals = model.mesh_normal[model.mesh_normaladr[mesh.id] :][: len(vertices)]
    else:
        vertices, normals, faces = _primitive(kind, model.geom_size[geom], wall)
    turn, position = np.empty((3, 3)), model.geom_pos[geom]
    mujoco.mju_quat2Mat(turn.ravel(), model.geom_quat[geom])
    across = np.r_[turn[:2, 1], -turn[:2, 1] @ position[:2]] if wall else None  # its thickness is along its Y
    colour = _colour(model.geom_rgba[geom])
    body, role = int(model.geom_bodyid[geom]), "wall" if wall else "thing"
    likeness = np.r_[model.geom_type[geom], model.geom_dataid[geom], model.geom_size[geom], position, *turn, colour]
    return Shape(body, role, colour, vertices @ turn.T + position, normals @ turn.T, faces, likeness.tobytes(), across)


def _floor(recording: Recording, scene: bool) -> Shape:
    """MuJoCo's own has no edges. This one lies under the rooms, their doorways, and wherever the character goes."""
    plane, path = recording.model.geom("floor"), recording.qpos[:, :2]
    if not scene:
        area = shapely.box(*path.min(0) - _BARE_FLOOR, *path.max(0) + _BARE_FLOOR)
    elif rooms := recording.scene.all_rooms:
        area = shapely.union_all([shapely.Polygon(room.outline).buffer(_DOORWAY, join_style="mitre") for room in rooms])
        area = area.buffer(-_DOORWAY, join_style="mitre")
        if len(astray := path[~shapely.contains_xy(area, path)]):
            area = area | shapely.box(*astray.min(0) - _DOORWAY, *astray.max(0) + _DOORWAY)
    else:
        area = shapely.box(*plane.pos[:2] - plane.size[:2], *plane.pos[:2] + plane.size[:2])
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(area))
    corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
    vertices, faces = np.c_[corners, np.zeros(len(corners))], np.arange(len(corners)).reshape(-1, 3)
    return Shape(0, "floor", _colour(plane.rgba), vertices, np.tile(UP, (len(corners), 1)), faces, b"floor")


def shapes(recording: Recording, scene: bool = True) -> list[Shape]:
    """In the order of their bodies. Without the scene, there is a bare floor, the character and what it moves."""
    model = recording.model
    seen = (model.geom_group < _FIRST_UNSEEN_GROUP) & np.isin(model.geom_type, list(_KINDS))
    if not scene:
        seen &= np.isin(model.geom_bodyid, list(recording.tracks))
    return [_floor(recording, scene), *(_geom(model, geom) for geom in np.flatnonzero(seen).tolist())]


def joined(parts: list[Shape]) -> tuple[Array, Array, Array]:
    """The vertices, normals and faces of several shapes, as one mesh."""
    firsts = np.cumsum([0, *(len(part.vertices) for part in parts)])
    return (
        np.concatenate([part.vertices for part in parts], dtype=np.float32),
        np.concatenate([part.normals for part in parts], dtype=np.float32),
        np.concatenate([part.faces + first for part, first in zip(parts, firsts)], dtype=np.int32),
    )


def linear(colour: Array) -> Array:
    """From sRGB to the intensity of light."""
    return np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
