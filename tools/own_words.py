"""The user's own skills and styles, as words for the offline director."""

import re
from functools import lru_cache

from ..controller.intents import kinds_meant
from ..controller.own import Facts, own_skills, own_styles
from .lexicon import Verb, words


def _said(name: str, caption: str, endings: str) -> re.Pattern[str]:
    """The name, with its first word in any form; or the whole caption."""
    first, *rest = name.split("_")
    whole = "[ ,]+".join(re.findall(r"[\w']+", caption.lower()))
    return words(", ".join(filter(None, (whole, "[ _-]?".join([endings.format(first), *rest])))))


@lru_cache(maxsize=1)
def _verbs(skills: tuple[Facts, ...]) -> tuple[Verb, ...]:
    longest_first = sorted(skills, key=lambda own: -len(own.name))
    return tuple(
        Verb(
            _said(own.name, own.caption, "~{}"),
            own.like,
            kinds_meant(own.caption) * (own.like == "carry"),
            own=own.name,
        )
        for own in longest_first
    )


def own_verbs() -> tuple[Verb, ...]:
    """Each finds its object and place as the built-in skill that it is like does."""
    return _verbs(tuple(own_skills().values()))


def own_moods() -> dict[str, re.Pattern[str]]:
    """A style is asked for as "sneaky" or "sneakily"."""
    styles = dict.fromkeys(str(own.style) for own in own_styles())
    return {style: words("[ _-]".join(re.sub("y$", "[yi]", style).split("_")) + "(?:ly)?") for style in styles}
