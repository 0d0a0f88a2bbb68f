"""A stage's memory: a tree of nodes that never change, and a few notes that do, in SQLite."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock, Timeout

from ..controller.errors import InputError
from ..controller.fsm import Outcome
from ..controller.scene.scene import Scene
from .packing import Packer

_ANSWERS_KEPT = 64  # of the latest calls that had an id
_BRANCHES_KEPT = 8  # of the latest that were taken back
_NODES_AT_HAND = 32  # of the latest, which need no unpacking
_PATIENCE = 0.02  # between looks at a lock [s]
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS nodes (id TEXT PRIMARY KEY, parent TEXT, deed TEXT, body BLOB);
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS answers (call TEXT UNIQUE, answer TEXT);
"""
_ANCESTRY = """
WITH RECURSIVE line (id) AS (
    SELECT value FROM json_each(?) UNION SELECT parent FROM nodes JOIN line USING (id) WHERE parent IS NOT NULL
)
"""


class Cancelled(Exception):
    """Stops a call, and leaves the stage as it was. A listener may raise it."""


@dataclass(frozen=True)
class Node:
    """The world after one keyframe. Nodes never change, so going back is only pointing at an earlier one."""

    parent: str | None
    outcome: Outcome
    first_frame: int
    wall_seconds: float
    call: int  # which `perform` made it
    id: str = field(default_factory=lambda: uuid4().hex[:16])

    @property
    def end_frame(self) -> int:
        return self.first_frame + (len(self.outcome.frames.ctrl) if self.outcome.frames else 0)


def packer_for(scene: Scene) -> Packer:
    return Packer([scene, *scene.things, *(thing.shape for thing in scene.things)])


class Tree:
    """In a folder, where any number of processes may open it, or else in memory. Use it within `transaction`."""

    def __init__(self, scene: Scene, folder: Path | None = None) -> None:
        self._packer, self._source = packer_for(scene), f"The stage in {folder}"
        self._threads = threading.RLock()
        self._processes = FileLock(folder / "lock", thread_local=False) if folder else None
        self._latest: Node | None = None
        self._grown: dict[str, Node] = {}
        self._depth = 0  # of transactions
        with self._locked(None):
            self._store = sqlite3.connect(
                folder / "tree.sqlite" if folder else ":memory:", isolation_level=None, check_same_thread=False
            )
            weakref.finalize(self, self._store.close)
            self._store.executescript(_SCHEMA)

    @contextmanager
    def _locked(self, cancel: threading.Event | None) -> Iterator[None]:
        def wait() -> None:
            if cancel and cancel.is_set():
                raise Cancelled

        with ExitStack() as held:
            while not self._threads.acquire(timeout=_PATIENCE):
                wait()
            held.callback(self._threads.release)
            while self._processes:
                try:
                    held.enter_context(self._processes.acquire(_PATIENCE, _PATIENCE / 4))
                    break
                except Timeout:
                    wait()
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise InputError(f"{self._source} can't be read or written: {error}.") from None

    @contextmanager
    def transaction(self, cancel: threading.Event | None = None) -> Iterator[None]:
        """One at a time, and all of it or nothing. They nest."""
        with self._locked(cancel):
            outermost, name = not self._store.in_transaction, f"level_{self._depth}"
            try:
                self._depth += 1
                self._store.execute("BEGIN" if outermost else f"SAVEPOINT {name}")
                yield
                self._store.execute("COMMIT" if outermost else f"RELEASE {name}")
            except BaseException:
                if outermost:
                    self._store.rollback()
                else:
                    with suppress(sqlite3.OperationalError):  # Ctrl-C may come just before the savepoint
                        self._store.execute(f"ROLLBACK TO {name}")
                        self._store.execute(f"RELEASE {name}")
                raise
            finally:
                self._depth -= 1

    def __getitem__(self, name: str) -> Any:
        """A note, or None."""
        found = self._store.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return found and json.loads(found[0])

    def __setitem__(self, name: str, value: Any) -> None:
        if value is None:
            self._store.execute("DELETE FROM notes WHERE name = ?", (name,))
        else:
            self._store.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def _read(self, name: str) -> Node:
        if not (found := self._store.execute("SELECT body FROM nodes WHERE id = ?", (name,)).fetchone()):
            raise InputError("That moment was taken back too long ago, and is no longer kept.")
        return self._grown.get(name) or self._packer.unpack(found[0], Node, self._source)

    @property
    def head(self) -> Node | None:
        """The present. While it stays so, it is the same object, and what was worked out from it stays cached."""
        if (name := self["head"]) != (self._latest and self._latest.id):
            self._latest = self._read(name) if name else None
        return self._latest

    def backwards(self) -> Iterator[Node]:
        """From the present to the first keyframe."""
        node = self.head
        while node:
            yield node
            node = self._read(node.parent) if node.parent else None

    def deeds(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Like `backwards`, but quick, and without transitions: each node's id, and what was done, ending where."""
        parent = self["head"]
        while name := parent:
            parent, text = self._store.execute("SELECT parent, deed FROM nodes WHERE id = ?", (name,)).fetchone()
            if not (deed := json.loads(text))["keyframe"].get("inserted"):
                yield name, deed

    def on_line(self, names: list[str | None]) -> set[str]:
        """Those of these nodes that lead to the present."""
        query = f"{_ANCESTRY} SELECT id FROM line WHERE id IN (SELECT value FROM json_each(?))"
        return {name for (name,) in self._store.execute(query, (json.dumps([self["head"]]), json.dumps(names)))}

    def grow(self, outcome: Outcome, wall_seconds: float, call: int) -> Node:
        """Adds a node after the present, and makes it the present."""
        head, outcome = self.head, replace(outcome, last_try=None)
        node = Node(head.id if head else None, outcome, head.end_frame if head else 0, wall_seconds, call)
        deed = {
            "keyframe": outcome.keyframe.plain(),
            "object": outcome.success.thing if outcome.success else None,
            "status": "done" if outcome.success else "failed",
            "at": outcome.after.stance[:2].round(2).tolist(),
        }
        values = node.id, node.parent, json.dumps(deed), self._packer.pack(node)
        self._store.execute("INSERT INTO nodes VALUES (?, ?, ?, ?)", values)
        self["head"], self._latest = node.id, node
        self._grown = dict([*self._grown.items(), (node.id, node)][-_NODES_AT_HAND:])
        return node

    def point_at(self, name: str | None) -> None:
        """Makes a node the present, and forgets branches that were left long ago, unless the note `pinned` has them."""
        if name == (head := self["head"]):
            return
        if name:
            self._latest = self._read(name)
        left = [tip for tip in (*(self["left"] or ()), head) if tip][-_BRANCHES_KEPT:]
        self["head"], self["left"] = name, left
        tips = json.dumps([tip for tip in (*left, *(self["pinned"] or ()), name) if tip])
        self._store.execute(f"{_ANCESTRY} DELETE FROM nodes WHERE id NOT IN line", (tips,))

    def answer(self, call: str) -> Any:
        found = self._store.execute("SELECT answer FROM answers WHERE call = ?", (call,)).fetchone()
        return found and json.loads(found[0])

    def remember(self, call: str, answer: Any) -> None:
        latest = self._store.execute("REPLACE INTO answers VALUES (?, ?)", (call, json.dumps(answer))).lastrowid or 0
        self._store.execute("DELETE FROM answers WHERE rowid <= ?", (latest - _ANSWERS_KEPT,))
