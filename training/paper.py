"""The paper's own recipe: a policy for one skill, from a task reward and a style reward, with no reference."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from safetensors.numpy import load_file, save_file
from scipy.spatial.transform import Rotation
from torch import Tensor

from ..controller import body
from ..controller.arrays import Array, direction
from ..controller.body import FPS, NQ
from ..controller.devices import CPU, Device
from ..controller.features import DRIVEN_FEATURES, FEATURES, clip_features
from ..controller.goals import GOAL_ACTION_SCALE, GOAL_OBSERVATION_MIRROR, TEMPLATES, Goals, observe, servo_targets
from ..controller.kinematics import FINGERS, SKULL, locate
from ..controller.language import EXPRESSIVE, Language
from ..controller.motion import pose
from ..controller.motion.model import MotionModel
from ..controller.motion.pose import Motion
from ..controller.skills import SKILLS
from .actor_critic import ActorCritic
from .adversary import GAP, Discriminator
from .corpus import Clip
from .environment import Environment
from .episodes import Episode
from .examples import looped
from .ppo import Recipe, Settings
from .rehearsal import Rehearsal, staged
from .tasks import REWARDS, Motions

SETTINGS = Settings(
    horizon=32, worlds=192, rate=(3e-4, 5e-5), noise=(0.35, 0.15), discount=0.99, trace=0.92, hard_starts=0, shove=0
)
_STYLE_SHARE = 0.5  # of the reward
_JUDGED = 192  # of each kind, in a step of learning
_HELD = 3 * FPS  # an episode ends when its goal has been held this long
_LOWEST_HEAD = {"lie": 0.3, "getup": 0.3, "sit": 0.6, "reach": 0.6, "carry": 0.6}  # otherwise 1.1 m
# Mocap holds no furniture, so these skills start from the motion model's states, in these motions.
_STARTS = {
    "sit": (Episode.sit, ("walk", "sit")),
    "lie": (Episode.lie, ("sit", "lie")),
    "getup": (Episode.sit, ("stand up",)),
    "reach": (Episode.reach, ("reach",)),
    "carry": (Episode.carry, ("lift", "carry", "set down")),
}


def prepare(
    skill: str, clips: list[Clip], model: MotionModel, words: Language, episodes: int, run: Path, seed: int
) -> None:
    """Writes the real motion that the discriminator learns from, and the states that episodes start in."""
    rng = np.random.default_rng(seed)
    clips = [clip for clip in clips if not clip.held_out and clip.skill in (skill, "walk", "idle")]
    versions = [(clip, poses) for clip in clips for poses in (looped(clip), pose.mirrored(looped(clip)))]
    features, z, weights = [], [], []
    for clip, poses in track(versions, "Reading the clips"):
        steps, about = clip_features(pose.to_qpos(poses)), clip.description
        caption = str(rng.choice(about.captions)) if about and rng.random() < 0.5 else None
        features.append(np.c_[steps[:-GAP], steps[GAP:]])
        said = words.condition(clip.style, caption) * (skill in EXPRESSIVE)  # reach and getup have no text
        z.append(np.tile(said, (len(features[-1]), 1)))
        weights.append(np.full(len(features[-1]), (1 if clip.skill == skill else 0.3) / len(features[-1]) ** 0.5))
    real = {"features": features, "z": z, "weights": weights}
    save_file({name: np.concatenate(parts, dtype=np.float32) for name, parts in real.items()}, run / "real.safetensors")

    def starts() -> Iterator[Episode]:
        for index in track(range(episodes if skill in _STARTS else len(versions)), "Drawing starts"):
            episode = Episode(model, rng)
            if skill in _STARTS:
                _STARTS[skill][0](episode)
                last = max(
                    (i for i, (kind, _) in enumerate(episode.motions) if kind == _STARTS[skill][1][-1]), default=-1
                )
                episode.motions = [one for one in episode.motions[: last + 1] if one[0] in _STARTS[skill][1]]
            elif len(versions[index][1]) > FPS:
                episode.add("walk", Motion.on_both_feet(versions[index][1]))
            yield episode

    staged(starts(), rng).save(run / "rehearsal")


class TaskEnvironment(Environment):
    """A world's frame stays the one that it started in."""

    action_scale = GOAL_ACTION_SCALE

    def __init__(self, skill: str, run: Path, worlds: int, rng: np.random.Generator, device: Device = CPU) -> None:
        super().__init__(Rehearsal.load(run / "rehearsal"), worlds, rng, device)
        self.skill, self.errors = skill, np.zeros(worlds, [("miss", "f8"), ("task", "f8")])
        self.real = {name: torch.from_numpy(array) for name, array in load_file(run / "real.safetensors").items()}
        self.chances = self.real["weights"].double().cumsum(0)
        self.goals = Goals(*(np.zeros((worlds, width)) for width in (3, 2, 3, self.real["z"].shape[1])))
        self._before, self._velocity = np.zeros((worlds, NQ)), np.zeros((worlds, 3))
        self._observations = np.zeros((worlds, len(GOAL_OBSERVATION_MIRROR.order)), np.float32)
        self._recent, self._held = np.zeros((GAP + 1, worlds, FEATURES), np.float32), np.zeros(worlds, int)
        self.made: list[tuple[Array, Array]] = []  # the features and z of each step of the rollout
        self.judged = torch.zeros(0), torch.zeros(0)  # and of the last whole one

    @property
    def observations(self) -> Array:
        return self._observations

    def real_rows(self, count: int) -> Tensor:
        return torch.searchsorted(self.chances, torch.rand(count, dtype=torch.float64) * self.chances[-1])

    def reset(self, worlds: Array, rows: Array) -> None:
        frames, goals = self.rehearsal.frames, self.goals
        end = frames[self.last[rows]]
        if self.skill == "reach":  # where the hand presses next
            aimed = np.flatnonzero(frames["aim"].max(1) > 0.99)
            end = frames[np.minimum(aimed[np.minimum(np.searchsorted(aimed, rows), len(aimed) - 1)], self.last[rows])]
            goals.hand[worlds] = np.eye(2)[end["aim"].argmax(1)]
        joint = (
            (end["points"][:, FINGERS] * goals.hand[worlds, :, None]).sum(1)
            if self.skill == "reach"
            else end["qpos"][:, :3]
        )
        goals.target[worlds], goals.half_size[worlds] = (
            end["load_position"] if self.skill == "carry" else joint,
            end["load_half_size"],
        )
        if TEMPLATES[self.skill] == "loco":
            way = self.rng.uniform(1, 4, (len(rows), 1)) * direction(self.rng.uniform(0, 2 * np.pi, len(rows)))
            goals.target[worlds] = np.c_[frames["qpos"][rows, :2] + way * (self.skill == "walk"), np.zeros(len(rows))]
        goals.z[worlds] = self.real["z"][self.real_rows(len(rows))].numpy()
        self._before[worlds] = frames["qpos"][np.maximum(rows - 1, self.first[rows])]
        super().reset(worlds, rows)
        self._recent[:, worlds], self._held[worlds] = self._observations[worlds, :FEATURES], 0

    def _sense(self, worlds: Array) -> Array:
        qpos, goals = self.physics.qpos[worlds], Goals(*(part[worlds] for part in self.goals))
        seen = self._before[worlds], qpos[:, :NQ], qpos[:, NQ:], goals, self.tracker.reliefs, self.tracker.room[worlds]
        self._observations[worlds] = observe(*seen)
        return locate(qpos[:, :NQ])[0]

    def step(self, action: Array) -> tuple[Array, Array, Array]:
        physics, target = self.physics, self.goals.target
        self._before[:], self._velocity[:] = physics.qpos[:, :NQ], physics.qvel[:, :3]
        physics.ctrl[:] = servo_targets(action)
        physics.step(nstep=body.SUBSTEPS)
        points, qpos, qvel = self._sense(self.worlds), physics.qpos, physics.qvel
        self._recent = np.r_[self._recent[1:], self._observations[None, :, :FEATURES]]
        self.made.append((np.c_[self._recent[0], self._recent[-1]], self.goals.z.copy()))
        facing = direction(pose.heading(Rotation.from_quat(qpos[:, 3:7], scalar_first=True)))
        joint = (points[:, FINGERS] * self.goals.hand[..., None]).sum(1) if self.skill == "reach" else qpos[:, :3]
        load = qpos[:, NQ : NQ + 3], qvel[:, body.NV : body.NV + 3]
        now = Motions(qpos[:, :3], qvel[:, :3], self._velocity, facing, joint, points[:, FINGERS], *load)
        miss = (now.load if self.skill == "carry" else joint) - target
        self.errors["miss"] = np.linalg.norm(miss[:, : 2 if TEMPLATES[self.skill] == "loco" else 3], axis=1)
        self.errors["task"] = REWARDS[TEMPLATES[self.skill]](now, target)
        self._held = (self._held + 1) * (self.errors["miss"] < SKILLS[self.skill].tolerance)
        self.age += 1
        fell = ~(points[:, SKULL, 2] > _LOWEST_HEAD.get(self.skill, 1.1)) | self._crashed()
        return self.errors["task"].copy(), fell, (self._held >= _HELD) & (self.skill != "idle")


