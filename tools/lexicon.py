"""The English that the offline director understands: verbs for skills, and words for moods."""

import re
from typing import NamedTuple

_OWN = r"(?:him|her|them|your|my)sel(?:f|ves)"


class Verb(NamedTuple):
    pattern: re.Pattern[str]
    skill: str
    kinds: tuple[str, ...] = ()  # what it is usually done to
    style: str | None = None
    times: int = 1
    beyond: bool = False  # whether it asks for more than the skill can show


def _forms(word: str) -> str:
    """A regular verb in every tense."""
    if word.endswith("e"):
        return rf"{word[:-1]}(?:e|es|ed|ing)"
    if re.search("[^aeiou]y$", word):
        return rf"{word[:-1]}(?:y|ies|ied|ying)"
    return rf"{word}(?:e?s|{word[-1]}?(?:ed|ing))?"


def _words(text: str) -> re.Pattern[str]:
    """Alternatives are separated by commas, and `~` marks a regular verb."""
    return re.compile(r"\b(?:" + re.sub(r"~(\w+)", lambda word: _forms(word[1]), text).replace(", ", "|") + r")\b")


_GO, _TAKE, _LIE = "(?:~go|went)", "(?:~take|took)", "(?:lies?|lying|lay(?:s|ing)?)"
VERBS = (
    Verb(
        _words(
            r"(?:~get|got|~stand|stood|~jump|~spring|~leap) (?:back )?up, ~rise, rose, "
            r"(?:~get|got|~climb) (?:out of|off)"
        ),
        "getup",
    ),
    Verb(
        _words(
            rf"(?:{_GO}|~head|~retire|~stagger|~stumble) (?:\w+ )?to (?:bed|sleep), "
            r"(?:~get|~climb|~crawl|~fall|fell|~collapse) into bed, (?:~fall|fell) asleep, ~sleep, "
            rf"slept, ~nap, {_TAKE} a nap, ~pass out, ~turn in"
        ),
        "lie",
        kinds=("bed", "sofa"),
    ),
    Verb(
        _words(rf"{_LIE}(?= (?:down|on|in|back|flat|across|awake|there)\b), ~stretch out, ~curl up"),
        "lie",
        kinds=("bed", "sofa"),
    ),
    Verb(
        _words(r"~watch (?:the |some )?(?:tv|television), ~watch a (?:film|movie)"), "sit", kinds=("sofa", "armchair")
    ),
    Verb(
        _words(
            rf"~sit, sat, {_TAKE} a seat, ~perch, ~lounge, "
            r"(?:~sink|sank|~flop|~slump|~collapse|~drop|~settle|~plop|~fall|fell|~rest|~relax|~doze|"
            r"~sprawl|~unwind|~crash|~sulk)(?: \w+ly| back| down| off)?"
            r"(?= (?:in|into|on|onto)\b(?! (?:the )?(?:floor|silence|tears|love|despair))), "
            rf"(?:~throw|threw|~lower) {_OWN}, ~settle down"
        ),
        "sit",
    ),
    Verb(
        _words(
            r"(?:~switch|~turn|~flick|~click|~snap)(?: (?:the \w+|it))? (?:on|off|out)(?! the spot), "
            r"~put (?:on|out)(?= the (?:light|lamp|tv)), (?:~light|lit|~dim)(?= the)"
        ),
        "reach",
        kinds=("lamp",),
    ),
    Verb(
        _words(
            r"~touch, ~reach, ~tap, ~pat, ~press, ~stroke, ~poke, ~prod, ~check, ~knock, ~slap, ~bang, "
            r"~slam, ~hit, ~adjust, ~straighten, ~fumble, ~browse, ~inspect, ~examine, ~brush, "
            r"~lean (?:on|against), (?:~feel|felt)(?= (?:the|for)\b), "
            rf"(?:~put|~lay|~rest|~place) (?:\w+ ){{1,2}}hand on, ~steady {_OWN}"
        ),
        "reach",
    ),
    Verb(_words(r"~drink, drank, ~sip"), "reach", kinds=("cup",), beyond=True),
    Verb(_words(r"~read"), "reach", kinds=("book",), beyond=True),
    Verb(_words(r"~answer, ~dial, (?:~make|made) a call"), "reach", kinds=("phone",), beyond=True),
    Verb(_words(r"~open, ~water, ~wipe, ~pour"), "reach", beyond=True),
    Verb(
        _words(
            r"~pick (?:\w+ ){0,2}up, ~grab, ~carry, ~lift, ~fetch, ~bring, brought, ~hold(?! on), "
            rf"(?:{_TAKE}|~put|~move|~place|~set)(?= (?:down )?(?:the|it|his|her|an?)\b)"
        ),
        "carry",
    ),
    Verb(_words(r"~pace, ~walk (?:up and down|back and forth)"), "walk", times=2),
    Verb(
        _words(
            rf"~walk, {_GO}, (?:~come|came|~get|got|~arrive) (?:home|back|in|over|to), ~enter, "
            r"~head (?:to|for|over|into|towards?), ~return, ~approach, ~cross, ~wander, ~search, "
            r"~explore, ~stroll, ~amble, ~saunter, ~march, ~storm, ~stomp, ~stride, ~strut, ~rush, "
            rf"~hurry, ~dash, ~race, ~run, ran, ~trudge, ~shuffle, ~plod, ~drag {_OWN}, ~stagger, "
            r"~stumble, ~weave, ~lurch, ~creep, ~sneak, ~tiptoe, ~skip, ~bounce, ~step, ~move, ~leave"
        ),
        "walk",
    ),
    Verb(_words(r"~yawn"), "idle", style="tired"),
    Verb(_words(r"~stretch"), "idle", style="relaxed"),
    Verb(_words(r"~cheer, ~laugh, ~celebrate"), "idle", style="happy"),
    Verb(_words(r"~cry, ~weep, ~sob, ~sigh"), "idle", style="sad"),
    Verb(_words(r"~fidget, ~fret"), "idle", style="stressed"),
    Verb(_words(r"~rant, ~fume, ~shout"), "idle", style="angry"),
    Verb(_words(r"~sway"), "idle", style="drunk"),
    Verb(
        _words(
            r"~stand, stood, ~wait, ~pause, ~idle, ~linger, ~hesitate, ~stop, ~think, ~stare, ~gaze, "
            r"~admire, ~look (?:around|about|at|out)"
        ),
        "idle",
    ),
)

