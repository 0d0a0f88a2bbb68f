from pathlib import Path

import numpy as np
import pytest
from playact.controller import Keyframe
from playact.tools import Stage
from playact.tools.phrases import read_theme


@pytest.fixture(scope="module")
def things():
    return Stage("apartment").describe_scene()["objects"]


@pytest.fixture(scope="module")
def read():
    """In a house with two chairs, sofas, lamps and boxes. The character faces the red chair_1 and the blue chair_2."""
    stage = Stage(Path(__file__).parents[2] / "benchmarks" / "house.yaml")
    objects, state = stage.describe_scene()["objects"], stage.get_state()

    def reading(text, used=(), **changes):
        return read_theme(text, [t for t in objects if t["name"] != changes.get("holding")], state | changes, used)

    return reading


def deeds(reading):
    return ", ".join(" ".join(str(k[key]) for key in ("skill", "object", "to") if key in k) for k in reading.keyframes)


@pytest.mark.parametrize(
    ("theme", "expected"),
    [
        ("comes home exhausted, switches on the lamp and sinks into the sofa", "walk, reach lamp, sit sofa"),
        ("Before you sit on the couch, touch the bookcase", "reach shelf, sit sofa"),
        ("before sitting on the sofa touch the lamp", "reach lamp, sit sofa"),
        ("she sits in the armchair after turning the light off", "reach lamp, sit armchair"),
        ("after touching the table he went to bed", "reach table, lie bed"),
        ("sit on the bed. Before that, touch the plant", "reach plant, sit bed"),
        ("lie on the bed, but tap the lamp first", "reach lamp, lie bed"),
        ("Step 1: touch the tv. Step 2: sit on the stool.", "reach tv, sit stool"),
        ("touches the box, the book and the coffee table", "reach box, reach book, reach coffee_table"),
        ("walk to the armchair and sit down, then get up", "walk armchair, sit armchair, getup"),
        ("sit on the stool and stand up twice", "sit stool, getup, sit stool, getup"),
        ("sits at the table", "sit chair"),
        ("have a seat on the stool", "sit stool"),
        ("could you go and touch the shelf", "reach shelf"),
        ("picks up the box and puts it on the table", "carry box, carry box table"),
        ("put the cup and the book on the counter", "carry cup counter, carry book counter"),
        ("go to the kitchen and bend down and pick up the cup", "walk cup, carry cup"),
        ("a nervous wait for a phone call", ""),
        ("a long walk and a short nap", ""),
        ("a peaceful hour while the baby sleeps", ""),
        ("don't sit on the sofa, lie on the bed", "lie bed"),
        ("don't sit on the sofa but on the stool", "sit stool"),
        ("take a nap without using the bed", "lie sofa"),
        ("don't forget to switch off the tv", "reach tv"),
    ],
)
def test_actions_come_in_the_themes_order(things, theme, expected):
    assert deeds(read_theme(theme, things)) == expected


@pytest.mark.parametrize(
    ("theme", "expected"),
    [
        ("sit on the leftmost chair", "sit chair_1"),
        ("sit on the chair on your right", "sit chair_2"),
        ("sit on the right chair and then the left one", "sit chair_2, sit chair_1"),
        ("have a seat on the blue chair", "sit chair_2"),
        ("sit on chair number two", "sit chair_2"),
        ("sit on the chair by the bookcase", "sit chair_2"),
        ("sit on the sofa in the bedroom", "sit sofa_2"),
        ("in the bedroom, sit on the sofa", "sit sofa_2"),
        ("sit on the sofa, then on the other sofa", "sit sofa_1, sit sofa_2"),
        ("touch the lamp furthest from the bed", "reach lamp_1"),
        ("touch the table in the living room", "reach coffee_table"),
        ("switch on both lights", "reach lamp_1, reach lamp_2"),
        ("put the small box on the left chair", "carry box_2 chair_1"),
        ("put the cup on the table on the counter", "carry cup counter"),
        ("pick up whatever is on the nightstand", "carry phone"),
        ("touch the tv and sit on the nearest sofa", "reach tv, sit sofa_1"),
        ("lift the vase and cary it to the bed", "carry vase, carry vase bed"),
        ("move box 1 to table", "carry box_1 table"),
        ("take the chair that isn't red", "sit chair_2"),
        ("after 5 seconds, turn tv on", "idle, reach tv"),
        ("take two steps forward", "walk [3.3, 2.4]"),
        ("go to (2, 2.5)", "walk [2.0, 2.5]"),
    ],
)
def test_a_description_picks_out_one_of_several(read, theme, expected):
    assert deeds(read(theme)) == expected


