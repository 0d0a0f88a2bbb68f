"""Scripts: keyframes, the transitions between them, and whether they fit a scene (SIMS 3.1 and 3.2)."""

from collections.abc import Callable, Container, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo, model_validator

from .documents import Point, Record, normal, one_of, read_document
from .errors import InputError, unknown
from .own import OwnSkill, own_skills, own_way
from .skills import SKILL_SPELLINGS, SKILLS, STYLE_SPELLINGS, STYLES, Posture, skill_names, style_names

if TYPE_CHECKING:
    from .scene.scene import Scene

MAX_KEYFRAMES, MAX_SECONDS = 2000, 600
STORED = "stored"  # the context for validating what was performed, perhaps with a skill that has since been removed
_POINT = TypeAdapter(Point)


def _name_or_point(value: Any) -> Any:
    try:
        if isinstance(value, str):  # a model may send a point as text
            return _POINT.validate_json(value) if value.lstrip().startswith("[") else value
        return _POINT.validate_python(value)
    except ValidationError:
        raise ValueError("should be an object's name, or a point [x, y] in metres") from None


def _name_or_degrees(value: Any) -> Any:
    if not isinstance(value, str | int | float):
        raise ValueError("should be an object's name, or degrees")
    try:
        return TypeAdapter(Annotated[float, Field(allow_inf_nan=False)]).validate_python(value)
    except ValidationError:
        return str(value)


def _points(value: Any) -> Any:
    """One point needs no list around it."""
    return [value] if isinstance(value, list) and value and not isinstance(value[0], list | tuple) else value


def _name(what: str, built_in: Container[str], names: Callable[[], list[str]], others: dict[str, str]) -> Any:
    def check(value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, str) and (value in built_in or info.context == STORED):
            return value
        return one_of(what, names(), others).func(value)  # pyright: ignore[reportCallIssue]

    return BeforeValidator(check)


SkillName = Annotated[str, _name("skill", SKILLS, skill_names, SKILL_SPELLINGS)]
Style = Annotated[str, _name("style", STYLES, style_names, STYLE_SPELLINGS)]
Text = Annotated[str, Field(max_length=5000)]


class Keyframe(Record):
    skill: SkillName
    object: Text | None = None
    style: Style | None = None
    caption: Text | None = None
    seconds: Annotated[float, Field(ge=0, le=MAX_SECONDS)] | None = None
    hand: Annotated[str, one_of("hand", ("left", "right"))] | None = None
    to: Annotated[Point | str, BeforeValidator(_name_or_point)] | None = None
    via: Annotated[tuple[Point, ...], BeforeValidator(_points), Field(max_length=100)] = ()
    facing: Annotated[float | str, BeforeValidator(_name_or_degrees)] | None = None
    intent: Text | None = None
    keep: bool | None = None  # whether a thing that was picked up to be used stays in the hand
    seed: Annotated[int, Field(ge=0)] | None = None
    inserted: bool = False  # a transition that was added for the keyframe after it
    instead_of: Text | None = None  # the object that was asked for, when this one stands in for it

    @classmethod
    def spellings(cls) -> dict[str, str]:
        return {"captions": "caption"}

    @model_validator(mode="before")
    @classmethod
    def _shifted_cell(cls, given: Any) -> Any:
        """The paper's table writes a touch's object under `style`, as a touch has none: `touch | sofa | -`."""
        if isinstance(given, dict) and given.get("skill") == "touch" and given.get("object") in (None, "", "-"):
            style = given.get("style")
            if isinstance(style, str) and not get_close_matches(
                normal(style), [*style_names(), *STYLE_SPELLINGS, ""], cutoff=0.75
            ):
                return given | {"object": style, "style": None}
        return given

    @model_validator(mode="after")
    def _fits_skill(self, info: ValidationInfo) -> Self:
        if info.context == STORED:
            return self
        skill = SKILLS[self.skill]
        for key in ("hand", "to", "via", "facing", "intent", "keep"):
            if getattr(self, key) not in (None, ()) and key not in skill.keys:
                takers = " and ".join(other.name for other in SKILLS.values() if key in other.keys)
                raise ValueError(f"`{key}` is for {takers}, not for {self.skill}")
        if self.like == "walk" and self.object and self.to:
            raise ValueError("a walk goes to an `object` or `to` a point, not both")
        return self

    @property
    def own(self) -> OwnSkill | None:
        """The user's skill or style that performs it, if one does."""
        return own_way(self.skill, self.style)

    @property
    def like(self) -> str:
        """The built-in skill that it is, or is planned as."""
        own = None if self.skill in SKILLS else own_skills().get(self.skill)
        return own.like if own else self.skill

    @property
    def built_in(self) -> Self:
        """As the built-in skills do their part of it. Clips leave a caption nothing to say."""
        own, known = self.own, self.style is None or self.style in STYLES
        if known and not own:
            return self
        return self.but(
            skill=self.like, style=self.style if known else "neutral", caption=None if own else self.caption
        )

    @property
    def hold(self) -> float:
        return SKILLS[self.skill].hold if self.seconds is None else self.seconds

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def __str__(self) -> str:
        goal = self.object or (self.to if isinstance(self.to, str) else self.to and list(self.to))
        return f"{self.skill} {goal}" if goal else self.skill


