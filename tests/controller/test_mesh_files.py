import json
import re
import struct

import numpy as np
import pytest
import trimesh
from playact.controller import InputError, boxes, load_scene
from playact.controller.scene.affordances import seat_height, seats
from playact.controller.scene.furniture import KINDS
from playact.controller.scene.meshes import Mesh
from playact.controller.scene.orientation import frame
from playact.controller.scene.vocabulary import kind_in


def saved(mesh, path, up="+Z", front="+X", scale=1.0):
    trimesh.Trimesh(mesh.vertices @ frame(up, front) * scale + 3, mesh.faces, process=False).export(path)
    return path


def typed(folder, keys):
    (folder / "flat.yaml").write_text(f"objects: [{{at: [0, 0], facing: 0, {keys}}}]", "utf-8")
    return folder / "flat.yaml"


def test_axes_and_units_are_worked_out_whatever_the_format(tmp_path, furniture_mesh):
    rng = np.random.default_rng(0)
    for number, kind in enumerate(["chair", "armchair", "sofa", "bed"] * 3):
        up = str(rng.choice(["+Y", "+Z"]))
        front = str(rng.choice([axis for axis in ("+X", "-X", "+Y", "-Y", "+Z", "-Z") if axis[1] != up[1]]))
        name = f"{number}{('.obj', '.stl', '.ply')[number % 3]}"
        saved(furniture_mesh(kind), tmp_path / name, up, front, rng.choice([1, 100, 1000]))
        scene = load_scene(typed(tmp_path, f"kind: {kind}, mesh: {name}"))
        assert f"up {up}, front {front}" in scene.assumed[0]
        assert scene.things[0].shape.size == pytest.approx(KINDS[kind].size, abs=0.02)
        assert seat_height(scene.things[0]) == pytest.approx(KINDS[kind].seat_height, abs=0.01)


@pytest.mark.parametrize("kind", ["sofa", "chair", "bed", "table"])
def test_a_mesh_is_a_scene_by_itself_and_its_shape_gives_its_kind(tmp_path, furniture_mesh, kind):
    scene = load_scene(saved(furniture_mesh(kind), tmp_path / "model 17.glb", "+Y", "+Z"))
    assert [thing.kind for thing in scene.things] == [kind]
    assert "by its shape" in scene.assumed[0]


@pytest.mark.parametrize(("kind", "facing"), [("chair", 33), ("sofa", 140), ("bed", 258), ("armchair", 315)])
def test_a_piece_that_was_saved_at_an_angle_is_set_square(tmp_path, furniture_mesh, kind, facing):
    saved(furniture_mesh(kind, facing=facing), tmp_path / "a.obj", "+Y", "+Z", 100)
    scene = load_scene(typed(tmp_path, f"kind: {kind}, mesh: a.obj"))
    vertices = scene.things[0].shape.mesh.vertices
    assert scene.things[0].shape.size == pytest.approx(KINDS[kind].size, abs=0.02)
    assert vertices[vertices[:, 2] > vertices[:, 2].max() - 0.01, 0].max() < 0  # the back is behind
    assert "degrees to be square" in scene.assumed[0]


def blocks(*bounds):
    return trimesh.util.concatenate([trimesh.creation.box(bounds=np.reshape(box, (2, 3))) for box in bounds])


def test_a_bar_chair_and_an_armchair_with_a_broad_rim_keep_their_size(tmp_path):
    bar_chair = blocks([0, 0, 0, 45, 45, 78], [0, 0, 78, 4, 45, 108])
    arms = ([0, y, 0, 90, y + 25, 78] for y in (0, 85))
    armchair = blocks([0, 0, 0, 90, 110, 40], [0, 0, 0, 25, 110, 78], *arms)
    for kind, mesh, seat in (("chair", bar_chair, 0.78), ("armchair", armchair, 0.4)):
        saved(mesh, tmp_path / "a.stl")
        thing = load_scene(typed(tmp_path, f"kind: {kind}, mesh: a.stl")).things[0]
        assert seat_height(thing) == pytest.approx(seat, abs=0.01)


