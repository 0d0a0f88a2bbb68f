"""One try at a keyframe in one world: follows motions, records what the physics does, and notices what goes wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import hypot

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array, wrap
from ..kinematics import COM, HEELS, SKULL, TOES, locate, raised
from ..motion import carrying, legs, pose, posing
from ..motion.armrests import over_armrests
from ..motion.bearing import Activity
from ..motion.expression import Expression
from ..motion.finishing import finished
from ..motion.mannerisms import MANNERISMS
from ..motion.model import motion_model
from ..motion.pose import Motion
from ..motion.posing import Setting, Worn
from ..physics import Grip, Physics
from ..reference import LOOKAHEAD, reference
from ..scene.model import weld_name
from ..situation import Held, Situation
from ..skills import Cause, Failure
from ..tracker import Tracker
from .program import Frames, Steps, Stretch

DRIFT = 0.15  # from the reference, at which a walk is planned afresh [m]
SHORTEST_HOLD = 0.3  # [s]
_LOST, _FALLEN = 0.4, 0.25  # how far the pelvis may be from the reference, and how far below it [m]
_STAGGER = 0.3  # how much further, in a walk [m]
_MOVED, DROPPED, TIPPED = 0.02, 0.08, 0.8  # a loose thing's shift [m], fall [m], and cosine of tilt
_FEET_DOWN, _STILL = 0.03, 0.3  # a state that a new walk can start from: [m], [m / s]
_OVER_FEET = 0.08  # [m]
_SHORT_OF_PLACE = 0.13  # [m]
_PILLOWED = 0.22  # from the head to the wrist of an arm that is under it [m]
_SLIPPED = 0.22  # of a box, from where the reference has it [m]
_NO_LOAD = np.zeros(7)


class Attempt:
    def __init__(
        self,
        physics: Physics,
        tracker: Tracker,
        world: int,
        start: Situation,
        expression: Expression,
        rng: np.random.Generator,
    ) -> None:
        self.physics, self.tracker, self.world, self.start, self.rng = physics, tracker, world, start, rng
        self.model, self.survey, self.expression = motion_model(), start.survey, expression
        self.posed, self._lead = start.posed, int(rng.integers(2))
        self.shown = {name for name in expression.mannerisms if MANNERISMS[name].part == "pace"}  # so far
        self.phases: list[tuple[str, int]] = []
        self.pose, self.rest, self.held, self._grip = start.pose, start.rest, start.held, start.grip
        self.handling = start.held.thing if start.held else None  # what is meant to move
        self.discovered: frozenset[str] = frozenset()
        self._steps: list[tuple[Array, Array, Array, Grip | None]] = []
        self._mujoco = physics.models[world]
        self._segments = np.array([self._mujoco.body(body.body_name(name)).id for name in body.INDEX])
        physics.restore(world, start.state)
        physics.hold(world, start.grip)
        tracker.action[world], tracker.centre[world] = start.action, start.centre

    @property
    def elapsed(self) -> int:
        """In frames."""
        return len(self._steps)

    @property
    def shape(self) -> Array:
        """The last pose of the reference, with its postures."""
        return self.posed.pose if self.posed else self.pose

    def begin(self, phase: str) -> None:
        if not self.phases or self.phases[-1][0] != phase:
            self.phases.append((phase, self.elapsed))

    def setting(self, walking: bool = False) -> Setting:
        if not (rest := self.rest):
            return Setting(Activity.WALKING if walking else Activity.STANDING, self.survey.solids)
        if rest.berth:
            return Setting(Activity.SUPINE if rest.supine_pose is None else Activity.ON_SIDE, self.survey.solids)
        seat = rest.seat
        return Setting(Activity.SEATED, self.survey.solids, legs.Ground(seat.place, seat.edge, seat.backrest))

    def postures(self, expression: Expression, still: Array, walking: bool = False) -> tuple[Worn, ...]:
        """Those of an expression that can be taken up here, from poses like this one. Notes what will show."""
        setting, lead = self.setting(walking), self._lead
        if setting.activity == Activity.ON_SIDE and self.rest and self.rest.berth:
            lead = self.rest.berth.feet_side  # the lower arm
            expression = replace(expression, mannerisms=dict.fromkeys(expression.mannerisms))
            if self.rest.berth.pins_arm:  # it went there in rolling, unless it was caught: forcing it would be a shove
                points = self.pose_points()
                pillowed = np.linalg.norm(points[body.HANDS[lead]] - points[SKULL]) < _PILLOWED
                self.shown |= expression.during(setting.activity).keys() - (
                    {"arm_as_pillow"} if not pillowed else set()
                )
                return ()
        busy = {*(self.held.hands if self.held else ()), *([posing.LEGS] if self._needs_legs() else ())}
        busy |= {0, 1} if self.rest and self.rest.seat.sideways else set()  # an arm would come down behind the chair
        worn, cramped = posing.fitting(still, expression, setting, self.posed, lead, busy)
        self.shown |= set(expression.during(setting.activity)) - set(cramped)
        return worn

    def _needs_legs(self) -> bool:
        """To stay on a high seat, or on a bed after landing short of the place; or they are under a table."""
        if not (rest := self.rest):
            return False
        if rest.berth:
            astray = np.linalg.norm(self.physics.qpos(self.world)[:2] - self.pose[pose.PLACE[:2]])
            return bool(astray > _SHORT_OF_PLACE or rest.berth.bends_knees)
        return bool(rest.seat.point[2] > legs.HIGHEST_SEAT or rest.seat.narrow or rest.seat.standoff)

    def unpose(self) -> Steps[None]:
        if self.posed:
            yield from self.follow(posing.pause(self.footing(), self.posed, self.setting()), worn=())

    def footing(self) -> Array:
        """The last pose of the reference, moved onto the feet as they really are."""
        if self.posed and any(item.limb == posing.LEGS for item in self.posed.worn):
            return self.pose
        real, planned = self._simulated_pose()[pose.FOOT_PLACE], self.pose[pose.FOOT_PLACE]
        shift = np.c_[(real - planned)[:, :2], wrap((real - planned)[:, 2])]
        footing = self.pose.copy()
        footing[pose.FOOT_PLACE] += shift
        if not self.rest:
            footing[pose.PLACE] += shift.mean(0)
        return footing

    def _simulated_pose(self) -> Array:
        return pose.from_qpos(self.physics.qpos(self.world)[None, : body.NQ])[0]

    def pose_points(self) -> Array:
        """The simulated character's `kinematics` points."""
        return locate(self.physics.qpos(self.world)[None, : body.NQ])[0][0]

    def _joint_of(self, name: str) -> Array:
        """A live view of a loose thing's position and quaternion."""
        at = self._mujoco.jnt_qposadr[self._mujoco.body(name).jntadr[0]]
        return self.physics.qpos(self.world)[at : at + 7]

    def position_of(self, name: str) -> Array:
        """Of a loose thing's underside."""
        return self._joint_of(name)[:3].copy()

    def turn_of(self, name: str) -> Rotation:
        return Rotation.from_quat(self._joint_of(name)[3:], scalar_first=True)

    def centre_of(self, name: str) -> Array:
        return self.pose_of(name)[:3]

    def pose_of(self, name: str) -> Array:
        """A loose thing's centre and quaternion."""
        return raised(self._joint_of(name), float(self.start.thing(name).shape.size[2]) / 2)

    def take(self, held: Held) -> None:
        self.held = held
        self.survey = replace(self.start, held=held).survey

    def touches(self, side: int) -> bool:
        """Whether a hand touched what is being handled, in the last step."""
        pair = {int(self._segments[body.HANDS[side]]), self.body_of(self.handling or "world")}
        return pair in map(set, self.physics.contacts(self.world).tolist())

    def grip(self, side: int | None) -> None:
        """Welds what is being handled to a hand that touches it, or with None lets go."""
        self._grip = None
        if side is not None and (name := self.handling):
            hand = body.HANDS[side]
            if not self.touches(side):
                raise Failure(Cause.DROPPED, f"the hand missed {name}")
            points, orientations = locate(self.physics.qpos(self.world)[None, : body.NQ])
            into_hand = Rotation.from_quat(orientations[0, hand], scalar_first=True).inv()
            offset, turn = into_hand.apply(self.position_of(name) - points[0, hand]), into_hand * self.turn_of(name)
            weld = self._mujoco.equality(weld_name(name, body.SIDES[side])).id
            anchor, torque_scale, pose_is_automatic = np.zeros(3), 1, 0
            self._grip = Grip(
                weld, np.r_[anchor, offset, turn.as_quat(scalar_first=True), torque_scale, pose_is_automatic]
            )
        self.physics.hold(self.world, self._grip)

    def _burdened(self, motion: Motion) -> Motion:
        """The motion, with whatever is held in the hands."""
        if not (held := self.held):
            return motion
        if not held.grasp:
            return carrying.holding(motion.poses[0], motion, held.parcel, self.survey.solids)
        poses = carrying.in_one_hand(motion.poses, held.grasp, held.parcel, self.survey.solids)
        return finished(motion.poses[0], replace(motion, poses=poses), clear_arms=False)

    def follow(
        self,
        motion: Motion,
        walking: bool = False,
        cues: dict[int, Callable[[], None]] | None = None,
        worn: tuple[Worn, ...] | None = None,
        keep: bool = True,
    ) -> Steps[Stretch]:
        """`cues` are called at their frames. When `walking`, it stops once it has drifted and stands steady.

        Postures that are `worn` are laid over the motion. With None, any earlier ones are left before it begins.
        """
        if worn is None:
            yield from self.unpose()
        if self.rest and not self.rest.berth and motion.aim is None and not self.handling:
            motion = over_armrests(motion, self.survey.solids)
        plain, first = self._burdened(motion), self.elapsed
        motion, self.posed = posing.posed(plain, self.posed, worn or (), self.setting(walking), keep)
        frames, load = reference(motion), self.handling if motion.load else None
        windows = frames.take(np.minimum(np.arange(len(frames) - 1)[:, None] + LOOKAHEAD, len(frames) - 1))
        qpos = self.physics.qpos(self.world)
        contacts, lost, drifted, dropped = [], False, False, False
        for frame, (x, y, z) in enumerate(frames["qpos"][1:, :3].tolist()):
            if cues and frame in cues:
                cues[frame]()
            load_pose = self.pose_of(load) if load else _NO_LOAD
            yield windows[frame], load_pose
            contacts.append(self._record())
            drift = hypot(qpos[0] - x, qpos[1] - y)
            lost = not (drift < _LOST + walking * _STAGGER and z - qpos[2] < _FALLEN)
            dropped = bool(load) and np.linalg.norm(load_pose[:3] - frames["load_position"][frame]) > _SLIPPED + drift
            drifted = walking and drift > DRIFT and self._steady()
            if lost or drifted or dropped:
                break
        points = locate(np.array([step[1][: body.NQ] for step in self._steps[first:]]))[0]
        stretch = Stretch(points, motion.poses[1:], self._own(contacts), drifted)
        self._notice(stretch, lost)
        if dropped:
            raise Failure(Cause.DROPPED, f"dropped {load}")
        self.pose, self.posed = (self._simulated_pose(), None) if drifted else (plain.poses[-1], self.posed)
        return stretch

    def body_of(self, name: str) -> int:
        return self._mujoco.body(name).id

    def _record(self) -> Array:
        """Keeps the step that has just been taken, and returns its contacts."""
        physics, world = self.physics, self.world
        self._steps.append(
            (physics.ctrl(world).copy(), physics.qpos(world).copy(), physics.qvel(world).copy(), self._grip)
        )
        return physics.contacts(world)

    def drive(self, targets: Iterable[Array]) -> Steps[Stretch]:
        """Sends the servos these targets, with no reference. There must be at least one."""
        first, contacts = self.elapsed, []
        for target in targets:
            yield target
            contacts.append(self._record())
        qpos = np.array([step[1][: body.NQ] for step in self._steps[first:]])
        stretch = Stretch(locate(qpos)[0], pose.from_qpos(qpos), self._own(contacts), False)
        self._notice(stretch, False)
        self.pose, self.posed = stretch.planned[-1], None
        self.tracker.action[self.world], self.tracker.centre[self.world] = 0, stretch.points[-1, COM]
        return stretch

    def astray(self) -> float:
        """How far the pelvis is from the reference, in plan [m]."""
        return float(np.linalg.norm(self.physics.qpos(self.world)[:2] - self.shape[pose.PLACE[:2]]))

    def on_balance(self) -> bool:
        """Standing still, with the weight over the feet."""
        points = self.pose_points()
        return self._steady() and bool(
            np.linalg.norm((points[COM] - points[np.r_[TOES, HEELS]].mean(0))[:2]) < _OVER_FEET
        )

    def _steady(self) -> bool:
        soles, speed = self.pose_points()[np.r_[TOES, HEELS], 2], np.linalg.norm(self.physics.qvel(self.world)[:2])
        return bool(soles.max() < _FEET_DOWN and speed < _STILL)

    def _own(self, contacts: list[Array]) -> Array:
        """The character's contacts."""
        pairs, frame = np.concatenate(contacts), np.repeat(np.arange(len(contacts)), [len(c) for c in contacts])
        segment = np.full(self._mujoco.nbody, -1)
        segment[self._segments] = np.arange(len(self._segments))
        rows = np.stack([np.tile(frame, 2), segment[pairs.T.ravel()], pairs.T[::-1].ravel()], 1)
        return rows[rows[:, 1] >= 0]

    def _notice(self, stretch: Stretch, lost: bool) -> None:
        touched = {self._mujoco.body(other).name for other in np.unique(stretch.contacts[:, 2])}
        hidden = [t.name for t in self.start.things if t.hidden and t.name in touched - self.start.discovered]
        if hidden:
            self.discovered = frozenset(hidden)
            raise Failure(Cause.BLOCKED, f"bumped into {hidden[0]}, which was not in the plan")
        if lost:
            bumped = [
                t.name for t in self.survey.things if t.name in touched and t.name != (self.rest and self.rest.thing)
            ]
            raise (
                Failure(Cause.BLOCKED, f"stumbled against {bumped[0]}")
                if bumped
                else Failure(Cause.FELL, "lost balance")
            )
        for thing in (thing for thing in self.start.things if thing.mass and thing.name != self.handling):
            joint = self._joint_of(thing.name)
            if thing.elevation - joint[2] > DROPPED or raised(joint, 1.0)[2] - joint[2] < TIPPED:
                raise Failure(Cause.BLOCKED, f"knocked over {thing.name}")

    def frames(self) -> Frames:
        widths = self._mujoco.nu, self._mujoco.nq, self._mujoco.nv
        ctrl, qpos, qvel = (
            np.array([step[i] for step in self._steps]).reshape(-1, width) for i, width in enumerate(widths)
        )
        return Frames(ctrl, qpos, qvel, [step[3] for step in self._steps])

    def situation(self) -> Situation:
        moved = {}
        for thing in (thing for thing in self.start.things if thing.mass):
            x, y, z = position = self.position_of(thing.name)
            if np.linalg.norm(position - [*thing.place[:2], thing.elevation]) > _MOVED:
                moved[thing] = replace(
                    thing, place=np.r_[x, y, pose.heading(self.turn_of(thing.name))], elevation=float(z)
                )
        return replace(
            self.start,
            state=self.physics.save(self.world),
            action=self.tracker.action[self.world].copy(),
            centre=self.tracker.centre[self.world].copy(),
            pose=self.pose,
            things=tuple(moved.get(thing, thing) for thing in self.start.things),
            rest=self.rest,
            held=self.held,
            grip=self._grip,
            posed=self.posed,
        )
