"""The tools as an MCP server, on standard input and output or on loopback."""

import asyncio
import os
import socket
import sys
from base64 import b64encode
from contextlib import redirect_stdout
from functools import cache
from importlib.metadata import version
from threading import Event, Thread
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from .loopback import ADDRESS
from .toolbox import Toolbox, in_thread

_INSTRUCTIONS = (
    "Directs a physically simulated person in a furnished room. Load or describe a scene, act, and save the take. "
    "Each action goes on from the last. Pass the `stage` that load_scene returns to every later call."
)
_GRACE = 2  # for calls under way, when the server is stopped [s]


def mcp_server(toolbox: Toolbox) -> Server[Any]:
    @cache
    def warm_up() -> None:
        """The simulator loads while the model reads the list."""
        asyncio.get_running_loop().call_later(0.05, Thread(target=lambda: toolbox.stages, daemon=True).start)

    async def list_tools(*_: Any) -> types.ListToolsResult:
        warm_up()
        tools = [
            types.Tool(
                name=name,
                description=tool.description,
                input_schema=toolbox.parameters(name),
                annotations=types.ToolAnnotations(read_only_hint=True) if tool.reads_only else None,
            )
            for name, tool in toolbox.tools.items()
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        loop, news, cancel, steps = asyncio.get_running_loop(), asyncio.Queue[str | None](), Event(), 0

        def progress(message: str) -> None:
            loop.call_soon_threadsafe(news.put_nowait, message)

        work = asyncio.wrap_future(
            in_thread(toolbox.queued(call.name, call.arguments, progress=progress, cancel=cancel))
        )
        work.add_done_callback(lambda _: news.put_nowait(None))
        try:
            while (message := await news.get()) is not None:
                await context.session.report_progress(steps := steps + 1, message=message)
        finally:
            cancel.set()
        reply = work.result()
        content: list[types.ContentBlock] = [types.TextContent(text=reply.text)]
        if reply.png:
            content.append(types.ImageContent(data=b64encode(reply.png).decode(), mime_type="image/png"))
        return types.CallToolResult(content=content, is_error=reply.is_error)

    return Server(
        "playact",
        version=version("playact"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def serve_stdio(toolbox: Toolbox) -> None:
    """The SDK points descriptor 1 at standard error meanwhile, so that native code can't corrupt the protocol."""

    async def serve() -> None:
        async with stdio_server() as streams:
            with redirect_stdout(sys.stderr):
                await server.run(*streams, server.create_initialization_options())

    server = mcp_server(toolbox)
    try:
        asyncio.run(serve())
    finally:
        os.dup2(2, 1)  # C's buffer is flushed only at exit


def serve_http(toolbox: Toolbox, listening: socket.socket) -> None:
    """At /mcp. Told that it is on loopback, the SDK refuses any other Host or Origin."""
    import uvicorn

    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an acknowledgement
    app = mcp_server(toolbox).streamable_http_app(host=ADDRESS)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=_GRACE)).run([listening])
