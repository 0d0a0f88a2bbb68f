"""How well a frame was tracked, and whether it counts as a fall."""

import numpy as np

from ..controller.arrays import Array, Records
from ..controller.body import FEET, FPS, SOLE_HALF_WIDTH
from ..controller.kinematics import COM, FINGERS, HEELS, SKULL, TOES
from ..controller.quaternion import Vec, add, compiled, cross, inverse, mul, norm, quat, rotation_vector, sub, vec

_MEASURED = ("pose", "root", "turn", "velocity", "feet", "soles", "height", "aim", "slip", "shake", "load")
ERRORS = np.dtype([(name, "f8") for name in _MEASURED])
# An error of one scale earns 1/e of its weight. Units are metres, radians and seconds.
_TERMS = (
    ("pose", 0.05, 0.20),
    ("root", 0.12, 0.12),
    ("root", 0.03, 0.06),
    ("turn", 0.25, 0.09),
    ("velocity", 0.30, 0.06),
    ("feet", 0.07, 0.07),
    ("soles", 0.18, 0.12),  # or it learns to stand on the edges of its feet
    ("slip", 0.05, 0.18),
    ("shake", 6.0, 0.10),
)
_LIMITS = {"pose": 0.2, "root": 0.6, "turn": 1.0, "height": 0.3, "load": 0.3}
_FIDGETING = 0.05  # the cost of a change of action [1 / rad^2]
_TOUCHING = 0.004  # a corner of a sole this low is on the floor [m]


def rewards(errors: Array, action_change: Array) -> Array:
    tracking = sum(weight * np.exp(-errors[name] / scale) for name, scale, weight in _TERMS)
    hands = 0.6 + 0.4 * np.exp(-errors["load"] / 0.1 - errors["aim"] / 0.04)
    return tracking * hands - _FIDGETING * np.minimum((action_change**2).sum(1), 4)


def fallen(errors: Array) -> Array:
    return ~np.all([errors[name] < limit for name, limit in _LIMITS.items()], 0)


@compiled
def _across(points: Array, side: int) -> Vec:
    """The unit vector from one edge of a sole to the other."""
    heel = vec(points[HEELS[side]])
    normal = cross(sub(vec(points[FEET[side]]), heel), sub(vec(points[TOES[side]]), heel))
    return add((0.0, 0.0, 0.0), normal, 1 / norm(normal))


@compiled
def measure(frames: Records, rows: Array, qpos: Array, trail: Array, load: Array, errors: Records) -> None:
    """`trail` holds the simulated points of this frame and the two before, and `rows` those frames of the reference."""
    for world in range(len(rows)):
        wanted, error = frames[rows[world, 0]], errors[world]
        goal, goal_before, goal_earlier = wanted.points, frames[rows[world, 1]].points, frames[rows[world, 2]].points
        now, before, earlier = trail[0, world], trail[1, world], trail[2, world]
        drift = sub(vec(goal[0]), vec(now[0]))
        error.root, error.pose, error.shake, error.feet, error.slip, error.aim = norm(drift), 0, 0, 0, 0, 0
        for point in range(COM):
            miss = sub(vec(goal[point]), vec(now[point]))
            miss_before, miss_earlier = (
                sub(vec(goal_before[point]), vec(before[point])),
                sub(vec(goal_earlier[point]), vec(earlier[point])),
            )
            error.pose += norm(sub(miss, drift)) / COM
            error.shake += norm(add(add(miss, miss_earlier, 1.0), miss_before, -2.0)) * FPS**2 / COM
        error.turn = norm(rotation_vector(mul(quat(wanted.qpos[3:]), inverse(quat(qpos[world, 3:])))))
        error.velocity = FPS * norm(
            sub(sub(vec(goal[COM]), vec(goal_before[COM])), sub(vec(now[COM]), vec(before[COM])))
        )
        error.height = max(abs(drift[2]), abs(goal[SKULL, 2] - now[SKULL, 2]))
        error.load = norm(sub(vec(wanted.load_position), vec(load[world]))) if wanted.load_mass > 0 else 0.0
        error.soles = 0
        for side in range(2):
            across, across_before = _across(now, side), _across(before, side)
            error.soles += norm(sub(across, _across(goal, side))) / 2
            error.aim += wanted.aim[side] * norm(sub(vec(goal[FINGERS[side]]), vec(now[FINGERS[side]])))
            for end in (TOES[side], HEELS[side]):
                error.feet += norm(sub(vec(goal[end]), vec(now[end]))) / 4
                for edge in (-SOLE_HALF_WIDTH, SOLE_HALF_WIDTH):
                    corner, was = add(vec(now[end]), across, edge), add(vec(before[end]), across_before, edge)
                    if min(corner[2], was[2]) < _TOUCHING and corner[2] < 2 * _TOUCHING:
                        error.slip += FPS * np.hypot(corner[0] - was[0], corner[1] - was[1]) / 8
