"""Deeds with things that the lexicon has no verb for, and what must be fetched before sitting down."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from math import dist
from typing import Any

from ..controller.errors import Unavailable
from ..controller.intents import nearest_intent
from .clauses import undoable_in
from .lexicon import Verb, intending
from .referents import Thing

_DEED = re.compile(r"(?:(?:he|she|they|\w+ly) )*((\w+).*)")
_SURE = 0.35  # more than a script's `intent` needs, as a sentence may ask for anything
_AT_HAND = 0.8  # from the middle of a seat [m]


def guessed(clause: str) -> tuple[Verb, re.Match[str]] | None:
    """The intent that its words mean, if any. The match has the phrase, and then its verb."""
    if undoable_in(clause) or not (deed := _DEED.match(clause)):
        return None
    try:
        intent, score = nearest_intent(deed[1])
    except Unavailable:
        return None
    return (intending(deed[2], intent.name), deed) if score >= _SURE else None


def held_after(keyframe: Mapping[str, Any], held: str | None) -> str | None:
    """To use one thing, the character puts down any other."""
    name = keyframe.get("object")
    if keyframe["skill"] == "use":
        return name if name == held or keyframe.get("intent") == "offhand" else None
    return held if keyframe["skill"] != "carry" else None if keyframe.get("to") else name


def with_fetches(
    keyframes: Sequence[dict[str, Any]], things: Mapping[Any, Thing], held: str | None
) -> Iterator[dict[str, Any]]:
    """ "Sit on the sofa and read" needs the book to be picked up first."""
    for keyframe, following in zip_longest(keyframes, keyframes[1:], fillvalue={}):
        if keyframe["skill"] == "sit" and following.get("skill") == "use" and following["object"] != held:
            thing, seat = things[following["object"]], things.get(keyframe.get("object"))
            if "use" in thing["skills"] and seat and dist(thing["at"], seat["at"]) > _AT_HAND:
                held = thing["name"]
                yield {"skill": "carry", "object": held, "style": keyframe.get("style")}
        held = held_after(keyframe, held)
        yield keyframe
