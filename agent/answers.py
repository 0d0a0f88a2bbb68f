"""Answers questions about the scene and the character, from what `describe_scene` and `get_state` say."""

import re
from collections.abc import Callable, Sequence
from math import dist

from ..controller.intents import INTENTS
from ..controller.own import own_skills
from ..controller.skills import ON_SURFACES, style_names
from ..tools.clauses import undoable_in, verbs_in
from ..tools.referents import Referents, Thing, colour_of, spoken
from ..tools.spelling import respelled
from .calls import Result
from .followups import bare
from .narration import listed, story, the

ABILITIES = "It can walk, stand, sit, lie down, get up, and touch, carry and use things"
_WHO = r"(?:you|he|she|they|i|we|the (?:character|person|man|woman|guy))"
_REQUEST = re.compile(
    r"(?:(?:can|could|would|will) (?:you|we)(?! tell| list| describe| see| do$)|why don't you|[hw]\w+ about|what if)\b"
)
_ASKING = re.compile(
    r"(?:what|where|which|who|why|how|is|are|am|does|did|do (?:you|i|we)|can|could|has|have you|any)\b"
)
_PREFACE = re.compile(r"^(?:(?:ok|so|and|hey|please|(?:can|could) you|tell me(?! about)|do you know|i wonder) )+")
_SKILLS = {"walk": "walk to", "sit": "sit on", "lie": "lie on", "reach": "touch", "carry": "carry", "use": "use"}
_MOST_NAMED = 25
_AT_HAND = 1.5  # [m]


def _names(things: Sequence[Thing]) -> str:
    more = [f"{len(things) - _MOST_NAMED} more"] * (len(things) > _MOST_NAMED)
    return listed([the(thing["name"]) for thing in things[:_MOST_NAMED]] + more) or "nothing"


def _help() -> str:
    own = f" It has also been taught: {listed([*map(spoken, own_skills())])}." * bool(own_skills())
    return (
        f"This directs a simulated person. {ABILITIES}, in these styles: {', '.join(style_names())}. "
        f"Using a thing is one of: {', '.join(map(spoken, INTENTS))}.{own} "
        'Give an order ("sit on the sofa"), a mood ("a nervous wait for a call") or a change ("again, more slowly"), '
        "or ask about the scene."
    )


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


