"""One scene, one character and one take."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any, Generic, TypeVar

import numpy as np

from ..controller.acts.attempt import Steps
from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.errors import InputError
from ..controller.fsm import RETRIES, Outcome, Worlds
from ..controller.scene.scene import Scene, load_scene
from ..controller.script import Keyframe, Script, check_names, with_transitions
from ..controller.situation import Situation
from .composing import joined, obstacle
from .describing import degrees, describe
from .library import Library, shipped_library
from .report import Row, row
from .take import Take
from .tree import Cancelled, Node, Tree

T = TypeVar("T")
Keyframes = Iterable[Keyframe | Mapping[str, Any]]
Listener = Callable[[str, Row], None]  # hears "start" with a keyframe, and "end" with its row of the report
_MARKED = ("plan", "story", "director", "unperformable", "performances")


class _Note(Generic[T]):
    """An attribute of a stage that is stored with its tree."""

    def __init__(self, read: Callable[[Any], T] = lambda value: value) -> None:
        self.read = read

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __get__(self, stage: "Stage", _: type | None = None) -> T:
        with stage.call():
            return self.read(stage.tree[self.name])

    def __set__(self, stage: "Stage", value: T) -> None:
        with stage.call():
            stage.tree[self.name] = value.plain() if isinstance(value, Script) else value


class Stage:
    """Performs keyframes, each from where the last one ended, and keeps the motion.

    A skill that fails is a result. Bad input raises `InputError`, and leaves the stage as it was.
    A stage lives in memory. `Stages` makes ones that are stored, and gives each a `folder`.
    """

    plan = _Note[Script | None](lambda plain: plain and Script.parse(plain, "plan"))  # composed, and not yet performed
    story = _Note[str | None]()
    director = _Note[str | None]()
    unperformable = _Note[list[str]](lambda words: words or [])  # what was asked for that no skill can do
    performances = _Note[int](lambda count: count or 0)
    variation = _Note[int](lambda number: number or 0)  # unless 0, keyframes with no seed get one from it

    def __init__(
        self,
        scene: Scene | str | Path = "apartment",
        seed: int = 0,
        retries: int = RETRIES,
        library: Library | None = None,
        listener: Listener | None = None,
        *,
        folder: Path | None = None,
    ) -> None:
        self.scene = scene if isinstance(scene, Scene) else load_scene(scene)
        self.seed, self.retries, self._library = seed, retries, library
        self.listener = listener or (lambda *_: None)
        self.id, self.tree = folder.name if folder else None, Tree(self.scene, folder)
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

    @property
    def library(self) -> Library:
        return self._library or shipped_library()

    @cached_property
    def _opening(self) -> Situation:
        return Situation.opening(self.scene)

    @cached_property
    def _worlds(self) -> Worlds:
        return Worlds([self.scene])

    @property
    def situation(self) -> Situation:
        with self.call():
            head = self.tree.head
        if head and len(head.outcome.after.state) != len(self._opening.state):
            raise InputError("This stage was made by a version of playact with another body or scene. Start a new one.")
        return head.outcome.after if head else self._opening

    def qpos(self) -> Array:
        """Of the character and the loose things, now."""
        with self.call():
            self._worlds.physics.restore(0, self.situation.state)
            return self._worlds.physics.qpos(0).copy()

    def nodes(self, since: Row | None = None) -> list[Node]:
        """A node for each keyframe so far, or since a `mark`."""
        with self.call():
            return self.tree.line(since["head"] if since else None)

    def mark(self) -> Row:
        """The present, as a small JSON document that `restore` accepts."""
        with self.call():
            return {name: self.tree[name] for name in ("head", *_MARKED)}

    def restore(self, mark: Row) -> None:
        with self.call():
            self.tree.point_at(mark["head"])
            for name in _MARKED:
                self.tree[name] = mark.get(name)

    def describe_scene(self, secrets: bool = False) -> Row:
        """The objects, and the skills that can be performed on each. `secrets` lists hidden objects too."""
        with self.call():
            return describe(self.situation, secrets)

    def get_state(self) -> Row:
        with self.call():
            situation, head = self.situation, self.tree.head
        return {
            "at": situation.stance[:2].round(2).tolist(),
            "facing": degrees(situation.stance[2]),
            "room": self.scene.room_of(situation.stance),
            "posture": str(situation.posture),
            "on": situation.resting_on,
            "holding": situation.held.thing if situation.held else None,
            "seconds": round(head.end_frame / FPS, 2) if head else 0.0,
        }

    def _asked(self, keyframes: Keyframes, source: str) -> list[Keyframe]:
        """Checked and styled. Transitions that were inserted before are left out, to be worked out afresh."""
        styled = Script.parse({"keyframes": list(keyframes)}, source).styled()
        check_names(styled, self.scene, source)
        return [keyframe for keyframe in styled if not keyframe.inserted]

    def check_script(self, keyframes: Keyframes) -> list[Row]:
        """The keyframes that planning expects to fail, and why. Nothing moves."""
        wanted = dict.fromkeys(
            Keyframe(skill=k.skill, object=k.object, to=k.to) for k in self._asked(keyframes, "script")
        )
        failures = ((keyframe, obstacle(self.situation, keyframe)) for keyframe in wanted)
        return [
            {**keyframe.plain(), "cause": str(why.cause), "detail": why.detail} for keyframe, why in failures if why
        ]

    def compose_script(
        self, parts: Iterable[str | Keyframe | Mapping[str, Any]], summary: str | None = None, avoid: Sequence[str] = ()
    ) -> Script:
        """Joins library scripts, named by id, and keyframes into the plan. `avoid` applies to the library scripts."""
        pieces = [
            self.library[part] if isinstance(part, str) else Keyframe.parse(part, f"part {number}")
            for number, part in enumerate(parts, 1)
        ]
        with self.call():
            situation = self.situation
            if not (keyframes := joined(pieces, situation, avoid)):
                raise InputError("Nothing is left of these parts in this scene. Choose others.")
            asked = self._asked(keyframes, "plan")
            complete = with_transitions(asked, self.scene, situation.posture, situation.resting_on)
            self.plan = plan = Script.parse({"summary": summary, "keyframes": complete}, "plan")
            self.story = summary or self.story
            return plan

    def perform(self, keyframes: Keyframes, keep_going: bool = False, call_id: str | None = None) -> Row:
        """Acts keyframes in order. Stops at the first that fails, unless `keep_going`. See `once` for `call_id`."""
        return self.once(call_id, lambda: self._perform(self._asked(keyframes, "script"), keep_going))

    def _perform(self, asked: list[Keyframe], keep_going: bool) -> Row:
        start, rows, failure, began = self.situation, [], None, time.perf_counter()
        self.plan, self.performances = None, (call := self.performances + 1)
        if variation := self.variation:  # as seeds of their own, so that the take's script performs the same again
            seeds = np.random.default_rng([self.seed, variation, start.performed]).integers(10**6, size=len(asked))
            asked = [k.but(seed=int(seed)) if k.seed is None else k for k, seed in zip(asked, seeds)]

        def tell(event: str, facts: Row) -> None:
            for listener in (self.listener, *(listener for listener, _ in self._callers if listener)):
                listener(event, facts)

        def keep(outcome: Outcome) -> None:
            nonlocal began, failure
            rows.append(row(self.tree.grow(outcome, time.perf_counter() - began, call)))
            if not outcome.success:
                failure = {key: rows[-1][key] for key in ("skill", "object", "cause", "detail")} | {
                    "alternatives": list(outcome.alternatives),
                    "keyframe": outcome.keyframe.plain(),
                    "remaining": [keyframe.plain() for keyframe in outcome.abandoned],
                }
            tell("end", rows[-1])
            began = time.perf_counter()

        program = self._worlds.perform(
            0, start, asked, self.seed, self.retries, keep_going, lambda k: tell("start", k.plain()), keep
        )
        cancels = [cancel for _, cancel in self._callers if cancel]
        self._worlds.run([_until(cancels, program) if cancels else program])
        status = "failed" if failure else "done"
        return {"status": status, "keyframes": rows, "failure": failure, "state": self.get_state()}

    def rewind(self, keyframes: int = 1) -> Row:
        """Takes back the last keyframes, with the transitions that were inserted for them."""
        with self.call():
            node = self.tree.head
            while node and (keyframes > 0 or node.outcome.keyframe.inserted):
                keyframes -= not node.outcome.keyframe.inserted
                node = self.tree.node(node.parent) if node.parent else None
            self.tree.point_at(node.id if node else None)
            return self.get_state()

    def take(self) -> Take:
        with self.call():
            physics = self._worlds.physics
            physics.restore(0, self._opening.state)
            opening = physics.qpos(0), physics.qvel(0)
            return Take.of(self.scene, opening, self.nodes(), self.seed, self.story, self.director, self.unperformable)

    def save_take(self, folder: str | Path, overwrite: bool = False, preview: bool = True) -> Row:
        """Writes everything performed so far, and returns the report."""
        take = self.take()
        take.write(Path(folder), overwrite, preview)
        return take.report


def _until(cancels: list[Event], program: Steps[Any]) -> Steps[None]:
    for step in program:
        if any(cancel.is_set() for cancel in cancels):
            raise Cancelled
        yield step
