import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from playact.agent import Agent, make_dataset
from playact.tools import InputError, Stage, export

PLAYACT = [sys.executable, "-m", "playact.cli.main"]
THEMES = ["sit on the stool", "touch the stool", "???", "lie on the stool"]
ROOM = "room: [4, 4]\nobjects: [{name: stool, kind: stool, mesh: stool.obj, at: [%s, 2], scale: 1, up: +Z, front: +X}]"
JOBS = {
    "themes": THEMES,
    "scenes": ["rooms/*.yaml", "missing.yaml", "copy.yaml"],
    "count": 12,
    "seed": 5,
    "exports": ["npz", {"to": "bvh", "fps": 10}],
    "credits": "The stool is by the tests.",
}


def manifest(folder):
    return [json.loads(line) for line in (folder / "manifest.jsonl").read_text().splitlines()]


def write_jobs(folder, **changes):
    (folder / "jobs.json").write_text(json.dumps(JOBS | changes))
    return folder / "jobs.json"


def check_sums(folder):
    sums = {line[66:]: line[:64] for line in (folder / "checksums.sha256").read_text().splitlines()}
    stored = [
        Path(top, name) for part in ("scenes", "takes") for top, _, names in os.walk(folder / part) for name in names
    ]
    files = [path for path in stored if not path.is_symlink()]
    assert sums == {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files
    }


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    import trimesh

    folder = tmp_path_factory.mktemp("batch")
    (folder / "rooms").mkdir()
    for place, name, x in (("rooms", "a", 1), ("rooms", "b", 2), ("rooms", "c", 3), ("", "copy", 1)):
        trimesh.creation.box([0.45, 0.45, 0.45]).export(folder / place / "stool.obj")
        (folder / place / f"{name}.yaml").write_text(ROOM % x)
    command = [*PLAYACT, "batch", write_jobs(folder), "--json", "--workers", "2"]
    environment = os.environ | {"PLAYACT_HOME": str(folder / "home")}
    return folder, subprocess.run(command, cwd=folder, capture_output=True, text=True, env=environment)


@pytest.fixture
def dataset(made):
    return made[0] / "datasets" / "jobs"


@pytest.fixture
def copied(made, tmp_path):
    return shutil.copytree(made[0], tmp_path / "copy", symlinks=True)


def test_failing_jobs_are_recorded_and_the_rest_go_on(made, dataset):
    result, rows = made[1], manifest(dataset)
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    assert [(row["id"], row["seed"]) for row in rows] == [(f"{n:06}", 5 + n) for n in range(12)]
    errors = {number: row["error"] for number, row in enumerate(rows) if row["status"] == "error"}
    assert (
        sorted(errors) == [2, 3, 6, 8, 10]
        and errors[3].startswith("missing.yaml: No such file")
        and "theme" in errors[2]
    )
    assert [rows[number]["status"] for number in (0, 1, 4, 5, 9)] == ["completed"] * 5
    assert rows[7]["status"] == "failed" and rows[7]["failures"][0]["cause"] == "no_affordance"
    summary, card = json.loads(result.stdout), (dataset / "README.md").read_text("utf-8")
    assert [summary[status] for status in ("completed", "partial", "failed", "error")] == [5, 0, 2, 5]
    assert "| no_affordance | 2 |" in card and "directory. | 2 |" in card and JOBS["credits"] in card
    check_sums(dataset)


def test_the_card_has_the_credits_of_the_motion(dataset):
    credits = (Path(__file__).parents[2] / "CREDITS.md").read_text("utf-8")
    sources = credits.partition("## Motion data")[2].partition("\n## ")[0].partition("\n- ")[2]
    card = (dataset / "README.md").read_text("utf-8")
    assert sources and sources.strip().replace("[LICENSE](LICENSE)", "playact's LICENSE") in card


