"""Reads and writes the YAML and JSON that people type, and says what is wrong with it in their terms."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Self
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import MarkedYAMLError

from .errors import InputError, unknown

MAX_BYTES = 2_000_000
MAX_DISTANCE = 500.0  # from the origin [m]
_MOST_PROBLEMS = 5

Coordinate = Annotated[float, Field(ge=-MAX_DISTANCE, le=MAX_DISTANCE)]
Point = tuple[Coordinate, Coordinate]


def normal(name: str) -> str:
    """How names are compared: case, how accents are stored, and spaces, hyphens and underscores are all alike."""
    return "_".join(normalize("NFKC", name).casefold().replace("-", " ").replace("_", " ").split())


def one_of(what: str, names: Iterable[str], spellings: dict[str, str] | None = None) -> BeforeValidator:
    valid = {normal(name): name for name in names}
    accepted = valid | (spellings or {})

    def check(value: object) -> str:
        if not isinstance(value, str | int | float):
            raise ValueError(f"{what} must be one word")
        if normal(str(value)) not in accepted:
            raise ValueError(unknown(what, value, valid.values()))
        return accepted[normal(str(value))]

    return BeforeValidator(check)


class Record(BaseModel):
    """A mapping with known keys, in any letter case. An empty value, or `-`, is the same as none."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, str_strip_whitespace=True)

    @classmethod
    def spellings(cls) -> dict[str, str]:
        """Other names for keys."""
        return {}

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        if isinstance(given, cls):
            return given
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(given, dict):
            raise ValueError(f"expected `key: value` pairs, with keys from: {', '.join(keys)}")
        tidy = {}
        for written, value in given.items():
            key = cls.spellings().get(normal(str(written)), normal(str(written)))
            if key not in keys:
                raise ValueError(unknown("key", written, keys))
            if key in tidy:
                raise ValueError(f'"{key}" is given twice')
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                value = [item for item in value if item is not None]  # a dash with nothing after it
            if value is not None and not (isinstance(value, str) and value.strip() in ("", "-")):
                tidy[key] = value
        return tidy

    @classmethod
    def parse(cls, data: Any, source: str) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            problems = dict.fromkeys(_explain(problem, source) for problem in error.errors(include_input=False))
            raise InputError("\n".join(list(problems)[:_MOST_PROBLEMS])) from None

    def plain(self) -> dict[str, Any]:
        """As it would be typed, without the defaults."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _explain(problem: Any, source: str) -> str:
    place = [source]
    for step in problem["loc"]:
        place.append(f"{place.pop().removesuffix('s')} {step + 1}" if isinstance(step, int) else step)
    if problem["type"] == "missing":
        return f"{', '.join(place[:-1])}: `{place[-1]}` is missing."
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "should").replace("Tuple", "list")
    return f"{', '.join(place)}: {message.replace('a valid tuple', 'a list, such as [1, 2]').rstrip('.')}."


def read_document(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB.")
        data = path.read_bytes()
        if path.suffix.lower() == ".json" and data.strip():
            document = json.loads(data, object_pairs_hook=partial(_each_once, path))
        else:
            document = YAML(typ="safe", pure=True).load(data)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}.") from None
    except MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: not valid YAML: {error.problem}.{_yaml_hint(str(error.problem))}") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply.") from None
    except InputError:
        raise
    except (YAMLError, ValueError, TypeError) as error:
        raise InputError(f"{path}: can't be read as UTF-8 YAML or JSON: {str(error).splitlines()[0]}.") from None
    if document is None:
        raise InputError(f"{path}: the file is empty.")
    return document


def _each_once(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last, and say nothing."""
    if len(mapping := dict(pairs)) < len(pairs):
        raise InputError(f'{path}: "{Counter(key for key, _ in pairs).most_common(1)[0][0]}" is given twice.')
    return mapping


def _yaml_hint(problem: str) -> str:
    if "'\\t'" in problem:
        return " Indent with spaces, not tabs."
    if "not allowed here" in problem:
        return ' Put a plain space after each key\'s colon, and quotes around a lone "-" or text with a colon.'
    return ""


def to_yaml(document: dict[str, Any]) -> str:
    """With each item of a list on one line."""

    def inline(item: Any) -> Any:
        if isinstance(item, dict):
            item = CommentedMap(item)
            item.fa.set_flow_style()
        return item

    yaml, text = YAML(), StringIO()
    yaml.default_flow_style, yaml.width = None, 10_000
    yaml.indent(sequence=4, offset=2)
    top = CommentedMap({k: [inline(i) for i in v] if isinstance(v, list) else inline(v) for k, v in document.items()})
    top.fa.set_block_style()
    yaml.dump(top, text)
    return text.getvalue()
