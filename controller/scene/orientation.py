"""Stands a furniture mesh in its own frame: metres, on z = 0, centred, facing +X. What isn't given is worked out."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import grey_closing
from scipy.spatial import ConvexHull, QhullError
from scipy.spatial.transform import Rotation

from ..arrays import Array, turned
from ..errors import InputError
from .format import AXES, LARGEST_PIECE, Item
from .furniture import KINDS
from .mesh_files import MeshFile
from .meshes import Mesh
from .relief import Relief, heights_of
from .vocabulary import LIKE, PORTABLE, UNKNOWN

UNITS = {1.0: "metres", 0.01: "centimetres", 0.001: "millimetres", 0.0254: "inches"}
USUAL_SEAT, LIKELY_SEATS = 0.44, (0.255, 0.58)  # the height of one with a back [m]
_BAR_SEAT, _SLENDER = 0.85, 1.35  # the highest [m], for a seat that is this many times as high as its chair is wide
_USUAL_BACK = 0.85  # the height of most things that have one [m]
_ASKEW = np.radians(3)  # a mesh that is turned less is left as it is
_SMALLEST = 0.005  # of a piece [m]
_GRID = 20  # cells across a view
BACKED = ("sofa", "armchair", "chair")
_WIDER_THAN_DEEP = ("sofa", "bench", "shelf", "wardrobe", "counter", "desk", "tv")
# How much evidence it takes to depart from a format's convention: to the other usual up axis, to any other, in front.
_OTHER_UP, _ODD_UP, _OTHER_FRONT = 0.7, 1.6, 0.15


class Stood(NamedTuple):
    mesh: Mesh
    kind: str
    assumed: list[str]


def vector(axis: str) -> Array:
    return np.eye(3)["XYZ".index(axis[1])] * (1 if axis[0] == "+" else -1)


def frame(up: str, front: str) -> Array:
    """From a file's axes to an object's own."""
    return np.array([vector(front), np.cross(vector(up), vector(front)), vector(up)])


def _view(points: Array) -> Array:
    """From above, of points in the unit cube, with the gaps between slats closed."""
    return grey_closing(heights_of(points * [_GRID, _GRID, 1], (_GRID, _GRID)), size=3)


def _steadiness(points: Array) -> float:
    """From 0 to 1: how broad a base its lowest points make, around its middle."""
    try:
        base = ConvexHull(points[points[:, 2] < 0.025, :2])
    except (QhullError, ValueError):
        return 0.0
    margin = -(base.equations @ [*np.median(points[:, :2], 0), 1]).max()
    return float(np.clip(margin / 0.22, 0, 1))


class _Evidence:
    """Scores the ways in which a mesh might stand."""

    def __init__(self, mesh: Mesh, kind: str) -> None:
        self.mesh, self.kind = mesh, LIKE.get(kind, kind)
        cube = mesh.stretched(np.ones(3))
        self.points, faces, self.areas = cube.samples(0.5 / _GRID, 60_000)
        self.normals = np.abs(cube.normals[faces])

    def upright(self, up: str) -> float:
        """It has a base to stand on, and what is level and open to the sky is at a useful height."""
        turn = frame(up, "+X" if up[1] != "X" else "+Y")
        points = self.points @ turn.T + 0.5
        view, (low, high) = _view(points), np.sort(self.mesh.bounds @ vector(up))
        cells = np.clip((points[:, :2] * _GRID).astype(int), 0, _GRID - 1)
        level = (self.normals @ np.abs(vector(up)) > 0.95) & (points[:, 2] > view[tuple(cells.T)] - 0.03)
        lowest, highest = (0.25, 0.75) if self.kind in BACKED else (0.25, 1.01)
        useful = self.areas[level & (points[:, 2] > lowest) & (points[:, 2] < highest)].sum()
        # Modellers put the floor at zero, and a piece is seldom the same upside down.
        grounded = abs(low) < 0.01 * (high - low)
        layers = np.bincount(np.clip(points[:, 2] * 8, 0, 7).astype(int), self.areas, 8) / self.areas.sum()
        mirrored = np.abs(layers - layers[::-1]).sum() < 0.06 and self.kind in (*BACKED, "table", "stool", "bed")
        return 1.2 * _steadiness(points) + 1.5 * min(useful / 0.4, 1) + 0.5 * grounded - mirrored

    def forward(self, turn: Array) -> float:
        """A backrest or headboard is at the rear, and a shelf is open in front."""
        points = self.points @ turn.T + 0.5
        if self.kind == "shelf":
            return float(1 - np.median(_view(points[:, [1, 2, 0]])[3:-3, 3:-3]))
        if self.kind in KINDS and not KINDS[self.kind].seat_height:
            return 0.0
        view = _view(points)
        middle, band = view[:, _GRID // 4 : -_GRID // 4], _GRID // 3
        seat = np.quantile(view[view > 0.05], 0.35) if (view > 0.05).any() else 0
        rear, front = (np.maximum(part.max(0), seat).mean() for part in (middle[:band], middle[-band:]))
        # Where a bed's two boards are alike, the pillow tells.
        head, foot = (np.maximum(part, seat).mean() for part in (middle[2:4], middle[-4:-2]))
        return float(3 * (rear - front + (head - foot) * (self.kind == "bed")))

    def fit(self, turn: Array, size: tuple[float, float, float] | None) -> float:
        """0 if its proportions are those given, or else those usual for its kind; the less alike, the lower."""
        extent = np.maximum(np.abs(turn) @ self.mesh.extent, 0.01 * self.mesh.extent.max())
        if size:
            misfit = np.log(extent / np.array(size)[[1, 0, 2]])
            return -min(4 * float(np.ptp(misfit)), 1.5)  # capped, since a mesh may be meant to be stretched
        if self.kind not in KINDS or self.kind == "block":
            return 0.0
        wide = np.log(extent[1] / extent[0])
        usual = KINDS[self.kind].size
        tall = np.log(extent[2] / np.sqrt(extent[:2].prod()) * np.sqrt(usual[0] * usual[1]) / usual[2])
        across = wide if self.kind == "bed" else -wide if self.kind in _WIDER_THAN_DEEP else 0
        return -3 * max(across - 0.1, 0) - 1.5 * max(abs(tall) - 0.45, 0)


def best_axes(
    mesh: Mesh,
    kind: str,
    usual_up: str,
    up: str | None = None,
    front: str | None = None,
    size: tuple[float, float, float] | None = None,
) -> tuple[str, str]:
    """The up and front axes that best suit the format's convention, the kind and the size."""
    evidence, scores = _Evidence(mesh, kind), {}
    # A box or a vase stands as well on any side, so only its size can speak against the convention.
    telling = not up and kind not in PORTABLE and LIKE.get(kind) not in ("block", "rug", "plant")
    for above in [up] if up else AXES:
        upright = evidence.upright(above) * (0.5 if kind == UNKNOWN else 1) if telling else 0
        upright -= 0 if above == usual_up else _OTHER_UP if above in ("+Y", "+Z") else _ODD_UP
        for ahead in (axis for axis in ([front] if front else AXES) if axis[1] != above[1]):
            turn, usual = frame(above, ahead), ahead == ("-Y" if above[1] == "Z" else "+Z")
            # Something always looks like a back, from any side, so this counts for little in choosing what is up.
            scores[above, ahead] = upright + evidence.fit(turn, size), evidence.forward(turn) + _OTHER_FRONT * usual
    above = max(scores, key=lambda axes: scores[axes][0] + 0.4 * min(scores[axes][1], 1))[0]
    return max((axes for axes in scores if axes[0] == above), key=lambda axes: sum(scores[axes]))


