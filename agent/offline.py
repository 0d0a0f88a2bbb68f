"""A director that needs no language model, and makes the same tool calls as one."""

import json
from collections.abc import Generator, Sequence
from typing import Any

import numpy as np
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from ..tools.phrases import Reading, read_theme
from .narration import narrate

Result = dict[str, Any]
Call = tuple[str, Result]
Plan = Generator[list[Call], list[Result], str]  # asks for tool calls, is sent their results, and ends with the story

_MOST_STYLES, _TOP_K = 3, 5
_SCRIPTS_FOR_A_MOOD = 4
_VARIETY = 0.04  # how far the seed may move a script's similarity
_LAST_HOLD = 5.0  # a story that ends at rest lingers there [s]


class OfflineDirector:
    """Keeps no state: each reply comes from playing the plan again over the results since the user last spoke."""

    name = "offline"

    def __init__(self, seed: int, performing: bool) -> None:
        self.seed, self.performing = seed, performing

    def __call__(self, messages: Sequence[BaseMessage]) -> AIMessage:
        turn = max(index for index, message in enumerate(messages) if isinstance(message, HumanMessage))
        results = iter(json.loads(message.text) for message in messages[turn:] if isinstance(message, ToolMessage))
        plan = self._direct(messages[turn].text)
        try:
            calls = next(plan)
            while answers := [answer for _, answer in zip(calls, results)]:
                calls = plan.send(answers)
        except StopIteration as end:
            return AIMessage(end.value)
        return AIMessage(
            "",
            tool_calls=[
                {"name": name, "args": args, "id": f"offline-{len(messages)}-{i}"}
                for i, (name, args) in enumerate(calls)
            ],
        )

    def _direct(self, theme: str) -> Plan:
        (scene,) = yield [("describe_scene", {})]
        reading = read_theme(theme, scene["objects"])
        if reading.unperformable and not reading.keyframes and not reading.styles:
            return f"Nothing was performed: the character can't do this: {'; '.join(reading.unperformable)}."
        parts, avoid = reading.keyframes, reading.avoid
        if not reading.command:
            if not reading.styles:  # the nearest scripts say which styles suit
                (nearest,) = yield [("search_scripts", {"query": theme, "k": 2})]
                reading.styles = ["neutral"] if parts else list(dict.fromkeys(s["style"] for s in nearest["scripts"]))
            found = yield [
                ("search_scripts", {"query": theme, "style": style, "k": _TOP_K})
                for style in reading.styles[:_MOST_STYLES]
            ]
            parts, avoid = self._filled(reading, [self._ranked(result["scripts"]) for result in found])
        arguments = {"parts": parts, "summary": theme, "avoid": avoid, "unperformable": reading.unperformable}
        (composed,) = yield [("compose_script", arguments)]
        if "error" in composed:
            return f"Nothing was performed. {composed['error']}"
        if not self.performing:
            return theme
        results, kinds = (yield [("perform", {})]), {thing["name"]: thing["kind"] for thing in scene["objects"]}
        while keyframes := _replanned(results, kinds):
            results += yield [("perform", {"keyframes": keyframes})]
        return narrate(results, reading.unperformable)

    def _ranked(self, scripts: list[Result]) -> list[Result]:
        luck = np.random.default_rng(self.seed).normal(0, _VARIETY, len(scripts))
        return [scripts[i] for i in np.argsort([-script["similarity"] - bonus for script, bonus in zip(scripts, luck)])]

    def _filled(self, reading: Reading, by_style: list[list[Result]]) -> tuple[list[Result], list[str]]:
        """The parts of the story, and what the library's scripts must keep off."""
        actions = [dict(keyframe) for keyframe in reading.keyframes]
        if not any(keyframe.get("object") for keyframe in actions):
            wanted = _SCRIPTS_FOR_A_MOOD - bool(actions)
            chosen = [s for scripts in by_style for s in scripts[: max(wanted // len(by_style), 1)]]
            # Within a mood, whatever lies down comes last.
            chosen.sort(
                key=lambda s: (reading.styles.index(s["style"]), any(k.startswith("lie") for k in s["keyframes"]))
            )
            return [*actions, *({"script": script["id"]} for script in chosen)], reading.avoid
        avoid = [*reading.avoid, *(keyframe["object"] for keyframe in actions if keyframe.get("object")), "lie"]
        last = next(keyframe for keyframe in actions[::-1] if keyframe["skill"] != "idle" or keyframe.get("object"))
        if last["skill"] in ("sit", "lie"):
            if actions[-1] is last:
                last.setdefault("seconds", _LAST_HOLD)
            arrives = actions[0]["skill"] == "walk" and not actions[0].get("object")
            actions.insert(int(arrives), {"script": by_style[0][0]["id"]})
            return actions, [*avoid, "sit", "getup"]
        return [*actions, {"script": by_style[-1][0]["id"]}], avoid


def _replanned(results: list[Result], kinds: dict[str, str]) -> list[Result]:
    """What to perform after the last result: the failed action on another object, if any will do, and the rest."""
    if not (failure := results[-1].get("failure")):
        return []
    failed, lost = failure["keyframe"], failure["object"]
    tried = {result["failure"]["object"] for result in results if result.get("failure")}
    purpose = next(
        (k for k in failure["remaining"][:1] if failed["skill"] == "walk" and k.get("object") == lost), failed
    )
    any_will_do = purpose["skill"] in ("sit", "lie")
    options = [
        name
        for name in failure["alternatives"]
        if name not in tried and (any_will_do or kinds.get(name) == kinds.get(lost))
    ]
    if not options:
        return [keyframe for keyframe in failure["remaining"] if not lost or keyframe.get("object") != lost]
    swap = {"object": options[0], "instead_of": failed.get("instead_of", lost), "caption": None}
    return [
        keyframe | swap if keyframe.get("object") == lost else keyframe for keyframe in (failed, *failure["remaining"])
    ]
