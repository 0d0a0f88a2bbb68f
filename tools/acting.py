"""Performs a plain sentence, for callers that can't write keyframes."""

from typing import TYPE_CHECKING

from ..controller.errors import InputError
from .arguments import Row
from .phrases import read_theme

if TYPE_CHECKING:
    from .stage import Stage

_SCRIPTS_FOR_A_MOOD = 2


def act(stage: "Stage", text: str) -> Row:
    """As `perform` does, with what was asked for that no skill can do. A bare mood is acted from the library."""
    with stage.call():
        scene, history = stage.describe_scene(), stage.history()
        things, places = (
            scene["objects"],
            {"start": scene["start"]["at"], "from": history[-1]["from"] if history else None},
        )
        used = [row["object"] for row in history if row["object"]]
        reading = read_theme(text, things, stage.get_state() | places, used)
        parts = list(reading.keyframes)
        if not parts and reading.styles and not reading.unperformable:
            parts = [match.id for match in stage.library.search(text, reading.styles[0], _SCRIPTS_FOR_A_MOOD)]
        if not parts:
            why = f"The character can't do this: {'; '.join(reading.unperformable)}." if reading.unperformable else ""
            example = next((thing["name"] for thing in things if "reach" in thing["skills"]), None)
            raise InputError(
                f"{why or 'That names no action.'} Nothing was performed. It can walk, wait, sit, lie, get up, touch, "
                f'carry and use things. Say, for example, "{f"touch the {example}" if example else "walk about"}".'
            )
        result = stage.perform(stage.compose_script(parts, None, reading.avoid, reading.seconds).keyframes)
        stage.unperformable = list(dict.fromkeys(stage.unperformable + reading.unperformable))
        return result | {"unperformable": reading.unperformable, "notes": reading.notes}