def _squaring(upright: Mesh, kind: str) -> float:
    """The turn about Z that sets a mesh square to the axes [rad]. A round table is square at any angle."""
    yaw = -upright.squared_yaw()
    footprint = np.ptp(turned(yaw, upright.vertices[:, :2]), axis=0).prod()
    tighter = footprint < upright.extent[:2].prod() * (1.1 if kind in BACKED else 0.95)
    return yaw if tighter and abs(yaw) > _ASKEW else 0.0


def _axes(mesh: Mesh, kind: str, usual_up: str, item: Item) -> tuple[Array, list[str]]:
    """From the file's axes to the object's own, and what was assumed.

    A piece that was cut out of a room keeps the angle that it stood at.
    """
    if item.up and item.front:
        return frame(item.up, item.front), []
    up, front = best_axes(mesh, kind, usual_up, item.up, item.front, item.size)
    yaw = 0.0 if item.front else _squaring(mesh.moved(frame(up, front)), kind)
    turn = Rotation.from_rotvec(yaw * vector(up)).as_matrix()
    if yaw:
        front = best_axes(mesh.moved(turn), kind, usual_up, up, None, item.size)[1]
    assumed = [f"up {up}"] * (not item.up) + [f"turned {np.degrees(yaw):.0f} degrees to be square"] * bool(yaw)
    return frame(up, front) @ turn, assumed + [f"front {front}"] * (not item.front)


