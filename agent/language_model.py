"""A director that is a language model, and the limits that it is held to."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolCall
from langchain_core.messages.ai import add_usage

from ..controller.skills import skill_names, style_names
from ..prompts import render
from ..tools import Stage, Tool
from ..tools.briefs import as_text
from ..tools.phrases import read_theme
from .endpoint import UNREADABLE, Endpoint, Faltered, TooLong
from .history import Row, calls_in, flat, performances, trimmed, turns

_MOST_OBJECTS, _MOST_CALLS, _RECALLED = 80, 12, 8  # in the prompt; in one reply; keyframes in the prompt
_LEAST_CONTEXT = 500  # [tokens]


def _listed(thing: Row) -> str:
    kind = "" if thing["kind"] in thing["name"] else f" ({thing['kind']})"
    room = f", {thing['room']}" if thing["room"] else ""
    return f"- {thing['name']}{kind} at [{thing['at'][0]:.1f}, {thing['at'][1]:.1f}]{room}: {' '.join(thing['skills'])}"


class Briefing(TypedDict):
    """What a model is told for one turn. What changes every turn is in `said`, so that servers can reuse the rest."""

    prompt: str
    said: str  # the user's words, with the state of the character once it has moved
    prompted: bool  # whether the words plainly name an action or a mood, and ask no question


def briefing(stage: Stage, said: str, performing: bool, retrieval: bool) -> Briefing:
    scene = stage.describe_scene()
    things = [thing for thing in scene["objects"] if thing["skills"]]
    offered = {thing["name"] for thing in sorted(things, key=lambda thing: -len(thing["skills"]))[:_MOST_OBJECTS]}
    lines = [_listed(thing) for thing in things if thing["name"] in offered]
    if len(things) > len(offered):
        lines.append(f"`describe_scene` lists {len(things) - len(offered)} more.")
    prompt = render(
        "director",
        skills=", ".join(skill_names()),
        styles=", ".join(style_names()),
        method=render("retrieve" if retrieval else "direct").strip(),
        ending=render("perform" if performing else "plan").strip(),
        scene="\n".join(lines) or "It is empty.",
        start=as_text(scene["start"]["at"]),
    )
    reading = read_theme(said, scene["objects"])
    prompted = "?" not in said and bool(reading.keyframes or reading.styles)
    if done := [row["keyframe"] for row in stage.history(_RECALLED) if row["status"] == "done"]:
        said = render("present", said=said, state=as_text(stage.get_state()), history=as_text(done)).strip()
    return {"prompt": prompt, "said": said, "prompted": prompted}


class ModelDirector:
    """Keeps no state: what has been spent is read from the messages since the user last spoke.

    `goal` is a tool that must have succeeded before the turn may end. Nor will prose alone do when the user asked for
    action: small models tell of things that they never did. It raises `Faltered` if it can't go on.
    """

    def __init__(
        self,
        endpoint: Endpoint,
        brief: Briefing,
        tools: Mapping[str, Tool[Any]],
        goal: str | None,
        on_text: Callable[[str], None] | None,
    ) -> None:
        self.endpoint, self.brief, self.goal, self.on_text = endpoint, brief, goal, on_text
        self.name, self.budget = endpoint.model, endpoint.budget
        self._offered, self._schemas = set(tools), [tool.schema() for tool in tools.values()]

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage:
        *earlier, (_, *exchanges) = turns(messages)
        messages = [*flat([flat(turn) for turn in earlier]), HumanMessage(self.brief["said"]), *flat(exchanges)]
        self._check_budget(exchanges)
        used = {call.name for call in calls_in(flat(exchanges)) if "error" not in call.result}
        unreached = bool(self.goal) and self.goal not in used
        idle = self.brief["prompted"] and "perform" in self._offered and not used & {"perform", "rewind"}

        def usable(reply: AIMessage, unfinished: bool) -> bool:
            asks_back = reply.text.endswith("?") and not unreached
            return bool(reply.tool_calls or (reply.text and (asks_back or not unfinished)))

        if usable(first := self._ask(messages, []), unreached or idle):
            return first
        reminder = render("unfinished", tool=self.goal or "perform") if unreached or idle else render("silent")
        second = self._ask(messages, [AIMessage(first.text or "..."), HumanMessage(reminder.strip())])
        if not usable(second, unreached or (idle and not used)):  # having looked into it, it may well decline
            raise Faltered(f"{self.name} made no usable story." if second.text else f"{self.name} gave empty replies.")
        second.usage_metadata = add_usage(first.usage_metadata, second.usage_metadata)
        return second

    def _ask(self, messages: Sequence[BaseMessage], aside: list[BaseMessage]) -> AIMessage:
        context, history = self.budget.context, trimmed(messages, self.budget.context)
        while True:
            try:
                return self.endpoint.ask(
                    [SystemMessage(self.brief["prompt"]), *history, *aside], self._schemas, self.on_text
                )
            except TooLong:
                while (shorter := trimmed(messages, context)) == history and context > _LEAST_CONTEXT:
                    context //= 2
                if shorter == history:
                    raise
                history = shorter

    def _check_budget(self, exchanges: list[list[BaseMessage]]) -> None:
        budget, replies = self.budget, [reply for reply, *_ in exchanges if isinstance(reply, AIMessage)]
        if len(replies) >= budget.steps:
            raise Faltered(f"{self.name} used up its {budget.steps} steps.")
        if sum(reply.usage_metadata["total_tokens"] for reply in replies if reply.usage_metadata) >= budget.tokens:
            raise Faltered(f"{self.name} used up its {budget.tokens} tokens.")
        latest = exchanges[-budget.mistakes :]
        if len(latest) == budget.mistakes and all("error" in call.result for call in calls_in(flat(latest))):
            raise Faltered(f"{self.name} made no usable call in {budget.mistakes} replies in a row.")

    def objection(self, turn: Sequence[BaseMessage], call: ToolCall) -> str | None:
        """Why a call of the last reply is not to be run, if it isn't. `turn` has the results of the calls before it."""
        at = max(index for index, message in enumerate(turn) if isinstance(message, AIMessage))
        reply, before = turn[at], calls_in(turn[:at])
        if call["id"] in reply.response_metadata.get(UNREADABLE, ()):
            return "The arguments were not a valid JSON object. Send the call again."
        if len(turn) - at > _MOST_CALLS:
            return f"Not run: a reply has at most {_MOST_CALLS} calls."
        last = next((earlier for earlier in before[::-1] if "error" not in earlier.result), None)
        if last and at == len(turn) - 1 and (last.name, last.arguments) == (call["name"], call["args"]):
            return "Not run: you have just made this very call. Go on from its result, or reply to the user."
        if call["name"] == "perform":
            if any(result.get("failure") for result in performances(turn[at:])):
                return "Not run, because the performance before it failed."
            if sum(bool(result.get("failure")) for result in performances(turn)) > self.budget.replans:
                return "Not run: there are no re-plans left. Tell the user what was done, and what was not."
        return None
