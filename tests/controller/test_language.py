"""Captions, with the real text model, and what they do to the simulated body."""

import numpy as np
import pytest
from playact.controller import STYLES, body
from playact.controller import language as module
from playact.controller.errors import Unavailable
from playact.controller.language import clauses, reading
from playact.controller.motion.mannerisms import HABITS, MANNERISMS
from playact.training.captions import words
from playact.training.inspection import TESTS, failed_tests
from playact.training.sentences import Sentence

SOFA, BED = {"kind": "sofa", "at": [3, 3]}, {"kind": "bed", "at": [3.5, 3.5]}


@pytest.mark.parametrize(
    ("caption", "mannerisms"),
    [
        ("With her arms tightly FOLDED!", {"arms_crossed": None}),
        ("glances at the time on his wrist", {"checking_watch": None}),
        ("hands jammed in his pockets and limping badly", {"hands_in_pockets": None, "limping": None}),
        ("over on his right side", {"on_side": 1}),
        ("head down, not limping", {"head_bowed": None}),
    ],
)
def test_unseen_wording_is_read(caption, mannerisms):
    assert reading(caption, "neutral").expression.mannerisms == mannerisms


def test_a_caption_gives_the_style_unless_the_keyframe_has_another():
    assert STYLES[reading("walks home sadly", "neutral").expression.mood.argmax()] == "sad"
    mood = dict(zip(STYLES, reading("walks home sadly", "drunk").expression.mood))
    assert mood["sad"] > 0.3 and mood["drunk"] > 0.3


def test_clauses_are_bounded_and_keep_set_phrases_whole():
    assert clauses("paces back and forth; head down, and 42") == ["paces back and forth", "head down"]
    assert len(clauses("so, " * 1000)) == 12


def test_an_unknown_caption_falls_back_to_its_style_and_the_report_says_so(perform, room):
    plain, odd = (
        perform([{"skill": "idle", "style": "sad", "seconds": 1, "caption": caption}], room())
        for caption in (None, "throwing a boomerang")
    )
    assert np.array_equal(plain.motion["qpos"], odd.motion["qpos"])
    assert plain.asked[0]["caption_followed"] is None and odd.asked[0]["caption_followed"] is False
    assert "acted as sad" in odd.asked[0]["detail"]


def test_what_the_skill_cannot_show_is_reported(perform, room):
    row = perform([{"skill": "walk", "caption": "legs crossed, head bowed"}], room()).asked[0]
    assert row["status"] == "done" and row["caption_followed"] is False and row["detail"].endswith(": legs crossed")


def test_a_script_performs_without_the_text_model(perform, room, monkeypatch):
    def missing(_):
        raise Unavailable("offline")

    monkeypatch.setattr(module, "embed", missing)
    row = perform([{"skill": "idle", "seconds": 1, "caption": "arms crossed, offline"}], room()).asked[0]
    assert row["status"] == "done" and row["caption_followed"] is False and "text model" in row["detail"]


@pytest.mark.parametrize(
    ("keyframe", "furniture", "shows"),
    [
        ({"skill": "walk", "to": [5, 5], "caption": "slowly, hands behind the back"}, [], "slow hands_behind_back"),
        ({"skill": "idle", "caption": "doubled over"}, [], "bent_over hands_on_knees"),
        ({"skill": "idle", "caption": "stamping a foot"}, [], "stomping"),
        ({"skill": "sit", "caption": "arms folded, legs crossed"}, [SOFA], "arms_crossed legs_crossed"),
        ({"skill": "sit", "caption": "legs out, hands behind the head"}, [SOFA], "legs_straight hands_behind_head"),
        ({"skill": "sit", "caption": "hugging the right knee"}, [SOFA], "right_knee_held left_leg_straight"),
        ({"skill": "lie", "caption": "knees up"}, [BED], "on_back legs_bent"),
        ({"skill": "lie", "caption": "left arm as a pillow"}, [BED], "on_left_side left_arm_as_pillow"),
        ({"skill": "lie", "caption": "on his left side", "seconds": 6}, [SOFA], "on_left_side legs_bent"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_postures_are_acted_and_left_again(perform, room, keyframe, furniture, shows):
    def frames(take):
        row, walks = take.asked[0], keyframe["skill"] == "walk"
        return take.motion["qpos"][take.frame(row, "start" if walks else "reached") : take.frame(row, "end"), : body.NQ]

    take = perform([keyframe, {"skill": "walk", "to": [1, 2]}], room(*furniture))
    assert [row["status"] for row in take.asked] == ["done", "done"] and take.asked[0]["caption_followed"]
    assert not failed_tests(frames(take), shows.split())
    assert set(shows.split()) <= set(TESTS)
    assert failed_tests(frames(perform([keyframe | {"caption": None}], room(*furniture))), shows.split())


def test_seeds_give_different_performances(perform, room):
    hands = [
        perform([{"skill": "idle", "style": "stressed", "seconds": 3, "seed": seed}], room()).position("left_hand")[60]
        for seed in range(4)
    ]
    assert np.ptp(hands, axis=0).max() > 0.25


def test_the_words_and_the_habits_name_what_exists():
    assert words("phrases")["mannerisms"].keys() == MANNERISMS.keys()
    assert all(len(set(group["captions"])) == 6 for group in words("clips"))
    for activity, habits in (entry for style in STYLES for entry in HABITS[style].items()):
        assert all(MANNERISMS[name].during & activity for habit in habits for name in habit.split())


def test_a_mirrored_caption_swaps_sides():
    assert Sentence("upright, edging leftwards", {"side": "left"}).mirrored() == (
        "upright, edging rightwards",
        {"side": "right"},
    )
