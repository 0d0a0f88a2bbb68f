"""Simulated performances of one skill in a given style and caption, cut to where the skill itself is done."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..controller import body
from ..controller.acts.program import Steps
from ..controller.arrays import Array, bearing, direction
from ..controller.fsm import Outcome, Worlds
from ..controller.kinematics import JOINTS, locate
from .trials import BATCH, Trial

_HOLD, _WAY = 4.0, 5.0  # [s], [m]
_GETTING_GOING = body.FPS  # frames at each end of a walk


class Request(NamedTuple):
    skill: str
    style: str
    caption: str | None
    seed: int


class Sample(NamedTuple):
    request: Request
    outcome: Outcome
    qpos: Array  # of the character; empty if the first try failed
    joints: Array  # in every frame of the try, (frames, joints, 3)
    planned: Array  # and the reference's


def _trial(request: Request) -> Trial:
    """On built-in furniture. A walk leads away from it."""
    trial = Trial.draw(request.skill, request.seed)
    keyframe = trial.keyframes[-1].but(style=request.style, caption=request.caption)
    if request.skill == "walk":
        start = trial.scene.start[:2]
        away = bearing(start) + np.random.default_rng(request.seed).uniform(-1, 1)
        to = np.clip(start + _WAY * direction(away), *(trial.scene.bounds + np.array([[0.6], [-0.6]])))
        keyframe = keyframe.but(to=tuple(to.tolist()), facing=None)
    return replace(trial, keyframes=[keyframe.but(seconds=_HOLD if request.skill in ("idle", "sit", "lie") else 0.3)])


def doing(skill: str, outcome: Outcome) -> Array:
    if not (outcome.success and outcome.frames):
        return np.zeros((0, body.NQ))
    qpos, phases = outcome.frames.qpos[:, : body.NQ], outcome.success.phases
    walks = [slice(start, end) for (name, start), (_, end) in zip(phases, phases[1:]) if name == "approach"]
    if skill in ("walk", "carry") and walks:
        return qpos[walks[-1]][_GETTING_GOING:-_GETTING_GOING]
    return qpos[walks[0] if skill == "idle" and walks else outcome.success.held]


def simulate(requests: Sequence[Request]) -> Iterator[Sample]:
    for first in range(0, len(requests), BATCH):
        batch = requests[first : first + BATCH]
        trials = [_trial(request) for request in batch]
        worlds = Worlds([trial.scene for trial in trials])
        yield from worlds.run([_watched(worlds, world, *pair) for world, pair in enumerate(zip(batch, trials))])


def _watched(worlds: Worlds, world: int, request: Request, trial: Trial) -> Steps[Sample]:
    program, qpos, planned = trial.program(worlds, world), [], []
    while True:
        try:
            step = next(program)
        except StopIteration as end:
            joints, outcome = locate(np.array(qpos).reshape(-1, body.NQ))[0][:, :JOINTS], end.value[-1]
            return Sample(request, outcome, doing(request.skill, outcome), joints, np.array(planned))
        yield step
        if isinstance(step, tuple):
            planned.append(step[0]["points"][1, :JOINTS])
            qpos.append(worlds.physics.qpos(world)[: body.NQ].copy())
