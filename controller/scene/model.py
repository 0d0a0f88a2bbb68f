"""A scene and the character as one MuJoCo model."""

from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import mujoco
import numpy as np

from .. import boxes, mjcf
from ..arrays import Array, yaw_quaternion
from ..body import SIDES, body_name, numbers
from ..looks import dress
from .scene import Scene, mesh_file
from .things import Thing

WALL_GROUP, UNSEEN_GROUP = 1, 3
_BEDDING = 2e-5  # a loose thing starts in contact, or it would fall for a step [m]
_FLOOR, _WALL = "0.8 0.69 0.55 1", "0.92 0.9 0.85 1"


@dataclass(frozen=True)
class SceneModel:
    xml: str
    assets: dict[str, bytes]  # the files that the XML names
    compiled: mujoco.MjModel


@lru_cache(maxsize=32)
def scene_model(scene: Scene) -> SceneModel:
    stage, assets = mjcf.empty_stage(), {}
    dress(stage.segments)
    centre, half = scene.bounds.mean(0), np.ptp(scene.bounds, axis=0) / 2
    stage.floor.attrib.update(pos=numbers([*centre, 0]), size=numbers([*half, 1]), rgba=_FLOOR)
    SubElement(
        stage.world, "light", pos=numbers([*centre, 6]), dir="0.2 0.3 -1", directional="true", castshadow="false"
    )
    for wall in scene.walls:
        _add_box(stage.world, wall, mjcf.FURNITURE | {"rgba": _WALL, "group": str(WALL_GROUP)})
    meshes = SubElement(stage.root, "asset")
    for index, thing in enumerate(scene.things):
        element = _add_thing(stage.world, thing)
        if thing.shape.mesh:
            assets[mesh_file(index)] = thing.shape.mesh.as_obj()
            SubElement(meshes, "mesh", name=f"mesh_{index}", file=mesh_file(index), inertia="shell")
            paint = numbers([*thing.shape.colour, 1])
            SubElement(element, "geom", mjcf.DECORATION, type="mesh", mesh=f"mesh_{index}", rgba=paint)
    welds = SubElement(stage.root, "equality")
    for name, side in ((thing.name, side) for thing in scene.things if thing.grippable for side in SIDES):
        SubElement(
            welds, "weld", name=weld_name(name, side), body1=body_name(f"{side}_hand"), body2=name, active="false"
        )
    indent(stage.root)
    xml = tostring(stage.root, "unicode")
    return SceneModel(xml, assets, mujoco.MjModel.from_xml_string(xml, assets))


def weld_name(thing: str, side: str) -> str:
    """Of the weld that stands in for fingers."""
    return f"{side} hand on {thing}"


def _add_box(parent: Element, box: Array, attributes: dict[str, str], shape: str = "box") -> None:
    half = box[boxes.HALF]
    size = [half[:2].min(), half[2]] if shape == "cylinder" else half
    geom = SubElement(
        parent, "geom", attributes, type=shape, pos=numbers(box[boxes.CENTRE].round(6)), size=numbers(size)
    )
    if box[boxes.YAW]:
        geom.set("quat", numbers(yaw_quaternion(box[boxes.YAW])))


def _add_thing(world: Element, thing: Thing) -> Element:
    position = numbers([*thing.place[:2], thing.elevation - _BEDDING * bool(thing.mass)])
    element = SubElement(world, "body", name=thing.name, pos=position, quat=numbers(yaw_quaternion(thing.place[2])))
    contact = {"group": str(UNSEEN_GROUP), **(mjcf.LOOSE if thing.mass else mjcf.FURNITURE)}
    if thing.mass:
        SubElement(element, "freejoint")
    volumes = thing.shape.solids[:, boxes.HALF].prod(1)
    for box, share in zip(thing.shape.solids, volumes / volumes.sum()):
        _add_box(element, box, contact | ({"mass": numbers(share * thing.mass)} if thing.mass else {}))
    for part in thing.shape.parts:
        _add_box(element, part.box, mjcf.DECORATION | {"rgba": numbers(np.round([*part.colour, 1], 3))}, part.shape)
    return element
