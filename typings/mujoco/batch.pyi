from typing import Any

Batch: Any
