import json
import os
from pathlib import Path

import mujoco
import numpy as np
import pytest
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.tools import Stage
from scipy.spatial.transform import Rotation


class Replay:
    """A written take, read back with nothing but MuJoCo."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.model = mujoco.MjModel.from_xml_path(str(self.folder / "model.xml"))
        self.motion = dict(np.load(self.folder / "motion.npz"))
        self.report = json.loads((self.folder / "report.json").read_text("utf-8"))
        self.asked = [row for row in self.report["keyframes"] if not row["inserted"]]

    def states(self):
        data = mujoco.MjData(self.model)
        for data.qpos in self.motion["qpos"]:
            mujoco.mj_kinematics(self.model, data)
            yield data

    def position(self, name):
        """Of a site, or else of a body's centre of mass."""
        is_site = mujoco.mj_name2id(self.model, mujoco.mjtObj.mjOBJ_SITE, name) >= 0
        return np.array([(data.site(name).xpos if is_site else data.body(name).xipos).copy() for data in self.states()])

    def axis(self, body, axis):
        return np.array([data.body(body).xmat.reshape(3, 3)[:, axis].copy() for data in self.states()])

    def touching(self, part, thing):
        """For each frame: whether a body whose name ends in `part` touches the thing."""
        found = []
        for data in self.states():
            mujoco.mj_collision(self.model, data)
            pairs = [
                [self.model.body(body).name for body in pair] for pair in self.model.geom_bodyid[data.contact.geom]
            ]
            found.append(any(a.endswith(part) and b == thing for pair in pairs for a, b in (pair, pair[::-1])))
        return np.array(found)

    def frame(self, row, moment="reached"):
        return round(row[moment] * float(self.motion["fps"]))

    def check_physics(self):
        """Each frame must follow from the one before it by the recorded servo targets and grips alone."""
        model, motion, data = self.model, self.motion, mujoco.MjData(self.model)
        person = model.body_rootid == model.body("pelvis").id
        assert person[model.jnt_bodyid[model.actuator_trnid[:, 0]]].all()
        assert (model.jnt_type[model.actuator_trnid[:, 0]] != mujoco.mjtJoint.mjJNT_FREE).all()
        assert len(motion["qpos"]) == len(motion["qvel"]) == len(motion["ctrl"]) + 1
        for frame, ctrl in enumerate(motion["ctrl"]):
            data.qpos, data.qvel, data.ctrl = motion["qpos"][frame], motion["qvel"][frame], ctrl
            if "eq_active" in motion:
                data.eq_active, model.eq_data = motion["eq_active"][frame], motion["eq_data"][frame]
            mujoco.mj_step(model, data, round(1 / (motion["fps"] * model.opt.timestep)))
            assert np.abs(data.qpos - motion["qpos"][frame + 1]).max() < 1e-9
            assert data.contact.dist.min(initial=0) > -0.05


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The user's data folder, empty for each test."""
    monkeypatch.setenv("PLAYACT_HOME", str(folder := tmp_path_factory.mktemp("home")))
    return folder


@pytest.fixture
def replay():
    def read(folder):
        take = Replay(folder)
        take.check_physics()
        return take

    return read


@pytest.fixture
def room():
    """A 6 by 6 m room around these objects."""

    def build(*objects, **others):
        given = {"room": [6, 6], "start": {"at": [1, 1], "facing": 45}, "objects": list(objects), **others}
        return build_scene(SceneFile.parse(given, "room"))

    return build


@pytest.fixture
def perform(tmp_path, replay):
    """Performs keyframes, writes the take, and checks that it is honest physics."""

    def act(keyframes, scene="studio", **options):
        stage = Stage(scene, **options)
        stage.perform(keyframes, keep_going=True)
        stage.save_take(tmp_path / "take", overwrite=True, preview=False)
        return replay(tmp_path / "take")

    return act


@pytest.fixture
def data_folder():
    def find(name):
        folder = Path(os.environ.get("PLAYACT_DATA", "data"), name)
        if not (folder / "catalog.csv").is_file():
            pytest.skip(f"needs third-party data: set PLAYACT_DATA to a folder that holds {name}/")
        return folder.resolve()

    return find


