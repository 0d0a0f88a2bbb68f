"""What a motion should express: a blend of styles, and mannerisms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Array
from ..skills import STYLES
from .bearing import BEARINGS, Activity, Bearing
from .mannerisms import HABITS, MANNERISMS

_BEARINGS = np.array([BEARINGS[style] for style in STYLES])
_SAY = {"pace": -1, "trunk": 1, "head": 1}  # of two mannerisms that differ on a bearing, the higher has its way
_TRAVEL = {"backwards": np.pi, "sideways": np.pi / 2}


@dataclass(frozen=True, eq=False)
class Expression:
    mood: Array  # the share of each of the STYLES
    mannerisms: Mapping[str, int | None] = field(default_factory=dict)  # each with the side that leads, if one must
    habitual: bool = False  # whether they are the style's own, and were not asked for

    @classmethod
    def of(cls, style: str, mannerisms: Iterable[str] = ()) -> "Expression":
        return cls(np.eye(len(STYLES))[STYLES.index(style)], dict.fromkeys(mannerisms))

    def during(self, activity: Activity) -> dict[str, int | None]:
        return {name: side for name, side in self.mannerisms.items() if MANNERISMS[name].during & activity}

    def bearing(self, activity: Activity) -> Bearing:
        bearing = Bearing(*(self.mood @ _BEARINGS).tolist())
        for name in sorted(self.during(activity), key=lambda name: _SAY.get(MANNERISMS[name].part, 0)):
            awake = {"doze": 0} if MANNERISMS[name].part in ("arms", "head") else {}
            bearing = bearing._replace(**MANNERISMS[name].bearing, **awake)
        return bearing

    def with_habits(self, activity: Activity, rng: np.random.Generator) -> "Expression":
        """Unless something else is to be done with the arms or the legs."""
        habits = HABITS[str(rng.choice(STYLES, p=self.mood))].get(activity)
        if not habits or any(MANNERISMS[name].part in ("arms", "legs") for name in self.during(activity)):
            return self
        asked = {MANNERISMS[name].part for name in self.during(activity)}
        if asked & {"trunk", "head"}:  # which a habit might undo
            return self
        habit = dict.fromkeys(habits[rng.integers(len(habits))].split())
        return replace(self, mannerisms={**habit, **self.mannerisms}, habitual=True)

    def without_gestures(self) -> "Expression":
        """For when the hands are busy."""
        return Expression(self.mood, {k: side for k, side in self.mannerisms.items() if MANNERISMS[k].part != "arms"})

    @property
    def pace(self) -> float:
        return self.bearing(Activity.STANDING).pace

    @property
    def travel(self) -> float:
        """The angle from the way of travel to the way of facing [rad]."""
        return next((angle for name, angle in _TRAVEL.items() if name in self.mannerisms), 0.0)


NEUTRAL = Expression.of("neutral")
