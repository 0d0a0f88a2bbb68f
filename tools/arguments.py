"""What each tool takes, and how a model is told of it.

Schemas are flat, with no references and no unions, because local model servers mangle both.
"""

import json
from copy import deepcopy
from functools import cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from ..controller.documents import Record, one_of
from ..controller.own import own_skills
from ..controller.script import Style, Text
from ..controller.skills import SKILLS, STYLES, skill_names, style_names
from .exports import FORMATS

Row = dict[str, Any]
VIEWS = ("character", "plan")
_MOST_ENCODINGS = 3  # of JSON inside a string of JSON
_TEXT = {"type": "string"}
_KEYFRAME = {
    "skill": {"type": "string", "enum": list(SKILLS)},
    "object": {**_TEXT, "description": "A name or kind from the scene."},
    "style": {"type": "string", "enum": list(STYLES)},
    "caption": {**_TEXT, "description": "A few words on how it looks."},
    "seconds": {"type": "number", "description": "How long to stay once there."},
    "hand": {"type": "string", "enum": ["left", "right"], "description": "For reach, carry and use."},
    "intent": {**_TEXT, "description": "For use: what to do with it, such as drink, read or wipe."},
    "to": {
        **_TEXT,
        "description": "Where to walk, or to set down what is carried: an object, or a point such as [2, 3].",
    },
    "facing": {**_TEXT, "description": "For walk: an object to end up facing."},
}


def unpacked(value: Any) -> Any:
    """Models often send a list or an object as a string of JSON."""
    for _ in range(_MOST_ENCODINGS):
        if isinstance(value, str) and value.lstrip().startswith(("[", "{", '"')):
            try:
                value = json.loads(value)
            except (json.JSONDecodeError, RecursionError) as error:
                raise ValueError(f"not valid JSON: {error}") from None
    return value


def _listed(value: Any) -> list[Any]:
    """One item needs no list around it, and a whole script stands for its keyframes."""
    value = unpacked(value)
    if isinstance(value, dict) and list(value) == ["keyframes"]:
        value = unpacked(value["keyframes"])
    return [unpacked(item) for item in value] if isinstance(value, list | tuple) else [value]


def _keyframe(value: Any) -> Any:
    """Results write a keyframe as "sit sofa" or "walk [1, 2]", so models send those back."""
    if not isinstance(value, str):
        return value
    skill, _, goal = value.strip().partition(" ")
    return {"skill": skill, "to" if goal.startswith("[") else "object": goal}


def _objects(properties: Row, required: list[str], description: str) -> WithJsonSchema:
    item = {"type": "object", "properties": properties, "required": required}
    return WithJsonSchema({"type": "array", "description": description, "items": item})


_Lenient = BeforeValidator(_listed)
_Words = Annotated[list[str], _Lenient]
_Keyframes = Annotated[list[Annotated[Any, BeforeValidator(_keyframe)]], _Lenient]
_View = Annotated[str, one_of("view", VIEWS), WithJsonSchema({**_TEXT, "enum": list(VIEWS)})]
_Format = Annotated[str, one_of("format", FORMATS), WithJsonSchema({**_TEXT, "enum": list(FORMATS)})]


class Load(Record):
    scene: Text = Field(description="apartment, studio, or a file in the workspace.")
    seed: int = Field(0, ge=0, lt=2**63)


class Describe(Record):
    only: Text = Field("", description="A name, kind, room or skill, to see those objects in detail.")
    skip: int = Field(0, ge=0)
    detail: SkipJsonSchema[bool] = False  # all that is known, for the offline director


class State(Record):
    detail: SkipJsonSchema[bool] = False


class Search(Record):
    query: Text = Field(description="The theme, or one part of it.")
    style: Annotated[Style | None, WithJsonSchema(_KEYFRAME["style"])] = None
    k: int = Field(3, ge=1, le=20, description="How many scripts.")


