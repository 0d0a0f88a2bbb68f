"""Prompt templates, as Markdown files with $placeholders. A file of the same name in `own_folder` replaces one."""

import os
from pathlib import Path
from string import Template

from ..controller.errors import InputError, unknown
from ..controller.folders import data_folder

__all__ = ["SHIPPED", "own_folder", "render"]
SHIPPED = Path(__file__).parent


def own_folder() -> Path:
    return Path(os.environ.get("PLAYACT_PROMPTS") or data_folder() / "prompts")


def render(name: str, /, **values: str) -> str:
    path = own if (own := own_folder() / f"{name}.md").is_file() else SHIPPED / f"{name}.md"
    try:
        template = Template(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path}: a prompt must be saved as UTF-8.") from None
    if strangers := [word for word in template.get_identifiers() if word not in values]:
        raise InputError(f"{path}: {unknown('placeholder', strangers[0], values)} Write $$ for a dollar sign.")
    return template.safe_substitute(values)
