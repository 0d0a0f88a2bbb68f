"""Mocap import, the trainers, and skill trials. Performing needs none of it."""

from typing import TYPE_CHECKING

from ..controller.lazy import lazy_exports

if TYPE_CHECKING:
    from .motion import train_motion_model
    from .ppo import Settings, train_policy
    from .trials import run_trials

__all__ = ["Settings", "run_trials", "train_motion_model", "train_policy"]
__getattr__ = lazy_exports(
    __name__, {".motion": "train_motion_model", ".ppo": "Settings train_policy", ".trials": "run_trials"}
)
