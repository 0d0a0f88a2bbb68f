"""The floor, walls and rooms of a home that is only triangles."""

from typing import NamedTuple

import numpy as np
import shapely
from scipy.ndimage import (
    binary_closing,
    binary_dilation,
    binary_fill_holes,
    distance_transform_edt,
    find_objects,
    grey_dilation,
    label,
    uniform_filter1d,
)
from scipy.spatial import ConvexHull, QhullError
from scipy.spatial.transform import Rotation

from ... import boxes
from ...arrays import UP, Array, turned, unit
from ..format import SceneFile
from ..meshes import Mesh
from ..rooms import wall_boxes
from ..voxels import covering
from .layout import Layout
from .segments import sheets

CELL = 0.04  # [m]
UNDERFOOT = 0.045  # what is no higher is floor, or a rug [m]
_LAYERS = 120  # of a home's height, in looking for its floor
_ABOVE_FURNITURE = 2.25  # what stands upright at this height is wall [m]
_BODY = 0.12, 1.8  # what a wall has between these heights is in the way [m]
_HOLLOW = 7  # the two faces of a wall are no further apart [cells]
_NECK, _SMALLEST_ROOM = 0.75, 0.45  # a doorway is narrower than this share of its rooms; half a width [m]
_CROSS = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]])
_STRAYS, _FAR_BELOW = 0.05, 0.3  # shares of a mesh's area, and of its height
_COARSE = 30  # cells across a whole mesh
_MARGIN = 10  # [cells]


class Ground(NamedTuple):
    height: float
    share: float  # of the home's footprint that it covers


