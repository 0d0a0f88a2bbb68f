"""ProcTHOR houses. Metres and degrees in Unity's frame, which is left-handed with Y up. They hold no meshes."""

import gzip
import zlib
from collections.abc import Iterator
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from scipy.spatial.transform import Rotation

from ...arrays import Array, bearing, direction, turned, unit
from ...errors import InputError
from ..sources import Sources, blaming, parse_json
from ..vocabulary import PORTABLE, UNKNOWN, kind_in, words
from .layout import Layout, Piece, finite

_DATABASE = "asset-database.json"
_LONGEST_LINE, _MOST_UNPACKED = 20_000_000, 4_000_000_000  # [bytes]
_WALL = 0.03  # the source's walls have no thickness, and furniture stands right against them [m]
_COUNTER_DEPTH = 0.61  # its counters are two feet deep [m]
_RUNS = {"L": 2, "C": 3}  # of a counter of this shape
_SWAP = np.eye(4)[[0, 2, 1, 3]]

Json = dict[str, Any]


def _vector(point: Json) -> Array:
    return np.array([finite(point[axis], axis) for axis in "xzy"])


def read(data: bytes, path: Path, sources: Sources, which: str | None, assets: Path | None) -> Layout:
    layout = Layout("procthor", _SWAP)
    if which is not None and not (which.isascii() and which.isdigit()):
        raise InputError(f'houses are chosen by number, from #0, not by "{which}".')
    house, listed = _house(data, path.suffix.lower(), int(which or 0))
    if listed and which is None:
        layout.assumed.append("the first house. Add #NUMBER to choose another")
    for room in house["rooms"]:
        outline = shapely.Polygon([_vector(point)[:2] for point in room["floorPolygon"]])
        layout.add_room(" ".join(words(room.get("roomType", ""))), outline)
    _walls(layout, house)
    sizes, strangers = _database(path, sources, assets), set()

    def add(objects: list[Json], on: Piece | None) -> None:
        for entry in objects:
            if entry["assetId"] not in sizes:
                strangers.add(entry["assetId"])
                continue
            with blaming(f"object {entry.get('id')}"):
                piece = _piece(entry, sizes[entry["assetId"]], on)
                runs = [layout.add(run) for run in _runs(piece, entry, layout)]
            for child in entry.get("children") or ():
                add([child], next((run for run in runs if run.covers(_vector(child["position"]))), runs[0]))

    add(house.get("objects") or [], None)
    if strangers:
        raise InputError(
            f"{_DATABASE} has no size for {', '.join(sorted(strangers)[:5])}. Use the one that the house was made with."
        )
    layout.assumed.append(
        "built-in furniture of each object's size, with seats of the usual height: ProcTHOR has no meshes"
    )
    return layout


def _house(data: bytes, suffix: str, number: int) -> tuple[Json, bool]:
    """And whether it is one of a list."""
    if suffix == ".json":
        houses = document if isinstance(document := parse_json(data), list) else [document]
        if number < len(houses):
            return houses[number], len(houses) > 1
        count = len(houses)
    else:
        count = 0
        for count, line in enumerate(_lines(data, suffix == ".gz"), 1):
            if count > number:
                return parse_json(line), True
    raise InputError(f"there is no house #{number}: it holds {count}, numbered from 0.")


def _lines(data: bytes, packed: bool) -> Iterator[bytes]:
    stream = gzip.open(BytesIO(data)) if packed else BytesIO(data)  # noqa: SIM115
    try:
        while line := stream.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE or stream.tell() > _MOST_UNPACKED:
                raise InputError(
                    f"it is over the limit: {_LONGEST_LINE // 10**6} MB a house, {_MOST_UNPACKED // 10**9} GB in all."
                )
            if line.strip():
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"it is not gzip, or is cut short: {error}.") from None


def _database(path: Path, sources: Sources, given: Path | None) -> dict[str, Json]:
    found = sources.find([given, given / _DATABASE] if given else [path.with_name(_DATABASE)])
    if not (found or given) and (package := find_spec("procthor")):  # not imported, which would need Unity's client
        folders = package.submodule_search_locations or ()
        found = sources.find((Path(folder, "databases", _DATABASE) for folder in folders), trusted=True)
    if found:
        with blaming(found[0]):
            return {asset["assetId"]: asset for assets in parse_json(found[1]).values() for asset in assets}
    raise InputError(
        f"a ProcTHOR house holds no sizes, and there is no {_DATABASE} {'at `assets`' if given else 'beside it'}. "
        "Put one there, or install the package that has it: pip install --no-deps procthor"
    )


