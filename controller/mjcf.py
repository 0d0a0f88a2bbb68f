"""The parts of a MuJoCo model that training and performing share: solver settings, floor, character and contacts."""

from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from . import body

FIXED = {"contype": "0", "conaffinity": str(body.WORLD)}
# Cloth on cushions: it slides, and gives for a centimetre. Harder contacts chatter.
FURNITURE = {**FIXED, "priority": "1", "friction": "0.5", "solimp": "0.3 0.9 0.01"}
_FLOOR = {**FIXED, "priority": "1", **body.SOLE}
# Stiff, or a body sinks into a light object.
LOOSE = {"contype": str(body.WORLD), "conaffinity": str(body.WORLD), "priority": "2", "solimp": "0.99 0.999 0.001"}
DECORATION = {"contype": "0", "conaffinity": "0", "mass": "0"}


class Document(NamedTuple):
    root: Element
    world: Element
    floor: Element
    segments: dict[str, Element]


def empty_stage() -> Document:
    """The character on a floor. Its joints come first in qpos, whatever is added."""
    root = Element("mujoco", model="playact")
    timestep = repr(1 / body.FPS / body.SUBSTEPS)
    SubElement(
        root, "option", timestep=timestep, integrator="discrete", jacobian="sparse", iterations="6", tolerance="1e-3"
    )
    world = SubElement(root, "worldbody")
    floor = SubElement(world, "geom", _FLOOR, name="floor", type="plane", size="0 0 1")
    return Document(root, world, floor, body.add_character(world, SubElement(root, "actuator")))


def allow_sleep(stage: Document) -> None:
    """Bodies marked `sleep="init"` then cost nothing until they are touched, and nor do fixed ones.

    Nothing falls asleep again. So a body is awake just if it has moved, and a state needs no record of it.
    """
    (option,) = stage.root.iter("option")
    option.set("sleep_tolerance", "0")
    SubElement(option, "flag", sleep="enable")
