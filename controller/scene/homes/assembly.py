"""Tidies a layout into a scene file: what is left out, what is loose, and what everything is called."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import shapely

from ...arrays import turned
from ...documents import normal
from ...errors import InputError
from ..format import LARGEST_PIECE, Item, SceneFile
from ..furnishing import RESERVED, Furnishing
from ..furniture import KINDS
from ..meshes import Mesh
from ..rooms import openings, wall_boxes
from ..vocabulary import BEDDING, LIKE, PORTABLE, UNKNOWN, may_seat, words
from .layout import Layout, Piece, about_z, rounded
from .settling import Rests

_OVERHEAD, _CANOPY = 1.2, 4.0  # what is this far up [m] and this large [m2] is a ceiling, whatever it is called
_RUG_TOP, _RUG_THICKNESS = 0.1, KINDS["rug"].size[2]  # [m]
_THINNEST, _SMALLEST = 0.005, 0.02  # of something built in, and of anything at its longest [m]
_LARGEST_PORTABLE, _LARGEST_UNKNOWN = 0.65, 0.35  # [m]
_KILOS = 22.0  # for each square metre of a side, as if it were a cube: household things are mostly shell
_HEAPED = 0.35  # how far above a bed's top its bedding may be [m]
_COLOURS = {
    **dict.fromkeys(("fridge", "sink", "cooker", "washer", "toilet", "bath", "radiator", "pillow", "plate"), "#e9e9e6"),
    **dict.fromkeys(("window", "mirror", "shower"), "#b9d6e2"),
    **dict.fromkeys(("piano", "laptop", "microwave", "coffee_machine"), "#3a3c42"),
    **{"picture": "#b5733c", "stairs": "#b5895a", "tv_stand": "#b5895a", "curtain": "#d9cbb5", "food": "#c8553d"},
}
_ROOMS_WITH = {
    "sofa": "living room",
    "bed": "bedroom",
    **dict.fromkeys(("toilet", "bath", "shower"), "bathroom"),
    **dict.fromkeys(("cooker", "fridge"), "kitchen"),
    "desk": "study",
}


def assembled(layout: Layout, name: str) -> tuple[SceneFile, dict[str, Mesh], list[str]]:
    wanted = [piece for piece in layout.pieces if _wanted(piece)]
    if not (wanted or layout.walls or layout.rooms or (wanted := layout.pieces)):  # a door by itself is no doorway
        raise InputError("it has no walls, rooms or furniture.")
    pieces = _with_bedding(wanted, layout.assumed)
    if left_out := len(layout.pieces) - len(wanted):
        layout.assumed.append(f"ceilings, door leaves and specks are left out ({left_out})")
    for piece in pieces:
        _flatten(piece)
    names = {piece.mesh: f"imported {index}" for index, piece in enumerate(pieces) if piece.mesh}
    meshes, walls = {name: mesh for mesh, name in names.items()}, list(dict.fromkeys(layout.walls))
    hung = set().union(*openings(walls, layout.doors))
    shell = {
        "source": {"file": name, "format": layout.format, "matrix": (layout.matrix[:3] + 0.0).tolist()},
        "rooms": _rooms(layout, pieces),
        "walls": walls,
        "doors": [door for index, door in enumerate(layout.doors) if index in hung],
    }
    items = [
        _item(piece, called, names.get(piece.mesh) if piece.mesh else None)
        for piece, called in zip(pieces, _names(pieces))
    ]
    items = _settled(items, pieces, SceneFile.parse(shell, "as imported"), meshes)
    return SceneFile.parse(shell | {"objects": items}, "as imported"), meshes, layout.assumed


def _wanted(piece: Piece) -> bool:
    canopy = piece.foot[2] > _OVERHEAD and piece.size[:2].prod() > _CANOPY
    building = piece.kind in ("ceiling", "door") or (piece.kind == "floor" and piece.top < _RUG_TOP)
    return not (canopy or building) and piece.size.max() >= _SMALLEST and piece.top > -1e-3 and abs(piece.foot[2]) < 10


def _part_of(piece: Piece, host: Piece) -> bool:
    """Whether a piece is a pillow, cover, mattress or frame of a seat or bed."""
    if piece is host or piece.foot[2] > host.top + _HEAPED or piece.size[:2].max() > 1.4 * host.size[:2].max():
        return False
    raised = piece.foot[2] > host.foot[2] + _RUG_TOP
    soft = piece.kind in BEDDING or (may_seat(piece.kind) and not piece.portable)
    frame = piece.kind == UNKNOWN and _RUG_TOP < piece.top < host.top + _HEAPED and piece.covers(host.foot)
    return ((soft and raised) or frame) and host.covers(piece.foot)


def _with_bedding(pieces: list[Piece], assumed: list[str]) -> list[Piece]:
    """Left as objects of their own, they would be in the way of every use of what they belong to."""
    hosts, merged = [piece for piece in pieces if piece.kind in KINDS and may_seat(piece.kind)], set()
    feet, reaches = np.array([h.foot[:2] for h in hosts]).reshape(-1, 2), np.array([h.size[:2].max() for h in hosts])
    for piece in pieces:
        near = (hosts[index] for index in np.flatnonzero(np.linalg.norm(feet - piece.foot[:2], axis=1) < reaches))
        if not (host := next((host for host in near if host not in merged and _part_of(piece, host)), None)):
            continue
        if host.mesh and piece.mesh:
            beside = piece.mesh.moved(about_z(piece.yaw - host.yaw), turned(-host.yaw, piece.foot - host.foot))
            host.shaped(Mesh.joined([host.mesh, beside]))
            merged.add(piece)
        elif not host.mesh and piece.kind in BEDDING:  # what is built in has its own
            merged.add(piece)
    if merged:
        assumed.append(f"pillows, covers and the like are part of their bed or seat ({len(merged)})")
    return [piece for piece in pieces if piece not in merged]


def _flatten(piece: Piece) -> None:
    """A rug is walked on, however thick it is drawn."""
    sheet = piece.top < 0.035 and piece.size[:2].min() > 0.4
    if (piece.kind == "rug" or sheet) and piece.top < _RUG_TOP:
        piece.kind, piece.foot[2], piece.size[2] = "rug", 0, _RUG_THICKNESS
        piece.mesh = piece.mesh and piece.mesh.stretched(piece.size[[1, 0, 2]]).stood()
    if piece.size.max() > LARGEST_PIECE:
        piece.mesh = None


def _names(pieces: list[Piece]) -> list[str]:
    """A name that is another thing's kind gets a number, or it would hide that thing from a search by kind."""
    stems = [
        "_".join(word for word in words(piece.label) if len(word) > 1 or not word.isascii())[:60] or piece.kind
        for piece in pieces
    ]
    shared = Counter(word for piece, stem in zip(pieces, stems) for word in {stem, piece.kind})
    return _numbered(stems, "_", {stem for stem in stems if shared[stem] > 1 or stem in RESERVED})


