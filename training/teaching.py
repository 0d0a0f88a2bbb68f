"""Makes a skill of a user's clips: imports them, tries them in physics, and stores the result (SIMS 9)."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from safetensors.numpy import load_file, save

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.documents import normal
from ..controller.errors import InputError
from ..controller.folders import write_whole
from ..controller.motion.own_clips import Material, OwnClip
from ..controller.network import weights
from ..controller.own import (
    NAME,
    SUFFIX,
    TEMPLATES,
    Facts,
    Like,
    OwnSkill,
    header,
    on_trial,
    own_skills,
    own_styles,
    read_skill,
    repertoire,
    skill_file,
)
from ..controller.skills import SKILL_SPELLINGS, SKILLS, STYLE_SPELLINGS
from . import grooming
from .mapping import Mapping
from .own_trials import Verdict, run_own_trials
from .retarget import Retargeted, retarget
from .trials import BATCH

MOST_CLIPS, LONGEST_CAPTION = 32, 300
TRIALS, MOST_LAPSES = 100, 2  # in following the clip itself
_LEAST_PASSED = 0.9  # the walk to a chair, say, may fail as well
_FIRST_SEED = 10**6  # the lower ones are left for measuring a finished skill
_STYLED: dict[str, Like] = {"walk": "walk", "idle": "walk", "sit": "sit", "lie": "lie", "carry": "carry"}


@dataclass(frozen=True)
class Source:
    path: Path
    take: str | None = None
    start: float = 0.0  # [s]
    end: float | None = None

    def __str__(self) -> str:
        return f"{self.path.name}, {self.take}" if self.take else self.path.name


Tell = Callable[[Source, Retargeted], None]


def _spelt(name: str, style: str | None) -> tuple[str, str | None]:
    name, style = normal(name), style and normal(style)
    return SKILL_SPELLINGS.get(name, name), style and STYLE_SPELLINGS.get(style, style)


def checked_names(name: str, style: str | None) -> tuple[str, str | None]:
    name, style = _spelt(name, style)
    for word in (name, *([] if style is None else [style])):
        if not re.fullmatch(NAME, word):
            raise InputError(f'"{word}" can\'t be a name: begin with a letter, and use up to 40 letters, digits and _.')
    if name in SKILLS and name not in _STYLED:
        raise InputError(f"{name} is built in, and takes no clips. Give yours another name.")
    if name in SKILLS and not style:
        raise InputError(f"{name} is built in. Add a style of it with --style, or give yours another name.")
    if style and name not in SKILLS and name not in own_skills():
        raise InputError(f"There is no skill {name} to add a style to. Add it first, without --style.")
    return name, style


def stored_skill(name: str, style: str | None) -> OwnSkill:
    skills = repertoire().skills
    if not (own := skills.get(_spelt(name, style))):
        yours = ", ".join(str(one.facts) for one in skills.values()) or "none"
        raise InputError(f"{name}{f' in the style {style}' if style else ''} is not a skill of yours. Yours: {yours}.")
    return own


def _imported(source: Source, template: str, mapping: Mapping, tell: Tell) -> tuple[Array, OwnClip, Like]:
    tell(source, whole := retarget(source.path, mapping, source.take, seated=template == "hsi"))
    poses = whole.poses[round(source.start * FPS) : None if source.end is None else round(source.end * FPS) + 1]
    try:
        if not grooming.SHORTEST <= len(poses) / FPS <= grooming.LONGEST:
            limits = f"{grooming.SHORTEST} to {grooming.LONGEST} s"
            raise InputError(f"{len(poses) / FPS:.1f} s are chosen, and a clip lasts {limits}. See --start and --end")
        if template == "hsi":
            return poses, *grooming.at_rest(poses)
        return poses, grooming.on_the_feet(poses, source.start), "carry" if template == "doi" else "walk"
    except InputError as error:
        raise InputError(f"{source.path}: {error}.") from None


@dataclass(frozen=True)
class Lesson:
    """A skill in the making."""

    facts: Facts
    material: Material
    weights: dict[str, Array]  # of its tracker
    verdicts: Sequence[Verdict] = ()

    @classmethod
    def of(
        cls,
        name: str,
        style: str | None,
        caption: str,
        template: str,
        sources: Sequence[Source],
        mapping: Mapping | None = None,
        tell: Tell = lambda *_: None,
    ) -> Self:
        (name, style), caption = checked_names(name, style), " ".join(caption.split())
        if not (any(map(str.isalpha, caption)) and len(caption) <= LONGEST_CAPTION):
            raise InputError(f"The skill is found by its caption: give some words, in up to {LONGEST_CAPTION} letters.")
        if not 0 < len(sources) <= MOST_CLIPS:
            raise InputError(f"A skill takes 1 to {MOST_CLIPS} clips, and these are {len(sources)}.")
        needed = (_STYLED.get(name) or own_skills()[name].like) if style else None
        if needed and TEMPLATES[needed] != template:
            raise InputError(f"A style of {name} takes --template {TEMPLATES[needed]}.")
        poses, clips, likes = map(list, zip(*(_imported(s, template, mapping or Mapping(), tell) for s in sources)))
        like = needed or likes[0]
        if odd := [source for source, its in zip(sources, likes) if its != like]:
            raise InputError(f"{odd[0].path}: the performer does not {like} in it, as all clips of {name} must.")
        if not style and (styled := [own for own in own_styles() if own.name == name and own.like != like]):
            raise InputError(f"The style {styled[0].style} of {name} is like {styled[0].like}, and this is not.")
        stride = grooming.stride_of(poses) if template != "hsi" and name != "idle" else None
        if name == "walk" and not stride:
            raise InputError("A style of walk needs clips that mostly walk, for six steps or more, or that loop.")
        facts = Facts(
            name=name,
            style=style,
            caption=caption,
            like=like,
            seconds=round(sum(len(clip.captured) for clip in clips) / len(clips) / FPS, 1),
            gait=bool(stride),
            box=like == "carry" and grooming.holds_a_box(clips),
            sources=tuple(map(str, sources)),
        )
        return cls(facts, Material(clips, stride), load_file(weights("tracker")))

    @property
    def follows(self) -> bool:
        """Whether its tracker follows its clips."""
        return len(self.verdicts) == TRIALS and _lapses(self.verdicts) <= MOST_LAPSES

    @property
    def ready(self) -> bool:
        return self.follows and self.facts.passed >= _LEAST_PASSED * TRIALS

    def write(self, path: Path) -> OwnSkill:
        write_whole(path, save(self.material.tensors() | self.weights, header(self.facts)))
        return read_skill(path)

    def store(self) -> OwnSkill:
        return self.write(skill_file(self.facts))

    @contextmanager
    def on_trial(self) -> Iterator[OwnSkill]:
        """Meanwhile this process can perform it, and nothing is stored."""
        with TemporaryDirectory() as folder, on_trial(own := self.write(Path(folder, f"draft{SUFFIX}"))):
            yield own

    def tried(self) -> Self:
        """With the verdicts of trials that no earlier weights of it have had. They stop once too many fail."""
        verdicts, first = [], _FIRST_SEED + self.facts.samples
        with self.on_trial() as own:
            while len(verdicts) < TRIALS and _lapses(verdicts) <= MOST_LAPSES:
                verdicts += run_own_trials(own, range(first + len(verdicts), first + len(verdicts) + BATCH))
        counts = {"passed": sum(not verdict.why_not for verdict in verdicts), "trials": len(verdicts)}
        return replace(self, facts=self.facts.model_copy(update=counts), verdicts=verdicts)


def _lapses(verdicts: Sequence[Verdict]) -> int:
    return sum(verdict.blames_the_clip for verdict in verdicts)
