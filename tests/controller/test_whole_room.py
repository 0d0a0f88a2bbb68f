import numpy as np
import pytest
import trimesh
from playact.controller import Situation, boxes, load_scene
from playact.controller.arrays import bearing, wrap
from playact.controller.scene.affordances import seat_height
from playact.controller.scene.berths import berths
from trimesh.transformations import euler_matrix, scale_matrix

# The kind, place and facing of each. The bed and the nightstand touch, as do the sofa and the wall.
PIECES = {
    "sofa": ((2, 3.57), 270),
    "armchair": ((0.7, 1.5), 20),
    "table": ((2.6, 0.5), 90),
    "bed": ((6.95, 2.6), 180),
    "nightstand": ((7.8, 1.62), 180),
}


@pytest.fixture
def nodes(furniture_mesh):
    """Two rooms of 4 by 4 m with a doorway between them, under a ceiling."""

    def box(low, high):
        return trimesh.creation.box(bounds=[low, high])

    walls = [((-0.1, y), (8.1, y + 0.1)) for y in (-0.1, 4)] + [((x, 0), (x + 0.1, 4)) for x in (-0.1, 8)]
    walls += [((3.95, 0), (4.05, 1.5)), ((3.95, 2.4), (4.05, 4))]
    return {
        "Floor": box([-0.1, -0.1, -0.1], [8.1, 4.1, 0]),
        "Ceiling": box([-0.1, -0.1, 2.6], [8.1, 4.1, 2.7]),
        "Lintel wall": box([3.95, 1.5, 2.05], [4.05, 2.4, 2.6]),
        **{f"Wall.{n}": box([*low, 0], [*high, 2.6]) for n, (low, high) in enumerate(walls)},
        **{kind: furniture_mesh(kind, *place) for kind, place in PIECES.items()},
        "Rug": box([1, 1.5, 0], [3, 3, 0.02]),
        "Mug": box([2.5, 0.7, 0.74], [2.58, 0.78, 0.84]),
    }


def check(scene, into_file, tolerance):
    """Everything is where the file has it."""
    matrix = scene.from_source @ into_file

    def ours(x, y, z=0):
        return (matrix @ [x, y, z, 1])[:3]

    assert [ours(x, y)[2] for x in (0, 8) for y in (0, 4)] == pytest.approx([0] * 4, abs=tolerance / 2)
    for kind, height in (("sofa", 0.42), ("armchair", 0.42), ("bed", 0.48)):
        (thing,), (at, facing) = scene.find(kind), PIECES[kind]
        assert np.linalg.norm(thing.place[:2] - ours(*at)[:2]) < 0.3
        assert abs(wrap(thing.place[2] - bearing(matrix[:2, 0]) - np.radians(facing))) < 0.1
        assert seat_height(thing) == pytest.approx(height, abs=tolerance)
    assert berths(scene.find("bed in the bedroom")[0]) and scene.find("sofa in the living room") and scene.find("table")
    assert max(thing.top for thing in scene.things) < 1.2  # no ceiling
    route = Situation.opening(scene).survey.ways_from(ours(2, 2.2)[:2]).route(ours(5, 1)[:2])
    assert np.linalg.norm(route - ours(4, 1.95)[:2], axis=1).min() < 0.2
    assert boxes.distances(scene.walls, np.array([ours(4, 0.7, 1), ours(3, -0.05, 1)])).min(1).max() < 0.03


def test_a_room_with_named_nodes(tmp_path, nodes):
    into_file, file = euler_matrix(-np.pi / 2, 0, 0), trimesh.Scene()
    nodes["Door"] = trimesh.creation.box(bounds=[[3.98, 1.5, 0], [4.02, 2.4, 2.05]])
    nodes |= {f"Sofa.{n}": part for n, part in enumerate(nodes.pop("sofa").split(only_watertight=False))}
    file.graph.update("my sofa.fbx", matrix=into_file)
    for name, mesh in nodes.items():
        file.add_geometry(mesh, node_name=name, parent_node_name="my sofa.fbx")
    file.export(tmp_path / "export.glb")
    scene = load_scene(tmp_path / "export.glb")
    check(scene, into_file, 0.01)
    assert scene.from_source == pytest.approx(into_file.T, abs=1e-6)
    assert scene.find("Mug")[0].mass and scene.find("rug")[0].top < 0.005


