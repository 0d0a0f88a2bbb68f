"""3D-FRONT houses with their 3D-FUTURE models, as the paper uses. Metres, Y up."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from scipy.spatial.transform import Rotation

from ...arrays import bearing
from ...errors import InputError
from ..mesh_files import read_mesh_file
from ..meshes import MOST_FACES, Mesh
from ..orientation import frame
from ..relief import Relief
from ..sources import Sources, blaming, inside, parse_json
from ..vocabulary import ARCHITECTURE, kind_in, words
from .layout import Layout, Piece
from .structure import add_walls

_FOLDERS = ("3D-FUTURE-model", "3D-FUTURE")
_SOLID = ("Wall", "Window", "Column", "Flue", "Cabinet")  # in the types of the meshes that are in the way
_TURN = frame("+Y", "+X")

Json = dict[str, Any]


def read(data: bytes, path: Path, sources: Sources, assets: Path | None) -> Layout:
    house, layout = parse_json(data), Layout("3d-front", np.eye(4))
    layout.matrix[:3, :3] = _TURN
    building = {
        entry["uid"]: (entry.get("type", ""), _inline(entry)) for entry in house.get("mesh", ()) if entry["faces"]
    }
    floors = [mesh for kind, mesh in building.values() if "Floor" in kind]
    lift = np.array([0, 0, -float(np.median([mesh.bounds[1, 2] for mesh in floors])) if floors else 0])
    layout.matrix[:3, 3] = lift
    walls = [mesh for kind, mesh in building.values() if any(word in kind for word in _SOLID)]
    add_walls(layout, Mesh.joined(walls).moved(np.eye(3), lift))
    furniture = {entry["uid"]: entry for entry in house["furniture"] if entry.get("valid")}
    models, housed = _Models(path, sources, assets), set()
    for room in house["scene"]["room"]:
        own = [child["ref"] for child in room["children"] if "Floor" in building.get(child["ref"], ("",))[0]]
        layout.add_room(" ".join(words(room.get("type", ""))), _plan([building[ref][1] for ref in own]))
        housed.update(own)
        for child in (child for child in room["children"] if child["ref"] in furniture):
            with blaming(f"furniture {child['ref']}"):
                piece = layout.add(_piece(child, furniture[child["ref"]], models))
            piece.foot = piece.foot + lift
    layout.add_room(
        "", _plan([mesh for uid, (kind, mesh) in building.items() if "Floor" in kind and uid not in housed])
    )
    return layout


def _inline(entry: Json) -> Mesh:
    vertices, faces = np.array(entry["xyz"], float).reshape(-1, 3), np.array(entry["faces"], int).reshape(-1, 3)
    if not np.isfinite(vertices).all() or faces.min() < 0 or faces.max() >= len(vertices):
        raise InputError(f"mesh {entry['uid']} has vertices that are missing, or not numbers.")
    return Mesh(vertices, faces).moved(_TURN)


def _plan(floors: list[Mesh]) -> shapely.Geometry:
    mesh = Mesh.joined(floors)
    triangles = shapely.polygons(mesh.vertices[mesh.faces[np.abs(mesh.spans[:, 2]) > 1e-8], :2])
    return shapely.union_all(shapely.buffer(triangles, 1e-3, join_style="bevel")).simplify(5e-3)


class _Models:
    """A 3D-FUTURE folder."""

    def __init__(self, house: Path, sources: Sources, given: Path | None) -> None:
        self.sources, named = sources, given or os.environ.get("PLAYACT_3D_FUTURE")
        near = [folder / name for folder in house.absolute().parents[:2] for name in (*_FOLDERS, "")]
        self.places, self.mesh, self.categories = (
            [Path(named)] if named else near,
            cache(self._mesh),
            cache(self._categories),
        )

    def _categories(self, folder: Path) -> dict[str, list[str]]:
        with blaming(path := folder / "model_info.json"):
            records = parse_json(self.sources.read(path) or b"[]")
            return {r["model_id"]: [r.get("category") or "", r.get("super-category") or ""] for r in records}

    def _mesh(self, jid: str) -> tuple[Mesh, list[str]]:
        """And what it is called."""
        name = inside(f"{jid}/raw_model.obj")
        if found := self.sources.find(folder / name for folder in self.places):
            mesh = read_mesh_file(found[1], name, ".obj", lambda _: None).whole
            return mesh.thinned(MOST_FACES), self.categories(found[0].parents[1]).get(jid, [])
        raise InputError(
            f"there is no {jid}/raw_model.obj in a 3D-FUTURE folder. Put {_FOLDERS[0]} beside the house or its folder, "
            "or set PLAYACT_3D_FUTURE to it."
        )


def _piece(child: Json, entry: Json, models: _Models) -> Piece:
    mesh, categories = models.mesh(entry["jid"])
    turn = _TURN @ Rotation.from_quat(child["rot"]).as_matrix() @ np.diag(np.array(child["scale"], float))
    world = mesh.moved(turn, _TURN @ np.array(child["pos"], float))
    if not np.isfinite(world.bounds).all():
        raise InputError("its place or scale is not a number.")
    # A category lists alternatives, as in "Three-seat / Multi-seat Sofa". A title goes from the general to the exact.
    titles = [title for category in categories for title in category.split("/") if words(title)[-1:] != ["seat"]]
    titles += (entry.get("title") or "").split("/")[::-1]
    label = next((title for title in titles if kind_in(title) not in (None, *ARCHITECTURE)), "")
    piece = Piece.of(
        world, float(bearing(turn[:, 2])), label, kind_in(label) or "", child.get("instanceid") or entry["uid"]
    )
    piece.kind = piece.kind or Relief(piece.mesh or world).kind
    return piece
