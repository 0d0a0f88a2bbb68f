"""Draws triangles on the CPU, so that pictures need no display, driver or GL library.

Triangles are filled from their homogeneous coordinates (x, y, w, nearness), which needs no clipping (Olano and Greer,
1997). A first pass finds the nearest triangle at four samples a pixel. A second lights each triangle once in a pixel.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from ...controller.arrays import Array

F = TypeVar("F", bound=Callable[..., Any])
Vec = tuple[float, float, float]
NOTHING = -1  # in place of a triangle's index
_SHADOW_BIAS, _SHADOW_LIFT = 0.012, 0.02  # towards the sun, and along the normal [m]
_BOARD_WIDTH, _BOARD_LENGTH = 0.16, 1.3  # [m]
_LEVELS = 4095
_GAMMA = np.round(255 * np.linspace(0, 1, _LEVELS + 1) ** (1 / 2.2)).astype(np.uint8)


def _compiled(function: F) -> F:
    """Without reference counts, which would cost more than the drawing. So nothing here may allocate."""
    options: dict[str, Any] = {"error_model": "numpy", "fastmath": True, "nogil": True, "_nrt": False}
    return cast(F, numba.njit(cache=True, **options)(function))


def _inlined(function: F) -> F:
    return cast(F, numba.njit(inline="always", error_model="numpy", fastmath=True)(function))


class Geometry(NamedTuple):
    """Shapes, one after another."""

    vertices: Array  # (V, 3), each in its body's frame
    normals: Array  # (V, 3); zero for a flat facet
    faces: Array  # (F, 3)
    owners: Array  # (F,): the shape of each face
    firsts: Array  # (S + 1, 2): the first vertex and the first face of each shape
    paints: Array  # (S, 4): linear red, green and blue, and 1 for floorboards
    closed: Array  # (S,): whether its back faces can be left out


class Light(NamedTuple):
    sun: Vec  # the way to it
    sun_view: Array  # (4, 4): from the world to `shadows`
    shadows: Array  # the nearness to the sun of whatever it meets first [m]
    plan_view: Array  # (4, 4): from the world to `crowding`
    crowding: Array  # the height of the furniture, blurred: whatever is lower sees less of the sky [m]
    lamp: tuple[float, float, float, float]  # its position and brightness
    backdrop: Vec


@_inlined
def _dot(a: Any, b: Any) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@_inlined
def _cross(a: Vec, b: Vec) -> Vec:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@_inlined
def _mix(a: Any, b: Any, c: Any, shares: Vec) -> Vec:
    return _dot((a[0], b[0], c[0]), shares), _dot((a[1], b[1], c[1]), shares), _dot((a[2], b[2], c[2]), shares)


@_inlined
def _row(array: Array, row: int) -> Vec:
    return np.float64(array[row, 0]), np.float64(array[row, 1]), np.float64(array[row, 2])


@_inlined
def _through(matrix: Array, row: int, point: Vec) -> float:
    return _dot(_row(matrix, row), point) + matrix[row, 3]


@_compiled
def project(geometry: Geometry, shapes: Array, matrices: Array, projected: Array) -> None:
    """Puts these shapes' vertices through a matrix each."""
    for index, shape in enumerate(shapes):
        matrix = matrices[index]
        for vertex in range(geometry.firsts[shape, 0], geometry.firsts[shape + 1, 0]):
            point = _row(geometry.vertices, vertex)
            for row in range(4):
                projected[vertex, row] = _through(matrix, row, point)


@_inlined
def _span(edge: Vec, y: float, left: float, right: float) -> tuple[float, float]:
    """Narrows a row's span to the inner side of an edge."""
    rest = edge[1] * y + edge[2]
    if edge[0] > 0:
        return max(left, -rest / edge[0]), right
    if edge[0] < 0:
        return left, min(right, -rest / edge[0])
    return (left, right) if rest >= 0 else (1.0, 0.0)


