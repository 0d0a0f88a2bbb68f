"""How like real motion the simulated motion is, judged against clips that no training saw. See docs/styles.md."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.arrays import Array, turned
from ..controller.errors import InputError, unknown
from ..controller.features import joint_angles
from ..controller.folders import cache_folder
from ..controller.kinematics import COM, locate
from ..controller.language import EXPRESSIVE
from ..controller.motion import pose
from ..controller.skills import STYLES
from . import metrics
from .classifier import Classifier
from .corpus import Clip
from .examples import looped
from .runs import clips_of
from .samples import Request, Sample, simulate

_WINDOW, _SKIP = 2 * body.FPS, 3  # frames
_DRAWS, _WINDOWS_A_CLIP, _CLASSIFIERS = 30, 3, 3
Tracking = Callable[[Iterable[Sample], str, int], Iterable[Sample]]  # shows progress


class Windows(NamedTuple):
    rotations: Array  # of the joints, (windows, frames, servos) [rad]
    positions: Array  # of the joints and extremities, from under the pelvis and along its heading, flattened [m]
    steps: Array  # the pelvis's velocity, along its heading [m / s]
    source: Array  # the index of the clip or the take
    style: Array

    @classmethod
    def of(cls, motions: Sequence[tuple[Array, str]], stride: int = _WINDOW // 2) -> "Windows":
        """From each (qpos, style)."""
        rows = []
        for index, (qpos, style) in enumerate(motions):
            if len(qpos) >= _WINDOW:
                yaw = pose.heading(Rotation.from_quat(qpos[:, 3:7], scalar_first=True))
                positions = turned(-yaw[:, None], locate(qpos)[0][:, :COM] - qpos[:, None, :3] * [1, 1, 0])
                steps = turned(-yaw, np.gradient(qpos[:, :3], axis=0)) * body.FPS
                parts = joint_angles(qpos), positions.reshape(len(qpos), -1), steps
                for start in range(0, len(qpos) - _WINDOW + 1, stride):
                    rows.append(
                        (*(part[start : start + _WINDOW : _SKIP] for part in parts), index, STYLES.index(style))
                    )
        return cls(*map(np.array, zip(*rows)))

    @property
    def moving(self) -> Array:
        """What the classifier sees."""
        return np.concatenate([self.positions, self.steps], -1)

    def draw(self, sources: Array, rng: np.random.Generator) -> Array:
        """The rotations and positions of one window of each source."""
        rows = [rng.choice(np.flatnonzero(self.source == source)) for source in sources]
        return np.concatenate([self.rotations[rows], self.positions[rows]], -1)


def _real(clips: list[Clip], mirrors: bool = False) -> Windows:
    spans = [(np.concatenate(c.spans()) if c.skill != "walk" else looped(c), c.style) for c in clips if c.spans()]
    spans += [(pose.mirrored(poses), style) for poses, style in spans] * mirrors
    return Windows.of([(pose.to_qpos(poses), style) for poses, style in spans])


def _simulated(samples: list[Sample]) -> Windows:
    return Windows.of([(sample.qpos, sample.request.style) for sample in samples], _WINDOW // 4)


def _distances(held_out: Windows, others: Windows, real: bool, rng: np.random.Generator) -> dict[str, float]:
    """The mean over draws of equally many windows. Real ones come from as many clips as were held out."""
    fid, apd, kept, sources = [], [], np.unique(held_out.source), np.unique(others.source)
    for _ in range(_DRAWS):
        size = len(kept) * (1 if real else _WINDOWS_A_CLIP)
        chosen = np.resize(rng.permutation(sources)[:size], len(kept) * _WINDOWS_A_CLIP)
        first, second = held_out.draw(np.tile(kept, _WINDOWS_A_CLIP), rng), others.draw(chosen, rng)
        fid.append(metrics.frechet_distance(*(rows.reshape(-1, rows.shape[-1]) for rows in (first, second))))
        apd.append(metrics.average_pairwise_distance(others.draw(rng.permutation(sources), rng)))
    return {"fid": float(np.mean(fid)), "apd": float(np.mean(apd))}


def _tracking(samples: list[Sample]) -> dict[str, float]:
    pairs = [(sample.joints, sample.planned) for sample in samples if len(sample.planned) > 1]
    return {
        "mpjpe": float(np.mean([metrics.mpjpe(*pair) for pair in pairs])),
        "mpjpe_from_pelvis": float(np.mean([metrics.mpjpe(*(part - part[:, :1] for part in pair)) for pair in pairs])),
        "ave": float(np.mean([metrics.average_variance_error(*pair) for pair in pairs])),
    }


def _recognition(clips: list[Clip], simulated: Windows, rng: np.random.Generator) -> dict[str, dict[str, float]]:
    """Of the style of walks, by classifiers that learned from real ones alone."""
    known, held_out = (_real([c for c in clips if c.held_out == out], mirrors=True) for out in (False, True))
    rows: dict[str, list[list[float]]] = {"real": [], "simulated": []}
    for seed in range(_CLASSIFIERS):
        classifier = Classifier(known.moving, known.style, seed)
        for name, windows in (("real", held_out), ("simulated", simulated)):
            features, guesses = classifier.read(windows.moving)
            accuracy = metrics.recognition_accuracy(guesses, windows.style)
            rows[name].append(
                [accuracy, metrics.diversity(features, rng), metrics.multimodality(features, windows.style, rng)]
            )
    return {
        name: dict(zip(("accuracy", "diversity", "multimodality"), np.mean(r, 0).tolist())) for name, r in rows.items()
    }


def likeness(skill: str, clips: list[Clip], takes: int, seed: int, track: Tracking) -> dict[str, Any]:
    """Each take has the style and a caption of a real clip. Without text, it has neither."""
    clips, rng = [clip for clip in clips if clip.skill == skill], np.random.default_rng(seed)

    def performed(asked: list[tuple[str, str | None]], title: str) -> list[Sample]:
        requests = [Request(skill, style, caption, seed + index) for index, (style, caption) in enumerate(asked)]
        return list(track(simulate(requests), f"{skill}, {title}", len(requests)))

    drawn = [clips[index] for index in rng.integers(len(clips), size=takes)]
    captioned = performed(
        [(c.style, str(rng.choice(c.description.captions)) if c.description else None) for c in drawn], "as the clips"
    )
    styled = performed([(STYLES[index % len(STYLES)], None) for index in range(takes)], "in every style")
    wordless = performed([("neutral", None)] * takes, "without text")
    held_out = _real([clip for clip in clips if clip.held_out])
    results: dict[str, Any] = {"real": _distances(held_out, _real([c for c in clips if not c.held_out]), True, rng)}
    for name, samples in (("simulated", captioned), ("every_style", styled), ("without_text", wordless)):
        done = float(np.mean([bool(sample.outcome.success) for sample in samples]))
        results[name] = _distances(held_out, _simulated(samples), False, rng) | _tracking(samples) | {"done": done}
    if skill == "walk":
        recognised = _recognition(clips, _simulated(styled), rng)
        results["real"] |= recognised["real"]
        results["every_style"] |= recognised["simulated"]
    return results


def likenesses(skills: list[str] | None, data: Path, takes: int, seed: int, track: Tracking) -> dict[str, Any]:
    for skill in skills or ():
        if skill not in EXPRESSIVE:
            raise InputError(unknown("skill with styles", skill, EXPRESSIVE))
    if takes < 2 * len(STYLES):
        raise InputError(f"These measures need --trials of at least {2 * len(STYLES)}, two for each style.")
    clips = clips_of(data, cache_folder() / "corpus" / sha256(bytes(data.resolve())).hexdigest()[:16])
    return {skill: likeness(skill, clips, takes, seed, track) for skill in skills or EXPRESSIVE}
