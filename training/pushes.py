"""Pushes a character in the middle of a trial."""

from typing import NamedTuple, TypeVar

import numpy as np

from ..controller.acts.program import Steps
from ..controller.arrays import direction
from ..controller.body import FPS
from ..controller.physics import Physics

SHORTEST_WAY = 3.0  # of a walk that is pushed, so that it is in full stride [m]
_FRAMES = round(0.2 * FPS)

T = TypeVar("T")


class Push(NamedTuple):
    """Level, on the chest."""

    newtons: float
    yaw: float  # [rad]
    after: float  # how far the character has come from its start [m]

    @classmethod
    def draw(cls, newtons: float, rng: np.random.Generator) -> "Push":
        return cls(newtons, rng.uniform(-np.pi, np.pi), rng.uniform(0.5, SHORTEST_WAY - 1))

    def during(self, program: Steps[T], physics: Physics, world: int) -> Steps[T]:
        start, left, under_way = None, _FRAMES, False
        while True:
            try:
                step = next(program)
            except StopIteration as end:
                physics.push(world, np.zeros(3))
                return end.value
            start = physics.qpos(world)[:2].copy() if start is None else start
            under_way = under_way or bool(np.linalg.norm(physics.qpos(world)[:2] - start) > self.after)
            physics.push(world, (under_way and left > 0) * self.newtons * np.r_[direction(self.yaw), 0])
            left -= under_way
            yield step
