"""A place to sit, and where the pelvis and the feet go on it."""

from dataclasses import dataclass

import numpy as np

from .. import body
from ..arrays import Array, placed, point_from
from ..quaternion import rotate
from .bones import two_bones

LOWEST_SEAT, HIGHEST_SEAT = 0.25, 0.82  # [m]
_DEEPEST, _SHALLOWEST = 0.22, -0.02  # of the pelvis behind the front edge [m]
PERCHING = 0.065  # of the pelvis behind the front edge [m]
_BACK_ROOM = 0.2  # behind the pelvis [m]
_SHOULDER_ROOM = 0.05  # [m]
DEEP = 0.18  # of the pelvis behind the edge, when the feet hang [m]


@dataclass(frozen=True)
class Seat:
    """A place to sit, in world coordinates."""

    point: Array  # on the surface, under the pelvis [m]
    facing: float  # yaw of the sitter [rad]
    backrest: float = np.inf  # how far behind the point it meets the shoulder blades [m]
    edge: float = _DEEPEST  # how far ahead of the point it ends [m]
    narrow: bool = False  # entered from its side, between its back and a table
    swivel: float = 0.0  # from `facing` to how one sits down, when a table leaves no room in front [rad]
    standoff: float = 0.0  # if one tips back onto it until the feet hang: how far ahead of the point they stood [m]

    @property
    def feet(self) -> float:
        """How far ahead of the point they are [m]."""
        return self.standoff or feet_ahead(self.point[2])

    @property
    def place(self) -> Array:
        return np.r_[self.point[:2], self.facing]

    @property
    def sideways(self) -> bool:
        """With the chair's back at one shoulder, and a table at the other."""
        return self.narrow and not self.swivel

    def from_side(self, sign: int) -> "Seat":
        """Entered from its left (1) or right (-1), and a little further forward, so that a shoulder clears the back."""
        point = point_from(self.place, [_SHOULDER_ROOM, 0, self.point[2]])
        return Seat(point, self.facing, self.backrest + _SHOULDER_ROOM, narrow=True, swivel=sign * np.pi / 2)

    def perched(self, edge: float) -> "Seat":
        """No further than this from its front edge."""
        ahead = max(self.edge - edge, 0)
        point = point_from(self.place, [ahead, 0, self.point[2]])
        return Seat(point, self.facing, self.backrest + ahead, self.edge - ahead)

    @property
    def entry(self) -> "Seat":
        """The seat as it is sat down on, and got up from."""
        return Seat(self.point, self.facing + self.swivel) if self.swivel else self

    @property
    def stand_at(self) -> Array:
        """The stance (x, y, yaw) before sitting down."""
        return placed(self.entry.place, [self.feet, 0, 0])


def heel_lift(height: float) -> float:
    return float(np.clip((height - 0.46) * 3.5, 0, 0.5))


def feet_ahead(height: float) -> float:
    return float(np.interp(height, [0.25, 0.45, 0.66, 0.82], [0.36, 0.34, 0.28, 0.2]))


def sitting_depth(height: float, depth: float) -> float:
    """How far behind a seat's front edge the pelvis goes: as far as thighs, heels and backrest allow."""
    ankle = body.ANKLE_HEIGHT * np.cos(heel_lift(height)) + body.TOE * np.sin(heel_lift(height))
    leg = feet_ahead(height), 0.0, float(ankle - height - body.PELVIS_RADIUS)
    ahead, _, up = rotate(two_bones(leg, (0.0, 1.0, 0.0), body.THIGH, body.SHIN, 1)[0], (0.0, 0.0, -1.0))
    thighs = (body.PELVIS_RADIUS * ahead - body.THIGH_RADIUS + 0.005) / max(-up, 0.01)  # flesh gives a little
    return float(np.clip(min(thighs, depth - _BACK_ROOM), _SHALLOWEST, _DEEPEST))
