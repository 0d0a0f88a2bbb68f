"""Turns that lean on the last one: "again", "now more slowly", "no, the other chair", "undo that", "go on"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..controller.skills import SKILLS
from ..tools.clauses import tidied
from ..tools.lengths import NUMBER, number, without_length
from ..tools.lexicon import GESTURE, MANNERS
from ..tools.moods import moods, moods_in
from ..tools.phrases import LONGEST
from ..tools.referents import Referents, Thing
from ..tools.spelling import respelled
from .calls import Result, Turn

UNDO = re.compile(
    r"(?:(?:no|oops|ok|please) )*(?:undo|rewind|(?:take|scratch|cancel|forget) (?:that|it))(?: (?:that|it|back|"
    r"please))*"
)
RESTART = re.compile(r"(?:(?:ok|let's|please) )*(?:reset|restart|start (?:over|again|afresh|from scratch))(?: please)?")
GO_ON = re.compile(
    r"(?:(?:ok|and|please|now) )*(?:continue|go on|carry on|keep going|more|then what|what happens next)(?: please|"
    r" the story)?"
)
CORRECTION = re.compile(r"^(?:(?:no|nope|sorry|oops|wait no) ?[,.!-]+ ?|(?:no )?i meant? |redo )+|,? instead[.!]*$")
LEAD_IN = "not part of the action"  # the caption of what is done only so that something can be done again
_AGAIN = re.compile(
    r"\b(?:again|same|repeat|redo|once more|more times?|another time|encore|this time|now|(?:do|make|try) (?:it|that)|"
    r"more|less)\b"
)
_COMPARATIVE = re.compile(r"^(?:\w+ ){0,3}(?:\w+ly|slower|faster|quicker|\w+ier|sadder|calmer|longer|shorter)$")
_FILLER = re.compile(
    r"\b(?:and|but|ok(?:ay)?|please|can|could|you|let's|do|make|try|it|that|this|the|thing|one|with|for|on|to|in|a|bit|"
    r"little|lot|much|even|very|too|way|only|just|like|as|if|your|his|her|time|times|him|all|using|use|looking|so|not|"
    r"then)\b"
)
_BY_SPEED = (
    ("relaxed", "tired", "sad", "drunk"),
    ("neutral", "happy", "stressed"),
    ("hurried", "angry"),
)  # slowest first
_MOST_TIMES = 10


def bare(said: str) -> str:
    return " ".join(re.sub(r"[^\w'@/. -]|\.(?!\d)", " ", tidied(said)).split())


@dataclass
class Change:
    """How the last turn is to differ when it is done again."""

    style: str | None = None
    speed: int = 0  # steps along `_BY_SPEED`
    stretch: float = 1.0  # of the pauses and rests
    seconds: float | None = None
    manner: str | None = None
    hand: str | None = None
    things: list[Thing] = field(default_factory=list)
    times: int = 1


def change_in(said: str, referents: Referents, correcting: bool) -> Change | None:
    """None, unless all of what was said is about doing the last thing again."""
    text = respelled(bare(said), referents.nouns)[0]
    marked, change = bool(correcting or _AGAIN.search(text) or _COMPARATIVE.match(text)), Change()

    def take(pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        nonlocal text
        if match := re.search(pattern, text):
            text = f"{text[: match.start()]} {text[match.end() :]}"
        return match

    text, change.seconds, _ = without_length(text)
    if times := take(rf"\b(?:twice|({NUMBER}) (?:more )?times)\b"):
        change.times, marked = min(round(number(times[1] or "2")), _MOST_TIMES), True
    if hand := take(r"\b(left|right|other) hand\b"):
        change.hand, marked = hand[1], True
    manners = [
        match[0] for match in iter(lambda: take(MANNERS) or take(rf"(?=\w+ing\b){GESTURE.pattern.pattern}"), None)
    ]
    change.manner = ", ".join(manners) or None
    mentions = referents.related(text, referents.mentions(text))
    for mention in reversed(mentions):
        change.things, text = mention.things[:1] + change.things, f"{text[: mention.start]} {text[mention.end :]}"
    less = -1 if re.search(r"\b(?:less|not so|too)\b", text) else 1
    if speed := take(r"\b(?:(slow(?:ly|er| down)?)|fast(?:er)?|quick(?:ly|er)?|speed up)\b"):
        change.speed, marked = (-less if speed[1] else less), True
    if length := take(r"\b(?:(long(?:er)?)|short(?:er)?)\b"):
        change.stretch = 2.0 ** (less if length[1] else -less)
    if styles := moods_in(text):
        change.style = styles[-1] if less > 0 else "neutral"
        take(moods()[styles[-1]])
    understood = not _FILLER.sub("", _AGAIN.sub("", text)).strip() and len(change.things) == len(mentions)
    return change if marked and understood else None


def last_turn(earlier: Sequence[Turn], recent: Sequence[Result]) -> list[Result]:
    """The rows of the stage's history that the last turn to perform anything has left."""
    turns: list[int] = []  # for each keyframe that stands, which turn made it
    for index, turn in enumerate(earlier):
        for name, given, got in turn.exchanges:
            if name == "perform":
                turns += [index] * (len(got.get("done", [])) + bool(got.get("failure")))
            elif name == "rewind" and "error" not in got:
                del turns[max(len(turns) - int(given.get("keyframes", 1)), 0) :]
    return list(recent[-(turns.count(turns[-1]) if turns else 1) :])


