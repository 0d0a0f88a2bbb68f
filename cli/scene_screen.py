"""A scene in the terminal: a table and a floor plan."""

from collections.abc import Iterable, Sequence
from string import ascii_letters
from typing import TYPE_CHECKING, Any

from rich.progress import track
from rich.table import Table
from rich.text import Text

from .screen import err, out, print_json, text

if TYPE_CHECKING:
    from ..controller import Situation
    from ..controller.arrays import Array
    from ..controller.scene.things import Thing

_COLOURS = (
    "cyan",
    "green",
    "yellow",
    "magenta",
    "blue",
    "red",
    "bright_white",
)  # prime to the letters, so pairs differ
_WIDEST, _MANY = 100, 40  # columns of a plan; objects that are worth a progress bar


def _mark(index: int) -> tuple[str, str]:
    return ascii_letters[index % len(ascii_letters)], _COLOURS[index % len(_COLOURS)]


def _tracked(things: Iterable["Thing"]) -> Iterable["Thing"]:
    things = list(things)
    quiet = len(things) < _MANY or not err.is_terminal
    return track(things, "Finding what can be used", console=err, transient=True, disable=quiet)


def _print_plan(plan: "Array") -> None:
    from ..tools import floor_plan as cells

    signs = {
        cells.WALL: ("█", ""),
        cells.WALKABLE: ("·", "dim"),
        cells.CUT_OFF: ("~", "dim"),
        cells.CRAMPED: (" ", ""),
        cells.CHARACTER: ("@", "bold"),
        cells.ROUTE: ("•", "bold"),
        cells.SEAT: ("+", "bold"),
        cells.BERTH: ("=", "bold"),
    }
    for row in plan.tolist():
        out.print(Text.assemble(*(signs.get(cell) or _mark(cell) for cell in row)), no_wrap=True)


def _table(objects: Sequence[dict[str, Any]]) -> Table:
    """Room by room."""
    table = Table("", "name", "kind", "at", "size (w, d, h)", "seat", "skills", box=None, pad_edge=False)
    for column in table.columns[1:3]:
        column.overflow = "fold"
    for room in (rooms := dict.fromkeys(thing["room"] for thing in objects)):
        if len(rooms) > 1:
            table.add_row("", text(room or "in no room", "bold underline"))
        for index, thing in (pair for pair in enumerate(objects) if pair[1]["room"] == room):
            at, size = (",".join(f"{value:.2f}" for value in thing[key]) for key in ("at", "size"))
            lines = [text("hidden from planning" if thing["hidden"] else " ".join(thing["skills"]))]
            for why in dict.fromkeys(thing["unusable"].values()):
                skills = "/".join(skill for skill, reason in thing["unusable"].items() if reason == why)
                lines.append(text(f"no {skills}: {why}", "yellow"))
            seat = f"{thing['seat_height']:.2f}" if thing["seat_height"] else ""
            skills = Text("\n").join(line for line in lines if line)
            table.add_row(text(*_mark(index)), text(thing["name"]), text(thing["kind"]), at, size, seat, skills)
    return table


def show_scene(situation: "Situation", as_json: bool) -> None:
    from ..tools import describing, floor_plan

    describing.uses_at_first(situation.scene, _tracked)
    scene = describing.describe(situation, secrets=True)
    if as_json:
        return print_json(scene)
    out.print(_table(scene["objects"]))
    out.print()
    marks = floor_plan.stances(situation, {thing["name"]: thing["skills"] for thing in scene["objects"]})
    _print_plan(floor_plan.floor_plan(situation, situation.things, min(out.width - 3, _WIDEST), marks=marks))
    out.print(text("@ the character   · walkable   ~ cut off   + sits from here   = lies from here   +Y is up", "dim"))
    for note in scene["assumed"]:
        out.print(text(f"Assumed: {note}"))


def show_route(situation: "Situation", route: "Array", columns: int = 64) -> None:
    """The floor plan alone, with the pelvis's path (x, y) and only the things that are known."""
    from ..tools.floor_plan import floor_plan

    things = situation.survey.things
    _print_plan(plan := floor_plan(situation, things, min(out.width - 3, columns), route))
    seen = sorted({cell for cell in plan.ravel().tolist() if cell >= 0})
    out.print(Text("  ").join(text(*_mark(index)) + text(f"\u00a0{things[index].name}", "dim") for index in seen))
