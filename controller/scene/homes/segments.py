"""Divides nameless triangles into objects, by what touches what and by the level patches seen from above."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from ...arrays import Array
from ..meshes import Mesh
from ..relief import CELL, Patch, Relief
from .layout import about_z

_NEIGHBOURS = np.array([step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)])
_REACH = 0.5  # from a patch to the furthest of the backrest, headboard or legs that go with it [m]
_TOWERING = 0.95  # what rises further above a seat is a lamp or a shelf beside it [m]
_SURFACES = ("table", "counter", "coffee_table")
_FLUSH, _SEAM = 0.08, 0.13  # the most that two cushions of one seat differ in height, and lie apart [m]
_LOW, _ARM_RISE, _ARM_WIDTH, _PILLOW_RISE = 0.7, 0.55, 0.36, 0.3  # the most for a seat or bed, and for its parts [m]
_SPECK, _TOP, _CUSHION, _MATTRESS = 0.01, 0.04, 0.25, 1.3  # the least area of an object, and of each of these [m2]
_WELD = 5e-5  # vertices this near are one [m]


def _groups(labels: Array) -> list[Array]:
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1) if len(labels) else []


def _components(count: int, here: Array, there: Array) -> Array:
    return connected_components(coo_matrix((np.ones(len(here), bool), (here, there)), (count, count)), False)[1]


def touching(mesh: Mesh, gap: float = 0.02) -> list[Array]:
    """The faces of each cluster of voxels."""
    points, faces, _ = mesh.samples(gap, 4_000_000)
    cells = ((points - mesh.bounds[0]) / gap).astype(np.int64) + 1
    strides = np.cumprod([1, *(cells.max(0)[:2] + 2)])
    voxels, voxel_of = np.unique(cells @ strides, return_inverse=True)
    same_face = np.flatnonzero(faces[1:] == faces[:-1])
    here, there = [voxel_of[same_face]], [voxel_of[same_face + 1]]
    for step in _NEIGHBOURS @ strides:
        found = np.minimum(np.searchsorted(voxels, voxels + step), len(voxels) - 1)
        here.append(np.flatnonzero(voxels[found] == voxels + step))
        there.append(found[here[-1]])
    labels = _components(len(voxels), np.concatenate(here), np.concatenate(there))
    return _groups(labels[voxel_of[np.searchsorted(faces, np.arange(len(mesh.faces)))]])


def sheets(mesh: Mesh) -> Array:
    """For each face, which sheet of triangles it is part of. In a scan they are all one."""
    cells = np.round((mesh.vertices - mesh.bounds[0]) / _WELD).astype(np.int64)
    corners = np.unique(cells @ np.cumprod([1, *(cells.max(0)[:2] + 1)]), return_inverse=True)[1][mesh.faces]
    return _components(corners.max() + 1, corners[:, :2].ravel(), corners[:, 1:].ravel())[corners[:, 0]]


def _belongs(patch: Patch, host: Patch, gaps: Array) -> bool:
    """Whether a patch is another cushion of a larger one, something that lies on it, or its arm or pillow."""
    rise, gap = patch.height - host.height, gaps[patch.cells].min()
    cells, centre = np.argwhere(host.cells), np.argwhere(patch.cells).mean(0)
    abreast = (cells.min(0) < centre) & (centre < cells.max(0))
    if abs(rise) < _FLUSH:
        return gap < _SEAM and bool(abreast.any() or patch.area > _CUSHION)
    arm = host.height < _LOW and rise < _ARM_RISE and (patch.short < _ARM_WIDTH or patch.rim)
    pillow = host.height < _LOW and rise < _PILLOW_RISE and host.area > _MATTRESS
    return rise > 0 and gap < 2 * _SEAM and bool(abreast.all() or (abreast.any() and (arm or pillow)))


def objects(mesh: Mesh) -> Iterator[Array]:
    """The faces of each. The mesh is in metres, over a floor at z = 0."""
    for cluster in touching(mesh):
        for part in _divided(mesh.only(cluster)):
            if mesh.areas[cluster[part]].sum() > _SPECK:
                yield cluster[part]


def _divided(mesh: Mesh) -> Iterator[Array]:
    """Furniture that touches is told apart by its patches: each face goes with the nearest."""
    mesh = mesh.moved(about_z(-mesh.squared_yaw()))
    relief, bodies = Relief(mesh), []
    for patch in relief.patches if mesh.extent[:2].max() > _REACH else ():
        gaps = CELL * np.asarray(distance_transform_edt(~patch.cells))
        if host := next((body for body in bodies if _belongs(patch, *body)), None):
            host[1] = np.minimum(host[1], gaps)
        else:
            bodies.append([patch, gaps])
    if not bodies:
        yield np.arange(len(mesh.faces))
        return
    corners, areas = mesh.vertices[mesh.faces], mesh.areas + 1e-12
    lows, highs, cells = corners[..., 2].min(1), corners[..., 2].max(1), tuple(relief.cells(corners.mean(1)).T)
    gaps, levels = np.array([gaps[cells] for _, gaps in bodies]), np.array([patch.height for patch, _ in bodies])
    owners = np.where(gaps.min(0) < _REACH, gaps.argmin(0), -1)
    decks = (gaps.min(0) == 0) & (np.abs(highs - levels[owners]) < _FLUSH / 2) & (np.abs(mesh.normals[:, 2]) > 0.9)
    for faces in _groups(sheets(mesh)):  # a sheet stays whole, unless it is the top of several things, or a scan
        tops = np.bincount(owners[faces][decks[faces]], areas[faces][decks[faces]], len(bodies)) > _TOP
        if tops.sum() > 1 or areas[faces].sum() > 0.9 * areas.sum():
            continue
        owner = tops.argmax() if tops.any() else np.bincount(owners[faces] + 1, areas[faces]).argmax() - 1
        towering = highs[faces].max() > levels[owner] + _TOWERING and bodies[owner][0].area < _MATTRESS
        owners[faces] = -1 if towering and not tops.any() else owner
    for number, (patch, _) in enumerate(bodies):
        if (own := owners == number).any() and Relief(mesh.only(own)).kind in _SURFACES:
            owners[own & (lows > patch.height - 0.01) & (highs > patch.height + 0.02)] = -1  # what is on it
    for faces in _groups(owners):
        yield from [faces] if owners[faces[0]] >= 0 else (faces[part] for part in touching(mesh.only(faces)))
