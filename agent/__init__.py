"""The director and its tools, as a LangGraph loop."""

from typing import TYPE_CHECKING

from ..controller.lazy import lazy_exports

if TYPE_CHECKING:
    from .agent import Agent
    from .budget import Budget
    from .conversation import Conversation

__all__ = ["Agent", "Budget", "Conversation"]
__getattr__ = lazy_exports(__name__, {".agent": "Agent", ".budget": "Budget", ".conversation": "Conversation"})
