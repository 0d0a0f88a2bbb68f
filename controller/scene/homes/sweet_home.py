"""Sweet Home 3D: a .sh3d archive, or the Home.xml in it. Centimetres and radians, and plan y points down."""

from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from scipy.spatial.transform import Rotation

from ...arrays import Array, bearing, direction, turned, unit
from ...documents import normal
from ...errors import InputError, unknown
from ..format import SceneFile
from ..furniture import KINDS
from ..mesh_files import USUAL_UP, read_mesh_file
from ..meshes import MOST_FACES, Mesh
from ..orientation import frame
from ..rooms import wall_boxes
from ..sources import Archive, Reader, blaming, parse_xml
from ..things import FLAT
from ..vocabulary import ARCHITECTURE, UNKNOWN, kind_in, may_seat, words
from .layout import Layout, Piece, about_z, finite
from .settling import footprints

_CM = 0.01
_PIECES = ("pieceOfFurniture", "doorOrWindow", "light", "shelfUnit")
_PLAIN_SHAPES = {"box", "cylinder", "triangle", "cone", "sphere"}  # of the catalog, which people build things from
_SILL, _LINTEL = 0.15, 1.7  # a window that reaches below the first and above the second is walked through [m]
_KNEES, _HEAD = 0.15, 1.8  # what another level has between these heights is on this one too [m]
_ARC_STEP = 0.12  # of a round wall [rad]
_MODEL_FRAME = frame("+Y", "+Z")


def _metres(element: Element, key: str, default: float | None = None) -> float:
    return _CM * finite(element.attrib[key] if default is None else element.get(key, default), key)


def _point(element: Element, x: str = "x", y: str = "y") -> Array:
    return np.array([_metres(element, x), -_metres(element, y)])


def read(data: bytes, zipped: bool, beside: Reader, level: str | None) -> Layout:
    archive = Archive(data) if zipped else None
    if archive and not (data := archive.read("Home.xml") or b""):
        raise InputError("it has no Home.xml. If it is a home, save it again with Sweet Home 3D 5.3 or later.")
    if (home := parse_xml(data)).tag != "home":
        raise InputError(f"it is not a Sweet Home 3D file: its XML begins with <{home.tag}>, not <home>.")
    return _Reading(home, archive, beside, level).layout


