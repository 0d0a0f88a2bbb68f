"""From free text to one of the things that can be done with an object (IMoS). There is no table of synonyms."""

from functools import cache, lru_cache

import numpy as np
from safetensors.numpy import load_file
from scipy.special import softmax

from .arrays import Array
from .errors import Unavailable
from .language import language
from .motion.handling import GESTURES
from .network import weights
from .skills import Cause, Failure

INTENTS = tuple(GESTURES)
_USUAL = {"cup": "drink", "bottle": "drink", "phone": "call", "book": "read"}
_LEAST_CHANCE = 0.45  # that the words mean the likeliest intent, and not another or none of them


@cache
def _reader() -> dict[str, Array]:
    return load_file(weights("intents"))


def chances(texts: list[str]) -> Array:
    """Of each intent, and lastly of none."""
    return softmax(language().centred(texts) @ _reader()["weight"].T + _reader()["bias"], -1)


@lru_cache(maxsize=1024)
def _meant(text: str) -> tuple[str, bool]:
    """The nearest intent, and whether it is near enough."""
    (row,) = chances([text])
    return INTENTS[int(np.argmax(row[:-1]))], bool(row[:-1].max() >= _LEAST_CHANCE)


def intent_of(text: str | None, kind: str, loose: bool) -> str:
    """With no words, what is usually done with such a thing."""
    if not text:
        return _USUAL.get(kind, "inspect" if loose else "switch_on")
    if (name := "_".join(text.lower().split())) in INTENTS:
        return name
    try:
        nearest, near_enough = _meant(" ".join(text.split()))
    except Unavailable:
        raise Failure(
            Cause.NO_AFFORDANCE, f"without the text model, an intent is one of {', '.join(INTENTS)}"
        ) from None
    if not near_enough:
        raise Failure(Cause.NO_AFFORDANCE, f'"{text[:60]}" is like no intent known; the nearest is {nearest}')
    return nearest
