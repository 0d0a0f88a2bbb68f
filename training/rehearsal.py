"""What the tracker practises: the motion model's own references, in random styles, on random furniture."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.progress import track
from scipy.interpolate import CubicSpline

from ..controller import boxes
from ..controller.arrays import UP, Array, bearing, direction, placed, point_from, resample, turned
from ..controller.heightmap import Reliefs
from ..controller.motion import carrying, lying, pose, reaching, sitting, standing, walking
from ..controller.motion.footsteps import stance_at
from ..controller.motion.model import MotionModel
from ..controller.motion.pose import Motion
from ..controller.reference import reference
from ..controller.scene.things import FLAT
from ..controller.skills import STYLES

PIECES = 4  # boxes of furniture in an episode
_ROOM = 9.0  # the side of an episode's relief [m]
_ABSENT = np.array([0, 0, -5, 0.1, 0.1, 0.1, 0])
_ORIGIN = np.zeros(3)
_MISS = np.array([0.012, 0.012, 0.04])  # how far from its goal a simulated walk ends


class Rehearsal(NamedTuple):
    """Episodes end to end. An episode is a chain of motions, each of which the tracker can't see beyond."""

    frames: Array
    episode: Array  # of each frame
    motion_end: Array  # the last frame of each frame's motion
    label: Array  # which kind of motion each frame is, and roughly how far through it
    furniture: Array  # (episodes, PIECES) boxes
    heights: Array
    origins: Array

    @classmethod
    def load(cls, folder: Path) -> "Rehearsal":
        """Mapped, so that worker processes share one copy."""
        return cls(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in cls._fields))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, array in zip(self._fields, self):
            np.save(folder / f"{name}.npy", array)


MOTIONS = (
    "walk",
    "stand",
    "sit",
    "seated",
    "stand up",
    "reach",
    "lie",
    "lying",
    "sit up",
    "lift",
    "carry",
    "set down",
    "roll",
    "swivel",
)
PARTS = 6  # of a motion, in a label


