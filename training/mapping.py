"""A mapping file: what a user says of their clips, where it can't be worked out or was worked out wrongly."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from ..controller.body import SIDES
from ..controller.documents import Record, one_of, read_document

TRUNK, LIMBS = ("pelvis", "chest", "head"), ("shoulder", "elbow", "wrist", "hip", "knee", "ankle", "toe")
PARTS = (*TRUNK, *(f"{side}_{part}" for side in SIDES for part in LIMBS))
AXES = tuple(sign + axis for sign in "+-" for axis in "XYZ")
FIRST_FRAME = "first_frame"
_SPELLINGS = {"hips": "pelvis"} | {
    f"{side}_{word}": f"{side}_{part}" for side in SIDES for word, part in (("hand", "wrist"), ("foot", "ankle"))
}


def _axis(value: Any) -> str:
    if (name := str(value).strip().upper().rjust(2, "+")) not in AXES:
        raise ValueError(f'should be one of {", ".join(AXES)}, and not "{value}"')
    return name


class Mapping(Record):
    joints: dict[Annotated[str, one_of("part of the body", PARTS, _SPELLINGS)], str | None] = {}
    up: Annotated[str, BeforeValidator(_axis)] | None = None
    fps: Annotated[float, Field(ge=1, le=2000)] | None = None
    rest: str | None = None  # FIRST_FRAME, or a clip of the same skeleton standing still
    wrists: bool = True  # whether they are worth keeping
    hips_ahead: Annotated[float, Field(ge=-0.2, le=0.2)] = 0.0  # of the pelvis's centre [m]
    hanging_elbow: Annotated[float, Field(gt=0, lt=2)] | None = None  # its bend, if that is not the usual 0.4 [rad]
    straighten: bool = False  # for a source that stands on bent knees

    @classmethod
    def load(cls, path: Path) -> Self:
        mapping = cls.parse(read_document(path), str(path))
        if not mapping.rest or mapping.rest.lower().replace(" ", "_") == FIRST_FRAME:
            return mapping.model_copy(update={"rest": mapping.rest and FIRST_FRAME})
        return mapping.model_copy(update={"rest": str(path.parent / mapping.rest)})
