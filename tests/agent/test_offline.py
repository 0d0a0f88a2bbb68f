import numpy as np
import pytest
from playact.agent import Agent, Conversation
from playact.agent.replanning import Replanner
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


@pytest.fixture
def chat(room):
    chairs = [{"kind": "chair", "at": [x, 5.5], "facing": 270} for x in (1, 4)]
    others = (
        {"kind": "table", "at": [5.4, 2], "facing": 180},
        {"kind": "cup", "on": "table"},
        {"kind": "lamp", "at": [3, 0.4]},
    )
    return Conversation(Agent(Stage(room(*chairs, *others))))


def test_a_mood_is_filled_out_by_retrieval_in_its_style():
    calls = []
    script = Agent(listener=lambda event, call: event == "tool" and calls.append(call)).plan(
        "a nervous wait for a call"
    )
    assert [call["name"] for call in calls] == ["describe_scene", "get_state", "search_scripts", "compose_script"]
    assert calls[2]["arguments"]["style"] == "stressed"
    assert calls[3]["arguments"]["parts"][0] == {"script": "waiting_for_a_call"}
    assert len(script.keyframes) > 8 and {keyframe.style for keyframe in script.keyframes} == {"stressed"}
    assert script.summary.startswith("Nervously waiting for an important call")


def test_a_situation_with_no_word_for_its_mood_finds_its_style():
    script = Agent().plan("his goldfish passed away")
    assert script.keyframes[0].style == "sad"


def test_what_is_ruled_out_stays_out_of_the_story():
    stage = Stage()
    for stage.seed in range(5):
        keyframes = Agent(stage).plan("a sleepy night, but don't use the bed, and no carrying").keyframes
        assert len(keyframes) > 5 and all(k.object != "bed" and k.skill != "carry" for k in keyframes)


@pytest.mark.parametrize(("theme", "seconds"), [("a happy morning, about a minute", 60), ("20 seconds of grief", 20)])
def test_a_story_lasts_about_as_long_as_was_asked(theme, seconds):
    lengths = [Agent(Stage("studio", seed)).run(theme)["sim_seconds"] for seed in range(3)]
    assert lengths == pytest.approx([seconds] * 3, rel=0.2)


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


def test_a_box_that_is_heavier_than_declared_is_swapped_for_another(room):
    heavy = {"name": "crate", "kind": "box", "at": [3, 1], "mass": 80, "declared_mass": 2}
    scene = room(heavy, {"kind": "box", "at": [1, 4]}, {"kind": "table", "at": [5.4, 4], "facing": 180})
    report = Agent(Stage(scene)).run("put the crate on the table")
    assert report["status"] == "completed" and beats(report["keyframes"]) == [("carry", "box_1")]
    assert "instead of the crate" in report["story"]


def test_what_was_fetched_to_be_used_is_replaced_by_something_that_can_be():
    things = [
        {"name": name, "kind": name, "skills": skills}
        for name, skills in (("cup", ["carry", "use"]), ("box", ["carry"]), ("book", ["carry", "use"]))
    ]
    carry, use = {"skill": "carry", "object": "cup"}, {"skill": "use", "object": "cup", "intent": "drink"}
    failure = {"keyframe": carry, "remaining": [use], "object": "cup", "detail": "", "alternatives": ["box", "book"]}
    plan = Replanner(things, [], []).perform()
    next(plan)
    ((_, arguments),) = plan.send([{"failure": failure, "state": {}}])
    assert [(k["object"], k.get("intent")) for k in arguments["keyframes"]] == [("book", None), ("book", None)]


def test_what_cannot_be_set_down_there_goes_on_another_table(room):
    high = {"kind": "wardrobe", "at": [1, 5.5]}
    scene = room({"kind": "box", "at": [3, 1]}, high, {"kind": "table", "at": [5.4, 4], "facing": 180})
    report = Agent(Stage(scene)).run("pick up the box and put it on the wardrobe")
    assert report["status"] == "completed" and report["keyframes"][-1]["to"] == "table"
    assert "fails: wardrobe" in report["story"] and "to the table" in report["story"]


