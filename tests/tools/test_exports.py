import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import mujoco
import numpy as np
import pytest
import trimesh
from imageio_ffmpeg import read_frames
from PIL import Image
from playact.tools import InputError, Stage, export
from playact.tools.exports import bvh
from playact.tools.exports.film import Film
from playact.tools.exports.recording import Recording
from scipy.spatial.transform import Rotation

HERE = Path(__file__).parent
PARTS = {"Arm": "arm", "ForeArm": "forearm", "Hand": "hand", "UpLeg": "thigh", "Leg": "shin", "Foot": "foot"}
BODIES = {"Hips": "pelvis", "Spine": "actor_chest", "Neck": "actor_head"} | {
    side + joint: f"actor_{side.lower()}_{part}" for side in ("Left", "Right") for joint, part in PARTS.items()
}
SCENE = """
rooms: [{name: hall, from: [0, 0], to: [3, 4]}, {name: den, from: [3, 0], to: [7, 4]}]
doors: [{at: [3, 2], width: 1.2}]
start: {at: [1, 2], facing: 0}
objects:
  - {name: box, kind: box, at: [1.8, 0.8]}
  - {name: table, kind: table, at: [5, 0.6], facing: 90}
  - {name: sofa, kind: sofa, at: [5, 3.45], facing: 270}
  - {name: wardrobe, kind: wardrobe, at: [6.6, 1.9], facing: 180}
  - {name: picture, like: box, fixed: true, at: [3.07, 0.7], facing: 0, size: [1, 0.04, 0.8], elevation: 1}
  - {name: pendant, like: box, fixed: true, at: [4, 1.6], size: [0.8, 0.8, 0.6], elevation: 1.9}
  - {name: toy, kind: toy, at: [0.5, 3.5]}
"""


def performed(folder, keyframes):
    (folder / "scene.yaml").write_text(SCENE)
    stage = Stage(folder / "scene.yaml")
    assert stage.perform(keyframes)["status"] == "done"
    stage.save_take(folder / "take", preview=False)
    return folder / "take"


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    sit = {"skill": "sit", "object": "sofa", "style": "sad", "caption": "très <b>las</b>"}
    return performed(tmp_path_factory.mktemp("long"), [{"skill": "carry", "object": "box", "to": "table"}, sit])


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    return performed(tmp_path_factory.mktemp("short"), [{"skill": "idle", "seconds": 1, "caption": "waits"}])


def simulated(take, names=None):
    """Where these bodies are in each frame, by MuJoCo alone."""
    model = mujoco.MjModel.from_xml_path(str(take / "model.xml"))
    data, places = mujoco.MjData(model), []
    for data.qpos in np.load(take / "motion.npz")["qpos"]:
        mujoco.mj_kinematics(model, data)
        places.append([data.body(name).xpos.copy() for name in names or BODIES.values()])
    return np.array(places)


def posed(parents, offsets, root, turns):
    """Forward kinematics, with a rotation over time for each joint."""
    places, world = [root], [turns[0]]
    for parent, offset, turn in zip(parents[1:], offsets[1:], turns[1:]):
        places.append(places[parent] + world[parent].apply(offset))
        world.append(world[parent] * turn)
    return np.stack(places, 1)


def read_bvh(path):
    head, motion = path.read_text().split("MOTION\n")
    names, parents, offsets, stack = [], [], [], [-1]
    for word, *rest in map(str.split, head.splitlines()):
        if word in ("ROOT", "JOINT"):
            names.append(rest[0]), parents.append(stack[-1]), stack.append(len(names) - 1)
        elif word == "End":
            stack.append(None)
        elif word == "OFFSET" and stack[-1] is not None:
            offsets.append(np.array(rest, float))
        elif word == "}":
            stack.pop()
    count, step, *rows = motion.splitlines()
    channels = np.loadtxt(rows).reshape(int(count.split()[1]), -1, 3)
    turns = [Rotation.from_euler("ZYX", angles, degrees=True) for angles in channels.swapaxes(0, 1)[1:]]
    x, y, z = posed(parents, offsets, channels[:, 0], turns)[:, [names.index(name) for name in BODIES]].T
    return np.array([x, -z, y]).T, float(step.split()[2]), channels


