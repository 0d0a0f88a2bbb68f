"""From lying on the back to lying on a side, and back."""

import numpy as np
from scipy.spatial.transform import Rotation

from .. import body
from ..arrays import Array, point_from
from . import arms, pose
from .finishing import during, finished, timeline
from .lying import HIP_JOINT, ROLL, TO_SHOULDER_BLADES, Berth
from .pose import Motion

_ROLL_SECONDS = 3.6
_BY_THE_FACE, _BELOW_PILLOW = (0.26, 0.2, 0.56), (0.45, 0.17, 0.16)  # the lower wrist, from the chest [m]
_HEAD_DROP = 0.12  # from the line of the spine to the mattress, which a pillow fills [m]
_SCOOT, _SCOOT_SECONDS = 0.1, 0.9  # [m], [s]


def _rolling(supine: Array, berth: Berth, scoot_by: float) -> Array:
    """The knees come up and fall away from the edge, the upper arm reaches across, and the chest follows them.

    Beside the back of a sofa, the hips first bridge away from it to make room.
    """
    side, snug = berth.feet_side, berth.snugness
    clock, sign = timeline(_ROLL_SECONDS + _SCOOT_SECONDS * (snug > 0)), body.SIDE_SIGN[side]
    times, scooting = clock - (clock[-1] - _ROLL_SECONDS), (snug > 0) * during(clock, 1.0, 1.1 + _SCOOT_SECONDS)
    poses, ground = np.tile(supine, (len(times), 1)), berth.surface
    knees_up, hips, shoulders = during(clock, 0, 1.1), ROLL * during(times, 1.0, 3.0), ROLL * during(times, 1.4, 3.4)
    # Heels that overhang a short bed would hook on its end, and drag the body down it.
    heels_up = 0.03 * np.sin(np.pi * knees_up) + berth.short * berth.wide * np.sin(np.pi * np.sqrt(knees_up))
    place, over = supine[pose.PLACE], hips / ROLL
    scoot, bridge = scoot_by * snug * scooting, 0.05 * snug * np.sin(np.pi * scooting)

    def rolled(angle: Array) -> Rotation:
        return pose.yawed(place[2] - sign * scoot[:, 0] / TO_SHOULDER_BLADES) * Rotation.from_rotvec(
            angle * [-sign, 0, 0]
        )

    aside, above = HIP_JOINT * (1 - np.cos(hips)) + body.PELVIS_RADIUS * hips, HIP_JOINT * np.sin(hips)
    centre = point_from(place, np.c_[0 * hips, sign * (aside - scoot), ground + body.PELVIS_RADIUS + above + bridge])
    pelvis = rolled(hips) * pose.pitched((-np.pi / 2 + (0.15 - 0.25 * snug) * over - bridge / TO_SHOULDER_BLADES)[:, 0])
    pose.set_pelvis(poses, centre, pelvis)
    raised, drooping = (
        0.11 + 0.15 * snug + berth.propping(_HEAD_DROP),
        0.4 * (1 - np.clip(berth.pillow / _HEAD_DROP, 0, 1)),
    )
    poses[:, pose.CHEST] = np.c_[sign * raised * shoulders / ROLL, (0.1 - 0.2 * snug) * over, sign * (shoulders - hips)]
    poses[:, pose.CHEST[pose.PITCH]] += (1 - over[:, 0]) * supine[pose.CHEST[pose.PITCH]]
    poses[:, pose.HEAD] += over * [-drooping * sign, 0.1, 0]
    origin, chest = pose.chest_frame(poses)
    folded, under = poses.copy(), _BELOW_PILLOW if berth.high_pillow else _BY_THE_FACE
    for limb, outwards in enumerate(body.SIDE_SIGN):
        lower = limb == side
        ankle = pose.foot_frame(poses, limb)[0]
        planted = point_from(
            place, [0.56 - 0.8 * berth.short, 0.1 * outwards - 0.07 * sign * snug, ground + body.ANKLE_HEIGHT]
        )
        ahead = (0.06 if lower else 0.02) - 0.03 * snug
        curled = centre + pelvis.apply([ahead, 0.09 * sign if lower else -0.085 * sign, -0.62 - 0.05 * snug])
        curled[:, 2] = np.maximum(curled[:, 2], ground + (0.06 if lower else 0.1))
        follows = during(times, 1.0, 2.6) if lower else during(times, 2.3, 3.5)  # the upper foot pushes first
        ankle = ankle + knees_up * (planted - ankle) + np.outer(heels_up, [0, 0, 1])
        flat = pose.pitched(supine[pose.FOOT_PITCH[limb]] * (1 - knees_up[:, 0]) + (0.6 * snug - 0.45) * follows[:, 0])
        pose.set_foot(poses, limb, ankle + follows * (curled - ankle), rolled(hips * (0.35 + 0.6 * follows)) * flat)
        wrist = under if lower else np.array([0.3, 0.14, 0.22]) + snug * np.array([-0.28, -0.34, -0.435])
        hinge = chest.apply([0, 1, 0.0 if lower else -0.5 * sign])
        pose.set_arm(folded, limb, origin + chest.apply(np.multiply(wrist, [1, sign, 1])), hinge)
    if berth.pins_arm:
        ready = arms.held(folded, arms.BEHIND_HEAD, side, tuck=0.6)
        folded = ready + shoulders / ROLL * (arms.held(folded, arms.UNDER_HEAD, side) - ready)
    columns = pose.ARM.ravel()
    poses[:, columns] += during(clock, 0.2, 1.7) * (folded - poses)[:, columns]
    return poses


def roll_over(start: Array, berth: Berth) -> Motion:
    """From the back onto a side."""
    poses = _rolling(start, berth, _SCOOT)
    return finished(start, Motion(poses, np.zeros((len(poses), 2), bool)))


def roll_back(start: Array, supine: Array, berth: Berth) -> Motion:
    # On a sofa, hips that came back as far out as they set off from would slip off it.
    poses = _rolling(supine, berth, 0.0)[::-1].copy()
    return finished(start, Motion(poses, np.zeros((len(poses), 2), bool)))
