"""Joins short scripts and single keyframes into a long script that fits a scene (SIMS 3.2)."""

from collections.abc import Iterable, Iterator, Sequence

from ..controller.acts import refusal
from ..controller.documents import normal
from ..controller.fsm import alternatives
from ..controller.script import Keyframe, Script
from ..controller.situation import Situation
from ..controller.skills import SKILLS, Cause, Failure
from .timing import timed


def obstacle(situation: Situation, keyframe: Keyframe) -> Failure | None:
    """Why planning expects a keyframe to fail, judging from where the character now is."""
    if not keyframe.object or keyframe.skill == "getup" or (situation.held and situation.held.thing == keyframe.object):
        return None
    failures = []
    for thing in situation.survey.find(keyframe.object):
        if not (failure := refusal(situation, keyframe, thing)):
            return None
        failures.append(failure)
    return failures[0] if failures else Failure(Cause.NO_SUCH_OBJECT, f"there is no {keyframe.object} here")


def fitted(script: Script, situation: Situation, avoid: Sequence[str] = ()) -> Iterator[Keyframe]:
    """A short script's keyframes for this scene: a seat that is missing is swapped, and anything else is left out.

    `avoid` names skills and objects to leave out as well.
    """
    scene, skills = situation.scene, {normal(word) for word in avoid}
    unwanted = {thing.name for word in avoid for thing in scene.find(word)}
    stand_ins: dict[str | None, str | None] = {None: None}
    keyframes = script.styled()
    for keyframe in sorted(keyframes, key=lambda keyframe: not SKILLS[keyframe.skill].on_object):
        if keyframe.object and keyframe.object not in stand_ins:
            usable = [
                t.name
                for t in situation.survey.find(keyframe.object)
                if not obstacle(situation, keyframe.but(object=t.name))
            ]
            if not usable and keyframe.skill in ("sit", "lie"):
                usable = list(alternatives(situation, keyframe))
            allowed = (name for name in usable if name not in unwanted and keyframe.skill not in skills)
            stand_ins[keyframe.object] = next(allowed, None)
    for keyframe in keyframes:
        if keyframe.skill not in skills and (stand_ins[keyframe.object] or not keyframe.object):
            yield keyframe.but(object=stand_ins[keyframe.object])


def joined(
    parts: Iterable[Keyframe | Script], situation: Situation, avoid: Sequence[str] = (), seconds: float | None = None
) -> list[Keyframe]:
    keyframes: list[Keyframe] = []
    for part in parts:
        if isinstance(part, Keyframe):
            keyframes.append(part)
            continue
        scene = list(fitted(part, situation, avoid))
        if scene and keyframes and (scene[0].skill, scene[0].object) == (keyframes[-1].skill, keyframes[-1].object):
            scene = scene[1:]  # the last part has just done it
        if scene and scene[0].skill == "idle" and _ends_resting(keyframes):
            scene.insert(0, Keyframe(skill="getup", style=scene[0].style))  # short scripts begin standing
        keyframes += scene
    return timed(keyframes, situation, seconds) if seconds else keyframes


def _ends_resting(keyframes: list[Keyframe]) -> bool:
    return next((keyframe.skill in ("sit", "lie") for keyframe in keyframes[::-1] if keyframe.skill != "idle"), False)
