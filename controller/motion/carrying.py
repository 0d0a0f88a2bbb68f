"""Lifting a box between both palms and setting it down; and holding things while doing something else."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, maximum_filter1d
from scipy.spatial.transform import Rotation

from .. import body, boxes
from ..arrays import UP, Array, bearing, ease, point_from, turned, unit, wrap
from . import pose
from .balance import balanced
from .bending import easiest_bend, look_at
from .finishing import during, finished, timeline
from .pose import Load, Motion

_ARM = 0.58  # from shoulder to palm [m]
_WIDE = 0.09  # how far outside the box the palms arrive [m]
_FINGER_SLOPE = -0.5  # always the same, since the box tilts with the palms [rad]
_HIGHEST_SUPPORT = 1.3  # [m]
_BEFORE_SHOULDER = 0.18  # how far a wrist keeps ahead of its shoulder in rising past it [m]
_WIELDING = 0.52  # the furthest from between the shoulders to the centre of a box that is swung about [m]
_CHIN = 1.25, 1.4  # [m]
_CLEARANCE = 0.06  # under a box that passes over something [m]
_BELLY, _HELD_HEIGHT = 0.16, 0.13  # from the pelvis to the near face of a held box, and up to its centre [m]


@dataclass(frozen=True)
class Parcel:
    half_size: Array  # ahead, across and up, as the carrier faces it [m]
    mass: float

    @property
    def grip(self) -> Array:
        """From the centre to between the palms: high, so that the box hangs steady and needs less of a stoop."""
        return UP * min(self.half_size[2] - 0.065, 0.09)


class Grasp(NamedTuple):
    """A small thing held in one hand. Directions are from the body's heading."""

    side: int
    hand: Rotation
    above: Array  # from the thing's underside to the hand's site [m]

    @property
    def from_below(self) -> bool:
        """Then it can't be set down."""
        return bool(self.hand.apply([0, body.SIDE_SIGN[self.side], 0])[2] < -0.5)


def _held_at(poses: Array, parcel: Parcel) -> Array:
    ahead = (
        _BELLY
        + parcel.half_size[0]
        + 0.2 * np.maximum(poses[:, pose.CHEST[pose.PITCH]] + poses[:, pose.TILT[pose.PITCH]], 0)
    )
    return point_from(poses[:, pose.PLACE], np.c_[ahead, np.zeros(len(poses)), poses[:, pose.HEIGHT] + _HELD_HEIGHT])


def _braced(poses: Array, top: Array | float) -> Array:
    """Less stooped; and upright, with the head out of the way, where the `top` of the box is high."""
    poses, free = poses.copy(), np.reshape(np.interp(top, _CHIN, [1, 0]), (-1, 1))
    poses[:, pose.CHEST] *= 0.5 * free
    poses[:, pose.TILT] *= 0.6
    poses[:, pose.HEAD] *= free
    return poses


def _clasp(poses: Array, parcel: Parcel, centre: Array, yaw: Array, gap: Array) -> Array:
    """The poses with a palm `gap` outside each side of the box."""
    poses = poses.copy()
    origin, chest = pose.chest_frame(poses)
    left = turned(yaw, [0, 1, 0])
    for side, sign in enumerate(body.SIDE_SIGN):
        palm = centre + parcel.grip + sign * left * (parcel.half_size[1] + body.PALM_HALF_SIZE[1] + gap)
        outwards = palm - origin - chest.apply(body.OFFSET[body.ARMS[side]]) + turned(yaw, [0.12, 0, 0.1])
        hand = pose.bone(turned(yaw, [np.cos(_FINGER_SLOPE), 0, np.sin(_FINGER_SLOPE)]), left)
        hinge = left + np.interp(parcel.half_size[1], [0.12, 0.25], [0.55, 1.2]) * sign * np.cross(unit(outwards), left)
        pose.set_arm(poses, side, palm - hand.apply(body.PALM), hinge, hand)
    return poses


def _arms_into(hanging: Array, clasped: Array, share: Array, wide: float) -> Array:
    """Blends two ways of holding the arms, with the wrists going straight, but for a swing `wide` of a box."""
    poses = hanging + share * (clasped - hanging)
    (before, after), (points, orientations) = (
        (pose.skeleton(ends)[0] for ends in (hanging, clasped)),
        pose.skeleton(poses),
    )
    for side, (hand, arm, sign) in enumerate(zip(body.HANDS, body.ARMS, body.SIDE_SIGN)):
        outwards = turned(poses[:, pose.YAW], [0, sign * wide, 0]) * 2 * share * (1 - share)
        hinge = Rotation.from_quat(orientations[:, arm], scalar_first=True).apply([0, 1.0, 0])
        wrist, forwards = (
            before[:, hand] + share * (after - before)[:, hand] + outwards,
            turned(poses[:, pose.YAW], [1, 0, 0]),
        )
        offset = wrist - points[:, arm]
        lacking = np.maximum(_BEFORE_SHOULDER * ease(1.4 - np.abs(offset[:, 2]) / 0.25) - (offset * forwards).sum(1), 0)
        pose.set_arm(
            poses, side, wrist + forwards * lacking[:, None] * ease(np.minimum(share, 1 - share) / 0.15), hinge
        )
    return poses


