"""Chooses an export's format and place, and has the file appear whole or not at all."""

import os
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...controller.errors import InputError, unknown

if TYPE_CHECKING:
    from .recording import Recording

Progress = Callable[[int, int], None]  # hears how many frames are drawn, and how many there are
_SMALLEST_SIDE, _LARGEST_SIDE = 64, 3840  # of a picture [pixels]


class Format(NamedTuple):
    suffix: str
    module: str  # which has a function write_<format>. Each is imported only when it is needed.
    fps: float | None = None  # None: the take's own
    most_fps: float = 240
    size: tuple[int, int] | None = None  # None: it holds no pictures


FORMATS = {
    "bvh": Format(".bvh", ".bvh"),
    "glb": Format(".glb", ".glb"),
    "npz": Format(".npz", ".arrays"),
    "amass": Format(".npz", ".arrays"),
    "mp4": Format(".mp4", ".video", size=(640, 480)),
    "gif": Format(".gif", ".video", fps=15, most_fps=50, size=(480, 360)),  # browsers slow a faster GIF down
}


@dataclass(frozen=True)
class Options:
    scene: bool
    captions: bool
    size: tuple[int, int]
    progress: Progress


def export(
    take: "str | Path | Recording",
    to: str | None = None,
    out: str | Path | None = None,
    *,
    fps: float | None = None,
    scene: bool = True,
    captions: bool = False,
    size: tuple[int, int] | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Writes a take's folder as one file, and returns its path.

    `to` defaults to the suffix of `out`, and `out` to an unused name beside the take.
    """
    from .recording import Recording

    name = (to or Path(out or "").suffix).lower().lstrip(".")
    if name not in FORMATS:
        raise InputError(unknown("format", name, FORMATS) if name else f"Name a format: {', '.join(FORMATS)}.")
    kind = FORMATS[name]
    check_options(name, fps, captions, size)
    recording, folder = (
        (take, Path("take")) if isinstance(take, Recording) else (Recording.read(Path(take)), Path(take))
    )
    path = Path(out) if out else _unused(folder.resolve(), name)
    _check_destination(path, name, overwrite)
    options = Options(scene, captions, size or kind.size or (0, 0), progress or (lambda *_: None))
    draft = path.resolve().with_name(f".{path.name[:50]}.{uuid.uuid4().hex[:8]}.draft")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        write = getattr(import_module(kind.module, __package__), f"write_{name}")
        write(recording.resampled(fps or kind.fps or recording.fps), draft, options)
        _check_destination(path, name, overwrite)
        os.replace(draft, path.resolve())
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror or error}.") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()
    return path


def check_options(name: str, fps: float | None, captions: bool, size: tuple[int, int] | None) -> None:
    kind = FORMATS[name]
    if fps is not None and not 1 <= fps <= kind.most_fps:
        raise InputError(f"The frame rate of {name} can be from 1 to {kind.most_fps:g} a second, not {fps:g}.")
    if (captions or size) and not kind.size:
        raise InputError(f"Captions and a size are for mp4 and gif. {name} holds no pictures.")
    if size and not all(_SMALLEST_SIDE <= side <= _LARGEST_SIDE and side % 2 == 0 for side in size):
        raise InputError(f"A picture's sides are even numbers of pixels, from {_SMALLEST_SIDE} to {_LARGEST_SIDE}.")


def file_name(stem: str, to: str, number: int = 1) -> str:
    return stem + "-amass" * (to == "amass") + f"-{number}" * (number > 1) + FORMATS[to].suffix


def _unused(folder: Path, name: str) -> Path:
    paths = (folder.with_name(file_name(folder.name, name, number)) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _check_destination(path: Path, name: str, overwrite: bool) -> None:
    suffix = FORMATS[name].suffix
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file, such as {path / f'take{suffix}'}.")
    if path.suffix.lower() != suffix:
        raise InputError(f"{path}: for {name}, the name should end in {suffix}, or other programs won't open it.")
    if path.resolve().name == "motion.npz" and path.resolve().with_name("model.xml").exists():
        raise InputError(f"{path} is part of a take, so it is left alone. Choose another name.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or replace it with --overwrite.")
