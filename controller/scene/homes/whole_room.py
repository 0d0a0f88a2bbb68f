"""A home in one mesh file: a model with named nodes, a scan with none, or anything between. Or just one piece."""

from collections.abc import Callable
from functools import cache
from itertools import takewhile
from pathlib import Path

import numpy as np

from ... import boxes
from ...arrays import UP, Array, bearing, direction
from ...errors import InputError
from ..format import MAX_SPAN, Home, Item, SceneFile
from ..furniture import KINDS
from ..mesh_files import MeshFile, Part, read_mesh_file
from ..meshes import Mesh
from ..orientation import BACKED, UNITS, USUAL_SEAT, best_axes, frame, stand, unit_name, vector
from ..relief import Relief
from ..rooms import wall_boxes
from ..sources import Sources
from ..vocabulary import ARCHITECTURE, LIKE, PLACES, UNKNOWN, kind_in, may_seat, words
from .layout import Layout, Piece, about_z
from .nodes import owner, united
from .segments import objects
from .structure import UNDERFOOT, Ground, add_rooms, add_walls, floor_use, ground, levelling, wall_faces, without_strays

_STOREY, _STOREYS = 2.7, (1.7, 9.0)  # the usual height of a home, and the least and most that is likely [m]
_SPANS = 1.8, MAX_SPAN  # the least and most that a home is long [m]
_MOST_RULERS = 20  # seats that are measured for the scale
_OVERHEAD = 2.15  # nameless things that hang higher are ceiling [m]
_SEATS = 0.3, 0.55  # the likely heights of a home's seats, on average [m]
_STANDING = 0.3  # what begins lower stands on the floor [m]
_AGAINST = 0.15  # a wall [m]
_MOST_FACES = 400_000  # of what has no name. A finer scan is thinned.
_DEEPEST_BASE, _TALLEST = 0.3, 1.3  # of a room: under its floor, for its height; and its height, for its width
_FLAT, _SQUAT = 0.6, 0.9  # a height for a width: surely a home's, and perhaps
_LEAST_FLOOR, _LEAST_FURNITURE = 0.25, 0.02  # of the footprint


def _turn(up: str) -> Array:
    return frame(up, "+X" if up[1] != "X" else "-Y")


def read(data: bytes, path: Path, sources: Sources, home: Home) -> Layout:
    file = read_mesh_file(data, "it", path.suffix.lower(), sources.within(path.parent))
    whole = file.whole.thinned(_MOST_FACES)
    up = home.up or _up(whole, file)
    squat = (extent := np.abs(_turn(up)) @ whole.extent)[2] <= _TALLEST * np.sqrt(extent[:2].prod())
    floor = ground(whole := without_strays(whole.moved(_turn(up))))
    height = whole.bounds[1, 2] - floor.height
    # A file that declares its unit is often out by a power of ten, but seldom in inches.
    units = [file.unit, *(unit for unit, name in UNITS.items() if name != "inches")] if file.unit else list(UNITS)
    common = [unit for unit in units if _SPANS[0] < unit * whole.extent.max() < _SPANS[1]]
    likely = [unit for unit in common if _STOREYS[0] < unit * height < _STOREYS[1]]
    named = _named_as_home(file, path)
    if not (named or (squat and _shaped_as_home(path, whole, floor, home.scale or next(iter(likely), None)))):
        return _alone(file, path, home)

    # A node that holds everything is the room, whatever it is called.
    root = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*(part.names for part in file.parts)))))

    @cache
    def at(scale: float) -> Layout:
        matrix = np.eye(4)
        matrix[:3, :3], matrix[2, 3] = scale * _turn(up), -scale * floor.height
        matrix = levelling(whole.moved(scale * np.eye(3), matrix[:3, 3])) @ matrix
        assumed = [f"up {up}"] * (not home.up) + [unit_name(scale)] * (not home.scale)
        assumed += [f"the floor is at {floor.height:.4g} in the file"] * bool(round(scale * floor.height, 3))
        parts = [Part(names[root:], mesh.moved(matrix)) for names, mesh in file.parts]
        return furnished(parts, Layout("mesh", matrix, assumed=assumed))

    if home.scale or height < 1e-9:
        return at(home.scale or 1)
    # Artists' rooms come in any unit, and with walls of any height. Seats are the best ruler.
    scales = [*(likely or common)[:1], *(storey / height for storey in (_STOREY, 1.5 * _STOREY))]
    scales = [scale for scale in scales if scale * whole.extent.max() < MAX_SPAN] or [file.unit or 1.0]
    layout = _best_scaled(at, scales, common)
    # At some scale, a tub or an armchair on its back is a room too. But there is no furniture in it.
    furniture = [piece for piece in layout.pieces if piece.kind in KINDS]
    sure = named or likely or len(furniture) > 2 or (layout.walls and any(piece.kind in BACKED for piece in furniture))
    return layout if sure else _alone(file, path, home)