class Episode:
    """Each method but `add` draws one kind of episode."""

    def __init__(self, model: MotionModel, rng: np.random.Generator) -> None:
        self.model, self.rng = model, rng
        self.z = model.z(rng.choice(STYLES))
        self.motions: list[tuple[str, Motion]] = []
        self.furniture: list[Array] = []
        self.pose = np.zeros(pose.WIDTH)

    def add(self, kind: str, motion: Motion) -> None:
        self.motions.append((kind, motion))
        self.pose = motion.poses[-1]

    def _begin(self, place: Array) -> None:
        self.pose = standing.at_ease(self.model, stance_at(place) + self.rng.normal(0, _MISS, (2, 3)), self.z, self.rng)

    def _walk(self, route: Array, goal: Array, bumps: Array = boxes.NO_BOXES, travel: float = 0.0) -> Motion:
        return walking.walk(
            self.model, self.pose, route, goal + self.rng.normal(0, _MISS), self.z, self.rng, bumps, travel
        )

    def _solids(self) -> Array:
        return np.array(self.furniture).reshape(-1, len(_ABSENT))

    def _route(self, start: Array, yaw: float, length: float) -> Array:
        bends = yaw + np.cumsum(self.rng.normal(0, self.rng.choice([0.15, 0.6]), int(length / 0.9) + 1))
        corners = start + np.r_[[[0, 0]], np.cumsum(direction(bends), 0) * length / len(bends)]
        return CubicSpline(np.linspace(0, 1, len(corners)), corners, bc_type="natural")(np.linspace(0, 1, 60))

    def _arrive(self, goal: Array, side: float) -> None:
        """A short walk to a stance with furniture behind it (`side` 1) or before it (-1)."""
        staging = placed(goal, [side * self.rng.uniform(0.1, 0.25), 0, 0])
        away = goal[2] + (side < 0) * np.pi + self.rng.uniform(-1.5, 1.5)
        route = np.array([staging[:2] + self.rng.uniform(0.1, 1.3) * direction(away), staging[:2]])
        self._begin(np.r_[route[0], away + np.pi + self.rng.normal(0, 0.6)])
        self.add("walk", self._walk(route, goal))

    def _leave(self, side: float, length: float) -> tuple[Array, Array]:
        stance = pose.stance(self.pose)
        staging = placed(stance, [side * self.rng.uniform(0.1, 0.25), 0, 0])[:2]
        away = stance[2] + (side < 0) * np.pi + self.rng.uniform(-1.3, 1.3)
        route = np.array([staging, staging + length * direction(away)])
        return route, np.r_[route[-1], away]

    def walk(self) -> None:
        self._begin(_ORIGIN)
        for length in self.rng.permutation([self.rng.uniform(0.02, 1.2), self.rng.uniform(1.5, 5.5)]):
            stance = pose.stance(self.pose)
            route = self._route(stance[:2], stance[2] + self.rng.uniform(-np.pi, np.pi), length)
            facing = bearing(route[-1] - route[-2]) + self.rng.choice([0, 1]) * self.rng.uniform(-np.pi, np.pi)
            if length > 2.5 and self.rng.random() < 0.3 and not self.furniture:  # a threshold or a rug
                half = [self.rng.choice([0.05, 0.6]), 0.7, self.rng.uniform(0.003, FLAT / 2)]
                self.furniture.append(np.r_[route[30], half[2], half, bearing(route[31] - route[30])])
            travel = self.rng.choice([0, np.pi, np.pi / 2], p=[0.7, 0.2, 0.1]) if length < 3 else 0.0
            self.add("walk", self._walk(route, np.r_[route[-1], facing + travel], self._solids(), travel))
        self.add("stand", standing.stand(self.model, self.pose, 1.0, self.z, self.rng, calm=True))

    def idle(self) -> None:
        self._begin(_ORIGIN)
        self.add("stand", standing.stand(self.model, self.pose, self.rng.uniform(4, 8), self.z, self.rng))

    def _seat(self, height: float, depth: float, half_width: float, backrest: bool, swivel: int = 0) -> sitting.Seat:
        """Walks up to a seat at the origin, and sits down."""
        edge = sitting.sitting_depth(height, depth)
        top = height + self.rng.normal(0, 0.008)
        self.furniture.append(boxes.between([edge - depth, -half_width, -0.1], [edge, half_width, top]))
        if backrest:
            self.furniture.append(
                boxes.between([edge - depth - 0.15, -half_width, 0], [edge - depth, half_width, top + 0.48])
            )
        behind = depth - edge + self.rng.normal(0, 0.015) if backrest else np.inf
        seat = sitting.Seat(np.array([0, 0, height]), 0.0, behind)
        seat = seat.from_side(swivel) if swivel else seat
        self._arrive(seat.stand_at, 1)
        self.add("sit", sitting.sit_down(self.model, self.pose, seat.entry, self.z, self.rng))
        if swivel:
            self.add("swivel", sitting.swivel(self.pose, seat, seat.facing))
        return seat

    def sit(self) -> None:
        rng = self.rng
        height = (
            rng.normal(0.43, 0.05) if rng.random() < 0.55 else rng.uniform(sitting.LOWEST_SEAT, sitting.HIGHEST_SEAT)
        )
        half_width, depth = rng.uniform(0.2, 0.5), rng.uniform(0.33, 0.7)
        swivel = rng.choice([-1, 1]) if 0.38 < height < 0.52 and rng.random() < 0.25 else 0
        if swivel:
            half_width, depth = rng.uniform(0.19, 0.235), rng.uniform(0.4, 0.48)
        seat = self._seat(height, depth, half_width, rng.random() < 0.8, swivel)
        if half_width > 0.24 and height < 0.55 and rng.random() < 0.6:
            front, top = sitting.sitting_depth(height, depth) - rng.uniform(0, 0.08), height + rng.uniform(0.1, 0.27)
            armrest = boxes.between([front - depth, half_width, 0], [front, half_width + 0.12, top])
            self.furniture += [armrest, armrest * [1, -1, 1, 1, 1, 1, 1]]
        self.add(
            "seated",
            sitting.stay_seated(self.model, self.pose, seat, rng.uniform(2, 6), self.z, rng, rng.random() < 0.4),
        )
        if len(self.furniture) <= 2 and not swivel and rng.random() < 0.6:
            self._reach_seated()
        if swivel:
            self.add("swivel", sitting.swivel(self.pose, seat, seat.entry.facing))
        self.add("stand up", sitting.stand_up(self.model, self.pose, seat.entry, self.z, rng))
        if rng.random() < 0.4:
            self.add("walk", self._walk(*self._leave(1, 0.6)))
        else:
            self.add("stand", standing.stand(self.model, self.pose, 1.0, self.z, rng, calm=True))

    def _reach_seated(self) -> None:
        """To a small table, ahead or to one side."""
        side = int(self.rng.integers(2))
        point = np.r_[
            self.rng.uniform(0.5, 0.85) * direction((1 - 2 * side) * self.rng.uniform(0.5, 1.3)),
            self.rng.uniform(0.45, 1.0),
        ]
        touch = reaching.Touch(point, UP)
        if plan := reaching.plan_reach(self.pose, touch, side, seated=True):
            self.furniture.append(boxes.between(point - 0.03, point + np.array([0.03, 0.03, 0])))
            self.add("reach", reaching.reach(self.pose, self.pose, plan, touch, 0.8, 1.0)[0])

    def reach(self) -> None:
        rng = self.rng
        self._begin(_ORIGIN)
        on_top = rng.random() < 0.4
        height = rng.uniform(0.02, 1.2) if on_top else rng.uniform(0.15, 1.85)
        ahead = rng.uniform(0.42, 0.78) + (0.15 if height < 0.8 and not on_top else 0)
        top = height if on_top else height + (rng.uniform(0.05, 0.15) if height < 1.1 else 0.3)
        self.furniture.append(boxes.between([ahead - 0.08 * on_top, -0.4, -0.1], [ahead + 0.3, 0.4, top]))
        for side in rng.integers(2, size=2):
            point = np.array([ahead, (1 - 2 * side) * rng.uniform(0, 0.25), height])
            touch = reaching.Touch(point, UP if on_top else np.array([-1.0, 0, 0]))
            if plan := reaching.plan_reach(self.pose, touch, side):
                end = standing.at_ease(self.model, self.pose[pose.FOOT_PLACE], self.z, rng)
                self.add("reach", reaching.reach(self.pose, end, plan, touch, 0.8, rng.uniform(0.75, 1.15))[0])
        if self.motions and rng.random() < 0.3:
            self.add("walk", self._walk(*self._leave(-1, 0.6)))

    def lie(self) -> None:
        rng = self.rng
        sofa = rng.random() < 0.28
        seat = self._seat(
            rng.uniform(0.32, 0.5) if sofa else rng.triangular(0.3, 0.62, lying.HIGHEST_BED),
            rng.uniform(0.54, 0.75) if sofa else 1.2,
            1.15,
            sofa,
        )
        self.motions = self.motions[1:]
        seated, side, top = self.pose, int(rng.integers(2)), boxes.tops(self._solids())[0]
        rise = 0.0 if sofa else rng.choice([0, rng.uniform(0, 0.09)])
        pillow = 0.0 if sofa else rng.uniform(0, 0.16)
        if not sofa:  # a rounded edge, bedding that swells away from it, and a pillow
            edge = float(boxes.plan_extent(self._solids())[1][0, 0])
            frame = min(edge + rng.uniform(0, 0.05), sitting.feet_ahead(top) - 0.11)
            ends = np.sort((2 * side - 1) * np.array([rng.uniform(0.45, 0.7), 1.15]))
            self.furniture = [
                boxes.between([-1.2, -1.15, 0], [max(edge - rng.uniform(0, 0.06), 0), 1.15, top]),
                boxes.between([-1.2, -1.15, 0], [frame, 1.15, top - rng.uniform(0.015, 0.05)]),
                boxes.between([-1.2, -1.15, 0], [rng.uniform(-0.2, -0.08), 1.15, top + rise]),
                boxes.between([-1.2, ends[0], 0], [0, ends[1], top + rise + pillow]),
            ]
        way = lying.Berth(seat, side, not sofa, rise + rng.normal(0, 0.01), pillow), rng.uniform(0.97, 1.05)
        self.add("lie", lying.lie_down(self.pose, *way))
        supine, on_side = self.pose, not sofa and rng.random() < 0.5
        if on_side:
            self.add("roll", lying.roll_over(supine, way[0].feet_side))
        self.add("lying", lying.stay_lying(self.pose, 1.5, rng))
        if on_side:
            self.add("roll", lying.roll_back(self.pose, supine, way[0].feet_side))
        self.add("sit up", lying.sit_up(self.pose, seated, *way))
        self.add("stand up", sitting.stand_up(self.model, self.pose, seat, self.z, rng))

    def _support(self, stance: Array, parcel: carrying.Parcel) -> Array:
        """Puts a table or the floor before a stance, and gives the centre of a box on it."""
        height = self.rng.choice([0, self.rng.uniform(0.3, 1.2)], p=[0.3, 0.7])
        near = self.rng.uniform(0.25, 0.36)
        if height:
            table = boxes.between([near - 0.02, -0.35, -0.1], [near + 0.6, 0.35, height])
            self.furniture.append(boxes.moved(table[None], stance)[0])
        return point_from(stance, [near + parcel.half_size[0], 0, height + parcel.half_size[2]])

    def carry(self) -> None:
        rng = self.rng
        parcel = carrying.Parcel(rng.uniform([0.1, 0.1, 0.1], [0.22, 0.25, 0.24]), rng.uniform(1, 8))
        self._begin(_ORIGIN)
        if not (up := carrying.lift(self.pose, parcel, self._support(pose.stance(self.pose), parcel))):
            return
        self.add("lift", up)
        route, goal = self._leave(-1, rng.uniform(1.4, 3))
        route[0] += turned(0, [-0.15, 0])
        walk = self._walk(route, goal)
        destination = self._support(pose.stance(walk.poses[-1]), parcel)
        self.add("carry", carrying.holding(self.pose, walk, parcel, self._solids()))
        upright = standing.at_ease(self.model, self.pose[pose.FOOT_PLACE], self.z, rng)
        if down := carrying.set_down(self.pose, upright, parcel, destination):
            self.add("set down", down)


