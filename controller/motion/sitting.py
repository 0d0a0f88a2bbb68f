"""Sitting down, staying seated and standing up: decoded motions, fitted to a seat."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import UP, Array, ease, placed, point_from, seen_from, turned, wrap
from ..kinematics import COM, FINGERS
from ..quaternion import rotate
from . import pose
from .bearing import Activity, borne
from .bones import two_bones
from .clearance import swing_arm
from .expression import Expression
from .finishing import chained, during, finished, resting_phase, shift_foot, timeline
from .footsteps import stance_at
from .model import Action, MotionModel
from .pose import Motion
from .standing import at_ease, idling

LOWEST_SEAT, HIGHEST_SEAT = 0.25, 0.82  # [m]
# The decoder works on one nominal seat: these are the pelvis's heights on it and before it, and how far it travels.
SEATED_HEIGHT, UPRIGHT_HEIGHT, TRAVEL = 0.57, 0.875, 0.38
_PITCH, _CHEST_PITCH, _HEAD_PITCH = (part[pose.PITCH] for part in (pose.TILT, pose.CHEST, pose.HEAD))
_USUAL_PITCH = -0.3  # of a pelvis right above the seat's point [rad]
_DEEPEST, _SHALLOWEST = 0.22, -0.02  # of the pelvis behind the front edge [m]
PERCHING = 0.065  # of the pelvis behind the front edge [m]
_BACK_ROOM = 0.2  # behind the pelvis [m]
_FURTHEST_RECLINE, _UNSUPPORTED_RECLINE = 0.48, 0.1  # [rad]
_DEEPEST_BOW = 1.12  # of the chest, from upright [rad]
_QUICKEST = 1.1  # pace
_SHOULDER_ROOM = 0.05  # [m]
_SWIVEL_STEP = 0.6  # [s]
_BACK = (0.04, 0.09), (0.24, 0.11)  # the small of the back and the shoulder blades: up the chest, and behind it [m]
_PERCH = 0.56  # a higher seat bears only the back of the pelvis, so there is no leaning back [m]
DEEP = 0.18  # of the pelvis behind the edge, when the feet hang [m]
_ROCKER, _THIGH_ON_EDGE = 0.16, 0.055  # from that edge to the hip joints in tipping back, and to the thighs' axes [m]
_HANGING_POISE = 0.1  # how far ahead of the seat's point the weight is then [m]
_SEATED_POISE = 0.14  # the weight is drawn back, halfway to this far behind the ankles [m]
_TIPPING_PACE = 0.7  # any quicker, and one rolls on backwards
_TRUNK_LEVER = 0.2  # how far the centre of mass moves as the pelvis leans [m / rad]
_TIPPING_BOW = 0.9  # the share of the bending in sitting down that tipping back keeps
_IN_PASSING = 0.4  # the share of a bearing that shows in sitting down and standing up


@dataclass(frozen=True)
class Seat:
    """A place to sit, in world coordinates."""

    point: Array  # on the surface, under the pelvis [m]
    facing: float  # yaw of the sitter [rad]
    backrest: float = np.inf  # how far behind the point it meets the shoulder blades [m]
    edge: float = _DEEPEST  # how far ahead of the point it ends [m]
    narrow: bool = False  # entered from its side, between its back and a table
    swivel: float = 0.0  # from `facing` to how one sits down, when a table leaves no room in front [rad]
    standoff: float = 0.0  # if one tips back onto it until the feet hang: how far ahead of the point they stood [m]

    @property
    def feet(self) -> float:
        """How far ahead of the point they are [m]."""
        return self.standoff or feet_ahead(self.point[2])

    @property
    def place(self) -> Array:
        return np.r_[self.point[:2], self.facing]

    @property
    def sideways(self) -> bool:
        """With the chair's back at one shoulder, and a table at the other."""
        return self.narrow and not self.swivel

    def from_side(self, sign: int) -> "Seat":
        """Entered from its left (1) or right (-1), and a little further forward, so that a shoulder clears the back."""
        point = point_from(self.place, [_SHOULDER_ROOM, 0, self.point[2]])
        return Seat(point, self.facing, self.backrest + _SHOULDER_ROOM, narrow=True, swivel=sign * np.pi / 2)

    def perched(self, edge: float) -> "Seat":
        """No further than this from its front edge."""
        ahead = max(self.edge - edge, 0)
        point = point_from(self.place, [ahead, 0, self.point[2]])
        return Seat(point, self.facing, self.backrest + ahead, self.edge - ahead)

    @property
    def entry(self) -> "Seat":
        """The seat as it is sat down on, and got up from."""
        return Seat(self.point, self.facing + self.swivel) if self.swivel else self

    @property
    def stand_at(self) -> Array:
        """The stance (x, y, yaw) before sitting down."""
        return placed(self.entry.place, [self.feet, 0, 0])


