"""The vocabulary of scripts: skills, styles, and the ways a skill can fail."""

from dataclasses import dataclass, replace
from enum import StrEnum

from .errors import InputError, unknown
from .own import own_skills, own_styles

STYLES = ("neutral", "happy", "angry", "hurried", "tired", "sad", "stressed", "drunk", "relaxed")


class Posture(StrEnum):
    STANDING = "standing"
    SEATED = "seated"
    LYING = "lying"


class Cause(StrEnum):
    NO_SUCH_OBJECT = "no_such_object"
    NO_AFFORDANCE = "no_affordance"
    NO_PATH = "no_path"
    BLOCKED = "blocked"
    OUT_OF_REACH = "out_of_reach"
    TOO_HEAVY = "too_heavy"
    FELL = "fell"
    DROPPED = "dropped"
    TIMEOUT = "timeout"


class Failure(Exception):
    """Ends one try at a keyframe. The state machine turns it into a result."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause, self.detail = cause, detail


@dataclass(frozen=True)
class Skill:
    name: str
    hold: float  # the default time to stay once the goal is reached [s]
    leaves: Posture | None = Posture.STANDING  # None: as it was
    on_object: bool = False  # whether it is done to an object, which is first walked to
    tolerance: float = 0.2  # how near its joint must come to the target [m]
    keys: tuple[str, ...] = ()  # that only this skill takes


class _Skills(dict[str, Skill]):
    """Holds the built-in skills. Indexing also finds the user's own, as they now are."""

    def __missing__(self, name: str) -> Skill:
        if not (own := own_skills().get(name)):
            raise InputError(unknown("skill", name, skill_names()))
        return replace(self[own.like], name=name, hold=own.seconds)


SKILLS = _Skills(
    (skill.name, skill)
    for skill in (
        Skill("walk", hold=0.0, keys=("to", "via", "facing")),
        Skill("idle", hold=5.0, leaves=None),
        Skill("sit", hold=3.0, leaves=Posture.SEATED, on_object=True),
        Skill("lie", hold=3.0, leaves=Posture.LYING, on_object=True, tolerance=0.3),
        Skill("getup", hold=1.0),
        Skill("reach", hold=0.8, on_object=True, keys=("hand",)),
        Skill("carry", hold=0.0, on_object=True, keys=("hand", "to")),
        Skill("use", hold=2.0, on_object=True, keys=("hand", "intent", "keep")),
    )
)
ON_SURFACES = ("switch_on", "knock", "wipe")  # the intents that can be done to a thing where it stands
PAPER_SKILLS = {"loco": "walk", "touch": "reach", "sitdown": "sit", "liedown": "lie"}
SKILL_SPELLINGS = {**PAPER_SKILLS, "sit_down": "sit", "lie_down": "lie", "get_up": "getup", "stand_up": "getup"}
STYLE_SPELLINGS = {"anxious": "stressed"}


def skill_names() -> list[str]:
    """With the user's own."""
    return list(dict.fromkeys([*SKILLS, *own_skills()]))


def style_names() -> list[str]:
    """With the user's own."""
    return list(dict.fromkeys([*STYLES, *(str(own.style) for own in own_styles())]))
