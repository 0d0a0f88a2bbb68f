"""Samples a second in training the tracker, learning included, beside Stable-Baselines3's PPO on Gymnasium's Humanoid.

Both have the same cores, and hidden layers of 384, 256 and 128 in actor and critic. It needs ".[benchmarks]".
"""

import argparse
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from playact.controller import Worlds, boxes
from playact.controller.heightmap import Reliefs
from playact.controller.motion.model import motion_model
from playact.training.catalog import real_pieces
from playact.training.ppo import Settings, train_policy
from playact.training.rehearsal import Rehearsal, rehearse
from playact.training.runs import SHIPPED_NETWORKS
from playact.training.trials import Trial

OURS = Settings(rate=(1e-4, 1e-4), noise=(0.2, 0.2))
LIKE_OURS = {"n_epochs": OURS.epochs, "batch_size": OURS.batch}
# Environments, whether each has a process, and PPO's settings. A rollout is 2,048 samples or more.
PEERS = {
    "its defaults": (1, False, {}),
    "our epochs and batch, 64 environments in one process": (64, False, LIKE_OURS | {"n_steps": 32}),
    "our epochs and batch, 8 environments in processes": (8, True, LIKE_OURS | {"n_steps": 256}),
    "our epochs and batch, 2 environments in processes": (2, True, LIKE_OURS | {"n_steps": 1024}),
}
SKILLS = ("walk", "sit", "lie", "getup", "reach", "carry")
_WITHIN_REACH = 0.2  # of a joint of the reference: more than a limb's thickness and its error [m]
_ABSENT = np.array([0, 0, -5, 0.1, 0.1, 0.1, 0])


def recorded(program: Iterator[Any], frames: list[np.ndarray]) -> Iterator[Any]:
    for step in program:
        frames.append(step[0][:1])
        yield step


def on_real_furniture(folder: Path, episodes: int) -> Rehearsal:
    """The references of trials on real meshes, with every one of the meshes' collision boxes that they come near."""
    piece, parts = real_pieces(folder, held_out=False), []
    for seed in range(episodes):
        trial, frames = Trial.draw(SKILLS[seed % len(SKILLS)], seed, piece), []
        worlds = Worlds([trial.scene])
        worlds.run([recorded(trial.program(worlds, 0), frames)])
        if frames:
            frames = np.concatenate(frames)
            solids = np.concatenate([thing.solids for thing in trial.scene.things if not thing.mass])
            points = np.r_[frames["points"][::5].reshape(-1, 3), frames["load_position"][frames["load_mass"] > 0]]
            near = boxes.distances(solids, points.astype(float)).min(0) < _WITHIN_REACH
            parts.append((frames, solids[near], worlds.tracker.reliefs))
    references, furniture, reliefs = zip(*parts)
    lengths, counts = [len(frames) for frames in references], [len(solids) for solids in furniture]
    print(f"the real meshes come near with {np.mean(counts):.0f} boxes on average, and {max(counts)} at most")
    return Rehearsal(
        np.concatenate(references),
        np.repeat(np.arange(len(parts)), lengths),
        np.repeat(np.cumsum(lengths) - 1, lengths),
        np.zeros(sum(lengths), int),
        np.array([np.r_[solids, np.tile(_ABSENT, (max(counts) - len(solids), 1))] for solids in furniture]),
        *Reliefs.stacked(list(reliefs)),
    )


def ours(name: str, rehearsal: Rehearsal, cores: int, iterations: int) -> np.ndarray:
    """From the shipped networks, so that episodes last as they do in most of a run."""
    with tempfile.TemporaryDirectory() as folder:
        rehearsal.save((run := Path(folder)) / "rehearsal")
        shutil.copyfile(SHIPPED_NETWORKS, run / "checkpoint.safetensors")
        samples = iterations * cores * OURS.worlds * OURS.horizon
        train_policy(replace(OURS, samples=samples, workers=cores, report_every=iterations), run)
        row = json.loads((run / "curves.jsonl").read_text())
    print(f"playact, {name}: {row['samples_a_second']} a second, {row['samples_a_cpu_second']} a CPU second")
    return np.array([row["samples_a_second"], row["samples_a_cpu_second"]])


def peer(name: str, cores: int, rollouts: int) -> np.ndarray:
    import psutil
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

    def cpu() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(True))

    count, apart, settings = PEERS[name]
    torch.set_num_threads(cores)
    kind = (
        {"vec_env_cls": SubprocVecEnv, "vec_env_kwargs": {"start_method": "fork"}}
        if apart
        else {"vec_env_cls": DummyVecEnv}
    )
    worlds = make_vec_env("Humanoid-v5", count, **kind)
    network = {"net_arch": [384, 256, 128], "activation_fn": torch.nn.SiLU}
    learner = PPO("MlpPolicy", worlds, policy_kwargs=network, device="cpu", seed=0, **settings)
    if settings:
        learner.learn(1)
    began, used = time.perf_counter(), cpu()
    samples = learner.learn(learner.n_steps * count * (rollouts if settings else 1)).num_timesteps
    rates = samples / np.array([time.perf_counter() - began, cpu() - used])
    worlds.close()
    print(f"Stable-Baselines3, {name}: {rates[0]:.0f} a second, {rates[1]:.0f} a CPU second")
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--furniture", type=Path, help="a folder of real meshes, as for `playact eval`")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--iterations", type=int, default=24)
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.cores])
    best = np.max([peer(name, options.cores, max(options.iterations // 8, 1)) for name in PEERS], 0)
    with redirect_stdout(None):
        rehearsals = {"on its own episodes": rehearse(motion_model(), 100, 0)}
    if options.furniture:
        rehearsals["on real furniture"] = on_real_furniture(options.furniture, 36)
    for name, rehearsal in rehearsals.items():
        ratio = ours(name, rehearsal, options.cores, options.iterations) / best
        print(f"  {ratio[0]:.1f} x the peer's best (by CPU time, {ratio[1]:.1f})")


if __name__ == "__main__":
    main()
