"""What was asked, what was done and why not: the account of a line of nodes."""

import hashlib
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..controller.body import FPS
from ..controller.devices import Device
from ..controller.motion.model import motion_model
from ..controller.scene.model import SceneModel
from ..controller.script import Keyframe
from ..controller.tracker import tracking_policy
from .tree import Node

FORMAT = 1
Row = dict[str, Any]


def _seconds(frame: int) -> float:
    return round(frame / FPS, 3)


def _skipped(keyframe: Keyframe) -> Row:
    given = {
        "skill": keyframe.skill,
        "object": keyframe.object,
        "style": keyframe.style,
        "caption": keyframe.caption,
        "intent": keyframe.intent,
        "to": list(keyframe.to) if isinstance(keyframe.to, tuple) else keyframe.to,
    }
    unknown = dict.fromkeys(("start", "reached", "end", "contact_error", "cause", "detail"))
    return {
        **given,
        "inserted": keyframe.inserted,
        "status": "skipped",
        "tries": 0,
        **unknown,
        "instead_of": keyframe.instead_of,
        "caption_followed": None,
        "phases": {},
    }


def row(node: Node) -> Row:
    outcome = node.outcome
    facts = _skipped(outcome.keyframe) | {
        "tries": outcome.tries,
        "start": _seconds(node.first_frame),
        "end": _seconds(node.end_frame),
    }
    if not (success := outcome.success):
        return facts | {"status": "failed", "cause": str(outcome.cause), "detail": outcome.detail}
    error = None if success.contact_error is None else round(success.contact_error, 4)
    reached = _seconds(node.first_frame + success.held.start)
    return facts | {
        "status": "done",
        "object": success.thing,
        "reached": reached,
        "contact_error": error,
        "detail": success.note,
        "intent": success.intent,
        "caption_followed": None if success.followed is None else bool(success.followed),
        "phases": {name: _seconds(node.first_frame + int(frame)) for name, frame in success.phases},
    }


@dataclass
class Account:
    """A keyframe that failed or was abandoned is owed, until a later `perform` does the same on some object."""

    rows: list[Row]
    replans: list[Row]
    script: list[Keyframe]  # what was done, and what is still owed
    owed: list[Keyframe]

    @classmethod
    def of(cls, nodes: list[Node]) -> "Account":
        rows, replans = [row(node) for node in nodes], []
        debts: list[tuple[Keyframe, Node, Row | None]] = []  # what, since when, and its replan if it is what failed
        for node, entry in zip(nodes, rows):
            keyframe = node.outcome.keyframe
            due = [debt for debt in debts if debt[1].call < node.call and debt[0].skill == keyframe.skill]
            meant = keyframe.instead_of or keyframe.object
            due.sort(key=lambda debt: (debt[0].object != meant, not debt[2], -debt[1].call))  # the last failure first
            if due and not keyframe.inserted:
                asked, _, replan = debts.pop(next(i for i, debt in enumerate(debts) if debt is due[0]))
                if asked.object and keyframe.object != asked.object:
                    entry["instead_of"] = entry["instead_of"] or asked.object
                if replan:
                    replan["substitute"] = entry["object"] if node.outcome.success else None
            if not node.outcome.success:
                replan = {key: entry[key] for key in ("skill", "object", "cause", "detail")}
                replan |= {"at": entry["start"], "alternatives": list(node.outcome.alternatives), "substitute": None}
                if nodes[-1].call > node.call:
                    replans.append(replan)
                debts.append((keyframe, node, replan))
                # The rest of a second plan repeats the rest of the first, which is owed already.
                earlier = [debt[0].skill for debt in debts if debt[1].call < node.call]
                for later in node.outcome.abandoned:
                    if later.skill in earlier:
                        earlier.remove(later.skill)
                    else:
                        debts.append((later, node, None))
        unresolved = {node.id for _, node, replan in debts if replan}
        skipped = [keyframe for keyframe, _, replan in debts if not replan]
        kept = [node.outcome.keyframe for node in nodes if node.outcome.success or node.id in unresolved]
        return cls([*rows, *map(_skipped, skipped)], replans, kept + skipped, [debt[0] for debt in debts])

    def status(self, unperformable: list[str]) -> str:
        if not any(entry["status"] == "done" and not entry["inserted"] for entry in self.rows):
            return "failed"
        return "partial" if self.owed or unperformable else "completed"


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


@lru_cache(maxsize=4)
def scene_digest(model: SceneModel) -> str:
    return _digest(model.xml.encode(), *model.assets.values())


def provenance(model: SceneModel, director: str | None, device: Device, nodes: Sequence[Node]) -> Row:
    own = {skill.facts.id: skill.path for node in nodes if (skill := node.outcome.keyframe.own)}
    return {
        "versions": {"python": platform.python_version(), **_versions(bool(device.warp))},
        "platform": f"{platform.system()} {platform.machine()}",
        "device": device.name,
        "director": director,
        "weights": _weights(motion_model().path, tracking_policy().path)
        | {name: _digest(own[name].read_bytes()) for name in sorted(own)},
        "scene": scene_digest(model),
    }


@cache
def _versions(warp: bool) -> dict[str, str]:
    return {name: version(name) for name in ("playact", "mujoco", "numpy", *["mujoco-warp"] * warp)}


@cache
def _weights(*paths: Path) -> dict[str, str]:
    """A process loads them once."""
    return {path.stem: _digest(path.read_bytes()) for path in paths}
