from typing import Any

Batch: Any
MODEL_FIELDS: Any
