"""Joins short scripts and single keyframes into a long script that fits a scene (SIMS 3.2)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from weakref import WeakKeyDictionary

import numpy as np

from ..controller.acts import refusal
from ..controller.documents import normal
from ..controller.scene.survey import Survey
from ..controller.scene.things import Thing
from ..controller.script import Keyframe, Script
from ..controller.situation import Situation
from ..controller.skills import SKILLS, Cause, Failure
from .lexicon import RESTS, SURFACES
from .timing import timed

_MOST_CONSIDERED = 6  # things for one part in a script: each takes 10 to 100 ms to check
_verdicts: WeakKeyDictionary[Survey, dict[object, tuple[Cause, str] | None]] = WeakKeyDictionary()


def _refusal(situation: Situation, keyframe: Keyframe, thing: Thing) -> Failure | None:
    """Remembered, since a plan is checked as it is composed, and again afterwards."""
    known, plain = (
        _verdicts.setdefault(situation.survey, {}),
        keyframe.model_dump(include={"skill", "to", "hand", "intent"}),
    )
    key = situation.pose.tobytes(), situation.held and situation.held.hands, thing.name, *plain.values()
    if key not in known:
        failure = refusal(situation, Keyframe(**plain), thing)
        known[key] = failure and (failure.cause, failure.detail)
    return Failure(*verdict) if (verdict := known[key]) else None


def obstacle(situation: Situation, keyframe: Keyframe) -> Failure | None:
    """Why planning expects a keyframe to fail, judging from where the character now is."""
    if not keyframe.object or keyframe.skill == "getup" or (situation.held and situation.held.thing == keyframe.object):
        return None
    failures = []
    for thing in situation.survey.find(keyframe.object):
        if not (failure := _refusal(situation, keyframe, thing)):
            return None
        failures.append(failure)
    return failures[0] if failures else Failure(Cause.NO_SUCH_OBJECT, f"there is no {keyframe.object} here")


class _Fitter:
    """Gives the objects of short scripts, one script after another, to things of the scene."""

    def __init__(self, situation: Situation, avoid: Sequence[str], rests: set[str]) -> None:
        self.situation, self.here = situation, situation.stance[:2]
        self.skills = {normal(word) for word in avoid}
        self.unwanted = {thing.name for word in avoid for thing in situation.scene.find(word)}
        self.rests = rests  # sat or lain on later, so nothing is left on them
        self.moved: dict[str, str] = {}  # onto what

    def _first(
        self, word: str, others: Sequence[str], barred: set[str], trials: list[Keyframe], key: str
    ) -> str | None:
        """The nearest thing of that name or kind, or else of the `others`, that works as the `key` of every trial."""
        groups = (self.situation.survey.find(each) for each in (word, *others))
        things = chain(*(sorted(group, key=lambda t: np.linalg.norm(t.place[:2] - self.here)) for group in groups))
        names = dict.fromkeys(thing.name for thing in things if thing.name not in self.unwanted | barred)
        works = (
            name
            for name in islice(names, _MOST_CONSIDERED)
            if not any(obstacle(self.situation, trial.but(**{key: name})) for trial in trials)
        )
        return next(works, None)

    def _stand_in(self, word: str, keyframes: list[Keyframe]) -> str | None:
        """A seat stands in for a seat, and a table for a table."""
        uses = [k.but(to=None) for k in keyframes if k.object == word and SKILLS[k.skill].on_object]
        resting = any(keyframe.like in ("sit", "lie") for keyframe in uses)
        if any(keyframe.skill in self.skills for keyframe in uses):
            return None
        others = RESTS if resting else SURFACES if word in SURFACES else ()
        laden = set(self.moved.values()) if resting else set()
        name = self._first(word, others, laden, uses or [Keyframe(skill="walk")], "object")
        self.here = self.situation.thing(name).place[:2] if name else self.here
        return name

    def set_down(self, carry: Keyframe, word: str) -> Keyframe | None:
        """On the surface that is named or, if that is wanted or has no room, on another."""
        taken = {place for thing, place in self.moved.items() if thing != carry.object}
        if not (place := self._first(word, SURFACES, self.rests | taken, [carry], "to")) or not carry.object:
            return None
        self.moved[carry.object] = place
        return carry.but(to=place)

    def fitted(self, script: Script) -> Iterator[Keyframe]:
        """What has no stand-in, or is to be avoided, is left out."""
        keyframes, standing = script.styled(), True
        cast = {word: self._stand_in(word, keyframes) for word in dict.fromkeys(k.object for k in keyframes) if word}
        for keyframe in keyframes:
            if keyframe.skill in self.skills or (keyframe.object and not cast[keyframe.object]):
                continue
            if keyframe.skill == "getup" and standing and keyframe is not keyframes[0]:
                continue
            fit = keyframe.but(object=cast.get(keyframe.object or ""))
            if isinstance(fit.facing, str) and not self.situation.survey.find(fit.facing):
                fit = fit.but(facing=None)
            if isinstance(fit.to, str) and fit.like == "carry":
                fit = self.set_down(fit, cast.get(fit.to) or fit.to)
            elif isinstance(fit.to, str) and not self.situation.survey.find(fit.to):
                fit = fit.but(to=None)
            if fit:
                standing = standing if fit.skill == "idle" else fit.like not in ("sit", "lie")
                yield fit


def _rests(parts: Sequence[Keyframe | Script], situation: Situation) -> set[str]:
    keyframes = (k for part in parts for k in (part.keyframes if isinstance(part, Script) else [part]))
    words = {k.object for k in keyframes if k.object and k.like in ("sit", "lie")}
    return {thing.name for word in words for thing in situation.scene.find(word)}


def joined(
    parts: Iterable[Keyframe | Script], situation: Situation, avoid: Sequence[str] = (), seconds: float | None = None
) -> list[Keyframe]:
    """`avoid` names skills and objects to leave out of the short scripts. `seconds` is for the whole."""
    parts, fitter = list(parts), _Fitter(situation, avoid, set())
    keyframes: list[Keyframe] = []
    for index, part in enumerate(parts):
        if isinstance(part, Keyframe):
            keyframes.append(part)
            continue
        fitter.rests = _rests(parts[index + 1 :], situation)
        scene = list(fitter.fitted(part))
        if scene and keyframes and _repeats(scene[0], keyframes[-1]):
            scene = scene[1:]
        elif scene and keyframes and scene[0].skill == "walk" and _aimless(keyframes[-1]):
            scene[0] = scene[0].but(caption=keyframes.pop().caption or scene[0].caption)  # they are one walk
        if scene and scene[0].skill == "idle" and _ends_resting(keyframes, situation):
            scene.insert(0, Keyframe(skill="getup", style=scene[0].style))  # short scripts begin standing
        keyframes += scene
    return timed(keyframes, situation, seconds) if seconds and keyframes else keyframes


def _repeats(keyframe: Keyframe, last: Keyframe) -> bool:
    return keyframe.skill != "idle" and (keyframe.skill, keyframe.object, keyframe.to) == (
        last.skill,
        last.object,
        last.to,
    )


def _aimless(keyframe: Keyframe) -> bool:
    """A walk that says only how it is done."""
    return keyframe == Keyframe(skill="walk", style=keyframe.style, caption=keyframe.caption)


def _ends_resting(keyframes: list[Keyframe], situation: Situation) -> bool:
    return next((k.like in ("sit", "lie") for k in keyframes[::-1] if k.skill != "idle"), bool(situation.rest))
