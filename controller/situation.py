"""Everything about a world between two keyframes. Performing is a function from one situation to the next."""

from dataclasses import dataclass, replace

import numpy as np

from . import body, boxes
from .arrays import Array
from .intents import kinds_meant
from .kinematics import COM
from .motion import pose
from .motion.carrying import Grasp, Parcel
from .motion.expression import NEUTRAL
from .motion.footsteps import stance_at
from .motion.lying import Berth
from .motion.model import motion_model
from .motion.posing import Posed
from .motion.seat import Seat
from .motion.standing import at_ease
from .observation import ACTIONS
from .physics import Grip, Physics
from .scene.model import scene_model
from .scene.routes import TURNING_ROOM
from .scene.scene import Scene
from .scene.survey import Survey, survey
from .scene.things import FLAT, Thing
from .script import Keyframe
from .skills import Posture


@dataclass(frozen=True)
class Rest:
    """What the character sits or lies on."""

    thing: str
    seat: Seat
    berth: Berth | None = None  # while lying
    seated_pose: Array | None = None  # to sit up into
    supine_pose: Array | None = None  # to roll back into, while lying on a side


@dataclass(frozen=True)
class Held:
    """What the character carries."""

    thing: str
    hands: tuple[int, ...]
    parcel: Parcel
    grasp: Grasp | None  # if it is in one hand


@dataclass(frozen=True)
class Situation:
    scene: Scene
    state: Array  # of the physics
    action: Array  # the tracker's memory: its last action,
    centre: Array  # and where it last saw the centre of mass
    pose: Array  # the last of the reference
    things: tuple[Thing, ...]  # all of the scene's, where they now are
    discovered: frozenset[str] = frozenset()  # hidden things that have been bumped into
    performed: int = 0  # keyframes so far, which with the seed decide what is random in the next
    rest: Rest | None = None
    held: Held | None = None
    grip: Grip | None = None
    posed: Posed | None = None  # postures that are laid over `pose`

    @classmethod
    def opening(cls, scene: Scene) -> "Situation":
        """Standing at the scene's start."""
        model, physics = motion_model(), Physics([scene_model(scene).simulated])
        standing = at_ease(model, stance_at(scene.start), NEUTRAL, np.random.default_rng(0))
        rugs = [
            t.top
            for t in scene.things
            if t.top <= FLAT and boxes.distances(t.solids, scene.start[None, :2]).min() < 0.2
        ]
        standing[np.r_[pose.HEIGHT, pose.FOOT_LIFT]] += max(rugs, default=0)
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
        unknown = {t.name for t in self.things if t.hidden} - self.discovered | {self.held.thing if self.held else ""}
        boxed = self.held and not self.held.grasp
        room = (
            float(np.hypot(0.12 + 2 * self.held.parcel.half_size[0], self.held.parcel.half_size[1]))
            if self.held and boxed
            else 0
        )
        return survey(
            self.scene, tuple(thing for thing in self.things if thing.name not in unknown), max(room, TURNING_ROOM)
        )

    def thing(self, name: str) -> Thing:
        return next(thing for thing in self.things if thing.name == name)

    def things_for(self, keyframe: Keyframe) -> list[Thing]:
        """The known things that a keyframe may mean: all of them, if it names none."""
        if keyframe.object:
            return self.survey.find(keyframe.object)
        if (own := keyframe.own) and own.facts.like == "carry" and own.facts.name != "carry":
            fitting = [thing for thing in self.survey.things if thing.grippable != own.facts.box]
            kinds = kinds_meant(own.facts.caption)
            return [thing for thing in fitting if thing.kind in kinds] or fitting
        return list(self.survey.things)

    def knowing(self, names: frozenset[str]) -> "Situation":
        return replace(self, discovered=self.discovered | names)
