"""What the tracking policy sees and may do, and how both look in a mirror. Every shipped weight depends on this."""

from typing import NamedTuple

import numpy as np

from . import body
from .arrays import Array, Records
from .body import DOFS, FEET, FIRST_DOF, FIRST_QPOS, FPS, ROOT_QVEL
from .heightmap import GRID, sense_heights
from .kinematics import COM, FINGERS, HEELS, SKULL, TOES
from .quaternion import Quat, Vec, compiled, inverse, mul, quat, rotate, rotation_vector, sub, vec
from .reference import LOOKAHEAD


class Mirror(NamedTuple):
    """The mirror image of `x` is `x[order] * sign`."""

    order: list[int]
    sign: list[int]

    @classmethod
    def of_servos(cls, servos: list[tuple[int, int]]) -> "Mirror":
        """Each is a segment and an axis of its joint."""
        order = [servos.index((body.INDEX[body.twin(body.SEGMENTS[part].name)], axis)) for part, axis in servos]
        return cls(order, [1 if DOFS[part] == 1 or axis == 1 else -1 for part, axis in servos])

    @classmethod
    def joined(cls, parts: list["Mirror"]) -> "Mirror":
        starts = np.cumsum([0, *(len(part.order) for part in parts)])
        order = [int(start + i) for part, start in zip(parts, starts) for i in part.order]
        return cls(order, [sign for part in parts for sign in part.sign])


_DRIVEN_PARTS = [
    body.CHEST,
    *body.ARMS,
    *body.FOREARMS,
    *body.THIGHS,
    *body.SHINS,
    *FEET,
]  # head and wrists only follow
_DRIVEN = [(part, axis) for part in _DRIVEN_PARTS for axis in range(DOFS[part])]
DRIVEN = np.array([FIRST_DOF[part] + axis for part, axis in _DRIVEN])  # the servos that an action adds to
ACTION_SCALE = np.array([0.075 if part in (*body.ARMS, *body.FOREARMS) else 0.25 for part, _ in _DRIVEN])  # [rad]
ACTION_MIRROR = Mirror.of_servos(_DRIVEN)
ACTIONS = len(DRIVEN)

NUMBER, PAIR = Mirror([0], [1]), Mirror([1, 0], [1, 1])
VECTOR, AXIAL = Mirror([0, 1, 2], [1, -1, 1]), Mirror([0, 1, 2], [-1, 1, -1])
VECTORS = Mirror([3, 4, 5, 0, 1, 2], [1, -1, 1] * 2)
HEIGHTMAP_ROWS = [Mirror(list(range(GRID))[::-1], [1] * GRID)] * GRID
_WATCHED = np.array([COM, SKULL, *FINGERS, *TOES, *HEELS])
_WATCHED_MIRROR = [VECTOR, VECTOR, VECTORS, VECTORS, VECTORS]
_SOLE_ENDS = np.r_[TOES, HEELS]

# In the order that `observe` writes them. Vectors are in the frame of the pelvis's heading, unless they are its own.
_BLOCKS = {
    "height, up, velocity and spin of the pelvis": [NUMBER, VECTOR, VECTOR, AXIAL],
    "errors of its position, orientation, velocity and spin": [VECTOR, AXIAL, VECTOR, AXIAL],
    "velocity of the centre of mass, and its error": [VECTOR, VECTOR],
    "joint angles, errors, velocities and last action": [ACTION_MIRROR] * 4,
    "extremities from the pelvis, and their errors": _WATCHED_MIRROR * 2,
    "heights of toes and heels; planted feet; aimed hands": [PAIR] * 4,
    "pelvis, head, turn, ankles and planted feet to come": [VECTOR, VECTOR, AXIAL, VECTORS, PAIR] * 3,
    "held object: position, error, up, half size, mass, grip": [VECTOR] * 3 + [NUMBER] * 5,
    "heightmap": HEIGHTMAP_ROWS,
}
OBSERVATION_MIRROR = Mirror.joined([part for block in _BLOCKS.values() for part in block])
OBSERVATIONS = len(OBSERVATION_MIRROR.order)
HEIGHTMAP = slice(-GRID * GRID, None)
_SEEN_FRAMES = len(LOOKAHEAD)


@compiled
def joint_errors(qpos: Array, wanted: Array, angles: Array, errors: Array) -> None:
    """Each servo's angle, and the turn about its own axis that would bring it to the `wanted` configuration."""
    for part in range(1, len(DOFS)):
        at, dof = FIRST_QPOS[part], FIRST_DOF[part]
        if DOFS[part] == 3:
            joint = quat(qpos[at:])
            angles[dof], angles[dof + 1], angles[dof + 2] = rotation_vector(joint)
            errors[dof], errors[dof + 1], errors[dof + 2] = rotation_vector(mul(inverse(joint), quat(wanted[at:])))
        else:
            angles[dof], errors[dof] = qpos[at], wanted[at] - qpos[at]


