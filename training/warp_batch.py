"""MuJoCo's batch of simulations, stepped by MuJoCo Warp."""

from functools import cached_property

import mujoco
import numpy as np
from mujoco.batch import MODEL_FIELDS, Batch

from ..controller.arrays import Array
from ..controller.body import SUBSTEPS
from ..controller.warp_physics import ADVANCED, Copies, can_vary

_FORCE = "qfrc_constraint"


class WarpBatch(Batch):
    """The host still holds the state, and works out what follows from a change of masses or sizes."""

    def __init__(self, model: mujoco.MjModel, worlds: int, device: str) -> None:
        super().__init__(model, worlds, 1)
        self._device, self._force = device, np.zeros((worlds, model.nv))

    @cached_property
    def _varied(self) -> dict[str, Array]:
        """Whatever has been expanded by the first step."""
        return {name: values for name in filter(can_vary, MODEL_FIELDS) if (values := self.expanded(name)) is not None}

    @cached_property
    def _copies(self) -> Copies:
        return Copies(self.model, len(self._force), self._device, list(self._varied))

    def bind(self, name: str) -> Array:
        return self._force if name == _FORCE else super().bind(name)

    def step(self, nstep: int) -> None:
        self._copies.vary(self._varied)
        for _ in range(nstep // SUBSTEPS):
            self._copies.step({name: self.bind(name) for name in (*ADVANCED, "ctrl", "mocap_pos", "mocap_quat")})
            for name in (*ADVANCED, _FORCE):
                self.bind(name)[:] = self._copies[name]
