"""The command that shows a scene."""

from typing import Annotated

import typer
from typer import Argument, Option

from .options import SCENE_HELP, Json

commands = typer.Typer()


@commands.command("scene")
def show_scene(
    name: Annotated[str | None, Argument(metavar="[SCENE]", help=SCENE_HELP)] = None,
    scene: Annotated[str, Option(hidden=True)] = "apartment",
    as_json: Json = False,
) -> None:
    """Show what was understood of a scene: a table and a floor plan."""
    from ..controller import Situation, load_scene
    from . import scene_screen

    scene_screen.show_scene(Situation.opening(load_scene(name or scene)), as_json)