class Answerer:
    def __init__(
        self, said: str, referents: Referents, state: Result, last: Sequence[Result], failures: Sequence[Result]
    ) -> None:
        self.referents, self.things, self.state, self.last, self.failures = (
            referents,
            referents.things,
            state,
            last,
            failures,
        )
        self.asked = said.rstrip().endswith("?")
        self.text = respelled(bare(said), referents.nouns)[0]
        self.request = bool(_REQUEST.match(self.text))
        self.text = _PREFACE.sub("", self.text).replace("'s ", " is ")
        self.mentions, self.room = referents.mentions(self.text), referents.room_in(self.text)

    def answer(self) -> str | None:
        """None, if it is not a question."""
        answers: dict[str, Callable[[], str | None]] = {
            r"(?:hi|hello|hey|help|good (?:morning|evening))(?: there)?$|who are you|how does this work": _help,
            rf"what (?:else )?can {_WHO} do$|(?:what|which|list)(?: \w+){{0,2}} (?:skills|styles|moods|commands|"
            rf"actions)": _help,
            r"(?:(?:ok|okay|great|good|nice|perfect|cool|thanks|thank you|well done|yes|no|never mind|"
            r"stop) ?)+$": lambda: "Ready for the next direction.",
            rf"where (?:is|are|am) {_WHO}\b|what(?: is|'re| are| am) {_WHO} (?:doing|holding|carrying|sitting|lying)|"
            rf"(?:is|are|am) {_WHO} (?:still )?(?:sitting|seated|standing|lying|holding|carrying|in|on)\b|"
            rf"(?:what|which) (?:room|way) (?:is|are|am) {_WHO}\b": self._character,
            r"why (?:did|not|was|could|can't|didn't)|what went wrong": self._why,
            rf"what (?:just )?happened|what (?:did|has|have) {_WHO} (?:just )?(?:do|done)": self._recap,
            r"how (?:long (?:is|has|was) (?:the take|it|this|that|the story)|much time)": lambda: (
                f"The take is {self.state['seconds']:.1f} s long so far."
            ),
            r"how many|(?:is|are) there|(?:do|does) \w+ (?:\w+ )?(?:have|see)|any \w+ (?:here|around|in)": self._count,
            r"how (?:far|close|near)": self._distance,
            r"how (?:big|large|tall|high|wide|long|heavy|much)|what (?:size|colou?r)|(?:describe|"
            r"tell me about) ": self._particulars,
            rf"(?:what|where|which)(?: \w+)? (?:can|could) {_WHO}|(?:can|could) (?!you|we){_WHO}|is it possible|"
            rf"are you able": self._possible,
            r"where (?:is|are)|(?:what|which) room is|(?:is|are) the|which (?!room)": self._whereabouts,
            r"(?:what|which)(?: \w+)? (?:is|are) (?:there|here|in|on|near|next|around|by|beside|available|close)|"
            rf"what (?:can|do|does) {_WHO} see|(?:list|describe|show me|tell me about) (?:all )?(?:the |this )?"
            r"(?:scene|rooms?|objects|furniture|things|everything|place|house|apartment)$|(?:what|which) (?:rooms|"
            r"objects|furniture)": self._contents,
        }
        if self.request:
            return None
        replies = (reply() for pattern, reply in answers.items() if re.match(pattern, self.text))
        if reply := next(filter(None, replies), None):
            return reply
        if self.asked and _ASKING.match(self.text):
            return "That is more than is known here. Ask what is where, or what the character can do."
        return None

    def _meant(self) -> list[Thing]:
        """Every chair for "the chair", but one for "the left chair"; and for "it", the thing last used."""
        if not (mentions := self.referents.related(self.text, self.referents.mentions(self.text))):
            return self.referents.used[-1:] if re.search(r"\b(?:it|that)\b", self.text) else []
        return mentions[0].things[:1] if mentions[0].particular else mentions[0].things if mentions[0].exact else []

    def _absent(self) -> str | None:
        """With no question mark, "where are my keys" may well be a theme."""
        if self.mentions:
            return f"There is no {self.mentions[0].words} here."
        return "There is nothing of that name here." if self.asked else None

    def _where(self, thing: Thing) -> str:
        if thing["name"] == self.state["holding"]:
            return f"the character is holding {the(thing['name'])}"
        on = f" on {the(thing['on'])}" if thing.get("on") else ""
        room = f" in {the(thing['room'])}" if thing.get("room") not in (None, "room") else ""
        far = dist(thing["at"], self.state["at"])
        x, y = thing["at"]
        return f"{the(thing['name'])} is{on}{room} at ({x:.1f}, {y:.1f}), {far:.1f} m from the character"

    def _whereabouts(self) -> str | None:
        things = self._meant()
        if superlative := re.search(
            r"\b(near|close|f[au]r|big|larg|small|tall|low|heav)\w*(?:st|r)\b|\b(left|right)\b", self.text
        ):
            reworded = (
                self.referents.mentions(f"the {superlative[0]} {spoken(things[0]['kind'])}") if len(things) > 1 else []
            )
            things = reworded[0].things[:1] if reworded and len(self.mentions) == 1 else things
        if self.text.startswith("which") and (possible := self._possible()):
            return possible
        if not things and self.room:
            return self._contents()
        return " ".join(_sentence(self._where(thing)) for thing in things[:_MOST_NAMED]) or self._absent()

    def _character(self) -> str:
        state, (x, y) = self.state, self.state["at"]
        nearest = min(self.things, key=lambda thing: dist(thing["at"], (x, y)), default=None)
        beside = f" near {the(nearest['name'])}" if nearest and dist(nearest["at"], (x, y)) < _AT_HAND else ""
        place = f" on {the(state['on'])}" if state["on"] else beside
        room = f" in {the(state['room'])}" if state["room"] not in (None, "room") else ""
        held = the(state["holding"]) if state["holding"] else "nothing"
        stance = f"at ({x:.1f}, {y:.1f}) facing {state['facing']}°"
        return f"The character is {state['posture']}{place}{room}, {stance}, and is holding {held}."

    def _why(self) -> str | None:
        causes = [f"It failed because {failure['detail']}." for failure in self.failures]
        return " ".join(causes) or self._possible() or ("Nothing failed in the last turn." if self.asked else None)

    def _recap(self) -> str:
        done = [row["keyframe"] | {"object": row["object"]} for row in self.last if row["status"] == "done"]
        return story(done) or "Nothing has been performed yet."

    def _count(self) -> str | None:
        if re.search(r"how many rooms", self.text):
            rooms = dict.fromkeys(thing["room"] for thing in self.things if thing.get("room"))
            return f"{len(rooms)} with something in: {listed([the(room) for room in rooms])}."
        if not self.mentions and re.search(r"\b(?:\w*things?|objects|items|furniture|\w+where|place)\b", self.text):
            return self._possible() or self._contents()
        if not (things := self._meant()):
            return self._absent()
        return f"There {'is' if len(things) == 1 else 'are'} {len(things)}: {_names(things)}."

    def _distance(self) -> str | None:
        ends = [mention.things[0] for mention in self.mentions if mention.things]
        if len(ends) < 2:
            return self._whereabouts()
        return _sentence(
            f"{the(ends[0]['name'])} is {dist(ends[0]['at'], ends[1]['at']):.1f} m from {the(ends[1]['name'])}"
        )

    def _particulars(self) -> str | None:
        sentences = []
        for thing in self._meant()[:_MOST_NAMED]:
            if thing.get("held"):
                return _sentence(self._where(thing))
            facts = ["measures {:.2f} by {:.2f} by {:.2f} m high".format(*thing["size"])]
            facts += [f"is {colour}" for colour in filter(None, [colour_of(thing)])]
            facts += [f"has a seat {thing['seat_height']:.2f} m high"] if thing.get("seat_height") else []
            facts += [f"weighs {thing['mass']:g} kg" if thing.get("mass") else "is fixed in place"]
            sentences.append(_sentence(f"{the(thing['name'])} {listed(facts)}"))
        return " ".join(sentences) or (self._contents() if self.room else None)

    def _possible(self) -> str | None:
        if stunts := undoable_in(self.text):
            return f'No: no skill covers "{stunts[0][0].strip()}". {ABILITIES}.'
        plain = re.sub(r"\b(lie|move|pick)\b(?: up)?", lambda m: "lie down" if m[1] == "lie" else "carry", self.text)
        if not (verb := next((verb for _, verb in verbs_in(plain)), None)):
            return None
        skill = "reach" if verb.intent in ON_SURFACES else verb.own or verb.skill
        if skill not in _SKILLS:
            return "Yes."
        able = [thing for thing in self._meant() or self.things if skill in thing["skills"]]
        able = [thing for thing in able if thing["kind"] in verb.kinds] if verb.intent and verb.kinds else able
        if self.mentions and not self._meant():
            return self._absent()
        if able or not self._meant():
            able = self.referents.inside(self.room, able) if self.room else able
            return f"The character can {_SKILLS[skill]} {_names(able)}."
        thing = self._meant()[0]
        why = thing.get("unusable", {}).get(skill)
        return f"No, the character can't {_SKILLS[skill]} {the(thing['name'])}{f': {why}' if why else ''}."

    def _contents(self) -> str | None:
        if (things := self._meant()) and re.search(r"\bon\b", self.text):
            return " ".join(
                _sentence(f"on {the(t['name'])}: {_names([o for o in self.things if o.get('on') == t['name']])}")
                for t in things
            )
        if things or re.search(rf"\b(?:near|next to|close to|beside|by) (?:{_WHO}|him|her|me)$|nearby", self.text):
            point, name = (things[0]["at"], the(things[0]["name"])) if things else (self.state["at"], "the character")
            others = sorted((t for t in self.things if t not in things[:1]), key=lambda thing: dist(thing["at"], point))
            return _sentence(f"nearest to {name}: {_names(others[:3])}")
        if self.mentions:
            return self._absent()
        rooms: dict[str | None, list[Thing]] = {}
        for thing in self.referents.inside(self.room, self.things) if self.room else self.things:
            rooms.setdefault(thing.get("room"), []).append(thing)
        told = (
            _sentence(f"{f'in {the(room)}' if room else 'here'}: {_names(things)}") for room, things in rooms.items()
        )
        return " ".join(told) or "The scene is empty."