def test_a_nameless_seat_in_no_common_unit_is_recognised(tmp_path, furniture_mesh):
    thing = load_scene(saved(furniture_mesh("sofa"), tmp_path / "a.obj", "+Y", "+Z", 7.3)).things[0]
    assert thing.kind == "sofa" and seat_height(thing) == pytest.approx(0.44, abs=0.02)


def test_the_pillow_tells_the_head_of_a_bed_whose_boards_are_alike(tmp_path):
    boards = ([x, 0, 0, x + 0.04, 1, 0.85] for x in (0, 2.04))
    saved(blocks([0, 0, 0, 2.08, 1, 0.5], [1.65, 0.15, 0.5, 2, 0.85, 0.62], *boards), tmp_path / "a.stl")
    assert "front -X" in load_scene(typed(tmp_path, "kind: bed, mesh: a.stl")).assumed[0]


def test_a_kind_in_other_words_is_understood(tmp_path, furniture_mesh):
    saved(furniture_mesh("chair"), tmp_path / "a.stl", scale=7)
    scene = load_scene(typed(tmp_path, "kind: Dining Chair, mesh: a.stl"))
    assert scene.things[0].kind == "chair" and seat_height(scene.things[0]) == pytest.approx(0.44, abs=0.02)
    assert scene.find("dining chair")


def test_the_scene_file_overrides_what_would_be_assumed(tmp_path, furniture_mesh):
    saved(furniture_mesh("chair"), tmp_path / "chair.stl")
    scene = load_scene(typed(tmp_path, "mesh: chair.stl, up: -x, front: z, scale: '2'"))
    assert scene.things[0].shape.size == pytest.approx([0.9, 1.8, 0.96], abs=0.01)
    assert not scene.assumed


def test_collada_declares_its_unit_and_up_axis(tmp_path, furniture_mesh):
    text = saved(furniture_mesh("table"), tmp_path / "table.dae", scale=10).read_text()
    text = re.sub("<up_axis>.*</up_axis>", '<unit name="centimeter" meter="0.1"/><up_axis>Z_UP</up_axis>', text)
    (tmp_path / "table.dae").write_text(text)
    assert load_scene(tmp_path / "table.dae").things[0].shape.size[2] == pytest.approx(0.74, abs=0.002)


def test_collision_follows_a_sloping_open_seat_made_of_loose_triangles(tmp_path):
    x, y = np.meshgrid(np.linspace(-0.25, 0.25, 12), np.linspace(-0.25, 0.25, 12), indexing="ij")
    corners = np.arange(144).reshape(12, 12)[:-1, :-1].reshape(-1, 1, 1) + np.array([(0, 12, 13), (0, 13, 1)])
    seat = np.c_[x.ravel(), y.ravel(), 0.45 + 0.15 * x.ravel() + 0.4 * y.ravel() ** 2][corners.reshape(-1, 3)]
    back = trimesh.creation.box(bounds=[[-0.29, -0.25, 0], [-0.25, 0.25, 0.9]]).triangles
    trimesh.Trimesh(**trimesh.triangles.to_kwargs(np.r_[seat, back]), process=False).export(tmp_path / "a.stl")
    thing = load_scene(typed(tmp_path, "kind: chair, mesh: a.stl, up: +Z, front: +X, scale: 1")).things[0]
    points = np.random.default_rng(0).uniform(-0.18, 0.18, (200, 2))
    tops = ((boxes.distances(thing.solids, points + np.array([0.02, 0])) == 0) * boxes.tops(thing.solids)).max(1)
    assert np.abs(tops - (0.45 + 0.15 * points[:, 0] + 0.4 * points[:, 1] ** 2)).max() < 0.02
    assert seats(thing)