def _loaded(motion: Motion, parcel: Parcel, centre: Array, yaw: Array, grip: Array, lifted: Array) -> Motion:
    weight = parcel.mass * body.GRAVITY
    inwards = -turned(yaw, [0, 1, 0])[:, None] * body.SIDE_SIGN[:, None]
    press = (35 + 0.9 * weight) * grip[:, None, None] * inwards + weight / 2 * lifted[:, None, None] * UP
    return replace(motion, press=press, load=Load(parcel.half_size, parcel.mass, centre, yaw, lifted))


def lift(upright: Array, parcel: Parcel, centre: Array, askew: float = 0.0) -> Motion | None:
    """From standing before a box at `centre` to holding it. None if out of reach. `askew` turns the box."""
    yaw = pose.stance(upright)[2]
    across = turned(yaw, [0, parcel.half_size[1], 0])
    if not (found := easiest_bend(upright, {0: centre + parcel.grip + across, 1: centre + parcel.grip - across}, _ARM)):
        return None
    bent, effort = found
    look_at(bent[None], centre)
    down = 1.35 + 0.45 * np.sqrt(effort)
    gripped = down + 0.65
    times = timeline(gripped + down + 0.3)
    rising = during(times, gripped + 0.1, times[-1])
    yaws = yaw + askew * (1 - rising[:, 0])
    braced = _braced(upright[None], centre[2] + parcel.half_size[2])[0]
    poses = upright + during(times, 0, down) * (bent - upright) + rising * (braced - bent)
    held = _held_at(braced[None], parcel)[0]
    held[2] = max(held[2], centre[2] + _CLEARANCE)
    necks = pose.skeleton(np.r_[[bent, braced], poses])[0][:, body.HEAD]
    path = centre + rising * (held - centre) + (necks[2:] - necks[0] - rising * (necks[1] - necks[0])) * (rising > 0)
    clear = during(times, gripped, gripped + 0.5) * (1 - during(times, times[-1] - 0.7, times[-1]))
    path[:, 2:] += 0.05 * clear
    closing = during(times, down - 0.2, down + 0.35)
    # To a box on a table, the hands rise near the body before they go forward.
    ahead = float(np.linalg.norm(centre[:2] - pose.stance(upright)[:2]))
    short = np.interp(centre[2], [0.4, 0.8, 1.0, 1.2], [0.05, ahead - 0.15, ahead - 0.15, ahead - 0.25])
    reaching_out = during(times, 0.45 * down, down)
    approach = path - (1 - reaching_out) * turned(yaw, [short, 0, -0.04])
    clasped = _clasp(poses, parcel, approach, yaws, _WIDE * (1 - closing))
    wrists, arrived = pose.WRIST.ravel(), round(down * body.FPS)  # until then, they would be bent double for a high box
    clasped[:arrived, wrists] += (1 - reaching_out[:arrived]) * (0.5 * clasped[arrived] - clasped[:arrived])[:, wrists]
    poses = _arms_into(poses, clasped, during(times, 0, 0.65 * down), parcel.half_size[1] - 0.1)
    grip, lifted = during(times, down + 0.25, gripped)[:, 0], during(times, gripped - 0.1, gripped + 0.2)[:, 0]
    return _loaded(Motion.on_both_feet(poses), parcel, path, yaws, grip, lifted)


def between_palms(poses: Array, parcel: Parcel) -> tuple[Array, Array]:
    """The centre and yaw of the box that these poses hold."""
    points, orientations = pose.skeleton(poses)
    left, right = (
        points[:, hand] + Rotation.from_quat(orientations[:, hand], scalar_first=True).apply(body.PALM)
        for hand in body.HANDS
    )
    return (left + right) / 2 - parcel.grip, bearing(left - right) - np.pi / 2


def _continuing(start: Array, poses: Array, parcel: Parcel, centre: Array, yaw: Array) -> tuple[Array, Array, Array]:
    """The box's path, bent to begin where `start` holds it, and the poses with their palms on it."""
    fading, (held, held_yaw) = 1 - during(np.arange(len(poses)) / body.FPS, 0, 0.8), between_palms(start[None], parcel)
    centre, yaw = centre + fading * (held - centre[0]), yaw + fading[:, 0] * wrap(held_yaw - yaw[0])
    return _clasp(poses, parcel, centre, yaw, np.zeros((len(poses), 1))), centre, yaw


