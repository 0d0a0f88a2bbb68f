"""Choosing where to stand in order to do something to a thing, best first; or saying why there is nowhere."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

import numpy as np

from .. import body, boxes
from ..arrays import Array, bearing, placed, point_from, resample, unit, wrap
from ..kinematics import FINGERS, HEELS, SKULL, TOES
from ..motion import pose
from ..motion.expression import NEUTRAL
from ..motion.footsteps import stance_at
from ..motion.model import motion_model
from ..motion.standing import at_ease
from ..scene.survey import Survey
from ..scene.things import Thing
from ..skills import Cause, Failure

S = TypeVar("S")
_WALKING_COST = 0.25  # of a metre, against an approach's own awkwardness
_NEARBY = 1.3  # the furthest from a thing that counts as having walked to it [m]
_MOST_CHECKS = 80  # of one keyframe's approaches
_MOST_HOPELESS, _LEAST_ROOM = 4, 0.01  # checks of stances with less clearance than this [m]
_IN_A_WALL = 0.25  # how deep the middle of a window or a picture may be [m]
_OUTLINE = 30  # a thing's largest boxes, which are enough to say how far away it is
# When approaches are refused for different causes, the earliest here says the most.
_TELLING = (
    Cause.NO_PATH,
    Cause.BLOCKED,
    Cause.OUT_OF_REACH,
    Cause.TOO_HEAVY,
    Cause.NO_AFFORDANCE,
    Cause.NO_SUCH_OBJECT,
)

TRUNK = {
    body.PELVIS: 0.13,
    body.CHEST: 0.12,
    body.HEAD: 0.1,
    SKULL: 0.115,
    **dict.fromkeys(body.ARMS, 0.065),
}  # radii [m]
LEGS = {**dict.fromkeys(body.SHINS, 0.065), **dict.fromkeys((*TOES, *HEELS), 0.04)}
ARMS = {**dict.fromkeys((*body.FOREARMS, *body.HANDS), 0.04), **dict.fromkeys(FINGERS, 0.052)}


@dataclass(frozen=True)
class Approach(Generic[S]):
    thing: Thing
    stance: Array  # (x, y, yaw)
    spot: S
    side: int = 0  # the hand
    awkwardness: float = 0


def is_at(stance: Array, goal: Array, distance: float, turn: float) -> bool:
    return bool(np.linalg.norm(stance[:2] - goal[:2]) < distance and abs(wrap(stance[2] - goal[2])) < turn)


@cache
def _upright() -> Array:
    return at_ease(motion_model(), stance_at(np.zeros(3)), NEUTRAL, np.random.default_rng(0))


def standing_at(stance: Array) -> Array:
    """A typical pose, for trying a motion without physics."""
    start = _upright().copy()
    start[pose.PLACE], start[pose.FOOT_PLACE] = placed(stance, start[pose.PLACE]), stance_at(stance)
    return start


def spheres(poses: Array, radii: dict[int, float]) -> tuple[Array, Array]:
    """Centres and radii that stand for parts of the body, through these poses."""
    centres = pose.skeleton(poses)[0][:, list(radii)].reshape(-1, 3)
    return centres, np.resize(list(radii.values()), len(centres))


def no_path(thing: Thing) -> Failure:
    return Failure(Cause.NO_PATH, f"there is no way to {thing.name}")


def _or_refusal(usable: Iterator[Approach[S]], refusals: list[Failure], things: list[Thing]) -> Iterator[Approach[S]]:
    if not (first := next(usable, None)):
        otherwise = no_path(things[0]) if things else Failure(Cause.NO_SUCH_OBJECT, "there is no such object in sight")
        raise min(refusals, key=lambda refusal: _TELLING.index(refusal.cause), default=otherwise)
    yield first
    yield from usable


def ranked(
    survey: Survey,
    here: Array,
    things: list[Thing],
    find: Callable[[Thing], Iterable[Approach[S]]],
    check: Callable[[Approach[S]], None],
) -> Iterator[Approach[S]]:
    """The approaches that pass the check and can be walked to from the stance `here`. Raises Failure if none does."""
    ways, candidates, refusals = survey.ways_from(here[:2]), [], []
    for thing in things:
        try:
            candidates += find(thing)
        except Failure as refusal:
            refusals.append(refusal)
    points = np.array([candidate.stance[:2] for candidate in candidates]).reshape(-1, 2)
    costs = np.minimum(ways.costs_near(points), 1e3)
    # Having walked to one, the character stays with it.
    scores = [
        c.awkwardness + _WALKING_COST * cost - 100 * is_at(here, c.stance, 0.06, 0.25)
        for c, cost in zip(candidates, costs)
    ]

    # In a furnished home most stances are inside something, or cut off. Those are checked last, only to say why.
    hopeless = (costs == 1e3) | (survey.floor.clearance_at(points) < _LEAST_ROOM)
    order = np.lexsort((scores, hopeless))[: min(_MOST_CHECKS, (~hopeless).sum() + _MOST_HOPELESS)]

    def usable() -> Iterator[Approach[S]]:
        for index in order:
            try:
                check(candidate := candidates[index])
                if np.isinf(ways.cost(candidate.stance[:2])):
                    raise _cut_off(survey, candidate)
            except Failure as refusal:
                refusals.append(refusal)
            else:
                yield candidate

    return _or_refusal(usable(), refusals, things)


def _cut_off(survey: Survey, approach: Approach[S]) -> Failure:
    crowding = survey.obstruction(point_from(approach.stance, [[0, 0, 0.3], [0.2, 0, 0.3]]), 0.3, approach.thing.name)
    if crowding and survey.floor.staging(approach.stance[:2]) is None:
        return Failure(Cause.BLOCKED, f"{approach.thing.name} is blocked by {crowding}")
    return no_path(approach.thing)


def beside(survey: Survey, here: Array, things: list[Thing], room: float = 0.45) -> Iterator[Approach[None]]:
    """Standing about `room` metres from a thing, and facing it."""
    nearest_first = sorted(things, key=lambda thing: float(np.linalg.norm(thing.place[:2] - here[:2])))
    return _or_refusal((spot for thing in nearest_first for spot in _around(survey, here, thing, room)), [], things)


def _around(survey: Survey, here: Array, thing: Thing, room: float) -> Iterator[Approach[None]]:
    floor, costs = survey.floor, survey.ways_from(here[:2]).costs
    outline = thing.solids[np.argsort(-thing.solids[:, boxes.HALF].prod(1))[:_OUTLINE]]
    cells = floor.cells_near(thing.place[:2], float(np.linalg.norm(thing.shape.size[:2])) / 2 + _NEARBY)
    cells = cells[np.isfinite(costs[cells])]
    points, gap = floor.points[cells], boxes.distances(outline, floor.points[cells]).min(1)
    behind = np.abs(wrap(bearing(points - thing.place[:2]) - thing.place[2]))
    cramped = np.maximum(room - 0.1 - floor.clearance.ravel()[cells], 0)
    order = np.argsort(_WALKING_COST * costs[cells] + 3 * np.abs(gap - room) + 0.25 * behind + 6 * cramped)
    chosen: list[Array] = []
    for point in points[order][gap[order] < _NEARBY]:
        if all(np.linalg.norm(point - other) > 0.3 for other in chosen):
            chosen.append(point)
            sight = np.array([point, thing.place[:2] + _IN_A_WALL * unit(point - thing.place[:2])])
            if boxes.distances(survey.scene.walls, resample(sight, 0.05)).all():
                yield Approach(thing, np.r_[point, bearing(thing.place[:2] - point)], None)
