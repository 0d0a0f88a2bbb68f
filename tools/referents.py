"""Which of a scene's things a phrase means: "the left chair", "the sofa in the living room", "the other one"."""

import re
from collections.abc import Callable, Mapping, Sequence
from colorsys import rgb_to_hsv
from dataclasses import dataclass
from functools import partial
from math import dist, prod
from typing import Any

from ..controller.documents import normal
from ..controller.scene.furniture import KINDS, SYNONYMS, canonical_kind
from .lexicon import OTHER_NAMES

Thing = Mapping[str, Any]  # as `Stage.describe_scene` lists it

_HUES = {"red": 14, "orange": 42, "yellow": 68, "green": 170, "blue": 255, "purple": 300, "pink": 345}  # up to [deg]
COLOURS = (*_HUES, "brown", "black", "white", "grey", "gray")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NEAR = r"next to|near(?:est)?(?: to)?|close(?:st|r)? to|beside|by|in front of|behind|opposite|facing|under|with"
_THAT = r" (?:(?:that|which)(?: is|'s) )?"
_RELATION = re.compile(
    rf"{_THAT}(?:(?P<near>{_NEAR})|(?P<far>(?:f[au]rthest|far|further)(?: away)? from)|"
    r"(?:(?:to|on) the )?(?P<side>left|right) of|(?P<on>on top of|on|from|off(?: of)?|at)) (?:the |an? |his |her |"
    r"your )?"
)
_SIDE = re.compile(
    rf"{_THAT}(?:(?:on|to|at|in) (?P<the>the (?:far )?(?P<side>left|right|middle)(?:[ -]hand)?(?: side)?)\b(?! of|"
    rf" hand| side)|(?:on|to) (?:your|his|her|my) (?P<own>left|right)\b(?! side| hand)|"
    r"(?P<range>nearest|closest|f[au]rthest)(?: away)?(?: (?:to|from))?(?: you| him| her|$))"
)
_QUALITIES = (
    r"left|right|middle|cent(?:re|er|ral)|near\w*|close(?:st|r)|f[au]r\w*est|far|further|other|another|different|same|"
    r"last|big\w*|large\w*|small\w*|little|tall\w*|high\w*|low\w*|short\w*|heav\w+|light\w*|both|all|every|each|"
    + "|".join((*COLOURS, *_ORDINALS))
)
_MEASURES: dict[str, Callable[[Thing], float]] = {  # the least is meant
    r"big|large": lambda thing: -prod(thing["size"]),
    r"small|little": lambda thing: prod(thing["size"]),
    r"tall|high": lambda thing: -thing["size"][2],
    r"low|short": lambda thing: thing["size"][2],
    r"heav": lambda thing: -(thing.get("mass") or 0),
    r"light": lambda thing: thing.get("mass") or 0,
}


def spoken(name: str) -> str:
    return normal(name).replace("_", " ")


def colour_of(thing: Thing) -> str | None:
    if not (code := thing.get("color")):
        return None
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(code[1:])))
    if value < 0.22 or saturation < 0.15:
        return "black" if value < 0.22 else "white" if value > 0.82 else "grey"
    name = next((name for name, most in _HUES.items() if hue * 360 < most), "red")
    return "brown" if name == "orange" and value < 0.8 else name


def with_held(things: Sequence[Thing], state: Mapping[str, Any] | None) -> list[Thing]:
    """What the character holds is not among a scene's things, as it is in nobody's way."""
    if not state or not (name := state.get("holding")) or any(thing["name"] == name for thing in things):
        return list(things)
    kind = next((kind for word in spoken(name).split() if (kind := canonical_kind(word)) in KINDS), name)
    place = {"at": state["at"], "room": state.get("room"), "facing": 0, "size": [0, 0, 0]}
    return [*things, {"name": name, "kind": kind, "skills": ["carry", "use"], "held": True, **place}]


@dataclass
class Mention:
    start: int
    end: int
    words: str  # as they were written, without the article
    things: list[Thing]  # that fit, the likeliest first
    every: bool = False  # whether all of them are meant
    particular: bool = False  # whether it says which of them is meant
    exact: bool = True  # False if some part of the description fits nothing, and was passed over


