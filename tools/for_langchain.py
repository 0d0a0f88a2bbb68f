"""The tools as LangChain's. In a graph, each thread has a default stage of its own."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from threading import Event
from typing import Any

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, ToolException

from .toolbox import Reply, Toolbox, in_thread


class _StageTool(BaseTool):
    toolbox: Toolbox

    def _to_args_and_kwargs(self, tool_input: Any, tool_call_id: str | None) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return (tool_input, tool_call_id), {}

    def _queued(
        self, arguments: Any, call_id: str | None, config: RunnableConfig, cancel: Event
    ) -> Callable[[], Reply]:
        """A step that is run again after a crash has the same namespace, so its calls are not performed twice."""
        settings = config.get("configurable", {})
        thread, once = settings.get("thread_id"), call_id and f"{settings.get('checkpoint_ns')}/{call_id}"
        return self.toolbox.queued(self.name, arguments, once, None if thread is None else str(thread), cancel=cancel)

    def _run(self, arguments: Any, call_id: str | None, config: RunnableConfig) -> Any:
        return _content(self._queued(arguments, call_id, config, Event())())

    async def _arun(self, arguments: Any, call_id: str | None, config: RunnableConfig) -> Any:
        cancel = Event()
        try:
            return _content(await asyncio.wrap_future(in_thread(self._queued(arguments, call_id, config, cancel))))
        finally:
            cancel.set()


def _content(reply: Reply) -> Any:
    if reply.is_error:
        raise ToolException(reply.text)
    if not reply.png:
        return reply.text
    picture = {"type": "image", "base64": b64encode(reply.png).decode(), "mime_type": "image/png"}
    return [{"type": "text", "text": reply.text}, picture]


def langchain_tools(toolbox: Toolbox | None = None) -> list[BaseTool]:
    toolbox = toolbox or Toolbox()
    return [
        _StageTool(
            name=name,
            description=tool.description,
            args_schema=toolbox.parameters(name),
            handle_tool_error=True,
            toolbox=toolbox,
        )
        for name, tool in toolbox.tools.items()
    ]
