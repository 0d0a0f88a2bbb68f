"""All that the state machine asks of a simulator: a batch of worlds to step, read, save and restore."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import mujoco
import numpy as np

from .arrays import Array
from .body import SUBSTEPS, body_name
from .quaternion import compiled

_STATE = mujoco.mjtState.mjSTATE_INTEGRATION
_SURVEY_STEPS = 6  # between looks at what is near
_LEEWAY = 1.2  # more than anything moves in that time [m]
_LIMBS = 1.2  # from the pelvis, in plan [m]


class Grip(NamedTuple):
    weld: int
    data: Array  # its row of MuJoCo's eq_data


class _Vicinity:
    """In a big scene, leaves out of collision detection the bodies that nothing in motion could reach.

    They would make no contact, so the motion is exactly that of the whole model.
    """

    def __init__(self, model: mujoco.MjModel) -> None:
        self.model, self.steps = model, 0
        self.bits = model.body_contype.copy(), model.body_conaffinity.copy()
        self.pelvis = model.body("pelvis").id
        self.radii = np.zeros(model.nbody)
        np.maximum.at(self.radii, model.geom_bodyid, np.linalg.norm(model.geom_pos, axis=1) + model.geom_rbound)
        self.radii[0], self.radii[model.body_rootid == self.pelvis] = np.inf, np.inf
        self.roots = model.dof_bodyid[model.tree_dofadr]
        self.reaches = _LEEWAY + np.where(self.roots == self.pelvis, _LIMBS, self.radii[self.roots])

    def follow(self, data: mujoco.MjData) -> None:
        if self.steps % _SURVEY_STEPS == 0:
            near = _near(data.xpos, self.radii, data.tree_asleep, self.roots, self.reaches)
            self.model.body_contype, self.model.body_conaffinity = self.bits[0] * near, self.bits[1] * near
        self.steps += 1


@compiled
def _near(places: Array, radii: Array, asleep: Array, roots: Array, reaches: Array) -> Array:
    near = np.zeros(len(places), np.int32)
    for tree, root in enumerate(roots):
        for other in range(len(places) if asleep[tree] < 0 else 0):
            x, y = places[other, 0] - places[root, 0], places[other, 1] - places[root, 1]
            near[other] |= np.sqrt(x * x + y * y) - reaches[tree] < radii[other]
    return near


class Physics:
    """MuJoCo on the CPU. Each world has its own model."""

    def __init__(self, models: Sequence[mujoco.MjModel]) -> None:
        big = [bool(model.opt.enableflags & mujoco.mjtEnableBit.mjENBL_SLEEP.value) for model in models]
        # A grip changes the model, as does a vicinity.
        self.models = [copy(model) if model.neq or sleeps else model for model, sleeps in zip(models, big)]
        self._vicinities = [_Vicinity(model) if sleeps else None for model, sleeps in zip(self.models, big)]
        self._data = [mujoco.MjData(model) for model in self.models]

    def step(self, worlds: Array, targets: Array) -> None:
        """One control step."""
        for row, world in enumerate(worlds.tolist()):
            data = self._data[world]
            data.ctrl[:] = targets[row]
            if vicinity := self._vicinities[world]:
                vicinity.follow(data)
            mujoco.mj_step(self.models[world], data, SUBSTEPS)

    def qpos(self, world: int) -> Array:
        """A live view, as are `qvel` and `ctrl`."""
        return self._data[world].qpos

    def qvel(self, world: int) -> Array:
        return self._data[world].qvel

    def ctrl(self, world: int) -> Array:
        return self._data[world].ctrl

    def contacts(self, world: int) -> Array:
        """The pairs of bodies that touched in the last step."""
        return self.models[world].geom_bodyid[self._data[world].contact.geom]

    def hold(self, world: int, grip: Grip | None) -> None:
        """Makes this the only active weld."""
        self._data[world].eq_active[:] = False
        if grip:
            self._data[world].eq_active[grip.weld], self.models[world].eq_data[grip.weld] = True, grip.data

    def push(self, world: int, force: Array) -> None:
        """On the chest, until it is set to zero again [N]. It is for trials: no take holds one."""
        self._data[world].body(body_name("chest")).xfrc_applied[:3] = force

    def save(self, world: int) -> Array:
        state = np.empty(mujoco.mj_stateSize(self.models[world], _STATE))
        mujoco.mj_getState(self.models[world], self._data[world], state, _STATE)
        return state

    def restore(self, world: int, state: Array) -> None:
        model, data, vicinity = self.models[world], self._data[world], self._vicinities[world]
        if vicinity:
            mujoco.mj_resetData(model, data)  # back to sleep. What has moved wakes when its place is set.
        mujoco.mj_setState(model, data, state, _STATE)
        if vicinity:
            mujoco.mj_kinematics(model, data)
            vicinity.steps = 0
