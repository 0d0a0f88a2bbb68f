"""A scene from above, as a grid of characters' cells."""

from collections.abc import Sequence

import numpy as np

from ..controller import boxes
from ..controller.acts import approaches
from ..controller.arrays import Array
from ..controller.scene.things import FLAT, Thing
from ..controller.script import Keyframe
from ..controller.situation import Situation

# Cells that are not objects.
WALL, WALKABLE, CRAMPED, CHARACTER, CUT_OFF, ROUTE, SEAT, BERTH = range(-1, -9, -1)
_FINEST = 0.1  # a cell's width [m]
_OVERHEAD = 1.3  # what hangs higher would hide the furniture below it [m]


def floor_plan(
    situation: Situation,
    things: Sequence[Thing],
    columns: int,
    route: Array | None = None,
    marks: Sequence[tuple[int, Array]] = (),
) -> Array:
    """Cells twice as tall as wide, north up. Each holds the index of the highest thing in it, or a constant above.

    `marks` are constants, each with its point. They go on top, and a `route` goes on the floor.
    """
    scene, floor = situation.scene, situation.survey.floor
    cell = max(np.ptp(scene.bounds[:, 0]) / columns, _FINEST)
    rows, across = np.ceil(np.ptp(scene.bounds, axis=0) / cell).astype(int) + 1
    cells = floor.cell(scene.bounds[0] + cell * np.indices((rows, across)).reshape(2, -1).T)
    reachable = np.isfinite(situation.survey.ways_from(situation.stance[:2]).costs[cells])
    plan = np.select([reachable, floor.free.ravel()[cells]], [WALKABLE, CUT_OFF], CRAMPED).reshape(rows, across)
    shown = [(index, thing) for index, thing in enumerate(things) if thing.elevation < _OVERHEAD and thing.top > FLAT]
    for index, thing in sorted(shown, key=lambda pair: pair[1].top):
        plan[boxes.raster(thing.solids, scene.bounds[0], (rows, across), cell) > FLAT] = index
    walls = scene.walls.copy()
    walls[:, 4] = np.maximum(walls[:, 4], cell / 2 + 1e-3)  # so that no thin wall slips between the cells
    plan[boxes.raster(walls, scene.bounds[0], (rows, across), cell) > FLAT] = WALL
    pairs = np.pad(plan, ((0, 0), (0, across % 2)), "edge").reshape(rows, -1, 2)
    plan = np.where((pairs == WALL).any(-1), WALL, pairs.max(-1))

    def at(point: Array) -> tuple[int, int]:
        x, y = np.clip(np.round((point[:2] - scene.bounds[0]) / cell), 0, [rows - 1, across - 1]).astype(int)
        return x, y // 2

    for point in () if route is None else route:
        if plan[at(point)] in (WALKABLE, CRAMPED, CUT_OFF):
            plan[at(point)] = ROUTE
    small = [(index, thing.place) for index, thing in shown if thing.shape.size[:2].max() < 4 * cell or thing.mass]
    here = situation.rest.seat.point if situation.rest else situation.stance
    for mark, point in (*small, *marks, (CHARACTER, here)):
        plan[at(point)] = mark
    return plan.T[::-1]


def stances(situation: Situation, usable: dict[str, list[str]]) -> list[tuple[int, Array]]:
    """Marks for where one would stand to sit or lie on each thing, given the skills that each is usable for."""
    found = []
    for mark, skill in ((SEAT, "sit"), (BERTH, "lie")):
        for thing in (thing for thing in situation.survey.things if skill in usable.get(thing.name, ())):
            found.append((mark, next(approaches(situation, Keyframe(skill=skill), [thing], situation.stance)).stance))
    return found
