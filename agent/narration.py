"""Tells, in plain sentences, what was performed."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from ..controller.own import own_skills
from ..tools.actions import TURNING
from ..tools.referents import spoken
from .calls import Result
from .casting import is_script, steps

_DEEDS = {
    "walk": ("walks across the room", "walks over to {}"),
    "idle": ("pauses", "lingers at {}"),
    "sit": ("sits down", "sits down on {}"),
    "lie": ("lies down", "lies down on {}"),
    "getup": ("gets up", "gets up from {}"),
    "reach": ("reaches out", "reaches for {}"),
    "carry": ("carries something", "picks up {}"),
    "use": ("uses something", "uses {}"),
}
_INTENDED = {"drink": "drinks from", "eat": "eats", "pour": "pours from", "call": "talks on", "read": "reads"}
_INTENDED |= {"photo": "takes a picture with", "inspect": "inspects", "pass": "holds out", "lift": "holds up"}
_INTENDED |= {"offhand": "changes hands on", "switch_on": "switches on", "knock": "knocks on", "wipe": "wipes"}
_TAUGHT_PREPOSITIONS = {"loco": "at", "hsi": "on", "doi": "with"}
_DEEDS_IN_A_SENTENCE = 4
_JOINTS = ("After that,", "Later,")
_FEELINGS = {"neutral": "The", "hurried": "In a hurry, the"}


def the(name: str) -> str:
    """ "The coffee table", but "chair 2"."""
    return spoken(name) if name[-1:].isdigit() else f"the {spoken(name)}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def deed(keyframe: Result) -> str:
    skill, name, to = keyframe["skill"], keyframe.get("object"), keyframe.get("to")
    caption = keyframe.get("caption") or ""
    taught, own = f"does the {spoken(skill)}", own_skills().get(skill)
    preposition = _TAUGHT_PREPOSITIONS[own.template if own else "loco"]
    told = _DEEDS.get(skill, (taught, f"{taught} {preposition} {{}}"))[bool(name)].format(the(name or ""))
    if name and (intended := _INTENDED.get(keyframe.get("intent") or "")):
        return f"{intended} {the(name)}"
    caption = keyframe.get("intent") or caption
    place = the(to) if isinstance(to, str) else to and f"({to[0]:g}, {to[1]:g})"
    if place:
        told = f"carries {the(name)} to {place}" if name else f"{'walks' if skill == 'walk' else told} to {place}"
    if caption == TURNING:
        return "turns"
    if (
        caption
        and not caption.startswith("not ")
        and caption[:3] not in told
        and not re.search(r"\b(?:touch\w*|it)\b", caption)
    ):  # or it is told twice
        told += "" if name and spoken(name) in caption else f" ({caption})"
    return told + (f" instead of {the(keyframe['instead_of'])}" if keyframe.get("instead_of") else "")


def _leads_to(keyframe: Result, after: Result | None) -> bool:
    plain_walk = keyframe["skill"] == "walk" and keyframe.get("object") and not keyframe.get("instead_of")
    return bool(plain_walk and after and after.get("object") == keyframe["object"] and not keyframe.get("caption"))


def _sentences(keyframes: Sequence[Result]) -> Iterator[str]:
    keyframes = [k for k, after in zip_longest(keyframes, keyframes[1:]) if not _leads_to(k, after)]
    for style, alike in groupby(keyframes, lambda keyframe: keyframe.get("style") or "neutral"):
        runs = ((told, len(list(run))) for told, run in groupby(map(deed, alike)))
        deeds = [told + (f" {count} times" if count > 1 and told.startswith("reach") else "") for told, count in runs]
        subject = f"{_FEELINGS.get(style, f'{style.capitalize()}, the')} character"
        for first in range(0, len(deeds), _DEEDS_IN_A_SENTENCE):
            yield f"{'Then the character' if first else subject} {listed(deeds[first : first + _DEEDS_IN_A_SENTENCE])}."


def story(keyframes: Sequence[Result], parts: Sequence[Result] = ()) -> str:
    """A short script that is about the theme, and was done as it is written, is told in its own words."""
    sentences, plain, left = [], [], list(keyframes)
    for part in parts:
        own, faithful = [], is_script(part) and part["apt"]
        for skill, word in steps(part):
            if left and left[0]["skill"] == "getup" != skill:
                own.append({"style": part.get("style")} | left.pop(0))
            if not (left and left[0]["skill"] == skill):
                faithful = False
                continue
            faithful = faithful and word in (left[0].get("object") or "") and not left[0].get("instead_of")
            own.append({"style": part.get("style")} | left.pop(0))
        if faithful:
            sentences, plain, told = [*sentences, *_sentences(plain)], [], part["summary"]
            sentences.append(
                f"{_JOINTS[len(sentences) % len(_JOINTS)]} {told[0].lower()}{told[1:]}" if sentences else told
            )
        else:
            plain += own
    return " ".join([*sentences, *_sentences(plain + left)])


def narrate(results: Sequence[Result], unperformable: Sequence[str], parts: Sequence[Result] = ()) -> str:
    """From the results of `perform`, and the `parts` that the script was composed of."""
    sentences = []
    for result in results:
        sentences.append(story(result.get("done", []), () if sentences else parts))
        if failure := result.get("failure"):
            action = " ".join(filter(None, (failure["skill"], failure["object"])))
            sentences.append(f'"{action}" fails: {failure["detail"]}.')
        sentences.append(result.get("error", ""))
    return " ".join(filter(None, [*sentences, left_out(unperformable)]))


def left_out(unperformable: Sequence[str]) -> str:
    return f"Left out, as the character can't do this: {'; '.join(unperformable)}." if unperformable else ""
