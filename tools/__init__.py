"""The stage, the script library, the tools that any agent can call, and exports."""

from typing import TYPE_CHECKING

from ..controller.lazy import lazy_exports

if TYPE_CHECKING:
    from ..controller.errors import InputError, Unavailable
    from .definitions import TOOLS, Tool, call_tool
    from .exports import export
    from .for_langchain import langchain_tools
    from .for_mcp import mcp_server
    from .for_openai import OpenAIFunctions
    from .library import Library
    from .stage import Cancelled, Stage
    from .stages import Stages
    from .toolbox import Toolbox
    from .viewing import view

__all__ = [
    "TOOLS",
    "Cancelled",
    "InputError",
    "Library",
    "OpenAIFunctions",
    "Stage",
    "Stages",
    "Tool",
    "Toolbox",
    "Unavailable",
    "call_tool",
    "export",
    "langchain_tools",
    "mcp_server",
    "view",
]
__getattr__ = lazy_exports(
    __name__,
    {
        "..controller.errors": "InputError Unavailable",
        ".definitions": "TOOLS Tool call_tool",
        ".exports": "export",
        ".for_langchain": "langchain_tools",
        ".for_mcp": "mcp_server",
        ".for_openai": "OpenAIFunctions",
        ".library": "Library",
        ".stage": "Cancelled Stage",
        ".stages": "Stages",
        ".toolbox": "Toolbox",
        ".viewing": "view",
    },
)