class _Networks(ActorCritic):
    def __init__(self, real: Array) -> None:
        super().__init__(GOAL_OBSERVATION_MIRROR)
        self.discriminator = Discriminator()
        self.discriminator.mean[:], self.discriminator.scale[:] = (
            torch.tensor(real.mean(0)),
            torch.tensor(1 / (real.std(0) + 0.02)),
        )
        # The head and the wrists are not driven, so they would give every policy away.
        self.discriminator.scale *= torch.from_numpy(np.tile(DRIVEN_FEATURES, 2))


@dataclass(frozen=True)
class PaperRecipe(Recipe):
    skill: str
    run: Path

    @property
    def policy_file(self) -> str:
        return f"../paper_{self.skill}.safetensors"

    def networks(self) -> _Networks:
        return _Networks(load_file(self.run / "real.safetensors")["features"])

    def environment(self, run: Path, worlds: int, rng: np.random.Generator, device: Device) -> TaskEnvironment:
        return TaskEnvironment(self.skill, run, worlds, rng, device)

    def rewards(self, networks: _Networks, environment: TaskEnvironment, of_the_task: Tensor) -> Tensor:
        features, z = (networks.tensor(np.array(part)) for part in zip(*environment.made))
        environment.made, environment.judged = [], (features.flatten(0, 1), z.flatten(0, 1))
        return (1 - _STYLE_SHARE) * of_the_task + _STYLE_SHARE * networks.discriminator.reward(features, z)

    def loss(self, networks: _Networks, environment: TaskEnvironment) -> Tensor:
        (features, z), real = environment.judged, environment.real_rows(_JUDGED)
        made = torch.randint(len(features), [_JUDGED], device=features.device)
        real_features, real_z = (networks.tensor(environment.real[name][real]) for name in ("features", "z"))
        return networks.discriminator.loss(real_features, real_z, features[made], z[made])
