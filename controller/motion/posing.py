"""Lays postures of the arms and legs over a motion. They come and go smoothly, and keep out of the furniture."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, minimum_filter1d

from .. import body, boxes
from ..arrays import Array, ease
from ..kinematics import FINGERS, TOES
from . import arms, pose
from .balance import balanced
from .bearing import Activity
from .clearance import with_arms_clear
from .expression import Expression
from .finishing import joined, timeline
from .legs import Ground
from .mannerisms import MANNERISMS
from .pose import Motion

LEGS = 2  # as a limb, after the two arms
_ARM_SECONDS, _LEG_SECONDS, _LAG = 1.0, 1.6, 0.4  # into or out of a posture; and of the leading arm, which goes on top
_TUCKS = (0.0, 0.3, 0.55, 0.8)
_PRESSING, _PASSING = 0.012, 0.07  # the least room around a limb's axis: at rest, and when walking by [m]
_ON_THE_WAY, _BRUSHING = np.linspace(0.3, 1, 8), 0.03  # the progress at which a standing arm needs this room [m]
_SHOULDER = 0.05  # by which the lower one raises someone who lies on a side above their reference [m]
_ARRIVING = 0.9  # of a walk, with the arms already down, since it may end at a table [s]
_NEAR = 1.2  # the furthest from the pelvis that a limb gets [m]
_SWAY = 0.04  # [m]


class Worn(NamedTuple):
    """One limb's part in a mannerism."""

    name: str
    lead: int  # the side that leads
    limb: int
    tuck: float = 0.0


@dataclass(frozen=True)
class Posed:
    """The postures that the character is in, and its pose with them."""

    worn: tuple[Worn, ...]
    pose: Array


class Setting(NamedTuple):
    activity: Activity
    solids: Array = boxes.NO_BOXES
    ground: Ground = Ground()


def changeover(before: Posed | None, worn: tuple[Worn, ...]) -> float:
    """The time that it takes to leave some postures and be in others [s]."""
    had = before.worn if before else ()
    return _seconds([item for item in had if item not in worn]) + _seconds([item for item in worn if item not in had])


def pause(still: Array, before: Posed, setting: Setting) -> Motion:
    """Just long enough to leave some postures in."""
    frames, lying = len(timeline(changeover(before, ()))), setting.activity in Activity.SUPINE | Activity.ON_SIDE
    return Motion(np.tile(still, (frames, 1)), np.full((frames, 2), not lying))


def _seconds(items: list[Worn]) -> float:
    return max((_LEG_SECONDS if item.limb == LEGS else _ARM_SECONDS + _LAG for item in items), default=0.0)


def _wear(motion: Motion, item: Worn, progress: Array, setting: Setting) -> None:
    mannerism = MANNERISMS[item.name]
    if item.limb == LEGS:
        mannerism.legs[setting.activity](motion, item.lead, progress, setting.ground)
    else:
        arms.move_into(motion.poses, mannerism.arms[item.limb != item.lead], item.limb, item.tuck, progress)


