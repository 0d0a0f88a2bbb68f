"""Chains of the motion model's references, in random styles, on random furniture."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.interpolate import CubicSpline

from ..controller import boxes
from ..controller.arrays import UP, Array, bearing, direction, placed, point_from, turned
from ..controller.motion import (
    carrying,
    legs,
    lying,
    pose,
    posing,
    reaching,
    reclining,
    rolling,
    sitting,
    standing,
    walking,
)
from ..controller.motion.armrests import over_armrests
from ..controller.motion.bearing import Activity
from ..controller.motion.expression import Expression
from ..controller.motion.footsteps import stance_at
from ..controller.motion.legs import Ground
from ..controller.motion.mannerisms import MANNERISMS
from ..controller.motion.model import MotionModel
from ..controller.motion.pose import Motion
from ..controller.motion.seat import HIGHEST_SEAT, LOWEST_SEAT, PERCHING, Seat, sitting_depth
from ..controller.motion.swerving import swerved
from ..controller.scene.berths import berths, cramped
from ..controller.scene.things import FLAT
from ..controller.skills import STYLES
from .couches import random_bed, random_sofa

_ORIGIN = np.zeros(3)
_ASKED = {"arms": 0.55, "legs": 0.5, "pace": 0.2, "trunk": 0.25, "head": 0.2}  # how often a caption asks for each
_MISS = np.array([0.012, 0.012, 0.04])  # how far from its goal a simulated walk ends
_POSED = {"stand": "posed standing", "seated": "posed seated", "lying": "posed lying"}


class Episode:
    """Each method but `add` draws one kind of episode."""

    def __init__(self, model: MotionModel, rng: np.random.Generator, expression: Expression | None = None) -> None:
        self.model, self.rng, self._given = model, rng, bool(expression)
        self.expression = expression or Expression.of(rng.choice(STYLES))
        self.motions: list[tuple[str, Motion]] = []
        self.furniture: list[Array] = []
        self.pose = np.zeros(pose.WIDTH)

    def add(self, kind: str, motion: Motion) -> None:
        motion = over_armrests(motion, self._solids()) if kind in ("sit", "seated", "stand up") else motion
        self.motions.append((kind, motion))
        self.pose = motion.poses[-1]

    def _asked(self, activity: Activity) -> Expression:
        """The episode's style: half the time with its habits, and otherwise with any mannerisms."""
        if self._given or self.rng.random() < 0.45:
            return self.expression.with_habits(activity, self.rng)
        choices = [
            [name for name, one in MANNERISMS.items() if one.part == part and one.during & activity]
            for part, chance in _ASKED.items()
            if self.rng.random() < chance
        ]
        return Expression(self.expression.mood, {str(self.rng.choice(names)): None for names in choices if names})

    def _dwell(
        self,
        kind: str,
        setting: posing.Setting,
        resting: Callable[[Expression, float, bool], Motion],
        expression: Expression | None = None,
        lead: int | None = None,
        busy: tuple[int, ...] = (),
    ) -> None:
        """A hold in some postures, and then leaving them. `resting` takes an expression, a time, and whether calm."""
        expression, lead = (
            expression or self._asked(setting.activity),
            int(self.rng.integers(2)) if lead is None else lead,
        )
        worn = posing.fitting(resting(expression, 0.3, True).poses[-1], expression, setting, None, lead, busy)[0]
        plain = resting(expression, posing.changeover(None, worn) + self.rng.uniform(1.5, 4), bool(worn))
        motion, posed = posing.posed(plain, None, worn, setting)
        self.add(_POSED[kind] if worn else kind, motion)
        if posed:
            self.add(_POSED[kind], posing.posed(posing.pause(plain.poses[-1], posed, setting), posed, (), setting)[0])

    def _begin(self, place: Array) -> None:
        self.pose = standing.at_ease(
            self.model, stance_at(place) + self.rng.normal(0, _MISS, (2, 3)), self.expression, self.rng
        )

    def _walk(self, route: Array, goal: Array, travel: float = 0.0, expression: Expression | None = None) -> Motion:
        """Furniture that is already there is only ever stepped over, on a walk with an expression of its own."""

        def clearance(points: Array) -> Array:
            return boxes.distances(self._solids()[boxes.tops(self._solids()) > FLAT], points).min(1, initial=1)

        bumps, expression = self._solids() if expression else boxes.NO_BOXES, expression or self.expression
        route = swerved(route, expression.bearing(Activity.WALKING), clearance, self.rng)
        goal = goal + self.rng.normal(0, _MISS)
        return walking.walk(self.model, self.pose, route, goal, expression, self.rng, bumps, travel, clearance)

    def _solids(self) -> Array:
        return np.array(self.furniture).reshape(-1, boxes.NO_BOXES.shape[1])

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
            travel = self.expression.travel if self._given else travel
            expression, setting = self._asked(Activity.WALKING), posing.Setting(Activity.WALKING)
            motion = self._walk(route, np.r_[route[-1], facing + travel], travel, expression)
            if length > 1.5:
                worn = posing.fitting(self.pose, expression, setting, None, int(self.rng.integers(2)))[0]
                motion = posing.posed(motion, None, worn, setting, keep=False)[0]
            self.add("walk", motion)
        self.add("stand", standing.stand(self.model, self.pose, 1.0, self.expression, self.rng, calm=True))

    def idle(self) -> None:
        self._begin(_ORIGIN)
        self._dwell(
            "stand",
            posing.Setting(Activity.STANDING),
            lambda expression, seconds, calm: standing.stand(
                self.model, self.pose, seconds, expression, self.rng, calm
            ),
        )
        self.add("walk", self._walk(*self._leave(1, 0.3)))

    def _seat(
        self, height: float, depth: float, half_width: float, backrest: bool, swivel: int = 0, nearest: float = np.inf
    ) -> Seat:
        """Walks up to a seat at the origin, and sits down no further than `nearest` from its edge."""
        edge = sitting_depth(height, depth)
        top, rounded = height + self.rng.normal(0, 0.008), self.rng.uniform(0, min(0.06, max(edge - 0.05, 0)))
        self.furniture += [
            boxes.between([edge - depth, -half_width, -0.1], [edge - rounded, half_width, top]),
            boxes.between([edge - depth, -half_width, -0.1], [edge, half_width, top - 0.003 - rounded / 2]),
        ]
        if backrest:
            self.furniture.append(
                boxes.between([edge - depth - 0.15, -half_width, 0], [edge - depth, half_width, top + 0.48])
            )
        behind = depth - edge + self.rng.normal(0, 0.015) if backrest else np.inf
        seat = Seat(np.array([0, 0, height]), 0.0, behind, edge)
        seat = seat.from_side(swivel) if swivel else seat.perched(nearest)
        self._arrive(seat.stand_at, 1)
        self.add("sit", sitting.sit_down(self.model, self.pose, seat.entry, self.expression, self.rng))
        if swivel:
            self.add("swivel", sitting.swivel(self.pose, seat, seat.facing))
        return seat

    def sit(self) -> None:
        rng = self.rng
        height = rng.normal(0.43, 0.05) if rng.random() < 0.55 else rng.uniform(LOWEST_SEAT, HIGHEST_SEAT)
        half_width, depth = rng.uniform(0.2, 0.5), rng.uniform(0.33, 0.7)
        swivel = rng.choice([-1, 1]) if 0.38 < height < 0.52 and rng.random() < 0.25 else 0
        if swivel:
            half_width, depth = rng.uniform(0.19, 0.235), rng.uniform(0.4, 0.48)
        expression, legs_free = self._asked(Activity.SEATED), height < legs.HIGHEST_SEAT and not swivel
        perched = legs_free and "legs_straight" in expression.mannerisms and not expression.habitual
        seat = self._seat(height, depth, half_width, rng.random() < 0.8, swivel, PERCHING if perched else np.inf)
        if half_width > 0.24 and height < 0.55 and rng.random() < 0.6:
            front, top = sitting_depth(height, depth) - rng.uniform(0, 0.08), height + rng.uniform(0.1, 0.27)
            armrest = boxes.between([front - depth, half_width, 0], [front, half_width + 0.12, top])
            self.furniture += [armrest, armrest * [1, -1, 1, 1, 1, 1, 1]]
        self._dwell(
            "seated",
            posing.Setting(Activity.SEATED, self._solids(), Ground(seat.place, seat.edge, seat.backrest)),
            lambda mood, seconds, calm: sitting.stay_seated(self.model, self.pose, seat, seconds, mood, rng, calm),
            expression,
            busy=() if legs_free else (posing.LEGS,),
        )
        if len(self.furniture) <= 3 and not swivel and rng.random() < 0.6:
            self._reach_seated()
        if swivel:
            self.add("swivel", sitting.swivel(self.pose, seat, seat.entry.facing))
        self.add("stand up", sitting.stand_up(self.model, self.pose, seat.entry, self.expression, rng))
        if rng.random() < 0.4:
            self.add("walk", self._walk(*self._leave(1, 0.6)))
        else:
            self.add("stand", standing.stand(self.model, self.pose, 1.0, self.expression, rng, calm=True))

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
                end = standing.at_ease(self.model, self.pose[pose.FOOT_PLACE], self.expression, rng)
                self.add("reach", reaching.reach(self.pose, end, plan, touch, 0.8, rng.uniform(0.75, 1.15))[0])
        if self.motions and rng.random() < 0.3:
            self.add("walk", self._walk(*self._leave(-1, 0.6)))

    def lie(self) -> None:
        rng, sofa = self.rng, self.rng.random() < 0.4
        while True:
            thing = (random_sofa if sofa else random_bed)(rng)
            if places := [berth for berth in berths(thing) if not cramped(thing, berth)]:
                break
        berth, self.furniture = places[rng.integers(len(places))], list(thing.solids)
        berth = berth.with_room_to_roll() if rng.random() < 0.5 else berth
        seat, side, way = berth.seat, berth.feet_side, (berth, rng.uniform(*reclining.PACES))
        self._begin(seat.stand_at + rng.normal(0, _MISS))
        self.add("sit", sitting.sit_down(self.model, self.pose, seat, self.expression, rng))
        if seat.standoff and rng.random() < 0.3:
            self.add("seated", sitting.stay_seated(self.model, self.pose, seat, 2.0, self.expression, rng))
            self.add("sit", sitting.sit_forward(self.model, self.pose, seat, self.expression, rng))
        seated = self.pose
        self.add("lie", reclining.lie_down(self.pose, *way))
        rolls = bool(self.expression.during(Activity.ON_SIDE).keys() - self.expression.during(Activity.SUPINE).keys())
        rolls = rolls if self._given else rng.random() < (0.7 if sofa else 0.35)
        supine, on_side = self.pose, rolls and berth.rolls
        if on_side:
            self.add("roll", rolling.roll_over(supine, berth))
        activity = Activity.ON_SIDE if on_side else Activity.SUPINE
        self._dwell(
            "lying",
            posing.Setting(activity, self._solids()),
            lambda expression, seconds, _: lying.stay_lying(
                self.pose, berth, seconds, expression.bearing(activity), rng
            ),
            lead=side if on_side else None,
            busy=(posing.LEGS,) if berth.bends_knees else (),
        )
        if on_side:
            self.add("roll", rolling.roll_back(self.pose, supine, berth))
        self.add("sit up", reclining.sit_up(self.pose, seated, *way))
        self.add("stand up", sitting.stand_up(self.model, self.pose, seat, self.expression, rng))

    def roll(self) -> None:
        """Only the hardest part of lying, which is a small part of its time."""
        while not (rolls := [index for index, (kind, _) in enumerate(self.motions) if kind == "roll"]):
            self.motions, self.furniture = [], []
            self.lie()
        self.motions = self.motions[rolls[0] : rolls[-1] + 1]

    def _support(self, stance: Array, parcel: carrying.Parcel) -> Array:
        """Puts a table or the floor before a stance, and gives the centre of a box on it."""
        height = self.rng.choice([0, self.rng.uniform(0.3, 1.2)], p=[0.3, 0.7])
        near = self.rng.uniform(0.25, 0.36)
        if height:
            table = boxes.between([near - 0.02, -0.35, -0.1], [near + 0.6, 0.35, height])
            self.furniture.append(boxes.moved(table[None], stance)[0])
        return point_from(stance, [near + parcel.half_size[0], 0, height + parcel.half_size[2]])

    def _carry_in_one_hand(self) -> None:
        """The thing is too light to matter, and is left out."""
        side, parcel = int(self.rng.integers(2)), carrying.Parcel(np.full(3, 0.05), 0.3)
        grasp = carrying.Grasp(side, reaching.hand_on(reaching.Touch(UP, UP, slope=-0.7), side, 0.0), 0.13 * UP)
        walk = self._walk(*self._leave(-1, self.rng.uniform(2, 4)))
        self.add("carry", replace(walk, poses=carrying.in_one_hand(walk.poses, grasp, parcel, boxes.NO_BOXES)))

    def carry(self) -> None:
        rng = self.rng
        self._begin(_ORIGIN)
        if rng.random() < 0.2:
            return self._carry_in_one_hand()
        parcel = carrying.Parcel(rng.uniform([0.1, 0.1, 0.1], [0.22, 0.25, 0.24]), rng.uniform(1, 8))
        if not (up := carrying.lift(self.pose, parcel, self._support(pose.stance(self.pose), parcel))):
            return
        self.add("lift", up)
        route, goal = self._leave(-1, rng.uniform(1.4, 3))
        route[0] += turned(0, [-0.15, 0])
        self.expression = self._asked(Activity.WALKING) if rng.random() < 0.3 else self.expression
        walk = self._walk(route, goal)
        destination = self._support(pose.stance(walk.poses[-1]), parcel)
        self.add("carry", carrying.holding(self.pose, walk, parcel, self._solids()))
        upright = standing.at_ease(self.model, self.pose[pose.FOOT_PLACE], self.expression, rng)
        if down := carrying.set_down(self.pose, upright, parcel, destination):
            self.add("set down", down)
