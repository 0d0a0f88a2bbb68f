"""What a skill's own weights practise: the references that acting it really produces."""

import numpy as np

from ..controller.acts.own import lower_side
from ..controller.motion import carrying, lying, pose, reclining, replaying, rolling
from ..controller.motion.expression import NEUTRAL
from ..controller.motion.model import motion_model
from ..controller.motion.own_clips import Material
from ..controller.motion.own_gait import GaitExpression, GaitModel
from ..controller.motion.pose import Motion
from ..controller.motion.seat import HIGHEST_SEAT
from ..controller.own import Facts
from ..controller.skills import SKILLS
from .episodes import Episode
from .rehearsal import MOTIONS, PARTS, Rehearsal, staged

_FRAMES = 40_000  # of clips, and as many of a gait


class _OwnEpisode(Episode):
    """Only the clip's own motion is kept: the shipped tracker does the rest."""

    def _only(self, kind: str, motion: Motion) -> None:
        self.motions = [(kind, motion)]

    def standing(self, clip: Motion, box: bool) -> None:
        self._begin(np.zeros(3))
        if not box:
            return self._only("stand", replaying.standing(clip, self.pose).motion)
        parcel = carrying.Parcel(self.rng.uniform(0.1, 0.2, 3), self.rng.uniform(1, 5))
        if up := carrying.lift(self.pose, parcel, self._support(pose.stance(self.pose), parcel)):
            self.furniture, start = [], up.poses[-1]
            self._only("carry", carrying.wielding(start, replaying.standing(clip, start).motion, parcel))

    def seated(self, clip: Motion) -> None:
        height, depth, half_width = self.rng.uniform([0.3, 0.35, 0.2], [HIGHEST_SEAT, 0.7, 0.5])
        seat = self._seat(height if self.rng.random() < 0.3 else self.rng.normal(0.45, 0.05), depth, half_width, True)
        self._only("seated", replaying.seated(clip, self.pose, seat).motion)

    def recumbent(self, clip: Motion) -> None:
        seat, side = self._seat(self.rng.uniform(0.32, 0.6), 1.6, 1.15, False), lower_side(clip)
        berth = lying.Berth(seat, int(self.rng.integers(2)) if side is None else side, True)
        start = reclining.lie_down(self.pose, berth).poses[-1]
        start = start if side is None else rolling.roll_over(start, berth).poses[-1]
        self._only("lying", replaying.lying(clip, start, berth.surface).motion)


def _in_gait(facts: Facts, material: Material, rng: np.random.Generator) -> Episode:
    assert material.stride
    episode = Episode(GaitModel(motion_model(), material.stride), rng, GaitExpression.in_stride(material.stride))
    (episode.carry if facts.like == "carry" else episode.walk)()
    return episode


def _in_a_clip(facts: Facts, material: Material, rng: np.random.Generator) -> Episode:
    """The networks are symmetric, so a clip teaches its mirror image too."""
    episode, clip = _OwnEpisode(motion_model(), rng, NEUTRAL), material.clips[rng.integers(len(material.clips))].motion
    if facts.like in ("sit", "lie"):
        (episode.seated if facts.like == "sit" else episode.recumbent)(clip)
    else:
        episode.standing(clip, facts.box)
    return episode


def rehearse_own(facts: Facts, material: Material, seed: int) -> Rehearsal:
    rng, episodes = np.random.default_rng(seed), []
    gait_alone = material.stride and facts.name in SKILLS and facts.name != "idle"
    for draw in [_in_gait] * bool(material.stride) + [_in_a_clip] * (not gait_alone):
        frames = 0
        while frames < _FRAMES:
            episodes.append(episode := draw(facts, material, rng))
            frames += sum(len(motion.poses) for _, motion in episode.motions)
    rehearsal = staged(episodes, rng)
    if material.stride:
        return rehearsal
    # Labels decide where episodes restart. With one kind of motion, all of them can tell its moments apart.
    first = np.searchsorted(rehearsal.episode, rehearsal.episode)
    progress = (np.arange(len(first)) - first) / (rehearsal.motion_end - first + 1)
    return rehearsal._replace(label=(progress * len(MOTIONS) * PARTS).astype(int))
