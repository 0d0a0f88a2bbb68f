"""Turns a verb and its phrase into keyframes: a function for each skill finds the objects and places."""

import re
from collections.abc import Sequence
from math import dist

from ..controller.skills import ON_SURFACES
from . import places
from .actor import Actor, Keys, hand_in
from .lengths import NUMBER, number
from .lexicon import FACE, RESTS, Verb
from .referents import Mention, Thing, spoken

TURNING = "without leaving the spot"  # a caption that denies something is not acted, so it needs no text model
_NOUN = re.compile(
    r"\b(?:(to|towards?|into|in|on|onto|at|by|near|beside|of) )?(?:(?:the|an?|his|her|your|my|their) |"
    r"(?<=\bto )(?=\w+$))(\w+(?: \w+)?)"
)
_NOT_THINGS = re.compile(
    r"(?:\w+ )?(?:while|moment|minute|second|bit|rest|break|seat|nap|night|day|sigh|groan|smile|edge|back|side|room|"
    r"left|right|dark|end|hands?|arms?|legs?|knees?|head|lap|feet|face|pockets?|hips|chin|way|spot|place|hurry|rush|"
    r"circle|house|sleep|bed|me|it|flat|air|walk|stroll|steps?|limp|line|front|stomach|belly|eyes|\w+ (?:way|manner|"
    r"mood))s?\b"
)
_PLAIN = frozenset(  # words that say nothing of how a thing is done
    "walk walking go head move come return approach sit sitting lie lying lay stand wait take have get put set place "  # noqa: SIM905
    "carry bring lift pick grab fetch hold a the seat bed bit while it them me here there somewhere again and down up "
    "on onto in into to towards toward at by over back next near beside front of from for via off out "
    "nap sleep around about".split()
)
_BESIDE = re.compile(r"\b(?:at|by|near|beside|(?:next|close) to|in front of|behind|opposite|facing|with|holding) $")
_TIMES = re.compile(rf"\b(?:(twice)|({NUMBER}) (?:more )?times)\b")
_MOST_TIMES = 20
_AIMED = ("photo", "pour")  # the intents that are done at another thing


def act(
    actor: Actor, verb: Verb, word: str, phrase: str, style: str | None, manner: str = "", gapped: bool = False
) -> None:
    """`word` is the verb as it is written, which begins the phrase. The seat in "take a seat" is part of it."""
    if verb.own:  # so that the skill's words are not taken for a thing or a place
        word, phrase = verb.skill, verb.skill + phrase[len(word) :]
    mentions = actor.referents.related(phrase, [m for m in actor.referents.mentions(phrase) if m.start >= len(word)])
    actor.unplaced *= gapped
    found = _SKILLS[verb.skill](actor, verb, phrase, mentions)
    caption = (None if actor.command else phrase) if verb.skill in ("reach", "use") else _manner_of(phrase, mentions)
    if caption == word and verb.skill in ("sit", "lie"):  # "sinks" says nothing without its sofa
        caption = phrase.strip()
    caption = ", ".join(filter(None, (verb.caption or caption, manner))) or None
    for keys in found:
        keys |= {"skill": verb.skill, "style": style, "caption": caption} | keys
        keys |= hand_in(keys["skill"], phrase)
        actor.follow(keys)
        if verb.own and keys["skill"] == verb.skill:
            keys |= {"skill": verb.own, "caption": None}
    times = (2 if match[1] else min(round(number(match[2])), _MOST_TIMES)) if (match := _TIMES.search(phrase)) else 1
    between = [{"skill": "getup", "style": style}] * (verb.skill in ("sit", "lie")) if found else []
    between += actor.keyframes[-1:] * (verb.skill == "getup" and bool(found))  # "sit down and get up twice"
    actor.keyframes += found + [dict(keys) for keys in [*between, *found] * (times - 1)]


