"""Each tool, defined once: typed arguments, a description for a model, and a compact result.

Schemas are flat, with no references and no unions, because local model servers mangle both.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field, WithJsonSchema

from ..controller.documents import Record
from ..controller.errors import InputError, unknown
from ..controller.script import Style
from ..controller.skills import SKILLS, STYLES, UNLEARNED
from .report import Row
from .stage import Stage

A = TypeVar("A", bound=Record)
_TEXT = {"type": "string"}
_KEYFRAME = {
    "skill": {"type": "string", "enum": [name for name in SKILLS if name not in UNLEARNED]},
    "object": {**_TEXT, "description": "A name or kind from the scene."},
    "style": {"type": "string", "enum": list(STYLES)},
    "caption": {**_TEXT, "description": "A few words on how it looks."},
    "seconds": {"type": "number", "description": "How long to stay once there."},
    "hand": {"type": "string", "enum": ["left", "right"]},
    "to": {
        **_TEXT,
        "description": "Where to walk, or to set down what is carried: an object, or a point such as [2, 3].",
    },
}


def _unpacked(value: Any) -> Any:
    """Models often send a list as a string of JSON."""
    return json.loads(value) if isinstance(value, str) and value.lstrip().startswith("[") else value


def _objects(properties: Row, description: str) -> WithJsonSchema:
    return WithJsonSchema(
        {"type": "array", "description": description, "items": {"type": "object", "properties": properties}}
    )


_Lenient = BeforeValidator(_unpacked)
_Words = Annotated[list[str], _Lenient]


class _Nothing(Record):
    pass


class _Search(Record):
    query: str = Field(description="The theme, or one part of it.")
    style: Annotated[Style | None, WithJsonSchema(_KEYFRAME["style"])] = None
    k: int = Field(3, ge=1, le=20, description="How many scripts.")


class _Compose(Record):
    parts: Annotated[
        list[dict[str, Any] | str],
        _Lenient,
        _objects(
            {"script": {**_TEXT, "description": "An id from search_scripts."}, **_KEYFRAME},
            "In order. Each is a `script`, or a keyframe.",
        ),
    ]
    summary: str = Field("", description="The story, in a sentence or two.")
    avoid: _Words = Field([], description="Objects and skills to leave out of the library's scripts.")
    unperformable: _Words = Field([], description="Whatever the theme asks for that no skill can do.")


class _Check(Record):
    keyframes: Annotated[list[Any], _Lenient, _objects(_KEYFRAME, "In order.")]


class _Perform(Record):
    keyframes: Annotated[
        list[Any], _Lenient, _objects(_KEYFRAME, "In order. Leave out to perform the composed script.")
    ] = []


class _Rewind(Record):
    keyframes: int = Field(1, ge=1, description="How many to take back.")


@dataclass(frozen=True)
class Tool(Generic[A]):
    name: str
    description: str
    arguments: type[A]
    run: Callable[[Stage, A, str | None], Row]

    def schema(self) -> Row:
        """As an OpenAI function."""
        schema = self.arguments.model_json_schema()
        properties = {
            name: {k: v for k, v in field.items() if k not in ("title", "default")}
            for name, field in schema["properties"].items()
        }
        parameters = {"type": "object", "properties": properties, "required": schema.get("required", [])}
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }


TOOLS: dict[str, Tool[Any]] = {}


def _tool(arguments: type[A], description: str) -> Callable[[Callable[[Stage, A, str | None], Row]], Tool[A]]:
    def register(run: Callable[[Stage, A, str | None], Row]) -> Tool[A]:
        return TOOLS.setdefault(run.__name__, Tool(run.__name__, description, arguments, run))

    return register


def _only(row: Mapping[str, Any], *keys: str) -> Row:
    return {key: row[key] for key in keys if row.get(key) not in (None, {})}


@_tool(_Nothing, "Lists the scene's objects, where they are, and the skills that can be performed on each.")
def describe_scene(stage: Stage, _: _Nothing, __: str | None) -> Row:
    objects = stage.describe_scene()["objects"]
    return {"objects": [_only(thing, "name", "kind", "at", "room", "skills", "unusable") for thing in objects]}


@_tool(
    _Search, "Finds short scripts whose summaries are like the query. Search once for each style that suits the theme."
)
def search_scripts(stage: Stage, given: _Search, _: str | None) -> Row:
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
    _Compose,
    "Joins short scripts and single keyframes into one script that fits the scene, adding walks and getting up.",
)
def compose_script(stage: Stage, given: _Compose, _: str | None) -> Row:
    parts = [str(part["script"]) if isinstance(part, dict) and part.get("script") else part for part in given.parts]
    parts = [part if isinstance(part, str) else {k: v for k, v in part.items() if k != "script"} for part in parts]
    script = stage.compose_script(parts, given.summary or None, given.avoid)
    stage.unperformable = list(dict.fromkeys(stage.unperformable + given.unperformable))
    return {
        "keyframes": [str(k) for k in script.keyframes if not k.inserted],
        "problems": stage.check_script(script.keyframes),
    }


@_tool(_Check, "Says which keyframes would fail and why, without moving the character.")
def check_script(stage: Stage, given: _Check, _: str | None) -> Row:
    return {"problems": stage.check_script(given.keyframes)}


@_tool(
    _Perform,
    "Acts keyframes in physics, carrying on from the last. It stops at one that fails, and gives the cause, the "
    "objects that would work instead, and the keyframes remaining: perform again with a substitute and those.",
)
def perform(stage: Stage, given: _Perform, call_id: str | None) -> Row:
    if not given.keyframes and not stage.plan and not stage.has_answered(call_id):
        raise InputError("Give `keyframes`, or call compose_script first.")
    result = stage.perform(given.keyframes or (stage.plan.keyframes if stage.plan else []), call_id=call_id)
    done = [
        _only(row, "skill", "object", "style", "instead_of")
        for row in result["keyframes"]
        if row["status"] == "done" and not row["inserted"]
    ]
    return {"status": result["status"], "done": done, **_only(result, "failure", "state")}


@_tool(_Nothing, "Says where the character is, and in what posture.")
def get_state(stage: Stage, _: _Nothing, __: str | None) -> Row:
    return stage.get_state()


@_tool(_Rewind, "Takes back the last keyframes.")
def rewind(stage: Stage, given: _Rewind, _: str | None) -> Row:
    return stage.rewind(given.keyframes)


def call_tool(
    stage: Stage, name: str, arguments: Any, call_id: str | None = None, offered: Mapping[str, Tool[Any]] = TOOLS
) -> Row:
    """A caller's mistake comes back as an `error` that says how to mend it."""
    try:
        if name not in offered:
            raise InputError(unknown("tool", name, offered))
        return offered[name].run(stage, offered[name].arguments.parse(arguments, name), call_id)
    except InputError as error:
        return {"error": str(error)}
