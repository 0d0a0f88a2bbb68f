"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from ..controller.errors import InputError, Unavailable
from . import training

if TYPE_CHECKING:
    from ..tools import Stage

UNDONE, BAD_INPUT = 1, 2
app = typer.Typer(
    help="Turns a sentence and a furnished room into a story acted by a physically simulated person.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Theme = Annotated[str, Argument(help="What happens, or just a mood.")]
_SCENE = "apartment, studio, or a scene file."
SceneName = Annotated[str, Option("--scene", metavar="NAME|FILE", help=_SCENE)]
Out = Annotated[Path | None, Option(help="The take's folder. By default, a new one under takes/.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same take on the same machine.")]
Retries = Annotated[int, Option(min=0, max=100, help="Further tries at a keyframe that fails.")]
Model = Annotated[str | None, Option(envvar="PLAYACT_MODEL", help="A language model to direct. By default, none.")]
BaseUrl = Annotated[str | None, Option(envvar="PLAYACT_BASE_URL", help="The model's OpenAI-compatible endpoint.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document, and all else on stderr.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace a take that is already at --out.")]
Preview = Annotated[bool, Option(help="Write preview.html.")]


def _finish(stage: "Stage", out: Path, overwrite: bool, preview: bool, as_json: bool) -> None:
    from . import screen

    report = stage.save_take(out, overwrite, preview)
    screen.show_take(report, out, preview, as_json)
    raise typer.Exit(0 if report["status"] == "completed" else UNDONE)


@app.command()
def run(
    theme: Theme,
    scene: SceneName = "apartment",
    out: Out = None,
    seed: Seed = 0,
    retries: Retries = 3,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Json = False,
    overwrite: Overwrite = False,
    preview: Preview = True,
) -> None:
    """Plan a story, perform it, re-plan what fails, and write a take."""
    from .screen import Progress

    with Progress() as progress:
        from ..agent import Agent
        from ..tools import Stage
        from ..tools.take import check_destination, fresh_folder

        check_destination(out or fresh_folder(theme), overwrite)
        stage = Stage(scene, seed, retries, listener=progress)
        Agent(stage, model, base_url, progress).run(theme)
    _finish(stage, out or fresh_folder(theme), overwrite, preview, as_json)


@app.command()
def plan(
    theme: Theme,
    scene: SceneName = "apartment",
    seed: Seed = 0,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Json = False,
) -> None:
    """Print the long script for a theme, without performing it."""
    from . import screen

    with screen.Progress() as progress:
        from ..agent import Agent
        from ..tools import Stage

        stage = Stage(scene, seed)
        script = Agent(stage, model, base_url, progress).plan(theme)
    screen.show_script(script.plain(), stage.unperformable, as_json)


@app.command()
def perform(
    script: Annotated[Path, Argument(help="A YAML or JSON script.")],
    scene: SceneName = "apartment",
    out: Out = None,
    seed: Seed = 0,
    retries: Retries = 3,
    as_json: Json = False,
    overwrite: Overwrite = False,
    preview: Preview = True,
) -> None:
    """Act a script file, with no retrieval and no language model."""
    from ..controller.script import Script, check_names
    from .screen import Progress

    loaded = Script.load(script)
    with Progress() as progress:
        from ..tools import Stage
        from ..tools.take import check_destination, fresh_folder

        check_destination(out or fresh_folder(script.stem), overwrite)
        stage = Stage(scene, seed, retries, listener=progress)
        check_names(loaded.keyframes, stage.scene, str(script))
        stage.story = loaded.summary
        stage.perform(loaded.styled(), keep_going=True)
    _finish(stage, out or fresh_folder(script.stem), overwrite, preview, as_json)


@app.command("scene")
def show_scene(
    name: Annotated[str | None, Argument(metavar="[SCENE]", help=_SCENE)] = None,
    scene: Annotated[str, Option(hidden=True)] = "apartment",
    as_json: Json = False,
) -> None:
    """Show what was understood of a scene: a table and a floor plan."""
    from ..controller import Situation, load_scene
    from . import screen

    screen.show_scene(Situation.opening(load_scene(name or scene)), as_json)


app.command()(training.train)
app.command("eval")(training.evaluate)


def main() -> None:
    os.environ["MUJOCO_GL"] = (
        "disable"  # nothing here draws with MuJoCo, and OSMesa crashes beside a CUDA build of torch
    )
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # pyright: ignore[reportAttributeAccessIssue]
    try:
        app()
    except (InputError, Unavailable, OSError) as error:
        from .screen import complain

        complain(str(error))
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    main()
