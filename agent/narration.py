"""Tells, in plain sentences, what was performed."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

_DEEDS = {
    "walk": ("walks across the room", "walks over to the {}"),
    "idle": ("pauses", "lingers at the {}"),
    "sit": ("sits down", "sits down on the {}"),
    "lie": ("lies down", "lies down on the {}"),
    "getup": ("gets up", "gets up from the {}"),
    "reach": ("reaches out", "reaches for the {}"),
    "carry": ("carries something", "carries the {}"),
    "use": ("uses something", "uses the {}"),
}
_FEELINGS = {"neutral": "The", "hurried": "In a hurry, the"}


def _deed(keyframe: dict[str, Any]) -> str:
    deed = _DEEDS[keyframe["skill"]][bool(keyframe.get("object"))].format(keyframe.get("object", "").replace("_", " "))
    return deed + (f" instead of the {keyframe['instead_of']}" if keyframe.get("instead_of") else "")


def narrate(results: Sequence[dict[str, Any]], unperformable: Sequence[str]) -> str:
    """From the results of `perform`."""
    sentences = []
    for result in results:
        for style, keyframes in groupby(result.get("done", []), lambda keyframe: keyframe["style"]):
            *deeds, last = (deed for deed, _ in groupby(map(_deed, keyframes)))
            subject = _FEELINGS.get(style, f"{style.capitalize()}, the")
            sentences.append(f"{subject} character {', '.join(deeds) + ' and ' if deeds else ''}{last}.")
        if failure := result.get("failure"):
            action = " ".join(filter(None, (failure["skill"], failure["object"])))
            sentences.append(f'"{action}" fails: {failure["detail"]}.')
    if unperformable:
        sentences.append(f"Not performed, as no skill covers it: {'; '.join(unperformable)}.")
    return " ".join(sentences)
