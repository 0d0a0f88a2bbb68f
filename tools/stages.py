"""Stages that outlive a process: a folder each, found by id."""

import hashlib
import json
import re
import shutil
import threading
from collections import OrderedDict
from dataclasses import replace
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from ..controller.documents import read_document
from ..controller.errors import InputError
from ..controller.folders import data_folder
from ..controller.fsm import RETRIES
from ..controller.scene.scene import Scene, load_scene
from .stage import Stage
from .take import write_files

FORMAT = 1
_OPEN_AT_ONCE = 16


class Stages:
    """Any number of threads and processes may share a folder. By default it is `stages` in the user's data folder."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = (Path(folder) if folder else data_folder() / "stages").resolve()
        self._open: OrderedDict[str, Stage] = OrderedDict()
        self._lock = threading.RLock()

    def create(self, scene: Scene | str | Path = "apartment", seed: int = 0, retries: int = RETRIES) -> Stage:
        """The stage keeps its own copy of the scene."""
        scene = scene if isinstance(scene, Scene) else load_scene(scene)
        while (folder := self.folder / f"s{uuid4().hex[:7]}").exists():
            pass
        settings = {"format": FORMAT, "scene": scene.name, "seed": seed, "retries": retries}
        write_files(folder, scene.files() | {"stage.json": json.dumps(settings).encode()})
        return self._kept(Stage(scene, seed, retries, folder=folder))

    def _exists(self, stage_id: str) -> bool:
        return bool(re.fullmatch(r"\w{1,32}", stage_id)) and (self.folder / stage_id / "stage.json").is_file()

    def open(self, stage_id: str) -> Stage:
        if not self._exists(stage_id):
            raise InputError(f'There is no stage "{stage_id[:50]}". Give the id that load_scene returned, or none.')
        with self._lock:
            if stage_id in self._open:
                return self._kept(self._open[stage_id])
        folder = self.folder / stage_id
        settings = read_document(folder / "stage.json")
        if settings["format"] > FORMAT:
            raise InputError(f"The stage in {folder} was written by a newer playact. Upgrade to open it.")
        scene = replace(load_scene(folder / "scene.yaml"), name=settings["scene"])
        return self._kept(Stage(scene, settings["seed"], settings["retries"], folder=folder))

    def _kept(self, stage: Stage) -> Stage:
        with self._lock:
            self._open[str(stage.id)] = stage = self._open.pop(str(stage.id), stage)
            if len(self._open) > _OPEN_AT_ONCE:
                self._open.popitem(last=False)
            return stage

    def _pointer(self, key: str) -> Path:
        (self.folder / "defaults").mkdir(parents=True, exist_ok=True)
        return self.folder / "defaults" / hashlib.sha256(key.encode(errors="replace")).hexdigest()[:32]

    def default(self, key: str = "default", scene: Scene | str | Path = "apartment", seed: int = 0) -> Stage:
        """The stage of a caller that names none, made on first use. `key` tells callers apart, as a thread id does."""
        pointer = self._pointer(key)
        with FileLock(pointer.with_suffix(".lock")):
            if not (pointer.is_file() and self._exists(stage_id := pointer.read_text("utf-8"))):
                self.make_default(stage := self.create(scene, seed), key)
                return stage
        return self.open(stage_id)

    def make_default(self, stage: Stage, key: str = "default") -> None:
        draft = self._pointer(key).with_suffix(f".{uuid4().hex}")
        draft.write_text(str(stage.id), "utf-8")
        draft.replace(self._pointer(key))

    def remove(self, stage_id: str) -> None:
        with self._lock:
            self._open.pop(stage_id, None)
        if self._exists(stage_id):
            shutil.rmtree(self.folder / stage_id, ignore_errors=True)