@compiled
def _put(out: Array, at: int, frame: Quat, vector: Vec, limit: float) -> int:
    x, y, z = rotate(frame, vector)
    out[at], out[at + 1], out[at + 2] = (
        min(max(x, -limit), limit),
        min(max(y, -limit), limit),
        min(max(z, -limit), limit),
    )
    return at + 3


@compiled
def observe(
    frames: Records,
    rows: Array,
    qpos: Array,
    qvel: Array,
    points: Array,
    last_centre: Array,
    angles: Array,
    errors: Array,
    action: Array,
    load: Array,
    heights: Array,
    origin: Array,
    out: Array,
) -> None:
    """One world's observation. `rows` are its `LOOKAHEAD` in `frames`, and `load` the free joint of the held object."""
    now, following, far, own = frames[rows[0]], frames[rows[1]], 100.0, (1.0, 0.0, 0.0, 0.0)
    root, wanted_root = vec(qpos), vec(now.qpos)
    turn, wanted_turn = quat(qpos[3:]), quat(now.qpos[3:])
    left = rotate(turn, (0.0, 1.0, 0.0))
    yaw = np.arctan2(-left[0], left[1])
    ego = (np.cos(yaw / 2), 0.0, 0.0, -np.sin(yaw / 2))

    out[0] = root[2]
    at = _put(out, 1, inverse(turn), (0.0, 0.0, 1.0), far)
    at = _put(out, at, ego, vec(qvel), far)
    at = _put(out, at, own, vec(qvel[3:]), far)

    at = _put(out, at, ego, sub(wanted_root, root), 0.4)
    at = _put(out, at, ego, rotation_vector(mul(wanted_turn, inverse(turn))), far)
    at = _put(out, at, ego, sub(vec(now.qvel), vec(qvel)), far)
    at = _put(out, at, own, sub(vec(now.qvel[3:]), vec(qvel[3:])), far)

    step = sub(vec(points[COM]), vec(last_centre))
    at = _put(out, at, ego, step, 10 / FPS)
    at = _put(out, at, ego, sub(sub(vec(following.points[COM]), vec(now.points[COM])), step), 10 / FPS)

    for i in range(ACTIONS):
        out[at + i], out[at + ACTIONS + i] = angles[DRIVEN[i]], errors[DRIVEN[i]]
        out[at + 2 * ACTIONS + i], out[at + 3 * ACTIONS + i] = qvel[ROOT_QVEL + DRIVEN[i]], action[i]
    at += 4 * ACTIONS

    for point in _WATCHED:
        at = _put(out, at, ego, sub(vec(points[point]), root), far)
    for point in _WATCHED:
        at = _put(out, at, ego, sub(sub(vec(now.points[point]), wanted_root), sub(vec(points[point]), root)), far)

    for i in range(4):
        out[at + i] = min(points[_SOLE_ENDS[i], 2], 0.06)
    out[at + 4], out[at + 5], out[at + 6], out[at + 7] = (
        following.planted[0],
        following.planted[1],
        now.aim[0],
        now.aim[1],
    )
    at += 8

    for ahead in range(2, _SEEN_FRAMES):
        later = frames[rows[ahead]]
        later_root = vec(later.qpos)
        at = _put(out, at, ego, sub(later_root, wanted_root), far)
        at = _put(out, at, ego, sub(vec(later.points[SKULL]), later_root), far)
        at = _put(out, at, ego, rotation_vector(mul(quat(later.qpos[3:]), inverse(wanted_turn))), far)
        for foot in FEET:
            at = _put(out, at, ego, sub(vec(later.points[foot]), later_root), far)
        out[at], out[at + 1] = later.planted[0], later.planted[1]
        at += 2

    present = 1.0 if now.load_mass > 0 else 0.0
    at = _put(out, at, ego, sub(vec(load), root), present)
    at = _put(out, at, ego, sub(vec(now.load_position), vec(load)), 0.3 * present)
    at = _put(out, at, ego, rotate(quat(load[3:]), (0.0, 0.0, 1.0)), present)
    at = _put(out, at, own, vec(now.load_half_size), present)
    out[at], out[at + 1] = now.load_mass * now.load_grip, now.load_grip

    sense_heights(heights, origin, root[0], root[1], yaw, out[at + 2 :])
