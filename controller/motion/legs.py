"""What the legs can do while standing, seated or lying. Each changes a motion as its progress goes from 0 to 1."""

from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator

from .. import body
from ..arrays import UP, Array, ease, glide, point_from, seen_from, turned, unit
from ..body import FPS, SHIN, SIDE_SIGN, THIGH
from . import pose
from .pose import Motion

_PITCH, _CHEST_PITCH = pose.TILT[pose.PITCH], pose.CHEST[pose.PITCH]
HIGHEST_SEAT = 0.51  # on a higher one, a sitter needs both feet where they are [m]
SINKING = 0.04  # of the pelvis, in the reference of someone lying on the back [m]
_STOMP = np.array([0.38, 0.2, 0.6])  # up, down, and a pause [s]
_HEEL_DOWN = -0.45  # the pitch of a foot on a stretched leg [rad]
_LOUNGING = -0.62  # the pitch of a pelvis that the legs weigh against [rad]
# One knee over the other: how much higher than at last the thigh is, how far it is across [rad], and the shin's way.
_CROSSING = (
    (-0.1, 0, (0.35, 0, -1)),
    (0.1, 0.25, (1, -0.3, -0.5)),
    (0.08, 0.52, (1, -0.75, -0.7)),
    (0, 0.58, (0.35, -0.5, -0.85)),
)
_FLESH = 0.014  # how far a thigh may sink into a seat's edge [m]


class Ground(NamedTuple):
    """What a sitter has about them, from the seat's point [m]."""

    place: Array = np.zeros(3)
    edge: float = 0.0
    backrest: float = np.inf


def _through(motion: Motion, side: int, keys: list[Array], progress: Array) -> None:
    """Takes a foot through its places in some key poses, which are evenly spaced in progress."""
    columns, at = pose.FOOT[side], np.linspace(0, 1, len(keys) + 1)
    moves = np.array([motion.poses[-1], *keys])[:, columns] - motion.poses[-1, columns]
    motion.poses[:, columns] += PchipInterpolator(at, moves)(ease(progress))
    motion.planted[:, side] &= (progress == 0) | (progress == 1) & (keys[-1][pose.FOOT_LIFT[side]] < 0.01)


def _halves(progress: Array) -> tuple[Array, Array]:
    """For one leg and then the other."""
    return np.clip(progress / 0.55, 0, 1), np.clip((progress - 0.45) / 0.55, 0, 1)


def _hanging(seated: Array, side: int, rise: float, across: float, shin: tuple[float, float, float]) -> Array:
    """A key pose. The thigh is raised and turned `across` the other [rad], and the shin points (ahead, out, up)."""
    poses, mirror = seated[None].copy(), np.array([1, SIDE_SIGN[side], 1])
    along = [np.cos(rise) * np.cos(across), -np.cos(rise) * np.sin(across), np.sin(rise)]
    thigh, lower = turned(seated[pose.YAW], mirror * np.array([along, unit(np.array(shin))]))
    hinge = np.cross(thigh, lower)
    left = hinge / np.linalg.norm(hinge) - 0.3 * turned(seated[pose.YAW], [0, 1, 0])  # as `to_qpos` will blend them
    hip = pose.skeleton(poses)[0][:, body.THIGHS[side]]
    pose.set_foot(poses, side, hip + THIGH * thigh + SHIN * lower, pose.bone(lower[None], left) * pose.pitched(0.35))
    return poses[0]


def _thigh_rise(seated: Array, side: int) -> float:
    points = pose.skeleton(seated[None])[0][0]
    return float(np.arcsin((points[body.SHINS[side], 2] - points[body.THIGHS[side], 2]) / THIGH))


def _thigh_gap(seated: Array) -> float:
    points, along = pose.skeleton(seated[None])[0][0], np.linspace(0.2, 0.9, 12)[:, None, None]
    left, right = (points[body.THIGHS] + along * (points[body.SHINS] - points[body.THIGHS])).swapaxes(0, 1)
    return float(np.linalg.norm(left[:, None] - right, axis=-1).min() - 2 * body.THIGH_RADIUS)


def cross_knees(motion: Motion, lead: int, progress: Array, _: Ground) -> None:
    seated = motion.poses[-1]
    rises = _thigh_rise(seated, 1 - lead) + np.arange(0.36, 0.8, 0.06)
    rise = next((up for up in rises if _thigh_gap(_hanging(seated, lead, up, *_CROSSING[-1][1:])) > -0.004), rises[-1])
    _through(
        motion, lead, [_hanging(seated, lead, rise + up, across, shin) for up, across, shin in _CROSSING], progress
    )


def _stretch(motion: Motion, side: int, progress: Array, ground: Ground) -> None:
    """As far as the seat's edge lets the thigh slope."""
    seated = motion.poses[-1]
    overhang = ground.edge - seen_from(ground.place, seated[pose.PLACE])[0]
    slopes = np.linspace(0, 0.6, 31)
    slope = slopes[body.PELVIS_RADIUS * np.cos(slopes) - overhang * np.sin(slopes) > body.THIGH_RADIUS - _FLESH].max()
    height = seated[pose.HEIGHT] - body.ANKLE_HEIGHT - 0.02
    ahead = THIGH * np.cos(slope) + np.sqrt(max(SHIN**2 - max(height - THIGH * np.sin(slope), 0) ** 2, 0))
    ahead = min(ahead, np.sqrt(max((pose.LEG_REACH - 0.015) ** 2 - height**2, 0)))
    out, now = seated.copy(), seen_from(seated[pose.PLACE], seated[pose.FOOT_PLACE[side]])[0]
    out[pose.FOOT_PLACE[side, :2]] += turned(seated[pose.YAW], [max(ahead + 0.04 - now, 0), 0])
    out[pose.FOOT_PITCH[side]] = _HEEL_DOWN * ease((ahead - now) / 0.25)
    halfway = (seated + out) / 2
    halfway[pose.FOOT_LIFT[side]] += 0.04
    _through(motion, side, [halfway, out], progress)


