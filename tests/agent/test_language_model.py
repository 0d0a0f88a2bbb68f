import json
import os
import socket

import pytest
from playact.agent import Agent, Budget, Conversation
from playact.agent.endpoint import api_key, complete
from playact.tools import InputError, Stage, Unavailable

PAUSE = [("perform", {"keyframes": [{"skill": "idle", "seconds": 1}]})]


def sit(seat):
    return [("perform", {"keyframes": [{"skill": "sit", "object": seat, "seconds": 0.5}]})]


@pytest.fixture
def notices():
    return []


@pytest.fixture
def agent(server, notices):
    def make(replies, scene="studio", streaming=False, retrieval=True, **budget):
        def listen(event, facts):
            notices.extend([facts["message"]] if event == "notice" else [])

        server.replies, options = list(replies), {"streaming": streaming, "retrieval": retrieval}
        return Agent(Stage(scene), "scripted", server.url, listen, budget=Budget(**budget), **options)

    return make


def results(request):
    return [json.loads(message["content"]) for message in request["messages"] if message["role"] == "tool"]


def director(report):
    return report["provenance"]["director"]


@pytest.mark.parametrize("streaming", [False, True])
def test_a_story_that_meets_no_failure_takes_four_requests(agent, server, streaming):
    searches = [("search_scripts", {"query": "home at last", "style": style}) for style in ("tired", "relaxed")]

    def compose(request):
        found = [{"script": result["scripts"][0]["id"]} for result in results(request)]
        return [("compose_script", {"parts": [{"skill": "reach", "object": "lamp"}, *found]})]

    report = agent([searches, compose, [("perform", {})], "She dozes off."], streaming=streaming).run("home at last")
    assert (report["status"], report["story"], director(report)) == ("completed", "She dozes off.", "scripted")
    assert report["keyframes"][1]["object"] == "lamp" and {"tired", "relaxed"} < {
        k["style"] for k in report["keyframes"]
    }
    assert [request.get("stream", False) for request in server.requests] == [streaming] * 4
    assert "- sofa at [2.0, 4." in server.requests[0]["messages"][0]["content"]


def test_a_model_is_told_of_a_failure_and_replans(agent, server, walled):
    report = agent([sit("sofa") + PAUSE, sit("chair"), "Done."], walled).run("sit down")
    assert "glass" not in json.dumps(server.requests[0])
    failed, skipped = results(server.requests[1])
    assert (failed["failure"]["cause"], failed["failure"]["alternatives"]) == ("blocked", ["chair"])
    assert "Not run" in skipped["error"]
    assert report["status"] == "completed" and report["replans"][0]["substitute"] == "chair"


def test_replans_are_bounded(agent, server):
    report = agent([sit("lamp"), sit("table"), sit("sofa"), "No seat."], replans=1).run("sit down")
    assert "no re-plans left" in results(server.requests[-1])[-1]["error"]
    assert (report["status"], report["sim_seconds"], director(report)) == ("failed", 0, "scripted")


@pytest.mark.parametrize("streaming", [False, True])
def test_a_models_mistakes_go_back_to_it(agent, server, streaming):
    mistakes = {
        "unknown tool": ("fly", {}),
        'Did you mean "sit"': ("perform", {"keyframes": [{"skill": "sitt"}]}),
        'Did you mean "sofa"': ("perform", {"keyframes": [{"skill": "sit", "object": "sofaa"}]}),
        'tool "save_take"': ("save_take", {}),
        "JSON": ("perform", "{not json"),
        "valid JSON": ("perform", '{"keyframes": [{"skill": "idle"}'),
        "JSON object": ("perform", "[1]"),
    }
    as_text = [("perform", {"keyframes": '[{"skill": "idle", "seconds": 1}]'})]
    report = agent([list(mistakes.values()), as_text, "Done."], streaming=streaming).run("wait")
    errors = [result["error"] for result in results(server.requests[1])]
    assert len(errors) == len(mistakes) and all(words in error for words, error in zip(mistakes, errors))
    assert report["sim_seconds"] == 1


