"""Scores skills on random furniture, start poses and styles, from first tries. The rules are in docs/results.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import mujoco
import numpy as np

from ..controller import body, boxes
from ..controller.arrays import Array, direction
from ..controller.acts.attempt import Steps
from ..controller.fsm import Outcome, Worlds
from ..controller.kinematics import FINGERS, locate
from ..controller.scene.format import SceneFile
from ..controller.scene.furniture import KINDS
from ..controller.scene.model import scene_model
from ..controller.scene.scene import Scene, build_scene
from ..controller.script import Keyframe
from ..controller.situation import Situation
from ..controller.skills import SKILLS, STYLES
from ..controller.tracker import Policy

HOLDS = {"walk": 2.0, "sit": 2.0, "lie": 2.0, "getup": 1.0, "reach": 0.5}  # of the strict rule [s]
_SEATS = ("chair", "armchair", "sofa", "stool", "bench", "bed")
_TOUCHED = ("lamp", "shelf", "table", "wardrobe", "coffee_table", "nightstand", "counter", "sofa", "plant")
_SMALL = ("cup", "vase", "book", "box")
_BATCH = 25

Piece = Callable[[str, np.random.Generator], dict[str, Any]]  # draws the object of a trial of a skill


def built_in_piece(skill: str, rng: np.random.Generator) -> dict[str, Any]:
    """Each side within 15% of the usual, with a seat 0.32 to 0.58 m high."""
    kind = str(rng.choice(("bed",) if skill == "lie" else _SEATS if skill in ("sit", "getup") else _TOUCHED))
    size = np.multiply(KINDS[kind].size, rng.uniform(0.85, 1.15, 3))
    if not KINDS[kind].seat_height:
        return {"kind": kind, "size": size.tolist()}
    seat = rng.uniform(0.32, 0.58)
    size[2] += seat - KINDS[kind].seat_height
    size[1] = max(size[1], 1.95) if kind == "bed" else size[1]
    return {"kind": kind, "size": size.tolist(), "seat_height": seat}


@dataclass(frozen=True)
class Trial:
    skill: str
    seed: int
    scene: Scene
    keyframes: list[Keyframe]

    @classmethod
    def draw(cls, skill: str, seed: int, piece: Piece = built_in_piece) -> "Trial":
        """The start is 1 to 4 m from the piece, in any direction and facing any way."""
        rng = np.random.default_rng([seed, *skill.encode()])
        objects = [{"name": "piece", "at": [0, 0], "facing": rng.uniform(0, 360), **piece(skill, rng)}]
        target, style = "piece", str(rng.choice(STYLES))
        if skill == "reach" and objects[0]["kind"] in ("table", "counter") and "mesh" not in objects[0] and rng.random() < 0.6:
            objects.append({"name": (target := "small"), "kind": str(rng.choice(_SMALL)), "on": "piece"})
        posts = [{"from": [x, x], "to": [x + 0.1, x]} for x in (-5.5, 5.5)]  # they mark out the floor
        scene = build_scene(SceneFile.model_validate({"objects": objects, "walls": posts, "start": {"at": [4, 5]}}))
        solids = scene.things[0].solids

        def spot() -> list[float]:
            way = np.arange(0, 8, 0.02)[:, None] * direction(rng.uniform(0, 2 * np.pi))
            return way[np.flatnonzero(boxes.distances(solids, way).min(1) < rng.uniform(1, 4))[-1]].tolist()

        scene = replace(scene, start=np.r_[spot(), rng.uniform(-np.pi, np.pi)])
        keyframe = Keyframe(skill=skill, object=target, style=style, seconds=HOLDS[skill])
        if skill == "walk":
            keyframe = keyframe.but(object=None, to=tuple(spot()), facing=rng.uniform(0, 360))
        elif skill == "reach":
            keyframe = keyframe.but(hand=str(rng.choice(body.SIDES)))
        lead = [Keyframe(skill="sit", object=target, style=style)] if skill == "getup" else []
        return cls(skill, seed, scene, [*lead, keyframe])

    def program(self, worlds: Worlds, world: int) -> Steps[list[Outcome]]:
        return worlds.perform(world, Situation.opening(self.scene), self.keyframes, self.seed, retries=0)


@dataclass(frozen=True)
class Score:
    trial: Trial
    outcomes: list[Outcome]
    paper: bool
    strict: bool
    contact_error: float | None = None
    why_not: str = ""

    @property
    def qpos(self) -> Array:
        """The character's, through the whole trial."""
        return np.concatenate([np.zeros((0, body.NQ)), *(o.frames.qpos[:, : body.NQ] for o in self.outcomes if o.frames)])

    @property
    def action(self) -> Array:
        """The character's qpos through the last keyframe, until its goal was reached."""
        last = self.outcomes[-1]
        assert last.frames and last.success
        return last.frames.qpos[: max(last.success.held.start, 4), : body.NQ]


def score(trial: Trial, outcomes: list[Outcome]) -> Score:
    """Judges the recorded frames afresh, with MuJoCo's own collision detection."""
    last = outcomes[-1]
    if not last.success or not last.frames:
        return Score(trial, outcomes, False, False, why_not=f"{last.keyframe.skill}: {last.cause}: {last.detail}")
    held, point, target = last.frames.qpos[last.success.held], last.success.point, last.success.target
    points = locate(held[:, : body.NQ])[0]
    miss = np.zeros(1) if target is None else np.linalg.norm(points[:, point, : len(target)] - target, axis=1)
    touching = _touching(trial.scene, held, last.keyframe.object or "piece")
    if trial.skill in ("walk", "getup"):
        in_place = points[:, body.PELVIS, 2].min() > 0.75 and not any(touching)
    else:
        parts = {body.HANDS[list(FINGERS).index(point)]} if trial.skill == "reach" else {body.PELVIS, *body.THIGHS}
        in_place = all(parts & segments for segments in touching)
    long_enough = len(held) >= HOLDS[trial.skill] * body.FPS
    strict = bool(in_place and long_enough and miss.max() <= SKILLS[trial.skill].tolerance)
    error = None if trial.skill == "getup" else float(miss.mean())
    return Score(trial, outcomes, bool(miss.min() <= SKILLS[trial.skill].tolerance), strict, error, "" if strict else "the goal was not held throughout")


def _touching(scene: Scene, qpos: Array, name: str) -> list[set[int]]:
    """The segments in contact with a thing, in each frame."""
    model = scene_model(scene).compiled
    data, thing, found = mujoco.MjData(model), model.body(name).id, []
    segment = {model.body(body.body_name(part)).id: index for part, index in body.INDEX.items()}
    for data.qpos in qpos:
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        pairs = model.geom_bodyid[data.contact.geom].tolist()
        found.append({segment[part] for pair in pairs if thing in pair for part in pair if part in segment})
    return found


def run_trials(skill: str, seeds: range, piece: Piece = built_in_piece, policy: Policy | None = None) -> Iterator[Score]:
    for first in range(0, len(seeds), _BATCH):
        trials = [Trial.draw(skill, seed, piece) for seed in seeds[first : first + _BATCH]]
        worlds = Worlds([trial.scene for trial in trials], policy)
        yield from map(score, trials, worlds.run([trial.program(worlds, world) for world, trial in enumerate(trials)]))
