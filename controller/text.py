"""CLIP's text embeddings. The model loads on first need, and every embedding is cached on disk."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np

from .arrays import Array, unit
from .errors import Unavailable
from .folders import cache_folder

MODEL = "timm/vit_base_patch32_clip_224.openai"
_FILES = "open_clip_config.json", "open_clip_model.safetensors"
_BATCH = 64


def embed(texts: Sequence[str]) -> Array:
    """A unit vector for each text. CLIP reads the first 75 tokens."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / "embeddings.sqlite", timeout=60)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (model, text, vector, PRIMARY KEY (model, text))")
        query = "SELECT vector FROM vectors WHERE model = ? AND text = ?"
        found = {text: row[0] for text in texts for row in store.execute(query, (MODEL, text))}
        missing = sorted(set(texts) - set(found), key=lambda text: (len(text), text))
        for batch in (missing[first : first + _BATCH] for first in range(0, len(missing), _BATCH)):
            found |= {text: vector.tobytes() for text, vector in zip(batch, _encoder()(batch))}
            with store:
                store.executemany(
                    "REPLACE INTO vectors VALUES (?, ?, ?)", [(MODEL, text, found[text]) for text in batch]
                )
    return np.array([np.frombuffer(found[text], np.float32) for text in texts])


def _model_file(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if folder := os.environ.get("PLAYACT_TEXT_MODEL"):
        if not (path := Path(folder, name)).is_file():
            raise Unavailable(f"PLAYACT_TEXT_MODEL names {folder}, which has no {name}.")
        return path
    if isinstance(cached := try_to_load_from_cache(MODEL, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(MODEL, name))
    except Exception as error:  # the hub raises its HTTP client's errors as well as its own
        raise Unavailable(
            f"The text model could not be downloaded ({type(error).__name__}). Connect to the internet and run again: "
            f"it is fetched once, and is 600 MB. Or copy {' and '.join(_FILES)} from https://huggingface.co/{MODEL} "
            "into a folder, and set PLAYACT_TEXT_MODEL to it. `playact perform` needs it only for captions."
        ) from None


@cache
def _encoder() -> Callable[[list[str]], Array]:
    """CLIP's text tower alone: the image tower would more than double the memory."""
    settings, weights = map(_model_file, _FILES)

    import torch
    from open_clip.tokenizer import SimpleTokenizer
    from open_clip.transformer import QuickGELU, TextTransformer
    from safetensors import safe_open

    config = json.loads(settings.read_text("utf-8"))["model_cfg"]
    with torch.device("meta"):
        tower = TextTransformer(**config["text_cfg"], output_dim=config["embed_dim"], act_layer=QuickGELU)
    with safe_open(weights, "pt") as stored:
        tower.load_state_dict({name: stored.get_tensor(name) for name in tower.state_dict()}, assign=True)
    tower.register_buffer("attn_mask", torch.full([tower.context_length] * 2, -torch.inf).triu(1))  # not stored
    tokenise = SimpleTokenizer()

    @torch.inference_mode()
    def encode(texts: list[str]) -> Array:
        tokens = torch.as_tensor(tokenise(texts))
        longest = int(tokens.argmax(1).max()) + 1  # attention is causal, so the padding after this changes nothing
        return unit(tower.eval()(tokens[:, :longest]).numpy())

    return encode