@pytest.mark.parametrize(
    ("replies", "budget", "requests", "why"),
    [
        ([[("get_state", {})]], {}, 6, "no usable call"),
        ([[("fly", {})]], {}, 5, "no usable call"),
        ([[("get_state", {})], [("describe_scene", {})]] * 3, {"steps": 3}, 3, "3 steps"),
        ([[("get_state", {})], [("describe_scene", {})]], {"tokens": 2000}, 2, "2000 tokens"),
        ([""], {}, 2, "empty replies"),
        (["She sits down."], {}, 2, "no usable story"),
        ([500], {}, 4, "(500)"),
        ([429], {"retries": 1}, 2, "(429)"),
        ([{"status": 400, "error": "does not support tools"}], {}, 1, "does not support tools"),
        ([{"raw": "<html>"}], {"retries": 1}, 2, "no usable reply"),
        ([{"raw": '{"choices": []}'}], {"retries": 0}, 1, "no usable reply"),
        ([{"hang": True}], {"timeout": 0.2, "retries": 0}, 1, "timeout=600"),
        ([PAUSE, sit("lamp"), 500], {"retries": 0}, 3, "(500)"),
    ],
)
def test_a_model_that_keeps_failing_hands_over(agent, server, notices, replies, budget, requests, why):
    report = agent(replies, **budget).run("stand still")
    assert len(server.requests) == requests and why in notices[0] and "offline director takes over" in notices[0]
    assert (report["status"], director(report), len(report["keyframes"])) == ("completed", "offline", 1)


@pytest.mark.parametrize(
    ("setback", "streaming"),
    [
        (429, False),
        (503, True),
        ("", False),
        ({"hang": True}, False),
        ({"reply": sit("sofa"), "cut": True}, True),
        ({"reply": "Let me think", "hang": True}, True),
        ({"reply": PAUSE, "whole": True}, True),
    ],
)
def test_a_passing_setback_is_tried_again(agent, notices, setback, streaming):
    hangs = isinstance(setback, dict) and "hang" in setback
    report = agent([setback, PAUSE, "Done."], streaming=streaming, timeout=1 if hangs else 60).run("wait")
    assert (report["sim_seconds"], report["story"], notices) == (1, "Done.", [])


@pytest.mark.parametrize("then", [400, 401, PAUSE])
def test_what_was_performed_is_kept_once_when_the_model_then_fails(agent, notices, then):
    report = agent([PAUSE, then]).run("wait")
    assert (report["sim_seconds"], director(report)) == (1, "scripted") and "is kept" in notices[0]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (401, "refused the key"),
        (404, 'no model "scripted"'),
        ({"status": 400, "error": "The model `scripted` does not exist"}, 'no model "scripted"'),
    ],
)
def test_a_bad_key_or_name_is_one_clear_line(agent, server, reply, message):
    with pytest.raises(Unavailable, match=message) as error:
        agent([reply]).run("sit down")
    assert "\n" not in str(error.value) and len(server.requests) == 1


def test_a_server_that_is_not_running_is_one_clear_line():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://me:secret@127.0.0.1:{unused.getsockname()[1]}/v1"
        with pytest.raises(Unavailable, match=r"^http://127\.0\.0\.1:\d+/v1 did not answer"):
            Agent(Stage("studio"), "scripted", url, budget=Budget(retries=0)).run("sit down")


@pytest.mark.parametrize(
    ("said", "replies", "requests", "status"),
    [
        ("stand still", ["She stands still."], 2, "completed"),
        ("stand still", ["She stands still.", PAUSE, "Done."], 3, "completed"),
        ("sit down", ["On which seat?"], 1, "answered"),
        ("can she sit on the lamp?", ["No."], 1, "answered"),
        ("do a backflip", ["She can't."], 1, "answered"),
    ],
)
def test_in_conversation_a_command_is_not_met_by_prose_alone(agent, server, said, replies, requests, status):
    assert (Conversation(agent(replies)).say(said).status, len(server.requests)) == (status, requests)


