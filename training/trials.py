"""Trials of a skill: random furniture, start poses, styles and captions. The method is in docs/results.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..controller import body, boxes
from ..controller.acts.program import Steps
from ..controller.arrays import direction
from ..controller.errors import InputError
from ..controller.fsm import Outcome, Worlds
from ..controller.motion.bearing import Activity
from ..controller.motion.mannerisms import MANNERISMS
from ..controller.scene.format import SceneFile
from ..controller.scene.furniture import KINDS
from ..controller.scene.scene import Scene, build_scene
from ..controller.script import Keyframe
from ..controller.situation import Situation
from ..controller.skills import STYLES
from ..controller.tracker import Policy
from .pushes import SHORTEST_WAY, Push
from .sentences import ACTIVITIES, mannerism_phrases
from .use_trials import Object, set_up_use

HOLDS = {
    "walk": 2.0,
    "idle": 5.0,
    "sit": 2.0,
    "lie": 2.0,
    "getup": 1.0,
    "reach": 0.5,
    "carry": 0.5,
    "use": 1.0,
}  # of the strict rule [s]
SEATS = ("chair", "armchair", "sofa", "stool", "bench", "bed")
_OTHERS = ("lamp", "shelf", "table", "wardrobe", "coffee_table", "nightstand", "counter", "sofa", "plant")
_TABLES = ("table", "coffee_table", "counter")
_KINDS = {"sit": SEATS, "getup": SEATS, "lie": ("bed", "bed", "sofa"), "carry": _TABLES}
_SMALL = ("cup", "vase", "book", "toy", "phone")
_CAPTIONS = {
    "walk": (None, None, None, None, "walking backwards", "side-stepping"),
    "idle": (None, None, None, "pacing around"),
    "lie": (None, "on one side"),
}
BATCH = 25

Piece = Callable[[str, np.random.Generator], Object]  # draws the furniture for a trial of a skill


def built_in_piece(skill: str, rng: np.random.Generator) -> Object:
    """Each side within 15% of the usual, and a seat 0.32 to 0.58 m high; a stool's up to 0.8 m."""
    kind = str(rng.choice(_KINDS.get(skill, _OTHERS)))
    size = np.multiply(KINDS[kind].size, rng.uniform(0.85, 1.15, 3))
    if not KINDS[kind].seat_height:
        return {"kind": kind, "size": size.tolist()}
    seat = rng.uniform(0.32, 0.8 if kind == "stool" else 0.5 if (skill, kind) == ("lie", "sofa") else 0.58)
    size[2] += seat - KINDS[kind].seat_height
    if skill == "lie":  # long enough, and a sofa deep enough
        size[:2] = np.maximum(size[:2], (0, 1.95) if kind == "bed" else (2.15, 0.86))
    return {"kind": kind, "size": size.tolist(), "seat_height": seat}


def _carried(rng: np.random.Generator) -> Object:
    """A box of 0.2 to 0.5 m and up to 8 kg or, one time in three, a small thing."""
    if rng.random() < 1 / 3:
        return {"name": "thing", "kind": str(rng.choice(_SMALL))}
    return {"name": "thing", "kind": "box", "size": rng.uniform(0.2, 0.5, 3).tolist(), "mass": rng.uniform(1, 8)}


def _mannerisms(skill: str, rng: np.random.Generator) -> Iterator[str]:
    """Half the time, words for one or two that suit the skill."""
    suited = [
        name
        for name, one in MANNERISMS.items()
        if one.during & ACTIVITIES.get(skill, Activity(0)) and one.part != "way"
    ]
    for name in rng.choice(suited, rng.choice([0, 0, 1, 2])) if suited else ():
        yield next(mannerism_phrases(str(name))).text


def _far_side(rng: np.random.Generator) -> Object:
    return {
        "at": (rng.uniform(2.5, 3.5) * direction(rng.uniform(0, 2 * np.pi))).tolist(),
        "facing": rng.uniform(0, 360),
    }


def _set_up(skill: str, furniture: Object, rng: np.random.Generator) -> tuple[list[Object], Keyframe]:
    """What else is in the scene, and what to do."""
    keyframe = Keyframe(skill=skill, object=None if skill in ("walk", "idle") else "piece")
    if skill == "reach":
        keyframe, where = keyframe.but(hand=str(rng.choice(body.SIDES))), rng.random()
        if where < 0.15:
            return [{"name": "thing", "kind": str(rng.choice(_SMALL)), **_far_side(rng)}], keyframe.but(object="thing")
        if where < 0.3:  # something on a wall
            mounted = {"name": "thing", "kind": "block", "size": [0.3, 0.1, 0.14], "elevation": rng.uniform(0.3, 1.83)}
            return [mounted | _far_side(rng)], keyframe.but(object="thing")
        if where < 0.7 and furniture["kind"] in ("table", "counter"):
            return [{"name": "thing", "kind": str(rng.choice(_SMALL)), "on": "piece"}], keyframe.but(object="thing")
    if skill == "carry":  # between the piece, and either the floor or a stand up to 1.2 m high
        there, keyframe = _far_side(rng), keyframe.but(object="thing")
        stand = [{"name": "stand", "kind": "block", "size": [0.8, 0.6, rng.uniform(0.3, 1.2)], **there}] * int(
            rng.random() < 0.6
        )
        if rng.random() < 0.5:
            return [*stand, _carried(rng) | {"on": "piece"}], keyframe.but(to="stand" if stand else tuple(there["at"]))
        return [*stand, _carried(rng) | ({"on": "stand"} if stand else there)], keyframe.but(to="piece")
    return [], keyframe


