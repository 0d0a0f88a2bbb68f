"""Directors that decide nothing: one performs a plan that the user approved, and one repeats a transcript."""

from collections.abc import Sequence
from uuid import uuid4

from langchain_core.messages import AIMessage, BaseMessage

from .history import Row, calls_in, flat, performances, turns
from .narration import narrate


def _reply(text: str, calls: Sequence[Row]) -> AIMessage:
    made = [{"name": call["name"], "args": call["arguments"], "id": f"call_{uuid4().hex[:12]}"} for call in calls]
    return AIMessage(text, tool_calls=made)


class Approved:
    """Performs exactly these keyframes. One that fails is left out, and nothing takes its place."""

    def __init__(self, name: str, keyframes: list[Row], unperformable: Sequence[str]) -> None:
        self.name, self.keyframes, self.unperformable = name, keyframes, unperformable

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage:
        exchanges = turns(messages)[-1][1:]
        results = performances(flat(exchanges))
        if len(results) < len(exchanges):
            return AIMessage(f"The plan could not be performed. {calls_in(exchanges[-1])[0].result['error']}")
        if keyframes := results[-1].get("failure", {}).get("remaining") if results else self.keyframes:
            return _reply("", [{"name": "perform", "arguments": {"keyframes": keyframes}}])
        return AIMessage(narrate(results, self.unperformable))


class Recorded:
    """Gives the replies of one turn of a transcript, in order."""

    def __init__(self, replies: Sequence[Row]) -> None:
        self.name, self.replies = replies[-1]["director"], replies

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage:
        reply = self.replies[len(turns(messages)[-1]) - 1]
        return _reply(reply["text"], reply["calls"])
