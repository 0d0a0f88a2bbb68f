"""Turn after turn on one stage. The turns are kept with the stage, so a stored one can be taken up again."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import cast

from langchain_core.messages import AnyMessage, HumanMessage, messages_from_dict, messages_to_dict

from ..controller.arrays import Array
from ..controller.errors import InputError
from ..controller.script import Script, check_names
from ..tools.report import Account
from ..tools.take import route_of
from .agent import Agent
from .graph import Director, checked_theme
from .history import Row
from .stand_ins import Approved

RECALLED, UNDOABLE = 20, 100  # the latest turns: that a director is given, and that can be taken back


@dataclass(frozen=True)
class Turn:
    said: str
    reply: str
    status: str  # as in a report, or "answered" if nothing was performed
    keyframes: list[Row]  # as in a report
    route: Array  # of the pelvis, (frames, 2) [m]
    seconds: float  # from the words to the finished motion
    messages: list[AnyMessage]  # the replies, and the results of their calls


class Conversation:
    """A turn is all or nothing: one that is interrupted, even by the death of the process, leaves no trace."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.stage, self._notes = agent, agent.stage, agent.stage.tree
        with self.stage.call():
            self.unfinished: str | None = self._notes["unfinished"]  # what was being done when a process died
            if self.unfinished:
                self._abandon()

    def _abandon(self) -> None:
        with self.stage.call():
            self.stage.restore(self._notes["settled"])
            self._notes["unfinished"] = self._notes["settled"] = self._notes["variation"] = None

    @contextmanager
    def _tentatively(self, said: str) -> Iterator[None]:
        """Whatever is done to the stage inside is undone, unless `_keep` is called."""
        with self.stage.call():
            if self._notes["unfinished"]:  # a second Ctrl-C stopped the tidying up
                self._abandon()
            self._notes["unfinished"], self._notes["settled"] = said, self.stage.mark()
        try:
            yield
        finally:
            with self.stage.call():
                if self._notes["unfinished"]:
                    self._abandon()

    def __len__(self) -> int:
        with self.stage.call():
            return self._notes["turns"] or 0

    def _records(self, last: int, most: int) -> list[Row]:
        with self.stage.call():
            records = (self._notes[f"turn {number}"] for number in range(max(last - most, 0) + 1, last + 1))
            return [record for record in records if record]

    def _messages(self, last: int) -> list[AnyMessage]:
        stored = [message for record in self._records(last, RECALLED) for message in record["messages"]]
        return cast(list[AnyMessage], messages_from_dict(stored))

    def latest(self, most: int) -> list[tuple[str, str]]:
        """What was said and what was answered."""
        return [(record["said"], record["reply"]) for record in self._records(len(self), most)]

    def say(self, text: str, director: Director | None = None) -> Turn:
        with self._tentatively(said := checked_theme(text)):
            return self._play(len(self) + 1, {"said": said, "variation": 0, "plan": None}, director)

    def undo(self) -> str:
        """Takes back the last turn, and returns what was said in it."""
        with self.stage.call():
            record, number = self._last("take back"), len(self)
            self.stage.restore(record["before"])
            self._notes["turns"], self._notes[f"turn {number}"] = number - 1, None
            self._notes["pinned"] = self._notes["pinned"][:-1]
            return record["said"]

    def retry(self, director: Director | None = None) -> Turn:
        """Does the last turn again with other luck, in its place."""
        record = self._last("try again")
        with self._tentatively(record["said"]):
            self.stage.restore(record["before"])
            return self._play(len(self), record | {"variation": record["variation"] + 1}, director)

    def _last(self, purpose: str) -> Row:
        if not (records := self._records(len(self), 1)):
            raise InputError(f"Only {UNDOABLE} turns are kept." if len(self) else f"There is no turn to {purpose}.")
        return records[0]

    def _play(self, number: int, record: Row, director: Director | None) -> Turn:
        stage, began, said, plan = self.stage, time.perf_counter(), HumanMessage(record["said"]), record["plan"]
        with stage.call():
            before, owed = stage.mark(), stage.unperformable
            stage.variation, stage.unperformable = record["variation"], plan["unperformable"] if plan else []
        if plan and not director:
            director = Approved(plan["director"], plan["script"]["keyframes"], plan["unperformable"])
        messages = self.agent.turn([*self._messages(number - 1), said], director=director)
        with stage.call():
            nodes, lacking, reply = stage.nodes(before), stage.unperformable, messages[-1].text
            stage.unperformable = list(dict.fromkeys(owed + lacking))
            kept = {"before": before, "reply": reply, "messages": messages_to_dict([said, *messages])}
            self._keep(number, record | kept)
        account = Account.of(nodes)
        status = account.status(lacking) if nodes else "answered"
        return Turn(record["said"], reply, status, account.rows, route_of(nodes), time.perf_counter() - began, messages)

    def _keep(self, number: int, record: Row) -> None:
        notes = self._notes
        if number > len(self):  # the turn may have rewound, and undoing it must then find the old branch
            notes["pinned"] = [*(notes["pinned"] or ()), record["before"]["head"]][-UNDOABLE:]
        if record["plan"] and not record["variation"]:
            notes["proposal"] = None
        notes["turns"], notes[f"turn {number}"], notes[f"turn {number - UNDOABLE}"] = number, record, None
        notes["unfinished"] = notes["settled"] = notes["variation"] = None

    def propose(self, text: str) -> Script:
        """Plans, and keeps the plan for `amend` and `approve`."""
        with self._tentatively(said := checked_theme(text)):
            self.stage.unperformable = []
            script = self.agent.plan(said, self._messages(len(self)))
            asked = [keyframe.plain() for keyframe in script.keyframes if not keyframe.inserted]
            facts = {"said": said, "director": self.stage.director, "unperformable": self.stage.unperformable}
        with self.stage.call():
            self._notes["proposal"] = facts | {"script": script.plain() | {"keyframes": asked}}
        return self.proposal

    def _proposed(self) -> Row:
        with self.stage.call():
            if not (proposal := self._notes["proposal"]):
                raise InputError("There is no plan. Make one with /plan and a theme, as in /plan a lazy Sunday.")
            return proposal

    @property
    def proposal(self) -> Script:
        """Without transitions, which are worked out when it is performed."""
        return Script.parse(self._proposed()["script"], "plan")

    def amend(self, script: Script) -> None:
        check_names(script.keyframes, self.stage.scene, "plan")
        asked = [keyframe.plain() for keyframe in script.styled() if not keyframe.inserted]
        changed = Script.parse({"summary": script.summary, "keyframes": asked}, "plan")
        with self.stage.call():
            self._notes["proposal"] = self._proposed() | {"script": changed.plain()}

    def approve(self) -> Turn:
        """Performs the plan, as a turn."""
        plan = self._proposed()
        with self._tentatively(plan["said"]):
            return self._play(len(self) + 1, {"said": plan["said"], "variation": 0, "plan": plan}, None)
