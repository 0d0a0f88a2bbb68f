"""One scene, one character and one take."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..controller.body import FPS
from ..controller.errors import InputError
from ..controller.fsm import RETRIES, Outcome, Worlds
from ..controller.scene.model import scene_model
from ..controller.scene.scene import Scene, load_scene
from ..controller.script import Keyframe, Script, check_names, with_transitions
from ..controller.situation import Situation
from .composing import joined, obstacle
from .describing import degrees, describe
from .library import Library, shipped_library
from .report import FORMAT, Account, Node, Row, provenance, row
from .take import Take

Keyframes = Iterable[Keyframe | Mapping[str, Any]]
Listener = Callable[[str, Row], None]  # hears "start" with a keyframe, and "end" with its row of the report


class Stage:
    """Performs keyframes, each from where the last one ended, and keeps the motion.

    A skill that fails is a result. Bad input raises `InputError`, and leaves the stage as it was.
    """

    def __init__(
        self,
        scene: Scene | str | Path = "apartment",
        seed: int = 0,
        retries: int = RETRIES,
        library: Library | None = None,
        listener: Listener | None = None,
    ) -> None:
        self.scene = scene if isinstance(scene, Scene) else load_scene(scene)
        self.seed, self.retries, self._library = seed, retries, library
        self.listener = listener or (lambda *_: None)
        self.plan: Script | None = None  # composed, and not yet performed
        self.story: str | None = None
        self.director: str | None = None
        self.unperformable: list[str] = []  # what was asked for that no skill can do
        self._opening, self._worlds = Situation.opening(self.scene), Worlds([self.scene])
        self._node: Node | None = None
        self._nodes = self.performances = 0
        self._answered: dict[str, Row] = {}

    @property
    def library(self) -> Library:
        return self._library or shipped_library()

    @property
    def situation(self) -> Situation:
        return self._node.outcome.after if self._node else self._opening

    def _line(self) -> list[Node]:
        return self._node.line() if self._node else []

    def describe_scene(self, secrets: bool = False) -> Row:
        """The objects, and the skills that can be performed on each. `secrets` lists hidden objects too."""
        return describe(self.situation, secrets)

    def get_state(self) -> Row:
        situation = self.situation
        return {
            "at": situation.stance[:2].round(2).tolist(),
            "facing": degrees(situation.stance[2]),
            "room": self.scene.room_of(situation.stance),
            "posture": str(situation.posture),
            "on": situation.resting_on,
            "holding": situation.held.thing if situation.held else None,
            "seconds": round(self._node.end_frame / FPS, 2) if self._node else 0.0,
        }

    def _asked(self, keyframes: Keyframes, source: str) -> list[Keyframe]:
        """Checked and styled. Transitions that were inserted before are left out, to be worked out afresh."""
        styled = Script.parse({"keyframes": list(keyframes)}, source).styled()
        check_names(styled, self.scene, source)
        return [keyframe for keyframe in styled if not keyframe.inserted]

    def check_script(self, keyframes: Keyframes) -> list[Row]:
        """The keyframes that planning expects to fail, and why. Nothing moves."""
        wanted = dict.fromkeys(
            Keyframe(skill=k.skill, object=k.object, to=k.to) for k in self._asked(keyframes, "script")
        )
        failures = ((keyframe, obstacle(self.situation, keyframe)) for keyframe in wanted)
        return [
            {**keyframe.plain(), "cause": str(why.cause), "detail": why.detail} for keyframe, why in failures if why
        ]

    def compose_script(
        self, parts: Iterable[str | Keyframe | Mapping[str, Any]], summary: str | None = None, avoid: Sequence[str] = ()
    ) -> Script:
        """Joins library scripts, named by id, and keyframes into the plan. `avoid` applies to the library scripts."""
        pieces = [
            self.library[part] if isinstance(part, str) else Keyframe.parse(part, f"part {number}")
            for number, part in enumerate(parts, 1)
        ]
        if not (keyframes := joined(pieces, self.situation, avoid)):
            raise InputError("Nothing is left of these parts in this scene. Choose others.")
        complete = with_transitions(
            self._asked(keyframes, "plan"), self.scene, self.situation.posture, self.situation.resting_on
        )
        self.plan = Script.parse({"summary": summary, "keyframes": complete}, "plan")
        self.story = summary or self.story
        return self.plan

    def perform(self, keyframes: Keyframes, keep_going: bool = False, call_id: str | None = None) -> Row:
        """Acts keyframes in order. Stops at the first that fails, unless `keep_going`.

        A call that repeats an earlier `call_id` gets the earlier answer, and performs nothing.
        """
        if call_id and call_id in self._answered:
            return self._answered[call_id]
        asked, rows, failure, began = self._asked(keyframes, "script"), [], None, time.perf_counter()
        self.performances += 1

        def keep(outcome: Outcome) -> None:
            nonlocal began, failure
            self._nodes += 1
            first, seconds = self._node.end_frame if self._node else 0, time.perf_counter() - began
            self._node = Node(self._nodes, self._node, outcome, first, seconds, self.performances)
            rows.append(row(self._node))
            if not outcome.success:
                failure = {key: rows[-1][key] for key in ("skill", "object", "cause", "detail")} | {
                    "alternatives": list(outcome.alternatives),
                    "keyframe": outcome.keyframe.plain(),
                    "remaining": [keyframe.plain() for keyframe in outcome.abandoned],
                }
            self.listener("end", rows[-1])
            began = time.perf_counter()

        def announce(keyframe: Keyframe) -> None:
            self.listener("start", keyframe.plain())

        self._worlds.run(
            [self._worlds.perform(0, self.situation, asked, self.seed, self.retries, keep_going, announce, keep)]
        )
        self.plan = None
        result = {
            "status": "failed" if failure else "done",
            "keyframes": rows,
            "failure": failure,
            "state": self.get_state(),
        }
        if call_id:
            self._answered[call_id] = result
        return result

    def has_answered(self, call_id: str | None) -> bool:
        return call_id in self._answered

    def rewind(self, keyframes: int = 1) -> Row:
        """Takes back the last keyframes, with the transitions that were inserted for them."""
        for _ in range(keyframes):
            self._node = self._node and self._node.parent
            while self._node and self._node.outcome.keyframe.inserted:
                self._node = self._node.parent
            if not self._node:
                break
        return self.get_state()

    def take(self) -> Take:
        nodes, model = self._line(), scene_model(self.scene)
        account, frames = Account.of(nodes), [node.outcome.frames for node in nodes if node.outcome.frames]
        self._worlds.physics.restore(0, self._opening.state)
        qpos = np.concatenate([self._worlds.physics.qpos(0)[None], *(part.qpos for part in frames)])
        qvel = np.concatenate([self._worlds.physics.qvel(0)[None], *(part.qvel for part in frames)])
        ctrl = np.concatenate([np.zeros((0, model.compiled.nu)), *(part.ctrl for part in frames)])
        grips = [grip for part in frames for grip in part.grips]
        complete = not account.owed and not self.unperformable
        report = {
            "format": FORMAT,
            "status": "failed" if not account.anything_done else "completed" if complete else "partial",
            "story": self.story,
            "seed": self.seed,
            "sim_seconds": round(len(ctrl) / FPS, 3),
            "wall_seconds": round(sum(node.wall_seconds for node in nodes), 3),
            "unperformable": self.unperformable,
            "replans": account.replans,
            "provenance": provenance(model, self.director),
            "keyframes": account.rows,
        }
        script = {"summary": self.story} if self.story else {}
        return Take(
            self.scene, script | {"keyframes": [k.plain() for k in account.script]}, report, qpos, qvel, ctrl, grips
        )

    def save_take(self, folder: str | Path, overwrite: bool = False, preview: bool = True) -> Row:
        """Writes everything performed so far, and returns the report."""
        take = self.take()
        take.write(Path(folder), overwrite, preview)
        return take.report
