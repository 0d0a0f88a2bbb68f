"""From sitting on an edge to lying on the back or a side, and up again, through key poses.

Every key can be held still. The pelvis turns only while the feet can push, and the trunk goes down curled, against the
weight of straight legs.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array, placed, point_from, seen_from, turned
from ..kinematics import COM
from . import arms, pose
from .bearing import Bearing, stirring, wave
from .finishing import during, finished, timeline
from .legs import SINKING
from .pose import Motion
from .sitting import Seat

HIGHEST_BED = 0.68  # [m]
PACES = 0.97, 1.05  # the slowest and the quickest
_ALONG = np.pi / 2  # the turn from sitting on the edge to lying along it
_ROLL, _ROLL_SECONDS = 1.3, 3.6  # onto a side [rad]
_HIP_JOINT = 0.055  # the pelvis rolls over the round end that is this far from its middle [m]
_SCOOT, _SCOOT_SECONDS = 0.1, 0.9  # [m], [s]
_NARROWEST_ROLL, _NARROWEST_SOFA, _ROOMY_ROLL = 0.3, 0.37, 0.4  # beside the pelvis [m]
_HEAD_ACROSS = 0.12  # how much further across a bed the head lies than the pelvis [m]
NEAREST_EDGE = 0.16  # to the pelvis of someone lying along it [m]
_NECK_GIVES, _TO_SKULL = 0.06, 0.55  # a higher pillow raises the chest too, whose joint is this far from it [m]
_CHEST_LEVER = 0.13  # how far the centre of mass moves as the chest bends [m / rad]
_TO_SHOULDER_BLADES = 0.39  # from the pelvis [m]


@dataclass(frozen=True)
class Berth:
    """A place to lie, entered by sitting on its edge."""

    seat: Seat
    feet_side: int  # of the sitter
    wide: bool  # whether there is room to lie back across it, as on a bed and not on a sofa
    rise: float = 0.0  # of the surface that is lain on, above the edge that is sat on [m]
    pillow: float = 0.0  # its height, under the head [m]
    beyond: float = np.inf  # from where the pelvis ends up to the far edge [m]

    @property
    def surface(self) -> float:
        """Its height under the pelvis [m]."""
        return float(self.seat.point[2] + self.rise)

    @property
    def room(self) -> float:
        """Beside the pelvis, to roll into [m]."""
        return self.beyond - _HEAD_ACROSS if self.wide else self.seat.backrest

    @property
    def rolls(self) -> bool:
        """Whether there is room to lie on a side. The back of a sofa stops the shoulders, where an edge doesn't."""
        return self.room >= (_NARROWEST_ROLL if self.wide else _NARROWEST_SOFA)

    @property
    def snugness(self) -> float:
        """From 0 with all the room to roll in, to 1 with the least."""
        return float(np.interp(self.room, [_NARROWEST_ROLL, 0.55], [1, 0]))

    @property
    def pins_arm(self) -> bool:
        """Whether the only place for the lower arm is under the head."""
        return self.snugness > 0.3

    def pelvis_height(self, on_side: bool) -> float:
        return self.surface + body.PELVIS_RADIUS + on_side * _HIP_JOINT * float(np.sin(_ROLL))

    def with_room_to_roll(self) -> "Berth":
        """On a shallow sofa, a little nearer the edge."""
        edge = max(self.seat.edge - max(_ROOMY_ROLL - self.room, 0), NEAREST_EDGE)
        return replace(self, seat=self.seat.perched(edge)) if edge < self.seat.edge and not self.wide else self

    @property
    def pelvis(self) -> tuple[float, float]:
        """Where it ends up: how far behind the seat's point, and how far towards the feet [m]."""
        return (0.25, -0.01) if self.wide else (0.0, -0.12)


class _Leg(NamedTuple):
    turn: float  # from straight ahead, towards the foot of the bed [rad]
    ahead: float  # from the seat's point to the ankle [m]
    above: float  # the mattress [m]
    pitch: float  # of the foot [rad]


class _Key(NamedTuple):
    time: float
    turn: float  # of the pelvis [rad]
    lean: float  # of the pelvis [rad]
    curl: float  # of the chest [rad]
    near: _Leg | None  # the leg on the side of the bed's foot; None while it is on the floor
    far: _Leg | None
    arms: float | None  # their forward swing [rad]; None while the hands are beside the hips
    poise: tuple[float, float] | None = None  # the centre of mass, ahead of the pelvis and away from the edge [m]
    pivot: float = 0  # a further turn, about the shoulder blades [rad]
    bridge: float = 0  # how far the pelvis is raised for it [m]


