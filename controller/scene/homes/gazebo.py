"""Gazebo worlds and models (SDF), by their collision geometry. Metres, Z up."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from scipy.spatial.transform import Rotation

from ...arrays import Array
from ...errors import InputError
from ..format import MAX_OBJECTS
from ..mesh_files import MAX_TRIANGLES, Part, read_mesh_file
from ..meshes import Mesh
from ..sources import Sources, blaming, inside, parse_xml
from .layout import Layout
from .whole_room import furnished

_STOCK = ("sun", "ground_plane")  # Gazebo's own, which need no file
_DEEPEST = 20  # of models within models


def read(data: bytes, path: Path, sources: Sources, assets: Path | None) -> Layout:
    root = _sdf(data)
    world = root.find("world")
    parts = _World(path, sources, assets).parts(root if world is None else world)
    if not parts:
        raise InputError("it has no collision geometry.")
    return furnished(parts, Layout("gazebo", np.eye(4)))


def _sdf(data: bytes) -> Element:
    if (root := parse_xml(data)).tag != "sdf":
        raise InputError(f"it is not Gazebo's SDF: its XML begins with <{root.tag}>, not <sdf>.")
    return root


def _numbers(element: Element, path: str, default: str = "") -> Array:
    if not np.isfinite(numbers := np.array(((element.findtext(path) or "").strip() or default).split(), float)).all():
        raise InputError(f"a <{path}> is not a number.")
    return numbers


def _pose(element: Element) -> Array:
    numbers, matrix = _numbers(element, "pose", "0 0 0 0 0 0"), np.eye(4)
    degrees = element.find("pose[@degrees='true']") is not None
    turn = Rotation.from_quat(numbers[3:]) if len(numbers) == 7 else Rotation.from_euler("xyz", numbers[3:], degrees)
    matrix[:3, :3], matrix[:3, 3] = turn.as_matrix(), numbers[:3]
    return matrix


class _World:
    def __init__(self, path: Path, sources: Sources, assets: Path | None) -> None:
        listed = (os.environ.get(name, "") for name in ("GAZEBO_MODEL_PATH", "GZ_SIM_RESOURCE_PATH"))
        self.home = here = path.absolute().parent
        # A model's own file is one folder down in the folder of models.
        usual = [here / "models", here.parent / "models", *([here.parent] if path.name == "model.sdf" else [])]
        self.folders = [
            *([assets] if assets else usual),
            *(Path(p) for ps in listed for p in ps.split(os.pathsep) if p),
        ]
        self.sources, self.models, self.triangles = sources, 0, 0
        self.mesh, self.model = cache(self._mesh), cache(self._model)

    def parts(self, root: Element) -> list[Part]:
        return list(self._within(root, (), np.eye(4), self.home))

    def _find(self, uri: str, folder: Path) -> tuple[Path, bytes]:
        scheme, _, name = uri.rpartition("://")
        places = self.folders if scheme == "model" else [folder, self.home, self.home.parent] if scheme else [folder]
        if found := self.sources.find(place / inside(name) for place in places):
            return found
        raise InputError(f"{uri} is missing. Models are looked for in a `models` folder, and on GAZEBO_MODEL_PATH.")

    def _model(self, uri: str, folder: Path) -> tuple[Element, Path]:
        path, data = self._find(f"{uri.rstrip('/')}/model.sdf", folder)
        with blaming(uri):
            return _sdf(data).findall("model")[0], path.parent

    def _mesh(self, uri: str, folder: Path) -> Mesh:
        path, data = self._find(uri, folder)
        file = read_mesh_file(data, path.name, path.suffix.lower(), self.sources.within(path.parent))
        return file.whole.moved((file.unit or 1) * np.eye(3))

    def _within(self, parent: Element, names: tuple[str, ...], matrix: Array, folder: Path) -> Iterator[Part]:
        for element in parent:
            if element.tag not in ("include", "model", "link", "collision"):
                continue
            self.models += 1
            if len(names) > _DEEPEST or self.models > 20 * MAX_OBJECTS or self.triangles > MAX_TRIANGLES:
                raise InputError("its models include themselves, or there are too many of them or of their triangles.")
            if element.tag == "collision" and (mesh := self._geometry(element, folder)):
                self.triangles += len(mesh.faces)
                yield Part(names, mesh.moved(matrix @ _pose(element)))
            elif element.tag == "include":
                if (uri := element.findtext("uri", "").strip()).rpartition("/")[2].lower() not in _STOCK:
                    model, home = self.model(uri, folder)
                    name = element.findtext("name") or model.get("name", "")
                    pose = _pose(model if element.find("pose") is None else element)
                    yield from self._within(model, (*names, "" if parent.tag == "model" else name), matrix @ pose, home)
            elif element.tag != "collision":
                called = (*names, element.get("name", "")) if element.tag == "model" else names
                yield from self._within(element, called, matrix @ _pose(element), folder)

    def _geometry(self, collision: Element, folder: Path) -> Mesh | None:
        from trimesh import creation

        (shape,) = collision.findall("geometry/*")
        if shape.tag == "mesh":
            return self.mesh(shape.findtext("uri", "").strip(), folder).moved(
                np.diag(_numbers(shape, "scale", "1 1 1"))
            )
        if shape.tag == "box":
            made = creation.box(_numbers(shape, "size"))
        elif shape.tag == "sphere":
            made = creation.icosphere(2, _numbers(shape, "radius")[0])
        elif shape.tag in ("cylinder", "capsule"):
            made = creation.cylinder(_numbers(shape, "radius")[0], _numbers(shape, "length")[0])
        else:
            return None  # such as the ground's plane
        return Mesh(np.array(made.vertices), np.array(made.faces))
