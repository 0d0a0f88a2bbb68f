import json
from pathlib import Path

import numpy as np
import pytest
from playact.agent.session import Session
from playact.agent.session_file import SessionFile
from playact.cli.conversations import commands
from playact.tools import InputError
from typer.testing import CliRunner

EXAMPLES = Path(__file__).parents[2] / "examples" / "sessions"


@pytest.fixture
def session(tmp_path):
    """Runs the command. Gives its exit status, the report and the transcript."""

    def run(file, out, *options):
        if isinstance(file, dict):
            (tmp_path / "session.json").write_text(json.dumps({"scene": "studio"} | file))
        path = tmp_path / "session.json" if isinstance(file, dict) else file
        arguments = ["session", str(path), "--out", str(tmp_path / out), "--no-preview", "--json", *options]
        result = CliRunner().invoke(commands, arguments, catch_exceptions=False)
        lines = (tmp_path / out / "transcript.jsonl").read_text("utf-8").splitlines()
        return result.exit_code, json.loads(result.stdout), [json.loads(line) for line in lines]

    return run


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_an_example_meets_its_expectations_and_replays(session, tmp_path, replay, path):
    status, report, _ = session(path, "first")
    assert (status, [turn["unmet"] for turn in report["turns"] if turn["unmet"]]) == (0, [])
    assert session(tmp_path / "first" / "transcript.jsonl", "again")[0] == 0
    assert np.array_equal(replay(tmp_path / "first").motion["qpos"], replay(tmp_path / "again").motion["qpos"])


def test_a_models_transcript_replays_with_no_model(session, server, tmp_path, replay):
    pause = [("perform", {"keyframes": [{"skill": "idle", "seconds": 1}]})]
    server.replies = [[("fly", {})], pause, pause, "She waits.", "There is.", 500]
    model = ("--model", "scripted", "--base-url", server.url)
    status, report, events = session({"turns": ["wait", "Is there a sofa?", "stand still"]}, "first", *model)
    first = report["turns"][0]
    assert status == 0 and first["tokens"] == {"input": 4000, "output": 200} and first["seconds"] > 0
    assert [event["event"] for event in events[:4]] == ["session", "say", "reply", "result"]
    assert events[2]["calls"] == [{"name": "fly", "arguments": {}}] and "error" in events[3]["result"]
    asked, transcript = len(server.requests), tmp_path / "first" / "transcript.jsonl"
    status, again, _ = session(transcript, "again", *model)
    assert (status, len(server.requests), again["story"]) == (0, asked, report["story"])
    assert np.array_equal(replay(tmp_path / "first").motion["qpos"], replay(tmp_path / "again").motion["qpos"])
    transcript.write_text(transcript.read_text().replace('["idle", null, "done"]', '["sit", null, "done"]'))
    status, again, _ = session(transcript, "third")
    assert status == 1 and "the transcript has [sit done]" in again["turns"][0]["unmet"][0]


def test_each_unmet_expectation_is_named_and_the_session_goes_on(session):
    wrong = {"status": "failed", "skills": ["reach", "walk"], "objects": ["sofa"], "styles": "sad", "says": "moon"}
    turns = [
        {"say": "touch the lamp", "expect": wrong},
        {"say": "stand still", "expect": {"skills": []}},
        {"say": "stand still", "expect": {"status": "Done", "skills": "idle", "objects": []}},
    ]
    status, report, _ = session({"turns": turns}, "take")
    assert status == 1 and [len(turn["unmet"]) for turn in report["turns"]] == [5, 1, 0]


def test_turns_before_a_model_is_lost_are_kept(session, server):
    server.replies = ["Yes.", 401]
    status, report, _ = session({"turns": ["one?", "two?", "three?"]}, "take", "--model", "m", "--base-url", server.url)
    assert status == 1 and [turn["status"] for turn in report["turns"]] == ["answered", "failed"]


def test_a_file_as_people_type_it_reads_as_a_clean_one(tmp_path):
    typed = "\ufeffTurns:\r\n- Get up\r\n-\r\n- /Undo\r\n- Say: sit\r\n  Expect: {Skills: 'Walk, sit down'}\r\n"
    (tmp_path / "a.yaml").write_bytes(typed.encode())
    clean = {"turns": [{"say": "Get up"}, {"say": "/undo"}, {"say": "sit", "expect": {"skills": ["walk", "sit"]}}]}
    assert SessionFile.load(tmp_path / "a.yaml").plain() == clean


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", "turns: [sit, {say: sit, expect: {skils: [sit]}}]", 'turn 2, expect: unknown key "skils"'),
        ("a.yaml", "turns: [/undoo]", 'Did you mean "/undo"'),
        ("a.yaml", "turns: []", "turns"),
        ("a.yaml", "scene: studio\nturns: [{say: sit, expect: {objects: [sofaa]}}]", 'Did you mean "sofa"'),
        ("a.jsonl", '{"event": "session", "format": 1', "not a whole transcript"),
        ("a.jsonl", "", "not a whole transcript"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_performed(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        Session(tmp_path / name)
