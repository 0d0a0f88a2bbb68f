"""The commands that take tools and results elsewhere."""

import re
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..controller.errors import InputError

commands = typer.Typer()
TakeFolder = Annotated[Path, Argument(metavar="TAKE", help="A take's folder.")]
Port = Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1. 0 is any that is free.")]


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d{1,9})\D+(\d{1,9})\s*", text)):
        raise InputError(f'--size is a width and a height in pixels, such as 1280x720, not "{text}".')
    return int(sides[1]), int(sides[2])


@commands.command()
def export(
    take: TakeFolder,
    to: Annotated[str | None, Option(help="bvh, glb, npz, amass, mp4 or gif. By default, as --out ends.")] = None,
    out: Annotated[Path | None, Option(help="The file. By default, a new one beside the take.")] = None,
    fps: Annotated[float | None, Option(help="Frames a second. By default 30, or 15 for gif.")] = None,
    scene: Annotated[bool, Option(help="Include the room.")] = True,
    captions: Annotated[bool, Option(help="Show the captions, in mp4 and gif.")] = False,
    size: Annotated[str | None, Option(metavar="WxH", help="By default 640x480, or 480x360 for gif.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a file that is already at --out.")] = False,
) -> None:
    """Write a take as an animation, arrays or a video."""
    from ..tools import exports
    from .screen import err

    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the draft is cleared away
    with err.status("Exporting") as status:
        path = exports.export(
            take,
            to,
            out,
            fps=fps,
            scene=scene,
            captions=captions,
            size=_size(size) if size else None,
            overwrite=overwrite,
            progress=lambda done, total: status.update(f"Drawing frame {done} of {total}"),
        )
    print(path)


@commands.command()
def view(
    take: TakeFolder, port: Port = 0, browser: Annotated[bool, Option(help="Open the page in a browser.")] = True
) -> None:
    """Play a take in the browser: orbit, scrub, and see which keyframe is playing."""
    from ..tools import viewing

    with viewing.view(take, port, browser) as viewer, suppress(KeyboardInterrupt):
        print(f"Playing at {viewer.url} until Ctrl-C.", flush=True)
        while True:
            time.sleep(3600)  # unlike waiting on a lock, Ctrl-C ends this on Windows too
