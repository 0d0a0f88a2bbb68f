"""The mannequin that is drawn in place of the collision shapes. It has no mass, and touches nothing."""

from functools import cache
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from .body import PREFIX, SIDE_SIGN, SIDES, Vec3, numbers
from .mjcf import DECORATION

_SKIN, _HAIR, _EYES, _LIPS = "0.89 0.7 0.56 1", "0.31 0.2 0.14 1", "0.15 0.11 0.1 1", "0.7 0.42 0.36 1"
_SHIRT, _TRIM, _TROUSERS = "0.84 0.38 0.29 1", "0.95 0.9 0.8 1", "0.24 0.31 0.45 1"
_SHOES, _SOLES = "0.95 0.93 0.89 1", "0.62 0.47 0.33 1"
_AROUND = 16  # vertices in a ring
_DOME = (0, 0, 0.003)  # how far each end bulges [m]

# Each form is a stack of ellipses, from the bottom: (z, centre x, half depth, half width) [mm]. Where two meet at a
# joint, both end in the same ball around it, so that no gap or lump shows as it bends.
# fmt: off
_FORMS = {
    "hips": [(-98, -10, 40, 90), (-60, -14, 86, 150), (10, -8, 100, 160), (90, 0, 88, 130)],
    "waist": [(48, -2, 108, 156), (62, -2, 106, 153), (150, 0, 94, 130), (205, 0, 86, 118), (240, 0, 40, 50)],
    "torso": [(-90, 0, 40, 50), (-55, 0, 86, 118), (0, 0, 95, 131), (110, 3, 101, 138), (220, 6, 113, 158),
              (300, -2, 96, 180), (352, -4, 72, 226), (386, -6, 60, 120), (406, -4, 46, 50)],
    "sleeve": [(-322, 0, 18, 18), (-300, 0, 41, 41), (-250, 0, 42, 42), (-70, 0, 52, 48), (8, 0, 52, 48),
               (32, 0, 22, 20)],
    "forearm": [(-215, 0, 31, 30), (-190, 0, 34, 33), (-60, 0, 43, 42), (20, 0, 41, 41), (42, 0, 18, 18)],
    "thigh": [(-466, 0, 24, 24), (-438, 0, 55, 54), (-370, 0, 56, 55), (-130, 0, 79, 73), (20, 0, 84, 72),
              (70, 0, 40, 34)],
    "shin": [(-362, 0, 43, 42), (-345, 0, 43, 42), (-120, -5, 57, 53), (28, 0, 55, 54), (56, 0, 24, 24)],
    "head": [(28, 48, 26, 24), (62, 30, 72, 62), (135, 14, 94, 82), (205, 10, 88, 77), (243, 8, 40, 36)],
    "hair": [(62, -38, 40, 52), (110, -24, 76, 88), (165, -6, 99, 93), (205, 12, 103, 88), (245, 12, 74, 64),
             (260, 8, 28, 24)],
    # The shoe is stacked from heel to toe, so its "x" is downwards.
    "shoe": [(-72, 46, 20, 20), (-55, 32, 42, 41), (10, 28, 46, 44), (70, 48, 27, 48), (140, 54, 20, 44),
             (170, 58, 12, 20)],
}
# fmt: on


@cache
def _mesh(form: str) -> dict[str, str]:
    """The outline's corners are cut once (Chaikin), and its ends closed."""
    given = np.array(_FORMS[form]) / 1000
    cut = np.stack([0.75 * given[:-1] + 0.25 * given[1:], 0.25 * given[:-1] + 0.75 * given[1:]], 1).reshape(-1, 4)
    z, x, depth, width = np.r_[given[:1], cut, given[-1:]].T[..., None]
    turn = np.arange(_AROUND) * 2 * np.pi / _AROUND
    rings = np.stack(np.broadcast_arrays(x + depth * np.cos(turn), width * np.sin(turn), z), -1)
    vertices = np.r_[rings.reshape(-1, 3), rings[[0, -1]].mean(1) + np.outer([-1, 1], _DOME)]
    grid = np.arange(len(vertices) - 2).reshape(-1, _AROUND)
    grid = np.r_[np.full((1, _AROUND), len(vertices) - 2), grid, np.full((1, _AROUND), len(vertices) - 1)]
    beside = np.roll(grid, -1, 1)
    faces = np.stack([grid[:-1], beside[:-1], beside[1:], grid[:-1], beside[1:], grid[1:]], -1).reshape(-1, 3)
    faces = faces[(faces != np.roll(faces, 1, 1)).all(1)]
    return {"name": PREFIX + form, "vertex": numbers(vertices.round(4) + 0.0), "face": numbers(faces)}


