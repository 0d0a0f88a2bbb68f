"""A scene in the terminal: a table and a floor plan."""

from string import ascii_letters
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text

from .screen import out, print_json, text

if TYPE_CHECKING:
    from ..controller import Situation

_COLOURS = ("cyan", "green", "yellow", "magenta", "blue", "red")


def show_scene(situation: "Situation", as_json: bool) -> None:
    from ..tools import describing

    scene = describing.describe(situation, secrets=True)
    if as_json:
        return print_json(scene)
    marks = {
        i: (ascii_letters[i % len(ascii_letters)], _COLOURS[i % len(_COLOURS)]) for i in range(len(scene["objects"]))
    }
    table = Table("", "name", "kind", "at", "size (w, d, h)", "seat", "skills", box=None, pad_edge=False)
    for index, thing in enumerate(scene["objects"]):
        at, size = (", ".join(f"{value:.2f}" for value in thing[key]) for key in ("at", "size"))
        skills = text("hidden from planning" if thing["hidden"] else " ".join(thing["skills"]))
        for skill, why in thing["unusable"].items():
            skills += text(f"\nno {skill}: {why}", "yellow")
        seat = f"{thing['seat_height']:.2f}" if thing["seat_height"] else ""
        table.add_row(text(*marks[index]), text(thing["name"]), text(thing["kind"]), at, size, seat, skills)
    marks |= {
        describing.WALL: ("█", ""),
        describing.WALKABLE: ("·", "dim"),
        describing.CRAMPED: (" ", ""),
        describing.CHARACTER: ("@", "bold"),
    }
    out.print(table)
    out.print()
    for row in describing.floor_plan(situation, min(out.width - 3, 100)):
        out.print(Text.assemble(*(marks[cell] for cell in row)), no_wrap=True)
    out.print(text("@ the character   · where it can walk   +Y is up", "dim"))
