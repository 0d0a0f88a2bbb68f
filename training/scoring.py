"""Judges trials afresh from their frames, with MuJoCo's own collision detection, and sums them up."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
from scipy.stats import binomtest

from ..controller import body
from ..controller.arrays import Array
from ..controller.errors import InputError, unknown
from ..controller.fsm import Outcome
from ..controller.kinematics import FINGERS, locate
from ..controller.scene.model import scene_model
from ..controller.scene.scene import Scene
from ..controller.skills import SKILLS
from .quality import jerk, penetration, skating
from .trials import HOLDS, Trial
from .usage import shows_intent

_UPRIGHT = 0.75  # the lowest pelvis that is standing [m]
_GLIMPSE = 6  # frames between looks for penetration
_AT_REST = 0.01  # how far a thing may move during the hold [m]


@dataclass(frozen=True)
class Score:
    trial: Trial
    last: Outcome
    paper: bool = False
    strict: bool = False
    contact_error: float | None = None
    why_not: str = ""

    @property
    def action(self) -> Array:
        """The character's qpos through the last keyframe until its goal was reached; for an idle, throughout."""
        assert self.last.frames and self.last.success
        return self.last.frames.qpos[: self.last.success.held.start or None, : body.NQ]


def check_skills(skills: list[str] | None) -> list[str]:
    for skill in skills or ():
        if skill not in HOLDS:
            raise InputError(unknown("skill", skill, HOLDS))
    return skills or list(HOLDS)


def _watch(scene: Scene, qpos: Array, name: str) -> tuple[list[set[int]], Array]:
    """In each frame: the segments in contact with a thing, and its centre of mass."""
    model = scene_model(scene).compiled
    data, thing, touching, centres = mujoco.MjData(model), model.body(name).id, [], []
    segment = {model.body(body.body_name(part)).id: index for part, index in body.INDEX.items()}
    for data.qpos in qpos:
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        pairs = model.geom_bodyid[data.contact.geom].tolist()
        touching.append({segment[part] for pair in pairs if thing in pair for part in pair if part in segment})
        centres.append(data.xipos[thing].copy())
    return touching, np.array(centres)


def score(trial: Trial, outcomes: list[Outcome]) -> Score:
    """A try that the state machine gave up on fails both rules."""
    last = outcomes[-1]
    if not last.success or not last.frames:
        return Score(trial, last, why_not=f"{last.keyframe.skill}: {last.cause}: {last.detail}")
    if trial.skill == "use":
        done = shows_intent(trial.scene, last.keyframe, last.frames.qpos, last.success.held)
        return Score(
            trial, last, done, done, last.success.contact_error, "" if done else f"it is no {last.keyframe.intent}"
        )
    held, point, target = last.frames.qpos[last.success.held], last.success.point, last.success.target
    points, (touching, centres) = (
        locate(held[:, : body.NQ])[0],
        _watch(trial.scene, held, last.keyframe.object or "piece"),
    )
    track, standing = points[:, point], points[:, body.PELVIS, 2].min() > _UPRIGHT and not any(touching)
    if trial.skill == "carry":
        track, in_place = centres, standing and np.ptp(centres, axis=0).max() < _AT_REST
    elif trial.skill == "idle":  # pacing comes back
        track, target, in_place = track[-1:], trial.scene.start[:2], standing
    elif trial.skill in ("walk", "getup"):
        in_place = standing
    else:
        parts = {body.HANDS[list(FINGERS).index(point)]} if trial.skill == "reach" else {body.PELVIS, *body.THIGHS}
        in_place = all(parts & segments for segments in touching)
    miss = np.zeros(1) if target is None else np.linalg.norm(track[:, : len(target)] - target, axis=1)
    near = miss <= SKILLS[trial.skill].tolerance
    strict = bool(in_place and near.all() and len(held) >= HOLDS[trial.skill] * body.FPS)
    error = None if trial.skill in ("idle", "getup") else float(miss.mean())
    return Score(trial, last, bool(near.any()), strict, error, "" if strict else "the goal was not held throughout")


def rate(passed: list[bool]) -> dict[str, float]:
    """With Wilson's 95% interval."""
    low, high = binomtest(sum(passed), len(passed)).proportion_ci(method="wilson")
    return {
        "passed": sum(passed),
        "trials": len(passed),
        "percent": 100 * sum(passed) / len(passed),
        "low": 100 * low,
        "high": 100 * high,
    }


def summarise(scores: Iterable[Score]) -> tuple[dict[str, Any], list[Score]]:
    """The figures, and the failures. Skating and jerk are of the skill's own movement, without its hold."""
    strict, paper, failures = [], [], []
    measures: dict[str, list[float]] = {"contact_error": [], "skating": [], "jerk": [], "penetration": []}
    pieces: dict[str, list[bool]] = {}
    postures: dict[str, list[bool]] = {}
    intents: dict[str, list[bool]] = {}
    styles: dict[str, list[bool]] = {}
    for one in scores:
        strict.append(one.strict)
        paper.append(one.paper)
        item = one.trial.scene.file.objects[0]
        pieces.setdefault("/".join(Path(item.mesh).parts[-2:]) if item.mesh else item.what, []).append(one.strict)
        styles.setdefault(str(one.trial.keyframes[-1].style), []).append(one.strict)
        if intent := one.trial.keyframes[-1].intent:
            intents.setdefault(intent, []).append(one.strict)
        if len(one.trial.keyframes) > 1:
            postures.setdefault(one.trial.keyframes[-2].skill, []).append(one.strict)
        if not one.strict:
            failures.append(one)
            continue
        measures["contact_error"] += [] if one.contact_error is None else [one.contact_error]
        measures["skating"] += skating(one.action).tolist()
        measures["jerk"] += jerk(one.action).tolist()
        assert one.last.frames
        measures["penetration"] += penetration(
            scene_model(one.trial.scene).compiled, one.last.frames.qpos[::_GLIMPSE]
        ).tolist()
    return {
        "strict": rate(strict),
        "paper": rate(paper),
        **{name: float(np.mean(values)) if values else None for name, values in measures.items()},
        "by_piece": {name: rate(passed) for name, passed in sorted(pieces.items())},
        "by_style": {name: rate(passed) for name, passed in sorted(styles.items())},
        **({"by_intent": {name: rate(passed) for name, passed in intents.items()}} if intents else {}),
        **{f"after_{skill}": rate(passed) for skill, passed in postures.items()},
        "failures": [{"seed": one.trial.seed, "why": one.why_not} for one in failures],
    }, failures
