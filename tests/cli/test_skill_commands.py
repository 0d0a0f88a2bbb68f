import json
from pathlib import Path

import pytest
from playact.cli.main import app
from playact.controller.errors import InputError
from playact.controller.own import own_skills
from playact.training import teaching
from typer.testing import CliRunner


@pytest.fixture
def skills(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYACT_CACHE", str(tmp_path / "cache"))
    for name in ("TRIALS", "BATCH"):
        monkeypatch.setattr(teaching, name, 4)
    return lambda *words: CliRunner().invoke(app, ["skills", *map(str, words)], catch_exceptions=False)


def test_a_skill_is_added_listed_scored_and_removed(skills, waving):
    clips = "--clips", waving(), waving("again.bvh", fps=60), "--caption", "waves [bold]hello", "--template", "LOCO"
    assert "left_wrist: LeftHand" in skills("add", "Big Wave", *clips, "--dry-run").stderr and not own_skills()
    added = json.loads(skills("add", "Big Wave", *clips, "--json").stdout)
    assert added["added"] and added["passed"] == 4 and added["sources"] == ["wave.bvh", "again.bvh"]
    assert all(Path(added[name]).stat().st_size > 10_000 for name in ("file", "preview", "pictures"))
    with pytest.raises(InputError, match="--replace"):
        skills("add", "big-wave", *clips)
    assert "waves [bold]hello" in skills().stdout and json.loads(skills("--json").stdout)[-1]["name"] == "big_wave"
    assert json.loads(skills("test", "big_wave", "--trials", 2, "--json").stdout)["passed"] == 2
    with pytest.raises(InputError, match="Yours: big_wave"):
        skills("remove", "sit")
    assert skills("remove", "big_wave").exit_code == 0 and not own_skills()


def test_a_clip_that_can_not_be_followed_is_not_added_unless_forced(skills, waving):
    path = waving()
    header, *frames = path.read_text().splitlines()[-92:]
    gliding = [f"{15 * abs(index % 30 - 15)} {frame.split(' ', 1)[1]}" for index, frame in enumerate(frames)]
    path.write_text("\n".join([path.read_text().split(header)[0] + header, *gliding]))
    command = "add", "skate", "--clips", path, "--caption", "skates", "--template", "loco", "--minutes", 0
    refused = skills(*command)
    assert refused.exit_code == 1 and "--force" in refused.stderr and not own_skills()
    assert skills(*command, "--force").exit_code == 0 and own_skills()["skate"].passed == 0
