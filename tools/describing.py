"""What was understood of a scene, as data and as a floor plan."""

from typing import Any

import numpy as np

from ..controller import boxes
from ..controller.acts import refusal
from ..controller.arrays import Array
from ..controller.scene.affordances import seats
from ..controller.scene.format import WALL_THICKNESS
from ..controller.scene.things import FLAT, Thing
from ..controller.script import Keyframe
from ..controller.situation import Situation
from ..controller.skills import SKILLS, UNLEARNED, Cause

_ON_OBJECTS = ["walk", *(name for name, skill in SKILLS.items() if skill.on_object and name not in UNLEARNED)]
WALL, WALKABLE, CRAMPED, CHARACTER = -1, -2, -3, -4  # cells of a plan that are not objects


def _rounded(values: Array) -> list[float]:
    return (np.round(values, 3) + 0.0).tolist()


def degrees(yaw: float) -> int:
    return round(np.degrees(yaw)) % 360


def _described(situation: Situation, thing: Thing) -> dict[str, Any]:
    known = thing in situation.survey.things
    refusals = {skill: refusal(situation, Keyframe(skill=skill), thing) for skill in _ON_OBJECTS if known}
    return {
        "name": thing.name,
        "kind": thing.kind,
        "at": _rounded(thing.place[:2]),
        "facing": degrees(thing.place[2]),
        "size": _rounded(thing.shape.size),
        "elevation": round(thing.elevation, 3),
        "room": situation.scene.room_of(thing.place),
        "seat_height": round(float(seats(thing)[0].point[2]), 3) if seats(thing) else None,
        "mass": round(thing.mass, 3) or None,
        "hidden": thing.hidden,
        "skills": [skill for skill, failure in refusals.items() if not failure],
        "unusable": {skill: f.detail for skill, f in refusals.items() if f and f.cause != Cause.NO_AFFORDANCE},
    }


def describe(situation: Situation, secrets: bool = False) -> dict[str, Any]:
    """`secrets` includes the hidden objects that nobody has bumped into."""
    things = situation.things if secrets else situation.survey.things
    return {
        "name": situation.scene.name,
        "rooms": [room.plain() for room in situation.scene.rooms],
        "start": {"at": _rounded(situation.scene.start[:2]), "facing": degrees(situation.scene.start[2])},
        "objects": [_described(situation, thing) for thing in things],
    }


def floor_plan(situation: Situation, columns: int) -> Array:
    """Cells twice as tall as wide, north up. Each holds the index of the highest object in it, or a constant above."""
    scene, floor = situation.scene, situation.survey.floor
    cell = max(np.ptp(scene.bounds[:, 0]) / columns, 0.1)
    rows, across = np.ceil(np.ptp(scene.bounds, axis=0) / cell).astype(int) + 1
    points = scene.bounds[0] + cell * np.indices((rows, across)).reshape(2, -1).T
    reachable = np.isfinite(situation.survey.ways_from(situation.stance[:2]).costs[floor.cell(points)])
    plan = np.where(reachable, WALKABLE, CRAMPED).reshape(rows, across)
    solids = [
        (WALL, scene.walls),
        *sorted(enumerate(thing.solids for thing in situation.things), key=lambda pair: boxes.tops(pair[1]).max()),
    ]
    for index, solid in solids:
        grown = max(cell - WALL_THICKNESS, 0) / 2 + 1e-3 if index == WALL else 0.0
        plan[boxes.raster(solid, scene.bounds[0], (rows, across), cell, grown) > FLAT] = index
    pairs = np.pad(plan, ((0, 0), (0, across % 2)), "edge").reshape(rows, -1, 2)
    plan = np.where((pairs == WALL).any(-1), WALL, pairs.max(-1))
    small = [
        (index, thing.place) for index, thing in enumerate(situation.things) if thing.shape.size[:2].min() < 3 * cell
    ]
    for index, place in (*small, (CHARACTER, situation.stance)):
        x, y = np.round((place[:2] - scene.bounds[0]) / cell).astype(int)
        plan[x, y // 2] = index
    return plan.T[::-1]