def _room(poses: Array, limb: int, solids: Array) -> Array:
    """For each frame, the distance from a limb to the nearest solid."""
    points = pose.skeleton(poses)[0]
    points[:, TOES, 2] += 2 * _PRESSING  # they may stand on something
    ends = [*body.SHINS, *body.FEET, *TOES] if limb == LEGS else [body.FOREARMS[limb], body.HANDS[limb], FINGERS[limb]]
    near = solids[boxes.distances(solids, poses[:: body.FPS // 2, pose.POSITION]).min(0) < _NEAR]
    return boxes.distances(near, points[:, ends].reshape(-1, 3)).min(1, initial=1).reshape(len(poses), -1).min(1)


def _limbs(name: str, lead: int, activity: Activity) -> Iterator[Worn]:
    mannerism = MANNERISMS[name]
    if activity in mannerism.legs:
        yield Worn(name, lead, LEGS)
    yield from (Worn(name, lead, side) for side in (lead, 1 - lead)[: len(mannerism.arms)])


def fitting(
    still: Array, expression: Expression, setting: Setting, before: Posed | None, lead: int, busy: Container[int] = ()
) -> tuple[tuple[Worn, ...], list[str]]:
    """What to wear over poses like this one, legs first; and the mannerisms that there is no room for.

    `lead` is the side for those that name none. `busy` limbs take no part.
    """
    had, worn, cramped = {item.name: item.lead for item in before.worn} if before else {}, [], []
    lead = 1 - lead if lead in busy else lead
    # On the feet, an arm that met a wall on its way would push the character over.
    way, needed = (_ON_THE_WAY, _BRUSHING) if setting.activity == Activity.STANDING else (np.ones(2), _PRESSING)
    trial = Motion.on_both_feet(np.tile(still, (len(way), 1)))
    trial.poses[:, pose.HEIGHT] += _SHOULDER * (setting.activity == Activity.ON_SIDE)
    wanted = [
        item
        for name, side in expression.during(setting.activity).items()
        for item in _limbs(name, had.get(name, lead) if side is None else side, setting.activity)
    ]
    # One arm flung out, or under the head, is as good as two where there is room for no more.
    lenient = setting.activity == Activity.SUPINE
    for item in sorted(wanted, key=lambda item: (item.limb != LEGS, MANNERISMS[item.name].part != "arms")):
        if (item.name in cramped and not lenient) or any(other.limb == item.limb for other in worn):
            continue
        for tuck in () if item.limb in busy else _TUCKS[: 1 if item.limb == LEGS else None]:
            progress = np.ones(len(way)) if item.limb == LEGS else way
            _wear(tried := Motion.on_both_feet(trial.poses.copy()), item._replace(tuck=tuck), progress, setting)
            if setting.activity == Activity.WALKING or _room(tried.poses, item.limb, setting.solids).min() > needed:
                trial, worn = tried, [*worn, item._replace(tuck=tuck)]
                break
        else:
            cramped.append(item.name)
    kept = tuple(item for item in worn if item.name not in cramped or lenient)
    return kept, [name for name in dict.fromkeys(cramped) if all(item.name != name for item in kept)]


def posed(
    motion: Motion, before: Posed | None, worn: tuple[Worn, ...], setting: Setting, keep: bool = True
) -> tuple[Motion, Posed | None]:
    """The motion, leaving the postures of `before` for those `worn`. Unless they are to `keep`, it ends without."""
    had, times = before.worn if before else (), np.arange(len(motion.poses)) / body.FPS
    if not (had or worn):
        return motion, None
    leaving, start = [item for item in had if item not in worn], before.pose if before else motion.poses[0]
    entering, cleared = [item for item in worn if item not in had], _seconds(leaving)
    motion, firm = replace(motion, poses=motion.poses.copy(), planted=motion.planted.copy()), np.zeros((len(times), 2))
    for item in sorted([*leaving, *worn], key=lambda item: item.limb != LEGS):
        if item in leaving:
            progress = _progress(item, cleared - times, cleared)
        else:
            progress = _progress(item, times - cleared, _seconds(entering)) if item in entering else np.ones(len(times))
            progress = (
                progress
                if keep
                else np.minimum(progress, _progress(item, times[-1] - _ARRIVING - times, _seconds([item])))
            )
        if setting.activity == Activity.WALKING and item.limb != LEGS:
            progress = np.minimum(progress, _passable(motion, item, setting))
        _wear(motion, item, progress, setting)
        if item.limb != LEGS:
            firm[:, item.limb] = np.maximum(firm[:, item.limb], ease((progress - 0.6) / 0.4))
        elif setting.activity == Activity.STANDING:
            motion = balanced(motion, _SWAY * motion.planted.all())
            motion.poses = pose.within_leg_reach(motion.poses)
    clear = with_arms_clear(motion.poses)  # on their way; in place, they rest on the body
    for side, columns in enumerate(pose.ARM):
        motion.poses[:, columns] += (1 - firm[:, side, None]) * (clear - motion.poses)[:, columns]
    motion.poses = joined(start, motion.poses)
    return motion, Posed(worn, motion.poses[-1]) if worn and keep else None


def _progress(item: Worn, since: Array, seconds: float) -> Array:
    """The arms arrive last, so that they find the legs in place."""
    if item.limb == LEGS:
        return np.clip(since / _LEG_SECONDS, 0, 1)
    return np.clip((since - seconds + _LAG * (item.limb != item.lead)) / _ARM_SECONDS + 1, 0, 1)


def _passable(motion: Motion, item: Worn, setting: Setting) -> Array:
    """The most progress that an arm may have, so as to be down wherever it would brush against something."""
    arm = MANNERISMS[item.name].arms[item.limb != item.lead]
    free = _room(arms.held(motion.poses, arm, item.limb), item.limb, setting.solids) > _PASSING
    return gaussian_filter1d(minimum_filter1d(free * 1.0, body.FPS + 5), 0.3 * body.FPS, mode="nearest")
