"""From free text to what is to be done with an object (IMoS). There is no table of synonyms.

A kernel regression on the words' embeddings says which intent they mean, and CLIP's also conditions the motion.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from .arrays import Array, unit
from .errors import Unavailable
from .motion.gestures import GESTURES
from .network import weights
from .scene.vocabulary import PORTABLE, kind_in, words
from .sentences import embed_sentences
from .skills import Cause, Failure
from .text import embed

INTENTS = tuple(GESTURES)
_USUAL = {"cup": "drink", "bottle": "drink", "food": "eat", "phone": "call", "book": "read", "tablet": "read"}
_USUAL |= {"kettle": "pour", "watering_can": "pour", "remote": "switch_on"}
NEAR = 0.15  # the least score of an intent. Words that taught it score about 1, and those for other deeds -0.5


class Intent(NamedTuple):
    name: str
    z: Array  # CLIP's embedding, as the gesture model takes it


def embedded(texts: Sequence[str]) -> dict[str, Array]:
    """By CLIP, and by MiniLM, which knows more verbs, and takes them for verbs after a subject."""
    lower = [text.lower() for text in texts]
    return {"clip": embed(lower), "sentence": embed_sentences([f"a person {text}" for text in lower])}


def keys(vectors: Mapping[str, Array], centres: Mapping[str, Array]) -> Array:
    """Unit vectors, in which each embedding has an equal part."""
    return unit(np.hstack([unit(rows - centres[f"centre.{model}"]) for model, rows in vectors.items()]))


def kernel(first: Array, second: Array) -> Array:
    return np.exp(first @ second.T - 1)


class Reader:
    def __init__(self, tensors: Mapping[str, Array]) -> None:
        self._tensors, self._known = tensors, unit(tensors["known"].astype(np.float32))

    def scores(self, vectors: Mapping[str, Array]) -> Array:
        """A row for each text, and a column for each intent."""
        return kernel(keys(vectors, self._tensors), self._known) @ self._tensors["votes"]

    def named(self, name: str) -> Intent:
        return Intent(name, self._tensors["z"][INTENTS.index(name)])

    def read(self, vectors: Mapping[str, Array]) -> list[tuple[Intent, float]]:
        """The nearest intent to each text, and its score. Its z is halfway to the text's own."""
        own, found = unit(vectors["clip"] - self._tensors["centre.clip"]) @ self._tensors["down"].T, []
        for scores, z in zip(self.scores(vectors), own):
            nearest = self.named(INTENTS[scores.argmax()])
            # Rounded: the last digits of an embedding depend on its batch, and a take must not.
            found.append((nearest._replace(z=np.round((nearest.z + z) / 2, 1)), float(scores.max())))
        return found


@cache
def reader() -> Reader:
    return Reader(load_file(weights("intents")))


@lru_cache(maxsize=1024)
def nearest_intent(text: str) -> tuple[Intent, float]:
    """And its score. An intent's own name needs no text model."""
    if (name := "_".join(text.lower().split())) in INTENTS:
        return reader().named(name), 1.0
    return reader().read(embedded([" ".join(text.split())]))[0]


def kinds_meant(caption: str) -> tuple[str, ...]:
    """Of the things that can be held: those that it names, or else those that are for what it does."""
    said = words(caption)
    named = [kind for kind in map(kind_in, said) if kind and kind in PORTABLE]
    return tuple(named or (kind for kind, intent in _USUAL.items() if {intent, f"{intent}s", f"{intent}ing"} & {*said}))


def intent_of(text: str | None, kind: str, loose: bool) -> Intent:
    """With no words, what is usually done with such a thing."""
    try:
        nearest, score = nearest_intent(text or _USUAL.get(kind, "inspect" if loose else "switch_on"))
    except Unavailable:
        known = ", ".join(INTENTS)
        raise Failure(Cause.NO_AFFORDANCE, f"without the text models, an intent is one of {known}") from None
    if score < NEAR:
        said, name = str(text)[:60], nearest.name.replace("_", " ")
        raise Failure(Cause.NO_AFFORDANCE, f'"{said}" is like no intent known; the nearest is "{name}"')
    return nearest
