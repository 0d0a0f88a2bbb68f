"""The mannequin that is drawn in place of the collision shapes. It has no mass, and touches nothing."""

from xml.etree.ElementTree import Element, SubElement

from . import body
from .body import SIDE_SIGN, SIDES, Vec3, numbers
from .mjcf import DECORATION

_SKIN, _HAIR, _EYES = "0.87 0.68 0.53 1", "0.3 0.2 0.15 1", "0.15 0.11 0.1 1"
_SHIRT, _TROUSERS, _SHOES, _SOLES = "0.82 0.36 0.27 1", "0.22 0.28 0.4 1", "0.93 0.91 0.87 1", "0.55 0.42 0.3 1"


def dress(segments: dict[str, Element]) -> Element:
    """Adds geoms to the bodies, and returns the `asset` that they need."""

    def solid(segment: str, shape: str, centre: Vec3, size: Vec3, colour: str) -> None:
        SubElement(
            segments[segment], "geom", DECORATION, type=shape, pos=numbers(centre), size=numbers(size), rgba=colour
        )

    def limb(segment: str, start: Vec3, end: Vec3, radius: float, colour: str) -> None:
        ends = numbers([start, end])
        SubElement(
            segments[segment], "geom", DECORATION, type="capsule", fromto=ends, size=numbers(radius), rgba=colour
        )

    limb("pelvis", (0, -0.055, 0), (0, 0.055, 0), body.PELVIS_RADIUS, _TROUSERS)
    solid("pelvis", "ellipsoid", (0, 0, 0.1), (0.098, 0.137, 0.12), _SHIRT)
    solid("chest", "ellipsoid", (0, 0, 0.08), (0.097, 0.134, 0.2), _SHIRT)
    solid("chest", "ellipsoid", (0.003, 0, 0.22), (0.108, 0.158, 0.17), _SHIRT)
    limb("chest", (-0.005, -0.15, 0.318), (-0.005, 0.15, 0.318), 0.06, _SHIRT)
    limb("head", (0, 0, -0.03), (0.005, 0, 0.07), 0.041, _SKIN)
    solid("head", "ellipsoid", (0.018, 0, 0.135), (0.09, 0.079, 0.11), _SKIN)
    solid("head", "ellipsoid", (-0.004, 0, 0.172), (0.1, 0.089, 0.086), _HAIR)
    solid("head", "ellipsoid", (0.105, 0, 0.122), (0.013, 0.011, 0.018), _SKIN)
    for side, sign in zip(SIDES, SIDE_SIGN.tolist()):
        solid("head", "ellipsoid", (0.097, 0.031 * sign, 0.146), (0.006, 0.008, 0.01), _EYES)
        solid("head", "ellipsoid", (0.01, 0.078 * sign, 0.13), (0.014, 0.008, 0.022), _SKIN)
        limb(f"{side}_arm", (0, 0, -0.005), (0, 0, -0.13), 0.051, _SHIRT)
        limb(f"{side}_arm", (0, 0, -0.1), (0, 0, -body.UPPER_ARM), 0.041, _SHIRT)
        limb(f"{side}_forearm", (0, 0, 0), (0, 0, -0.09), 0.039, _SHIRT)
        limb(f"{side}_forearm", (0, 0, -0.08), (0, 0, -body.FOREARM + 0.01), 0.027, _SKIN)
        solid(f"{side}_hand", "ellipsoid", (0, 0, -0.08), (0.041, 0.019, 0.088), _SKIN)
        limb(f"{side}_hand", (0.02, 0, -0.035), (0.048, -0.004 * sign, -0.09), 0.012, _SKIN)
        limb(f"{side}_thigh", (0, 0, -0.02), (0, 0, -body.THIGH), 0.057, _TROUSERS)
        solid(f"{side}_thigh", "ellipsoid", (0, 0, -0.13), (0.076, 0.074, 0.25), _TROUSERS)
        limb(f"{side}_shin", (0, 0, 0), (0, 0, -0.35), 0.045, _TROUSERS)
        solid(f"{side}_shin", "ellipsoid", (-0.003, 0, -0.1), (0.057, 0.055, 0.19), _TROUSERS)
        limb(f"{side}_foot", (0, 0, 0.03), (0, 0, -0.02), 0.034, _SHOES)
        solid(f"{side}_foot", "ellipsoid", (0.05, 0, -0.045), (0.12, 0.046, 0.035), _SHOES)
        solid(f"{side}_foot", "ellipsoid", (-0.005, 0, -0.032), (0.066, 0.043, 0.046), _SHOES)
        solid(f"{side}_foot", "box", (0.048, 0, -0.07), (0.116, 0.041, 0.01), _SOLES)
    return Element("asset")