def _both(time: float, turn: float, lean: float, curl: float, legs: _Leg, arms: float, **others: Any) -> _Key:
    return _Key(time, turn, lean, curl, legs, legs, arms, **others)


_RAISED, _OVER_EDGE = _Leg(0.5, 0.62, 0.15, -0.2), _Leg(1.1, 0.62, 0.24, -0.2)
_PLANTED, _STRETCHED = _Leg(1.75, 0.52, body.ANKLE_HEIGHT, 0.0), _Leg(1.78, 0.82, 0.088, -1.1)
# Onto a bed: put one foot on it, lie back across it, bring up the other, and swing the hips in after them. With both
# feet in the air, swinging the legs over would only spin the trunk the other way.
_ONTO_BED = (
    _Key(0.8, 0.62, -0.45, 0.5, None, None, None, (0.05, -0.03)),
    _Key(1.35, 0.72, -0.65, 0.5, _RAISED, None, None, (0.025, -0.025)),
    _Key(1.8, 0.8, -0.75, 0.55, _OVER_EDGE, None, None, (0.015, -0.01)),
    _Key(2.35, 0.9, -0.85, 0.6, _PLANTED, None, None, (0.015, 0.01)),
    _Key(3.0, 0.9, -1.3, 0.75, _PLANTED, _Leg(0.45, 0.66, -0.08, -0.5), 0.8),
    _Key(3.5, 0.9, -_ALONG, 0.25, _PLANTED, _Leg(0.7, 0.6, 0.16, -0.7), 0.2),
    _Key(4.0, 0.9, -_ALONG, 0.0, _PLANTED, _Leg(1.3, 0.46, 0.24, -0.4), 0.1),
    _both(4.5, 0.9, -_ALONG, 0.0, _PLANTED, 0.1),
    _both(5.0, 0.9, -_ALONG, 0.0, _PLANTED, 0.1, pivot=0.25, bridge=0.05),
    _both(5.5, 0.9, -_ALONG, 0.0, _PLANTED, 0.05, pivot=0.5),
    _both(6.0, 0.9, -_ALONG, 0.0, _Leg(1.78, 0.7, 0.12, -0.6), 0.0, pivot=0.5),
    _both(6.6, 0.9, -_ALONG, 0.0, _STRETCHED, -0.08, pivot=0.5),
)
# Off a bed, listed backwards: both legs go over the edge, and their weight raises the trunk.
_OFF_BED = (
    _Key(0.9, 0.72, -0.4, 0.5, None, None, None, (0.06, -0.02)),
    _Key(1.5, 0.8, -0.75, 0.6, None, None, None, (0.025, -0.005)),
    _both(2.1, 0.85, -1.15, 0.7, _Leg(0.62, 0.64, 0.0, -0.4), 0.7, poise=(0.012, 0.005)),
    _both(2.7, 0.88, -1.48, 0.7, _Leg(0.8, 0.69, 0.1, -0.8), 0.6),
    _both(3.2, 0.9, -_ALONG, 0.1, _Leg(0.9, 0.64, 0.18, -0.8), 0.15),
    _both(3.75, 0.9, -_ALONG, 0.0, _Leg(1.3, 0.5, 0.24, -0.4), 0.1),
    *(key._replace(time=key.time - 0.2) for key in _ONTO_BED[-5:]),
)
# On a sofa: bring the legs up one at a time, leaning on its back, and lie back along it.
_DRAWN_UP, _STRAIGHT = _Leg(_ALONG, 0.58, body.ANKLE_HEIGHT, 0.0), _Leg(_ALONG, 0.68, 0.088, -1.1)
_SOFA_KEYS = (
    _Key(0.7, 0.6, -0.45, 0.5, None, None, None, (0.06, -0.035)),
    _Key(1.25, 0.72, -0.58, 0.5, _RAISED, None, None, (0.03, -0.03)),
    _Key(1.65, 0.8, -0.58, 0.52, _OVER_EDGE, None, None, (0.025, -0.02)),
    _Key(2.1, 0.92, -0.55, 0.58, _DRAWN_UP, None, None, (0.04, 0.0)),
    _Key(2.35, 1.05, -0.5, 0.58, _DRAWN_UP, None, None, (0.045, 0.025)),
    _Key(2.85, 1.12, -0.62, 0.6, _DRAWN_UP, _RAISED, None, (0.045, 0.03)),
    _Key(3.25, 1.2, -0.65, 0.64, _DRAWN_UP, _OVER_EDGE, None, (0.045, 0.03)),
    _Key(3.65, 1.3, -0.6, 0.68, _DRAWN_UP, _DRAWN_UP, None, (0.06, 0.025)),
    _both(4.2, _ALONG, -0.68, 0.72, _DRAWN_UP, 1.15, poise=(0.075, 0.015)),
    _both(4.9, _ALONG, -0.92, 0.75, _Leg(_ALONG, 0.71, 0.1, -0.8), 1.1, poise=(0.06, 0.01)),
    _both(5.6, _ALONG, -1.42, 0.85, _STRAIGHT, 0.75),
    _both(6.4, _ALONG, -_ALONG, 0.0, _STRAIGHT, -0.08),
)