MIXAMO = {  # each joint's parent and offset [cm], in a T-pose with Y up, facing +Z
    "Hips": (None, (0, 0, 0)),
    "Spine": ("Hips", (0, 12, 0)),
    "Spine1": ("Spine", (0, 15, 0)),
    "Neck": ("Spine1", (0, 23, 0)),
    "Head": ("Neck", (0, 10, 0)),
} | {
    side + name: (parent if parent in ("Hips", "Spine1") else side + parent, (sign * x, y, z))
    for side, sign in (("Left", 1), ("Right", -1))
    for name, parent, (x, y, z) in (
        ("Shoulder", "Spine1", (5, 18, 0)),
        ("Arm", "Shoulder", (13, 0, 0)),
        ("ForeArm", "Arm", (28, 0, 0)),
        ("Hand", "ForeArm", (26, 0, 0)),
        ("UpLeg", "Hips", (9, -5, 0)),
        ("Leg", "UpLeg", (0, -43, 0)),
        ("Foot", "Leg", (0, -43, 0)),
        ("ToeBase", "Foot", (0, -6, 14)),
    )
}


@pytest.fixture
def waving(tmp_path):
    """Writes 3 s of BVH: someone raises the right upper arm from hanging to level, and lowers it."""

    def write(name="wave.bvh", posture="standing", rename=str, scale=1.0, axes=(0, 0, 0), orders=("ZXY",), **others):
        fps, world = others.get("fps", 30), Rotation.from_rotvec(axes, degrees=True)
        raised = np.sin(np.linspace(0, np.pi, 3 * fps + 1)) ** 2
        bend, lean, height = {"standing": (10, 10, 97.7), "seated": (90, 0, 56), "lying": (5, 5, 12)}[posture]
        turns = {"Hips": (-90 * (posture == "lying"), 0, 0), "LeftArm": (0, 0, -75), "LeftForeArm": (0, -25, 0)}
        turns |= {
            "RightArm": np.outer(75 - 75 * raised, [0, 0, 1]),
            "RightForeArm": np.outer(25 + 50 * raised, [0, 1, 0]),
        }
        for side in ("Left", "Right"):
            turns |= {f"{side}UpLeg": (-bend, 0, 0), f"{side}Leg": (bend + lean, 0, 0), f"{side}Foot": (-lean, 0, 0)}
        columns = [np.tile(world.apply([0, height * scale, 0]), (len(raised), 1))]

        def lines(joint):
            (parent, offset), order = MIXAMO[joint], orders[len(columns) % len(orders)]
            vectors = world.apply(turns.get(joint, 0) + np.zeros((len(raised), 3)))
            columns.append(Rotation.from_rotvec(vectors, degrees=True).as_euler(order, True, suppress_warnings=True))
            channels = [f"{axis}position" for axis in "XYZ" if not parent] + [f"{axis}rotation" for axis in order]
            yield f"{'JOINT' if parent else 'ROOT'} {rename(joint)}\n{{"
            yield "OFFSET " + " ".join(f"{value:.6f}" for value in world.apply(offset) * scale)
            yield f"CHANNELS {len(channels)} {' '.join(channels)}"
            children = [child for child in MIXAMO if MIXAMO[child][0] == joint]
            yield from [line for child in children for line in lines(child)] or ["End Site\n{\nOFFSET 0 0.01 0\n}"]
            yield "}"

        hierarchy, frames = "\n".join(lines("Hips")), np.concatenate(columns, 1)
        if others.get("t_pose"):
            frames = np.r_[[np.r_[frames[0, :3], 0 * frames[0, 3:]]], frames]
        header = f"HIERARCHY\n{hierarchy}\nMOTION\nFrames: {len(frames)}\nFrame Time: {1 / fps:.7f}"
        np.savetxt(tmp_path / name, frames, "%.6f", header=header, comments="", encoding="utf-8")
        return tmp_path / name

    return write
