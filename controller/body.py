"""The character's skeleton, masses, servos and collision shapes. X is forward, Y left, Z up; units are SI.

Every shipped weight depends on the numbers here.
"""

from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

FPS = 30  # control steps a second
SUBSTEPS = 2  # physics steps in a control step
GRAVITY = 9.81
SERVO_LAG = 0.08  # joint damping over servo stiffness [s]

THIGH, SHIN, HIP_SPACING, ANKLE_HEIGHT = 0.41, 0.40, 0.09, 0.08
HEEL, TOE, SOLE_HALF_WIDTH = -0.07, 0.17, 0.045  # the sole, from the ankle
UPPER_ARM, FOREARM = 0.28, 0.25
PALM = np.array([0, 0, -0.085])  # the centre of the hand, from the wrist
PALM_HALF_SIZE = np.array([0.04, 0.016, 0.08])
FINGERS = np.array([0, 0, -0.14])  # the hand's site, from the wrist
SKULL = np.array([0.015, 0, 0.14])  # the centre of the head, from the neck
PELVIS_RADIUS, THIGH_RADIUS = 0.10, 0.062
STANDING_HEIGHT = THIGH + SHIN + ANKLE_HEIGHT  # of the pelvis, on straight legs

SIDES = ("left", "right")
SIDE_SIGN = np.array([1, -1])
PREFIX = "actor_"  # on every body but the pelvis, since furniture is called "chest" too

# Collision bits. Everything hits the world; lower arms hit the trunk and the legs; each limb hits its twin.
WORLD, _TRUNK, _LEFT_LEG, _LEFT_ARM = 1, 2, 4, 8

SOLE = {"friction": "1.2", "solimp": "0.88 0.93 0.001"}  # rubber, on the floor and on furniture alike

Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class Capsule:
    start: Vec3
    end: Vec3
    radius: float
    mass: float


@dataclass(frozen=True)
class Slab:
    centre: Vec3
    half_size: Vec3
    mass: float


@dataclass(frozen=True)
class Segment:
    """A rigid part, and the joint to its parent: a hinge about Y if its range has two ends, else a ball."""

    name: str
    parent: str
    offset: Vec3
    shapes: tuple[Capsule | Slab, ...]
    stiffness: float = 0  # [N m / rad]
    strength: float = 0  # about each axis [N m]
    range: tuple[float, float] | float = 0  # [degrees]
    zero: Vec3 = (0, 0, 0)  # rotation vector of the joint's zero. Mid-range, as ball servos fade beyond 2 rad.
    belongs: int = _TRUNK
    hits: int = 0

    @property
    def dofs(self) -> int:
        return 0 if not self.parent else 1 if isinstance(self.range, tuple) else 3


def _arm(side: str, sign: int) -> list[Segment]:
    belongs, hits = (_LEFT_ARM, _TRUNK) if sign > 0 else (0, _TRUNK | _LEFT_ARM)
    upper, lower = Capsule((0, 0, -0.02), (0, 0, -0.26), 0.042, 1.9), Capsule((0, 0, -0.02), (0, 0, -0.21), 0.032, 1.1)
    hand = Slab(tuple(PALM), tuple(PALM_HALF_SIZE), 0.45)
    shoulder, zero = (0, 0.19 * sign, 0.33), (0.45 * sign, -0.7, -0.2 * sign)
    return [
        Segment(f"{side}_arm", "chest", shoulder, (upper,), 200, 80, 140, zero, belongs=0),
        Segment(
            f"{side}_forearm", f"{side}_arm", (0, 0, -UPPER_ARM), (lower,), 150, 60, (-150, 2), (0, 0, 0), belongs, hits
        ),
        Segment(f"{side}_hand", f"{side}_forearm", (0, 0, -FOREARM), (hand,), 30, 15, 120, (0, 0, 0), belongs, hits),
    ]


def _leg(side: str, sign: int) -> list[Segment]:
    belongs, hits = (_TRUNK | _LEFT_LEG, 0) if sign > 0 else (_TRUNK, _LEFT_LEG)
    thigh = Capsule((0, 0, -0.05), (0, 0, -0.36), THIGH_RADIUS, 7.5)
    shin = Capsule((0, 0, -0.03), (0, 0, -0.35), 0.045, 3.3)
    foot = Slab(((HEEL + TOE) / 2, 0, 0.03 - ANKLE_HEIGHT), ((TOE - HEEL) / 2, SOLE_HALF_WIDTH, 0.03), 1.1)
    hip = (0, HIP_SPACING * sign, 0)
    return [
        Segment(f"{side}_thigh", "pelvis", hip, (thigh,), 500, 250, 110, (0, -0.7, 0), belongs, hits),
        Segment(
            f"{side}_shin", f"{side}_thigh", (0, 0, -THIGH), (shin,), 500, 250, (-2, 155), (0, 0, 0), belongs, hits
        ),
        Segment(
            f"{side}_foot", f"{side}_shin", (0, 0, -SHIN), (foot,), 400, 150, 60, (0, 0, 0), belongs & ~_TRUNK, hits
        ),
    ]