def _best_scaled(at: Callable[[float], Layout], scales: list[float], common: list[float]) -> Layout:
    """Tries scales until seats are recognised, and then takes the common unit that suits them, if there is one."""
    for scale in scales:
        if seat := _seat_height(at(scale)):
            fitting = (unit for unit in common if _SEATS[0] < seat * unit / scale < _SEATS[1])
            return at(next(fitting, float(f"{scale * USUAL_SEAT / seat:.3g}")))
        if scale in common and any(piece.kind in ("bed", "table") for piece in at(scale).pieces):
            break
    return at(scales[0])


def _up(mesh: Mesh, file: MeshFile) -> str:
    """A wall can pass for a floor, but homes are wider than they are high."""
    other, mesh = "+Z" if file.up == "+Y" else "+Y", without_strays(mesh.moved(_turn(file.up))).moved(_turn(file.up).T)
    usual_share, other_share = (ground(mesh.moved(_turn(up))).share for up in (file.up, other))
    flatness = mesh.extent @ vector(other) / max(mesh.extent @ vector(file.up), 1e-30)
    flatter = flatness < _FLAT or (
        flatness < _SQUAT and not file.unit and _lean(mesh) @ (vector(other) - vector(file.up)) < 0
    )
    return other if other_share > _LEAST_FLOOR and (flatter or usual_share < _LEAST_FLOOR / 2) else file.up


def _lean(mesh: Mesh) -> Array:
    """From a room's centre towards what is within its shell. Furniture is nearer the floor than the ceiling."""
    points, _, areas = mesh.stretched(np.ones(3)).samples(0.02, 100_000)
    return (areas * (np.abs(points) < 0.45).all(1)) @ points


def _named_as_home(file: MeshFile, path: Path) -> bool:
    """Rather than as one piece of furniture: by the file's name, or by having walls or a floor among its nodes."""
    kinds = {kind_in(name) for part in file.parts for name in part.names} - {None}
    called = bool(PLACES.intersection(words(path.stem))) and not kind_in(path.stem)
    return called or (len(kinds) > 2 and bool(kinds.intersection(ARCHITECTURE[:2])))


def _shaped_as_home(path: Path, mesh: Mesh, floor: Ground, unit: float | None) -> bool:
    """`unit` is one that gives it the height of a home, if there is one."""
    # A hollow box is much like an empty room, so its name decides. But "2 bed" is a name for a flat.
    if kind_in(path.stem) not in (None, *ARCHITECTURE, *["bed"] * bool(unit)):
        return False
    low = floor.height - mesh.bounds[0, 2] < _DEEPEST_BASE * mesh.extent[2]
    if not low or floor.share < _LEAST_FLOOR:
        return False
    storey = min(mesh.bounds[1, 2] - floor.height, _STOREY / unit if unit else np.inf)  # there may be more above
    clear, furnished = floor_use(mesh, floor.height, storey)
    return clear > _LEAST_FLOOR and (bool(unit) or furnished > _LEAST_FURNITURE)


def _alone(file: MeshFile, path: Path, home: Home) -> Layout:
    """One piece of furniture, on an open floor."""
    item = Item.model_validate({"mesh": path.name, "at": (0, 0), "scale": home.scale, "up": home.up})
    mesh, kind, assumed = stand(file, item, "it")
    piece = Piece(path.stem if kind_in(path.stem) else kind, kind, path.stem, np.zeros(3), 0.0, np.zeros(3)).shaped(
        mesh
    )
    layout = Layout("piece", np.eye(4), assumed=[f"one piece of furniture: {', '.join(assumed)}"])
    layout.add(piece)
    return layout


def _seat_height(layout: Layout) -> float | None:
    seats = [(piece.mesh, piece.foot * UP) for piece in layout.pieces if piece.kind in BACKED and piece.mesh]
    reliefs = [Relief(mesh.moved(np.eye(3), lift)) for mesh, lift in seats[:_MOST_RULERS]]
    heights = [relief.seat_height for relief in reliefs if relief.seat_height]
    return float(np.median(heights)) if heights else None


