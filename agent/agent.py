"""From a theme to a performed story."""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import AIMessage, HumanMessage

from ..controller.script import Script
from ..tools import TOOLS, InputError, Stage, Unavailable
from .graph import build_graph
from .offline import OfflineDirector

MAX_THEME = 2000  # characters
_PLANNING = ("describe_scene", "search_scripts", "compose_script", "check_script")


class Agent:
    """Directs one stage: by a language model if one is named, and otherwise offline.

    `listener` hears "tool" with each call's name and arguments, and "notice" with a message for the user.
    """

    def __init__(
        self,
        stage: Stage | None = None,
        model: str | None = None,
        base_url: str | None = None,
        listener: Callable[[str, dict[str, Any]], None] | None = None,
    ) -> None:
        self.stage, self.model, self.base_url = stage or Stage(), model, base_url
        self.listener = listener or (lambda *_: None)

    def run(self, theme: str) -> dict[str, Any]:
        """Plans, performs and re-plans. Returns the report; `stage.save_take` writes the take."""
        before = self.stage.performances
        story = self._direct(theme, performing=True, achieved=lambda: self.stage.performances > before)
        if self.stage.performances == before:
            raise InputError(story)
        return self.stage.take().report

    def plan(self, theme: str) -> Script:
        """The long script, with its transitions. Nothing is performed."""
        self.stage.plan = None
        story = self._direct(theme, performing=False, achieved=lambda: self.stage.plan is not None)
        if not self.stage.plan:
            raise InputError(story)
        return self.stage.plan

    def _direct(self, theme: str, performing: bool, achieved: Callable[[], bool]) -> str:
        theme = " ".join(theme.encode(errors="replace").decode().split())
        if not any(map(str.isalnum, theme)) or len(theme) > MAX_THEME:
            raise InputError(f'A theme is a sentence or a few, up to {MAX_THEME} characters, such as "a lazy Sunday".')
        tools = TOOLS if performing else {name: TOOLS[name] for name in _PLANNING}
        directors: list[Any] = [OfflineDirector(self.stage.seed, performing)]
        if self.model:
            from .language_model import ModelDirector  # slow to import

            directors.insert(0, ModelDirector(self.model, self.base_url, self.stage, tools))
        story = ""
        for director in directors:
            if director is not directors[0]:
                self.listener(
                    "notice", {"message": f"{self.model} made no usable story, so the offline director takes over."}
                )
            graph = build_graph(
                director, self.stage, tools, lambda name, args: self.listener("tool", {"name": name, "arguments": args})
            )
            try:
                last = graph.invoke({"messages": [HumanMessage(theme)], "steps": 0})["messages"][-1]
            except Unavailable as error:
                if not achieved():
                    raise
                self.listener("notice", {"message": f"{error} What was done until then is kept."})
                last = None
            story = last.text.strip() if isinstance(last, AIMessage) else ""
            if achieved():
                self.stage.director, self.stage.story = director.name, story or self.stage.story or theme
                break
        return story
