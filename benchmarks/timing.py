"""What the benchmarks of speed share. Each time is taken twice: on the clock, and as CPU time, which a busy machine
disturbs less."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import mujoco
import numpy as np
from playact.controller.body import SUBSTEPS

PLAYACT = [sys.executable, "-m", "playact.cli.main"]
ROOT = Path(__file__).resolve().parents[1]


class Cost(NamedTuple):
    clock: float
    cpu: float
    memory: float = 0  # the peak of one process [MB]

    def __str__(self) -> str:
        return f"{self.clock:.2f} s ({self.cpu:.2f} s of CPU" + (f", {self.memory:.0f} MB)" if self.memory else ")")


def timed(job: Callable[[], object]) -> Cost:
    clock, cpu = time.perf_counter(), time.process_time()
    job()
    return Cost(time.perf_counter() - clock, time.process_time() - cpu)


def best_of(times: int, measure: Callable[[], Cost]) -> Cost:
    return Cost(*np.min([measure() for _ in range(times)], 0))


# A process's peak memory starts from its parent's, so a small one stands between.
_WATCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def process(*command: object, typed: str = "") -> Cost:
    """A whole process, with its children. Only bad input is an error: a keyframe may fail."""
    watched = [sys.executable, "-S", "-c", _WATCHER, *map(str, command)]
    result = subprocess.run(watched, input=typed, capture_output=True, text=True, check=True)
    status, clock, cpu, memory = map(float, result.stdout.split())
    if status not in (0, 1) or "Traceback" in result.stderr:
        raise RuntimeError(result.stderr)
    return Cost(clock, cpu, memory / (1e6 if sys.platform == "darwin" else 1e3))


def bare_replay(take: Path) -> Callable[[], None]:
    """Stock MuJoCo steps the take's model through its servo targets, and does nothing else."""
    model, motion = mujoco.MjModel.from_xml_path(str(take / "model.xml")), dict(np.load(take / "motion.npz"))

    def replay() -> None:
        data, gripping = mujoco.MjData(model), "eq_active" in motion
        data.qpos, data.qvel = motion["qpos"][0], motion["qvel"][0]
        for frame, data.ctrl in enumerate(motion["ctrl"]):
            if gripping:
                data.eq_active, model.eq_data = motion["eq_active"][frame], motion["eq_data"][frame]
            mujoco.mj_step(model, data, SUBSTEPS)

    return replay


def work_in(folder: str) -> Path:
    """With a data folder of its own, and the user's caches."""
    os.chdir(folder)
    os.environ["PLAYACT_HOME"] = os.path.join(folder, "home")
    for name in ("PLAYACT_MODEL", "QDRANT_URL"):
        os.environ.pop(name, None)
    return Path(folder)
