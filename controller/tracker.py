"""Turns a reference and the simulated state into servo targets, for a batch of worlds.

A target is the reference's next angle, plus what the arms need to bear themselves and press, plus the policy's action.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from . import body
from .arrays import Array, Records
from .body import ARMS, CENTRE, DOFS, FIRST_DOF, MASS, NU, PALM, ROOT_QVEL, SERVO_LAG, STIFFNESS
from .heightmap import Reliefs
from .kinematics import COM, FINGERS, located
from .network import Perceptron, weights
from .observation import ACTION_SCALE, ACTIONS, DRIVEN, OBSERVATIONS, joint_errors, observe
from .packed_network import PackedNetwork
from .quaternion import add, compiled, cross, inverse, norm, quat, rotate, sub, vec

CLIP = 6.0  # of standardised observations
_GRAVITY = body.GRAVITY
_AIM_STIFFNESS, _AIM_FORCE = 700.0, 30.0  # of the servo on an aimed hand [N / m], and its most [N]


class Policy:
    """Observations in, actions [rad] out."""

    def __init__(self, path: Path, action_scale: Array = ACTION_SCALE) -> None:
        tensors = load_file(path)
        self.path, self._action_scale = path, action_scale
        self._parts = Perceptron.named("actor", tensors), tensors["mean"], tensors["scale"], CLIP
        self._actor = PackedNetwork(*self._parts)
        self._elsewhere: dict[str, Callable[[Array], Array]] = {}

    def __call__(self, observations: Array) -> Array:
        return self._actor(observations) * self._action_scale

    def on(self, device: str) -> Callable[[Array], Array]:
        """The same policy, run by torch."""
        if device not in self._elsewhere:
            from .torch_network import TorchNetwork

            actor = TorchNetwork(*self._parts, device)
            self._elsewhere[device] = lambda observations: actor(observations) * self._action_scale
        return self._elsewhere[device]


@cache
def tracking_policy() -> Policy:
    return Policy(weights("tracker"))


class Tracker:
    """Call `sense`, choose actions from `observations`, then send `targets` to the physics."""

    def __init__(self, worlds: int, reliefs: Reliefs) -> None:
        self.reliefs = reliefs
        self.room = np.zeros(worlds, np.int64)  # each world's relief
        self.policies: dict[int, Policy] = {}  # of the worlds that now follow a skill with weights of its own
        self.action = np.zeros((worlds, ACTIONS))  # the last one
        self.centre = np.zeros((worlds, 3))  # of mass, when last sensed
        self.observations = np.zeros((worlds, OBSERVATIONS), np.float32)
        self._open_loop = np.zeros((worlds, NU))

    def sense(self, worlds: Array, frames: Array, rows: Array, qpos: Array, qvel: Array, load: Array) -> Array:
        """Observes these worlds, and returns their `kinematics` points.

        The other arguments have a row for each: its `LOOKAHEAD` in `frames`, the character's state, and the free joint
        of whatever its reference carries.
        """
        memory = self.room, self.centre, self.action, self.observations, self._open_loop
        rows, qpos, qvel, load = map(np.ascontiguousarray, (rows, qpos, qvel, load))
        return _sense(worlds, frames, rows, qpos, qvel, load, *self.reliefs, *memory)

    def targets(self, worlds: Array, action: Array) -> Array:
        return _targets(worlds, action, self.action, self._open_loop)


@compiled
def _targets(worlds: Array, action: Array, last_action: Array, open_loop: Array) -> Array:
    targets = np.empty((len(worlds), NU))
    for row, world in enumerate(worlds):
        for dof in range(NU):
            targets[row, dof] = open_loop[world, dof]
        for i, dof in enumerate(DRIVEN):
            last_action[world, i] = action[row, i]
            targets[row, dof] += action[row, i]
    return targets


@compiled
def _sense(
    worlds: Array,
    frames: Records,
    rows: Array,
    qpos: Array,
    qvel: Array,
    load: Array,
    heights: Array,
    origins: Array,
    rooms: Array,
    centres: Array,
    actions: Array,
    observations: Array,
    open_loop: Array,
) -> Array:
    (points, orientations), angles, errors = located(qpos[: len(worlds)]), np.empty(NU), np.empty(NU)
    for i, world in enumerate(worlds):
        now, following, room = frames[rows[i, 0]], frames[rows[i, 1]], rooms[world]
        joint_errors(qpos[i], following.qpos, angles, errors)
        state = qpos[i], qvel[i], points[i], centres[world], angles, errors, actions[world], load[i]
        observe(frames, rows[i], *state, heights[room], origins[room], observations[world])
        centres[world, 0], centres[world, 1], centres[world, 2] = vec(points[i, COM])
        for dof in range(NU):  # the lead cancels the passive damping along the reference
            open_loop[world, dof] = angles[dof] + errors[dof] + SERVO_LAG * now.qvel[ROOT_QVEL + dof]
        for side in range(2):
            miss = sub(vec(now.points[FINGERS[side]]), vec(points[i, FINGERS[side]]))
            pull = now.aim[side] * min(_AIM_STIFFNESS, _AIM_FORCE / (norm(miss) + 1e-9))
            _bear_arm(
                ARMS[side], points[i], orientations[i], add(vec(following.press[side]), miss, pull), open_loop[world]
            )
    return points


@compiled
def _bear_arm(arm: int, points: Array, orientations: Array, force: tuple[float, float, float], targets: Array) -> None:
    """Offsets an arm's targets by the torques that hold it up and exert `force` at the palm."""
    hand = arm + 2
    palm = add(vec(points[hand]), rotate(quat(orientations[hand]), vec(PALM)), 1.0)
    for joint in range(arm, hand + 1):
        torque = cross(sub(palm, vec(points[joint])), force)
        for part in range(joint, hand + 1):
            lever = add(
                sub(vec(points[part]), vec(points[joint])), rotate(quat(orientations[part]), vec(CENTRE[part])), 1.0
            )
            torque = add(torque, cross(lever, (0.0, 0.0, _GRAVITY)), MASS[part])
        local, dof = rotate(inverse(quat(orientations[joint])), torque), FIRST_DOF[joint]
        for axis in range(DOFS[joint]):
            targets[dof + axis] += local[axis if DOFS[joint] == 3 else 1] / STIFFNESS[dof]
