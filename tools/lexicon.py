"""The English that the offline director understands: verbs for skills, and words for things."""

import re
from typing import NamedTuple

RESTS = ("sofa", "armchair", "chair", "bench", "stool", "bed")  # the most inviting first
SURFACES = ("table", "desk", "coffee_table", "counter", "nightstand")
OTHER_NAMES = {  # beyond the scene format's synonyms, for the kinds that a word may mean
    "seat": RESTS[:-1],
    "furniture": RESTS + SURFACES,
    "chair": ("chair", "armchair"),
    "table": ("table", "coffee_table", "desk"),
    "desk": ("desk", "table"),
    **dict.fromkeys(("side table", "night stand", "night table", "bedside cabinet"), ("nightstand",)),
    **dict.fromkeys(("worktop", "countertop", "work surface"), ("counter",)),
    **dict.fromkeys(("teddy bear", "bear", "doll", "stuffed animal", "plushie"), ("toy",)),
    **dict.fromkeys(("telly", "screen"), ("tv",)),
    **dict.fromkeys(("mobile", "cellphone", "cell phone", "smartphone"), ("phone",)),
    **dict.fromkeys(("houseplant", "pot plant", "fern"), ("plant",)),
    **dict.fromkeys(("book shelf", "book case", "bookshelves"), ("shelf",)),
    **dict.fromkeys(("light switch", "lightswitch"), ("lamp",)),
    **dict.fromkeys(("easy chair", "lounge chair"), ("armchair",)),
    **{"flowers": ("vase",), "novel": ("book",), "mattress": ("bed",), "barstool": ("stool",), "teacup": ("cup",)},
}
_HELD_FOR = {"drink": ("cup", "bottle"), "pour": ("cup", "bottle", "kettle", "vase"), "eat": ("food",)}
_HELD_FOR |= {"call": ("phone",), "photo": ("phone", "tablet"), "read": ("book", "tablet", "phone")}

OWN = r"(?:his|her|their|your|my|its|the|both|one|an?)"
_SELF = r"(?:him|her|them|your|my|one)sel(?:f|ves)"
_THING = (
    r"(?= (?:down |back |up )?(?:the|it|them|this|that|his|her|your|my|their|an?|both|all|\w+ (?:on|onto|to|in))\b)"
)


class Verb(NamedTuple):
    pattern: re.Pattern[str]
    skill: str
    kinds: tuple[str, ...] = ()  # what it is usually done to
    style: str | None = None
    caption: str | None = None  # in place of the user's own words
    intent: str | None = None  # of `use`
    sets_down: bool = False  # a carry that ends with the hands free
    literal: bool = False  # whether it is a bodily act even when its object is not in the scene, unlike "gets the job"
    own: str | None = None  # the user's skill that it names, which finds its object as `skill` does


def _forms(word: str) -> str:
    """A regular verb in every tense."""
    if word.endswith("e"):
        return rf"{word[:-1]}(?:e|es|ed|ing)"
    if re.search("[^aeiou]y$", word):
        return rf"{word[:-1]}(?:y|ies|ied|ying)"
    return rf"{word}(?:e?s|{word[-1]}?(?:ed|ing))?"


def words(text: str) -> re.Pattern[str]:
    """Alternatives are separated by commas, and `~` marks a regular verb."""
    return re.compile(r"\b(?:" + re.sub(r"~(\w+)", lambda word: _forms(word[1]), text).replace(", ", "|") + r")\b")


def intending(text: str, intent: str, literal: bool = False) -> Verb:
    return Verb(words(text), "use", _HELD_FOR.get(intent, ()), intent=intent, literal=literal)


_GO, _TAKE, _GET = "(?:~go|went|gone)", "(?:~take|took|taken)", "(?:~get|got)"
_LIE, _HAVE = "(?:lies?|lying|~lay|laid|lain)", rf"(?:~have|has|had|{_TAKE})"
_HANDS = rf"(?:{OWN} )?(?:left |right )?(?:hands?|palms?|fingers?)"
_BODY = r"(?:hands?|arms?|legs?|knees?|feet|foot|head|chin|face|fist|elbows?|stomach|belly|forehead|eyes|hips|back)"

