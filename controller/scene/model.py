"""A scene and the character as one MuJoCo model."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import mujoco
import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from .. import boxes, mjcf
from ..arrays import Array, yaw_quaternion
from ..body import SIDES, STANDING_HEIGHT, body_name, numbers
from ..looks import dress
from .meshes import Mesh
from .scene import Scene
from .things import Thing

WALL_GROUP, UNSEEN_GROUP = 1, 3
_BEDDING = 2e-5  # a loose thing starts in contact, or it would fall for a step [m]
_FLOOR, _WALL = "0.8 0.69 0.55 1", "0.92 0.9 0.85 1"
_MANY_LOOSE, _MANY_BOXES = 1, 300  # with more than either, what nothing disturbs sleeps
_ARMS_LENGTH = 0.9  # from the pelvis, in plan [m]


@dataclass(frozen=True, eq=False)
class SceneModel:
    scene: Scene

    @cached_property
    def xml(self) -> str:
        root = _document(self.scene, drawn=True)
        indent(root)
        return tostring(root, "unicode")

    @property
    def assets(self) -> dict[str, bytes]:
        """The files that the XML names."""
        return self.scene.assets

    @cached_property
    def compiled(self) -> mujoco.MjModel:
        return mujoco.MjModel.from_xml_string(self.xml, self.assets)

    @cached_property
    def simulated(self) -> mujoco.MjModel:
        """The same bodies, joints and contacts, without what is only drawn: quicker to compile and to step."""
        return mujoco.MjModel.from_xml_string(tostring(_document(self.scene, drawn=False), "unicode"))


@lru_cache(maxsize=32)
def scene_model(scene: Scene) -> SceneModel:
    return SceneModel(scene)


def weld_name(thing: str, side: str) -> str:
    """Of the weld that stands in for fingers."""
    return f"{side} hand on {thing}"


def _document(scene: Scene, drawn: bool) -> Element:
    stage = mjcf.empty_stage()
    centre, half = scene.bounds.mean(0), np.ptp(scene.bounds, axis=0) / 2
    stage.floor.attrib.update(pos=numbers([*centre, 0]), size=numbers([*half, 1]), rgba=_FLOOR)
    for wall in scene.walls:
        _add_box(stage.world, wall, mjcf.FURNITURE | {"rgba": _WALL, "group": str(WALL_GROUP)})
    bodies = {thing: _add_thing(stage.world, thing) for thing in scene.things}
    loose = [thing for thing in scene.things if thing.mass]
    if len(loose) > _MANY_LOOSE or sum(len(thing.shape.solids) for thing in scene.things) > _MANY_BOXES:
        mjcf.allow_sleep(stage)
        stage.segments["pelvis"].set("pos", numbers([*scene.start[:2], STANDING_HEIGHT]))
        for thing in _undisturbed(loose, scene.start):
            bodies[thing].set("sleep", "init")
    welds = SubElement(stage.root, "equality")
    for name, side in ((thing.name, side) for thing in loose if thing.grippable for side in SIDES):
        SubElement(
            welds, "weld", name=weld_name(name, side), body1=body_name(f"{side}_hand"), body2=name, active="false"
        )
    if drawn:
        _draw(stage, scene, bodies)
    return stage.root


def _undisturbed(loose: list[Thing], start: Array) -> list[Thing]:
    """Those that the character can't be touching, even through others. What touches must start asleep together."""
    centres = np.array([start[:2], *(thing.place[:2] for thing in loose)])
    radii = np.array([_ARMS_LENGTH, *(np.linalg.norm(thing.shape.size[:2]) / 2 for thing in loose)])
    groups = connected_components(cdist(centres, centres) <= radii + radii[:, None], directed=False)[1]
    return [thing for thing, group in zip(loose, groups[1:]) if group != groups[0]]


def _draw(stage: mjcf.Document, scene: Scene, bodies: dict[Thing, Element]) -> None:
    stage.root.append(dress(stage.segments))
    above = numbers([*scene.bounds.mean(0), 6])
    SubElement(stage.world, "light", pos=above, dir="0.2 0.3 -1", directional="true", castshadow="false")
    assets, declared = SubElement(stage.root, "asset"), set()
    for thing, element in bodies.items():
        for part in thing.shape.parts:
            paint = numbers(np.round([*part.colour, 1], 3))
            _add_box(element, part.box, mjcf.DECORATION | {"rgba": paint}, part.shape)
        if not (mesh := thing.shape.mesh):
            continue
        painted = mjcf.DECORATION | {"rgba": numbers([*thing.shape.colour, 1])}
        if _flat(mesh):
            _add_box(element, thing.shape.solids[0], painted)
            continue
        name = f"mesh_{PurePosixPath(file := scene.mesh_files[mesh]).stem}"
        if name not in declared:
            declared.add(name)
            SubElement(assets, "mesh", name=name, file=file, inertia="shell")
        SubElement(element, "geom", painted, type="mesh", mesh=name)


def _flat(mesh: Mesh) -> bool:
    """MuJoCo refuses a mesh of under four vertices, and can't tell a sheet's inertia."""
    return len(mesh.vertices) < 4 or mesh.extent.min() < 1e-4


def _add_box(parent: Element, box: Array, attributes: dict[str, str], shape: str = "box") -> None:
    x, y, z, *half, yaw = box.tolist()
    size = [min(half[:2]), half[2]] if shape == "cylinder" else half
    position = f"{round(x, 6):.7g} {round(y, 6):.7g} {round(z, 6):.7g}"
    geom = SubElement(parent, "geom", attributes, type=shape, pos=position, size=" ".join(f"{s:.7g}" for s in size))
    if yaw:
        geom.set("quat", numbers(yaw_quaternion(yaw)))


def _add_thing(world: Element, thing: Thing) -> Element:
    position = numbers([*thing.place[:2], thing.elevation - _BEDDING * bool(thing.mass)])
    element = SubElement(world, "body", name=thing.name, pos=position, quat=numbers(yaw_quaternion(thing.place[2])))
    contact = {"group": str(UNSEEN_GROUP), **(mjcf.LOOSE if thing.mass else mjcf.FURNITURE)}
    if thing.mass:
        SubElement(element, "freejoint")
    volumes = thing.shape.solids[:, boxes.HALF].prod(1)
    for box, share in zip(thing.shape.solids, volumes / volumes.sum()):
        _add_box(element, box, contact | ({"mass": numbers(share * thing.true_mass)} if thing.mass else {}))
    return element
