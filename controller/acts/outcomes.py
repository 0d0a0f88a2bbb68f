"""Whether an act came to what it should have."""

from collections.abc import Iterable

import numpy as np

from .. import body
from ..arrays import UP, Array
from ..kinematics import SKULL
from ..motion import pose
from ..skills import SKILLS, Cause, Failure
from .attempt import DROPPED, TIPPED, Attempt
from .program import Stretch, Success

_POSTURE, _ASKEW = [SKULL, *body.SHINS, *body.FEET], 0.33  # these must end up this near their places [m]
_UNROLLED = 0.2  # and one shoulder this nearly as high above the other as it should be [m]
_IN_CONTACT = 0.9  # the share of a hold's frames


def held_at(
    attempt: Attempt,
    skill: str,
    thing: str,
    stretch: Stretch,
    hold: slice,
    point: int,
    target: Array,
    segments: Iterable[int],
) -> Success:
    """Checks that a point stayed at its target, in real contact, through part of the last motion."""
    miss = np.linalg.norm(stretch.points[hold, point] - target, axis=1)
    if (
        miss.max() > SKILLS[skill].tolerance
        or stretch.touching(segments, attempt.body_of(thing))[hold].mean() < _IN_CONTACT
    ):
        raise Failure(Cause.TIMEOUT, f"did not stay in contact with {thing}")
    astray = stretch.points[-1] - pose.skeleton(attempt.shape[None])[0][0]
    if np.linalg.norm(astray[_POSTURE], axis=1).max() > _ASKEW or np.ptp(astray[body.ARMS, 2]) > _UNROLLED:
        raise Failure(Cause.TIMEOUT, f"ended up askew at {thing}")
    frames = range(attempt.elapsed - len(stretch.points), attempt.elapsed)[hold]
    return Success(thing, slice(frames.start, frames.stop), point, target, float(miss.mean()))


def resting_at(attempt: Attempt, thing: str, target: Array, hold: slice) -> Success:
    """Checks that a thing that was set down stands where it should."""
    miss = attempt.centre_of(thing) - target
    if (
        np.linalg.norm(miss) > SKILLS["carry"].tolerance
        or abs(miss[2]) > DROPPED
        or attempt.turn_of(thing).apply(UP)[2] < TIPPED
    ):
        raise Failure(Cause.DROPPED, f"{thing} did not stay where it was put")
    return Success(thing, hold, target=target, contact_error=float(np.linalg.norm(miss)))