@_compiled
def fill(geometry: Geometry, shapes: Array, projected: Array, nearness: Array, seen: Array) -> None:
    """Keeps the nearest triangle at each sample. Samples lie at whole coordinates."""
    height, width = nearness.shape
    faces = geometry.faces
    for shape in shapes:
        for face in range(geometry.firsts[shape, 1], geometry.firsts[shape + 1, 1]):
            i, j, k = faces[face, 0], faces[face, 1], faces[face, 2]
            a, b, c = _row(projected, i), _row(projected, j), _row(projected, k)
            opposite_a = _cross(b, c)
            volume = _dot(opposite_a, a)
            if volume == 0 or (volume > 0 and geometry.closed[shape]) or max(a[2], b[2], c[2]) <= 0:
                continue
            top, bottom, left, right = 0.0, height - 1.0, 0.0, width - 1.0
            if min(a[2], b[2], c[2]) > 0:
                xs, ys = (a[0] / a[2], b[0] / b[2], c[0] / c[2]), (a[1] / a[2], b[1] / b[2], c[1] / c[2])
                top, bottom = max(top, np.ceil(min(ys))), min(bottom, max(ys))
                left, right = max(left, np.ceil(min(xs))), min(right, max(xs))
                if top > bottom or left > right:
                    continue
            ea, eb, ec = (
                (opposite_a[0] / volume, opposite_a[1] / volume, opposite_a[2] / volume),
                _cross(c, (a[0] / volume, a[1] / volume, a[2] / volume)),
                _cross((a[0] / volume, a[1] / volume, a[2] / volume), b),
            )
            slope = _mix(ea, eb, ec, (projected[i, 3], projected[j, 3], projected[k, 3]))
            for y in range(int(top), int(bottom) + 1):
                start, end = _span(ea, y, left, right)
                start, end = _span(eb, y, start, end)
                start, end = _span(ec, y, start, end)
                if start <= end:
                    first, step = int(np.ceil(start - 1e-6)), np.float32(slope[0])
                    base = np.float32(_dot(slope, (first, y, 1.0)))
                    depths, triangles = nearness[y, first : int(end + 1e-6) + 1], seen[y, first:]
                    for x in range(len(depths)):
                        near = base + step * np.float32(x)
                        if near > depths[x]:
                            depths[x], triangles[x] = near, face


@_inlined
def _sunlit(shadows: Array, x: float, y: float, nearness: float) -> float:
    """The share of a patch three texels wide that the sun reaches."""
    if not (1 <= x < shadows.shape[1] - 3 and 1 <= y < shadows.shape[0] - 3):
        return 1.0
    i, j = np.uint32(x - 1), np.uint32(y - 1)
    far_i, far_j = np.uint32(i + 3), np.uint32(j + 3)
    if max(shadows[j, i], shadows[j, far_i], shadows[far_j, i], shadows[far_j, far_i]) < nearness:
        return 1.0
    across, down, lit = (i + 2 - x, 1.0, 1.0, x - 1 - i), (j + 2 - y, 1.0, 1.0, y - 1 - j), 0.0
    for row in range(4):
        for column in range(4):
            lit += down[row] * across[column] * (shadows[np.uint32(j + row), np.uint32(i + column)] < nearness)
    return lit / 9


@_inlined
def _illumination(light: Light, point: Vec, normal: Vec, towards_eye: float) -> Vec:
    """From the sky and the floor's bounce, the sun, and the lamp. The preview's shader follows this."""
    lifted = _mix(point, normal, normal, (1.0, _SHADOW_LIFT, 0.0))
    sun = max(_dot(normal, light.sun), 0.0)
    if sun > 0:
        view = light.sun_view
        nearness = _through(view, 3, lifted) + _SHADOW_BIAS + 0.02 * (1 - sun)
        sun *= _sunlit(light.shadows, _through(view, 0, lifted), _through(view, 1, lifted), nearness)
    beside = _mix(point, normal, normal, (1.0, 0.2, 0.0))
    x = min(max(_through(light.plan_view, 0, beside), 0.0), light.crowding.shape[1] - 1.0)
    y = min(max(_through(light.plan_view, 1, beside), 0.0), light.crowding.shape[0] - 1.0)
    sunk = max(light.crowding[np.uint32(y), np.uint32(x)] - point[2], 0.0)
    sky = (1.04 + 0.1 * normal[0] + 0.03 * normal[1]) * (1 - 0.6 * min(sunk, 0.6))
    up, fill_in, glow = 0.5 + 0.5 * normal[2], 0.16 * towards_eye, 0.0
    if light.lamp[3]:
        to_lamp = (light.lamp[0] - point[0], light.lamp[1] - point[1], light.lamp[2] - point[2])
        far = np.sqrt(_dot(to_lamp, to_lamp))
        glow = (0.25 + 0.75 * max(_dot(normal, to_lamp) / far, 0.0)) / (1 + far * far)
        glow = light.lamp[3] * (glow + 1.5 * min(max((0.3 - far) / 0.06, 0.0), 1.0))
    return (
        (0.52 + 0.02 * up + fill_in) * sky + 0.46 * sun + 0.60 * glow,
        (0.45 + 0.10 * up + fill_in) * sky + 0.42 * sun + 0.40 * glow,
        (0.37 + 0.21 * up + fill_in) * sky + 0.35 * sun + 0.17 * glow,
    )


