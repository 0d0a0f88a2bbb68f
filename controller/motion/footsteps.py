"""Whole footsteps from where the feet are, along a route, to a goal stance."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d

from ..arrays import Array, arc_length, bearing, ease, placed, resample, seen_from, wrap
from ..body import FPS, SIDE_SIGN
from ..quaternion import compiled

LAND, LIFT = 3, 4  # a footprint is a place (x, y, yaw), then the frames at which the foot lands on it and leaves it
STANCE_WIDTH, STANCE_TOE_OUT = 0.21, 0.12  # [m], [rad]
_BACK, _OUT, _IN = 0.3, 0.25, 0.06  # the longest step backwards, away from and towards the other foot [m]
_TURN_OUT, _TURN_IN = 1.15, 0.6  # the widest turn in a step that opens the toes, and in one that closes them [rad]
_SHORT = 1.0  # the longest move made without facing the way [m]
_TURNING = 0.45  # the way over which a turn is spread [m]
_RAMP, _FIRST_STEP = 0.9, 0.6  # steps grow from this share to full length over this much of each end [m]
_STRETCH = 1.08  # how far a step may pass these limits to save a step
_SPACING = 0.004  # of the points on a path [m]
_WAIT, _SETTLE = 13, 17  # frames of standing before and after
_SLOWEST_SHUFFLE = 0.62  # a step in turning or stopping [s]
_QUICKEST_SWING = 10  # frames


class Gait(NamedTuple):
    seconds: float  # of a step
    step_length: float  # [m]
    step_width: float  # [m]
    toe_out: float  # [rad]
    swing: float  # the share of a step's time that its foot is in the air
    wobble: float  # of the step width [m]
    uneven: float  # the spread of the steps' times, as a share
    limp: float  # the share by which the left foot's steps are slower, and the right's quicker


class Footsteps(NamedTuple):
    prints: tuple[Array, Array]  # for each foot
    frames: int


def stance_at(place: Array) -> Array:
    """The places of both feet when standing at ease."""
    return placed(place, np.outer(SIDE_SIGN, [0, STANCE_WIDTH / 2, STANCE_TOE_OUT]))


def plan_footsteps(
    feet: Array, route: Array, goal: Array, gait: Gait, rng: np.random.Generator, travel: float = 0.0
) -> Footsteps:
    """Steps from `feet` (2, 3) to a stance at `goal`.

    The body turns only on the route (n, 2). Any gap before its start or after its end is stepped without turning, which
    is how one backs away from a table, or up to a chair.
    """
    options = [
        (len(stops), first, path)
        for path in _paths(feet.mean(0), route, goal, travel)
        for first in (0, 1)
        if len(stops := _stride_out(path, arc_length(path[:, :2]), first, gait.step_length, _STRETCH, len(path)))
    ]
    count, foot, path = min(options, key=lambda option: option[0])
    along = arc_length(path[:, :2])
    low, high = 0.0, _STRETCH  # the smallest steps that still arrive in `count` share the remainder out
    for _ in range(10):
        middle = (low + high) / 2
        arrives = len(_stride_out(path, along, foot, gait.step_length, middle, count))
        low, high = (low, middle) if arrives else (middle, high)
    return _timed(feet, path[[0, *_stride_out(path, along, foot, gait.step_length, high, count), -1]], foot, gait, rng)


def _paths(start: Array, route: Array, goal: Array, travel: float) -> Iterator[Array]:
    """Ways to carry the body (x, y, yaw) along the route: facing the way, and for a short one not."""
    length = arc_length(route)[-1]
    points = resample(route, min(_SPACING, length / 200)) if length > 1e-6 else np.repeat(route[:1], 200, 0)
    along, yaws = np.linspace(0, length, len(points)), []
    if length < (_TURNING + 0.01 if travel else _SHORT):
        yaws.append(start[2] + np.linspace(0, wrap(goal[2] - start[2]), len(points)))
    if length > _TURNING:
        way = gaussian_filter1d(np.unwrap(bearing(np.gradient(points, axis=0))), 0.1 / along[1], mode="nearest")
        way += start[2] + wrap(way[0] + travel - start[2]) - way[0]
        first, last = (1 - np.clip(distance / _TURNING, 0, 1) for distance in (along, length - along))
        yaws.append(way + (start[2] - way[0]) * first**2 + wrap(goal[2] - way[-1]) * last**2)
    leave, enter = (resample(np.array(ends), _SPACING) for ends in ([start[:2], route[0]], [route[-1], goal[:2]]))
    for yaw in yaws:
        yield np.c_[np.r_[leave, points, enter], np.pad(yaw, (len(leave), len(enter)), "edge")]


@compiled
def _stride_out(path: Array, along: Array, foot: int, length: float, scale: float, most: int) -> Array:
    """Indices into the path when every step is `scale` times as long as its limits. Empty if `most` won't do."""
    stops, here = np.empty(most, np.int64), 0
    for step in range(most):
        sign, there = 1 - 2 * ((foot + step) % 2), here
        while there < len(path) - 1:
            x, y = path[there + 1, 0] - path[here, 0], path[there + 1, 1] - path[here, 1]
            turn = path[there + 1, 2] - path[here, 2]
            cos, sin = np.cos(path[here, 2] + turn / 2), np.sin(path[here, 2] + turn / 2)
            ahead, aside, halfway = cos * x + sin * y, sign * (cos * y - sin * x), (along[here] + along[there + 1]) / 2
            grown = min(_FIRST_STEP + (1 - _FIRST_STEP) * min(halfway, along[-1] - halfway) / _RAMP, 1.0)
            ahead /= length * grown if ahead > 0 else min(_BACK, length)
            aside /= _OUT if aside > 0 else _IN
            turn /= _TURN_OUT if sign * turn > 0 else _TURN_IN
            if ahead * ahead + aside * aside + turn * turn > scale * scale:
                break
            there += 1
        stops[step] = here = there
        if here == len(path) - 1:
            return stops[: step + 1]
    return stops[:0]


