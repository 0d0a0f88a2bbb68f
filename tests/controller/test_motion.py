import numpy as np
import pytest
from playact.controller import STYLES
from playact.controller.kinematics import FINGERS, HEELS, TOES
from playact.controller.motion import pose
from playact.controller.motion.expression import Expression
from playact.controller.motion.footsteps import stance_at
from playact.controller.motion.model import motion_model
from playact.controller.motion.standing import at_ease, stand
from playact.controller.motion.walking import walk
from playact.training.episodes import Episode
from playact.training.quality import reference_arrival
from playact.training.rehearsal import MIX


def standing(style, seed=0):
    model, rng = motion_model(), np.random.default_rng(seed)
    return model, at_ease(model, stance_at(np.zeros(3)), Expression.of(style), rng), Expression.of(style), rng


def straight_walk(style, seed=0):
    model, start, expression, rng = standing(style, seed)
    return walk(model, start, np.array([[0, 0], [5.0, 0]]), np.array([5.0, 0, 0]), expression, rng)


def test_feet_arrive_without_sliding():
    rng = np.random.default_rng(0)
    distance, turn, slide = np.max([reference_arrival(motion_model(), rng) for _ in range(60)], 0)
    assert distance < 0.02 and turn < 5 and slide < 0.01


def test_steps_go_from_heel_to_toe_and_the_arms_swing_against_them():
    motion = straight_walk("neutral")
    points, middle = pose.skeleton(motion.poses)[0], slice(50, -50)
    heel, toe, change = points[middle, HEELS[0], 2], points[middle, TOES[0], 2], np.diff(motion.planted[middle, 0] * 1)
    landing, lifting = np.flatnonzero(change > 0) + 1, np.flatnonzero(change < 0)
    assert len(landing) and (toe[landing] > heel[landing] + 0.02).all()
    assert len(lifting) and (heel[lifting] > toe[lifting] + 0.05).all()
    hands, feet = (np.subtract(*points[middle][:, pair, 0].T) for pair in (FINGERS, TOES))
    assert np.ptp(hands) > 0.2 and np.corrcoef(hands, feet)[0, 1] < -0.6


def test_the_hurried_outpace_the_sad_who_hang_their_heads():
    hurried, sad = ([straight_walk(style, seed).poses for seed in range(4)] for style in ("hurried", "sad"))
    assert max(map(len, hurried)) < min(map(len, sad))
    bow = [
        np.concatenate(walks)[:, [pose.CHEST[pose.PITCH], pose.HEAD[pose.PITCH]]].sum(1).mean()
        for walks in (hurried, sad)
    ]
    assert bow[1] > bow[0] + 0.3


@pytest.mark.parametrize("style", STYLES)
def test_idling_is_never_frozen_and_fills_its_time(style):
    model, start, expression, rng = standing(style)
    poses = stand(model, start, 12, expression, rng).poses
    assert abs(len(poses) - 361) <= 3
    points = pose.skeleton(poses[:360])[0].reshape(4, 90, -1)
    assert np.ptp(points, axis=1).max(1).min() > 0.003


@pytest.mark.parametrize("kind", MIX, ids=lambda kind: kind.__name__)
def test_motions_join_without_a_pop(kind):
    for seed in range(6):
        episode = Episode(motion_model(), np.random.default_rng(seed))
        kind(episode)
        tracks = [pose.skeleton(motion.poses)[0] for _, motion in episode.motions]
        for before, after in zip(tracks, tracks[1:]):
            assert np.abs(after[0] - before[-1]).max() < 0.01
        assert all(np.linalg.norm(np.diff(track, axis=0), axis=-1).max() < 0.2 for track in tracks)
