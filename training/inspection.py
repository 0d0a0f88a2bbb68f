"""Geometric tests of what a caption asked for. They see only simulated frames, and nothing of how those were made."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks
from scipy.spatial.transform import Rotation

from ..controller import body
from ..controller.arrays import Array, arc_length, unit
from ..controller.body import CHEST, FPS, HEAD, PELVIS
from ..controller.kinematics import FINGERS, SKULL, locate

LEFT, RIGHT = 0, 1
_MOSTLY = 0.6  # of the frames


class Performance:
    """Lengths are in metres, and angles in degrees."""

    def __init__(self, qpos: Array) -> None:
        self.qpos = qpos
        self.points, self._turns = locate(qpos)
        self.palms = (self.points[:, body.HANDS] + self.points[:, FINGERS]) / 2
        self.knees = np.degrees(qpos[:, body.FIRST_QPOS[body.SHINS]])

    def axes(self, segment: int) -> Array:
        """Its forward, left and up, (3, frames, 3)."""
        return Rotation.from_quat(self._turns[:, segment], scalar_first=True).as_matrix().transpose(2, 0, 1)

    def within(self, segment: int, points: Array) -> Array:
        """Points (frames, n, 3) in a segment's frame, as (3, frames, n)."""
        return np.einsum("afk,fnk->afn", self.axes(segment), points - self.points[:, segment, None])

    def pitch(self, lower: int, upper: int) -> Array:
        """How far the line between two points leans forward."""
        ahead = np.cross(self.axes(PELVIS)[1], [0, 0, 1])
        line = unit(self.points[:, upper] - self.points[:, lower])
        return np.degrees(np.arctan2((line * ahead).sum(1), line[:, 2]))

    def gap(self, points: Array, start: Array, end: Array) -> Array:
        """From points to a line between two others."""
        along = np.clip(((points - start) * (end - start)).sum(-1) / ((end - start) ** 2).sum(-1), 0, 1)
        return np.linalg.norm(points - start - along[..., None] * (end - start), axis=-1)

    @cached_property
    def velocity(self) -> Array:
        """Of the pelvis, ahead and to the left [m / s]."""
        world = gaussian_filter1d(np.gradient(self.points[:, PELVIS], axis=0), 8, axis=0) * FPS
        left = unit(self.axes(PELVIS)[1] * [1, 1, 0])
        return np.c_[(world * np.cross(left, [0, 0, 1])).sum(1), (world * left).sum(1)]

    @property
    def top_speed(self) -> float:
        return float(np.percentile(np.linalg.norm(self.velocity, axis=1), 80))

    @property
    def steps(self) -> Array:
        """The lengths of the steps."""
        apart = np.abs(np.diff(self.within(PELVIS, self.points[:, body.FEET])[0], axis=1))[:, 0]
        return apart[find_peaks(apart, prominence=0.1)[0]]

    def on_knee(self, side: int) -> Array:
        return np.linalg.norm(self.palms - self.points[:, body.SHINS[side], None], axis=-1) < 0.16


def _mostly(frames: Array) -> bool:
    return bool(frames.reshape(len(frames), -1).all(1).mean() >= _MOSTLY)


def _arms_crossed(p: Performance) -> bool:
    ahead, left, up = p.within(CHEST, p.palms)
    return _mostly((left * body.SIDE_SIGN < -0.03) & (ahead > 0.05) & (ahead < 0.25) & (up > -0.08) & (up < 0.35))


def _hands_behind_back(p: Performance) -> bool:
    ahead, left, _ = p.within(PELVIS, p.palms)
    return _mostly((ahead < -0.09) & (np.abs(left) < 0.13))


def _hands_behind_head(p: Performance) -> bool:
    return _mostly(
        (p.within(HEAD, p.palms)[0] < 0) & (np.linalg.norm(p.palms - p.points[:, SKULL, None], axis=-1) < 0.17)
    )


def _legs_crossed(p: Performance) -> bool:
    knees, ankles = (p.within(PELVIS, p.points[:, joints])[1] for joints in (body.SHINS, body.FEET))
    return _mostly((knees[:, LEFT] < knees[:, RIGHT] + 0.05) & (ankles[:, LEFT] < ankles[:, RIGHT]))


def _propped_on_hands(p: Performance) -> bool:
    from_pelvis = p.points[:, FINGERS] - p.points[:, PELVIS, None]
    return _mostly((from_pelvis[..., 2] < -0.04) & (np.linalg.norm(from_pelvis, axis=-1) < 0.4))


def _knee_held(p: Performance, side: int) -> bool:
    return _mostly(p.on_knee(side)) and _mostly(p.points[:, body.SHINS[side], 2] > p.points[:, PELVIS, 2] + 0.15)


