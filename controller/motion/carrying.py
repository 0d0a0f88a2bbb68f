"""Lifting a box between both palms, holding it while doing something else, and setting it down."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from .. import body
from ..arrays import UP, Array, point_from, turned, unit
from . import pose
from .balance import balanced
from .bending import easiest_bend, look_at
from .finishing import during, finished, timeline
from .pose import Load, Motion

_ARM = 0.55  # from shoulder to palm [m]
_WIDE = 0.07  # how far outside the box the palms arrive [m]
_BELLY, _HELD_HEIGHT = 0.16, 0.17  # from the pelvis to the near face of a held box, and up to its centre [m]


@dataclass(frozen=True)
class Parcel:
    half_size: Array  # ahead, across and up, as the carrier faces it [m]
    mass: float


def _held_at(poses: Array, parcel: Parcel) -> Array:
    ahead = _BELLY + parcel.half_size[0] + 0.2 * np.maximum(poses[:, pose.CHEST[pose.PITCH]] + poses[:, pose.TILT[pose.PITCH]], 0)
    return point_from(poses[:, pose.PLACE], np.c_[ahead, np.zeros(len(poses)), poses[:, pose.HEIGHT] + _HELD_HEIGHT])


def _clasp(poses: Array, parcel: Parcel, centre: Array, yaw: Array, gap: Array) -> Array:
    """The poses with a palm `gap` outside each side of the box."""
    poses = poses.copy()
    origin, chest = pose.chest_frame(poses)
    left = turned(yaw, [0, 1, 0])
    for side, sign in enumerate(body.SIDE_SIGN):
        palm = centre + sign * left * (parcel.half_size[1] + body.PALM_HALF_SIZE[1] + gap)
        fingers = palm - origin - chest.apply(body.OFFSET[body.ARMS[side]]) + turned(yaw, [0.12, 0, 0.1])
        hand = pose.bone(unit(fingers - left * (fingers * left).sum(1, keepdims=True)), left)
        hinge = left + 0.55 * sign * np.cross(unit(fingers), left)
        pose.set_arm(poses, side, palm - hand.apply(body.PALM), hinge, hand)
    return poses


def _loaded(motion: Motion, parcel: Parcel, centre: Array, yaw: Array, grip: Array, lifted: Array) -> Motion:
    weight = parcel.mass * body.GRAVITY
    inwards = -turned(yaw, [0, 1, 0])[:, None] * body.SIDE_SIGN[:, None]
    press = (35 + 0.9 * weight) * grip[:, None, None] * inwards + weight / 2 * lifted[:, None, None] * UP
    return replace(motion, press=press, load=Load(parcel.half_size, parcel.mass, centre, yaw, lifted))


def lift(upright: Array, parcel: Parcel, centre: Array) -> Motion | None:
    """From standing before a box at `centre` to holding it. None if it is out of reach."""
    yaw = pose.stance(upright)[2]
    across = turned(yaw, [0, parcel.half_size[1], 0])
    if not (found := easiest_bend(upright[pose.FOOT_PLACE], {0: centre + across, 1: centre - across}, _ARM)):
        return None
    bent, effort = found
    look_at(bent[None], centre)
    down = 1.1 + 0.6 * np.sqrt(effort)
    gripped = down + 0.65
    times = timeline(gripped + down + 0.3)
    rising, yaws = during(times, gripped + 0.1, times[-1]), np.full(len(times), yaw)
    poses = upright + (during(times, 0, down) - rising) * (bent - upright)
    held = _held_at(upright[None], parcel)[0]
    necks = pose.skeleton(np.r_[[bent, upright], poses])[0][:, body.HEAD]
    path = centre + rising * (held - centre) + (necks[2:] - necks[0] - rising * (necks[1] - necks[0])) * (rising > 0)
    clear = during(times, gripped, gripped + 0.5) * (1 - during(times, times[-1] - 0.7, times[-1]))
    path[:, 2:] += 0.05 * clear
    closing = during(times, down - 0.2, down + 0.35)
    approach = path - (1 - during(times, 0.2, down)) * turned(yaw, [0.25, 0, -0.12])
    clasped = _clasp(poses, parcel, approach, yaws, _WIDE * (1 - closing))
    poses += during(times, 0, 0.75 * down) * (clasped - poses)
    grip, lifted = during(times, down + 0.25, gripped)[:, 0], during(times, gripped - 0.1, gripped + 0.2)[:, 0]
    return _loaded(Motion.on_both_feet(poses), parcel, path, yaws, grip, lifted)


def set_down(start: Array, upright: Array, parcel: Parcel, centre: Array) -> Motion | None:
    """Lifting, backwards: from holding a box to standing `upright` with it at `centre`."""
    if not (up := lift(upright, parcel, centre)) or not up.load or up.press is None:
        return None
    load = replace(up.load, position=up.load.position[::-1], grip=up.load.grip[::-1])
    return finished(start, Motion(up.poses[::-1].copy(), up.planted, up.press[::-1], load=load), clear_arms=False)


def holding(start: Array, motion: Motion, parcel: Parcel) -> Motion:
    """The same motion with a box in the hands."""
    poses, always = motion.poses.copy(), np.ones(len(motion.poses))
    poses[:, pose.CHEST] *= 0.4
    poses[:, pose.TILT] *= 0.6
    yaw = gaussian_filter1d(poses[:, pose.YAW], 4, mode="nearest")

    def carried(poses: Array) -> Motion:
        steady = gaussian_filter1d(pose.within_leg_reach(poses), 2, axis=0, mode="nearest")
        steady[:, pose.YAW] = yaw
        centre = _held_at(steady, parcel)
        clasped = _clasp(pose.within_leg_reach(poses), parcel, centre, yaw, np.zeros((len(poses), 1)))
        return _loaded(Motion(clasped, motion.planted), parcel, centre, yaw, always, always)

    return finished(start, carried(balanced(carried(poses)).poses), clear_arms=False)