def _poised(key: _Key, seated: Array, berth: Berth) -> Array:
    """A key's pose, with the chest bent so that the weight is where the key wants it."""
    sign, sway = body.SIDE_SIGN[berth.feet_side], 0.0
    for _ in range(3 if key.poise else 0):
        trial = _key_pose(key, sway, seated, berth)
        ahead, left, _ = seen_from(trial[pose.PLACE], pose.skeleton(trial[None])[0][0, COM])
        more_curl, more_sway = np.subtract(key.poise or 0, [ahead, sign * left]) / _CHEST_LEVER
        key, sway = key._replace(curl=np.clip(key.curl + more_curl, 0.1, 0.9)), np.clip(sway + more_sway, -0.45, 0.45)
    return _key_pose(key, sway, seated, berth)


def _key_pose(key: _Key, sway: float, seated: Array, berth: Berth) -> Array:
    poses, sign, seat = seated[None].copy(), body.SIDE_SIGN[berth.feet_side], berth.seat
    height, facing = seat.point[2], seat.facing + np.round((seated[pose.YAW] - seat.facing) / (2 * np.pi)) * 2 * np.pi
    rolled = body.PELVIS_RADIUS * (key.lean - seated[pose.TILT[pose.PITCH]])
    blades = placed(
        np.r_[seated[pose.PLACE[:2]], facing + sign * key.turn],
        np.r_[rolled - _TO_SHOULDER_BLADES, 0, sign * key.pivot],
    )
    uphill = berth.rise * berth.wide * (key.lean < -1.2) * max(1 - key.pivot / 0.4, 0)  # shoulders above the pelvis
    place = placed(blades, [_TO_SHOULDER_BLADES, 0, 0])
    poses[:, pose.PLACE], poses[:, pose.HEIGHT] = (
        place,
        height + body.PELVIS_RADIUS + key.bridge + berth.rise * min(key.pivot / 0.4, 1),
    )
    poses[:, pose.TILT], poses[:, pose.WRIST] = (0, key.lean + (uphill - key.bridge) / _TO_SHOULDER_BLADES, 0), 0
    poses[:, pose.CHEST], poses[:, pose.HEAD] = (-sign * sway, key.curl, 0), (sign * sway / 2, 0.1 + 4 * key.bridge, 0)
    poses[:, pose.HEAD[pose.PITCH]] += (key.lean <= -_ALONG) * np.clip(berth.pillow, 0, _NECK_GIVES) / body.SKULL[2]
    propped = max(berth.pillow - _NECK_GIVES, 0) / _TO_SKULL
    poses[:, pose.CHEST[pose.PITCH]] = max(poses[0, pose.CHEST[pose.PITCH]], propped)
    (origin, chest), elbow_room = pose.chest_frame(poses), 0.04 * berth.wide
    for side, outwards in enumerate(body.SIDE_SIGN):
        if leg := key.near if side == berth.feet_side else key.far:
            line = np.r_[seat.point[:2], facing + sign * leg.turn]
            ankle = point_from(
                line, [leg.ahead, 0.095 * outwards + 0.03 * sign, height + berth.rise * (leg.above > 0) + leg.above]
            )
            pose.set_foot(
                poses, side, ankle[None], pose.yawed([facing + sign * min(leg.turn, _ALONG)]) * pose.pitched(leg.pitch)
            )
        left = turned(place[2], [0, 1, 0])
        if key.arms is None:  # just clear of the mattress, where they would brake the turn
            hand = pose.bone(turned(place[2], [[0.8, 0.5 * outwards, -0.3]]), np.array([[0, 0, outwards]]))
            pose.set_arm(
                poses, side, point_from(place, [[0.03, (0.24 + elbow_room) * outwards, height + 0.18]]), left, hand
            )
        else:
            swung = [
                0.522 * np.sin(key.arms),
                (0.02 + elbow_room + 0.03 * (key.arms > 1)) * outwards,
                -0.522 * np.cos(key.arms),
            ]
            pose.set_arm(poses, side, origin + chest.apply(body.OFFSET[body.ARMS[side]] + swung), left)
    return poses[0]


