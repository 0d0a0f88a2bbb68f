"""Many characters following a rehearsal. Apart from shoves, the only forces are joint torques, gravity and contacts."""

from typing import Any
from xml.etree.ElementTree import SubElement, tostring

import mujoco
import numpy as np
from mujoco.batch import Batch
from scipy.spatial.transform import Rotation

from ..controller import body, boxes, mjcf
from ..controller.arrays import UP, Array, yaw_quaternion
from ..controller.body import FPS, NQ, NV
from ..controller.devices import CPU, Device
from ..controller.heightmap import Reliefs
from ..controller.kinematics import COM, POINTS, SKULL
from ..controller.observation import ACTION_SCALE
from ..controller.reference import LOOKAHEAD
from ..controller.tracker import Tracker
from .rehearsal import MOTIONS, PARTS, Rehearsal
from .rewards import ERRORS, fallen, measure, rewards

_PARKED = 1e5  # the height from which the parcel falls, out of the way, in episodes without one [m]
_CRASH = 8 * body.GRAVITY * body.MASS.sum()  # a contact force that ends an episode [N]
_RECUMBENT, _ASTRAY = 0.18, 0.035  # the most that a lying head is above the pelvis; and the spread of such starts [m]
_HEFT = 0.06  # the most by which the body is lighter or heavier, as a share
_UNTANGLING = 5  # frames that a start gets for pushing its limbs out of the furniture
_WALKS, _OFTENER, _HARDER = [MOTIONS.index("walk")], 3.0, 1.7
_HISTORY = np.arange(3)


def _model(pieces: int) -> mujoco.MjModel:
    stage = mjcf.empty_stage()
    # One body touches things, so islands gain nothing; and the midphase's boxes wouldn't follow resized furniture.
    SubElement(stage.root[0], "flag", island="disable", midphase="disable")
    for _ in range(pieces):
        SubElement(SubElement(stage.world, "body", mocap="true"), "geom", mjcf.FURNITURE, type="box", size="1 1 1")
    parcel = SubElement(stage.world, "body")
    SubElement(parcel, "freejoint")
    SubElement(parcel, "geom", mjcf.LOOSE, type="box", size="0.1 0.12 0.14", mass="3")
    return mujoco.MjModel.from_xml_string(tostring(stage.root, "unicode"))


def _batch(pieces: int, worlds: int, device: Device) -> Any:
    if not device.warp:
        return Batch(_model(pieces), worlds, 1)
    from .warp_batch import WarpBatch

    return WarpBatch(_model(pieces), worlds, device.warp)