def _lounge(motion: Motion, progress: Array, ground: Ground, chest: float) -> None:
    """Leans back, against the weight of the legs."""
    lean, arch = (
        glide(progress) * min(wanted - np.median(motion.poses[:, column]), 0)
        for wanted, column in ((_LOUNGING, _PITCH), (chest, _CHEST_PITCH))
    )
    motion.poses[:, [_PITCH, _CHEST_PITCH, pose.HEAD[pose.PITCH]]] += np.c_[lean, arch, -0.4 * (lean + arch)]
    motion.poses[:, pose.PLACE[:2]] += np.outer(lean, turned(ground.place[2], [body.PELVIS_RADIUS, 0]))


def stretch_out(motion: Motion, lead: int, progress: Array, ground: Ground) -> None:
    if ground.edge < 0.1 and ground.backrest > 0.38:
        _lounge(motion, (progress - 0.4) / 0.6, ground, chest=0.27)
    for side, part in zip((lead, 1 - lead), _halves(progress)):
        _stretch(motion, side, part, ground)


def raise_knee(motion: Motion, lead: int, progress: Array, ground: Ground) -> None:
    """And stretches the other leg."""
    first, second = _halves(progress)
    if ground.backrest > 0.28:
        _lounge(motion, (progress - 0.25) / 0.6, ground, chest=0.64)
    _stretch(motion, 1 - lead, first, ground)
    _through(motion, lead, [_hanging(motion.poses[-1], lead, 0.72, 0.12, (0.35, 0, -1))], second)


def _beat(progress: Array, hertz: float) -> Array:
    return ease(progress) * np.sin(np.pi * hertz * np.arange(len(progress)) / FPS) ** 2


def jiggle(motion: Motion, lead: int, progress: Array, _: Ground) -> None:
    motion.poses[:, pose.FOOT_PITCH[lead]] += 0.28 * _beat(progress, 2.6)


def tap(motion: Motion, lead: int, progress: Array, _: Ground) -> None:
    motion.poses[:, pose.FOOT_PITCH[lead]] -= 0.33 * _beat(progress, 1.9)


def stomp(motion: Motion, lead: int, progress: Array, _: Ground) -> None:
    """Whole stomps, as many as there is time for."""
    times, under_way = np.arange(len(progress)) / FPS, np.flatnonzero(progress >= 0.5) / FPS
    (up, down, pause), period = _STOMP, _STOMP.sum()
    for start in np.arange(max(under_way[0], pause), under_way[-1] - period, period) if len(under_way) else ():
        raised = ease((times - start) / up) * (1 - np.clip((times - start - up) / down, 0, 1) ** 1.6)
        motion.poses[:, pose.FOOT_LIFT[lead]] += 0.17 * raised
        motion.poses[:, pose.FOOT_PLACE[lead, :2]] += np.outer(raised, turned(motion.poses[0, pose.YAW], [0.05, 0]))
        motion.planted[raised > 0, lead] = False
    motion.poses[:, pose.HEIGHT] -= 0.025 * glide(progress)


def double_over(motion: Motion, _: int, progress: Array, __: Ground) -> None:
    """And pants."""
    columns = [pose.HEIGHT, _PITCH, _CHEST_PITCH, pose.HEAD[pose.PITCH]]
    bent = np.array([0.8, 0.68, 0.42, -0.15]) + np.outer(_beat(progress, 0.8), [0, 0, -0.06, 0])
    motion.poses[:, columns] += glide(progress)[:, None] * (bent - motion.poses[:, columns])


def _on_mattress(supine: Array, side: int, ankle: tuple[float, float, float], pitch: float) -> Array:
    """A key pose, with the ankle (towards the feet, outwards, above the mattress) from the pelvis [m]."""
    poses, ground = supine[None].copy(), supine[pose.HEIGHT] - body.PELVIS_RADIUS + SINKING
    at = point_from(supine[pose.PLACE], np.multiply(ankle, [1, SIDE_SIGN[side], 1])) + ground * UP
    pose.set_foot(poses, side, at[None], pose.yawed([supine[pose.YAW]]) * pose.pitched(pitch))
    return poses[0]


def draw_up_knee(motion: Motion, lead: int, progress: Array, _: Ground) -> None:
    keys = ((0.66, 0.1, 0.125), -0.55), ((0.5, 0.1, body.ANKLE_HEIGHT), 0.0)
    _through(motion, lead, [_on_mattress(motion.poses[-1], lead, *key) for key in keys], progress)


def draw_up_knees(motion: Motion, lead: int, progress: Array, ground: Ground) -> None:
    for side, part in zip((lead, 1 - lead), _halves(progress)):
        draw_up_knee(motion, side, part, ground)


def cross_ankles(motion: Motion, lead: int, progress: Array, _: Ground) -> None:
    supine = motion.poses[-1]
    under = seen_from(supine[pose.PLACE], pose.foot_frame(supine[None], 1 - lead)[0][0])
    beyond = SIDE_SIGN[lead] * under[1] - 0.06
    keys = (0.72, 0.09, 0.24), (0.72, beyond + 0.08, 0.29), (0.75, beyond - 0.02, 0.23)
    _through(motion, lead, [_on_mattress(supine, lead, ankle, -1.0) for ankle in keys], progress)