UNDOABLE = _words(
    r"(?:back|front)?flips?, somersaults?, cartwheels?, handstands?, push-?ups?, ~jump, ~dance, ~fly, "
    r"~swim, ~kick, ~punch, ~throw, ~climb, ~crawl, ~kneel, ~juggle, ~cook, ~eat, ~sing, ~wave, ~clap, "
    r"~type, ~write, ~wash, ~shower"
)

MOODS = {
    "happy": _words(
        r"happ\w+, joy\w*, overjoyed, cheer\w*, delight\w+, excit\w+, thrill\w+, glad\w*, elated, "
        r"celebrat\w+, laugh\w*, triumph\w*, (?:good|great|wonderful) news, ecstatic, merr\w+, "
        r"playful\w*, proud\w*, ~win, won, ~skip, ~bounce, ~strut, in love"
    ),
    "angry": _words(
        r"ang(?:ry|rily|er), furious\w*, fury, ~rage, enraged, mad, annoy\w+, irritat\w+, frustrat\w+, "
        r"~fume, ~storm (?:in|into|off|out|to|across|around), ~stomp, ~slam, livid, argument, "
        r"quarrel\w*, outrag\w+, temper, ~seethe, grumpy, ~rant"
    ),
    "hurried": _words(
        r"~hurry, hurried\w*, ~rush, (?<!up )late(?! at| night| in| even), quick\w*, fast, hast\w+, "
        r"~dash, ~race, ~run, brisk\w*, urgent\w*, frantic\w*, busy, overslept"
    ),
    "tired": _words(
        r"tired\w*, exhaust\w+, wear(?:y|ily), sleepy, sleepily, drows\w+, worn out, fatigue\w*, ~yawn, "
        r"drained, groggy, long (?:day|shift|journey), ~trudge, ~plod, ~shuffle, night shift, "
        r"jet.?lag\w*, slowly"
    ),
    "sad": _words(
        r"sad\w*, unhapp\w+, heartbroken, ~cry, ~weep, ~sob, tear(?:s|ful\w*), lonel\w+, gloom\w*, "
        r"grie[fv]\w*, depress\w+, miser\w+, melanchol\w+, sorrow\w*, bad news, disappoint\w+, ~mourn, "
        r"~mope, dejected\w*, break-?up, homesick, ~sulk"
    ),
    "stressed": _words(
        r"stress\w*, anxi\w+, nervous\w*, ~worry, tense\w*, panic\w*, restless\w*, afraid, scared, "
        r"fright\w+, fear\w*, uneas\w+, on edge, ~fidget, ~fret, ~pace, overwhelmed, jitter\w+, "
        r"deadline, agitated"
    ),
    "drunk": _words(
        r"drunk\w*, tipsy, ~stagger, ~stumble, dizz\w+, woozy, wasted, intoxicated, hungover, pub, "
        r"too (?:much|many) (?:wine|beers?|drinks|to drink), ~lurch, wobbl\w+"
    ),
    "relaxed": _words(
        r"relax\w*, calm\w*, laz(?:y|ily), peace\w*, leisure\w*, co[sz]y, content\w*, ~unwind, ~stroll, "
        r"~amble, ~saunter, ~lounge, chill\w*, carefree, serene\w*, quiet\w*, casual\w*"
    ),
}
