"""Bad input, explained."""

from collections.abc import Iterable
from difflib import get_close_matches

_LISTED = 20


class InputError(ValueError):
    """Something the user gave can't be used. The message names the place, the cause and the way out."""


class Unavailable(RuntimeError):
    """A model that is needed can't be had. The message says what to do."""


def unknown(what: str, given: object, valid: Iterable[str]) -> str:
    """For example: unknown skill "sitt". Did you mean "sit"? Choose from: walk, idle, sit."""
    names = list(dict.fromkeys(valid))
    nearest = get_close_matches(str(given).lower(), names, 1)
    guess = f' Did you mean "{nearest[0]}"?' if nearest else ""
    if len(names) > _LISTED:
        names = [*get_close_matches(str(given).lower(), names, _LISTED, 0), "..."]
    return f'unknown {what} "{given}".{guess}' + (f" Choose from: {', '.join(names)}." if names else "")
