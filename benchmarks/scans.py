"""Merges furnished homes into one nameless mesh each, and scores what is found in it against the home as it was:
scans.py SCENES_FOLDER [--only WORD] [--noise METRES]."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import trimesh
from homes import GROUPS, OF, home_files, print_shares
from playact.controller import Scene, Situation, boxes, load_scene
from playact.controller.acts import refusal
from playact.controller.arrays import point_from
from playact.controller.scene.affordances import seats
from playact.controller.scene.things import Thing
from playact.controller.script import Keyframe

LONGEST_EDGE, RIPPLE = 0.4, 10.0  # of a noisy mesh's triangles [m], and the wave number of its noise [rad/m]


def merged(scene: Scene, noise: float) -> trimesh.Trimesh:
    """With a floor and a ceiling."""
    low, high = scene.bounds
    solids = [*scene.walls, *(boxes.between([*low, z], [*high, z + 0.1]) for z in (-0.1, 2.5))]
    solids += [box for thing in scene.things if not thing.shape.mesh for box in thing.solids]
    parts = [trimesh.creation.box(2 * box[boxes.HALF]) for box in solids]
    for part, box in zip(parts, solids):
        part.vertices = point_from(box[[0, 1, boxes.YAW]], part.vertices + np.array([0, 0, box[2]]))
    for thing in scene.things:
        if mesh := thing.shape.mesh:
            parts.append(trimesh.Trimesh(thing.to_world(mesh.vertices), mesh.faces, process=False))
    whole = trimesh.util.concatenate(parts)
    if noise:
        # Smooth, so that triangles that met still meet.
        vertices, faces = trimesh.remesh.subdivide_to_size(whole.vertices, whole.faces, LONGEST_EDGE)
        ripple = np.sin(vertices @ np.random.default_rng(0).normal(0, RIPPLE, (3, 3)))
        whole = trimesh.Trimesh(vertices + noise * ripple, faces, process=False)
    return whole


def usable(opening: Situation, thing: Thing, skill: str) -> bool:
    return not refusal(opening, Keyframe(skill=skill), thing)


def compare(home: Scene, scan: Scene, tally: Counter) -> None:
    def score(what: str, right: object, thing: Thing) -> None:
        tally.update({what: bool(right), (what, OF): 1})
        if not right:
            print(f"    {thing.name}: not {what}")

    before, after, back = Situation.opening(home), Situation.opening(scan), np.linalg.inv(scan.from_source)
    places = {thing: [(back @ [*seat.point, 1])[:3] for seat in seats(thing)] for thing in scan.things}
    for thing in (thing for thing in home.things if thing.kind in GROUPS and usable(before, thing, "sit")):
        on_it = (
            t for t in scan.things if places[t] and boxes.distances(thing.solids, np.array(places[t])).min() < 0.04
        )
        found = [other for other in on_it if usable(after, other, "sit")]
        score(f"{GROUPS[thing.kind]}: usable", found, thing)
        score(f"{GROUPS[thing.kind]}: of the right kind", any(other.kind == thing.kind for other in found), thing)
        if thing.kind == "bed" and usable(before, thing, "lie"):
            score("beds: can be lain on", any(usable(after, other, "lie") for other in found), thing)
    floor = before.survey.floor
    walkable = floor.points[np.isfinite(before.survey.ways_from(home.start[:2]).costs)]
    there = (np.c_[walkable, np.zeros(len(walkable)), np.ones(len(walkable))] @ scan.from_source.T)[:, :2]
    tally["walkable cells"] += np.isfinite(after.survey.ways_from(scan.start[:2]).costs_near(there[::7])).sum()
    tally["walkable cells", OF] += len(there[::7])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="*", default=["sweethome3d", "glb/aws"], help="words in a home's path")
    parser.add_argument("--noise", type=float, default=0.0, help="of each vertex [m]")
    options, tally = parser.parse_args(), Counter()
    for file in home_files(options.folder, options.only):
        with tempfile.TemporaryDirectory() as folder:
            merged(home := load_scene(file), options.noise).export(path := Path(folder, "a.ply"))
            began, scan = time.process_time(), load_scene(path)
        print(f"{file.name}: {len(scan.things)} objects after {time.process_time() - began:.1f} s", flush=True)
        compare(home, scan, tally)
    print_shares(tally)


if __name__ == "__main__":
    main()
