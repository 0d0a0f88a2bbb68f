"""Times performing against the bare physics of the same take, and the commands as whole processes."""

import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path

import mujoco
from playact.controller import Script, body
from playact.controller.scene.model import scene_model
from playact.tools import Stage

THEME = "comes home exhausted, switches on the lamp and sinks into the sofa"
SMALL = [{"skill": "sit", "object": "sofa"}]
LARGE = Script.load(Path(__file__).parents[1] / "examples" / "sims" / "4-play.yaml").styled() * 2


def best_of(times: int, job: Callable[[], object]) -> float:
    seconds = []
    for _ in range(times):
        began = time.perf_counter()
        job()
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def performing(name: str, scene: str, keyframes: list) -> None:
    stage = Stage(scene)
    stage.perform(keyframes)
    take, model = stage.take(), scene_model(stage.scene).compiled

    def replay() -> None:
        data = mujoco.MjData(model)
        for data.qpos, data.qvel, data.ctrl in zip(take.qpos, take.qvel, take.ctrl):
            mujoco.mj_step(model, data, body.SUBSTEPS)

    ours, bare, length = (
        best_of(3, lambda: Stage(scene).perform(keyframes)),
        best_of(3, replay),
        len(take.ctrl) / body.FPS,
    )
    print(f"{name}, {length:.0f} s in {scene}: {length / ours:.0f} x real time, {ours / bare:.1f} x the bare physics")


def command(name: str, arguments: Callable[[], list[str]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, "-m", "playact.cli.main"]
        seconds = best_of(3, lambda: subprocess.run(program + arguments(), cwd=folder, capture_output=True, check=True))
    print(f"{name}: {seconds:.2f} s")


def main() -> None:
    performing("one keyframe", "studio", SMALL)
    performing("a long story", "apartment", LARGE)
    examples = Path(__file__).resolve().parents[1] / "examples"
    command("--help", lambda: ["--help"])
    command(
        "perform examples/evening.yaml",
        lambda: ["perform", str(examples / "evening.yaml"), "--scene", str(examples / "room.yaml")],
    )
    command("run, with a theme that is cached", lambda: ["run", THEME])
    command("run, with a new theme", lambda: ["run", f"{THEME} {uuid.uuid4().hex[:6]}"])


if __name__ == "__main__":
    main()
