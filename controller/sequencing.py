"""The transitions that a keyframe needs, given how things really stand. `script.transitions` says what is usual."""

from .acts.carry import somewhere
from .acts.reach import ways_from_seat
from .acts.use import ways_while_seated
from .body import SIDES
from .script import Keyframe, leads_to, same_object, transitions
from .situation import Situation
from .skills import SKILLS, Posture


def _in_hand(situation: Situation, keyframe: Keyframe) -> bool:
    """Whether this is a carry or a use of what is already held."""
    held = situation.held
    return bool(
        held
        and keyframe.like in ("carry", "use")
        and same_object(keyframe.object or held.thing, held.thing, situation.scene)
    )


def _hands_are_busy(situation: Situation, keyframe: Keyframe) -> bool:
    if not (held := situation.held) or keyframe.skill in ("walk", "idle", "getup") or _in_hand(situation, keyframe):
        return False
    if (own := keyframe.own) and own.facts.gait and keyframe.like == "walk" and (keyframe.object or keyframe.to):
        return False
    about_it = same_object(keyframe.object, held.thing, situation.scene)
    one_will_do = keyframe.skill == "sit" or (keyframe.skill == "reach" and keyframe.hand != SIDES[held.hands[0]])
    return about_it or not (held.grasp and one_will_do)


def leads_on(situation: Situation, walk: Keyframe, following: Keyframe) -> bool:
    """Whether a walk should end where the following keyframe begins."""
    needs_a_stance = bool(following.object and following.skill != "getup") or SKILLS[following.skill].on_object
    ready = not _hands_are_busy(situation, following) and not _in_hand(situation, following)
    return needs_a_stance and ready and leads_to(walk, following, situation.scene)


def lead_in(situation: Situation, previous: Keyframe | None, keyframe: Keyframe) -> Keyframe | None:
    """The next keyframe to insert before this one, if any."""
    busy = _hands_are_busy(situation, keyframe)
    if situation.held and (busy or _in_hand(situation, keyframe)):
        lying = situation.posture == Posture.LYING
        if situation.rest and (busy or lying or keyframe.to):
            return Keyframe(skill="getup", object=situation.rest.thing, style=keyframe.style, inserted=True)
        if (busy or keyframe.to) and situation.held.grasp and situation.held.grasp.from_below:
            return Keyframe(
                skill="use", object=situation.held.thing, intent="offhand", style=keyframe.style, inserted=True
            )
        put_down = Keyframe(skill="carry", object=situation.held.thing, style=keyframe.style, inserted=True)
        return put_down.but(to=somewhere(situation)) if busy else None
    if keyframe.skill == "reach" and any(ways_from_seat(situation, keyframe)):
        return None
    if keyframe.skill == "use" and any(ways_while_seated(situation, keyframe)):
        return None
    return next(transitions(keyframe, situation.posture, previous, situation.resting_on, situation.scene), None)