def _numbered(stems: list[str], gap: str, shared: set[str]) -> list[str]:
    counts, names, taken = Counter(), [], set(stems)
    for stem in stems:
        name = stem
        while stem in shared and name in taken:
            counts[stem] += 1
            name = f"{stem}{gap}{counts[stem]}"
        names.append(name)
    return names


def _rooms(layout: Layout, pieces: list[Piece]) -> list[dict]:
    """One with no name is called after what is in it."""
    stems, feet = [], np.array([piece.foot[:2] for piece in pieces]).reshape(-1, 2)
    for name, area in layout.rooms:
        kinds = {pieces[index].kind for index in np.flatnonzero(shapely.contains_xy(area, *feet.T))}
        usual = next((room for kind, room in _ROOMS_WITH.items() if kind in kinds), "room")
        stems.append(" ".join(re.findall(r"[^\W_]+", normal(name)))[:60] or usual)
    names = _numbered(stems, " ", {stem for stem, count in Counter(stems).items() if count > 1})
    outlines = (shapely.get_coordinates(area.simplify(1e-3))[:-1] for _, area in layout.rooms)
    return [{"name": name, "corners": rounded(outline)} for name, outline in zip(names, outlines)]


def _item(piece: Piece, name: str, mesh: str | None) -> Item:
    """Fixed, until it is known to rest on something."""
    kind, (x, y, z) = piece.kind, rounded(piece.foot)
    item = {"name": name, "kind": kind, "at": (x, y), "elevation": z, "facing": rounded(np.degrees(piece.yaw) % 360)}
    item |= {"id": re.sub(r"[\x00-\x1f]", " ", piece.id or "")[:200], "color": piece.colour or _COLOURS.get(kind)}
    item["fixed"] = bool(kind in KINDS and KINDS[kind].mass)
    if mesh:
        return Item.parse(item | {"mesh": mesh}, name)
    like = "block" if piece.size.max() > LARGEST_PIECE or not (kind in KINDS or kind in LIKE) else None
    size = np.maximum(piece.size, _RUG_THICKNESS if kind == "rug" else _THINNEST)
    return Item.parse(item | {"size": rounded(size), "like": like}, name)


def _portable(piece: Piece) -> bool:
    if piece.kind == "rug" or (piece.kind in KINDS and may_seat(piece.kind)) or piece.size.max() > _LARGEST_PORTABLE:
        return False
    if piece.portable is not None:
        return piece.portable
    return piece.kind in PORTABLE or (piece.kind in (UNKNOWN, "plant") and piece.size.max() <= _LARGEST_UNKNOWN)


def _settled(items: list[Item], pieces: list[Piece], shell: SceneFile, meshes: dict[str, Mesh]) -> list[Item]:
    """Small things are loose if they can rest where they are. What stands on built-in furniture is set down on it."""
    walls, portable = wall_boxes(shell, "as imported"), [_portable(piece) for piece in pieces]
    trial = [
        item.model_copy(update={"fixed": False, "mass": 1, "elevation": 0}) if loose else item
        for item, loose in zip(items, portable)
    ]
    things = Furnishing(trial, walls, "as imported", Path(), meshes).things()
    moving = [index for index, piece in enumerate(pieces) if portable[index] or piece.on]
    rests, number = Rests(walls, things, set(moving)), {piece: index for index, piece in enumerate(pieces)}
    for index in sorted(moving, key=lambda index: (portable[index], pieces[index].foot[2])):
        piece = pieces[index]
        level, steady = rests.settle(index, float(piece.foot[2]), number.get(piece.on) if piece.on else None)
        changes = {"elevation": round(level, 5)}
        if steady and portable[index]:
            mass = max(round(_KILOS * float(things[index].shape.size.prod()) ** (2 / 3), 2), 0.1)
            changes |= {"fixed": False, "mass": mass}
        items[index] = items[index].model_copy(update=changes)
    return items
