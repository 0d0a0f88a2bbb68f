import gzip
import json
import sys
import zipfile

import numpy as np
import pytest
from playact.controller import InputError, Situation, boxes, load_scene
from playact.controller.arrays import wrap
from playact.controller.scene import sources
from playact.controller.scene.affordances import seat_height

HOME = """<?xml version='1.0'?>
<home version='5500' selectedLevel='l0' wallHeight='250'>
  <level id='l0' name='Ground floor' elevation='0'/><level id='l1' name='Attic #2' elevation='262'/>
  <pieceOfFurniture id='s1' level='l0' name='Canapé &lt;A&amp;B&gt;' catalogId='x#sofa' model='0' x='200' y='55'
      width='215' depth='86' height='86'/>
  <furnitureGroup level='l0' name='Set' x='0' y='0' width='1' depth='1' height='1'>
    <pieceOfFurniture level='l0' name='Sofa' model='0' x='740' y='200' angle='1.5707964'
        width='180' depth='86' height='86'/>
  </furnitureGroup>
  <pieceOfFurniture level='l0' name='Table' model='gone.obj' x='100' y='340' width='100' depth='60' height='74'/>
  <pieceOfFurniture level='l0' name='Mug' x='100' y='325' elevation='76' width='8' depth='8' height='10'/>
  <pieceOfFurniture level='l0' name='Mug' x='200' y='385' elevation='150' width='8' depth='8' height='10'/>
  <pieceOfFurniture level='l0' name='Carpet' x='550' y='200' width='200' depth='200' height='5'/>
  <pieceOfFurniture level='l0' name='Box' x='400' y='200' elevation='240' width='800' depth='400' height='5'/>
  <pieceOfFurniture level='l0' name='Piano' visible='false' x='300' y='200' width='100' depth='60' height='74'/>
  <pieceOfFurniture level='l1' name='Bed' x='200' y='200' width='150' depth='200' height='90'/>
  <doorOrWindow level='l0' name='Door' x='400' y='200' angle='1.5707964' width='90' depth='14' height='208'/>
  <doorOrWindow level='l0' name='Window' x='600' y='0' elevation='100' width='90' depth='14' height='100'/>
  <wall level='l0' xStart='0' yStart='0' xEnd='800' yEnd='0' thickness='10'/>
  <wall level='l0' xStart='800' yStart='0' xEnd='800' yEnd='400' thickness='10'/>
  <wall level='l0' xStart='800' yStart='400' xEnd='0' yEnd='400' thickness='10'/>
  <wall level='l0' xStart='0' yStart='400' xEnd='0' yEnd='0' thickness='10' arcExtent='1.5707964'/>
  <wall level='l0' xStart='400' yStart='0' xEnd='400' yEnd='400' thickness='10'/>
  <room level='l0' name='Study #1'>
    <point x='405' y='5'/><point x='795' y='5'/><point x='795' y='395'/><point x='405' y='395'/></room>
  <room level='l1'><point x='0' y='0'/><point x='500' y='0'/><point x='500' y='400'/><point x='0' y='400'/></room>
</home>"""


@pytest.fixture
def sh3d(tmp_path, furniture_mesh, y_up):
    def write(xml=HOME, name="my home.sh3d"):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("Home.xml", xml)
            archive.writestr("0", y_up(furniture_mesh("sofa")).apply_scale(7).export(file_type="obj"))
        return tmp_path / name

    return write


def faces(thing, degrees):
    return abs(wrap(thing.place[2] - np.radians(degrees))) < 0.01


def test_sweet_home_3d(sh3d):
    scene = load_scene(sh3d())
    (first,), (second,) = scene.find("the sofa in the living room"), scene.find("study sofa")
    assert (first.name, first.id, scene.find("s1")) == ("canapé", "s1", [first])
    assert set(scene.find("sofa")) == {first, second}
    assert first.place[:2] == pytest.approx([2, -0.55]) and faces(first, 270) and faces(second, 180)
    assert second.shape.size == pytest.approx([1.8, 0.86, 0.86], abs=0.01)
    assert seat_height(first) == pytest.approx(0.42, abs=0.01)
    assert scene.from_source @ [200, 55, 0, 1] == pytest.approx([2, -0.55, 0, 1])
    on_table, on_wall = scene.find("mug")
    assert on_table.mass and on_table.elevation == pytest.approx(0.74) and not on_wall.mass
    assert {thing.kind for thing in scene.things} == {"sofa", "table", "cup", "rug", "window"}
    assert any("gone.obj" in note for note in scene.assumed)
    bulge = 2 * np.sqrt(2) - 2  # of a quarter circle on a chord of 4 m
    assert boxes.distances(scene.walls, np.array([[-bulge, -2]])).min() == 0
    ways = Situation.opening(scene).survey.ways_from(np.array([2.0, -2.0]))
    assert np.linalg.norm(ways.route(np.array([5.5, -2.5])) - [4, -2], axis=1).min() < 0.15  # to the middle of the rug


