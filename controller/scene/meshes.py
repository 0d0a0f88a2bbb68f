"""A triangle mesh, and the little geometry that reading scenes asks of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, unit
from ..quaternion import compiled
from .cache import digest

MOST_FACES = 100_000  # of one object: a finer mesh is thinned
_DECIMALS = 5  # of a coordinate in metres, as it is stored


class Samples(NamedTuple):
    """Points spread over a surface."""

    points: Array
    faces: Array  # which each lies on
    areas: Array  # which each stands for


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Array
    faces: Array

    @classmethod
    def joined(cls, meshes: Iterable["Mesh"]) -> "Mesh":
        meshes = list(meshes)
        firsts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
        return cls(
            np.concatenate([np.zeros((0, 3)), *(mesh.vertices for mesh in meshes)]),
            np.concatenate([np.zeros((0, 3), int), *(mesh.faces + first for mesh, first in zip(meshes, firsts))]),
        )

    @cached_property
    def bounds(self) -> Array:
        """The lowest and the highest corner."""
        return np.array([[axis.min(), axis.max()] for axis in self.vertices.T]).T

    @property
    def extent(self) -> Array:
        return self.bounds[1] - self.bounds[0]

    @cached_property
    def spans(self) -> Array:
        """Each face's normal, as long as the face's area."""
        return _spans(*self._packed)

    @property
    def areas(self) -> Array:
        return np.linalg.norm(self.spans, axis=1)

    @property
    def normals(self) -> Array:
        """Their sign can't be trusted: real meshes are wound either way."""
        return unit(self.spans)

    @cached_property
    def digest(self) -> str:
        # Of the triangles, so that it doesn't depend on how a file numbers its vertices.
        return digest(self.vertices[self.faces] + 0.0)

    @property
    def _packed(self) -> tuple[Array, Array]:
        return np.ascontiguousarray(self.vertices, np.float64), np.ascontiguousarray(self.faces, np.int64)

    def moved(self, matrix: ArrayLike, offset: ArrayLike = 0.0) -> "Mesh":
        """By a 3 x 3 matrix and an offset, or by a 4 x 4 matrix."""
        matrix = np.asarray(matrix, float)
        offset = matrix[:3, 3] if len(matrix) == 4 else offset
        mirrored = np.linalg.det(matrix[:3, :3]) < 0
        return Mesh(self.vertices @ matrix[:3, :3].T + offset, self.faces[:, ::-1] if mirrored else self.faces)

    def stretched(self, extent: ArrayLike) -> "Mesh":
        """To fill a box of this size, about the origin. A flat mesh stays flat."""
        factors = np.divide(extent, self.extent, out=np.ones(3), where=self.extent > 1e-9 * self.extent.max())
        return self.moved(np.diag(factors), -factors * self.bounds.mean(0))

    def only(self, faces: Array) -> "Mesh":
        """Some of the faces, and the vertices that they use."""
        used, renumbered = np.unique(self.faces[faces], return_inverse=True)
        return Mesh(self.vertices[used], renumbered.reshape(-1, 3))

    @property
    def foot(self) -> Array:
        """The middle of its box's underside."""
        return np.r_[self.bounds.mean(0)[:2], self.bounds[0, 2]]

    def stood(self) -> "Mesh":
        """In an object's own frame, and as it is stored. Doing this again changes nothing."""
        mesh = self.thinned(MOST_FACES)
        shift = np.where(np.abs(mesh.foot) > 2 * 10.0**-_DECIMALS, mesh.foot, 0)
        return Mesh(np.round(mesh.vertices - shift, _DECIMALS), mesh.faces)

    def thinned(self, most: int) -> "Mesh":
        """With no more faces than this, by merging the vertices in each cell of a grid."""
        mesh, cell = self, 0.0
        while len(mesh.faces) > most:
            # By the typical face, so that a few huge ones, such as a floor, don't coarsen all the others.
            cell = 1.3 * cell or max(np.sqrt(np.median(self.areas) * len(self.faces) / most), self.extent.max() / 2000)
            cells = ((mesh.vertices - self.bounds[0]) / cell).astype(np.int64)
            _, merged, counts = np.unique(
                np.ravel_multi_index(cells.T, cells.max(0) + 1), return_inverse=True, return_counts=True
            )
            vertices = np.array([np.bincount(merged, axis) / counts for axis in mesh.vertices.T]).T
            faces = merged[mesh.faces]
            faces = faces[(faces != np.roll(faces, 1, 1)).all(1)]
            once = np.unique(np.sort(faces, 1) @ [len(counts) ** 2 % 2**63, len(counts), 1], return_index=True)[1]
            mesh = Mesh(vertices, faces).only(np.sort(once))
        return mesh

    def samples(self, spacing: float, most: int = 2_000_000) -> Samples:
        """At least one on each face, and the same every time. They are further apart if there would be too many."""
        nowhere = np.zeros((0, 3))
        spacing = max(spacing, np.sqrt(self.areas.sum() / most))
        while (counts := _sampled(*self._packed, spacing, nowhere)).sum() > most + len(self.faces):
            spacing *= 1.5
        points, faces = np.empty((counts.sum(), 3)), np.repeat(np.arange(len(counts)), counts)
        _sampled(*self._packed, spacing, points)
        return Samples(points, faces, (self.areas / counts)[faces])

    def squared_yaw(self) -> float:
        """The turn about Z, within 45 degrees of none, that most of the upright faces are square to."""
        x, y, _ = self.spans.T
        weights, turns = np.hypot(x, y), np.exp(4j * np.arctan2(y, x))
        mean = weights @ turns
        for sharpness in (2, 8, 30):  # from the mean to the mode, which slanted parts don't pull aside
            mean = (weights * np.exp(sharpness * ((turns * np.exp(-1j * np.angle(mean))).real - 1))) @ turns
        return float(np.angle(mean) / 4)

    def as_obj(self) -> bytes:
        vertices = f"v %.{_DECIMALS}f %.{_DECIMALS}f %.{_DECIMALS}f\n" * len(self.vertices)
        text = vertices % tuple(self.vertices.ravel().tolist())
        return (text + "f %d %d %d\n" * len(self.faces) % tuple((self.faces + 1).ravel().tolist())).encode()


