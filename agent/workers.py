"""Worker processes on this machine. Each has one task at a time, so a death is that task's and no other's."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

import psutil

from ..controller.devices import use_one_thread
from ..controller.errors import Unavailable
from .tasks import Trouble

A = TypeVar("A")
R = TypeVar("R")
TRIES = 3  # at a task whose worker dies
_MEMORY = 1.2e9  # of a worker that has loaded the text models [bytes]


def usual_workers() -> int:
    """One for each core, or as many as fit in memory."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(min(cores, int(psutil.virtual_memory().available / _MEMORY)), 1)


def _serve(pipe: Any) -> None:
    """Until the pipe closes, as it does however the batch ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # native code prints, and stdout is for the result
    use_one_thread()
    with suppress(EOFError, ConnectionError):
        pipe.send("ready")
        while True:
            work, task = pipe.recv()
            try:
                pipe.send(work(task))
            except Unavailable as error:
                pipe.send(error)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=[far_end], daemon=True)
        self.process.start()
        far_end.close()
        self.ready, self.tries = False, 0
        self.task: Any = None

    def give(self, work: Callable[[A], object], task: A, tries: int = 1) -> Self:
        self.task, self.tries = task, tries
        with suppress(ConnectionError):  # its death is noticed in reading
            self.pipe.send((work, task))
        return self

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Workers:
    """They are started as they are needed, and stay from one `map` to the next."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._idle: list[_Worker] = []
        self._busy: dict[Any, _Worker] = {}  # by pipe
        self._proven = False  # whether any has ever started

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        while self._idle or self._busy:
            (self._idle.pop() if self._idle else self._busy.popitem()[1]).stop()

    def map(self, work: Callable[[A], R], tasks: Iterable[A]) -> Iterator[tuple[A, R | Trouble]]:
        """Each task with its result, as they finish."""
        tasks = iter(tasks)

        def begin(task: A, tries: int = 1) -> None:
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy[worker.pipe] = worker.give(work, task, tries)

        for task in islice(tasks, self.count):
            begin(task)
        while self._busy:
            worker = self._busy[wait(list(self._busy))[0]]
            task = worker.task
            try:
                result = worker.pipe.recv()
            except (EOFError, OSError):
                self._busy.pop(worker.pipe).stop()
                if worker.tries < TRIES:
                    begin(task, worker.tries + 1)
                    continue
                result = self._lost(worker)
            else:
                if not worker.ready:
                    worker.ready = self._proven = True
                    continue
                self._idle.append(self._busy.pop(worker.pipe))
            if isinstance(result, Unavailable):
                raise result
            for following in islice(tasks, 1):  # first, so that the worker needn't wait for the disk
                begin(following)
            yield task, result

    def _lost(self, worker: _Worker) -> Trouble:
        if not self._proven:
            raise Unavailable(
                'No worker could start. In a script, call make_dataset under `if __name__ == "__main__":`.'
            )
        return Trouble(f"Its worker died {TRIES} times, last with status {worker.process.exitcode}. Is memory short?")
