"""`playact mcp` as a process, driven by the official client."""

import asyncio
import json
import os
import re
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from mcp import Client, StdioServerParameters
from PIL import Image
from playact.tools import Stage, Toolbox, mcp_server

PROGRAM = [sys.executable, "-m", "playact.cli.main", "mcp"]
WAIT = {"keyframes": [{"skill": "idle", "seconds": 0.5}]}


@contextmanager
def serving(folder):
    environment = os.environ | {"PLAYACT_HOME": str(folder / "home")}
    with subprocess.Popen([*PROGRAM, "--port", "0"], cwd=folder, env=environment, stderr=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline().decode())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with serving(folder := tmp_path_factory.mktemp("workspace")) as url:
        yield url, folder


def stdio(folder):
    return StdioServerParameters(command=PROGRAM[0], args=PROGRAM[1:], cwd=folder, env=dict(os.environ))


async def ask(client, name, **arguments):
    return json.loads((await client.call_tool(name, arguments)).content[0].text)


@pytest.mark.parametrize(("transport", "mode"), [("stdio", "legacy"), ("http", "auto"), ("http", "legacy")])
def test_a_client_loads_searches_performs_fails_rewinds_and_saves(transport, mode, http, tmp_path, replay):
    heard = []

    async def progress(step, total, message):
        heard.append((step, message))

    async def session():
        async with Client(http[0] if transport == "http" else stdio(tmp_path), mode=mode) as client:
            assert len((await client.list_tools()).tools) == 11
            stage = (await ask(client, "load_scene", scene="studio"))["stage"]
            found = await ask(client, "search_scripts", query="worn out", style="tired")
            assert [script["style"] for script in found["scripts"]] == ["tired"] * 3
            await client.call_tool("perform", {"keyframes": ["sit armchair"], "stage": stage}, None, progress)
            assert heard == [(1, "walk armchair"), (2, "sit armchair")]
            failed = await ask(client, "perform", keyframes=["lie armchair"])
            assert failed["failure"]["cause"] == "no_affordance" and "sofa" in failed["failure"]["alternatives"]
            mistake = await client.call_tool("perform", {"keyframes": ["sit sofaa"]})
            assert mistake.is_error and "Did you mean" in mistake.content[0].text
            assert (await ask(client, "rewind"))["on"] == "armchair"
            picture = (await client.call_tool("snapshot")).content[1]
            assert picture.mime_type == "image/png" and Image.open(BytesIO(b64decode(picture.data))).size == (640, 480)
            return await ask(client, "save_take", stage=stage)

    folder = Path(asyncio.run(session())["folder"])
    assert folder.is_relative_to(http[1] if transport == "http" else tmp_path)
    assert replay(folder).report["status"] == "completed"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_cancelled_call_leaves_the_stage_as_it_was(http, mode):
    async def session():
        async with Client(http[0], mode=mode) as client:
            await ask(client, "load_scene", scene="studio")
            under_way = asyncio.Event()

            async def progress(step, *_):
                if step == 2:
                    under_way.set()

            long = {"keyframes": [*WAIT["keyframes"], *[{"skill": "idle", "seconds": 600}] * 3]}
            call = asyncio.create_task(client.call_tool("perform", long, progress_callback=progress))
            await under_way.wait()
            call.cancel()
            await asyncio.gather(call, return_exceptions=True)
            return await ask(client, "get_state")

    assert asyncio.run(session())["seconds"] == 0


def test_eight_clients_that_reconnect_get_the_takes_that_each_would_alone(http):
    scripts = [[{"skill": "walk", "to": [2, 1.5 + seed / 8]}, {"skill": "idle", "seconds": 1}] for seed in range(8)]

    async def once(name, **arguments):
        async with Client(http[0]) as client:
            return await ask(client, name, **arguments)

    async def story(seed):
        stage = (await once("load_scene", scene="studio", seed=seed))["stage"]
        for keyframe in scripts[seed]:
            await once("perform", keyframes=[keyframe], stage=stage)
        return (await once("save_take", stage=stage))["folder"]

    async def together():
        return await asyncio.gather(*map(story, range(8)))

    for seed, folder in enumerate(asyncio.run(together())):
        alone = Stage("studio", seed)
        for keyframe in scripts[seed]:
            assert alone.perform([keyframe])["status"] == "done"
        assert np.array_equal(np.load(Path(folder, "motion.npz"))["qpos"], alone.take().qpos)


def test_stages_survive_a_restart(tmp_path):
    async def session(name, **arguments):
        async with Client(mcp_server(Toolbox("studio", key="mine"))) as client:  # nothing is shared but the disk
            return await ask(client, name, **arguments)

    stage = asyncio.run(session("load_scene", scene="studio"))["stage"]
    seconds = asyncio.run(session("perform", **WAIT))["state"]["seconds"]
    assert seconds > 0 and asyncio.run(session("get_state"))["seconds"] == seconds
    asyncio.run(session("load_scene", scene="studio"))
    assert [asyncio.run(session("get_state", stage=name))["seconds"] for name in (stage, "")] == [seconds, 0]


def test_http_refuses_other_hosts_and_origins(http):
    def status(**headers):
        connection = HTTPConnection(http[0].split("/")[2])
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello})
        usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        connection.request("POST", "/mcp", body, usual | headers)
        with connection.getresponse() as response:
            return response.status

    assert http[0].startswith("http://127.0.0.1:")
    assert status() == status(Origin="http://localhost:3000") == 200
    assert (status(Host="elsewhere.test"), status(Origin="http://elsewhere.test"), status(Origin="null")) == (
        421,
        403,
        403,
    )


NOISY = """
import ctypes, os, runpy
from playact.tools import Toolbox

def queued(*arguments, original=Toolbox.queued, **options):
    print("noise from Python")
    os.write(1, b"noise from a descriptor")
    if os.name == "posix":
        ctypes.CDLL(None).puts(b"noise from C")
    return original(*arguments, **options)

Toolbox.queued = queued
runpy.run_module("playact.cli.main", run_name="__main__")
"""


def test_the_printed_configuration_starts_a_server_whose_stdout_is_only_protocol(tmp_path):
    printed = subprocess.check_output([*PROGRAM, "--print-config", "--tools", "basic"], cwd=tmp_path)
    settings = json.loads(printed)["mcpServers"]["playact"]
    arguments = settings["args"][settings["args"].index("mcp") :]
    assert os.path.isabs(settings["command"]) and str(tmp_path) in arguments
    assert settings["env"]["PLAYACT_HOME"] == os.environ["PLAYACT_HOME"]
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    requests = [("initialize", hello), ("tools/list", {}), ("tools/call", {"name": "rewind", "arguments": {"x": 1}})]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([settings["command"], "-c", NOISY, *arguments], text=True, **pipes) as server:
        replies = []
        for number, (method, params) in enumerate(requests):
            print(json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}), file=server.stdin)
            server.stdin.flush()
            replies.append(json.loads(server.stdout.readline())["result"])
        rest, noise = server.communicate()
    assert len(replies[1]["tools"]) == 5 and replies[2]["isError"]
    assert rest == "" and "noise from Python" in noise and server.returncode == 0
