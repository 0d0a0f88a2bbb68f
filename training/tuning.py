"""Fine-tunes a skill's own tracker on that skill alone, in rounds, until its trials pass."""

import os
import shutil
import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from safetensors.numpy import load_file, save

from ..controller.folders import cache_folder, write_whole
from .own_episodes import rehearse_own
from .ppo import Settings, train_policy
from .runs import SHIPPED_NETWORKS
from .teaching import Lesson

_SETTINGS = Settings(rate=(1.5e-4, 1.5e-4), noise=(0.2, 0.2), shove=0.12, report_every=200)
_ROUND, _GROWTH = 600_000, 1 / 2  # the samples between trials: at first, and later as a share of all so far


def _workshop(lesson: Lesson) -> Path:
    """Named after the clips, so that the same command finds where it left off."""
    digest = sha256(save(lesson.material.tensors()) + f"{lesson.facts.id} {lesson.facts.like}".encode())
    return cache_folder() / "fine-tuning" / digest.hexdigest()[:16]


def _merit(lesson: Lesson) -> tuple[bool, float, int]:
    return lesson.follows, lesson.facts.passed / lesson.facts.trials, lesson.facts.samples


def tuned(lesson: Lesson, minutes: float, workers: int, on_trials: Callable[[Lesson], None] = lambda _: None) -> Lesson:
    """The best of a lesson that has been tried, and of each round, until one follows or the time is used."""
    run, deadline = _workshop(lesson), time.monotonic() + 60 * minutes
    workers = min(workers, os.cpu_count() or 1)  # they keep in step, so more would only wait for each other
    checkpoint, policy = run / "checkpoint.safetensors", run / "tracker.safetensors"

    def latest() -> Lesson:
        facts = lesson.facts.model_copy(update={"samples": int(load_file(checkpoint)["samples"])})
        on_trials(tried := replace(lesson, facts=facts, weights=load_file(policy)).tried())
        return tried

    best = last = latest() if policy.exists() else lesson
    affordable = min(_ROUND * minutes, _ROUND)  # until the speed is known
    if affordable and not best.follows:
        rehearse_own(lesson.facts, lesson.material, last.facts.samples).save(run / "rehearsal")
    if not policy.exists():
        write_whole(checkpoint, SHIPPED_NETWORKS.read_bytes())
    try:
        while not best.follows and affordable > _ROUND / 4:
            began, samples = time.monotonic(), min(max(_ROUND, _GROWTH * last.facts.samples), affordable)
            train_policy(replace(_SETTINGS, samples=last.facts.samples + samples, workers=workers), run)
            best = max(best, last := latest(), key=_merit)
            affordable = samples * (deadline - time.monotonic()) / (time.monotonic() - began)
    finally:
        shutil.rmtree(run / "rehearsal", ignore_errors=True)
    return max(lesson, best, key=_merit)
