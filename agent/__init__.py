"""The director and its tools, as a LangGraph loop."""

from typing import TYPE_CHECKING

from ..controller.lazy import lazy_exports

if TYPE_CHECKING:
    from .agent import Agent
    from .batch import make_dataset
    from .budget import Budget
    from .conversation import Conversation

__all__ = ["Agent", "Budget", "Conversation", "make_dataset"]
__getattr__ = lazy_exports(
    __name__, {".agent": "Agent", ".batch": "make_dataset", ".budget": "Budget", ".conversation": "Conversation"}
)