def dress(segments: dict[str, Element]) -> Element:
    """Adds geoms to the bodies, and returns the `asset` that they need."""

    def add(segment: str, shape: str, colour: str, **attributes: str) -> None:
        SubElement(segments[segment], "geom", DECORATION | attributes, type=shape, rgba=colour)

    def form(segment: str, name: str, colour: str, **attributes: str) -> None:
        add(segment, "mesh", colour, mesh=PREFIX + name, **attributes)

    def blob(segment: str, centre: Vec3, size: Vec3, colour: str) -> None:
        add(segment, "ellipsoid", colour, pos=numbers(centre), size=numbers(size))

    def rod(segment: str, start: Vec3, end: Vec3, radius: float, colour: str, shape: str = "capsule") -> None:
        add(segment, shape, colour, fromto=numbers([start, end]), size=numbers(radius))

    form("pelvis", "hips", _TROUSERS)
    form("pelvis", "waist", _SHIRT)
    form("chest", "torso", _SHIRT)
    rod("chest", (-0.002, 0, 0.388), (-0.004, 0, 0.416), 0.059, _TRIM, "cylinder")
    rod("head", (0, 0, -0.01), (0.005, 0, 0.08), 0.041, _SKIN)
    form("head", "head", _SKIN)
    form("head", "hair", _HAIR)
    blob("head", (0.104, 0, 0.114), (0.013, 0.011, 0.015), _SKIN)
    for side, sign in zip(SIDES, SIDE_SIGN.tolist()):
        blob("head", (0.095, 0.032 * sign, 0.137), (0.006, 0.0075, 0.0105), _EYES)
        rod("head", (0.1, 0.021 * sign, 0.16), (0.089, 0.046 * sign, 0.161), 0.0025, _HAIR)
        rod("head", (0.103, 0, 0.082), (0.099, 0.018 * sign, 0.087), 0.003, _LIPS)
        blob("head", (0.018, 0.08 * sign, 0.125), (0.014, 0.008, 0.02), _SKIN)
        form(f"{side}_arm", "sleeve", _SHIRT)
        form(f"{side}_forearm", "forearm", _SHIRT)
        rod(f"{side}_forearm", (0, 0, -0.205), (0, 0, -0.228), 0.033, _TRIM, "cylinder")
        rod(f"{side}_forearm", (0, 0, -0.22), (0, 0, -0.25), 0.023, _SKIN)
        blob(hand := f"{side}_hand", (0, 0, -0.058), (0.04, 0.019, 0.062), _SKIN)
        rod(hand, (0.02, -0.003 * sign, -0.035), (0.052, -0.005 * sign, -0.085), 0.0115, _SKIN)
        for ahead, tip in ((0.024, -0.148), (0.008, -0.155), (-0.008, -0.15), (-0.024, -0.136)):
            rod(hand, (ahead, 0, -0.08), (ahead * 1.15, -0.005 * sign, tip), 0.0098, _SKIN)
        form(f"{side}_thigh", "thigh", _TROUSERS)
        form(f"{side}_shin", "shin", _TROUSERS)
        rod(f"{side}_foot", (0, 0, 0.04), (0, 0, -0.01), 0.031, _SKIN)
        form(f"{side}_foot", "shoe", _SHOES, zaxis="1 0 0")
        blob(f"{side}_foot", (0.05, 0, -0.069), (0.124, 0.051, 0.011), _SOLES)
    asset = Element("asset")
    for name in _FORMS:
        SubElement(asset, "mesh", _mesh(name), smoothnormal="true", inertia="shell")
    return asset