def test_bvh_holds_the_simulated_joints_at_any_rate(take, tmp_path):
    truth, (joints, step, _) = simulated(take), read_bvh(export(take, out=tmp_path / "a.BVH"))
    assert step == pytest.approx(1 / 30) and np.abs(joints - truth).max() < 1e-4
    joints, step, _ = read_bvh(export(take, "bvh", tmp_path / "b.bvh", fps=120))
    assert step == pytest.approx(1 / 120) and np.abs(joints[::4] - truth).max() < 1e-4
    assert np.abs(joints[2::4] - (truth[1:] + truth[:-1]) / 2).max() < 0.01
    joints, *_ = read_bvh(export(take, "bvh", tmp_path / "c.bvh", fps=24))
    assert np.abs(joints[::4] - truth[::5]).max() < 1e-4


def test_euler_curves_have_no_jumps_as_the_character_turns_round():
    rng = np.random.default_rng(0)
    yaw = np.cumsum(rng.uniform(0, 0.05, 2000))
    turns = Rotation.from_rotvec(np.outer(yaw, [0, 1, 0])) * Rotation.from_rotvec([0.3, 0, 0])
    angles = bvh.euler_angles(turns)
    assert np.abs(np.diff(angles, axis=0)).max() < 0.06
    assert (Rotation.from_euler("ZYX", angles) * turns.inv()).magnitude().max() < 1e-6


def test_npz_holds_joints_contacts_objects_and_labels(take, tmp_path):
    arrays, truth = dict(np.load(export(take, "npz", tmp_path / "a.npz"))), simulated(take)
    joints, things = list(arrays["joint_names"]), list(arrays["contact_names"])
    assert np.abs(arrays["joint_positions"][:, [joints.index(name) for name in BODIES]] - truth).max() < 1e-5
    turns = [Rotation.from_quat(q, scalar_first=True) for q in arrays["local_rotations"].swapaxes(0, 1)]
    again = posed(arrays["parents"], arrays["rest_offsets"], arrays["joint_positions"][:, 0], turns)
    assert np.abs(again - arrays["joint_positions"]).max() < 1e-5
    assert list(arrays["object_names"]) == ["box", "toy"] and "sofa" in arrays["furniture_names"]
    assert np.abs(arrays["object_positions"] - simulated(take, ["box", "toy"])).max() < 2e-3
    feet, carried = [joints.index("LeftFoot"), joints.index("RightFoot")], arrays["object_positions"][:, 0, 2] > 0.8
    steps = arrays["contacts"][arrays["skill"] == "walk"][:, feet]
    assert steps.any(1).mean() > 0.95 and steps.all(1).mean() < 0.9
    assert arrays["touching"][carried, joints.index("LeftHand"), things.index("box")].mean() > 0.9
    assert list(arrays["touching"][[0, -1], 0, things.index("sofa")]) == [False, True]
    last = [arrays[key][-1] for key in ("skill", "phase", "object", "room", "style", "caption")]
    assert last == ["sit", "hold", "sofa", "den", "sad", "très <b>las</b>"] and arrays["room"][0] == "hall"
    for index, row in enumerate(json.loads((take / "report.json").read_text("utf-8"))["keyframes"]):
        if row["end"] > row["start"]:
            assert np.argmax(arrays["keyframe"] == index) == round(row["start"] * 30)
    bare = np.load(export(take, "npz", tmp_path / "b.npz", scene=False, fps=10))
    assert list(bare["object_names"]) == ["box"] and list(bare["skill"]) == list(arrays["skill"][::3])


