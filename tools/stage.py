"""One scene, one character and one take."""

import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.devices import Device
from ..controller.errors import InputError
from ..controller.fsm import RETRIES, Outcome, Worlds
from ..controller.scene.scene import Scene, load_scene
from ..controller.script import Keyframe, Script, check_names, with_transitions
from ..controller.situation import Situation
from . import acting
from .composing import joined, obstacle
from .describing import degrees, describe
from .ledger import Ledger, Listener
from .library import Library, Match, default_library
from .report import Row, row
from .take import Take
from .tree import Cancelled as Cancelled
from .tree import Node, Tree

Keyframes = Iterable[Keyframe | Mapping[str, Any]]


class Stage(Ledger):
    """Performs keyframes, each from where the last one ended, and keeps the motion.

    A skill that fails is a result. Bad input raises `InputError`, and leaves the stage as it was.
    A stage lives in memory. `Stages` makes ones that are stored, and gives each a `folder`.
    One that is `shared` performs in the given world of a batch, on that batch's device.
    """

    def __init__(
        self,
        scene: Scene | str | Path = "apartment",
        seed: int = 0,
        retries: int = RETRIES,
        library: Library | None = None,
        listener: Listener | None = None,
        *,
        folder: Path | None = None,
        device: str = "cpu",
        shared: tuple[Worlds, int] | None = None,
    ) -> None:
        self._shared, self._world = shared or (None, 0)
        self.device = self._shared.device if self._shared else Device.named(device)
        self.scene = scene if isinstance(scene, Scene) else load_scene(scene)
        self.seed, self.retries, self._library = seed, retries, library
        super().__init__(Tree(self.scene, folder), listener)
        self.id = folder.name if folder else None
        self._described: tuple[object, Row] | None = None

    @property
    def library(self) -> Library:
        return self._library or default_library()

    @cached_property
    def _opening(self) -> Situation:
        return Situation.opening(self.scene)

    @cached_property
    def _worlds(self) -> Worlds:
        return self._shared or Worlds([self.scene], device=self.device)

    @property
    def situation(self) -> Situation:
        with self.call():
            head = self.tree.head
        if head and len(head.outcome.after.state) != len(self._opening.state):
            raise InputError("This stage was made by a version of playact with another body or scene. Start a new one.")
        return head.outcome.after if head else self._opening

    def warm_up(self) -> None:
        """Loads the compiled code and the weights now, so that the first keyframe is as quick as the rest."""
        self.describe_scene()
        with self.call():
            stroll = self._worlds.perform(self._world, self.situation, [Keyframe(skill="walk")], self.seed, 0)
            self._worlds.run([stroll], self._world)

    def qpos(self) -> Array:
        """Of the character and the loose things, now."""
        with self.call():
            self._worlds.physics.restore(self._world, self.situation.state)
            return self._worlds.physics.qpos(self._world).copy()

    def describe_scene(self, secrets: bool = False) -> Row:
        """The objects, and the skills that can be performed on each. `secrets` lists hidden objects too."""
        with self.call():
            situation = self.situation
            # Trying every skill on everything is slow, and walking about changes nothing of what can be walked to.
            key = situation.things, situation.discovered, situation.held and situation.held.thing, secrets
            if not self._described or self._described[0] != key:
                self._described = key, describe(situation, secrets)
            return deepcopy(self._described[1])

    def history(self, last: int = 20) -> list[Row]:
        """The latest keyframes that `rewind` counts, each with where the character stood before setting out."""
        with self.call():
            deeds = [deed for _, deed in islice(self.tree.deeds(), last + 1)]
            places = [*(deed.pop("at") for deed in deeds), self._opening.stance[:2].round(2).tolist()]
            return [deed | {"from": place} for deed, place in zip(deeds[:last], places[1:])][::-1]

    def get_state(self) -> Row:
        with self.call():
            situation, head = self.situation, self.tree.head
        return {
            "at": situation.stance[:2].round(2).tolist(),
            "facing": degrees(situation.stance[2]),
            "room": self.scene.room_of(situation.stance),
            "posture": str(situation.posture),
            "on": situation.resting_on,
            "holding": situation.held.thing if situation.held else None,
            "seconds": round(head.end_frame / FPS, 2) if head else 0.0,
        }

    def _asked(self, keyframes: Keyframes, source: str) -> list[Keyframe]:
        """Checked and styled. Transitions that were inserted before are left out, to be worked out afresh."""
        styled = Script.parse({"keyframes": list(keyframes)}, source).styled()
        check_names(styled, self.scene, source)
        return [keyframe for keyframe in styled if not keyframe.inserted]

    def search_scripts(self, query: str, style: str | None = None, k: int = 3) -> list[Match]:
        return self.library.search(query, style, k)

    def snapshot(self, view: str = "character") -> bytes:
        """A PNG picture of the present: of the "character", or the "plan"."""
        from .exports import pictures

        return pictures.snapshot(self.scene, self.qpos(), view)

    def act(self, text: str) -> Row:
        """Performs a plain sentence, with no re-planning."""
        return acting.act(self, text)

    def check_script(self, keyframes: Keyframes) -> list[Row]:
        """The keyframes that planning expects to fail, and why. Nothing moves."""
        wanted = dict.fromkeys(
            Keyframe(skill=k.skill, object=k.object, to=k.to, intent=k.intent) for k in self._asked(keyframes, "script")
        )
        failures = ((keyframe, obstacle(self.situation, keyframe)) for keyframe in wanted)
        return [
            {**keyframe.plain(), "cause": str(why.cause), "detail": why.detail} for keyframe, why in failures if why
        ]

    def compose_script(
        self,
        parts: Iterable[str | Keyframe | Mapping[str, Any]],
        summary: str | None = None,
        avoid: Sequence[str] = (),
        seconds: float | None = None,
    ) -> Script:
        """Joins library scripts, named by id, and keyframes into the plan. `avoid` applies to the library scripts."""
        pieces = [
            self.library[part] if isinstance(part, str) else Keyframe.parse(part, f"part {number}")
            for number, part in enumerate(parts, 1)
        ]
        with self.call():
            situation = self.situation
            if not (keyframes := joined(pieces, situation, avoid, seconds)):
                raise InputError("Nothing is left of these parts in this scene. Choose others.")
            asked = self._asked(keyframes, "plan")
            complete = with_transitions(asked, self.scene, situation.posture, situation.resting_on)
            self.plan = plan = Script.parse({"summary": summary, "keyframes": complete}, "plan")
            self.story = summary or self.story
            return plan

    def perform(self, keyframes: Keyframes, keep_going: bool = False, call_id: str | None = None) -> Row:
        """Acts keyframes in order. Stops at the first that fails, unless `keep_going`. See `once` for `call_id`."""
        return self.once(call_id, lambda: self._perform(self._asked(keyframes, "script"), keep_going))

    def revise(self, nodes: Sequence[Node], keyframes: Keyframes, opening: tuple[Array, Array] | None) -> Row:
        """On a new stage: takes over another's first qpos and qvel and its nodes, and performs what follows them."""
        with self.call():
            self.tree["opening"] = opening and [part.tolist() for part in opening]
            for node in nodes:
                self.tree.grow(replace(node.outcome, abandoned=()), node.wall_seconds, self.performances)
            rest = list(keyframes)
            return self._perform(
                self._asked(rest, "script") if rest else [], True, nodes[-1].outcome if nodes else None
            )

    def _perform(self, asked: list[Keyframe], keep_going: bool, lead_up: Outcome | None = None) -> Row:
        """`lead_up` is of the keyframe before these in the same script: if a walk, it may have led to the first."""
        start, rows, failure, began = self.situation, [], None, time.perf_counter()
        self.plan, self.performances = None, (call := self.performances + 1)
        if not (self.tree.head and self.tree["opening"]):  # noted, as later weights may begin in another pose
            self.tree["opening"] = self._first_frame()
        if variation := self.variation:  # as seeds of their own, so that the take's script performs the same again
            seeds = np.random.default_rng([self.seed, variation, start.performed]).integers(10**6, size=len(asked))
            asked = [k.but(seed=int(seed)) if k.seed is None else k for k, seed in zip(asked, seeds)]

        def keep(outcome: Outcome) -> None:
            nonlocal began, failure
            rows.append(row(self.tree.grow(outcome, time.perf_counter() - began, call)))
            if not outcome.success:
                failure = {key: rows[-1][key] for key in ("skill", "object", "cause", "detail")} | {
                    "alternatives": list(outcome.alternatives),
                    "keyframe": outcome.keyframe.plain(),
                    "remaining": [keyframe.plain() for keyframe in outcome.abandoned],
                }
            self._tell("end", rows[-1])
            began = time.perf_counter()

        def announce(keyframe: Keyframe) -> None:
            self._tell("start", keyframe.plain())

        previous = lead_up.keyframe if lead_up and lead_up.success else None
        manner = self.seed, self.retries, keep_going, announce, keep, previous
        self._worlds.run([self._cancellable(self._worlds.perform(self._world, start, asked, *manner))], self._world)
        status = "failed" if failure else "done"
        return {"status": status, "keyframes": rows, "failure": failure, "state": self.get_state()}

    def rewind(self, keyframes: int = 1) -> Row:
        """Takes back the last keyframes, with the transitions that were inserted for them."""
        with self.call():
            asked = (name for name, _ in self.tree.deeds())
            self.tree.point_at(next(islice(asked, min(max(keyframes, 0), sys.maxsize), None), None))
            return self.get_state()

    def take(self) -> Take:
        with self.call():
            qpos, qvel = map(np.array, self.tree["opening"] or self._first_frame())
            notes = self.seed, self.story, self.director, self.unperformable, self.device
            return Take.of(self.scene, (qpos, qvel), self.nodes(), *notes)

    def _first_frame(self) -> list[list[float]]:
        physics = self._worlds.physics
        physics.restore(self._world, self._opening.state)
        return [physics.qpos(self._world).tolist(), physics.qvel(self._world).tolist()]

    def save_take(self, folder: str | Path, overwrite: bool = False, preview: bool = True) -> Row:
        """Writes everything performed so far, and returns the report."""
        take = self.take()
        take.write(Path(folder), overwrite, preview)
        return take.report
