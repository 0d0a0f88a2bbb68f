"""Teaches the intents: which one some words mean, and how the upper body carries it out."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn

from ..controller.arrays import Array, unit
from ..controller.errors import InputError
from ..controller.intents import INTENTS, embedded, kernel, keys
from ..controller.motion import pose
from ..controller.motion.gesture_model import COLUMNS, NOISE_SIZE, Z_SIZE, phase_features
from ..controller.motion.gestures import GESTURES
from .captions import words
from .gestures import PHASES, Captured

Embedder = Callable[[Sequence[str]], dict[str, Array]]
_THINGS_A_PHRASE, _RIDGE = 3, 0.1
_AGAINST = 0.5  # how strongly words for no intent vote against all. Words that are merely rare score near 0
_HIDDEN, _ITERATIONS, _BATCH, _RATE = 64, 2500, 256, 6e-3
_OWN_WORDS = 0.5  # how often a gesture is taught with its clip's caption, and not with other words for its intent
_PRIOR = 0.004  # the weight of keeping the noise normal. Then only the words can tell the intents apart
_TIMING = 0.3  # the weight of a duration's logarithm, against an angle's


def _third_person(phrase: str) -> str:
    verb, *rest = phrase.split()
    ending = "es" if re.search("(?:sh|ch|s|x|o)$", verb) else "s"
    return " ".join([{"have": "has", "be": "is"}.get(verb) or re.sub("(?<=[^aeiou])y$", "ie", verb) + ending, *rest])


def phrases(rng: np.random.Generator) -> dict[str, str]:
    """Each with its intent, or "none"."""
    said = {name.replace("_", " "): name for name in INTENTS}
    for name, group in words("intents").items():
        for phrase in map(str.strip, group["phrases"].split("|")):
            if "{}" not in phrase:
                said[phrase] = said[_third_person(phrase)] = name
                continue
            for thing in (
                "it",
                *map(str.strip, rng.choice(group["things"].split("|"), _THINGS_A_PHRASE, replace=False)),
            ):
                said[(_third_person(phrase) if rng.integers(2) else phrase).format(thing)] = name
    return said


def _reader(vectors: dict[str, Array], meant: Array) -> dict[str, Array]:
    """Kernel ridge regression. The keys are kept as bytes, since only their directions matter."""
    centres = {f"centre.{model}": rows.mean(0) for model, rows in vectors.items()}
    exact = keys(vectors, centres)
    known = np.round(127 * exact / np.abs(exact).max(1, keepdims=True)).astype(np.int8)
    near = kernel(*[unit(known.astype(float))] * 2)
    wanted = (meant[:, None] == INTENTS) - _AGAINST * (meant[:, None] == "none")
    votes = np.linalg.solve(near + _RIDGE * np.eye(len(near)), wanted)
    return centres | {"known": known, "votes": np.ascontiguousarray(votes, np.float32)}


class _Decoder(nn.Module):
    """`controller.network.Perceptron` with a code: a projection of CLIP's embedding, and noise."""

    def __init__(self, embedding: int) -> None:
        super().__init__()
        self.down, widths = nn.Linear(embedding, Z_SIZE, bias=False), (phase_features(PHASES).shape[1], _HIDDEN)
        hidden = (nn.Linear(width + Z_SIZE + NOISE_SIZE, _HIDDEN) for width in widths)
        self.decoder = nn.ModuleList([*hidden, nn.Linear(_HIDDEN, len(COLUMNS) + 3)])

    def forward(self, x: Tensor, clip: Tensor, noise: Tensor) -> Tensor:
        *hidden, last = self.decoder
        code = torch.cat([self.down(clip), noise], 1)
        for layer in hidden:
            x = nn.functional.silu(layer(torch.cat([x, code], 1)))
        return last(x)


def _targets(gesture: Captured) -> Array:
    poses, trunk = gesture.poses.copy(), np.r_[pose.TILT, pose.CHEST]
    poses[:, trunk] -= np.linspace(poses[0, trunk], poses[-1, trunk], len(poses))
    return np.c_[poses[:, COLUMNS], np.tile(np.log(gesture.seconds), (len(poses), 1))]


def _lessons(gestures: list[Captured], texts: list[str], meant: Array, rng: np.random.Generator) -> Array:
    """Rows of (gesture, text, the intent's name as a text). Each intent comes up equally often."""
    lessons, count = [], _ITERATIONS * _BATCH // len(INTENTS) + 1
    captions = np.array([texts.index(gesture.caption) for gesture in gestures])
    for name, gesture in GESTURES.items():
        if not (shown := [index for index, one in enumerate(gestures) if one.intent == (gesture.like or name)]):
            raise InputError(f"The motion folder has none of the clips of {gesture.like or name} in gestures.yaml.")
        which, said = rng.choice(shown, count), rng.choice(np.flatnonzero(meant == name), count)
        said = np.where(rng.random(count) < _OWN_WORDS * (not gesture.like), captions[which], said)
        lessons.append(np.c_[which, said, np.full(count, texts.index(name.replace("_", " ")))])
    return rng.permutation(np.concatenate(lessons))[: _ITERATIONS * _BATCH]


def _decoder(gestures: list[Captured], clip: Array, lessons: Array) -> dict[str, Array]:
    """A variational auto-decoder: each gesture has a Gaussian over the noise."""
    targets, inputs, said = (
        torch.tensor(rows, dtype=torch.float32)
        for rows in (np.array([*map(_targets, gestures)]), phase_features(PHASES), clip)
    )
    network, weight = _Decoder(clip.shape[1]), torch.tensor([1.0] * len(COLUMNS) + [_TIMING] * 3)
    mean, log_spread = (nn.Parameter(torch.full((len(gestures), NOISE_SIZE), start)) for start in (0.0, -1.0))
    optimiser = torch.optim.AdamW([*network.parameters(), mean, log_spread], weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_ITERATIONS, pct_start=0.05)
    for batch in torch.from_numpy(lessons).split(_BATCH):
        (which, text, name), frame = batch.T, torch.randint(len(PHASES), (_BATCH,))
        embedding = torch.lerp(said[name], said[text], torch.rand(_BATCH, 1))  # as `Reader.read` does, at a half
        noise = mean[which] + log_spread[which].exp() * torch.randn(_BATCH, NOISE_SIZE)
        miss = (weight * (network(inputs[frame], embedding, noise) - targets[which, frame])).square().mean()
        divergence = (mean.square() + (2 * log_spread).exp() - 2 * log_spread)[which].mean() / 2
        optimiser.zero_grad()
        (miss + _PRIOR * divergence).backward()
        optimiser.step()
        schedule.step()
    return {
        name.removesuffix(".weight") if "down" in name else name: t.numpy() for name, t in network.state_dict().items()
    }


def train_intents(gestures: Sequence[Captured], out: Path, seed: int, embedder: Embedder = embedded) -> None:
    """On the gestures that are not held out."""
    rng, taught = np.random.default_rng(seed), [gesture for gesture in gestures if not gesture.held_out]
    torch.manual_seed(seed)
    said = {gesture.caption: gesture.intent for gesture in taught} | phrases(rng)
    texts, meant = list(said), np.array([*said.values()])
    tensors = _reader(vectors := embedder(texts), meant)
    clip = unit(vectors["clip"] - tensors["centre.clip"])
    tensors |= _decoder(taught, clip, _lessons(taught, texts, meant, rng))
    tensors["z"] = clip[[texts.index(name.replace("_", " ")) for name in INTENTS]] @ tensors["down"].T
    out.parent.mkdir(parents=True, exist_ok=True)
    save_file(tensors, out)
