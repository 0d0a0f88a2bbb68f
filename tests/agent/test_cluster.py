import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import psutil
import pytest
from playact.agent import Agent
from playact.tools import Stage

pytestmark = pytest.mark.skipif(not find_spec("ray") or sys.platform == "win32", reason='needs ".[ray]", and POSIX')
JOBS = {"themes": ["sit on the sofa", "touch the lamp"], "scenes": ["studio", "apartment"], "count": 12, "seed": 3}


@pytest.fixture
def environment():
    """Ray keeps to this machine: with clusters "off", it takes loopback for its address and looks for no other."""
    with tempfile.TemporaryDirectory(prefix="ray", dir="/tmp") as folder:  # the path of a socket must be short
        private = {"RAY_TMPDIR": folder, "RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex()}
        yield os.environ | private | {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@pytest.fixture
def batch(tmp_path, environment):
    (tmp_path / "jobs.json").write_text(json.dumps(JOBS))

    def start(address, **variables):
        command = [sys.executable, "-m", "playact.cli.main", "batch", "jobs.json", "--ray", address, "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=tmp_path, env=environment | variables, **pipes)

    return start


@pytest.fixture
def cluster(environment):
    command = [sys.executable, Path(__file__).with_name("two_nodes.py")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment) as nodes:
        yield nodes


def test_a_node_is_killed_midway_and_no_job_is_lost(cluster, batch, tmp_path, replay):
    address, raylet = cluster.stdout.readline().split()
    out = tmp_path / "datasets" / "jobs"

    def at_work():
        return [worker for worker in psutil.Process(int(raylet)).children() if "_on_node" in worker.name()]

    with batch(address) as running:
        while running.poll() is None and not (any(out.glob("takes/*")) and (victims := at_work())):
            time.sleep(0.02)
        assert running.poll() is None, running.stderr.read()
        for worker in victims:
            worker.kill()
        print("kill", file=cluster.stdin, flush=True)
        before = len(list(out.glob("takes/*")))
        summary, log = running.communicate(timeout=300)
    assert running.returncode == 0 and json.loads(summary)["completed"] == 12 > before, log
    rows = [json.loads(line) for line in (out / "manifest.jsonl").read_text().splitlines()]
    assert [row["seed"] for row in rows] == list(range(3, 15))
    for row in rows[::3]:
        Agent(stage := Stage(row["scene"], row["seed"])).run(row["theme"])
        assert np.array_equal(replay(out / row["folder"]).motion["qpos"], stage.take().qpos)

    (tmp_path / "other" / "scripts").mkdir(parents=True)
    (tmp_path / "other" / "scripts" / "mine.yaml").write_text("summary: waits\nkeyframes: [{skill: idle}]")
    (tmp_path / "jobs.json").write_text(json.dumps(JOBS | {"count": 13}))
    with batch(address, PLAYACT_HOME=str(tmp_path / "other")) as running:
        assert "another library of scripts" in running.communicate(timeout=300)[1] and running.returncode == 2


def test_an_address_with_no_cluster_is_refused_at_once(batch, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with batch(f"127.0.0.1:{closed.getsockname()[1]}") as running:
            assert "No Ray cluster answers" in running.communicate(timeout=60)[1] and running.returncode == 2
    assert not (tmp_path / "datasets").exists()
