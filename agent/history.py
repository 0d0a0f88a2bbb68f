"""A conversation's messages, as turns and exchanges. An exchange is one reply, with the results of its tool calls."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.messages.utils import count_tokens_approximately

Row = dict[str, Any]
DIRECTOR = "director"  # the key, in a reply's `response_metadata`, of who made it


class Call(NamedTuple):
    name: str
    arguments: Row
    result: Row


def turns(messages: Sequence[BaseMessage]) -> list[list[list[BaseMessage]]]:
    """Each turn is what the user said, then its exchanges.

    Other agents' tool calls are left out, as are calls that never got a result: a server refuses to go on after them.
    """
    found: list[list[list[BaseMessage]]] = []
    for message in messages:
        if isinstance(message, HumanMessage):
            found.append([[message]])
        elif found and isinstance(message, AIMessage):
            found[-1].append([message])
        elif found and isinstance(message, ToolMessage) and len(found[-1]) > 1:
            found[-1][-1].append(message)
    return [[turn[0], *filter(_whole, turn[1:])] for turn in found]


def _whole(exchange: list[BaseMessage]) -> bool:
    reply, *results = exchange
    calls = reply.tool_calls if isinstance(reply, AIMessage) else []
    return len(calls) == len(results) and (DIRECTOR in reply.response_metadata if calls else bool(reply.text))


def flat(turn: Sequence[Sequence[BaseMessage]]) -> list[BaseMessage]:
    return [message for exchange in turn for message in exchange]


def calls_in(messages: Sequence[BaseMessage]) -> list[Call]:
    asked = [call for message in messages if isinstance(message, AIMessage) for call in message.tool_calls]
    results = [json.loads(message.text) for message in messages if isinstance(message, ToolMessage)]
    return [Call(call["name"], call["args"], result) for call, result in zip(asked, results)]


def performances(messages: Sequence[BaseMessage]) -> list[Row]:
    """The results of the calls to `perform` that were not refused."""
    return [call.result for call in calls_in(messages) if call.name == "perform" and "error" not in call.result]


def trimmed(messages: Sequence[BaseMessage], tokens: int) -> list[BaseMessage]:
    """The latest that fits. What the user last said and the last exchange always stay.

    An earlier turn that doesn't fit whole is cut to what was said and what was answered.
    """
    *earlier, (said, *exchanges) = turns(messages)
    kept: list[BaseMessage] = []
    tokens -= count_tokens_approximately(said)
    for exchange in reversed(exchanges):
        if (tokens := tokens - count_tokens_approximately(exchange)) < 0 and kept:
            break
        kept[:0] = exchange
    kept[:0] = said
    for turn in reversed(earlier):
        forms = [flat(turn), flat([turn[0], turn[-1]])] if len(turn) > 1 else []
        if not (form := next((form for form in forms if count_tokens_approximately(form) <= tokens), None)):
            if forms:
                break
            continue  # it was never answered, and some servers refuse two of the user's messages in a row
        kept[:0], tokens = form, tokens - count_tokens_approximately(form)
    return kept
