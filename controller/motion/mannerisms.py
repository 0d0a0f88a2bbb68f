"""Everything that a caption can ask for, and the habits of each style. `language` finds them in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from ..arrays import Array
from . import arms, legs
from .arms import Arm
from .bearing import Activity
from .pose import Motion

WALKING, STANDING, SEATED, SUPINE, ON_SIDE = Activity
AFOOT = WALKING | STANDING
UPRIGHT = AFOOT | SEATED
Legs = Callable[[Motion, int, Array, legs.Ground], None]


@dataclass(frozen=True)
class Mannerism:
    part: str  # of the body or the motion. One mannerism of each part can be shown at a time
    during: Activity
    arms: tuple[Arm, ...] = ()  # the leading arm, then the other
    legs: Mapping[Activity, Legs] = field(default_factory=dict)
    bearing: Mapping[str, float] = field(default_factory=dict)  # replaces these parts of the style's
    captured: bool = False  # whether it is drawn from mocap of it


def _arms(during: Activity, *held: Arm, **bearing: float) -> Mannerism:
    return Mannerism("arms", during, held, bearing=bearing)


def _legs(moves: Mapping[Activity, Legs], also: Activity | None = None, **bearing: float) -> Mannerism:
    return Mannerism("legs", reduce(or_, [*moves, *filter(None, [also])]), legs=moves, bearing=bearing)


def _borne(part: str, during: Activity, **bearing: float) -> Mannerism:
    return Mannerism(part, during, bearing=bearing)


def _captured(during: Activity) -> Mannerism:
    return Mannerism("arms", during, captured=True)


MANNERISMS = {
    "arms_crossed": _arms(UPRIGHT | SUPINE, arms.FOLDED_OVER, arms.FOLDED_UNDER, forward=0),
    "hands_behind_back": _arms(AFOOT, arms.BEHIND_BACK_OVER, arms.BEHIND_BACK),
    "hands_on_hips": _arms(AFOOT, arms.ON_HIP, arms.ON_HIP),
    "hands_in_pockets": _arms(AFOOT, arms.IN_POCKET, arms.IN_POCKET),
    "hands_behind_head": _arms(UPRIGHT | SUPINE, arms.BEHIND_HEAD, arms.BEHIND_HEAD, recline=1, bow=0.05, slump=-0.05),
    "hands_on_head": _arms(UPRIGHT | SUPINE, arms.ON_HEAD, arms.ON_HEAD, glance=0.1),
    "face_in_hands": _arms(
        UPRIGHT | SUPINE, arms.OVER_FACE, arms.OVER_FACE, forward=0.55, recline=0, slump=0.35, bow=0.25, glance=0
    ),
    "hand_on_chin": _arms(UPRIGHT, arms.ON_CHIN, glance=0, bow=0),
    "hand_on_forehead": _arms(UPRIGHT | SUPINE, arms.ON_FOREHEAD, glance=0, bow=0.25),
    "arm_over_eyes": _arms(SUPINE, arms.OVER_EYES, glance=0),
    "hands_on_belly": _arms(UPRIGHT | SUPINE, arms.ON_RIBS, arms.ON_BELLY, forward=0),
    "hand_on_lower_back": _arms(AFOOT, arms.ON_LOWER_BACK),
    "arms_raised": _arms(UPRIGHT, arms.RAISED, arms.RAISED, slump=-0.08, bow=-0.2),
    "arms_spread": _arms(UPRIGHT | SUPINE, arms.SPREAD, arms.SPREAD),
    "waving": _arms(UPRIGHT, arms.WAVING, bow=-0.05, glance=0),
    "phone_at_ear": _arms(UPRIGHT | SUPINE, arms.AT_EAR, glance=0.1),
    "wringing_hands": _arms(UPRIGHT, arms.WRINGING, arms.WRINGING_BACK),
    "clapping": _arms(UPRIGHT, arms.CLAPPING, arms.CLAPPING),
    "checking_watch": _arms(UPRIGHT | SUPINE, arms.WATCH, bow=0.45, glance=0),
    "shaking_fist": _arms(UPRIGHT, arms.FIST, bow=-0.05),
    "hands_on_thighs": _arms(SEATED, arms.ON_THIGH, arms.ON_THIGH),
    "hands_on_knees": Mannerism(
        "arms",
        STANDING | SEATED,
        (arms.ON_KNEE, arms.ON_KNEE),
        {STANDING: legs.double_over},
        {"forward": 0.3, "recline": 0, "reel": 0.02, "bob": 0},
    ),
    "elbows_on_knees": _arms(SEATED, arms.PAST_KNEE, arms.PAST_KNEE, forward=0.65, recline=0, slump=0.38, bow=-0.2),
    "propped_on_hands": _arms(SEATED, arms.PROPPING, arms.PROPPING, recline=0.9, slump=0.05, reel=0),
    "knee_held": Mannerism(
        "arms",
        SEATED,
        (arms.ROUND_KNEE, arms.ROUND_OTHER_KNEE),
        {SEATED: legs.raise_knee},
        {"forward": 0, "recline": 0, "slump": 0.05, "reel": 0.04},
    ),
    "arm_as_pillow": _arms(ON_SIDE, arms.UNDER_HEAD),
    "stretching": _captured(STANDING),
    "yawning": _captured(STANDING | SEATED),
    "scratching_head": _captured(STANDING | SEATED),
    "loosening_up": _captured(STANDING),
    "laughing": _captured(STANDING),
    "cheering": _captured(STANDING),
    "crying": _captured(STANDING),
    "arguing": _captured(STANDING),
    "shrugging": _captured(SEATED),
    "legs_crossed": _legs({SEATED: legs.cross_knees, SUPINE: legs.cross_ankles}, forward=0),
    "legs_straight": _legs({SEATED: legs.stretch_out}, SUPINE, forward=0),
    "legs_bent": _legs({SUPINE: legs.draw_up_knees}, ON_SIDE | SEATED),
    "one_knee_up": _legs({SUPINE: legs.draw_up_knee}),
    "tapping_foot": _legs({STANDING: legs.tap, SEATED: legs.jiggle}),
    "stomping": _legs({STANDING: legs.stomp}, WALKING, lift=0.11, step=0.48, period=0.56, elbows=0.6, akimbo=0.25),
    "limping": _borne("legs", WALKING, limp=0.2, step=0.4, period=0.68, bounce=0),
    "sneaking": _borne(
        "legs", WALKING, crouch=0.08, lean=0.2, lift=0.07, step=0.44, period=0.78, elbows=1.2, swing=0.4
    ),
    "marching": _borne("legs", WALKING, lift=0.13, swing=2.4, step=0.54, period=0.56, slump=-0.06, elbows=0.1),
    "staggering": _borne("legs", AFOOT, stagger=0.32, reel=0.18, uneven=0.16, step=0.46, period=0.62, haste=0),
    "bouncing": _borne("legs", AFOOT, bounce=0.095, swing=2.1, lift=0.05, step=0.58, period=0.52, bob=0.12),
    "long_strides": _borne("legs", WALKING, step=0.7, period=0.53),
    "short_steps": _borne("legs", WALKING, step=0.28),
    "slowly": _borne("pace", ~Activity(0), pace=0.74, period=0.9, step=0.44),
    "quickly": _borne("pace", ~Activity(0), pace=1.15, period=0.49),
    "stooped": _borne("trunk", UPRIGHT, slump=0.45, lean=0.16),
    "upright": _borne("trunk", UPRIGHT, slump=-0.08, lean=0, forward=0.25, recline=0, reel=0),
    "leaning_back": _borne("trunk", UPRIGHT | SUPINE, slump=-0.08, lean=-0.09, recline=1),
    "leaning_forward": _borne("trunk", UPRIGHT, slump=0.12, lean=0.2, forward=0.58, recline=0),
    "swaying": _borne("trunk", UPRIGHT, reel=0.18),
    "head_bowed": _borne("head", UPRIGHT, bow=0.62, glance=0, recline=0),
    "head_high": _borne("head", UPRIGHT | SUPINE, bow=-0.38, tilt=0),
    "looking_around": _borne("head", UPRIGHT | SUPINE, glance=0.8, bow=0),
    "nodding": _borne("head", STANDING | SEATED, bob=0.17),
    # These change the plan, and not the poses.
    "backwards": Mannerism("way", WALKING),
    "sideways": Mannerism("way", WALKING),
    "pacing": Mannerism("way", AFOOT),
    "on_side": Mannerism("way", ON_SIDE),
    "on_back": Mannerism("way", SUPINE),
}
PARTS = tuple(dict.fromkeys(mannerism.part for mannerism in MANNERISMS.values()))
CAPTURED = tuple(name for name, mannerism in MANNERISMS.items() if mannerism.captured)

# What someone in a style does when no caption says otherwise: one of these, each equally likely.
HABITS: dict[str, dict[Activity, tuple[str, ...]]] = {
    "neutral": {},
    "happy": {
        STANDING: ("bouncing", "bouncing clapping", "bouncing arms_raised", "cheering"),
        SEATED: ("tapping_foot nodding", "clapping tapping_foot", "arms_raised tapping_foot"),
        SUPINE: ("hands_behind_head legs_bent", "hands_behind_head one_knee_up"),
    },
    "angry": {
        STANDING: ("arms_crossed", "hands_on_hips", "shaking_fist"),
        SEATED: ("arms_crossed", "arms_crossed", "arms_crossed tapping_foot"),
        SUPINE: ("arms_crossed", "arms_crossed legs_crossed"),
    },
    "hurried": {
        STANDING: ("checking_watch", "checking_watch tapping_foot", "tapping_foot"),
        SEATED: ("checking_watch", "hands_on_knees tapping_foot"),
        SUPINE: ("checking_watch one_knee_up", "checking_watch legs_bent"),
    },
    "tired": {
        WALKING: ("", "", "", "", "hand_on_lower_back"),
        STANDING: ("", "yawning", "hands_on_knees", "hand_on_lower_back"),
        SEATED: ("", "legs_straight", "yawning"),
        SUPINE: ("arm_over_eyes", "hand_on_forehead"),
    },
    "sad": {
        STANDING: ("", "", "face_in_hands"),
        SEATED: ("face_in_hands", "hands_on_thighs", "elbows_on_knees head_bowed"),
        SUPINE: ("face_in_hands", "face_in_hands one_knee_up"),
    },
    "stressed": {
        WALKING: ("", "", "wringing_hands", "wringing_hands", "wringing_hands", "hand_on_forehead"),
        STANDING: ("", "wringing_hands", "hands_on_head", "hand_on_forehead"),
        SEATED: ("wringing_hands tapping_foot", "hands_on_head", "hand_on_forehead tapping_foot"),
        SUPINE: ("hands_on_head legs_bent", "hands_on_head"),
    },
    "drunk": {SEATED: ("", "legs_straight"), SUPINE: ("arms_spread", "arms_spread one_knee_up")},
    "relaxed": {
        WALKING: ("", "", "hands_in_pockets"),
        STANDING: ("hands_in_pockets", "hands_behind_back", "hands_behind_head"),
        SEATED: ("hands_behind_head", "legs_crossed", "hands_on_belly legs_straight"),
        SUPINE: ("hands_on_belly legs_crossed", "hands_on_belly"),
    },
}