def repeated(rows: Sequence[Result], change: Change, things: Sequence[Thing]) -> list[Result]:
    """The keyframes of these rows of the stage's history, changed."""
    keyframes = []
    for row in [row for row in rows if row["status"] == "done"] or rows:
        keyframe = {key: value for key, value in row["keyframe"].items() if key not in ("instead_of", "seed")}
        keyframes.append(_altered(keyframe | ({"object": row["object"]} if keyframe.get("object") else {}), change))
    kinds = {thing["name"]: thing["kind"] for thing in things}
    for thing in change.things:  # each takes the place of one of its kind, or else of the last that it could
        slots = [(k, key) for k in keyframes for key in ("object", "to") if isinstance(k.get(key), str)]
        able = [
            (k, key) for k, key in slots if (not thing.get("mass") if key == "to" else k["skill"] in thing["skills"])
        ]
        if alike := [(k, key) for k, key in slots if kinds.get(k[key]) == thing["kind"]] or able or slots:
            old = alike[-1][0][alike[-1][1]]
            for keyframe, key in (slot for slot in slots if slot[0][slot[1]] == old):
                keyframe |= {key: thing["name"]} | ({"caption": None} if keyframe["skill"] == "reach" else {})
        else:
            keyframes.append({"skill": "walk", "object": thing["name"]})
    return keyframes


def _altered(keyframe: Result, change: Change) -> Result:
    skill, style = SKILLS[keyframe["skill"]], change.style or keyframe.get("style", "neutral")
    if change.speed and not change.style:
        rank = next((rank for rank, alike in enumerate(_BY_SPEED) if style in alike), 1) + change.speed
        style = _BY_SPEED[rank][0] if 0 <= rank < len(_BY_SPEED) else style
    if style != keyframe.get("style", "neutral") and moods_in(keyframe.get("caption", "")):
        keyframe["caption"] = None  # "angrily" would contradict it
    if change.stretch != 1 and skill.name in ("idle", "sit", "lie", "reach"):
        keyframe["seconds"] = min(keyframe.get("seconds", skill.hold) * change.stretch, LONGEST)
    if change.hand and "hand" in skill.keys:
        keyframe["hand"] = (
            change.hand if change.hand != "other" else "right" if keyframe.get("hand") == "left" else "left"
        )
    return keyframe | {"style": style} | ({"caption": change.manner} if change.manner and skill.name != "reach" else {})


def led_up_to(
    keyframes: list[Result], rows: Sequence[Result], state: Result, earlier: Sequence[Result]
) -> list[Result]:
    """With whatever must be undone first, for these to be seen again: standing up, sitting down, or walking back."""
    first, only = (
        keyframes[0],
        {(k.get("object"), str(k.get("to"))) for k in keyframes if k["skill"] not in ("idle", "getup")},
    )
    if first["skill"] == "getup" and not state["on"]:
        rests = [row for row in earlier if row["status"] == "done" and row["keyframe"]["skill"] in ("sit", "lie")]
        return [
            {"skill": row["keyframe"]["skill"], "object": row["object"], "caption": LEAD_IN} for row in rests[-1:]
        ] + keyframes
    if first["skill"] in ("sit", "lie") and first.get("object") == state["on"]:
        return [{"skill": "getup", "caption": LEAD_IN}, *keyframes]
    goal = first.get("object") or first.get("to")
    if (
        first["skill"] == "walk"
        and len(only) == 1
        and goal
        and goal in (rows[0]["object"], rows[0]["keyframe"].get("to"))
    ):
        return [{"skill": "walk", "to": rows[0]["from"], "caption": LEAD_IN}, *keyframes]
    return keyframes
