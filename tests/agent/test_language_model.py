import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playact.agent import Agent
from playact.agent.graph import MAX_STEPS
from playact.agent.language_model import api_key
from playact.tools import Stage, Unavailable


@pytest.fixture
def server():
    """A scripted OpenAI-compatible server. A reply is prose, an HTTP status, or a list of (tool, arguments)."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            httpd.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            reply = httpd.replies.pop(0) if len(httpd.replies) > 1 else httpd.replies[0]
            message = {"role": "assistant", "content": reply if isinstance(reply, str) else None}
            if isinstance(reply, list):
                functions = [
                    {"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)} for name, a in reply
                ]
                message["tool_calls"] = [
                    {"id": f"call_{i}", "type": "function", "function": f} for i, f in enumerate(functions)
                ]
            choices = [{"index": 0, "finish_reason": "stop", "message": message}]
            self.send_response(reply if isinstance(reply, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(
                json.dumps({"id": "same", "object": "chat.completion", "model": "m", "choices": choices}).encode()
            )

        def log_message(self, *_):
            pass

    httpd = HTTPServer(("127.0.0.1", 0), Handler)
    httpd.requests, httpd.url = [], f"http://127.0.0.1:{httpd.server_port}/v1"
    threading.Thread(target=httpd.serve_forever, daemon=True).start()
    yield httpd
    httpd.shutdown()
    httpd.server_close()


def direct(server, replies, scene="studio", theme="sit down", **options):
    server.replies = replies
    return Agent(Stage(scene), "scripted", server.url, **options).run(theme)


def results(request):
    return [json.loads(message["content"]) for message in request["messages"] if message["role"] == "tool"]


def test_a_model_retrieves_composes_performs_and_tells_the_story(server):
    searches = [("search_scripts", {"query": "home at last", "style": style}) for style in ("tired", "relaxed")]
    parts = [{"skill": "reach", "object": "lamp"}, {"script": "nodding_off"}]
    report = direct(server, [searches, [("compose_script", {"parts": parts})], [("perform", {})], "She dozes off."])
    assert (report["status"], report["story"], report["provenance"]["director"]) == (
        "completed",
        "She dozes off.",
        "scripted",
    )
    assert [row["skill"] for row in report["keyframes"]] == ["walk", "reach", "walk", "sit"]
    first, second = server.requests[:2]
    assert len(server.requests) == 4 and '"name": "sofa"' in first["messages"][0]["content"]
    assert [{script["style"] for script in result["scripts"]} for result in results(second)] == [{"tired"}, {"relaxed"}]


def test_a_model_is_told_of_a_failure_and_replans(server, room):
    glass = {"name": "glass", "kind": "block", "at": [3, 3.5], "facing": 90, "size": [6, 0.1, 1.2], "hidden": True}
    scene = room({"kind": "sofa", "at": [3, 5.5]}, {"kind": "chair", "at": [5.4, 1]}, glass)
    sits = [[("perform", {"keyframes": [{"skill": "sit", "object": seat}]})] for seat in ("sofa", "chair")]
    report = direct(server, [*sits, "Done."], scene)
    assert "glass" not in json.dumps(server.requests[0])
    failure = results(server.requests[1])[0]["failure"]
    assert failure["cause"] == "blocked" and failure["alternatives"] == ["chair"]
    assert report["status"] == "completed" and report["replans"][0]["substitute"] == "chair"


def test_a_models_mistakes_go_back_to_it(server):
    mistakes = [("fly", {}), ("perform", {"keyframes": [{"skill": "sitt"}]}), ("perform", "{not json")]
    report = direct(server, [mistakes, [("perform", {"keyframes": '[{"skill": "idle", "seconds": 1}]'})], "Done."])
    errors = [result["error"] for result in results(server.requests[1])]
    assert "unknown tool" in errors[0] and 'Did you mean "sit"' in errors[1] and "JSON" in errors[2]
    assert report["sim_seconds"] == 1


def test_a_model_that_goes_in_circles_hands_over_to_the_offline_director(server):
    events = []
    report = direct(server, [[("get_state", {})]], listener=lambda event, _: events.append(event))
    assert len(server.requests) == MAX_STEPS and "notice" in events
    assert report["status"] == "completed" and report["provenance"]["director"] == "offline"


def test_what_was_performed_is_kept_when_the_server_then_fails(server):
    report = direct(server, [[("perform", {"keyframes": [{"skill": "idle", "seconds": 1}]})], 400])
    assert report["sim_seconds"] == 1


@pytest.mark.parametrize(
    ("status", "message"), [(401, "refused the key"), (404, 'no model "scripted"'), (400, "no usable reply")]
)
def test_a_refusal_is_one_clear_line(server, status, message):
    with pytest.raises(Unavailable, match=message):
        direct(server, [status])


def test_a_key_in_the_environment_sends_nothing(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert Agent(Stage("studio")).run("sit down")["status"] == "completed"
    assert server.requests == []


def test_openais_key_is_not_offered_to_other_servers(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.delenv("PLAYACT_API_KEY", raising=False)
    assert api_key(None) == api_key("http://localhost:8000/v1") == "secret" != api_key("https://models.example/v1")
