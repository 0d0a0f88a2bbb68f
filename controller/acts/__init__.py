"""What each skill does in one try: route, approach, act and hold."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..arrays import Array
from ..goals import goal_policy
from ..scene.things import Thing
from ..script import Keyframe
from ..situation import Situation
from ..skills import Failure
from . import carry, locomotion, own, pursuit, reach, rest, use
from .approaches import Approach, beside
from .attempt import Attempt
from .program import Cue, Steps, Success

Finder = Callable[[Situation, Keyframe, list[Thing], Array], Iterator[Approach[Any]]]


class Act(NamedTuple):
    perform: Callable[[Attempt, Cue], Steps[Success]]
    approaches: Finder  # to some things, from a stance. Raises Failure if there are none.


def _near(situation: Situation, _: Keyframe, things: list[Thing], here: Array) -> Iterator[Approach[None]]:
    return beside(situation.survey, here, things, situation.survey.turning_room + 0.15)


ACTS = {
    "walk": Act(locomotion.walk, _near),
    "idle": Act(locomotion.idle, _near),
    "sit": Act(rest.sit, rest.ways_to_sit),
    "lie": Act(rest.lie, rest.ways_to_lie),
    "getup": Act(rest.getup, _near),
    "reach": Act(reach.reach, reach.ways_to_reach),
    "carry": Act(carry.carry, carry.ways_to_pick_up),
    "use": Act(use.use, use.ways_to_use),
}


def act_for(keyframe: Keyframe) -> Callable[[Attempt, Cue], Steps[Success]]:
    """A skill with a policy of the paper's recipe is left to that."""
    if keyframe.own:
        return own.perform
    has_a_goal = keyframe.skill != "carry" or keyframe.to
    built_in = pursuit.pursue if has_a_goal and goal_policy(keyframe.skill) else ACTS[keyframe.skill].perform

    def perform(attempt: Attempt, cue: Cue) -> Steps[Success]:
        success = yield from built_in(attempt, cue._replace(keyframe=keyframe.built_in))
        yield from locomotion.steady(attempt)
        return success

    return perform


def approaches(situation: Situation, keyframe: Keyframe, things: list[Thing], here: Array) -> Iterator[Approach[Any]]:
    return ACTS[keyframe.like].approaches(situation, keyframe.built_in, things, here)


def refusal(situation: Situation, keyframe: Keyframe, thing: Thing) -> Failure | None:
    """Why a keyframe can't be performed on a thing from here, if it can't."""
    try:
        next(approaches(situation, keyframe, [thing], situation.stance))
    except Failure as failure:
        return failure
    return None
