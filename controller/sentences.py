"""Sentence embeddings by MiniLM, which knows far more than CLIP of what a situation means."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from .arrays import Array, unit
from .errors import Unavailable

MODEL = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers/all-MiniLM-L6-v2, as ONNX
_FILES = "tokenizer.json", "onnx/model.onnx"
_MOST_TOKENS, _BATCH = 256, 32


def embed_sentences(texts: Sequence[str]) -> Array:
    """A unit vector for each text."""
    return np.concatenate([_encoder()(list(texts[first : first + _BATCH])) for first in range(0, len(texts), _BATCH)])


def _paths() -> list[str]:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if folder := os.environ.get("PLAYACT_SENTENCE_MODEL"):
        if missing := [name for name in _FILES if not Path(folder, name).is_file()]:
            raise Unavailable(f"PLAYACT_SENTENCE_MODEL names {folder}, which has no {missing[0]}.")
        return [str(Path(folder, name)) for name in _FILES]
    try:
        cached = (try_to_load_from_cache(MODEL, name) for name in _FILES)
        return [path if isinstance(path, str) else hf_hub_download(MODEL, name) for name, path in zip(_FILES, cached)]
    except Exception as error:  # the hub raises its HTTP client's errors as well as its own
        raise Unavailable(
            f"The sentence model could not be downloaded ({type(error).__name__}). It is fetched once, and is 90 MB. "
            f"Or set PLAYACT_SENTENCE_MODEL to a folder with {' and '.join(_FILES)} of https://huggingface.co/{MODEL}."
        ) from None


@cache
def _encoder() -> Callable[[list[str]], Array]:
    vocabulary, weights = _paths()

    import onnxruntime
    from tokenizers import Padding, Tokenizer, Truncation

    tokenizer, options = Tokenizer.from_file(vocabulary).compile(), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # its idle threads spin, and would slow the physics that follows
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def encode(texts: list[str]) -> Array:
        rows = tokenizer.encode_batch([*texts], padding=Padding(), truncation=Truncation(_MOST_TOKENS))
        ids, mask = np.array([(row.ids, row.attention_mask) for row in rows], np.int64).swapaxes(0, 1).copy()
        (states,) = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})
        return unit((np.asarray(states) * mask[..., None]).sum(1)).astype(np.float32)

    return encode
