"""Where the character's joints and extremities are, for many configurations at once."""

import numpy as np

from . import body
from .arrays import Array
from .body import CENTRE, DOFS, FIRST_QPOS, OFFSET, PARENT, SIDES
from .quaternion import add, compiled, mul, quat, rotate, vec

_TIPS = {
    "skull": ("head", body.SKULL),
    **{f"{side}_fingers": (f"{side}_hand", body.FINGERS) for side in SIDES},
    **{f"{side}_toe": (f"{side}_foot", (body.TOE, 0, -body.ANKLE_HEIGHT)) for side in SIDES},
    **{f"{side}_heel": (f"{side}_foot", (body.HEEL, 0, -body.ANKLE_HEIGHT)) for side in SIDES},
}
JOINTS = len(body.SEGMENTS)
# Each segment's joint comes first, so a segment's index is also its point's.
POINT = {name: i for i, name in enumerate([*body.INDEX, *_TIPS, "centre_of_mass"])}
POINTS = len(POINT)
SKULL, COM = POINT["skull"], POINT["centre_of_mass"]
FINGERS, TOES, HEELS = (np.array([POINT[f"{side}_{tip}"] for side in SIDES]) for tip in ("fingers", "toe", "heel"))

_TIP_SEGMENT = np.array([body.INDEX[segment] for segment, _ in _TIPS.values()])
_TIP_OFFSET = np.array([offset for _, offset in _TIPS.values()], float)
_ZERO = np.ascontiguousarray(body.ZERO.as_quat(scalar_first=True))
_SHARE = body.MASS / body.MASS.sum()


def locate(qpos: Array) -> tuple[Array, Array]:
    """World positions of the points (n, POINTS, 3) and orientations of the segments (n, JOINTS, 4)."""
    return located(np.ascontiguousarray(qpos, float))


@compiled
def located(qpos: Array) -> tuple[Array, Array]:
    points, orientations = np.empty((len(qpos), POINTS, 3)), np.empty((len(qpos), JOINTS, 4))
    for row in range(len(qpos)):
        q, point, orientation = qpos[row], points[row], orientations[row]
        position, rotation, centre = vec(q), quat(q[3:]), (0.0, 0.0, 0.0)
        for part in range(JOINTS):
            if part:
                at, above = FIRST_QPOS[part], quat(orientation[PARENT[part]])
                joint = quat(q[at:]) if DOFS[part] == 3 else (np.cos(q[at] / 2), 0.0, np.sin(q[at] / 2), 0.0)
                position = add(vec(point[PARENT[part]]), rotate(above, vec(OFFSET[part])), 1.0)
                rotation = mul(mul(above, quat(_ZERO[part])), joint)
            point[part, 0], point[part, 1], point[part, 2] = position
            orientation[part, 0], orientation[part, 1], orientation[part, 2], orientation[part, 3] = rotation
            centre = add(centre, add(position, rotate(rotation, vec(CENTRE[part])), 1.0), _SHARE[part])
        for tip in range(len(_TIP_SEGMENT)):
            part, at = _TIP_SEGMENT[tip], JOINTS + tip
            position = add(vec(point[part]), rotate(quat(orientation[part]), vec(_TIP_OFFSET[tip])), 1.0)
            point[at, 0], point[at, 1], point[at, 2] = position
        point[COM, 0], point[COM, 1], point[COM, 2] = centre
    return points, orientations


@compiled
def raised(joint: Array, height: float) -> Array:
    """A free joint's position and quaternion, moved along its own Z."""
    moved = joint.copy()
    moved[0], moved[1], moved[2] = add(vec(joint), rotate(quat(joint[3:]), (0.0, 0.0, 1.0)), height)
    return moved
