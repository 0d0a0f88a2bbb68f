from xml.etree.ElementTree import tostring

import mujoco
import numpy as np
import pytest
from playact.controller import body, mjcf
from playact.controller.heightmap import GRID, Reliefs, sense_heights
from playact.controller.kinematics import COM, FINGERS, locate
from playact.controller.motion import pose
from playact.controller.motion.expression import Expression
from playact.controller.motion.footsteps import stance_at
from playact.controller.motion.model import motion_model
from playact.controller.motion.standing import at_ease
from playact.controller.motion.walking import walk
from playact.controller.observation import ACTION_MIRROR, OBSERVATION_MIRROR
from playact.controller.reference import LOOKAHEAD, reference
from playact.controller.tracker import Tracker, tracking_policy


@pytest.fixture(scope="module")
def stride():
    model, rng = motion_model(), np.random.default_rng(0)
    start = at_ease(model, stance_at(np.zeros(3)), Expression.of("happy"), rng)
    return walk(
        model, start, np.array([[0, 0], [1, 0.2], [2, 1.5]]), np.array([2, 1.5, 2]), Expression.of("happy"), rng
    )


def test_kinematics_agree_with_mujoco():
    model = mujoco.MjModel.from_xml_string(tostring(mjcf.empty_stage().root, "unicode"))
    data, rng = mujoco.MjData(model), np.random.default_rng(0)
    for _ in range(20):
        data.qpos = rng.normal(size=model.nq)
        mujoco.mj_normalizeQuat(model, data.qpos)
        mujoco.mj_forward(model, data)
        points = locate(data.qpos[None])[0][0]
        np.testing.assert_allclose(points[: len(body.SEGMENTS)], data.xpos[1:], atol=1e-6)
        np.testing.assert_allclose(points[FINGERS[0]], data.site("left_hand").xpos, atol=1e-6)
        np.testing.assert_allclose(points[COM], data.subtree_com[1], atol=1e-6)


def test_poses_survive_the_trip_through_joint_angles(stride):
    again = pose.from_qpos(pose.to_qpos(stride.poses))
    np.testing.assert_allclose(pose.skeleton(again)[0], pose.skeleton(stride.poses)[0], atol=1e-6)
    np.testing.assert_allclose(again[:, pose.FOOT], stride.poses[:, pose.FOOT], atol=1e-3)


def test_a_mirrored_pose_is_its_reflection(stride):
    points, image = (pose.skeleton(poses)[0] for poses in (stride.poses, pose.mirrored(stride.poses)))
    twins = [body.INDEX[body.twin(name)] for name in body.INDEX]
    np.testing.assert_allclose(image[:, twins], points[:, : len(twins)] * [1, -1, 1], atol=1e-6)


def test_observations_and_actions_mirror_as_declared(stride):
    seen = []
    for sign, motion in ((1, stride), (-1, pose.Motion(pose.mirrored(stride.poses), stride.planted[:, ::-1]))):
        table = np.array([[0.8, sign * 0.6, 0.3, 0.2, 0.3, 0.3, sign * 0.4]])
        frames, tracker = reference(motion), Tracker(1, Reliefs.of(table, np.array([-3, -3]), np.array([6, 6])))
        lagging = frames[47:48]
        tracker.centre[:] = frames["points"][46, COM]
        state = (lagging["qpos"].astype(float), lagging["qvel"].astype(float), np.zeros((1, 7)))
        tracker.sense(np.array([0]), frames, 50 + LOOKAHEAD[None], *state)
        seen.append(tracker.observations)
    np.testing.assert_allclose(seen[0][:, OBSERVATION_MIRROR.order] * OBSERVATION_MIRROR.sign, seen[1], atol=2e-3)
    action, image = map(tracking_policy(), seen)
    np.testing.assert_allclose(action[:, ACTION_MIRROR.order] * ACTION_MIRROR.sign, image, atol=2e-3)


def test_the_heightmap_turns_with_the_character():
    seat = np.array([[2.0, 2.6, 0.225, 0.3, 0.2, 0.225, 0]])  # 0.4 to 0.8 m north of (2, 2)
    relief, heights = Reliefs.of(seat, np.zeros(2), np.array([4, 4])), np.zeros(GRID * GRID, np.float32)
    sense_heights(relief.heights[0], relief.origins[0], 2.0, 2.0, np.pi / 2, heights)
    grid = heights.reshape(GRID, GRID)
    np.testing.assert_allclose(grid[9:11, 4:8], 0.45, atol=0.01)  # 0.525 and 0.675 m ahead, within 0.225 m aside
    assert not grid[:8].any() and not grid[:, :3].any()
    sense_heights(relief.heights[0], relief.origins[0], 2.0, 2.0, 0.0, heights)
    np.testing.assert_allclose(grid[4:8, 9:11], 0.45, atol=0.01)  # now on the left