@pytest.mark.parametrize(("name", "up_y", "unit"), [("a.ply", False, 1), ("a.obj", False, 100), ("a.stl", True, 17.3)])
def test_one_merged_mesh_with_no_names(tmp_path, nodes, name, up_y, unit):
    into_file = scale_matrix(unit) @ euler_matrix(-np.pi / 2 * up_y, 0, 0) @ euler_matrix(0, 0, 0.5)
    into_file[:3, 3] = unit * 1.3
    trimesh.util.concatenate(list(nodes.values())).apply_transform(into_file).export(tmp_path / name)
    check(load_scene(tmp_path / name), into_file, 0.03)


@pytest.mark.parametrize("more", ["upstairs", "cellar stairs"])
def test_a_merged_mesh_may_go_on_above_its_ceiling_or_below_its_floor(tmp_path, nodes, more):
    upstairs = [mesh.copy().apply_translation([0, 0, 2.8]) for mesh in nodes.values()]
    steps = [[[0.2 * n, 0.1, -0.2 * n - 0.04], [0.2 * n + 0.2, 0.9, -0.2 * n]] for n in range(1, 16)]
    others = upstairs if more == "upstairs" else [trimesh.creation.box(bounds=step) for step in steps]
    trimesh.util.concatenate([*nodes.values(), *others]).export(tmp_path / "a.ply")
    check(load_scene(tmp_path / "a.ply"), np.eye(4), 0.03)


@pytest.mark.parametrize("up_y", [False, True])
def test_a_room_that_is_higher_than_it_is_wide_stands_on_its_floor(tmp_path, furniture_mesh, up_y):
    shell, chair = trimesh.creation.box(bounds=[[0, 0, 0], [3, 2, 2.8]]), furniture_mesh("armchair", (0.6, 1))
    trimesh.util.concatenate([shell, chair]).apply_transform(euler_matrix(-np.pi / 2 * up_y, 0, 0)).export(
        path := tmp_path / ("a.obj" if up_y else "a.ply")
    )
    assert seat_height(load_scene(path).find("armchair")[0]) == pytest.approx(0.42, abs=0.02)


def test_a_bed_with_only_a_footboard_has_its_head_at_the_wall(tmp_path, nodes):
    boards = [[6, 1.9, 0], [8, 3.3, 0.5]], [[5.95, 1.9, 0], [6, 3.3, 0.75]]
    others = [mesh for name, mesh in nodes.items() if name not in ("bed", "nightstand")]
    trimesh.util.concatenate([*others, *(trimesh.creation.box(bounds=b) for b in boards)]).export(tmp_path / "a.ply")
    (bed,) = load_scene(tmp_path / "a.ply").find("bed")
    assert np.cos(bed.place[2]) == pytest.approx(-1)


def test_a_rough_tilted_scan_is_levelled_and_sat_in(tmp_path, nodes, perform):
    scan, into_file = trimesh.util.concatenate(list(nodes.values())), euler_matrix(0.02, -0.01, 1.0)
    scan = trimesh.Trimesh(*trimesh.remesh.subdivide_to_size(scan.vertices, scan.faces, 0.3))
    scan.vertices = scan.vertices + np.random.default_rng(0).normal(0, 0.002, scan.vertices.shape)
    scan.apply_transform(into_file).export(tmp_path / "scan.ply")
    check(scene := load_scene(tmp_path / "scan.ply"), into_file, 0.03)
    take = perform([{"skill": "sit", "object": "sofa"}], scene)
    assert take.touching("pelvis", "sofa")[-30:].all()


def test_a_declared_unit_holds_without_walls_and_a_scene_file_overrides_it(tmp_path, nodes):
    file = trimesh.Scene()
    for name in ("Floor", "sofa", "table"):
        file.add_geometry(nodes[name], node_name=name, transform=euler_matrix(-np.pi / 2, 0, 0))
    file.export(tmp_path / "set.glb")
    (tmp_path / "set.yaml").write_text("home: {file: set.glb, scale: 1.2}")
    widths = [load_scene(tmp_path / name).find("sofa")[0].shape.size[0] for name in ("set.glb", "set.yaml")]
    assert widths == pytest.approx([2.15, 2.58], abs=0.01)