def _reclining(seated: Array, berth: Berth, keys: tuple[_Key, ...], pace: float) -> Motion:
    held = [seated, seated, *(_poised(key, seated, berth) for key in keys)]
    at = np.array([-0.2, 0, *(key.time for key in keys), keys[-1].time + 0.2]) / pace
    times = timeline(at[-1] - at[0]) + at[0]
    poses, planted = (
        PchipInterpolator(at, [*held, held[-1]])(np.minimum(times, at[-1])),
        np.zeros((len(times), 2), bool),
    )
    for side, legs in ((berth.feet_side, [key.near for key in keys]), (1 - berth.feet_side, [key.far for key in keys])):
        planted[:, side] = times <= keys[legs.count(None) - 1].time / pace
    return Motion(gaussian_filter1d(poses, 1.5, axis=0, mode="nearest"), planted)


def lie_down(start: Array, berth: Berth, pace: float = 1.0) -> Motion:
    """From sitting on the berth's seat."""
    return finished(start, _reclining(start, berth, _ONTO_BED if berth.wide else _SOFA_KEYS, pace))


def sit_up(start: Array, seated: Array, berth: Berth, pace: float = 1.0) -> Motion:
    """Back to the pose `seated`."""
    down = _reclining(seated, berth, _OFF_BED if berth.wide else _SOFA_KEYS, pace)
    return finished(start, Motion(down.poses[::-1].copy(), down.planted[::-1].copy()))


