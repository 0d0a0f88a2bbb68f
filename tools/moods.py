"""Words for the styles."""

import re

from .lexicon import words
from .own_words import own_moods

_MOODS = {
    "happy": words(
        r"happ(?:y|ily|ier|iness), joy\w*, overjoyed, cheer\w*, delight\w+, excit\w+, thrill\w+, glad\w*, elated, "
        r"celebrat\w+, laugh\w*, triumph\w*, (?:good|great|wonderful) (?:news|mood), ecstatic, merr\w+, glee\w*, "
        r"playful\w*, proud\w*, ~win, won, ~skip, ~bounce, ~strut, in love, upbeat, jolly, jubilant\w*, euphoric, "
        r"energetic\w*, enthusias\w+, confident\w*, pleased, on cloud nine, over the moon"
    ),
    "angry": words(
        r"ang(?:ry|rily|rier|er), furious\w*, fury, ~rage, enraged, mad(?:der)?, annoy\w+, irrita\w+, frustrat\w+, "
        r"~fume, ~storm (?:in|into|off|out|to|over|across|around), ~stomp, ~slam, livid, argument, fed up, irate, "
        r"quarrel\w*, outrag\w+, temper, ~seethe, grump\w+, ~rant, tantrum, crossly, aggressive\w*, pissed off"
    ),
    "hurried": words(
        r"~hurry, hurried\w*, ~rush, (?<!up )late(?! at| night| in| even| after), quick(?:ly|er), "
        r"fast(?:er)?(?! asleep), hast\w+, ~dash, ~race, ~jog, ~sprint, "
        r"(?<!a )~run(?= (?:to|over|back|across|around|in|into|late)\b|$), brisk\w*, urgent\w*, frantic\w*, busy, "
        r"overslept, rapid\w*, swift\w*, impatient\w*, hectic, asap"
    ),
    "tired": words(
        r"tired\w*, exhaust\w+, wear(?:y|ily|ier), sleep(?:y|ily|ier), drows\w+, worn out, fatigue\w*, ~yawn, "
        r"drained, grogg\w+, long (?:day|shift|journey), ~trudge, ~plod, ~shuffle, night shift, jet.?lag\w*, "
        r"knackered, sluggish\w*, letharg\w+"
    ),
    "sad": words(
        r"sad(?:ly|der|ness|dened)?, unhapp\w+, heartbr\w+, ~cry, ~weep, ~sob, tear(?:s|ful\w*), lonel\w+, gloom\w*, "
        r"grie[fv]\w*, depress\w+, miser\w+, melanchol\w+, sorrow\w*, bad news, disappoint\w+, ~mourn, upset, "
        r"~mope, dejected\w*, break.?up, homesick, ~sulk, glum\w*, despair\w*, devastated, downcast, forlorn\w*"
    ),
    "stressed": words(
        r"stress\w*, anxi\w+, nervous\w*, nerves, ~worry, worriedly, tense\w*, panic\w*, restless\w*, afraid, scared, "
        r"fright\w*, fear\w*, uneas\w+, on edge, ~fidget, ~fret, overwhelmed, jitter\w+, deadline, agitated, "
        r"terrif(?:ied|ying), ~dread, paranoid, apprehensive\w*"
    ),
    "drunk": words(
        r"drunk\w*, tips\w+, ~stagger, ~stumble, dizz\w+, woozy, wasted, intoxicated, hung.?over, pub, hammered, "
        r"too (?:much|many) (?:wine|beers?|drinks|to drink), ~lurch, wobbl\w+, sloshed, plastered, unstead\w+"
    ),
    "relaxed": words(
        r"relax\w*, calm\w*, laz(?:y|ily|ier), peace\w*, leisure\w*, co[sz]y, content(?:ed(?:ly)?)?, ~unwind, ~stroll, "
        r"~amble, ~saunter, chill(?:ed|ing)?, carefree, serene\w*, casual\w*, mellow, laid.back, tranquil, "
        r"unhurried\w*, slow(?:ly|er)"
    ),
    "neutral": words(r"neutral\w*, normally, ordinary, as usual"),
}


def moods() -> dict[str, re.Pattern[str]]:
    """With the user's own."""
    return own_moods() | _MOODS


def moods_in(text: str) -> list[str]:
    """In the order that they come up."""
    starts = {style: match.start() for style, pattern in moods().items() if (match := pattern.search(text))}
    return sorted(starts, key=starts.__getitem__)
