"""Where playact keeps things between runs."""

import os
from functools import cache
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path, user_data_path

_usual_data_folder = cache(user_data_path)  # it is asked for with every keyframe


def cache_folder() -> Path:
    """For what can be worked out again."""
    return Path(os.environ.get("PLAYACT_CACHE") or user_cache_path("playact"))


def data_folder() -> Path:
    """For what is the user's: scripts, prompts, skills, stages and conversations."""
    return Path(os.environ.get("PLAYACT_HOME") or _usual_data_folder("playact"))


def write_whole(path: Path, content: bytes) -> None:
    """Another process sees all of it, or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.draft")
    draft.write_bytes(content)
    draft.replace(path)
