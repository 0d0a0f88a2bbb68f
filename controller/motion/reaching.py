"""Touching a point with one hand, standing or seated."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import UP, Array, bearing, ease, seen_from, turned, unit
from . import pose
from .bending import easiest_bend, easiest_lean, look_at
from .finishing import during, finished, timeline
from .pose import Motion

_COMFORTABLE_ARM, _LONGEST_ARM = 0.49, 0.52  # from shoulder to wrist [m]
_HOVER = 0.1  # how far from the surface the hand passes on its way in [m]
_INTO_SURFACE = 0.008  # [m]


@dataclass(frozen=True)
class Touch:
    """A spot on a surface, in world coordinates."""

    point: Array
    normal: Array
    force: float = 9.0  # to press with [N]
    slope: float | None = None  # of the fingers, if it matters [rad]


class ReachPlan(NamedTuple):
    side: int
    hovering: Array  # key poses
    touching: Array
    target: Array  # of the hand's site, with the hand just on the surface
    effort: float


def hand_on(touch: Touch, side: int, yaw: float) -> Rotation:
    """How a hand that comes from this direction meets a spot: palm down, and fingers first."""
    sign, on_top = body.SIDE_SIGN[side], touch.normal[2] > 0.7
    slope = np.interp(
        touch.point[2], [0, 0.7, 1.2, 1.9], [-1.1, -0.55, -0.3, -0.15] if on_top else [-0.7, -0.2, 0.45, 1.0]
    )
    slope = slope if touch.slope is None else touch.slope
    fingers = turned(yaw, [np.cos(slope), -0.1 * sign, np.sin(slope)])
    back_of_hand = np.cross(fingers, turned(yaw, [0, 1, 0])) + turned(yaw, [0, (0.1 if on_top else 0.4) * sign, 0])
    return pose.bone(fingers, sign * back_of_hand)


def plan_reach(
    start: Array, touch: Touch, side: int, seated: bool = False, stretching: bool = False, hand: Rotation | None = None
) -> ReachPlan | None:
    """None if the spot is out of reach from this pose. With a `hand` orientation, its site goes to the spot itself."""
    sign, target = body.SIDE_SIGN[side], touch.point
    yaw, aside = float(pose.stance(start)[2]), seen_from(start[pose.PLACE], touch.point)[:2]
    if seated:  # the hand points at what is far to one side, but lies forwards on what is near
        yaw = float(start[pose.YAW] + bearing(aside) * np.interp(np.linalg.norm(aside), [0.45, 0.8], [0.25, 0.9]))
    if hand is None:
        hand = hand_on(touch, side, yaw)
        inwards = hand.inv().apply(-touch.normal)
        corner = body.PALM + np.sign(inwards) * body.PALM_HALF_SIZE
        target = touch.point + touch.normal * ((corner - body.FINGERS) @ inwards)
    wrist, bend = (
        target - hand.apply(body.FINGERS) - _INTO_SURFACE * touch.normal,
        easiest_lean if seated else easiest_bend,
    )
    found = bend(start, {side: wrist}, _COMFORTABLE_ARM) or (
        bend(start, {side: wrist}, _LONGEST_ARM) if stretching else None
    )
    if not found:
        return None
    keys = np.tile(found[0], (2, 1))
    if not seated:
        keys[:, pose.CHEST[pose.TWIST]] = -0.08 * sign
        _hang_arm(keys, 1 - side)
    look_at(keys, touch.point)
    away = _HOVER * unit(touch.normal + turned(yaw, [-0.4, 0, 0]))
    pose.set_arm(keys, side, np.array([wrist + away, wrist]), turned(yaw, [0, 1, 0.35 * sign]), hand)
    return ReachPlan(side, keys[0], keys[1], target, found[1])


def _hang_arm(poses: Array, side: int) -> None:
    origin, chest = pose.chest_frame(poses)
    shoulder = origin + chest.apply(body.OFFSET[body.ARMS[side]])
    stoop = 1 - chest.apply(UP)[:, 2]
    hanging = np.c_[0.04 - 0.25 * stoop, np.full(len(poses), 0.07 * body.SIDE_SIGN[side]), -0.51 + 0.15 * stoop]
    pose.set_arm(poses, side, shoulder + turned(poses[:, pose.YAW], hanging), turned(poses[:, pose.YAW], [0, 1, 0]))


def _arc(poses: Array, plan: ReachPlan, progress: Array, start: Array) -> None:
    """Bends the wrist's path, so that it rises near the body and comes down on things from above."""
    points, orientations = pose.skeleton(np.r_[[start, plan.hovering], poses])
    (resting, hovering), wrist = points[:2, body.HANDS[plan.side]], points[2:, body.HANDS[plan.side]]
    rise = hovering[2] - resting[2]
    forwards = np.interp(rise, [-0.1, 0.05, 0.35, 0.8], [0.7, 0.1, 0.15, 0.8])
    corner = np.r_[(resting + forwards * (hovering - resting))[:2], max(resting[2], min(hovering[2] + 0.08, 1.4))]
    straight = resting + progress * (hovering - resting)
    bowed = straight + 2 * progress * (1 - progress) * (corner - (resting + hovering) / 2)
    hinge = Rotation.from_quat(orientations[2:, body.ARMS[plan.side]], scalar_first=True).apply([0, 1.0, 0])
    pose.set_arm(poses, plan.side, wrist + ease(progress / 0.2) * (bowed - wrist), hinge)


def reach(start: Array, end: Array, plan: ReachPlan, touch: Touch, hold: float, pace: float) -> tuple[Motion, slice]:
    """Out from `start`, held for `hold` seconds, and back to `end`. Also gives the frames of the hold."""
    out = (1.05 + 0.55 * np.sqrt(plan.effort) + 1.1 * max(touch.point[2] - 1.15, 0)) / pace
    landed = out + 0.25
    leaves = landed + hold
    times = timeline(leaves + 0.15 + out)
    going, back = during(times, 0, out), during(times, leaves + 0.15, times[-1])
    touching = during(times, out - 0.4, landed) - during(times, leaves, leaves + 0.55)
    poses = start + going * (plan.hovering - start) + back * (end - plan.hovering)
    turn = round(leaves * body.FPS)
    _arc(poses[:turn], plan, going[:turn], start)
    _arc(poses[turn:], plan, 1 - back[turn:], end)
    poses += touching * (plan.touching - plan.hovering)
    motion = Motion.on_both_feet(poses)
    motion.aim, motion.press = np.zeros((len(times), 2)), np.zeros((len(times), 2, 3))
    motion.aim[:, plan.side] = touching[:, 0]
    firmly = during(times, landed - 0.2, landed) - during(times, leaves, leaves + 0.15)
    motion.press[:, plan.side] = -touch.force * firmly * touch.normal
    held = slice(round(landed * body.FPS), round(landed * body.FPS) + int(np.ceil(hold * body.FPS)))
    return finished(start, motion, clear_arms=False), held
