"""Reads what a sentence asks for, with no language model: its actions in order, moods, length and refusals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .actions import act
from .actor import Actor
from .beyond import beyond_from, is_command
from .clauses import Clause, clauses_of, tidied, verbs_in
from .intending import guessed
from .lengths import without_length
from .lexicon import GESTURE, MANNERS, Verb
from .moods import moods_in
from .negation import affirmed
from .referents import Referents, Thing, spoken, with_held
from .spelling import respelled

LONGEST = 600.0  # that a story can be asked to last [s]
_PERSON = r"(?:character|person|man|woman|guy|girl|boy|lady|actor|student|hero\w*|figure|teenager|worker|father|mother)"
_SOMEONE_ELSE = re.compile(
    rf"^(?:the|his|her|my|their) (?!(?:\w+ )?{_PERSON} )(?:\w+ ){{1,2}}(?:(?:is|are|already|still) )*$"
)
_LIGHT_VERB = re.compile(r"\b(?:get|take|move|bring|put|place|set|drop|leave|hold|turn|switch|face|use|open) $")
_GAPPED = re.compile(r"(?:\w+ly )?(?:(?:back|over|across|again|down) )?(?:(?:to|on|onto|in|into|at|towards?) )?")


@dataclass
class Reading:
    keyframes: list[dict[str, Any]] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)  # in the order that they come up
    avoid: list[str] = field(default_factory=list)  # objects and skills
    unperformable: list[str] = field(default_factory=list)
    command: bool = False  # an order, to be done exactly; not a story, to be filled out
    seconds: float | None = None  # for the whole
    notes: list[str] = field(default_factory=list)  # sentences for the user, on how it was understood
    background: list[str] = field(default_factory=list)  # the clauses that are not actions
    theme: str = ""  # what is left to search for: without lengths, typing slips, and what is ruled out


def read_theme(
    theme: str,
    things: Sequence[Thing],
    state: Mapping[str, Any] | None = None,
    used: Sequence[str] = (),
    avoid: Sequence[str] = (),
) -> Reading:
    """`state` is the character's. `used` names the things last acted on, and `avoid` what was ruled out before."""
    referents = Referents(with_held(things, state), state["at"] if state else None, used)
    text, slips = respelled(tidied(theme), referents.nouns)
    clauses, ruled_out = affirmed(clauses_of(_with_articles(text, referents)), referents)
    reading = Reading(avoid=list(dict.fromkeys([*avoid, *ruled_out])), command=is_command(clauses, referents))
    reader = _Reader(reading, Actor(referents, state or {}, reading.avoid, reading.command, text))
    reading.theme = ", ".join(filter(None, map(reader.read, clauses)))
    reading.theme = reading.theme if ruled_out or reading.seconds else text
    reading.keyframes = reader.actor.finished(
        reader.throughout if reading.command else next(iter(reading.styles), None)
    )
    reading.unperformable = list(dict.fromkeys(reading.unperformable + reader.actor.refused))
    reading.notes += [f'"{slip}" was read as "{word}".' for slip, word in reversed(slips.items())] + reader.actor.notes
    if reading.seconds and reading.seconds > LONGEST:
        reading.seconds, reading.notes = LONGEST, [*reading.notes, f"A turn lasts at most {LONGEST / 60:g} minutes."]
    return reading


def _with_articles(text: str, referents: Referents) -> str:
    """These verbs mean other things when no thing follows, so "move box to table" becomes "move the box to table"."""
    for mention in reversed(referents.mentions(text)):
        if _LIGHT_VERB.search(text, 0, mention.start) and text.startswith(mention.words, mention.start):
            text = f"{text[: mention.start]}the {text[mention.start :]}"
    return text


