"""The results of trials of several skills, with a picture of each failure and the command that repeats it."""

import json
import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..controller import body
from ..controller.arrays import Array
from ..controller.fsm import Outcome
from ..controller.motion.pose import to_qpos
from .scoring import Score, score, summarise
from .trials import Trial

_MOST_PICTURED = 40


class Evaluation:
    def __init__(self, options: list[str]) -> None:
        """`options` are those of `playact eval` that chose the furniture."""
        self.options = options
        self.results: dict[str, dict[str, Any]] = {}
        self._pictured: list[tuple[str, Array, Array]] = []

    def add(self, skill: str, trials: Iterable[tuple[Trial, list[Outcome]]]) -> None:
        self.results[skill], failures = summarise(score(*trial) for trial in trials)
        for entry, failure in zip(self.results[skill]["failures"], failures):
            entry["repeat"] = shlex.join(
                ["playact", "eval", skill, "--trials", "1", "--seed", str(entry["seed"]), *self.options]
            )
            solids = np.concatenate([thing.solids for thing in failure.trial.scene.things])
            self._pictured.append((f"{entry['why']}\n{entry['repeat']}", _seen(failure), solids))

    def write(self, folder: Path) -> None:
        from .pictures import contact_sheet  # slow to import

        folder.mkdir(parents=True, exist_ok=True)
        (folder / "results.json").write_text(json.dumps(self.results, indent=2) + "\n", "utf-8")
        if self._pictured:
            contact_sheet(self._pictured[:_MOST_PICTURED], folder / "failures.png")
        else:
            (folder / "failures.png").unlink(missing_ok=True)


def _seen(failure: Score) -> Array:
    """The try that failed; for one that was refused, the character standing by."""
    qpos = failure.last.frames.qpos if failure.last.frames else failure.last.last_try
    return qpos[:, : body.NQ] if qpos is not None and len(qpos) else to_qpos(failure.last.after.pose[None])