def _rolling(supine: Array, berth: Berth, scoot_by: float) -> Array:
    """The knees come up and fall away from the edge, the upper arm reaches across, and the chest follows them.

    Beside the back of a sofa or the far edge of a narrow bed, the hips first bridge away from it to make room.
    """
    side, snug = berth.feet_side, berth.snugness
    clock, sign = timeline(_ROLL_SECONDS + _SCOOT_SECONDS * (snug > 0)), body.SIDE_SIGN[side]
    times, scooting = clock - (clock[-1] - _ROLL_SECONDS), (snug > 0) * during(clock, 1.0, 1.1 + _SCOOT_SECONDS)
    poses, ground = np.tile(supine, (len(times), 1)), berth.surface
    knees_up, hips, shoulders = during(clock, 0, 1.1), _ROLL * during(times, 1.0, 3.0), _ROLL * during(times, 1.4, 3.4)
    place, over = supine[pose.PLACE], hips / _ROLL
    scoot, bridge = scoot_by * snug * scooting, 0.05 * snug * np.sin(np.pi * scooting)

    def rolled(angle: Array) -> Rotation:
        return pose.yawed(place[2] - sign * scoot[:, 0] / _TO_SHOULDER_BLADES) * Rotation.from_rotvec(
            angle * [-sign, 0, 0]
        )

    aside, above = _HIP_JOINT * (1 - np.cos(hips)) + body.PELVIS_RADIUS * hips, _HIP_JOINT * np.sin(hips)
    centre = point_from(place, np.c_[0 * hips, sign * (aside - scoot), ground + body.PELVIS_RADIUS + above + bridge])
    pelvis = rolled(hips) * pose.pitched(
        (-np.pi / 2 + (0.15 - 0.25 * snug) * over - bridge / _TO_SHOULDER_BLADES)[:, 0]
    )
    pose.set_pelvis(poses, centre, pelvis)
    poses[:, pose.CHEST] = np.c_[sign * 0.11 * shoulders / _ROLL, (0.1 - 0.2 * snug) * over, sign * (shoulders - hips)]
    poses[:, pose.CHEST[pose.PITCH]] += (1 - over[:, 0]) * supine[pose.CHEST[pose.PITCH]]
    poses[:, pose.HEAD] += over * [-0.4 * sign, 0.1, 0]
    origin, chest = pose.chest_frame(poses)
    folded = poses.copy()
    for limb, outwards in enumerate(body.SIDE_SIGN):
        lower = limb == side
        ankle = pose.foot_frame(poses, limb)[0]
        planted = point_from(place, [0.56, 0.1 * outwards - 0.07 * sign * snug, ground + body.ANKLE_HEIGHT])
        ahead = (0.06 if lower else 0.02) - 0.03 * snug
        curled = centre + pelvis.apply([ahead, 0.09 * sign if lower else -0.085 * sign, -0.62 - 0.05 * snug])
        curled[:, 2] = np.maximum(curled[:, 2], ground + (0.06 if lower else 0.1))
        follows = during(times, 1.0, 2.6) if lower else during(times, 2.3, 3.5)  # the upper foot pushes first
        ankle = ankle + knees_up * (planted - ankle) + np.outer(0.03 * np.sin(np.pi * knees_up), [0, 0, 1])
        flat = pose.pitched(supine[pose.FOOT_PITCH[limb]] * (1 - knees_up[:, 0]) + (0.6 * snug - 0.45) * follows[:, 0])
        pose.set_foot(poses, limb, ankle + follows * (curled - ankle), rolled(hips * (0.35 + 0.6 * follows)) * flat)
        wrist = [0.26, 0.2, 0.56] if lower else np.array([0.3, 0.14, 0.22]) + snug * np.array([-0.28, -0.34, -0.435])
        hinge = chest.apply([0, 1, 0.0 if lower else -0.5 * sign])
        pose.set_arm(folded, limb, origin + chest.apply(np.multiply(wrist, [1, sign, 1])), hinge)
    if berth.pins_arm:
        raised = arms.held(folded, arms.BEHIND_HEAD, side, tuck=0.6)
        folded = raised + shoulders / _ROLL * (arms.held(folded, arms.UNDER_HEAD, side) - raised)
    columns = pose.ARM.ravel()
    poses[:, columns] += during(clock, 0.2, 1.7) * (folded - poses)[:, columns]
    return poses


def roll_over(start: Array, berth: Berth) -> Motion:
    """From the back onto a side."""
    poses = _rolling(start, berth, _SCOOT)
    return finished(start, Motion(poses, np.zeros((len(poses), 2), bool)))


def roll_back(start: Array, supine: Array, berth: Berth) -> Motion:
    # On a sofa, hips that came back as far out as they set off from would slip off it.
    poses = _rolling(supine, berth, _SCOOT * berth.wide)[::-1].copy()
    return finished(start, Motion(poses, np.zeros((len(poses), 2), bool)))


def stay_lying(start: Array, berth: Berth, seconds: float, bearing: Bearing, rng: np.random.Generator) -> Motion:
    """Breathes at the bearing's pace, and rolls the head."""
    times = timeline(seconds)
    envelope = np.sin(np.pi * times / times[-1]) ** 2
    poses = np.tile(start, (len(times), 1))
    # The hips are let sink: held level, they hover between the shoulders and the heels.
    on_side = abs(pose.pelvis_rotation(start[None]).apply([0, 1.0, 0])[0, 2]) > 0.5
    sinking = during(times, 0, min(0.5, times[-1]))[:, 0] * (
        start[pose.HEIGHT] - berth.pelvis_height(on_side) + SINKING
    )
    poses[:, pose.HEIGHT] -= sinking
    if not on_side:
        poses[:, pose.TILT[pose.PITCH]] += sinking / _TO_SHOULDER_BLADES
    poses[:, pose.CHEST[pose.PITCH]] += 0.015 * envelope * np.sin(2 * np.pi * times * bearing.pace**2 / 3.4)
    poses[:, pose.HEAD[pose.TWIST]] += rng.uniform(-0.25, 0.25) * envelope
    poses[:, pose.HEAD[pose.TWIST]] += (
        (0.7 * bearing.glance + 2 * bearing.reel) * stirring(len(times)) * wave(times, 0.3, rng)
    )
    return Motion(poses, np.zeros((len(times), 2), bool))
