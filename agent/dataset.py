"""A dataset's folder. A take appears in it whole, with its entry, so what is there is what has been done."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from ..controller.errors import InputError
from .jobs import Job, Jobs, Splits
from .tasks import Files, Made, SceneFiles

Row = dict[str, Any]
FORMAT = 1
RECORD, ENTRY, MANIFEST, CHECKSUMS, CARD = (
    "dataset.json",
    "entry.json",
    "manifest.jsonl",
    "checksums.sha256",
    "README.md",
)
USABLE = ("completed", "partial")  # the statuses of takes that have motion
_WORK = ".batch"  # the lock, and drafts
_MAY_CHANGE = {"themes", "scenes", "count", "credits"}  # so long as the takes that are there stay those of their jobs
_LABELS = ("skill", "object", "style", "caption", "caption_followed", "intent", "inserted", "start", "reached", "end")
_LONGEST_NAME = 60


def _line(document: Any, indent: int | None = None) -> bytes:
    return (json.dumps(document, indent=indent) + "\n").encode()


def _sums(files: Files) -> Row:
    return {name: {"bytes": len(data), "sha256": sha256(data).hexdigest()} for name, data in sorted(files.items())}


def _intact(folder: Path, files: Row) -> bool:
    """By size, which tells what a power cut or a stray delete has done without reading it all."""
    return all(
        os.path.isfile(folder / name) and (folder / name).stat().st_size == f["bytes"] for name, f in files.items()
    )


class Dataset:
    """One batch at a time has it open."""

    def __init__(self, folder: Path, jobs: Jobs, model: str | None) -> None:
        self.folder, self.jobs, self._work = folder, jobs, folder / _WORK
        self._asked = jobs.model_dump(mode="json", exclude=_MAY_CHANGE) | {"model": model}
        self.scenes: dict[str, Row] = {}  # by folder name: the digest, split and files
        self.names: dict[str, str] = {}  # the folder name for each of the jobs' scenes, by its `_key`
        self._folders = _folder_names(jobs.scenes)
        self.errors: dict[int, Row] = {}  # the entries of the jobs that gave no take this time

    def __enter__(self) -> Self:
        others = {path.name for path in self.folder.iterdir()} - {_WORK, ".DS_Store"} if self.folder.exists() else set()
        if others and RECORD not in others:
            raise InputError(f"{self.folder} holds {min(others)}, and is no dataset. Choose another folder with --out.")
        self._work.mkdir(parents=True, exist_ok=True)
        with ExitStack() as opening:
            try:
                opening.enter_context(FileLock(self._work / "lock", timeout=0))
            except Timeout:
                raise InputError(
                    f"Another batch is writing {self.folder}. Wait for it, or choose another --out."
                ) from None
            if (self.folder / RECORD).exists():
                self._resume()
            self._held = opening.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def _resume(self) -> None:
        try:
            record = json.loads((self.folder / RECORD).read_bytes())
            newer, asked = record["format"] > FORMAT, dict(record["jobs"])
            self.scenes, self.names = record["scenes"], record["names"]
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self.folder / RECORD} is damaged, or not playact's. Choose another --out.") from None
        if newer:
            raise InputError(f"{self.folder} was written by a newer playact. Upgrade to add to it.")
        changed = [key for key, value in self._asked.items() if asked.get(key) != value]
        for entry in self.entries():
            about = self._about(self.jobs.job(int(entry["id"])))
            if differing := changed or [f"{key}s" for key in ("theme", "scene") if entry[key] != about[key]]:
                raise InputError(
                    f"{self.folder} is the dataset of other jobs: take {entry['id']} would differ in "
                    f"{' and '.join(differing)}. Choose another folder with --out."
                )
        if changed:  # and there is no take yet
            self.scenes, self.names = {}, {}
            shutil.rmtree(self.folder / "scenes", ignore_errors=True)

    def _replace(self, name: str, content: bytes) -> None:
        with (draft := self._work / "file").open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / name)

    def _place(self, folder: Path, files: Files, shared: Path | None = None) -> None:
        """With links to all that is in `shared`. What stood there is damaged, and goes."""
        shutil.rmtree(draft := self._work / "draft", ignore_errors=True)
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        for path in shared.iterdir() if shared else ():
            try:
                (draft / path.name).symlink_to(os.path.relpath(path, folder), path.is_dir())
            except OSError:  # Windows allows links only in developer mode
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, draft / path.name)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(exist_ok=True)
        draft.rename(folder)

    def save(self) -> None:
        record = {"format": FORMAT, "jobs": self._asked, "scenes": self.scenes, "names": self.names}
        self._replace(RECORD, _line(record, 1))

    def name_of(self, source: str) -> str | None:
        return self.names.get(_key(source))

    def has_scene(self, source: str) -> bool:
        name = self.name_of(source)
        return name is not None and _intact(self.folder / "scenes" / name, self.scenes[name]["files"])

    def add_scene(self, source: str, scene: SceneFiles) -> None:
        """Sources with the same content become one scene, so that none is in two splits."""
        if (known := self.name_of(source)) and self.scenes[known]["digest"] != scene.digest:
            raise InputError(f"{source} has changed since {self.folder} was begun. Choose another folder with --out.")
        if not (name := next((name for name, one in self.scenes.items() if one["digest"] == scene.digest), None)):
            name = self._folders[source]
            while name in self.scenes:  # of a scene that the jobs file named before
                name += "_"
            if not self.scenes:
                self.save()  # before anything else is in the folder
            self.scenes[name] = {"digest": scene.digest, "split": None, "files": None}
        if not ((files := self.scenes[name]["files"]) and _intact(self.folder / "scenes" / name, files)):
            self._place(self.folder / "scenes" / name, scene.files)
            self.scenes[name]["files"] = _sums(scene.files)
        self.names[_key(source)] = name

    def split(self) -> None:
        """Gives each new scene its split, in an order that only the seed and the scenes' content decide."""
        earlier = [scene["split"] for scene in self.scenes.values() if scene["split"]]
        new = [scene for scene in self.scenes.values() if not scene["split"]]
        for scene in sorted(new, key=lambda scene: sha256(f"{self.jobs.seed} {scene['digest']}".encode()).digest()):
            scene["split"] = self.jobs.splits.next_after(earlier)
            earlier.append(scene["split"])
        self.save()

    def _about(self, job: Job) -> Row:
        name = self.name_of(job.scene)
        where = {"scene": name, "split": name and self.scenes[name]["split"]}
        return {"id": job.id, "theme": job.theme, **where, "seed": job.seed}

    def add_take(self, job: Job, made: Made) -> Row:
        report, rows = made.report, made.report["keyframes"]
        entry = self._about(job) | {
            "status": report["status"],
            "error": None,
            "folder": f"takes/{job.id}",
            "seconds": report["sim_seconds"],
            "story": report["story"],
            "labels": [{key: row[key] for key in _LABELS} for row in rows if row["status"] == "done"],
            "failures": [{key: row[key] for key in ("skill", "object", "cause")} for row in rows if row["cause"]],
            "retries": sum(max(row["tries"] - 1, 0) for row in rows),
            "unperformable": report["unperformable"],
            "provenance": report["provenance"],
            "files": _sums(made.files),
        }
        files = made.files | {ENTRY: _line(entry)}
        self._place(self.folder / entry["folder"], files, self.folder / "scenes" / entry["scene"])
        return self._noted(entry)

    def add_error(self, job: Job, message: str) -> Row:
        self.errors[job.number] = self._about(job) | {"status": "error", "error": message, "folder": None, "seconds": 0}
        return self._noted(self.errors[job.number])

    def _noted(self, entry: Row) -> Row:
        """For whoever reads the manifest meanwhile. `write_lists` puts it in order."""
        with (self.folder / MANIFEST).open("ab") as manifest:
            manifest.write(_line(entry))
        return entry

    def entries(self) -> Iterator[Row]:
        """Of the takes that are whole, and of the errors, in order."""
        numbers = {int(path.name) for path in self.folder.glob("takes/*") if path.name.isdecimal()}
        for number in sorted(numbers | set(self.errors)):
            entry, folder = self.errors.get(number), self.folder / "takes" / self.jobs.job(number).id
            with suppress(OSError, ValueError):
                stored = json.loads((folder / ENTRY).read_bytes())
                entry = stored if _intact(folder, stored["files"]) else entry
            if entry:
                yield entry

    def write_lists(self) -> Iterator[Row]:
        """Writes the manifest, the checksums and the splits afresh, and passes each entry on."""
        lists = {split: f"splits/{split}.txt" for split in Splits.model_fields}
        drafts = {name: self._work / Path(name).name for name in (MANIFEST, CHECKSUMS, *lists.values())}
        with ExitStack() as writing:
            files = {name: writing.enter_context(draft.open("wb")) for name, draft in drafts.items()}
            for name, scene in sorted(self.scenes.items()):
                files[CHECKSUMS].write(_checksums(f"scenes/{name}", scene["files"]))
            for entry in self.entries():
                files[MANIFEST].write(_line(entry))
                if entry["folder"]:
                    files[CHECKSUMS].write(_checksums(entry["folder"], entry["files"] | _sums({ENTRY: _line(entry)})))
                if entry["status"] in USABLE:
                    files[lists[entry["split"]]].write(f"{entry['id']}\n".encode())
                yield entry
        (self.folder / "splits").mkdir(exist_ok=True)
        for name, draft in drafts.items():
            draft.replace(self.folder / name)

    def write_card(self, text: str) -> None:
        self._replace(CARD, text.encode(errors="replace"))


def _checksums(folder: str, files: Mapping[str, Row]) -> bytes:
    return "".join(f"{facts['sha256']}  {folder}/{name}\n" for name, facts in files.items()).encode()


def _key(source: str) -> str:
    """A dataset is shared, and this machine's paths aren't."""
    return sha256(source.encode(errors="replace")).hexdigest()[:16]


def _folder_names(sources: list[str]) -> dict[str, str]:
    """Safe on any disk, also one that ignores case."""
    names, seen = {}, Counter[str]()
    for source in sources:
        file, _, level = source.rpartition("/")[2].partition("#")
        letters = (letter if letter.isalnum() else " " for letter in f"{Path(file).stem} {level}".casefold())
        stem = "_".join("".join(letters).split())[:_LONGEST_NAME] or "scene"
        seen[stem] += 1
        names[source] = stem + f"-{seen[stem]}" * (seen[stem] > 1)
    return names
