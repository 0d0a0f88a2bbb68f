"""Which of a file's joints are which parts of a body.

Names are read only for the hands, feet and head, on which rigs agree. They disagree on whether a "leg" is a thigh or a
shin, and a "shoulder" an arm or a collarbone, so the other parts are found by going up the hierarchy.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..controller.body import SIDES
from ..controller.documents import normal
from ..controller.errors import InputError, unknown
from .armature import Armature
from .mapping import PARTS

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SIDES = {"left": 0, "l": 0, "lft": 0, "lf": 0, "right": 1, "r": 1, "rgt": 1, "rt": 1}
_GLUED = re.compile(
    r"\b(left|right|l|r)(?=hand|wrist|foot|ankle|toe|(?:fore|lower)arm|elbow|radius|shin|calf|knee|tibia)"
)
_HELPERS = {"twist", "roll", "share", "ik", "pole", "target", "ctrl", "mch", "org", "effector", "assimp"}
_DECORATIONS = {"joint", "jnt", "bone", "bind", "bn", "def", "x", "m", "c", "j", "bend"}
# For each limb: its parts from the end up, then words for the end, and for the joint above it.
_LIMBS = (
    (("wrist", "elbow", "shoulder"), ("hand", "wrist"), ("forearm", "lowerarm", "elbow", "radius")),
    (("ankle", "knee", "hip"), ("foot", "ankle"), ("shin", "calf", "lowerleg", "knee", "tibia")),
)
_LISTED = 60


class _Name(NamedTuple):
    side: int | None
    stem: str
    helper: bool  # it shares out a twist, or steers other joints

    @classmethod
    def of(cls, name: str) -> "_Name":
        words = _GLUED.sub(r"\1 ", " ".join(_WORDS.findall(re.split("[:|]", name)[-1])).lower()).split()
        stem = "".join(word for word in words if word not in _SIDES and word not in _DECORATIONS)
        return cls(next((_SIDES[word] for word in words if word in _SIDES), None), stem, bool(_HELPERS & {*words}))


class _Finder:
    def __init__(self, armature: Armature) -> None:
        self.armature, self.joints = armature, armature.joints
        self.names = [_Name.of(joint.name) for joint in self.joints]

    def named(self, endings: tuple[str, ...], side: int | None, under: int | None = None) -> int | None:
        """The one nearest the root."""
        fitting = [
            i
            for i, (its, stem, helper) in enumerate(self.names)
            if its == side and stem.endswith(endings) and not helper
        ]
        lines = [line for line in map(self.armature.line, fitting) if under is None or under in line[1:]]
        lines = sorted((line for line in lines if len(line) > 2), key=len)  # a limb has joints above it
        if under is None and (rivals := [line[0] for line in lines[1:] if lines[0][0] not in line]):
            first, second = (self.joints[joint].name for joint in (lines[0][0], rivals[0]))
            raise InputError(
                f"{first} and {second} seem to be of two skeletons. Export one, or choose in a mapping file"
            )
        return lines[0][0] if lines else None

    def below(self, joint: int | None) -> int | None:
        children = (i for i, child in enumerate(self.joints) if child.parent == joint and not self.names[i].helper)
        return None if joint is None else next(children, None)

    def above(self, joint: int | None) -> int | None:
        """Of a bone that is split in several, as `shin.L` and `shin.L.001` are, the first."""
        line = [] if joint is None else [i for i in self.armature.line(joint)[1:] if not self.names[i].helper]
        while len(line) > 1 and self.names[line[0]] == self.names[line[1]] and self.names[line[0]].side is not None:
            line.pop(0)
        return line[0] if line else None

    def fork(self, left: int | None, right: int | None) -> list[int]:
        """The joints that both descend from, the nearest first."""
        if left is None or right is None:
            return []
        return [joint for joint in self.armature.line(left) if joint in self.armature.line(right)]

    def given(self, name: str) -> int:
        for spelt in (str, normal, lambda whole: normal(re.split("[:|]", whole)[-1])):
            if spelt(name) in (names := [spelt(joint.name) for joint in self.joints]):
                return names.index(spelt(name))
        problem = unknown("joint", name, (joint.name for joint in self.joints))
        raise InputError(f"the mapping names an {problem.removesuffix('.')}")


def _check_distinct(armature: Armature, found: Mapping[str, int | None]) -> None:
    """A rig with no spine has its chest at its pelvis."""
    owners: dict[int, str] = {}
    for part in PARTS:
        if part != "chest" and (joint := found.get(part)) is not None and owners.setdefault(joint, part) != part:
            raise InputError(
                f"{armature.joints[joint].name} would be both the {owners[joint]} and the {part}. "
                "Name each under `joints` in a file for --mapping"
            )


def find_parts(armature: Armature, given: Mapping[str, str | None]) -> dict[str, int]:
    """The joint of each of the `PARTS`. Only toes may be lacking."""
    finder = _Finder(armature)
    found: dict[str, int | None] = {part: finder.given(name) for part, name in given.items() if name}
    for index, side in enumerate(SIDES):
        for parts, ends, middles in _LIMBS:
            end, middle, top = (f"{side}_{part}" for part in parts)
            if end not in found:
                found[end] = finder.named(ends, index, found.get(middle))
            if found[end] is None:
                found[end] = finder.below(found[middle] if middle in found else finder.named(middles, index))
            found.setdefault(middle, finder.above(found[end]))
            found.setdefault(top, finder.above(found[middle]))
        if (ankle := found[f"{side}_ankle"]) is not None:
            found.setdefault(
                f"{side}_toe", finder.named(("toe", "toes", "toebase", "ball"), index, ankle) or finder.below(ankle)
            )
    # In a Biped, the thighs hang from the spine, and the collarbones from the neck.
    hips, shoulders = (finder.fork(*(found[f"{side}_{part}"] for side in SIDES)) for part in ("hip", "shoulder"))
    pelvises = [joint for joint in hips[:2] if finder.names[joint].stem.endswith(("pelvis", "hip", "hips"))]
    found.setdefault("pelvis", next(iter([*pelvises, *hips]), None))
    found.setdefault("chest", next((joint for joint in shoulders if "neck" not in finder.names[joint].stem), None))
    heads = (finder.named((word,), None, found["chest"]) for word in ("head", "skull", "face", "neck"))
    if "head" not in found and found["chest"] is not None:
        found["head"] = next((joint for joint in heads if joint is not None), None)
    _check_distinct(armature, found)
    if lacking := [part for part in PARTS if found.get(part) is None and not part.endswith("toe")]:
        needed = [part for part in lacking if part.endswith(("wrist", "ankle", "head"))] or lacking
        names = ", ".join(joint.name for joint in armature.joints[:_LISTED])
        raise InputError(
            f"no joint could be told to be the {', '.join(needed)}. Name them under `joints` in a file for --mapping. "
            f"Its joints are: {names}{', and more' * (len(armature.joints) > _LISTED)}"
        )
    return {part: joint for part, joint in found.items() if joint is not None}
