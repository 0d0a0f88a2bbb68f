"""Results in few enough tokens for a small model."""

import json
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from ..controller.documents import normal
from ..controller.errors import InputError, unknown
from .arguments import Describe, Load, Row

MOST_TOKENS = 380  # by `tokens`, which leaves a margin below 400
_PIECES = re.compile(r"[a-z]{1,6}|[A-Z]|[^\sa-zA-Z\d]{1,2}|\d| (?=[\d ])", re.ASCII)
_RANDOM = re.compile(r"[a-zA-Z]{15,}")  # longer than words are
_SHORTEST = 24  # letters that are kept of any text
_LEAST_USUAL = ("lie", "sit", "carry")  # objects with these skills are listed first


def as_text(result: Any) -> str:
    return json.dumps(result, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


def tokens(result: Any) -> int:
    """On the high side, for small models' tokenizers: they spell out digits, and other alphabets byte by byte."""
    text = as_text(result)
    foreign = len(text.encode()) - len(text.encode("ascii", "ignore"))
    return len(_PIECES.findall(text)) + foreign + sum(map(len, _RANDOM.findall(text))) // 2


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container and key within it, the outermost first."""
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def fitted(result: Row) -> Row:
    """Cuts the ends off the longest lists and texts, saying so, until the result fits."""
    result, whole = deepcopy(result), {}
    while (excess := tokens(result) - MOST_TOKENS) > 0:
        cuttable = [
            (tokens(parent[key]), parent, key)
            for parent, key in _places(result)
            if isinstance(value := parent[key], str | list)
            and len(value) > (_SHORTEST + 1 if isinstance(value, str) else 2)
        ]
        if not cuttable:
            break
        size, parent, key = max(cuttable, key=lambda place: place[0])
        value, share = parent[key], max(1 - excess / size, 0.7)
        if isinstance(value, str):
            parent[key] = value[: max(min(int(len(value) * share), len(value) - 2), _SHORTEST)] + "…"
        else:
            kept = max(min(int(len(value) * share), len(value) - 2), 1)
            parent[key] = [*value[:kept], f"… {whole.setdefault((id(parent), key), len(value)) - kept} more"]
    return result


def _paged(things: list[Row], skip: int, page: Callable[[list[Row]], Row]) -> Row:
    """As many objects as fit, and how to ask for the rest."""
    if skip and skip >= len(things):
        raise InputError(f"There are only {len(things)} objects, so `skip` must be less.")
    result = page([])
    for end in range(skip + 1, len(things) + 1):
        more = {"more": f"{len(things) - end} more: describe_scene with skip={end}"} if end < len(things) else {}
        if tokens(longer := page(things[skip:end]) | more) > MOST_TOKENS and end > skip + 1:
            break
        result = longer
    return result


def _overview(things: list[Row]) -> Row:
    """By room, each name with its kind, if the name doesn't say, and its skills. Walking to it goes without saying."""
    rooms: dict[str, Row] = {}
    for thing in things:
        skills = [skill for skill in thing.get("skills", []) if skill != "walk"] or thing.get(
            "skills", ["no way there"]
        )
        kind = "" if thing["kind"] in normal(thing["name"]) else f"({thing['kind']}) "
        rooms.setdefault(thing.get("room") or "outside", {})[thing["name"]] = kind + " ".join(skills)
    return {"objects": rooms}


def _by_use(things: list[Row]) -> list[Row]:
    return sorted(things, key=lambda thing: [skill not in thing.get("skills", []) for skill in _LEAST_USUAL])


def loaded(result: Row, _: Load) -> Row:
    return _paged(_by_use(result["objects"]), 0, lambda things: {"stage": result["stage"], **_overview(things)})


def described(result: Row, given: Describe) -> Row:
    def words(thing: Row) -> set[str]:
        return {
            normal(word or "") for word in (thing["name"], thing["kind"], thing.get("room"), *thing.get("skills", []))
        }

    things = _by_use(result["objects"])
    if not given.only:
        return _paged(things, given.skip, _overview)
    if not (chosen := [thing for thing in things if normal(given.only) in words(thing)]):
        raise InputError(
            unknown("name, kind, room or skill", given.only, sorted(set().union(*map(words, things)) - {""}))
        )
    return _paged(chosen, given.skip, lambda page: {"objects": page})


def found(result: Row, _: Any) -> Row:
    def doing(script: Row) -> str:
        return ", ".join(script["keyframes"])

    return {
        "scripts": [
            {"id": s["id"], "style": s["style"], "summary": s["summary"], "does": doing(s)} for s in result["scripts"]
        ]
    }


def _deed(row: Row) -> str:
    notes = {"intent": "({})", "to": "to {}", "instead_of": "instead of {}"}
    words = [row["skill"], row.get("object"), *(note.format(row[key]) for key, note in notes.items() if row.get(key))]
    return " ".join(filter(None, words)) + (" (caption not acted)" if row.get("caption_followed") is False else "")


def performed(result: Row, _: Any) -> Row:
    brief = result | {"done": [_deed(row) for row in result["done"]]}
    if failure := result.get("failure"):
        brief["failure"] = {key: failure[key] for key in ("skill", "object", "cause", "detail", "alternatives")}
        brief["failure"]["remaining"] = [
            {key: value for key, value in keyframe.items() if (key, value) != ("style", "neutral")}
            for keyframe in failure["remaining"]
        ]
    return brief | {"state": {key: value for key, value in result["state"].items() if value is not None}}
