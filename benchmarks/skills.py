"""Makes skills of clips that no training has seen, with the real command, and scores them. See docs/skills.md.

python benchmarks/skills.py MOTIONS [NAME ...] [--trials 200] [--minutes 14] [--workers 2]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from scipy.stats import binomtest

GAME, MORE_GAME = (f"mesh2motion/human-{part}-animations.glb.xz" for part in ("addon", "base"))
# One for each template, and a style, chosen before any was tried. The first two are in the held-out quarter of the
# catalog, and nothing of mesh2motion is trained on.
CLIPS = {
    "bounce": ("loco", "walks with a bounce", "cmu/132_30.fbx.xz"),
    "ponder": ("hsi", "sits and thinks, chin in hand", "rocketbox/f_sit_chair_gestic_thoughtful.fbx.xz"),
    "gulp": ("doi", "gulps down a drink", GAME, "--take", "Consume Item"),
    "walk.formal": ("loco", "walks stiffly upright", MORE_GAME, "--take", "Walk_Formal_Loop"),
}
# Chosen because the built-in tracker can't follow them.
HARD = {
    "charleston": ("loco", "dances the Charleston", GAME, "--take", "Dance Charleston"),
    "jumping_jacks": ("loco", "does jumping jacks", GAME, "--take", "Jumping Jacks"),
    "ballet": ("loco", "leaps and turns", "importer_tests/05_20-mb.bvh"),
}


def skills(folder: str, *arguments: object) -> dict:
    own = {"PLAYACT_HOME": folder, "PLAYACT_CACHE": folder}
    command = [sys.executable, "-m", "playact.cli.main", "skills", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, env=os.environ | own, stdout=subprocess.PIPE, check=True).stdout)


def cpu() -> float:
    return os.times().children_user + os.times().children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("motions", type=Path)
    parser.add_argument("names", nargs="*", default=[*CLIPS], help=f"of {', '.join(CLIPS | HARD)}")
    for option, default in (("--trials", 200), ("--minutes", 14), ("--workers", 2)):
        parser.add_argument(option, type=int, default=default)
    given = parser.parse_args()
    for name in given.names:
        template, caption, file, *choice = (CLIPS | HARD)[name]
        options = "--template", template, "--caption", caption, "--minutes", given.minutes, "--workers", given.workers
        skill = name.replace(".", " --style ").split()
        with TemporaryDirectory() as folder:
            began, used = time.monotonic(), cpu()
            added = skills(folder, "add", *skill, "--clips", given.motions / file, *choice, *options, "--force")
            took = f"{time.monotonic() - began:.0f} s, and {cpu() - used:.0f} s of CPU time"
            score = skills(folder, "test", *skill, "--trials", given.trials)
        low, high = binomtest(score["passed"], score["trials"]).proportion_ci(method="wilson")
        print(f"{name}: added in {took}, with {added['samples'] / 1e6:.1f} M samples of fine-tuning")
        print(f"  {score['passed']} of {score['trials']} ({low:.1%} to {high:.1%}), {score['error']} m from the clip")
        print(*(f"  {count} x {cause}\n" for cause, count in score["failures"].items()), sep="", end="", flush=True)


main()
