"""All that the state machine asks of a simulator: a batch of worlds to step, read, save and restore."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import mujoco
import numpy as np

from .arrays import Array
from .body import SUBSTEPS

_STATE = mujoco.mjtState.mjSTATE_INTEGRATION


class Grip(NamedTuple):
    weld: int
    data: Array  # its row of MuJoCo's eq_data


class Physics:
    """MuJoCo on the CPU. Each world has its own model."""

    def __init__(self, models: Sequence[mujoco.MjModel]) -> None:
        self.models = [copy(model) if model.neq else model for model in models]  # a grip changes the model
        self._data = [mujoco.MjData(model) for model in self.models]

    def step(self, worlds: Array, targets: Array) -> None:
        """One control step."""
        for world, ctrl in zip(worlds, targets):
            self._data[world].ctrl = ctrl
            mujoco.mj_step(self.models[world], self._data[world], SUBSTEPS)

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

    def save(self, world: int) -> Array:
        state = np.empty(mujoco.mj_stateSize(self.models[world], _STATE))
        mujoco.mj_getState(self.models[world], self._data[world], state, _STATE)
        return state

    def restore(self, world: int, state: Array) -> None:
        mujoco.mj_setState(self.models[world], self._data[world], state, _STATE)
