"""Reads FBX 7, binary or text, and FBX 6 as text."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller.arrays import Array
from ..controller.errors import InputError
from .armature import Armature, Joint, Local, chosen_take, frame_times
from .fbx_records import Record, read_records

_SECOND = 46186158000  # ticks
_ORDERS = ("xyz", "xzy", "yzx", "yxz", "zxy", "zyx", "xyz")  # by the number that stands for each
_SLOTS = {"T": "Lcl Translation", "R": "Lcl Rotation", "S": "Lcl Scaling"}
_KEY = re.compile(r"(-?\d+),\s*([-+.\deE]+),\s*[LUC]\b")  # of version 6: a time, a value, and how to interpolate
_GLIMPSED = 24  # curves, for the rate of their keys

Curve = Callable[[], tuple[Array, Array]]  # times [s] and values
Curves = dict[tuple[str, str, str], Curve]  # by model, slot and axis


def _properties(record: Record) -> dict[str, list[str]]:
    new, old = record["Properties70"].children, record["Properties60"].children
    return {p.values[0]: p.values[4:] for p in new} | {p.values[0]: p.values[3:] for p in old}


def _name(record: Record) -> str:
    """A text file writes the class before it."""
    named = next(value for value in record.values if isinstance(value, str) and not value.isdecimal())
    return named.split("::", 1)[-1]


def _keys_7(curve: Record) -> tuple[Array, Array]:
    return curve["KeyTime"].array / _SECOND, curve["KeyValueFloat"].array


def _take_7(file: Record, links: list[list[str]], take: str | None) -> tuple[Curves, float, float]:
    objects = {str(record.values[0]): record for record in file["Objects"].children if record.name.startswith("Anim")}
    inside: dict[str, list[tuple[str, str]]] = {}
    for child, parent, *slot in links:
        inside.setdefault(parent, []).append((child, "".join(slot)))
    targets = {child: (parent, slot[0]) for child, parent, *slot in links if slot and slot[0] in _SLOTS.values()}
    takes = [
        (
            _name(stack),
            {
                (*targets[node], axis[-1]): partial(_keys_7, objects[curve])
                for layer, _ in inside.get(str(stack.values[0]), [])[::-1]  # the base layer has the last word
                for node, _ in inside.get(layer, [])
                for curve, axis in inside.get(node, [])
                if node in targets and axis
            },
        )
        for stack in file["Objects"].all("AnimationStack")
    ]
    takes = [(name, curves) for name, curves in takes if curves]
    curves: Curves = dict(takes[chosen_take([name for name, _ in takes], take)][1])
    ends = np.concatenate([curve()[0][[0, -1]] for curve in curves.values() if len(curve()[0])])
    return curves, ends.min(), ends.max()


def _keys_6(channel: Record) -> tuple[Array, Array]:
    times, values = np.array(_KEY.findall(channel["Key"].text), float).reshape(-1, 2).T
    return times / _SECOND, values


def _take_6(file: Record, take: str | None) -> tuple[Curves, float, float]:
    takes = [record for record in file["Takes"].all("Take") if record["Model"].children]
    chosen = takes[chosen_take([_name(record) for record in takes], take)]
    curves: Curves = {
        (model.values[0], _SLOTS[slot.values[0]], axis.values[0]): partial(_keys_6, axis)
        for model in chosen.all("Model")
        for slot in model["Channel"].all("Channel")
        for axis in slot.all("Channel")
        if slot.values[0] in _SLOTS
    }
    first, last = np.array(chosen["LocalTime"].values, float) / _SECOND
    return curves, first, last


def _local(model: Record, curves: Curves, times: Array) -> Local:
    """FBX turns and scales about pivots, and turns between a pre-rotation and a post-rotation."""
    given = _properties(model)

    def vector(name: str, otherwise: float = 0) -> Array:
        return np.array(given.get(name, [otherwise] * 3)[:3], float)

    def animated(slot: str, otherwise: float = 0) -> Array:
        rows = np.tile(vector(slot, otherwise), (len(times) + 1, 1))
        for column, axis in enumerate("XYZ"):
            if (curve := curves.get((str(model.values[0]), slot, axis))) and len((keys := curve())[0]):
                rows[1:, column] = np.interp(times, *keys)
        return rows

    order = _ORDERS[int(given.get("RotationOrder", [0])[0])]
    before, after = (Rotation.from_euler("xyz", vector(name), degrees=True) for name in ("PreRotation", "PostRotation"))
    turn = Rotation.from_euler(order, animated(_SLOTS["R"])[:, ["xyz".index(axis) for axis in order]], degrees=True)
    rotation, scale, pivot = before * turn * after.inv(), animated(_SLOTS["S"], 1), vector("RotationPivot")
    inner = vector("ScalingOffset") + (1 - scale) * vector("ScalingPivot") - pivot
    return Local(animated(_SLOTS["T"]) + vector("RotationOffset") + pivot + rotation.apply(inner), rotation, scale)


def read_fbx(data: bytes, take: str | None) -> Armature:
    file = read_records(data)
    if not (models := list(file["Objects"].all("Model"))):
        raise InputError("it is not FBX, or has no joints")
    links = [[str(value) for value in link.values[1:]] for link in file["Connections"].children]
    is_7 = bool(file["Connections"]["C"].values)
    curves, first, last = _take_7(file, links, take) if is_7 else _take_6(file, take)
    turning = (curve()[0] for (_, slot, _), curve in curves.items() if slot == _SLOTS["R"])
    times, rate = frame_times(islice((keys for keys in turning if len(keys) > 2), _GLIMPSED), first, last)
    index = {str(model.values[0]): number for number, model in enumerate(models)}
    parents = {child: index[parent] for child, parent, *slot in links if parent in index and not slot}
    settings = _properties(file["GlobalSettings"]) | _properties(file["Objects"]["GlobalSettings"])
    up = np.eye(3)[int(settings.get("UpAxis", [1])[0])] * int(settings.get("UpAxisSign", [1])[0])
    joints = [Joint(_name(m), parents.get(str(m.values[0])), partial(_local, m, curves, times)) for m in models]
    return Armature(joints, rate, up)