def test_an_obj_reads_the_same_with_a_bom_and_crlf(tmp_path, furniture_mesh):
    lines = saved(furniture_mesh("chair"), tmp_path / "chair.obj", "+Y", "+Z").read_text().splitlines()
    text = "\r\n".join(line for line in lines if line[:1] in ("v", "f"))
    (tmp_path / "CHAIR 2.OBJ").write_bytes(text.encode("utf-8-sig"))
    first, second = (load_scene(tmp_path / name).things[0] for name in ("chair.obj", "CHAIR 2.OBJ"))
    assert np.array_equal(first.solids, second.solids)


@pytest.mark.parametrize("suffix", [".obj", ".glb", ".stl", ".ply", ".dae"])
def test_a_damaged_mesh_is_refused_by_name(tmp_path, furniture_mesh, suffix):
    whole = saved(furniture_mesh("chair"), path := tmp_path / f"chair{suffix}").read_bytes()
    for content in (b"", whole[: len(whole) // 3], b"\x89PNG\r\n" + bytes(range(256)), b"just some words"):
        path.write_bytes(content)
        for name in (path, typed(tmp_path, f"mesh: {path.name}")):
            with pytest.raises(InputError, match=f"chair{suffix}.*(empty|cut short|not|does not begin)"):
                load_scene(name)


def test_an_obj_that_stops_among_its_faces_is_refused_but_needs_no_last_line_break(tmp_path, furniture_mesh):
    text = saved(furniture_mesh("chair"), path := tmp_path / "chair.obj").read_text().strip()
    path.write_text(text)
    assert load_scene(path).things
    path.write_text("\n".join(text.splitlines()[:-20]))
    with pytest.raises(InputError, match="cut short"):
        load_scene(path)


def test_a_ply_in_text_that_stops_among_its_faces_is_refused(tmp_path, furniture_mesh):
    lines = furniture_mesh("chair").export(file_type="ply", encoding="ascii").splitlines()
    (path := tmp_path / "chair.ply").write_bytes(b"\r\n".join(lines))
    assert load_scene(path).things[0].top == pytest.approx(0.9)
    path.write_bytes(b"\n".join([*lines[:-1], b""]))
    with pytest.raises(InputError, match="cut short"):
        load_scene(path)


@pytest.mark.parametrize("suffix", [".obj", ".glb", ".stl", ".ply", ".dae"])
def test_vertices_that_are_not_numbers_are_refused(tmp_path, suffix):
    corners = [(0, 0, 0), (1, 0, 0), (0, np.nan, 0), (0, 0, 1)]
    trimesh.Trimesh(corners, [(0, 1, 2), (0, 1, 3)], process=False).export(path := tmp_path / f"chair{suffix}")
    with pytest.raises(InputError, match="NaN"):
        load_scene(path)


def test_a_gltf_needs_its_bin_beside_it_and_a_changed_bin_is_noticed(tmp_path):
    corners = [(0, 0, 0), (1, 0, 0), (0, 0.7, 0), (0, 0, 0), (0, 0, 1), (0, 0.7, 0)]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"uri": "my%20table.bin", "byteLength": 72}],
    }
    (tmp_path / "table.gltf").write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"needs my table\.bin beside it"):
        load_scene(tmp_path / "table.gltf")
    for scale in (1, 1.5):
        (tmp_path / "my table.bin").write_bytes(struct.pack("<18f", *np.ravel(corners) * scale))
        assert load_scene(typed(tmp_path, "mesh: table.gltf, up: +Y")).things[0].top == pytest.approx(
            0.7 * scale, abs=0.05
        )
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/table.gltf").write_text(json.dumps(document).replace("my%20", "../my%20"))
    with pytest.raises(InputError, match="outside its own folder"):
        load_scene(tmp_path / "inner/table.gltf")


