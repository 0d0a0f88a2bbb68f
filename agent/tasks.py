"""What a batch's workers do. They return bytes and write nothing to the dataset, so they may be anywhere, and die."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..controller.errors import InputError, Unavailable
from .jobs import Export, Job

if TYPE_CHECKING:
    from ..controller.scene.scene import Scene
    from ..tools import Stage
    from ..tools.take import Take

T = TypeVar("T")
Files = dict[str, bytes]


class Trouble(NamedTuple):
    """Why a task has no result."""

    message: str


class SceneFiles(NamedTuple):
    digest: str
    files: Files


class Made(NamedTuple):
    report: dict[str, Any]
    files: Files  # all but the scene's


@dataclass(frozen=True)
class Manner:
    """What all jobs of a batch share."""

    retries: int
    exports: tuple[Export, ...]
    preview: bool
    device: str
    model: str | None
    base_url: str | None
    budget: str | None


class Task(NamedTuple):
    """Jobs in one scene: a single one or, on a GPU, as many as are performed at once."""

    scene: Path  # its folder
    digest: str
    jobs: list[Job]
    manner: Manner


def _guarded(work: Callable[[], T]) -> T | Trouble:
    """A model that can't be had would fail every job, so that alone stops the batch."""
    try:
        return work()
    except Unavailable:
        raise
    except InputError as error:
        return Trouble(str(error))
    except Exception as error:
        return Trouble(f"It met a fault in playact ({type(error).__name__}: {error}).")


def read_scene(source: str) -> SceneFiles | Trouble:
    from ..controller.scene.scene import load_scene
    from ..tools.take import scene_files

    return _guarded(lambda: SceneFiles((scene := load_scene(source)).digest, scene_files(scene)))


def perform_task(task: Task) -> list[Made | Trouble] | Trouble:
    from ..controller.devices import Device
    from ..controller.lockstep import Lockstep
    from ..tools import Stage

    if isinstance(scene := _guarded(partial(_scene, task.scene, task.digest)), Trouble):
        return scene
    manner, device = task.manner, Device.named(task.manner.device)
    if not device.warp:
        return [_guarded(partial(_made, Stage(scene, j.seed, manner.retries), j.theme, manner)) for j in task.jobs]
    worlds = Lockstep([scene] * len(task.jobs), device)

    def in_world(world: int, job: Job) -> Made | Trouble:
        with worlds.attended():
            stage = Stage(scene, job.seed, manner.retries, shared=(worlds, world))
            return _guarded(partial(_made, stage, job.theme, manner))

    with ThreadPoolExecutor(len(task.jobs)) as threads:
        return list(threads.map(in_world, range(len(task.jobs)), task.jobs))


@lru_cache(maxsize=2)
def _scene(folder: Path, _digest: str) -> "Scene":
    from ..controller.scene.model import scene_model
    from ..controller.scene.scene import load_scene

    scene = replace(load_scene(folder / "scene.yaml"), name=folder.name)
    if scene_model(scene).xml.encode() != (folder / "model.xml").read_bytes():  # or its takes wouldn't replay
        raise Unavailable(
            f"The scene {folder.name} was stored by a playact that simulates it otherwise. Choose another --out."
        )
    return scene


def _made(stage: "Stage", theme: str, manner: Manner) -> Made:
    from . import Agent, Budget

    Agent(stage, manner.model, manner.base_url, budget=Budget.from_text(manner.budget)).run(theme)
    take = stage.take()
    return Made(take.report, take.files(manner.preview) | _exported(take, manner.exports))


def _exported(take: "Take", exports: tuple[Export, ...]) -> Files:
    from ..tools.exports.files import export, file_name
    from ..tools.exports.recording import Recording

    if not (exports and len(take.ctrl)):
        return {}
    recording = Recording.of(take.scene, take.qpos, take.report)
    with TemporaryDirectory() as folder:
        paths = [export(recording, out=Path(folder, file_name("take", e.to)), **e.model_dump()) for e in exports]
        return {path.name: path.read_bytes() for path in paths}
