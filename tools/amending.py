"""Changes to a script, each typed on one line: keyframes are named by their numbers, from 1."""

import re
from typing import Any

from ..controller.documents import normal
from ..controller.errors import InputError
from ..controller.script import Keyframe, Script

# Only a comma that is followed by a key ends a value, so a caption needs no quotes.
_KEY = re.compile(r"(?:^|,)\s*(\w+)\s*[:=]")


def _index(number: str, count: int) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", number) or not 1 <= int(number) <= count:
        raise InputError(f'"{number}" is not the number of a keyframe. Choose from 1 to {count}.')
    return int(number) - 1


def _fields(typed: str) -> tuple[str, dict[str, Any]]:
    """What comes before the first key, and the `key: value` pairs."""
    lead, *rest = _KEY.split(re.sub(r"^([^:=,]*?)\s+(?=\w+\s*[:=])", r"\1,", typed.strip(), count=1))
    values = (value.strip().strip("\"'") for value in rest[1::2])
    return lead.strip(), {normal(key): value for key, value in zip(rest[::2], values)}


def _with(script: Script, keyframes: list[Keyframe]) -> Script:
    if not keyframes:
        raise InputError("A plan needs a keyframe. Make another with /plan.")
    return script.model_copy(update={"keyframes": keyframes, "summary": None})  # which told the old story


def edited(script: Script, typed: str) -> Script:
    """Such as "2 style: tired, seconds: 5". A key with no value is removed."""
    (number, changes), keyframes = _fields(typed), list(script.keyframes)
    if not changes:
        raise InputError("Say what to change, as in: /edit 2 style: tired, seconds: 5")
    index = _index(number, len(keyframes))
    keyframes[index] = Keyframe.parse(keyframes[index].plain() | changes, f"keyframe {number}")
    return _with(script, keyframes)


def added(script: Script, typed: str) -> Script:
    """Such as "sit sofa", or "2 carry box to: table"."""
    (lead, others), keyframes = _fields(typed), list(script.keyframes)
    words = lead.split()
    index = _index(words.pop(0), len(keyframes) + 1) if words and words[0].isdigit() else len(keyframes)
    if not words and "skill" not in others:
        raise InputError("Say what to add, as in: /add sit sofa, or /add 2 carry box to: table")
    given = {"skill": " ".join(words[:1]), "object": " ".join(words[1:]), "style": keyframes[max(index - 1, 0)].style}
    keyframes.insert(index, Keyframe.parse(given | others, "the new keyframe"))
    return _with(script, keyframes)


def dropped(script: Script, typed: str) -> Script:
    """Such as "2, 4"."""
    unwanted = {_index(number, len(script.keyframes)) for number in typed.replace(",", " ").split() or [""]}
    return _with(script, [keyframe for index, keyframe in enumerate(script.keyframes) if index not in unwanted])
