"""The state machine: runs keyframes in one world or many, tries again when they fail, and says why when it gives up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import numpy as np

from . import body
from .acts import ACTS, Cue, Success
from .approaches import refusal
from .attempt import Attempt, Frames, Steps
from .heightmap import Reliefs
from .physics import Physics
from .reference import LOOKAHEAD
from .scene.model import scene_model
from .scene.scene import Scene
from .scene.survey import survey
from .script import Keyframe, leads_to
from .situation import Situation
from .skills import SKILLS, Cause, Failure, refuse_unlearned
from .tracker import Policy, Tracker, tracking_policy

T = TypeVar("T")
RETRIES = 3
_COMFORT = {"sofa": 0, "armchair": 1, "chair": 2}
_MOST_ALTERNATIVES, _MOST_CONSIDERED = 4, 12


@dataclass(frozen=True)
class Outcome:
    """What became of a keyframe. One that failed has no frames, and changes only what is known."""

    keyframe: Keyframe
    after: Situation
    tries: int
    frames: Frames | None = None
    success: Success | None = None
    cause: Cause | None = None
    detail: str = ""
    alternatives: tuple[str, ...] = ()  # other objects that the skill could be performed on


class Worlds:
    """A batch of scenes, each with the character in it."""

    def __init__(self, scenes: Sequence[Scene], policy: Policy | None = None) -> None:
        self.policy = policy or tracking_policy()
        self.physics = Physics([scene_model(scene).compiled for scene in scenes])
        self.tracker = Tracker(len(scenes), Reliefs.stacked([_relief(scene) for scene in scenes]))
        self.tracker.room[:] = range(len(scenes))

    def run(self, programs: Sequence[Steps[T]]) -> list[T]:
        """Steps every world together until its program ends, and returns the programs' results."""
        results: dict[int, T] = {}
        active = list(range(len(programs)))
        rows, nothing = np.arange(len(active) * len(LOOKAHEAD)).reshape(len(active), -1), np.zeros((len(active), 7))
        while True:
            windows = []
            for world in active:
                try:
                    windows.append(next(programs[world]))
                except StopIteration as end:
                    results[world] = end.value
            if not (active := [world for world in active if world not in results]):
                return [results[world] for world in range(len(programs))]
            worlds = np.array(active)
            qpos = np.array([self.physics.qpos(world)[: body.NQ] for world in active])
            qvel = np.array([self.physics.qvel(world)[: body.NV] for world in active])
            frames = windows[0] if len(windows) == 1 else np.frombuffer(bytearray(b"".join(windows)), windows[0].dtype)
            self.tracker.sense(worlds, frames, rows, qpos, qvel, nothing)
            self.physics.step(worlds, self.tracker.targets(worlds, self.policy(self.tracker.observations[worlds])))

    def perform(
        self,
        world: int,
        start: Situation,
        keyframe: Keyframe,
        following: Keyframe | None,
        seed: Sequence[int],
        retries: int = RETRIES,
    ) -> Steps[Outcome]:
        """The program for one keyframe, whose transitions must have been performed. Every try begins at `start`."""
        known, tries, failures = start, 0, 0
        while True:
            rng = np.random.default_rng([*(seed if keyframe.seed is None else [keyframe.seed]), tries])
            attempt = Attempt(self.physics, self.tracker, world, known, keyframe.style or "neutral", rng)
            try:
                refuse_unlearned(keyframe.skill)
                success = yield from ACTS[keyframe.skill](attempt, Cue(keyframe, following, failures))
                return Outcome(keyframe, attempt.situation(), tries + 1, attempt.frames(), success)
            except Failure as failure:
                refused = not attempt.elapsed
                tries, failures = tries + (not refused), failures + (not attempt.discovered)
                known = known.knowing(attempt.discovered)
                if refused or tries > retries:
                    wanted = following if following and following.object and leads_to(keyframe, following, start.scene) else keyframe
                    cause, detail = _explained(failure, known, wanted)
                    others = tuple(islice(alternatives(known, wanted), _MOST_ALTERNATIVES))
                    return Outcome(keyframe, known, tries, cause=cause, detail=detail, alternatives=others)


def _relief(scene: Scene) -> Reliefs:
    solids = np.concatenate([scene.walls, *(thing.solids for thing in scene.things if not thing.mass)])
    return Reliefs.of(solids, scene.bounds[0], np.ptp(scene.bounds, axis=0))


def _explained(failure: Failure, situation: Situation, keyframe: Keyframe) -> tuple[Cause, str]:
    """Blames a hidden thing if it is all that stands in the way."""
    if failure.cause == Cause.NO_PATH and situation.discovered and keyframe.object:
        unaware = survey(situation.scene, tuple(thing for thing in situation.things if not thing.hidden))
        for thing in unaware.find(keyframe.object):
            if not refusal(unaware, keyframe.skill, thing, situation.stance):
                return Cause.BLOCKED, f"the way to {thing.name} is blocked by {', '.join(sorted(situation.discovered))}"
    return failure.cause, failure.detail


def alternatives(situation: Situation, keyframe: Keyframe) -> Iterator[str]:
    """Other things on which the keyframe's skill would work from here, the most alike first."""
    if not keyframe.object or not (SKILLS[keyframe.skill].on_object or keyframe.skill == "walk"):
        return
    known, here, failed = situation.survey, situation.stance, situation.scene.find(keyframe.object)
    resting = keyframe.skill in ("sit", "lie")
    others = [t for t in known.things if t.name not in {f.name for f in failed} and (t.may_seat or not resting) and not t.hidden]
    others.sort(key=lambda t: (all(t.kind != f.kind for f in failed), _COMFORT.get(t.kind, len(_COMFORT)) * resting, np.linalg.norm(t.place[:2] - here[:2])))
    yield from (thing.name for thing in others[:_MOST_CONSIDERED] if not refusal(known, keyframe.skill, thing, here))