class Script(Record):
    summary: Text | None = None
    style: Style | None = None
    keyframes: Annotated[list[Keyframe], Field(min_length=1, max_length=MAX_KEYFRAMES)]

    @classmethod
    def load(cls, path: Path) -> Self:
        document = read_document(path)
        return cls.parse({"keyframes": document} if isinstance(document, list) else document, str(path))

    def styled(self) -> list[Keyframe]:
        """The keyframes, each with a style."""
        return [keyframe.but(style=keyframe.style or self.style or "neutral") for keyframe in self.keyframes]


def check_names(keyframes: Iterable[Keyframe], scene: "Scene", source: str) -> None:
    """Raises InputError for objects that the scene doesn't have."""
    names = [thing.name for thing in scene.things if not thing.hidden]
    problems = [
        f"{source}, keyframe {number}, in {scene.name}: {unknown('object', word, names)}"
        for number, keyframe in enumerate(keyframes, 1)
        for word in (keyframe.object, keyframe.to, keyframe.facing)
        if isinstance(word, str) and not scene.find(word)
    ]
    if problems:
        raise InputError("\n".join(problems[:5]))


def same_object(first: str | None, second: str | None, scene: "Scene | None") -> bool:
    if not first or not second:
        return False
    return bool(set(scene.find(first)) & set(scene.find(second))) if scene else normal(first) == normal(second)


def leads_to(walk: Keyframe, keyframe: Keyframe, scene: "Scene | None") -> bool:
    """Whether the first is a walk that is free to end where the second begins."""
    aimless = walk.skill == "walk" and walk.to is None and walk.facing is None
    if aimless and not walk.object and walk.caption:  # a few steps backwards, say, are not a way of getting there
        from .language import read

        return not read(walk.built_in).is_a_move
    return aimless and (not walk.object or same_object(walk.object, keyframe.object, scene))


def transitions(
    keyframe: Keyframe, posture: Posture, previous: Keyframe | None, resting_on: str | None, scene: "Scene | None"
) -> Iterator[Keyframe]:
    """What must come first, so that keyframes form the paper's tuples: (sit, getup), (lie, getup), (walk, reach)..."""
    skill = SKILLS[keyframe.skill]
    if posture != Posture.STANDING:
        here = not keyframe.object or same_object(keyframe.object, resting_on, scene)
        if skill.name == "getup" or (keyframe.like in ("idle", "sit", "lie") and here):
            return
        yield (previous := Keyframe(skill="getup", object=resting_on, style=keyframe.style, inserted=True))
    approached = skill.on_object or (skill.name == "idle" and keyframe.object)
    if approached and not (previous and leads_to(previous, keyframe, scene)):
        yield Keyframe(skill="walk", object=keyframe.object, style=keyframe.style, inserted=True)


def with_transitions(
    keyframes: Iterable[Keyframe],
    scene: "Scene | None" = None,
    posture: Posture = Posture.STANDING,
    resting_on: str | None = None,
) -> list[Keyframe]:
    complete: list[Keyframe] = []
    for keyframe in keyframes:
        for step in [*transitions(keyframe, posture, complete[-1] if complete else None, resting_on, scene), keyframe]:
            posture = SKILLS[step.skill].leaves or posture
            resting_on = None if posture == Posture.STANDING else step.object or resting_on
            complete.append(step)
    return complete
