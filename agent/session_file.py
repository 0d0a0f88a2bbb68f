"""A scripted conversation, as people write it: turns, and what is expected of each."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field

from ..controller.documents import Record, normal, one_of, read_document
from ..controller.errors import InputError, unknown
from ..controller.script import SkillName, Style
from .graph import checked_theme

if TYPE_CHECKING:
    from ..controller.scene.scene import Scene
    from .conversation import Turn

MAX_TURNS = 5000
COMMANDS = ("/undo", "/retry")
_STATUSES = ("completed", "partial", "failed", "answered")


def _several(value: Any) -> Any:
    """One needs no list around it, and several may be written with commas alone."""
    return value.split(",") if isinstance(value, str) else value if isinstance(value, list) else [value]


def _words(text: str) -> str:
    if text.startswith("/") and text.lower() not in COMMANDS:
        raise ValueError(unknown("command", text, COMMANDS))
    return text.lower() if text.startswith("/") else checked_theme(text)


def _in_order(wanted: list[str], found: list[str]) -> bool:
    rest = iter(found)
    return all(item in rest for item in wanted)


_Several = BeforeValidator(_several)


class Expect(Record):
    status: Annotated[str, one_of("status", _STATUSES, {"done": "completed", "complete": "completed"})] | None = None
    skills: Annotated[list[SkillName], _Several] | None = None
    objects: Annotated[list[str], _Several] | None = None
    styles: Annotated[list[Style], _Several] | None = None
    says: Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value])] = []
    exactly: bool = False  # no other skills than these, apart from inserted transitions

    def unmet(self, turn: "Turn", scene: "Scene") -> Iterator[str]:
        """With no `status`, whatever the turn set out to do must have been done."""
        allowed = {"failed": ("failed", "answered"), None: ("completed", "answered")}.get(self.status, (self.status,))
        if turn.status not in allowed:
            yield f"expected the status {self.status or 'completed'}, and got {turn.status}"
        done = [row for row in turn.keyframes if row["status"] == "done"]
        skills, asked = [row["skill"] for row in done], [row["skill"] for row in done if not row["inserted"]]
        if self.skills is not None:
            whole = self.exactly or not self.skills
            if not (_in_order(self.skills, skills) and (not whole or _in_order(asked, self.skills))):
                yield f"expected the skills {_list(self.skills)}, and got {_list(skills)}"
        used = list(dict.fromkeys(word for row in done for word in (row["object"], row["to"]) if isinstance(word, str)))
        things = {thing.name for word in used for thing in scene.find(word)}
        if self.objects is not None:
            found = (things & {thing.name for thing in scene.find(word)} for word in self.objects)
            if not all(found) or (things and not self.objects):
                yield f"expected the objects {_list(self.objects)}, and got {_list(used)}"
        styles = list(dict.fromkeys(row["style"] for row in done))
        if not set(self.styles or ()) <= set(styles):
            yield f"expected the styles {_list(self.styles or [])}, and got {_list(styles)}"
        yield from (f'expected the reply to say "{w}"' for w in self.says if normal(w) not in normal(turn.reply))


def _list(words: list[str]) -> str:
    return f"[{', '.join(words)}]"


class Line(Record):
    say: Annotated[str, AfterValidator(_words)]
    expect: Expect = Expect()


def _line(given: Any) -> Any:
    return {"say": given} if isinstance(given, str | int | float) else given


def _lines(given: Any) -> Any:
    """A dash with nothing after it is no turn."""
    return [line for line in given if line is not None] if isinstance(given, list) else given


class SessionFile(Record):
    scene: str = "apartment"
    seed: Annotated[int, Field(ge=0)] = 0
    turns: Annotated[
        list[Annotated[Line, BeforeValidator(_line)]],
        BeforeValidator(_lines),
        Field(min_length=1, max_length=MAX_TURNS),
    ]

    @classmethod
    def load(cls, path: Path) -> Self:
        """A scene file is named relative to the session's."""
        document = read_document(path)
        session = cls.parse({"turns": document} if isinstance(document, list) else document, str(path))
        beside = str(path.parent / session.scene.replace("\\", "/"))
        is_file = any(Path(name).is_file() for name in (beside, beside.rpartition("#")[0]))
        return session.model_copy(update={"scene": beside}) if is_file else session

    def check_objects(self, scene: "Scene", source: str) -> None:
        for number, line in enumerate(self.turns, 1):
            for word in (word for word in line.expect.objects or () if not scene.find(word)):
                names = (thing.name for thing in scene.things)
                raise InputError(f"{source}, turn {number}, in {scene.name}: {unknown('object', word, names)}")
