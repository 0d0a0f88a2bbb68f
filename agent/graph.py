"""The director ⇄ tools loop, with the offline director to fall back on. Its state holds no world, only ids."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, NotRequired, Protocol, TypedDict
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, RemoveMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.config import get_stream_writer
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph

from ..tools import TOOLS, InputError, Stage, Tool, Unavailable, call_tool
from .history import DIRECTOR, Row, flat, performances, turns
from .narration import narrate
from .offline import OfflineDirector

if TYPE_CHECKING:
    from .endpoint import Endpoint
    from .language_model import ModelDirector

MAX_THEME = 2000  # characters
_MOST_REPLIES = 64  # of a director that has no budget
_PLANNING = ("describe_scene", "get_state", "search_scripts", "compose_script", "check_script")
_PERFORMING = ("perform", "rewind")


class Director(Protocol):
    name: str

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage: ...


class Story(TypedDict):
    """What a graph that has this one as a node may share with it. `messages` is enough."""

    messages: Annotated[list[AnyMessage], add_messages]
    stage: NotRequired[str | None]  # the id of a stored stage
    node: NotRequired[str | None]  # the id of its last keyframe, at the end of the turn


class _State(Story):
    first: int  # the index of this turn's first reply
    start: Row  # the stage's mark before the turn
    briefing: Any  # while a language model directs


def checked_theme(text: str) -> str:
    theme = " ".join(text.encode(errors="replace").decode().split())
    if not any(map(str.isalnum, theme)) or len(theme) > MAX_THEME:
        raise InputError(f'A theme is a sentence or a few, up to {MAX_THEME} characters, such as "a lazy Sunday".')
    return theme


@dataclass
class Loop:
    """The graph's nodes, and how it is set up."""

    stage_for: Callable[[Story, RunnableConfig], Stage]
    endpoint: "Endpoint | None" = None
    listener: Callable[[str, Row], None] = field(default=lambda *_: None)
    performing: bool = True
    insistent: bool = False  # whether a turn must end in a story, and not in talk
    retrieval: bool = True
    streaming: bool = False
    stand_in: Director | None = None  # for the offline director

    def compile(self) -> CompiledStateGraph[Any, None, Story, Story]:
        graph = StateGraph(_State, input_schema=Story, output_schema=Story)
        for name, node in {"begin": self._begin, "director": self._direct, "tools": self._use_tools}.items():
            graph.add_node(name, node)
        graph.add_node("finish", self._finish)
        graph.add_edge(START, "begin").add_edge("begin", "director").add_edge("tools", "director")
        graph.add_conditional_edges("director", self._after_director, ["tools", "director", "finish"])
        return graph.add_edge("finish", END).compile(name="playact")

    @property
    def _tools(self) -> dict[str, Tool[Any]]:
        names = (*_PLANNING, *(_PERFORMING if self.performing else ()))
        return {name: TOOLS[name] for name in names if self.retrieval or name != "search_scripts"}

    def _tell(self, event: str, facts: Row) -> None:
        self.listener(event, facts)
        _stream(event, facts)

    def _model(self, state: _State) -> "ModelDirector | None":
        if not self.endpoint or not state["briefing"]:
            return None
        from .language_model import ModelDirector

        goal = ("perform" if self.performing else "compose_script") if self.insistent else None
        on_text = (lambda text: self._tell("text", {"text": text})) if self.streaming else None
        return ModelDirector(self.endpoint, state["briefing"], self._tools, goal, on_text)

    def _begin(self, state: _State, config: RunnableConfig) -> Row:
        said = [message for message in state["messages"] if isinstance(message, HumanMessage)]
        theme, stage = checked_theme(said[-1].text if said else ""), self.stage_for(state, config)
        begun = {"stage": stage.id, "first": len(state["messages"]), "start": stage.mark(), "briefing": None}
        if not self.endpoint:
            return begun
        from .language_model import briefing

        return begun | {"briefing": briefing(stage, theme, self.performing, self.retrieval)}

    def _direct(self, state: _State, config: RunnableConfig) -> Row:
        stage, turn, began = self.stage_for(state, config), state["messages"][state["first"] :], time.perf_counter()
        *earlier, (said, *_) = turns(state["messages"][: state["first"]])
        model = self._model(state)
        director = model or self.stand_in or OfflineDirector(stage.seed + stage.variation, self.performing)
        try:
            if not model and sum(isinstance(message, AIMessage) for message in turn) >= _MOST_REPLIES:
                reply = AIMessage(f"{narrate(performances(turn), [])} Too much failed, so the rest is left out.")
            else:
                reply = director([*(message for past in earlier for message in flat(past)), *said, *turn])
        except Unavailable as error:
            if not model:
                raise
            if not (reply := self._salvaged(stage, turn, error)):
                self._tell("notice", {"message": f"{error} The offline director takes over."})
                stage.restore(state["start"])
                return {"messages": [RemoveMessage(str(message.id)) for message in turn], "briefing": None}
        reply.id = reply.id or str(uuid4())
        reply.response_metadata[DIRECTOR] = director.name
        self._tell("reply", described(reply) | {"seconds": round(time.perf_counter() - began, 3)})
        return {"messages": [reply]}

    def _salvaged(self, stage: Stage, turn: Sequence[BaseMessage], error: Unavailable) -> AIMessage | None:
        """The last word for a model that broke down with its work done. None if the offline director is to do it."""
        from .endpoint import Faltered

        results = performances(turn)
        if (results and not results[-1].get("failure")) or (not self.performing and turn and stage.plan):
            self._tell("notice", {"message": f"{error} What was done until then is kept."})
            return AIMessage(narrate(results, []) or stage.story or "The plan is made.")
        if not (isinstance(error, Faltered) and self.retrieval):  # a baseline is the model's work alone
            raise error
        return None

    def _after_director(self, state: _State) -> str:
        if len(state["messages"]) == state["first"]:
            return "director"
        reply = state["messages"][-1]
        return "tools" if isinstance(reply, AIMessage) and reply.tool_calls else "finish"

    def _use_tools(self, state: _State, config: RunnableConfig) -> Row:
        """One after another, as they share one world. Every call gets a result."""
        stage, turn = self.stage_for(state, config), state["messages"][state["first"] :]
        request, model, results = turn[-1], self._model(state), []
        assert isinstance(request, AIMessage)
        for index, call in enumerate(request.tool_calls):
            name, arguments, began = call["name"], call["args"], time.perf_counter()
            self._tell("tool", {"name": name, "arguments": arguments})
            if objection := model and model.objection([*turn, *results], call):
                result = {"error": objection}
            else:
                with stage.call(_stream):  # some servers give every call the same id, so the key is the message's
                    result = call_tool(stage, name, arguments, f"{request.id}/{index}", self._tools)
            self._tell("result", {"name": name, "result": result, "seconds": round(time.perf_counter() - began, 3)})
            results.append(ToolMessage(json.dumps(result, ensure_ascii=False), tool_call_id=call["id"]))
        return {"messages": results}

    def _finish(self, state: _State, config: RunnableConfig) -> Row:
        stage, reply = self.stage_for(state, config), state["messages"][-1]
        with stage.call():
            performed = stage.performances > (state["start"]["performances"] or 0)
            if performed or (not self.performing and stage.plan):
                stage.director = reply.response_metadata[DIRECTOR]
            if self.performing:
                stage.narrate(reply.text if performed else None, state["start"])
            return {"node": stage.mark()["head"]}


def _stream(event: str, facts: Row) -> None:
    """For whoever runs the graph with `stream_mode="custom"`."""
    get_stream_writer()({"event": event, **facts})


def described(reply: AIMessage) -> Row:
    """A director's reply, as listeners and transcripts have it."""
    usage = reply.usage_metadata
    return {
        "director": reply.response_metadata[DIRECTOR],
        "text": reply.text,
        "calls": [{"name": call["name"], "arguments": call["args"]} for call in reply.tool_calls],
        "tokens": {"input": usage["input_tokens"] if usage else 0, "output": usage["output_tokens"] if usage else 0},
    }
