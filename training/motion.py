"""Trains the motion model's two networks, and writes them with their prior."""

from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from safetensors.numpy import save_file
from torch import Tensor, nn

from ..controller.arrays import Array
from ..controller.motion import pose
from ..controller.motion.model import NOISE_SIZE, OUTPUT_UNIT
from ..controller.skills import STYLES
from .corpus import Clip
from .examples import Example, action_examples, gait_examples
from .precision import mixed_precision

_BATCH, _RATE = 512, 4e-3
_CODE_JITTER = 0.04  # keeps the output smooth around each noise vector


class _Network(nn.Module):
    """`controller.network.Perceptron` with a code, on standardised inputs."""

    def __init__(self, inputs: Tensor, targets: Tensor, hidden: int) -> None:
        super().__init__()
        self.mean, self.scale, self.rest = inputs.mean(0), 1 / inputs.std(0).clamp(min=0.05), targets.median(0).values
        widths = (inputs.shape[1], hidden, hidden)
        self.hidden = nn.ModuleList(nn.Linear(width + len(STYLES) + NOISE_SIZE, hidden) for width in widths)
        self.last = nn.Linear(hidden, pose.WIDTH)

    def forward(self, inputs: Tensor, code: Tensor) -> Tensor:
        x = (inputs - self.mean) * self.scale
        for layer in self.hidden:
            x = nn.functional.silu(layer(torch.cat([x, code], 1)))
        return self.last(x).float() + self.rest

    def tensors(self, name: str) -> dict[str, Array]:
        """With the standardisation folded into the first and last layers."""
        layers = [{k: v.clone() for k, v in layer.state_dict().items()} for layer in [*self.hidden, self.last]]
        first = layers[0]["weight"][:, : len(self.mean)]
        first *= self.scale
        layers[0]["bias"] -= first @ self.mean
        layers[-1]["bias"] += self.rest
        return {f"{name}.{i}.{k}": v.numpy() for i, layer in enumerate(layers) for k, v in layer.items()}


def _fit(name: str, examples: list[Example], hidden: int, iterations: int) -> tuple[_Network, Array]:
    """Learns a network together with a noise vector for each example. Returns it, and each example's code."""
    inputs = torch.from_numpy(np.concatenate([example.inputs for example in examples], 1))
    targets = torch.from_numpy(np.concatenate([example.targets for example in examples]) / OUTPUT_UNIT).float()
    sizes = torch.tensor([len(example.targets) for example in examples])
    styles = torch.eye(len(STYLES))[[STYLES.index(example.style) for example in examples]]
    example_of = torch.arange(len(examples)).repeat_interleave(sizes)
    share = torch.tensor([max(float(example.weights.max()), 0.4) for example in examples]).sqrt() / sizes.sqrt()
    network, noise = _Network(inputs[0], targets, hidden), nn.Parameter(0.1 * torch.randn(len(examples), NOISE_SIZE))
    optimiser = torch.optim.AdamW([*network.parameters(), noise], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=iterations, pct_start=0.05)
    for rows in track(
        torch.multinomial(share[example_of], iterations * _BATCH, True).split(_BATCH), f"Training the {name}"
    ):
        which = example_of[rows]
        code = torch.cat([styles[which], noise[which] + _CODE_JITTER * torch.randn(_BATCH, NOISE_SIZE)], 1)
        with mixed_precision():
            poses = network(inputs[torch.randint(len(inputs), [_BATCH]), rows], code)
        optimiser.zero_grad()
        nn.functional.smooth_l1_loss(poses, targets[rows], beta=0.5).backward()
        optimiser.step()
        schedule.step()
    return network, torch.cat([styles, noise], 1).detach().numpy()


def train_motion_model(clips: list[Clip], out: Path, iterations: int = 20_000, seed: int = 0) -> None:
    torch.manual_seed(seed)
    clips = [clip for clip in clips if not clip.held_out]
    walks, actions = list(gait_examples(clips, np.random.default_rng(seed))), list(action_examples(clips))
    gait, walk_codes = _fit("gait", walks, 192, iterations)
    decoder, action_codes = _fit("decoder", actions, 256, iterations)
    examples = walks + actions
    weights = np.array([example.weights for example in examples], np.float32)
    prior = {
        "weight": weights,
        "action": np.array([example.action for example in examples], np.int32),
        "gesture": np.array([example.gesture for example in examples], np.int32),
        "code": np.r_[walk_codes, action_codes],
        "traits": np.array([example.traits for example in examples], np.float32),
    }
    tensors = {f"prior.{name}": column[weights.any(1)] for name, column in prior.items()}
    out.parent.mkdir(parents=True, exist_ok=True)
    save_file({**gait.tensors("gait"), **decoder.tensors("decoder"), **tensors}, out)
