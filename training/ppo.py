"""Trains a policy by PPO. Each worker process owns one core, and gradients are averaged in shared memory."""

import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.multiprocessing.spawn import spawn

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.devices import CPU, Device
from ..controller.observation import ACTIONS
from .actor_critic import ActorCritic
from .environment import Environment
from .pictures import plot_curves
from .precision import precision
from .rehearsal import MOTIONS, PARTS, Rehearsal


@dataclass(frozen=True)
class Settings:
    samples: float = 130e6  # in all; the learning rate and the noise decay over this many
    workers: int = 2
    worlds: int = 256  # for each worker
    horizon: int = 16
    epochs: int = 2
    batch: int = 1024
    rate: tuple[float, float] = (3e-4, 1.5e-5)
    noise: tuple[float, float] = (0.36, 0.12)  # in units of the environment's action scale
    discount: float = 0.97
    trace: float = 0.8  # GAE's lambda
    clip: float = 0.2
    hard_starts: float = 0.55  # the share of episodes that begin shortly before where others fell
    shove: float = 0.18  # [m / s]
    shoves_a_second: float = 0.12
    longest_episode: int = 10 * FPS
    report_every: int = 100  # iterations
    seed: int = 0
    device: Device = CPU


class Recipe:
    """What is learned, and from what. This one trains the tracker; another adds to it."""

    @property
    def policy_file(self) -> str:
        return "tracker.safetensors"

    def networks(self) -> ActorCritic:
        return ActorCritic()

    def environment(self, run: Path, worlds: int, rng: np.random.Generator, device: Device) -> Environment:
        return Environment(Rehearsal.load(run / "rehearsal"), worlds, rng, device)

    def rewards(self, networks: Any, environment: Any, of_the_task: Tensor) -> Tensor:
        """For the rollout that has just ended."""
        return of_the_task

    def loss(self, networks: Any, environment: Any) -> Tensor | float:
        """Beside PPO's."""
        return 0.0


class _Rollout(NamedTuple):
    observations: Tensor
    means: Tensor
    noise: Tensor
    advantages: Tensor
    returns: Tensor