MIX: dict[Callable[[Episode], None], float] = {
    Episode.walk: 0.24,
    Episode.idle: 0.05,
    Episode.sit: 0.24,
    Episode.reach: 0.1,
    Episode.lie: 0.24,
    Episode.carry: 0.13,
}


def _clutter(trail: Array, rng: np.random.Generator) -> Array:
    """Walls and furniture clear of the way. They are never touched, so they need only show in the heightmap."""
    count = rng.integers(0, 40)
    centres = trail[rng.integers(len(trail), size=count)] + rng.normal(0, 1.0, (count, 2))
    half = np.c_[rng.uniform(0.05, 0.5, count), rng.uniform(0.1, 1.2, count), rng.uniform(0.15, 0.8, count)]
    clutter = np.c_[centres, half[:, 2], half, rng.uniform(0, np.pi, count)]
    return clutter[boxes.distances(clutter, trail).min(0) > rng.uniform(0.25, 0.45)]


def rehearse(model: MotionModel, episodes: int, seed: int) -> Rehearsal:
    rng = np.random.default_rng(seed)
    references, owners, labels, furniture, reliefs = [], [], [], [], []
    for kind in track(rng.choice(len(MIX), episodes, p=list(MIX.values())), "Drawing episodes"):
        episode = Episode(model, rng)
        list(MIX)[kind](episode)
        if not episode.motions:
            continue
        for name, motion in episode.motions:
            references.append(reference(motion))
            owners.append(len(furniture))
            labels.append(MOTIONS.index(name) * PARTS + np.arange(len(motion.poses)) * PARTS // len(motion.poses))
        trail = resample(np.concatenate([motion.poses[:, pose.PLACE[:2]] for _, motion in episode.motions]), 0.1)
        furniture.append(np.array([*episode.furniture, *[_ABSENT] * PIECES][:PIECES]))
        corner = (trail.min(0) + trail.max(0) - _ROOM) / 2
        reliefs.append(Reliefs.of(np.r_[furniture[-1], _clutter(trail, rng)], corner, np.full(2, _ROOM)))
    lengths = [len(frames) for frames in references]
    return Rehearsal(
        np.concatenate(references),
        np.repeat(owners, lengths),
        np.repeat(np.cumsum(lengths) - 1, lengths),
        np.concatenate(labels),
        np.array(furniture),
        *Reliefs.stacked(reliefs),
    )