def test_left_and_right_are_as_the_character_sees_them(read):
    assert deeds(read("sit on the left chair", at=[3.5, 9])) == "sit chair_2"


def test_words_lean_on_the_posture_and_on_what_came_before(read):
    assert deeds(read("stand", on="sofa_2")) == "getup"
    assert deeds(read("stand")) == "idle"
    assert deeds(read("lie down", on="sofa_2")) == "lie sofa_2"
    assert deeds(read("touch it", used=["plant", "tv"])) == "reach tv"
    assert deeds(read("put it on the bed", used=["cup", "tv"], holding="cup")) == "carry cup bed"
    assert deeds(read("put the mug down", holding="cup")) == "carry cup sideboard"


def test_slips_are_mended_and_real_words_are_not(read):
    reading = read("tuoch the lmap, then sitdown on the stol")
    assert deeds(reading) == "reach lamp_1, sit stool" and '"lmap" was read as "lamp".' in reading.notes
    assert read("pick up the boot").unperformable == ["pick up the boot"]


def test_any_two_swapped_letters_of_a_long_name_are_mended(read):
    for name in ("wardrobe", "armchair", "nightstand", "sideboard", "counter"):
        for at in range(len(name) - 1):
            slip = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
            assert deeds(read(f"touch the {slip}")) == f"reach {name}"


@pytest.mark.parametrize(
    ("theme", "whole", "hold"),
    [
        ("a nervous wait, about a minute", 60, None),
        ("a 30 second scene of boredom", 30, None),
        ("a minute and a half of joy", 90, None),
        ("act drunk for half a minute", 30, None),
        ("a sad evening, 9999 minutes", 600, None),
        ("sit on the stool for twenty-five seconds", None, 25),
        ("sit on the stool, legs crossed, for 8s", None, 8),
        ("wait 2.5 secs", None, 2.5),
        ("ten minutes late for the wedding", None, None),
        ("the train leaves in 5 minutes", None, None),
    ],
)
def test_lengths_are_for_the_whole_or_for_one_action(read, theme, whole, hold):
    reading = read(theme)
    assert (reading.seconds, next((k.get("seconds") for k in reading.keyframes), None)) == (whole, hold)


def test_a_manner_becomes_the_caption_and_a_plain_order_has_none(read):
    assert read("walk to the left chair").keyframes == [{"skill": "walk", "object": "chair_1"}]
    assert read("lie on the bed on your left side").keyframes[0]["caption"] == "lie on your left side"
    (walk,) = read("with your head bowed, tiptoe to the tv, waving").keyframes
    assert walk["caption"] == "tiptoe, with your head bowed, waving"


def test_moods_change_along_the_way(things):
    reading = read_theme("he walks in cheerfully, checks the phone, and sits down sadly", things)
    assert [keyframe["style"] for keyframe in reading.keyframes] == ["happy", "happy", "sad"]


def test_an_order_is_told_from_a_story(things):
    orders = ("please sit on the sofa", "I'd like her to lie down", "slowly walk about", "polish the table")
    assert all(read_theme(order, things).command for order in orders)
    assert not any(read_theme(story, things).command for story in ("sits on the sofa", "act sad", "waiting for news"))


