"""A take: a folder, complete in itself, that appears whole or not at all."""

import json
import re
import shutil
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.devices import Device
from ..controller.documents import to_yaml
from ..controller.errors import InputError
from ..controller.physics import Grip
from ..controller.scene.model import scene_model
from ..controller.scene.scene import Scene
from .preview import preview_html
from .report import FORMAT, Account, provenance
from .tree import Node, packer_for

NODES, TRANSCRIPT = "nodes.safetensors", "transcript.jsonl"
_FILES = {
    NODES,
    TRANSCRIPT,
    "report.json",
    "script.yaml",
    "scene.yaml",
    "model.xml",
    "motion.npz",
    "preview.html",
    "meshes",
}
_LITTER = {".DS_Store", "Thumbs.db"}  # of file managers


@dataclass(frozen=True)
class Take:
    scene: Scene
    script: dict[str, Any]
    report: dict[str, Any]
    qpos: Array
    qvel: Array
    ctrl: Array
    grips: list[Grip | None]
    nodes: Sequence[Node] = ()  # what is needed to go on from each keyframe

    @classmethod
    def of(
        cls,
        scene: Scene,
        opening: tuple[Array, Array],  # qpos and qvel
        nodes: list[Node],
        seed: int,
        story: str | None,
        director: str | None,
        unperformable: list[str],
        device: Device,
    ) -> "Take":
        model, account = scene_model(scene), Account.of(nodes)
        frames = [node.outcome.frames for node in nodes if node.outcome.frames]
        qpos = np.concatenate([opening[0][None], *(part.qpos for part in frames)])
        qvel = np.concatenate([opening[1][None], *(part.qvel for part in frames)])
        ctrl = np.concatenate([np.zeros((0, model.simulated.nu)), *(part.ctrl for part in frames)])
        report = {
            "format": FORMAT,
            "status": account.status(unperformable),
            "story": story,
            "seed": seed,
            "sim_seconds": round(len(ctrl) / FPS, 3),
            "wall_seconds": round(sum(node.wall_seconds for node in nodes), 3),
            "unperformable": unperformable,
            "replans": account.replans,
            "provenance": provenance(model, director, device, nodes),
            "keyframes": account.rows,
        }
        script = ({"summary": story} if story else {}) | {"keyframes": [k.plain() for k in account.script]}
        return cls(scene, script, report, qpos, qvel, ctrl, [grip for part in frames for grip in part.grips], nodes)

    def motion(self) -> dict[str, Any]:
        """What motion.npz holds."""
        arrays = {"fps": np.float64(FPS), "qpos": self.qpos, "qvel": self.qvel, "ctrl": self.ctrl}
        if any(self.grips):
            unused = scene_model(self.scene).simulated.eq_data
            active, data = np.zeros((len(self.ctrl), len(unused)), bool), np.tile(unused, (len(self.ctrl), 1, 1))
            for frame, grip in enumerate(self.grips):
                if grip:
                    active[frame, grip.weld], data[frame, grip.weld] = True, grip.data
            arrays |= {"eq_active": active, "eq_data": data}
        return arrays

    def files(self, preview: bool) -> dict[str, bytes]:
        """All but the `scene_files`."""
        np.savez(motion := BytesIO(), **self.motion())
        files = {
            "report.json": (json.dumps(self.report, indent=2, ensure_ascii=False) + "\n").encode(),
            "script.yaml": to_yaml(self.script).encode(),
            "motion.npz": motion.getvalue(),
            NODES: packer_for(self.scene).pack([_without_motion(node) for node in self.nodes]),
        }
        return files | ({"preview.html": preview_html(self.scene, self.qpos, self.report).encode()} if preview else {})

    def write(self, folder: Path, overwrite: bool = False, preview: bool = True, transcript: bytes = b"") -> None:
        check_destination(folder, overwrite)
        folder, files = folder.resolve(), self.files(preview) | scene_files(self.scene)
        draft, old = (folder.with_name(f".{folder.name[:50]}.{uuid.uuid4().hex[:8]}.{end}") for end in ("draft", "old"))
        try:
            write_files(draft, files | ({TRANSCRIPT: transcript} if transcript else {}))
            check_destination(folder, overwrite)
            if folder.exists():
                folder.rename(old)
            draft.rename(folder)
            shutil.rmtree(old, ignore_errors=True)
        except OSError as error:
            raise InputError(f"{folder}: the take could not be written: {error.strerror}.") from None
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
            shutil.rmtree(draft, ignore_errors=True)


def scene_files(scene: Scene) -> dict[str, bytes]:
    """What all takes in one scene have in common."""
    return {"model.xml": scene_model(scene).xml.encode(), **scene.files()}


def route_of(nodes: Sequence[Node]) -> Array:
    """Of the pelvis over the floor, (frames, 2) [m]."""
    return np.concatenate([np.zeros((0, 2)), *(n.outcome.frames.qpos[:, :2] for n in nodes if n.outcome.frames)])


def _without_motion(node: Node) -> Node:
    """Its rows of motion.npz need not be written twice."""
    if not (frames := node.outcome.frames):
        return node
    bare = frames._replace(ctrl=frames.ctrl[:0], qpos=frames.qpos[:0], qvel=frames.qvel[:0])
    return replace(node, outcome=replace(node.outcome, frames=bare))


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def check_destination(folder: Path, overwrite: bool) -> None:
    """Only an earlier take is ever replaced, and only when asked."""
    if blocking := next((path for path in (folder, *folder.parents) if path.exists() and not path.is_dir()), None):
        raise InputError(f"{blocking} is a file, and a take is a folder. Choose another place for it.")
    if folder.resolve() == Path.cwd():
        raise InputError(f"A take needs a folder of its own, not the current one. Try {folder / 'take'}.")
    names = {path.name for path in folder.iterdir()} - _LITTER if folder.exists() else set()
    if names and (names - _FILES or "motion.npz" not in names):
        stranger = min(names - _FILES or names)
        raise InputError(
            f"{folder} holds {stranger}, which is not part of a take, so it is left alone. Choose another folder."
        )
    if names and not overwrite:
        raise InputError(f"{folder} already holds a take. Choose another folder, or replace it with --overwrite.")


def fresh_folder(title: str, suffix: str = "") -> Path:
    """An unused name under takes/."""
    stem = "-".join(re.findall(r"[^\W_]+", title.lower())[:6])[:60] or "take"
    names = (Path("takes", (stem if number == 1 else f"{stem}-{number}") + suffix) for number in count(1))
    return next(path for path in names if not path.exists())
