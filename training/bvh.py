"""Reads BVH."""

import re
from functools import partial
from io import BytesIO, StringIO, TextIOWrapper

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller.arrays import Array
from ..controller.errors import InputError
from .armature import MAX_FRAMES, Armature, Joint, Local

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_ENTRY = re.compile(
    rf"\b(?:(?:ROOT|JOINT)\s+(?P<joint>[^{{}}\r\n]+?)\s*\{{|End\s+Site[^{{}}]*\{{|OFFSET(?P<offset>(?:\s+{_NUMBER}){{3}}(?!\S))|"
    r"CHANNELS\s+\d+(?P<channels>(?:\s+[XYZ](?:position|rotation|scale))*)|(?P<malformed>OFFSET|CHANNELS).*)|\}",
    re.IGNORECASE,
)
_MOTION = re.compile(rf"^\s*MOTION\s+Frames\s*:\s*(\d+)\s+Frame\s+Time\s*:\s*({_NUMBER})(?!\S)", re.I | re.MULTILINE)


def _local(offset: Array, channels: dict[str, Array], frames: int) -> Local:
    """A position channel takes the place of the offset."""
    position = [np.r_[at, channels.get(f"{axis}POSITION", np.full(frames, at))] for axis, at in zip("XYZ", offset)]
    turns = {name[0]: np.r_[0, values] for name, values in channels.items() if name.endswith("ROTATION")}
    turns = turns or {"X": np.zeros(frames + 1)}
    rotation = Rotation.from_euler("".join(turns), np.stack(list(turns.values()), -1), degrees=True)
    return Local(np.stack(position, -1), rotation, np.ones(3))


def _frames(text: str, stated: int, channels: int) -> Array:
    if max(stated, text.count("\n") // 2) > MAX_FRAMES:
        raise InputError(f"it has more than the limit of {MAX_FRAMES:,} frames")
    if not text.strip():
        raise InputError("it holds no frames")
    try:
        frames = np.loadtxt(StringIO(text), ndmin=2)
    except ValueError as error:
        raise InputError(
            f"its frames are not rows of {channels} numbers: {str(error).split(';')[0].rstrip('.')}"
        ) from None
    if frames.shape[1] != channels:
        raise InputError(f"its joints have {channels} channels, but its frames have {frames.shape[1]} numbers")
    if len(frames) < stated - 1:  # some programs count one too many
        raise InputError(f"it is cut short: it states {stated} frames, and holds {len(frames)}")
    return frames


def read_bvh(data: bytes) -> Armature:
    text = TextIOWrapper(BytesIO(data), "utf-8-sig", "replace").read()
    if not (motion := _MOTION.search(text)) or float(motion[2]) <= 0:
        raise InputError("it is not BVH in UTF-8, with `MOTION`, `Frames:` and a `Frame Time:` above 0")
    names: list[tuple[str, int | None]] = []
    offsets, channels, stack = {}, {}, []
    for entry in _ENTRY.finditer(text, 0, motion.start()):
        if entry["malformed"] or not (stack or entry["joint"]):
            raise InputError(
                f'line {text.count(chr(10), 0, entry.start()) + 1}, "{entry[0].strip()}", is not valid BVH'
            )
        if entry[0] == "}":
            stack.pop()
        elif entry["offset"]:
            offsets[stack[-1]] = np.array(entry["offset"].split(), float)
        elif entry["channels"] is not None:
            channels[stack[-1]] = entry["channels"].upper().split()
        else:
            names.append((entry["joint"] or f"{names[stack[-1]][0]} end", stack[-1] if stack else None))
            stack.append(len(names) - 1)
    if stack:
        raise InputError(f"the braces of joint {names[stack[-1]][0]} are not closed")
    frames = _frames(text[motion.end() :], int(motion[1]), sum(map(len, channels.values())))
    columns = iter(frames.T)
    values = {joint: {name: next(columns) for name in own} for joint, own in channels.items()}
    joints = [
        Joint(name, parent, partial(_local, offsets.get(joint, np.zeros(3)), values.get(joint, {}), len(frames)))
        for joint, (name, parent) in enumerate(names)
    ]
    return Armature(joints, round(1 / float(motion[2]), 2), None)
