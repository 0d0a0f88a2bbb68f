"""Tells an order from a story, and finds in either what no skill can do."""

import re
from collections.abc import Sequence

from .clauses import Clause, is_order, undoable_in, verbs_in
from .lexicon import MANNERS
from .moods import moods_in
from .referents import Referents
from .spelling import is_verb

VAGUE = re.compile(
    r"\b(?:something|anything|whatever|scene|story|clip|surprise|life|routine|day|morning|evening|night)\b"
)
_NOT_A_DEED = re.compile(
    r"(?:act|be|is|was|has|look|seem|show|see|tell|give|create|generate|perform|direct|pretend|imagine|feel|have|keep|"
    r"want|need|surprise|start|continue|try|let|like|love|miss|hate|remember|notice|hear|own|find|with|time|still|back|"
    r"near|right|left|the|all|then|done|slow|over|in|on|at|to|by|for|as|up|down|off|out|but|not|so)(?:e?s)?\b"
)
_STUNT = re.compile(r"\b(?:do|does|doing|perform\w*|attempt\w*) (?:an?|some|\d+|the splits|[\w -]+s$)")
_SUBJECT = re.compile(r"(?:(?:\w+ly|he|she|they|i|the \w+|is|starts?|to) )*")
_STRONGER = (" on", "over", "down", "ups")  # "stand on" and "knock over" outrank the verbs that they begin with


def _with_loose_thing(rest: str, referents: Referents) -> bool:
    """As in "munch on the apple". `rest` follows the verb."""
    mentions = referents.mentions(rest) if re.match(r" (?:on|from|through|at|into) ", rest) else []
    return any(thing.get("mass") for mention in mentions[:1] for thing in mention.things)


def _orders_unknown(text: str, referents: Referents, certainly_an_order: bool) -> bool:
    """Whether it orders a deed that the lexicon lacks: "polish the table"."""
    if not (match := re.match(r"(?:\w+ly )?([a-z]+)(.*)", text)) or _NOT_A_DEED.match(match[1]) or MANNERS.match(text):
        return False
    if match[1] in ("do", "make"):
        return not (moods_in(text) or VAGUE.search(text))
    has_object = re.match(r" (?:(?:up|down|out|off|over) )?(?:the|an?|your\w*|it|some|me)\b", match[2])
    has_goal = re.match(r" (?:\w+ )?(?:to|onto|over|under|across|behind) ", match[2]) and referents.mentions(match[2])
    has_object = has_object or _with_loose_thing(match[2], referents)
    plain = match[1] not in referents.nouns and not moods_in(match[1])
    return bool(has_object or has_goal or certainly_an_order) and plain and is_verb(match[1])


def _tells_unknown(text: str, referents: Referents) -> bool:
    """Whether it tells of such a deed, done to something in the scene: "he polishes the table"."""
    if not (told := re.match(r"(?:(?:he|she|they|\w+ly) )*(\w+s)(?= )", text)) or _NOT_A_DEED.match(told[1]):
        return False
    rest = text[told.end() :]
    direct = re.match(" (?:the|an?) ", rest) and any(m.things and m.start == 1 for m in referents.mentions(rest))
    return bool(direct) or _with_loose_thing(rest, referents)


def _is_goal(text: str, referents: Referents) -> bool:
    """As "to the kitchen" is."""
    return bool(
        re.fullmatch(r"(?:over |off )?to the(?: \w+){1,2}", text)
        and (referents.mentions(text) or referents.room_in(text))
    )


def is_command(clauses: Sequence[Clause], referents: Referents) -> bool:
    """By the first clause that has an action in it."""
    for clause in sorted(clauses, key=lambda clause: clause.subordinate):
        starts = [match.start() for match, _ in verbs_in(clause.text)]
        starts += [0 if _STUNT.match(clause.text) else match.start() for match in undoable_in(clause.text)]
        if _orders_unknown(clause.text, referents, clause.ordered) or _is_goal(clause.text, referents):
            return True
        if starts:
            return clause.ordered or is_order(clause.text, min(starts))
    return False


def beyond_from(clause: Clause, command: bool, referents: Referents) -> int | None:
    """Where the clause begins to ask for what no skill can do, if it does."""
    text, verbs = clause.text, [match for match, _ in verbs_in(clause.text)]
    for match in undoable_in(text):
        lead, covered = text[: match.start()], any(verb.start() <= match.start() < verb.end() for verb in verbs)
        # In a story, "he cooked" and "fear of flying" are background.
        told = _SUBJECT.fullmatch(lead) and not match[0].endswith("ed") and not clause.subordinate
        asked = _STUNT.search(text) or (not re.search(r"\b(?:the|an?) $", lead) if command else told)
        if asked and (not covered or match[0].endswith(_STRONGER)):
            return match.start() if any(verb.end() <= match.start() for verb in verbs) else 0
    unknown = _orders_unknown(text, referents, True) if command else _tells_unknown(text, referents)
    return 0 if unknown and not verbs else None
