"""The `playact` program. Each command imports what it needs when it runs, so that `--help` is quick."""

import os
import sys

import typer

from ..controller.devices import use_one_thread
from ..controller.errors import InputError, Unavailable
from . import conversations, library, results, scenes, skills, stories, training
from .options import BAD_INPUT

app = typer.Typer(
    help="Turns a sentence and a furnished room into a story acted by a physically simulated person.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (stories, conversations, scenes, library, skills, results, training):
    app.add_typer(group.commands)
app.callback(invoke_without_command=True)(conversations.bare)


def main() -> None:
    os.environ["MUJOCO_GL"] = (
        "disable"  # nothing here draws with MuJoCo, and OSMesa crashes beside a CUDA build of torch
    )
    use_one_thread(unless_chosen=True)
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
