"""Walk and idle, and the route and approach states of every other skill: getting the feet to a stance."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array, arc_length, bearing, placed, wrap
from ..body import FPS, SHINS, THIGHS
from ..kinematics import HEELS
from ..motion import lying, pose, posing, sitting, standing, walking
from ..motion.bearing import Activity
from ..motion.expression import Expression
from ..motion.footsteps import stance_at
from ..motion.pose import Motion
from ..motion.sidling import narrowed
from ..motion.swerving import swerved
from ..scene.survey import Survey
from ..skills import Cause, Failure
from .approaches import ARMS, LEGS, Approach, beside, is_at, spheres
from .attempt import SHORTEST_HOLD, Attempt
from .program import Cue, Steps, Stretch, Success

_CLOSE = 0.05, 0.2  # to a stance, in metres and radians
_SPLAYED = 0.06, 0.3  # the furthest of a foot from its place in one
_SHUFFLE = 0.35, 0.6  # a move this small needs no route
_STANDING_ROOM = 0.2  # [m]
_MOST_WALKS = 4  # to one stance: the route, then corrections and fresh starts after drifting
_IN_PLACE, _MOST_PAUSES = 0.05, 5  # of the pelvis, from the reference [m]; and in waiting for that
_EXTRA_ROOM = (0.0, 0.1, 0.2, 0.1)  # to turn in, for each draft of a walk [m]
_BRUSHING = 0.01  # a draft that goes no deeper than this into anything will do [m]
_SWEPT = LEGS | dict.fromkeys(THIGHS, 0.085) | dict.fromkeys(ARMS, 0.03)
_LEEWAY = (0.4, 1.1), (0.0, 0.04)  # speeds [m / s], and how much wider the limbs are taken to be at each [m]
_MOST_GESTURES, _GESTURING = 3, dict.fromkeys(ARMS, 0.045)  # drafts; and the radii of what must be clear in one [m]
_TIME_FOR_A_HABIT, _TIME_FOR_A_POSTURE = 4.6, 3.4  # the shortest walk [s]
_PREVIEW = 0.3  # of a hold, to try postures on [s]
_STEPS_BACK, _ROOM_TO_GESTURE, _WORTH_A_STEP = np.linspace(0, 0.32, 5), 0.52, 0.13  # [m]
_STROLL, _SHORT_STROLL = 2.8, 1.6  # [m]


def route(survey: Survey, start: Array, stops: Sequence[Array], extra: float = 0.0) -> Array:
    """From a point through each stop (x, y)."""
    legs = []
    for stop in stops:
        if (leg := survey.ways_from(start, extra).route(stop, extra)) is None:
            raise Failure(Cause.NO_PATH, f"there is no way to {stop.round(2).tolist()}")
        legs.append(leg)
        start = stop
    return survey.floor.smoothed(np.concatenate(legs), sweeps=3) if len(legs) > 1 else legs[0]


def arrival_yaw(path: Array, otherwise: float) -> float:
    along = arc_length(path)
    return float(bearing(path[-1] - path[np.searchsorted(along, along[-1] - 0.4)])) if along[-1] > 0.4 else otherwise


def stroll(survey: Survey, here: Array, length: float, rng: np.random.Generator) -> Array:
    """An open spot a few steps away, more likely ahead than behind."""
    floor, costs = survey.floor, survey.ways_from(here[:2]).costs
    turn = np.abs(wrap(bearing(floor.points - here[:2]) - here[2]))
    score = np.abs(costs - length) + 0.3 * turn + 6 * np.maximum(0.6 - floor.clearance.ravel(), 0)
    if np.isinf(score.min()):
        raise Failure(Cause.NO_PATH, "there is no room to walk")
    return floor.points[(score + rng.uniform(0, 0.8, len(score))).argmin()]


def _brushing(survey: Survey, poses: Array) -> float:
    """How deep the limbs go into anything, in every other pose of a walk. The quicker, the wider a berth they need."""
    centres, radii = (array.reshape(len(poses), len(_SWEPT), -1) for array in spheres(poses, _SWEPT))
    knees, heels = ([list(_SWEPT).index(point) for point in points] for points in (SHINS, HEELS))
    centres = np.concatenate([centres, (centres[:, knees] + centres[:, heels]) / 2], 1)
    speed = np.linalg.norm(np.gradient(poses[:, pose.PLACE[:2]], axis=0), axis=1) * FPS / 2
    radii = np.c_[radii[..., 0], radii[:, knees, 0] - 0.015] + np.interp(speed, *_LEEWAY)[:, None]
    return max(survey.depths(centres.reshape(-1, 3), radii.ravel()).values(), default=0)


def _clear_walk(
    attempt: Attempt, expression: Expression, start: Array, goal: Array, via: Sequence[Array], travel: float
) -> Motion:
    """Drafts walks, with more room to turn and in other manners, until one keeps its limbs out of the furniture."""
    here, survey, drafts = pose.stance(start), attempt.survey, []
    clearance, burden = survey.floor.clearance_at, attempt.held.parcel.mass if attempt.held else 0.0
    for extra in _EXTRA_ROOM:
        shuffling = not (via or extra) and is_at(here, goal, *_SHUFFLE)
        try:
            path = np.array([here[:2], goal[:2]]) if shuffling else route(survey, here[:2], [*via, goal[:2]], extra)
        except Failure:
            if not drafts:
                raise
            break  # in a tight slot, there is room to shuffle and no more
        if len(drafts) < 2:
            manner = expression.bearing(Activity.WALKING)  # a point that was asked for is no corner to cut
            path = swerved(path, manner._replace(haste=0) if via else manner, clearance, attempt.rng)
        motion = walking.walk(
            attempt.model, start, path, goal, expression, attempt.rng, survey.bumps, travel, clearance, burden
        )
        drafts.append((_brushing(survey, motion.poses[::2]), motion))
        if drafts[-1][0] < _BRUSHING:
            break
    return min(drafts, key=lambda draft: draft[0])[1]


def go(
    attempt: Attempt, goal: Array, via: Sequence[Array] = (), travel: float = 0.0, manner: Expression | None = None
) -> Steps[None]:
    """Walks to a stance (x, y, yaw), and corrects the arrival with short steps if need be.

    The postures of a `manner` are worn on the way. Those that were asked for stay on at the end, when pacing.
    """
    for _ in range(_MOST_WALKS):
        if not via and is_at(pose.stance(attempt.footing()), goal, *_CLOSE):
            return
        attempt.begin("approach")
        if attempt.posed and any(item.limb == posing.LEGS for item in attempt.posed.worn):
            yield from attempt.unpose()
        expression, start = manner or attempt.expression, attempt.footing()
        motion = _clear_walk(attempt, expression, start, goal, via, travel)
        keep, needed = (
            "pacing" in expression.mannerisms,
            _TIME_FOR_A_HABIT if expression.habitual else _TIME_FOR_A_POSTURE,
        )
        long_enough = keep or len(motion.poses) > needed * FPS
        worn = attempt.postures(expression, start, walking=True) if long_enough else ()
        stretch = yield from attempt.follow(motion, walking=True, worn=worn, keep=keep)
        via = [
            stop
            for stop in via
            if stretch.drifted and np.linalg.norm(stretch.points[:, 0, :2] - stop, axis=1).min() > 0.5
        ]
    if not is_at(pose.stance(attempt.footing()), goal, *np.multiply(_CLOSE, 2)):
        raise Failure(Cause.TIMEOUT, "could not get the feet into place")


def stay(attempt: Attempt, seconds: float) -> Steps[Stretch]:
    """Pauses: alive, but doing nothing in particular."""
    return attempt.follow(resting(attempt, Expression(attempt.expression.mood), seconds, calm=True))


def steady(attempt: Attempt) -> Steps[None]:
    """A stumble must end in the try that caused it, as no later keyframe can undo it."""
    for _ in range(_MOST_PAUSES):
        if attempt.rest or attempt.astray() < _IN_PLACE or attempt.on_balance():
            return
        yield from stay(attempt, SHORTEST_HOLD)
    raise Failure(Cause.FELL, "lost balance")


def dwell(attempt: Attempt, seconds: float, settling: float = 0.0, calm: bool = False) -> Steps[tuple[Stretch, slice]]:
    """Stands, sits or lies as the keyframe says, or else by habit. Also gives the frames of the hold itself.

    Before the hold comes the time to settle, or to take up its postures if that is longer.
    """
    if not attempt.rest:
        yield from _square_up(attempt)
    expression = attempt.expression.with_habits(attempt.setting().activity, attempt.rng)
    if attempt.rest and attempt.rest.seat.sideways:  # leaning would wedge the trunk between the table and the back
        expression = Expression(expression.mood)
    worn = attempt.postures(expression, resting(attempt, expression, _PREVIEW, calm=True).poses[-1])
    settling = max(settling, posing.changeover(attempt.posed, worn))
    length = max(seconds, SHORTEST_HOLD) + settling
    if attempt.rest or worn:
        motion = resting(attempt, expression, length, calm or bool(worn))
    else:
        motion = _clear_stand(attempt, expression, length, calm)
    stretch = yield from attempt.follow(motion, worn=worn)
    return stretch, slice(min(round(settling * FPS), len(stretch.points) - round(seconds * FPS)), None)


def _clear_stand(attempt: Attempt, expression: Expression, seconds: float, calm: bool) -> Motion:
    """Drafts until the arms miss the furniture. A gesture that never does is left out."""
    for _ in range(_MOST_GESTURES):
        motion = resting(attempt, expression, seconds, calm)
        if not attempt.survey.depths(*spheres(motion.poses[FPS // 2 :: 2], _GESTURING)):
            return motion
    plain = expression.without_gestures()
    attempt.shown -= expression.mannerisms.keys() - plain.mannerisms.keys()
    return resting(attempt, plain, seconds, calm=True)


def _square_up(attempt: Attempt) -> Steps[None]:
    """Feet creep a little in every hold. When that has added up, they step back into a stance."""
    start = attempt.footing()
    here = pose.stance(start)
    if not all(is_at(foot, place, *_SPLAYED) for foot, place in zip(start[pose.FOOT_PLACE], stance_at(here))):
        yield from attempt.follow(_clear_walk(attempt, Expression(attempt.expression.mood), start, here, (), 0.0))


def resting(attempt: Attempt, expression: Expression, seconds: float, calm: bool) -> Motion:
    rest, model, rng, seconds = attempt.rest, attempt.model, attempt.rng, max(seconds, SHORTEST_HOLD)
    if not rest:
        return standing.stand(model, attempt.footing(), seconds, expression, rng, calm)
    if rest.berth:
        return lying.stay_lying(attempt.pose, rest.berth, seconds, expression.bearing(attempt.setting().activity), rng)
    calm = calm or rest.seat.narrow  # a table leaves no room for gestures
    motion = sitting.stay_seated(model, attempt.footing(), rest.seat, seconds, expression, rng, calm)
    return narrowed(motion, rest.seat) if rest.seat.sideways else motion


def _approach(attempt: Attempt, cue: Cue, here: Array) -> Approach | None:
    """Where the next keyframe needs the character; failing that, beside the walk's own object."""
    keyframe, survey = cue.keyframe, attempt.survey
    if cue.onward:
        try:
            return cue.choose(cue.onward(here))
        except Failure:
            if keyframe.inserted:  # otherwise the walk is worth doing for itself
                raise
    word = keyframe.to if isinstance(keyframe.to, str) else keyframe.object
    return cue.choose(beside(survey, here, survey.find(word), survey.turning_room + 0.15)) if word else None


