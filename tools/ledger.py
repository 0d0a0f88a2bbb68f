"""The part of a stage that keeps account: calls that are all or nothing, notes, and marks to go back to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from threading import Event
from typing import Any, Generic, TypeVar

from ..controller.acts.program import Steps
from ..controller.script import Script
from .report import Row
from .tree import Cancelled, Node, Tree

T = TypeVar("T")
Listener = Callable[[str, Row], None]  # hears "start" with a keyframe, and "end" with its row of the report
MAX_STORY = 5000  # characters, as in the summary of a script
_MARKED = ("plan", "story", "passages", "director", "unperformable", "performances")


class _Note(Generic[T]):
    """An attribute of a stage that is stored with its tree."""

    def __init__(self, read: Callable[[Any], T] = lambda value: value) -> None:
        self.read = read

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __get__(self, ledger: "Ledger", _: type | None = None) -> T:
        with ledger.call():
            return self.read(ledger.tree[self.name])

    def __set__(self, ledger: "Ledger", value: T) -> None:
        with ledger.call():
            ledger.tree[self.name] = value.plain() if isinstance(value, Script) else value


def _interrupt_behind(error: BaseException) -> BaseException | None:
    """Numba wraps what a signal's handler raises while it returns a tuple of arrays, once for each array."""
    while isinstance(error, SystemError) and error.__cause__:
        error = error.__cause__
    return None if isinstance(error, Exception) else error


class Ledger:
    plan: _Note[Script | None] = _Note(lambda plain: plain and Script.parse(plain, "plan"))  # not yet performed
    story: _Note[str | None] = _Note()
    director: _Note[str | None] = _Note()
    unperformable: _Note[list[str]] = _Note(lambda words: words or [])  # what was asked for that no skill can do
    performances: _Note[int] = _Note(lambda count: count or 0)
    variation: _Note[int] = _Note(lambda number: number or 0)  # unless 0, keyframes with no seed get one from it

    def __init__(self, tree: Tree, listener: Listener | None) -> None:
        self.tree, self.listener = tree, listener or (lambda *_: None)
        self._callers: list[tuple[Listener | None, Event | None]] = []

    @contextmanager
    def call(self, listener: Listener | None = None, cancel: Event | None = None) -> Iterator[None]:
        """Makes what is inside one call: others wait for it, and if it raises, the stage is as it was.

        `listener` hears this call alone. Setting `cancel` stops it with `Cancelled`.
        """
        with self.tree.transaction(cancel):
            outer = self._callers
            try:
                self._callers = [*outer, (listener, cancel)]
                yield
                if cancel and cancel.is_set():
                    raise Cancelled
            except SystemError as error:
                raise _interrupt_behind(error) or error  # noqa: B904
            finally:
                self._callers = outer

    def once(self, call_id: str | None, work: Callable[[], Row]) -> Row:
        """A call that repeats a recent `call_id` gets the earlier answer, and does nothing."""
        with self.call():
            if call_id and (answer := self.tree.answer(call_id)) is not None:
                return answer
            answer = work()
            if call_id:
                self.tree.remember(call_id, answer)
            return answer

    def has_answered(self, call_id: str | None) -> bool:
        with self.call():
            return self.tree.answer(call_id or "") is not None

    def nodes(self, since: Row | None = None) -> list[Node]:
        """A node for each keyframe so far, or for those performed since a `mark`."""
        with self.call():
            calls = (since["performances"] or 0) if since else -1
            return list(takewhile(lambda node: node.call > calls, self.tree.backwards()))[::-1]

    def mark(self) -> Row:
        """The present, as a small JSON document that `restore` accepts."""
        with self.call():
            return {name: self.tree[name] for name in ("head", *_MARKED)}

    def restore(self, mark: Row) -> None:
        with self.call():
            self.tree.point_at(mark["head"])
            for name in _MARKED:
                self.tree[name] = mark.get(name)

    def narrate(self, prose: str | None, since: Row) -> None:
        """Adds to the story what was performed since a `mark`, and drops from it what was taken back."""
        with self.call():
            head, passages = self.tree["head"], since.get("passages") or []
            if not prose and head == since["head"]:
                self.story = since["story"]
                return
            standing = self.tree.on_line([node for node, _ in passages])
            passages = [[node, text] for node, text in passages if node is None or node in standing]
            passages += [[head, prose[:MAX_STORY]]] if prose else []
            while len(story := " ".join(text for _, text in passages)) > MAX_STORY:
                del passages[0]
            self.tree["passages"], self.story = passages, story or None

    def _tell(self, event: str, facts: Row) -> None:
        for listener in (self.listener, *(listener for listener, _ in self._callers if listener)):
            listener(event, facts)

    def _cancellable(self, program: Steps[Any]) -> Steps[None]:
        cancels = [cancel for _, cancel in self._callers if cancel]
        for step in program:
            if cancels and any(cancel.is_set() for cancel in cancels):
                raise Cancelled
            yield step
