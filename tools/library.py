"""Short scripts, and the search for those that suit a theme: CLIP embeds their summaries in Qdrant (SIMS 3.1)."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..controller.arrays import Array
from ..controller.documents import Record, normal, read_document
from ..controller.errors import InputError, unknown
from ..controller.script import Script
from ..controller.text import embed

if TYPE_CHECKING:
    from qdrant_client import QdrantClient

SHIPPED = Path(__file__).with_name("scripts")
_COLLECTION = "scripts"


class _Shelf(Record):
    scripts: dict[str, Script]


class Match(NamedTuple):
    id: str
    script: Script
    similarity: float


class Library:
    def __init__(self, scripts: Mapping[str, Script]) -> None:
        self.scripts = dict(scripts)

    def __getitem__(self, name: str) -> Script:
        if normal(name) not in self.scripts:
            raise InputError(unknown("script", name, self.scripts))
        return self.scripts[normal(name)]

    @cached_property
    def _summaries(self) -> Array:
        """All of CLIP's sentences point much the same way, so keys and queries are taken from the mean of these."""
        return embed([script.summary or name for name, script in self.scripts.items()])

    @cached_property
    def _index(self) -> "QdrantClient":
        """In memory, since Qdrant's local folders can be open in only one process at a time."""
        from qdrant_client import QdrantClient, models

        vectors = self._summaries - self._summaries.mean(0)
        client = QdrantClient(":memory:")
        client.create_collection(
            _COLLECTION, models.VectorParams(size=vectors.shape[1], distance=models.Distance.COSINE)
        )
        payloads: list[models.Payload | None] = [
            {"id": name, "style": script.style} for name, script in self.scripts.items()
        ]
        client.upsert(
            _COLLECTION, models.Batch(ids=list(range(len(vectors))), vectors=vectors.tolist(), payloads=payloads)
        )
        return client

    def search(self, query: str, style: str | None = None, k: int = 5) -> list[Match]:
        """The `k` scripts whose summaries are nearest to the query, among those of one style or of all."""
        from qdrant_client import models

        only = (
            models.Filter(must=models.FieldCondition(key="style", match=models.MatchValue(value=style)))
            if style
            else None
        )
        points = self._index.query_points(
            _COLLECTION, (embed([query])[0] - self._summaries.mean(0)).tolist(), query_filter=only, limit=k
        ).points
        return [
            Match(name := point.payload["id"], self.scripts[name], point.score) for point in points if point.payload
        ]


@cache
def shipped_library() -> Library:
    shelves = (_Shelf.parse({"scripts": read_document(path)}, path.name) for path in sorted(SHIPPED.glob("*.yaml")))
    return Library({name: script for shelf in shelves for name, script in shelf.scripts.items()})


def default_library() -> Library:
    return shipped_library()
