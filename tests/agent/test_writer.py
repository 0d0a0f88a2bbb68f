import json

from playact.cli.main import app
from playact.tools.library import default_library
from typer.testing import CliRunner


def test_generate_asks_a_server_and_stops_when_it_only_repeats_itself(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYACT_HOME", str(tmp_path))
    script = {"id": "forge", "summary": "A blacksmith rests after shoeing horses.", "keyframes": [{"skill": "idle"}]}
    server.replies = [json.dumps([script])]
    options = ["--model", "m", "--base-url", server.url, "--style", "tired", "--count", "2", "--about", "old trades"]
    result = CliRunner().invoke(app, ["library", "generate", *options], catch_exceptions=False)
    assert result.exit_code == 1 and "1 of the 2 wanted" in result.stdout
    assert len(server.requests) == 3 and "old trades" in server.requests[0]["messages"][-1]["content"]
    assert default_library()["forge"].style == "tired" and "forge_2" not in default_library()
