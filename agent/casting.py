"""Fills out a mood or a story: picks M styles, retrieves the top k scripts of each, and selects (SIMS 3.2)."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..controller.skills import SKILLS, STYLES
from ..tools.beyond import VAGUE
from ..tools.moods import moods
from ..tools.phrases import Reading
from ..tools.referents import Referents, Thing
from ..tools.spelling import is_verb
from .calls import Plan, Result, call

_MOST_STYLES, _TOP_K, _NEAREST = 3, 10, 20
_SCRIPTS_FOR_A_MOOD = 4
# In units of similarity. The best match for a particular theme leads by about 0.1, and for a broad one by much less.
_VARIETY = 0.03  # how far the seed moves a script or a style
_FREE_HAND = 0.15  # the same, when the theme is only a mood or is as broad as "a day at home"
_AS_GOOD = 0.03  # a style this close to the best is used too
_APT = 0.08  # a script this close to the best is about the theme, and is not just in its mood
_MISFIT, _REPEAT, _SEEN = 1.0, 0.04, 0.5  # the cost of furniture lacking, or used again, and of a script seen before
_UNDERSTOOD, _SURE = 0.22, 0.4  # the least to act on; and to act on, when all that is spelt out is beyond the skills
_SECONDS = {"walk": 5, "idle": 5, "sit": 16, "lie": 23, "getup": 1, "reach": 9, "carry": 19, "use": 12}  # with walks
_BROAD = re.compile(
    r"\b(?:an?|the|in|at|of|for|about|on|and|with|is|s|he|she|it|me|him|her|his|my|their|some\w*|any\w*|every\w*|daily|"
    r"very|so|really|just|act|be|do|show|tell|make|give|look|feel\w*|mood|story|scene|clip|surprise|life|lives?|day|"
    r"morning|afternoon|evening|time|home|house|flat|apartment|room|indoors|person|character|man|woman|typical|"
    r"random)\b"
)
_LAST_HOLD = 5.0  # a story that ends at rest lingers there [s]


@dataclass
class Cast:
    parts: list[Result]  # keyframes, and scripts as `search_scripts` gives them
    avoid: list[str] = field(default_factory=list)  # what the scripts must keep off
    style: str = "neutral"  # the one that suits best


def is_script(part: Result) -> bool:
    return "id" in part


def steps(part: Result) -> list[tuple[str, str]]:
    """The skill and the object, if any, of each keyframe."""
    if not is_script(part):
        return [(part["skill"], part.get("object", ""))]
    return [(skill, word) for skill, _, word in (keyframe.partition(" ") for keyframe in part["keyframes"])]


def _seconds(part: Result) -> float:
    usual = (_SECONDS.get(skill) or SKILLS[skill].hold + _SECONDS["walk"] for skill, _ in steps(part))
    return sum(usual) + part.get("seconds", 0)


class Caster:
    def __init__(
        self, reading: Reading, things: Sequence[Thing], seen: Collection[str], rng: np.random.Generator
    ) -> None:
        self.reading, self.referents, self.seen, self.rng = reading, Referents(things), seen, rng
        particulars = _BROAD.sub("", reading.theme)
        for style in reading.styles:
            # Of more than one word, as "bad news" is, it is also a subject.
            particulars = moods()[style].sub(lambda word: word[0] * (" " in word[0]), particulars)
        self.broad = not any(map(str.isalpha, particulars))

    def cast(self) -> Plan[Cast | None]:
        """None, if nothing in the library is like the theme."""
        reading = self.reading
        if not (styles := reading.styles[:_MOST_STYLES] or (yield from self._styles())):
            return None
        k = _NEAREST if reading.seconds or self.seen or self.broad else _TOP_K
        found = yield [("search_scripts", {"query": reading.theme, "style": style, "k": k}) for style in styles]
        by_style = [result["scripts"] for result in found if result["scripts"]]
        best = max((script["similarity"] for scripts in by_style for script in scripts), default=0)
        by_style = [[self._weighed(script, best) for script in scripts] for scripts in by_style]
        actions = [{"style": styles[0]} | keyframe for keyframe in reading.keyframes]
        if not any(keyframe.get("object") for keyframe in actions):
            chosen = self._chosen(by_style, actions, reading.avoid, _SCRIPTS_FOR_A_MOOD - bool(actions))
            chosen.sort(key=lambda script: (styles.index(script["style"]) * bool(reading.styles), _lies(script)))
            return Cast([*actions, *chosen], reading.avoid, styles[0])
        avoid = [
            *reading.avoid,
            *(k[key] for k in actions for key in ("object", "to") if isinstance(k.get(key), str)),
            "lie",
        ]
        last = next(keyframe for keyframe in actions[::-1] if keyframe["skill"] != "idle" or keyframe.get("object"))
        if last["skill"] not in ("sit", "lie"):
            return Cast([*actions, *self._chosen(by_style[::-1], actions, avoid, 1)], avoid)
        if actions[-1] is last:
            last.setdefault("seconds", _LAST_HOLD)
        arrives, avoid = (
            actions[0]["skill"] in ("walk", "getup") and not actions[0].get("object"),
            [*avoid, "sit", "getup"],
        )
        return Cast([*actions[:arrives], *self._chosen(by_style, actions, avoid, 1), *actions[arrives:]], avoid)

    def _styles(self) -> Plan[list[str]]:
        """Those of the nearest scripts."""
        reading = self.reading
        spelt_out = any(keyframe.get("object") for keyframe in reading.keyframes)
        if spelt_out and not reading.background:
            return ["neutral"]
        if self.broad:
            return self.rng.choice(STYLES, _MOST_STYLES, replace=False).tolist()
        query = ", ".join(reading.background) if spelt_out else reading.theme
        nearest = (yield from call("search_scripts", query=query, k=_NEAREST))["scripts"]
        doubtful = reading.unperformable or (query.isalpha() and is_verb(query))  # "rain" is a theme; "sneeze" is not
        least = 0 if VAGUE.search(query) and not reading.unperformable else _SURE if doubtful else _UNDERSTOOD
        if not nearest or nearest[0]["similarity"] < least:
            return ["neutral"] if reading.keyframes else []
        scores: dict[str, float] = {}
        for script in nearest:  # a soft maximum, so that a style gains by having many that are near
            nearness = script["similarity"] / _VARIETY
            scores[script["style"]] = float(np.logaddexp(scores.get(script["style"], -np.inf), nearness))
        lucky = {style: _VARIETY * (score + self.rng.normal(0, 0.5)) for style, score in scores.items()}
        ranked = sorted(lucky, key=lambda style: -lucky[style])
        return [
            style for style in ranked[: 1 if spelt_out else _MOST_STYLES] if lucky[style] > lucky[ranked[0]] - _AS_GOOD
        ]

    def _weighed(self, script: Result, best: float) -> Result:
        luck = self.rng.normal(0, _FREE_HAND if self.broad else _VARIETY)
        worth = script["similarity"] + luck - _SEEN * (script["id"] in self.seen)
        return script | {"worth": worth, "apt": self.broad or script["similarity"] > best - _APT}

    def _misfit(self, script: Result, avoid: Collection[str]) -> float:
        """The share of its keyframes that this scene, or the user, rules out."""

        def possible(skill: str, word: str) -> bool:
            things = (thing for thing in self.referents.called(word) if thing["name"] not in avoid)
            wanted = skill if skill in ("sit", "lie", "reach", "carry") else "reach" if skill == "use" else "walk"
            return skill not in avoid and (not word or any(wanted in thing["skills"] for thing in things))

        return 1 - sum(possible(*step) for step in steps(script)) / len(steps(script))

    def _chosen(
        self, by_style: list[list[Result]], actions: list[Result], avoid: list[str], count: int
    ) -> list[Result]:
        """From each style in turn: `count` scripts, or as many as fill the time that was asked for."""
        chosen: list[Result] = []
        misfit = {script["id"]: self._misfit(script, avoid) for scripts in by_style for script in scripts}
        spare = self.reading.seconds - sum(map(_seconds, actions)) if self.reading.seconds else np.inf

        def worth(script: Result) -> float:
            done = Counter(step for part in chosen for step in steps(part) if step[1])
            again = sum(done[step] * (4 if step[0] in ("carry", "lie") else 1) for step in steps(script))
            return script["worth"] - _MISFIT * misfit[script["id"]] - _REPEAT * again

        while by_style and (self.reading.seconds or len(chosen) < count):
            left = [s for s in by_style[0] if s not in chosen and misfit[s["id"]] < 1 and _seconds(s) <= spare]
            if left:
                chosen.append(max(left, key=worth))
                spare -= _seconds(chosen[-1])
            by_style = by_style[1:] + by_style[:1] * bool(left)
        return chosen


def _lies(script: Result) -> int:
    """Within a mood, waking comes first and going to bed last."""
    skills = [skill for skill, _ in steps(script)]
    return 1 if skills[-1] == "lie" else -1 if steps(script)[0] in (("lie", "bed"), ("sit", "bed")) else 0
