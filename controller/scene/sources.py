"""The files that a scene is read from: within limits of size, and never outside their folder or archive."""

import json
import os
import posixpath
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile

from defusedxml import DefusedXmlException, ElementTree

from ..errors import InputError
from .cache import Entry, digest, remembered

MAX_BYTES = 500_000_000  # of a file, and of all that is unpacked from an archive
MAX_XML_BYTES = 50_000_000  # of a layout


_workspace: ContextVar[Path | None] = ContextVar("workspace", default=None)


@contextmanager
def confined(folder: Path | None) -> Iterator[None]:
    """Meanwhile, no file outside this folder is read, or looked for."""
    token = _workspace.set(folder and folder.resolve())
    try:
        yield
    finally:
        _workspace.reset(token)


def _allowed(path: Path) -> bool:
    return not (workspace := _workspace.get()) or Path(os.path.realpath(path)).is_relative_to(workspace)


def permitted(path: Path) -> Path:
    if "\0" in str(path) or not _allowed(path):
        raise InputError(f"{path} is outside the workspace.")
    return path


@dataclass
class Sources:
    """Notes what is read, so that a cached result can be checked against it."""

    seen: dict[str, str | None] = field(default_factory=dict)  # a hash for each path; None if nothing was there

    def read(self, path: Path, trusted: bool = False) -> bytes | None:
        """None if there is no such file. A `trusted` path is of our own making, and may be outside the workspace."""
        data = None
        if os.path.isfile(path if trusted else permitted(path)):
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
            try:
                data = path.read_bytes()
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}.") from None
        self.seen[os.path.abspath(path)] = None if data is None else digest(data)
        return data

    def find(self, paths: Iterable[Path], trusted: bool = False) -> tuple[Path, bytes] | None:
        """The first of the usual places that holds something."""
        allowed = (path for path in paths if trusted or _allowed(path))
        return next(((path, data) for path in allowed if (data := self.read(path, trusted))), None)

    def within(self, folder: Path) -> "Reader":
        """Reads what a file in this folder names."""
        return lambda name: self.read(folder / inside(name))


Reader = Callable[[str], bytes | None]


def derived(key: tuple, work: Callable[[Sources], Entry]) -> Entry:
    """What `work` makes of some files, cached for as long as all that it read or looked for stays the same."""

    def noted() -> Entry:
        facts, arrays = work(sources := Sources())
        return Entry([sources.seen, facts], arrays)

    def unchanged(entry: Entry) -> bool:
        sources = Sources()
        for path in entry.facts[0]:
            sources.read(Path(path), trusted=True)
        return sources.seen == entry.facts[0]

    (_, facts), arrays = remembered((_workspace.get(), *key), noted, unchanged)
    return Entry(facts, arrays)


def inside(name: str) -> str:
    """A path that a file names, refused if it leads out of that file's folder or archive."""
    path = posixpath.normpath(name.replace("\\", "/"))
    if path.startswith("/") or ".." in PurePosixPath(path).parts or ":" in path or "\0" in path:
        raise InputError(f'it names "{name}", which is outside its own folder or archive. Only files inside are read.')
    return path


class Archive:
    """A zip file."""

    def __init__(self, data: bytes, outer: "Archive | None" = None) -> None:
        self.outermost, self.unpacked = outer.outermost if outer else self, 0
        try:
            self.zip = ZipFile(BytesIO(data))
        except (BadZipFile, NotImplementedError, ValueError):
            raise InputError("it is not a zip archive, or it is cut short.") from None
        self.names = set(self.zip.namelist())

    def read(self, name: str) -> bytes | None:
        if (name := inside(name)) not in self.names:
            return None
        self.outermost.unpacked += (size := self.zip.getinfo(name).file_size)
        if self.outermost.unpacked > MAX_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_BYTES // 10**6} MB.")
        try:
            with self.zip.open(name) as member:
                return member.read(size + 1)  # no more than it declares
        except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as error:
            raise InputError(f"{name} in it can't be unpacked: {error}.") from None


def parse_xml(data: bytes, limit: int = MAX_XML_BYTES) -> Element:
    if len(data) > limit:
        raise InputError(f"its XML is larger than the limit of {limit // 10**6} MB.")
    try:
        return ElementTree.fromstring(data)
    except DefusedXmlException:
        raise InputError("its XML declares entities, which are not read.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"not valid XML, or cut short: {error}.") from None


def parse_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON, or cut short: {error.msg}, line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise InputError("can't be read as JSON.") from None


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Says where bad input is. In a layout, a missing or mistyped field is bad input too."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except KeyError as error:
        raise InputError(f"{place}: {error} is missing.") from None
    except RecursionError:
        raise InputError(f"{place}: nested too deeply.") from None
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise InputError(f"{place}: a value is not what the format prescribes ({error}).") from None