def test_a_level_is_chosen_by_name(sh3d):
    path = sh3d(name="no #1.sh3d")
    attic = load_scene(f"{path}#attic #2")
    assert [(thing.name, thing.elevation) for thing in attic.things] == [("bed", 0)]
    assert attic.room_of(attic.start) == "bedroom"
    assert np.isinf(Situation.opening(attic).survey.ways_from(attic.start[:2]).cost(np.array([5.6, -2])))
    with pytest.raises(InputError, match=r'unknown level "Cellar".*Ground floor, Attic #2'):
        load_scene(f"{path}#Cellar")


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (HOME[:700], "cut short"),
        ("<svg/>", "not a Sweet Home 3D file"),
        ("<home/>", "no walls, rooms or furniture"),
        (HOME.replace("model='0'", "model='../secret.obj'"), "outside its own folder"),
        (HOME.replace("model='0'", "model='file:/secret.obj'"), "outside its own folder"),
        (HOME.replace("<home", "<!DOCTYPE home [<!ENTITY a 'b'>]><home"), "entities"),
        (HOME.replace("x='200' y='55'", "x='NaN' y='55'"), "not a number"),
        (HOME.replace("x='200' y='55'", "y='55'"), "Canapé.*'x' is missing"),
        (HOME.replace("xEnd='800' yEnd='0'", "xEnd='far' yEnd='0'"), "wall.*far"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_sweet_home_file_is_explained(sh3d, tmp_path, xml, message):
    (tmp_path / "my home.xml").write_text(xml, "utf-8")
    for path in (sh3d(xml), tmp_path / "my home.xml"):
        with pytest.raises(InputError, match=f"my home.*{message}"):
            load_scene(path)


def test_a_bad_archive_is_explained(sh3d, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        load_scene(path := sh3d(HOME + " " * 2_000_000))
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(InputError, match="not a zip archive, or it is cut short"):
        load_scene(path)


def test_a_take_in_a_home_is_honest_and_its_scene_is_rebuilt_exactly(sh3d, perform):
    scene = load_scene(path := sh3d())
    take = perform([{"skill": "carry", "object": "mug_1"}, {"skill": "sit", "object": "sofa in the study"}], scene)
    assert take.report["status"] == "completed" and take.position("pelvis")[-1, 0] > 6.5
    path.unlink()
    again = load_scene(take.folder / "scene.yaml")
    assert again.files() == scene.files() and again.digest == scene.digest
    assert all(np.array_equal(a.solids, b.solids) and a.mass == b.mass for a, b in zip(again.things, scene.things))
    assert np.array_equal(again.walls, scene.walls) and np.array_equal(again.from_source, scene.from_source)


def test_a_scene_file_adds_to_a_home(sh3d, tmp_path):
    sh3d()
    text = "home: 'my home.sh3d#Attic #2'\nstart: {at: [%s, -2]}\nobjects: [{kind: book, on: bed}]"
    (path := tmp_path / "mine.yaml").write_text(text % 4)
    scene = load_scene(path)
    assert [thing.name for thing in scene.things] == ["book", "bed"] and scene.start[0] == 4
    for x, message in ((2, "inside bed"), (7, "outside every room")):
        path.write_text(text % x)
        with pytest.raises(InputError, match=message):
            load_scene(path)


def point(x, z, y=0):
    return {"x": x, "y": y, "z": z}


def house(sofa_x=2.0):
    def wall(name, a, b, **more):
        return {"id": name, "polygon": [point(*a), point(*b), point(*a, 3), point(*b, 3)], **more}

    def thing(asset, x, z, y, yaw=0, children=()):
        return {
            "id": f"1|{asset}",
            "assetId": asset,
            "position": point(x, z, y),
            "rotation": point(0, 0, yaw),
            "children": children,
        }

    return {
        "rooms": [
            {"roomType": name, "floorPolygon": [point(x, 0), point(x + 4, 0), point(x + 4, 4), point(x, 4)]}
            for name, x in (("LivingRoom", 0), ("Kitchen", 4))
        ],
        "walls": [wall("a", (4, 4), (4, 0)), wall("b", (4, 0), (4, 4)), wall("c", (0, 2), (4, 2), empty=True)],
        "doors": [{"wall0": "a", "holePolygon": [point(0.5, 0), point(1.5, 0, 2)]}],
        "objects": [
            thing("Sofa_1", sofa_x, 3.5, 0.45, 180, [thing("Book_1", sofa_x - 0.6, 3.35, 0.6)]),
            thing("Countertop_L_8x8", 6.8, 1.2, 0.47),
        ],
    }


@pytest.fixture
def procthor(tmp_path):
    sizes = {
        "Sofa_1": ("Sofa", 2, 0.9, 0.9),
        "Book_1": ("Book", 0.15, 0.2, 0.04),
        "Countertop_L_8x8": ("CounterTop", 2.4, 2.4, 0.94),
    }
    database = {
        kind: [{"assetId": a, "objectType": kind, "boundingBox": point(*size)}] for a, (kind, *size) in sizes.items()
    }
    (tmp_path / "asset-database.json").write_text(json.dumps(database))
    (tmp_path / "house.json").write_text(json.dumps(house()), "utf-8-sig")
    (tmp_path / "train.jsonl.gz").write_bytes(
        gzip.compress("\n".join(json.dumps(house(x)) for x in (1.5, 2.5)).encode())
    )
    return tmp_path


def test_procthor(procthor):
    scene = load_scene(procthor / "house.json")
    (sofa,), (book,) = scene.find("sofa in the living room"), scene.find("1|Book_1")
    assert sofa.place[:2] == pytest.approx([2, 3.5]) and faces(sofa, 270)
    assert sofa.shape.size == pytest.approx([2, 0.9, 0.9])
    assert book.mass and book.elevation == pytest.approx(seat_height(sofa))
    open_, shut = np.array([(4, 3), (2, 2), (6.2, 1.8)]), np.array([(4, 1), (7.8, 2), (6, 0.2)])
    solids = Situation.opening(scene).survey.solids
    assert boxes.distances(solids, open_).min() > 0.4 and not boxes.distances(solids, shut).min(1).any()
    assert load_scene(f"{procthor}/train.jsonl.gz#1").find("sofa")[0].place[0] == 2.5


def test_procthor_s_mistakes_and_its_package(procthor, monkeypatch):
    with pytest.raises(InputError, match="no house #17: it holds 2"):
        load_scene(f"{procthor}/train.jsonl.gz#17")
    (procthor / "short.jsonl.gz").write_bytes((procthor / "train.jsonl.gz").read_bytes()[:80])
    (procthor / "short.json").write_bytes((procthor / "house.json").read_bytes()[:300])
    for name in ("short.jsonl.gz", "short.json"):
        with pytest.raises(InputError, match="cut short"):
            load_scene(procthor / name)
    (package := procthor / "site/procthor/databases").mkdir(parents=True)
    (procthor / "asset-database.json").rename(package / "asset-database.json")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "procthor", None)
        with pytest.raises(InputError, match=r"no asset-database\.json beside it.*pip install"):
            load_scene(procthor / "house.json")
    monkeypatch.syspath_prepend(procthor / "site")
    assert load_scene(procthor / "house.json").find("sofa")


def test_3d_front(tmp_path, furniture_mesh, y_up):
    def sheet(kind, *corners):
        return {"uid": kind, "type": kind, "xyz": np.ravel(corners).tolist(), "faces": [0, 1, 2, 0, 2, 3]}

    def child(ref, pos=(0, 0, 0), rot=(0, 0, 0, 1), scale=(1, 1, 1)):
        return {"ref": ref, "pos": pos, "rot": rot, "scale": scale, "instanceid": f"furniture/{ref}"}

    meshes = [
        sheet("Floor", (0, 0, 0), (5, 0, 0), (5, 0, 4), (0, 0, 4)),
        sheet("Ceiling", (0, 2.6, 0), (5, 2.6, 0), (5, 2.6, 4), (0, 2.6, 4)),
        sheet("WallInner", (0, 0, 0), (0, 0, 3), (0, 2.6, 3), (0, 2.6, 0)),
        sheet("Door", (0, 0, 3), (0, 0, 4), (0, 2, 4), (0, 2, 3)),
    ]
    quarter = (0, np.sqrt(0.5), 0, np.sqrt(0.5))
    children = [
        *(child(m["uid"]) for m in meshes),
        child("7", (0.5, 0, 1.5), quarter, (0.9, 1, 1)),
        child("8"),
        child("9"),
    ]
    document = {
        "furniture": [{"uid": "7", "jid": "abc", "valid": True}, {"uid": "8", "jid": "none"}],
        "mesh": meshes,
        "scene": {"room": [{"type": "LivingDiningRoom", "instanceid": "r", "children": children}]},
    }
    (tmp_path / "3D-FRONT").mkdir()
    (path := tmp_path / "3D-FRONT/house.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"no abc/raw_model\.obj in a 3D-FUTURE folder"):
        load_scene(path)
    (future := tmp_path / "3D-FUTURE-model/abc").mkdir(parents=True)
    y_up(furniture_mesh("sofa")).export(future / "raw_model.obj")
    (future.parent / "model_info.json").write_text(
        '[{"model_id": "abc", "category": "Three-seat / Multi-seat Sofa", "super-category": "Sofa"}]'
    )
    scene = load_scene(path)
    (sofa,) = scene.things
    assert (sofa.kind, sofa.id, scene.room_of(sofa.place)) == ("sofa", "furniture/7", "living dining room")
    assert sofa.place[:2] == pytest.approx([0.5, -1.5], abs=1e-3) and faces(sofa, 0)
    assert sofa.shape.size[0] == pytest.approx(0.9 * 2.15, abs=0.01)
    assert boxes.distances(scene.walls, np.array([(0, -1.5), (0, -3.5)])).min(1) == pytest.approx([0, 0.5], abs=0.05)


def test_a_gazebo_door_by_itself_is_kept(tmp_path):
    box = "<collision><pose>0 0 1 0 0 0</pose><geometry><box><size>0.9 0.05 2</size></box></geometry></collision>"
    (tmp_path / "model.sdf").write_text(f"<sdf><model name='Door'><link>{box}</link></model></sdf>")
    assert load_scene(tmp_path / "model.sdf").find("door")[0].top == pytest.approx(2)


def test_gazebo(tmp_path, furniture_mesh):
    (model := tmp_path / "models/seat").mkdir(parents=True)
    furniture_mesh("chair").apply_scale(1000).export(model / "seat.stl")
    mesh = "<mesh><uri>model://seat/seat.stl</uri><scale>.001 .001 .001</scale></mesh>"
    link = "<link><collision><geometry>{}</geometry></collision></link>"
    (model / "model.sdf").write_text(f"<sdf><model name='seat'>{link.format(mesh)}</model></sdf>")
    world = f"""<sdf><world><include><uri>model://sun</uri></include>
        <include><name>my_chair</name><uri>model://seat</uri><pose>2 1 0 0 0 1.5708</pose></include>
        <model name='crate'><pose>0 0 .15 0 0 0</pose>{link.format("<box><size>.3 .3 .3</size></box>")}</model>
        </world></sdf>"""
    (path := tmp_path / "flat.world").write_text(world)
    crate, chair = load_scene(path).things
    assert chair.name == "my_chair" and chair.place[:2] == pytest.approx([2, 1], abs=1e-3) and faces(chair, 90)
    assert crate.mass and crate.top == pytest.approx(0.3)
    (model / "model.sdf").write_text("<sdf><model><include><uri>model://seat</uri></include></model></sdf>")
    with pytest.raises(InputError, match="include themselves"):
        load_scene(path)
    path.write_text(world.replace("model://seat", "model://../../seat"))
    with pytest.raises(InputError, match="outside its own folder"):
        load_scene(path)


@pytest.mark.parametrize(
    "file",
    [
        "sweethome3d/Studio.xml",
        "procthor/house_05_3rooms.json",
        "glb/magic_room.glb",
        "aws_small_house/small_house.world",
    ],
)
def test_real_homes_can_be_sat_in(file, data_folder, perform):
    take = perform([{"skill": "sit", "seconds": 1}], load_scene(data_folder("scenes") / "layouts" / file))
    assert take.report["status"] == "completed" and 0.35 < take.position("pelvis")[-1, 2] < 0.8
