import json

import pytest
import trimesh
from playact.cli.main import app
from playact.controller import InputError, load_scene
from playact.controller.scene import cache
from playact.tools import Stage
from typer.testing import CliRunner

ROOM = """room: [5, 4]
start: {at: [1, 1]}
objects:
  - {name: "my [red]stool", kind: stool, mesh: stool.stl, at: [3, 1]}
  - {kind: armchair, at: [4.5, 3.5], facing: 180}
  - {kind: counter, at: [3.7, 3.0], facing: 0}
  - {kind: box, at: [1, 3]}
"""


@pytest.fixture(autouse=True)
def flat(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
    trimesh.creation.cylinder(200, 450).export("stool.stl")
    (tmp_path / "flat.yaml").write_text(ROOM)


def scene(*arguments):
    return CliRunner().invoke(app, ["scene", *arguments], catch_exceptions=False).stdout


def test_the_table_and_the_plan_say_what_is_usable_and_what_was_assumed():
    shown = " ".join(scene("flat.yaml").split())
    assert "Assumed: my [red]stool: up +Z, front -Y, millimetres" in shown
    assert all(sign in shown.partition("█")[2].rpartition("█")[0] for sign in "@+·ab")
    stool, armchair, *_ = json.loads(scene("flat.yaml", "--json"))["objects"]
    assert "sit" in stool["skills"] and stool["seat_height"] == pytest.approx(0.45, abs=0.005)
    assert armchair["unusable"]["sit"] == "armchair is blocked by counter"


def test_out_writes_a_scene_that_stands_alone_and_replaces_nothing_unasked(tmp_path):
    digest = load_scene("flat.yaml").digest
    scene("flat.yaml", "--out", "new/edit me.yaml")
    with pytest.raises(InputError, match="exists"):
        scene("studio", "--out", "new/edit me.yaml")
    (tmp_path / "stool.stl").unlink()
    assert load_scene("new/edit me.yaml").digest == digest


def test_the_description_follows_what_is_moved():
    stage = Stage("flat.yaml")
    assert stage.describe_scene()["objects"][3]["on"] is None
    assert stage.perform([{"skill": "carry", "object": "box", "to": "my [red]stool"}])["status"] == "done"
    stool, _, _, box = stage.describe_scene()["objects"]
    assert box["on"] == stool["name"] and stool["unusable"]["sit"].endswith("blocked by box")
