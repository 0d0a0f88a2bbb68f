"""From what a user names to a scene file: one that is built in or typed, or one made from a home or a mesh."""

import os
from pathlib import Path
from typing import NamedTuple

from ..documents import normal, read_document
from ..errors import InputError, unknown
from .format import Home, SceneFile
from .homes import SUFFIXES, imported, is_home
from .meshes import Mesh
from .sources import permitted

BUILT_IN = Path(__file__).with_name("builtin")
_SCENE_FILES = (".yaml", ".yml", ".json")


class Opened(NamedTuple):
    file: SceneFile
    name: str
    folder: Path  # which its `mesh` paths are relative to
    meshes: dict[str, Mesh]  # that are in no file of their own
    assumed: list[str]


def _split(name: str, folder: Path) -> tuple[str, str | None]:
    """FILE#LEVEL. Either may have a # of its own."""
    marks = [index for index, letter in enumerate(name) if letter == "#"]
    cut = next((index for index in (len(name), *marks) if os.path.isfile(folder / name[:index])), len(name))
    return name[:cut], name[cut + 1 :].strip() or None


def opened(name_or_path: str | Path) -> Opened:
    name = str(name_or_path)
    file, level = _split(name, Path())
    if not os.path.isfile(path := Path(file)):
        built_in = {path.stem: path for path in sorted(BUILT_IN.glob("*.yaml"))}
        if os.path.isdir(path) and normal(name) not in built_in:
            raise InputError(f"{name} is a folder. Name a file in it, such as a take's scene.yaml.")
        if path.suffix:
            raise InputError(f"{name.partition('#')[0]}: No such file or directory.")
        if normal(name) not in built_in:
            raise InputError(unknown("scene", name, built_in) + " Or name a file: see docs/scenes.md.")
        path, name = built_in[normal(name)], normal(name)
    if is_home(path):
        scene, meshes, assumed = imported(Home(file=path.name, level=level), path.parent)
        return Opened(scene, name, path.parent, meshes, assumed)
    if level:
        raise InputError(f"{name}: only a Sweet Home 3D file or a list of ProcTHOR houses has parts to choose with #.")
    try:
        typed = SceneFile.parse(read_document(path), name)
    except InputError as error:
        if path.suffix.lower() in _SCENE_FILES:
            raise
        kinds = ", ".join(dict.fromkeys((*_SCENE_FILES, *SUFFIXES)))
        raise InputError(f"{error}\nIt was read as a scene file. The formats that can be read are: {kinds}.") from None
    return _with_home(typed, name, path.parent) if typed.home else Opened(typed, name, path.parent, {}, [])


def _with_home(typed: SceneFile, name: str, folder: Path) -> Opened:
    """The home that a scene file names, and whatever the file adds."""
    assert typed.home
    for path in filter(None, (typed.home.file, typed.home.file.partition("#")[0], typed.home.assets)):
        permitted(folder / path.replace("\\", "/"))
    file, level = _split(typed.home.file.replace("\\", "/"), folder)
    home, meshes, assumed = imported(
        typed.home.model_copy(update={"file": file, "level": typed.home.level or level}), folder
    )
    # The typed ones come first, so that a mistake in one is reported by its number in the file.
    lists = {key: [*getattr(typed, key), *getattr(home, key)] for key in ("rooms", "walls", "doors", "objects")}
    return Opened(typed.model_copy(update=lists | {"home": None, "source": home.source}), name, folder, meshes, assumed)