def destination(attempt: Attempt, cue: Cue) -> tuple[Array, list[Array], Approach | None]:
    """The stance that a walk ends in, the points on its way, and what it goes up to."""
    keyframe, survey, travel = cue.keyframe, attempt.survey, attempt.expression.travel
    here, via = pose.stance(attempt.footing()), [np.array(point) for point in keyframe.via]
    for point in [*via, *([np.array(keyframe.to)] if isinstance(keyframe.to, tuple) else [])]:
        if inside := survey.obstruction(np.c_[np.tile(point, (3, 1)), [0.15, 0.7, 1.4]], _STANDING_ROOM):
            raise Failure(Cause.NO_PATH, f"there is no room to stand at {point.round(2).tolist()}, for {inside}")
    if approach := _approach(attempt, cue, np.r_[via[-1], 0] if via else here):
        goal = approach.stance.copy()
    else:
        if keyframe.to or via:
            end = np.array(keyframe.to) if keyframe.to else via.pop()
        elif keyframe.facing is not None:
            end = here[:2]
        else:
            end = stroll(survey, here - [0, 0, travel], _SHORT_STROLL if travel else _STROLL, attempt.rng)
        goal = np.r_[end, arrival_yaw(route(survey, here[:2], [*via, end]), here[2] - travel) + travel]
    if isinstance(keyframe.facing, str):
        offsets = [attempt.start.thing(thing.name).place[:2] - goal[:2] for thing in survey.scene.find(keyframe.facing)]
        goal[2] = bearing(min(offsets, key=lambda offset: float(np.linalg.norm(offset))))
    elif keyframe.facing is not None:
        goal[2] = np.radians(keyframe.facing)
    if "pacing" in attempt.expression.mannerisms and not (approach or keyframe.to or keyframe.via):
        via, goal = [goal[:2]], np.r_[here[:2], bearing(here[:2] - goal[:2])]  # there and back
    return goal, via, approach


