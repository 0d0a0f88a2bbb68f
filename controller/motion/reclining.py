"""From sitting on an edge to lying on the back, and up again, through key poses.

Every key can be held still. The pelvis turns only while the feet can push, and the trunk goes down curled, against the
weight of straight legs.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from .. import body
from ..arrays import Array, placed, point_from, seen_from, turned
from ..kinematics import COM
from . import pose
from .finishing import finished, timeline
from .lying import TO_SHOULDER_BLADES, Berth
from .pose import Motion

PACES = 0.97, 1.05  # the slowest and the quickest
_ALONG = np.pi / 2  # the turn from sitting on the edge to lying along it
_NARROW_BED = 0.42, 0.55  # the room beside the pelvis, on one that is and one that is not [m]
_NECK_GIVES = 0.06  # a higher pillow raises the chest too [m]
_BRACING = 45.0  # of each hand on the mattress [N]
_CHEST_LEVER = 0.13  # how far the centre of mass moves as the chest bends [m / rad]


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
    braced: bool = False  # whether the hands press on the mattress, behind the hips


def _both(time: float, turn: float, lean: float, curl: float, legs: _Leg, arms: float | None, **others: Any) -> _Key:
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
    _both(6.0, 0.9, -_ALONG, 0.0, _Leg(1.78, 0.66, 0.17, -0.6), 0.0, pivot=0.5),  # heels that dragged would push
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
# With the feet hanging, it is the hands that turn the pelvis.
_BRACED = _Key(0.7, 0.0, -0.5, 0.45, None, None, None, (0.06, 0.0), braced=True)
_ONTO_HIGH_BED = (
    _BRACED,
    _Key(1.3, 0.35, -0.72, 0.5, _RAISED, _Leg(0.15, 0.42, -0.24, 0.2), None, (0.0, 0.0), braced=True),
    _Key(1.85, 0.78, -0.8, 0.55, _OVER_EDGE, _Leg(0.35, 0.45, -0.22, 0.2), None, (-0.01, 0.0), braced=True),
    _Key(2.4, 0.9, -0.85, 0.6, _PLANTED, _Leg(0.4, 0.47, -0.22, 0.1), None, (0.015, 0.01), braced=True),
    _Key(2.8, 0.9, -0.85, 0.62, _PLANTED, _Leg(0.42, 0.56, -0.17, -0.2), None, (0.03, 0.01)),
    *(key._replace(time=key.time + 0.45) for key in _ONTO_BED[4:]),
)
_OFF_HIGH_BED = (
    _BRACED,
    _both(1.35, 0.33, -0.72, 0.5, _Leg(0.22, 0.48, -0.18, 0.1), None, poise=(0.0, 0.0), braced=True),
    _both(1.95, 0.78, -0.8, 0.6, _Leg(0.55, 0.56, -0.1, -0.1), None, poise=(0.015, 0.0), braced=True),
    *(key._replace(time=key.time + 0.5) for key in _OFF_BED[2:]),
)
# On a sofa: bring the legs up one at a time, leaning on its back, and lie back along it.
_DRAWN_UP, _STRAIGHT = _Leg(1.64, 0.565, body.ANKLE_HEIGHT, 0.0), _Leg(1.62, 0.66, 0.088, -1.1)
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
    _both(4.9, _ALONG, -0.92, 0.75, _Leg(1.64, 0.61, 0.1, -0.5), 1.1, poise=(0.06, 0.01)),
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
        np.r_[rolled - TO_SHOULDER_BLADES, 0, sign * key.pivot],
    )
    uphill = berth.rise * berth.wide * (key.lean < -1.2) * max(1 - key.pivot / 0.4, 0)  # shoulders above the pelvis
    place = placed(blades, [TO_SHOULDER_BLADES, 0, 0])
    poses[:, pose.PLACE], poses[:, pose.HEIGHT] = (
        place,
        height + body.PELVIS_RADIUS + key.bridge + berth.rise * min(key.pivot / 0.4, 1),
    )
    poses[:, pose.TILT], poses[:, pose.WRIST] = (0, key.lean + (uphill - key.bridge) / TO_SHOULDER_BLADES, 0), 0
    poses[:, pose.CHEST], poses[:, pose.HEAD] = (-sign * sway, key.curl, 0), (sign * sway / 2, 0.1 + 4 * key.bridge, 0)
    poses[:, pose.HEAD[pose.PITCH]] += (key.lean <= -_ALONG) * np.clip(berth.pillow, 0, _NECK_GIVES) / body.SKULL[2]
    poses[:, pose.CHEST[pose.PITCH]] = max(poses[0, pose.CHEST[pose.PITCH]], berth.propping(_NECK_GIVES))
    (origin, chest), elbow_room = pose.chest_frame(poses), 0.04 * berth.wide
    for side, outwards in enumerate(body.SIDE_SIGN):
        if leg := key.near if side == berth.feet_side else key.far:
            line = np.r_[seat.point[:2], facing + sign * leg.turn]
            ahead = leg.ahead - berth.short * (leg.turn > 1) * (berth.bends_knees + 0.6 * (leg is _PLANTED))
            ankle = point_from(
                line, [ahead, 0.095 * outwards + 0.03 * sign, height + berth.rise * (leg.above > 0) + leg.above]
            )
            pose.set_foot(
                poses, side, ankle[None], pose.yawed([facing + sign * min(leg.turn, _ALONG)]) * pose.pitched(leg.pitch)
            )
        left = turned(place[2], [0, 1, 0])
        if key.braced:
            midway = np.r_[seat.point[:2], facing + sign * 0.4]
            hand = pose.bone(
                turned(midway[2], [[-0.1, 0.75 * outwards, -0.65]]), turned(midway[2], [[0, 0.6, outwards]])
            )
            pose.set_arm(poses, side, point_from(midway, [[-0.17, 0.25 * outwards, height + 0.115]]), left, hand)
        elif key.arms is None:  # just clear of the mattress, where they would brake the turn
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
    # On a narrow bed, one turns further before lying back, and so ends up nearer its edge.
    tight = berth.wide * float(np.interp(berth.room, _NARROW_BED, [1, 0]))
    keys = tuple(key._replace(turn=key.turn * (1 + 0.17 * tight), pivot=key.pivot * (1 - 0.2 * tight)) for key in keys)
    held = [seated, seated, *(_poised(key, seated, berth) for key in keys)]
    at = np.array([-0.2, 0, *(key.time for key in keys), keys[-1].time + 0.2]) / pace
    times = timeline(at[-1] - at[0]) + at[0]
    poses, planted = (
        PchipInterpolator(at, [*held, held[-1]])(np.minimum(times, at[-1])),
        np.zeros((len(times), 2), bool),
    )
    for side, legs in ((berth.feet_side, [key.near for key in keys]), (1 - berth.feet_side, [key.far for key in keys])):
        planted[:, side] = (times <= keys[legs.count(None) - 1].time / pace) & (not berth.seat.standoff)
    bracing = np.interp(times, at[2:-1], [key.braced for key in keys], left=0)
    press = np.multiply.outer(gaussian_filter1d(bracing**4, 3), [[0, 0, -_BRACING]] * 2)
    return Motion(gaussian_filter1d(poses, 1.5, axis=0, mode="nearest"), planted, press)


def lie_down(start: Array, berth: Berth, pace: float = 1.0) -> Motion:
    """From sitting on the berth's seat."""
    keys = _ONTO_HIGH_BED if berth.seat.standoff else _ONTO_BED if berth.wide else _SOFA_KEYS
    return finished(start, _reclining(start, berth, keys, pace))


def sit_up(start: Array, seated: Array, berth: Berth, pace: float = 1.0) -> Motion:
    """Back to the pose `seated`."""
    keys = _OFF_HIGH_BED if berth.seat.standoff else _OFF_BED if berth.wide else _SOFA_KEYS
    down = _reclining(seated, berth, keys, pace)
    assert down.press is not None
    return finished(start, Motion(down.poses[::-1].copy(), down.planted[::-1].copy(), down.press[::-1].copy()))
