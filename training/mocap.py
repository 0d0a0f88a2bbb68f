"""Reads a performer from a BVH, FBX or glTF file: the parts of the body through time, with Z up, at our size."""

import lzma
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.arrays import UP, Array, unit
from ..controller.errors import InputError
from .anatomy import find_parts
from .armature import MAX_BYTES, Y_UP, Armature, Track
from .bvh import read_bvh
from .fbx import read_fbx
from .gltf import read_gltf
from .mapping import AXES, Mapping

Parts = dict[str, Track]  # by the names of `mapping.PARTS`
_DIRECTIONS = np.r_[np.eye(3), -np.eye(3)]  # of the AXES
_FROM_Y_UP = Rotation.from_matrix([[0, 0, 1], [1, 0, 0], [0, 1, 0]])
_UNITS = {"metres": 1, "decimetres": 0.1, "inches": 0.0254, "centimetres": 0.01, "millimetres": 0.001}
_BUILDS = 0.7, 1.25  # the least and the most that a grown performer's legs are of the character's
_FEWEST_FRAMES = 3
_FLOOR = -0.05, 0.2  # between which the lowest joint then is [m]
_LEAP, _SUDDEN = 0.1, 4  # from a first frame that is no part of the motion: [m], and against the next steps
_STRAIGHT, _ASYMMETRY = 0.92, 0.03  # in a rest pose: the cosine from upright of legs and trunk, and [m]
_DAMAGE = (LookupError, ValueError, TypeError, AttributeError, StopIteration, RecursionError, struct.error, zlib.error)


@dataclass(frozen=True)
class Performer:
    parts: Parts
    rest: Parts | None  # standing straight
    left_out: Parts | None  # the first frame, if it was no part of the motion
    fps: float
    findings: dict[str, str]  # what was worked out, in words
    joints: dict[str, str]  # the file's name for each part


def span(parts: Parts, start: str, end: str) -> Array:
    return parts[end].position - parts[start].position


def middle(parts: Parts, part: str) -> Array:
    return (parts[f"left_{part}"].position + parts[f"right_{part}"].position) / 2


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Joints are decoded as they are needed, so damage may show at any stage."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except (*_DAMAGE, lzma.LZMAError, EOFError) as error:
        raise InputError(f"{path}: it is damaged ({type(error).__name__}: {str(error)[:200]}).") from None


def read_armature(path: Path, take: str | None = None) -> Armature:
    packed = path.suffix.lower() == ".xz"
    if (kind := (path.with_suffix("") if packed else path).suffix.lower()) not in (".bvh", ".fbx", ".glb", ".gltf"):
        raise InputError("a clip is a .bvh, .fbx, .glb or .gltf file")
    with (lzma.open if packed else open)(path, "rb") as file:
        if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
            raise InputError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
    if kind == ".bvh":
        return read_bvh(data)
    return read_fbx(data, take) if kind == ".fbx" else read_gltf(data, path.parent, take)


def _split(parts: Parts) -> tuple[Parts, Parts]:
    """The first row, and the others."""
    first, others = ({name: track.at(rows) for name, track in parts.items()} for rows in (slice(1), slice(1, None)))
    return first, others


def _with_z_up(parts: Parts, up: Array) -> Parts:
    turn = _FROM_Y_UP * Rotation.align_vectors(Y_UP, up)[0]
    return {name: Track(turn.apply(position), turn * rotation) for name, (position, rotation) in parts.items()}


def _standing_axis(still: Parts) -> Array | None:
    """Which way is up in one frame, if it is a rest pose: straight, and the same on both sides."""
    legs, trunk = (middle(still, a)[0] - middle(still, b)[0] for a, b in (("hip", "ankle"), ("shoulder", "hip")))
    up = _DIRECTIONS[(_DIRECTIONS @ (legs + trunk)).argmax()]
    left = unit(span(still, "right_hip", "left_hip")[0])
    skew = [np.cross(span(still, f"right_{part}", f"left_{part}")[0], left) for part in ("wrist", "ankle")]
    straight = min(legs @ up / (body.THIGH + body.SHIN), unit(trunk) @ up) > _STRAIGHT
    return up if straight and np.linalg.norm(skew, axis=1).max() < _ASYMMETRY else None