def set_down(start: Array, upright: Array, parcel: Parcel, centre: Array) -> Motion | None:
    """Lifting, backwards: from holding a box to standing `upright` with it at `centre`."""
    if not (up := lift(upright, parcel, centre)) or not up.load or up.press is None:
        return None
    poses, first = (
        finished(start, Motion.on_both_feet(up.poses[::-1]), clear_arms=False).poses,
        slice(round(1.4 * body.FPS)),
    )
    path, yaws = up.load.position[::-1].copy(), up.load.yaw[::-1].copy()
    poses[first], path[first], yaws[first] = _continuing(start, poses[first], parcel, path[first], yaws[first])
    load = replace(up.load, position=path, yaw=yaws, grip=up.load.grip[::-1])
    return Motion(poses, up.planted, up.press[::-1], load=load)


def _rise(centre: Array, parcel: Parcel, solids: Array) -> Array:
    """How much higher a thing must be carried along this path."""
    below = boxes.distances(solids, centre[:, :2]) < np.hypot(*parcel.half_size[:2]) + 0.06
    ground = (below * boxes.tops(solids)).max(1, initial=0, where=boxes.tops(solids) < _HIGHEST_SUPPORT)
    rise = np.maximum(ground + parcel.half_size[2] + _CLEARANCE - centre[:, 2], 0)
    return gaussian_filter1d(maximum_filter1d(rise, 25), 6, mode="nearest")


def holding(start: Array, motion: Motion, parcel: Parcel, solids: Array) -> Motion:
    """The same motion with a box in the hands, raised wherever it passes over one of the `solids`."""
    usual, always = _held_at(motion.poses, parcel), np.ones(len(motion.poses))
    poses = _braced(motion.poses, usual[:, 2] + _rise(usual, parcel, solids) + parcel.half_size[2])

    def carried(motion: Motion) -> Motion:
        steady = gaussian_filter1d(motion.poses, 2, axis=0, mode="nearest")
        steady[:, pose.YAW] = gaussian_filter1d(steady[:, pose.YAW], 3.5, mode="nearest")
        centre = _held_at(steady, parcel)
        centre[:, 2] += _rise(centre, parcel, solids)
        clasped, centre, yaw = _continuing(start, motion.poses, parcel, centre, steady[:, pose.YAW])
        return _loaded(Motion(clasped, motion.planted), parcel, centre, yaw, always, always)

    return carried(finished(start, balanced(carried(Motion(poses, motion.planted))), clear_arms=False))


def wielding(start: Array, motion: Motion, parcel: Parcel) -> Motion:
    """The same motion with a box between its hands, as nearly as the body and the arms' length allow."""
    poses, always = motion.poses, np.ones(len(motion.poses))
    origin, chest = pose.chest_frame(poses)
    nearest = _BELLY + parcel.half_size[0]
    ahead, _, up = chest.inv().apply(between_palms(poses, parcel)[0] - origin).T
    shoulders = body.OFFSET[body.ARMS[0], 2]
    local = np.c_[ahead, 0 * up, up - shoulders]
    local *= np.minimum(_WIELDING / np.linalg.norm(local, axis=1, keepdims=True), 1)
    local[:, 0] = np.maximum(local[:, 0], nearest)
    centre = gaussian_filter1d(origin + chest.apply(local + shoulders * UP), 2, axis=0, mode="nearest")
    centre[:, 2] = np.maximum(centre[:, 2], parcel.half_size[2] + _CLEARANCE)
    yaw = gaussian_filter1d(np.unwrap(pose.heading(chest)), 3.5, mode="nearest")
    clasped, centre, yaw = _continuing(start, poses, parcel, centre, yaw)
    return _loaded(Motion(clasped, motion.planted), parcel, centre, yaw, always, always)


def in_one_hand(poses: Array, grasp: Grasp, parcel: Parcel, solids: Array) -> Array:
    """The poses with a forearm held forward, and what hangs from its hand upright and clear of the `solids`."""
    poses, sign = poses.copy(), body.SIDE_SIGN[grasp.side]
    (origin, chest), yaw = pose.chest_frame(poses), poses[:, pose.YAW]
    wrist = origin + chest.apply(body.OFFSET[body.ARMS[grasp.side]]) + turned(yaw, [0.22, 0.05 * sign, -0.26])
    wrist[:, 2] = np.maximum(wrist[:, 2], poses[:, pose.HEIGHT] + 0.2 + 0.8 * parcel.half_size[2])
    hand = pose.yawed(yaw) * grasp.hand
    centre = wrist + hand.apply(body.FINGERS) - turned(yaw, grasp.above) + parcel.half_size[2] * UP
    wrist[:, 2] += _rise(centre, parcel, solids)
    pose.set_arm(poses, grasp.side, wrist, turned(yaw, [0, 1, 0.2 * sign]), hand)
    return poses
