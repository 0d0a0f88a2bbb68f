"""The commands that train and score."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from .options import Device

commands = Typer()


class Part(StrEnum):
    ALL = "all"
    MOTION = "motion"
    LANGUAGE = "language"
    INTENTS = "intents"
    TRACKER = "tracker"


class Recipe(StrEnum):
    TRACKING = "tracking"
    PAPER = "paper"


@commands.command()
def train(
    part: Annotated[Part, Argument(help="One of the models, or all in turn.")] = Part.ALL,
    data: Annotated[Path | None, Option(help="The motion folder. The tracker needs none.")] = None,
    out: Annotated[Path, Option(help="The run's folder. A run that is already there carries on.")] = Path("runs/main"),
    recipe: Annotated[
        Recipe, Option(help="`paper` trains one skill's policy by the paper's own method.")
    ] = Recipe.TRACKING,
    skill: Annotated[str, Option(help="For the paper's recipe.")] = "walk",
    samples: Annotated[float, Option(min=1, help="Of the policy, in all.")] = 130e6,
    episodes: Annotated[int, Option(min=10, help="How many different ones the policy practises.")] = 2000,
    iterations: Annotated[int, Option(min=100, help="Of each motion network; the embedding has a sixth.")] = 20_000,
    fine_tune: Annotated[bool, Option("--fine-tune", help="Start the tracker from the shipped one.")] = False,
    workers: Annotated[int, Option(min=1, help="Processes, each using one core.")] = 2,
    seed: Annotated[int, Option(min=0)] = 0,
    device: Device = "cpu",
) -> None:
    """Train the motion model, the motion-language embedding and the tracker; or a policy by the paper's method."""
    from ..controller import devices
    from ..training import runs
    from ..training.ppo import Settings
    from ..training.scoring import check_skills

    settings = Settings(samples=samples, workers=workers, seed=seed, device=devices.Device.named(device))
    if recipe == Recipe.PAPER:
        return runs.train_by_the_paper(check_skills([skill])[0], data, out, settings, episodes)
    if part == Part.MOTION or (part == Part.ALL and not (out / runs.MOTION).exists()):
        runs.train_motion(data, out, iterations, seed)
    if part == Part.LANGUAGE or (part == Part.ALL and not (out / runs.LANGUAGE).exists()):
        runs.train_language(data, out, iterations, seed)
    if part == Part.INTENTS or (part == Part.ALL and not (out / runs.INTENTS).exists()):
        runs.train_use(data, out, seed)
    if part in (Part.ALL, Part.TRACKER):
        runs.train_tracking(out, settings, episodes, fine_tune)


@commands.command("eval")
def evaluate(
    skills: Annotated[list[str] | None, Argument(help="By default, all.")] = None,
    trials: Annotated[int, Option(min=1, help="For each skill.")] = 200,
    seed: Annotated[int, Option(min=0, help="Of the first trial; the others follow it.")] = 0,
    furniture: Annotated[Path | None, Option(help="A folder of real meshes. By default, built-in furniture.")] = None,
    held_out: Annotated[
        bool, Option("--held-out/--development", help="Which of the meshes: a third is held out.")
    ] = True,
    style: Annotated[str | None, Option(help="Of every trial. By default, a random one each.")] = None,
    push: Annotated[float, Option(min=0, max=5000, help="Push each walk for 0.2 s, with this many newtons.")] = 0.0,
    motions: Annotated[
        Path | None, Option(help="The motion folder: compare with its held-out clips, instead of scoring success.")
    ] = None,
    out: Annotated[Path | None, Option(help="A folder for results.json, and a contact sheet of the failures.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Score skills from first tries on random furniture; or measure how like real motion they are."""
    from rich.progress import track

    from ..controller.script import Keyframe
    from ..training.catalog import real_pieces
    from ..training.evaluation import Evaluation
    from ..training.scoring import check_skills
    from ..training.trials import built_in_piece, run_trials
    from . import score_screen, screen

    progress = partial(track, console=screen.err, transient=True)
    style = Keyframe.parse({"skill": "walk", "style": style}, "--style").style
    source = ["--furniture", str(furniture), *["--development"] * (not held_out)] if furniture else []
    evaluation = Evaluation(source + (["--style", style] if style else []) + ["--push", f"{push:g}"] * bool(push))
    if motions:
        from ..training.likeness import likenesses

        evaluation.results = likenesses(skills, motions, trials, seed, progress)
    else:
        piece = real_pieces(furniture, held_out) if furniture else built_in_piece
        for skill in check_skills(skills):
            drawn = run_trials(skill, range(seed, seed + trials), piece, style=style, push=push)
            evaluation.add(skill, progress(drawn, skill, trials))
    if out:
        evaluation.write(out)
    (score_screen.show_likeness if motions else score_screen.show_scores)(evaluation.results, as_json)