@compiled
def _spans(vertices: Array, faces: Array) -> Array:
    spans = np.empty((len(faces), 3))
    for face in range(len(faces)):
        a, b, c = vertices[faces[face, 0]], vertices[faces[face, 1]], vertices[faces[face, 2]]
        for axis in range(3):
            i, j = (axis + 1) % 3, (axis + 2) % 3
            spans[face, axis] = ((b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i])) / 2
    return spans


@compiled
def _apart(a: Array, b: Array) -> float:
    return np.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2)


@compiled
def _sampled(vertices: Array, faces: Array, spacing: float, out: Array) -> Array:
    """Counts each face's samples, and fills `out` unless it is empty. They lie in rows along the shortest edge."""
    counts, total = np.zeros(len(faces), np.int64), 0
    for face in range(len(faces)):
        a, b, c = vertices[faces[face, 0]], vertices[faces[face, 1]], vertices[faces[face, 2]]
        for _ in range(2):
            if _apart(a, b) > min(_apart(b, c), _apart(c, a)):
                a, b, c = b, c, a
        rows = int(max(_apart(a, c), _apart(b, c)) / spacing) + 1
        for row in range(rows):
            up = (row + 0.5) / rows
            across = int((1 - up) * _apart(a, b) / spacing) + 1
            counts[face] += across
            for column in range(across if len(out) else 0):
                along = (column + 0.5) / across
                for axis in range(3):
                    out[total, axis] = up * c[axis] + (1 - up) * (a[axis] + along * (b[axis] - a[axis]))
                total += 1
    return counts
