"""Mends typing slips, but only into words that the director can act on."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache

from spellchecker import SpellChecker

from .lexicon import MANNERS, UNDOABLE, VERBS
from .moods import moods_in
from .own_words import own_verbs

_GLUE = frozenset(
    "the then and before after down onto into from with without left right other nearest closest again next "  # noqa: SIM905
    "seconds minutes minute about around towards instead where what there don't please twice hands arms legs".split()
)
_SHORTHAND = {
    **{
        "pls": "please",
        "plz": "please",
        "u": "you",
        "ur": "your",
        "n": "and",
        "thn": "then",
        "teh": "the",
        "th": "the",
    },
    **{"dont": "don't", "cant": "can't", "doesnt": "doesn't", "whats": "what's", "wheres": "where's", "lets": "let's"},
    **{"ot": "to", "ont": "on", "goto": "go to", "pickup": "pick up", "standup": "stand up", "liedown": "lie down"},
}
_COMMON = 1e-6  # a real word that is rarer than this, such as "char", may be a slip
_LONG, _ALIKE = 6, 0.8  # a word of this many letters may have two slips, if it is still so like a thing's name
_LONGEST = 20


@cache
def english() -> SpellChecker:
    return SpellChecker(distance=1)


def is_verb(word: str) -> bool:
    """Whether English has the word's -ing form, so that it can be an order."""
    stems = (word, word.removesuffix("e"), word + word[-1])
    return len(word) > 1 and not word.endswith(("ing", "ed")) and any(f"{stem}ing" in english() for stem in stems)


def _acts(word: str, rest: str) -> bool:
    patterns = (UNDOABLE, MANNERS, *(verb.pattern for verb in (*own_verbs(), *VERBS)))
    return bool(moods_in(word)) or any(pattern.match(word + rest) for pattern in patterns)


def _mended(word: str, before: str, rest: str, nouns: Collection[str]) -> str:
    named = bool(re.search(r"\b(?:the|an?|to|on|in|left|right|other) $", before))
    if word in nouns or word in _GLUE or len(word) > _LONGEST or len(word) < 3 or _acts(word, rest):
        return word
    if word in english():
        near = english().edit_distance_1(word) if english().word_usage_frequency(word) < _COMMON else ()
        orders = re.search(r"(?:^|\b(?:and|then) )$", before) and re.match(" (?:the|it) ", rest) and not is_verb(word)
        fitting = (
            o
            for o in near
            if (o in nouns and before.endswith("the ")) or (orders and o in english() and _acts(o, rest))
        )
        return min(fitting, default=word)
    near = sorted(english().edit_distance_1(word))
    real = sorted(english().known(near), key=lambda other: (-english()[other], other))
    things = [other for other in near if other in nouns and before]
    deeds = [other for other in real if _acts(other, rest)]
    glue = [other for other in real if other in _GLUE]
    halves = (f"{word[:cut]} {word[cut:]}" for cut in range(2, len(word) - 1))
    split = [
        both
        for both in halves
        if all(w in nouns or w in _GLUE or w in ("up", "on", "to", "get") or _acts(w, "") for w in both.split())
    ]
    far = get_close_matches(word, nouns, 1, _ALIKE) if len(word) >= _LONG and not real else []
    options = [*things, *glue, *deeds] if named else [*glue, *deeds, *things] if before else [*deeds, *glue]
    # Of those one slip away, the likeliest has the same letters in another order.
    options.sort(key=lambda other: sorted(other) != sorted(word))
    return next(iter([*options, *split, *far]), word)


def respelled(text: str, nouns: Collection[str]) -> tuple[str, dict[str, str]]:
    """The text, and what was changed in it beyond shorthand. `nouns` are the words for the scene's things and rooms."""
    changes = {}
    for match in reversed([*re.finditer(r"(?<![\w'])[a-z]+(?![\w'])", text)]):
        before, rest = text[: match.start()], text[match.end() :]
        word = _SHORTHAND.get(match[0]) or _mended(match[0], before, rest, nouns)
        if word != match[0] and match[0] not in _SHORTHAND:
            changes[match[0]] = word
        text = before + word + rest
    return text, changes