@_inlined
def _grain(point: Vec) -> float:
    """Each floorboard has a shade of its own."""
    row = np.floor(point[1] / _BOARD_WIDTH)
    board = np.floor(point[0] / _BOARD_LENGTH + row * 0.37)
    return 0.93 + 0.12 * ((int(row) * 7919 + int(board) * 104729) * 2654435761 >> 13 & 255) / 255


@_compiled
def shade(
    geometry: Geometry,
    turns: Array,
    projected: Array,
    nearness: Array,
    seen: Array,
    rays: Array,
    light: Light,
    picture: Array,
) -> None:
    """`turns` holds each shape's rotation. `rays` takes (x w, y w, w) back to the world."""
    last, shape, paint, boards = NOTHING, 0, (0.0, 0.0, 0.0), False
    normal_x = normal_y = normal_z = (0.0, 0.0, 0.0)  # each is linear in (x, y, 1), but for its length
    to_x, to_y, to_z, eye = _row(rays, 0), _row(rays, 1), _row(rays, 2), (rays[0, 3], rays[1, 3], rays[2, 3])
    for row in range(picture.shape[0]):
        for column in range(picture.shape[1]):
            y0, x0 = 2 * row, 2 * column
            four = (seen[y0, x0], seen[y0, x0 + 1], seen[y0 + 1, x0], seen[y0 + 1, x0 + 1])
            whole = four[0] == four[1] and four[0] == four[2] and four[0] == four[3]
            total = (0.0, 0.0, 0.0)
            for sample in range(1 if whole else 4):
                face, share = four[sample], 1.0 if whole else 0.25
                if face == NOTHING:
                    total = _mix(total, light.backdrop, total, (1.0, share, 0.0))
                    continue
                if face != last:
                    last, shape = face, int(geometry.owners[face])
                    paint, boards = _row(geometry.paints, shape), geometry.paints[shape, 3] > 0
                    normal_x, normal_y, normal_z = _normals(geometry, turns[shape], projected, face)
                y, x = y0 + sample // 2, x0 + sample % 2
                at, distance = (float(x), float(y), 1.0), 1.0 / nearness[y, x]
                ray = (_dot(to_x, at), _dot(to_y, at), _dot(to_z, at))
                point = _mix(eye, ray, ray, (1.0, distance, 0.0))
                normal = (_dot(normal_x, at), _dot(normal_y, at), _dot(normal_z, at))
                facing = -_dot(normal, ray)
                scale = (1.0 if facing > 0 or geometry.closed[shape] else -1.0) / np.sqrt(_dot(normal, normal) + 1e-30)
                normal = (normal[0] * scale, normal[1] * scale, normal[2] * scale)
                lit = _illumination(light, point, normal, max(facing * scale, 0.0))
                lit = (min(lit[0] * paint[0], 1.0), min(lit[1] * paint[1], 1.0), min(lit[2] * paint[2], 1.0))
                total = _mix(total, lit, lit, (1.0, share * (_grain(point) if boards else 1.0), 0.0))
            for channel in range(3):
                picture[row, column, channel] = _GAMMA[np.uint32(min(total[channel], 1.0) * _LEVELS)]


@_inlined
def _normals(geometry: Geometry, turn: Array, projected: Array, face: int) -> tuple[Vec, Vec, Vec]:
    """For each of the world's axes, that part of the normal over the triangle, as weights for (x, y, 1)."""
    i, j, k = geometry.faces[face, 0], geometry.faces[face, 1], geometry.faces[face, 2]
    a, b, c = _row(projected, i), _row(projected, j), _row(projected, k)
    na, nb, nc = _row(geometry.normals, i), _row(geometry.normals, j), _row(geometry.normals, k)
    if _dot(na, na) == 0:
        p, q, r = _row(geometry.vertices, i), _row(geometry.vertices, j), _row(geometry.vertices, k)
        na = nb = nc = _cross(_mix(p, q, r, (-1.0, 1.0, 0.0)), _mix(p, q, r, (-1.0, 0.0, 1.0)))
    ea, eb, ec = _cross(b, c), _cross(c, a), _cross(a, b)
    x, y, z = _row(turn, 0), _row(turn, 1), _row(turn, 2)
    sign = np.sign(_dot(ea, a))
    return (
        _mix(ea, eb, ec, (sign * _dot(x, na), sign * _dot(x, nb), sign * _dot(x, nc))),
        _mix(ea, eb, ec, (sign * _dot(y, na), sign * _dot(y, nb), sign * _dot(y, nc))),
        _mix(ea, eb, ec, (sign * _dot(z, na), sign * _dot(z, nb), sign * _dot(z, nc))),
    )
