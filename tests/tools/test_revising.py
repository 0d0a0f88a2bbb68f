import json

import numpy as np
import pytest
from playact.controller import Script
from playact.tools import InputError, Stage
from playact.tools.revising import revised

EVENING = [
    {"skill": "reach", "object": "lamp"},
    {"skill": "sit", "object": "lamp"},
    {"skill": "sit", "object": "sofa", "seconds": 1},
    {"skill": "idle", "seconds": 0.5},
]


@pytest.fixture
def earlier(tmp_path, replay):
    stage = Stage("studio", seed=3)
    stage.perform(EVENING, keep_going=True)
    stage.save_take(tmp_path / "earlier", preview=False)
    return replay(tmp_path / "earlier")


@pytest.fixture
def revise(earlier, tmp_path, replay):
    def run(keyframes, **options):
        stage = revised(earlier.folder, Script.parse({"keyframes": keyframes}, "script"), **options)
        stage.save_take(tmp_path / "later", overwrite=True, preview=False)
        return replay(tmp_path / "later")

    return run


def frames_in_common(first, second):
    length = min(len(first.motion["qpos"]), len(second.motion["qpos"]))
    same = [(first.motion[name][:length] == second.motion[name][:length]).all(1) for name in ("qpos", "qvel")]
    return int(np.append(same[0] & same[1], False).argmin()) - 1


def test_frames_before_the_first_changed_keyframe_are_kept_even_with_another_seed(earlier, revise):
    _, _, sit, idle = earlier.asked
    for keyframes, kept_until in [
        ([*EVENING[:3], {"skill": "getup"}], earlier.frame(idle, "start")),
        ([*EVENING[:2], EVENING[2] | {"seconds": 2}], earlier.frame(sit, "start")),
        ([EVENING[0], *EVENING[2:], {"skill": "getup"}], earlier.frame(idle, "end")),
        (EVENING[:1], earlier.frame(earlier.asked[0], "end")),
        ([{"skill": "idle", "seconds": 0.5}], 0),
    ]:
        later = revise(keyframes, seed=9)
        assert kept_until <= frames_in_common(earlier, later) < kept_until + 30
        assert [row["skill"] for row in later.asked] == [keyframe["skill"] for keyframe in keyframes]
        skills = [row["skill"] for row in later.report["keyframes"] if row["status"] == "done"]
        assert ("walk", "walk") not in zip(skills, skills[1:])


def test_mending_the_keyframe_that_failed_completes_the_take(earlier, revise):
    later = revise([EVENING[0], {"skill": "sit", "object": "armchair"}, *EVENING[2:]], scene="studio")
    assert (earlier.report["status"], later.report["status"], later.report["seed"]) == ("partial", "completed", 3)
    assert frames_in_common(earlier, later) >= earlier.frame(earlier.asked[0], "end")


def test_a_take_without_nodes_is_performed_again_or_refused(earlier, revise):
    (earlier.folder / "nodes.safetensors").unlink()
    assert frames_in_common(earlier, revise([*EVENING, {"skill": "getup"}])) == len(earlier.motion["ctrl"])
    (earlier.folder / "report.json").write_text(json.dumps(earlier.report | {"seed": 4}))
    with pytest.raises(InputError, match="earlier playact"):
        revise(EVENING)


def test_frames_are_kept_only_if_the_physics_is_the_same(earlier, revise):
    with pytest.raises(InputError, match="another scene"):
        revise(EVENING, scene="apartment")
    report = earlier.report | {"provenance": {"scene": "of other looks"}}
    (earlier.folder / "report.json").write_text(json.dumps(report))
    assert frames_in_common(earlier, revise(EVENING)) == len(earlier.motion["ctrl"])
    scene = earlier.folder / "scene.yaml"
    scene.write_text(scene.read_text().replace("name: sofa,", "name: sofa, seat_height: 0.5,"))
    with pytest.raises(InputError, match="another body or scene"):
        revise(EVENING)


def test_a_folder_that_is_no_take_is_an_error(tmp_path):
    with pytest.raises(InputError, match="not a take"):
        revised(tmp_path, Script.parse({"keyframes": EVENING}, "script"))
