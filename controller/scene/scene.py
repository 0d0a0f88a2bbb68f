"""A furnished place, built from a scene file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from .. import boxes
from ..arrays import Array, bearing
from ..documents import normal, to_yaml
from ..errors import InputError
from .cache import digest
from .format import MAX_SPAN, Room, SceneFile, Start
from .furnishing import Furnishing, degrees
from .furniture import canonical_kind
from .meshes import Mesh
from .opening import opened
from .rooms import encloses, room_at, wall_boxes
from .routes import Floor
from .sources import confined
from .things import FLAT, Thing
from .vocabulary import kind_in

_OPEN_FLOOR = 5.0  # around a scene without walls [m]
_STANDING_ROOM = 0.2  # from the start to anything solid [m]
_AMPLE = 0.8  # in a home, more clearance than this makes no better a start [m]


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    file: SceneFile
    things: tuple[Thing, ...]
    rooms: tuple[Room, ...]
    walls: Array
    bounds: Array  # the lowest and the highest (x, y)
    start: Array  # (x, y, yaw)
    assumed: tuple[str, ...] = ()  # what had to be worked out, or left out, in reading it

    @cached_property
    def _by_name(self) -> dict[str, Thing]:
        return {normal(thing.name): thing for thing in self.things}

    def find(self, word: str) -> list[Thing]:
        """The thing of that name; failing that, those of that kind or id, perhaps in a room: "sofa in the hall"."""
        if found := self._called(phrase := normal(word)):
            return found
        phrase = phrase.removeprefix("the_")
        if placed := re.fullmatch(r"(.+?)_(?:in|of)_(?:the_)?(.+)", phrase):
            readings = [placed.groups()]
        else:  # "bedroom lamp"
            readings = [(phrase[gap.end() :], phrase[: gap.start()]) for gap in re.finditer("_", phrase)]
        for what, where in readings:
            rooms = [r.name for r in self.rooms if _bare(where) in (_bare(r.name), _bare(_unnumbered(r.name)))]
            if found := [
                t for t in (*self._called(what), *self._of_kind(what)) if rooms and self.room_of(t.place) in rooms
            ]:
                return list(dict.fromkeys(found))
        return self._called(phrase)

    def _called(self, word: str) -> list[Thing]:
        if word in self._by_name:
            return [self._by_name[word]]
        return self._of_kind(word) or [thing for thing in self.things if thing.id and normal(thing.id) == word]

    def _of_kind(self, word: str) -> list[Thing]:
        kind, meant = canonical_kind(word), None if "_" in word else kind_in(word)
        return (
            [thing for thing in self.things if thing.kind == kind or _unnumbered(thing.name) == word]
            or [thing for thing in self.things if thing.kind.endswith(f"_{kind}")]
            or [thing for thing in self.things if thing.kind == meant and word.isalpha()]
        )

    def room_of(self, point: Array) -> str | None:
        return room.name if (room := room_at(self.rooms, point)) else None

    @property
    def floors(self) -> tuple[Room, ...]:
        """The rooms, if there is no floor outside them. Walled rectangles stand on open ground."""
        return () if all(room.walled for room in self.rooms) else self.rooms

    @property
    def from_source(self) -> Array:
        return self.file.from_source

    @cached_property
    def mesh_files(self) -> dict[Mesh, str]:
        """Where a take keeps each mesh. Things of one shape share a file."""
        first: dict[str, str] = {}
        meshes = ((index, thing.shape.mesh) for index, thing in enumerate(self.things) if thing.shape.mesh)
        return {mesh: first.setdefault(mesh.digest, f"meshes/{index}.obj") for index, mesh in meshes}

    @cached_property
    def assets(self) -> dict[str, bytes]:
        """The content of `mesh_files`."""
        return {name: mesh.as_obj() for name, mesh in {name: mesh for mesh, name in self.mesh_files.items()}.items()}

    def as_understood(self) -> SceneFile:
        """With nothing left to infer. Meshes are in their own frames, under `mesh_files`."""
        items = []
        for item, thing in zip(self.file.objects, self.things):
            facing = degrees(thing.place[2]) if item.facing is None else item.facing
            known = {"name": thing.name, "kind": thing.kind, "at": tuple(thing.place[:2].tolist()), "facing": facing}
            if thing.shape.mesh:
                own_frame = {"scale": (1, 1, 1), "up": "+Z", "front": "+X", "size": None, "height": None}
                known |= own_frame | {"mesh": self.mesh_files[thing.shape.mesh]}
            items.append(item.model_copy(update=known))
        start, (x, y, yaw) = self.file.start, self.start.tolist()
        if not start or (*start.at, np.radians(start.facing)) != (x, y, yaw):
            start = Start(at=(x, y), facing=degrees(yaw))
        return self.file.model_copy(update={"objects": items, "start": start})

    def files(self) -> dict[str, bytes]:
        """scene.yaml and its meshes, from which `load_scene` builds exactly this scene again."""
        return {"scene.yaml": to_yaml(self.as_understood().plain()).encode(), **self.assets}

    def write(self, path: Path, overwrite: bool = False) -> None:
        """As a scene file that can be edited, with its meshes in a folder beside it."""
        folder, file = path.with_name(f"{path.stem}.meshes"), self.as_understood()
        if path.suffix.lower() not in (".yaml", ".yml"):
            raise InputError(f"{path}: a scene is written as YAML, so end its name with .yaml.")
        if not overwrite and (taken := [p for p in (path, *[folder] * bool(self.assets)) if p.exists()]):
            raise InputError(f"{taken[0]} exists. Choose another name, or replace it with --overwrite.")
        # Named by content, so that an earlier scene file that uses this folder keeps its meshes.
        names = {name: f"{folder.name}/{mesh.digest[:12]}.obj" for mesh, name in self.mesh_files.items()}
        items = [item.model_copy(update={"mesh": names.get(item.mesh or "")}) for item in file.objects]
        notes = "".join(f"# Assumed: {' '.join(note.split())}\n" for note in self.assumed)
        text = notes + to_yaml(file.model_copy(update={"objects": items}).plain())
        (folder if names else path.parent).mkdir(parents=True, exist_ok=True)
        for name, data in (*((names[name], data) for name, data in self.assets.items()), (path.name, text.encode())):
            (path.parent / name).write_bytes(data)

    @cached_property
    def digest(self) -> str:
        """A hash of all that it holds."""
        return digest(self.as_understood().plain(), *(mesh.digest for mesh in self.mesh_files))


def _unnumbered(name: str) -> str:
    return re.sub(r"[_#]*\d+$", "", normal(name))


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def load_scene(name_or_path: str | Path, within: Path | None = None) -> Scene:
    """A built-in scene by name, a scene file, a home or a mesh. `FILE#NAME` chooses a level, or one house of many.

    With `within`, every file that it names must be in that folder.
    """
    with confined(within):
        file, name, folder, meshes, assumed = opened(name_or_path)
        scene = build_scene(file, name, folder, meshes)
    return replace(scene, assumed=(*assumed, *scene.assumed))


def build_scene(
    file: SceneFile, name: str = "scene", folder: Path = Path(), meshes: Mapping[str, Mesh] | None = None
) -> Scene:
    rooms, walls = file.all_rooms, wall_boxes(file, name)
    furnishing = Furnishing(file.objects, walls, name, folder, meshes or {})
    things = furnishing.things()
    solids = np.concatenate([walls, *(thing.solids for thing in things)])
    corners = np.concatenate([*boxes.plan_extent(solids), *(room.outline for room in rooms)])
    corners = np.r_[corners, [file.start.at] if file.start else np.zeros((int(not len(corners)), 2))]
    margin = 0.1 if rooms else _OPEN_FLOOR
    bounds = np.array([corners.min(0) - margin, corners.max(0) + margin])
    if (span := np.ptp(corners, axis=0).max()) > MAX_SPAN:
        raise InputError(
            f"{name}: the scene spans {span:.0f} m, and the limit is {MAX_SPAN:.0f}. Are its lengths in metres?"
        )
    scene = Scene(name, file, things, rooms, walls, bounds, np.zeros(3), tuple(furnishing.assumed))
    return replace(scene, start=_checked_start(scene, file.start) if file.start else _free_start(scene, solids))


def _free_start(scene: Scene, solids: Array) -> Array:
    """In the largest connected area: its roomiest spot or, in a home, a roomy one among the furniture."""
    floor, middle = Floor(solids, scene.bounds, rooms=scene.floors), scene.bounds.mean(0)
    feet = np.array([thing.place for thing in scene.things]).reshape(-1, 3)
    furnished = tuple(room for room in scene.floors if encloses(room.outline, feet).any())  # unlike the ground outside
    if not len(cells := floor.largest_area(furnished)):
        raise InputError(f"{scene.name}: there is nowhere to stand. Are its lengths in metres?")
    score = floor.clearance.ravel()[cells]
    if scene.file.source and scene.things:
        middle = np.median([thing.place[:2] for thing in scene.things], 0)
        score = np.minimum(score, _AMPLE) - 0.04 * np.linalg.norm(floor.points[cells] - middle, axis=1)
    spot = floor.points[cells[score.argmax()]].round(2)
    return np.r_[spot, np.radians(np.degrees(bearing(middle - spot)).round())]


def _checked_start(scene: Scene, given: Start) -> Array:
    at = np.array(given.at)
    obstacles = [
        ("a wall", scene.walls),
        *((t.name, t.solids) for t in scene.things if t.top > FLAT and t.elevation < 1.8),
    ]
    for name, obstacle in obstacles:
        low = obstacle[boxes.bottoms(obstacle) < 1.8]
        if boxes.distances(low, at[None]).min(initial=np.inf) < _STANDING_ROOM:
            raise InputError(
                f"{scene.name}, start: {list(given.at)} is inside {name}, or within {_STANDING_ROOM} m of it."
            )
    if scene.rooms and (scene.floors or not scene.file.doors) and not scene.room_of(at):
        where = "every room" if scene.floors else "the walls, and there is no door"
        raise InputError(f"{scene.name}, start: {list(given.at)} is outside {where}.")
    return np.r_[at, np.radians(given.facing)]
