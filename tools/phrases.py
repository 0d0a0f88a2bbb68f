"""Reads the actions that a sentence spells out, in its order, with no language model."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..controller.documents import normal
from ..controller.scene.furniture import KINDS, SYNONYMS
from .lexicon import MOODS, UNDOABLE, VERBS, Verb

_CLAUSES = re.compile(r"[,;:.!?](?!\d)|\b(?:and|then|but|finally|while|until|only to)\b")
_ORDER = re.compile(r"^\s*(?:(before|after)\b([^,]+),(.+)|(.+?)\b(before|after)\b(.+))$")
_NEGATION = re.compile(
    r"\b(?:don't|doesn't|do not|does not|never|not|without|avoid\w*|instead of|away from|can't|cannot)\b"
)
_DETERMINER = re.compile(r"\b(?:an?|the|his|her|their|my|your|long|quick|short|little|of)\s+$")
_NOUN = re.compile(r"\b(?:the|an?|his|her|their|my|your)\s+([a-z]+)")
_SECONDS = re.compile(r"\bfor (?:about )?(\d+(?:\.\d+)?|an?|one|two|three|four|five|ten) (second|minute)")
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_NOT_THINGS = re.compile(
    r"while|moment|minute|second|bit|rest|nap|night|day|sigh|groan|smile|edge|back|side|room|left|right|dark|end"
)
_SURFACES = ("table", "desk", "coffee_table", "counter", "bed")
_RESTS = ("sofa", "armchair", "chair", "bench", "stool", "bed")

Thing = Mapping[str, Any]  # as `describe_scene` lists it


@dataclass
class Reading:
    keyframes: list[dict[str, Any]] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)  # in the order that they come up
    avoid: list[str] = field(default_factory=list)  # objects and skills
    unperformable: list[str] = field(default_factory=list)
    command: bool = False  # an order, to be done exactly; not a story, to be filled out


def read_theme(theme: str, things: Sequence[Thing]) -> Reading:
    text = " ".join(theme.casefold().replace("\u2019", "'").replace("_", " ").split())
    reader = _Reader(things)
    for sentence in re.split(r"[.;!?](?!\d)|\bthen\b", text):
        for clause in (clause.strip() for part in _in_order(sentence) for clause in _CLAUSES.split(part)):
            if clause:
                reader.read(clause)
    reading = reader.reading
    opening = next(_verbs(re.sub(r"^(?:(?:please|now|first|before you|after you|\w+ly),? )+", "", text)), None)
    reading.command = bool(
        opening and opening[0].start() == 0 and not re.match(r"\w+(?:[^s]s|ing|ed)\b", opening[0][0])
    )
    for keyframe in reading.keyframes:
        keyframe["style"] = keyframe["style"] or next(iter(reading.styles), None)
    return reading


def _in_order(sentence: str) -> list[str]:
    """The parts of "A after B" or "before A, B", in the order that they happen."""
    if not (match := _ORDER.match(sentence)):
        return [sentence]
    if match[1]:
        earlier, later = (match[2], match[3]) if match[1] == "after" else (match[3], match[2])
    elif match[5] == "before" or not any(_verbs(match[6].split(",")[0])):
        earlier, later = match[4], match[6]
    else:
        (lead, _, main), (first, _, rest) = match[4].rpartition(","), match[6].partition(",")
        return [lead, first, main, rest]
    return [earlier, later]


def _verbs(clause: str) -> Iterator[tuple[re.Match[str], Verb]]:
    """Where two overlap, the one that starts first, or is listed first."""
    found = [(match, verb) for verb in VERBS for match in verb.pattern.finditer(clause)]
    end = 0
    for match, verb in sorted(found, key=lambda pair: pair[0].start()):
        if match.start() >= end and not _DETERMINER.search(clause[: match.start()]):
            end = match.end()
            yield match, verb


class _Reader:
    def __init__(self, things: Sequence[Thing]) -> None:
        self.things, self.reading = things, Reading()
        self.style: str | None = None
        self.verb: Verb | None = None
        self.topic: Thing | None = None  # what "it" would mean
        self.words = {kind: kind for kind in KINDS} | SYNONYMS | {normal(t["kind"]): t["kind"] for t in things}
        self.names = {normal(thing["name"]): thing for thing in things}
        spelled = sorted((word.replace("_", " ") for word in {*self.words, *self.names}), key=len, reverse=True)
        self.mention = re.compile(rf"\b({'|'.join(map(re.escape, spelled))})(?:e?s)?\b(?! call)")

    def read(self, clause: str) -> None:
        if negation := _NEGATION.search(clause):
            clause, denied = clause[: negation.start()], clause[negation.end() :]
            named = [normal(word) for word in self.mention.findall(denied)]
            self.reading.avoid += named or [verb.skill for _, verb in _verbs(denied) if verb.skill in ("sit", "lie")]
        for _, style in sorted((m.start(), style) for style, pattern in MOODS.items() if (m := pattern.search(clause))):
            self.style = style
            self.reading.styles += [style] * (style not in self.reading.styles)
        verbs = list(_verbs(clause))
        if (undoable := UNDOABLE.search(clause)) and not any(m.start() <= undoable.start() < m.end() for m, _ in verbs):
            self.reading.unperformable.append(clause)
        for (match, verb), following in zip(verbs, [*(m.start() for m, _ in verbs[1:]), None]):
            self._add(verb, clause[match.start() : following].strip(), match.end() - match.start())
        if not verbs and self.verb and re.match(rf"(?:(?:to|on|in) )?the (?:\w+ )?{self.mention.pattern}$", clause):
            self._add(self.verb, clause, 0)  # "touches the lamp and the shelf"

    def _add(self, verb: Verb, phrase: str, verb_length: int) -> None:
        self.verb, keyframe = verb, {"skill": verb.skill, "style": self.style or verb.style, "caption": phrase}
        if verb.beyond:
            self.reading.unperformable.append(phrase)
        if verb.skill not in ("getup", "idle") or re.search(r"\b(?:by|at|near|beside|next to|in front of)\b", phrase):
            about_it = verb.skill == "carry" and re.search(r"\b(?:it|them)\b", phrase)
            word = match[1] if (match := self.mention.search(phrase)) and not about_it else None
            thing = self._meant(word, phrase, verb)
            if thing:
                keyframe["object"], self.topic = thing["name"], thing
                if word and self.words.get(normal(word)) in _RESTS and thing not in self._matching(word):
                    keyframe["instead_of"] = word
            elif verb.skill not in ("walk", "idle"):
                self.reading.unperformable += [phrase] * (not verb.beyond)
                return
            if verb.skill == "carry" and (place := self._destination(phrase, thing)):
                keyframe["to"] = place
            noun = _NOUN.search(phrase, verb_length)
            if (
                not word
                and noun
                and verb.skill in ("sit", "lie")
                and re.search(r"\b(?:on|in|into|onto) $", phrase[: noun.start()])
                and not _NOT_THINGS.match(noun[1])
            ):
                keyframe["instead_of"] = noun[1]
        if verb.skill in ("reach", "carry") and (hand := re.search(r"\b(left|right) hand", phrase)):
            keyframe["hand"] = hand[1]
        if length := _SECONDS.search(phrase):
            keyframe["seconds"] = min(
                (_NUMBERS.get(length[1]) or float(length[1])) * (60 if length[2] == "minute" else 1), 600
            )
        self.reading.keyframes += [keyframe] * verb.times

    def _destination(self, phrase: str, carried: Thing | None) -> str | None:
        """Where something is taken: a thing that is named, or a table in a room that is."""
        if not (where := re.search(r"\b(?:to|onto|on|into)\b.*", phrase)):
            return None
        named = [thing for word in self.mention.findall(where[0]) for thing in self._matching(word)]
        in_room = [
            t for t in self.things if t["kind"] in _SURFACES and t.get("room") and t["room"].casefold() in where[0]
        ]
        return next((thing["name"] for thing in (*named, *in_room) if thing is not carried), None)

    def _matching(self, word: str) -> list[Thing]:
        if normal(word) in self.names:
            return [self.names[normal(word)]]
        kind = self.words[normal(word)]
        return [t for t in self.things if t["kind"] == kind] or [
            t for t in self.things if t["kind"].endswith(f"_{kind}")
        ]

    def _meant(self, word: str | None, phrase: str, verb: Verb) -> Thing | None:
        """The thing that a phrase is about."""
        rooms = [
            thing
            for thing in self.things
            if thing.get("room") not in (None, "room") and thing["room"].casefold() in phrase
        ]
        named = self._matching(word) if word else []
        named = [thing for thing in named if thing in rooms] or named
        if verb.skill in ("sit", "lie"):
            if fitting := [thing for thing in named if thing["kind"] in _RESTS or verb.skill in thing["skills"]]:
                return max(fitting, key=lambda thing: verb.skill in thing["skills"])
            usable = [
                t for t in rooms or self.things if verb.skill in t["skills"] and t["name"] not in self.reading.avoid
            ]
            if named and not verb.kinds and usable:  # "sits at the table"
                return min(usable, key=lambda t: sum((a - b) ** 2 for a, b in zip(t["at"], named[0]["at"])))
            if self.topic in usable and not word and not verb.kinds:
                return self.topic
            order = [*verb.kinds, *_RESTS]
            return min(usable, key=lambda t: order.index(t["kind"]) if t["kind"] in order else len(order), default=None)
        if word:
            return max(named, key=lambda thing: verb.skill in thing["skills"], default=None)
        if re.search(r"\b(?:it|them)\b", phrase) and self.topic:
            return self.topic
        usual = (thing for kind in verb.kinds for thing in self.things if thing["kind"] == kind)
        furniture = sorted(
            (t for t in rooms if "walk" in t["skills"]),
            key=lambda t: list(KINDS).index(t["kind"]) if t["kind"] in KINDS else len(KINDS),
        )
        return next(usual, None) or (furniture[0] if furniture and verb.skill == "walk" else None)
