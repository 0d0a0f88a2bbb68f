import re

import numpy as np
import pytest
import trimesh
from playact.controller import InputError, Situation, boxes, load_scene
from playact.controller.arrays import arc_length, bearing, resample, wrap
from playact.controller.scene.affordances import seats
from playact.controller.scene.berths import berths
from playact.controller.scene.furniture import KINDS
from playact.controller.scene.model import scene_model
from playact.controller.scene.routes import Floor
from playact.tools import Stage
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation


def chair_mesh(path, scale=1.0, turn=(0, 0, 0)):
    """0.46 m high at the seat and 0.9 m at the back. Before `turn` it is Z up, and faces +X."""
    corners = [([-0.22, -0.22, 0.42], [0.22, 0.22, 0.46]), ([-0.22, -0.22, 0.46], [-0.18, 0.22, 0.9])]
    corners += [([x, y, 0], [x + 0.04, y + 0.04, 0.42]) for x in (-0.22, 0.18) for y in (-0.22, 0.18)]
    mesh = trimesh.util.concatenate([trimesh.creation.box(bounds=bounds) for bounds in corners])
    mesh.vertices = Rotation.from_euler("zx", turn[:2], degrees=True).apply(np.array(mesh.vertices)) * scale + 7
    mesh.export(path)
    return str(path)


def test_the_apartment_has_its_things_and_all_can_be_used():
    things = Stage("apartment").describe_scene()["objects"]
    wanted = {
        "sofa",
        "armchair",
        "chair",
        "bed",
        "table",
        "shelf",
        "lamp",
        "wardrobe",
        "box",
        "toy",
        "vase",
        "cup",
        "phone",
        "book",
    }
    assert wanted <= {thing["kind"] for thing in things}
    assert len({thing["room"] for thing in things}) == 3
    for thing in things:
        assert {"walk", "reach"} <= set(thing["skills"]), thing
        assert ("sit" in thing["skills"]) == bool(KINDS[thing["kind"]].seat_height), thing
        assert ("carry" in thing["skills"]) == bool(thing["mass"]), thing


def test_seats_are_found_at_any_size_and_facing(room):
    rng = np.random.default_rng(0)
    for kind in ["chair", "armchair", "sofa"] * 8:
        height, facing = rng.uniform(0.3, 0.6), rng.uniform(0, 360)
        size = np.multiply(KINDS[kind].size, rng.uniform(0.9, 1.2, 3)) + np.array([0, 0, height - 0.4])
        thing = room(
            {"kind": kind, "at": [4, 4], "facing": facing, "size": size.tolist(), "seat_height": height}
        ).things[0]
        assert seats(thing)
        for seat in seats(thing):
            assert seat.point[2] == pytest.approx(height, abs=0.005)
            assert seat.narrow or abs(wrap(seat.facing - np.radians(facing))) < 1e-6
            assert seat.narrow or boxes.distances(thing.solids, seat.stand_at[None, :2]).min() > 0.08


def test_a_bed_is_entered_from_either_side_with_the_head_at_the_pillow(room):
    bed = room({"kind": "bed", "at": [4, 3], "facing": 90}).things[0]
    assert {round(np.cos(berth.seat.facing)) for berth in berths(bed)} == {-1, 1}
    for berth in berths(bed):
        assert np.sin(berth.seat.facing + (1 - 2 * berth.feet_side) * np.pi / 2) == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "scale", "turn"),
    [
        ("a.obj", 100, (-90, -90)),
        ("a.glb", 1, (90, -90)),
        ("a.stl", 1000, (180, 0)),
        ("a.ply", 1, (0, 0)),
        ("b.obj", 0.37, (0, -90)),
    ],
)
def test_a_mesh_is_stood_up_scaled_and_turned_by_itself(room, tmp_path, name, scale, turn):
    thing = room(
        {"kind": "chair", "mesh": chair_mesh(tmp_path / name, scale, turn), "at": [4, 4], "facing": 200}
    ).things[0]
    assert seats(thing)[0].point[2] == pytest.approx(0.44 if scale == 0.37 else 0.46, abs=0.015)  # or the usual
    assert seats(thing)[0].facing == pytest.approx(np.radians(200))
    assert boxes.distances(thing.solids, np.array([[4, 4, 0.2]])).min() > 0.15  # open underneath, unlike its hull


