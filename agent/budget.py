"""What a language model may spend on one turn."""

from typing import Annotated, Self

from pydantic import Field

from ..controller.documents import Record

_Count = Annotated[int, Field(ge=1)]


class Budget(Record):
    steps: _Count = 16  # replies
    tokens: _Count = 100_000  # sent and received, over all replies
    replans: Annotated[int, Field(ge=0)] = 4  # performances after one that failed
    mistakes: _Count = 5  # replies in a row in which no call was usable
    context: _Count = 12_000  # tokens of conversation in one request; what is older is left out
    reply: _Count = 4_000  # tokens in one reply
    timeout: Annotated[float, Field(gt=0, le=86_400)] = 120  # of one request, or of a silence in a stream [s]
    retries: Annotated[int, Field(ge=0, le=20)] = 3  # of a request that timed out, was cut short, or got 429 or 5xx

    @classmethod
    def from_text(cls, text: str | None) -> Self:
        """Such as "steps=8, tokens=20000"."""
        pairs = [pair.partition("=") for pair in (text or "").split(",") if pair.strip()]
        return cls.parse({key: value.strip() or "?" for key, _, value in pairs}, "--budget")
