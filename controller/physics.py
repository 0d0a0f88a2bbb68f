"""All that the state machine asks of a simulator: a batch of worlds to step, read, save and restore."""

from collections.abc import Sequence

import mujoco
import numpy as np

from .arrays import Array
from .body import SUBSTEPS

_STATE = mujoco.mjtState.mjSTATE_INTEGRATION


class Physics:
    """MuJoCo on the CPU. Each world has its own model."""

    def __init__(self, models: Sequence[mujoco.MjModel]) -> None:
        self.models = list(models)
        self._data = [mujoco.MjData(model) for model in models]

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

    def save(self, world: int) -> Array:
        state = np.empty(mujoco.mj_stateSize(self.models[world], _STATE))
        mujoco.mj_getState(self.models[world], self._data[world], state, _STATE)
        return state

    def restore(self, world: int, state: Array) -> None:
        mujoco.mj_setState(self.models[world], self._data[world], state, _STATE)
