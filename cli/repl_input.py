"""The REPL's keyboard: history, completion, piped lines, and a Ctrl-C that is safe at any moment."""

import _thread
import os
import shlex
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from ..controller.documents import to_yaml
from ..controller.errors import InputError
from ..controller.folders import data_folder
from ..controller.script import Script
from .screen import complain, out, text

PROMPT = "> "
_LOOK_AGAIN = 0.1  # at whether an import is over [s]


class Words(Completer):
    """Completes a command, its argument, or a word of the scene.

    `commands` has each one's description. `vocabulary` is given the command, or "" for a sentence.
    """

    def __init__(self, commands: Mapping[str, str], vocabulary: Callable[[str], Iterable[str] | None]) -> None:
        self.commands, self.vocabulary, self.paths = commands, vocabulary, PathCompleter(expanduser=True)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        command, space, _ = typed.partition(" ") if typed.startswith("/") else ("", " ", "")
        if not space:
            fitting = (name for name in self.commands if name.startswith(command.lower()))
            yield from (Completion(name, -len(command), display_meta=self.commands[name]) for name in fitting)
        elif complete_event.completion_requested:
            word = typed.rpartition(" ")[2]
            fitting = (name for name in self.vocabulary(command) or () if name.lower().startswith(word.lower()))
            yield from (Completion(name, -len(word)) for name in fitting)
            if command in ("/scene", "/save", "/export"):
                yield from self.paths.get_completions(Document(word), complete_event)


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def lines(completer: Completer, status: Callable[[], str], meanwhile: Callable[[], object]) -> Iterator[str]:
    """What the user says, until the end of the input. Piped lines are echoed, to make a dialogue of the output.

    `meanwhile` is work that is done ahead, while the user types.
    """
    if not interactive():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # pyright: ignore[reportAttributeAccessIssue]
        for line in (line.strip() for line in sys.stdin):
            if line and not line.startswith("#"):
                out.print(text(PROMPT + line, "bold"))
                yield line
        return
    history = FileHistory(data_folder() / "history")
    session = PromptSession[str](
        history=history, completer=completer, auto_suggest=AutoSuggestFromHistory(), reserve_space_for_menu=5
    )
    while True:
        try:
            toolbar = text(status()).plain
            with ThreadPoolExecutor(1) as ahead:
                ahead.submit(meanwhile)
                typed = session.prompt([("bold", PROMPT)], bottom_toolbar=toolbar)
        except KeyboardInterrupt:
            out.print(text("To leave, press Ctrl-D or type /quit.", "dim"))
        except EOFError:
            return
        else:
            yield from filter(None, (line.strip() for line in typed.splitlines()))  # several may be pasted


def edit(script: Script, accept: Callable[[Script], None]) -> bool:
    """In the user's editor, until `accept` takes the result or the user gives up."""
    if not interactive():
        raise InputError("An editor needs a terminal. Name the keyframe and the change: /edit 2 style: tired.")
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "plan.yaml")).write_text(to_yaml(script.plain()), "utf-8")
        while not subprocess.run([*shlex.split(editor, posix=os.name != "nt"), path]).returncode:
            try:
                accept(Script.load(path))
                return True
            except InputError as error:
                complain(str(error).replace(str(path), "plan"))
                out.print(text("Edit it again? [Y/n] "), end="")
                if not (answer := sys.stdin.readline()) or answer.strip().lower().startswith("n"):
                    break
    return False


def interrupt_between_imports() -> None:
    """A library whose import is interrupted stays broken, and the text model's take seconds to import."""
    waiting: threading.Timer | None = None

    def on_interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal waiting
        earlier, waiting = waiting, None
        if earlier:
            earlier.cancel()
        if not any("importlib._bootstrap" in caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame)):
            raise KeyboardInterrupt
        if not earlier:  # not through rich, which this may have interrupted
            os.write(sys.stderr.fileno(), b"\nStopping as soon as a library has loaded.\n")
        waiting = threading.Timer(_LOOK_AGAIN, _thread.interrupt_main)
        waiting.daemon = True
        waiting.start()

    signal.signal(signal.SIGINT, on_interrupt)
