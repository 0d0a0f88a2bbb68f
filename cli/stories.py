"""The commands that plan and perform."""

import atexit
import gc
import signal
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from .options import (
    SCENE,
    SEED,
    UNDONE,
    BaseUrl,
    Budget,
    Device,
    Direct,
    Json,
    Model,
    Out,
    Overwrite,
    Preview,
    Retries,
    SceneName,
    Seed,
    Theme,
)

if TYPE_CHECKING:
    from ..tools import Stage

commands = typer.Typer()


def _finish(stage: "Stage", out: Path, overwrite: bool, preview: bool, as_json: bool) -> None:
    from . import screen

    screen.show_assumptions(stage.scene)
    report = stage.save_take(out, overwrite, preview)
    screen.show_take(report, out, preview, as_json)
    raise typer.Exit(0 if report["status"] == "completed" else UNDONE)


def _collect_seldom() -> None:
    """A short command would spend a fifth of its time looking for garbage among what it imports."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


@commands.command()
def run(
    theme: Theme,
    scene: SceneName = "apartment",
    out: Out = None,
    seed: Seed = 0,
    retries: Retries = 3,
    model: Model = None,
    base_url: BaseUrl = None,
    budget: Budget = None,
    direct: Direct = False,
    device: Device = "cpu",
    as_json: Json = False,
    overwrite: Overwrite = False,
    preview: Preview = True,
) -> None:
    """Plan a story, perform it, re-plan what fails, and write a take."""
    _collect_seldom()
    from .screen import Progress

    with Progress() as progress:
        from .. import agent
        from ..tools import Stage
        from ..tools.take import check_destination, fresh_folder

        check_destination(out or fresh_folder(theme), overwrite)
        stage = Stage(scene, seed, retries, listener=progress, device=device)
        agent.Agent(stage, model, base_url, progress, budget=agent.Budget.from_text(budget), retrieval=not direct).run(
            theme
        )
    _finish(stage, out or fresh_folder(theme), overwrite, preview, as_json)


@commands.command()
def plan(
    theme: Theme,
    scene: SceneName = "apartment",
    seed: Seed = 0,
    model: Model = None,
    base_url: BaseUrl = None,
    budget: Budget = None,
    direct: Direct = False,
    as_json: Json = False,
) -> None:
    """Print the long script for a theme, without performing it."""
    _collect_seldom()
    from . import screen

    with screen.Progress() as progress:
        from .. import agent
        from ..tools import Stage

        stage = Stage(scene, seed)
        script = agent.Agent(
            stage, model, base_url, progress, budget=agent.Budget.from_text(budget), retrieval=not direct
        ).plan(theme)
    screen.show_script(script.plain(), stage.unperformable, as_json)


@commands.command()
def perform(
    script: Annotated[Path, Argument(help="A YAML or JSON script.")],
    scene: Annotated[str | None, SCENE] = None,
    earlier: Annotated[
        Path | None, Option("--from", metavar="TAKE", help="Keep this take's frames, up to the first changed keyframe.")
    ] = None,
    out: Out = None,
    seed: Annotated[int | None, SEED] = None,
    retries: Retries = 3,
    device: Device = "cpu",
    as_json: Json = False,
    overwrite: Overwrite = False,
    preview: Preview = True,
) -> None:
    """Act a script file, with no retrieval and no language model."""
    _collect_seldom()
    from ..controller.script import Script, check_names
    from .screen import Progress

    loaded = Script.load(script)
    with Progress() as progress:
        from ..tools import Stage
        from ..tools.take import check_destination, fresh_folder

        check_destination(out or fresh_folder(script.stem), overwrite)
        if earlier:
            from ..tools.revising import revised

            stage = revised(earlier, loaded, str(script), scene, seed, retries, progress, device)
        else:
            stage = Stage(scene or "apartment", seed or 0, retries, listener=progress, device=device)
            check_names(loaded.keyframes, stage.scene, str(script))
            stage.perform(loaded.styled(), keep_going=True)
        stage.story = loaded.summary
    _finish(stage, out or fresh_folder(script.stem), overwrite, preview, as_json)


@commands.command()
def batch(
    jobs: Annotated[Path, Argument(help="A YAML or JSON file of themes, scenes, count, seed and exports.")],
    out: Annotated[Path | None, Option(help="The dataset's folder. By default, datasets/ and the file's name.")] = None,
    workers: Annotated[int | None, Option(min=1, max=4096, help="Jobs at once. By default, one for each core.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Run the jobs on this Ray cluster.")] = None,
    device: Device = "cpu",
    worlds: Annotated[int, Option(min=1, max=4096, help="Jobs that a GPU performs at once.")] = 64,
    model: Model = None,
    base_url: BaseUrl = None,
    budget: Budget = None,
    as_json: Json = False,
) -> None:
    """Make a labelled dataset of many takes. Run it again to carry on."""
    from ..agent import make_dataset
    from .batch_screen import BatchProgress, show_dataset

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the manifest is put in order
    with redirect_stdout(sys.stderr), BatchProgress() as progress:  # Ray prints of a node that dies
        where = {"workers": workers, "ray": ray, "device": device, "worlds": worlds}
        summary = make_dataset(jobs, out, model=model, base_url=base_url, budget=budget, listener=progress, **where)
    show_dataset(summary, as_json)
    raise typer.Exit(UNDONE if summary["partial"] + summary["failed"] + summary["error"] else 0)
