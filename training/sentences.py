"""Captions put together from phrases, each with what it says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..controller.body import SIDES
from ..controller.language import EXPRESSIVE
from ..controller.motion.bearing import Activity
from ..controller.motion.mannerisms import MANNERISMS
from ..controller.skills import STYLES
from .captions import words

ACTIVITIES = {
    "walk": Activity.WALKING,
    "idle": Activity.STANDING,
    "sit": Activity.SEATED,
    "lie": Activity.SUPINE | Activity.ON_SIDE,
    "carry": Activity.WALKING,
}
_DETERMINER = r"\b(?:the|his|her|their)\b(?! other)"
_VARIANTS, _FOR_EACH_CELL = 5, 56  # longer sentences: for each phrase, and for each skill in each style


class Sentence(NamedTuple):
    text: str
    answers: dict[str, str]  # to `language.QUESTIONS`. One that is left out is not said

    def mirrored(self) -> "Sentence":
        def other(word: str) -> str:
            return SIDES[1 - SIDES.index(word)]

        side = {"side": other(self.answers["side"])} if "side" in self.answers else {}
        return Sentence(re.sub(r"\b(left|right)", lambda found: other(found[0]), self.text), self.answers | side)


def saying(names: tuple[str, ...]) -> dict[str, str]:
    return {MANNERISMS[name].part: name for name in names}


def _listed(*keys: str) -> list[str]:
    phrases = words("phrases")
    for key in keys:
        phrases = phrases[key]
    return phrases.split("|")


def mannerism_phrases(name: str) -> Iterator[Sentence]:
    implied = words("phrases")["implies"].get(name)
    answers = saying((name,)) | ({"style": implied} if implied else {})
    for phrase in _listed("mannerisms", name):
        if "SIDE" in phrase:
            yield from (Sentence(phrase.replace("SIDE", side), answers | {"side": side}) for side in SIDES)
        else:
            yield Sentence(phrase, answers)


def phrases() -> list[Sentence]:
    """Each says one thing."""
    return [
        *(Sentence(text, {"skill": skill}) for skill in EXPRESSIVE for text in _listed("skills", skill)),
        *(
            Sentence(text, {"style": s})
            for s in STYLES
            for form in ("how", "state")
            for text in _listed("styles", s, form)
        ),
        *(phrase for name in MANNERISMS for phrase in mannerism_phrases(name)),
    ]


def sentences(rng: np.random.Generator) -> list[Sentence]:
    """The phrases, alone and joined; and words that say nothing that can be acted."""

    def some(*keys: str) -> str:
        return str(rng.choice(_listed(*keys)))

    def maybe(key: str) -> str:
        return some(key) if rng.random() < 0.3 else ""

    def styled(doing: str, style: str) -> list[str]:
        how, state = some("styles", style, "how"), some("styles", style, "state")
        forms = [doing, maybe("places"), how], [doing, how], [how, doing], [state, doing], [doing, "feeling", state]
        return [maybe("subjects"), *forms[rng.integers(len(forms))]]

    def joined(parts: list[str], answers: dict[str, str]) -> Sentence:
        return Sentence(" ".join(filter(None, parts)), answers)

    def reworded(text: str) -> str:
        """About half of the words that have others like them are replaced."""
        text = re.sub(_DETERMINER, lambda _: some("determiners"), text)
        swaps = (
            str(rng.choice(alike[word])) if word in alike and rng.random() < 0.6 else word for word in text.split()
        )
        return re.sub(r"\b(?:both|the|his|her|their) both\b", "both", " ".join(swaps))

    alike = {word: group.split("|") for group in words("phrases")["alike"] for word in group.split("|")}
    made = phrases()
    for skill, style in ((skill, style) for skill in EXPRESSIVE for style in STYLES for _ in range(_FOR_EACH_CELL)):
        made.append(joined(styled(some("skills", skill), style), {"skill": skill, "style": style}))
    for name, mannerism in MANNERISMS.items():
        skills = [skill for skill in EXPRESSIVE[:-1] if ACTIVITIES[skill] & mannerism.during]
        others = [o for o, one in MANNERISMS.items() if one.part != mannerism.part and one.during & mannerism.during]
        for phrase in [*mannerism_phrases(name)] * _VARIANTS:
            skill, style, kind = str(rng.choice(skills)), str(rng.choice(STYLES)), rng.random()
            phrase = phrase._replace(text=reworded(phrase.text))
            if kind < 0.35:
                parts = [maybe("subjects"), phrase.text, some("asides") if kind < 0.22 else ""]
                made.append(joined(parts, phrase.answers))
            elif kind < 0.64:
                parts = [maybe("subjects"), some("skills", skill), phrase.text]
                made.append(joined(parts, phrase.answers | {"skill": skill}))
            elif kind < 0.84:
                made.append(joined(styled(phrase.text, style), phrase.answers | {"style": style}))
            else:
                seconds = [one for one in mannerism_phrases(str(rng.choice(others))) if "side" not in one.answers]
                second = seconds[rng.integers(len(seconds))]
                made.append(joined([phrase.text, second.text], second.answers | phrase.answers))
    for text in _listed("unknown"):
        skill = str(rng.choice(EXPRESSIVE))
        made += [Sentence(text, {}), joined([some("skills", skill), text], {"skill": skill})]
    return made
