"""The command that shows a scene."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from .options import SCENE_HELP, Json

commands = typer.Typer()


@commands.command("scene")
def show_scene(
    name: Annotated[str | None, Argument(metavar="[SCENE]", help=SCENE_HELP)] = None,
    scene: Annotated[str, Option(hidden=True)] = "apartment",
    out: Annotated[Path | None, Option(help="Also write it as a scene file (.yaml) that can be edited.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a file that is already at --out.")] = False,
    as_json: Json = False,
) -> None:
    """Show what was understood of a scene: a table and a floor plan."""
    from ..controller import Situation, load_scene
    from . import scene_screen
    from .screen import err, text

    with err.status("Reading the scene"):
        loaded = load_scene(name or scene)
    if out:
        loaded.write(out, overwrite)
    scene_screen.show_scene(Situation.opening(loaded), as_json)
    if out:
        err.print(text(f"Wrote {out}"), soft_wrap=True)
