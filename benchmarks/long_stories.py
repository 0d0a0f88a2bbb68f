"""Acts stories of about 20 keyframes, half in built-in scenes and half in homes: long_stories.py SCENES_FOLDER."""

import argparse
from collections import Counter
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
from homes import MOODS, home_files
from playact.agent import Agent
from playact.controller import load_scene
from playact.tools import InputError, Stage

FEWEST = 17  # keyframes, with the transitions. A shorter story goes on with another mood


def tell(stage: Stage, rng: np.random.Generator) -> tuple[bool, list[dict], list[str]]:
    """Whether it is complete, its keyframes, and what had to be tried again or planned afresh."""
    agent, rows, complete, troubles = Agent(stage), [], True, []
    while complete and len(rows) < FEWEST:
        seconds = 90 if not rows else 5 * (20 - len(rows))
        try:
            report = agent.run(f"{rng.choice(MOODS)}, about {seconds} seconds")
        except InputError as error:
            return False, rows, [f"refused: {error}"]
        rows, complete = report["keyframes"], report["status"] == "completed"
        troubles += [f"planned afresh: {replan}" for replan in report["replans"]]
    again = [row for row in rows if row["tries"] != 1 or row["status"] != "done"]
    return complete, rows, troubles + [f"{r['skill']} {r['object']}: {r['tries']} tries, {r['detail']}" for r in again]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stories", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0, help="of the first story; the others follow it")
    options, scene_of = parser.parse_args(), cache(load_scene)
    homes = home_files(options.folder, [""])
    places, tallies = {"built in": cycle(["apartment", "studio"]), "homes": cycle(homes)}, {}
    for seed, group in zip(range(options.seed, options.seed + options.stories), cycle(places)):
        place = next(places[group])
        complete, rows, troubles = tell(Stage(scene_of(place), seed), np.random.default_rng(seed))
        tally = tallies.setdefault(group, Counter())
        tally.update(
            stories=1, keyframes=len(rows), complete=int(complete), with_no_retry=int(complete and not troubles)
        )
        if troubles or not complete:
            print(f"seed {seed} in {Path(place).name}{'' if complete else ', INCOMPLETE'}: {troubles}", flush=True)
    for group, tally in {**tallies, "all": sum(tallies.values(), Counter())}.items():
        print(
            f"{group}: {tally['stories']} stories of {tally['keyframes'] / tally['stories']:.1f} keyframes; "
            f"{tally['complete']} complete, {tally['with_no_retry']} with no retry"
        )


if __name__ == "__main__":
    main()