class Environment:
    action_scale = ACTION_SCALE

    def __init__(self, rehearsal: Rehearsal, worlds: int, rng: np.random.Generator, device: Device = CPU) -> None:
        self.rehearsal, self.rng, self.worlds = rehearsal, rng, np.arange(worlds)
        self.first = np.searchsorted(rehearsal.episode, rehearsal.episode)  # of each frame's episode
        self.last = np.searchsorted(rehearsal.episode, rehearsal.episode, "right") - 1
        self.physics = _batch(rehearsal.furniture.shape[1], worlds, device)
        self._soles = [self.physics.model.body(body.body_name(f"{side}_foot")).geomadr[0] for side in body.SIDES]
        self._segments = [self.physics.model.body(body.body_name(name)).id for name in body.INDEX]
        self._contact_force = self.physics.bind("qfrc_constraint")[:, :3]  # the sum of all on the body
        self.tracker = Tracker(worlds, Reliefs(rehearsal.heights, rehearsal.origins))
        self.frame, self.errors = np.zeros(worlds, np.int64), np.zeros(worlds, ERRORS)
        self.age = np.zeros(worlds, np.int64)  # frames since the last reset
        self.trail = np.zeros((len(_HISTORY), worlds, POINTS, 3))

    @property
    def observations(self) -> Array:
        return self.tracker.observations

    def reset(self, worlds: Array, rows: Array) -> None:
        """Starts worlds in the state of these frames."""
        physics, frames = self.physics, self.rehearsal.frames
        now, episodes = frames.take(rows), self.rehearsal.episode[rows]
        self._furnish(worlds, self.rehearsal.furniture[episodes], now)
        loaded = now["load_mass"][:, None] > 0
        load = np.c_[np.where(loaded, now["load_position"], [0, 0, _PARKED]), yaw_quaternion(now["load_yaw"])]
        load_velocity = (frames["load_position"][rows + 1] - now["load_position"]) * FPS
        physics.qpos[worlds] = np.c_[now["qpos"], load]
        # After lying down, turning over or tipping onto a high bed, one is seldom quite where the reference is.
        lying = now["points"][:, SKULL, 2] - now["qpos"][:, 2] < _RECUMBENT
        lying |= (self.rehearsal.label[rows] == MOTIONS.index("lie") * PARTS) & ~now["planted"].any(1)
        physics.qpos[worlds, :2] += lying[:, None] * self.rng.normal(0, _ASTRAY, (len(rows), 2))
        physics.qvel[worlds] = np.c_[now["qvel"], load_velocity, np.zeros((len(rows), 3))]
        physics.qacc_warmstart[worlds] = self.age[worlds] = 0
        self.frame[worlds], self.tracker.room[worlds], self.tracker.action[worlds] = rows, episodes, 0
        self.trail[:, worlds] = frames["points"][self._history(rows).T]
        self.trail[:, worlds] += (physics.qpos[worlds, :3] - now["qpos"][:, :3])[:, None]
        self.tracker.centre[worlds] = self.trail[1, worlds, COM]
        self._sense(worlds)

    def _furnish(self, worlds: Array, furniture: Array, now: Array) -> None:
        physics, loaded, first = self.physics, now["load_mass"] > 0, -furniture.shape[1] - 1  # the last geoms
        physics.mocap_pos[worlds] = furniture[..., boxes.CENTRE]
        physics.mocap_quat[worlds] = yaw_quaternion(furniture[..., boxes.YAW])
        half = np.concatenate([furniture[..., boxes.HALF], np.maximum(now["load_half_size"], 0.05)[:, None]], 1)
        physics.expand("geom_size")[worlds, first:] = half
        physics.expand("geom_aabb")[worlds, first:] = np.concatenate([np.zeros_like(half), half], -1)
        physics.expand("geom_rbound")[worlds, first:] = np.linalg.norm(half, axis=-1)
        physics.expand("geom_friction")[worlds[:, None], self._soles, 0] = self.rng.uniform(0.95, 1.3, (len(worlds), 1))
        physics.expand("geom_friction")[worlds, first:-1, 0] = self.rng.uniform(0.4, 0.6, (len(worlds), 1))
        build = self.rng.uniform(1 - _HEFT, 1 + _HEFT, (len(worlds), 1))
        for name in ("body_mass", "body_inertia"):
            own = getattr(physics.model, name)[self._segments]
            physics.expand(name)[worlds[:, None], self._segments] = (own.T[..., None] * build.T).T
        if loaded.any():
            mass, square = now["load_mass"][loaded], half[loaded, -1] ** 2
            physics.expand("body_mass")[worlds[loaded], -1] = mass
            physics.expand("body_inertia")[worlds[loaded], -1] = (
                mass[:, None] * (square.sum(1, keepdims=True) - square) / 3
            )
        physics.set_const(worlds)

    def shove(self, spread: float, rate: float) -> None:
        """At random, `rate` times a second, by a speed with this `spread`. Walkers are tipped, harder and oftener."""
        walking = np.isin(self.rehearsal.label[self.frame] // PARTS, _WALKS)
        shoved = np.flatnonzero(self.rng.random(len(walking)) < rate / FPS * np.where(walking, _OFTENER, 1))
        if spread and len(shoved):
            qpos, tipped = self.physics.qpos[shoved], walking[shoved, None]
            velocity = self.rng.normal(0, spread, (len(shoved), 3)) * [1, 1, 0] * np.where(tipped, _HARDER, 1)
            spin = tipped * np.cross(UP, velocity) / qpos[:, 2:3]  # about the feet, as by a push on the chest
            own_spin = Rotation.from_quat(qpos[:, 3:7], scalar_first=True).inv().apply(spin)
            self.physics.qvel[shoved, :6] += np.c_[velocity, own_spin]

    def step(self, action: Array) -> tuple[Array, Array, Array]:
        """Returns each world's reward, whether it fell, and whether its episode ended."""
        change = action - self.tracker.action
        self.physics.ctrl[:] = self.tracker.targets(self.worlds, action)
        self.physics.step(nstep=body.SUBSTEPS)
        self.frame = np.minimum(self.frame + 1, self.last[self.frame])
        self.trail[2], self.trail[1] = self.trail[1], self.trail[0]
        self.trail[0] = self._sense(self.worlds)
        qpos = self.physics.qpos
        measure(self.rehearsal.frames, self._history(self.frame), qpos, self.trail, qpos[:, NQ:], self.errors)
        self.age += 1
        return rewards(self.errors, change), fallen(self.errors) | self._crashed(), self.frame == self.last[self.frame]

    def _crashed(self) -> Array:
        return (np.linalg.norm(self._contact_force, axis=1) > _CRASH) & (self.age > _UNTANGLING)

    def _history(self, rows: Array) -> Array:
        return np.maximum(rows[:, None] - _HISTORY, self.first[rows, None])

    def _sense(self, worlds: Array) -> Array:
        frame, qpos = self.frame[worlds], self.physics.qpos[worlds]
        rows = np.minimum(frame[:, None] + LOOKAHEAD, self.rehearsal.motion_end[frame, None])
        return self.tracker.sense(
            worlds, self.rehearsal.frames, rows, qpos[:, :NQ], self.physics.qvel[worlds, :NV], qpos[:, NQ:]
        )
