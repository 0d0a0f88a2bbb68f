import json
import re

import numpy as np
import pytest
from playact.controller import SKILLS, InputError, Keyframe, Script, load_scene
from playact.controller.documents import to_yaml
from playact.controller.script import check_names, with_transitions

CLEAN = (
    "style: tired\nkeyframes:\n  - {skill: sit, object: sofa, seconds: 2}\n  - {skill: walk, to: [1, 2], facing: 90}\n"
)


@pytest.fixture
def load(tmp_path):
    def read(content, name="evening.yaml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Script.load(tmp_path / name)

    return read


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("skill: sit", "Skill: SIT").replace("tired", "Tired"),
        CLEAN.replace("2}", '"2"}').replace("[1, 2]", '["1", "2"]').replace("90", '"90"'),
        CLEAN.replace("sit", "sitdown").replace("walk", 'loco, object: "-", captions: '),
        CLEAN + "  -\n\n",
    ],
)
def test_a_script_as_people_save_it_reads_the_same(load, variant):
    assert load(variant) == load(CLEAN)


def test_json_and_yaml_round_trip(load):
    script = load(CLEAN)
    assert load(json.dumps(script.plain(), indent="\t"), "evening.json") == script == load(to_yaml(script.plain()))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("- {skill: sitt}", 'keyframe 1, skill: unknown skill "sitt". Did you mean "sit"?'),
        ("- {skill: idle}\n- {skill: sit, objet: sofa}", 'keyframe 2: unknown key "objet". Did you mean "object"?'),
        ("- {skill: sit, style: tierd}", 'Did you mean "tired"?'),
        ("- {object: sofa}", "keyframe 1: `skill` is missing"),
        ("- {skill: sit, hand: left}", "`hand` is for reach"),
        ("- {skill: walk, to: [1]}", "a point [x, y]"),
        ("- {skill: idle, seconds: .nan}", "seconds"),
        ("- {skill: idle, seconds: 1e9}", "600"),
        ("- sit", "expected `key: value` pairs"),
        ("keyframes: [", "not valid YAML"),
        ("keyframes:\n\t- {skill: sit}", "spaces, not tabs"),
        ("", "empty"),
        ("[" * 5000, "nested too deeply"),
        (b"summary: caf\xe9", "UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_place(load, content, message):
    with pytest.raises(InputError, match=f"evening.yaml.*{re.escape(message)}"):
        load(content)


def test_an_unknown_object_is_named_with_the_nearest():
    keyframes = [Keyframe(skill="idle"), Keyframe(skill="sit", object="sofaa")]
    with pytest.raises(
        InputError, match=r'a.yaml, keyframe 2, in studio: unknown object "sofaa". Did you mean "sofa"\?'
    ):
        check_names(keyframes, load_scene("studio"), "a.yaml")


def test_transitions_are_inserted():
    asked = [("reach", "lamp"), ("sit", "bed"), ("lie", "bed"), ("idle", None), ("walk", "sofa"), ("sit", "sofa")]
    complete = with_transitions(Keyframe(skill=skill, object=thing) for skill, thing in asked)
    assert ", ".join("+" * keyframe.inserted + str(keyframe) for keyframe in complete) == (
        "+walk lamp, reach lamp, +walk bed, sit bed, lie bed, idle, +getup bed, walk sofa, sit sofa"
    )


def test_any_script_becomes_valid_tuples_and_stays_so():
    rng = np.random.default_rng(0)
    for _ in range(200):
        asked = [Keyframe(skill=rng.choice(list(SKILLS)), object=rng.choice(["a", "b"])) for _ in range(8)]
        complete, resting_on = with_transitions(asked), None
        assert [keyframe for keyframe in complete if not keyframe.inserted] == asked
        assert with_transitions(complete) == complete
        for before, keyframe in zip([None, *complete], complete):
            if resting_on:
                assert keyframe.skill == "getup" or (
                    keyframe.skill in ("sit", "lie", "idle") and keyframe.object == resting_on
                )
            elif SKILLS[keyframe.skill].on_object:
                assert (before.skill, before.object) == ("walk", keyframe.object)
            resting_on = {"getup": None, "sit": keyframe.object, "lie": keyframe.object}.get(keyframe.skill, resting_on)


def test_damaged_scripts_fail_only_with_a_message(load):
    rng = np.random.default_rng(0)
    for _ in range(300):
        text = list(CLEAN)
        for at in rng.integers(len(text), size=3):
            text[at] = rng.choice(list("{}[]:,-&*!|>'\"#\n 0a"))
        try:
            assert load("".join(text)).keyframes
        except InputError as error:
            assert "evening.yaml" in str(error)
