"""Cuts a text into clauses, in the order that they happen, and finds the verbs in them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .lexicon import MANNERS, UNDOABLE, VERBS, Verb
from .own_words import own_verbs

_WHO = r"(?:you|him|her|them|he|she|they|(?:the|my|our) (?:character|person|man|woman|guy|actor|avatar|figure))"
_ORDER = (
    rf"(?:please|kindly|(?:can|could|would|will) (?:{_WHO}|we)(?: mind)?|why don't you|how about(?: you)?|let's|let us|"
    rf"(?:i|we)(?: would|'d)? (?:want|like|need)(?: to see)? {_WHO}(?: to)?|(?:make|have|let|show) {_WHO}|"
    rf"(?:tell|ask|get) {_WHO} to|{_WHO} (?:should|must|needs? to|ha(?:s|ve) to)|(?:don't forget|remember|be sure|try|"
    rf"time) to|try and|go ahead|(?:start|finish|begin|end) by|you(?:'ve|'re| have| are)?(?= ))"
)
_FILLER = (
    r"(?:now|ok(?:ay)?|alright|right(?= now)|so|well|hey|just|also|first(?:ly)?(?: of all)?|second(?:ly)?|third(?:ly)?|"
    r"next(?! to)|last(?:ly)?(?= \w+ (?:on|to|the)\b)|later|eventually|to (?:start|finish|begin)|at the end)"
)
_OPENING = re.compile(rf"(?:(?P<order>{_ORDER})|{_FILLER})(?: |$)")
_CLOSING = re.compile(r"(?: (?:please|for me|thanks|thank you|too|as well|now|first|last|afterwards?|next))+$")
_SENTENCES = re.compile(r"[;!?]|\.(?!\d)|\b(?:then|finally|after (?:that|which|this)|afterwards?(?= \w)|followed by)\b")
_CLAUSES = re.compile(
    r"[,:](?!\d)| - |\b(?:(?<!\bup )(?<!\bback )(?<!\bto )and(?! a half)|and(?! (?:down|forth|fro|a half)\b)|"
    r"(?<!where )(?<!thing )but|(?<!\ba )(?<!little )while|whilst|until|only to|so that)\b"
)
_EARLIER = r"after|once(?= you| he| she| they)|when(?= you| he| she| they)|as soon as|having"
_LEADING = re.compile(rf"\s*(?:(?:and|but|now|please) )?(?:(?P<later>before|prior to)|{_EARLIER})\b(.*)")
_TRAILING = re.compile(rf"(.+?)\b(?:(?P<later>before|prior to)|{_EARLIER})\b(.+)")
_BUT_FIRST = re.compile(r"\b(?:(?:but|though) first|(?:but |and )?before (?:that|this|doing so))\b")
_NEEDLESS = re.compile(  # the start of the next action, and "the sofa, the one in the bedroom"
    r"\b(?:reach(?:es)? (?:out|over)|(?:bend|lean|stoop|crouch|reach)(?:e?s)? (?:down|over)) (?:and|to) (?=\w+ (?:up|"
    r"the|it)\b)| ?, the one(?= (?:in|on|by|next|near\w*|closest|that)\b)"
)
_AS_NOUN = re.compile(
    r"\b(?:(?:an?|the|his|her|their|my|your|of|no|another)|(?:long|quick|short|little|good|hard|first|last|nervous|"
    r"night)) $"
)
_DOING = re.compile(r"\b(?:do|does|doing|did|perform\w*|take|takes|give|gives) (?:an?|the|another|your) (?:\w+ )?$")
_PLAIN_FORM = re.compile(
    r"(?!(?:\w+(?:[^s]s|(?<!br)(?<!\bs)ing|(?<!e)ed)|sat|went|got|took|stood|came|ran|fell|rose|held|had)\b)"
)


class Clause(NamedTuple):
    text: str
    ordered: bool  # whether it came with words such as "please" or "make him"
    subordinate: bool = False  # as "before sitting down" is: its verb's form says nothing of who acts


def tidied(text: str) -> str:
    """In lower case, with lists, arrows and other marks as the words that they stand for."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    if re.search(r"(?:^|: |\bstep )1[.):] ", text):
        text = re.sub(r"(?<!\S)(?:step )?\d\d?[.):] (?=[a-z])", " ; ", text)
    for pattern, words in (
        (r"[(\[] ?(-?[\d.]+) ?, ?(-?[\d.]+) ?[)\]]|(?<=\bto )(-?[\d.]+), ?(-?[\d.]+)", r" @\1\3/\2\4 "),
        (r"-+>|=>|→", " ; "),
        (r"[&+]", " and "),
        (r"~", " about "),
        (r"[()\u2013\u2014]", " , "),
        (r"[_\"\u201c\u201d*#`]", " "),
    ):
        text = re.sub(pattern, words, text)
    return " ".join(text.split())


