import _thread
import operator
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np
import pytest
from playact.controller.kinematics import located
from playact.tools import InputError, Stage
from playact.tools.packing import Packer
from playact.tools.stage import Cancelled
from playact.tools.stages import Stages

PAUSE = [{"skill": "idle", "seconds": 0.5}]
CHORES = [
    {"skill": "carry", "object": "box", "to": "table"},
    {"skill": "carry", "object": "cup"},
    {"skill": "sit", "object": "chair", "seconds": 1},
    {"skill": "sit", "object": "lamp"},
    {"skill": "lie", "object": "sofa", "caption": "on her left side", "seconds": 1},
    {"skill": "getup"},
]


def test_a_stage_reopened_for_every_keyframe_gives_the_take_of_one_in_memory(tmp_path):
    whole, stage_id = Stage("apartment", seed=2), Stages(tmp_path).create("apartment", seed=2).id
    for keyframe in CHORES:
        assert whole.perform([keyframe]) == Stages(tmp_path).open(stage_id).perform([keyframe])
    first, second = whole.take().motion(), Stages(tmp_path).open(stage_id).take().motion()
    assert "eq_data" in first and all(np.array_equal(first[name], second[name]) for name in first)


def test_a_call_is_answered_once_across_restarts(tmp_path):
    first = Stages(tmp_path).default().perform(PAUSE, call_id="a")
    stage = Stages(tmp_path).default()
    assert stage.perform(PAUSE, call_id="a") == first and stage.get_state()["seconds"] == 0.5
    assert Stages(tmp_path).default("another thread").get_state()["seconds"] == 0


@pytest.mark.parametrize("error", [Cancelled, KeyboardInterrupt, RuntimeError])
def test_a_call_that_is_stopped_leaves_the_stage_as_it_was(error):
    stage = Stage("studio")
    stage.perform(PAUSE)
    stage.compose_script(PAUSE, "A pause.")
    before = stage.mark()

    def stop(event, row):
        if event == "end" and row["skill"] == "sit":
            raise error

    with pytest.raises(error), stage.call(stop):
        stage.story = "Something else."
        stage.perform([{"skill": "sit", "object": "sofa"}], call_id="a")
    assert stage.mark() == before and not stage.has_answered("a") and stage.situation.posture == "standing"


def test_cancelling_stops_in_the_middle_of_a_keyframe():
    stage, cancel, events = Stage("studio"), threading.Event(), []
    with pytest.raises(Cancelled), stage.call(lambda event, _: (events.append(event), cancel.set()), cancel):
        stage.perform([{"skill": "idle", "seconds": 20}])
    assert events == ["start"] and not stage.nodes()


def test_a_process_killed_in_a_call_leaves_the_stage_usable(tmp_path):
    stage = Stages(tmp_path).create("studio")
    code = f"""
from playact.tools.stages import Stages
stage = Stages({str(tmp_path)!r}).open({stage.id!r})
stage.perform({PAUSE})
stage.listener = lambda event, _: event == "end" and (print(flush=True), input())
stage.perform({PAUSE * 2})
"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline()
        cancel = threading.Event()
        cancel.set()
        with pytest.raises(Cancelled), stage.call(cancel=cancel):
            pytest.fail("the other process holds the lock")
        child.kill()
    assert stage.perform(PAUSE)["state"]["seconds"] == 1


def test_calls_at_once_on_one_stage_follow_one_another(tmp_path, replay):
    shared = Stages(tmp_path)
    stage_id = shared.create("studio").id
    with ThreadPoolExecutor(6) as pool:
        results = pool.map(lambda stages: stages.open(stage_id).perform(PAUSE), [shared, Stages(tmp_path)] * 3)
    assert sorted(result["state"]["seconds"] for result in results) == [0.5, 1, 1.5, 2, 2.5, 3]
    shared.open(stage_id).save_take(tmp_path / "take", preview=False)
    replay(tmp_path / "take")


def test_recent_branches_can_be_returned_to_and_old_ones_are_forgotten():
    stage, marks = Stage("studio"), []
    for _ in range(12):
        stage.perform(PAUSE)
        marks.append(stage.mark())
        stage.rewind()
    stage.restore(marks[-3])
    assert stage.get_state()["seconds"] == 0.5
    with pytest.raises(InputError, match="no longer kept"):
        stage.restore(marks[0])


@pytest.mark.parametrize("name", ["nope", "..", "", "a/b"])
def test_an_unknown_id_is_an_error(tmp_path, name):
    with pytest.raises(InputError, match="no stage"):
        Stages(tmp_path).open(name)


class Mood(StrEnum):
    CALM = "calm"


class Inner(NamedTuple):
    frames: slice
    pairs: tuple[tuple[str, int], ...]


@dataclass
class Before:
    inner: Inner | None
    moods: dict[str, Mood]
    names: frozenset[str]
    weight: float
    dropped: int


@dataclass
class After:
    inner: Inner | None
    moods: dict[str, Mood]
    names: frozenset[str]
    weight: float
    added: str = "default"


def test_packing_keeps_types_and_allows_fields_to_come_and_go():
    values = Inner(slice(2, 5), (("hold", 3),)), {"a": Mood.CALM}, frozenset("xy"), np.float32(0.1)
    data = Packer().pack(Before(*values, dropped=1))
    back = Packer().unpack(data, After, "it")
    assert back == After(*values) and back.moods["a"] is Mood.CALM and back.weight.dtype == np.float32
    with pytest.raises(InputError, match="damaged"):
        Packer().unpack(data[:-9], After, "it")


def test_ctrl_c_in_compiled_code_is_an_interrupt_like_any_other(request):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    request.addfinalizer(partial(signal.signal, signal.SIGINT, usual))
    stage = Stage("studio")
    (locating := partial(located, stage.qpos()[None]))()
    with pytest.raises(KeyboardInterrupt), stage.call():
        stage.perform(PAUSE)
        list(map(operator.call, [_thread.interrupt_main, locating]))  # with no Python between, to notice it sooner
    assert stage.get_state()["seconds"] == 0
