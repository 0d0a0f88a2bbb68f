"""Each example runs as a user would run it, with the real framework, against a scripted model on loopback."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "agents"
CALLS = [
    ("load_scene", {"scene": "studio"}),
    ("rewind", {"keyframes": 0}),  # a mistake, which the loop must outlive
    ("act", {"text": "sit in the armchair"}),
    ("snapshot", {}),
    ("save_take", {"folder": "story"}),
]
QUIET = {"OPENAI_AGENTS_DISABLE_TRACING": "1", "LANGSMITH_TRACING": "false", "FASTMCP_CHECK_FOR_UPDATES": "off"}


def completion(turn, call):
    message = {"role": "assistant", "content": None if call else "She sat down."}
    if call:
        message["tool_calls"] = [{"id": f"call_{turn}", "type": "function", "function": call}]
    choice = {"index": 0, "finish_reason": "tool_calls" if call else "stop", "message": message}
    return {"object": "chat.completion", "created": 1, "choices": [choice]}


def response(turn, call):
    words = [{"type": "output_text", "text": "She sat down.", "annotations": []}]
    item = {"type": "message", "role": "assistant", "content": words}
    item = {"type": "function_call", "call_id": f"call_{turn}", **call} if call else item
    return {"object": "response", "created_at": 1, "output": [item | {"id": f"item_{turn}", "status": "completed"}]}


@pytest.fixture
def model():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            offered = [tool.get("function", tool)["name"] for tool in request["tools"]]
            calls = [{"name": name, "arguments": json.dumps(given)} for name, given in CALLS if name in offered]
            turn = len(server.requests)
            server.requests.append(request)
            reply = (response if "input" in request else completion)(turn, [*calls, None][turn])
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"id": f"reply_{turn}", "model": "scripted", **reply}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "framework", "sees"),
    [
        ("langchain", "langchain", True),
        ("openai", "openai", True),
        ("openai_agents", "agents", True),
        ("pydantic_ai", "pydantic_ai", False),
    ],
)
def test_an_example_performs_and_saves(name, framework, sees, model, tmp_path, replay):
    example = EXAMPLES / f"with_{name}.py"
    assert len(example.read_text("utf-8").splitlines()) < 30
    if not find_spec(framework):
        pytest.skip('needs the frameworks: pip install ".[examples]"')
    local = {"OPENAI_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1", "OPENAI_API_KEY": "none"}
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        [sys.executable, example, "scripted", "she sits down"],
        cwd=tmp_path,
        env=os.environ | QUIET | local | path,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0 and done.stdout.strip() == "She sat down.", done.stderr
    assert [(row["skill"], row["object"]) for row in replay(tmp_path / "story").asked] == [("sit", "armchair")]
    heard = json.dumps(model.requests[-1])
    assert "greater than or equal to 1" in heard and "seated" in heard
    assert ('"data:image/png;base64,' in heard) == sees
