"""Scores what is worked out for furniture meshes against their catalog: furniture.py SCENES_FOLDER [--all]."""

import argparse
import csv
import tempfile
from pathlib import Path

import numpy as np
import trimesh
from playact.controller import boxes, load_scene
from playact.controller.scene.affordances import seat_height, seats
from playact.controller.scene.format import SceneFile
from playact.controller.scene.orientation import frame
from playact.controller.scene.scene import build_scene
from playact.controller.scene.things import Thing

SEATS = ("chair", "armchair", "stool", "bench", "sofa", "bed")


def placed(**keys: object) -> tuple[Thing, dict[str, str]]:
    """The thing, and the axes that were assumed for it."""
    scene = build_scene(SceneFile.parse({"objects": [{"at": [0, 0], "facing": 0, **keys}]}, "catalog"))
    notes = "".join(scene.assumed).partition(": ")[2].split(", ")
    return scene.things[0], dict(note.split() for note in notes if note.startswith(("up ", "front ")))


def visible_heights(thing: Thing, points: np.ndarray, below: float) -> np.ndarray:
    """Where a ray down through each point meets the mesh; NaN if it falls through."""
    a, b, c = thing.shape.mesh.vertices[thing.shape.mesh.faces].swapaxes(0, 1)

    def cross(u: np.ndarray, v: np.ndarray) -> np.ndarray:
        return u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0]

    with np.errstate(all="ignore"):
        offsets, area = points[:, None] - a[:, :2], cross(b - a, c - a)
        u, v = cross(offsets, c - a) / area, cross(b - a, offsets) / area
        z = a[:, 2] + u * (b - a)[:, 2] + v * (c - a)[:, 2]
        hits = np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (z < below), z, -np.inf).max(1)
    return np.where(hits > below - 0.25, hits, np.nan)


def collision_errors(thing: Thing) -> np.ndarray:
    """From the boxes' tops to the mesh, over a 12 cm square under the pelvis at the first three seats [m].

    The first row is measured straight down, which may be into a seam, and the second by the shortest way.
    """
    errors, tops, mesh = [], boxes.tops(thing.solids), thing.shape.mesh
    triangles = mesh.vertices[mesh.faces]
    for seat in [seat for seat in seats(thing) if not seat.narrow][:3]:
        points, below = seat.point[:2] + 0.03 * (np.indices((5, 5)).reshape(2, -1).T - 2), seat.point[2] + 0.1
        solid = ((boxes.distances(thing.solids, points) < 1e-6) * (tops < below) * tops).max(1)
        for point, down in zip(np.c_[points, solid], np.abs(solid - visible_heights(thing, points, below))):
            if down > 0.02:
                nearest = trimesh.triangles.closest_point(triangles, np.tile(point, (len(triangles), 1)))
                errors.append((down, np.nanmin(np.linalg.norm(nearest - point, axis=1))))
            elif np.isfinite(down):
                errors.append((down, down))  # at most
    return np.reshape(errors, (-1, 2)).T


def resaved(thing: Thing, row: dict[str, str], path: Path, folder: Path) -> Path:
    """The catalogued piece as an STL file with Y up, or an OBJ file with Z up: against each format's convention."""
    mesh = placed(mesh=str(path), kind=row["category"], up=row["up_axis"], size=thing.shape.size.tolist())[0].shape.mesh
    up, front, name = ("+Y", "+Z", "a.stl") if len(mesh.faces) % 4 else ("+Z", "-Y", "a.obj")
    vertices = (mesh.vertices - [0, 0, mesh.extent[2] / 2]) @ frame(up, front)  # the origin gives no hint
    trimesh.Trimesh(vertices, mesh.faces, process=False).export(folder / name)
    return folder / name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--all", action="store_true", help="also with no size, with no kind, and saved with odd axes")
    options, scores, errors = parser.parse_args(), {}, []

    def score(what: str, right: object, found: object) -> None:
        scores.setdefault(what, []).append(bool(right))
        if not right:
            print(f"  {what}: {row['file']}: {found}")

    for row in csv.DictReader((options.folder / "catalog.csv").read_text("utf-8").splitlines()):
        if not row["file"].startswith("furniture"):
            continue
        path, kind = options.folder / row["file"], row["category"]
        size = [float(row[key]) for key in ("width_m", "depth_m", "height_m")]
        thing, axes = placed(mesh=str(path), kind=kind, size=size)
        score("up axis", axes["up"] == row["up_axis"], axes)
        if kind in SEATS:
            height, fronted = seat_height(thing), row["front"] in ("", axes["front"])
            near = height and abs(height - float(row["seat_height_m"])) <= 0.04
            score("seat height and front", near and fronted, f"{height} for {row['seat_height_m']}, {axes}")
            score("a seat is found", seats(thing), f"at {row['seat_height_m']} m")
            if len((misses := collision_errors(thing)).T):
                errors.append(misses[0])
                for way, worst in zip(("straight down", "by the shortest way"), misses.max(1)):
                    score(f"collision within 2 cm of the seat, {way}", worst <= 0.02, f"{worst:.3f}")
        if options.all:
            alone = load_scene(path)
            score("loads by itself, as one piece", alone.file.source.format == "piece", alone.assumed)
            bare, axes = placed(mesh=str(path), kind=kind)
            score("no size: up and front", axes["up"] == row["up_axis"] and row["front"] in ("", axes["front"]), axes)
            if kind in SEATS:
                score("no size: height within 15%", abs(bare.shape.size[2] / size[2] - 1) < 0.15, bare.shape.size)
                with tempfile.TemporaryDirectory() as folder:
                    other = resaved(thing, row, path, Path(folder))
                    axes = placed(mesh=str(other), kind=kind, size=size)[1]
                    score("against the convention: up", axes["up"] == ("+Y" if other.suffix == ".stl" else "+Z"), axes)
                    guess = placed(mesh=str(other), up=axes["up"], height=size[2])[0]
                    score("no kind or name: may be sat on", guess.may_seat, guess.kind)
    for what, results in scores.items():
        print(f"{what}: {sum(results)} of {len(results)}")
    misses = 100 * np.concatenate(errors)
    print(
        f"collision error: mean {misses.mean():.2f} cm, {np.mean(misses <= 2):.1%} of {len(misses)} points within 2 cm"
    )


if __name__ == "__main__":
    main()
