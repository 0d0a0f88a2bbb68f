"""A batch's tasks on a Ray cluster. The nodes need playact, but no shared disk."""

import logging
import socket
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from urllib.parse import urlsplit

from ..controller.errors import InputError, Unavailable
from .tasks import Files, Made, Task, Trouble, perform_task
from .workers import TRIES

try:
    import ray
    from ray.exceptions import RayError
except ImportError:
    raise Unavailable('--ray needs Ray: pip install ".[ray]" in playact\'s folder, on every node.') from None

_PATIENCE = 10.0  # for the cluster's head to answer, and between looks at its size [s]
_AHEAD = 2  # tasks given out for each worker
_WEIGHTS = ("motion", "tracker", "language", "intents")


@cache
def _setup() -> dict[str, str]:
    """What must be alike on two machines for a job to mean the same on both."""
    from ..controller.network import weights
    from ..tools.library import default_library

    scripts = {name: script.plain() for name, script in sorted(default_library().scripts.items())}
    return {
        "version of playact": version("playact"),
        "set of weights": sha256(b"".join(weights(name).read_bytes() for name in _WEIGHTS)).hexdigest(),
        "library of scripts": sha256(ascii(scripts).encode()).hexdigest(),
    }


@lru_cache(maxsize=2)
def _unpacked(name: str, files: Any) -> TemporaryDirectory[str]:
    """`files` is a reference. The folder lasts while it is in the cache."""
    from ..tools.take import write_files

    write_files(Path((folder := TemporaryDirectory()).name, name), ray.get(files))
    return folder


def _on_node(task: Task, name: str, files: list[Any], setup: dict[str, str]) -> list[Made | Trouble] | Trouble:
    """`files` is in a list, or Ray would fetch it for every task."""
    if other := next((what for what, digest in _setup().items() if setup.get(what) != digest), None):
        raise Unavailable(f"The node {socket.gethostname()} has another {other} than this machine. Make them alike.")
    return perform_task(task._replace(scene=Path(_unpacked(name, files[0]).name, name)))


def _check_address(address: str) -> None:
    """Ray itself tries a dead address for many minutes."""
    try:
        place = urlsplit(address if "//" in address else f"//{address}")
        if not (place.hostname and place.port and place.scheme in ("", "ray")):
            raise ValueError
        socket.create_connection((place.hostname, place.port), _PATIENCE).close()
    except ValueError:
        raise InputError(f'--ray is auto, HOST:PORT or ray://HOST:PORT, not "{address}".') from None
    except OSError as error:
        raise Unavailable(f"No Ray cluster answers at {address}: {error.strerror or error}.") from None


class Cluster:
    """It joins one that is running, and never starts one. `most` limits the tasks that run at once."""

    def __init__(self, address: str, gpu: bool, most: int | None) -> None:
        self.address, self._resource, self._most = address.strip(), "GPU" if gpu else "CPU", most
        self._ours = not ray.is_initialized()

    def __enter__(self) -> Self:
        if self._ours:
            if self.address != "auto":
                _check_address(self.address)
            try:
                ray.init(self.address, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, RuntimeError, ValueError, RayError) as error:
                raise Unavailable(f"The Ray cluster at {self.address} can't be joined: {error}") from None
        return self

    def __exit__(self, *_: object) -> None:
        if self._ours:
            ray.shutdown()

    def _window(self) -> int:
        """It follows nodes that come and go. Tasks that wait tell an autoscaler to add more."""
        return self._most or _AHEAD * max(int(ray.cluster_resources().get(self._resource, 0)), 1)

    def perform(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, list[Made | Trouble] | Trouble]]:
        """Each task with its results, as they finish. Ray gives a dead worker's task to another."""
        # Unless told, Ray ends a GPU's worker after each task, and all that it has compiled is lost.
        options: Any = {"num_cpus": 1, "num_gpus": int(self._resource == "GPU"), "max_retries": TRIES, "max_calls": 0}
        remote, tasks, running = ray.remote(**options)(_on_node), iter(tasks), {}
        sent = lru_cache(maxsize=1)(lambda folder: ray.put(_files_in(folder)))
        try:
            while True:
                for task in islice(tasks, max(self._window() - len(running), 0)):
                    running[remote.remote(task, task.scene.name, [sent(task.scene)], _setup())] = task
                if not running:
                    return
                for finished in ray.wait(list(running), timeout=_PATIENCE)[0]:
                    yield running.pop(finished), _result(finished)
        except (ConnectionError, RayError) as error:
            raise Unavailable(f"The Ray cluster was lost: {error} Run the batch again to carry on.") from None


def _files_in(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _result(finished: Any) -> list[Made | Trouble] | Trouble:
    try:
        return ray.get(finished)
    except RayError as error:
        if isinstance(cause := getattr(error, "cause", None), Unavailable):
            raise cause from None
        if "ModuleNotFoundError" in str(error):
            raise Unavailable(
                "A node of the cluster lacks playact, or a part of it. Install it on every node."
            ) from None
        return Trouble(f"Ray could not finish it ({type(error).__name__}): {str(error).strip().splitlines()[-1]}")
