"""Exports a one-minute take, or a given one, and has Blender and the Khronos validator read it: exports.py [TAKE].

Times are of whole commands, with Python's start and FFmpeg.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mujoco
import numpy as np
from playact.controller.body import body_name
from playact.tools import Stage
from playact.tools.exports.film import Film
from playact.tools.exports.recording import Recording
from playact.tools.exports.skeleton import JOINTS

CHECKERS = Path(__file__).resolve().parents[1] / "tests" / "tools"
STORY = [
    {"skill": "carry", "object": "box", "to": "table", "caption": "takes the box to the kitchen"},
    {"skill": "lie", "object": "bed", "seconds": 1, "caption": "lies down for a moment"},
]
SECONDS = 60


def one_minute(folder: Path) -> Path:
    stage = Stage("apartment")
    stage.perform(STORY)
    stage.perform([{"skill": "idle", "seconds": max(SECONDS - stage.get_state()["seconds"], 0)}])
    stage.save_take(folder)
    return folder


def timed(take: Path, to: str, out: Path) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    command = [sys.executable, "-m", "playact.cli.main", "export", take, "--to", to, "--out", out, "--overwrite"]
    began, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([*command, *["--captions"] * (to in ("mp4", "gif"))], check=True, capture_output=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def in_blender(recording: Recording, files: list[Path], blender: str) -> None:
    frames, seen = range(0, len(recording.qpos), 10), files[0].with_name("seen.json")
    script = ["--background", "--factory-startup", "--python", CHECKERS / "in_blender.py"]
    command = [blender, *script, "--", seen, "30", ",".join(map(str, frames)), *files]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PATH": str(Path(blender).parent)})
    real, data, truth = [joint for joint in JOINTS if not any(joint.point)], mujoco.MjData(recording.model), []
    for data.qpos in recording.qpos[frames]:
        mujoco.mj_kinematics(recording.model, data)
        truth.append(recording.to_source.apply([data.body(body_name(joint.segment)).xpos for joint in real]))
    for path, found in zip(files, json.loads(seen.read_text())):
        joints = [[frame["joints"][joint.name] for joint in real] for frame in found["frames"]]
        worst = 1000 * np.linalg.norm(np.subtract(joints, truth), axis=-1).max()
        print(f"Blender, {path.suffix}: {len(real)} joints in {len(frames)} frames, worst error {worst:.4f} mm")


def visibility(recording: Recording) -> None:
    film, shares = Film(recording, (160, 120)), []
    ours = recording.actor[film.bodies]
    for frame in range(0, len(recording.qpos), 3):
        counts = []
        for drawn in (ours, ours | film.walls, None):
            film.picture(frame, only=drawn)
            counts.append(ours[film.geometry.owners[film.seen[film.seen >= 0]]].sum())
        shares.append(np.divide(counts[1:], counts[0]))
    for name, share in zip(("walls", "anything, seats and loads too"), np.transpose(shares)):
        print(f"of the character, hidden by {name}: mean {1 - share.mean():.1%}, worst frame {1 - share.min():.1%}")


def main(folder: Path) -> None:
    take = Path(sys.argv[1]) if sys.argv[1:] else one_minute(folder / "take")
    recording = Recording.read(take)
    print(f"a take of {(length := recording.times[-1]):.1f} s")
    visibility(recording)  # which also compiles the drawing, as a first run would
    for to in ("bvh", "glb", "npz", "amass", "mp4", "gif"):
        out = folder / f"take.{to.replace('amass', 'amass.npz')}"
        clock, cpu = min(timed(take, to, out) for _ in range(1 if to in ("mp4", "gif") else 3))
        size = out.stat().st_size / 1e6
        print(f"{to}: {clock:.2f} s, {cpu:.2f} s of CPU ({length / cpu:.1f} x real time on one core), {size:.1f} MB")
    if blender := shutil.which("blender"):
        in_blender(recording, [folder / "take.bvh", folder / "take.glb"], blender)
    if shutil.which("node") and not subprocess.run(["node", "-e", "require('gltf-validator')"]).returncode:
        issues = json.loads(subprocess.check_output(["node", CHECKERS / "validate_gltf.cjs", folder / "take.glb"]))
        print(f"Khronos validator: {issues['numErrors']} errors, {issues['numWarnings']} warnings")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
