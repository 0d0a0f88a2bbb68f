"""A training run is a folder. It ends up holding the weight files that performing loads."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file

from ..controller.errors import InputError, unknown
from ..controller.goals import TEMPLATES
from ..controller.language import Language
from ..controller.motion.model import MotionModel, motion_model
from ..controller.network import weights
from . import paper
from .corpus import Clip, load_corpus
from .embedding import train_embedding
from .gestures import captured
from .intents import train_intents
from .motion import train_motion_model
from .pairing import real_pairs, reference_pairs
from .ppo import Settings, train_policy
from .rehearsal import rehearse
from .sentences import sentences

MOTION, LANGUAGE, ENCODER = "motion.safetensors", "language.safetensors", "encoder.safetensors"
INTENTS = "intents.safetensors"
SHIPPED_NETWORKS = Path(__file__).with_name("weights") / "actor_critic.safetensors"
SHIPPED_ENCODER = SHIPPED_NETWORKS.with_name(ENCODER)
_ITERATIONS_A_REFERENCE = 1250  # of each skill in each style
_GENTLE_RATE, _GENTLE_NOISE = (1e-4, 1.5e-5), (0.19, 0.11)


def _mocap(data: Path | None) -> Path:
    if not data:
        raise InputError("This learns from mocap: name its folder with --data. docs/training.md describes it.")
    torch.set_num_threads(1)  # the networks are too small to gain from more
    return data


def clips_of(data: Path | None, run: Path) -> list[Clip]:
    return load_corpus(_mocap(data), run / "clips.safetensors")


def train_language(data: Path | None, run: Path, iterations: int, seed: int) -> None:
    """With the references of the run's own motion model; failing that, of the shipped one."""
    clips, rng = clips_of(data, run), np.random.default_rng(seed)
    model, said = MotionModel(run / MOTION) if (run / MOTION).exists() else motion_model(), sentences(rng)
    real = list(real_pairs(clips))
    pairs = real + list(reference_pairs(model, said, max(iterations // _ITERATIONS_A_REFERENCE, 1), rng))
    known = [one for one in [*said, *(one for pair in real for one in pair.captions)] if one.answers]
    torch.manual_seed(seed)
    train_embedding(pairs, said, known, run / LANGUAGE, run / ENCODER, iterations // 6)


def train_use(data: Path | None, run: Path, seed: int) -> None:
    train_intents(list(captured(_mocap(data), run / "clips.safetensors")), run / INTENTS, seed)


def train_motion(data: Path | None, run: Path, iterations: int, seed: int) -> None:
    train_motion_model(clips_of(data, run), run / MOTION, iterations, seed)
    shutil.rmtree(run / "rehearsal", ignore_errors=True)  # it came from the old model


def train_tracking(run: Path, settings: Settings, episodes: int, fine_tune: bool = False) -> None:
    """On the references of the run's own motion model; failing that, of the shipped one."""
    run.mkdir(parents=True, exist_ok=True)
    if not (run / MOTION).exists():
        shutil.copyfile(motion_model().path, run / MOTION)
    if not (run / "rehearsal").exists():
        rehearse(MotionModel(run / MOTION), episodes, settings.seed).save(run / "rehearsal.partial")
        (run / "rehearsal.partial").rename(run / "rehearsal")
    if fine_tune:
        settings = replace(settings, rate=_GENTLE_RATE, noise=_GENTLE_NOISE)
        if not (run / "checkpoint.safetensors").exists():
            shutil.copyfile(SHIPPED_NETWORKS, run / "checkpoint.safetensors")
    train_policy(settings, run)


def train_by_the_paper(skill: str, data: Path | None, run: Path, settings: Settings, episodes: int) -> None:
    """Each skill's state goes in a folder of its own, and its policy beside the run's other weights."""
    if skill not in TEMPLATES:
        raise InputError(unknown("skill of the paper", skill, TEMPLATES))
    own = run / f"paper_{skill}"
    own.mkdir(parents=True, exist_ok=True)
    if not (run / LANGUAGE).exists():  # a policy is of use only with the z that it was trained on
        shutil.copyfile(weights("language"), run / LANGUAGE)
    if not (own / "checkpoint.safetensors").exists():
        paper.prepare(
            skill,
            clips_of(data, run),
            motion_model(),
            Language(load_file(run / LANGUAGE)),
            episodes,
            own,
            settings.seed,
        )
    chosen = {name: getattr(settings, name) for name in ("samples", "workers", "seed", "device")}
    train_policy(replace(paper.SETTINGS, **chosen), own, paper.PaperRecipe(skill, own))