class _Reading:
    def __init__(self, home: Element, archive: Archive | None, beside: Reader, level: str | None) -> None:
        self.home, self.archive, self.files = home, archive, archive.read if archive else beside
        self.levels = {level.get("id"): level for level in home.iterfind("level") if level.get("viewable") != "false"}
        self.layout, self.unread = Layout("sweethome3d", np.diag([_CM, -_CM, _CM, 1])), set()
        self.model, self.shaped = cache(self._model), {}
        self.floor = self._floor(level)
        self.layout.matrix[2, 3] = -self.floor
        for wall in home.iterfind("wall"):
            with blaming(f"wall {wall.get('id', '')}".strip()):
                self._wall(wall)
        self.ids = {
            element: number
            for number, element in enumerate(e for e in home.iter() if "width" in e.attrib and "x" in e.attrib)
        }
        for piece in self._pieces(home, None):
            self.layout.add(piece)
        self._rooms()
        if self.unread:
            listed = ", ".join(sorted(self.unread)[:5])
            self.layout.assumed.append(
                f"{len(self.unread)} models are missing or unreadable, so built-in furniture stands in: {listed}"
            )

    def _floor(self, wanted: str | None) -> float:
        """The elevation of the level to act on: by default the selected one, unless it is nearly bare."""
        if not self.levels:
            if wanted:
                raise InputError(f'it has no level "{wanted}", nor any other. Leave the # out.')
            return 0.0
        names = {level.get("name", ""): key for key, level in self.levels.items()}
        if wanted:
            keys = {normal(key or ""): key for key in self.levels} | {normal(name): key for name, key in names.items()}
            if normal(wanted) not in keys:
                raise InputError(unknown("level", wanted, names))
            chosen = self.levels[keys[normal(wanted)]]
        else:
            pieces = [piece.get("level") for piece in self.home.iter("pieceOfFurniture")]
            selected = self.home.get("selectedLevel")
            chosen = self.levels[max(self.levels, key=lambda key: pieces.count(key) * (1 + (key == selected)))]
            self.layout.assumed.append(f'level "{chosen.get("name")}". Add #NAME to choose from: {", ".join(names)}')
        return _metres(chosen, "elevation", 0)

    def _base(self, element: Element) -> float:
        """How far its level is above the one that is acted on; infinite if its level is hidden."""
        if not self.levels:
            return 0.0
        level = self.levels.get(element.get("level") or next(iter(self.levels)))
        return np.inf if level is None else _metres(level, "elevation", 0) - self.floor

    def _wall(self, wall: Element) -> None:
        height = _metres(wall, "height", float(self.home.get("wallHeight", 250)))
        top = self._base(wall) + max(height, _metres(wall, "heightAtEnd", 0))
        if self._base(wall) > _HEAD or top < (_KNEES if self._base(wall) else FLAT):
            return
        start, end, thickness = (
            _point(wall, "xStart", "yStart"),
            _point(wall, "xEnd", "yEnd"),
            _metres(wall, "thickness"),
        )
        points = np.array([start, end])
        if 1e-3 < abs(arc := -float(wall.get("arcExtent", 0))) < 2 * np.pi:  # counter-clockwise, now that y is up
            centre = (start + end) / 2 + turned(np.pi / 2, end - start) / 2 / np.tan(arc / 2)
            points = centre + turned(np.linspace(0, arc, int(abs(arc) / _ARC_STEP) + 2), start - centre)
        for joined, (last, before) in (("wallAtStart", (0, 1)), ("wallAtEnd", (-1, -2))):
            if joined not in wall.attrib:  # a free end stops at its point
                way = points[before] - points[last]
                points[last] += unit(way) * min(thickness / 2, 0.49 * np.linalg.norm(way))
        for ends in zip(points, points[1:]):
            self.layout.add_wall(*ends, max(thickness, 0.01), top)

    def _rooms(self) -> None:
        layout, upstairs = self.layout, self.floor > 1
        for room in self.home.iterfind("room"):
            corners = [_point(point) for point in room.iterfind("point")]
            if (
                abs(self._base(room)) < FLAT
                and len(corners) > 2
                and not (upstairs and room.get("floorVisible") == "false")
            ):
                layout.add_room(room.get("name", ""), shapely.Polygon(corners))
        if upstairs and layout.rooms:  # there, what is no room is a void
            return
        # People often draw the walls and only some of the rooms.
        walls = shapely.union_all(footprints(wall_boxes(SceneFile(walls=layout.walls), "walls"))).buffer(
            0.01, join_style="mitre"
        )
        drawn = shapely.union_all([area for _, area in layout.rooms])
        for hole in (shapely.Polygon(ring) for part in shapely.get_parts(walls) for ring in part.interiors):
            layout.add_room("", hole.difference(drawn).buffer(-0.2, join_style="mitre").buffer(0.2, join_style="mitre"))
        feet = [shapely.Point(piece.foot[:2]) for piece in layout.pieces]
        housed = shapely.dwithin(shapely.union_all([area for _, area in layout.rooms]), feet, 0.3)
        if layout.rooms and np.sum(housed) < len(feet) / 2:  # the rooms are no guide to where the floor is
            layout.add_room(
                "", shapely.GeometryCollection([walls, drawn, *feet]).envelope.buffer(1, join_style="mitre")
            )

    def _pieces(self, parent: Element, group: str | None) -> Iterator[Piece]:
        for element in (element for element in parent if element.get("visible") != "false"):
            name = element.get("name", "")
            with blaming(f'"{name}"'):
                if element.tag == "furnitureGroup":
                    yield from self._grouped(element, list(self._pieces(element, name if kind_in(name) else group)))
                elif element.tag in _PIECES and (piece := self._piece(element, group)):
                    yield piece

    def _grouped(self, group: Element, pieces: list[Piece]) -> list[Piece]:
        """A seat or bed that was built out of plain shapes is one thing."""
        name = group.get("name", "")
        own = [piece for piece in pieces if piece.label == name and piece.mesh]
        if len(own) < 2 or (kind := kind_in(name)) not in KINDS or not may_seat(kind):
            return pieces
        whole = Mesh.joined(piece.mesh.moved(about_z(piece.yaw), piece.foot) for piece in own if piece.mesh)
        return [
            Piece.of(whole, _yaw(group), name, kind, group.get("id", own[0].id)),
            *(p for p in pieces if p not in own),
        ]

    def _piece(self, element: Element, group: str | None) -> Piece | None:
        size = np.array([_metres(element, key) for key in ("width", "depth", "height")])
        foot = np.r_[_point(element), self._base(element) + _metres(element, "elevation", 0)]
        top = foot[2] + _metres(element, "heightInPlan", size[2] / _CM)
        if self._base(element) and (foot[2] > _HEAD or top < _KNEES):
            return None
        name, catalog = element.get("name", ""), element.get("catalogId", "").rpartition("#")[2]
        id_, paint = element.get("id") or f"{element.tag}{self.ids[element]}", element.get("color")
        piece = Piece(name, UNKNOWN, id_, foot, _yaw(element), size, colour=paint and f"#{paint.rjust(6, '0')[-6:]}")
        if element.tag == "doorOrWindow":
            return self._in_wall(piece, element, top, "fixed" in words(catalog or name))
        plain = bool(_PLAIN_SHAPES.intersection(words(catalog))) and len(words(catalog.removeprefix("texturable"))) == 1
        if plain and _PLAIN_SHAPES.issuperset(words(name)):
            piece.label = group or "block"
        kinds = [kind_in(piece.label), None if plain else kind_in(catalog), "lamp" if element.tag == "light" else None]
        piece.kind = next((kind for kind in kinds if kind), "block" if plain else UNKNOWN)
        if piece.kind in ARCHITECTURE[:2] or (piece.kind == "door" and "sliding" in words(name)):
            piece.kind = "block"  # no opening was cut for it: it is a partition, or a closet's front
        if element.get("movable") == "false":
            piece.portable = False
        return self._with_model(piece, element)

    def _in_wall(self, piece: Piece, element: Element, top: float, fixed: bool) -> Piece | None:
        depth = piece.size[1]
        thickness, behind = (
            depth * float(element.get("wallThickness", 1)),
            depth * float(element.get("wallDistance", 0)),
        )
        piece.foot[:2] += direction(piece.yaw) * (behind + thickness / 2 - depth / 2)
        if piece.foot[2] < _SILL and top > _LINTEL and not fixed:
            self.layout.add_door(piece.foot[:2], piece.size[0], piece.yaw)
            return None
        piece.label, piece.kind, piece.size[1], piece.colour = "window", "window", thickness + 0.02, None
        return piece

    def _with_model(self, piece: Piece, element: Element) -> Piece:
        keys = ("model", "modelRotation", "modelMirrored", "pitch", "roll", "width", "depth", "height")
        likeness = tuple(map(element.get, keys))
        if likeness not in self.shaped and (model := self.model(element.get("model", ""))):
            rotation = np.array(element.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), float).reshape(3, 3)
            mirror = np.diag([-1 if element.get("modelMirrored") == "true" else 1, 1, 1])
            tilt = Rotation.from_euler("xz", [-float(element.get(key, 0)) for key in ("pitch", "roll")]).as_matrix()
            self.shaped[likeness] = (
                model.moved(rotation).stretched(piece.size[[0, 2, 1]]).moved(_MODEL_FRAME @ tilt @ mirror).stood()
            )
        if mesh := self.shaped.get(likeness):
            piece.mesh, piece.size = mesh, mesh.extent[[1, 0, 2]]
        return piece

    def _model(self, name: str) -> Mesh | None:
        """With Y up. In an archive a model is a numbered entry, whose name says nothing of its format."""
        data, files, folder = self.files(name) if name else None, self.files, PurePosixPath(name).parent
        try:
            if data and data.startswith(b"PK"):
                inner = Archive(data, self.archive)
                name = min(
                    (entry for entry in inner.names if PurePosixPath(entry).suffix.lower() in USUAL_UP), default=""
                )
                data, files, folder = inner.read(name), inner.read, PurePosixPath(name).parent
            if data:
                suffix = PurePosixPath(name).suffix.lower() or (".dae" if b"<COLLADA" in data[:2000] else ".obj")
                file = read_mesh_file(data, name, suffix, lambda other: files(str(folder / other)))
                return file.whole.thinned(MOST_FACES).moved(
                    frame("+Y", "+X").T @ frame(file.up, "+X" if file.up != "+X" else "-Y")
                )
        except InputError:
            pass  # such as 3DS, which is not read. One odd vase shouldn't keep a house from loading.
        self.unread.add(PurePosixPath(name).name or "none named")
        return None


def _yaw(element: Element) -> float:
    angle = float(element.get("angle", 0))
    return float(bearing(np.array([-np.sin(angle), -np.cos(angle)])))