def test_a_mesh_is_sat_on_and_its_take_stands_alone(room, perform, tmp_path):
    mine = {"name": "my <chair>", "kind": "chair", "mesh": chair_mesh(tmp_path / "a.stl"), "at": [4, 4], "facing": 200}
    take = perform([{"skill": "sit", "object": "chair"}], room(mine))
    assert take.touching("pelvis", "my <chair>")[-60:].all()
    (tmp_path / "a.stl").unlink()
    again = load_scene(take.folder / "scene.yaml").things[0]
    assert again.name == "my <chair>" and seats(again)[0].point[2] == pytest.approx(0.46, abs=0.01)


def test_real_chairs_and_sofas_are_sat_on(room, perform, data_folder):
    folder = data_folder("scenes") / "furniture"
    chair = {"name": "chair", "mesh": str(folder / "blendswap_cc0/chair2.obj"), "at": [4.5, 1.5], "facing": 180}
    sofa = {"name": "sofa", "mesh": str(folder / "blendswap_cc0/sofa2.obj"), "at": [3, 5.4], "facing": 270}
    take = perform([{"skill": "sit", "object": name} for name in ("chair", "sofa")], room(chair, sofa))
    for row in take.asked:
        assert take.position("pelvis")[take.frame(row), 2] == pytest.approx(0.54, abs=0.03)


def test_a_name_is_found_however_its_accents_are_stored(room):
    scene = room({"name": "cafe\u0301", "kind": "table", "at": [4, 4]}, {"kind": "cup", "on": "Caf\u00e9"})
    assert [thing.kind for thing in scene.find("caf\u00e9")] == ["table"]


def test_things_rest_on_one_another_without_overlapping(room, perform):
    small = [{"kind": kind, "on": "table"} for kind in ("cup", "cup", "book", "vase")]
    take = perform([{"skill": "idle", "seconds": 1}], room(*small, {"kind": "table", "at": [4, 4], "facing": 30}))
    for name in ("cup_1", "cup_2", "book", "vase"):
        assert np.ptp(take.position(name), axis=0).max() < 0.002
        assert next(take.states()).body(name).xpos[2] == pytest.approx(KINDS["table"].size[2], abs=0.002)


@pytest.mark.parametrize(
    ("objects", "message"),
    [
        ("{kind: sofaa, at: [3, 3]}", 'object 1: unknown kind "sofaa". Did you mean "sofa"?'),
        ("{kind: sofa, at: [3, 3], facng: 0}", 'Did you mean "facing"?'),
        ("{kind: sofa}", "say where it is"),
        ("{kind: cup, on: tabel}, {name: table, at: [3, 3]}", 'Did you mean "table"?'),
        ("{name: box, on: box}", "stand on itself"),
        ("{name: sofa, at: [3, 3]}, {name: Sofa, at: [3, 4]}", "object 2: the name"),
        ("{name: pelvis, kind: box, at: [3, 3]}", "already taken"),
        ("{kind: sofa, at: [1, 1]}", "start: [1.0, 1.0] is inside sofa"),
        ("{kind: cup, at: [3, 3], elevation: 1}", "would fall"),
        ("{kind: sofa, at: [3, 3], size: [200, 90, 80]}", "metres"),
        ("{kind: sofa, at: [300, 300]}", "metres"),
        ("{kind: chair, at: [3, 3], mesh: gone.obj}", "there is no mesh file"),
        ("{kind: chair, at: [3, 3], mesh: junk.glb}", "can't read junk.glb"),
        ("{kind: chair, at: [3, 3], mesh: junk.obj}", "junk.obj"),
    ],
)
def test_a_mistake_in_a_scene_is_named(tmp_path, objects, message):
    for name in ("junk.glb", "junk.obj"):
        (tmp_path / name).write_text("not a mesh")
    (tmp_path / "flat.yaml").write_text(f"room: [6, 5]\nstart: {{at: [1, 1]}}\nobjects: [{objects}]\n")
    with pytest.raises(InputError, match=f"flat.yaml.*{re.escape(message)}"):
        load_scene(tmp_path / "flat.yaml")


def test_routes_keep_clear_and_bend_gently():
    rng, found = np.random.default_rng(0), 0
    for _ in range(25):
        solids = np.c_[
            rng.uniform(1.5, 6.5, (7, 2)),
            np.full(7, 0.5),
            rng.uniform(0.02, 0.6, (7, 2)),
            np.full(7, 0.5),
            rng.uniform(0, 3, 7),
        ]
        route = Floor(solids, np.array([[0, 0], [8, 8]])).ways_from(np.array([0.7, 0.7])).route(np.array([7.3, 7.3]))
        if route is not None:
            found += 1
            assert boxes.distances(solids, resample(route, 0.02)).min() > 0.24
            assert np.abs(wrap(np.diff(bearing(np.diff(resample(route, 0.1), axis=0))))).max() < 0.5
    assert found > 20