def _hull_area(points: Array) -> float:
    try:
        return ConvexHull(points[:: len(points) // 20_000 + 1, :2]).volume
    except (QhullError, ValueError):
        return 0.0


def without_strays(mesh: Mesh) -> Mesh:
    """Without the little that lies far below the rest: stairs to a cellar, or what a scanner saw through a window."""
    heights = mesh.vertices[mesh.faces, 2]
    low, high = np.quantile(heights.mean(1), [_STRAYS, 1 - _STRAYS], weights=mesh.areas, method="inverted_cdf")
    kept = heights.min(1) >= low - _FAR_BELOW * (high - low)
    return mesh.only(kept) if 0 < mesh.areas[~kept].sum() < 2 * _STRAYS * mesh.areas.sum() else mesh


def ground(mesh: Mesh) -> Ground:
    """The lowest broad, level surface; or the top of the slab that it is the underside of. In any unit."""
    level = np.abs(mesh.normals[:, 2]) > 0.9
    corners, areas = mesh.vertices[mesh.faces[level]], np.abs(mesh.spans[level, 2])
    heights, step = corners[..., 2].mean(1), max(mesh.extent[2], 1e-9) / _LAYERS
    layers = np.clip(((heights - mesh.bounds[0, 2]) / step).astype(int), 0, _LAYERS - 1)
    amounts = (
        3 * uniform_filter1d(np.bincount(layers, areas, _LAYERS).astype(float), 3, mode="constant")[: _LAYERS // 2]
    )
    if not amounts.any():
        return Ground(float(mesh.bounds[0, 2]), 0.0)
    first = int(np.argmax(amounts > 0.3 * amounts.max()))  # the lowest broad layer, and then its peak
    first += int(amounts[first : first + 4].argmax())
    outline = _hull_area(corners[np.abs(layers - first) <= 1].reshape(-1, 3))
    # The top of a slab covers most of its underside, as a bed doesn't cover the floor.
    slab = [
        layer
        for layer in range(first + 1, first + _LAYERS // 5)
        if layer < len(amounts) and amounts[layer] > 0.6 * max(outline, amounts[first])
    ]
    chosen = np.flatnonzero(np.abs(layers - max([first, *slab])) <= 1)
    chosen = chosen[np.argsort(heights[chosen])]
    # Past the middle by area: a thin slab has both its faces here.
    middle = chosen[np.searchsorted(np.cumsum(areas[chosen]), 0.6 * areas[chosen].sum())]
    return Ground(float(heights[middle]), float(areas[chosen].sum() / max(_hull_area(mesh.vertices), 1e-30)))


def floor_use(mesh: Mesh, floor: float, storey: float) -> tuple[float, float]:
    """The shares of a mesh's footprint with headroom over its floor, and with something level at furniture's height."""
    points, faces, _ = mesh.stretched(np.ones(3)).samples(0.01, 200_000)
    cells = np.clip((points[:, :2] + 0.5) * _COARSE, 0, _COARSE - 1).astype(int) @ [_COARSE, 1]
    heights = (mesh.bounds[0, 2] + (points[:, 2] + 0.5) * mesh.extent[2] - floor) / max(storey, 1e-30)
    in_the_way, level = (heights > 0.08) & (heights < 0.7), np.abs(mesh.normals[faces, 2]) > 0.95
    total, taken, topped = (len(np.unique(cells[mask])) for mask in (slice(None), in_the_way, in_the_way & level))
    return 1 - taken / total, topped / total


def levelling(mesh: Mesh) -> Array:
    """The small turn and shift, 4 x 4, that lay a scan's floor on z = 0. It is near there already."""
    points, faces, _ = mesh.samples(0.2, 200_000)
    points, matrix = points[(np.abs(mesh.normals[faces, 2]) > 0.9) & (np.abs(points[:, 2]) < 0.25)], np.eye(4)
    if not len(points) or np.mean(np.abs(points[:, 2]) < 1e-3) > 0.15:  # a model's floor is exact
        return matrix
    rows, plane = np.c_[points[:, :2], np.ones(len(points))], np.zeros(3)
    for band in (0.25, 0.12, 0.06, 0.03, 0.03):
        if (near := np.abs(points[:, 2] - rows @ plane) < band).sum() > 20:
            plane = np.linalg.lstsq(rows[near], points[near, 2], rcond=None)[0]
    matrix[:3, :3] = Rotation.from_rotvec(np.cross(unit(np.r_[-plane[:2], 1]), UP)).as_matrix()
    matrix[2, 3] = -ground(mesh.moved(matrix)).height  # the plane may lie between the two faces of a slab
    return matrix


class _Plan:
    """A grid over a mesh, square to its walls."""

    def __init__(self, mesh: Mesh) -> None:
        self.yaw = round(mesh.squared_yaw(), 4)
        self.samples = mesh.samples(CELL / 1.5, 4_000_000)
        self.plan = turned(-self.yaw, self.samples.points[:, :2])
        self.origin = self.plan.min(0) - (_MARGIN + 0.5) * CELL
        self.cells = ((self.plan - self.origin) / CELL).astype(int).T
        self.shape, self.heights = self.cells.max(1) + _MARGIN + 1, self.samples.points[:, 2]

    def mask(self, chosen: Array) -> Array:
        mask = np.zeros(self.shape, bool)
        mask[tuple(self.cells[:, chosen])] = True
        return mask

    def rectangles(self, mask: Array) -> list[tuple[Array, Array]]:
        """Few that cover a mask: each one's first and past-the-last cell."""
        first, last, _ = covering(np.ascontiguousarray(mask[..., None]), np.full((*mask.shape, 1), np.nan), np.inf)
        return list(zip(first[:, :2], last[:, :2]))


def wall_faces(mesh: Mesh) -> Array:
    """Which faces are wall: those under a long, upright surface that is higher than furniture is."""
    if (reach := min(_ABOVE_FURNITURE, 0.9 * mesh.bounds[1, 2])) < 1.3:
        return np.zeros(len(mesh.faces), bool)
    plan = _Plan(mesh)
    _, faces, areas = plan.samples
    tall = plan.mask((np.abs(mesh.normals[faces, 2]) < 0.3) & (np.abs(plan.heights - reach + 0.06) < 0.06))
    runs = np.asarray(label(binary_dilation(tall, np.ones((3, 3))))[0])  # pyright: ignore[reportIndexIssue]
    long = [max(runs[box].shape) * CELL > 1.2 for box in find_objects(runs)]  # unlike a hanging lamp
    walled = binary_closing(np.r_[False, long].astype(bool)[runs], np.ones((_HOLLOW - 2,) * 2))
    wall = np.bincount(faces, areas * walled[tuple(plan.cells)], len(mesh.faces)) > 0.7 * mesh.areas
    # A sofa that is pushed against a wall keeps its back, unless the two are one sheet, as in a scan.
    sheet, tops = sheets(mesh), mesh.vertices[mesh.faces, 2].max(1)
    tall, mostly = np.bincount(sheet, tops > reach - 0.12) > 0, np.bincount(sheet, mesh.areas * (wall - 0.8)) > 0
    return wall & (tall | mostly)[sheet]


def add_walls(layout: Layout, mesh: Mesh) -> None:
    """As boxes. Doorways stay open, and windows are filled."""
    if not len(mesh.faces) or not mesh.spans.any():
        return
    plan = _Plan(mesh)
    solid = (plan.heights > _BODY[0]) & (plan.heights < _BODY[1])
    mask, tops = plan.mask(solid), np.zeros(plan.shape)
    np.maximum.at(tops, tuple(plan.cells), plan.heights)
    # Where each cell's surface really is, so that a wall is no thicker than it was drawn.
    index = np.ravel_multi_index(tuple(plan.cells[:, solid]), mask.shape)
    counts = np.bincount(index, minlength=mask.size).reshape(mask.shape)
    sums = np.stack([np.bincount(index, axis, mask.size).reshape(mask.shape) for axis in plan.plan[solid].T])
    for first, last in plan.rectangles(binary_closing(mask, np.ones((_HOLLOW,) * 2))):
        box, ends = (slice(first[0], last[0]), slice(first[1], last[1])), plan.origin + CELL * np.array([first, last])
        for axis, end in np.ndindex(2, 2):
            if seen := counts[box].take(-end, axis).sum():
                ends[end, axis] = sums[axis][box].take(-end, axis).sum() / seen
        size, middle = np.maximum(ends[1] - ends[0], CELL), ends.mean(0)
        reach = np.where(np.arange(2) == size.argmax(), np.ptp(size) / 2, 0)
        if (height := tops[box].max()) > _BODY[0]:
            start, end = turned(plan.yaw, [middle - reach, middle + reach])
            layout.add_wall(start, end, size.min(), min(height, 4))


def add_rooms(layout: Layout, mesh: Mesh) -> None:
    """Divides the floor at its doorways. `mesh` is the floor and whatever stands on it, where a scan has no floor."""
    plan = _Plan(mesh)
    covered = np.asarray(binary_closing(plan.mask(np.ones(len(plan.heights), bool)), np.ones((_HOLLOW,) * 2)), bool)
    walls = boxes.moved(wall_boxes(SceneFile(walls=layout.walls), "walls"), np.array([0, 0, -plan.yaw]))
    walled = boxes.raster(walls, plan.origin + CELL / 2, (len(covered), len(covered.T)), CELL, CELL / 2) > 0
    rooms = (
        _basins((np.asarray(binary_fill_holes(covered | walled), bool) & ~walled)[::2, ::2]).repeat(2, 0).repeat(2, 1)
    )
    for number in range(1, rooms.max() + 1):
        first, last = (plan.origin + CELL * np.array(plan.rectangles(rooms == number))).swapaxes(0, 1)
        area = shapely.union_all(shapely.box(*(first - CELL / 2).T, *(last + CELL / 2).T))
        area = area.buffer(0.1, join_style="mitre").buffer(-0.1, join_style="mitre").simplify(1.5 * CELL)
        layout.add_room("", shapely.transform(area, lambda points: turned(plan.yaw, points)))


def _basins(floor: Array) -> Array:
    """Numbers the rooms. Each grows from its roomiest spot, and two stay apart if they meet at a neck."""
    clearance, rooms = 2 * CELL * np.asarray(distance_transform_edt(floor)), np.zeros(floor.shape, int)
    for least in np.r_[np.arange(min(clearance.max(), 4), 0.1, -0.1), 1e-3]:
        wide = np.asarray(label(clearance >= least)[0])  # pyright: ignore[reportIndexIssue]
        for number, box in enumerate(find_objects(wide), 1):
            own = wide[box] == number
            if not rooms[box][own].any() and clearance[box][own].max() > max(least / _NECK, _SMALLEST_ROOM):
                rooms[box][own] = rooms.max() + 1
        while (grown := np.where((wide > 0) & (rooms == 0), grey_dilation(rooms, footprint=_CROSS), 0)).any():
            rooms += grown
    return rooms
