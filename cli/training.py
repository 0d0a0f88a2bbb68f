"""The commands that train and score."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

commands = Typer()


class Part(StrEnum):
    ALL = "all"
    MOTION = "motion"
    TRACKER = "tracker"


@commands.command()
def train(
    part: Annotated[Part, Argument(help="The motion model, the tracker, or one after the other.")] = Part.ALL,
    data: Annotated[Path | None, Option(help="The motion folder, for the motion model.")] = None,
    out: Annotated[Path, Option(help="The run's folder. A run that is already there carries on.")] = Path("runs/main"),
    samples: Annotated[float, Option(min=1, help="Of the tracker, in all.")] = 130e6,
    episodes: Annotated[int, Option(min=10, help="How many different ones the tracker practises.")] = 2000,
    iterations: Annotated[int, Option(min=100, help="Of each of the motion model's networks.")] = 20_000,
    fine_tune: Annotated[bool, Option("--fine-tune", help="Start the tracker from the shipped one.")] = False,
    workers: Annotated[int, Option(min=1, help="Processes, each using one core.")] = 2,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Train the motion model and the tracker."""
    from ..training import runs
    from ..training.ppo import Settings

    if part == Part.MOTION or (part == Part.ALL and not (out / runs.MOTION).exists()):
        runs.train_motion(data, out, iterations, seed)
    if part != Part.MOTION:
        runs.train_tracking(out, Settings(samples=samples, workers=workers, seed=seed), episodes, fine_tune)


@commands.command("eval")
def evaluate(
    skills: Annotated[list[str] | None, Argument(help="By default, all seven.")] = None,
    trials: Annotated[int, Option(min=1, help="For each skill.")] = 200,
    seed: Annotated[int, Option(min=0, help="Of the first trial; the others follow it.")] = 0,
    furniture: Annotated[Path | None, Option(help="A folder of real meshes. By default, built-in furniture.")] = None,
    held_out: Annotated[
        bool, Option("--held-out/--development", help="Which of the meshes: a third is held out.")
    ] = True,
    out: Annotated[Path | None, Option(help="A folder for results.json, and a contact sheet of the failures.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Score skills from first tries, on random furniture and start poses."""
    from rich.progress import track

    from ..training.catalog import real_pieces
    from ..training.evaluation import Evaluation
    from ..training.scoring import check_skills
    from ..training.trials import built_in_piece, run_trials
    from . import score_screen, screen

    piece = real_pieces(furniture, held_out) if furniture else built_in_piece
    source = ["--furniture", str(furniture), *["--development"] * (not held_out)] if furniture else []
    evaluation = Evaluation(source)
    for skill in check_skills(skills):
        evaluation.add(
            skill,
            track(
                run_trials(skill, range(seed, seed + trials), piece), skill, trials, console=screen.err, transient=True
            ),
        )
    if out:
        evaluation.write(out)
    score_screen.show_scores(evaluation.results, as_json)
