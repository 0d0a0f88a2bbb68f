"""Sit, lie and get up."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .. import body, boxes
from ..arrays import Array, direction, placed, point_from, turned, wrap
from ..language import read
from ..motion import legs, pose, reclining, rolling, sitting
from ..motion.bearing import Activity
from ..motion.lying import HIGHEST_BED, Berth
from ..motion.mannerisms import MANNERISMS
from ..motion.seat import HIGHEST_SEAT, LOWEST_SEAT, PERCHING, Seat
from ..motion.seating import pelvis_target
from ..motion.sidling import SQUEEZED, TURNING, narrowed
from ..scene.affordances import seats
from ..scene.berths import SHORTEST_BERTH, berths, cramped, measured
from ..scene.survey import Survey
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Rest, Situation
from ..skills import Cause, Failure
from .approaches import Approach, ranked
from .attempt import DRIFT, Attempt
from .locomotion import dwell, go, stay
from .outcomes import held_at
from .program import Cue, Steps, Stretch, Success

_SETTLING = 1.2  # between landing on a seat and the hold [s]
# For legs that stretch out: how near the edge to sit. With one of them raised, any nearer would tip forward [m].
_PERCHES = {"knee_held": 0.1, "legs_straight": PERCHING}
_OVERHEAD = 0.78  # from the pelvis to an arm that lies under the head [m]
_ELBOW_ROOM = 0.45  # around a seat's point [m]
_HALF_STEP = 0.12  # [m]
_CALM_HOLD = 3.0  # a longer one has time for a gesture [s]

# Spheres (ahead, left, height, radius) that must be free: from the stance, for feet, knees and a forward lean;
_FEET = [(x, y, 0.05, 0.045) for x in (-0.02, 0.06, 0.14) for y in (-0.12, 0.12)]
_LEANING = [(0.08, -0.12, 0.45, 0.06), (0.08, 0.12, 0.45, 0.06), (0.1, 0, 0.9, 0.15), (0.28, 0, 1.15, 0.12)]
_LEANING += [(0, 0, 0.7, 0.08)]  # between those, a table's top would fit
# and from the seat's point, for hips, thighs, trunk and head.
_SEATED = [(0, -0.06, 0.1, 0.1), (0, 0.06, 0.1, 0.1), (0.2, 0, 0.08, 0.09), (0.03, 0, 0.45, 0.13), (0.1, 0, 0.78, 0.1)]


def _free(survey: Survey, place: Array, spheres: list, thing: Thing, above: float = 0, itself: bool = False) -> None:
    rows = np.array(spheres)
    if name := survey.obstruction(
        point_from(place, rows[:, :3] + [0, 0, above]), rows[:, 3], "" if itself else thing.name
    ):
        why = f"there is no room for the feet at {name}" if name == thing.name else f"{thing.name} is blocked by {name}"
        raise Failure(Cause.BLOCKED, why)


def _check_seat(survey: Survey, thing: Thing, seat: Seat) -> None:
    _free(survey, seat.place, _SEATED, thing, seat.point[2])
    _free(survey, seat.stand_at, _FEET, thing, itself=True)
    _free(survey, seat.stand_at, _LEANING, thing)
    if seat.narrow:
        _free(survey, seat.entry.place, SQUEEZED, thing)
    if seat.swivel:
        _free(survey, seat.place, TURNING, thing)
        way = direction(np.linspace(0, seat.swivel, 7))
        _free(survey, seat.place, [(*(r * d), z, 0.09) for d in way for r, z in ((0.42, 0.1), (0.4, 0.47))], thing)


def _crowding(survey: Survey, seat: Seat) -> float:
    """The awkwardness of loose things that a hip or a hand would nudge."""
    depths = survey.depths(seat.point[None], _ELBOW_ROOM)
    return 20 * max((depths.get(thing.name, 0) for thing in survey.things if thing.mass), default=0)


def ways_to_sit(situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array) -> Iterator[Approach[Seat]]:
    perches = [edge for name, edge in _PERCHES.items() if name in read(keyframe).expression.mannerisms]

    def find(thing: Thing) -> Iterator[Approach[Seat]]:
        if not seats(thing):
            raise Failure(Cause.NO_AFFORDANCE, f"{thing.name} has no seat {LOWEST_SEAT} to {HIGHEST_SEAT} m high")
        for seat in seats(thing):
            off_centre = abs(turned(-seat.facing, seat.point[:2] - thing.place[:2])[1])
            awkward = 0.5 * off_centre + 0.1 * (seat.facing != thing.place[2]) + _crowding(situation.survey, seat)
            if seat.narrow:  # the further it is turned from the front, the less room there is
                awkward += 2 + 2 * abs(wrap(seat.facing - thing.place[2]))
            yield Approach(thing, seat.stand_at, seat, awkwardness=awkward)
            if perches and not seat.narrow and seat.point[2] < legs.HIGHEST_SEAT:
                perch = measured(thing, seat).perched(perches[0])
                yield Approach(thing, perch.stand_at, perch, awkwardness=awkward - 2)
        # From these, one can go on to lie down without standing up.
        for seat in (berth.seat for berth in berths(thing)):
            yield Approach(thing, seat.stand_at, seat, awkwardness=_crowding(situation.survey, seat) - 0.6)

    def check(way: Approach[Seat]) -> None:
        _check_seat(situation.survey, way.thing, way.spot)
        if way.spot.sideways and (held := situation.held):  # the elbow can't be tucked in
            raise Failure(Cause.BLOCKED, f"{way.thing.name} is too cramped to sit on with {held.thing} in hand")

    return ranked(situation.survey, here, things, find, check)


def _side_asked(keyframe: Keyframe) -> tuple[int, ...]:
    """The sides that would do to lie on. None is to lie on the back."""
    mannerisms = read(keyframe).expression.mannerisms
    asked = [side for name, side in mannerisms.items() if MANNERISMS[name].during == Activity.ON_SIDE]
    return tuple(side for side in asked if side is not None)[:1] or ((0, 1) if asked else ())


def _side_of(berth: Berth, keyframe: Keyframe) -> int | None:
    """The side to lie on. One rolls away from the edge."""
    return berth.feet_side if _side_asked(keyframe) and berth.rolls else None


def ways_to_lie(
    situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array
) -> Iterator[Approach[Berth]]:
    def find(thing: Thing) -> Iterator[Approach[Berth]]:
        if not berths(thing):
            raise Failure(
                Cause.NO_AFFORDANCE,
                f"{thing.name} has nothing {SHORTEST_BERTH:.2f} m long and {LOWEST_SEAT} to {HIGHEST_BED} m high",
            )
        places = berths(thing)
        if _side_asked(keyframe):
            roomy = [berth.with_room_to_roll() for berth in places]
            places = [moved if moved.rolls else berth for berth, moved in zip(places, roomy)]
        for berth in places:
            as_asked = _side_of(berth, keyframe) in (_side_asked(keyframe) or [None])
            along = body.SIDE_SIGN[berth.feet_side] * (berth.pelvis[1] - _OVERHEAD)
            overhead = point_from(berth.seat.place, [[-berth.pelvis[0], along, berth.seat.point[2] + 0.1]])
            headroom = min(boxes.distances(thing.solids, overhead).min(), 0.1) * bool(_side_asked(keyframe))
            yield Approach(
                thing,
                berth.seat.stand_at,
                berth,
                awkwardness=5 * (not as_asked) + 6 * cramped(thing, berth) - 10 * headroom,
            )

    def check(way: Approach[Berth]) -> None:
        seat, sign = way.spot.seat, body.SIDE_SIGN[way.spot.feet_side]
        _check_seat(situation.survey, way.thing, seat)
        stretched = [
            (-way.spot.pelvis[0], sign * along, 0.22, 0.22) for along in way.spot.pelvis[1] + np.linspace(-0.6, 0.7, 6)
        ]
        swinging = [(*(0.72 * direction(sign * turn)), 0.15, 0.14) for turn in (0.4, 0.8, 1.2)]
        _free(situation.survey, seat.place, stretched + swinging, way.thing, seat.point[2])

    return ranked(situation.survey, here, things, find, check)


def _take_seat(attempt: Attempt, thing: Thing, seat: Seat) -> Steps[Rest]:
    yield from go(attempt, seat.stand_at)
    attempt.begin("act")
    yield from attempt.unpose()
    start, attempt.rest = attempt.footing(), Rest(thing.name, measured(thing, seat))
    motion = sitting.sit_down(attempt.model, start, seat.entry, attempt.expression, attempt.rng)
    yield from attempt.follow(narrowed(motion, seat))
    if seat.swivel:
        yield from attempt.follow(narrowed(sitting.swivel(attempt.footing(), seat, seat.facing), seat))
    return attempt.rest


def _onto_back(attempt: Attempt) -> Steps[None]:
    if (rest := attempt.rest) and rest.berth and rest.supine_pose is not None:
        yield from attempt.follow(rolling.roll_back(attempt.pose, rest.supine_pose, rest.berth))
        attempt.rest = replace(rest, supine_pose=None)


def _sit_up(attempt: Attempt) -> Steps[None]:
    if attempt.rest:
        attempt.begin("act")
    yield from _onto_back(attempt)
    if (rest := attempt.rest) and rest.berth and rest.seated_pose is not None:
        yield from attempt.follow(
            reclining.sit_up(attempt.pose, rest.seated_pose, rest.berth, attempt.rng.uniform(*reclining.PACES))
        )
        attempt.rest = Rest(rest.thing, rest.seat)


def stand_up(attempt: Attempt) -> Steps[None]:
    was_lying = bool(attempt.rest and attempt.rest.berth)
    yield from _sit_up(attempt)
    if attempt.rest:
        yield from attempt.unpose()
        seat = attempt.rest.seat
        if seat.swivel:
            yield from attempt.follow(narrowed(sitting.swivel(attempt.footing(), seat, seat.entry.facing), seat))
        start = attempt.pose if was_lying else attempt.footing()  # the feet may not have landed yet
        motion = sitting.stand_up(attempt.model, start, seat.entry, attempt.expression, attempt.rng)
        yield from attempt.follow(narrowed(motion, seat, leaving=True))
        attempt.rest = None


def sit(attempt: Attempt, cue: Cue) -> Steps[Success]:
    yield from _sit_up(attempt)
    if not (rest := attempt.rest):
        way = cue.choose(
            ways_to_sit(attempt.start, cue.keyframe, attempt.start.things_for(cue.keyframe), attempt.start.stance)
        )
        rest = yield from _take_seat(attempt, way.thing, way.spot)
    stretch, hold = yield from dwell(attempt, cue.keyframe.hold, _SETTLING, calm=cue.keyframe.hold <= _CALM_HOLD)
    target = pelvis_target(rest.seat, stretch.planned[hold])
    return held_at(attempt, "sit", rest.thing, stretch, hold, body.PELVIS, target, (body.PELVIS, *body.THIGHS))


def _lie_down(attempt: Attempt, cue: Cue) -> Steps[Rest]:
    start = attempt.start
    things = (
        attempt.survey.find(start.rest.thing) if start.rest and cue.keyframe.object else start.things_for(cue.keyframe)
    )
    way = cue.choose(ways_to_lie(start, cue.keyframe, things, start.stance))
    if not (rest := attempt.rest) or np.linalg.norm(rest.seat.point - way.spot.seat.point) > 0.03:
        yield from stand_up(attempt)
        rest = yield from _take_seat(attempt, way.thing, way.spot.seat)
    else:
        attempt.begin("act")
        yield from attempt.unpose()
        yield from attempt.follow(
            sitting.sit_forward(attempt.model, attempt.footing(), rest.seat, attempt.expression, attempt.rng)
        )
    attempt.rest = Rest(rest.thing, rest.seat, way.spot, seated := attempt.footing())
    yield from attempt.follow(reclining.lie_down(seated, way.spot, attempt.rng.uniform(*reclining.PACES)))
    return attempt.rest


def _lie_still(attempt: Attempt, thing: str, berth: Berth, seconds: float, on_side: bool) -> Steps[Success]:
    target = np.r_[attempt.pose[pose.PLACE[:2]], berth.pelvis_height(on_side)]
    stretch, hold = yield from dwell(attempt, seconds, _SETTLING * on_side)
    return held_at(attempt, "lie", thing, stretch, hold, body.PELVIS, target, (body.PELVIS, *body.THIGHS))


def lie(attempt: Attempt, cue: Cue) -> Steps[Success]:
    rest = attempt.rest if attempt.rest and attempt.rest.berth else (yield from _lie_down(attempt, cue))
    assert rest.berth
    if (side := _side_of(rest.berth, cue.keyframe)) is None:
        yield from _onto_back(attempt)
    elif rest.supine_pose is None:
        attempt.begin("act")
        yield from attempt.unpose()
        attempt.rest = replace(rest, supine_pose=attempt.pose)
        yield from attempt.follow(rolling.roll_over(attempt.pose, rest.berth))
    try:
        success = yield from _lie_still(attempt, rest.thing, rest.berth, cue.keyframe.hold, side is not None)
    except Failure as failure:
        if side is None or failure.cause != Cause.TIMEOUT:
            raise
        yield from _onto_back(attempt)  # the roll didn't get there
        side, success = None, (yield from _lie_still(attempt, rest.thing, rest.berth, cue.keyframe.hold, False))
    if side in (_side_asked(cue.keyframe) or [None]):
        return success
    lies_on = "back" if side is None else f"{body.SIDES[side]} side"
    return success._replace(note=f"lies on the {lies_on}, for lack of room", followed=False)


def _clear_of_seat(attempt: Attempt, stretch: Stretch) -> Array | None:
    """A stance half a step away, if a heel or a calf still touches what was got up from and there is room."""
    seat = attempt.start.resting_on
    if not (seat and stretch.touching((*body.SHINS, *body.FEET), attempt.body_of(seat)).any()):
        return None
    ahead, rows = placed(pose.stance(attempt.footing()), [_HALF_STEP, 0, 0]), np.array(_FEET + _LEANING[:3])
    return None if attempt.survey.obstruction(point_from(ahead, rows[:, :3]), rows[:, 3]) else ahead


def getup(attempt: Attempt, cue: Cue) -> Steps[Success]:
    yield from stand_up(attempt)
    reached = attempt.elapsed
    # The walk that follows needs no pause; but a stumble must end in this try, as the next keyframe can't undo it.
    if not (cue.keyframe.inserted and reached and attempt.on_balance()):
        stretch = yield from stay(attempt, cue.keyframe.hold)
        if not cue.keyframe.inserted and (ahead := _clear_of_seat(attempt, stretch)) is not None:
            yield from go(attempt, ahead)
            reached, stretch = attempt.elapsed, (yield from stay(attempt, cue.keyframe.hold))
        if np.linalg.norm(stretch.points[-1, body.PELVIS] - stretch.planned[-1, pose.POSITION]) > DRIFT:
            raise Failure(Cause.FELL, "lost balance")
    return Success(attempt.start.resting_on, slice(reached, attempt.elapsed))
