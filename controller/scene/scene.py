"""A furnished place, built from a scene file."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from .. import body, boxes
from ..arrays import Array, bearing, direction, seen_from
from ..documents import normal, read_document
from ..errors import InputError, unknown
from . import furniture
from .format import LARGEST_PIECE, Item, Room, SceneFile, Start
from .furniture import KINDS, canonical_kind
from .meshes import load_mesh
from .routes import Floor
from .surfaces import resting_spots
from .things import FLAT, Shape, Thing
from .voxels import COARSE_VOXEL, SEAT_VOXEL, voxel_boxes

BUILT_IN = Path(__file__).with_name("builtin")
WALL_HEIGHT, WALL_THICKNESS = 2.5, 0.1
MAX_SPAN = 60.0  # of a scene [m]
_OPEN_FLOOR = 5.0  # around a scene without walls [m]
_STANDING_ROOM = 0.2  # from the start to anything solid [m]
_FRONTLESS = ("block", "box", "rug", "table", "coffee_table")


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    file: SceneFile
    things: tuple[Thing, ...]
    rooms: tuple[Room, ...]
    walls: Array
    bounds: Array  # the lowest and the highest (x, y)
    start: Array  # (x, y, yaw)

    @cached_property
    def _by_name(self) -> dict[str, Thing]:
        return {normal(thing.name): thing for thing in self.things}

    def find(self, word: str) -> list[Thing]:
        """The thing of that name; failing that, those of that kind."""
        if normal(word) in self._by_name:
            return [self._by_name[normal(word)]]
        kind = canonical_kind(word)
        return [thing for thing in self.things if thing.kind == kind] or [
            thing for thing in self.things if thing.kind.endswith(f"_{kind}")
        ]

    def room_of(self, point: Array) -> str | None:
        inside = (r.name for r in self.rooms if (np.sign(point[:2] - r.start) != np.sign(point[:2] - r.end)).all())
        return next(inside, None)

    def as_understood(self) -> SceneFile:
        """With nothing left to infer. Meshes are in their own frames, under `mesh_file`."""
        items = []
        for index, (item, thing) in enumerate(zip(self.file.objects, self.things)):
            known = {
                "name": thing.name,
                "kind": thing.kind,
                "at": tuple(thing.place[:2].tolist()),
                "facing": _degrees(thing.place[2]),
            }
            if thing.shape.mesh:
                known |= {
                    "mesh": mesh_file(index),
                    "scale": (1, 1, 1),
                    "up": "+Z",
                    "front": "+X",
                    "size": None,
                    "height": None,
                }
            items.append(item.model_copy(update=known))
        start = Start(at=(self.start[0], self.start[1]), facing=_degrees(self.start[2]))
        return self.file.model_copy(update={"objects": items, "start": start})


def mesh_file(index: int) -> str:
    return f"meshes/{index}.obj"


def _degrees(yaw: float) -> float:
    return round(float(np.degrees(yaw)), 6)


def load_scene(name_or_path: str | Path) -> Scene:
    """A built-in scene by name, or a scene file."""
    built_in = {path.stem: path for path in sorted(BUILT_IN.glob("*.yaml"))}
    path = Path(name_or_path)
    if not path.is_file() and not path.suffix:
        if normal(str(path)) not in built_in:
            raise InputError(unknown("scene", name_or_path, built_in) + " Or name a .yaml or .json file.")
        path = built_in[normal(str(path))]
    name = path.stem if path.parent == BUILT_IN else str(path)
    return build_scene(SceneFile.parse(read_document(path), name), name, path.parent)


def build_scene(file: SceneFile, name: str = "scene", folder: Path = Path()) -> Scene:
    rooms = list(file.rooms)
    if file.room:  # its walls stand outside the given size
        low, high = [-WALL_THICKNESS / 2] * 2, np.add(file.room, WALL_THICKNESS / 2).tolist()
        rooms.append(Room.model_validate({"name": "room", "from": low, "to": high}))
    walls = _walls(file, rooms, name)
    things = _Furnishing(file.objects, walls, name, folder).things()
    solids = np.concatenate([walls, *(thing.solids for thing in things)])
    corners = np.concatenate(
        [*boxes.plan_extent(solids), [file.start.at] if file.start else np.zeros((int(not len(solids)), 2))]
    )
    margin = 0.1 if rooms else _OPEN_FLOOR
    bounds = np.array([corners.min(0) - margin, corners.max(0) + margin])
    if (span := np.ptp(corners, axis=0).max()) > MAX_SPAN:
        raise InputError(
            f"{name}: the scene spans {span:.0f} m, and the limit is {MAX_SPAN:.0f}. Are its lengths in metres?"
        )
    scene = Scene(name, file, things, tuple(rooms), walls, bounds, np.zeros(3))
    return replace(scene, start=_start(scene, solids))


def _walls(file: SceneFile, rooms: list[Room], source: str) -> Array:
    spans = [(wall.start, wall.end) for wall in file.walls]
    for room in rooms:
        (left, near), (right, far) = np.sort([room.start, room.end], 0)
        spans += [((left, y), (right, y)) for y in (near, far)] + [((x, near), (x, far)) for x in (left, right)]
    walls, doors_used = [], set()
    for start, end in (np.array(span) for span in dict.fromkeys(spans)):
        frame, length = np.r_[start, bearing(end - start)], np.linalg.norm(end - start)
        cuts = [-WALL_THICKNESS / 2, length + WALL_THICKNESS / 2]
        openings = []
        for index, door in enumerate(file.doors):
            along, across, _ = seen_from(frame, np.r_[door.at, 0])
            if abs(across) <= 2 * WALL_THICKNESS and 0 < along < length:
                openings.append((along - door.width / 2, along + door.width / 2))
                doors_used.add(index)
        at = cuts[0]
        for opens, closes in [*sorted(openings), (cuts[1], cuts[1])]:
            if opens > at:
                piece = boxes.between([at, -WALL_THICKNESS / 2, 0], [opens, WALL_THICKNESS / 2, WALL_HEIGHT])
                walls.append(boxes.moved(piece[None], frame)[0])
            at = max(at, closes)
    if stray := sorted(set(range(len(file.doors))) - doors_used):
        raise InputError(f"{source}, door {stray[0] + 1}: there is no wall at {list(file.doors[stray[0]].at)}.")
    return np.array(walls).reshape(-1, boxes.NO_BOXES.shape[1])


def _start(scene: Scene, solids: Array) -> Array:
    if not (given := scene.file.start):
        spot = Floor(solids, scene.bounds).roomiest_spot().round(2)
        return np.r_[spot, np.radians(np.degrees(bearing(scene.bounds.mean(0) - spot)).round())]
    at = np.array(given.at)
    obstacles = [
        ("a wall", scene.walls),
        *((t.name, t.solids) for t in scene.things if t.top > FLAT and t.elevation < 1.8),
    ]
    for name, obstacle in obstacles:
        if boxes.distances(obstacle, at[None]).min(initial=np.inf) < _STANDING_ROOM:
            raise InputError(
                f"{scene.name}, start: {list(given.at)} is inside {name}, or within {_STANDING_ROOM} m of it."
            )
    if scene.rooms and not scene.file.doors and not scene.room_of(at):
        raise InputError(f"{scene.name}, start: {list(given.at)} is outside the walls, and there is no door.")
    return np.r_[at, np.radians(given.facing)]


class _Furnishing:
    """Names, shapes and places a file's objects, each after whatever it stands on."""

    def __init__(self, items: list[Item], walls: Array, source: str, folder: Path) -> None:
        self.items, self.walls, self.source, self.folder = items, walls, source, folder
        self.names = self._names()
        self.index = {normal(name): index for index, name in enumerate(self.names)}
        self.placed: dict[int, Thing] = {}
        self.shapes: dict[Item, Shape] = {}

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
        return tuple(self.placed[index] for index in range(len(self.items)))

    def _error(self, index: int, message: str) -> InputError:
        return InputError(f"{self.source}, object {index + 1}: {message}")

    def _names(self) -> list[str]:
        taken = {"world", *(body.body_name(segment) for segment in body.INDEX)}
        for index, item in enumerate(self.items):
            if item.name and normal(item.name) in taken:
                raise self._error(index, f'the name "{item.name}" is already taken. Give it another.')
            taken.add(normal(item.name or ""))
        kinds, names = Counter(item.what for item in self.items), []
        for item in self.items:
            name, number = item.name or item.what, 0
            while not item.name and (normal(name) in taken or (kinds[item.what] > 1 and not number)):
                number += 1
                name = f"{item.what}_{number}"
            taken.add(normal(name))
            names.append(name)
        return names

    def _thing(self, index: int) -> Thing:
        item, recipe = self.items[index], KINDS.get(self.items[index].what)
        loose = bool(item.mass or (recipe and recipe.mass)) and not (recipe and recipe.seat_height)
        likeness = item.model_copy(update={"name": None, "kind": item.what, "at": None, "facing": None})
        shape = self.shapes[likeness] = self.shapes.get(likeness) or self._shape(item, loose)
        if loose and item.elevation:
            raise InputError("it is loose, and would fall from its `elevation`. Put it `on` something.")
        mass = (
            (item.mass or (recipe.mass * shape.size.prod() / np.prod(recipe.size) if recipe else 0)) if loose else 0.0
        )
        support = self.placed[self.index[normal(item.on)]] if item.on else None
        if item.facing is not None:
            yaw = np.radians(item.facing)
        elif not support and item.what in _FRONTLESS:
            yaw = 0.0
        else:
            yaw = np.radians(_degrees(support.place[2] if support else self._away_from_walls(np.array(item.at))))
        spot = self._spot_on(support, shape, item) if support else np.r_[item.at, item.elevation]
        return Thing(
            self.names[index], item.what, shape, np.r_[spot[:2], yaw], float(spot[2]), float(mass), item.hidden
        )

    def _shape(self, item: Item, loose: bool) -> Shape:
        recipe = KINDS.get(item.what, KINDS["block"])
        paint, parts, mesh = furniture.colour(item.color or recipe.colour), [], None
        if item.mesh:
            mesh = load_mesh(item, self.folder)
            fine = item.what not in KINDS or recipe.seat_height
            solids = voxel_boxes(mesh, LARGEST_PIECE if loose else SEAT_VOXEL if fine else COARSE_VOXEL)
        else:
            width, depth, height = item.size or (
                furniture.TABLE_LAMP if item.what == "lamp" and item.on else recipe.size
            )
            size = width, depth, item.height or height
            if max(size) > LARGEST_PIECE or (item.seat_height or 0) > 2:
                raise InputError(
                    f"it is over {LARGEST_PIECE:g} m long, or its seat over 2 m high. Lengths are in metres."
                )
            parts = furniture.build(item.what, size, item.seat_height, paint)
            solids = np.array([part.box for part in parts if part.solid])
            if loose and recipe.mass:  # one box rests more quietly than several
                solids = boxes.between([-depth / 2, -width / 2, 0], [depth / 2, width / 2, size[2]])[None]
        return Shape(solids, paint, tuple(parts), mesh)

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
