"""Numbers, and lengths of time, as people write them."""

import re

_UNITS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_NUMBERS = {word: value for value, word in enumerate(_UNITS, 1)} | _TENS | {"fifteen": 15, "half a": 0.5}
_NUMBERS |= {"a couple of": 2, "a couple": 2, "a few": 3, "several": 4, "an": 1, "a": 1}
NUMBER = rf"\d{{1,6}}(?:\.\d{{1,6}})?|(?:{'|'.join(_TENS)})[ -](?:{'|'.join(_UNITS[:9])})\b|(?:{'|'.join(_NUMBERS)})\b"

_ROUGHLY = r"about|around|roughly|approx\w*|maybe|some|like|under|at least|at most|up to|no more than"
_LENGTH = re.compile(
    rf"(?:\b(?P<lead>for|lasting|lasts?|takes?|taking|(?:make|keep) it(?: last| to)?|in|within|after|every) )?"
    rf"(?:\b(?P<rough>{_ROUGHLY}) )?(?:\ban? (?!few|"
    rf"couple))?(?<![\w.:])(?P<number>{NUMBER})(?P<half> and a half)?[ -]?(?:more )?(?:(?P<minutes>min(?:ute)?s?)|"
    rf"sec(?:ond)?s?|(?<=\d)s|(?<=\d )s)\b(?P<more> and a half|"
    rf" (?P<seconds>\d\d?) ?s\w*)?(?: or so)?(?P<whole>[ -](?:long|of|in total|total|in all|overall|scene|story|clip|"
    rf"take|animation|sequence)\b)?(?P<when> (?:late|ago|early|later|left|before|after|until|to go|to spare|from now))?"
)
_SIZE = re.compile(
    r"\b(?:(?:keep|make) it (short|brief|long)|an? (?:very )?(short|brief|long) (?:scene|story|clip|one))\b"
)
_SIZES = {"short": 25.0, "brief": 25.0, "long": 180.0}  # [s]


def number(text: str) -> float:
    return float(text) if text[0].isdigit() else _NUMBERS.get(text) or sum(map(number, re.split("[ -]", text)))


def without_length(text: str, waiting: bool = False) -> tuple[str, float | None, bool]:
    """The rest of a clause, the seconds that it asks for, and whether they are plainly for the whole.

    "Ten minutes late" asks for nothing, and a bare "five seconds" does only alone or after a verb of `waiting`.
    """
    if size := _SIZE.search(text):
        return text.replace(size[0], " ").strip(), _SIZES[size[1] or size[2]], True
    for match in _LENGTH.finditer(text):
        rest = " ".join((text[: match.start()] + " " + text[match.end() :]).split())
        lead = match["lead"]
        if match["when"] or lead in ("after", "every") or (lead in ("in", "within") and not match["whole"] and rest):
            continue
        if lead or match["rough"] or match["whole"] or waiting or not rest:
            halves = bool(match["half"] or match["more"]) and not match["seconds"]
            seconds = (number(match["number"]) + halves / 2) * (60 if match["minutes"] else 1)
            whole = bool(match["whole"]) or lead not in ("for", None) or not (lead or rest)
            return rest, seconds + float(match["seconds"] or 0), whole
    return text, None, False
