"""Each measure against a value worked out another way."""

import mujoco
import numpy as np
import pytest
from playact.controller import Situation, body
from playact.controller.features import FEATURE_MIRROR, clip_features
from playact.controller.motion import pose
from playact.controller.motion.model import motion_model
from playact.controller.scene.model import scene_model
from playact.training import metrics
from playact.training.classifier import Classifier
from playact.training.episodes import Episode
from playact.training.quality import jerk, penetration, skating
from playact.training.scoring import rate
from scipy.linalg import sqrtm


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_fid_of_a_shifted_and_scaled_line():
    # The means differ by 3 and the deviations by 1: 9 + 1.
    line = np.array([[-1.0], [0], [1]])
    assert metrics.frechet_distance(line, 2 * line + 3) == pytest.approx(10)


def test_fid_is_the_formula_with_a_matrix_square_root(rng):
    first, second = (rng.normal(size=(200, 6)) @ rng.normal(size=(6, 6)) for _ in range(2))
    one, other = np.cov(first.T), np.cov(second.T)
    expected = np.sum((first.mean(0) - second.mean(0)) ** 2) + np.trace(one + other - 2 * sqrtm(one @ other).real)
    assert metrics.frechet_distance(first, second) == pytest.approx(expected)
    assert metrics.frechet_distance(first[:4], first[:4]) == pytest.approx(0, abs=1e-9)  # fewer rows than features


def test_apd_of_three_still_poses():
    corners = np.array([[0.0, 0], [3, 0], [0, 4]])
    assert metrics.average_pairwise_distance(np.repeat(corners[:, None], 7, 1)) == pytest.approx((3 + 4 + 5) / 3)


def test_mpjpe_and_ave():
    truth, joints = np.zeros((2, 2, 3)), np.zeros((2, 2, 3))
    joints[1, 0] = 3, 4, 0
    assert metrics.mpjpe(joints, truth) == pytest.approx(5 / 4)
    assert metrics.average_variance_error(joints, truth) == pytest.approx(np.hypot(4.5, 8) / 2)


def test_diversity_is_across_classes_and_multimodality_within(rng):
    features, labels = np.array([[0.0], [1], [10], [13]]), np.array([0, 0, 1, 1])
    assert metrics.diversity(features, rng) == pytest.approx((1 + 10 + 13 + 9 + 12 + 3) / 6, rel=0.04)
    assert metrics.multimodality(features, labels, rng) == pytest.approx((1 + 3) / 2)


def test_accuracy_weighs_classes_alike():
    assert metrics.recognition_accuracy(np.array([0, 0, 0, 0]), np.array([0, 0, 0, 1])) == 0.5


def test_the_classifier_tells_rising_from_falling(rng):
    def ramps(labels):
        return np.linspace(-1, 1, 10)[:, None] * (2 * labels - 1)[:, None, None] + rng.normal(
            0, 0.2, (len(labels), 10, 3)
        )

    taught, unseen = rng.integers(2, size=(2, 60))
    assert (Classifier(ramps(taught), taught, iterations=60).read(ramps(unseen))[1] == unseen).all()


def test_skating_jerk_and_penetration(room):
    scene, times = room(), np.arange(30) / body.FPS
    qpos = np.tile(pose.to_qpos(Situation.opening(scene).pose[None]), (30, 1))
    sliding, lurching, sinking = qpos.copy(), qpos.copy(), qpos.copy()
    sliding[:, 0] += 0.1 * times
    lurching[:, 1] += 2 * times**3
    sinking[:, 2] -= 0.02 * times
    np.testing.assert_allclose(skating(sliding), 0.1)
    np.testing.assert_allclose(jerk(lurching), 12, rtol=1e-6)
    model = scene_model(scene).compiled
    assert isinstance(model, mujoco.MjModel)
    np.testing.assert_allclose(penetration(model, sinking), 0.02 * times, atol=1e-4)


def test_wilsons_interval():
    interval = rate([True] * 8 + [False] * 2)
    assert (round(interval["low"]), round(interval["high"])) == (49, 94)


def test_features_ignore_the_place_and_mirror_as_declared(rng):
    (episode := Episode(motion_model(), rng)).walk()
    poses = episode.motions[0][1].poses
    features, moved = clip_features(pose.to_qpos(poses)), poses.copy()
    moved[:, np.r_[pose.PLACE[0], pose.FOOT_PLACE[:, 0]]] += 3
    np.testing.assert_allclose(clip_features(pose.to_qpos(moved)), features, atol=1e-4)
    mirrored = clip_features(pose.to_qpos(pose.mirrored(poses)))
    np.testing.assert_allclose(mirrored, features[:, FEATURE_MIRROR.order] * FEATURE_MIRROR.sign, atol=1e-3)
