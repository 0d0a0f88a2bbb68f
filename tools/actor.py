"""The keyframes read so far, and where they leave the character: what it rests on, holds, and last used."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from .intending import held_after, with_fetches
from .referents import Mention, Referents, Thing

Keys = dict[str, Any]
_PRONOUN = re.compile(r"\b(?:it|them|there|that|this)\b")
_STROLL = 5.0  # how long a walk with no goal takes [s]


class Actor:
    """`text` is all that was said, and `command` whether it is an order."""

    def __init__(
        self, referents: Referents, state: Mapping[str, Any], avoid: Sequence[str], command: bool, text: str
    ) -> None:
        self.referents, self.state, self.avoid, self.command, self.text = referents, state, avoid, command, text
        self.by_name = {thing["name"]: thing for thing in referents.things}
        self.rest, self.held = (self.by_name.get(state.get(key)) for key in ("on", "holding"))
        self.lying = state.get("posture") == "lying"
        self.heading: float | None = state.get("facing")  # while it and `referents.here` are known exactly
        self.bearing = self.heading  # the same, roughly, after going to something
        self.keyframes: list[Keys] = []
        self.refused: list[str] = []
        self.notes: list[str] = []
        self.going = False  # after a bare "go", which another verb may or may not follow
        self.unplaced: list[Keys] = []  # carries that wait for a destination: "put the cup and the book on the bed"

    def finished(self, style: str | None) -> list[Keys]:
        keyframes = self.keyframes or [{"skill": "walk"}] * self.going
        for walk, following in pairwise(keyframes):  # "go to the kitchen and take the cup" goes to the cup
            if (room := walk.get("room")) and (goal := self.by_name.get(following.get("object"))):
                walk["object"] = goal["name"] if self.referents.inside(room, [goal]) else walk["object"]
        return [
            {key: v for key, v in (k | {"style": k.get("style") or style, "room": None}).items() if v is not None}
            for k in with_fetches(keyframes, self.by_name, self.state.get("holding"))
        ]

    def add_manner(self, words: str) -> None:
        if self.keyframes[-1].get("hand") and hand_in(self.keyframes[-1]["skill"], words):  # "then with the other"
            self.keyframes.append(self.keyframes[-1] | {"caption": None})
        last = self.keyframes[-1]
        last["caption"] = ", ".join(filter(None, (last.get("caption"), words)))
        last |= hand_in(last["skill"], words)

    def last_for(self, seconds: float) -> None:
        last = self.keyframes[-1]
        if last["skill"] == "walk" and not any(last.get(key) is not None for key in ("object", "to", "facing")):
            self.keyframes += [dict(last) for _ in range(round(seconds / _STROLL) - 1)]
        else:
            last["seconds"] = seconds

    def follow(self, keys: Keys) -> None:
        """Keeps track of the character through a keyframe."""
        skill, thing, to = keys["skill"], self.by_name.get(keys.get("object")), keys.get("to")
        if thing:
            self.referents.used.append(thing)
        if skill != "idle" or thing:
            self.rest = thing if skill in ("sit", "lie") or (skill == "idle" and thing is self.rest) else None
            turned = skill == "walk" and not thing and not isinstance(keys.get("facing"), str)
            self.heading = keys.get("facing") if turned else None
            if skill != "getup":  # it stands before a thing, or sits facing as the thing does
                self.bearing = thing["facing"] + 180 * (not self.rest) if thing else self.heading
        self.held = self.by_name.get(held_after(keys, self.held["name"] if self.held else None))
        if skill == "use" and self.lying:
            self.notes.append("Nothing can be used while lying down, so the character gets up for that.")
        self.lying = skill == "lie" or (self.lying and self.rest is not None and skill == "idle")
        goal = self.by_name.get(to) if isinstance(to, str) else {"at": to} if to else thing
        self.referents.here = goal["at"] if goal else self.referents.here

    def refuse(self, phrase: str, missing: str | None = None) -> list[Keys]:
        self.refused.append(phrase)
        self.notes += [f"There is no {missing} here."] if missing else []
        return []

    def named(self, mention: Mention, skill: str) -> list[Keys]:
        """The thing that a mention means or, for "both lamps", the things."""
        things = [thing for thing in mention.things if thing["name"] not in self.avoid] or mention.things
        if not mention.particular:
            things = [thing for thing in things if skill in thing["skills"]] or things
        stand_in = {} if mention.exact else {"instead_of": mention.words}
        return [{"object": thing["name"], **stand_in} for thing in (things if mention.every else things[:1])]

    def referred(self, phrase: str, skill: str) -> Thing | None:
        """What "it" is: the last thing that the skill could be done to, or else the first in the whole text."""
        if not _PRONOUN.search(phrase):
            return None
        known = self.referents.used[::-1] or [m.things[0] for m in self.referents.mentions(self.text) if m.things]
        return next((t for t in known if skill in t["skills"] or t is self.held), known[0] if known else None)


def hand_in(skill: str, phrase: str) -> Keys:
    match = re.search(r"\b(?:his|her|your|their|with the|with|using the) (left|right) (?:hand|arm|palm)", phrase)
    return {"hand": match[1]} if match and skill in ("reach", "carry", "use") else {}
