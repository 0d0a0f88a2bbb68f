"""Each tool, defined once: typed arguments, a description for a model, what it does, and its result in brief.

This module is quick to import, so that a server can list the tools before it has loaded the simulator.
"""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..controller.documents import Record
from ..controller.errors import InputError, unknown
from . import arguments, briefs
from .arguments import Row, flat_schema, unpacked
from .exports import export
from .workspace import Workspace

if TYPE_CHECKING:
    from .stage import Stage

A = TypeVar("A", bound=Record)
_RECENT = 60  # keyframes in a detailed state


@dataclass(frozen=True)
class Call:
    """The circumstances of one use of a tool."""

    id: str | None = None  # a call that repeats one gets the same answer, and does nothing
    workspace: Workspace = field(default_factory=lambda: Workspace(Path()))
    progress: Callable[[str], None] = lambda _: None


@dataclass(frozen=True)
class Tool(Generic[A]):
    name: str
    description: str
    arguments: type[A]
    run: Callable[["Stage", A, Call], Row]
    brief: Callable[[Row, A], Row]  # the result, for a model with little room
    reads_only: bool

    def schema(self) -> Row:
        """As an OpenAI function, for a caller that has one stage."""
        function = {"name": self.name, "description": self.description, "parameters": flat_schema(self.arguments)}
        return {"type": "function", "function": function}

    def parse(self, given: Any) -> A:
        return self.arguments.parse(as_mapping(given, self.name), self.name)

    def use(self, stage: "Stage", given: A, call: Call) -> Row:
        """Whole, or not at all."""
        return stage.once(None if self.reads_only else call.id, lambda: self.run(stage, given, call))


TOOLS: dict[str, Tool[Any]] = {}
BASIC = ("load_scene", "describe_scene", "act", "rewind", "save_take")  # enough for a small model


def _tool(
    takes: type[A], description: str, brief: Callable[[Row, A], Row] = lambda result, _: result, reads: bool = False
) -> Callable[[Callable[["Stage", A, Call], Row]], Tool[A]]:
    def register(run: Callable[["Stage", A, Call], Row]) -> Tool[A]:
        return TOOLS.setdefault(run.__name__, Tool(run.__name__, description, takes, run, brief, reads))

    return register


def as_mapping(given: Any, tool: str) -> Row:
    try:
        given = unpacked(given) or {}
    except ValueError as error:
        raise InputError(f"{tool}: the arguments are {error}.") from None
    if not isinstance(given, dict):
        raise InputError(f'{tool}: the arguments must be a JSON object, such as {{"name": "value"}}.')
    return given


def _only(row: Mapping[str, Any], *keys: str) -> Row:
    return {key: row[key] for key in keys if row.get(key) not in (None, {}, [])}


def _objects(stage: "Stage") -> Row:
    objects = stage.describe_scene()["objects"]
    return {"objects": [_only(thing, "name", "kind", "at", "room", "skills", "unusable") for thing in objects]}


def _performed(result: Row) -> Row:
    keys = ("skill", "object", "style", "caption", "intent", "to", "instead_of", "caption_followed")
    done = [_only(row, *keys) for row in result["keyframes"] if row["status"] == "done" and not row["inserted"]]
    return {"status": result["status"], "done": done, **_only(result, "failure", "unperformable", "notes", "state")}


@_tool(arguments.Load, "Starts afresh in a scene. Returns the new stage's id, and its objects.", briefs.loaded)
def load_scene(stage: "Stage", _: arguments.Load, __: Call) -> Row:
    """A toolbox makes the stage, and runs this on it."""
    return {"stage": stage.id, **_objects(stage)}


@_tool(arguments.Describe, "Lists the objects, and the skills that work on each.", briefs.described, reads=True)
def describe_scene(stage: "Stage", given: arguments.Describe, _: Call) -> Row:
    return stage.describe_scene() if given.detail else _objects(stage)


@_tool(
    arguments.Search,
    "Finds short scripts whose summaries are like the query. Search once for each style that suits the theme.",
    briefs.found,
    reads=True,
)
def search_scripts(stage: "Stage", given: arguments.Search, _: Call) -> Row:
    return {
        "scripts": [
            {
                "id": name,
                "style": script.style,
                "summary": script.summary,
                "keyframes": [str(k) for k in script.keyframes],
                "similarity": round(score, 3),
            }
            for name, script, score in stage.library.search(given.query, given.style, given.k)
        ]
    }


