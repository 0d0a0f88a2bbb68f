"""Collision boxes for a mesh. MuJoCo would collide the mesh as its convex hull, which closes a chair."""

import numpy as np
from scipy.ndimage import binary_fill_holes

from .. import boxes
from ..arrays import Array
from ..quaternion import compiled
from .cache import Entry, remembered
from .furniture import KINDS
from .meshes import Mesh
from .relief import Relief
from .vocabulary import may_seat

_SEAT_VOXEL, _COARSE_VOXEL = 0.03, 0.05  # [m]
_MOST_COARSE_BOXES = 120  # where nobody sits, voxels grow until there are no more
_MOST_SEAT_BOXES, _HIGHEST_SEAT = 800, 0.85  # the second in metres
_MOST_VOXELS = 3_000_000
_SAMPLES_ACROSS = 4  # a voxel
_EVEN = 0.008  # on a seat, the most that the surface may differ from its first voxel's, over one box [m]
_THINNEST = 0.001  # [m]


def bounding_box(mesh: Mesh) -> Array:
    return boxes.between(mesh.bounds[0], mesh.bounds[0] + np.maximum(mesh.extent, _THINNEST))[None]


def collision_boxes(mesh: Mesh, kind: str) -> Array:
    """Many small ones where someone may sit, and a few large ones for anything else."""

    def work() -> Entry:
        seat = may_seat(kind) and (kind in KINDS or any(p.height < _HIGHEST_SEAT for p in Relief(mesh).patches))
        voxel = max(_SEAT_VOXEL if seat else _COARSE_VOXEL, np.cbrt(mesh.extent.prod() / _MOST_VOXELS))
        found = _voxel_boxes(mesh, voxel, _EVEN if seat else np.inf)
        if seat and len(found) > _MOST_SEAT_BOXES:  # it is rough all over, as a scan is
            found = _voxel_boxes(mesh, voxel, 2 * _EVEN)
        while len(found) > _MOST_COARSE_BOXES and not seat:
            found = _voxel_boxes(mesh, voxel := 1.4 * voxel, np.inf)
        return Entry(None, {"boxes": found})

    return remembered(("boxes", mesh.digest, may_seat(kind), kind in KINDS), work).arrays["boxes"]


def _voxel_boxes(mesh: Mesh, voxel: float, even: float) -> Array:
    """Few boxes that cover the mesh's voxels, each with its top lowered to the real surface's mean height."""
    points, low = mesh.samples(voxel / _SAMPLES_ACROSS).points, mesh.bounds[0]
    extent = np.maximum(mesh.extent, _THINNEST)
    shape = np.maximum(np.round(extent / voxel), 1).astype(int)
    pitch = extent / shape
    cells = np.clip(((points - low) / pitch).astype(int), 0, shape - 1)
    surface = np.full(shape.prod(), -np.inf)  # the highest point in each voxel
    np.maximum.at(surface, np.ravel_multi_index(cells.T, shape), points[:, 2])
    surface = surface.reshape(shape)
    # Closed from below first: upholstery is often modelled with no underside.
    floored = np.pad(np.isfinite(surface), ((0, 0), (0, 0), (1, 0)), constant_values=True)
    solid = np.ascontiguousarray(np.asarray(binary_fill_holes(floored))[..., 1:])
    exposed = solid & ~np.pad(solid[..., 1:], ((0, 0), (0, 0), (0, 1))) & np.isfinite(surface)
    first, last, roofs = covering(solid, np.where(exposed, surface, np.nan), even)
    bottom, top, bare = low + first * pitch, low + last * pitch, np.isfinite(roofs)
    top[bare, 2] = np.maximum(roofs, bottom[:, 2] + 2 * _THINNEST)[bare]
    # A thin slab would let a finger through.
    bottom[bare, 2] = np.maximum(np.minimum(bottom[:, 2], top[:, 2] - voxel), low[2])[bare]
    return boxes.between(bottom, top)


def covering(solid: Array, surface: Array, even: float) -> tuple[Array, Array, Array]:
    """Boxes of solid voxels, each grown from the highest that is left: sideways, then down. They overlap, to be fewer.

    `surface` is a height in the voxels that are open above, and NaN in the others. Returns each box's first and
    past-the-last voxel, and the mean of that height over its roof.
    """
    ends, roofs = np.empty((solid.sum(), 2, 3), np.int64), np.empty(solid.sum())
    count = _cover(solid, surface, even, solid.copy(), ends, roofs)
    return ends[:count, 0], ends[:count, 1], roofs[:count]


@compiled
def _cover(solid: Array, surface: Array, even: float, uncovered: Array, ends: Array, roofs: Array) -> int:
    count = 0
    for z in range(solid.shape[2] - 1, -1, -1):
        for x, y in np.ndindex(solid.shape[0], solid.shape[1]):
            if not uncovered[x, y, z]:
                continue
            left, near, bottom, right, far, level = x, y, z, x + 1, y + 1, surface[x, y, z]
            while far < solid.shape[1] and _fits(solid, surface, level, even, x, right, far, far + 1, z):
                far += 1
            while near > 0 and _fits(solid, surface, level, even, x, right, near - 1, near, z):
                near -= 1
            while right < solid.shape[0] and _fits(solid, surface, level, even, right, right + 1, near, far, z):
                right += 1
            while left > 0 and _fits(solid, surface, level, even, left - 1, left, near, far, z):
                left -= 1
            while bottom > 0 and _fits(solid, surface, level, np.inf, left, right, near, far, bottom - 1):
                bottom -= 1
            total, bare = 0.0, 0
            for i in range(left, right):
                for j in range(near, far):
                    for k in range(bottom, z + 1):
                        uncovered[i, j, k] = False
                    if not np.isnan(surface[i, j, z]):
                        total, bare = total + surface[i, j, z], bare + 1
            for axis, (first, last) in enumerate(((left, right), (near, far), (bottom, z + 1))):
                ends[count, 0, axis], ends[count, 1, axis] = first, last
            roofs[count] = total / bare if bare else np.nan
            count += 1
    return count


@compiled
def _fits(
    solid: Array, surface: Array, level: float, even: float, left: int, right: int, near: int, far: int, z: int
) -> bool:
    for i in range(left, right):
        for j in range(near, far):
            height = surface[i, j, z]
            if not solid[i, j, z] or (even < np.inf and not np.isnan(height) and not abs(height - level) <= even):
                return False
    return True