def _heel_lift(height: float) -> float:
    return float(np.clip((height - 0.46) * 3.5, 0, 0.5))


def feet_ahead(height: float) -> float:
    return float(np.interp(height, [0.25, 0.45, 0.66, 0.82], [0.36, 0.34, 0.28, 0.2]))


def sitting_depth(height: float, depth: float) -> float:
    """How far behind a seat's front edge the pelvis goes: as far as thighs, heels and backrest allow."""
    ankle = body.ANKLE_HEIGHT * np.cos(_heel_lift(height)) + body.TOE * np.sin(_heel_lift(height))
    leg = feet_ahead(height), 0.0, float(ankle - height - body.PELVIS_RADIUS)
    ahead, _, up = rotate(two_bones(leg, (0.0, 1.0, 0.0), body.THIGH, body.SHIN, 1)[0], (0.0, 0.0, -1.0))
    thighs = (body.PELVIS_RADIUS * ahead - body.THIGH_RADIUS + 0.005) / max(-up, 0.01)  # flesh gives a little
    return float(np.clip(min(thighs, depth - _BACK_ROOM), _SHALLOWEST, _DEEPEST))


def _fitted(decoded: Array, seat: Seat, feet: Array) -> Array:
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
    rolled = body.PELVIS_RADIUS * (decoded[:, _PITCH] - _USUAL_PITCH)
    local[:, :2] += seated[:, None] * (np.outer(rolled, [1, 0]) - local[:, :2])
    poses[:, pose.PLACE] = placed(seat.place, local)
    poses[:, pose.HEIGHT] = UPRIGHT_HEIGHT + low * (height + body.PELVIS_RADIUS - UPRIGHT_HEIGHT)
    shallow = np.clip((UPRIGHT_HEIGHT - height - body.PELVIS_RADIUS) / 0.25, 0.4, 1)  # a perch needs little bending
    shallow = max(shallow, _TIPPING_BOW * bool(seat.standoff))
    poses[:, [_PITCH, _CHEST_PITCH]] *= shallow
    poses[:, pose.FOOT] = 0
    poses[:, pose.FOOT_PLACE] = feet
    poses[:, pose.FOOT_PITCH] = (ease((low - 0.6 * shallow) / 0.4) * _heel_lift(height))[:, None]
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


def _sat_back(poses: Array, seat: Seat) -> Array:
    """With the feet hanging, leans so that the weight is between the pelvis and the edge, which alone bear it."""
    if not seat.standoff:
        return poses
    onto = ease(1 - seen_from(seat.place, poses[:, pose.PLACE])[:, 0].clip(0) / seat.edge)
    ahead = seen_from(seat.place, pose.skeleton(poses)[0][:, COM])[:, 0] - _HANGING_POISE
    lean = gaussian_filter1d(onto * np.clip(ahead / _TRUNK_LEVER, -0.4, 0.7), 2, mode="nearest")
    poses[:, _PITCH] -= lean
    poses[:, pose.SHOULDER[:, pose.PITCH]] += 0.3 * lean[:, None]
    return poses


def _footed(poses: Array) -> Motion:
    return Motion(poses, poses[:, pose.FOOT_LIFT] < 0.005)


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
        np.min(backs, 0) + body.OFFSET[body.CHEST, 2] * np.sin(pitch) + body.PELVIS_RADIUS * (pitch - _USUAL_PITCH)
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
    poses = _sat_back(_reclined(_fitted(decoded, seat, feet), seat, recline), seat)
    if seat.point[2] < _PERCH and not seat.standoff:  # with the weight over the feet, one would rise off the seat
        ahead = seen_from(pose.stance(poses), pose.skeleton(poses)[0][:, COM])[:, 0] + _SEATED_POISE
        poses[:, _PITCH] -= gaussian_filter1d(ahead.clip(0) / _TRUNK_LEVER, 3, mode="nearest") / 2
    return poses


def stay_seated(
    model: MotionModel,
    start: Array,
    seat: Seat,
    seconds: float,
    expression: Expression,
    rng: np.random.Generator,
    calm: bool = False,
) -> Motion:
    def place(start: Array, decoded: Array) -> Motion:
        poses = on_seat(decoded, seat, start[pose.FOOT_PLACE], expression.bearing(Activity.SEATED).recline)
        return finished(start, _footed(poses))

    return idling(model, Action.SEATED, start, seconds, expression, rng, calm, place)


