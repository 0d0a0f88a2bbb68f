"""Prompt templates, as Markdown files with $placeholders."""

from pathlib import Path
from string import Template

__all__ = ["render"]


def render(name: str, **values: str) -> str:
    return Template(Path(__file__).with_name(f"{name}.md").read_text("utf-8")).substitute(values)
