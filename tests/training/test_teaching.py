import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from playact.controller.errors import InputError
from playact.controller.motion import pose
from playact.controller.own import own_skills, repertoire, skills_folder
from playact.controller.script import Script
from playact.tools import Stage, shelves
from playact.tools.exports import export
from playact.tools.for_openai import OpenAIFunctions
from playact.tools.library import default_library
from playact.tools.timing import duration
from playact.tools.toolbox import Toolbox
from playact.training import teaching, tuning
from playact.training.own_episodes import rehearse_own
from playact.training.own_trials import MEAN_ERROR, WORST_SECOND, errors_from_clip, run_own_trials
from playact.training.ppo import Settings
from playact.training.teaching import Lesson, Source, stored_skill

TEMPLATES = {"standing": "loco", "seated": "hsi", "lying": "hsi"}
STORY = [{"skill": "walk", "style": "sad"}, {"skill": "sit"}, {"skill": "idle", "seconds": 1}]


@pytest.fixture
def lesson(waving):
    def make(name="wave", style=None, posture="standing", template=None, caption="waves hello"):
        sources = [Source(waving(posture=posture))]
        return Lesson.of(name, style, caption, template or TEMPLATES[posture], sources)

    return make


def limp(lesson):
    return replace(lesson, weights={name: 0 * tensor for name, tensor in lesson.weights.items()})


def waved(take, row):
    """How far a hand rose, while the clip was shown [m]."""
    frames = slice(take.frame(row), take.frame(row, "end"))
    return max(np.ptp(take.position(f"{side}_hand")[frames, 2]) for side in ("left", "right"))


def test_a_clip_on_the_feet_is_acted_where_it_is_asked_for(lesson, perform):
    lesson().store()
    take = perform([{"skill": "sit"}, {"skill": "Wave", "to": [2, 2], "seconds": 6}])
    row = take.asked[-1]
    assert take.report["status"] == "completed" and waved(take, row) > 0.4
    assert np.linalg.norm(take.position("pelvis")[-1, :2] - [2, 2]) < 0.25 and row["end"] - row["reached"] > 6


@pytest.mark.parametrize(("posture", "thing"), [("seated", "sofa"), ("lying", "bed")])
def test_a_resting_clip_is_acted_on_furniture(lesson, perform, posture, thing):
    lesson(posture=posture).store()
    take = perform([{"skill": "wave", "object": thing}, {"skill": "getup"}], "apartment")
    row = take.asked[0]
    assert take.report["status"] == "completed" and waved(take, row) > 0.2
    assert take.touching("pelvis", thing)[take.frame(row) : take.frame(row, "end")].mean() > 0.9


def test_a_clip_with_a_thing_in_hand_finds_one_that_fits_the_hand(lesson, perform, room):
    lesson("toast", template="doi").store()
    table, box = {"name": "table", "kind": "table", "at": [4, 4]}, {"name": "box", "kind": "box", "at": [2, 2]}
    take = perform([{"skill": "toast"}], room(table, box, {"name": "cup", "kind": "cup", "on": "table"}))
    assert take.asked[0]["object"] == "cup" and take.position("cup")[:, 2].max() > 1.2


def test_the_caption_says_what_to_take_though_another_thing_is_nearer(lesson, perform):
    lesson("toast", template="doi", caption="raises a drink").store()
    assert perform([{"skill": "toast"}], "apartment").asked[0]["object"] == "cup"


def test_a_walk_becomes_a_style_that_follows_any_route(perform, room, tmp_path):
    stage = Stage(room(room=[12, 3]))
    stage.perform([{"skill": "walk", "to": [11, 1], "style": "sad", "caption": "hands behind the back"}])
    stage.save_take(tmp_path / "source", preview=False)
    Lesson.of("walk", "Teacherly", "paces the class", "loco", [Source(export(tmp_path / "source", "bvh"))]).store()
    take = perform([{"skill": "walk", "style": "teacherly", "via": [[5, 1]], "to": [5, 5]}], room())
    middle = len(take.motion["qpos"]) * 2 // 3
    hands = (take.position("left_hand") + take.position("right_hand")) / 2 - take.position("pelvis")
    assert np.linalg.norm(take.position("pelvis")[-1, :2] - [5, 5]) < 0.2
    assert hands[middle] @ take.axis("pelvis", 0)[middle] < -0.1


def test_a_style_of_idle_lasts_as_long_as_idling(lesson, perform):
    lesson("idle", "friendly").store()
    take = perform([{"skill": "idle", "style": "friendly", "seconds": 9}, {"skill": "sit", "style": "friendly"}])
    assert take.report["status"] == "completed" and waved(take, take.asked[0]) > 0.4
    assert take.asked[0]["end"] - take.asked[0]["reached"] > 9


def test_other_skills_stay_the_same_bit_for_bit(lesson):
    def performed():
        (stage := Stage("studio")).perform(STORY)
        return stage.take().qpos

    before = performed()
    for arguments in (("wave",), ("idle", "happy"), ("sit", "chatty", "seated")):
        limp(lesson(*arguments)).store()
    np.testing.assert_array_equal(performed(), before)


def test_a_skill_follows_with_its_own_tracker_and_then_gives_way(lesson):
    limp(lesson()).store()
    result = Stage("studio", retries=0).perform([{"skill": "wave"}, *STORY], keep_going=True)
    assert [row["cause"] for row in result["keyframes"] if not row["inserted"]] == ["fell", None, None, None]


