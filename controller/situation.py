"""Everything about a world between two keyframes. Performing is a function from one situation to the next."""

from dataclasses import dataclass, replace

import numpy as np

from . import body
from .arrays import Array
from .kinematics import COM
from .motion import pose
from .motion.footsteps import stance_at
from .motion.lying import Berth
from .motion.model import motion_model
from .motion.sitting import Seat
from .motion.standing import at_ease
from .observation import ACTIONS
from .physics import Physics
from .scene.model import scene_model
from .scene.scene import Scene
from .scene.survey import Survey, survey
from .scene.things import Thing
from .skills import Posture


@dataclass(frozen=True)
class Rest:
    """What the character sits or lies on."""

    thing: str
    seat: Seat
    berth: Berth | None = None  # while lying
    seated_pose: Array | None = None  # to sit up into


@dataclass(frozen=True)
class Situation:
    scene: Scene
    state: Array  # of the physics
    action: Array  # the tracker's memory: its last action,
    centre: Array  # and where it last saw the centre of mass
    pose: Array  # the last of the reference
    things: tuple[Thing, ...]  # all of the scene's, where they now are
    discovered: frozenset[str] = frozenset()  # hidden things that have been bumped into
    rest: Rest | None = None

    @classmethod
    def opening(cls, scene: Scene, style: str = "neutral") -> "Situation":
        """Standing at the scene's start."""
        model, physics = motion_model(), Physics([scene_model(scene).compiled])
        standing = at_ease(model, stance_at(scene.start), model.z(style), np.random.default_rng(0))
        physics.qpos(0)[: body.NQ] = pose.to_qpos(standing[None])[0]
        centre = pose.skeleton(standing[None])[0][0, COM]
        return cls(scene, physics.save(0), np.zeros(ACTIONS), centre, standing, scene.things)

    @property
    def posture(self) -> Posture:
        return Posture.STANDING if not self.rest else Posture.LYING if self.rest.berth else Posture.SEATED

    @property
    def resting_on(self) -> str | None:
        return self.rest.thing if self.rest else None

    @property
    def stance(self) -> Array:
        """Where the feet are, or will be on getting up."""
        return self.rest.seat.stand_at if self.rest else pose.stance(self.pose)

    @property
    def survey(self) -> Survey:
        return survey(self.scene, tuple(t for t in self.things if not t.hidden or t.name in self.discovered))

    def knowing(self, names: frozenset[str]) -> "Situation":
        return replace(self, discovered=self.discovered | names)