def test_a_scene_is_stored_once_and_is_in_one_split(dataset):
    rows = [row for row in manifest(dataset) if row["status"] == "completed"]
    assert sorted(path.name for path in (dataset / "scenes").iterdir()) == ["a", "b", "c"]
    assert len({path.resolve() for path in dataset.glob("*/*/model.xml")}) == 3
    assert rows[0]["scene"] == rows[2]["scene"] == "a"  # the second is of copy.yaml
    pairs = {(row["scene"], row["split"]) for row in manifest(dataset) if row["scene"]}
    assert len(pairs) == 3 and {split for _, split in pairs} == {"train", "validation", "test"}
    for _, split in pairs:
        listed = (dataset / "splits" / f"{split}.txt").read_text().split()
        assert listed == [row["id"] for row in rows if row["split"] == split]


def test_a_take_is_that_of_run_with_its_seed(made, dataset, replay, tmp_path):
    row = manifest(dataset)[5]
    Agent(stage := Stage(made[0] / "rooms" / "a.yaml", row["seed"])).run(row["theme"])
    stage.save_take(tmp_path / "take", preview=False)
    take = replay(dataset / row["folder"])
    assert np.array_equal(take.motion["qpos"], stage.take().qpos)
    assert (take.folder / "take.bvh").read_bytes() == export(tmp_path / "take", "bvh", fps=10).read_bytes()
    assert export(take.folder, out=tmp_path / "again.glb").stat().st_size
    label, skills = row["labels"][-1], np.load(take.folder / "take.npz")["skill"]
    assert (
        label["skill"] == skills[take.frame(label)] == "reach" and take.touching("hand", "stool")[take.frame(label) + 5]
    )


def test_a_killed_batch_carries_on_without_loss_or_repeats(made, dataset, tmp_path):
    out = tmp_path / "out"
    with subprocess.Popen([*PLAYACT, "batch", made[0] / "jobs.json", "--out", out, "--workers", "1"]) as batch:
        while len(list(out.glob("takes/*"))) < 2 and batch.poll() is None:
            time.sleep(0.01)
        with pytest.raises(InputError, match="Another batch"):
            make_dataset(made[0] / "jobs.json", out)
        workers = psutil.Process(batch.pid).children()
        batch.kill()
    before = {path: path.stat().st_mtime_ns for path in out.glob("takes/*/motion.npz")}
    with (out / "manifest.jsonl").open("a") as torn:
        torn.write('{"id": "0000')
    summary = make_dataset(made[0] / "jobs.json", out, workers=1)
    assert 2 <= len(before) < 7 and summary["this_run"]["jobs"] == 12 - len(before)
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert [row.get("labels") for row in manifest(out)] == [row.get("labels") for row in manifest(dataset)]
    for path in dataset.glob("takes/*/motion.npz"):
        assert np.array_equal(np.load(path)["qpos"], np.load(out / path.relative_to(dataset))["qpos"])
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in workers if worker.is_running())
    check_sums(out)


def test_running_again_mends_what_is_damaged_and_does_what_is_new(copied):
    out = copied / "datasets" / "jobs"
    (out / "takes" / "000001" / "motion.npz").write_bytes(b"")
    (out / "scenes" / "b" / "model.xml").unlink()
    (copied / "rooms" / "d.yml").write_text(ROOM % 2.5)
    jobs = write_jobs(copied, scenes=["rooms/*.yaml", "rooms/d.yml", "copy.yaml"], count=13)
    (copied / "copy.yaml").unlink()
    assert make_dataset(jobs, out, workers=1)["this_run"]["jobs"] == 5 + 1 + 1
    assert [row["id"] for row in manifest(out) if row["error"]] == ["000002", "000006", "000010"]
    check_sums(out)


@pytest.mark.parametrize("change", [{"seed": 6}, {"themes": THEMES[::-1]}, {"scenes": ["studio"]}, {"exports": []}])
def test_other_jobs_are_never_mixed_in(copied, change):
    out = copied / "datasets" / "jobs"
    before = manifest(out)
    with pytest.raises(InputError, match=f"differ in {next(iter(change))}"):
        make_dataset(write_jobs(copied, **change), out)
    with pytest.raises(InputError, match="is no dataset"):
        make_dataset(copied / "jobs.json", copied / "rooms")
    assert manifest(out) == before and len(list((copied / "rooms").iterdir())) == 4
