"""What the names in other people's files say about the things that bear them."""

import re
from functools import lru_cache
from unicodedata import normalize

from .furniture import KINDS, SYNONYMS

UNKNOWN = "object"
ARCHITECTURE = ("wall", "floor", "ceiling", "door")  # which are no objects
BEDDING = ("pillow", "blanket")
PLACES = {"room", "bedroom", "kitchen", "house", "home", "apartment", "scene"}

# Each line is a kind, and the words for it. What is fixed comes first: by the built-in kind that it is drawn like.
_FIXED = {
    "sofa": "sofa: divan, sectional, chesterfield, canape, chaise longue, chaise lounge, sofa bed, love seat",
    "armchair": "armchair: lounge chair, easy chair, wing chair, fauteuil, sessel",
    "chair": "chair: desk chair, office chair, seat, chaise, stuhl, silla, sedia",
    "stool": "stool: barstool, footstool, ottoman, pouf, pouffe, tabouret, hocker",
    "bench": "bench: pew, piano bench, bank",
    "bed": "bed: futon, daybed, mattress, bunk, bett, cama, letto",
    "table": "table: tisch, mesa, tavolo, console",
    "desk": "desk: workbench, dressing table",
    "coffee_table": "coffee_table: coffee table, side table, end table, tea table",
    "nightstand": "nightstand: night stand, night table, bedside, bed side table",
    "shelf": "shelf: shelving, rack, book case, book shelf",
    "lamp": "lamp: desk lamp, table lamp, floor lamp, wall lamp, ceiling lamp, ceiling light, wall light, uplight, "
    "spotlight, chandelier, sconce, lantern",
    "plant": "plant: houseplant, flower, tree, cactus, planter, plant pot, flower pot",
    "tv": "tv: monitor, screen, desktop",
    "rug": "rug: mat, doormat, floor mat",
    "wardrobe": "wardrobe: chest, drawer, armoire, locker, wall cabinet\nfridge: refrigerator, freezer",
    "counter": """counter: countertop, counter top, worktop, kitchen cabinet, sideboard, bar, island, cooking bench
        tv_stand: tv stand, tv unit, tv cabinet, tv table
        sink: washbasin, basin, vanity
        cooker: stove, oven, hob
        washer: dishwasher, washing machine, dryer""",
    "block": """toilet: wc
        bath: bathtub, tub
        shower:
        piano:
        radiator: heater, air conditioner, airconditioner
        fireplace:
        microwave:
        toaster:
        coffee_machine: coffee maker
        hood: rangehood
        faucet: tap
        switch: light switch
        bin: trash, garbage, garbage can, trash can, hamper, wastebasket
        picture: painting, portrait, poster, photo, artwork, picture frame
        mirror:
        window:
        curtain: blind, drape
        stairs: staircase, stair, stairway, ladder
        railing: banister, balustrade, fence
        column: pillar, pole, pipe, beam
        dog_bed: pet bed, cat bed
        safe:
        cart: trolley
        vacuum: vacuum cleaner
        speaker:
        camera:""",
}
_PORTABLE = {
    "box": "box:\nbasket:",
    "toy": "toy: teddy bear, doll",
    "vase": "vase:\nstatue: figurine, sculpture, decor, ornament\ncandle:",
    "bottle": "bottle:",
    "food": "food: bread, egg, lettuce, potato, tomato, banana",
    "cup": "cup: tumbler\nbowl:\npot: saucepan\nkettle: teapot\nshaker:",
    "phone": "phone: cellphone, smartphone\ntablet:\nremote: remote control",
    "book": "book: notebook, magazine, newspaper",
    "block": """laptop:
        clock:
        plate: dish, tableware
        pan:
        ball: basketball, football
        pillow: cushion
        blanket: duvet, quilt, bedding, bedsheet
        towel: cloth
        pen: pencil
        cutlery: fork, knife, spoon, spatula, ladle, utensil
        dumbbell:
        bat: racket
        shoe: boot
        watering_can:
        brush: plunger""",
}
_BUILDING = """wall: baseboard, skirting
    floor: flooring, ground
    ceiling: roof
    door: doorway, doorframe, door frame, door handle, handle"""


def _entries(lines: str) -> dict[str, list[str]]:
    pairs = (line.strip().split(":") for line in lines.splitlines())
    return {kind: [kind, *(word.strip() for word in words.split(",") if word)] for kind, words in pairs}


def words(name: str) -> list[str]:
    """In lower case, without numbers: "TVCabinet_01" is tv, cabinet."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", normalize("NFKC", name))
    return re.findall(r"[^\W\d_]+", spaced.casefold())


LIKE = {kind: like for group in (_FIXED, _PORTABLE) for like, lines in group.items() for kind in _entries(lines)}
PORTABLE = {kind for lines in _PORTABLE.values() for kind in _entries(lines)}
# In any order: asset packs write "chairDesk" for a desk chair.
_MEANINGS = {frozenset(words(word)): kind for word, kind in ({kind: kind for kind in KINDS} | SYNONYMS).items()} | {
    frozenset(words(word)): kind
    for lines in (*_FIXED.values(), *_PORTABLE.values(), _BUILDING)
    for kind, found in _entries(lines).items()
    for word in found
}
_LONGEST = max(map(len, _MEANINGS))


@lru_cache(maxsize=4096)
def kind_in(name: str) -> str | None:
    """The kind that a name suggests. The last noun decides, as in "bed lamp", up to a "with" or the like."""
    found = words(name)
    found = found[: next((i for i, word in enumerate(found) if i and word in ("with", "and", "for", "on")), None)]
    if found[-1:] == ["room"]:  # as in "bed room"
        return None
    for end in range(len(found), 0, -1):
        for first in range(max(end - _LONGEST, 0), end):
            *others, noun = found[first:end]
            for form in (noun, noun.removesuffix("s"), noun.removesuffix("es")):
                if kind := _MEANINGS.get(frozenset([*others, form])):
                    return kind
    return None


def may_seat(kind: str) -> bool:
    """Geometry finds seats, but nobody expects to be sat on the coffee table."""
    return KINDS[kind].seat_height > 0 if kind in KINDS else kind not in LIKE
