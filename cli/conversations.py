"""The commands that converse: the REPL, and scripted sessions."""

import shutil
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..controller.errors import InputError
from .options import RETRIES, SCENE, SEED, UNDONE, BaseUrl, Budget, Json, Model, Out, Overwrite, Preview

commands = typer.Typer()
_Scene = Annotated[str | None, SCENE]
_Seed = Annotated[int | None, SEED]
_Retries = Annotated[int | None, RETRIES]
_Resume = Annotated[bool, Option("--resume", help="Go on with the latest conversation, or the one whose ID is given.")]
_SaveTo = Annotated[Path | None, Option("--out", help="Write the take to this folder on leaving.")]


@commands.command()
def chat(
    conversation: Annotated[str | None, Argument(metavar="[ID]", help="A conversation to resume.")] = None,
    resume: _Resume = False,
    scene: _Scene = None,
    out: _SaveTo = None,
    seed: _Seed = None,
    retries: _Retries = None,
    model: Model = None,
    base_url: BaseUrl = None,
    budget: Budget = None,
    overwrite: Overwrite = False,
    preview: Preview = True,
) -> None:
    """Direct the character turn by turn. This is also what `playact` alone does."""
    from . import screen

    if conversation and not resume:
        raise InputError(f'To go on with a conversation, add --resume. For one story: playact run "{conversation}".')
    if resume and (scene, seed, retries) != (None, None, None):
        raise InputError("A conversation keeps its scene, seed and retries. Leave them out, or leave out --resume.")
    with screen.Progress():
        from ..agent import Agent
        from ..agent import budget as limits
        from ..agent.resuming import Claim
        from ..controller import fsm
        from ..tools.stages import Stages
        from ..tools.take import check_destination
        from .repl import Repl

        if out:
            check_destination(out, overwrite)
        agent, stages = Agent(None, model, base_url, budget=limits.Budget.from_text(budget)), Stages()
        if resume:
            claim = Claim.resumed(stages, conversation)
        else:
            claim = Claim.new(stages, scene or "apartment", seed or 0, fsm.RETRIES if retries is None else retries)
    Repl(stages, claim, agent, preview).run(out, overwrite)


def bare(
    context: typer.Context,
    resume: _Resume = False,
    scene: _Scene = None,
    seed: _Seed = None,
    model: Model = None,
    base_url: BaseUrl = None,
    budget: Budget = None,
) -> None:
    if not context.invoked_subcommand:
        return chat(resume=resume, scene=scene, seed=seed, model=model, base_url=base_url, budget=budget)
    sources = {name: context.get_parameter_source(name) for name in context.params}
    if early := [name for name, source in sources.items() if source and source.name == "COMMANDLINE"]:
        raise InputError(f"Put --{early[0].replace('_', '-')} after `{context.invoked_subcommand}`.")


@commands.command()
def session(
    file: Annotated[Path, Argument(help="A YAML or JSON session, or a transcript.jsonl to replay.")],
    scene: _Scene = None,
    out: Out = None,
    seed: _Seed = None,
    retries: _Retries = None,
    model: Model = None,
    base_url: BaseUrl = None,
    budget: Budget = None,
    as_json: Json = False,
    overwrite: Overwrite = False,
    preview: Preview = True,
) -> None:
    """Run a scripted conversation, check its expectations, and write the take with a transcript."""
    from . import screen

    with screen.Progress() as progress:
        from ..agent import budget as limits
        from ..agent.session import Session
        from ..tools.take import TRANSCRIPT, check_destination, fresh_folder

        title = f"{file.resolve().parent.name} replay" if file.name == TRANSCRIPT else file.stem
        check_destination(out or fresh_folder(title), overwrite)
        played = Session(file, scene, seed, retries, model, base_url, limits.Budget.from_text(budget), progress)
        played.run()
    take, folder = played.stage.take(), out or fresh_folder(title)
    take.report["turns"] = played.turns
    take.write(folder, overwrite, preview, played.transcript)
    screen.show_session(take.report, played.unmet, folder, as_json)
    raise typer.Exit(UNDONE if played.unmet else 0)


@commands.command()
def prompts(
    copy: Annotated[bool, Option("--copy", help="Copy those that you don't have yet into your folder.")] = False,
) -> None:
    """List the prompts that a language model is given, and the folder in which yours replace them."""
    from ..prompts import SHIPPED, own_folder
    from .screen import out, text

    for shipped in sorted(SHIPPED.glob("*.md")):
        own = own_folder() / shipped.name
        if copy and not own.exists():
            own.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(shipped, own)
        out.print(text(f"{shipped.stem:<12}{own if own.is_file() else shipped}"), soft_wrap=True)
    out.print(text(f"A file of the same name in {own_folder()} replaces one.", "dim"), soft_wrap=True)
