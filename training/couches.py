"""Random beds and sofas of a few boxes each, with what makes real ones hard: round edges, frames, arms and wings."""

import numpy as np

from ..controller import boxes
from ..controller.arrays import Array
from ..controller.motion.lying import HIGHEST_BED
from ..controller.scene.things import Shape, Thing

_ROUNDING = (1.0, 0.0), (0.45, 0.17), (0.12, 0.55)  # steps down a round edge: how far in and down, in radii


def _thing(kind: str, solids: list[Array]) -> Thing:
    return Thing(kind, kind, Shape(np.array(solids), (0.5, 0.5, 0.5)), np.zeros(3))


def _sometimes(rng: np.random.Generator, chance: float, low: float, high: float) -> float:
    return rng.uniform(low, high) * (rng.random() < chance)


def random_bed(rng: np.random.Generator) -> Thing:
    length, width = rng.uniform(0.92, 1.1), rng.uniform(0.45, 0.95)  # halves
    top, radius = rng.triangular(0.28, 0.62, HIGHEST_BED), _sometimes(rng, 0.8, 0, 0.19)

    def slab(half_width: float, low: float, high: float, head: float = -length, foot: float = length) -> Array:
        return boxes.between([head, -half_width, low], [foot, half_width, high])

    swelling, underside = _sometimes(rng, 0.3, 0, 0.07), rng.uniform(0, 0.2)
    pillow = top + swelling + rng.triangular(0, 0.08, 0.27)
    return _thing(
        "bed",
        [
            *(slab(width - inset * radius, underside, top - drop * radius) for inset, drop in _ROUNDING),
            slab(width + _sometimes(rng, 0.5, 0, 0.07), underside, rng.uniform(underside + 0.02, top - radius / 2)),
            slab(width - rng.uniform(0.2, 0.35), underside, top + swelling),
            slab(width - rng.uniform(0.05, 0.2), underside, pillow, foot=rng.uniform(0.25, 0.62) - length),
            slab(width, 0, pillow + rng.uniform(0.1, 0.5), -length - 0.06, -length),
            slab(width, 0, top + rng.uniform(-0.2, 0.15), length, length + 0.06),
        ],
    )


def random_sofa(rng: np.random.Generator) -> Thing:
    width, depth = rng.triangular(0.8, 0.88, 1.15), rng.triangular(0.24, 0.28, 0.43)  # halves, of the seat
    top, underside, radius = rng.uniform(0.32, 0.5), rng.uniform(0, 0.2), _sometimes(rng, 0.7, 0, 0.06)
    seam, wing = rng.uniform(-0.4, 0.4), _sometimes(rng, 0.3, 0.3, 0.9)
    arm, reach = top + rng.uniform(0.05, 0.32), depth - rng.uniform(0, 0.12)
    cushions = [(-width, seam, top), (seam, width, top + rng.normal(0, 0.004))]
    solids = [
        *(boxes.between([-depth, a, underside], [depth - radius, b, z]) for a, b, z in cushions),
        boxes.between([-depth, -width, underside], [depth, width, top - 0.005 - radius / 2]),
        boxes.between([-depth - 0.2, -width, 0], [-depth, width, top + rng.uniform(0.15, 0.35)]),
        boxes.between([-depth - 0.2, -width, 0], [-depth - rng.uniform(0, 0.1), width, top + rng.uniform(0.3, 0.55)]),
        boxes.between([-depth, -width - 0.15, 0], [reach, -width, arm]),
        boxes.between([-depth, width, 0], [reach + wing, width + 0.15, arm + 0.2 * bool(wing)]),
    ]
    if wing:
        solids.append(boxes.between([depth, width - rng.uniform(0.4, 0.6), underside], [depth + wing, width, top]))
    return _thing("sofa", solids)