def _transfer(
    model: MotionModel, action: Action, expression: Expression, rng: np.random.Generator, quickest: float = _QUICKEST
) -> Array:
    """Sitting down or standing up, on the nominal seat."""
    manner, bearing = model.draw(action, expression, rng), Expression(expression.mood).bearing(Activity.SEATED)
    phase = resting_phase(manner.traits.seconds / min(expression.pace, quickest))
    return borne(model.decode(manner, phase), bearing, None, rng, _IN_PASSING)


def sit_down(model: MotionModel, start: Array, seat: Seat, expression: Expression, rng: np.random.Generator) -> Motion:
    """From standing at the seat's `stand_at`."""
    decoded = _transfer(model, Action.SIT_DOWN, expression, rng, _TIPPING_PACE if seat.standoff else _QUICKEST)
    return finished(start, _footed(_sat_back(_fitted(decoded, seat, start[pose.FOOT_PLACE]), seat)))


def _gathered(start: Array, seat: Seat) -> Array:
    """The places of the feet, drawn in under the knees."""
    feet = start[pose.FOOT_PLACE].copy()
    excess = seen_from(seat.place, feet)[:, 0] - seat.feet
    feet[:, :2] -= turned(seat.facing, np.outer(excess * (excess > 0.04), [1, 0]))
    return feet


def _gather(start: Array, ready: Array) -> Motion:
    """Sits forward into the pose `ready`, stepping the feet to its places."""
    stray = np.flatnonzero((start != ready)[pose.FOOT_PLACE].any(1))
    motion = _footed(np.tile(ready, (len(timeline(max(0.55 * len(stray), 0.8))), 1)))
    motion.poses[:, pose.FOOT_PLACE] = start[pose.FOOT_PLACE]
    for order, side in enumerate(stray.tolist()):
        shift_foot(motion, side, 0.55 * order, 0.55 * order + 0.53, ready[pose.FOOT_PLACE[side]])
    return finished(start, motion)


def sit_forward(
    model: MotionModel, start: Array, seat: Seat, expression: Expression, rng: np.random.Generator
) -> Motion:
    """Back to the pose of having just sat down."""
    landed = _transfer(model, Action.SIT_DOWN, expression, rng)[-2:]
    return _gather(start, _sat_back(_fitted(landed, seat, _gathered(start, seat)), seat)[0])


def stand_up(model: MotionModel, start: Array, seat: Seat, expression: Expression, rng: np.random.Generator) -> Motion:
    feet = _gathered(start, seat)
    poses = _fitted(_transfer(model, Action.STAND_UP, expression, rng), seat, feet)
    times = np.arange(len(poses)) / body.FPS
    poses += during(times, times[-1] - 0.8, times[-1]) * (at_ease(model, feet, expression, rng) - poses[-1])
    if seat.standoff or ((feet == start[pose.FOOT_PLACE]).all() and abs(start[_PITCH] - poses[0, _PITCH]) < 0.25):
        return finished(start, _footed(poses))
    gathering = _gather(start, poses[0])
    return chained(gathering, finished(gathering.poses[-1], _footed(poses)))


def swivel(start: Array, seat: Seat, facing: float) -> Motion:
    """Turns on the seat until facing this yaw, walking the feet around it."""
    turn = float(wrap(facing - pose.stance(start)[2]))
    leading, times = int(turn < 0), timeline(4 * _SWIVEL_STEP + 0.6)
    motion, pivot = Motion.on_both_feet(np.tile(start, (len(times), 1))), np.r_[seat.point[:2], pose.stance(start)[2]]
    for step in range(4):
        side, share = (leading + step) % 2, (step // 2 + 1) / 2
        ahead = feet_ahead(seat.point[2]) + 0.09 * (share < 1)  # around the chair's leg
        feet = stance_at(placed(pivot + np.array([0, 0, share * turn]), [ahead, 0, 0]))
        shift_foot(motion, side, 0.3 + step * _SWIVEL_STEP, 0.27 + (step + 1) * _SWIVEL_STEP, feet[side])
    turning = ease((times - 0.3) / (4 * _SWIVEL_STEP))
    motion.poses[:, pose.YAW] += turning * (pivot[2] + turn - start[pose.YAW])
    motion.poses[:, _PITCH] += during(times, 0, 0.7)[:, 0] * (_USUAL_PITCH - start[_PITCH])
    motion.poses[:, pose.PLACE[:2]] += during(times, 0, 0.7) * (seat.point[:2] - start[pose.PLACE[:2]])
    return finished(start, motion)


def pelvis_target(seat: Seat, seated: Array) -> Array:
    """Where the pelvis of these seated poses should be: over the seat, by its own radius."""
    rolled = body.PELVIS_RADIUS * (np.median(seated[:, _PITCH]) - _USUAL_PITCH)
    return point_from(seat.place, [rolled, 0, seat.point[2] + body.PELVIS_RADIUS])