class Referents:
    """Left and right are as the character would see them, looking at the things from where it is."""

    def __init__(self, things: Sequence[Thing], here: Sequence[float] | None = None, used: Sequence[str] = ()) -> None:
        self.things, self.here = things, here or (0.0, 0.0)
        self.viewpoint = self.here
        self.used = [thing for name in used for thing in things if thing["name"] == name]  # the latest last
        self.rooms = {
            spoken(thing["room"]): thing["room"] for thing in things if thing.get("room") not in (None, "room")
        }
        if "living room" in self.rooms:
            self.rooms.setdefault("lounge", self.rooms["living room"])
        self.rooms |= {plain: plain for name in self.rooms if (plain := name.rstrip("0123456789 ")) not in self.rooms}
        self.rooms.pop("", None)
        self._named: dict[str, list[Thing]] = {}
        kinds = {word: (kind,) for word, kind in ({kind: kind for kind in KINDS} | SYNONYMS).items() if word != "wall"}
        for word, options in (kinds | {t["kind"]: (t["kind"],) for t in things} | OTHER_NAMES).items():
            groups = [[t for t in things if t["kind"] == kind] for kind in options]
            groups.append([t for t in things if t["kind"].endswith(f"_{options[0]}")])
            self._named[spoken(word)] = (
                [t for group in groups for t in group] if len(options) > 1 else groups[0] or groups[-1]
            )
        stems: dict[str, list[Thing]] = {}
        for thing in things:
            stems.setdefault(spoken(thing["name"]).rstrip("0123456789 "), []).append(thing)
            self._named.setdefault(spoken(thing["name"]), [thing])
            self._named.setdefault(spoken(thing["name"]).replace(" ", ""), [thing])
        for stem, group in stems.items():
            self._named[stem] = group + [thing for thing in self._named.get(stem, []) if thing not in group]
        self._named.pop("", None)
        self.nouns = {word for name in (*self._named, *self.rooms) for word in name.split() if word.isalpha()}
        self._room = rf"(?:{_any(self.rooms)})"
        self._place = re.compile(rf"{_THAT}(?:in|from|of) (?P<the>(?:the )?(?P<room>{self._room}))\b")
        self._noun = re.compile(
            rf"(?<!\w)(?P<before>(?:(?:both|all|each|one) (?:of )?)?(?:(?:the|an?|his|her|your|my|their|this|that) )?"
            rf"(?:(?:{_QUALITIES}|{self._room}(?:'s)?)(?:-?most|[ -]hand(?: side)?)? )*)"
            rf"(?:(?P<noun>{_any(self._named)})(?P<plural>e?s)?|(?P<one>one|other))(?![\w'])"
            rf"(?! call| (?:{_any(self._named)})s?\b)(?: (?:number |no )?(?P<number>\d\d?|one|two|three)\b(?! ?(?:s\b|"
            rf"sec|min|time|more)))?"
        )

    def called(self, word: str) -> list[Thing]:
        """By a name or a kind."""
        return self._named.get(spoken(word), [])

    def distance(self, thing: Thing) -> tuple[bool, float]:
        """To sort by. Whatever is in another room is further, as the way is round by a door."""
        room = min(self.things, key=lambda other: dist(other["at"], self.here)).get("room")
        return thing.get("room") != room, dist(thing["at"], self.here)

    def room_in(self, text: str) -> str | None:
        return self.rooms[match[0]] if (match := re.search(rf"\b{self._room}\b", text)) else None

    def inside(self, room: str, things: Sequence[Thing]) -> list[Thing]:
        return [
            thing for thing in things if room in (thing.get("room"), (thing.get("room") or "").rstrip("0123456789 "))
        ]

    def mentions(self, text: str) -> list[Mention]:
        return [mention for match in self._noun.finditer(text) if (mention := self._mention(match, text))]

    def related(self, text: str, mentions: list[Mention]) -> list[Mention]:
        """Makes "the chair by the lamp" one mention."""
        merged = mentions[-1:]
        for head in reversed(mentions[:-1]):
            landmark = merged[0]
            relation = _RELATION.match(text, head.end)
            if relation and relation.end() >= landmark.start and landmark.things:
                head.things.sort(key=partial(self._remoteness, relation, landmark.things))
                head.words, head.end = head.words + text[head.end : landmark.end], landmark.end
                merged[0], head.particular = head, True
            else:
                merged.insert(0, head)
        return merged

    def _remoteness(self, relation: re.Match[str], landmarks: list[Thing], thing: Thing) -> tuple[bool, float]:
        gap, landmark = min(((dist(thing["at"], other["at"]), other) for other in landmarks), key=lambda pair: pair[0])
        leftwards = self._leftness(thing, [landmark]) > 0
        return relation["side"] == ("right" if leftwards else "left"), -gap if relation["far"] else gap

    def _leftness(self, thing: Thing, group: Sequence[Thing]) -> float:
        x, y = (sum(other["at"][axis] for other in group) / len(group) - self.viewpoint[axis] for axis in (0, 1))
        return x * (thing["at"][1] - self.viewpoint[1]) - y * (thing["at"][0] - self.viewpoint[0])

    def _mention(self, match: re.Match[str], text: str) -> Mention | None:
        qualities, end = (
            re.findall(rf"\b({_QUALITIES})(?:most)?\b", match["before"] + (match["one"] or "")),
            match.end(),
        )
        room = self.room_in(match["before"])
        kind = self.used[-1]["kind"] if self.used else None
        things = self._named[match["noun"]] if match["noun"] else [t for t in self.things if t["kind"] == kind]
        for _ in range(2):  # "on the left" and "in the bedroom", in either order, unless they begin another mention
            after = _SIDE.match(text, end) or self._place.match(text, end)
            if not after or (after["the"] and self._noun.match(text, after.start("the"))):
                break
            if after.re is self._place:
                room, end = self.rooms[after["room"]], after.end()
            elif len(things) > 1 or not after[0].endswith("side"):  # "on the bed on the left side" is a way to lie
                qualities, end = [*qualities, after["side"] or after["own"] or after["range"]], after.end()
        if match["one"] and not (things and (qualities or room) and (match["one"] == "one" or end == len(text))):
            return None
        every = bool({"both", "all", "every", "each"} & {*qualities})
        every |= bool(match["plural"]) and match["before"] == "the "
        words = re.sub(r"^(?:(?:the|an?|his|her|your|my|their|this|that) )+", "", text[match.start() : end])
        mention = Mention(match.start(), end, words, list(things), every)
        if match["number"]:
            count = match["number"]
            index = int(count) if count.isdigit() else ("one", "two", "three").index(count) + 1
            self._narrow(
                mention, [t for t in things if spoken(t["name"]).endswith(f" {index}")] or things[index - 1 : index]
            )
        if room:
            self._narrow(mention, self.inside(room, mention.things))
        mention.particular = not mention.every and bool({*qualities} - {*COLOURS})
        self._choose(mention, qualities, match["noun"] or "")
        return mention

    def _narrow(self, mention: Mention, fitting: Sequence[Thing]) -> None:
        mention.things, mention.exact = list(fitting or mention.things), mention.exact and bool(fitting)

    def _choose(self, mention: Mention, qualities: list[str], noun: str) -> None:
        """With nothing to go by: the one of that very name, then the one used last, then the nearest."""
        for colour in (quality.replace("gray", "grey") for quality in qualities if quality in COLOURS):
            self._narrow(mention, [thing for thing in mention.things if colour_of(thing) in (colour, None)])
        kind = mention.things[0]["kind"] if mention.things and noun not in ("seat", "furniture") else None
        alike = [thing for thing in mention.things if kind in (None, thing["kind"])]
        if len(alike) > 1 or not mention.particular or mention.every:
            mention.things = alike
        listed, things = list(mention.things), mention.things
        latest = next((thing for thing in self.used[::-1] if thing in things), None)
        things.sort(key=lambda thing: (spoken(thing["name"]) != noun, thing is not latest, self.distance(thing)))
        for quality in qualities if things else ():
            sideways = sorted(listed, key=lambda thing: self._leftness(thing, listed))
            if quality in ("other", "another", "different"):
                self._narrow(mention, [thing for thing in mention.things if thing is not latest])
            elif re.match("near|close|f[au]r", quality):
                mention.things.sort(key=self.distance, reverse=quality[0] == "f")
            elif re.match("left|right|middle|cent", quality):
                mention.things = [sideways[{"left": -1, "right": 0}.get(quality, len(listed) // 2)]]
            elif quality in _ORDINALS or (quality == "last" and not latest):
                self._narrow(mention, listed[_ORDINALS.index(quality) :][:1] if quality != "last" else listed[-1:])
            elif measure := next((m for stem, m in _MEASURES.items() if re.match(stem, quality)), None):
                mention.things.sort(key=measure)


def _any(words: Mapping[str, object]) -> str:
    """A pattern for these words, the longest first."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
