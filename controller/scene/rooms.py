"""Walls with their doorways, and the rooms that they make."""

from collections.abc import Sequence

import numpy as np

from .. import boxes
from ..arrays import Array, bearing, seen_from
from ..errors import InputError
from .format import WALL_THICKNESS, Door, Room, SceneFile, Span

_DOOR_SLACK = 0.15  # how far from a wall's face a door may be, and still open it [m]
_ASKEW = np.radians(35)  # between a door and a wall that it opens
_ROOM_SLACK = 0.35  # what is on or in a wall belongs to the room this near; rooms twice this far apart adjoin [m]


def wall_boxes(file: SceneFile, source: str) -> Array:
    spans = list(file.walls)
    for room in (room for room in file.all_rooms if room.walled):
        (left, near), (right, far) = np.sort([room.start, room.end], 0).tolist()
        ends = [((left, y), (right, y)) for y in (near, far)] + [((x, near), (x, far)) for x in (left, right)]
        spans += [Span.model_validate({"from": start, "to": end}) for start, end in ends]
    spans, pieces = list(dict.fromkeys(spans)), [boxes.NO_BOXES]
    opened = openings(spans, file.doors)
    if stray := sorted(set(range(len(file.doors))).difference(*opened)):
        raise InputError(f"{source}, door {stray[0] + 1}: there is no wall at {list(file.doors[stray[0]].at)}.")
    for span, gaps in zip(spans, opened):
        way, half = np.subtract(span.end, span.start), span.thickness / 2
        at, end = -half, float(np.linalg.norm(way)) + half
        for opens, closes in [*sorted(gaps.values()), (end, end)]:
            if min(opens, end) > at + 1e-4:
                piece = boxes.between([at, -half, 0], [min(opens, end), half, span.height])
                pieces.append(boxes.moved(piece[None], np.r_[span.start, bearing(way)]))
            at = max(at, closes)
    return np.concatenate(pieces)


def openings(spans: Sequence[Span], doors: Sequence[Door]) -> list[dict[int, tuple[float, float]]]:
    """For each wall: the doors in it, and how far along it their openings begin and end."""
    places = np.array([(*d.at, np.nan if d.facing is None else np.radians(d.facing)) for d in doors]).reshape(-1, 3)
    half, found = np.array([door.width / 2 for door in doors]), []
    # A door that says which way it faces opens every stretch of wall that it overlaps, and none across it.
    overhang = np.where(np.isnan(places[:, 2]), 0, half)
    for span in spans:
        way = np.subtract(span.end, span.start)
        along, across, turn = seen_from(np.r_[span.start, bearing(way)], places).T
        met = (np.abs(across) <= span.thickness / 2 + _DOOR_SLACK) & ~(np.abs(np.cos(turn)) > np.sin(_ASKEW))
        met &= (-overhang < along) & (along < np.linalg.norm(way) + overhang)
        found.append({int(i): (along[i] - half[i], along[i] + half[i]) for i in np.flatnonzero(met)})
    return found


def encloses(outline: Array, points: Array) -> Array:
    """Whether each point is in a polygon, by the parity of the edges to its right."""
    (x, y), (ax, ay), (bx, by) = points[:, :2].T[..., None], outline.T, np.roll(outline, -1, 0).T
    crosses = ((ay > y) != (by > y)) & (((bx - ax) * (y - ay) > (x - ax) * (by - ay)) == (by > ay))
    return crosses.sum(1) % 2 == 1


def room_at(rooms: Sequence[Room], point: Array) -> Room | None:
    """The smallest that the point is in. Failing that, of rooms without walls of their own, one that it borders."""
    if inside := [room for room in rooms if encloses(room.outline, point[None])[0]]:
        return min(inside, key=lambda room: np.ptp(room.outline, axis=0).prod())
    gaps = {_gap(room.outline, point[:2]): room for room in rooms if not room.walled}
    return gaps[min(gaps)] if min(gaps, default=np.inf) < _ROOM_SLACK else None


def _gap(outline: Array, point: Array) -> float:
    edges = np.roll(outline, -1, 0) - outline
    shares = np.clip(((point - outline) * edges).sum(1) / np.maximum((edges**2).sum(1), 1e-12), 0, 1)
    return float(np.linalg.norm(outline + shares[:, None] * edges - point, axis=1).min())


def floored(rooms: Sequence[Room], x: Array, y: Array) -> Array:
    """Whether there is floor at each point of a grid: in a room, or in a doorway between two."""
    import shapely

    outlines = shapely.buffer([shapely.Polygon(room.outline) for room in rooms], _ROOM_SLACK, join_style="mitre")
    ground = shapely.union_all(outlines).buffer(WALL_THICKNESS / 2 - _ROOM_SLACK, join_style="mitre")
    shapely.prepare(ground)
    return shapely.contains_xy(ground, x[:, None], y)
