import numpy as np
import pytest
from playact.controller import Keyframe
from playact.tools import Stage
from playact.tools.phrases import read_theme


@pytest.fixture(scope="module")
def things():
    return Stage("apartment").describe_scene()["objects"]


def actions(reading):
    return ", ".join(" ".join(k[key] for key in ("skill", "object", "to") if key in k) for k in reading.keyframes)


@pytest.mark.parametrize(
    ("theme", "expected"),
    [
        ("comes home exhausted, switches on the lamp and sinks into the sofa", "walk, reach lamp, sit sofa"),
        ("Before you sit on the couch, touch the bookcase", "reach shelf, sit sofa"),
        ("she sits in the armchair after turning the light off", "reach lamp, sit armchair"),
        ("after touching the table he went to bed", "reach table, lie bed"),
        ("touches the box, the book and the coffee table", "reach box, reach book, reach coffee_table"),
        ("walk to the armchair and sit down, then get up", "walk armchair, sit armchair, getup"),
        ("sits at the table", "sit chair"),
        ("picks up the box and puts it on the table", "carry box, carry box table"),
        ("put the cup on the counter", "carry cup counter"),
        ("a nervous wait for a phone call", "idle"),
        ("a long walk and a short nap", ""),
        ("don't sit on the sofa, lie on the bed", "lie bed"),
    ],
)
def test_actions_come_in_the_themes_order(things, theme, expected):
    assert actions(read_theme(theme, things)) == expected


def test_moods_change_along_the_way(things):
    reading = read_theme("he walks in cheerfully, checks the phone, and sits down sadly", things)
    assert [keyframe["style"] for keyframe in reading.keyframes] == ["happy", "happy", "sad"]


def test_an_order_is_told_from_a_story(things):
    assert read_theme("please sit on the sofa", things).command
    assert not read_theme("sits on the sofa", things).command


def test_what_cannot_be_done_is_not_passed_over(things):
    assert read_theme("does a backflip and sits down", things).unperformable == ["does a backflip"]
    assert read_theme("touches the piano", things).unperformable == ["touches the piano"]
    assert read_theme("sits on the bench", things).keyframes[0]["instead_of"] == "bench"
    assert read_theme("rests without the sofa", things).avoid == ["sofa"]


def test_any_jumble_of_words_gives_valid_keyframes(things):
    rng = np.random.default_rng(0)
    words = "sit sits on the it sofa cup lamp and then before after , . not put pick up to "
    words += "lie down walk for 9999 seconds left hand ( \\ kitchen é"
    for _ in range(400):
        for keyframe in read_theme(" ".join(rng.choice(words.split(), 12)), things).keyframes:
            assert Keyframe.parse(keyframe, "theme").object in (None, *(thing["name"] for thing in things))
