import os
import signal

import pytest
from playact.agent.tasks import Trouble
from playact.agent.workers import Workers


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="kills workers from a POSIX shell")
def test_a_death_costs_only_its_own_task_and_only_if_it_repeats(tmp_path):
    once = f"test -e {tmp_path}/died || {{ touch {tmp_path}/died; kill -9 $PPID; }}"
    always, others = "kill -9 $PPID", [f"echo {number} >> {tmp_path}/log" for number in range(4)]
    with Workers(2) as workers:
        results = dict(workers.map(os.system, [always, once, *others]))
    assert isinstance(lost := results.pop(always), Trouble) and "died 3 times" in lost.message
    assert results == dict.fromkeys([once, *others], 0)
    assert sorted((tmp_path / "log").read_text().split()) == [*"0123"]
