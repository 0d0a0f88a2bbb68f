"""Collision boxes for a mesh. MuJoCo would collide the mesh as its convex hull, which closes a chair."""

import numpy as np
from scipy.ndimage import binary_fill_holes

from .. import boxes
from ..arrays import Array
from .meshes import Mesh

SEAT_VOXEL, COARSE_VOXEL = 0.03, 0.05  # [m]


def voxel_boxes(mesh: Mesh, voxel: float) -> Array:
    """Few boxes that cover the mesh's voxels, each with its top lowered to the real surface's mean height."""
    points, low = mesh.surface_points(), mesh.vertices.min(0)
    extent = np.maximum(mesh.vertices.max(0) - low, 1e-3)
    shape = np.maximum(np.round(extent / voxel), 1).astype(int)
    pitch = extent / shape
    cells = np.minimum(((points - low) / pitch).astype(int), shape - 1)
    surface = np.full(shape, -np.inf)  # the highest point in each voxel
    np.maximum.at(surface, tuple(cells.T), points[:, 2])
    # Closed from below first: upholstery is often modelled with no underside.
    floored = np.pad(np.isfinite(surface), ((0, 0), (0, 0), (1, 0)), constant_values=True)
    solid = np.asarray(binary_fill_holes(floored))[..., 1:]
    exposed = solid & ~np.pad(solid[..., 1:], ((0, 0), (0, 0), (0, 1))) & np.isfinite(surface)
    uncovered, found = solid.copy(), []
    for z in reversed(range(shape[2])):
        for x, y in np.argwhere(uncovered[..., z]):
            if uncovered[x, y, z]:
                first, last = _grown(solid, [x, y, z])
                uncovered[first[0] : last[0], first[1] : last[1], first[2] : last[2]] = False
                roof = (slice(first[0], last[0]), slice(first[1], last[1]), z)
                bottom, top = low + first * pitch, low + last * pitch
                if exposed[roof].any():
                    top[2] = max(surface[roof][exposed[roof]].mean(), bottom[2] + 0.002)
                    bottom[2] = max(min(bottom[2], top[2] - voxel), low[2])  # a thin slab would let a finger through
                found.append(boxes.between(bottom, top))
    return np.array(found)


def _grown(solid: Array, seed: list[int]) -> tuple[Array, Array]:
    """A box of solid voxels around a seed, grown sideways and then down. It may overlap others, so there are fewer."""
    first, last = list(seed), [index + 1 for index in seed]
    for axis, step in ((1, 1), (1, -1), (0, 1), (0, -1), (2, -1)):
        while 0 <= (layer := last[axis] if step > 0 else first[axis] - 1) < solid.shape[axis]:
            if not solid[tuple(layer if i == axis else slice(first[i], last[i]) for i in range(3))].all():
                break
            first[axis], last[axis] = min(first[axis], layer), max(last[axis], layer + 1)
    return np.array(first), np.array(last)
