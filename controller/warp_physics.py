"""Physics on MuJoCo Warp, in single precision. The host keeps the state, and lends it to the device for each step."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import cast

import mujoco
import mujoco_warp
import numpy as np
import warp

from .arrays import Array
from .body import SUBSTEPS
from .physics import Physics

ADVANCED = ("qpos", "qvel", "qacc_warmstart")
_CONTACTS, _ROWS = 64, 4  # room for each world at first; and constraint rows for each contact
_Overflow = mujoco_warp.OverflowType
_CRAMPED = _Overflow.NEFC | _Overflow.NJMAX_NNZ | _Overflow.BROADPHASE | _Overflow.NARROWPHASE | _Overflow.CCD


def can_vary(field: str) -> bool:
    """Whether a field of the model may differ between worlds."""
    kind = mujoco_warp.Model.__dataclass_fields__.get(field)
    return bool(kind) and getattr(kind.type, "shape", ())[:1] == ("*",)


class Copies:
    """Worlds that share a model, but for its `varied` fields."""

    def __init__(self, model: mujoco.MjModel, worlds: int, device: str, varied: Sequence[str]) -> None:
        warp.config.log_level = warp.LOG_WARNING  # or its banner goes to stdout
        self._host, self._worlds, self._device = copy(model), worlds, device
        # Whether a body sleeps is state that the host doesn't hold. Awake, it only costs more.
        self._host.opt.enableflags &= ~mujoco.mjtEnableBit.mjENBL_SLEEP.value
        self._host.tree_sleep_policy = mujoco.mjtSleepPolicy.mjSLEEP_AUTO_NEVER.value
        # Boxes then meet as they do in MuJoCo. By Warp's default, a carried one is 0.3 mm a step off.
        self._host.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_NATIVECCD.value
        self._host.opt.disableflags &= ~mujoco.mjtDisableBit.mjDSBL_MIDPHASE.value  # it has none to disable
        with warp.ScopedDevice(device):
            self._model = mujoco_warp.put_model(self._host, dict.fromkeys(varied, worlds))
        self._model.opt.warn_overflow = 0
        self._make_room(_CONTACTS)

    def _make_room(self, contacts: int) -> None:
        with warp.ScopedDevice(self._device):
            self._room = contacts
            self._data = mujoco_warp.make_data(self._host, self._worlds, nconmax=contacts, njmax=_ROWS * contacts)
            mujoco_warp.step(self._model, self._data)  # compiles, which can't be done while recording
            with warp.ScopedCapture() as recording:
                for _ in range(SUBSTEPS):
                    mujoco_warp.step(self._model, self._data)
            self._step = cast(warp.Graph, recording.graph)

    def vary(self, fields: Mapping[str, Array]) -> None:
        _send(self._model, fields)

    def step(self, state: Mapping[str, Array]) -> None:
        """One control step from this state. One that had more contacts than there was room for is taken again."""
        _send(self._data, state)
        self._data.overflow.zero_()
        warp.capture_launch(self._step)
        if (self["overflow"] & _CRAMPED).any():
            self._make_room(2 * self._room)
            self.step(state)

    def __getitem__(self, field: str) -> Array:
        return getattr(self._data, field).numpy()

    def touching(self) -> list[Array]:
        """For each world, the pairs of geoms."""
        count, contact = self["nacon"][0], self._data.contact
        worlds, pairs = contact.worldid.numpy()[:count], contact.geom.numpy()[:count]
        ends = np.bincount(worlds, minlength=self._worlds).cumsum()
        return np.split(pairs[worlds.argsort(kind="stable")], ends[:-1])


def _send(holder: object, fields: Mapping[str, Array]) -> None:
    for name, values in fields.items():
        if values.size:
            array = getattr(holder, name)
            array.assign(values.reshape(array.shape + getattr(array.dtype, "_shape_", ())))


class WarpPhysics(Physics):
    """Worlds that were given the same model are stepped in one launch."""

    def __init__(self, models: Sequence[mujoco.MjModel], device: str) -> None:
        super().__init__(models)
        alike: dict[int, list[int]] = {}
        for world, model in enumerate(models):
            alike.setdefault(id(model), []).append(world)
        self._groups = [(own, Copies(models[own[0]], len(own), device, ["eq_data"])) for own in alike.values()]
        self._touching = [np.zeros((0, 2), int)] * len(models)

    def step(self, worlds: Array, targets: Array) -> None:
        for world, ctrl in zip(worlds, targets):
            self._data[world].ctrl = ctrl
        moving = set(worlds.tolist())
        for own, copies in self._groups:
            if moving.isdisjoint(own):
                continue
            copies.vary({"eq_data": np.array([self.models[world].eq_data for world in own])})
            names = *ADVANCED, "ctrl", "eq_active", "xfrc_applied"
            copies.step({name: np.array([getattr(self._data[world], name) for world in own]) for name in names})
            for world, pairs, *state in zip(own, copies.touching(), *(copies[name] for name in ADVANCED)):
                if world in moving:
                    data, self._touching[world] = self._data[world], pairs
                    data.qpos, data.qvel, data.qacc_warmstart = state

    def contacts(self, world: int) -> Array:
        return self.models[world].geom_bodyid[self._touching[world]]
