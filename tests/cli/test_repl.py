import importlib
import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from playact.agent.resuming import Claim
from playact.cli.repl_input import interrupt_between_imports
from playact.tools import InputError, Stages

from ..agent.conftest import server  # noqa: F401

PLAYACT = [sys.executable, "-m", "playact.cli.main"]
PAUSE = [("perform", {"keyframes": [{"skill": "idle", "seconds": 1}]})]
UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
PATIENCE = 120  # [s]


class Terminal:
    """playact on a pseudo-terminal, and the screen that a user would see."""

    def __init__(self, arguments, folder, environment):
        pexpect, pyte = (pytest.importorskip(name) for name in ("pexpect", "pyte"))
        self.screen = pyte.Screen(100, 400)
        self.stream, self.silence, self.seen = pyte.Stream(self.screen), pexpect.TIMEOUT, 0
        self.child = pexpect.spawn(
            PLAYACT[0], [*PLAYACT[1:], *arguments], cwd=folder, env=environment, dimensions=(400, 100), encoding="utf-8"
        )
        self.screen.write_process_input = self.child.send  # answers questions about the cursor's place

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    def wait(self, words, prompt=True):
        """Until the words are shown after the last line that was entered, and a prompt below them. Gives that text."""
        deadline = time.monotonic() + PATIENCE
        while True:
            lines, row = self.lines, self.screen.cursor.y
            shown = "\n".join(lines[self.seen :])
            if words in shown and (not prompt or (lines[row] == ">" and " s · " in lines[-1])):
                return shown
            assert time.monotonic() < deadline, "\n".join(lines).strip()
            try:
                self.stream.feed(self.child.read_nonblocking(100_000, 1))
            except self.silence:
                continue

    def enter(self, keys, words, prompt=True):
        self.seen = self.screen.cursor.y + 1
        self.child.send(keys + "\r")
        self.wait_for_new_line()
        return self.wait(words, prompt)

    def wait_for_new_line(self):
        while self.screen.cursor.y < self.seen:
            self.stream.feed(self.child.read_nonblocking(100_000, PATIENCE))


@pytest.fixture
def environment(tmp_path):
    return os.environ | {"PLAYACT_HOME": str(tmp_path / "home"), "TERM": "xterm-256color", "BROWSER": "true"}


@pytest.fixture
def terminal(tmp_path, environment):
    opened = []

    def start(*arguments):
        opened.append(Terminal(arguments, tmp_path, environment))
        opened[-1].wait("Say what happens")
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def piped(tmp_path, environment):
    def run(text, *arguments):
        command = [*PLAYACT, "chat", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, input=text, capture_output=True, encoding="utf-8")

    return run


def test_a_conversation_at_a_terminal(terminal, environment, tmp_path, replay):
    editor = tmp_path / "editor.py"
    editor.write_text("import sys; open(sys.argv[1], 'a').write('  - {skill: idle, seconds: 0.5}\\n')")
    environment["VISUAL"] = f"{sys.executable} {editor}"
    user = terminal("--scene", "studio")
    user.child.send("touch the la\t")
    user.wait("> touch the lamp", prompt=False)
    shown = user.enter("", "Completed")
    assert "→ perform" in shown and "reach lamp" in shown and "•" in shown and "@" in shown
    user.enter("/save first", "The take is in first")
    assert "sofa" in user.enter("/plan sit on the sofa", "/go performs it")
    assert "tired" in user.enter("/edit 1 style: tired", "/go performs it")
    assert "seconds: 0.5" in user.enter("/edit", "/go performs it")
    assert "sit sofa" in user.enter("/go", "Completed") and "seated on sofa" in user.lines[-1]
    user.enter("/retry", "Completed")
    user.enter("/save second", "The take is in second")
    user.enter("/export walk.bvh", "Wrote walk.bvh")
    user.enter("/view", "http://127.0.0.1:")
    user.enter("/undo", 'Took back "sit on the sofa"')
    user.enter(UP, 'Took back "touch the lamp"')
    user.enter("/halp", 'Did you mean "/help"')
    user.enter("/help", "/retry")
    assert "armchair" in user.enter("/scene", "skills")
    user.enter("/scene apartment", "A new take begins")
    user.child.send(CTRL_D)
    user.child.read()
    assert user.child.wait() == 0 and len(list((tmp_path / "home" / "stages").iterdir())) == 1
    first, second = replay(tmp_path / "first"), replay(tmp_path / "second")
    assert [(row["skill"], row["style"]) for row in second.asked[1:]] == [("sit", "tired"), ("idle", "neutral")]
    assert np.array_equal(second.motion["qpos"][: len(first.motion["qpos"])], first.motion["qpos"])
    assert (tmp_path / "walk.bvh").read_text().startswith("HIERARCHY")


def test_ctrl_c_stops_a_turn_and_a_killed_conversation_resumes(terminal, piped, server, tmp_path):  # noqa: F811
    long_wait = [("perform", {"keyframes": [{"skill": "idle", "seconds": 600}] * 20})]
    musing = {"reply": "She [bold]hesitates\x1b[2J, and", "hang": True}
    server.replies = [PAUSE, "She waits.", long_wait, PAUSE, musing, PAUSE, "Once more.", PAUSE, musing, "Yes."]
    user = terminal("chat", "--scene", "studio")
    user.enter(f"/model scripted {server.url}", "scripted directs")
    user.enter("first", "She waits.")
    for said, sign in (("second", "→ perform"), ("third", "She [bold]hesitates [2J, and")):
        user.enter(said, sign, prompt=False)
        user.child.send(CTRL_C)
        user.wait("Stopped")
        assert " 1.0 s · scripted" in user.lines[-1]
    user.enter("fourth", "Once more.")
    user.enter("fifth", "hesitates", prompt=False)
    user.child.kill(9)
    user.child.wait()
    result = piped("sixth\n", "--resume", "--model", "scripted", "--base-url", server.url, "--out", "take")
    assert result.returncode == 0 and '"fifth" was cut off' in result.stdout, result.stderr
    said = [message["content"].split()[0] for message in server.requests[-1]["messages"] if message["role"] == "user"]
    report = json.loads((tmp_path / "take" / "report.json").read_text())
    assert said == ["first", "fourth", "sixth"]
    assert (report["sim_seconds"], report["story"]) == (2, "She waits. Once more.")


def test_ctrl_c_waits_for_an_import_to_finish(tmp_path, monkeypatch):
    (tmp_path / "slow_library.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)\nwhole = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    usual, library = signal.getsignal(signal.SIGINT), None
    try:
        interrupt_between_imports()
        with pytest.raises(KeyboardInterrupt):
            library = importlib.import_module("slow_library")
            for _ in range(PATIENCE * 20):
                time.sleep(0.05)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert library.whole


def test_piped_lines_run_beside_another_process(piped, tmp_path):

    stages = Stages(tmp_path / "home" / "stages")
    other = Claim.new(stages, "studio", 0, 0)
    other.note("a conversation that is still open", None)
    with pytest.raises(InputError, match="open in another"):
        Claim.resumed(stages)
    result = piped("\ufeffstand still\r\n\r\n# a comment\r\n/go\r\n/save 'my take'\r\n", "--scene", "studio")
    assert result.returncode == 2 and "There is no plan" in result.stderr and "\x1b" not in result.stdout
    assert result.stdout.startswith("> stand still\n") and (tmp_path / "my take" / "motion.npz").is_file()
    assert Claim.resumed(stages).stage.get_state()["seconds"] > 0 == other.stage.get_state()["seconds"]
