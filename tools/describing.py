"""What was understood of a scene, as data and as a floor plan."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from ..controller import boxes
from ..controller.acts import refusal
from ..controller.arrays import Array
from ..controller.scene.affordances import seat_height
from ..controller.scene.cache import Entry, remembered
from ..controller.scene.scene import Scene
from ..controller.scene.survey import Survey
from ..controller.scene.things import FLAT, Thing
from ..controller.script import Keyframe
from ..controller.situation import Situation
from ..controller.skills import SKILLS, Cause

Facts = dict[str, Any]
Progress = Callable[[Iterable[Thing]], Iterable[Thing]]
_ON_OBJECTS = ["walk", *(name for name, skill in SKILLS.items() if skill.on_object)]
_ELBOW_ROOM = 1.3  # what changes further than this from a thing makes no difference to using it [m]
_RESTING = 0.04  # the widest gap between a thing and what it stands on [m]


def _rounded(values: Array) -> list[float]:
    return (np.round(values, 3) + 0.0).tolist()


def degrees(yaw: float) -> int:
    return round(np.degrees(yaw)) % 360


def _uses(situation: Situation, thing: Thing) -> Facts:
    """What planning can do with a thing from here, and why not the rest."""
    known = thing in situation.survey.things
    # Whatever can be touched can be knocked on or wiped, so only what goes in the hand is listed for use.
    skills = [skill for skill in _ON_OBJECTS if known and (skill != "use" or thing.grippable)]
    refusals = {skill: refusal(situation, Keyframe(skill=skill), thing) for skill in skills}
    # Only a seat is expected to have a seat, a bed a place to lie, and a loose thing a way to be held.
    expected = {"sit": (height := seat_height(thing)) is not None, "lie": thing.kind == "bed", "carry": thing.mass > 0}
    unusable = {s: f.detail for s, f in refusals.items() if f and (f.cause != Cause.NO_AFFORDANCE or expected.get(s))}
    skills = [skill for skill, failure in refusals.items() if not failure]
    return {"seat_height": height and round(height, 3), "skills": skills, "unusable": unusable}


def _reachable(situation: Situation) -> Array:
    return np.isfinite(situation.survey.ways_from(situation.stance[:2]).costs)


_opening = lru_cache(maxsize=8)(Situation.opening)


def uses_at_first(scene: Scene, progress: Progress = iter) -> dict[str, Facts]:
    """For each thing by name. It takes seconds in a house, so it is cached by the scene's content."""

    def work() -> Entry:
        return Entry({thing.name: _uses(_opening(scene), thing) for thing in progress(scene.things)}, {})

    return remembered(("uses", scene.digest), work).facts


def _changes(situation: Situation) -> Array:
    """Points (x, y) where things or the walkable floor are not as they were at first."""
    opening = _opening(situation.scene)
    moved = set(situation.survey.things) ^ set(opening.survey.things)
    floor = opening.survey.floor.points[_reachable(situation) != _reachable(opening)]
    return np.concatenate([floor, *(thing.solids[:, :2] for thing in moved)])


def _support(survey: Survey, thing: Thing) -> str | None:
    if thing.elevation <= FLAT:
        return None
    level = np.flatnonzero(np.abs(boxes.tops(survey.solids) - thing.elevation) < _RESTING)
    level = level[survey.owners[level] != thing.name]
    gaps = boxes.distances(survey.solids[level], thing.place[None, :2])[0]
    return str(survey.owners[level[gaps.argmin()]]) if gaps.min(initial=np.inf) < _RESTING else None


def describe(situation: Situation, secrets: bool = False) -> Facts:
    """`secrets` includes the hidden objects that nobody has bumped into."""
    scene, objects = situation.scene, []
    at_first, changes = uses_at_first(scene), _changes(situation)
    for thing in situation.things if secrets else situation.survey.things:
        near = _ELBOW_ROOM + np.linalg.norm(thing.shape.size[:2]) / 2
        disturbed = (np.linalg.norm(changes - thing.place[:2], axis=1) < near).any()
        objects.append(
            {
                "name": thing.name,
                "kind": thing.kind,
                **({"id": thing.id} if thing.id else {}),
                "at": _rounded(thing.place[:2]),
                "facing": degrees(thing.place[2]),
                "size": _rounded(thing.shape.size),
                "elevation": round(thing.elevation, 3),
                "room": scene.room_of(thing.place),
                "on": _support(situation.survey, thing),
                "color": f"#{bytes(round(255 * share) for share in thing.shape.colour).hex()}",
                "mass": round(thing.mass, 3) or None,
                "hidden": thing.hidden,
                **(_uses(situation, thing) if disturbed else at_first[thing.name]),
            }
        )
    return {
        "name": scene.name,
        "assumed": list(scene.assumed),
        "rooms": [{"name": room.name, "from": list(room.start), "to": list(room.end)} for room in scene.rooms],
        "start": {"at": _rounded(scene.start[:2]), "facing": degrees(scene.start[2])},
        "objects": objects,
    }