def furnished(parts: list[Part], layout: Layout) -> Layout:
    """From parts in metres, over a floor at z = 0."""
    bounds = np.ptp([corner for part in parts for corner in part.mesh.bounds], axis=0)
    if (span := bounds.max()) > MAX_SPAN:
        raise InputError(f"it spans {span:.0f} m, and the limit is {MAX_SPAN:.0f}. Give its `scale` in a scene file.")
    named: dict[tuple[str, ...], list[Mesh]] = {}
    walls, floors, nameless = [], [], []
    for part in parts:
        names, (low, high) = owner(part.names), part.mesh.bounds[:, 2]
        kind = kind_in(names[-1]) if names else None
        if kind == "floor" and high < 2 * UNDERFOOT:
            floors.append(part.mesh)
        elif kind == "wall":  # which may have the floor in it
            walls.append(part.mesh)
            floors.append(part.mesh.only(part.mesh.vertices[part.mesh.faces, 2].max(1) < UNDERFOOT))
        elif kind in (None, "floor") or (kind == "ceiling" and low < _STANDING):  # such as "Floor 2", a whole storey
            nameless.append(part)
        else:
            named.setdefault(names, []).append(part.mesh)
    for name, mesh in united([(names[-1], Mesh.joined(meshes)) for names, meshes in named.items()]):
        layout.add(_piece(mesh, name, kind_in(name), name))
    if nameless:
        _add_nameless(layout, nameless, walls, floors)
    add_walls(layout, Mesh.joined(walls))
    _turn_from_walls(layout)
    # Not the walls' undersides alone.
    if sum(np.abs(floor.spans[:, 2]).sum() for floor in floors) > _LEAST_FLOOR * bounds[:2].prod():
        hiding = (piece.footprint for piece in layout.pieces if piece.foot[2] < _STANDING)
        add_rooms(layout, Mesh.joined([*floors, *hiding]))
    return layout


def _turn_from_walls(layout: Layout) -> None:
    """In a scan, a headboard may be one with the wall, so that the foot of the bed looks like its head."""
    walls = wall_boxes(SceneFile(walls=layout.walls), "walls")
    for piece in layout.pieces:
        if piece.kind in ("bed", "sofa") and piece.mesh:
            ends = piece.foot[:2] + np.outer([0.5, -0.5], piece.size[1] * direction(piece.yaw))
            front, back = boxes.distances(walls, ends).min(1, initial=np.inf)
            if front < _AGAINST < back:
                piece.yaw += np.pi
                piece.shaped(piece.mesh.moved(about_z(np.pi)))


def _add_nameless(layout: Layout, parts: list[Part], walls: list[Mesh], floors: list[Mesh]) -> None:
    share = min(_MOST_FACES / sum(len(part.mesh.faces) for part in parts), 1)
    meshes = [part.mesh.thinned(int(share * len(part.mesh.faces)) + 100) for part in parts]
    mesh, nodes = Mesh.joined(meshes), np.repeat(np.arange(len(parts)), [len(mesh.faces) for mesh in meshes])
    heights = mesh.vertices[mesh.faces, 2]
    floor = heights.max(1) < UNDERFOOT
    wall = wall_faces(mesh) & ~floor
    floors.append(mesh.only(floor))
    walls.append(mesh.only(wall))
    if not len(rest := np.flatnonzero(~floor & ~wall & (heights.min(1) < _OVERHEAD))):
        return
    for faces in (rest[faces] for faces in objects(mesh.only(rest))):
        names = parts[np.bincount(nodes[faces], mesh.areas[faces]).argmax()].names
        layout.add(_piece(mesh.only(faces), "", None, names[-1] if names else None))
    layout.assumed.append("what has no telling name is divided into objects, and recognised, by its shape")


def _piece(mesh: Mesh, label: str, kind: str | None, id: str | None) -> Piece:
    """Facing as its shape suggests."""
    yaw = round(mesh.squared_yaw(), 3)
    square = mesh.thinned(20_000).moved(about_z(-yaw))
    kind = kind or (Relief(square).kind if square.bounds[0, 2] < _STANDING else UNKNOWN)
    if kind in KINDS and (may_seat(kind) or LIKE.get(kind) == "shelf"):
        yaw += float(bearing(vector(best_axes(square, kind, "+Z", "+Z")[1])))
    elif square.extent[0] > square.extent[1]:  # most things are wider than they are deep
        yaw -= np.pi / 2
    return Piece.of(mesh, yaw, label, kind, id)