def _walk(actor: Actor, verb: Verb, phrase: str, mentions: list[Mention]) -> list[Keys]:
    here, thing = actor.referents.here, actor.referred(phrase, "walk")
    if mentions and not all(mention.things for mention in mentions):
        return actor.refuse(phrase, next(m.words for m in mentions if not m.things)) if actor.command else [{}]
    if verb is FACE:
        facing = mentions[0].things[0]["name"] if mentions else thing["name"] if thing else None
        facing = facing or (None if _stranger(phrase) else places.turn_in(phrase, actor.bearing))
        if facing is None:
            return actor.refuse(phrase, _stranger(phrase)) if actor.command else []
        return [{"facing": facing, "caption": TURNING}]
    if point := places.point_in(phrase):
        return [{"to": point, "caption": None}]
    if "away" in phrase.split():
        return [{"caption": "backwards"} if phrase.startswith("back") else {}]
    if mentions:
        legs = re.split(r"(?= (?:to|towards?) )", phrase) if len(actor.referents.mentions(phrase)) > 1 else []
        if legs and re.search(r"\b(?:from|past|via)\b", legs[0]):  # "from the sofa to the bed"
            mentions = [mention for leg in legs for mention in actor.referents.mentions(leg)]
        mentions.sort(key=lambda mention: not phrase[: mention.start].endswith(" via "))
        taken = [m for m in mentions if m.things[0].get("mass") and phrase.endswith(" with ", 0, m.start)]
        carries = [keys | {"skill": "carry", "caption": None} for m in taken for keys in actor.named(m, "carry")]
        walks = [keys for mention in mentions if mention not in taken for keys in actor.named(mention, "walk")]
        return [keys for keys in carries if actor.by_name[keys["object"]] is not actor.held] + (walks or [{}])
    if places.asks_distance(phrase) and actor.command:
        if actor.heading is not None:
            return [places.step_in(phrase, here, actor.heading)]
        actor.notes.append("A distance is measured from where the character now is, so ask for it first in a turn.")
        return actor.refuse(phrase)
    room = actor.referents.room_in(phrase)
    if room and room == actor.state.get("room") and not actor.keyframes and re.search(r"\b(?:a?round|about)\b", phrase):
        return [{}]
    if re.search(r"\b(?:middle|cent(?:re|er))\b", phrase) and actor.referents.things:
        return [{"to": places.middle_of(actor.referents, room), "caption": None}]
    if thing := (room and places.landmark(actor.referents.inside(room, actor.referents.things))) or thing:
        plain = {*phrase.split()} <= _PLAIN | actor.referents.nouns
        return [{"object": thing["name"], "room": room} | ({"caption": None} if plain else {})]
    if actor.command and re.search(r"\bback(?: again)?$|^return$|\b(?:start\w*|began|beginning|were|was)$", phrase):
        origin = "start" if re.search("start|beg", phrase) else "at" if actor.keyframes else "from"
        return [{"to": actor.state.get(origin) or actor.state.get("at")}]
    return actor.refuse(phrase, noun) if actor.command and (noun := _stranger(phrase, placed=True)) else [{}]


def _idle(actor: Actor, verb: Verb, phrase: str, mentions: list[Mention]) -> list[Keys]:
    getting_up = [{"skill": "getup"}] if actor.rest and phrase.startswith(("stand", "stood", "pac")) else []
    if getting_up and re.fullmatch(r"(?:stand\w*|stood)(?: again)?", phrase):
        return getting_up
    if verb.caption and mentions and not _BESIDE.search(phrase[: mentions[0].start]):  # "pace between A and B"
        return [keys | {"skill": "walk"} for keys in _walk(actor, verb, phrase, mentions)]
    if seat := _seat_in(phrase, mentions):  # "wait on the sofa"
        return (
            [{}]
            if actor.rest in seat.things and not seat.particular
            else [k | {"skill": "sit"} for k in actor.named(seat, "sit")]
        )
    near = r"\b(?:by|at|near|beside|(?:next|close) to|in front of|behind|on|in|admir\w+) "
    if mentions and mentions[0].things and re.search(rf"{near}$", phrase[: mentions[0].start]):
        return actor.named(mentions[0], "walk")
    if thing := actor.referred(phrase, "walk") if re.search(rf"{near}it\b", phrase) else None:
        return [{"object": thing["name"]}]
    if (room := actor.referents.room_in(phrase)) and (
        thing := places.landmark(actor.referents.inside(room, actor.referents.things))
    ):
        return [{"object": thing["name"]}]
    if actor.command and re.search(r"\b(?:by|at|near|beside|to|of) the", phrase) and (noun := _stranger(phrase, True)):
        return actor.refuse(phrase, noun)
    return [*getting_up, {}]


def _getup(actor: Actor, *_: object) -> list[Keys]:
    if actor.rest or not actor.state:
        return [{}]
    actor.notes += ["The character is already standing."] * (actor.command and not actor.keyframes)
    return []


