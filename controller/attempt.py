"""One try at a keyframe in one world: follows motions, records what the physics does, and notices what goes wrong."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np
from scipy.spatial.transform import Rotation

from . import body
from .arrays import UP, Array, wrap
from .kinematics import HEELS, TOES, locate
from .motion import pose
from .motion.model import motion_model
from .motion.pose import Motion
from .physics import Physics
from .reference import LOOKAHEAD, reference
from .scene.things import Thing
from .situation import Situation
from .skills import Cause, Failure
from .tracker import Tracker

T = TypeVar("T")
Steps = Generator[Array, None, T]  # yields the reference's lookahead for each control step that it wants taken

DRIFT = 0.15  # from the reference, at which a walk is planned afresh [m]
_LOST, _FALLEN = 0.4, 0.25  # how far the pelvis may be from the reference, and how far below it [m]
_MOVED, _DROPPED, _TIPPED = 0.02, 0.08, 0.8  # a loose thing's shift [m], fall [m], and cosine of tilt


class Frames(NamedTuple):
    """Control steps: each row holds the servo targets, and the state that they led to."""

    ctrl: Array
    qpos: Array
    qvel: Array


@dataclass(frozen=True)
class Stretch:
    """What happened while following one motion."""

    points: Array  # see `kinematics`
    contacts: Array  # rows of (frame, segment, other body)
    drifted: bool

    def touching(self, segments: Iterable[int], other: int) -> Array:
        """For each frame."""
        frame, segment, touched = self.contacts.T
        return np.bincount(frame[np.isin(segment, list(segments)) & (touched == other)], minlength=len(self.points)) > 0


class Attempt:
    def __init__(self, physics: Physics, tracker: Tracker, world: int, start: Situation, style: str, rng: np.random.Generator) -> None:
        self.physics, self.tracker, self.world, self.start, self.rng = physics, tracker, world, start, rng
        self.model, self.survey, self.style = motion_model(), start.survey, style
        self.z = self.model.z(style)
        self.pose, self.rest = start.pose, start.rest
        self.discovered: frozenset[str] = frozenset()
        self._steps: list[tuple[Array, Array, Array]] = []
        self._mujoco = physics.models[world]
        self._segments = np.array([self._mujoco.body(body.body_name(name)).id for name in body.INDEX])
        physics.restore(world, start.state)
        tracker.action[world], tracker.centre[world] = start.action, start.centre

    @property
    def elapsed(self) -> int:
        """In frames."""
        return len(self._steps)

    def body_of(self, name: str) -> int:
        return self._mujoco.body(name).id

    def footing(self) -> Array:
        """The last pose of the reference, moved onto the feet as they really are."""
        real, planned = self._simulated_pose()[pose.FOOT_PLACE], self.pose[pose.FOOT_PLACE]
        shift = np.c_[(real - planned)[:, :2], wrap((real - planned)[:, 2])]
        footing = self.pose.copy()
        footing[pose.FOOT_PLACE] += shift
        if not self.rest:
            footing[pose.PLACE] += shift.mean(0)
        return footing

    def _simulated_pose(self) -> Array:
        return pose.from_qpos(self.physics.qpos(self.world)[None, : body.NQ])[0]

    def follow(self, motion: Motion, may_replan: bool = False) -> Steps[Stretch]:
        """With `may_replan`, stops early if it has drifted and has both feet down."""
        frames, physics, world, first = reference(motion), self.physics, self.world, self.elapsed
        windows = np.minimum(np.arange(len(frames) - 1)[:, None] + LOOKAHEAD, len(frames) - 1)
        qpos, qvel, ctrl = physics.qpos(world), physics.qvel(world), physics.ctrl(world)
        contacts, lost, drifted = [], False, False
        for window, (x, y, z) in zip(windows, frames["qpos"][1:, :3].tolist()):
            yield frames.take(window)
            self._steps.append((ctrl.copy(), qpos.copy(), qvel.copy()))
            contacts.append(physics.contacts(world))
            drift = np.hypot(qpos[0] - x, qpos[1] - y)
            lost = not (drift < _LOST and z - qpos[2] < _FALLEN)
            drifted = may_replan and drift > DRIFT and self._steady()
            if lost or drifted:
                break
        points = locate(np.array([step[1][: body.NQ] for step in self._steps[first:]]))[0]
        stretch = Stretch(points, self._own(contacts), drifted)
        self._notice(stretch, lost)
        self.pose = self._simulated_pose() if drifted else motion.poses[-1]
        return stretch

    def _steady(self) -> bool:
        points = locate(self.physics.qpos(self.world)[None, : body.NQ])[0][0]
        return points[np.r_[TOES, HEELS], 2].max() < 0.03 and np.linalg.norm(self.physics.qvel(self.world)[:2]) < 0.3

    def _own(self, contacts: list[Array]) -> Array:
        """The character's contacts."""
        pairs, frame = np.concatenate(contacts), np.repeat(np.arange(len(contacts)), [len(c) for c in contacts])
        segment = np.full(self._mujoco.nbody, -1)
        segment[self._segments] = np.arange(len(self._segments))
        rows = np.r_[np.c_[frame, segment[pairs[:, 0]], pairs[:, 1]], np.c_[frame, segment[pairs[:, 1]], pairs[:, 0]]]
        return rows[rows[:, 1] >= 0]

    def _notice(self, stretch: Stretch, lost: bool) -> None:
        touched = {self._mujoco.body(other).name for other in np.unique(stretch.contacts[:, 2])}
        hidden = [t.name for t in self.start.things if t.hidden and t.name in touched - self.start.discovered]
        if hidden:
            self.discovered = frozenset(hidden)
            raise Failure(Cause.BLOCKED, f"bumped into {hidden[0]}, which was not in the plan")
        if lost:
            bumped = [t.name for t in self.survey.things if t.name in touched and t.name != (self.rest and self.rest.thing)]
            raise Failure(Cause.BLOCKED, f"stumbled against {bumped[0]}") if bumped else Failure(Cause.FELL, "lost balance")
        for before, (position, turn) in self._loose().items():
            if before.elevation - position[2] > _DROPPED or turn.apply(UP)[2] < _TIPPED:
                raise Failure(Cause.BLOCKED, f"knocked over {before.name}")

    def _loose(self) -> dict[Thing, tuple[Array, Rotation]]:
        """Where the things that can move are now."""
        qpos, found = self.physics.qpos(self.world), {}
        for thing in (thing for thing in self.start.things if thing.mass):
            at = self._mujoco.jnt_qposadr[self._mujoco.body(thing.name).jntadr[0]]
            found[thing] = qpos[at : at + 3], Rotation.from_quat(qpos[at + 3 : at + 7], scalar_first=True)
        return found

    def frames(self) -> Frames:
        widths = self._mujoco.nu, self._mujoco.nq, self._mujoco.nv
        return Frames(*(np.array([step[i] for step in self._steps]).reshape(-1, width) for i, width in enumerate(widths)))

    def situation(self) -> Situation:
        moved = {
            thing: replace(thing, place=np.r_[position[:2], pose.heading(turn)], elevation=float(position[2]))
            for thing, (position, turn) in self._loose().items()
            if np.linalg.norm(position - [*thing.place[:2], thing.elevation]) > _MOVED
        }
        return replace(
            self.start,
            state=self.physics.save(self.world),
            action=self.tracker.action[self.world].copy(),
            centre=self.tracker.centre[self.world].copy(),
            pose=self.pose,
            things=tuple(moved.get(thing, thing) for thing in self.start.things),
            rest=self.rest,
        )
