"""From a theme to a performed story."""

from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.messages import AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph

from ..controller.script import Script
from ..tools import InputError, Stage
from ..tools.ledger import MAX_STORY
from ..tools.stages import Stages
from .budget import Budget
from .graph import Director, Loop, Story, checked_theme
from .history import Row


class Agent:
    """Directs a stage: by a language model if one is named, and otherwise offline.

    `listener` hears "reply" with each of the director's replies, "tool" with each call, "result" with its result, and
    "notice" with a message for the user. If `streaming`, it also hears "text" with each piece of a model's prose.
    Without `retrieval`, the model writes the whole script by itself, as in the baseline of SIMS.
    """

    def __init__(
        self,
        stage: Stage | None = None,
        model: str | None = None,
        base_url: str | None = None,
        listener: Callable[[str, Row], None] | None = None,
        *,
        budget: Budget | None = None,
        retrieval: bool = True,
        streaming: bool = False,
    ) -> None:
        if not (model or retrieval):
            raise InputError("Direct generation needs a language model. Name one with --model.")
        self._stage, self.model, self.base_url, self.budget = stage, model, base_url, budget or Budget()
        self.listener, self.retrieval, self.streaming = listener or (lambda *_: None), retrieval, streaming
        self._endpoint = None
        if model:
            from .endpoint import Endpoint  # slow to import

            self._endpoint = Endpoint(model, base_url, self.budget)

    @property
    def where(self) -> str | None:
        """The model's endpoint, as it may be shown."""
        return self._endpoint and self._endpoint.where

    @property
    def stage(self) -> Stage:
        self._stage = self._stage or Stage()
        return self._stage

    @stage.setter
    def stage(self, stage: Stage) -> None:
        self._stage = stage

    def run(self, theme: str) -> Row:
        """Plans, performs and re-plans. Returns the report; `stage.save_take` writes the take."""
        before = self.stage.performances
        reply = self.turn([HumanMessage(checked_theme(theme))], insistent=True)[-1]
        if self.stage.performances == before:
            raise InputError(reply.text)
        return self.stage.take().report

    def plan(self, theme: str, earlier: Sequence[AnyMessage] = ()) -> Script:
        """The long script, with its transitions, and the story as its summary. Nothing is performed."""
        self.stage.plan = None
        reply = self.turn([*earlier, HumanMessage(checked_theme(theme))], performing=False, insistent=True)[-1]
        if not (plan := self.stage.plan):
            raise InputError(reply.text)
        self.stage.plan = plan = plan.model_copy(update={"summary": reply.text[:MAX_STORY] or plan.summary})
        return plan

    def turn(
        self,
        messages: Sequence[AnyMessage],
        performing: bool = True,
        insistent: bool = False,
        director: Director | None = None,
    ) -> list[AnyMessage]:
        """The replies and tool results that answer the last message. A turn that raises leaves the stage as it was."""
        stage, endpoint = self.stage, None if director else self._endpoint
        options = performing, insistent, self.retrieval, self.streaming, director
        graph, before = Loop(lambda *_: stage, endpoint, self.listener, *options).compile(), stage.mark()
        try:
            return graph.invoke({"messages": list(messages)})["messages"][len(messages) :]
        except BaseException:
            stage.restore(before)
            raise

    def graph(
        self, scene: str = "apartment", stages: Stages | None = None
    ) -> CompiledStateGraph[Any, None, Story, Story]:
        """The whole agent, as a node for any LangGraph whose state has `messages`.

        It acts on the agent's stage if one was given. Otherwise each thread has a stored stage, at first in `scene`.
        """
        given, stages = self._stage, stages or Stages()

        def stage_for(state: Story, config: RunnableConfig) -> Stage:
            if given:
                return given
            if stage_id := state.get("stage"):
                return stages.open(stage_id)
            thread = config.get("configurable", {}).get("thread_id")
            return stages.create(scene) if thread is None else stages.default(str(thread), scene)

        return Loop(stage_for, self._endpoint, self.listener, True, False, self.retrieval, self.streaming).compile()
