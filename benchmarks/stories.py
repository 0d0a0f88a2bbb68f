"""Runs whole stories from themes, and counts those that complete: stories.py [--themes FILE] [--out FOLDER]."""

import argparse
from pathlib import Path

import numpy as np
from playact.agent import Agent
from playact.controller import body, load_scene
from playact.tools import InputError, Stage
from playact.training.quality import jerk, skating


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--themes", type=Path, default=Path(__file__).with_name("themes.txt"))
    parser.add_argument("--scene", default="apartment")
    parser.add_argument("--seed", type=int, default=0, help="of the first story; the others follow it")
    parser.add_argument("--out", type=Path, help="keep the takes here")
    parser.add_argument("--model", help="a language model to direct")
    parser.add_argument("--base-url")
    parser.add_argument("--direct", action="store_true", help="the paper's baseline: the model, with no retrieval")
    options = parser.parse_args()
    scene, themes = load_scene(options.scene), options.themes.read_text("utf-8").splitlines()
    complete, first_try, motions = 0, 0, []
    for number, theme in enumerate(themes):
        stage = Stage(scene, options.seed + number)
        try:
            report = Agent(stage, options.model, options.base_url, retrieval=not options.direct).run(theme)
        except InputError as error:
            print(f"{number:2} refused   {theme}: {error}")
            continue
        rows = report["keyframes"]
        troubled = [row for row in rows if row["tries"] != 1 or row["status"] != "done"]
        complete += report["status"] == "completed"
        first_try += report["status"] == "completed" and not troubled
        motions.append(stage.take().qpos[:, : body.NQ])
        beats = ", ".join(f"{row['skill']} {row['object'] or ''}".strip() for row in rows if not row["inserted"])
        print(
            f"{number:2} {report['status']:9} {theme}\n     {rows[0]['style']}, {report['sim_seconds']:.0f} s: {beats}"
        )
        for row in troubled:
            print(f"     ! {row['skill']} {row['object']}: {row['tries']} tries, {row['detail'] or row['status']}")
        if options.out:
            stage.save_take(options.out / str(number), overwrite=True)
    print(f"{complete} of {len(themes)} complete, {first_try} with no retry")
    print(f"{sum(map(len, motions)) / body.FPS:.0f} s of motion", end=": ")
    print(f"skating {np.concatenate([skating(qpos) for qpos in motions]).mean():.4f} m/s", end=", ")
    print(f"jerk {np.concatenate([jerk(qpos) for qpos in motions]).mean():.1f} m/s^3")


if __name__ == "__main__":
    main()
