"""The offline director's plans are generators: they yield tool calls, and are sent the results."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from langchain_core.messages import BaseMessage, HumanMessage

from .history import Call, calls_in

T = TypeVar("T")
Result = dict[str, Any]
Plan = Generator[list[tuple[str, Result]], list[Result], T]  # yields tools' names and arguments


def call(name: str, **arguments: Any) -> Plan[Result]:
    (result,) = yield [(name, arguments)]
    return result


@dataclass
class Turn:
    """What the user said, and the tool calls that followed."""

    said: str
    exchanges: list[Call]

    def calls_to(self, name: str) -> Iterator[tuple[Result, Result]]:
        """The arguments and results of those that were not refused."""
        return ((given, got) for tool, given, got in self.exchanges if tool == name and "error" not in got)


def turns_of(messages: Sequence[BaseMessage]) -> list[Turn]:
    starts = [index for index, message in enumerate(messages) if isinstance(message, HumanMessage)]
    return [
        Turn(messages[first].text, calls_in(messages[first:end])) for first, end in zip(starts, [*starts[1:], None])
    ]
