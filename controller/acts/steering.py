"""Gets the hands where they should be: round what is in their way, and then exactly into place.

The tracker leaves them a few centimetres out, and a cup must meet the lips.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import body
from ..arrays import Array, ease, turned
from ..kinematics import FINGERS, locate
from ..motion.handling import shift_hand
from ..motion.pose import Motion
from ..quaternion import add, compiled, inverse, quat, rotate, sub, vec
from ..scene.survey import Survey
from .approaches import spheres
from .attempt import Attempt
from .program import Steps, Stretch

WORLD = -1
_STIFFNESS, _BUILD_UP = 350.0, 4000.0  # of the pull on a hand: [N / m], [N / m s]
_STRONGEST = 22.0  # of each of those two parts [N]
_TIGHTENING = 12  # frames
_DETOURS = [(0, 0, 0), (-0.08, 0, 0.04), (0, 0, 0.1), (-0.06, 0.08, 0.06), (-0.1, 0, 0.13), (-0.16, 0, 0.04)]  # [m]
_DETOURS += [(-0.15, 0.12, 0.06), (0, 0, 0.2), (-0.17, 0, 0.18)]
_HAND = 0.065  # the room that it needs, round the wrist and round the fingers [m]
_RELUCTANCE = 0.05  # a detour counts as going this share of its length into something


def skirt(survey: Survey, poses: Array, side: int, yaw: float, closing: int = 0) -> None:
    """Bends a hand's way out through these poses round whatever is in it, such as the edge of a table.

    In the last `closing` frames, it is meant to come up against something.
    """
    count, drafts = len(poses), []
    bump = ease(
        np.interp(np.arange(count), [0, 0.3 * count, count - (closing or 0.45 * count), count - 1], [0, 1, 1, 0])
    )
    for detour in turned(yaw, np.multiply(_DETOURS, [1, body.SIDE_SIGN[side], 1])):
        shift_hand(draft := poses.copy(), side, np.outer(bump, detour))
        centres = spheres(
            draft[count // 6 : count - 2 * closing // 3], dict.fromkeys((body.HANDS[side], FINGERS[side]), _HAND)
        )[0]
        depth = sum(survey.depths(centres, _HAND).values())
        drafts.append((depth + _RELUCTANCE * np.linalg.norm(detour), draft))
        if not depth:
            break
    poses[:] = min(drafts, key=lambda draft: draft[0])[1]


class Leash(NamedTuple):
    """Keeps a point of a hand where the reference has it, as seen from another segment."""

    side: int
    point: Array  # in the hand's frame
    anchor: int
    share: Array  # from 0 to 1, for each frame


def leash_for(side: int, point: Array, motion: Motion, stay: slice) -> Leash:
    """For a hand that reaches out, and stays on its target through these frames."""
    times = [stay.start / 2, stay.start - _TIGHTENING, stay.stop, stay.stop + _TIGHTENING]
    return Leash(side, point, WORLD, np.interp(np.arange(len(motion.poses)), times, [0, 1, 1, 0]))


@compiled
def _miss(points: Array, orientations: Array, hand: int, point: Array, anchor: int) -> Array:
    """In the world. The first row of the `points` and `orientations` is the reference, and the second is real."""
    wanted = add(vec(points[0, hand]), rotate(quat(orientations[0, hand]), vec(point)), 1.0)
    real = add(vec(points[1, hand]), rotate(quat(orientations[1, hand]), vec(point)), 1.0)
    if anchor != WORLD:
        seen = rotate(inverse(quat(orientations[0, anchor])), sub(wanted, vec(points[0, anchor])))
        wanted = add(vec(points[1, anchor]), rotate(quat(orientations[1, anchor]), seen), 1.0)
    return np.array(sub(wanted, real))


def steered(attempt: Attempt, steps: Steps[Stretch], leashes: Sequence[Leash]) -> Steps[Stretch]:
    """The steps of `Attempt.follow`, with the arms' servos pulling on the leashes."""
    yield from attempt.unpose()  # or its frames would count as the motion's
    built_up, frame = np.zeros((2, 3)), 0
    while True:
        try:
            window, load = next(steps)
        except StopIteration as end:
            return end.value
        if taut := [leash for leash in leashes if leash.share[frame] > 0]:
            both = locate(np.array([window["qpos"][0], attempt.physics.qpos(attempt.world)[: body.NQ]]))
            for side, point, anchor, share in taut:
                miss = share[frame] * _miss(*both, body.HANDS[side], point, anchor)
                built_up[side] = (built_up[side] + _BUILD_UP / body.FPS * miss).clip(-_STRONGEST, _STRONGEST)
                window["press"][:, side] += share[frame] * built_up[side] + (_STIFFNESS * miss).clip(
                    -_STRONGEST, _STRONGEST
                )
        yield window, load
        frame += 1
