"""How well planned walks arrive, and the jerk of clean mocap to compare ours with: motion.py [MOTION_FOLDER]."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from playact.controller.motion import pose
from playact.controller.motion.model import motion_model
from playact.training.corpus import load_corpus
from playact.training.quality import jerk, reference_arrival

PAIRS = 1000
CLIPS = {"walk": ("_walk_", "_turn_"), "idle": ("_idle_",), "sit": ("sit_down_chair",), "getup": ("stand_up_chair",)}


def main() -> None:
    rng = np.random.default_rng(0)
    distance, turn, slide = np.max([reference_arrival(motion_model(), rng) for _ in range(PAIRS)], 0)
    print(f"worst of {PAIRS}: {1000 * distance:.2f} mm and {turn:.2f} degrees off, sliding {1000 * slide:.2f} mm")
    for data in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            clips = [clip for clip in load_corpus(Path(data), Path(folder, "clips")) if clip.source == "rocketbox"]
        for skill, marks in CLIPS.items():
            chosen = [clip for clip in clips if clip.skill == skill and any(mark in clip.name for mark in marks)]
            mean = np.concatenate([jerk(pose.to_qpos(clip.poses)) for clip in chosen]).mean()
            print(f"{skill}: jerk {mean:.0f} m/s^3 in {len(chosen)} Rocketbox clips")


if __name__ == "__main__":
    main()
