"""The commands that take tools and results elsewhere."""

import json
import os
import re
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..controller.errors import InputError, unknown
from .options import SceneName, Seed

commands = typer.Typer()
_MCP_PORT = 8765
_FOLDERS = ("PLAYACT_HOME", "PLAYACT_CACHE", "PLAYACT_TEXT_MODEL", "HF_HOME")  # variables that a server needs too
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


def _client_configuration(arguments: list[str]) -> dict[str, object]:
    """Desktop clients start servers in no known folder, and with few of the user's variables."""
    server: dict[str, object] = {"command": sys.executable, "args": ["-P", "-m", "playact.cli.main", "mcp", *arguments]}
    if folders := {name: os.path.abspath(os.environ[name]) for name in _FOLDERS if os.environ.get(name)}:
        server["env"] = folders
    return {"mcpServers": {"playact": server}}


@commands.command()
def mcp(
    tools: Annotated[str, Option(help="all, basic (five, for small models), or names with commas.")] = "all",
    workspace: Annotated[Path, Option(help="The only folder in which a model may name files.")] = Path(),
    scene: SceneName = "apartment",
    seed: Seed = 0,
    http: Annotated[bool, Option("--http", help="Serve streamable HTTP on 127.0.0.1, not stdio.")] = False,
    port: Annotated[int | None, Option(min=0, max=65535, help=f"Implies --http. By default {_MCP_PORT}.")] = None,
    print_config: Annotated[
        bool, Option("--print-config", help="Print a desktop client's settings, and stop.")
    ] = False,
) -> None:
    """Serve the tools over the Model Context Protocol."""
    from ..tools import Toolbox
    from ..tools.loopback import ADDRESS, listen
    from ..tools.workspace import built_in_scenes

    edition = 0  # a scene file that has been edited gets a new default stage
    if scene.lower() not in built_in_scenes():
        if not (file := next(filter(os.path.isfile, (scene, scene.rpartition("#")[0])), None)):
            raise InputError(unknown("scene", scene, built_in_scenes()) + " Or name a file.")
        scene, edition = os.path.abspath(scene), os.stat(file).st_mtime_ns
    key = f"mcp {workspace.resolve()} {scene} {edition} {seed}"
    toolbox = Toolbox(scene, seed, tools=tools, workspace=workspace, key=key)
    port = _MCP_PORT if http and port is None else port
    if print_config:
        options = ["--workspace", str(workspace.resolve()), "--tools", tools, "--scene", scene, "--seed", str(seed)]
        over_http = {"mcpServers": {"playact": {"type": "http", "url": f"http://{ADDRESS}:{port}/mcp"}}}
        return print(json.dumps(_client_configuration(options) if port is None else over_http, indent=2))
    from ..tools.for_mcp import serve_http, serve_stdio

    with suppress(KeyboardInterrupt):
        if port is None:
            return serve_stdio(toolbox)
        with listen(port) as listening:
            print(
                f"Serving http://{ADDRESS}:{listening.getsockname()[1]}/mcp until Ctrl-C.", file=sys.stderr, flush=True
            )
            serve_http(toolbox, listening)
