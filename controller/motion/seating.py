"""Fits decoded poses to a real seat: its height, its edge and its back."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import UP, Array, ease, placed, point_from, seen_from, turned
from ..kinematics import COM, FINGERS
from . import pose
from .clearance import swing_arm
from .seat import Seat, heel_lift

# The decoder works on one nominal seat: these are the pelvis's heights on it and before it, and how far it travels.
SEATED_HEIGHT, UPRIGHT_HEIGHT, TRAVEL = 0.57, 0.875, 0.38
_PITCH, _CHEST_PITCH, _HEAD_PITCH = (part[pose.PITCH] for part in (pose.TILT, pose.CHEST, pose.HEAD))
USUAL_PITCH = -0.3  # of a pelvis right above the seat's point [rad]
_FURTHEST_RECLINE, _UNSUPPORTED_RECLINE = 0.48, 0.1  # [rad]
_DEEPEST_BOW = 1.12  # of the chest, from upright [rad]
_BACK = (0.04, 0.09), (0.24, 0.11)  # the small of the back and the shoulder blades: up the chest, and behind it [m]
_PERCH = 0.56  # a higher seat bears only the back of the pelvis, so there is no leaning back [m]
_ROCKER, _THIGH_ON_EDGE = 0.16, 0.055  # from that edge to the hip joints in tipping back, and to the thighs' axes [m]
_HANGING_POISE = 0.1  # how far ahead of the seat's point the weight is then [m]
_SEATED_POISE = 0.14  # the weight is drawn back, halfway to this far behind the ankles [m]
_TRUNK_LEVER = 0.2  # how far the centre of mass moves as the pelvis leans [m / rad]
_TIPPING_BOW = 0.9  # the share of the bending in sitting down that tipping back keeps


def fitted(decoded: Array, seat: Seat, feet: Array) -> Array:
    """Poses on the nominal seat, moved to a real one and to real feet."""
    poses = decoded.copy()
    low = np.clip((UPRIGHT_HEIGHT - decoded[:, pose.HEIGHT]) / (UPRIGHT_HEIGHT - SEATED_HEIGHT), 0, None)
    low = gaussian_filter1d(np.minimum(low / 0.93, 1), 1.2, mode="nearest")
    seated, height = ease((low - 0.8) / 0.2), seat.point[2]
    standing_at = seen_from(seat.place, feet.mean(0))
    standing_at[2] = feet[:, 2].mean() - seat.facing
    progress = decoded[:, pose.PLACE[0], None] / TRAVEL
    local = progress * standing_at * [1, 1, 0] + np.outer(1 - low, [0, 0, standing_at[2]])
    turns = np.round(standing_at[2] / (2 * np.pi)) * 2 * np.pi  # yaw counts whole turns
    local[:, 2] += low * turns
    rolled = body.PELVIS_RADIUS * (decoded[:, _PITCH] - USUAL_PITCH)
    local[:, :2] += seated[:, None] * (np.outer(rolled, [1, 0]) - local[:, :2])
    poses[:, pose.PLACE] = placed(seat.place, local)
    poses[:, pose.HEIGHT] = UPRIGHT_HEIGHT + low * (height + body.PELVIS_RADIUS - UPRIGHT_HEIGHT)
    shallow = np.clip((UPRIGHT_HEIGHT - height - body.PELVIS_RADIUS) / 0.25, 0.4, 1)  # a perch needs little bending
    shallow = max(shallow, _TIPPING_BOW * bool(seat.standoff))
    poses[:, [_PITCH, _CHEST_PITCH]] *= shallow
    poses[:, pose.FOOT] = 0
    poses[:, pose.FOOT_PLACE] = feet
    poses[:, pose.FOOT_PITCH] = (ease((low - 0.6 * shallow) / 0.4) * heel_lift(height))[:, None]
    _lean_over_feet(poses, 1 - ease((low - 0.9) / 0.1))
    if seat.standoff:
        _tip_over_edge(poses, seat)
    _follow_thighs(poses, low * (SEATED_HEIGHT - body.PELVIS_RADIUS - min(height, 0.6)))
    return poses


def _tip_over_edge(poses: Array, seat: Seat) -> None:
    """The thighs rock on the seat's edge like a see-saw: as the hips go back and down, the feet leave the floor."""
    behind = seat.edge - seen_from(seat.place, poses[:, pose.PLACE])[:, 0]
    arc = seat.point[2] + np.sqrt(np.maximum(_ROCKER**2 - behind.clip(0) ** 2, 0))
    rise = np.maximum(np.minimum(arc, UPRIGHT_HEIGHT - 0.02) - poses[:, pose.HEIGHT], 0)
    poses[:, pose.HEIGHT] += gaussian_filter1d(rise, 1.5, mode="nearest")
    above = poses[:, pose.HEIGHT] - seat.point[2]
    steepest = np.arctan2(above, behind) - np.arcsin(np.minimum(_THIGH_ON_EDGE / np.hypot(above, behind), 1))
    points = pose.skeleton(poses)[0]
    for side in range(2):
        hip, knee, ankle = (
            seen_from(seat.place, points[:, part[side]]) for part in (body.THIGHS, body.SHINS, body.FEET)
        )
        heights = [points[:, part[side], 2] for part in (body.THIGHS, body.SHINS, body.FEET)]
        caught = np.arctan2(heights[0] - heights[1], knee[:, 0] - hip[:, 0]) > steepest
        tucked = hip[:, 0] + body.THIGH * np.cos(steepest) - ankle[:, 0]
        hanging = heights[0] - body.THIGH * np.sin(steepest) - np.sqrt(np.maximum(body.SHIN**2 - tucked**2, 0))
        lift = caught * np.maximum(hanging - heights[2], 0)
        poses[:, pose.FOOT_LIFT[side]] = gaussian_filter1d(lift, 1.5, mode="nearest")


