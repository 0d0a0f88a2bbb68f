"""Where a phrase says to go, to turn, or to set something down."""

import re
from collections.abc import Sequence
from math import atan2, cos, degrees, dist, hypot, radians, sin
from typing import Any

import numpy as np

from ..controller.documents import MAX_DISTANCE
from .lengths import NUMBER, number
from .lexicon import RESTS, SURFACES
from .referents import Referents, Thing

_COORDINATE = r"-?\d+(?:\.\d+)?"
_POINT = re.compile(rf"@({_COORDINATE})/({_COORDINATE})")  # as `clauses.tidied` writes one
_DISTANCE = re.compile(rf"(?<![\w.])({NUMBER}) ?(?:\w+ )?(met(?:re|er)s?|m|steps?|paces?|feet|foot|ft)\b")
_METRES = {"m": 1.0, "s": 0.6, "p": 0.6, "f": 0.3048}  # by the unit's first letter
_WAYS = {"forward": 0, "ahead": 0, "straight": 0, "left": 90, "right": -90, "back": 180, "around": 180, "round": 180}
_COMPASS = {"east": 0, "north": 90, "west": 180, "south": 270}  # as on the floor plan, where +Y is up
_WAY = re.compile(rf"\b({'|'.join(_WAYS)}|{'|'.join(_COMPASS)})(?:s|wards?)?\b(?! hand)")
_TOWARDS = r"(?<!next )(?<!close )(?<!closest )(?<!nearest )(?:to|onto|into|towards?)(?! the (?:left|right) of)"
_UPON, _BESIDE = r"on top of|atop|on|in|at", r"next to|beside|by|near|close to|in front of|under|behind|where"
_ELBOW_ROOM = 0.5  # around a spot on the floor [m]
_ARMS_LENGTH, _GAP = 0.7, 0.4  # from the character, and from a piece of furniture, to what is put on the floor [m]


def point_in(phrase: str) -> list[float] | None:
    point = [float(match[1]), float(match[2])] if (match := _POINT.search(phrase)) else None
    return point if point and max(map(abs, point)) <= MAX_DISTANCE else None


def turn_in(phrase: str, heading: float | None) -> float | None:
    """The way that the character is to face [deg], if the phrase and its `heading` say."""
    way, angle = _WAY.search(phrase), re.search(r"\b(\d{1,3}) ?(?:deg|°|$)", phrase)
    if way and way[1] in _COMPASS:
        return _COMPASS[way[1]]
    if heading is None:
        return None
    turn = _WAYS[way[1]] if way else 180
    return (heading + (float(angle[1]) * (-1 if turn < 0 else 1) if angle else turn)) % 360


def asks_distance(phrase: str) -> bool:
    return bool(_DISTANCE.search(phrase) or re.search(r"^step\w* (?:to the )?(?:left|right|back|forward)\w*$", phrase))


def step_in(phrase: str, here: Sequence[float], heading: float) -> dict[str, Any]:
    """The keys of a walk such as "two steps back"."""
    length, way = _DISTANCE.search(phrase), _WAY.search(phrase)
    metres = min(number(length[1]) * _METRES[length[2][0]], MAX_DISTANCE / 2) if length else _METRES["s"]
    if way and way[1] in _COMPASS:
        return {"to": ahead(here, _COMPASS[way[1]], metres), "facing": _COMPASS[way[1]]}
    turn = _WAYS[way[1]] if way and "round" not in way[1] else 0
    manner = {"caption": "backwards" if turn == 180 else "sideways"} if turn else {}
    return {"to": ahead(here, heading + turn, metres), "facing": heading % 360, **manner}


def destination(phrase: str, referents: Referents, setting_down: bool) -> tuple[int, str | list[float] | None] | None:
    """Where in a phrase about carrying the destination begins, and what it is: None, if the scene has no such place.

    "The cup on the table" says where it goes only when `setting_down`. Otherwise it says which cup.
    """
    for prepositions in (_TOWARDS, _UPON, _BESIDE) if setting_down else (_TOWARDS,):
        found = [*re.finditer(rf" (?:{prepositions}) (?!the (?:left|right)(?: (?:on|onto|to|in)\b|$))", phrase)]
        places = [(match.start(), _place(phrase[match.end() :], referents, prepositions == _BESIDE)) for match in found]
        if known := [(start, place) for start, place in places if place]:
            return (
                known[-1]
                if prepositions == _UPON and len(known) > 1 and _is_source(phrase, known, referents)
                else known[0]
            )
        if unknown := [match for match in found if re.match(r"(?:the|an?) ", phrase[match.end() :])]:
            return unknown[0].start(), None
    return None