def _rest(actor: Actor, verb: Verb, phrase: str, mentions: list[Mention]) -> list[Keys]:
    skill, here, mention = verb.skill, actor.referents.here, mentions[0] if mentions else None
    if mention and mention.things and not _BESIDE.search(phrase[: mention.start]):
        return actor.named(mention, skill)
    if re.search(r"\b(?:floor|ground)\b", phrase):
        return actor.refuse(phrase)
    usable = [t for t in actor.referents.things if skill in t["skills"] and t["name"] not in actor.avoid]
    if room := actor.referents.room_in(phrase):
        usable = actor.referents.inside(room, usable) or usable
    if not usable:
        actor.notes.append(f"There is nothing here to {skill} on.")
        return actor.refuse(phrase)
    if mention and mention.things:  # "sit at the table"
        mark = mention.things[0]
        return [{"object": min(usable, key=lambda thing: (thing is mark, dist(thing["at"], mark["at"])))["name"]}]
    missing = mention.words if mention else _stranger(phrase, placed=True) if " on " in phrase else None
    last = actor.referred(phrase, skill) or actor.rest or next(iter(actor.referents.used[-1:]), None)
    if (
        last in usable
        and last
        and not missing
        and (not verb.kinds or last["kind"] in verb.kinds)
        and "else" not in phrase
    ):
        watching = last is actor.rest and verb.kinds and skill == "sit"  # the television, from where it is
        return [{"skill": "idle"} if watching else {"object": last["name"]}]
    kinds = [*verb.kinds, *(("bed",) if skill == "lie" else ()), *RESTS]
    room = min(actor.referents.things, key=lambda thing: dist(thing["at"], here)).get("room")

    def unlikeliness(thing: Thing) -> tuple[bool, bool, int, float]:
        elsewhere = skill == "sit" and thing.get("room") != room
        rank = kinds.index(thing["kind"]) if thing["kind"] in kinds else len(kinds)
        return thing is last and "else" in phrase, elsewhere, rank, dist(thing["at"], here)

    return [{"object": min(usable, key=unlikeliness)["name"], "instead_of": missing}]


def _reach(actor: Actor, verb: Verb, phrase: str, mentions: list[Mention]) -> list[Keys]:
    skill = "reach" if verb.skill == "use" else verb.skill
    if mentions and mentions[0].things:
        upon = [t for t in actor.referents.things if t.get("on") == mentions[0].things[0]["name"]]
        if upon and re.search(
            r"\b(?:\w*thing|object|item|what\w*)(?: that)?(?: is|'s)? (?:on|from|off) $",
            phrase[: mentions[0].start],
        ):
            upon = [thing for thing in upon if skill in thing["skills"]] or upon
            return [{"object": thing["name"]} for thing in (upon if "everything" in phrase else upon[:1])]
        return actor.named(mentions[0], skill)
    missing = mentions[0].words if mentions else _stranger(phrase)
    usual = [
        t for kind in verb.kinds for t in actor.referents.things if t["kind"] == kind and (not missing or verb.intent)
    ]
    thing = None if missing else actor.referred(phrase, skill)
    if not thing and verb.intent and (actor.held in usual or not (verb.kinds or missing)):
        thing = actor.held
    usual = [other for other in usual if other["kind"] == usual[0]["kind"]] if verb.intent else usual
    thing = thing or min(usual, key=lambda thing: dist(thing["at"], actor.referents.here), default=None)
    missing = missing or (None if thing or not verb.intent else next(iter(verb.kinds), None))
    if not thing and not missing and actor.command:  # "go to the lamp and touch", "touch something"
        able = [t for t in actor.referents.things if skill in t["skills"] and t["name"] not in actor.avoid]
        able.sort(key=lambda thing: dist(thing["at"], actor.referents.here))
        words = phrase.split()[1:]
        thing = able[0] if able and {*words} <= {"something", "anything", "up", "out", "again"} else None
        missing = None if thing or not words else words[-1]
    if thing:
        return [{"object": thing["name"]}]
    return actor.refuse(phrase, missing) if actor.command or (verb.literal and "ed " not in phrase) else []


