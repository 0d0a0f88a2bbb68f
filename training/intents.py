"""Teaches the reading of intents: a logistic regression on CLIP's embeddings."""

from pathlib import Path

import torch
from safetensors.torch import save_file

from ..controller.intents import INTENTS
from ..controller.language import Language
from .captions import words

_THINGS = "the cup", "the phone", "the book", "it slowly"  # a short phrase is also said of each of these
_PENALTY = 2e-5  # on the weights


def train_intents(language: Language, out: Path) -> None:
    examples = [
        (" ".join(filter(None, [phrase, thing])), label)
        for label, name in enumerate([*INTENTS, "none"])
        for phrase in words("intents")[name].split("|")
        for thing in ("", *_THINGS * (" " not in phrase))
    ]
    texts, labels = (
        torch.from_numpy(language.centred([text for text, _ in examples])),
        torch.tensor([n for _, n in examples]),
    )
    reader = torch.nn.Linear(texts.shape[1], len(INTENTS) + 1)
    optimiser = torch.optim.LBFGS(reader.parameters(), max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        total = torch.nn.functional.cross_entropy(reader(texts), labels, labels.bincount() ** -0.5)
        (total := total + _PENALTY * reader.weight.square().sum()).backward()
        return total

    optimiser.step(loss)
    save_file(reader.state_dict(), out)
