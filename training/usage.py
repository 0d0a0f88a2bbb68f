"""A geometric test for each intent. They see only the simulated frames, through MuJoCo. Lengths are in metres."""

from collections.abc import Callable
from typing import NamedTuple

import mujoco
import numpy as np
from scipy.ndimage import binary_closing

from ..controller import body
from ..controller.arrays import Array, unit
from ..controller.scene.model import scene_model
from ..controller.scene.scene import Scene
from ..controller.script import Keyframe

_MOUTH, _EARS, _EYES = (
    np.array([0.095, 0, 0.085]),
    np.array([[0.015, y, 0.135] for y in (0.09, -0.09)]),
    np.array([0.1, 0, 0.15]),
)
_ROUND = np.linspace(0, 2 * np.pi, 24)


class _Seen(NamedTuple):
    """Each has a row for every frame of the keyframe. The thing is given in the frame of the head."""

    centre: Array
    rim: Array  # points round its top
    tilt: Array  # from upright, in the world [degrees]
    turn: Array  # its rotation matrix in the world
    from_chest: Array  # its centre, in the chest's frame
    gaps: Array  # from each hand to it
    hands: Array  # in the world
    hold: slice
    hand: int
    loose: bool

    @property
    def to_mouth(self) -> Array:
        return np.linalg.norm(self.rim - _MOUTH, axis=-1).min(1)

    @property
    def off_gaze(self) -> Array:
        """Degrees."""
        return np.degrees(np.arccos(unit(self.centre - _EYES)[:, 0]))

    def touches(self, side: int) -> int:
        """How many times."""
        return int((np.diff(binary_closing(self.gaps[:, side] < 0.004, np.ones(2)) * 1) > 0).sum())

    @property
    def worker(self) -> int:
        """The hand that taps or rubs."""
        return 1 - self.hand if self.loose else self.hand


def _watch(scene: Scene, keyframe: Keyframe, qpos: Array, hold: slice) -> _Seen:
    model, (thing,) = scene_model(scene).simulated, scene.find(keyframe.object or "")
    data, rows, size = mujoco.MjData(model), [], thing.shape.size
    head, chest, own = (data.body(name) for name in (body.body_name("head"), body.body_name("chest"), thing.name))
    palms, solids = (
        [model.body(body.body_name(f"{side}_hand")).geomadr[0] for side in body.SIDES],
        np.flatnonzero(model.geom_bodyid == own.id),
    )
    rim = np.c_[np.cos(_ROUND) * size[1] / 2, np.sin(_ROUND) * size[0] / 2, np.full(len(_ROUND), size[2])]
    for data.qpos in qpos:
        mujoco.mj_kinematics(model, data)
        turn, facing = own.xmat.reshape(3, 3).copy(), head.xmat.reshape(3, 3)
        centre = own.xpos + turn[:, 2] * size[2] / 2
        near = solids[
            np.argsort(
                np.linalg.norm(data.geom_xpos[solids] - data.geom_xpos[palms].mean(0), axis=1)
                - model.geom_rbound[solids]
            )[:12]
        ]
        gaps = [min(mujoco.mj_geomDistance(model, data, palm, geom, 1.0, None) for geom in near) for palm in palms]
        seen = (
            (centre - head.xpos) @ facing,
            (own.xpos + rim @ turn.T - head.xpos) @ facing,
            np.degrees(np.arccos(turn[2, 2].clip(-1, 1))),
        )
        rows.append((*seen, turn, (centre - chest.xpos) @ chest.xmat.reshape(3, 3), gaps, data.geom_xpos[palms]))
    return _Seen._make([*map(np.array, zip(*rows)), hold, body.SIDES.index(keyframe.hand or "right"), bool(thing.mass)])


def _turned_over(seen: _Seen) -> bool:
    turns = seen.turn[(seen.off_gaze < 40) & (np.linalg.norm(seen.centre - _EYES, axis=1) < 0.5)]
    return len(turns) > body.FPS and bool(np.einsum("aij,bij->ab", turns, turns).min() < 1 + 2 * np.cos(np.radians(50)))


def _rubbed(seen: _Seen) -> bool:
    touching = seen.gaps[:, seen.worker] < 0.006
    steps = np.diff(seen.hands[:, seen.worker] - seen.loose * seen.hands[:, seen.hand], axis=0)
    return bool(np.linalg.norm(steps[touching[1:] & touching[:-1]], axis=1).sum() > 0.12)


TESTS: dict[str, Callable[[_Seen], object]] = {
    "drink": lambda s: ((s.to_mouth < 0.04) & (s.tilt > 35))[s.hold].mean() > 0.8,
    "eat": lambda s: (np.diff((np.linalg.norm(s.centre - _MOUTH, axis=1) < 0.08) * 1) > 0).sum() >= 2,
    "pour": lambda s: ((s.tilt > 80) & (s.from_chest[:, 0] > 0.3))[s.hold].mean() > 0.8,
    "call": lambda s: (np.linalg.norm(s.centre[s.hold] - _EARS[s.hand], axis=1) < 0.06).all(),
    "photo": lambda s: ((s.off_gaze < 15) & (s.centre[:, 0] > 0.25))[s.hold].all(),
    "read": lambda s: ((s.off_gaze < 35) & (np.abs(np.linalg.norm(s.centre - _EYES, axis=1) - 0.35) < 0.15))[
        s.hold
    ].all(),
    "inspect": _turned_over,
    "pass": lambda s: (s.from_chest[s.hold, 0] > 0.5).all(),
    "offhand": lambda s: s.gaps[-1, 1 - s.hand] < 0.01 and s.gaps[-1, s.hand] > 0.05 and s.from_chest[-1, 2] > -0.3,
    "lift": lambda s: (s.from_chest[s.hold, 2] > 0.55).all(),
    "switch_on": lambda s: s.touches(s.worker) >= 1,
    "knock": lambda s: s.touches(s.worker) >= 3,
    "wipe": _rubbed,
}


def shows_intent(scene: Scene, keyframe: Keyframe, qpos: Array, hold: slice) -> bool:
    """The keyframe names its intent exactly, its object, and its hand."""
    return bool(TESTS[str(keyframe.intent)](_watch(scene, keyframe, qpos, hold)))
