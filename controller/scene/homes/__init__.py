"""Importers of other programs' homes. Each makes a `Layout`, which becomes an ordinary scene file."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import InputError
from ..cache import Entry
from ..format import Home, SceneFile
from ..mesh_files import USUAL_UP
from ..meshes import Mesh
from ..sources import Sources, blaming, derived

if TYPE_CHECKING:
    from .layout import Layout

_SWEET_HOME, _GAZEBO, _PROCTHOR = (".sh3d", ".xml"), (".world", ".sdf"), (".jsonl", ".gz")
SUFFIXES = (*_SWEET_HOME, *_GAZEBO, *_PROCTHOR, *USUAL_UP)
_TELLING_KEY = re.compile(rb'"(?:(assetId|floorPolygon|roomType)|jid|instanceid|xyz)"\s*:')
_HEAD = 20_000_000  # of a JSON file, in which to look for such a key [bytes]
_SEARCH_PATHS = ("PLAYACT_3D_FUTURE", "GAZEBO_MODEL_PATH", "GZ_SIM_RESOURCE_PATH")


def _json_format(path: Path) -> str | None:
    with path.open("rb") as file:
        key = _TELLING_KEY.search(file.read(_HEAD))
    return key and ("procthor" if key[1] else "3d-front")


def is_home(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or (path.suffix.lower() == ".json" and bool(_json_format(path)))


def imported(home: Home, folder: Path) -> tuple[SceneFile, dict[str, Mesh], list[str]]:
    """The scene file, the meshes that it names, and what was assumed."""
    path = folder / home.file

    def work(sources: Sources) -> Entry:
        from .assembly import assembled  # like the importers, it is only needed when nothing is cached

        with blaming(path):
            if not (data := sources.read(path)):
                raise InputError("there is no such file." if data is None else "the file is empty.")
            file, meshes, assumed = assembled(_layout(data, path, home, folder, sources), path.name)
        arrays = {
            f"{name}/{part}": getattr(mesh, part) for name, mesh in meshes.items() for part in ("vertices", "faces")
        }
        return Entry([file.plain(), list(meshes), assumed], arrays)

    key = "home", os.path.abspath(folder), home.plain(), *map(os.environ.get, _SEARCH_PATHS)
    (plain, names, assumed), arrays = derived(key, work)
    meshes = {name: Mesh(arrays[f"{name}/vertices"], arrays[f"{name}/faces"]) for name in names}
    return SceneFile.parse(plain, str(path)), meshes, assumed


def _layout(data: bytes, path: Path, home: Home, folder: Path, sources: Sources) -> "Layout":
    from . import front, gazebo, procthor, sweet_home, whole_room

    suffix, assets = path.suffix.lower(), folder / home.assets if home.assets else None
    if (home.scale or home.up) and suffix not in USUAL_UP:
        raise InputError("`scale` and `up` describe a mesh. This format has its own.")
    if suffix in _SWEET_HOME:
        return sweet_home.read(data, suffix == ".sh3d", sources.within(path.parent), home.level)
    if suffix in _PROCTHOR or (suffix == ".json" and _json_format(path) == "procthor"):
        return procthor.read(data, path, sources, home.level, assets)
    if home.level:
        raise InputError("only a Sweet Home 3D file or a list of ProcTHOR houses has parts to choose with #.")
    if suffix in _GAZEBO:
        return gazebo.read(data, path, sources, assets)
    if suffix == ".json":
        return front.read(data, path, sources, assets)
    return whole_room.read(data, path, sources, home)