def test_labels_follow_the_reports_phases(short, tmp_path):
    report = json.loads((shutil.copytree(short, tmp_path / "take") / "report.json").read_text("utf-8"))
    report["keyframes"][0] |= {"phases": {"act": 0, "hold": 0.5}, "caption_followed": True}
    (tmp_path / "take" / "report.json").write_text(json.dumps(report))
    arrays = np.load(export(tmp_path / "take", "npz"))
    assert list(arrays["phase"][14:16]) == ["act", "hold"] and arrays["caption_followed"].all()


def test_amass_poses_drive_a_skeleton_of_smpls_shape(take, tmp_path):
    arrays, truth = (
        np.load(export(take, "amass", tmp_path / "a.npz")),
        dict(zip(BODIES, simulated(take).swapaxes(0, 1))),
    )
    assert arrays["poses"].shape == (len(arrays["trans"]), 156) and arrays["mocap_framerate"] == 30
    # Roughly SMPL's bones, in its order. It rests with Y up, facing +Z, with its arms along X.
    parents = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19]
    x = [0, 7, -7, 0, 3, -3, 0, 0, 0, 0, 2, -2, 0, 8, -8, 0, 9, -9, 26, -26, 25, -25]
    y = [0, -9, -9, 11, -38, -38, 13, -40, -40, 5, -6, -6, 21, 12, 12, 7, 3, 3, 0, 0, 0, 0]
    offsets = np.c_[x, y, np.isin(range(22), (10, 11)) * 12] / 100
    turns = [Rotation.from_rotvec(turn) for turn in arrays["poses"][:, :66].reshape(-1, 22, 3).swapaxes(0, 1)]
    joints = posed(parents, offsets, arrays["trans"] + [0, -0.22, 0.03], turns)
    for index, name in {
        7: "LeftFoot",
        8: "RightFoot",
        5: "RightLeg",
        12: "Neck",
        20: "LeftHand",
        21: "RightHand",
    }.items():
        assert np.linalg.norm(joints[:, index] - truth[name], axis=1).max() < 0.1, name


def bounds(scene, name):
    matrix, geometry = scene.graph[name]
    return scene.geometry[geometry].copy().apply_transform(matrix).bounds


def test_glb_is_in_metres_with_y_up_and_can_leave_the_room_out(take, tmp_path):
    whole, bare = (trimesh.load(export(take, "glb", tmp_path / f"{scene}.glb", scene=scene)) for scene in (True, False))
    assert np.allclose(bounds(whole, "walls"), [[-0.05, 0, -4.05], [7.05, 2.5, 0.05]])
    assert {"sofa", "walls", "floor", "box", "Hips"} <= set(whole.graph.nodes)
    assert {"sofa", "walls", "floor", "box", "toy", "Hips"} & set(bare.graph.nodes) == {"box", "Hips"}
    assert np.allclose(whole.graph["sofa"][0][:3, 3], [5, 0, -3.45])


def test_the_khronos_validator_finds_no_fault(take, tmp_path):
    if not shutil.which("node") or subprocess.call(
        ["node", "-e", "require('gltf-validator')"], stderr=subprocess.DEVNULL
    ):
        pytest.skip("needs Node.js, and npm's gltf-validator on NODE_PATH")
    Stage("studio").save_take(tmp_path / "empty", preview=False)
    for folder in (take, tmp_path / "empty"):
        issues = json.loads(subprocess.check_output(["node", HERE / "validate_gltf.cjs", export(folder, "glb")]))
        assert issues["numErrors"] == issues["numWarnings"] == 0, issues["messages"][:3]