@_tool(
    arguments.Compose,
    "Joins short scripts and single keyframes into one script that fits the scene, adding walks and getting up. "
    "Nothing moves until perform.",
)
def compose_script(stage: "Stage", given: arguments.Compose, _: Call) -> Row:
    script = stage.compose_script(given.pieces(), given.summary or None, given.avoid, given.seconds)
    stage.unperformable = list(dict.fromkeys(stage.unperformable + given.unperformable))
    return {
        "keyframes": [str(k) for k in script.keyframes if not k.inserted],
        "problems": stage.check_script(script.keyframes),
    }


@_tool(arguments.Check, "Says which keyframes would fail and why, without moving the character.", reads=True)
def check_script(stage: "Stage", given: arguments.Check, _: Call) -> Row:
    return {"problems": stage.check_script(given.keyframes)}


@_tool(
    arguments.Perform,
    "Acts keyframes in physics, carrying on from the last. Walking there and getting up are added. It stops at one "
    "that fails, and gives the cause, the objects that would work instead, and the keyframes remaining: perform "
    "again with a substitute and those.",
    briefs.performed,
)
def perform(stage: "Stage", given: arguments.Perform, _: Call) -> Row:
    if not (keyframes := given.keyframes or (stage.plan.keyframes if stage.plan else None)):
        raise InputError("Give `keyframes`, or call compose_script first.")
    return _performed(stage.perform(keyframes))


@_tool(
    arguments.Act,
    'Has the character do what a sentence says, such as "put the box on the table, then sit on the sofa, tired". '
    "A failure gives its cause, and objects that would work.",
    briefs.performed,
)
def act(stage: "Stage", given: arguments.Act, _: Call) -> Row:
    from . import acting

    return _performed(acting.act(stage, given.text))


@_tool(arguments.State, "Says where the character is, and in what posture.", reads=True)
def get_state(stage: "Stage", given: arguments.State, _: Call) -> Row:
    return stage.get_state() | ({"recent": stage.history(_RECENT)} if given.detail else {})


@_tool(arguments.Rewind, "Takes back the last keyframes (actions), failed ones too.")
def rewind(stage: "Stage", given: arguments.Rewind, _: Call) -> Row:
    return stage.rewind(given.keyframes)


@_tool(
    arguments.Snapshot,
    "Returns a picture of the present: of the character, or a plan with the objects' names (+X right, +Y up).",
    reads=True,
)
def snapshot(stage: "Stage", given: arguments.Snapshot, _: Call) -> Row:
    from .exports import pictures

    return {"png": pictures.snapshot(stage.scene, stage.qpos(), given.view), **stage.get_state()}


@_tool(arguments.Save, "Saves all that was performed, with a preview and any exports.")
def save_take(stage: "Stage", given: arguments.Save, call: Call) -> Row:
    if not stage.nodes():
        raise InputError("Nothing has been performed, so there is nothing to save.")

    def drawn(done: int, total: int) -> None:
        if done % 30 == 0:  # about twice a second
            call.progress(f"Drawing frame {done} of {total}")

    story, files = given.story or stage.story, []
    stage.story = story
    with call.workspace.new_folder(given.folder, story) as folder, ExitStack() as undo:
        report = stage.save_take(folder)
        for to in dict.fromkeys(given.export):
            files.append(export(folder, to, progress=drawn))
            undo.callback(files[-1].unlink)
        undo.pop_all()
    saved = {"folder": str(folder), "preview": "preview.html", "exports": [f"../{path.name}" for path in files]}
    return _only(saved | report, *saved, "status", "sim_seconds")


def call_tool(
    stage: "Stage",
    name: str,
    arguments: Any,
    call_id: str | None = None,
    offered: Mapping[str, Tool[Any]] = TOOLS,
) -> Row:
    """Returns the whole result. A caller's mistake comes back as an `error` that says how to mend it."""
    try:
        if name not in (usable := [name for name, tool in offered.items() if tool is not load_scene]):
            raise InputError(unknown("tool", name, usable))
        return offered[name].use(stage, offered[name].parse(arguments), Call(call_id))
    except InputError as error:
        return {"error": str(error)}
