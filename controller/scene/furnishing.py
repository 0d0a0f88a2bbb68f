"""Names, shapes and places a scene file's objects, each after whatever it stands on."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from .. import body, boxes
from ..arrays import Array, direction
from ..documents import normal
from ..errors import InputError, unknown
from . import furniture
from .cache import Entry
from .format import LARGEST_PIECE, MAX_SPAN, Item
from .furniture import KINDS, canonical_kind
from .mesh_files import read_mesh_file
from .meshes import Mesh
from .orientation import Stood, stand
from .sources import Sources, derived
from .surfaces import resting_spots
from .things import Shape, Thing
from .vocabulary import LIKE
from .voxels import bounding_box, collision_boxes

RESERVED = {"world", *(body.body_name(segment) for segment in body.INDEX)}  # names that the model has already
_FRONTLESS = ("block", "box", "rug", "table", "coffee_table")
_RESTING = 0.005  # the furthest that a loose thing may start from what bears it [m]


def degrees(yaw: float) -> float:
    return round(float(np.degrees(yaw)), 6)


def _likeness(item: Item) -> Item:
    """Without what makes no difference to its shape."""
    kind = item.what if item.kind or item.what in LIKE else None
    apart = {"name": None, "id": None, "at": None, "facing": None, "elevation": 0, "hidden": False}
    return item.model_copy(update=apart | {"kind": kind, "on": "something" if item.on else None})


def _read(item: Item, folder: Path) -> Stood:
    path = folder / str(item.mesh).replace("\\", "/")

    def work(sources: Sources) -> Entry:
        if (data := sources.read(path)) is None:
            raise InputError(f"there is no mesh file {path}. `mesh` is relative to the scene file.")
        file = read_mesh_file(data, path.name, path.suffix.lower(), sources.within(path.parent))
        mesh, kind, assumed = stand(file, item, path.name)
        return Entry([kind, assumed], {"vertices": mesh.vertices, "faces": mesh.faces})

    (kind, assumed), arrays = derived(("mesh", os.path.abspath(path), item.plain()), work)
    return Stood(Mesh(arrays["vertices"], arrays["faces"]), kind, assumed)


class Furnishing:
    def __init__(self, items: list[Item], walls: Array, source: str, folder: Path, meshes: Mapping[str, Mesh]) -> None:
        """`meshes` are already in their own frames, and are used in place of the files of those names."""
        self.items, self.walls, self.source = items, walls, source
        self.likenesses = [_likeness(item) for item in items]
        self.stood: dict[Item, Stood] = {}
        for index, like in enumerate(self.likenesses):
            if like.mesh and like not in self.stood:
                try:
                    self.stood[like] = (
                        Stood(meshes[like.mesh], like.what, []) if like.mesh in meshes else _read(like, folder)
                    )
                except InputError as error:
                    raise self._error(index, str(error)) from None
        self.kinds = [self.stood[like].kind if like.mesh else like.what for like in self.likenesses]
        self.names = self._names()
        self.index = {normal(name): index for index, name in enumerate(self.names)}
        self.placed: dict[int, Thing] = {}
        self.shapes: dict[Item, Shape] = {}

    @property
    def assumed(self) -> list[str]:
        """What had to be worked out for each mesh."""
        stood = ((name, self.stood.get(like)) for name, like in zip(self.names, self.likenesses))
        return [f"{name}: {', '.join(mesh.assumed)}" for name, mesh in stood if mesh and mesh.assumed]

    def things(self) -> tuple[Thing, ...]:
        # Those with a spot of their own go first, so that the others find room beside them.
        for index in sorted(range(len(self.items)), key=lambda index: self.items[index].at is None):
            chain = [index]
            while chain[-1] not in self.placed and (on := self.items[chain[-1]].on):
                if normal(on) not in self.index:
                    raise self._error(chain[-1], f"`on`: {unknown('object', on, self.names)}")
                if self.index[normal(on)] in chain:
                    raise self._error(chain[-1], "it would stand on itself.")
                chain.append(self.index[normal(on)])
            for link in reversed(chain):
                try:
                    self.placed[link] = self.placed.get(link) or self._thing(link)
                except InputError as error:
                    raise self._error(link, str(error)) from None
        things = tuple(self.placed[index] for index in range(len(self.items)))
        self._check_borne(things)
        return things

    def _error(self, index: int, message: str) -> InputError:
        return InputError(f"{self.source}, object {index + 1}: {message}")

    def _check_borne(self, things: tuple[Thing, ...]) -> None:
        solids = np.concatenate([self.walls, *(thing.solids for thing in things)])
        tops = boxes.tops(solids)
        for index, thing in enumerate(things):
            if thing.mass and self.items[index].elevation:
                below = solids[np.abs(tops - thing.elevation) < _RESTING]
                if boxes.distances(below, thing.place[None, :2]).min(initial=np.inf) > thing.shape.size[:2].max() / 2:
                    raise self._error(
                        index,
                        "it is loose, and would fall from its `elevation`. Put it `on` something, or make it `fixed`.",
                    )

    def _names(self) -> list[str]:
        taken = set(RESERVED)
        for index, item in enumerate(self.items):
            if item.name and normal(item.name) in taken:
                raise self._error(index, f'the name "{item.name}" is already taken. Give it another.')
            taken.add(normal(item.name or ""))
        typed = [canonical_kind(item.kind or kind) for item, kind in zip(self.items, self.kinds)]
        counts, numbers, names = Counter(typed), Counter(), []
        for item, kind in zip(self.items, typed):
            name = item.name or kind
            while not item.name and (normal(name) in taken or (counts[kind] > 1 and name == kind)):
                numbers[kind] += 1
                name = f"{kind}_{numbers[kind]}"
            taken.add(normal(name))
            names.append(name)
        return names

    def _thing(self, index: int) -> Thing:
        item, like, kind = self.items[index], self.likenesses[index], self.kinds[index]
        recipe = KINDS.get(kind)
        loose = bool(item.mass or (recipe and recipe.mass)) and not (item.fixed or (recipe and recipe.seat_height))
        if item.declared_mass and not loose:
            raise InputError("`declared_mass` is for loose things. Give its true `mass` too.")
        shape = self.shapes[like] = self.shapes.get(like) or self._shape(like, kind, loose)
        usual = recipe.mass * shape.size.prod() / np.prod(recipe.size) if recipe else 0
        mass = float(item.mass or usual) if loose else 0.0
        support = self.placed[self.index[normal(item.on)]] if item.on else None
        if item.facing is not None:
            yaw = np.radians(item.facing)
        elif not support and kind in _FRONTLESS:
            yaw = 0.0
        else:
            yaw = np.radians(degrees(support.place[2] if support else self._away_from_walls(np.array(item.at))))
        x, y, z = self._spot_on(support, shape, item) if support else np.r_[item.at, item.elevation]
        believed = item.declared_mass or mass
        return Thing(
            self.names[index], kind, shape, np.array([x, y, yaw]), float(z), believed, item.hidden, item.id, mass
        )

    def _shape(self, item: Item, kind: str, loose: bool) -> Shape:
        drawn = item.like or LIKE.get(kind, kind)
        recipe = KINDS.get(drawn, KINDS["block"])
        paint = furniture.colour(item.color or recipe.colour)
        if item.mesh:
            mesh = self.stood[item].mesh
            solids = bounding_box(mesh) if loose or kind == "rug" else collision_boxes(mesh, kind)
            return Shape(solids, paint, mesh=mesh)
        width, depth, height = item.size or (furniture.TABLE_LAMP if drawn == "lamp" and item.on else recipe.size)
        size = width, depth, item.height or height
        if max(size) > (MAX_SPAN if item.like else LARGEST_PIECE) or (item.seat_height or 0) > 2:
            raise InputError(f"it is over {LARGEST_PIECE:g} m long, or its seat over 2 m high. Lengths are in metres.")
        parts = furniture.build(drawn, size, item.seat_height, paint)
        solids = np.array([part.box for part in parts if part.solid])
        if (loose and drawn != kind) or recipe.mass:  # one box rests more quietly than several
            solids = boxes.between([-depth / 2, -width / 2, 0], [depth / 2, width / 2, size[2]])[None]
        return Shape(solids, paint, tuple(parts))

    def _away_from_walls(self, at: Array) -> float:
        yaws = np.arange(4) * np.pi / 2
        return float(yaws[boxes.distances(self.walls, at + 0.3 * direction(yaws)).min(1, initial=MAX_SPAN).argmax()])

    def _spot_on(self, support: Thing, shape: Shape, item: Item) -> Array:
        half = shape.size[[1, 0]] / 2
        spots = resting_spots(support, half)
        if item.at:
            spots = spots[np.linalg.norm(spots[:, :2] - item.at, axis=1) < 0.06]
            if not len(spots):
                raise InputError(
                    f"at {list(item.at)} it would not rest on {support.name}. Leave `at` out to have a spot chosen."
                )
            return np.r_[item.at, spots[0, 2]]
        others = [t.solids for t in self.placed.values() if t is not support and t.elevation > support.elevation]
        for spot in spots:
            near = (boxes.distances(other, spot[None] + [0, 0, 0.005]).min() for other in others)
            if min(near, default=np.inf) > np.linalg.norm(half) + 0.1:
                return np.r_[spot[:2].round(3), spot[2]]
        raise InputError(f"there is no free, level spot for it on {support.name}.")
