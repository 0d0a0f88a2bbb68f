"""Walking: a network dresses a sketch of the feet with a whole body, so starts, stops and turns are only footsteps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d, minimum_filter1d

from .. import body, boxes
from ..arrays import Array, ease, placed, point_from, seen_from, turned
from ..boxes import NO_BOXES
from . import pose
from .balance import balanced, frames_planted
from .bearing import Activity, Bearing, borne
from .expression import Expression
from .finishing import finished
from .footsteps import LAND, Footsteps, Gait, plan_footsteps
from .model import Action, MotionModel, Traits
from .pose import Motion

_WINDOW = np.array([-30, -20, -13, -8, -4, -2, 0, 2, 4, 8, 13, 20, 30])  # frames at which the network sees the sketch
_TOE_CLEARANCE = 0.035  # at least, in mid-swing [m]
_ROCKING = 0.65, 0.6  # shares of the captured pitch onto toe and heel: a rigid sole slips on its edge at more
_WRIST_BEND = 0.3  # the share of it that is kept: in some clips a wrist stays cocked
_TALLER = 0.01  # than the network has the pelvis: it sags in simulation, which would bend the knees [m]
_FULL_BOUNCE = 0.08  # at which none of the performer's own rise and fall is left [m]
_OWN = 0.3  # the performer's share in the length and time of a step
_LONGEST_STEP, _TOP_SPEED, _UNDER_WAY = 0.65, 1.27, 0.4  # [m], [m / s], [m / s]
_SLOWING = 0.05  # of the top speed, by what is carried [m / s / kg]
_CRAMPED, _NARROW_SWING = (0.27, 0.48), 0.6  # clearances between which the arms come in [m]; and their swing then
_FORESIGHT, _WIDEST_LOOK = 15, 0.55  # into a turn: frames, and [rad]
_WIDEST_SWING = 0.9  # of an arm [rad]
_FOOT_GAP = 2 * body.SOLE_HALF_WIDTH + 0.04  # between the midlines of a swinging foot and a planted one [m]
_ALONG_SOLE = np.outer(np.linspace(body.HEEL + 0.02, body.TOE - 0.02, 5), [1, 0, 0])


class Sketch(NamedTuple):
    """Feet that glide from print to print."""

    feet: Array  # places, (frames, 2, 3)
    swing: Array  # how far through its swing each foot is; 0 while planted
    centre: Array  # a smooth place between the feet

    @classmethod
    def of(cls, steps: Footsteps) -> "Sketch":
        feet, swing = np.zeros((steps.frames, 2, 3)), np.zeros((steps.frames, 2))
        for side, prints in enumerate(steps.prints):
            count = np.interp(np.arange(steps.frames), prints[:, LAND:].ravel(), np.arange(len(prints)).repeat(2))
            last, places = count.astype(int), prints[:, :LAND]
            swing[:, side] = count - last
            feet[:, side] = (
                places[last] + ease(swing[:, side, None]) * np.diff(places, axis=0, append=places[-1:])[last]
            )
        return cls(feet, swing, gaussian_filter1d(feet.mean(1), 4, axis=0, mode="nearest"))

    def features(self) -> Array:
        """The sketch from a second ago to a second ahead. It is continuous in time, so the poses have no joins."""
        frames = len(self.feet)
        at = np.clip(np.arange(frames)[:, None] + _WINDOW, 0, frames - 1)
        air = gaussian_filter1d(np.sin(np.pi * self.swing), 1, axis=0)
        seen = seen_from(self.centre[:, None, None], self.feet[at])
        return np.concatenate([seen, air[at, :, None]], -1).reshape(frames, -1)


def walk(
    model: MotionModel,
    start: Array,
    route: Array,
    goal: Array,
    expression: Expression,
    rng: np.random.Generator,
    bumps: Array = NO_BOXES,
    travel: float = 0.0,
    clearance_at: Callable[[Array], Array] | None = None,
    burden: float = 0.0,
) -> Motion:
    """From a standing pose, along a route (n, 2), to a stance at `goal` (x, y, yaw).

    `bumps` are rugs and thresholds. `travel` turns the body from the way it goes: pi walks backwards.
    `clearance_at` gives the distance from points to the nearest obstacle. `burden` is the mass carried [kg].
    """
    manner = model.draw(Action.WALK, expression, rng)
    bearing, lame = expression.bearing(Activity.WALKING), int(manner.mirrored)
    gait = _gait(manner.traits, bearing, lame, _TOP_SPEED - _SLOWING * burden)
    sketch = Sketch.of(plan_footsteps(start[pose.FOOT_PLACE], route, goal, gait, rng, travel))
    poses = gaussian_filter1d(model.gait(sketch.features(), manner), 1.2, axis=0, mode="nearest")
    poses[:, pose.WRIST] *= _WRIST_BEND
    poses[:, pose.HEIGHT] += _TALLER
    share = 1.0 if expression.during(Activity.WALKING) else manner.traits.plainness
    room = np.interp(clearance_at(sketch.centre[:, :2]), _CRAMPED, [0, 1]) if clearance_at else np.ones(len(poses))
    room = gaussian_filter1d(minimum_filter1d(room, body.FPS // 2), 6, mode="nearest")
    poses = borne(_in_step(poses, sketch, bearing, lame, room), bearing, Activity.WALKING, rng, share, room)
    planted = sketch.swing == 0
    free = ease(np.minimum(sketch.swing, 1 - sketch.swing) / 0.2)  # 0 while planted: this is the foot lock
    poses[:, pose.PLACE] = placed(sketch.centre, poses[:, pose.PLACE])
    poses[:, pose.FOOT_PLACE] = placed(sketch.feet, poses[:, pose.FOOT_PLACE] * free[..., None])
    poses[:, pose.FOOT_ROLL] *= free
    clearance = _TOE_CLEARANCE * np.sin(np.pi * sketch.swing) ** 1.5
    poses[:, pose.FOOT_LIFT] = np.maximum(poses[:, pose.FOOT_LIFT] * free, clearance) + _lifts(sketch, bearing)
    poses[:, pose.FOOT_PITCH] *= np.maximum(ease(np.abs(poses[:, pose.FOOT_PITCH]) / 0.15), free)  # nearly flat is flat
    poses[:, pose.FOOT_PITCH] *= ease((13 - frames_planted(planted)) / 8)  # and so is a standing foot
    poses[:, pose.FOOT_PITCH] *= np.where(poses[:, pose.FOOT_PITCH] > 0, *_ROCKING)
    _swing_wide(poses, free)
    _step_onto(poses, free, bumps)
    return finished(start, balanced(Motion(poses, planted)))


def _gait(traits: Traits, bearing: Bearing, lame: int, top_speed: float) -> Gait:
    """The bearing's steps, with a touch of the performer's."""
    step, period = np.power([bearing.step, bearing.period], 1 - _OWN) * np.power(
        [traits.step_length, traits.seconds], _OWN
    )
    step = min(step, _LONGEST_STEP, top_speed * period)
    wobble, limp = max(traits.wobble, 0.25 * bearing.uneven), bearing.limp * body.SIDE_SIGN[lame]
    return Gait(period, step, traits.step_width, traits.toe_out, traits.swing, wobble, bearing.uneven, limp)


def _striding(sketch: Sketch) -> Array:
    """From 0 in standing or turning on the spot, to 1 when under way."""
    return ease(np.linalg.norm(np.gradient(sketch.centre[:, :2], axis=0), axis=1) * body.FPS / _UNDER_WAY)


def _in_step(poses: Array, sketch: Sketch, bearing: Bearing, lame: int, room: Array) -> Array:
    """What a bearing does in time with the steps: the arms' swing, a look into each turn, a bounce, a limp."""
    air = gaussian_filter1d(np.sin(np.pi * sketch.swing) ** 2, 1.5, axis=0) * _striding(sketch)[:, None]
    pitches = pose.SHOULDER[:, pose.PITCH]
    swinging = poses[:, pitches] - gaussian_filter1d(poses[:, pitches], 12, axis=0, mode="nearest")
    gain = bearing.swing - (1 - room[:, None]) * max(bearing.swing - _NARROW_SWING, 0)
    poses[:, pitches] += _WIDEST_SWING * np.tanh(gain * swinging / _WIDEST_SWING) - swinging
    yaw = sketch.centre[:, 2]  # the head turns first
    coming = gaussian_filter1d(
        np.r_[yaw[_FORESIGHT:], np.full(_FORESIGHT, yaw[-1])][: len(yaw)] - yaw, 4, mode="nearest"
    )
    poses[:, pose.HEAD[pose.TWIST]] += _WIDEST_LOOK * np.tanh(0.5 * coming / _WIDEST_LOOK)
    # A bounce takes the place of the performer's own rise and fall, which may be out of time with it.
    own = poses[:, pose.HEIGHT] - gaussian_filter1d(poses[:, pose.HEIGHT], 6, mode="nearest")
    poses[:, pose.HEIGHT] -= own * min(bearing.bounce / _FULL_BOUNCE, 1)
    poses[:, pose.HEIGHT] -= bearing.bounce * (0.75 * _striding(sketch) - air.sum(1))  # legs can bend, but not grow
    over_the_foot = gaussian_filter1d(air @ body.SIDE_SIGN, 3)
    poses[:, [pose.CHEST[pose.ROLL], pose.HEAD[pose.ROLL]]] += np.outer(
        over_the_foot, [1.5 * bearing.swagger, bearing.bounce]
    )
    wincing = bearing.limp * gaussian_filter1d(air[:, 1 - lame], 3)  # while the lame leg bears the weight
    poses[:, pose.HEIGHT] -= 0.2 * wincing
    poses[:, pose.CHEST] += np.outer(wincing, [-body.SIDE_SIGN[lame], 0.9, 0])
    return poses