def test_a_skill_appears_at_once_and_goes_at_once(lesson, tmp_path):
    toolbox = Toolbox("studio", workspace=tmp_path)
    functions = OpenAIFunctions(toolbox)

    def offered():
        schema = next(one for one in functions.responses if one["name"] == "perform")["parameters"]
        return schema["properties"]["keyframes"]["items"]["properties"]

    assert "wave" not in offered()["skill"]["enum"] and "my_wave" not in default_library()
    stored = [lesson(caption="hails a taxi").store(), lesson("idle", "friendly").store()]
    assert "wave" in offered()["skill"]["enum"] and "hails a taxi" in offered()["skill"]["description"]
    assert "friendly" in offered()["style"]["enum"]
    assert toolbox.call("search_scripts", {"query": "flagging down a cab"}).result["scripts"][0]["id"] == "my_wave"
    assert not toolbox.call("compose_script", {"parts": ["my_wave", "wave"], "seconds": 30}).is_error
    assert 25 < duration(toolbox.stage().plan.keyframes, toolbox.stage().situation) < 35
    assert toolbox.call("act", {"text": "wave"}).result["status"] == "done"
    script = Script.parse({"summary": "Greets.", "style": "happy", "keyframes": [{"skill": "wave"}]}, "script")
    shelves.shelve("greeting", script, shelves.user_folder() / "greeting.yaml")
    assert "greeting" in default_library()
    for own in stored:
        own.path.unlink()
    assert "wave" not in offered()["skill"]["enum"] and "greeting" not in default_library()
    assert toolbox.call("perform", {"keyframes": [{"skill": "wave"}]}).is_error
    assert not toolbox.call("save_take", {"folder": "take"}).is_error


def test_a_damaged_file_disturbs_no_other(lesson):
    stored = lesson().store().path.read_bytes()
    (skills_folder() / "half.safetensors").write_bytes(stored[:5000])
    (skills_folder() / "odd.safetensors").write_bytes(stored.replace(b'\\"wave\\"', b'\\"wa(e\\"'))
    assert list(own_skills()) == ["wave"] and [path.stem for path in repertoire().unreadable] == ["half", "odd"]


def test_a_skill_that_was_stored_with_an_earlier_tracker_still_passes():
    """The file is never made again: a change to poses or observations that fails here would break users' skills."""
    shutil.copytree(Path(__file__).with_name("stored_skills"), skills_folder())
    on_a_route, in_the_clip = run_own_trials(stored_skill("patrol", None), range(2))
    assert on_a_route.trial.keyframes[-1].to and not on_a_route.why_not and not in_the_clip.why_not


def test_trials_tell_the_clip_from_standing_still_and_from_half_of_it(lesson):
    own = lesson().store()
    (verdict,) = run_own_trials(own, range(1))
    assert not verdict.why_not and verdict.error < MEAN_ERROR / 2
    still = np.repeat(verdict.shown[:1], len(verdict.shown), 0)
    assert errors_from_clip(still, own).max() > WORST_SECOND / 2 > errors_from_clip(verdict.shown, own).max()
    assert np.isinf(errors_from_clip(verdict.shown[:30], own)).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": "../wave"}, "can't be a name"),
        ({"name": "sit", "posture": "seated"}, "--style"),
        ({"name": "reach", "style": "odd"}, "takes no clips"),
        ({"name": "wave", "style": "odd"}, "Add it first"),
        ({"name": "sit", "style": "odd"}, "--template hsi"),
        ({"name": "walk", "style": "odd"}, "mostly walk"),
        ({"template": "hsi"}, "never sits or lies"),
        ({"posture": "lying", "template": "loco"}, "on the floor"),
        ({"caption": " "}, "caption"),
    ],
)
def test_what_makes_no_skill_is_refused(lesson, arguments, cause):
    with pytest.raises(InputError, match=cause):
        lesson(**arguments)


@pytest.mark.parametrize(("posture", "pelvis"), [("standing", 0.88), ("seated", 0.56), ("lying", 0.56)])
def test_a_skill_practises_its_own_clip(lesson, monkeypatch, posture, pelvis):
    monkeypatch.setattr("playact.training.own_episodes._FRAMES", 1000)
    made = lesson(posture=posture)
    poses = pose.from_qpos(rehearse_own(made.facts, made.material, 0).frames["qpos"])
    assert np.median(poses[:, pose.HEIGHT]) == pytest.approx(pelvis, abs=0.12) and np.ptp(poses[:, pose.ELBOW[1]]) > 0.7


def test_fine_tuning_changes_only_the_skills_tracker_and_resumes(lesson, monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYACT_CACHE", str(tmp_path))
    monkeypatch.setattr("playact.training.own_episodes._FRAMES", 500)
    monkeypatch.setattr(tuning, "_SETTINGS", Settings(worlds=16, batch=128))
    monkeypatch.setattr(tuning, "_ROUND", 256)
    for name, value in (("TRIALS", 3), ("BATCH", 3), ("MOST_LAPSES", 0)):
        monkeypatch.setattr(teaching, name, value)
    sound = lesson()
    failed = limp(sound).tried()
    mended = tuning.tuned(failed, minutes=5, workers=1)
    assert not failed.follows and mended.ready and mended.facts.samples == 256
    assert 0 < max(np.abs(mended.weights[name] - sound.weights[name]).max() for name in sound.weights) < 0.01
    assert tuning.tuned(failed, minutes=0, workers=1).facts.samples == 256
