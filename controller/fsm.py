"""The state machine: runs keyframes in one world or many, tries again when they fail, and says why when it gives up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeVar

import numpy as np

from .acts import act_for, approaches, refusal
from .acts.attempt import Attempt
from .acts.program import Cue, Frames, Steps, Success
from .arrays import Array
from .language import Reading, read
from .script import Keyframe
from .sequencing import lead_in, leads_on
from .situation import Situation
from .skills import SKILLS, Cause, Failure
from .stepping import Stepper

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
    last_try: Array | None = None  # qpos, for looking at what went wrong
    abandoned: tuple[Keyframe, ...] = ()  # what was to follow, if performing stopped here


class Worlds(Stepper):
    """A batch of scenes, each with the character in it."""

    def run(self, programs: Sequence[Steps[T]], first: int = 0) -> list[T]:
        """Steps every world from the `first` together until its program ends, and returns the programs' results."""
        results: dict[int, T] = {}
        active = dict(enumerate(programs, first))
        while active:
            wanted = {}
            for world, program in tuple(active.items()):
                try:
                    wanted[world] = next(program)
                except StopIteration as end:
                    results[world] = end.value
                    del active[world]
            if wanted:
                self.step(wanted)
        return [results[world] for world in sorted(results)]

    def perform(
        self,
        world: int,
        start: Situation,
        keyframes: Sequence[Keyframe],
        seed: int,
        retries: int = RETRIES,
        keep_going: bool = False,
        on_start: Callable[[Keyframe], None] = lambda _: None,
        on_end: Callable[[Outcome], None] = lambda _: None,
        previous: Keyframe | None = None,
    ) -> Steps[list[Outcome]]:
        """The program for some keyframes, and for the transitions that each turns out to need.

        It ends at the first that fails, unless `keep_going`. `previous` is the keyframe that led to `start`.
        """
        situation, outcomes = start, []
        for index, asked in enumerate(keyframes):
            while True:
                keyframe = step.but(seed=asked.seed) if (step := lead_in(situation, previous, asked)) else asked
                following = asked if keyframe is not asked else next(iter(keyframes[index + 1 : index + 2]), None)
                on_start(keyframe)
                outcome = yield from self._keyframe(world, situation, keyframe, following, seed, retries)
                if not outcome.success:  # a transition's failure is that of the keyframe that needed it
                    outcome = replace(
                        outcome, keyframe=asked, abandoned=() if keep_going else tuple(keyframes[index + 1 :])
                    )
                situation, previous = outcome.after, keyframe if outcome.success else None
                outcomes.append(outcome)
                on_end(outcome)
                if outcome.keyframe is asked:
                    break
            if not (outcome.success or keep_going):
                break
        return outcomes

    def _keyframe(
        self, world: int, start: Situation, keyframe: Keyframe, following: Keyframe | None, seed: int, retries: int
    ) -> Steps[Outcome]:
        """Every try begins at `start`, knowing what the earlier ones bumped into."""
        known, tries, failures, reading = start, 0, 0, read(keyframe.built_in)
        purpose = following if following and leads_on(start, keyframe, following) else None
        while True:
            rng = np.random.default_rng(
                [seed, start.performed, tries] if keyframe.seed is None else [keyframe.seed, tries]
            )
            self.tracker.policies.pop(world, None)
            attempt, onward = Attempt(self.physics, self.tracker, world, known, reading.expression, rng), None
            if purpose:
                things = [thing for thing in known.things_for(purpose) if thing in known.things_for(keyframe)]
                onward = partial(approaches, known, purpose, things)
            try:
                success = yield from act_for(keyframe)(attempt, Cue(keyframe, failures, onward))
                after = replace(attempt.situation(), performed=start.performed + 1)
                return Outcome(keyframe, after, tries + 1, attempt.frames(), _accounted(success, attempt, reading))
            except Failure as failure:
                refused = not attempt.elapsed
                tries, failures = tries + (not refused), failures + (not attempt.discovered)
                known = known.knowing(attempt.discovered)
                if refused or tries > retries:
                    cause, detail = _explained(failure, known, purpose or keyframe)
                    others = tuple(islice(alternatives(known, purpose or keyframe), _MOST_ALTERNATIVES))
                    last_try = attempt.frames().qpos
                    return Outcome(
                        keyframe, known, tries, cause=cause, detail=detail, alternatives=others, last_try=last_try
                    )


def _accounted(success: Success, attempt: Attempt, reading: Reading) -> Success:
    """With its phases, and with what became of its caption."""
    phases = [phase for phase in attempt.phases if phase[1] < success.held.start]
    success = success._replace(phases=(*phases, ("hold", success.held.start)))
    if reading.understood is None or success.followed is not None:
        return success
    if not reading.understood:
        return success._replace(followed=False, note=reading.note)
    missed = ", ".join(name.replace("_", " ") for name in reading.expression.mannerisms if name not in attempt.shown)
    return success._replace(followed=not missed, note=f"could not show here: {missed}" if missed else None)


def _explained(failure: Failure, situation: Situation, keyframe: Keyframe) -> tuple[Cause, str]:
    """Blames a hidden thing if it is all that stands in the way."""
    if failure.cause == Cause.NO_PATH and situation.discovered and keyframe.object:
        unaware = replace(situation, discovered=frozenset())
        for thing in unaware.things_for(keyframe):
            if not refusal(unaware, keyframe, thing):
                return Cause.BLOCKED, f"the way to {thing.name} is blocked by {', '.join(sorted(situation.discovered))}"
    return failure.cause, failure.detail


def alternatives(situation: Situation, keyframe: Keyframe) -> Iterator[str]:
    """Other things on which the keyframe's skill would work from here, the most alike first."""
    if not keyframe.object or not (SKILLS[keyframe.skill].on_object or keyframe.like == "walk"):
        return
    known, here, failed = situation.survey, situation.stance, situation.scene.find(keyframe.object)
    resting = keyframe.like in ("sit", "lie")
    others = [
        t
        for t in known.things
        if t.name not in {f.name for f in failed} and (t.may_seat or not resting) and not t.hidden
    ]
    others = [thing for thing in others if thing.mass or keyframe.like != "carry"]
    others.sort(
        key=lambda t: (
            all(t.kind != f.kind for f in failed),
            _COMFORT.get(t.kind, len(_COMFORT)) * resting,
            np.linalg.norm(t.place[:2] - here[:2]),
        )
    )
    yield from (thing.name for thing in others[:_MOST_CONSIDERED] if not refusal(situation, keyframe, thing))