@pytest.mark.skipif(not shutil.which("blender"), reason="needs Blender on the PATH")
def test_blender_imports_the_simulated_joints_upright_and_in_metres(take, tmp_path):
    truth, box = simulated(take), simulated(take, ["box"])[:, 0]
    frames, files = range(0, len(truth), 37), [export(take, to, tmp_path / f"a.{to}") for to in ("bvh", "glb")]
    path = {"PATH": str(Path(shutil.which("blender")).parent)}  # or it would take this Python's libraries for its own
    blender = [
        "blender",
        "--background",
        "--factory-startup",
        "--python-exit-code",
        "1",
        "--python",
        HERE / "in_blender.py",
    ]
    subprocess.run(
        [*blender, "--", tmp_path / "seen.json", "30", ",".join(map(str, frames)), *files],
        check=True,
        env=os.environ | path,
    )
    for seen in json.loads((tmp_path / "seen.json").read_text()):
        joints = np.array([[frame["joints"][name] for name in BODIES] for frame in seen["frames"]])
        assert np.linalg.norm(joints - truth[frames], axis=-1).max() < 1e-3
        rest = {name: np.subtract(place, seen["rest"]["Hips"]) for name, place in seen["rest"].items()}
        assert np.allclose([rest["LeftHand"], rest["RightHand"]], [[0.72, 0, 0.48], [-0.72, 0, 0.48]], atol=1e-3)
        assert rest["LeftToeBase"][1] < -0.1 and rest["Head"][2] > 0.6  # a T-pose that faces -Y, as Blender's rigs do
    assert np.abs([frame["origins"]["box"] for frame in seen["frames"]] - box[frames]).max() < 1e-3
    skins = np.array([frame["bounds"]["Mannequin"] for frame in seen["frames"]])
    margins = np.array([joints.min(1) - skins[:, 0], skins[:, 1] - joints.max(1)])
    assert margins.min() > 0.01 and margins.max() < 0.3 and np.abs(skins[:, 0, 2]).max() < 0.02


def test_exports_line_up_with_a_source_whose_floor_is_high_and_askew(tmp_path):
    def block(name, size, centre):
        room.add_geometry(trimesh.creation.box(size).apply_translation(centre), name, name, transform=lying)

    room, lying = trimesh.Scene(), trimesh.transformations.rotation_matrix(np.radians(1.5), [1, 0, 0])
    lying[:3, 3] = 10, 3.2, -20
    block("floor", [6, 0.004, 6], [0, -0.002, 0])
    block("cabinet", [1, 1.8, 0.5], [2, 0.9, 2])
    room.export(tmp_path / "room.glb")
    stage = Stage(tmp_path / "room.glb")
    stage.perform([{"skill": "idle", "seconds": 0.2}])
    stage.save_take(tmp_path / "take", preview=False)

    ours = trimesh.load(export(tmp_path / "take", "glb"))
    assert np.abs(bounds(ours, stage.scene.things[0].name) - bounds(room, "cabinet")).max() < 0.005
    joints = read_bvh(export(tmp_path / "take", "bvh"))[0]
    x, y, z = joints[0, list(BODIES).index("LeftFoot")]
    assert (np.linalg.inv(lying) @ [x, z, -y, 1])[1] == pytest.approx(0.08, abs=0.01)  # the ankle, above that floor
    assert np.allclose(np.load(export(tmp_path / "take", "npz"))["joint_positions"][:, 0], joints[:, 0], atol=1e-4)


def frames_of(path):
    reader = read_frames(str(path))
    about = next(reader)
    return about, [np.frombuffer(frame, np.uint8).reshape(*about["size"][::-1], 3).astype(int) for frame in reader]


def test_videos_show_the_character_with_captions_if_asked(short, tmp_path):
    about, plain = frames_of(export(short, "mp4", tmp_path / "a.mp4"))
    assert (about["size"], about["fps"], len(plain)) == ((640, 480), 30, len(simulated(short)))
    shirt = np.argwhere((plain[0][..., 0] > 140) & (plain[0][..., 1] < 0.52 * plain[0][..., 0]))
    assert len(shirt) > 2000 and abs(np.median(shirt[:, 1]) - 320) < 30
    change = np.abs(frames_of(export(short, "mp4", tmp_path / "b.mp4", captions=True, fps=2))[1][0] - plain[0]).max(-1)
    assert (change[420:] > 60).sum() > 1000 > 10 * (change[:400] > 60).sum()
    with Image.open(export(short, "gif", tmp_path / "a.gif", scene=False, size=(160, 120))) as gif:
        assert (gif.size, gif.n_frames, gif.info["loop"]) == ((160, 120), len(plain[::2]), 0)
        assert np.asarray(gif.convert("RGB"))[0].max() < 90  # no wall behind


