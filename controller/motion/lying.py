"""A place to lie, and lying still in it."""

from dataclasses import dataclass, replace

import numpy as np

from .. import body
from ..arrays import Array
from . import pose
from .bearing import Bearing, stirring, wave
from .finishing import during, timeline
from .legs import SINKING
from .pose import Motion
from .seat import Seat

HIGHEST_BED = 0.72  # [m]
ROLL = 1.3  # onto a side [rad]
HIP_JOINT = 0.055  # the pelvis rolls over the round end that is this far from its middle [m]
_NARROWEST_ROLL, _NARROWEST_SOFA, _ROOMY_ROLL = 0.355, 0.37, 0.4  # beside the pelvis [m]
_HEAD_ACROSS = 0.12  # how much further across a bed the head lies than the pelvis [m]
NEAREST_EDGE = 0.16  # to the pelvis of someone lying along it [m]
_BEDSIDE = 0.14  # and to that of someone who is about to lie back across a bed [m]
_TO_SKULL, _TO_SHOULDERS = 0.55, 0.4  # from the joint of the chest [m]
TO_SHOULDER_BLADES = 0.39  # from the pelvis [m]


@dataclass(frozen=True)
class Berth:
    """A place to lie, entered by sitting on its edge."""

    seat: Seat
    feet_side: int  # of the sitter
    wide: bool  # whether there is room to lie back across it, as on a bed and not on a sofa
    rise: float = 0.0  # of the surface that is lain on, above the edge that is sat on [m]
    pillow: float = 0.0  # its height, under the head [m]
    beyond: float = np.inf  # from where the pelvis ends up to the far edge [m]
    short: float = 0.0  # by how much it is too short. On a sofa the knees stay bent; on a bed the feet overhang [m]
    bolster: float = 0.0  # the height of a pillow that reaches under the shoulders [m]

    @property
    def surface(self) -> float:
        """Its height under the pelvis [m]."""
        return float(self.seat.point[2] + self.rise)

    def propping(self, neck_gives: float) -> float:
        """How far the pillows bend the chest up, when the neck makes up for this height of them [rad]."""
        return max((self.pillow - neck_gives) / _TO_SKULL, self.bolster / _TO_SHOULDERS, 0)

    @property
    def room(self) -> float:
        """Beside the pelvis, to roll into [m]."""
        return self.beyond - _HEAD_ACROSS if self.wide else self.seat.backrest

    @property
    def rolls(self) -> bool:
        """Whether there is room to lie on a side. The back of a sofa stops the shoulders, where an edge doesn't."""
        roomy = self.room >= (_NARROWEST_ROLL if self.wide else _NARROWEST_SOFA)
        return roomy and not (self.pins_arm and self.high_pillow)

    @property
    def bends_knees(self) -> bool:
        return self.short > 0 and not self.wide

    @property
    def high_pillow(self) -> bool:
        """Too high for an arm to lie on: it would catch, and shove the body down the bed."""
        return self.pillow > 0.12

    @property
    def snugness(self) -> float:
        """From 0 with all the room to roll in, to 1 with the least. On a bed, the knees and an arm can overhang."""
        return 0.0 if self.wide else float(np.interp(self.room, [0.3, 0.55], [1, 0]))

    @property
    def pins_arm(self) -> bool:
        """Whether the only place for the lower arm is under the head."""
        return self.snugness > 0.3

    def pelvis_height(self, on_side: bool) -> float:
        return self.surface + body.PELVIS_RADIUS + on_side * HIP_JOINT * float(np.sin(ROLL))

    def with_room_to_roll(self) -> "Berth":
        """On a shallow sofa or a narrow bed, a little nearer the edge."""
        shift = min(_ROOMY_ROLL - self.room, self.seat.edge - (_BEDSIDE if self.wide else NEAREST_EDGE))
        if shift <= 0 or self.seat.standoff:
            return self
        return replace(self, seat=self.seat.perched(self.seat.edge - shift), beyond=self.beyond + shift)

    @property
    def pelvis(self) -> tuple[float, float]:
        """Where it ends up: how far behind the seat's point, and how far towards the feet [m]."""
        return (0.25, -0.01) if self.wide else (0.0, -0.12)


def stay_lying(start: Array, berth: Berth, seconds: float, bearing: Bearing, rng: np.random.Generator) -> Motion:
    """Breathes at the bearing's pace, and rolls the head."""
    times = timeline(seconds)
    envelope = np.sin(np.pi * times / times[-1]) ** 2
    poses = np.tile(start, (len(times), 1))
    # The hips are let sink: held level, they hover between the shoulders and the heels.
    on_side = abs(pose.pelvis_rotation(start[None]).apply([0, 1.0, 0])[0, 2]) > 0.5
    sinking = during(times, 0, min(0.5, times[-1]))[:, 0] * (
        start[pose.HEIGHT] - berth.pelvis_height(on_side) + SINKING
    )
    poses[:, pose.HEIGHT] -= sinking
    if not on_side:
        poses[:, pose.TILT[pose.PITCH]] += sinking / TO_SHOULDER_BLADES
    poses[:, pose.CHEST[pose.PITCH]] += 0.015 * envelope * np.sin(2 * np.pi * times * bearing.pace**2 / 3.4)
    poses[:, pose.HEAD[pose.TWIST]] += rng.uniform(-0.25, 0.25) * envelope
    poses[:, pose.HEAD[pose.TWIST]] += (
        (0.7 * bearing.glance + 2 * bearing.reel) * stirring(len(times)) * wave(times, 0.3, rng)
    )
    return Motion(poses, np.zeros((len(times), 2), bool))
