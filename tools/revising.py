"""Performs a changed script, keeping an earlier take's frames up to the first keyframe that differs."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.errors import InputError
from ..controller.fsm import RETRIES
from ..controller.physics import Physics
from ..controller.scene.model import scene_model
from ..controller.scene.scene import Scene, load_scene
from ..controller.script import Keyframe, Script, check_names
from .ledger import Listener
from .report import Row, scene_digest
from .stage import Stage
from .take import NODES
from .tree import Node, packer_for

_SAME_PHYSICS = 1e-5  # the most that one replayed step may differ by, in any coordinate: more than things settle by
_AFRESH = "Perform the script without --from."


def revised(
    take: Path,
    script: Script,
    source: str = "script",
    scene: str | Path | None = None,
    seed: int | None = None,
    retries: int = RETRIES,
    listener: Listener | None = None,
    device: str = "cpu",
) -> Stage:
    """A stage on which the whole script has been performed. The scene and the seed default to the take's."""
    report, motion = _read(take)
    own = load_scene(take / "scene.yaml")
    if scene and load_scene(scene).digest != own.digest:
        raise InputError(f"{take} was performed in another scene than {scene}. Leave out --scene, or --from.")
    check_names(script.keyframes, own, source)
    stage = Stage(own, report["seed"] if seed is None else seed, retries, None, listener, device=device)
    if (take / NODES).is_file():
        nodes = packer_for(own).unpack((take / NODES).read_bytes(), list[Node], str(take / NODES))
        nodes = [_with_motion(node, motion) for node in nodes]
    else:
        nodes = _performed_again(take, own, report["seed"], retries)
    kept, rest = _unchanged(nodes, script.styled())
    end = kept[-1].end_frame if kept else 0
    if end and report["provenance"]["scene"] != scene_digest(scene_model(own)):
        _check_physics(take, own, kept, motion)
    parts = ((node.outcome.frames.qpos, node) for node in kept if node.outcome.frames)
    if not all(np.array_equal(qpos, motion["qpos"][node.first_frame + 1 : node.end_frame + 1]) for qpos, node in parts):
        raise InputError(
            f"{take} has no {NODES}, as it is from an earlier playact, and this one acts its keyframes "
            f"differently, so its frames can't be kept. {_AFRESH}"
        )
    stage.listener("notice", {"message": f"The first {end / FPS:.1f} s are kept from {take}."})
    stage.revise(kept, rest, (motion["qpos"][0], motion["qvel"][0]) if end else None)
    return stage


def _read(take: Path) -> tuple[Row, dict[str, Array]]:
    try:
        with np.load(take / "motion.npz") as motion:
            return json.loads((take / "report.json").read_bytes()), dict(motion)
    except (OSError, ValueError, EOFError, BadZipFile) as error:
        raise InputError(f"{take} is not a take's folder, or is damaged: {error}") from None


def _with_motion(node: Node, motion: dict[str, Array]) -> Node:
    if not (frames := node.outcome.frames):
        return node
    first, end = node.first_frame, node.first_frame + len(frames.grips)
    qpos, qvel = (motion[name][first + 1 : end + 1] for name in ("qpos", "qvel"))
    whole = frames._replace(ctrl=motion["ctrl"][first:end], qpos=qpos, qvel=qvel)
    return replace(node, outcome=replace(node.outcome, frames=whole))


def _performed_again(take: Path, scene: Scene, seed: int, retries: int) -> list[Node]:
    """The same version of playact, on the same machine, comes to the same nodes."""
    stage = Stage(scene, seed, retries)
    stage.perform(Script.load(take / "script.yaml").styled(), keep_going=True)
    return stage.nodes()


def _unchanged(nodes: Sequence[Node], keyframes: list[Keyframe]) -> tuple[list[Node], list[Keyframe]]:
    """The nodes to keep, and the keyframes that are left to perform."""
    asked = [index for index, keyframe in enumerate(keyframes) if not keyframe.inserted]
    kept: list[Node] = []
    transitions: list[Node] = []  # since the last keyframe that matched
    done = 0  # of the keyframes
    for node in nodes:
        old, new = node.outcome.keyframe, keyframes[asked[0]] if asked else None
        if old.inserted:
            transitions.append(node)
        elif old == new:
            kept, transitions, done = [*kept, *transitions, node], [], asked.pop(0) + 1
        elif node.outcome.success:
            written = keyframes[done : asked[0]] if asked else []
            same_way = new and (old.skill, old.object, old.hand) == (new.skill, new.object, new.hand)
            same_manner = new and (old.style, old.seed) == (new.style, new.seed)
            if same_way and (written == [step.outcome.keyframe for step in transitions] or same_manner):
                kept += transitions
            break
        # A failure that the script no longer has left no frames, and is passed over.
    return kept, keyframes[done:]


def _check_physics(take: Path, scene: Scene, nodes: Sequence[Node], motion: dict[str, Array]) -> None:
    """The model may differ in looks alone. Frames that it would not have produced can't be part of a new take."""
    model, world = scene_model(scene).simulated, np.array([0])
    physics = Physics([model])
    grips = [grip for node in nodes if node.outcome.frames for grip in node.outcome.frames.grips]
    same = (motion["qpos"].shape[1], motion["ctrl"].shape[1]) == (model.nq, model.nu)
    for frame, (grip, ctrl) in enumerate(zip(grips, motion["ctrl"])):
        if not same:
            break
        physics.qpos(0)[:], physics.qvel(0)[:] = motion["qpos"][frame], motion["qvel"][frame]
        physics.restore(0, physics.save(0))  # wakes what has moved
        physics.hold(0, grip)
        physics.step(world, ctrl[None])
        same = np.abs(physics.qpos(0) - motion["qpos"][frame + 1]).max() < _SAME_PHYSICS
    if not same:
        raise InputError(
            f"{take} was simulated with another body or scene than its scene.yaml now gives, so its frames can't "
            f"be kept. {_AFRESH}"
        )
