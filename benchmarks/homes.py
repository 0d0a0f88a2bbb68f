"""Loads homes, sits on their seats and acts stories in them: homes.py SCENES_FOLDER [--only WORD] [--stories N]."""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

import numpy as np
from playact.agent import Agent
from playact.controller import Scene, Situation, boxes, load_scene
from playact.controller.arrays import resample
from playact.controller.scene.things import Thing
from playact.tools import InputError, Stage

MOODS = Path(__file__).with_name("home_moods.txt").read_text("utf-8").splitlines()
MANNERS = ("comes home tired", "is in a good mood", "feels sad", "is in a hurry", "is relaxed", "is angry")
DEEDS = {"reach": "touches the {}", "carry": "picks up the {}", "sit": "sits on the {}", "lie": "lies down on the {}"}
GROUPS = {
    "sofa": "sofas, armchairs and beds",
    "armchair": "sofas, armchairs and beds",
    "bed": "sofas, armchairs and beds",
    "chair": "chairs",
}
OF = "of"  # a tally counts successes under a name, and trials under (name, OF)
BESIDE = 0.6  # standing room is a spot this near that can be walked to, with no wall between [m]


def home_files(folder: Path, only: list[str]) -> list[Path]:
    """Those of the catalog whose path has one of these words."""
    files = (row["file"] for row in csv.DictReader((folder / "catalog.csv").read_text("utf-8").splitlines()))
    return [folder / file for file in files if file.startswith("layouts") and any(word in file for word in only)]


def print_shares(tally: Counter) -> None:
    for what in (key for key in tally if isinstance(key, str)):
        print(f"{what}: {tally[what]} of {tally[what, OF]}, {tally[what] / tally[what, OF]:.0%}")


def has_standing_room(opening: Situation, thing: Thing) -> bool:
    floor, costs = opening.survey.floor, opening.survey.ways_from(opening.stance[:2]).costs
    spots = floor.points[np.isfinite(costs) & (np.linalg.norm(floor.points - thing.place[:2], axis=1) < 2.5)]
    gaps = boxes.distances(thing.solids, spots)
    lines = (np.array([spot, thing.solids[gap.argmin(), :2]]) for spot, gap in zip(spots, gaps) if gap.min() < BESIDE)
    return any(boxes.distances(opening.scene.walls, resample(line, 0.02)).all() for line in lines)


def try_seats(scene: Scene, tally: Counter) -> None:
    """A seat is usable if the character, from the start, really sits on it and gets up again."""
    opening, stage = Situation.opening(scene), Stage(scene)
    for thing in (thing for thing in scene.things if thing.kind in GROUPS and has_standing_room(opening, thing)):
        failure = stage.perform([{"skill": "sit", "object": thing.name, "seconds": 1}, {"skill": "getup"}])["failure"]
        stage.rewind(2)
        tally[GROUPS[thing.kind], OF] += 1
        tally[GROUPS[thing.kind]] += not failure
        if failure:
            print(f"    {thing.name}: {failure['detail']}")


def themes(objects: list[dict], count: int, rng: np.random.Generator) -> list[str]:
    """Every other one is a mood. The rest ask for two or three things that `playact scene` lists as possible."""
    found = []
    for number in range(count):
        usable = {skill: [t["name"] for t in objects if skill in t["skills"]] for skill in DEEDS}
        skills = [*rng.choice(["reach", "carry"], 1), *rng.choice(["sit", "lie"], 1)]
        skills = [skill if usable[skill] else "sit" if skill == "lie" else "reach" for skill in skills]
        deeds = [DEEDS[skill].format(rng.choice(usable[skill])) for skill in skills if usable[skill]]
        found.append(f"{rng.choice(MANNERS)}, {' and then '.join(deeds)}" if number % 2 else str(rng.choice(MOODS)))
    return found


def tell_stories(scene: Scene, count: int, seed: int, tally: Counter, out: Path | None) -> None:
    objects = Stage(scene).describe_scene()["objects"]
    for number, theme in enumerate(themes(objects, count, np.random.default_rng([seed, len(objects)]))):
        stage = Stage(scene, seed + number)
        try:
            report = Agent(stage).run(theme)
        except InputError as error:
            report = {"status": f"refused: {error}", "keyframes": []}
        handled = {row["object"] for row in report["keyframes"] if row["skill"] in ("carry", "reach", "use")}
        moved = [t for t in set(stage.situation.things) - set(scene.things) if t.name not in handled]
        tally["stories", OF] += 1
        tally["stories"] += report["status"] == "completed"
        tally["stories with no other object moved", OF] += 1
        tally["stories with no other object moved"] += not moved
        if report["status"] != "completed" or moved:
            undone = [
                f"{r['skill']} {r['object']}: {r['detail']}" for r in report["keyframes"] if r["status"] == "failed"
            ]
            print(f'    seed {seed + number} "{theme}": {report["status"]} {undone} moved {[t.name for t in moved]}')
        if out and number < 2 and report["keyframes"]:
            stage.save_take(out / f"{Path(scene.name).name}-{number}", overwrite=True, preview=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="*", default=[""], help="homes whose path has one of these words")
    parser.add_argument("--stories", type=int, default=10, help="in each home")
    parser.add_argument("--no-seats", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="keep each home's first two takes here")
    options, tally = parser.parse_args(), Counter()
    for file in home_files(options.folder, options.only):
        began, scene = time.process_time(), load_scene(file)
        Stage(scene).describe_scene()
        print(f"{file.name}: {len(scene.things)} objects, described after {time.process_time() - began:.1f} s")
        if not options.no_seats:
            try_seats(scene, tally)
        tell_stories(scene, options.stories, options.seed, tally, options.out)
        print(f"    so far: {', '.join(f'{tally[w]}/{tally[w, OF]}' for w in tally if isinstance(w, str))}", flush=True)
    print_shares(tally)


if __name__ == "__main__":
    main()
