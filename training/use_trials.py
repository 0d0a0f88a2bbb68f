"""What is particular to a trial of `use`. Intents come in turn: a round of them standing, then a round seated."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..controller import body
from ..controller.arrays import point_from
from ..controller.intents import INTENTS
from ..controller.scene.affordances import seats
from ..controller.scene.format import SceneFile
from ..controller.scene.scene import build_scene
from ..controller.script import Keyframe
from ..controller.skills import ON_SURFACES

Object = dict[str, Any]  # as in a scene file
THINGS = {
    "drink": ("cup", "cup", "bottle"),
    "eat": ("food",),
    "pour": ("cup", "bottle", "vase"),
    "call": ("phone",),
    "photo": ("phone",),
    "read": ("book", "book", "phone"),
    "switch_on": ("phone", "toy"),
}
_ANY = ("cup", "vase", "book", "toy", "phone", "food", "bottle")
_ONE_SEATER = 1.1  # the widest [m]
_SIDE_TABLE, _BESIDE = 0.3, 0.04  # its width, and its gap from the seat [m]


def is_seated(seed: int) -> bool:
    return bool(seed // len(INTENTS) % 2)


def _side_table(furniture: Object, hand: str, rng: np.random.Generator) -> Object | None:
    """Beside the knees of whoever sits on a piece, if that has one seat, which faces one way."""
    (piece,) = build_scene(SceneFile.model_validate({"objects": [furniture], "start": {"at": [0, 5]}})).things
    if len({round(seat.facing, 1) for seat in seats(piece)}) != 1 or piece.shape.size[0] > _ONE_SEATER:
        return None
    seat, sign = seats(piece)[0], body.SIDE_SIGN[body.SIDES.index(hand)]
    at = point_from(seat.place, [rng.uniform(0.25, 0.4), sign * ((piece.shape.size[0] + _SIDE_TABLE) / 2 + _BESIDE), 0])
    size = [_SIDE_TABLE, _SIDE_TABLE, seat.point[2] + rng.uniform(0.1, 0.25)]
    return {
        "name": "stand",
        "kind": "nightstand",
        "size": size,
        "at": at[:2].tolist(),
        "facing": np.degrees(seat.facing),
    }


def set_up_use(
    seed: int, piece: Callable[[str], Object], far_side: Object, rng: np.random.Generator
) -> tuple[list[Object], list[Keyframe]]:
    """The objects and the keyframes. `piece` draws furniture for a skill, and `far_side` is a place away from it.

    A seated character takes the thing from a side table, or has fetched it. A third of the time, it is kept.
    """
    intent, hand = INTENTS[seed % len(INTENTS)], str(rng.choice(body.SIDES))
    keep = bool(rng.random() < 1 / 3 or intent == "offhand")
    use = Keyframe(skill="use", object="thing", intent=intent, hand=hand, keep=keep)
    thing = {"name": "thing", "kind": str(rng.choice(THINGS.get(intent, _ANY)))}
    in_place = intent in ON_SURFACES and rng.random() < 0.5
    if not is_seated(seed):
        if in_place:
            return [piece("reach")], [use.but(object="piece")]
        return [piece("carry"), thing | {"on": "piece"}], [use]
    seat, sit = piece("sit"), Keyframe(skill="sit", object="piece", seconds=0.5)
    if stand := _side_table(seat, hand, rng):
        if in_place:
            return [seat, stand], [sit, use.but(object="stand")]
        return [seat, stand, thing | {"on": "stand"}], [sit, use]
    stand = {"name": "stand", "kind": "table", "size": [0.8, 0.6, rng.uniform(0.45, 0.95)], **far_side}
    return [seat, stand, thing | {"on": "stand"}], [Keyframe(skill="carry", object="thing", hand=hand), sit, use]