def _use(actor: Actor, verb: Verb, phrase: str, mentions: list[Mention]) -> list[Keys]:
    seats = [_seat_in(phrase, mentions, " from ")] if verb.kinds else []  # "reads on the sofa"
    aimed = [m for m in mentions if verb.intent in _AIMED and m.things and m not in seats]  # "photograph the plant"
    aimed = [m for m in aimed if m.things[0]["kind"] not in verb.kinds or phrase.endswith((" of ", "to "), 0, m.start)]
    found = _reach(actor, verb, phrase, [mention for mention in mentions if mention not in seats + aimed])
    thing = actor.by_name[found[0]["object"]] if found else None
    if thing and verb.intent == "use" and not (thing.get("mass") or thing is actor.held):  # "use the sofa"
        skill = next(
            skill
            for skill in ("lie" if thing["kind"] == "bed" else "", "sit", "reach", "walk")
            if skill in (*thing["skills"], "walk")
        )
        return [keys | {"skill": skill, "caption": None} for keys in found]
    if thing and "use" not in thing["skills"] and thing is not actor.held and verb.intent not in ON_SURFACES:
        if verb.intent == "inspect":  # where it stands
            return [keys | {"skill": "reach"} for keys in found]
        if verb.intent == "pass" and "carry" in thing["skills"]:  # "hand me the box"
            return [keys | {"skill": "carry", "caption": None} for keys in found]
        return actor.refuse(phrase)
    how = {"intent": None if verb.intent == "use" else verb.intent, "caption": None}
    used = [keys | how for keys in found]
    if found and aimed:
        fetched = [keys | {"skill": "carry", "caption": None} for keys in found if thing is not actor.held]
        return [*fetched, *(keys | {"skill": "walk", "caption": None} for keys in actor.named(aimed[0], "walk")), *used]
    seat = _seat_in(phrase, actor.referents.mentions(phrase), *[" from "] * bool(verb.kinds)) if found else None
    if not seat or thing in seat.things:
        return used
    return [*(keys | {"skill": "sit", "caption": None} for keys in actor.named(seat, "sit")), *used]


def _carry(actor: Actor, verb: Verb, phrase: str, _: list[Mention]) -> list[Keys]:
    moving = verb.sets_down or bool(re.match(r"mov|shift|transfer|relocat", phrase))
    cut, place = places.destination(phrase, actor.referents, moving) or (len(phrase), "")
    what = phrase[:cut]
    mentions = actor.referents.related(what, actor.referents.mentions(what))
    if phrase.startswith("tak") and place == "" and mentions and any("sit" in t["skills"] for t in mentions[0].things):
        return [keys | {"skill": "sit"} for keys in actor.named(mentions[0], "sit")]  # "take the armchair"
    if actor.held and (actor.held in mentions[0].things if mentions else not _stranger(what)):
        found = [{"object": actor.held["name"]}]
    elif not (found := _reach(actor, verb, what, mentions)):
        return []
    if place is None and not actor.command:
        place = ""
    if place is None:
        return actor.refuse(phrase, _stranger(phrase[cut:]))
    for earlier in actor.unplaced if place else ():
        earlier["to"] = place
    for keys in found:
        thing = actor.by_name[keys["object"]]
        home = thing.get("on") if "back" in phrase.split() else None
        handy = home or places.nearest_surface(actor.referents.things, actor.referents.here) if verb.sets_down else None
        keys |= {"to": place or handy, "caption": _manner_of(what, mentions) if place else None}
    actor.unplaced += [] if place else found
    return found


_SKILLS = {"walk": _walk, "idle": _idle, "getup": _getup, "sit": _rest, "lie": _rest, "reach": _reach}
_SKILLS |= {"carry": _carry, "use": _use}


def _seat_in(phrase: str, mentions: Sequence[Mention], *prepositions: str) -> Mention | None:
    seats = (m for m in mentions if m.things and "sit" in m.things[0]["skills"])
    return next((seat for seat in seats if phrase.endswith((" on ", " in ", *prepositions), 0, seat.start)), None)


def _stranger(phrase: str, placed: bool = False) -> str | None:
    """A thing that the phrase names, which is not in the scene. `placed`: only after a preposition."""
    nouns = (
        match[2] for match in _NOUN.finditer(phrase) if (match[1] or not placed) and not _NOT_THINGS.match(match[2])
    )
    return next(
        (re.sub(r" (?:\w+ly|on|in|to|with|for|up|down|off|at|by|from|again)$", "", noun) for noun in nouns), None
    )


def _manner_of(phrase: str, mentions: Sequence[Mention]) -> str | None:
    """The phrase without its things, which might be taken for a manner; or nothing, if the rest is plain."""
    for mention in sorted(mentions, key=lambda mention: -mention.start):
        lead = re.sub(
            r"(?: (?:to|on|onto|in|into|at|by|towards?|near|beside|next|over|from))+ $", "", phrase[: mention.start]
        )
        phrase = lead + phrase[mention.end :]
    return None if {*spoken(phrase).split()} <= _PLAIN else " ".join(phrase.split())
