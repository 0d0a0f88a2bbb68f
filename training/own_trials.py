"""Trials of a user's skill, judged from their frames against the clips as they were captured."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.acts.own import IN_THE_CLIP, taught
from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.fsm import Outcome, Worlds
from ..controller.kinematics import COM, FINGERS, SKULL, locate
from ..controller.motion import pose
from ..controller.own import Facts, OwnSkill
from ..controller.scene.format import SceneFile
from ..controller.scene.scene import build_scene
from ..controller.script import Keyframe
from ..controller.skills import SKILLS
from .trials import BATCH, Object, Trial, built_in_piece

MEAN_ERROR, WORST_SECOND = 0.08, 0.15  # of the body's points from the clip's [m]
_ARMS = [*body.FOREARMS, *body.HANDS, *FINGERS]
_UPPER_BODY = [body.CHEST, body.HEAD, SKULL, *body.ARMS, *_ARMS]
_HALL, _AROUND = 7.0, 3.0  # the side of the room; and what it has to spare around a clip that needs more [m]
_COMPARED = 200  # frames of a trial, at most
_IN_STRIDE = 0.6  # of a walk's top speed


class Verdict(NamedTuple):
    trial: Trial
    outcome: Outcome
    error: float | None = None  # the mean [m]
    why_not: str = ""

    @property
    def shown(self) -> Array:
        """The frames that were judged, or else those of the failure."""
        frames, success = self.outcome.frames, self.outcome.success
        if not (frames and success):
            return np.zeros((0, body.NQ)) if self.outcome.last_try is None else self.outcome.last_try
        return _in_stride(frames.qpos) if self.trial.keyframes[-1].to else frames.qpos[success.held]

    @property
    def blames_the_clip(self) -> bool:
        """And not the walk to a chair, say."""
        return self.why_not.endswith(IN_THE_CLIP)


def _bed(skill: str, rng: np.random.Generator) -> Object:
    while (piece := built_in_piece(skill, rng))["kind"] != "bed":
        pass
    return piece


def draw(own: OwnSkill, seed: int) -> Trial:
    """Seats and beds are those of the built-in trials. A gait goes round a table to a goal, every other time."""
    facts, rng, clips = own.facts, np.random.default_rng(seed), taught(own).material.clips
    keyframe = Keyframe(skill=facts.name, style=facts.style or "neutral")
    routed = facts.gait and facts.name != "idle" and (facts.name in SKILLS or seed % 2 == 0)
    if facts.name in SKILLS and facts.name not in ("walk", "carry"):
        keyframe = keyframe.but(seconds=max(len(clip.captured) for clip in clips) / FPS * (len(clips) == 1) or None)
    if facts.like in ("sit", "lie"):
        trial = Trial.draw(facts.like, seed, built_in_piece if facts.like == "sit" else _bed)
        return replace(trial, keyframes=[keyframe.but(object="piece")])
    reach = max(np.linalg.norm(np.ptp(clip.captured[:, pose.PLACE[:2]], axis=0)) for clip in clips)
    side = _HALL if routed else max(_HALL, float(reach) + _AROUND)
    table = {"name": "piece", "kind": "table", "at": [side / 2, side / 2] if routed else [1.5, side - 1.5]}
    objects = [table | {"facing": rng.uniform(0, 360)}]
    start, goal = ([rng.uniform(1, side - 1), y] for y in (rng.uniform(1, 2), side - rng.uniform(1, 2)))
    if facts.like == "carry":
        box = {"kind": "box", "size": rng.uniform(0.22, 0.38, 3).tolist(), "mass": rng.uniform(1, 4)}
        objects += [{"name": "thing", "on": "piece"} | (box if facts.box else {"kind": "cup"})]
        keyframe = keyframe.but(object="thing")
    file = {"room": [side, side], "objects": objects, "start": {"at": start, "facing": rng.uniform(0, 360)}}
    keyframe = keyframe.but(to=tuple(goal)) if routed else keyframe
    return Trial(facts.like, seed, build_scene(SceneFile.model_validate(file)), [keyframe])


def _shapes(qpos: Array, facts: Facts, walking: bool) -> Array:
    """The points that the clip decides, seen from the pelvis: not a seated one's legs, nor arms that carry."""
    points, pelvis = locate(qpos[:, : body.NQ])[0][:, :COM], Rotation.from_quat(qpos[:, 3:7], scalar_first=True)
    frame = pelvis if facts.like == "lie" else pose.yawed(pose.heading(pelvis))
    shapes = (points - points[:, [body.PELVIS]]) @ frame.as_matrix()
    if facts.like == "carry" and facts.box and not walking:
        shapes[:, _ARMS, 1] = 0  # the box has a width of its own
    others = [point for point in range(1, COM) if not (facts.like == "carry" and walking and point in _ARMS)]
    return shapes[:, _UPPER_BODY if facts.like == "sit" else others]


