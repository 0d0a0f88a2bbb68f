import asyncio

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from playact.agent import Agent
from playact.tools import Stage
from playact.tools.stages import Stages


class Studio(MessagesState):
    stage: str
    verdict: str


def around(subgraph, checkpointer=None):
    """A user's graph: a writer with a tool of its own, then playact, then a critic."""

    def writer(_):
        call = {"name": "weather", "args": {}, "id": "theirs"}
        return {"messages": [AIMessage("", tool_calls=[call]), ToolMessage("It rains.", tool_call_id="theirs")]}

    graph = StateGraph(Studio).add_node("writer", writer).add_node("actor", subgraph)
    graph.add_node("critic", lambda state: {"verdict": f"Liked: {state['messages'][-1].text}"})
    return graph.add_edge(START, "writer").add_edge("writer", "actor").add_edge("actor", "critic").compile(checkpointer)


def test_as_a_subgraph_each_thread_has_a_stage_that_outlives_the_graph(tmp_path):
    def say(text, thread):
        with SqliteSaver.from_conn_string(str(tmp_path / "checkpoints.sqlite")) as saver:
            graph = around(Agent().graph("studio", Stages(tmp_path)), saver)
            state = graph.invoke({"messages": [HumanMessage(text)]}, {"configurable": {"thread_id": thread}})
        return state, Stages(tmp_path).open(state["stage"])

    first, stage = say("sit on the sofa", "a")
    assert "sofa" in first["verdict"] and stage.get_state()["on"] == "sofa"
    assert say("stand still", "b")[1].get_state()["on"] is None
    state, stage = say("get up", "a")
    assert [row["skill"] for row in stage.take().report["keyframes"]] == ["walk", "sit", "getup"]
    assert state["messages"][: len(first["messages"])] == first["messages"]


def test_a_subgraph_that_died_after_performing_goes_on_without_performing_again(tmp_path):
    died = []

    def die_once(event, facts):
        if event == "result" and facts["name"] == "perform" and not died:
            died.append(True)
            raise SystemError

    config = {"configurable": {"thread_id": "a"}}
    with SqliteSaver.from_conn_string(str(tmp_path / "checkpoints.sqlite")) as saver:
        with pytest.raises(SystemError):
            around(Agent(listener=die_once).graph("studio", Stages(tmp_path)), saver).invoke(
                {"messages": [HumanMessage("stand still")]}, config
            )
        state = around(Agent().graph("studio", Stages(tmp_path)), saver).invoke(None, config)
    assert len(Stages(tmp_path).open(state["stage"]).nodes()) == 1 and state["verdict"]


def test_a_models_prose_and_the_keyframes_stream_through_the_users_graph(server):
    server.replies = [[("perform", {"keyframes": [{"skill": "idle", "seconds": 1}]})], "She waits a while."]
    stage = Stage("studio")
    graph = around(Agent(stage, "scripted", server.url, streaming=True).graph())

    async def watch():
        stream = graph.astream({"messages": [("user", "wait")]}, stream_mode=["custom", "messages"], subgraphs=True)
        return [(mode, data) async for _, mode, data in stream]

    heard = asyncio.run(watch())
    assert {"start", "end", "tool"} <= {data["event"] for mode, data in heard if mode == "custom"}
    prose = [data[0].text for mode, data in heard if mode == "messages" and data[1]["langgraph_node"] == "director"]
    assert len(prose) > 2 and "".join(prose) == stage.story == "She waits a while."
