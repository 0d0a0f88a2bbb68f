"""From a keyframe's caption and style to what its motion should express (SIMS 3.3 and 8).

CLIP embeds the words, and a projection takes them to z, in the space that they share with motion. Each style, skill and
mannerism has a prototype there, and so has saying nothing of one.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from safetensors.numpy import load_file
from scipy.special import softmax

from .arrays import Array, unit
from .body import SIDES
from .errors import Unavailable
from .motion.expression import Expression
from .motion.mannerisms import MANNERISMS, PARTS
from .network import Perceptron, weights
from .script import Keyframe
from .skills import STYLES
from .text import embed

Z_SIZE = 64
SHARPNESS = 24.0  # of the choice between prototypes
EXPRESSIVE = ("walk", "idle", "sit", "lie", "carry")
# What can be read off z. The last answer to each is None: the words don't say.
QUESTIONS: dict[str, tuple[str | None, ...]] = {
    "skill": (*EXPRESSIVE, None),
    "style": (*STYLES, None),
    "side": (*SIDES, None),
    **{part: (*(name for name, one in MANNERISMS.items() if one.part == part), None) for part in PARTS},
}
_CLAUSES = re.compile(r"[,;.!?]|\b(?:with|while|then|but|and(?! (?:forth|fro|down|that|right)\b))\b", re.IGNORECASE)
_DENIAL = re.compile(r"^\W*(?:not?|never|without|do(?:es)?n.t)\b", re.IGNORECASE)
_MOST_CLAUSES = 12
# An answer is acted on if its probability makes up for how unfamiliar the words are. Their familiarity is the cosine to
# the nearest words that taught an answer, about the mean of them all.
_LEAST_CHANCE, _LEAST_FAMILIAR = 0.3, 0.42
_PLAINLY = 0.62  # the familiarity at which words that name only a skill are taken to say no more
_CAPTION_STYLE = 0.6  # its share, against a keyframe's own style other than neutral


class Language:
    def __init__(self, tensors: Mapping[str, Array]) -> None:
        self._centre, self._down = tensors["centre"], Perceptron.named("down", tensors)
        self._prototypes = {question: tensors[f"prototypes.{question}"] for question in QUESTIONS}
        self._known, self._styles = unit(tensors["known"].astype(np.float32)), tensors["styles"]

    def centred(self, texts: Sequence[str]) -> Array:
        return unit(embed([text.lower() for text in texts]) - self._centre)

    def z(self, texts: Sequence[str]) -> Array:
        return unit(self._down(self.centred(texts)))

    def condition(self, style: str, caption: str | None) -> Array:
        """One z for both."""
        return unit(self._styles[STYLES.index(style)] + (self.z([caption])[0] if caption else 0))

    def chances(self, z: Array, question: str) -> Array:
        return softmax(SHARPNESS * z @ self._prototypes[question].T, -1)

    def familiarity(self, texts: Sequence[str]) -> Array:
        return (self.centred(texts) @ self._known.T).max(1)


@cache
def language() -> Language:
    return Language(load_file(weights("language")))


@dataclass(frozen=True)
class Reading:
    expression: Expression
    understood: bool | None = None  # all of the caption; None if none was read
    note: str | None = None  # on why not

    @property
    def is_a_move(self) -> bool:
        """Whether it says which way to walk."""
        return any(MANNERISMS[name].part == "way" for name in self.expression.mannerisms)


def read(keyframe: Keyframe) -> Reading:
    """As in the paper, the captions of the other skills are only words to show."""
    style = keyframe.style or "neutral"
    try:
        return reading((keyframe.skill in EXPRESSIVE and keyframe.caption) or "", style)
    except Unavailable:
        return Reading(Expression.of(style), False, f"the text model could not be loaded, so it is acted as {style}")


def clauses(caption: str) -> list[str]:
    """Each says one thing, which CLIP reads better than several at once. One that denies something says nothing."""
    parts = [" ".join(part.split()) for part in _CLAUSES.split(caption)]
    return [part for part in parts if any(map(str.isalpha, part)) and not _DENIAL.match(part)][:_MOST_CLAUSES]


@lru_cache(maxsize=4096)
def reading(caption: str, style: str) -> Reading:
    plain, texts = Expression.of(style), clauses(caption)
    if not texts:
        return Reading(plain)
    z, familiar = language().z(texts), language().familiarity(texts)
    needed = np.where(familiar < _LEAST_FAMILIAR, np.inf, np.maximum(1 - familiar, _LEAST_CHANCE))[:, None]
    chances = {question: language().chances(z, question) for question in QUESTIONS}
    said = {question: rows[:, :-1] * (rows[:, :-1] >= needed) for question, rows in chances.items()}
    mannerisms: dict[str, int | None] = {}
    for part in (part for part in PARTS if said[part].any()):
        clause, answer = np.unravel_index(said[part].argmax(), said[part].shape)
        side = int(chances["side"][clause].argmax())
        mannerisms[str(QUESTIONS[part][answer])] = side if side < len(SIDES) else None
    mood, felt = plain.mood, said["style"].sum(0, dtype=float) * (1 - Expression.of("neutral").mood)
    if felt.any():
        share = 1.0 if style == "neutral" else _CAPTION_STYLE
        # Rounded: the last digits of an embedding depend on its batch, and a take must not.
        mood = np.round(share * felt / felt.sum() + (1 - share) * mood, 2)
    made_out = np.any([said[question].any(1) for question in ("style", *PARTS)], 0)
    made_out |= said["skill"].any(1) & (familiar >= _PLAINLY)
    if not made_out.any():
        return Reading(plain, False, f"the caption is like nothing known, so it is acted as {style}")
    left = ", ".join(f'"{text}"' for text, known in zip(texts, made_out) if not known)
    note = f"{left} is like nothing known" if left else None
    return Reading(Expression(mood / mood.sum(), mannerisms), not left, note)
