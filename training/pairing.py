"""Motions with their captions: the real clips, and the motion model's references for what no clip shows."""

from collections.abc import Iterator

import numpy as np
from rich.progress import track

from ..controller.arrays import Array
from ..controller.body import FPS
from ..controller.features import clip_features
from ..controller.language import EXPRESSIVE
from ..controller.motion import pose
from ..controller.motion.expression import Expression
from ..controller.motion.mannerisms import MANNERISMS
from ..controller.motion.model import MotionModel
from ..controller.skills import STYLES
from .corpus import Clip
from .embedding import Pair
from .episodes import Episode
from .examples import looped
from .sentences import ACTIVITIES, Sentence, phrases, saying

_DRAWS = {
    "walk": (Episode.walk, ("walk",)),
    "idle": (Episode.idle, ("stand", "posed standing")),
    "sit": (Episode.sit, ("seated", "posed seated")),
    "lie": (Episode.lie, ("lying", "posed lying")),
    "carry": (Episode.carry, ("carry",)),
}


def _both_ways(
    poses: Array, captions: list[Sentence], mirrored: list[Sentence], shows: dict[str, str]
) -> Iterator[Pair]:
    for version, words in ((poses, captions), (pose.mirrored(poses), mirrored)):
        yield Pair(clip_features(pose.to_qpos(version)), words, shows)


def real_pairs(clips: list[Clip]) -> Iterator[Pair]:
    for clip in clips:
        if clip.held_out or not (about := clip.description):
            continue
        answers = {"skill": clip.skill, **saying(about.shows)} | ({"side": about.side} if about.side else {})
        answers |= {} if clip.style == "neutral" or about.shows else {"style": clip.style}
        captions = [Sentence(text, answers) for text in about.captions]
        shows = {"skill": clip.skill} | ({} if about.shows else {"style": clip.style})
        for poses in [looped(clip)] if clip.skill == "walk" else clip.spans():
            if len(poses) > FPS:
                yield from _both_ways(poses, captions, [caption.mirrored() for caption in captions], shows)


def reference_pairs(
    model: MotionModel, sentences: list[Sentence], each: int, rng: np.random.Generator
) -> Iterator[Pair]:
    """`each` of every skill in every style, and a quarter as many of every mannerism."""
    wanted = [(skill, style, None) for skill in EXPRESSIVE for style in STYLES] * each
    wanted += [("carry", style, None) for style in STYLES] * each  # with the hands full, styles differ least
    for name, mannerism in [*MANNERISMS.items()] * max(each // 4, 1):
        skills = [skill for skill in EXPRESSIVE[:-1] if ACTIVITIES[skill] & mannerism.during]
        wanted += [(str(rng.choice(skills)), "neutral", name)] * (name != "pacing")
    alone = [one for one in phrases() if "side" not in one.answers]
    for skill, style, name in track(wanted, "Drawing references"):
        episode, (draw, kinds) = Episode(model, rng, Expression.of(style, [name] if name else [])), _DRAWS[skill]
        draw(episode)
        motions = [motion.poses for kind, motion in episode.motions if kind in kinds]
        if name:
            captions = [one for one in alone if one.answers.get(MANNERISMS[name].part) == name]
        else:
            captions = [one for one in sentences if one.answers == {"skill": skill, "style": style}]
        shows = {"skill": skill} | ({} if name else {"style": style})
        if motions:
            yield from _both_ways(max(motions, key=len)[FPS // 2 :], captions, captions, shows)  # these name no side