class _Starts:
    """Draws the frames at which episodes begin."""

    def __init__(self, environment: Environment, hard: float) -> None:
        self.environment, self.hard = environment, hard
        self.falls, self.visits = np.zeros((2, len(MOTIONS) * PARTS))
        self.refresh()

    def record(self, fell: Array) -> None:
        labels = self.environment.rehearsal.label[self.environment.frame]
        self.visits += np.bincount(labels, minlength=len(self.visits))
        self.falls += np.bincount(labels, fell, len(self.visits))

    def refresh(self) -> None:
        risk = np.sqrt((self.falls + 0.01) / (self.visits + 200))[self.environment.rehearsal.label]
        self.cumulative = np.cumsum(self.hard * risk / risk.sum() + (1 - self.hard) / len(risk))
        self.falls *= 0.9
        self.visits *= 0.9

    def restart(self, worlds: Array) -> None:
        environment, rng = self.environment, self.environment.rng
        rows = np.searchsorted(self.cumulative, rng.random(len(worlds)) * self.cumulative[-1])
        lead = rng.integers(FPS // 2, 4 * FPS, len(worlds))
        environment.reset(worlds, np.clip(rows - lead, environment.first[rows], environment.last[rows] - 10))

    def seconds_between_falls(self) -> dict[str, int]:
        falls, visits = (counts.reshape(-1, PARTS).sum(1) for counts in (self.falls, self.visits))
        seconds = np.round(visits / FPS / (falls + 0.1)).astype(int).tolist()
        return {motion: between for motion, between, seen in zip(MOTIONS, seconds, visits) if seen}


class _Worker:
    def __init__(
        self, rank: int, recipe: Recipe, settings: Settings, run: Path, shared: list[Tensor], barrier: Any
    ) -> None:
        self.rank, self.settings, self.run, self.shared, self.barrier = rank, settings, run, shared, barrier
        self.recipe, self.device = recipe, settings.device.torch
        self.networks = recipe.networks().to(self.device)
        self.parameters = list(self.networks.parameters())
        self.optimiser = torch.optim.Adam(self.parameters, betas=(0.9, 0.99), fused=True)
        self.samples = self._load()
        self.rng = np.random.default_rng([settings.seed, rank, self.samples])
        torch.manual_seed(self.rng.integers(2**31))
        self.environment = recipe.environment(run, settings.worlds, self.rng, settings.device)
        self.starts = _Starts(self.environment, settings.hard_starts)
        self.starts.restart(self.environment.worlds)
        self.environment.age[:] = self.rng.integers(settings.longest_episode, size=settings.worlds)
        self.seen: list[list[Any]] = []

    def train(self) -> None:
        settings, iteration, since = self.settings, 0, (time.perf_counter(), time.process_time(), self.samples)
        while self.samples < settings.samples:
            progress = self.samples / settings.samples
            self.optimiser.param_groups[0]["lr"] = float(np.interp(progress, [0, 1], settings.rate))
            noise = float(np.interp(progress, [0, 1], settings.noise))
            self._learn(self._collect(noise), noise)
            self.samples += settings.workers * settings.worlds * settings.horizon
            iteration += 1
            if iteration % 20 == 0:
                self.starts.refresh()
            if iteration % settings.report_every == 0 or self.samples >= settings.samples:
                now = time.perf_counter(), time.process_time(), self.samples
                if self.rank == 0:
                    self._save()
                    self._report(*np.subtract(now, since))
                since, self.seen = now, []

    def _value(self, observations: Tensor) -> Tensor:
        return (0.25 * self.networks.critic(observations)[..., 0] + 0.4) / (1 - self.settings.discount)

    @torch.no_grad()
    def _collect(self, spread: float) -> _Rollout:
        settings, environment, networks = self.settings, self.environment, self.networks
        shape, layers = (settings.horizon, settings.worlds), networks.actor.layers()
        seen = settings.horizon + 1, *environment.observations.shape
        observations = torch.empty(seen, dtype=precision(networks.mean), device=self.device)
        noise = torch.randn(*shape, ACTIONS, device=self.device)
        means, (earned, ongoing), cut_short = torch.empty_like(noise), np.empty((2, *shape)), []
        for t in range(settings.horizon):
            observations[t] = networks.standardise(environment.observations)
            means[t] = networks.actor(observations[t], layers)
            environment.shove(settings.shove, settings.shoves_a_second)
            action = (means[t] + spread * noise[t]).cpu().numpy()
            reward, fell, ended = environment.step(action * environment.action_scale)
            done = fell | ended | (environment.age >= settings.longest_episode)
            earned[t], ongoing[t] = np.nan_to_num(reward), ~done
            self.starts.record(fell)
            cut_short.append((t, np.flatnonzero(done & ~fell), environment.observations[done & ~fell]))
            if done.any():
                self.starts.restart(np.flatnonzero(done))
        rewards = self.recipe.rewards(networks, environment, networks.tensor(earned))
        going, errors = networks.tensor(ongoing), environment.errors
        self.seen.append([rewards.mean().item(), *(np.nanmean(errors[name]) for name in errors.dtype.names or ())])
        observations[-1] = networks.standardise(environment.observations)
        # An episode that ran out of time, and didn't fall, keeps the value of its future.
        times, worlds, last = (np.concatenate(c) for c in zip(*((np.full(len(w), t), w, o) for t, w, o in cut_short)))
        rewards[times, worlds] += settings.discount * self._value(networks.standardise(last))
        values, advantages, running = self._value(observations), torch.empty_like(rewards), 0
        for t in reversed(range(settings.horizon)):
            future = settings.discount * going[t] * (values[t + 1] + settings.trace * running)
            advantages[t] = running = rewards[t] + future - values[t]
        returns, advantages = advantages + values[:-1], (advantages - advantages.mean()) / advantages.std()
        return _Rollout(*(column.flatten(0, 1) for column in (observations[:-1], means, noise, advantages, returns)))

    def _learn(self, rollout: _Rollout, spread: float) -> None:
        settings = self.settings
        for _ in range(settings.epochs):
            for rows in torch.randperm(len(rollout.means), device=self.device).split(settings.batch):
                observations, means, noise, advantages, returns = (column[rows] for column in rollout)
                shift = (self.networks.actor(observations) - means) / spread
                ratio = (shift * (noise - shift / 2)).sum(1).clamp(max=3).exp()
                gain = torch.min(ratio * advantages, ratio.clamp(1 - settings.clip, 1 + settings.clip) * advantages)
                surprise = 4 * (1 - settings.discount) * (self._value(observations) - returns)
                loss = surprise.square().mean() - gain.mean() + self.recipe.loss(self.networks, self.environment)
                gradients = torch.autograd.grad(loss, self.parameters, materialize_grads=True)
                mean = self._averaged(torch.cat([gradient.ravel() for gradient in gradients]))
                for parameter, gradient in zip(self.parameters, mean.split([p.numel() for p in self.parameters])):
                    parameter.grad = gradient.view_as(parameter)
                self.optimiser.step()

    def _averaged(self, gradient: Tensor) -> Tensor:
        if self.settings.workers == 1:
            return gradient
        # Two buffers take turns, so that a fast worker never overwrites what a slow one still reads.
        self.shared = self.shared[::-1]
        self.shared[0][self.rank] = gradient.cpu()
        self.barrier.wait()
        return self.shared[0].mean(0).to(self.device)

    def _load(self) -> int:
        saved = load_file(self.run / "checkpoint.safetensors")
        self.networks.load_state_dict({name: saved[name] for name in self.networks.state_dict()})
        for i, parameter in enumerate(self.parameters):
            prefix = f"adam.{i}."
            self.optimiser.state[parameter] = {
                k.removeprefix(prefix): v.to(self.device, copy=True) for k, v in saved.items() if k.startswith(prefix)
            }
        return int(saved["samples"])

    def _save(self) -> None:
        moments = self.optimiser.state_dict()["state"]
        adam = {f"adam.{i}.{name}": tensor for i, state in moments.items() for name, tensor in state.items()}
        _write(
            {**self.networks.state_dict(), **adam, "samples": torch.tensor(self.samples)},
            self.run / "checkpoint.safetensors",
        )
        _write(self.networks.policy_tensors(), self.run / self.recipe.policy_file)

    def _report(self, wall: float, cpu: float, samples: float) -> None:
        means = dict(
            zip(["reward", *(self.environment.errors.dtype.names or ())], np.mean(self.seen, 0).round(4).tolist())
        )
        rates = {
            "samples_a_second": round(samples / wall),
            "samples_a_cpu_second": round(samples / self.settings.workers / cpu),
        }
        row = {"samples": self.samples, **rates, **means, "seconds_between_falls": self.starts.seconds_between_falls()}
        with (self.run / "curves.jsonl").open("a", encoding="utf-8") as curves:
            curves.write(json.dumps(row) + "\n")
        plot_curves(self.run / "curves.jsonl", self.run / "curves.png")
        done = f"{self.samples / 1e6:.1f} of {self.settings.samples / 1e6:g} M samples"
        print(f"{done}, {rates['samples_a_second']} a second: reward {means['reward']:.3f}", file=sys.stderr)


def _write(tensors: dict[str, Tensor], path: Path) -> None:
    """Whole or not at all, whenever the run is killed."""
    partial = path.with_suffix(".partial")
    save_file({name: tensor.cpu().contiguous() for name, tensor in tensors.items()}, partial)
    partial.replace(path)


def _work(*arguments: Any) -> None:
    torch.set_num_threads(1)
    _Worker(*arguments).train()


def _begin(recipe: Recipe, settings: Settings, run: Path) -> None:
    """Writes untrained networks, with their input scaling fitted on short noisy rollouts."""
    torch.manual_seed(settings.seed)
    rng, networks = np.random.default_rng(settings.seed), recipe.networks()
    environment, seen = recipe.environment(run, 4 * settings.worlds, rng, CPU), []
    _Starts(environment, 0).restart(environment.worlds)
    for _ in range(FPS // 2):
        environment.step(rng.normal(0, 0.45, (len(environment.worlds), ACTIONS)) * environment.action_scale)
        seen.append(environment.observations.copy())
    networks.fit_inputs(np.concatenate(seen))
    _write({**networks.state_dict(), "samples": torch.tensor(0)}, run / "checkpoint.safetensors")


def train_policy(settings: Settings, run: Path, recipe: Recipe | None = None) -> None:
    """Trains on `run`/rehearsal, from the run's checkpoint if it has one, and writes the recipe's policy there."""
    recipe = recipe or Recipe()
    if not (run / "checkpoint.safetensors").exists():
        _begin(recipe, settings, run)
    size = sum(parameter.numel() for parameter in recipe.networks().parameters())
    shared = [torch.zeros(settings.workers, size).share_memory_() for _ in range(2)]
    barrier = torch.multiprocessing.get_context("spawn").Barrier(settings.workers)
    spawn(_work, (recipe, settings, run, shared, barrier), settings.workers)