_BELLY = Capsule((0, -0.03, 0.04), (0, 0.03, 0.04), 0.09, 8)
_RIBS = Capsule((0, -0.05, 0.24), (0, 0.05, 0.24), 0.105, 16)
SEGMENTS = (
    Segment("pelvis", "", (0, 0, 0), (Capsule((0, -0.055, 0), (0, 0.055, 0), PELVIS_RADIUS, 10),)),
    Segment("chest", "pelvis", (0, 0, 0.15), (_BELLY, _RIBS), 1000, 250, 75),
    Segment("head", "chest", (0, 0, 0.40), (Capsule((0.015, 0, 0.125), (0.015, 0, 0.155), 0.09, 5),), 100, 40, 85),
    *_arm("left", 1),
    *_arm("right", -1),
    *_leg("left", 1),
    *_leg("right", -1),
)
INDEX = {segment.name: i for i, segment in enumerate(SEGMENTS)}
PELVIS, CHEST, HEAD = INDEX["pelvis"], INDEX["chest"], INDEX["head"]
ARMS, FOREARMS, HANDS, THIGHS, SHINS, FEET = (
    np.array([INDEX[f"{side}_{part}"] for side in SIDES])
    for part in ("arm", "forearm", "hand", "thigh", "shin", "foot")
)
PARENT = np.array([INDEX.get(segment.parent, -1) for segment in SEGMENTS])
OFFSET = np.array([segment.offset for segment in SEGMENTS], float)
ZERO = Rotation.from_rotvec([segment.zero for segment in SEGMENTS])
DOFS = np.array([segment.dofs for segment in SEGMENTS])
FIRST_DOF = np.cumsum(DOFS) - DOFS  # where each joint starts among the servos
ROOT_QPOS, ROOT_QVEL = 7, 6
FIRST_QPOS = ROOT_QPOS + FIRST_DOF + np.cumsum(DOFS == 3) - (DOFS == 3)
NU = int(DOFS.sum())
NQ, NV = ROOT_QPOS + NU + int((DOFS == 3).sum()), ROOT_QVEL + NU
STIFFNESS = np.repeat([float(segment.stiffness) for segment in SEGMENTS], DOFS)


def _centre(shape: Capsule | Slab) -> np.ndarray:
    return np.array(shape.centre) if isinstance(shape, Slab) else np.add(shape.start, shape.end) / 2


MASS = np.array([sum(shape.mass for shape in segment.shapes) for segment in SEGMENTS], float)
CENTRE = np.array([sum(_centre(shape) * shape.mass for shape in s.shapes) for s in SEGMENTS]) / MASS[:, None]


def twin(name: str) -> str:
    """The name of the same thing on the other side."""
    side, _, part = name.partition("_")
    return f"{SIDES[1 - SIDES.index(side)]}_{part}" if side in SIDES else name


def body_name(segment: str) -> str:
    return segment if segment == "pelvis" else PREFIX + segment


def numbers(values: ArrayLike) -> str:
    """An MJCF attribute."""
    return " ".join(f"{value:.7g}" for value in np.ravel(values))


def add_character(world: Element, actuators: Element) -> dict[str, Element]:
    """Writes the character into MJCF's `worldbody` and `actuator`. Returns the bodies by segment."""
    bodies: dict[str, Element] = {}
    for segment, zero in zip(SEGMENTS, ZERO.as_quat(scalar_first=True)):
        position = segment.offset if segment.parent else (0, 0, STANDING_HEIGHT)
        parent, name = bodies.get(segment.parent, world), body_name(segment.name)
        body = bodies[segment.name] = SubElement(parent, "body", name=name, pos=numbers(position), quat=numbers(zero))
        _add_joint(segment, body, actuators)
        for shape in segment.shapes:
            _add_shape(segment, shape, body)
    SubElement(bodies["head"], "site", name="head", pos=numbers(SKULL), group="4")
    for side in SIDES:
        SubElement(bodies[f"{side}_hand"], "site", name=f"{side}_hand", pos=numbers(FINGERS), group="4")
        sole = numbers([(HEEL + TOE) / 2, 0, -ANKLE_HEIGHT])
        SubElement(bodies[f"{side}_foot"], "site", name=f"{side}_foot", pos=sole, group="4")
    return bodies


def _add_joint(segment: Segment, body: Element, actuators: Element) -> None:
    if not segment.dofs:
        SubElement(body, "freejoint")
        return
    name = body_name(segment.name)
    # Damping is passive: as an actuator gain it is clamped with the torque, and diverges at 60 Hz.
    joint = SubElement(body, "joint", name=name, damping=numbers(segment.stiffness * SERVO_LAG), armature="0.02")
    if isinstance(segment.range, tuple):
        joint.attrib.update(axis="0 1 0", range=numbers(segment.range))
    else:
        joint.attrib.update(type="ball", range=numbers([0, segment.range]))
    limits = numbers([-segment.strength, segment.strength])
    for gear in np.eye(segment.dofs):
        SubElement(
            actuators, "position", joint=name, kp=numbers(segment.stiffness), gear=numbers(gear), forcerange=limits
        )


def _add_shape(segment: Segment, shape: Capsule | Slab, body: Element) -> None:
    geom = SubElement(body, "geom", mass=numbers(shape.mass), group="3")
    geom.attrib.update(contype=str(WORLD | segment.belongs), conaffinity=str(segment.hits))
    if isinstance(shape, Slab):
        geom.attrib.update(type="box", pos=numbers(shape.centre), size=numbers(shape.half_size))
    else:
        geom.attrib.update(type="capsule", fromto=numbers([shape.start, shape.end]), size=numbers(shape.radius))
    if segment.name.endswith("foot"):
        geom.attrib.update(SOLE, priority="2")
    if segment.name.endswith("hand"):
        # An overdamped contact with torsional friction: otherwise the palms chatter, and a box slips out.
        # The first millimetres are soft, like a finger's pad, so that a light touch doesn't skip.
        geom.attrib.update(priority="3", condim="4", friction="1.2 0.02", solref="-300 -500", solimp="0.1 0.9 0.005")
