"""Scores what is worked out for the seats, beds, tables and shelves of Sweet Home 3D libraries, against what their
publishers declare: furniture_library.py FOLDER_OF_SH3F_FILES [--except CATALOG.csv]."""

import argparse
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh
from furniture import SEATS, collision_errors, placed
from playact.controller.arrays import bearing, turned
from playact.controller.scene.affordances import seats
from playact.controller.scene.meshes import Mesh
from playact.controller.scene.orientation import frame

OTHERS = "bedside|workbench|abdominal|leon|baby|mezzanine|bunk|wheel|lamp|football|tennis|pool"
KINDS = {
    "stool": "stool|ottoman",
    "armchair": "armchair",
    "chair": "chair|seat$",
    "sofa": "sofa|couch",
    "bench": "bench",
    "bed": r"\bbed\b|futon",
    "table": r"\btable$|^desk$",
    "shelf": "bookcase|shelves",
}
FRONTED = ("chair", "armchair", "sofa", "bed")


class Piece(NamedTuple):
    name: str
    kind: str
    data: bytes
    size: list[float]
    axes: dict[str, str]


def axis(vector: np.ndarray) -> str:
    return "-+"[int(vector.sum() > 0)] + "XYZ"[np.abs(vector).argmax()]


def pieces(library: Path, known: str) -> Iterator[Piece]:
    archive, entries = zipfile.ZipFile(library), defaultdict(dict)
    catalog = archive.read("PluginFurnitureCatalog.properties").decode("latin-1")
    for key, number, value in re.findall(r"^(\w+)#(\d+)=(.*?)\r?$", catalog, re.MULTILINE):
        entries[number][key] = value
    for entry in entries.values():
        name = entry["name"].lower()
        kind = next((kind for kind, words in KINDS.items() if re.search(words, name)), None)
        if kind and not (re.search(OTHERS, name) or re.search(re.escape(entry["id"]) + '[ "]', known)):
            _, up, front = np.array(entry.get("modelRotation", "1 0 0 0 1 0 0 0 1").split(), float).reshape(3, 3)
            size = [float(entry[key]) / 100 for key in ("width", "depth", "height")]
            data = archive.read(entry["model"].lstrip("/"))
            yield Piece(entry["id"], kind, data, size, {"up": axis(up), "front": axis(front)})


def disguise(mesh: Mesh, path: Path, rng: np.random.Generator) -> None:
    """Turned by any angle, in any unit, far from the origin, and with either of the usual axes up."""
    vertices = (turned(rng.uniform(0, 2 * np.pi), mesh.vertices) + rng.normal(0, 3, 3)) * 10 ** rng.uniform(-1, 3)
    axes = frame("+Y", "+Z") if rng.integers(2) else np.eye(3)
    trimesh.Trimesh(vertices @ axes, mesh.faces, process=False).export(path)


def turn_between(mesh: Mesh, other: Mesh) -> np.ndarray:
    """Of two with the same faces."""
    ours, theirs = (each.vertices[each.faces[:, 0]] for each in (mesh, other))
    return np.linalg.lstsq(ours - ours.mean(0), theirs - theirs.mean(0), rcond=None)[0].T


def results(piece: Piece, folder: Path, rng: np.random.Generator) -> Iterator[tuple[str, object]]:
    (path := folder / "a.obj").write_bytes(piece.data)
    true = placed(mesh=str(path), kind=piece.kind, size=piece.size, **piece.axes)[0]
    disguise(true.shape.mesh, other := folder / f"b.{rng.choice(['obj', 'ply', 'glb'])}", rng)
    for given, keys in {"kind and size": {"size": piece.size}, "kind": {}}.items():
        thing, axes = placed(mesh=str(path), kind=piece.kind, **keys)
        yield f"{given}: up", axes["up"] == piece.axes["up"]
        turn = turn_between(true.shape.mesh, placed(mesh=str(other), kind=piece.kind, **keys)[0].shape.mesh)
        yield f"{given}, disguised: up", (upright := turn[2, 2] > 0.9 * np.linalg.norm(turn[:, 2]))
        if piece.kind in FRONTED:
            yield f"{given}: front", axes == piece.axes
            yield f"{given}, disguised: front", upright and abs(bearing(turn[:, 0])) < np.radians(20)
        if piece.kind in SEATS and not keys:
            yield "kind: height within 15%", abs(thing.shape.size[2] / piece.size[2] - 1) < 0.15
    if piece.kind in SEATS:
        yield "kind and size: a seat is found", seats(true)
        yield "nothing: may be sat on", seats(placed(mesh=str(path))[0])
        if len((errors := collision_errors(true)).T):
            yield "collision within 2 cm, straight down", errors[0].max() <= 0.02
            yield "collision within 2 cm, by the shortest way", errors[1].max() <= 0.02


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--except", dest="known", type=Path, help="leave out the pieces that this catalog names")
    parser.add_argument("--seed", type=int, default=0)
    options, scores = parser.parse_args(), defaultdict(list)
    known, rng = options.known.read_text("utf-8") if options.known else "", np.random.default_rng(options.seed)
    for piece in (piece for library in sorted(options.folder.glob("*.sh3f")) for piece in pieces(library, known)):
        with tempfile.TemporaryDirectory() as folder:
            found = dict(results(piece, Path(folder), rng))
        for what, right in found.items():
            scores[what].append(bool(right))
        if wrong := [what for what, right in found.items() if not right]:
            print(f"  {piece.name}: {'; '.join(wrong)}", flush=True)
    for what, rights in sorted(scores.items()):
        print(f"{what}: {sum(rights)} of {len(rights)}")


if __name__ == "__main__":
    main()
