"""Where playact keeps things between runs."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def cache_folder() -> Path:
    """For what can be worked out again."""
    return Path(os.environ.get("PLAYACT_CACHE") or user_cache_path("playact"))


def data_folder() -> Path:
    """For what is the user's: scripts, prompts, stages and conversations."""
    return Path(os.environ.get("PLAYACT_HOME") or user_data_path("playact"))
