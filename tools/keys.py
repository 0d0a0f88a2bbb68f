"""The vectors that scripts are found by: CLIP's embedding of the summary (SIMS 3.1), joined to a sentence embedding.

Each half has length 1/√2, so the dot product of a key and a query is the mean of their two cosines.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save, save_file

from ..controller import sentences, text
from ..controller.arrays import Array, unit
from ..controller.folders import cache_folder, write_whole
from .shelves import SHIPPED

SHIPPED_KEYS = SHIPPED / "keys.safetensors"  # spares the first run from embedding them all


class Label(NamedTuple):
    """What is embedded of a script."""

    id: str
    summary: str
    style: str

    @property
    def digest(self) -> bytes:
        return sha256("\n".join((text.MODEL, sentences.MODEL, *self)).encode()).digest()[:16]


def _table(stored: dict[str, Array]) -> dict[bytes, Array]:
    return dict(zip(map(bytes, stored["digests"]), stored["keys"]))


def _tensors(table: dict[bytes, Array]) -> dict[str, Array]:
    digests = np.array([np.frombuffer(digest, np.uint8) for digest in table])
    return {"digests": digests, "keys": np.array([*table.values()], np.float16)}


@cache
def _shipped() -> dict[str, Array]:
    return load_file(SHIPPED_KEYS)


def _fused(clip: Array, sentence: Array, centre: Array) -> Array:
    """All of CLIP's sentences point much the same way, so they are taken from the `centre` of the shipped ones."""
    return np.c_[unit(clip - centre), sentence] / np.sqrt(2)


def _embedded(labels: Sequence[Label], centre: Array) -> dict[bytes, Array]:
    described = [f"{label.id.replace('_', ' ')}. {label.summary} {label.style}" for label in labels]
    keys = _fused(text.embed([label.summary for label in labels]), sentences.embed_sentences(described), centre)
    return dict(zip((label.digest for label in labels), keys.astype(np.float16)))


def script_keys(labels: Sequence[Label]) -> Array:
    """Each is worked out once, and kept in the cache folder."""
    known, centre = _table(_shipped()), _shipped()["centre"]
    path = cache_folder() / f"keys-{sha256(centre.tobytes()).hexdigest()[:12]}.safetensors"
    if any(label.digest not in known for label in labels):
        cached = _table(load_file(path)) if path.is_file() else {}
        if missing := [label for label in labels if label.digest not in known and label.digest not in cached]:
            cached |= _embedded(missing, centre)
            write_whole(path, save(_tensors(cached)))
        known |= cached
    return np.array([known[label.digest] for label in labels], np.float32)


@lru_cache(maxsize=64)
def query_key(query: str) -> Array:
    return _fused(text.embed([query]), sentences.embed_sentences([query]), _shipped()["centre"])[0]


def ship_keys(labels: Sequence[Label]) -> None:
    """Writes the shipped keys afresh, for when the shipped scripts have changed."""
    centre = text.embed([label.summary for label in labels]).mean(0)
    save_file(_tensors(_embedded(labels, centre)) | {"centre": centre}, SHIPPED_KEYS)
