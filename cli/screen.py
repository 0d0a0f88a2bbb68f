"""What the terminal shows. Text from users and models is never read as markup or as control codes."""

import json
import re
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

from rich.console import Console
from rich.text import Text

if TYPE_CHECKING:
    from ..controller.scene.scene import Scene

Row = dict[str, Any]
out, err = (Console(stderr=stderr, markup=False, highlight=False, emoji=False) for stderr in (False, True))
STATUS = {"completed": "green", "partial": "yellow", "failed": "red"}
_MOST_ASSUMED = 3
_DOING = {"search_scripts": "Searching the library", "compose_script": "Composing", "describe_scene": "Looking around"}


def text(words: object, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", str(words)), style)


def complain(message: str) -> None:
    err.print(text(message, "red"), soft_wrap=True)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2))


def title(keyframe: Row) -> str:
    intent = keyframe.get("intent") and f"({keyframe['intent']})"
    return " ".join(str(word) for word in (keyframe["skill"], keyframe.get("object"), intent) if word)


def keyframe_line(row: Row) -> Text:
    """For a row of the report."""
    head = f"{row['start']:6.1f} s  {title(row):<22}"
    if row["status"] != "done":
        return text(f"✗{head} {row['cause']}: {row['detail']}", "red")
    tries = f" (try {row['tries']})" if row["tries"] > 1 else ""
    caption = f"{row['caption']} (not acted)" if row["caption_followed"] is False else row["caption"] or ""
    manner = text(f" {row['style']}  {caption}".rstrip(), "dim")
    return Text.assemble(text("✓", "green"), text(head + tries, "dim" if row["inserted"] else ""), manner)


class Progress:
    """Listens to a stage and an agent: a spinner for what is going on, and a line for what has happened."""

    def __enter__(self) -> Self:
        self.status = err.status("Setting the stage")
        self.status.start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.status.stop()

    def __call__(self, event: str, facts: Row) -> None:
        if event == "tool":
            style = facts["arguments"].get("style")
            self.status.update(
                text(_DOING.get(facts["name"], "Directing") + (f" for {style} scripts" if style else ""))
            )
        elif event == "start":
            self.status.update(text(title(facts)))
        elif event == "notice":
            err.print(text(facts["message"], "yellow"))
        elif event == "end":
            err.print(keyframe_line(facts))
        elif event == "say":
            err.print(text(f"> {facts['text']}", "bold"))
        elif event == "turn":
            err.print(text(facts["reply"]), *(text(f"\n✗ {problem}", "red") for problem in facts["unmet"]), sep="")


def show_assumptions(scene: "Scene") -> None:
    """What was guessed in reading its meshes, or a home."""
    for note in scene.assumed[:_MOST_ASSUMED]:
        err.print(text(f"Assumed: {note}", "dim"))
    if len(scene.assumed) > _MOST_ASSUMED:
        err.print(text("`playact scene` lists all that was assumed.", "dim"))


def show_take(report: Row, folder: Path, preview: bool, as_json: bool) -> None:
    console = err if as_json else out
    if report["story"]:
        console.print(text(f"\n{report['story']}\n"))
    summary = f": {report['sim_seconds']:.1f} s of motion, performed in {report['wall_seconds']:.1f} s."
    console.print(text(report["status"].capitalize(), f"bold {STATUS[report['status']]}"), text(summary), sep="")
    console.print(
        text(f"Watch it: {folder / 'preview.html'}" if preview else f"The take is in {folder}"), soft_wrap=True
    )
    if as_json:
        print_json(report)


def show_session(report: Row, unmet: list[str], folder: Path, as_json: bool) -> None:
    console = err if as_json else out
    for problem in unmet:
        console.print(text(f"Unmet in {problem}", "red"))
    count = len(report["turns"])
    verdict = text(f"Unmet: {len(unmet)}", "bold red") if unmet else text("All expectations met", "bold green")
    console.print(verdict, text(f". Turns: {count}. Motion: {report['sim_seconds']:.1f} s."), sep="")
    console.print(text(f"The take and transcript.jsonl are in {folder}"), soft_wrap=True)
    if as_json:
        print_json(report)


def show_script(script: Row, unperformable: list[str], as_json: bool) -> None:
    from ..controller.documents import to_yaml

    if unperformable:
        err.print(text(f"Left out, as no skill covers it: {'; '.join(unperformable)}", "yellow"))
    if as_json:
        print_json(script)
    else:
        print(to_yaml(script), end="")
