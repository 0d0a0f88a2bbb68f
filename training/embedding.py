"""The motion-language embedding: a transformer autoencoder whose z is aligned with CLIP's text (SIMS 8)."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from rich.progress import track
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss, normalize

from ..controller.arrays import Array, unit
from ..controller.body import FPS
from ..controller.features import FEATURES
from ..controller.language import QUESTIONS, SHARPNESS, Z_SIZE
from ..controller.skills import STYLES
from ..controller.text import embed
from .precision import mixed_precision
from .sentences import Sentence

TOKENS, _SKIP = 22, 4  # a window is this many frames, this far apart: three seconds
WINDOW = TOKENS * _SKIP
_WIDTH, _CLIP_SIZE, _HIDDEN = 96, 512, 512
_MOTIONS, _TEXTS, _RATE = 64, 448, 2e-3  # in a batch
_UNKNOWN = -1
_WORD_NOISE, _FEATURE_NOISE = 0.028, 0.15  # on a unit vector's parts, and on standardised features
_POSTURE_NOISE = 0.2  # the same in every frame of a window: a simulated body holds itself a little unlike its reference
_CONTRAST = 12.0  # the sharpness with which a caption picks among motions


class Pair(NamedTuple):
    features: Array  # of each frame
    captions: Sequence[Sentence]
    shows: dict[str, str]  # its skill and, unless a mannerism masks that, its style


def _transformer(layers: int) -> nn.TransformerEncoder:
    layer = nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, 0.0, "gelu", batch_first=True, norm_first=True)
    return nn.TransformerEncoder(layer, layers, nn.LayerNorm(_WIDTH), enable_nested_tensor=False)


class MotionEncoder(nn.Module):
    """Bidirectional. A first token of its own gathers z."""

    mean: Tensor
    scale: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(FEATURES))
        self.register_buffer("scale", torch.ones(FEATURES))
        self.into, self.layers, self.out = nn.Linear(FEATURES, _WIDTH), _transformer(2), nn.Linear(_WIDTH, Z_SIZE)
        self.places = nn.Parameter(0.1 * torch.randn(TOKENS + 1, _WIDTH))

    @classmethod
    def load(cls, path: Path) -> "MotionEncoder":
        encoder = cls()
        encoder.load_state_dict(load_file(path))
        return encoder

    def standardised(self, windows: Array) -> Tensor:
        return ((torch.from_numpy(windows) - self.mean) * self.scale).clamp(-6, 6)

    def forward(self, windows: Tensor) -> Tensor:
        tokens = nn.functional.pad(self.into(windows), (0, 0, 1, 0)) + self.places
        return normalize(self.out(self.layers(tokens)[:, 0]).float(), dim=1)

    @torch.no_grad()
    def z(self, features: Array) -> Array:
        """Of a whole clip: the mean over its windows."""
        windows = [_window(features, start) for start in range(0, max(len(features) - WINDOW, 0) + 1, FPS // 2)]
        return unit(self(self.standardised(np.array(windows))).mean(0).numpy())


def _window(features: Array, start: int) -> Array:
    """A clip that is too short is sampled more closely."""
    return features[np.linspace(start, min(start + WINDOW, len(features)) - 1, TOKENS).astype(int)]


class _Embedding(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.decoder = MotionEncoder(), _transformer(1)
        self.from_z, self.to_features = nn.Linear(Z_SIZE, _WIDTH), nn.Linear(_WIDTH, FEATURES)
        self.places = nn.Parameter(0.1 * torch.randn(TOKENS, _WIDTH))
        self.down = nn.Sequential(nn.Linear(_CLIP_SIZE, _HIDDEN), nn.SiLU(), nn.Linear(_HIDDEN, Z_SIZE))
        self.up = nn.Sequential(nn.Linear(Z_SIZE, _HIDDEN), nn.SiLU(), nn.Linear(_HIDDEN, _CLIP_SIZE))
        self.prototypes = nn.ParameterDict(
            {name: torch.randn(len(answers), Z_SIZE) for name, answers in QUESTIONS.items()}
        )

    def text_z(self, clip: Tensor) -> Tensor:
        noisy = clip + _WORD_NOISE * torch.randn_like(clip) * self.training
        return normalize(self.down(noisy * _CLIP_SIZE**0.5).float(), dim=1)

    def _misreading(self, z: Tensor, answers: Tensor) -> Tensor:
        """Summed over the questions that have answers."""
        total = torch.zeros(())
        for name, right in zip(QUESTIONS, answers.T):
            if (right != _UNKNOWN).any():
                scores = SHARPNESS * z @ normalize(self.prototypes[name], dim=1).T
                total = total + cross_entropy(scores, right, ignore_index=_UNKNOWN, label_smoothing=0.01)
        return total

    def loss(self, windows: Tensor, captions: Tensor, shown: Tensor, texts: Tensor, said: Tensor) -> Tensor:
        """Eq. 12, and two terms of our own: prototypes must read each z rightly, and words must pick their motions."""
        noise = _FEATURE_NOISE * torch.randn_like(windows) + _POSTURE_NOISE * torch.randn_like(windows[:, :1])
        z, text_z = self.encoder(windows + noise), self.text_z(texts)
        motion = mse_loss(self.to_features(self.decoder(self.from_z(z)[:, None] + self.places)).float(), windows)
        alignment = 1 - (z * self.text_z(captions)).sum(1).mean()  # eq. 13
        text = (self.up(text_z).float() - texts).norm(dim=1).mean()  # eq. 14
        misreading = self._misreading(text_z, said) + self._misreading(z, shown)
        return motion + alignment + text + misreading / 3 + _confusion(text_z, said, z, shown) / 2


def _confusion(text_z: Tensor, said: Tensor, z: Tensor, shown: Tensor) -> Tensor:
    """How badly texts that name a skill and a style pick out the motions that show both, and the other way round."""
    named = [list(QUESTIONS).index(name) for name in ("skill", "style")]
    styled = shown[:, named[1]] != _UNKNOWN
    matches = (said[:, None, named] == shown[styled][None, :, named]).all(-1)
    asked = matches.any(1)
    scores, matches = _CONTRAST * text_z[asked].float() @ z[styled].T.float(), matches[asked]
    return sum(-(matches * scores.log_softmax(way)).sum() for way in (0, 1)) / matches.sum().clamp(min=1) / 2


def train_embedding(
    pairs: list[Pair], sentences: list[Sentence], known: list[Sentence], out: Path, encoder: Path, iterations: int
) -> None:
    """Writes what `controller.language` loads, and the motion encoder. A caption must be near one that is `known`."""
    every = list({one.text: one for one in [*(one for pair in pairs for one in pair.captions), *sentences]}.values())
    row = {one.text: index for index, one in enumerate(every)}
    raw = embed([one.text for one in every])
    clip = torch.from_numpy(unit(raw - raw.mean(0)))
    answers = torch.tensor([[QUESTIONS[name].index(one.answers.get(name)) for name in QUESTIONS] for one in every])
    shown = torch.tensor(
        [[QUESTIONS[name].index(p.shows[name]) if name in p.shows else _UNKNOWN for name in QUESTIONS] for p in pairs]
    )
    networks, rng = _Embedding(), np.random.default_rng(torch.initial_seed())
    frames = np.concatenate([pair.features for pair in pairs])
    networks.encoder.mean[:], networks.encoder.scale[:] = (
        torch.tensor(frames.mean(0)),
        1 / torch.tensor(frames.std(0) + 0.02),
    )
    optimiser = torch.optim.AdamW(networks.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=iterations, pct_start=0.05)
    for _ in track(range(iterations), "Training the embedding"):
        rows, texts = rng.integers(len(pairs), size=_MOTIONS), rng.integers(len(every), size=_TEXTS)
        batch = [pairs[index] for index in rows]
        windows = [_window(pair.features, int(rng.integers(max(len(pair.features) - WINDOW, 0) + 1))) for pair in batch]
        captions = [row[pair.captions[rng.integers(len(pair.captions))].text] for pair in batch]
        with mixed_precision():
            seen = networks.encoder.standardised(np.array(windows))
            loss = networks.loss(seen, clip[captions], shown[rows], clip[texts], answers[texts])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        z, style = networks.eval().text_z(clip), answers[:, list(QUESTIONS).index("style")]
        first, last = networks.down[0].state_dict(), networks.down[2].state_dict()
        familiar = clip[sorted({row[one.text] for one in known})]
        tensors = {
            "centre": torch.tensor(raw.mean(0)),
            "known": (127 * familiar / familiar.abs().amax(1, keepdim=True)).round().to(torch.int8),
            "styles": normalize(torch.stack([z[style == index].mean(0) for index in range(len(STYLES))]), dim=1),
            "down.0.weight": first["weight"] * _CLIP_SIZE**0.5,
            "down.0.bias": first["bias"],
            **{f"down.1.{name}": tensor for name, tensor in last.items()},
            **{f"prototypes.{name}": normalize(rows, dim=1) for name, rows in networks.prototypes.items()},
        }
    save_file(tensors, out)
    save_file(networks.encoder.state_dict(), encoder)
