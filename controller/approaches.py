"""Where to stand in order to do something to a thing, best first; or why there is nowhere."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from . import body, boxes
from .arrays import Array, bearing, placed, point_from, resample, turned, wrap
from .kinematics import FINGERS, HEELS, SKULL, TOES
from .motion import pose
from .motion.footsteps import stance_at
from .motion.lying import Berth
from .motion.model import motion_model
from .motion.reaching import Touch, plan_reach, reach
from .motion.sitting import HIGHEST_SEAT, LOWEST_SEAT, Seat
from .motion.standing import at_ease
from .scene.affordances import berths, seats, touches
from .scene.routes import Ways
from .scene.survey import Survey
from .scene.things import Thing
from .skills import Cause, Failure, refuse_unlearned

_WALKING_COST = 0.25  # of a metre, against an approach's own awkwardness
_NEARBY = 1.3  # the furthest from a thing that counts as having walked to it [m]
_MOST_CHECKS = 60  # of one keyframe's approaches

# Spheres (ahead, left, height, radius) that must be free: from the stance, for feet, knees and a forward lean.
_FEET = np.array([(x, y, 0.05, 0.045) for x in (-0.02, 0.06, 0.14) for y in (-0.12, 0.12)])
_LEANING = np.array([(0.08, -0.12, 0.45, 0.06), (0.08, 0.12, 0.45, 0.06), (0.1, 0, 0.9, 0.16), (0.3, 0, 1.15, 0.12)])
# From the seat's point, for hips, thighs, trunk and head.
_SEATED = np.array([(0, -0.06, 0.1, 0.1), (0, 0.06, 0.1, 0.1), (0.2, 0, 0.08, 0.1), (0.05, 0, 0.45, 0.15), (0.1, 0, 0.78, 0.1)])
_BODY_RADII = {
    **{body.PELVIS: 0.13, body.CHEST: 0.12, body.HEAD: 0.1, SKULL: 0.115},
    **dict.fromkeys((*body.SHINS, *body.ARMS), 0.065),
    **dict.fromkeys((*body.FOREARMS, *TOES, *HEELS), 0.04),
    **dict.fromkeys((*body.HANDS, *FINGERS), 0.04),
}


@dataclass(frozen=True)
class Approach:
    thing: Thing
    stance: Array  # (x, y, yaw)
    spot: Seat | Berth | Touch | None = None
    side: int = 0  # the hand
    awkwardness: float = 0


def _free(survey: Survey, place: Array, spheres: Array, thing: Thing, ignoring: str = "", lift: float = 0) -> None:
    if name := survey.obstruction(point_from(place, spheres[:, :3] + [0, 0, lift]), spheres[:, 3], ignoring):
        raise Failure(Cause.BLOCKED, f"{thing.name} is blocked by {name}" if name != thing.name else f"there is no room for the feet at {name}")


def _seat_of(approach: Approach) -> Seat:
    assert isinstance(approach.spot, Seat | Berth)
    return approach.spot.seat if isinstance(approach.spot, Berth) else approach.spot


def _to_sit(thing: Thing, _: tuple[int, ...]) -> Iterator[Approach]:
    if not seats(thing):
        raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} has no seat {LOWEST_SEAT} to {HIGHEST_SEAT} m high")
    for seat in seats(thing):
        off_centre = abs(turned(-seat.facing, seat.point[:2] - thing.place[:2])[1])
        yield Approach(thing, seat.stand_at, seat, awkwardness=0.5 * off_centre + 0.1 * (seat.facing != thing.place[2]))


def _to_lie(thing: Thing, _: tuple[int, ...]) -> Iterator[Approach]:
    if not berths(thing):
        raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} has no surface to lie on, 1.75 m long and {LOWEST_SEAT} to {HIGHEST_SEAT} m high")
    yield from (Approach(thing, berth.seat.stand_at, berth) for berth in berths(thing))


def _to_reach(thing: Thing, hands: tuple[int, ...]) -> Iterator[Approach]:
    if not touches(thing):
        raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} has no surface that a hand fits on")
    for rank, (touch, yaw) in enumerate(touches(thing)[:24]):
        nearest = np.interp(touch.point[2], [0, 0.5, 0.8, 1.2, 1.6, 1.9], [0.42, 0.46, 0.5, 0.6, 0.54, 0.36])
        for further in (0, 0.09, 0.18, 0.3):
            for choice, side in enumerate(hands):
                stance = placed(np.r_[touch.point[:2], yaw], [-nearest - further, -0.13 * body.SIDE_SIGN[side], 0])
                yield Approach(thing, stance, touch, side, 0.08 * rank + 2.5 * further + 0.3 * choice)


def _check_seat(survey: Survey, approach: Approach) -> None:
    seat, thing = _seat_of(approach), approach.thing
    _free(survey, seat.place, _SEATED, thing, thing.name, seat.point[2])
    _free(survey, approach.stance, _FEET, thing)
    _free(survey, approach.stance, _LEANING, thing, thing.name)


def _check_berth(survey: Survey, approach: Approach) -> None:
    assert isinstance(berth := approach.spot, Berth)
    _check_seat(survey, approach)
    sign = body.SIDE_SIGN[berth.feet_side]
    lying = [(-0.05, sign * along, 0.2, 0.2) for along in np.linspace(-0.7, 0.6, 6)]
    swinging = [(0.65 * np.cos(turn), 0.65 * sign * np.sin(turn), 0.15, 0.14) for turn in (0.4, 0.8, 1.2)]
    _free(survey, berth.seat.place, np.array(lying + swinging), approach.thing, approach.thing.name, berth.seat.point[2])


@cache
def _upright() -> Array:
    return at_ease(motion_model(), stance_at(np.zeros(3)), motion_model().z("neutral"), np.random.default_rng(0))


def _check_touch(survey: Survey, approach: Approach) -> None:
    """Tries the reach without physics."""
    assert isinstance(touch := approach.spot, Touch)
    feet, thing, start = stance_at(approach.stance), approach.thing, _upright().copy()
    start[pose.PLACE], start[pose.FOOT_PLACE] = placed(approach.stance, start[pose.PLACE]), feet
    if not (plan := plan_reach(start, touch, approach.side)):
        raise Failure(Cause.OUT_OF_REACH, f"{thing.name} is out of reach")
    motion, held = reach(start, start, plan, touch, 0.1, 1.0)
    points = pose.skeleton(motion.poses[: held.stop : 2])[0][:, list(_BODY_RADII)].reshape(-1, 3)
    radii = np.resize(list(_BODY_RADII.values()), len(points))
    arriving = np.linalg.norm(points - plan.target, axis=1) < 0.1
    if name := survey.obstruction(points[~arriving], radii[~arriving]) or survey.obstruction(points[arriving], 0.02, thing.name):
        raise Failure(Cause.OUT_OF_REACH, f"{thing.name} is out of reach" + (f" behind {name}" if name != thing.name else ""))


_Check = Callable[[Survey, Approach], None]
_FINDERS: dict[str, tuple[Callable[[Thing, tuple[int, ...]], Iterator[Approach]], _Check]] = {
    "sit": (_to_sit, _check_seat),
    "lie": (_to_lie, _check_berth),
    "reach": (_to_reach, _check_touch),
}


def _beside(survey: Survey, ways: Ways, thing: Thing) -> Iterator[Approach]:
    """Standing near a thing, and facing it."""
    floor, own = survey.floor, thing.solids if len(thing.solids) < 30 else thing.solids[np.argsort(-thing.solids[:, boxes.HALF].prod(1))[:30]]
    nearby = np.linalg.norm(floor.points - thing.place[:2], axis=1) < np.linalg.norm(thing.shape.size[:2]) / 2 + _NEARBY
    cells = np.flatnonzero(nearby & np.isfinite(ways.costs))
    points, gap = floor.points[cells], boxes.distances(own, floor.points[cells]).min(1)
    behind = np.abs(wrap(bearing(points - thing.place[:2]) - thing.place[2]))
    cramped = np.maximum(0.35 - floor.clearance.ravel()[cells], 0)
    score = _WALKING_COST * ways.costs[cells] + 3 * np.abs(gap - 0.45) + 0.25 * behind + 6 * cramped
    chosen: list[Array] = []
    for point in points[np.argsort(score)][gap[np.argsort(score)] < _NEARBY]:
        if all(np.linalg.norm(point - other) > 0.3 for other in chosen):
            chosen.append(point)
            if boxes.distances(survey.scene.walls, resample(np.array([point, thing.place[:2]]), 0.05)).all():
                yield Approach(thing, np.r_[point, bearing(thing.place[:2] - point)])


def is_at(stance: Array, goal: Array, distance: float, turn: float) -> bool:
    return bool(np.linalg.norm(stance[:2] - goal[:2]) < distance and abs(wrap(stance[2] - goal[2])) < turn)


def approaches(
    survey: Survey, skill: str, things: list[Thing], here: Array, hands: tuple[int, ...] = (1, 0)
) -> Iterator[Approach]:
    """Those that can be walked to from the stance `here`. Raises Failure if there are none."""
    ways, refusals = survey.ways_from(here[:2]), []
    refuse_unlearned(skill)
    if not things:
        raise Failure(Cause.NO_SUCH_OBJECT, "there is no such object in sight")
    if skill in _FINDERS:
        usable = _usable(survey, ways, skill, things, here, hands, refusals)
    else:
        nearest_first = sorted(things, key=lambda thing: np.linalg.norm(thing.place[:2] - here[:2]))
        usable = (approach for thing in nearest_first for approach in _beside(survey, ways, thing))
    if not (first := next(usable, None)):
        telling = [Cause.NO_PATH, Cause.BLOCKED, Cause.OUT_OF_REACH, Cause.NO_AFFORDANCE]
        raise min(refusals, key=lambda refusal: telling.index(refusal.cause), default=_no_path(things[0]))
    yield first
    yield from usable


def _no_path(thing: Thing) -> Failure:
    return Failure(Cause.NO_PATH, f"there is no way to {thing.name}")


def _usable(
    survey: Survey, ways: Ways, skill: str, things: list[Thing], here: Array, hands: tuple[int, ...], refusals: list[Failure]
) -> Iterator[Approach]:
    (find, check), candidates = _FINDERS[skill], []
    for thing in things:
        try:
            candidates += find(thing, hands)
        except Failure as refusal:
            refusals.append(refusal)
    costs = ways.costs_near(np.array([candidate.stance[:2] for candidate in candidates]).reshape(-1, 2))
    scores = [c.awkwardness + (-100 if is_at(here, c.stance, 0.08, 0.3) else _WALKING_COST * min(cost, 1e3)) for c, cost in zip(candidates, costs)]
    for index in np.argsort(scores, kind="stable")[:_MOST_CHECKS]:
        try:
            check(survey, candidate := candidates[index])
            if np.isinf(ways.cost(candidate.stance[:2])):
                crowding = survey.obstruction(point_from(candidate.stance, [[0.2, 0, 0.3]]), 0.3, candidate.thing.name)
                cramped = crowding and survey.floor.staging(candidate.stance[:2]) is None
                raise Failure(Cause.BLOCKED, f"{candidate.thing.name} is blocked by {crowding}") if cramped else _no_path(candidate.thing)
        except Failure as refusal:
            refusals.append(refusal)
        else:
            yield candidate


def refusal(survey: Survey, skill: str, thing: Thing, here: Array) -> Failure | None:
    """Why a skill can't be performed on a thing from here, if it can't."""
    try:
        next(approaches(survey, skill, [thing], here))
    except Failure as failure:
        return failure
    return None
