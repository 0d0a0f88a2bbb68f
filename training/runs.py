"""A training run is a folder. It ends up holding the two weight files that performing loads."""

import shutil
from dataclasses import replace
from pathlib import Path

import torch

from ..controller.errors import InputError
from ..controller.motion.model import motion_model
from .corpus import load_corpus
from .motion import train_motion_model
from .ppo import Settings, train_tracker
from .rehearsal import rehearse

MOTION = "motion.safetensors"
SHIPPED_NETWORKS = Path(__file__).with_name("weights") / "actor_critic.safetensors"
_GENTLE_RATE, _GENTLE_NOISE = (1e-4, 1.5e-5), (0.2, 0.12)


def train_motion(data: Path | None, run: Path, iterations: int, seed: int) -> None:
    if not data:
        raise InputError(
            "The motion model learns from mocap: name its folder with --data. docs/training.md describes it."
        )
    torch.set_num_threads(1)  # the networks are too small to gain from more
    train_motion_model(load_corpus(data, run / "clips.safetensors"), run / MOTION, iterations, seed)
    shutil.rmtree(run / "rehearsal", ignore_errors=True)  # it came from the old model


def train_tracking(run: Path, settings: Settings, episodes: int, fine_tune: bool = False) -> None:
    """On the references of the run's own motion model; failing that, of the shipped one."""
    run.mkdir(parents=True, exist_ok=True)
    if not (run / MOTION).exists():
        shutil.copyfile(motion_model().path, run / MOTION)
    if not (run / "rehearsal").exists():
        rehearse(motion_model(run), episodes, settings.seed).save(run / "rehearsal.partial")
        (run / "rehearsal.partial").rename(run / "rehearsal")
    if fine_tune:
        settings = replace(settings, rate=_GENTLE_RATE, noise=_GENTLE_NOISE)
        if not (run / "checkpoint.safetensors").exists():
            shutil.copyfile(SHIPPED_NETWORKS, run / "checkpoint.safetensors")
    train_tracker(settings, run)
