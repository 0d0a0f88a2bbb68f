"""The one folder in which a model may name files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..controller import scene as scenes
from ..controller.errors import InputError, unknown

if TYPE_CHECKING:
    from ..controller.scene.scene import Scene


def built_in_scenes() -> dict[str, Path]:
    """Found without loading the simulator."""
    return {path.stem: path for path in sorted(Path(scenes.__file__).with_name("builtin").glob("*.yaml"))}


def _claimed(folder: Path) -> bool:
    with suppress(FileExistsError):
        folder.mkdir()
        return True
    return False


class Workspace:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).resolve()
        if not self.folder.is_dir():
            raise InputError(f"The workspace {folder} is not a folder.")

    def inside(self, name: str) -> Path:
        """With links followed, so that none leads out."""
        try:
            path = Path(os.path.realpath(self.folder / os.path.expanduser(name.replace("\\", "/"))))
        except ValueError:
            raise InputError("That is not a usable path: it holds a character that no file's name can.") from None
        if not path.is_relative_to(self.folder):
            raise InputError(f'"{name}" is outside the workspace, {self.folder}. Give a path within it.')
        return path

    def scene(self, name: str) -> "Scene":
        from ..controller.scene.scene import load_scene

        built_in, path = built_in_scenes(), self.inside(name)
        if name.lower() in built_in and not path.is_file():
            return load_scene(built_in[name.lower()])
        within = path.relative_to(self.folder).as_posix().split("#")  # FILE#LEVEL, where either may have a # of its own
        if not any([self.inside("#".join(within[: end + 1])).exists() for end in range(len(within))]):
            files = sorted(file.name for file in self.folder.glob("*.y*ml"))
            raise InputError(unknown("scene", name, [*built_in, *files]))
        return load_scene(path, within=self.folder)

    @contextmanager
    def new_folder(self, name: str, title: str | None) -> Iterator[Path]:
        """An empty one, which no other caller gets. A name in use gains a number, so a model can replace nothing."""
        from .take import fresh_folder

        wanted = self.inside(name or f"takes/{fresh_folder(title or 'take').name}")
        wanted = self.inside("take") if wanted == self.folder else wanted
        wanted.parent.mkdir(parents=True, exist_ok=True)
        folder = next(filter(_claimed, (wanted.with_name(wanted.name + (f"-{n}" if n > 1 else "")) for n in count(1))))
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
