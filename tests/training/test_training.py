import json

import numpy as np
import pytest
import torch
from playact.controller import body
from playact.controller.motion import pose
from playact.controller.motion.expression import Expression
from playact.controller.motion.footsteps import stance_at
from playact.controller.motion.model import MotionModel, motion_model
from playact.controller.motion.standing import at_ease, stand
from playact.controller.motion.walking import walk
from playact.controller.observation import ACTION_SCALE, OBSERVATIONS
from playact.controller.tracker import Policy, tracking_policy
from playact.training.actor_critic import ActorCritic
from playact.training.corpus import Clip
from playact.training.environment import Environment
from playact.training.evaluation import Evaluation
from playact.training.motion import train_motion_model
from playact.training.ppo import Settings
from playact.training.rehearsal import MOTIONS, PARTS, rehearse
from playact.training.runs import train_tracking
from playact.training.trials import run_trials
from safetensors.torch import load_file, save_file


def standing(rng):
    return at_ease(motion_model(), stance_at(np.zeros(3)), Expression.of("neutral"), rng)


def test_the_motion_model_learns_a_walk(tmp_path):
    model, rng = motion_model(), np.random.default_rng(0)
    route, goal, expression = np.array([[0, 0], [8.0, 0]]), np.array([8.0, 0, 0]), Expression.of("neutral")
    walked, stood = (
        walk(model, standing(rng), route, goal, expression, rng),
        stand(model, standing(rng), 3, expression, rng, calm=True),
    )
    clips = [Clip("a", "cmu", "walk", "neutral", walked.poses), Clip("b", "cmu", "idle", "neutral", stood.poses)]
    train_motion_model(clips, tmp_path / "motion.safetensors", iterations=300)
    pupil = MotionModel(tmp_path / "motion.safetensors")
    learned = walk(pupil, standing(rng), route, goal, Expression.of("neutral"), rng)
    swings = [np.ptp(motion.poses[60:-60, pose.SHOULDER[:, pose.PITCH]], axis=0).mean() for motion in (walked, learned)]
    assert swings[1] == pytest.approx(swings[0], rel=0.3) and len(learned.poses) == pytest.approx(
        len(walked.poses), rel=0.2
    )


def test_the_exported_policy_is_the_trained_actor(tmp_path):
    torch.manual_seed(0)
    networks, observations = ActorCritic(), np.random.default_rng(0).normal(size=(8, OBSERVATIONS)).astype(np.float32)
    networks.fit_inputs(observations)
    save_file(networks.policy_tensors(), tmp_path / "policy.safetensors")
    expected = networks.actor(networks.standardise(observations)).detach().numpy() * ACTION_SCALE
    np.testing.assert_allclose(
        Policy(tmp_path / "policy.safetensors")(observations), expected, atol=0.05 * np.abs(expected).max()
    )


def test_the_tracker_trains_in_two_processes_and_resumes(tmp_path):
    seen = []
    for samples in (1024, 2048):
        train_tracking(tmp_path, Settings(samples=samples, worlds=16, batch=128), episodes=10)
        seen.append(load_file(tmp_path / "checkpoint.safetensors"))
    assert [int(saved["samples"]) for saved in seen] == [1024, 2048]
    assert seen[1]["adam.0.step"] == 2 * seen[0]["adam.0.step"]
    assert not torch.equal(seen[0]["actor.weights.0"], seen[1]["actor.weights.0"])
    assert (
        len((tmp_path / "curves.jsonl").read_text().splitlines()) == 2
        and (tmp_path / "curves.png").stat().st_size > 5000
    )


def test_fine_tuning_starts_from_the_shipped_tracker(tmp_path):
    train_tracking(tmp_path, Settings(samples=1, workers=1, worlds=16), episodes=10, fine_tune=True)
    tuned, shipped = load_file(tmp_path / "tracker.safetensors"), load_file(tracking_policy().path)
    assert 0 < max((tuned[name] - shipped[name]).abs().max() for name in shipped) < 1e-3


def test_furniture_collides_at_its_new_size_after_any_earlier_episode():
    rehearsal = rehearse(motion_model(), 30, seed=0)
    environment, world = Environment(rehearsal, 1, np.random.default_rng(0)), np.array([0])
    kinds = rehearsal.label // PARTS
    carrying, lying = (np.flatnonzero(kinds == MOTIONS.index(kind))[:1] for kind in ("carry", "lying"))
    for rows in (carrying, lying):
        environment.reset(world, rows)
    for _ in range(15):
        environment.step(np.zeros((1, len(ACTION_SCALE))))
    assert environment.physics.qpos[0, 2] == pytest.approx(rehearsal.frames["qpos"][lying[0], 2], abs=0.03)


def test_each_episode_has_its_own_body_mass():
    environment = Environment(rehearse(motion_model(), 10, seed=0), 20, np.random.default_rng(0))
    environment.reset(environment.worlds, np.zeros(20, int))
    masses = environment.physics.expand("body_mass")[:, 1 : len(body.SEGMENTS) + 1] / body.MASS
    assert np.ptp(masses, axis=1).max() < 1e-9 and 0.05 < np.ptp(masses) < 0.12


def test_a_push_gives_its_impulse_once_under_way():
    plain, pushed, felled = (
        next(run_trials("walk", range(3, 4), push=newtons))[1][-1] for newtons in (1e-9, 150, 3000)
    )
    frames = min(len(plain.frames.qpos), len(pushed.frames.qpos))
    apart = np.linalg.norm(plain.frames.qpos[:frames, :2] - pushed.frames.qpos[:frames, :2], axis=1)
    began = np.flatnonzero(apart > 1e-5)[0]
    assert np.linalg.norm(plain.frames.qpos[began, :2] - plain.frames.qpos[0, :2]) > 0.5
    assert 0.01 < apart[began : began + 20].max() < 0.4 and not felled.success


def test_a_limp_body_fails_its_trials_and_is_pictured(tmp_path):
    evaluation = Evaluation([])
    evaluation.add("walk", run_trials("walk", range(2), policy=lambda seen: np.zeros((len(seen), len(ACTION_SCALE)))))
    evaluation.add("sit", run_trials("sit", range(4)))
    evaluation.write(tmp_path)
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["walk"]["strict"]["passed"] == 0 and results["sit"]["strict"]["passed"] >= 3
    assert results["walk"]["failures"][1]["repeat"] == "playact eval walk --trials 1 --seed 1"
    assert (tmp_path / "failures.png").stat().st_size > 5000
