import json
from pathlib import Path

import numpy as np
import pytest
from playact.controller import SKILLS, STYLES, Script, load_scene
from playact.tools import TOOLS, InputError, Stage, call_tool

EVENING = [{"skill": "reach", "object": "lamp"}, {"skill": "sit", "object": "sofa", "seconds": 1}]
EXAMPLES = Path(__file__).parents[2] / "examples"


def performed(keyframes=EVENING, scene="studio", seed=0):
    stage = Stage(scene, seed)
    stage.perform(keyframes)
    return stage


def test_the_same_seed_gives_the_same_take_and_another_does_not():
    first, again, other = (performed(seed=seed).take().qpos for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first[:60], other[:60])


def test_a_take_performs_again_from_its_own_files(tmp_path, replay):
    performed().save_take(tmp_path / "take")
    take = replay(tmp_path / "take")
    again = performed(Script.load(take.folder / "script.yaml").keyframes, take.folder / "scene.yaml")
    assert np.array_equal(again.take().qpos, take.motion["qpos"])
    assert {path.name for path in take.folder.iterdir()} == {
        "script.yaml",
        "scene.yaml",
        "report.json",
        "model.xml",
        "motion.npz",
        "preview.html",
        "nodes.safetensors",
    }
    assert (
        take.report["sim_seconds"]
        == take.report["keyframes"][-1]["end"]
        == pytest.approx(len(take.motion["ctrl"]) / 30, abs=1e-3)
    )


def test_rewinding_keeps_earlier_frames_and_repeats_later_ones():
    stage = performed()
    whole = stage.take().qpos
    assert stage.rewind(1)["posture"] == "standing"
    kept = stage.take().qpos
    assert len(kept) < len(whole) and np.array_equal(kept, whole[: len(kept)])
    stage.perform(EVENING[1:])
    assert np.array_equal(stage.take().qpos, whole)


def test_a_repeated_call_performs_nothing():
    stage = Stage("studio")
    first = stage.perform([{"skill": "idle", "seconds": 1}], call_id="a")
    assert stage.perform([{"skill": "idle", "seconds": 1}], call_id="a") == first
    assert stage.get_state()["seconds"] == 1


def test_a_failure_is_owed_until_a_substitute_is_performed():
    stage = Stage("studio")
    failure = stage.perform([{"skill": "sit", "object": "lamp"}, {"skill": "idle", "seconds": 1}])["failure"]
    assert failure["cause"] == "no_affordance" and failure["alternatives"][0] == "sofa"
    assert [row["status"] for row in stage.take().report["keyframes"]] == ["failed", "skipped"]
    stage.perform([{"skill": "sit", "object": "sofa"}])
    assert stage.take().report["status"] == "partial"
    stage.perform(failure["remaining"])
    report = stage.take().report
    assert report["status"] == "completed" and report["replans"][0]["substitute"] == "sofa"


def test_only_a_take_is_replaced_and_only_when_asked(tmp_path):
    stage, folder = performed([{"skill": "idle", "seconds": 0.5}]), tmp_path / "take"
    stage.save_take(folder)
    with pytest.raises(InputError, match="already holds a take"):
        stage.save_take(folder)
    stage.save_take(folder, overwrite=True, preview=False)
    assert not (folder / "preview.html").exists()
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        stage.save_take(folder, overwrite=True)
    assert (folder / "notes.txt").read_text() == "mine" and list(tmp_path.iterdir()) == [folder]


def test_tool_schemas_are_flat():
    text = json.dumps([tool.schema() for tool in TOOLS.values()])
    assert "$ref" not in text and "anyOf" not in text


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("preform", {}, 'Did you mean "perform"?'),
        ("perform", {}, "compose_script first"),
        ("perform", {"keyframes": [{"skill": "idle"}, {"skill": "sit", "object": "sofaa"}]}, 'Did you mean "sofa"?'),
        ("perform", {"keyframes": "[{"}, "keyframes"),
        ("compose_script", {"parts": [{"script": "long_dya"}]}, 'Did you mean "long_day"?'),
        ("search_scripts", {"query": "a", "style": "sleepy"}, "unknown style"),
    ],
)
def test_a_bad_call_gets_an_error_and_changes_nothing(name, arguments, message):
    stage = Stage("studio")
    assert message in call_tool(stage, name, arguments)["error"]
    assert stage.get_state()["seconds"] == 0


@pytest.mark.parametrize("path", sorted((EXAMPLES / "sims").glob("*.yaml")), ids=lambda path: path.stem)
def test_scripts_in_the_papers_spellings_perform(perform, path):
    assert perform(Script.load(path).styled(), "apartment").report["status"] == "completed"


def test_the_example_performs_in_the_example_room(perform):
    assert (
        perform(Script.load(EXAMPLES / "evening.yaml").styled(), EXAMPLES / "room.yaml").report["status"] == "completed"
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_script_gives_results_and_honest_physics(perform, seed):
    rng, names = np.random.default_rng(seed), [thing.name for thing in load_scene("studio").things]

    def maybe(*values):
        return values[rng.integers(len(values))] if rng.random() < 0.6 else None

    keyframes = []
    for skill in rng.choice(list(SKILLS), 12):
        place = maybe(rng.uniform(0, 6, 2).tolist(), [1, 1], str(rng.choice(names)))
        extras = {"to": place, "hand": maybe("left", "right"), "facing": maybe(90, "lamp")}
        keyframe = {key: value for key, value in extras.items() if key in SKILLS[skill].keys}
        thing = None if skill == "walk" and place else maybe(*names)
        keyframes.append(
            {"skill": str(skill), "object": thing, "seconds": maybe(0, 1), "style": maybe(*STYLES), **keyframe}
        )
    take = perform(keyframes, seed=seed)
    assert [row["skill"] for row in take.asked] == [keyframe["skill"] for keyframe in keyframes]
    assert all(row["status"] == "done" or row["cause"] for row in take.asked)


def test_history_says_what_was_done_and_from_where():
    stage = performed(EVENING[:1])
    between = stage.get_state()["at"]
    stage.perform([{"skill": "sit", "object": "lamp"}, EVENING[1]], keep_going=True)
    rows = stage.history()
    assert [(row["object"], row["status"]) for row in rows] == [("lamp", "done"), (None, "failed"), ("sofa", "done")]
    assert rows[0]["from"] == Stage("studio").get_state()["at"] and rows[1]["from"] == between
    assert stage.history(2) == rows[1:]
