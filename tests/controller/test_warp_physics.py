"""The GPU's code, run on Warp's CPU device. The first run compiles its kernels."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from playact.agent import Agent, make_dataset
from playact.controller.body import NQ
from playact.controller.devices import Device
from playact.controller.motion.model import motion_model
from playact.controller.scene.model import scene_model
from playact.controller.tracker import Policy, tracking_policy
from playact.tools import Stage
from safetensors.numpy import load_file

needs_warp = pytest.mark.skipif(not find_spec("mujoco_warp"), reason='needs ".[cuda]", but no GPU')
STORY = [{"skill": "use", "object": "cup", "intent": "drink"}, {"skill": "sit", "object": "sofa"}]


@needs_warp
def test_it_agrees_with_mujoco_step_by_step():
    from playact.controller.warp_physics import WarpPhysics

    stage = Stage("studio")
    stage.perform([{"skill": "carry", "object": "box", "to": "table"}, *STORY])
    take, worlds = stage.take(), np.arange(8)
    assert any(take.grips)
    physics, errors = WarpPhysics([scene_model(stage.scene).simulated] * len(worlds), "cpu"), []
    for frames in np.linspace(0, len(take.ctrl) - 1, 400).astype(int).reshape(len(worlds), -1).T:
        for world, frame in enumerate(frames):
            physics.qpos(world)[:], physics.qvel(world)[:] = take.qpos[frame], take.qvel[frame]
            physics.hold(world, take.grips[frame])
        physics.step(worlds, take.ctrl[frames])
        errors += [np.abs(physics.qpos(world) - take.qpos[frame + 1]).max() for world, frame in enumerate(frames)]
    assert np.median(errors) < 1e-5 and np.percentile(errors, 90) < 1e-4 and max(errors) < 0.015


@needs_warp
def test_the_shipped_policy_completes_a_story_on_it():
    stage = Stage("studio", device="warp-cpu")
    assert stage.perform(STORY)["status"] == "done"
    take, (sofa,) = stage.take(), stage.scene.find("sofa")
    assert take.report["provenance"]["device"] == "warp-cpu" and any(take.grips)
    assert np.array_equal(take.qpos[1:], take.qpos[1:].astype(np.float32))  # as only Warp's steps are
    assert np.linalg.norm(take.qpos[-1, :2] - sofa.place[:2]) < 0.9 and 0.4 < take.qpos[-1, 2] < 0.65


@needs_warp
def test_jobs_that_share_its_steps_give_the_takes_of_each_alone(tmp_path):
    themes = ["stand still for 1 second", "???", "touch the lamp"]
    (tmp_path / "jobs.json").write_text(json.dumps({"themes": themes, "scenes": "studio"}))
    summary = make_dataset(tmp_path / "jobs.json", tmp_path / "out", device="warp-cpu")
    assert (summary["completed"], summary["error"]) == (2, 1)
    Agent(stage := Stage("studio", device="warp-cpu")).run(themes[0])
    assert np.allclose(np.load(tmp_path / "out/takes/000000/motion.npz")["qpos"], stage.take().qpos, atol=1e-3)


@needs_warp
def test_training_sees_the_same_on_it_and_learns(tmp_path):
    from playact.training.environment import Environment
    from playact.training.ppo import Settings, train_policy
    from playact.training.rehearsal import rehearse

    rehearsal = rehearse(motion_model(), 8, 0)
    ours, warp = (Environment(rehearsal, 16, np.random.default_rng(0), Device.named(d)) for d in ("cpu", "warp-cpu"))
    for environment in (ours, warp):
        environment.reset(environment.worlds, np.linspace(0, len(rehearsal.frames) - 50, 16).astype(int))
    for _ in range(3):
        action = tracking_policy()(ours.observations)
        (earned, *_), (also, *_) = ours.step(action), warp.step(action)
    assert np.median(np.abs(ours.physics.qpos - warp.physics.qpos)[:, :NQ].max(1)) < 1e-3
    assert np.median(np.abs(earned - also)) < 0.01

    rehearsal.save(tmp_path / "rehearsal")
    train_policy(Settings(samples=256, workers=1, worlds=16, batch=128, device=Device.named("warp-cpu")), tmp_path)
    actions = Policy(tmp_path / "tracker.safetensors")(ours.observations)
    assert np.isfinite(actions).all() and load_file(tmp_path / "tracker.safetensors")["actor.0.bias"].any()  # from 0


def test_a_gpu_that_is_not_there_is_bad_input(tmp_path):
    command = [sys.executable, "-m", "playact.cli.main", "run", "sit down", "--device", "cuda"]
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=environment)
    assert result.returncode == 2 and "Leave out --device" in result.stderr and not any(tmp_path.iterdir())