@dataclass(frozen=True)
class Trial:
    skill: str
    seed: int
    scene: Scene
    keyframes: list[Keyframe]
    push: Push | None = None

    @classmethod
    def draw(
        cls, skill: str, seed: int, piece: Piece = built_in_piece, style: str | None = None, push: float = 0.0
    ) -> "Trial":
        """The start is 1 to 4 m from the piece, in any direction and facing any way. `push` is for walks [N]."""
        rng = np.random.default_rng([seed, *skill.encode()])
        drawn, turn = str(rng.choice(STYLES)), rng.uniform(0, 360)
        # Getting up is from lying one time in three.
        before = (["lie"] if rng.random() < 1 / 3 else ["sit"]) if skill == "getup" else []

        def drawn_piece(skill: str) -> Object:
            return {"name": "piece", "at": [0, 0], "facing": turn, **piece(skill, rng)}

        if skill == "use":
            objects, (*leads, keyframe) = set_up_use(seed, drawn_piece, _far_side(rng), rng)
        else:
            others, keyframe = _set_up(skill, furniture := drawn_piece(before[0] if before else skill), rng)
            objects, leads = [furniture, *others], [Keyframe(skill=lead, object="piece") for lead in before]
        scene = build_scene(SceneFile.model_validate({"objects": objects, "start": {"at": [0, 5]}}))

        def spot() -> list[float]:
            for _ in range(100):
                way = np.arange(0, 8, 0.02)[:, None] * direction(rng.uniform(0, 2 * np.pi))
                point = way[np.flatnonzero(boxes.distances(scene.things[0].solids, way).min(1) < rng.uniform(1, 4))[-1]]
                if all(np.linalg.norm(point - thing.place[:2]) > 1 for thing in scene.things[1:]):
                    return point.tolist()
            raise InputError(f"There is no room to start trial {seed} of {skill}.")

        wording = np.random.default_rng([seed, 1, *skill.encode()])

        def captioned(keyframe: Keyframe) -> Keyframe:
            captions = _CAPTIONS.get(keyframe.skill, (None,))
            caption = [captions[rng.integers(len(captions))], *_mannerisms(keyframe.skill, wording)]
            return keyframe.but(style=style or drawn, caption=", ".join(filter(None, caption)) or None)

        scene = replace(scene, start=np.r_[spot(), rng.uniform(-np.pi, np.pi)])
        if skill == "walk":
            to = next(to for to in iter(spot, None) if not push or np.linalg.norm(to - scene.start[:2]) > SHORTEST_WAY)
            keyframe = keyframe.but(to=tuple(to), facing=rng.uniform(0, 360))
        keyframes = [captioned(keyframe) for keyframe in (*leads, keyframe.but(seconds=HOLDS[skill]))]
        return cls(skill, seed, scene, keyframes, Push.draw(push, rng) if push and skill == "walk" else None)

    def program(self, worlds: Worlds, world: int) -> Steps[list[Outcome]]:
        """One try. Only what sets it up, such as the sitting before a trial of getting up, may take several."""
        start = Situation.opening(self.scene)
        setup = yield from worlds.perform(world, start, self.keyframes[:-1], self.seed)
        if setup and not setup[-1].success:
            return setup
        tried = worlds.perform(world, setup[-1].after if setup else start, self.keyframes[-1:], self.seed, retries=0)
        return (yield from self.push.during(tried, worlds.physics, world) if self.push else tried)


def run_trials(
    skill: str,
    seeds: range,
    piece: Piece = built_in_piece,
    policy: Policy | None = None,
    style: str | None = None,
    push: float = 0.0,
) -> Iterator[tuple[Trial, list[Outcome]]]:
    """In batches."""
    for first in range(0, len(seeds), BATCH):
        trials = [Trial.draw(skill, seed, piece, style, push) for seed in seeds[first : first + BATCH]]
        worlds = Worlds([trial.scene for trial in trials], policy)
        yield from zip(trials, worlds.run([trial.program(worlds, world) for world, trial in enumerate(trials)]))
