"""One control step for a batch of worlds: sense, choose actions, and simulate."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from .arrays import Array
from .body import NQ, NV
from .devices import CPU, Device
from .heightmap import Reliefs
from .physics import Physics
from .reference import LOOKAHEAD
from .scene.model import scene_model
from .scene.scene import Scene
from .tracker import Policy, Tracker, tracking_policy

Wanted = tuple[Array, Array] | Array  # what a program yields


class Stepper:
    def __init__(self, scenes: Sequence[Scene], policy: Policy | None = None, device: Device = CPU) -> None:
        self.device, self.policy = device, policy or tracking_policy()
        models = [scene_model(scene).simulated for scene in scenes]
        if device.warp:
            from .warp_physics import WarpPhysics

            self.physics: Physics = WarpPhysics(models, device.warp)
        else:
            self.physics = Physics(models)
        rooms = list(dict.fromkeys(scenes))
        self.tracker = Tracker(len(scenes), Reliefs.stacked([_relief(scene) for scene in rooms]))
        self.tracker.room[:] = [rooms.index(scene) for scene in scenes]
        self._rows = np.arange(len(scenes) * len(LOOKAHEAD)).reshape(len(scenes), -1)
        self._qpos, self._qvel, self._loads = (np.zeros((len(scenes), width)) for width in (NQ, NV, 7))

    def step(self, wanted: Mapping[int, Wanted]) -> None:
        physics, tracker, tracked, windows = self.physics, self.tracker, [], []
        for world, step in wanted.items():
            if isinstance(step, tuple):
                row = len(tracked)
                self._qpos[row], self._qvel[row] = physics.qpos(world)[:NQ], physics.qvel(world)[:NV]
                self._loads[row] = step[1]
                tracked.append(world)
                windows.append(step[0])
            else:
                physics.step(np.array([world]), step[None])
        if tracked:
            worlds = np.array(tracked)
            frames = windows[0] if len(windows) == 1 else np.frombuffer(bytearray(b"".join(windows)), windows[0].dtype)
            tracker.sense(worlds, frames, self._rows, self._qpos, self._qvel, self._loads)
            physics.step(worlds, tracker.targets(worlds, self._actions(worlds)))

    def _actions(self, worlds: Array) -> Array:
        observations, own = self.tracker.observations.take(worlds, 0), self.tracker.policies
        actions = self._placed(self.policy)(observations)
        for policy in set(own.values()):
            rows = [row for row, world in enumerate(worlds.tolist()) if own.get(world) is policy]
            actions[rows] = self._placed(policy)(observations[rows])
        return actions

    def _placed(self, policy: Policy) -> Callable[[Array], Array]:
        return policy.on(self.device.torch) if self.device.warp else policy


def _relief(scene: Scene) -> Reliefs:
    solids = np.concatenate([scene.walls, *(thing.solids for thing in scene.things if not thing.mass)])
    return Reliefs.of(solids, scene.bounds[0], np.ptp(scene.bounds, axis=0))