def _in_order(distances: Array, most: int) -> Array:
    """Each row's distance, along the best path from the first column to the last by steps of up to `most`."""
    totals = [np.where(np.arange(distances.shape[1]) <= most, distances[0], np.inf)]
    for row in distances[1:]:
        totals.append(row + sliding_window_view(np.r_[[np.inf] * most, totals[-1]], most + 1).min(1))
    path = [distances.shape[1] - 1]
    for total in totals[::-1]:
        first = max(path[-1] - most, 0)
        path.append(first + int(total[first : path[-1] + 1].argmin()))
    return distances[np.arange(len(distances)), path[:0:-1]] + (0 if np.isfinite(totals[-1][path[1]]) else np.inf)


def errors_from_clip(qpos: Array, own: OwnSkill, walking: bool = False) -> Array:
    """For each frame, from the likest clip or its mirror image [m].

    All of the clip must be gone through, at up to twice its speed. In `walking`, any frame of it will do.
    """
    step, options = len(qpos) // _COMPARED + 1, []
    performed = _shapes(qpos[::step], own.facts, walking)
    for clip in taught(own).material.clips:
        for poses in (clip.captured, pose.mirrored(clip.captured)):
            captured = _shapes(pose.to_qpos(poses), own.facts, walking)
            distances = np.mean([cdist(*pair) for pair in zip(performed.swapaxes(0, 1), captured.swapaxes(0, 1))], 0)
            options.append(distances.min(1) if walking else _in_order(distances, 2 * step))
    return np.repeat(min(options, key=np.mean), step)


def _in_stride(qpos: Array) -> Array:
    speed = uniform_filter1d(np.linalg.norm(np.gradient(qpos[:, :2], axis=0), axis=1), FPS)
    return qpos[speed > _IN_STRIDE * speed.max()]


def judge(own: OwnSkill, trial: Trial, outcomes: Sequence[Outcome]) -> Verdict:
    last, goal = outcomes[-1], trial.keyframes[-1].to
    if not last.success or not last.frames:
        return Verdict(trial, last, why_not=f"{last.cause}: {last.detail}")
    qpos, errors = last.frames.qpos, errors_from_clip(Verdict(trial, last).shown, own, bool(goal))
    mean, worst = float(errors.mean()), float(uniform_filter1d(errors, FPS).max())
    end = qpos[-1, body.NQ : body.NQ + 2] if own.facts.like == "carry" else qpos[-1, :2]
    if goal and (miss := np.linalg.norm(end - np.array(goal))) > SKILLS["walk"].tolerance:
        return Verdict(trial, last, mean, f"ended {miss:.2f} m from the goal{IN_THE_CLIP}")
    if not (mean <= MEAN_ERROR and worst <= WORST_SECOND):
        return Verdict(trial, last, mean, f"strayed by {mean:.2f} m, and {worst:.2f} m at worst{IN_THE_CLIP}")
    return Verdict(trial, last, mean)


def run_own_trials(own: OwnSkill, seeds: range) -> Iterator[Verdict]:
    """First tries."""
    for first in range(0, len(seeds), BATCH):
        trials = [draw(own, seed) for seed in seeds[first : first + BATCH]]
        worlds = Worlds([trial.scene for trial in trials])
        results = worlds.run([trial.program(worlds, world) for world, trial in enumerate(trials)])
        yield from (judge(own, trial, outcomes) for trial, outcomes in zip(trials, results))
