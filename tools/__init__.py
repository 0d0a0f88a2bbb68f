"""The stage, the script library, and the tools that a director calls."""

from typing import TYPE_CHECKING

from ..controller.lazy import lazy_exports

if TYPE_CHECKING:
    from ..controller.errors import InputError, Unavailable
    from .definitions import TOOLS, Tool, call_tool
    from .library import Library
    from .stage import Stage

__all__ = ["TOOLS", "InputError", "Library", "Stage", "Tool", "Unavailable", "call_tool"]
__getattr__ = lazy_exports(
    __name__,
    {
        "..controller.errors": "InputError Unavailable",
        ".definitions": "TOOLS Tool call_tool",
        ".library": "Library",
        ".stage": "Stage",
    },
)