# Ways of holding the body. The controller acts them from the caption, whatever the skill.
MANNERS = words(
    rf"(?:with )?(?:{OWN} )?{_BODY} (?:crossed|folded|bowed|down|up|high|held high|raised|spread|out|wide|bent|"
    rf"stretched(?: out)?|outstretched|in the air|(?:behind|on|in|over) (?:{OWN} )?(?:{_BODY}|pockets?|lap)), "
    rf"(?:with )?(?:crossed|folded|raised|bowed) {_BODY}, cross.?legged, curled up, slumped, slouch\w+, upright, "
    rf"on (?:{OWN} )?(?:(?:left|right|other) )?side(?! of), on {OWN} back(?! of), backwards?, sideways, on tiptoes?, "
    r"with a limp, out of breath"
)
_GESTURES = words(
    rf"(?:~cross|~fold|~raise|~spread|~lift|~bow|~hang|~scratch|~hold|~clutch|~rub|~bury|~cover|~stretch|~shake|~tap|"
    rf"~stamp|~stomp|~lower|~put|~place|~rest|~throw) (?:up |out )?{OWN} (?:left |right )?{_BODY}"
    rf"(?: (?:on|in|behind|over) (?:{OWN} )?\w+)?, "
    rf"(?:~check|~look at|~glance at) {OWN} (?:watch|time), ~catch {OWN} breath, ~wave, ~clap, ~applaud, ~dance, "
    r"~sway, ~stretch, ~fidget, ~slouch, ~lean (?:back|forwards?), ~look (?:around|about|round), ~sit up straight"
)
FACE = Verb(
    words(
        r"~turn(?! (?:out|in|up|down)\b), ~face(?= (?:the|north|south|east|west)\b), ~spin a?round, ~look at(?= the)"
    ),
    "walk",
)
GESTURE = Verb(_GESTURES, "idle")
# Where two begin at the same word, the first is taken.
VERBS = (
    Verb(
        words(
            rf"(?:~put|~lay|~rest|~place|~slam|~bang|~slap|~run|~press|~stretch out) {_HANDS}(?: down)? "
            rf"(?:on|onto|against|along|over|to)(?! (?:{OWN} )?(?:{_BODY}|lap)\b(?! of))"
        ),
        "reach",
    ),
    Verb(words(r"~stretch out(?= (?:on|in|across)\b)"), "lie"),
    intending(
        r"(?:~change|~swap|~switch)(?= (?:hands|(?:it|the \w+) (?:in)?to \w+ other hand)), "
        r"(?:~move|~shift|~pass|~put|~transfer|~take)(?= (?:it|the \w+) (?:in|to|into) \w+ other hand)",
        "offhand",
    ),
    GESTURE,
    Verb(
        words(
            rf"(?:{_GET}|~stand|stood|~jump|~spring|~leap|~hop|~wake|woke) (?:\w+ly |back |"
            rf"right )?up(?! (?:on|to) the), "
            rf"~rise, rose, (?:{_GET}|~climb|~hop|~roll) (?:out of(?= (?:the )?\w*(?:bed|chair))|off(?! work)), "
            rf"(?:{_GET} (?:back )?)?(?:on|to) (?:his|her|your|their) feet"
        ),
        "getup",
    ),
    Verb(
        words(
            rf"(?:{_GO}|~head|~retire|~stagger|~stumble|off) (?:\w+ )?to (?:bed|sleep), "
            rf"(?:{_GET}|~climb|~crawl|~fall|fell|~collapse|~hop|~jump) (?:back )?in(?:to)?(?= (?:the )?bed\b), "
            rf"(?:~fall|fell) asleep, ~sleep(?! (?:in|through|like)\b(?! the)), ~nap, ~pass out, ~turn in, "
            rf"~hit the (?:hay|sack), {_HAVE} an? (?:\w+ )?(?:nap|lie.?down|snooze|sleep)"
        ),
        "lie",
        kinds=("bed", "sofa"),
    ),
    Verb(
        words(
            rf"{_LIE}(?= (?:\w+ly )?(?:down(?! the)|on|in|back|flat|across|awake|there|here|still|somewhere|for)\b), "
            r"^(?:lie|lay$), ~curl up(?! in the), ~recline(?= on), ~roll (?:over|on ?to)"
        ),
        "lie",
    ),
    Verb(words(r"~watch (?:the |some )?(?:tv|television|telly), ~watch a (?:film|movie)"), "sit", kinds=RESTS[:2]),
    Verb(
        words(
            rf"~sit(?: up)?, sat, (?:{_HAVE}|~find|~grab) an? (?:\w+ )?(?:seat|rest|break|sit.?down), ~perch, "
            rf"~lounge(?! chair), be seated, "
            rf"(?:~sink|sank|~flop|~slump|~collapse|~drop|~settle|~plop|~plonk|~fall|fell|~rest|~relax|~doze|~curl up|"
            rf"~sprawl|~unwind|~crash|~sulk|~chill|~hop|~recline|{_GET})(?: \w+ly| back| down| off|"
            rf" out)?(?= (?:in|into|on|onto) (?:the|an?|his|her|your|their|it)\b(?! (?:dark|silence))), "
            rf"(?:~throw|threw|~lower|~seat|~park) {_SELF}, (?:~settle|~plop|~flop) down, ^rest"
        ),
        "sit",
    ),
    Verb(
        words(
            r"(?:~switch|~turn|~flick|~click|~snap|~flip|~shut)(?= (?:(?:the|both|all) (?:\w+ ){1,3}|it |that |them )?"
            r"(?:back )?(?:on|off|out)\b(?! the spot| to be| that)), "
            r"~put(?= (?:on|out) the (?:light|lamp|tv)| the (?:light|lamp|tv)s? (?:on|out)$), "
            r"(?:~light|lit|~dim)(?= the)"
        ),
        "reach",
        kinds=("lamp",),
    ),
    Verb(
        words(
            r"~touch, ~reach(?: out)?, ~tap, ~pat, ~stroke, ~poke, ~prod, ~pet(?= the), "
            r"(?:~give|gave)(?= .* a (?:\w+ )?(?:pat|tap|poke|touch|prod)\b)"
        ),
        "reach",
        literal=True,
    ),
    intending(r"(?:~knock|~rap)(?= (?:\w+ )?(?:on|at)\b)", "knock"),
    Verb(
        words(rf"~check(?= {OWN} (?:messages|texts|emails?)\b| (?:his|her|your) phone)"),
        "use",
        ("phone",),
        intent="read",
    ),
    Verb(
        words(
            r"~press, ~check, ~knock(?! \w* ?(?:over|down)), ~slap, ~bang, ~slam, ~hit, ~thump, ~smack, ~adjust, "
            r"~straighten, ~fumble, ~browse, ~brush, ~rub, ~nudge, ~lean(?= on| against), "
            rf"(?:~feel|felt)(?= (?:the|for)\b), ~steady {_SELF}, (?:~hold|held) on ?to"
        ),
        "reach",
    ),
    intending(rf"~drink(?! too), drank(?! too), ~sip, {_HAVE} an? (?:\w+ )?(?:sip|drink)", "drink", literal=True),
    intending(rf"~eat, ate(?= the), ~bite into, ~nibble, {_HAVE} an? (?:\w+ )?(?:bite|snack)", "eat", literal=True),
    intending(rf"{_HAVE} (?:some |{OWN} )?(?:breakfast|lunch|dinner|supper)(?! (?:break|hour|party|plans?)\b)", "eat"),
    intending(r"~read", "read"),
    intending(
        r"~answer(?= the), ~dial, ^call, (?:~call|~phone)(?= (?:his|her|your|their|the|an?) (?!day|night)), "
        rf"(?:~make|made|{_TAKE}) a (?:phone )?call, (?:~talk|~speak|~chat)(?= on the phone)",
        "call",
    ),
    intending(r"~pour(?= (?:the|an?|some|from|it|out)\b), ~water(?= the)", "pour"),
    intending(rf"(?:{_TAKE}|~snap) an? (?:\w+ )?(?:photo|photograph|picture|selfie), ~photograph(?= the)", "photo"),
    intending(r"~inspect, ~examine", "inspect"),
    intending(
        r"(?:~offer|(?:~hold|held) out|~hand over|^pass)(?= the (?!time)| it\b), "
        r"(?:~hold|held)(?= (?:it|the \w+) out\b), (?:~give|~hand|~pass|show) me(?= the (?!scene|story|way))",
        "pass",
    ),
    Verb(words(rf"(?:~raise|~make|~propose)(?= a toast), ~raise(?= {OWN} glass)"), "use", ("cup",), intent="lift"),
    intending(r"(?:~hold|held|~raise)(?= (?:up the|(?:it|the \w+) (?:up|high|aloft|overhead|above))\b)", "lift"),
    intending(r"(?:~wipe|~polish|~dust|~clean)(?= (?:down |off )?(?:the|it)\b)", "wipe"),
    intending(r"~use(?= the)", "use"),
    Verb(words(r"~pick (?:\w+ ){0,3}up, ~grab, ~carry(?! on), ~lift, ~fetch, ~snatch"), "carry", literal=True),
    Verb(
        words(
            rf"(?:~put|~place|~set|~drop|~deposit|~dump|~stick|~lay|~pop|~replace){_THING}, (?:~put|~set) \w+ down, "
            r"(?:~leave|~return)(?= (?:it|the(?: \w+){1,3}) (?:on|by|next|near|beside|to|there|here)\b), ~let go"
        ),
        "carry",
        sets_down=True,
    ),
    Verb(
        words(
            rf"(?:{_TAKE}|{_GET}|~move|~bring|brought|~hold|held|~haul|~lug|~collect|~retrieve|~transfer|~shift|"
            rf"~deliver|~relocate|~pick|~hug)(?! (?:back|up|over|close|closer|next|home) )(?: me)?{_THING}"
            r"(?! (?:an? |the )?(?:\w+ )?(?:steps?|walk|stroll|look|moment|breath|turn|lap)\b)"
        ),
        "carry",
    ),
    Verb(words(r"~pace, ~walk (?:up and down|back and forth|to and fro)"), "idle", caption="pacing up and down"),
    FACE,
    Verb(
        words(
            rf"~walk, {_GO}, (?:~come|came|{_GET}|~arrive) (?:home|back|in|over|to|here|closer?), ~enter, "
            rf"~visit(?= the), ~head(?= (?:to|for|over|back|into|towards?)\b), ~return, ~approach, "
            rf"~cross(?= the| to| over), ~wander, ~search, ~roam, ~explore, ~stroll, ~amble, ~saunter, ~march, "
            rf"~storm(?= \w), ~stomp, ~stride, ~strut, ~rush, ~jog, ~sprint, ~hurry, ~dash, ~race, ~run, ran, ~trudge, "
            rf"~shuffle, ~plod, ~drag {_SELF}, ~stagger, ~limp, ~hobble, ~stumble, ~weave, ~lurch, ~creep, ~sneak, "
            rf"~tiptoe, ~skip, ~bounce, ~step, ~sidestep, ~move, ~leave, ~proceed, ~navigate, ~back (?:away|up|off), "
            rf"^back(?= to), (?:~make|made|~find) {OWN} way, {_TAKE} (?:\w+ ){{1,3}}(?:steps?|walk|stroll)"
        ),
        "walk",
    ),
    Verb(words(r"~yawn"), "idle", style="tired"),
    Verb(words(r"~cheer(?! (?:\w+ )?up), ~laugh, ~celebrate"), "idle", style="happy"),
    Verb(words(r"~cry, ~weep, ~sob, ~sigh"), "idle", style="sad"),
    Verb(words(r"~fret"), "idle", style="stressed"),
    Verb(words(r"~rant, ~fume, ~shout"), "idle", style="angry"),
    Verb(
        words(
            r"~stand, stood, ~wait, ~pause, ~idle, ~linger, ~hesitate, ~stop, ~think, ~ponder, ~stare, ~gaze, ~stay, "
            r"~remain, ~freeze, ~admire, ~look (?:at|out), ~do nothing, ~hang (?:out|around), ~hold (?:still|on)"
        ),
        "idle",
    ),
)

UNDOABLE = words(
    r"(?:back|front)?.?flips?, somersaults?, cartwheels?, (?:hand|head)stands?, (?:push|press|pull).?ups?, sit-?ups?, "
    r"sit ups, burpees?, jumping jacks, the splits, ~jump, ~leap, ~hop, ~fly, ~swim, ~dive, ~kick, ~punch, ~throw, "
    r"~toss(?= the), ~catch(?= the ball), ~climb, ~crawl, ~kneel, ~crouch, ~squat, ~lunge, ~juggle, ~cook, ~bake, "
    r"~sing, ~whistle, ~type, ~write, ~wash, ~shower, ~moonwalk, ~breakdance, ~salute, ~bow, ~nod, ~wink, "
    r"~smile, ~point, ~speak, ^say, ~roll, ~fall (?:over|down), ~stand on(?= (?:the|top|one|your|his|her)\b), "
    r"~knock (?:\w+ ){0,2}(?:over|down), ~hide (?:under|in|inside), "
    r"(?:~open|~close|~shut|~lock|~unlock|~push|~pull|~drag|~slide|~smash|~break|~fix|"
    r"~repair|~play|~ride|~fill|~empty|~plug|~unplug)(?= (?:the|it|an?)\b)"
)
