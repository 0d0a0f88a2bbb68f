"""Scripts, scenes, the body, its motion model and tracker, and the state machine that runs them."""

from typing import TYPE_CHECKING

from .lazy import lazy_exports

if TYPE_CHECKING:
    from .errors import InputError, Unavailable
    from .fsm import Outcome, Worlds
    from .scene.scene import Scene, load_scene
    from .script import Keyframe, Script
    from .situation import Situation
    from .skills import SKILLS, STYLES

__all__ = [
    "SKILLS",
    "STYLES",
    "InputError",
    "Keyframe",
    "Outcome",
    "Scene",
    "Script",
    "Situation",
    "Unavailable",
    "Worlds",
    "load_scene",
]
__getattr__ = lazy_exports(
    __name__,
    {
        ".errors": "InputError Unavailable",
        ".fsm": "Outcome Worlds",
        ".scene.scene": "Scene load_scene",
        ".script": "Keyframe Script",
        ".situation": "Situation",
        ".skills": "SKILLS STYLES",
    },
)