def _arm_as_pillow(p: Performance, side: int) -> bool:
    elbow, fingers, skull = (p.points[:, point] for point in (body.FOREARMS[side], FINGERS[side], SKULL))
    return _mostly((p.gap(skull, elbow, fingers) < 0.17) & (p.points[:, body.HANDS[side], 2] < skull[:, 2] - 0.04))


def _stomping(p: Performance) -> bool:
    heights = p.points[:, body.FEET, 2].max(1)
    landing = np.diff(heights).min() * FPS
    return len(find_peaks(heights, prominence=0.09)[0]) >= 2 and landing < -0.6 and p.top_speed < 0.3


def _pacing(p: Performance) -> bool:
    track = gaussian_filter1d(p.points[:, PELVIS, :2], 5, axis=0)
    return bool(arc_length(track)[-1] > 2 and np.linalg.norm(track[-1] - track[0]) < 0.5)


def _off_the_line(p: Performance) -> bool:
    """It strays to both sides of its own smoothed way."""
    track = p.points[:, PELVIS, :2]
    way, along = np.linspace(0, 1, len(track)), unit(track[-1] - track[0])
    aside = gaussian_filter1d(track @ [-along[1], along[0]], 4)
    return bool(np.ptp(aside - np.polyval(np.polyfit(way, aside, 2), way)) > 0.2)


def _bouncing(p: Performance) -> bool:
    height = p.points[:, PELVIS, 2]
    dips = find_peaks(-height, prominence=0.01)[1]["prominences"]
    return len(dips) > 1 and np.percentile(dips, 70) > 0.05


TESTS: dict[str, Callable[[Performance], bool]] = {
    "forward": lambda p: np.median(p.velocity[:, 0]) > 0.3,
    "backwards": lambda p: np.percentile(p.velocity[:, 0], 40) < -0.2,
    "sideways": lambda p: _mostly(np.abs(p.velocity[:, 1]) > np.abs(p.velocity[:, 0])) and p.top_speed > 0.1,
    "brisk": lambda p: p.top_speed > 0.95,
    "slow": lambda p: 0.2 < p.top_speed < 0.7,
    "long_steps": lambda p: p.steps.max(initial=0) > 0.6,
    "bouncing": _bouncing,
    "off_the_line": _off_the_line,
    "pacing": _pacing,
    "stomping": _stomping,
    "swaying": lambda p: np.ptp(np.degrees(np.arcsin(p.axes(CHEST)[1][:, 2]))) > 10,
    "arms_moving": lambda p: np.ptp(p.within(CHEST, p.palms), axis=1).max() > 0.1,
    "arms_out": lambda p: np.abs(p.within(CHEST, p.points[:, body.FOREARMS])[1]).mean() > 0.28,
    "arms_crossed": _arms_crossed,
    "hands_behind_back": _hands_behind_back,
    "hands_behind_head": _hands_behind_head,
    "hands_on_knees": lambda p: _mostly(p.on_knee(LEFT)[:, LEFT] & p.on_knee(RIGHT)[:, RIGHT]),
    "hands_on_thighs": lambda p: _mostly(p.gap(p.palms, p.points[:, body.THIGHS], p.points[:, body.SHINS]) < 0.12),
    "propped_on_hands": _propped_on_hands,
    "right_knee_held": lambda p: _knee_held(p, RIGHT),
    "left_arm_as_pillow": lambda p: _arm_as_pillow(p, LEFT),
    "head_bowed": lambda p: _mostly(p.pitch(HEAD, SKULL) > 35),
    "stooped": lambda p: _mostly(p.pitch(PELVIS, HEAD) > 20),
    "bent_over": lambda p: _mostly(p.pitch(PELVIS, HEAD) > 45),
    "leaning_back": lambda p: _mostly(p.pitch(PELVIS, HEAD) < -15),
    "legs_crossed": _legs_crossed,
    "legs_straight": lambda p: _mostly(p.knees < 40),
    "left_leg_straight": lambda p: _mostly(p.knees[:, LEFT] < 45),
    "legs_bent": lambda p: _mostly(p.knees > 50),
    "on_back": lambda p: _mostly(p.axes(CHEST)[0][:, 2] > 0.8),
    "on_left_side": lambda p: _mostly((p.axes(CHEST)[1][:, 2] < -0.8) & (p.axes(PELVIS)[1][:, 2] < -0.8)),
}


def failed_tests(qpos: Array, names: list[str]) -> list[str]:
    return [name for name in names if len(qpos) < FPS or not TESTS[name](Performance(qpos))]
