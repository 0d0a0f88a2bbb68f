import numpy as np
import pytest
from playact.agent import Agent, Conversation
from playact.agent import conversation as module
from playact.controller import Script
from playact.tools import InputError, Stage, amending
from playact.tools.stages import Stages

PAUSE = [("perform", {"keyframes": [{"skill": "idle", "seconds": 0.3}]})]


def test_undo_and_retry_keep_every_earlier_frame(tmp_path, replay):
    talk = Conversation(Agent(stage := Stage("studio")))
    talk.say("touch the lamp")
    approved, story = stage.take().qpos, stage.story
    talk.say("sit on the sofa")
    first = stage.take().qpos
    assert talk.retry().status == "completed" and len(talk) == 2
    second = stage.take().qpos
    assert np.array_equal(second[: len(approved)], approved) and not np.array_equal(first[-1], second[-1])
    stage.save_take(tmp_path / "take", preview=False)
    again = Stage("studio")
    again.perform(Script.load(replay(tmp_path / "take").folder / "script.yaml").keyframes)
    assert np.array_equal(again.take().qpos, second)
    assert talk.undo() == "sit on the sofa"
    assert np.array_equal(stage.take().qpos, approved) and stage.story == story
    talk.undo()
    with pytest.raises(InputError, match="no turn"):
        talk.undo()


def test_an_interrupted_turn_leaves_no_trace_and_the_model_can_go_on(server):
    def interrupt(event, _):
        if event == "result" and len(server.requests) in (3, 4):
            raise KeyboardInterrupt

    server.replies = [PAUSE, "One.", PAUSE, PAUSE, PAUSE, "Two."]
    talk = Conversation(Agent(stage := Stage("studio"), "scripted", server.url, interrupt))
    talk.say("first")
    before = stage.mark()
    for turn in (lambda: talk.say("second"), talk.retry):
        with pytest.raises(KeyboardInterrupt):
            turn()
        assert stage.mark() == before and stage.variation == 0
    talk.say("third")
    first, third = (m["content"] for m in server.requests[-1]["messages"] if m["role"] == "user")
    assert first == "first" and third.startswith("third\n") and '"seconds":0.3' in third
    assert server.requests[-1]["messages"][0] == server.requests[0]["messages"][0]
    assert (stage.story, stage.get_state()["seconds"]) == ("One. Two.", 0.6)


def test_what_a_turn_takes_back_leaves_the_story_and_returns_with_undo(server):
    server.replies = [PAUSE, "One.", PAUSE, "Two.", [("rewind", {})], "Taken back."]
    talk = Conversation(Agent(stage := Stage("studio"), "scripted", server.url))
    assert [talk.say(text).status for text in ("a", "b", "no")] == ["completed", "completed", "answered"]
    assert stage.story == "One."
    for _ in range(10):
        stage.perform(PAUSE[0][1]["keyframes"])
        stage.rewind()
    talk.undo()
    assert (stage.story, stage.get_state()["seconds"]) == ("One. Two.", 0.6)


def test_a_plan_moves_nothing_until_it_is_approved_and_is_then_performed_as_edited():
    talk = Conversation(Agent(stage := Stage("studio")))
    plan = talk.propose("touch the lamp, then sit on the sofa")
    assert [str(k) for k in plan.keyframes] == ["reach lamp", "sit sofa"] and not stage.nodes() and not stage.story
    plan = amending.edited(amending.dropped(plan, "1"), "1 caption: slumped, head low, Style=Tired")
    talk.amend(amending.added(amending.added(plan, "1 sit lamp"), "idle seconds: 0.5"))
    with pytest.raises(InputError, match='Did you mean "sofa"'):
        talk.amend(amending.added(plan, "sit sofaa"))
    turn = talk.approve()
    rows = [
        (row["skill"], row["status"], row["style"], row["caption"]) for row in turn.keyframes if not row["inserted"]
    ]
    assert rows == [
        ("sit", "failed", "tired", None),
        ("sit", "done", "tired", "slumped, head low"),
        ("idle", "done", "tired", None),
    ]
    assert turn.status == "partial"
    with pytest.raises(InputError, match="no plan"):
        talk.approve()


@pytest.mark.parametrize(
    ("change", "typed", "message"),
    [
        (amending.edited, "3 style: sad", "from 1 to 1"),
        (amending.edited, "1", "what to change"),
        (amending.edited, "1 stile: sad", 'Did you mean "style"'),
        (amending.added, "", "what to add"),
        (amending.added, "² sit", "not the number"),
        (amending.dropped, "1", "needs a keyframe"),
        (amending.dropped, "", "not the number"),
    ],
)
def test_a_bad_edit_says_what_is_wrong(change, typed, message):
    with pytest.raises(InputError, match=message):
        change(Script.parse({"keyframes": [{"skill": "idle"}]}, "plan"), typed)


def test_talk_alone_does_not_grow_a_stored_conversation(server, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "UNDOABLE", 4)
    monkeypatch.setattr(module, "RECALLED", 3)
    server.replies = ["Yes."]
    talk = Conversation(Agent(stage := Stages(tmp_path).create("studio"), "scripted", server.url))
    for _ in range(12):
        talk.say("Is there a sofa?")
    assert len(server.requests[-1]["messages"]) == len(server.requests[4]["messages"])
    resumed = Conversation(Agent(Stages(tmp_path).open(stage.id)))
    assert len(resumed) == 12 and len(resumed.latest(100)) == 4