def _is_source(phrase: str, places: list[tuple[int, Any]], referents: Referents) -> bool:
    """As the table is, in "put the cup on the table on the counter"."""
    carried = referents.mentions(phrase[: places[0][0]])
    return any(thing.get("on") == places[0][1] for mention in carried for thing in mention.things)


def _place(words: str, referents: Referents, beside: bool) -> str | list[float] | None:
    mentions = referents.related(words, referents.mentions(words))
    thing = mentions[0].things[0] if mentions and mentions[0].things else None
    on_floor = bool(re.match(r"(?:the )?(?:floor|ground)\b", words))
    if point := point_in(words):
        return point
    if thing and (on_floor or (beside and not thing.get("on"))):
        return floor_near(referents, thing["at"], hypot(*thing["size"][:2]) / 2 + _GAP)
    if on_floor:
        return floor_near(referents, referents.here, _ARMS_LENGTH)
    if thing and mentions[0].start <= len("top of "):
        return thing["on"] if beside else thing["name"]
    room = referents.room_in(" ".join(words.split()[:3]))
    return nearest_surface(referents.inside(room, referents.things), referents.here) if room else None


def nearest_surface(things: Sequence[Thing], here: Sequence[float]) -> str | None:
    """A table if there is one, or else a bed or a sofa."""
    level = [thing for thing in things if thing["kind"] in (*SURFACES[:-1], *RESTS)]
    best = min(level, key=lambda thing: (thing["kind"] in RESTS, dist(thing["at"], here)), default=None)
    return best["name"] if best else None


def landmark(things: Sequence[Thing]) -> Thing | None:
    """What to walk to, in order to be in the room that has these things: the largest."""
    reachable = [thing for thing in things if "walk" in thing["skills"]]
    return max(reachable, key=lambda thing: thing["size"][0] * thing["size"][1], default=None)


def _neighbours(referents: Referents, point: Sequence[float]) -> list[Thing]:
    room = min(referents.things, key=lambda thing: dist(thing["at"], point)).get("room")
    return [thing for thing in referents.things if thing.get("room") == room]


def floor_near(referents: Referents, point: Sequence[float], distance: float) -> list[float]:
    """A spot at that distance, clear of the furniture, and towards the middle of the room."""
    x, y = np.subtract(_middle(nearby := _neighbours(referents, point)), point)
    return _clearest([ahead(point, degrees(atan2(y, x)) + turn, distance) for turn in (0, 30, -30, 60, -60)], nearby)


def middle_of(referents: Referents, room: str | None) -> list[float]:
    """A clear spot there. With no room named, in the one that the character is in."""
    middle = _middle(
        nearby := referents.inside(room, referents.things) if room else _neighbours(referents, referents.here)
    )
    return _clearest([ahead(middle, turn, far) for far in (0, 0.5, 1) for turn in range(0, 360, 45)], nearby)


def _middle(things: Sequence[Thing]) -> list[float]:
    points = np.array([thing["at"] for thing in things])
    return ((points.min(0) + points.max(0)) / 2).tolist()


def _clearest(spots: list[list[float]], things: Sequence[Thing]) -> list[float]:
    return max(spots, key=lambda spot: min(_ELBOW_ROOM, *(_gap(spot, thing) for thing in things)))


def ahead(point: Sequence[float], heading: float, distance: float) -> list[float]:
    return [
        round(point[0] + distance * cos(radians(heading)), 2),
        round(point[1] + distance * sin(radians(heading)), 2),
    ]


def _gap(spot: Sequence[float], thing: Thing) -> float:
    """From a spot to a thing's footprint [m]."""
    x, y, yaw = spot[0] - thing["at"][0], spot[1] - thing["at"][1], radians(thing["facing"])
    width, depth, _ = thing["size"]
    return max(abs(x * cos(yaw) + y * sin(yaw)) - depth / 2, abs(y * cos(yaw) - x * sin(yaw)) - width / 2)