def sat_back(poses: Array, seat: Seat) -> Array:
    """With the feet hanging, leans so that the weight is between the pelvis and the edge, which alone bear it."""
    if not seat.standoff:
        return poses
    onto = ease(1 - seen_from(seat.place, poses[:, pose.PLACE])[:, 0].clip(0) / seat.edge)
    ahead = seen_from(seat.place, pose.skeleton(poses)[0][:, COM])[:, 0] - _HANGING_POISE
    lean = gaussian_filter1d(onto * np.clip(ahead / _TRUNK_LEVER, -0.4, 0.7), 2, mode="nearest")
    poses[:, _PITCH] -= lean
    poses[:, pose.SHOULDER[:, pose.PITCH]] += 0.3 * lean[:, None]
    return poses


def _lean_over_feet(poses: Array, unsupported: Array) -> None:
    """Leans the trunk further wherever the weight is behind the heels, and the seat doesn't take it yet."""
    behind = -0.04 - seen_from(pose.stance(poses), pose.skeleton(poses)[0][:, COM])[:, 0]
    lean = np.minimum(
        np.clip(behind / 0.25, 0, 0.25) * unsupported, _DEEPEST_BOW - poses[:, _PITCH] - poses[:, _CHEST_PITCH]
    )
    lean = gaussian_filter1d(lean, 3.5, mode="nearest")
    poses[:, _PITCH] += lean
    poses[:, _HEAD_PITCH] -= 0.5 * lean


def _follow_thighs(poses: Array, knees_raised: Array) -> None:
    """On a low seat the knees are higher, and hands that lie near them rise too."""
    points, orientations = pose.skeleton(poses)
    for side, arm in enumerate(body.ARMS):
        hand = points[:, FINGERS[side]]
        along = np.clip(seen_from(poses[:, pose.PLACE], hand)[:, 0] / body.THIGH, 0, 1)
        lever = hand - points[:, arm]
        rise = knees_raised * along * ease((0.35 - hand[:, 2] + poses[:, pose.HEIGHT]) / 0.2)
        turn = np.cross(lever, np.outer(rise, UP)) / np.maximum((lever[:, :2] ** 2).sum(1), 0.09)[:, None]
        swing_arm(poses, side, turn, Rotation.from_quat(orientations[:, arm], scalar_first=True))


def _reclined(poses: Array, seat: Seat, wish: float) -> Array:
    """Rolls the pelvis back: as far as wished, or to the backrest. Forward, if the back is already in it."""
    angles = np.linspace(-0.4, _FURTHEST_RECLINE, 20)
    pitch, chest = poses[:, _PITCH, None] - angles, poses[:, _CHEST_PITCH, None] - 0.3 * angles.clip(0)
    backs = [along * np.sin(pitch + chest) - radius for along, radius in _BACK]
    behind = -(
        np.min(backs, 0) + body.OFFSET[body.CHEST, 2] * np.sin(pitch) + body.PELVIS_RADIUS * (pitch - USUAL_PITCH)
    )
    touching = np.array([np.interp(seat.backrest, frame, angles) for frame in behind])
    leans_back = wish > 0.5 and seat.backrest <= np.median(behind[:, -1]) + 0.02
    wished = 0.0 if seat.point[2] > _PERCH else np.median(touching) if leans_back else wish * _UNSUPPORTED_RECLINE
    lean, poses = gaussian_filter1d(np.minimum(wished, touching), 5, mode="nearest"), poses.copy()
    poses[:, _PITCH] -= lean
    poses[:, _CHEST_PITCH] -= 0.3 * lean.clip(0)
    poses[:, _HEAD_PITCH] += 0.5 * lean
    poses[:, pose.PLACE[:2]] -= np.outer(lean, turned(seat.facing, [body.PELVIS_RADIUS, 0]))
    orientations = pose.skeleton(poses)[1]
    for side, arm in enumerate(body.ARMS):  # the hands stay in the lap
        turn = np.outer(0.9 * lean, turned(seat.facing, [0, 1, 0]))
        swing_arm(poses, side, turn, Rotation.from_quat(orientations[:, arm], scalar_first=True))
    return poses


def on_seat(decoded: Array, seat: Seat, feet: Array, recline: float) -> Array:
    """Seated poses, moved to a real seat and to real feet."""
    decoded = decoded.copy()
    decoded[:, pose.HEIGHT] = SEATED_HEIGHT
    poses = sat_back(_reclined(fitted(decoded, seat, feet), seat, recline), seat)
    if seat.point[2] < _PERCH and not seat.standoff:  # with the weight over the feet, one would rise off the seat
        ahead = seen_from(pose.stance(poses), pose.skeleton(poses)[0][:, COM])[:, 0] + _SEATED_POISE
        poses[:, _PITCH] -= gaussian_filter1d(ahead.clip(0) / _TRUNK_LEVER, 3, mode="nearest") / 2
    return poses


def pelvis_target(seat: Seat, seated: Array) -> Array:
    """Where the pelvis of these seated poses should be: over the seat, by its own radius."""
    rolled = body.PELVIS_RADIUS * (np.median(seated[:, _PITCH]) - USUAL_PITCH)
    return point_from(seat.place, [rolled, 0, seat.point[2] + body.PELVIS_RADIUS])