def test_a_scene_can_be_kept_within_a_folder(tmp_path, furniture_mesh):
    (inner := tmp_path / "inner").mkdir()
    saved(furniture_mesh("chair"), tmp_path / "chair.stl")
    assert load_scene(typed(inner, "mesh: ../chair.stl")).things  # and so it is cached
    (inner / "home.yaml").write_text("home: ../chair.stl")
    for name in ("flat.yaml", "home.yaml"):
        with pytest.raises(InputError, match="outside the workspace"):
            load_scene(inner / name, within=inner)
        assert load_scene(inner / name, within=tmp_path).things


def test_the_cache_spares_the_work_and_survives_damage(tmp_path, furniture_mesh, scene_cache, monkeypatch):
    first = load_scene(path := saved(furniture_mesh("sofa"), tmp_path / "sofa.stl"))
    with monkeypatch.context() as patch:
        patch.setattr(Mesh, "samples", None)
        assert load_scene(path).digest == first.digest
    for file in scene_cache.glob("scenes/*"):
        file.write_bytes(file.read_bytes()[:50])
    assert np.array_equal(load_scene(path).things[0].solids, first.things[0].solids)


def test_a_thinned_mesh_keeps_its_shape():
    ball = trimesh.creation.icosphere(5)
    thinned = Mesh(np.array(ball.vertices), np.array(ball.faces)).thinned(3000)
    assert 500 < len(thinned.faces) <= 3000
    assert np.linalg.norm(thinned.vertices, axis=1) == pytest.approx(1, abs=0.01)
    assert thinned.samples(0.05).areas.sum() == pytest.approx(4 * np.pi, rel=0.03)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("SofaC_01_001", "sofa"),
        ("chairDesk", "chair"),
        ("desk lamp", "lamp"),
        ("TVCabinet", "tv_stand"),
        ("Washbasin with cabinet", "sink"),
        ("DogBed", "dog_bed"),
        ("Walls", "wall"),
        ("Bed Room 2", None),
        ("Cube.012", None),
    ],
)
def test_a_name_suggests_a_kind(name, kind):
    assert kind_in(name) == kind


def test_real_furniture_is_measured_as_catalogued(tmp_path, data_folder):
    folder = data_folder("scenes") / "furniture"
    for file, height, axes in (
        ("scopia/armchair1.obj", 0.41, "up +Z, front -Y"),
        ("aws/aws_ChairA_01_visual.DAE", 0.41, "up +Z, front -X"),
        ("kenney/loungeSofa.glb", 0.46, "up +Y, front +Z"),
    ):
        scene = load_scene(typed(tmp_path, f"mesh: '{folder / file}'"))
        assert axes in scene.assumed[0]
        assert seat_height(scene.things[0]) == pytest.approx(height, abs=0.04)


@pytest.mark.parametrize(("name", "size"), [("door.ply", (0.9, 0.05, 2)), ("a.ply", (120, 20, 5))])
def test_a_door_or_a_ledge_by_itself_is_one_piece(tmp_path, name, size):
    blocks = [[0, 0, 0], np.multiply(size, [1, 1, 0.1])], [[0, 0, 0], np.multiply(size, [1, 0.05, 1])]
    trimesh.util.concatenate([trimesh.creation.box(bounds=b) for b in blocks]).export(tmp_path / name)
    assert len(load_scene(tmp_path / name).things) == 1


def test_a_tub_with_no_name_is_no_room(tmp_path):
    sides = [([0, 0, 0], [0.6, 0.4, 0.02]), ([0, 0, 0.1], [0.08, 0.4, 0.11])]
    sides += [([x, 0, 0], [x + 0.01, 0.4, 0.25]) for x in (0, 0.6)] + [
        ([0, y, 0], [0.6, y + 0.01, 0.25]) for y in (0, 0.4)
    ]
    trimesh.util.concatenate([trimesh.creation.box(bounds=side) for side in sides]).export(tmp_path / "a.stl")
    (tub,) = load_scene(tmp_path / "a.stl").things
    assert tub.top == pytest.approx(0.25, abs=0.01)
