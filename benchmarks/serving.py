"""Measures `playact mcp` with the official client: its start, what a call adds, eight clients at once, and tokens."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from mcp import Client, StdioServerParameters
from playact.tools import Stage
from tokenizers import Tokenizer

ARGUMENTS = ["-m", "playact.cli.main", "mcp"]
WAIT = [{"skill": "idle", "seconds": 1}]
STORIES = [
    [{"skill": "sit", "object": seat}, {"skill": "reach", "object": thing}]
    for seat in ("sofa", "armchair", "bed", "chair")
    for thing in ("lamp", "cup")
]
SESSION = [
    ("load_scene", {"scene": "apartment"}),
    ("describe_scene", {"only": "reach"}),
    ("search_scripts", {"query": "a long day", "k": 20}),
    ("compose_script", {"parts": ["sit sofa", "carry box"]}),
    ("check_script", {"keyframes": ["lie chair", "carry sofa", "sit lamp"]}),
    ("perform", {"keyframes": ["sit sofa", "lie chair", *["reach lamp"] * 40]}),
    ("act", {"text": "touch the lamp and sit in the armchair"}),
    *((name, {}) for name in ("get_state", "rewind", "snapshot", "save_take")),
]
LAUNCHES, ROUNDS = 5, 100


def stdio(*options: str) -> StdioServerParameters:
    return StdioServerParameters(command=sys.executable, args=[*ARGUMENTS, *options], env=dict(os.environ))


async def ask(server: Any, name: str, **arguments: Any) -> Any:
    """On a connection of its own."""
    async with Client(server) as client:
        return json.loads((await client.call_tool(name, arguments)).content[0].text)


@contextmanager
def http() -> Iterator[str]:
    with subprocess.Popen([sys.executable, *ARGUMENTS, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline())[0]
        finally:
            server.terminate()


def cpu() -> float:
    """Of this process, and of the servers that have ended [s]. A busy machine disturbs it less than the clock."""
    return sum(os.times()[:4])


async def launch() -> None:
    seconds, used = [], cpu()
    for _ in range(LAUNCHES):
        began = time.perf_counter()
        async with Client(stdio()) as client:
            await client.list_tools()
            seconds.append(time.perf_counter() - began)
    each = (cpu() - used) / LAUNCHES
    print(f"from launch to the tool list: median {median(seconds):.2f} s; {each:.2f} s of CPU, with the exit")


async def session(transport: str, rounds: int) -> tuple[dict[str, list[float]], float]:
    """The same calls, in turn, on a stage in this process's memory and on the server's stored one.

    Returns how much longer each took over MCP, and all the CPU time that went on MCP beyond that on Python.
    """
    stage, used = Stage("apartment"), cpu()
    direct: list[tuple[str, dict[str, Any], Callable[[], object]]] = [
        ("get_state", {}, stage.get_state),
        ("describe_scene", {}, stage.describe_scene),
        ("perform", {"keyframes": WAIT}, lambda: stage.perform(WAIT)),
        ("rewind", {}, stage.rewind),
    ]
    added: dict[str, list[float]] = {name: [] for name, *_ in direct}
    with http() if transport == "HTTP" else nullcontext(stdio()) as server:
        async with Client(server) as client:
            await client.call_tool("load_scene", {"scene": "apartment"})
            for name, arguments, python in direct * rounds:
                began, own = time.perf_counter(), time.process_time()
                python()
                between, used = time.perf_counter(), used + 2 * (time.process_time() - own)  # here, and in the server
                assert not (await client.call_tool(name, arguments)).is_error
                added[name].append(time.perf_counter() - between - (between - began))
    return added, cpu() - used


async def overhead(transport: str) -> None:
    (_, start), (added, whole) = await session(transport, 1), await session(transport, ROUNDS + 1)
    medians = ", ".join(f"{name} {1000 * median(seconds):.1f} ms" for name, seconds in added.items())
    print(f"{transport} adds: {medians}; mean CPU at both ends {1000 * (whole - start) / ROUNDS / len(added):.1f} ms")


async def eight_clients(url: str) -> None:
    async def story(seed: int) -> Path:
        stage = (await ask(url, "load_scene", scene="apartment", seed=seed))["stage"]
        for keyframe in STORIES[seed]:
            await ask(url, "perform", keyframes=[keyframe], stage=stage)
        return Path((await ask(url, "save_take", stage=stage))["folder"])

    same = 0
    for seed, folder in enumerate(await asyncio.gather(*map(story, range(len(STORIES))))):
        alone = Stage("apartment", seed)
        for keyframe in STORIES[seed]:
            alone.perform([keyframe])
        same += np.array_equal(np.load(folder / "motion.npz")["qpos"], alone.take().qpos)
    print(
        f"{same} of {len(STORIES)} clients at once, reconnecting for each call, get bit for bit the take of one alone"
    )


async def tokens(url: str) -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")).compile()
    for name, server in (("basic", stdio("--tools", "basic")), ("all", url)):
        async with Client(server) as client:
            tools = [tool.model_dump(by_alias=True, exclude_none=True) for tool in (await client.list_tools()).tools]
        print(f"--tools {name}: {len(tools)} tools in {len(tokenizer.encode(json.dumps(tools)).ids)} tokens")
    async with Client(url) as client:
        texts = {name: (await client.call_tool(name, arguments)).content[0].text for name, arguments in SESSION}
    print("tokens in results:", ", ".join(f"{name} {len(tokenizer.encode(text).ids)}" for name, text in texts.items()))


async def main() -> None:
    await launch()
    await session("stdio", 1)  # loads the simulator here
    await overhead("stdio")
    await overhead("HTTP")
    with http() as url:
        await eight_clients(url)
        await tokens(url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["PLAYACT_HOME"] = scratch
        asyncio.run(main())
        os.chdir(Path.home())
