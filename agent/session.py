"""Runs a scripted conversation and writes down all that happens, or does again what such a transcript says."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ..controller.errors import InputError, Unavailable
from ..controller.fsm import RETRIES
from ..tools import Stage
from .agent import Agent
from .budget import Budget
from .conversation import Conversation, Turn
from .history import Row
from .session_file import Line, SessionFile
from .stand_ins import Recorded
from .transcript import FORMAT, Ending, deeds, read_transcript


class Session:
    """`path` is a session file or a transcript. The scene, seed and retries default to the file's.

    `listener` hears what a stage's and an agent's would, "say" as a turn begins, and "turn" as it ends.
    """

    def __init__(
        self,
        path: Path,
        scene: str | None = None,
        seed: int | None = None,
        retries: int | None = None,
        model: str | None = None,
        base_url: str | None = None,
        budget: Budget | None = None,
        listener: Callable[[str, Row], None] | None = None,
    ) -> None:
        replay = path.suffix.lower() == ".jsonl"
        self.file, usual, self._recorded = read_transcript(path) if replay else (SessionFile.load(path), RETRIES, [])
        seed, retries = self.file.seed if seed is None else seed, usual if retries is None else retries
        self._listener, self._number, model = listener or (lambda *_: None), 0, None if replay else model
        self.stage = Stage(scene or self.file.scene, seed, retries, listener=self._hear)
        self.file.check_objects(self.stage.scene, str(path))
        self._conversation = Conversation(Agent(self.stage, model, base_url, self._hear, budget=budget))
        settings = {"scene": self.stage.scene.name, "seed": seed, "retries": retries, "model": model}
        self._lines = [_line({"event": "session", "format": FORMAT, **settings})]
        self._tokens = {"input": 0, "output": 0}  # of this turn
        self.turns: list[Row] = []  # how each ended

    @property
    def transcript(self) -> bytes:
        """JSON lines."""
        return "".join(self._lines).encode(errors="replace")

    @property
    def unmet(self) -> list[str]:
        return [f"turn {end['turn']}: {problem}" for end in self.turns for problem in end["unmet"]]

    def _hear(self, event: str, facts: Row) -> None:
        if event == "reply":
            self._tokens = {way: count + facts["tokens"][way] for way, count in self._tokens.items()}
        if event in ("say", "reply", "result", "notice", "turn"):
            self._lines.append(_line({"event": event, "turn": self._number, **facts}))
        self._listener(event, facts)

    def run(self) -> None:
        """Goes on after an unmet expectation. It stops if a model is lost, and keeps the turns until then."""
        for line in self.file.turns:
            self._number += 1
            recorded = self._recorded[self._number - 1] if self._recorded else None
            self._tokens = {"input": 0, "output": 0}
            self._hear("say", {"text": line.say})
            try:
                replies = [reply.model_dump() for reply in recorded.replies] if recorded else []
                turn = self._play(line, Recorded(replies) if replies else None)
            except (InputError, Unavailable) as error:
                if self._number == 1:
                    raise
                self._hear("notice", {"message": f"{error} The session ends here."})
                self.turns.append({"turn": self._number, "say": line.say, "status": "failed", "unmet": [str(error)]})
                return
            ending, unmet = Ending.of(turn), list(line.expect.unmet(turn, self.stage.scene))
            if recorded and recorded.deeds != ending.deeds:
                unmet.append(f"the transcript has {deeds(recorded)}, and the replay {deeds(ending)}")
            elif recorded and recorded.route != ending.route:
                self._hear("notice", {"message": "The same was done, but not with the recorded motion."})
            end = {"turn": self._number, "say": line.say, "expect": line.expect.plain(), "status": turn.status}
            end |= {"reply": turn.reply, "unmet": unmet, "seconds": round(turn.seconds, 3), "tokens": self._tokens}
            self._hear("turn", end | {"replay": ending.model_dump(mode="json")})
            self.turns.append(end)

    def _play(self, line: Line, director: Recorded | None) -> Turn:
        if line.say == "/retry":
            return self._conversation.retry(director)
        if line.say == "/undo":
            return Turn(line.say, f'Took back "{self._conversation.undo()}".', "answered", [], np.zeros((0, 2)), 0, [])
        return self._conversation.say(line.say, director)


def _line(event: Row) -> str:
    return json.dumps(event, ensure_ascii=False) + "\n"
