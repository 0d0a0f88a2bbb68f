"""What a big scene costs, in CPU time: big_homes.py [--folder SCENES_FOLDER] [stepping] [loading] [growth]."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh
from homes import home_files
from playact.controller import Scene, body, load_scene
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.tools import Stage

# In a process of its own, as a user would meet it. Imports are not timed: every command pays for them.
LOAD = """
import json, resource, sys, time
from playact.controller import Situation, load_scene
from playact.tools.describing import describe
describe(Situation.opening(load_scene("studio")))
began = time.process_time()
scene = load_scene(sys.argv[1])
times = [time.process_time() - began]
if len(sys.argv) > 2:
    describe(Situation.opening(scene))
    times.append(time.process_time() - began)
print(json.dumps([*times, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, len(scene.things)]))
"""
STORY = [
    {"skill": "sit", "object": "sofa", "seconds": 3},
    {"skill": "reach", "object": "lamp"},
    {"skill": "carry", "object": "box", "to": "table"},
    {"skill": "lie", "object": "bed", "seconds": 3},
]


def block_of_studios(across: int, along: int, folder: Path | None) -> Scene:
    """The studio, with doors to copies of itself. With a `folder`, their seats are real meshes of many boxes each."""
    studio, rooms, doors, objects = load_scene("studio").as_understood().plain(), [], [], []
    meshes = {"sofa": "blendswap_cc0/sofa2.obj", "armchair": "blendswap_cc0/armchair2.obj"} if folder else {}
    for i, j in np.ndindex(across, along):
        x, y, tag = 6.1 * i, 5.1 * j, f"_{i}_{j}" * bool(i or j)
        rooms.append({"name": f"room{tag}", "from": [x - 0.05, y - 0.05], "to": [x + 6.05, y + 5.05]})
        doors += [{"at": [x - 0.05, y + 1.2]}] * bool(i) + [{"at": [x + 1.6, y - 0.05]}] * bool(j)
        for item in studio["objects"]:
            copy = item | {"name": item["name"] + tag, "at": [item["at"][0] + x, item["at"][1] + y]}
            copy |= {"on": item["on"] + tag} if "on" in item else {}
            objects.append(
                copy | ({"mesh": str(folder / "furniture" / meshes[item["kind"]])} if item["kind"] in meshes else {})
            )
    return build_scene(
        SceneFile.parse({"rooms": rooms, "doors": doors, "start": studio["start"], "objects": objects}, "block")
    )


def cost(scene: Scene) -> float:
    """Of a simulated second of the same story, with its planning [s]."""
    costs = []
    for seed in range(3):
        stage, began = Stage(scene, seed), time.process_time()
        stage.perform(STORY, keep_going=True)
        costs.append((time.process_time() - began) / (len(stage.take().ctrl) / body.FPS))
    return float(np.median(costs))


def stepping(folder: Path | None) -> None:
    cost(load_scene("studio"))  # loads the models
    studio, costs = cost(load_scene("studio")), []
    for across, along in ((1, 1), (3, 2), (5, 4)):
        costs.append(cost(scene := block_of_studios(across, along, folder)))
        shapes = len(scene.walls) + sum(len(thing.solids) for thing in scene.things)
        ratios = f"{costs[-1] / costs[0]:.2f} x one of them, {costs[-1] / studio:.2f} x the built-in studio"
        print(f"{across * along} rooms, {shapes} collision shapes: {1000 * costs[-1]:.0f} ms a second, {ratios}")


def twice(path: Path, described: bool) -> str:
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", LOAD, str(path), *["describe"] * described]
        environment = os.environ | {"PLAYACT_CACHE": cache}
        first, again = (json.loads(subprocess.check_output(command, env=environment)) for _ in range(2))
    text = f"{first[-1]} objects, loaded in {first[0]:.2f} s and then {again[0]:.2f} s, {first[-2]:.2f} GB"
    return text + (f"; with every skill checked, {first[1]:.2f} s and then {again[1]:.2f} s" if described else "")


def loading(folder: Path, only: list[str]) -> None:
    for file in home_files(folder, only):
        print(f"{file.name}: {twice(file, described=True)}", flush=True)


def hall(path: Path, objects: int, triangles: int) -> None:
    """A GLB file of chairs, tables and vases on a floor. No two are alike, so none shares the work of another."""
    rng, across, scene = np.random.default_rng(0), int(np.ceil(np.sqrt(objects))), trimesh.Scene()
    scene.add_geometry(
        trimesh.creation.box(bounds=[[-1, -0.1, -1], [1.5 * across, 0, 1.5 * across]]), node_name="Floor"
    )
    blocks = {
        "Chair": [[[0, 0, 0], [0.5, 0.45, 0.5]], [[0, 0.45, 0], [0.5, 0.9, 0.08]]],
        "Table": [[[0.3, 0, 0.3], [0.5, 0.7, 0.5]], [[0, 0.7, 0], [0.8, 0.75, 0.8]]],
        "Vase": [[[0, 0, 0], [0.15, 0.15, 0.15]], [[0.04, 0.15, 0.04], [0.11, 0.25, 0.11]]],
    }
    shapes = {
        name: trimesh.util.concatenate([trimesh.creation.box(bounds=b) for b in parts])
        for name, parts in blocks.items()
    }
    for name, shape in shapes.items():
        while len(shape.faces) < triangles / objects:  # the last round divides only as many as are still wanted
            shape = shape.subdivide(
                np.arange(min(len(shape.faces), (triangles // objects - len(shape.faces)) // 3 + 1))
            )
        shapes[name] = shape
    for number in range(objects):
        shape = shapes[name := list(shapes)[number % 3]]
        vertices = shape.vertices * rng.uniform(0.9, 1.1, 3) + [1.5 * (number % across), 0, 1.5 * (number // across)]
        scene.add_geometry(trimesh.Trimesh(vertices, shape.faces, process=False), node_name=f"{name}_{number}")
    scene.export(path)


def growth() -> None:
    for objects, triangles in (
        (125, 50_000),
        (500, 200_000),
        (2000, 800_000),
        (125, 1_250_000),
        (125, 5_000_000),
        (2000, 5_000_000),
    ):
        with tempfile.TemporaryDirectory() as folder:
            hall(path := Path(folder, "house.glb"), objects, triangles)
            print(f"{triangles:,} triangles: {twice(path, described=False)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["stepping", "loading", "growth"])
    parser.add_argument("--folder", type=Path, help="of real furniture and homes")
    parser.add_argument("--only", nargs="*", default=[""], help="homes whose path has one of these words")
    options = parser.parse_args()
    if "stepping" in options.parts:
        stepping(options.folder)
    if "loading" in options.parts and options.folder:
        loading(options.folder, options.only)
    if "growth" in options.parts:
        growth()


if __name__ == "__main__":
    main()