def test_a_route_to_another_room_goes_through_the_door():
    situation = Situation.opening(load_scene("apartment"))
    route = situation.survey.ways_from(situation.stance[:2]).route(np.array([6.6, 4.0]))
    assert np.linalg.norm(route - [5.6, 2.85], axis=1).min() < 0.15
    assert arc_length(route)[-1] < 8


def test_the_search_for_ways_agrees_with_scipy():
    solids = np.c_[np.random.default_rng(1).uniform(1.2, 3.5, (5, 2)), np.tile([0.5, 0.1, 0.3, 0.5, 0.4], (5, 1))]
    floor = Floor(solids, np.array([[0, 0], [4, 4]]))
    ways, cells = floor.ways_from(np.array([0.6, 0.6])), np.flatnonzero(floor.free)
    tolls = 1 + 5 * (np.maximum(0.48 - floor.clearance.ravel()[cells], 0) / 0.27) ** 2
    here, there = KDTree(floor.points[cells]).query_pairs(0.115, output_type="ndarray").T
    lengths = np.linalg.norm(floor.points[cells[here]] - floor.points[cells[there]], axis=1)
    move = ~np.isclose(lengths, 0.1)  # to a neighbour, or as a knight does
    graph = coo_matrix(
        ((lengths * (tolls[here] + tolls[there]) / 2)[move], (here[move], there[move])), (len(cells),) * 2
    )
    assert ways.costs[cells] == pytest.approx(dijkstra(graph, False, ways.costs[cells].argmin()))


def test_what_sleeps_in_a_big_scene_wakes_when_used_and_replays_exactly(room, tmp_path, replay):
    cups = [{"kind": "cup", "at": [9 + 0.3 * i, 9 + 0.3 * j]} for i in range(4) for j in range(4)]
    near = {"kind": "book", "at": [1.3, 0.7]}  # within reach of the start, so it is awake
    scene = room(*cups, near, {"kind": "box", "at": [5, 1]}, {"kind": "table", "at": [8, 3]}, room=[11, 11])
    stage = Stage(scene)
    stage.perform([{"skill": "carry", "object": "box", "to": [5, 4]}])
    stage.rewind(1)  # the box is asleep again
    assert (
        stage.perform([{"skill": "carry", "object": "box", "to": "table"}, {"skill": "walk", "to": [2, 6]}])["status"]
        == "done"
    )
    stage.save_take(tmp_path / "take", preview=False)
    take = replay(tmp_path / "take")
    assert take.position("box")[-1, 2] == pytest.approx(0.74 + 0.12, abs=0.01)
    assert not np.ptp(take.position("cup_1"), axis=0).any()


def test_planning_believes_a_declared_mass_and_physics_does_not(room):
    scene = room({"kind": "cup", "at": [4, 4], "mass": 60, "declared_mass": 0.2})
    assert scene.things[0].mass == 0.2 and not scene.things[0].grippable
    assert scene_model(scene).simulated.body("cup").mass == pytest.approx(60)


def test_a_typed_scene_reads_the_same_however_it_was_saved(tmp_path):
    text = "room: [6, 5]\nobjects:\n  - {name: Café chair, kind: chair, at: [3, 4], facing: 90}\n"
    text += "  - {kind: fridge, size: [0.6, 0.6, 1.8], at: [5, 1]}\n"
    shouted = text.replace("room:", "ROOM:").replace("kind: chair", "Kind: Chair").replace("[3, 4]", "['3', \"4.0\"]")
    variants = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"), shouted.encode()]
    digests = set()
    for number, content in enumerate(variants):
        (path := tmp_path / f"{number}.YAML").write_bytes(content)
        digests.add(load_scene(path).digest)
    assert len(digests) == 1


@pytest.mark.parametrize(
    ("text", "message"), [('{"room": [4, 4], "room": [5, 5]}', '"room" is given twice'), ("\r\n", "the file is empty")]
)
def test_a_mistake_in_json_is_named(tmp_path, text, message):
    (tmp_path / "flat.json").write_text(text)
    with pytest.raises(InputError, match=f"flat.json: {message}"):
        load_scene(tmp_path / "flat.json")
