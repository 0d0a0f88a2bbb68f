"""Results that are slow to work out, kept on disk under a hash of whatever they were worked out from."""

import json
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..arrays import Array
from ..text import cache_folder

_MOST_BYTES = 2_000_000_000  # in all; what was used longest ago goes first


class Entry(NamedTuple):
    facts: Any  # anything that JSON can hold
    arrays: dict[str, Array]


def digest(*parts: object) -> str:
    """Of bytes and arrays by their content, and of anything else as it prints."""
    total = sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            part = repr((part.dtype.str, part.shape)).encode() + part.tobytes()
        total.update(sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest())
    return total.hexdigest()


@cache
def _version() -> str:
    """Changes with the controller's code and weights, so that no stale result is ever read."""
    root = Path(__file__).parents[1]
    return digest(*(path.read_bytes() for path in sorted([*root.rglob("*.py"), *root.glob("weights/*.safetensors")])))


def remembered(key: tuple, work: Callable[[], Entry], holds: Callable[[Entry], bool] = lambda _: True) -> Entry:
    """What `work` returns: from the disk, if it was stored under this key and still `holds`."""
    path = cache_folder() / "scenes" / digest(_version(), *key)
    with suppress(OSError, SafetensorError), safe_open(path, "numpy") as stored:
        entry = Entry(json.loads(stored.metadata()["facts"]), {name: stored.get_tensor(name) for name in stored.keys()})  # noqa: SIM118
        if holds(entry):
            os.utime(path)
            return entry
    entry = work()
    facts = json.dumps(entry.facts)
    with suppress(OSError):  # a full or read-only disk only costs time
        _make_room(path.parent)
        arrays = {name: np.ascontiguousarray(array) for name, array in entry.arrays.items()}
        draft = path.with_name(uuid.uuid4().hex)
        draft.write_bytes(save(arrays, {"facts": facts}))
        draft.replace(path)
    return Entry(json.loads(facts), entry.arrays)


@cache
def _make_room(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    total = 0
    for file in sorted(os.scandir(folder), key=lambda file: -file.stat().st_mtime):
        if (total := total + file.stat().st_size) > _MOST_BYTES:
            os.unlink(file)