def walk(attempt: Attempt, cue: Cue) -> Steps[Success]:
    keyframe, (goal, via, approach) = cue.keyframe, destination(attempt, cue)
    if cue.failures:  # an arm may have caught on something, in leaving a posture or in taking up a habit
        yield from attempt.unpose()
    manner = attempt.expression if cue.failures else attempt.expression.with_habits(Activity.WALKING, attempt.rng)
    yield from go(attempt, goal, via, manner.travel, manner)
    reached = attempt.elapsed
    if keyframe.hold or not (reached or keyframe.inserted):
        yield from stay(attempt, keyframe.hold)
    return Success(approach.thing.name if approach else None, slice(reached, attempt.elapsed), target=goal[:2])


def _step_back(attempt: Attempt) -> Steps[None]:
    """From a table or a shelf that a gesture would hit, if there is more room behind."""
    stances = placed(pose.stance(attempt.footing()), np.outer(_STEPS_BACK, [-1, 0, 0]))
    rooms = np.minimum(attempt.survey.floor.clearance_at(stances[:, :2]), _ROOM_TO_GESTURE)
    best = int(rooms.argmax())
    if rooms[best] > rooms[0] + _WORTH_A_STEP and rooms[: best + 1].min() >= rooms[0]:
        yield from go(attempt, stances[best])


def idle(attempt: Attempt, cue: Cue) -> Steps[Success]:
    reached = 0
    if "pacing" in attempt.expression.mannerisms and not attempt.rest:
        home, manner = pose.stance(attempt.footing()), attempt.expression.with_habits(Activity.WALKING, attempt.rng)
        ends = [stroll(attempt.survey, home, _SHORT_STROLL, attempt.rng), home[:2]]
        while not attempt.elapsed or attempt.elapsed < cue.keyframe.hold * FPS:
            for end, other in (ends, ends[::-1]):
                yield from go(attempt, np.r_[end, bearing(end - other)], manner=manner)
    else:
        if not attempt.rest and (attempt.expression.during(Activity.STANDING) or cue.failures):
            yield from _step_back(attempt)
        attempt.begin("act")
        stretch, hold = yield from dwell(attempt, cue.keyframe.hold)
        reached = attempt.elapsed - len(stretch.points) + hold.start
    return Success(attempt.start.resting_on or cue.keyframe.object, slice(reached, attempt.elapsed))
