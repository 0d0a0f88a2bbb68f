"""Stored conversations: each is a stage, with a file that marks it as one, and is open in one process at a time."""

import json
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ..controller.errors import InputError
from ..tools import Stage
from ..tools.stages import Stages

_MARKER, _LISTED = "conversation.json", 5


class Claim:
    """Holds a conversation's stage until `release`, or until the process ends."""

    def __init__(self, stages: Stages, stage_id: str) -> None:
        self._stages, self._marker = stages, stages.folder / stage_id / _MARKER
        self._lock = FileLock(self._marker.with_suffix(".lock"), thread_local=False)
        self._lock.acquire(timeout=0)
        self.stage: Stage = stages.open(stage_id)

    @classmethod
    def new(cls, stages: Stages, scene: str, seed: int, retries: int) -> Self:
        return cls(stages, str(stages.create(scene, seed, retries).id))

    @classmethod
    def resumed(cls, stages: Stages, stage_id: str | None = None) -> Self:
        """By default, the latest that no other process has open."""
        markers = sorted(stages.folder.glob(f"*/{_MARKER}"), key=lambda path: -path.stat().st_mtime_ns)
        known = [marker.parent.name for marker in markers]
        if not known:
            raise InputError("There is no conversation to resume. Start one with `playact chat`.")
        if stage_id and stage_id not in known:
            latest = "".join(f"\n  {marker.parent.name}  {_read(marker).get('said')}" for marker in markers[:_LISTED])
            raise InputError(f'There is no conversation "{stage_id}". The latest are:{latest}')
        for candidate in [stage_id] if stage_id else known:
            try:
                return cls(stages, candidate)
            except Timeout:
                continue
        raise InputError("That conversation is open in another playact. Close it there, or start a new one.")

    @property
    def noted(self) -> dict[str, str | None]:
        """What was last `said`, and to which `model`."""
        return _read(self._marker) if self._marker.exists() else {}

    def note(self, said: str, model: str | None) -> None:
        draft = self._marker.with_suffix(".draft")
        draft.write_text(json.dumps({"said": said[:80], "model": model}), "utf-8")
        draft.replace(self._marker)

    def release(self) -> bool:
        """Whether there is anything to resume. A conversation in which nothing was said is removed."""
        self._lock.release()
        if not (used := self._marker.exists()):
            self._stages.remove(str(self.stage.id))
        return used


def _read(marker: Path) -> dict[str, str | None]:
    return json.loads(marker.read_bytes())