def _up_axis(parts: Parts, stated: Array | None, at_rest: Array | None) -> Array:
    """The way that the body mostly points, unless it lies on a floor that the file's own axis accounts for."""
    along = _DIRECTIONS[(_DIRECTIONS @ (middle(parts, "shoulder") - middle(parts, "ankle")).mean(0)).argmax()]
    points = np.stack([track.position for track in parts.values()])

    def on_floor(up: Array) -> bool:
        lowest = (points @ up).min(0)
        return bool(_FLOOR[0] < np.median(lowest) < _FLOOR[1])

    claimed = stated if stated is not None else at_rest if at_rest is not None else Y_UP
    # Someone who stands near the origin is as near to every plane through it as someone who lies.
    contradicted = at_rest is not None and along @ at_rest > 0 and on_floor(along)
    agreed = at_rest is not None and stated is not None and stated @ at_rest > 0
    aloft = agreed and not on_floor(along)  # swimming, or flying
    return claimed if not claimed @ along and (aloft or (on_floor(claimed) and not contradicted)) else along


def _begins_apart(parts: Parts) -> bool:
    points = np.stack([track.position[:8] for track in parts.values()])
    steps = np.linalg.norm(np.diff(points, axis=1), axis=-1).max(0)
    return bool(steps[0] > max(_LEAP, _SUDDEN * np.median(steps[1:])))


def _scale(parts: Parts) -> float:
    """From the file's units to the character's size. What the file states of them is often wrong."""
    thigh, shin = (
        np.median(np.linalg.norm(span(parts, f"left_{a}", f"left_{b}"), axis=1))
        for a, b in (("hip", "knee"), ("knee", "ankle"))
    )
    if not 0.5 * shin < thigh < 2 * shin:
        raise InputError(
            f"its thigh is {thigh:.3g} long and its shin {shin:.3g}. Name those joints in a file for --mapping"
        )
    return float((body.THIGH + body.SHIN) / (thigh + shin))


def _check_sides(parts: Parts) -> None:
    left = unit(span(parts, "right_hip", "left_hip"))
    bends = [np.cross(span(parts, f"{s}_hip", f"{s}_knee"), span(parts, f"{s}_knee", f"{s}_ankle")) for s in body.SIDES]
    if (np.mean(bends, 0) * left).sum(1).mean() < -0.2 * body.THIGH * body.SHIN:
        raise InputError(
            "its knees bend backwards, so left and right seem swapped. Name the joints in a file for --mapping"
        )
    if (span(parts, "right_shoulder", "left_shoulder") * left).sum(1).mean() < 0:
        raise InputError("its left arm is on the side of its right leg. Name the joints in a file for --mapping")


def read_performer(path: Path, mapping: Mapping, take: str | None = None) -> Performer:
    with _blaming(path):
        armature = read_armature(path, take)
        joints = find_parts(armature, mapping.joints)
        tracks = armature.tracks(joints.values())
        if len(tracks[joints["pelvis"]].position) <= _FEWEST_FRAMES:
            raise InputError("it is a pose, not a motion")
        if not all(np.isfinite(track.position).all() for track in tracks.values()):
            raise InputError("some of its numbers are not finite")
        scale = _scale({part: tracks[joint] for part, joint in joints.items()})
        parts = {part: Track(tracks[joint].position * scale, tracks[joint].rotation) for part, joint in joints.items()}
        (own, parts), first = _split(parts), None
        if _begins_apart(parts):
            first, parts = _split(parts)
        _check_sides(parts)
    stills = {"the first frame, which is left out": first, "the file's own": own}
    upright = [(what, one, up) for what, one in stills.items() if one and (up := _standing_axis(one)) is not None]
    what, still, still_up = upright[0] if upright else ("none in the file, so from the bones' axes", None, None)
    up = _DIRECTIONS[AXES.index(mapping.up)] if mapping.up else _up_axis(parts, armature.up, still_up)
    usual = (name for name, metres in _UNITS.items() if _BUILDS[0] < metres / scale < _BUILDS[1])
    findings = {
        "units": next(usual, f"about {scale:.3g} m"),
        "up": AXES[(_DIRECTIONS @ up).argmax()],
        "rest pose": what,
    }
    rest = _with_z_up(still, still_up if still_up is not None else UP) if still else None
    names = {part: armature.joints[joint].name for part, joint in joints.items()}
    left_out = first and _with_z_up(first, up)
    return Performer(_with_z_up(parts, up), rest, left_out, mapping.fps or armature.fps, findings, names)
