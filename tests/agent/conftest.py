import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


def _message(reply):
    message = {"role": "assistant", "content": reply if isinstance(reply, str) else None}
    if isinstance(reply, list):
        functions = [{"name": name, "arguments": a if isinstance(a, str) else json.dumps(a)} for name, a in reply]
        message["tool_calls"] = [{"id": "same", "type": "function", "function": f} for f in functions]
    return message


def _deltas(message):
    """A few characters at a time, as servers stream."""

    def pieces(text):
        return (text[at : at + 7] for at in range(0, len(text), 7))

    yield {"role": "assistant"}
    yield from ({"content": piece} for piece in pieces(message["content"] or ""))
    for index, call in enumerate(message.get("tool_calls", ())):
        yield {"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]}
        for piece in pieces(call["function"]["arguments"]):
            yield {"tool_calls": [{"index": index, "function": {"arguments": piece}}]}


def _refusal(messages):
    """What real servers refuse: a call with no result, with an id used twice, or with arguments that aren't JSON."""
    for at, message in enumerate(messages):
        ids = [call["id"] for call in message.get("tool_calls", ())]
        answered = [later.get("tool_call_id") for later in messages[at + 1 : at + 1 + len(ids)]]
        if ids != answered or len(set(ids)) < len(ids):
            return "tool calls must be followed by their results"
        if message["role"] == "tool" and not ("tool_calls" in messages[at - 1] or messages[at - 1]["role"] == "tool"):
            return "a result must follow its call"
        for call in message.get("tool_calls", ()):
            json.loads(call["function"]["arguments"])
    return None


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        step = server.replies.pop(0) if len(server.replies) > 1 else server.replies[0]
        step = step(request) if callable(step) else step
        step = step if isinstance(step, dict) else {"status" if isinstance(step, int) else "reply": step}
        if why := _refusal(request["messages"]):
            server.refused.append(why)
            step = {"status": 400, "error": why}
        message, streamed = _message(step.get("reply")), request.get("stream") and not step.get("whole")
        if step.get("hang") and not streamed:
            server.over.wait()
            return
        self.send_response(step.get("status", 200))
        self.send_header("Retry-After-Ms", "1")
        usage = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}
        head, end = {"id": "same", "model": "m"}, "tool_calls" if "tool_calls" in message else "stop"
        if "status" in step or not streamed:
            body = head | {"choices": [{"index": 0, "finish_reason": end, "message": message}], "usage": usage}
            body = {"error": {"message": step.get("error", "no")}} if "status" in step else body
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(step.get("raw", json.dumps(body)).encode())
            return
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        events = [{"choices": [{"index": 0, "delta": delta}]} for delta in _deltas(message)]
        if step.get("cut"):
            events.pop()
        elif not step.get("hang"):
            events += [{"choices": [{"index": 0, "delta": {}, "finish_reason": end}]}, {"choices": [], "usage": usage}]
        self.wfile.write("".join(f"data: {json.dumps(head | event)}\n\n" for event in events).encode())
        if step.get("hang"):
            server.over.wait()
        elif not step.get("cut"):
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """A scripted OpenAI-compatible server on loopback. It gives its `replies` in order, and then the last for ever.

    One is prose, a list of (tool, arguments), an HTTP status, a function of the request, or a dictionary: a `reply`
    that is `cut` short, left to `hang` or sent `whole` though a stream was asked for; a `status` with an `error`; or
    a `raw` body.
    """
    httpd = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    httpd.requests, httpd.refused, httpd.over = [], [], threading.Event()
    httpd.url = f"http://127.0.0.1:{httpd.server_port}/v1"
    threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
    yield httpd
    httpd.over.set()
    httpd.shutdown()
    httpd.server_close()
    assert not httpd.refused


@pytest.fixture
def walled(room):
    """A pane of glass, unknown to planning, stands between the character and the sofa."""
    glass = {"name": "glass", "kind": "block", "at": [3, 3.5], "facing": 90, "size": [6, 0.1, 1.2], "hidden": True}
    return room({"kind": "sofa", "at": [3, 5.5]}, {"kind": "chair", "at": [5.4, 1]}, glass)
