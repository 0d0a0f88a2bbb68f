import numpy as np
import pytest
import torch
from playact.controller.devices import CPU
from playact.controller.features import FEATURES
from playact.controller.goals import TEMPLATES, goal_policy
from playact.controller.language import Z_SIZE, language
from playact.controller.motion.expression import Expression
from playact.controller.motion.model import motion_model
from playact.training import paper, tasks
from playact.training.adversary import Discriminator
from playact.training.corpus import Clip
from playact.training.episodes import Episode
from playact.training.ppo import Settings, train_policy
from playact.training.trials import run_trials
from safetensors.torch import load_file, save_file


def at(root, velocity=(0, 0, 0), **others):
    given = {"facing": (1, 0), "last_velocity": velocity, "joint": root, "hands": [root] * 2, "load": root}
    given |= {"root": root, "velocity": velocity, "load_velocity": (0, 0, 0), **others}
    return tasks.Motions(**{name: np.array([value], float) for name, value in given.items()})


def test_the_rewards_are_the_papers():
    origin, e = np.zeros((1, 3)), np.exp
    assert tasks.loco(at((0, 0, 0.9)), origin) == pytest.approx(1)
    assert tasks.loco(at((-2, 0, 0.9), (1, 0, 0)), origin) == pytest.approx(0.5 * (0.6 * e(-2) + 0.2 + 0.2))
    assert tasks.loco(at((0.5, 0, 0.9), last_velocity=(1, 0, 0)), origin) == pytest.approx(
        0.4 * e(-2.5) + 0.5 + 0.1 * e(-2)
    )
    assert tasks.hsi(at((0, 0, 0.5)), origin) == pytest.approx(0.7 * e(-2.5) + 0.3)
    assert tasks.hsi(at((0, 1, 0)), origin) == pytest.approx(0.7 * e(-10) + 0.3 * e(-2))
    carrying = at((-2.3, 0, 0.9), (1, 0, 0), load=(-2, 0, 1), hands=[(-2, 1, 1)] * 2, load_velocity=(1, 0, 0))
    assert tasks.doi(carrying, origin) == pytest.approx(0.3 * (0.8 * e(-0.9) + 0.2) + 0.5 * 0.3 + 0.2 * e(-0.5))


def test_the_discriminator_wants_real_motion_with_its_own_text():
    torch.manual_seed(0)
    discriminator, z = Discriminator(), torch.eye(Z_SIZE)[torch.randint(2, [256])]
    real, made = 0.1 * torch.randn(2, 256, 2 * FEATURES)
    real += z[:, :1] - z[:, 1:2]
    optimiser = torch.optim.Adam(discriminator.parameters(), 1e-3)
    for _ in range(120):
        optimiser.zero_grad()
        discriminator.loss(real, z, made, z).backward()
        optimiser.step()
    right, mismatched, fake = (discriminator.reward(motion, z).mean() for motion in (real, -real, made))
    assert right > 0.85 and max(mismatched, fake) < 0.4


@pytest.fixture(scope="module")
def clips():
    (episode := Episode(motion_model(), np.random.default_rng(0), Expression.of("sad"))).walk()
    return [Clip(f"{number}", "cmu", "walk", "sad", motion.poses) for number, (_, motion) in enumerate(episode.motions)]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYACT_WEIGHTS", str(tmp_path))
    goal_policy.cache_clear()
    yield tmp_path
    goal_policy.cache_clear()


def test_it_trains_on_the_same_trainer(clips, run):
    (own := run / "paper_walk").mkdir()
    paper.prepare("walk", clips, motion_model(), language(), 10, own, 0)
    train_policy(Settings(samples=512, workers=1, worlds=16, batch=128), own, paper.PaperRecipe("walk", own))
    saved = load_file(own / "checkpoint.safetensors")
    assert (
        saved["adam.0.step"] == 8 and saved[f"adam.{len([k for k in saved if k.endswith('.step')]) - 1}.exp_avg"].any()
    )
    assert goal_policy("walk") and not goal_policy("sit")


@pytest.mark.parametrize("skill", TEMPLATES)
def test_every_skill_has_a_task_and_its_policy_is_loaded_by_the_state_machine(clips, run, skill):
    paper.prepare(skill, clips, motion_model(), language(), 4, run, 0)
    recipe = paper.PaperRecipe(skill, run)
    environment, networks = recipe.environment(run, 3, np.random.default_rng(0), CPU), recipe.networks()
    environment.reset(environment.worlds, np.array([0, 20, 40]))
    reward, fell, _ = environment.step(np.zeros((3, len(environment.action_scale))))
    assert (reward > 0).all() and (reward <= 1).all() and not fell.any()
    if skill in ("sit", "lie", "carry"):  # the goal is where the episode would have ended
        assert (environment.errors["miss"] > 0.2).all()

    save_file(networks.policy_tensors(), run / f"paper_{skill}.safetensors")
    ((_, outcomes),) = run_trials(skill, range(1))
    # Untrained, it holds the servos at a standing pose, and soon topples: onto the seat, with luck.
    assert not outcomes[-1].success or np.ptp(outcomes[-1].frames.ctrl, axis=0).max() < 0.2
