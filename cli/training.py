"""The commands that train and score."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Part(StrEnum):
    ALL = "all"
    MOTION = "motion"
    TRACKER = "tracker"


def train(
    part: Annotated[Part, Argument(help="The motion model, the tracker, or one after the other.")] = Part.ALL,
    data: Annotated[Path | None, Option(help="The motion folder, for the motion model.")] = None,
    out: Annotated[Path, Option(help="The run's folder. A run that is already there carries on.")] = Path("runs/main"),
    samples: Annotated[float, Option(min=1, help="Of the tracker, in all.")] = 100e6,
    episodes: Annotated[int, Option(min=10, help="How many different ones the tracker practises.")] = 2000,
    iterations: Annotated[int, Option(min=100, help="Of each of the motion model's networks.")] = 20_000,
    workers: Annotated[int, Option(min=1, help="Processes, each using one core.")] = 2,
    seed: Annotated[int, Option(min=0)] = 0,
) -> None:
    """Train the motion model and the tracker."""
    from ..training import runs
    from ..training.ppo import Settings

    if part == Part.MOTION or (part == Part.ALL and not (out / runs.MOTION).exists()):
        runs.train_motion(data, out, iterations, seed)
    if part != Part.MOTION:
        runs.train_tracking(out, Settings(samples=samples, workers=workers, seed=seed), episodes)


def evaluate(
    skills: Annotated[list[str] | None, Argument(help="By default, all that have trials.")] = None,
    trials: Annotated[int, Option(min=1, help="For each skill.")] = 200,
    seed: Annotated[int, Option(min=0, help="Of the first trial; the others follow it.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Score skills from first tries, on random furniture and start poses."""
    from rich.progress import track
    from rich.table import Table

    from ..training.scoring import check_skills, summarise
    from ..training.trials import run_trials
    from .screen import err, out, print_json, text

    results = {
        skill: summarise(track(run_trials(skill, range(seed, seed + trials)), skill, trials, console=err, transient=True))
        for skill in check_skills(skills)
    }
    if as_json:
        return print_json(results)
    table = Table("skill", "strict rule, % (95% interval)", "paper rule", "contact error", "skating", "jerk", box=None)
    for skill, result in results.items():
        rules = ("{percent:.1f} ({low:.1f} to {high:.1f})".format(**result[rule]) for rule in ("strict", "paper"))
        measures = (("contact_error", "{:.3f} m"), ("skating", "{:.3f} m/s"), ("jerk", "{:.0f} m/s³"))
        table.add_row(skill, *rules, *("" if result[key] is None else form.format(result[key]) for key, form in measures))
    out.print(table)
    for skill, result in results.items():
        for failure in result["failures"]:
            out.print(text(f"{failure['why']}. To repeat: playact eval {skill} --trials 1 --seed {failure['seed']}", "dim"))
