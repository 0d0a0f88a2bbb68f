"""Dataclasses and named tuples as bytes, exactly, and back by their type hints. Nothing that is read is ever run.

The bytes are a safetensors file: the arrays, and one JSON document that refers to them. A field that the bytes lack
gets its default, and one that the class no longer has is dropped.
"""

import json
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save
from scipy.spatial.transform import Rotation

from ..controller.arrays import Array
from ..controller.documents import Record
from ..controller.errors import InputError
from ..controller.script import STORED

FORMAT = 1
_COLLECTIONS = (tuple, list, set, frozenset)


@cache
def _hints(kind: Any) -> dict[str, Any]:
    """The fields of a dataclass or a named tuple. Anything else has none."""
    names = [field.name for field in fields(kind) if field.init] if is_dataclass(kind) else getattr(kind, "_fields", ())
    hints = get_type_hints(kind) if names else {}
    return {name: hints[name] for name in names}


def _fits(data: Any, hint: Any) -> bool:
    """Whether this side of a union can be what was packed."""
    kind = get_origin(hint) or hint
    if not isinstance(kind, type):
        return False
    if isinstance(data, dict):
        return issubclass(kind, Record) or bool(data.keys() & _hints(kind))
    return kind in _COLLECTIONS if isinstance(data, list) else issubclass(kind, Enum)


class Packer:
    """`shared` are objects that both sides have, such as a scene: only their places in the list are stored."""

    def __init__(self, shared: Sequence[object] = ()) -> None:
        self._shared, self._places = shared, {id(thing): place for place, thing in enumerate(shared)}

    def pack(self, value: Any) -> bytes:
        arrays: dict[int, tuple[str, Array]] = {}
        document = json.dumps({"format": FORMAT, "value": self._plain(value, arrays)}, separators=(",", ":"))
        tensors = {name: np.asarray(array, order="C") for name, array in arrays.values()}
        return save(tensors | {"document": np.frombuffer(document.encode(), np.uint8)})

    def unpack(self, data: bytes, hint: Any, source: str) -> Any:
        try:
            arrays = load(data)
            document = json.loads(arrays["document"].tobytes())
            if document["format"] <= FORMAT:
                return self._built(document["value"], hint, arrays)
        except (SafetensorError, LookupError, TypeError, ValueError) as error:
            raise InputError(f"{source} is damaged, or from another version of playact: {error}") from None
        raise InputError(f"{source} was written by a newer playact. Upgrade to open it.")

    def _plain(self, value: Any, arrays: dict[int, tuple[str, Array]]) -> Any:
        if id(value) in self._places:
            return {"$": ["shared", self._places[id(value)]]}
        if isinstance(value, np.ndarray):
            return {"$": ["array", arrays.setdefault(id(value), (str(len(arrays)), value))[0]]}
        if isinstance(value, np.number | np.bool):  # its type decides the precision of what is computed from it
            return {"$": ["scalar", [value.dtype.name, value.item()]]}
        if isinstance(value, Enum):
            return value.value
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, Rotation):
            return {"$": ["rotation", self._plain(value.as_quat(), arrays)]}
        if isinstance(value, slice):
            return {"$": ["slice", self._plain([value.start, value.stop, value.step], arrays)]}
        if isinstance(value, dict):
            return {"$": ["items", self._plain(list(value.items()), arrays)]}
        if isinstance(value, Record):
            return value.plain()
        if names := _hints(type(value)):
            return {name: self._plain(getattr(value, name), arrays) for name in names}
        if isinstance(value, _COLLECTIONS):
            return [
                self._plain(item, arrays) for item in (sorted(value) if isinstance(value, set | frozenset) else value)
            ]
        raise TypeError(f"a {type(value).__name__} can't be stored")

    def _built(self, data: Any, hint: Any, arrays: dict[str, Array]) -> Any:
        if data is None:
            return None
        sides = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
        match data:
            case {"$": ["shared", place]}:
                return self._shared[place]
            case {"$": ["array", name]}:
                return arrays[name]
            case {"$": ["scalar", [kind, number]]}:
                return np.dtype(kind).type(number)
            case {"$": ["rotation", quaternion]}:
                return Rotation(self._built(quaternion, Any, arrays), normalize=False)
            case {"$": ["slice", limits]}:
                return slice(*self._built(limits, Any, arrays))
            case {"$": ["items", items]}:
                pair = next((get_args(side) for side in sides if len(get_args(side)) == 2), (Any, Any))
                return dict(self._built(items, list[tuple[*pair]], arrays))
        hint = next((side for side in sides if _fits(data, side)), Any)
        kind, inner = get_origin(hint) or hint, get_args(hint) or (Any,)
        if isinstance(data, list):
            inner = inner[:1] * len(data) if len(inner) == 1 or inner[-1] is ... else inner
            return (list if kind is Any else kind)(self._built(item, of, arrays) for item, of in zip(data, inner))
        if not isinstance(data, dict):
            return data if kind is Any else kind(data)
        if issubclass(kind, Record):
            return kind.model_validate(data, context=STORED)
        return kind(**{name: self._built(data[name], of, arrays) for name, of in _hints(kind).items() if name in data})