def _lifts(sketch: Sketch, bearing: Bearing) -> Array:
    return bearing.lift * np.sin(np.pi * sketch.swing) ** 2 * _striding(sketch)[:, None]


def _step_onto(poses: Array, free: Array, bumps: Array) -> None:
    """A planted foot rests on the highest thing under it, and a swinging one clears what it is about to cross."""
    if len(bumps):
        soles = point_from(poses[:, pose.FOOT_PLACE][:, :, None], _ALONG_SOLE)[..., :2]
        over = boxes.distances(bumps, soles.reshape(-1, 2)) < body.SOLE_HALF_WIDTH
        ground = (over * boxes.tops(bumps)).max(1).reshape(soles.shape[:3]).max(2)
        crossing = gaussian_filter1d(maximum_filter1d(ground, 9, axis=0), 1.5, axis=0)
        poses[:, pose.FOOT_LIFT] += ground * (1 - free) + free * 1.5 * crossing
        poses[:, pose.HEIGHT] += gaussian_filter1d(ground.min(1), 6)


def _swing_wide(poses: Array, free: Array) -> None:
    """Bends each swing outwards until the foot passes the other."""
    for _ in range(2):
        places = poses[:, pose.FOOT_PLACE]
        left, right = (point_from(places[:, side, None], _ALONG_SOLE) for side in (0, 1))
        gap = np.linalg.norm(left[:, :, None] - right[:, None], axis=-1).min((1, 2))
        push = gaussian_filter1d(1.3 * np.maximum(_FOOT_GAP - gap, 0), 2.0)
        outwards = turned(places[..., 2].mean(1), [0, 1])[:, None] * body.SIDE_SIGN[:, None]
        poses[:, pose.FOOT_PLACE[:, :2]] += outwards * (push[:, None] * free)[..., None]