def _in_manner(match: re.Match[str]) -> bool:
    """As "bowed" is in "head bowed"."""
    return any(manner.start() < match.start() < manner.end() for manner in MANNERS.finditer(match.string))


def undoable_in(clause: str) -> list[re.Match[str]]:
    """Unless the user has taught it."""
    taught = [match.span() for verb in own_verbs() for match in verb.pattern.finditer(clause)]
    return [
        match
        for match in UNDOABLE.finditer(clause)
        if not _in_manner(match) and not any(start < match.end() and match.start() < end for start, end in taught)
    ]


def verbs_in(clause: str) -> Iterator[tuple[re.Match[str], Verb]]:
    """Where two overlap, the one that starts first, or is listed first."""
    found = [(match, verb) for verb in (*own_verbs(), *VERBS) for match in verb.pattern.finditer(clause)]
    end = 0
    for match, verb in sorted(found, key=lambda pair: pair[0].start()):
        noun = _AS_NOUN.search(lead := clause[: match.start()]) and not (verb.own and _DOING.search(lead))
        if match.start() >= end and not _in_manner(match) and not noun:
            end = match.end()
            yield match, verb


def is_order(clause: str, verb_at: int) -> bool:
    """Whether the verb is in its plain form, with nothing before it but adverbs."""
    verb_at = doing.start() if (doing := _DOING.search(clause[:verb_at])) else verb_at  # "do a bow"
    bare = re.fullmatch(r"(?:(?:\w+ly|very|really|again) )*", clause[:verb_at])
    return bool(bare and _PLAIN_FORM.match(clause, verb_at))


def _clauses(text: str, subordinate: bool = False) -> list[Clause]:
    clauses = []
    for clause in map(str.strip, _CLAUSES.split(text)):
        ordered = False
        while opening := _OPENING.match(clause):
            clause, ordered = clause[opening.end() :], ordered or bool(opening["order"])
        if text := _CLOSING.sub("", clause):  # "sit down, but touch the lamp first"
            clauses.insert(0 if "first" in clause[len(text) :] else len(clauses), Clause(text, ordered, subordinate))
    return clauses


def _in_order(sentence: str) -> list[Clause]:
    """Minds "A after B" and "before A, B"."""
    if lead := _LEADING.fullmatch(sentence):
        aside, comma, main = lead[2].partition(",")
        if not comma and len(verbs := list(verbs_in(aside))) > 1:
            aside, main = aside[: verbs[-1][0].start()], aside[verbs[-1][0].start() :]
        if lead["later"]:
            return [*_in_order(main), *_clauses(aside, True)]
        return [*_clauses(aside, True), *_in_order(main)]
    if not (trail := _TRAILING.fullmatch(sentence)):
        return _clauses(sentence)
    if re.search(r"(?:,|\band|\bbut) *$", trail[1]) and "," in trail[3]:  # "A, and before B, C"
        return [*_clauses(trail[1]), *_in_order(sentence[len(trail[1]) :])]
    aside, _, rest = trail[3].partition(",")
    main, asides = _clauses(trail[1]), _clauses(aside, True)
    if trail["later"] or not any(verbs_in(aside)):
        return [*main, *asides, *_in_order(rest)]
    last = max((index for index, clause in enumerate(main) if any(verbs_in(clause.text))), default=0)
    return [*main[:last], *asides, *main[last:], *_in_order(rest)]


def clauses_of(text: str) -> list[Clause]:
    sentences: list[list[Clause]] = []
    for sentence in _SENTENCES.split(_NEEDLESS.sub("", text)):
        main, *sooner = _BUT_FIRST.split(sentence)
        sentences += [clauses] if (clauses := _in_order(main)) else []
        for part in sooner:
            sentences.insert(-1, _in_order(part))
    return [clause for sentence in sentences for clause in sentence]