def test_what_no_skill_covers_is_said_plainly():
    with pytest.raises(InputError, match="can't do this: do a backflip"):
        Agent(Stage("studio")).run("do a backflip")
    with pytest.raises(InputError, match="not understood"):
        Agent(Stage("studio")).run("quantum chromodynamics")
    report = Agent(Stage("studio")).run("sit down and juggle")
    assert report["status"] == "partial" and report["unperformable"] == ["juggle"]


def test_more_slowly_walks_the_same_way_again_and_takes_longer(chat):
    (first,) = chat.say("walk to the table").keyframes
    back, again = chat.say("now more slowly").keyframes
    assert back["to"] == pytest.approx([1, 1], abs=0.05) and again["object"] == "table"
    assert again["end"] - again["start"] > 1.1 * (first["end"] - first["start"])
    assert [row["style"] for row in chat.say("faster").keyframes] == ["neutral", "neutral"]


def test_follow_ups_carry_on_from_the_last_turn(chat):
    chat.say("sit on the left chair")
    assert beats(chat.say("again, sadly").keyframes) == [("getup", "chair_1"), ("sit", "chair_1")]
    assert beats(chat.say("get up").keyframes) == [("getup", "chair_1")]
    assert chat.say("get up").reply.startswith("The character is already standing.")
    chat.say("pick up the cup")
    chat.say("put it down")
    assert chat.agent.stage.get_state()["holding"] is None


def test_a_correction_takes_back_the_last_turn_and_no_more(chat):
    chat.say("touch the lamp")
    chat.say("sit on the left chair")
    chat.say("no, the other one")
    assert beats(chat.agent.stage.take().report["keyframes"]) == [("reach", "lamp"), ("sit", "chair_2")]
    chat.say("undo that")
    assert beats(chat.agent.stage.take().report["keyframes"]) == [("reach", "lamp")]


def test_the_story_says_what_was_done_with_a_thing(chat):
    assert chat.say("have a sip").reply == "The character drinks from the cup."


def test_a_ban_holds_for_later_turns(chat):
    assert "won't use chair 1" in chat.say("don't use the left chair").reply
    assert beats(chat.say("sit down").keyframes) == [("sit", "chair_2")]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how many chairs are there?", "There are 2: chair 1 and chair 2."),
        ("whats on the table", "On the table: the cup."),
        ("where's the cup?", "The cup is on the table"),
        ("which chair is closer?", "Chair 1 is at (1.0, 5.5), 4.5 m from the character."),
        ("is there a sofa?", "There is no sofa here."),
        ("what can he carry?", "The character can carry the cup."),
        ("can she lie on the table?", "No, the character can't lie on the table."),
        ("where are you?", "The character is standing, at (1.0, 1.0)"),
        ("what am I holding?", "The character is standing, at (1.0, 1.0)"),
        ("who wrote Hamlet?", "That is more than is known here."),
    ],
)
def test_a_question_is_answered_and_nothing_is_performed(chat, question, answer):
    assert chat.say(question).reply.startswith(answer) and not chat.agent.stage.performances


@pytest.mark.parametrize("detail", ["stumbled against chair", "lost balance"])
def test_a_character_that_stumbles_at_every_try_does_the_keyframe_before_afresh(detail):
    getup, walk, idle = ({"skill": skill} for skill in ("getup", "walk", "idle"))
    failure = {"keyframe": walk, "remaining": [idle], "object": None, "detail": detail}
    plan = Replanner([], [], []).perform()
    next(plan)
    plan.send([{"done": [getup], "failure": failure}])
    assert plan.send([{"recent": [{"keyframe": getup}, {"keyframe": walk}]}]) == [("rewind", {"keyframes": 2})]
    ((name, arguments),) = plan.send([{}])
    assert name == "perform" and arguments["keyframes"] == [getup | {"seed": 1, "style": "neutral"}, walk, idle]


def test_a_story_arrives_in_one_walk_and_every_word_of_it_is_acted():
    rows = Agent(Stage()).run("comes home exhausted, switches on the lamp and sinks into the sofa")["keyframes"]
    assert rows[0]["caption"] == "comes home exhausted" and rows[1]["skill"] != "walk"
    assert (rows[-1]["caption"], rows[-1]["caption_followed"]) == ("sinks into the sofa", True)
