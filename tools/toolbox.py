"""The tools as any agent gets them: on stored stages, within a workspace, with brief results and no exceptions."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ..controller.errors import InputError, Unavailable, unknown
from .arguments import Row, flat_schema
from .briefs import as_text, fitted
from .definitions import BASIC, TOOLS, Call, Tool, as_mapping, load_scene
from .workspace import Workspace

if TYPE_CHECKING:
    from .stage import Stage
    from .stages import Stages

_SETS = {"all": tuple(TOOLS), "basic": BASIC}
_STAGE = {"type": "string", "description": "An id from load_scene."}
_MISTAKES = (InputError, Unavailable, UnicodeError)  # the last: JSON can spell half a character
_NO_STAGE = ("", "-", "none", "null", "default")  # what models write when they mean none


@dataclass(frozen=True)
class Reply:
    result: Row
    png: bytes | None = None

    @property
    def text(self) -> str:
        return as_text(self.result)

    @property
    def is_error(self) -> bool:
        """A keyframe that fails is a result, not an error."""
        return "error" in self.result


class Toolbox:
    """`scene` and `seed` are for the default stage, which calls use unless they name one. `load_scene` replaces it.

    `tools` is "all", "basic", or names. Toolboxes with the same `key` share a default stage, also across restarts.
    """

    def __init__(
        self,
        scene: str | Path = "apartment",
        seed: int = 0,
        *,
        tools: str | Iterable[str] = "all",
        workspace: str | Path = ".",
        key: str | None = None,
        stages: "Stages | None" = None,
    ) -> None:
        names = _SETS.get(tools.lower(), tools.replace(",", " ").split()) if isinstance(tools, str) else list(tools)
        if (stray := next((name for name in names if name not in TOOLS), None)) or not names:
            raise InputError(unknown("tool", stray or "", [*_SETS, *TOOLS]))
        self.tools = {name: TOOLS[name] for name in names}
        self.scene, self.seed, self.workspace, self.key = scene, seed, Workspace(workspace), key or uuid4().hex
        self._stages, self._loading, self._queueing = stages, Lock(), Lock()
        self._last_calls: dict[str, Future[None]] = {}

    @property
    def stages(self) -> "Stages":
        """The first use loads the simulator."""
        with self._loading:
            from .stages import Stages

            self._stages = self._stages or Stages()
            return self._stages

    def stage(self, stage_id: str | None = None, thread: str | None = None) -> "Stage":
        """That of an id; or else the default, of which each thread of conversation has its own."""
        if stage_id:
            return self.stages.open(stage_id)
        return self.stages.default(thread or self.key, self.scene, self.seed)

    def parameters(self, name: str) -> Row:
        """A tool's JSON Schema."""
        schema = flat_schema(self.tools[name].arguments)
        return schema if name == load_scene.name else schema | {"properties": schema["properties"] | {"stage": _STAGE}}

    def call(self, name: str, arguments: Any = None, call_id: str | None = None, thread: str | None = None) -> Reply:
        """`arguments` is a mapping, or its JSON. A call that repeats a `call_id` gets the earlier answer."""
        return self.queued(name, arguments, call_id, thread)()

    def queued(
        self,
        name: str,
        arguments: Any,
        call_id: str | None = None,
        thread: str | None = None,
        progress: Callable[[str], None] = lambda _: None,
        cancel: Event | None = None,
    ) -> Callable[[], Reply]:
        """Joins the stage's queue, so that calls made at once keep their order. What it returns must be called."""
        try:
            if name not in self.tools:
                raise InputError(unknown("tool", name, self.tools))
            tool, arguments = self.tools[name], dict(as_mapping(arguments, name))
            stage_id = str(arguments.pop("stage", "")).strip()
            stage_id = None if stage_id.lower() in _NO_STAGE or tool is load_scene else stage_id
            given = tool.parse(arguments)
        except _MISTAKES as error:
            return partial(_refusal, str(error))
        queue, turn = stage_id or f"default {thread}", Future[None]()
        with self._queueing:
            ahead, self._last_calls[queue] = self._last_calls.get(queue), turn

        def told(message: str) -> None:
            from .stage import Cancelled

            if cancel and cancel.is_set():
                raise Cancelled
            progress(message)

        def answer() -> Reply:
            try:
                wait([ahead] if ahead else [])
                once = call_id and f"{call_id} {name} {given.model_dump_json()}"  # some servers repeat their ids
                return self._answer(tool, given, stage_id, thread, Call(once, self.workspace, told), cancel)
            finally:
                with self._queueing:
                    if self._last_calls.get(queue) is turn:
                        del self._last_calls[queue]
                turn.set_result(None)

        return answer

    def _answer(
        self, tool: Tool[Any], given: Any, stage_id: str | None, thread: str | None, call: Call, cancel: Event | None
    ) -> Reply:
        stages, made = self.stages, None
        from .stage import Cancelled

        def listener(event: str, keyframe: Row) -> None:
            if event == "start":
                call.progress(f"{keyframe['skill']} {keyframe.get('object') or ''}".strip())

        try:
            if tool is load_scene:
                call.progress("Studying the scene, which takes some seconds the first time in a house")
                made = stages.create(self.workspace.scene(given.scene), given.seed)
            stage = made or self.stage(stage_id, thread)
            with stage.call(listener, cancel):
                result = tool.use(stage, given, call)
                png = result.pop("png", None)
                reply = Reply(fitted(tool.brief(result, given)), png)
            if made:
                stages.make_default(made, thread or self.key)
            return reply
        except Cancelled:
            message = "Cancelled. The stage is as it was."
        except _MISTAKES as error:
            message = str(error)
        except OSError as error:
            message = f"{error.strerror}: {error.filename}. Try another name." if error.filename else str(error)
        except Exception as error:  # an agent's loop outlives a fault of ours
            logging.getLogger(__name__).exception("%s failed", tool.name)
            message = f"{tool.name} met a fault in playact ({type(error).__name__}: {error}). The stage is as it was."
        if made:
            stages.remove(str(made.id))
        return _refusal(message)


def _refusal(message: str) -> Reply:
    return Reply(fitted({"error": message}))


def in_thread(answer: Callable[[], Reply]) -> Future[Reply]:
    """A thread of its own, not a pool's: a queued call must run even if it is cancelled, or its queue would stall."""
    future = Future[Reply]()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(answer())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run).start()
    return future
