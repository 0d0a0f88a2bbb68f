"""What a transcript holds so that it can be replayed, and how that is read back."""

import hashlib
import json
from pathlib import Path
from typing import Any, Self

from langchain_core.messages import AIMessage, HumanMessage
from pydantic import BaseModel, model_validator

from ..controller.errors import InputError
from ..controller.scene.opening import BUILT_IN
from .conversation import Turn
from .history import DIRECTOR, calls_in, turns
from .session_file import SessionFile

FORMAT = 1
MAX_BYTES = 200_000_000


class RecordedCall(BaseModel):
    name: str
    arguments: dict[str, Any]


class RecordedReply(BaseModel):
    director: str
    text: str
    calls: list[RecordedCall]


class Ending(BaseModel):
    replies: list[RecordedReply]  # that stood at the end of the turn, without the calls that were refused
    deeds: list[tuple[str, str | None, str]]  # each keyframe's skill, object and status
    route: str  # a hash, which differs on another machine or with other weights

    @model_validator(mode="after")
    def _ends_in_words(self) -> Self:
        if [bool(reply.calls) for reply in self.replies] != [reply is not self.replies[-1] for reply in self.replies]:
            raise ValueError("the last reply of a turn, and only the last, has no calls")
        return self

    @classmethod
    def of(cls, turn: Turn) -> Self:
        replies = []
        for exchange in turns([HumanMessage(turn.said), *turn.messages])[0][1:]:
            reply, ran = exchange[0], [call for call in calls_in(exchange) if "error" not in call.result]
            if isinstance(reply, AIMessage) and (ran or not reply.tool_calls):
                calls = [RecordedCall(name=call.name, arguments=call.arguments) for call in ran]
                replies.append(RecordedReply(director=reply.response_metadata[DIRECTOR], text=reply.text, calls=calls))
        done = [(row["skill"], row["object"], row["status"]) for row in turn.keyframes if not row["inserted"]]
        return cls(replies=replies, deeds=done, route=hashlib.sha256(turn.route.tobytes()).hexdigest()[:16])


def deeds(ending: Ending) -> str:
    return f"[{', '.join(' '.join(filter(None, deed)) for deed in ending.deeds)}]"


def read_transcript(path: Path) -> tuple[SessionFile, int, list[Ending]]:
    """Its session, its retries, and how each turn ended. A scene that was a file is read from the take."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB.")
    try:
        head, *events = (json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip())
        version, retries, ends = int(head["format"]), int(head["retries"]), [e for e in events if e["event"] == "turn"]
        own = path.with_name("scene.yaml")
        given = {
            "scene": str(own)
            if own.is_file() and not (BUILT_IN / f"{head['scene']}.yaml").is_file()
            else head["scene"],
            "seed": head["seed"],
            "turns": [{"say": end["say"], "expect": end["expect"]} for end in ends],
        }
        endings = [Ending(**end["replay"]) for end in ends]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is not a whole transcript, as `playact session` writes it.") from None
    if version > FORMAT:
        raise InputError(f"{path} was written by a newer playact. Upgrade to replay it.")
    return SessionFile.parse(given, str(path)), retries, endings
