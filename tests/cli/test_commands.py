import json
import os
import subprocess
import sys

import pytest

THEME = "comes home exhausted, switches on the lamp and sinks into the sofa"


@pytest.fixture
def playact(tmp_path):
    def run(*arguments, **environment):
        command = [sys.executable, "-m", "playact.cli.main", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", env=os.environ | environment
        )

    return run


def test_the_main_job(playact, tmp_path, replay):
    result = playact("run", THEME, "--json")
    assert result.returncode == 0, result.stderr
    (folder,) = (tmp_path / "takes").iterdir()
    take = replay(folder)
    assert json.loads(result.stdout) == take.report and "preview.html" in result.stderr
    assert [(row["skill"], row["object"]) for row in take.asked][-2:] == [("reach", "lamp"), ("sit", "sofa")]
    assert len(take.asked) > 3 and {row["style"] for row in take.asked} == {"tired"}
    assert take.touching("hand", "lamp")[take.frame(take.asked[-2]) + 5] and take.touching("pelvis", "sofa")[-60:].all()


def test_a_plan_is_a_script_that_performs_and_can_be_revised(playact, tmp_path, replay):
    (tmp_path / "plan.yaml").write_text(
        playact("plan", "touch the lamp, then sit down", "--scene", "studio").stdout, "utf-8"
    )
    assert "inserted: true" in (tmp_path / "plan.yaml").read_text("utf-8")
    arguments = ("perform", "plan.yaml", "--scene", "studio", "--out", "take", "--no-preview")
    assert playact(*arguments).returncode == 0
    again = playact(*arguments)
    assert again.returncode == 2 and "--overwrite" in again.stderr
    with (tmp_path / "take" / "script.yaml").open("a") as script:
        script.write("  - {skill: getup}\n")
    assert playact("perform", "take/script.yaml", "--from", "take", "--out", "more", "--seed", "5").returncode == 0
    first, more = (replay(tmp_path / name).motion["qpos"] for name in ("take", "more"))
    assert len(more) > len(first) and (more[: len(first)] == first).all()


def test_prompts_are_copied_for_editing_and_never_replaced(playact, tmp_path):
    (tmp_path / "plan.md").write_text("mine")
    listed = playact("prompts", "--copy", PLAYACT_PROMPTS=str(tmp_path)).stdout
    assert str(tmp_path / "director.md") in listed and (tmp_path / "plan.md").read_text() == "mine"


def test_an_undone_keyframe_is_status_1_and_the_rest_is_still_performed(playact, tmp_path):
    caption = "[bold red]x[/] \x1b[2J"
    (tmp_path / "a.json").write_text(
        json.dumps([{"skill": "sit", "object": "lamp"}, {"skill": "idle", "caption": caption}])
    )
    result = playact("perform", "a.json", "--json")
    assert result.returncode == 1 and [row["status"] for row in json.loads(result.stdout)["keyframes"]] == [
        "failed",
        "done",
    ]
    assert "[bold red]x[/]" in result.stderr and "\x1b" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["perform", "a.yaml"], 'a.yaml, keyframe 1, in apartment: unknown object "sofaa". Did you mean "sofa"?'),
        (["perform", "gone.yaml"], "gone.yaml"),
        (["scene", "a.yaml"], "a.yaml: expected `key: value` pairs"),
        (["run", "sit", "--scene", "apartmnt"], 'Did you mean "apartment"?'),
        (["run", " "], "A theme is"),
        (["--scene", "studio", "run", "sit"], "Put --scene after `run`"),
        (["chat", "sit down"], "playact run"),
        (["train"], "--data"),
    ],
)
def test_bad_input_is_status_2_with_a_message(playact, tmp_path, arguments, message):
    (tmp_path / "a.yaml").write_text("- {skill: sit, object: sofaa}")
    result = playact(*arguments)
    assert (
        (result.returncode, result.stdout) == (2, "") and message in result.stderr and "Traceback" not in result.stderr
    )
    assert not (tmp_path / "takes").exists()


def test_without_the_text_model_one_message_says_what_to_do(playact, tmp_path):
    result = playact(
        "run", THEME, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "hub"), PLAYACT_CACHE=str(tmp_path / "cache")
    )
    assert (
        result.returncode == 2
        and len(result.stderr.strip().splitlines()) == 1
        and "PLAYACT_TEXT_MODEL" in result.stderr
    )


def test_scene_gives_a_table_and_a_plan_or_json(playact):
    shown = playact("scene", "studio").stdout
    assert "armchair" in shown and "@" in shown and "█" in shown
    sofa = json.loads(playact("scene", "studio", "--json").stdout)["objects"][0]
    assert (sofa["name"], sofa["at"], sofa["size"]) == ("sofa", [2.0, 4.55], [2.15, 0.86, 0.86]) and "sit" in sofa[
        "skills"
    ]


def test_eval_writes_its_results(playact, tmp_path):
    result = playact("eval", "walk", "sit", "--trials", "3", "--out", "scores")
    scores = json.loads((tmp_path / "scores" / "results.json").read_text())
    assert "strict rule" in result.stdout and [scores[skill]["strict"]["trials"] for skill in ("walk", "sit")] == [3, 3]


def test_performing_imports_neither_torch_nor_the_agents_libraries():
    code = (
        "import sys; from playact.tools import Stage; Stage('studio').perform([{'skill': 'idle'}]); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "langgraph", "qdrant_client", "playact.training"} & set(loaded)
