"""How long keyframes take to perform, and making them take as long as was asked."""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np

from ..controller.arrays import Array
from ..controller.script import MAX_SECONDS, Keyframe, transitions
from ..controller.situation import Situation
from ..controller.skills import SKILLS, Posture
from .intending import held_after

# Measured over the shipped scripts: speeds [m/s], and what each skill takes besides its hold and the distance [s].
_SPEEDS = {"hurried": 1.4, "angry": 1.0, "stressed": 0.75, "drunk": 0.6, "tired": 0.5, "relaxed": 0.75, "sad": 0.5}
_USUAL_SPEED = 1.0
_MOVES = {"walk": 1.9, "idle": 0.7, "sit": 5.2, "lie": 11.4, "getup": 2.4, "reach": 4.0, "carry": 4.7, "use": 12.5}
_MOVES |= {"carry in hand": 0.0, "use in hand": 4.0}
_SETTING_DOWN = 8.0  # [s]
_SITTING_UP = 4.4  # from lying [s]
_POSING = 0.7  # taking up a caption's posture, and leaving it [s]
_STROLL, _ARMS_LENGTH = 2.8, 0.7  # [m]
_ELASTIC = ("idle", "sit", "lie")
_SHORTEST = 1.5  # of a hold that has been shortened [s]


def _distance(situation: Situation, start: Array, end: Array) -> float:
    """Between two rooms, by the best door."""
    scene = situation.scene
    doors = scene.file.doors if scene.room_of(start) != scene.room_of(end) else []
    return min((dist(start, door.at) + dist(door.at, end) for door in doors), default=dist(start, end))


def _steps(keyframes: Sequence[Keyframe], situation: Situation) -> Iterator[tuple[Keyframe, str]]:
    """With the transitions, and each with its key in `_MOVES`. What is in the hand is not walked to, or picked up."""
    held, posture, on, previous = situation.held and situation.held.thing, situation.posture, situation.resting_on, None
    for keyframe in keyframes:
        like, things = keyframe.like, situation.scene.find(keyframe.object or "")
        in_hand = like in ("carry", "use") and bool(held) and held == (keyframe.object or held)
        for step in transitions(keyframe, posture, previous, on, situation.scene):
            if not in_hand or (step.skill == "getup" and keyframe.to):
                yield step, step.like
                posture = Posture.STANDING
        if like == "use" and not in_hand and not any(thing.grippable for thing in things):
            yield keyframe, "reach"
        else:
            yield keyframe, f"{like} in hand" if in_hand else like
        held = held_after(keyframe.plain(), held)
        posture, previous = posture if in_hand else SKILLS[keyframe.skill].leaves or posture, keyframe
        on = keyframe.object or on if like in ("sit", "lie") else on


def duration(keyframes: Sequence[Keyframe], situation: Situation) -> float:
    """An estimate, with the transitions [s]."""
    here, total, lying = situation.stance[:2], 0.0, bool(situation.rest and situation.rest.berth)
    places = {thing.name: thing.place[:2] for thing in situation.things}
    for keyframe, move in _steps(keyframes, situation):
        like = keyframe.like
        total += _MOVES[move] + keyframe.hold + _SITTING_UP * (lying and like in ("sit", "getup"))
        total += _POSING * bool(keyframe.caption and like in _ELASTIC)
        lying = like == "lie" or (lying and like == "idle")
        goal = keyframe.to or (keyframe.object if like == "walk" else None)
        speed = _SPEEDS.get(keyframe.style or "", _USUAL_SPEED)
        if goal:
            ends = [places[t.name] for t in situation.scene.find(goal)] if isinstance(goal, str) else [np.array(goal)]
            far, _, here = min(
                ((_distance(situation, here, end), i, end) for i, end in enumerate(ends)), default=(0, 0, here)
            )
            total += max(far - _ARMS_LENGTH, 0) / speed + _SETTING_DOWN * (like == "carry")
            if like == "carry" and keyframe.object:
                places |= {thing.name: here for thing in situation.scene.find(keyframe.object)}
        elif keyframe.skill == "walk":
            total += _STROLL / speed
    return total


def timed(keyframes: Sequence[Keyframe], situation: Situation, seconds: float) -> list[Keyframe]:
    """With every pause and rest longer or shorter in proportion. Moving takes as long as it takes."""
    spare = seconds - duration(keyframes, situation)
    if not (held := sum(keyframe.hold for keyframe in keyframes if keyframe.skill in _ELASTIC)):
        pause = Keyframe(skill="idle", style=keyframes[-1].style if keyframes else None)
        return [*keyframes, *[pause.but(seconds=round(min(spare, MAX_SECONDS), 1))] * (spare > _SHORTEST)]
    return [
        k.but(seconds=round(float(np.clip(k.hold * (1 + spare / held), _SHORTEST, MAX_SECONDS)), 1))
        if k.skill in _ELASTIC
        else k
        for k in keyframes
    ]