def test_a_long_conversation_is_trimmed(agent, server):
    talk = Conversation(agent([[("describe_scene", {})], "There is a sofa."] * 12, context=1500))
    for number in range(12):
        assert talk.say(f"Question {number}: " + "what is here? " * 30).status == "answered"
    sizes = [len(json.dumps(request["messages"][1:])) for request in server.requests]
    said = [message["content"][:11] for message in server.requests[-1]["messages"] if message["role"] == "user"]
    assert max(sizes) < 1500 * 6 and said[-2:] == ["Question 10", "Question 11"] and len(said) < 12


def test_a_request_beyond_the_models_context_is_made_shorter(agent, server, notices):
    def small(request):
        too_long = sum(message["role"] == "user" for message in request["messages"]) > 2
        return {"status": 400, "error": "the request exceeds the available context size"} if too_long else "Yes."

    talk = Conversation(agent([small]))
    assert [talk.say("Is there a sofa? " * 100).reply for _ in range(4)] == ["Yes."] * 4 and not notices


def test_direct_generation_offers_no_retrieval_and_never_hands_over(agent, server):
    compose = [("compose_script", {"parts": [{"skill": "sit", "object": "sofa"}]})]
    script = agent([compose, "She sits."], retrieval=False).plan("a lazy Sunday")
    assert (script.summary, str(script.keyframes[-1])) == ("She sits.", "sit sofa")
    offered = {tool["function"]["name"] for tool in server.requests[0]["tools"]}
    assert not {"search_scripts", "perform"} & offered and "search" not in server.requests[0]["messages"][0]["content"]
    with pytest.raises(Unavailable):
        agent([500], retrieval=False, retries=0).plan("a lazy Sunday")


def test_a_users_prompt_replaces_the_shipped_one(agent, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYACT_PROMPTS", str(tmp_path))
    (tmp_path / "director.md").write_bytes("\ufeffFor $5, be noir.\r\n$styles".encode())
    agent([PAUSE, "Done."]).run("wait")
    assert server.requests[0]["messages"][0]["content"].startswith("For $5, be noir.\nneutral, happy")
    (tmp_path / "director.md").write_text("$scen")
    with pytest.raises(InputError, match='Did you mean "scene"'):
        agent([PAUSE]).run("wait")


def test_one_prompt_gets_its_text_without_the_thinking(server):
    server.replies = ["<think>Hm.</think>\nYes."]
    assert complete("scripted", server.url, "Well?") == "Yes." and "tools" not in server.requests[0]


def test_budgets_are_read_from_text():
    assert Budget.from_text("Steps=8, tokens = 2000,") == Budget(steps=8, tokens=2000)
    for text in ("step=8", "steps", "steps=0", "8"):
        with pytest.raises(InputError, match="--budget"):
            Budget.from_text(text)


def test_a_key_in_the_environment_sends_nothing(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert Agent(Stage("studio")).run("stand still")["status"] == "completed"
    assert server.requests == []


def test_openais_key_is_not_offered_to_other_servers(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.delenv("PLAYACT_API_KEY", raising=False)
    assert api_key(None) == api_key("http://localhost:8000/v1") == "secret" != api_key("https://models.example/v1")


@pytest.mark.skipif(
    not os.environ.get("PLAYACT_TEST_URL"), reason="needs a real model: set PLAYACT_TEST_URL and PLAYACT_TEST_MODEL"
)
@pytest.mark.parametrize("streaming", [False, True])
def test_with_a_real_model_a_story_is_performed_by_it_or_in_its_place(tmp_path, replay, streaming):
    stage, heard, model = Stage("studio"), [], os.environ.get("PLAYACT_TEST_MODEL", "model")
    options = {"budget": Budget(steps=6, reply=200, timeout=600), "streaming": streaming}
    Agent(stage, model, os.environ["PLAYACT_TEST_URL"], lambda *event: heard.append(event), **options).run("sit down")
    report = stage.save_take(tmp_path / "take", preview=False)
    replay(tmp_path / "take")
    told = [facts["message"] for event, facts in heard if event == "notice"]
    assert not any("no usable reply" in message for message in told)
    assert director(report) == model or "takes over" in told[0]
