import numpy as np
import pytest
from playact.agent import Agent
from playact.tools import InputError, Stage


def beats(keyframes):
    return [(row["skill"], row["object"]) for row in keyframes if not row["inserted"] and row["status"] == "done"]


@pytest.fixture
def cut_off(room):
    sofa, armchair = (
        {"kind": "sofa", "at": [3, 5.5], "facing": 270},
        {"kind": "armchair", "at": [5.4, 1], "facing": 180},
    )
    glass = {"name": "glass", "kind": "block", "at": [3, 3.5], "facing": 90, "size": [6, 0.1, 1.2], "hidden": True}
    return room(sofa, armchair, glass)


def test_a_mood_is_filled_out_by_retrieval_in_its_style():
    calls = []
    script = Agent(listener=lambda _, call: calls.append(call)).plan("a nervous wait for a call")
    assert [call["name"] for call in calls] == ["describe_scene", "search_scripts", "compose_script"]
    assert (
        calls[1]["arguments"]["style"] == "stressed"
        and {"script": "waiting_for_a_call"} in calls[2]["arguments"]["parts"]
    )
    assert len(script.keyframes) > 8 and {keyframe.style for keyframe in script.keyframes} == {"stressed"}


def test_a_plain_command_gets_nothing_added():
    report = Agent(Stage("studio")).run("touch the shelf, then sit on the chair")
    assert beats(report["keyframes"]) == [("reach", "shelf"), ("sit", "chair")]


def test_a_hidden_obstacle_leads_to_another_seat_and_the_report_says_why(cut_off, tmp_path, replay):
    stage = Stage(cut_off)
    Agent(stage).run("comes home exhausted and sinks into the sofa")
    stage.save_take(tmp_path / "take")
    take = replay(tmp_path / "take")
    (replan,) = take.report["replans"]
    assert (replan["object"], replan["cause"], replan["substitute"]) == ("sofa", "blocked", "armchair")
    assert "glass" in replan["detail"] and "glass" in take.report["story"]
    assert take.report["status"] == "completed" and take.asked[-1]["instead_of"] == "sofa"
    assert np.linalg.norm(take.position("pelvis")[-1] - [5.2, 1, 0.52]) < 0.15


def test_a_walk_to_the_lost_seat_is_replanned_with_it(cut_off):
    report = Agent(Stage(cut_off)).run("walk to the sofa, sit down and get up")
    assert report["status"] == "completed"
    assert beats(report["keyframes"]) == [("walk", "armchair"), ("sit", "armchair"), ("getup", "armchair")]


def test_what_no_skill_covers_is_said_plainly():
    with pytest.raises(InputError, match="can't do this: do a backflip"):
        Agent(Stage("studio")).run("do a backflip")
    report = Agent(Stage("studio")).run("sit down and juggle")
    assert report["status"] == "partial" and report["unperformable"] == ["juggle"]
