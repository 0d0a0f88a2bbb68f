"""Scripts' keys in Qdrant: in memory, or on the server that QDRANT_URL names.

Each style has a collection, since a filter costs the in-memory client more than the search. Qdrant's local folders are
not used, as only one process at a time can open one.
"""

import os
from collections.abc import Sequence
from uuid import UUID

from qdrant_client import QdrantClient, models
from qdrant_client.http.exceptions import ApiException, UnexpectedResponse

from ..controller.arrays import Array
from ..controller.errors import InputError, Unavailable
from .keys import Label, script_keys

_BATCH = 256  # points in one request
_CONFLICT, _REFUSALS = 409, (401, 403)


class Index:
    """A point's id is a hash of what it embeds. So users can share a server: each searches only their own scripts."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self.url = os.environ.get("QDRANT_URL")
        if self.url and not self.url.startswith(("http://", "https://")):
            raise InputError("QDRANT_URL must start with http:// or https://, as in http://localhost:6333.")
        self._client = (
            QdrantClient(self.url, api_key=os.environ.get("QDRANT_API_KEY") or None, check_compatibility=False)
            if self.url
            else QdrantClient(":memory:")
        )
        self._points: dict[str, dict[str, Label]] = {}
        for label in labels:
            self._points.setdefault(label.style, {})[str(UUID(bytes=label.digest))] = label
        self._ready: set[str] = set()

    def nearest(self, query: Array, style: str | None, k: int) -> list[tuple[str, float]]:
        """The ids and similarities of the `k` nearest scripts, in one style or in all."""
        try:
            found = [hit for each in self._points if style in (None, each) for hit in self._search(query, each, k)]
        except ApiException as error:
            refused = isinstance(error, UnexpectedResponse) and error.status_code in _REFUSALS
            trouble = "refused the key in QDRANT_API_KEY" if refused else "gave no usable answer"
            raise Unavailable(f"The server at QDRANT_URL {trouble}. Unset QDRANT_URL to search without it.") from None
        return sorted(found, key=lambda hit: (-hit[1], hit[0]))[:k]

    def _search(self, query: Array, style: str, k: int) -> list[tuple[str, float]]:
        collection, points = f"playact_{style}", self._points[style]
        if style not in self._ready:
            self._fill(collection, points, len(query))
            self._ready.add(style)
        ours = models.Filter(must=models.HasIdCondition(has_id=[*points])) if self.url else None
        hits = self._client.query_points(collection, query, query_filter=ours, limit=k, with_payload=False).points
        return [(points[str(hit.id)].id, hit.score) for hit in hits]

    def _fill(self, collection: str, points: dict[str, Label], size: int) -> None:
        if not self._client.collection_exists(collection):
            try:
                self._client.create_collection(collection, models.VectorParams(size=size, distance=models.Distance.DOT))
            except UnexpectedResponse as error:
                if error.status_code != _CONFLICT:  # another process has just made it
                    raise
        there = {str(point.id) for point in self._client.retrieve(collection, [*points], with_payload=False)}
        missing = [point for point in points if point not in there]
        keys = script_keys([points[point] for point in missing])
        for part in (slice(first, first + _BATCH) for first in range(0, len(missing), _BATCH)):
            self._client.upsert(collection, models.Batch(ids=[*missing[part]], vectors=keys[part].tolist()))
