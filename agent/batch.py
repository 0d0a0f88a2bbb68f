"""Makes a dataset from a jobs file, or carries on with one that was begun."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from ..controller.devices import Device
from ..controller.errors import InputError
from .budget import Budget
from .data_card import Tally, card
from .dataset import Dataset, Row
from .jobs import Job, Jobs, located
from .tasks import Manner, Task, Trouble, perform_task, read_scene
from .workers import Workers, usual_workers

T = TypeVar("T")
Listener = Callable[[str, Row], None]
WORLDS = 64  # that a GPU performs at once, unless told


def make_dataset(
    jobs: str | Path,
    out: str | Path | None = None,
    *,
    workers: int | None = None,
    ray: str | None = None,
    device: str = "cpu",
    worlds: int = WORLDS,
    model: str | None = None,
    base_url: str | None = None,
    budget: str | None = None,
    listener: Listener = lambda *_: None,
) -> Row:
    """Runs the jobs that `out` has no take for, and returns the counts.

    `listener` hears "scenes" and then "jobs" with their `total` and how many are `done`; after the first, "scene" with
    each `name` and `error`; and after the second, "job" with each entry of the manifest.
    """
    began, path = time.perf_counter(), Path(jobs)
    wanted, folder = Jobs.load(path), Path(out or Path("datasets", path.stem))
    kind = Device.named(device, here=not ray)
    Budget.from_text(budget)
    manner = Manner(wanted.retries, tuple(wanted.exports), wanted.preview, kind.name, model, base_url, budget)
    with ExitStack() as running:
        cluster = None
        if ray:
            from .cluster import Cluster

            cluster = running.enter_context(Cluster(ray, kind.torch != "cpu", workers))
        dataset = running.enter_context(Dataset(folder, wanted, model))
        local = running.enter_context(Workers((not ray and workers) or (1 if kind.warp else usual_workers())))
        unread = _store_scenes(dataset, path.parent, local, listener)
        done = {int(entry["id"]) for entry in dataset.write_lists()}
        left = [wanted.job(number) for number in range(len(wanted)) if number not in done]
        listener("jobs", {"total": len(wanted), "done": len(wanted) - len(left)})
        tasks = _tasks(dataset, [job for job in left if job.scene not in unread], manner, worlds if kind.warp else 1)
        seconds = 0.0
        try:
            for job in (job for job in left if job.scene in unread):
                listener("job", dataset.add_error(job, unread[job.scene]))
            if cluster:
                local.stop()
            for task, results in cluster.perform(tasks) if cluster else local.map(perform_task, tasks):
                for job, made in zip(
                    task.jobs, [results] * len(task.jobs) if isinstance(results, Trouble) else results
                ):
                    failed = isinstance(made, Trouble)
                    entry = dataset.add_error(job, made.message) if failed else dataset.add_take(job, made)
                    seconds += entry["seconds"]
                    listener("job", entry)
        finally:
            local.stop()
            dataset.write_card(card(dataset, tally := Tally(dataset.write_lists())))
    now = {"jobs": len(left), "seconds": round(seconds, 3), "wall_seconds": round(time.perf_counter() - began, 3)}
    return {"folder": str(folder), **tally.summary(), "this_run": now}


def _store_scenes(dataset: Dataset, folder: Path, workers: Workers, listener: Listener) -> dict[str, str]:
    """Returns why each that can't be read can't. One that is stored already need no longer be there."""
    jobs, troubles = dataset.jobs, {}
    sources = {located(name, folder): name for name in jobs.scenes[: len(jobs)]}
    listener("scenes", {"total": len(sources), "done": 0})
    for source, scene in _in_order(workers.map(read_scene, sources), sources):
        name = sources[source]
        if not isinstance(scene, Trouble):
            dataset.add_scene(name, scene)
        elif not dataset.has_scene(name):
            troubles[name] = scene.message.replace(source, Path(source).name)  # the manifest may be shared
        listener("scene", {"name": name, "error": troubles.get(name)})
    if len(troubles) == len(sources):
        raise InputError(next(iter(troubles.values())))
    dataset.split()
    return troubles


def _in_order(results: Iterable[tuple[str, T]], keys: Iterable[str]) -> Iterator[tuple[str, T]]:
    """So that of two scenes that are alike, it is always the first that names both."""
    results, early = iter(results), {}
    for key in keys:
        while key not in early:
            early.update([next(results)])
        yield key, early.pop(key)


def _tasks(dataset: Dataset, jobs: list[Job], manner: Manner, at_once: int) -> Iterator[Task]:
    """Scene by scene, so that a worker seldom has to set up another."""
    by_scene: dict[str, list[Job]] = {}
    for job in jobs:
        by_scene.setdefault(str(dataset.name_of(job.scene)), []).append(job)
    for name, own in by_scene.items():
        for first in range(0, len(own), at_once):
            folder = (dataset.folder / "scenes" / name).resolve()
            yield Task(folder, dataset.scenes[name]["digest"], own[first : first + at_once], manner)