def _walls(layout: Layout, house: Json) -> None:
    feet = {}
    for wall in house.get("walls") or ():
        corners = np.array([_vector(point) for point in wall["polygon"]])
        feet[wall["id"]] = corners[np.argsort(corners[:, 2], kind="stable")[:2], :2]
        if not wall.get("empty"):  # each is listed from both sides
            start, end = np.array(sorted(feet[wall["id"]].round(3).tolist()))
            layout.add_wall(start, end, _WALL, corners[:, 2].max())
    for key in ("doors", "windows"):
        for hole in house.get(key) or ():
            corners = hole.get("holePolygon") or [hole["boundingBox"][end] for end in ("min", "max")]
            (left, low), (right, high) = np.sort([_vector(corner)[::2] for corner in corners], 0)
            start, end = feet[hole["wall0"]]
            at, yaw = start + unit(end - start) * (left + right) / 2, float(bearing(end - start)) + np.pi / 2
            if key == "doors":
                layout.add_door(at, right - left, yaw)
            else:
                size = np.array([right - left, _WALL + 0.02, high - low])
                layout.add(Piece("window", "window", hole.get("id"), np.r_[at, low], yaw, size))


def _piece(entry: Json, asset: Json, on: Piece | None) -> Piece:
    (pitch, roll, yaw), label = _vector(entry["rotation"]), asset["objectType"]
    # A tilted thing becomes the upright box around it.
    tilt = Rotation.from_euler("yx", [roll, pitch], degrees=True).as_matrix()
    size = np.abs(tilt) @ _vector(asset["boundingBox"])
    kind, foot = kind_in(label) or "_".join(words(label)) or UNKNOWN, _vector(entry["position"]) - [0, 0, size[2] / 2]
    if not on and abs(foot[2]) < 0.05:
        foot[2] = 0
    portable = asset.get("primaryProperty") == "CanPickup" or kind in PORTABLE
    return Piece(label, kind, entry.get("id"), foot, np.radians(90 - yaw), size, portable=portable, on=on)


def _runs(piece: Piece, entry: Json, layout: Layout) -> list[Piece]:
    """The box of an L- or C-shaped counter is mostly open floor. It is built along those sides that have a wall."""
    count = max((_RUNS.get(word, 0) for word in entry["assetId"].split("_")), default=0)
    if piece.kind != "counter" or not count:
        return [piece]
    edges = shapely.union_all([area.exterior for _, area in layout.rooms])
    loads = np.array([_vector(child["position"])[:2] for child in entry.get("children") or ()]).reshape(-1, 2)
    runs, walled = [], []
    for quarter in range(4):
        yaw, (length, across) = piece.yaw + quarter * np.pi / 2, piece.size[[quarter % 2, 1 - quarter % 2]]
        foot = piece.foot - np.r_[(across - _COUNTER_DEPTH) / 2 * direction(yaw), 0]
        runs.append(
            Piece(piece.label, piece.kind, piece.id, foot, yaw, np.array([length, _COUNTER_DEPTH, piece.size[2]]))
        )
        rear = foot[:2] + turned(yaw, [(-_COUNTER_DEPTH / 2, share * length) for share in (-0.3, 0, 0.3)])
        walled.append(np.mean(shapely.distance(edges, shapely.points(rear)) < 0.2))

    def merit(quarters: list[int]) -> float:
        """It bears what the house puts on it, stands along walls, and is open in front."""
        borne = sum(any(runs[quarter].covers(load) for quarter in quarters) for load in loads)
        return borne + sum(walled[quarter] for quarter in quarters) + 0.5 * (2 not in quarters)

    chosen = [runs[i] for i in max(([(first + step) % 4 for step in range(count)] for first in range(4)), key=merit)]
    for number, run in enumerate(chosen[1:], 2):  # each begins where the last ends
        run.id, run.size[0] = f"{piece.id}|{number}", run.size[0] - _COUNTER_DEPTH
        run.foot[:2] += _COUNTER_DEPTH / 2 * direction(run.yaw - np.pi / 2)
    return chosen
