import json
import os
from pathlib import Path

import mujoco
import numpy as np
import pytest
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.tools import Stage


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
