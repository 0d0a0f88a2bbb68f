"""The director ⇄ tools loop."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypedDict
from uuid import uuid4

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph

from ..tools import Stage, Tool, call_tool

Director = Callable[[Sequence[BaseMessage]], AIMessage]
MAX_STEPS = 16  # replies of the director in one turn


class State(TypedDict):
    messages: Annotated[list[BaseMessage], add_messages]
    steps: int


def build_graph(
    director: Director, stage: Stage, tools: Mapping[str, Tool[Any]], on_call: Callable[[str, Any], None]
) -> CompiledStateGraph[State, None, State, State]:
    def direct(state: State) -> State:
        reply = director(state["messages"])
        reply.id = str(uuid4())  # a server that repeats an id would have its replies replace one another
        return {"messages": [reply], "steps": state["steps"] + 1}

    def use_tools(state: State) -> State:
        """One after another, as they share one world. Every call gets a reply, even one that isn't JSON."""
        request, replies = state["messages"][-1], []
        assert isinstance(request, AIMessage)
        for index, call in enumerate(request.tool_calls):
            on_call(call["name"], call["args"])
            # Some servers give every call the same id, so the message's own is part of the key.
            replies.append((call["id"], call_tool(stage, call["name"], call["args"], f"{request.id}/{index}", tools)))
        replies += [
            (call["id"], {"error": "The arguments were not valid JSON."}) for call in request.invalid_tool_calls
        ]
        messages = [
            ToolMessage(json.dumps(reply, ensure_ascii=False), tool_call_id=call_id or "") for call_id, reply in replies
        ]
        return {"messages": [*messages], "steps": state["steps"]}

    def after_director(state: State) -> str:
        reply = state["messages"][-1]
        return "tools" if isinstance(reply, AIMessage) and (reply.tool_calls or reply.invalid_tool_calls) else END

    def after_tools(state: State) -> str:
        return "director" if state["steps"] < MAX_STEPS else END

    graph = StateGraph(State)
    graph.add_node("director", direct)
    graph.add_node("tools", use_tools)
    graph.add_edge(START, "director")
    graph.add_conditional_edges("director", after_director, ["tools", END])
    graph.add_conditional_edges("tools", after_tools, ["director", END])
    return graph.compile()
