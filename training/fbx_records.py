"""The tree of records in an FBX file, binary or text. Values are decoded only when they are asked for."""

import re
import struct
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from ..controller.errors import InputError
from .armature import MAX_BYTES, MAX_DEPTH

_TYPES = {"Y": "<i2", "C": "u1", "I": "<i4", "F": "<f4", "D": "<f8", "L": "<i8", "B": "u1"}
_MAGIC, _VERSION_AT, _HEADER = b"Kaydara FBX Binary", 23, 27
_OLDEST_BINARY, _WIDE = 7000, 7500  # from this version on, offsets take 64 bits
_LINE = re.compile(r"\n[ \t]*(?:([A-Za-z]\w*):|(\})|;)")
_VALUE = re.compile(r'"([^"]*)"|([^\s,"{]+)')
_UNNEEDED = ("Geometry", "Video", "Deformer")


@dataclass
class Record:
    name: str
    decode: Callable[[], list[Any]] = list
    children: list["Record"] = field(default_factory=list)
    text: str = ""  # of its values, in a text file

    @cached_property
    def values(self) -> list[Any]:
        """In a text file, all are strings."""
        return [quoted or bare for quoted, bare in _VALUE.findall(self.text)] if self.text else self.decode()

    def all(self, name: str) -> Iterator["Record"]:
        return (child for child in self.children if child.name == name)

    def __getitem__(self, name: str) -> "Record":
        """An empty one, if there is none."""
        return next(self.all(name), Record(name))

    @property
    def array(self) -> Any:
        return np.array(self["a"].values if self.text else self.values[0], float)


def _values(data: bytes, at: int, count: int) -> list[Any]:
    values = []
    for _ in range(count):
        kind, at = chr(data[at]), at + 1
        if kind in "SR":
            at, start = at + 4 + struct.unpack_from("<I", data, at)[0], at + 4
            values.append(data[start:at].split(b"\0")[0].decode(errors="replace"))
        elif kind.isupper():
            value = np.frombuffer(data, _TYPES[kind], 1, at)
            values.append(value.item())
            at += value.nbytes
        else:
            _, packed, size = struct.unpack_from("<III", data, at)
            raw, at = data[at + 12 : at + 12 + size], at + 12 + size
            raw = zlib.decompressobj().decompress(raw, MAX_BYTES) if packed else raw
            values.append(np.frombuffer(raw, _TYPES[kind.upper()]))
    return values


def _binary(data: bytes, at: int, end: int, head: struct.Struct, depth: int) -> list[Record]:
    records = []
    while at < end and (fields := head.unpack_from(data, at))[0]:
        stop, count, size, length = fields
        if not at < stop <= end or depth > MAX_DEPTH:
            raise InputError("it is damaged, or cut short")
        at += head.size + length
        name = data[at - length : at].decode(errors="replace")
        children = [] if name in _UNNEEDED else _binary(data, at + size, stop, head, depth + 1)
        records.append(Record(name, partial(_values, data, at, count), children))
        at = stop
    return records


def _text(text: str) -> Record:
    stack, marks = [Record("")], list(_LINE.finditer(text))
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)]):
        if mark[1]:
            stack[-1].children.append(record := Record(mark[1], text=text[mark.end() : end].rstrip()))
            stack += [record] * record.text.endswith("{")
        elif mark[2] and len(stack) > 1:
            stack.pop()
    if len(stack) > 1:
        raise InputError("it is damaged, or cut short")
    return stack[0]


def read_records(data: bytes) -> Record:
    if not data.startswith(_MAGIC):
        return _text("\n" + data.decode("utf-8-sig", "replace"))
    if (version := struct.unpack_from("<I", data, _VERSION_AT)[0]) < _OLDEST_BINARY:
        raise InputError("it is binary FBX from before 2011. Export it again, as a later version or as text")
    return Record(
        "", children=_binary(data, _HEADER, len(data), struct.Struct("<QQQB" if version >= _WIDE else "<IIIB"), 0)
    )
