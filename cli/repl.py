"""The REPL: a line is said to the director, or is one of the commands below."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from rich.table import Table

from ..agent import Agent, Conversation
from ..agent.conversation import UNDOABLE, Turn
from ..agent.resuming import Claim
from ..controller.errors import InputError, Unavailable, unknown
from ..controller.own import own_skills
from ..controller.scene.opening import BUILT_IN
from ..controller.script import Script
from ..controller.skills import style_names
from ..tools import amending
from ..tools.stages import Stages
from ..tools.take import fresh_folder, route_of
from . import repl_input, repl_screen, scene_screen
from .options import BAD_INPUT
from .screen import complain, out, show_assumptions, text

_A_JOURNEY = 1.0  # a turn that covers less ground gets no floor plan [m]
_RECAPPED = 3  # turns, on resuming
_COMMANDS = {
    "/scene": ("[NAME|FILE]", "show the scene, or start afresh in another"),
    "/map": ("", "draw the floor plan, with the whole route"),
    "/plan": ("[THEME]", "plan without performing, or show the plan"),
    "/edit": ("[N key: value, ...]", "change keyframe N of the plan, or open it in your editor"),
    "/add": ("[N] SKILL [OBJECT]", "add a keyframe to the plan: as number N, or last"),
    "/drop": ("N ...", "take keyframes out of the plan"),
    "/go": ("", "perform the plan"),
    "/undo": ("", "take back the last turn"),
    "/retry": ("", "do the last turn again, differently"),
    "/save": ("[FOLDER]", "write the take"),
    "/export": ("FORMAT|FILE", "write bvh, glb, npz, amass, mp4 or gif"),
    "/view": ("", "watch the take in a browser"),
    "/model": ("[NAME [URL]]", "show or change the director; /model offline for none"),
    "/help": ("", "show this"),
    "/quit": ("", "leave; the conversation is kept"),
}


class Repl:
    def __init__(self, stages: Stages, claim: Claim, agent: Agent, preview: bool) -> None:
        self.stages, self.agent, self.preview, self.screen = stages, agent, preview, repl_screen.TurnScreen()
        self._viewer = None
        self._take_up(claim)

    def _take_up(self, claim: Claim) -> None:
        self.claim, self.stage = claim, claim.stage
        self.stage.listener = self.screen
        show_assumptions(self.stage.scene)
        self._direct_by(self.agent.model, self.agent.base_url)

    def _direct_by(self, model: str | None, base_url: str | None) -> None:
        self.agent = Agent(self.stage, model, base_url, self.screen, budget=self.agent.budget, streaming=True)
        self.talk = Conversation(self.agent)

    def run(self, destination: Path | None, overwrite: bool) -> None:
        """With piped input, a line that could not be followed makes the exit status 2, and Ctrl-C ends it all."""
        repl_input.interrupt_between_imports()
        words = repl_input.Words({name: about for name, (_, about) in _COMMANDS.items()}, self._vocabulary)
        faulty = False
        try:
            self._greet()
            for line in repl_input.lines(words, self._status, lambda: self.stage.describe_scene()):
                if line.lower() in ("/quit", "/exit", "quit", "exit"):
                    break
                faulty |= not self._follow(line)
            if destination:
                self._write(destination, overwrite)
        finally:
            self._leave()
        raise typer.Exit(BAD_INPUT if faulty and not repl_input.interactive() else 0)

    def _follow(self, line: str) -> bool:
        command, _, argument = line.partition(" ")
        try:
            if not line.startswith("/"):
                self._turn(line, lambda: self.talk.say(line))
            elif command.lower() not in _COMMANDS:
                raise InputError(unknown("command", command, _COMMANDS))
            elif argument and not _COMMANDS[command.lower()][0]:
                raise InputError(f"{command} takes nothing after it.")
            else:
                getattr(self, f"_{command[1:].lower()}")(*[argument.strip()][: bool(argument)])
        except (InputError, Unavailable, OSError) as error:
            complain(str(error))
            return False
        except KeyboardInterrupt:
            if not repl_input.interactive():
                raise
            out.print(text("Stopped. What was unfinished is undone.", "yellow"))
        return True

    def _greet(self) -> None:
        if repl_input.interactive():
            with self.screen.working("Setting the stage"):
                self.stage.warm_up()
            self._map()
            out.print(text('Say what happens: "sit on the sofa", or "a nervous wait for a call". /help has more.'))
        if recap := self.talk.latest(_RECAPPED):
            out.print(text(f"Resumed {self.stage.id} after turn {len(self.talk)}: {self._status()}", "dim"))
            for said, reply in recap:
                out.print(text(f"> {said}\n{reply}", "dim"))
        if self.talk.unfinished:
            out.print(text(f'"{self.talk.unfinished}" was cut off, and is undone.', "yellow"))
        if (model := self.claim.noted.get("model")) and not self.agent.model:
            out.print(text(f"{model} was directing. To send it more, name it again with /model.", "yellow"))

    def _leave(self) -> None:
        if self.claim.release():
            out.print(text(f"To go on: playact chat --resume {self.stage.id}", "dim"))

    def _status(self) -> str:
        state = self.stage.get_state()
        facts = repl_screen.whereabouts(state), f"{state['seconds']:.1f} s", self.agent.model or "offline"
        return " · ".join((Path(self.stage.scene.name).stem, *facts))

    def _vocabulary(self, command: str) -> list[str]:
        if command == "/export":
            from ..tools.exports import FORMATS

            return list(FORMATS)
        special = {"/scene": sorted(path.stem for path in BUILT_IN.glob("*.yaml")), "/model": ["offline"], "/save": []}
        things = (thing.name for thing in self.stage.situation.survey.things)
        return special.get(command, [*things, *style_names(), *own_skills()])

    def _turn(self, said: str, play: Callable[[], Turn]) -> None:
        self.claim.note(said, self.agent.model)
        with self.screen.working("Directing"):
            turn = play()
        if repl_input.interactive() and len(turn.route) and np.ptp(turn.route, axis=0).max() > _A_JOURNEY:
            scene_screen.show_route(self.stage.situation, turn.route)
        repl_screen.show_reply(turn, bool(self.agent.model))

    def _scene(self, name: str = "") -> None:
        if not name:
            return scene_screen.show_scene(self.stage.situation, as_json=False)
        with self.screen.working("Setting the stage"):
            claim = Claim.new(self.stages, str(_path(name)), self.stage.seed, self.stage.retries)
        self._leave()
        self._take_up(claim)
        out.print(text(f"A new take begins in {self.stage.scene.name}."))
        self._map()

    def _map(self) -> None:
        scene_screen.show_route(self.stage.situation, route_of(self.stage.nodes()))

    def _plan(self, theme: str = "") -> None:
        if theme:
            self.claim.note(theme, self.agent.model)
            with self.screen.working("Planning"):
                self.talk.propose(theme)
        repl_screen.show_plan(self.talk.proposal, self.stage.check_script(self.talk.proposal.keyframes))

    def _amend(self, script: Script) -> None:
        self.talk.amend(script)
        self._plan()

    def _edit(self, changes: str = "") -> None:
        if changes:
            return self._amend(amending.edited(self.talk.proposal, changes))
        if not repl_input.edit(self.talk.proposal, self._amend):
            out.print(text("The plan is as it was."))

    def _add(self, keyframe: str = "") -> None:
        self._amend(amending.added(self.talk.proposal, keyframe))

    def _drop(self, numbers: str = "") -> None:
        self._amend(amending.dropped(self.talk.proposal, numbers))

    def _go(self) -> None:
        self._turn(self.talk.proposal.summary or "", self.talk.approve)

    def _undo(self) -> None:
        said = self.talk.undo()
        out.print(text(f'Took back "{said}". Now: {repl_screen.whereabouts(self.stage.get_state())}.'))

    def _retry(self) -> None:
        if not (latest := self.talk.latest(1)):
            raise InputError("There is no turn to try again.")
        self._turn(latest[0][0], self.talk.retry)

    def _write(self, folder: Path, overwrite: bool = False, preview: bool | None = None) -> None:
        if not self.stage.get_state()["seconds"]:
            raise InputError("Nothing has been performed yet, so there is no take.")
        with self.screen.working("Writing the take"):
            self.stage.save_take(folder, overwrite, self.preview if preview is None else preview)
        if preview is None:
            out.print(text(f"The take is in {folder}"), soft_wrap=True)

    def _title(self) -> str:
        return next(iter(self.talk.latest(UNDOABLE)), ("take",))[0]

    def _save(self, name: str = "") -> None:
        name, forced, _ = f" {name}".partition(" --overwrite")
        folder = _path(name) if name.strip() else fresh_folder(self._title())
        self._write(folder, bool(forced))

    def _export(self, argument: str = "") -> None:
        from ..tools.exports import FORMATS, export

        argument, forced, _ = f" {argument}".partition(" --overwrite")
        first, _, rest = argument.strip().partition(" ")
        to, name = (first.lower(), rest) if first.lower() in FORMATS else (None, argument.strip())
        if not to and not Path(name).suffix:
            raise InputError(f"Give a file such as walk.glb, or a format: {', '.join(FORMATS)}.")
        with TemporaryDirectory() as scratch:
            self._write(take := Path(scratch, "take"), preview=False)
            path = _path(name) if name else fresh_folder(self._title(), ".npz" if to == "amass" else f".{to}")
            with self.screen.working("Exporting"):
                path = export(take, to, path, overwrite=bool(forced), progress=self._frames_done)
        out.print(text(f"Wrote {path}"), soft_wrap=True)

    def _frames_done(self, done: int, total: int) -> None:
        self.screen.doing(f"Exporting: frame {done} of {total}")

    def _view(self) -> None:
        from ..tools.viewing import view

        with TemporaryDirectory() as scratch:
            self._write(take := Path(scratch, "take"), preview=False)
            if self._viewer:
                self._viewer.close()
            self._viewer = view(take, browser=repl_input.interactive())
        out.print(text(f"Watch it at {self._viewer.url} while this conversation is open."), soft_wrap=True)

    def _model(self, argument: str = "") -> None:
        if len(words := argument.split()) > 2:
            raise InputError(
                "Give a model's name and, if it is not OpenAI's, a URL: /model qwen3 http://localhost:11434/v1"
            )
        if words:
            name = None if words[0].lower() in ("offline", "off", "none") else words[0]
            self._direct_by(name, words[1] if len(words) > 1 else self.agent.base_url)
        director = self.agent.model or "The offline director"
        out.print(
            text(
                f"{director} directs. "
                + (f"It is at {self.agent.where}." if self.agent.model else "Nothing is sent anywhere.")
            )
        )

    def _help(self) -> None:
        out.print(text("Say what happens: a command, a story or a mood. Follow it up, or ask about the scene."))
        table = Table(box=None, show_header=False, pad_edge=False)
        for name, (arguments, about) in _COMMANDS.items():
            table.add_row(text(name, "bold") + text(f" {arguments}", "dim"), text(about))
        out.print(table)
        out.print(text("Tab completes, ↑ recalls, Ctrl-C stops a turn, and Ctrl-D leaves.", "dim"))


def _path(typed: str) -> Path:
    """No shell stands between the user and the REPL, so quotes and ~ arrive as typed."""
    return Path(os.path.expanduser(typed.strip().strip("\"'")))
