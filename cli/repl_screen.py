"""What the REPL shows while a turn goes on, and after it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table

from .screen import STATUS, Row, keyframe_line, out, text, title

if TYPE_CHECKING:
    from ..agent.conversation import Turn
    from ..controller.script import Script

_LABELS = {"avoid": "without {}", "seconds": "{} s", "unperformable": "left out: {}"}
_LOOKS = ("describe_scene", "get_state")  # calls that the offline director opens every turn with


def _brief(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_brief, value))
    if isinstance(value, dict):
        return str(value.get("script") or (title(value) if "skill" in value else json.dumps(value, ensure_ascii=False)))
    return str(value)


class TurnScreen:
    """Listens to a stage and an agent. The last line is live: a spinner, or the prose that a model is writing."""

    def __init__(self) -> None:
        self._live: Live | None = None
        self._prose = ""

    @contextmanager
    def working(self, doing: str) -> Iterator[None]:
        self._prose = ""
        with Live(console=out, transient=True, refresh_per_second=12) as self._live:
            self.doing(doing)
            yield

    def doing(self, words: str) -> None:
        if self._live and out.is_terminal:
            self._live.update(Spinner("dots", text(words, "dim")), refresh=True)

    def __call__(self, event: str, facts: Row) -> None:
        if event == "text":
            self._prose += facts["text"]
            if self._live and out.is_terminal:
                self._live.update(text(self._prose))
        elif event == "reply":
            self._prose = ""
            self.doing("Directing")
            if facts["calls"] and facts["text"]:
                out.print(text(facts["text"]))
        elif event == "tool" and facts["name"] not in _LOOKS:
            given = ((key, value) for key, value in facts["arguments"].items() if value and key not in ("summary", "k"))
            words = " · ".join(_LABELS.get(key, "{}").format(_brief(value)) for key, value in given)
            line = text(f"→ {facts['name']}  {words}".replace("\n", " ").rstrip(), "dim")
            out.print(line, no_wrap=True, overflow="ellipsis")
            self.doing("Searching the library" if facts["name"] == "search_scripts" else "Directing")
        elif event == "result" and (error := facts["result"].get("error")):
            out.print(text(f"  {error}".replace("\n", " "), "dim red"), no_wrap=True, overflow="ellipsis")
        elif event == "start":
            self.doing(title(facts))
        elif event == "end":
            out.print(keyframe_line(facts))
        elif event == "notice":
            out.print(text(facts["message"], "yellow"))


def show_reply(turn: "Turn", by_model: bool) -> None:
    out.print(text(turn.reply))
    if timed := [row for row in turn.keyframes if row["end"] is not None]:
        summary = f": {timed[-1]['end'] - timed[0]['start']:.1f} s of motion, in {turn.seconds:.2f} s."
        out.print(text(turn.status.capitalize(), STATUS[turn.status]), text(summary, "dim"), sep="")
    elif by_model:  # whatever its prose may claim
        out.print(text("Nothing was performed.", "dim"))


def show_plan(script: "Script", problems: Sequence[Row]) -> None:
    if script.summary:
        out.print(text(script.summary))
    table = Table("", "skill", "object", "style", "", box=None, pad_edge=False, header_style="dim")
    for number, keyframe in enumerate(script.keyframes, 1):
        rest = {k: v for k, v in keyframe.plain().items() if k not in ("skill", "object", "style", "caption")}
        notes = ", ".join(filter(None, (keyframe.caption, *(f"{key}: {value}" for key, value in rest.items()))))
        cells = text(keyframe.skill), text(keyframe.object or ""), text(keyframe.style or "")
        table.add_row(text(number, "dim"), *cells, text(notes, "dim"))
    out.print(table)
    for problem in problems:
        out.print(text(f"{title(problem)} will probably fail: {problem['detail']}", "yellow"))
    out.print(text("/go performs it. To change it: /edit 2 style: tired, /add sit sofa, /drop 3, or /edit.", "dim"))


def whereabouts(state: Row) -> str:
    posture = f"{state['posture']} on {state['on']}" if state["on"] else state["posture"]
    facts = (posture, state["holding"] and f"holding {state['holding']}", state["room"] != "room" and state["room"])
    return ", ".join(filter(None, facts))