def test_walls_and_tall_furniture_never_hide_the_character(take):
    recording = Recording.read(take)
    film = Film(recording, (96, 72))
    ours = recording.actor[film.bodies]
    tall = (film.corners[..., 2].max(1) > 1.5) & ~ours
    for frame in range(0, len(recording.qpos), 5):
        counts = []
        for drawn in (ours, ours | tall):
            film.picture(frame, only=drawn)
            counts.append(ours[film.geometry.owners[film.seen[film.seen >= 0]]].sum())
        assert counts[1] > 0.9 * counts[0] > 300, frame


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"to": "fbx"}, "Choose from: bvh"),
        ({}, "Name a format"),
        ({"to": "bvh", "fps": 0}, "from 1 to 240"),
        ({"to": "glb", "fps": float("nan")}, "from 1 to 240"),
        ({"to": "gif", "fps": 60}, "from 1 to 50"),
        ({"to": "mp4", "size": (641, 480)}, "even"),
        ({"to": "bvh", "captions": True}, "mp4 and gif"),
        ({"to": "bvh", "out": "take"}, "is a folder"),
        ({"to": "bvh", "out": "a.glb"}, "should end in .bvh"),
        ({"out": "take/motion.npz", "overwrite": True}, "part of a take"),
        ({"out": "take/model.xml/a.bvh"}, "could not be written"),
    ],
)
def test_bad_options_are_explained(short, monkeypatch, options, message):
    monkeypatch.chdir(short.parent)
    with pytest.raises(InputError, match=message):
        export("take", **options)


@pytest.mark.parametrize("name", ["model.xml", "motion.npz", "report.json", "scene.yaml"])
def test_a_damaged_take_is_named(short, tmp_path, name):
    path = shutil.copytree(short, tmp_path / "take") / name
    for content in (path.read_bytes()[:100], b"[]", b""):
        path.write_bytes(content)
        with pytest.raises(InputError, match=name):
            export(tmp_path / "take", "npz")
    path.unlink()
    with pytest.raises(InputError, match=f"it has no {name}"):
        export(tmp_path / "take", "npz")


def test_a_failed_or_interrupted_export_leaves_the_earlier_file_whole(short, tmp_path, monkeypatch):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    (out := tmp_path / "a.mp4").write_bytes(b"earlier")
    with pytest.raises(InputError, match="--overwrite"):
        export(short, out=out)
    with pytest.raises(KeyboardInterrupt):
        export(short, out=out, overwrite=True, progress=interrupt)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", sys.executable)  # which fails on FFmpeg's arguments
    with pytest.raises(InputError, match="FFmpeg failed"):
        export(short, out=out, overwrite=True)
    assert out.read_bytes() == b"earlier" and list(tmp_path.iterdir()) == [out]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_command_can_be_stopped_midway_and_then_run_again(take, tmp_path):
    (out := tmp_path / "a.mp4").write_bytes(b"earlier")
    command = [sys.executable, "-m", "playact.cli.main", "export", take, "--to", "mp4", "--out", out, "--overwrite"]
    with subprocess.Popen(command) as process:
        while len(list(tmp_path.iterdir())) == 1:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.1)
        process.send_signal(signal.SIGTERM)
    assert process.returncode and out.read_bytes() == b"earlier" and list(tmp_path.iterdir()) == [out]
    assert subprocess.check_output([*command, "--fps", "1", "--size", "96x64"], text=True).strip() == str(out)
    assert frames_of(out)[0]["size"] == (96, 64)