def test_what_cannot_be_done_is_not_passed_over(things):
    for order in ("do 10 push-ups", "slither to the bed", "sit on the floor", "go to the garden", "stir the cup"):
        reading = read_theme(order, things)
        assert (reading.keyframes, reading.unperformable) == ([], [order])
    assert read_theme("does a backflip and sits down", things).unperformable == ["does a backflip"]
    assert read_theme("he dismantles the table", things).unperformable == ["he dismantles the table"]
    assert read_theme("sit down and zorch the lamp", things).unperformable == ["zorch the lamp"]
    assert read_theme("touches the piano", things).unperformable == ["touches the piano"]
    assert read_theme("he cooked all day, and has a fear of flying", things).unperformable == []
    assert read_theme("sits on the bench", things).keyframes[0]["instead_of"] == "bench"
    assert read_theme("rests without the sofa", things).avoid == ["sofa"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("drink from the cup", [("use", "cup", "drink")]),
        ("take a selfie", [("use", "phone", "photo")]),
        ("polish the table", [("use", "table", "wipe")]),
        ("examine the wardrobe", [("reach", "wardrobe", None)]),
        ("read on the sofa", [("carry", "book", None), ("sit", "sofa", None), ("use", "book", "read")]),
        ("drink from the wardrobe", []),
        ("sit on the sofa and drink tea", [("carry", "cup", None), ("sit", "sofa", None), ("use", "cup", "drink")]),
        (
            "call your mother while sitting on the bed",
            [("carry", "phone", None), ("sit", "bed", None), ("use", "phone", "call")],
        ),
        ("photograph the plant", [("carry", "phone", None), ("walk", "plant", None), ("use", "phone", "photo")]),
        ("pick up the cup and switch hands", [("carry", "cup", None), ("use", "cup", "offhand")]),
        ("have a snack", [("use", "apple", "eat")]),
        ("guzzle from the mug", [("use", "cup", "guzzle from the mug")]),
        ("she scrubs the counter", [("use", "counter", "scrubs the counter")]),
        ("unscrew the cup", []),
        ("raise a toast", [("use", "cup", "lift")]),
        ("have breakfast", [("use", "apple", "eat")]),
        ("pass the apple", [("use", "apple", "pass")]),
        ("hand me the book", [("use", "book", "pass")]),
        ("hand me the box", [("carry", "box", None)]),
        (
            "she makes a phone call from the armchair",
            [("carry", "phone", None), ("sit", "armchair", None), ("use", "phone", "call")],
        ),
    ],
)
def test_intents_become_keyframes(things, order, expected):
    assert [(k["skill"], k["object"], k.get("intent")) for k in read_theme(order, things).keyframes] == expected


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("drink from the cup, then put it on the counter", "use cup, carry cup counter"),
        ("drink from the cup, then sit on the stool and read", "use cup, carry book, sit stool, use book"),
        ("read the book, then put it on the counter", "use book, carry book counter"),
    ],
)
def test_what_was_held_is_put_down_to_use_something_else(read, order, expected):
    assert deeds(read(order, holding="book")) == expected


def test_getting_up_to_use_a_thing_is_said(read):
    assert "gets up for that" in read("lie on the bed and read").notes[0]
    assert not read("lie on the bed, get up and read").notes


def test_any_jumble_of_words_gives_valid_keyframes(read):
    rng = np.random.default_rng(0)
    words = (
        "sit sits on the the it sofa cup lamp and then before after , . not put pick up to turn face other one both "
    )
    words += "lie down walk for 9999 seconds left hand ( \\ kitchen é with steps 2 back twice stand floor next holding "
    words += "drink first middle wave chair 0 times a by go (1,2) 1. use from via"
    for _ in range(1500):
        text, state = (
            " ".join(rng.choice(words.split(), rng.integers(1, 14))),
            rng.choice([{}, {"holding": "cup"}, {"on": "bed"}]),
        )
        for reading in (read(text, **state), read_theme(text, [])):
            for keyframe in reading.keyframes:
                Keyframe.parse(keyframe, text)
