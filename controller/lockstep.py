"""Lets threads that each perform in their own world share every step, so that a GPU gets a whole batch."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Condition

from .devices import Device
from .fsm import Worlds
from .scene.scene import Scene
from .stepping import Wanted


class Lockstep(Worlds):
    """Every world must be `attended`, once. A step waits for all whose threads have not finished.

    One thread runs at a time, until it waits for a step, so what the threads share needs no locks of its own.
    """

    def __init__(self, scenes: Sequence[Scene], device: Device) -> None:
        super().__init__(scenes, device=device)
        self._changed, self._attended = Condition(), len(scenes)
        self._waiting: dict[int, Wanted] = {}
        self._error: Exception | None = None

    @contextmanager
    def attended(self) -> Iterator[None]:
        with self._changed:
            try:
                yield
            finally:
                self._attended -= 1
                self._step_if_ready()

    def step(self, wanted: Mapping[int, Wanted]) -> None:
        with self._changed:
            self._waiting.update(wanted)
            self._step_if_ready()
            self._changed.wait_for(lambda: self._waiting.keys().isdisjoint(wanted))
        if self._error:
            raise self._error

    def _step_if_ready(self) -> None:
        if self._waiting and len(self._waiting) >= self._attended:
            try:
                super().step(dict(sorted(self._waiting.items())))
            except Exception as error:  # it is every world's, whichever thread met it
                self._error = error
            self._waiting.clear()
            self._changed.notify_all()