def _timed(feet: Array, places: Array, foot: int, gait: Gait, rng: np.random.Generator) -> Footsteps:
    """A footprint beside each place of the body after the first, with alternate feet."""
    pace = np.clip(seen_from(places[:-1], places[1:])[:, 0] / gait.step_length, 0, 1)
    pace = ease(np.minimum(pace, np.r_[pace[1:], 0]) / 0.7)  # 0 for a foot that will stand, 1 in full stride
    turns = np.abs(np.diff(places[:, 2]))
    turns[-2:] = 0  # the last two prints are the goal stance
    prints, lift = [[np.r_[place, 0, 0]] for place in feet], float(_WAIT)
    for place, striding, turn in zip(places[1:], pace, turns):
        width = STANCE_WIDTH + striding * (gait.step_width - STANCE_WIDTH + gait.wobble * abs(rng.normal()))
        width += 0.06 * turn  # room for heels and toes
        toe_out = STANCE_TOE_OUT + striding * (gait.toe_out - STANCE_TOE_OUT)
        footprint = placed(place, SIDE_SIGN[foot] * np.array([0, width / 2, toe_out]))
        stride = min(np.linalg.norm(footprint[:2] - prints[foot][-1][:2]) / (2 * gait.step_length), 1)
        period = FPS * (gait.seconds + (1 - striding) * min(_SLOWEST_SHUFFLE - gait.seconds, 0))
        period *= 1 + striding * (gait.uneven * rng.uniform(-1.2, 1.7) + gait.limp * SIDE_SIGN[foot])
        swing = max(period * gait.swing * (0.8 + 0.2 * stride), _QUICKEST_SWING)  # a short step is quicker
        prints[foot][-1][LIFT] = lift
        prints[foot].append(np.r_[footprint, lift + swing, lift + swing])
        lift += swing + period * (1 - gait.swing) + 1.5 * (1 - striding)  # but the weight shifts slower
        foot = 1 - foot
    return Footsteps((np.array(prints[0]), np.array(prints[1])), int(lift) + _SETTLE)