def _unit(mesh: Mesh, kind: str, declared: float | None) -> float:
    """The declared or a common unit, if it gives the piece a likely size; or else the scale that gives the usual."""
    usual = float(np.linalg.norm(KINDS[kind].size)) if kind in KINDS else 0.35 if kind in PORTABLE else 1.2
    exact = usual / float(np.linalg.norm(mesh.extent))
    # People fix the size of a seat, but a table, a lamp or an unknown thing may be any size.
    leeway = 1.6 if kind in (*BACKED, "bed") else 2.2 if kind in ("stool", "bench") else 4 if kind in KINDS else 8
    nearest = min(UNITS, key=lambda unit: abs(np.log(unit / exact)))
    units = [unit for unit in (declared, nearest) if unit and abs(np.log(unit / exact)) < np.log(leeway)]
    if kind in BACKED and (seat := Relief(mesh.moved(exact * np.eye(3)).stood()).seat_height):
        highest = _BAR_SEAT if seat > _SLENDER * exact * mesh.extent[:2].max() else LIKELY_SEATS[1]
        units = [unit for unit in units if LIKELY_SEATS[0] < seat * unit / exact < highest]
        exact *= float(np.clip(USUAL_SEAT / seat, 1 / leeway, leeway))
    return units[0] if units else exact


def unit_name(unit: float) -> str:
    return next((name for known, name in UNITS.items() if np.isclose(unit, known)), f"{unit:.3g} m to the unit")


def _kind_by_shape(mesh: Mesh, unscaled: bool) -> str:
    """If its unit is only a guess, it may be a seat at another size."""
    if (kind := Relief(mesh).kind) != UNKNOWN or not unscaled or mesh.extent.max() > 5 * mesh.extent[2]:
        return kind
    relief = Relief(mesh.moved(_USUAL_BACK / mesh.extent[2] * np.eye(3)))
    broad = relief.kind in BACKED and relief.patches[0].area > 0.25 * relief.mesh.extent[:2].prod()  # unlike a ledge
    return relief.kind if broad else UNKNOWN


def stand(file: MeshFile, item: Item, name: str) -> Stood:
    """`name` is the file's."""
    mesh, kind, guessed = file.whole.moved(np.diag(item.scale or (1, 1, 1))), item.what, []
    rough = mesh.thinned(20_000) if not (item.up and item.front) else mesh

    def stood(mesh: Mesh, kind: str) -> tuple[Mesh, list[str]]:
        turn, assumed = _axes(rough, kind, file.up, item)
        mesh = mesh.moved(turn)
        if item.size:
            mesh = mesh.stretched(np.array(item.size)[[1, 0, 2]])
        elif item.height or not item.scale:
            unit = item.height / max(mesh.extent[2], 1e-12) if item.height else _unit(mesh, kind, file.unit)
            mesh, assumed = mesh.moved(unit * np.eye(3)), assumed + [unit_name(unit)] * (not item.height)
        if not _SMALLEST <= mesh.extent.max() <= LARGEST_PIECE:
            raise InputError(
                f"{name} would be {mesh.extent.max():.3g} m long. Check its `scale`, from file units to metres."
            )
        return mesh.stood(), assumed

    if kind == UNKNOWN and not item.kind:
        unscaled = not (item.size or item.height or item.scale or file.unit)
        if (kind := _kind_by_shape(stood(rough, kind)[0], unscaled)) != UNKNOWN:
            guessed.append(f"a {kind.replace('_', ' ')}, by its shape")
    mesh, assumed = stood(mesh, kind)
    return Stood(mesh, kind, guessed + assumed)