class Compose(Record):
    parts: Annotated[
        list[Any],
        _Lenient,
        _objects(
            {"script": {**_TEXT, "description": "An id from search_scripts."}, **_KEYFRAME},
            [],
            "In order. Each is a `script`, or a keyframe.",
        ),
    ]
    summary: str = Field("", description="The story, in a sentence or two.")
    seconds: Annotated[
        Annotated[float, Field(gt=0)] | None,
        WithJsonSchema({"type": "number", "description": "How long the whole should last."}),
    ] = None
    avoid: _Words = Field([], description="Objects and skills to leave out of the library's scripts.")
    unperformable: _Words = Field([], description="Whatever the theme asks for that no skill can do.")

    def pieces(self) -> list[Any]:
        """Ids and keyframes."""
        parts = [
            str(part["script"]) if isinstance(part, dict) and _given(part.get("script")) else part
            for part in self.parts
        ]
        parts = [{k: v for k, v in part.items() if k != "script"} if isinstance(part, dict) else part for part in parts]
        return [
            _keyframe(part) if isinstance(part, str) and part.split(" ")[0] in skill_names() else part for part in parts
        ]


class Check(Record):
    keyframes: Annotated[_Keyframes, _objects(_KEYFRAME, ["skill"], "In order.")]


class Perform(Record):
    keyframes: Annotated[
        _Keyframes, _objects(_KEYFRAME, ["skill"], "In order. Give none to perform the composed script.")
    ] = []


class Act(Record):
    text: str = Field(max_length=2000)


class Rewind(Record):
    keyframes: int = Field(1, ge=1, description="How many.")


class Snapshot(Record):
    view: _View = VIEWS[0]


class Save(Record):
    folder: Text = Field("", description="A new folder in the workspace.")
    story: Text = Field("", description="What happened, in a sentence.")
    export: Annotated[list[_Format], _Lenient] = []


def _given(value: Any) -> bool:
    return value not in (None, "", "-")


def _with_own(properties: Row) -> Row:
    """With the user's own skills and styles, as they now are."""
    properties = dict(properties)
    for name, field in properties.items():
        if "properties" in field.get("items", ()):
            items = field["items"] | {"properties": _with_own(field["items"]["properties"])}
            properties[name] = field | {"items": items}
        elif name == "style":
            properties[name] = field | {"enum": style_names()}
        elif name == "skill" and own_skills():
            told = (
                f"{own.name}, with the keys of {own.like}: {own.caption.rstrip('.')}." for own in own_skills().values()
            )
            properties[name] = field | {"enum": skill_names(), "description": " ".join(told)}
    return properties


@cache
def _full_schema(arguments: type[Record]) -> Row:
    return arguments.model_json_schema()


def flat_schema(arguments: type[Record]) -> Row:
    """Bounds are left to the errors, which state them."""
    schema = deepcopy(_full_schema(arguments))
    properties = {
        name: {key: field[key] for key in ("type", "enum", "items", "description") if key in field}
        | ({"default": field["default"]} if field["type"] == "integer" else {})
        for name, field in schema["properties"].items()
    }
    required = {key: schema[key] for key in ["required"] if key in schema}
    return {"type": "object", "properties": _with_own(properties)} | required


def strict_schema(schema: Row, optional: bool = False) -> Row:
    """For OpenAI's strict mode, where nothing can be left out. In place of a union with null, "-" means none."""
    strict, note = {key: value for key, value in schema.items() if key != "default"}, ""
    if schema["type"] == "object":
        needed = schema.get("required", [])
        properties = {name: strict_schema(field, name not in needed) for name, field in schema["properties"].items()}
        strict |= {"properties": properties, "required": list(properties), "additionalProperties": False}
    elif schema["type"] == "array":
        strict["items"] = strict_schema(schema["items"])
    elif "default" in schema:
        note = f"Usually {schema['default']}."
    elif optional:
        strict |= {"type": "string"} | ({"enum": [*schema["enum"], "-"]} if "enum" in schema else {})
        note = 'A number, or "-" for none.' if schema["type"] == "number" else '"-" for none.'
    return strict | ({"description": f"{schema.get('description', '')} {note}".strip()} if note else {})