class _Reader:
    def __init__(self, reading: Reading, actor: Actor) -> None:
        self.reading, self.actor, self.referents = reading, actor, actor.referents
        self.style: str | None = None
        self.throughout: str | None = None  # a style that is not said of one action
        self.last: tuple[str, Verb] | None = None  # the last verb, as it was written
        self.manner = ""  # that came before its verb: "head bowed, he walks"
        self.fronted = ""  # likewise: "in the bedroom, sit down"

    def read(self, clause: Clause) -> str:
        """Returns the clause without its length."""
        verbs = list(verbs_in(clause.text))
        text, seconds, whole = without_length(clause.text, any(v.skill in ("idle", "sit", "lie") for _, v in verbs))
        whole_text, before = text, len(self.actor.keyframes)
        if (cut := beyond_from(clause._replace(text=text), self.reading.command, self.referents)) is not None:
            if cut or verbs or not self._intend(text, moods_in(text)):
                self.reading.unperformable.append(text[cut:])
            text = text[:cut].strip()
        verbs = list(verbs_in(text))
        styles = moods_in(whole_text)
        self.reading.styles += [style for style in styles if style not in self.reading.styles]
        self.style = styles[-1] if styles else self.style
        for index, (match, verb) in enumerate(verbs):
            end = verbs[index + 1][0].start() if index + 1 < len(verbs) else len(text)
            self._act(verb, match[0], text[match.start() : end].strip(), text[: match.start()] * (index == 0))
        if not verbs and text:
            self._without_verb(text, bool(styles))
        if seconds is not None and clause.subordinate and not text and self.reading.command:  # "after 5 seconds, sit"
            self.actor.keyframes.append({"skill": "idle", "seconds": min(seconds, LONGEST)})
        elif seconds is not None:
            own = self.actor.keyframes[before:] if whole_text else self.actor.keyframes[-1:]
            if own and not whole and (self.reading.command or own[-1].get("object") or len(self.actor.keyframes) > 1):
                self.actor.last_for(min(seconds, LONGEST))
            else:
                self.reading.seconds = seconds
        return whole_text

    def _intend(self, text: str, styles: list[str]) -> bool:
        """Acts a deed that only the text models know, with the user's own words as its intent."""
        if not (guess := guessed(text)):
            return False
        (verb, deed), before = guess, len(self.actor.keyframes)
        self._act(verb._replace(literal=True, style=next(iter(styles), None)), deed[2], deed[1], "")
        for keys in (keys for keys in self.actor.keyframes[before:] if keys["skill"] == "use"):
            keys["intent"] = deed[1]
            self.reading.notes.append(f'"{deed[1]}" was taken for "{spoken(str(verb.intent))}".')
        return True

    def _act(self, verb: Verb, word: str, phrase: str, lead: str) -> None:
        previous = self.actor.keyframes[-1] if self.actor.keyframes else None
        if re.fullmatch(r"(?:go|goes|come|comes)(?: over)?(?: to)?", phrase) and self.reading.command:
            self.last = word, verb  # "go and sit"
            self.actor.going = True
            return
        if not self.reading.command and _SOMEONE_ELSE.search(lead) and not self.referents.mentions(phrase):
            self.reading.background.append(lead + phrase)  # "the baby sleeps"
            return
        meanwhile = word.split()[0].endswith("ing") and not lead.strip()
        if (
            previous
            and meanwhile
            and previous["skill"] != "reach"
            and (verb is GESTURE or (verb.skill == "idle" and verb.style))
        ):
            self.actor.add_manner(phrase)  # "walks to the bed, yawning"
            return
        manner = " ".join([self.manner, *(match[0] for match in MANNERS.finditer(lead))]).strip()
        self.last, self.manner = (word, verb), ""
        phrase, self.fronted = f"{phrase} {self.fronted}".strip(), ""
        act(self.actor, verb, word, phrase, self.style or verb.style, manner)
        sooner = word.startswith(("holding", "carrying")) or (
            word == "sitting" and previous and previous["skill"] == "use"
        )
        if previous and meanwhile and sooner and self.actor.keyframes[-1] is not previous:
            self.actor.keyframes[-2:] = self.actor.keyframes[:-3:-1]  # "sit down holding the book"

    def _without_verb(self, text: str, moody: bool) -> None:
        """More objects for the last verb, as in "touch the lamp and the shelf", or more about how it is done."""
        start = len(gap[0]) if (gap := _GAPPED.match(text)) else 0
        named = [m for m in self.referents.mentions(text) if m.start == start]
        rest = text[named[0].end :] if named else ""
        in_room = self.referents.room_in(text) and len(text[start:].split()) <= len(["the", "living", "room"])
        if self.last and (
            in_room
            or (text in ("back", "back again") and self.last[1].skill == "walk")
            or (named and re.match(r"$| (?:on|onto|to|off|up|with|again|twice|by|next|near\w*)\b", rest))
        ):
            act(
                self.actor,
                self.last[1],
                self.last[0],
                f"{self.last[0]} {text}",
                self.style or self.last[1].style,
                gapped=True,
            )
        elif MANNERS.search(text) and not self.actor.keyframes:
            self.manner = text
        elif self.actor.keyframes and (
            MANNERS.search(text) or re.fullmatch(r"(?:with|using) \w+ (?:left|right) hand", text)
        ):
            self.actor.add_manner(text)
        elif not self.last and self.reading.command and text.startswith(("to ", "over to ", "off to ")):
            self._act(next(verbs_in("walk"))[1], "walk", f"walk {text}", "")
        elif not self.last and self.reading.command and re.match(r"(?:in|on|at|by|with|using) ", text):
            self.fronted = text
        elif named and named[0].things and not self.actor.keyframes:
            self.referents.used.append(named[0].things[0])  # "the sofa: sit on it"
        elif self.reading.command and not moody and self.referents.mentions(text):
            self.reading.unperformable.append(text)  # something is wanted of a thing, and it is not known what
        else:
            self.reading.background.append(text)
        self.throughout = self.throughout or (self.style if moody else None)
        if moody and self.actor.keyframes and re.fullmatch(r"(?:very |really |but )?\w+", text):
            self.actor.keyframes[-1]["style"] = self.style  # "sits down, exhausted"
