"""The commands for short scripts."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from typer import Argument, Option

from ..controller.errors import InputError
from .options import UNDONE, BaseUrl, Json, SceneName, Seed

if TYPE_CHECKING:
    from ..controller.script import Script

T = TypeVar("T")
commands, library = typer.Typer(), typer.Typer(no_args_is_help=True, rich_markup_mode=None)
commands.add_typer(library, name="library", help="List, search, add, generate and prove short scripts.")
StyleName = Annotated[str | None, Option("--style", help="Only this style.")]


def _style(name: str | None) -> str | None:
    from ..controller.script import Keyframe

    return Keyframe.parse({"skill": "idle", "style": name}, "--style").style


def _progress(items: Sequence[T], doing: str) -> Iterable[T]:
    from rich.progress import track

    from .screen import err

    return track(items, doing, console=err, transient=True, disable=not err.is_terminal)


def _show(rows: Sequence[dict[str, Any]], as_json: bool) -> None:
    from rich.table import Table

    from .screen import out, print_json, text

    if as_json:
        return print_json(rows)
    columns = [key for key in ("similarity", "id", "style", "summary") if rows and key in rows[0]]
    table = Table(box=None, pad_edge=False)
    for key in columns:
        table.add_column(key, no_wrap=key != "summary")
    for row in rows:
        table.add_row(*(text(f"{row[key]:.2f}" if key == "similarity" else row[key]) for key in columns))
    out.print(table)


@library.command("list")
def list_scripts(
    style: StyleName = None,
    mine: Annotated[bool, Option("--mine", help="Only your own.")] = False,
    as_json: Json = False,
) -> None:
    """List the short scripts. With --json, their keyframes too."""
    from ..tools.shelves import SHIPPED, own_scripts, scripts_in, user_folder
    from .screen import err, text

    style, own = _style(style), own_scripts()
    scripts = own if mine else scripts_in(SHIPPED) | own
    rows = [{"id": name, **s, "mine": name in own} for name, s in scripts.items() if style in (None, s["style"])]
    _show(rows, as_json)
    count = f"{len(rows)} in all, {sum(row['mine'] for row in rows)} of them yours. Yours are files in {user_folder()}"
    err.print(text(count, "dim"), soft_wrap=True)


@library.command()
def search(
    query: Annotated[str, Argument(help="A theme, or a few words.")],
    style: StyleName = None,
    top: Annotated[int, Option("--top", "-k", min=1, max=1000, help="How many.")] = 5,
    as_json: Json = False,
) -> None:
    """Find the short scripts that are most like a theme."""
    from ..tools.library import default_library
    from .screen import err

    if not any(map(str.isalnum, query)):
        raise InputError('Give some words to search for, such as "a lazy Sunday".')
    style = _style(style)
    with err.status("Searching the library"):
        matches = default_library().search(query.encode(errors="replace").decode(), style, top)
    _show([{"id": name, **script.plain(), "similarity": round(score, 3)} for name, script, score in matches], as_json)


@library.command()
def add(
    files: Annotated[list[Path], Argument(help="YAML or JSON: a script with a summary, or many by id.")],
    scene: SceneName = "apartment",
    replace: Annotated[bool, Option("--replace", help="Replace any script that has the same id.")] = False,
    proof: Annotated[bool, Option(help="Perform each in the scene first, and leave out any that fails.")] = True,
) -> None:
    """Add your own short scripts."""
    from ..controller.scene.scene import load_scene
    from ..tools import shelves
    from ..tools.proving import prove
    from .screen import complain, out, text

    scripts: dict[str, Script] = {}
    for name, script in (pair for file in files for pair in shelves.read_shelf(file).items()):
        if scripts.setdefault(name, script) is not script:
            raise InputError(f'Two of these scripts have the id "{name}". Rename one.')
    if not replace and (shipped := sorted({*scripts} & {*shelves.scripts_in(shelves.SHIPPED)})):
        raise InputError(f'"{shipped[0]}" is the id of a shipped script. Give this another id, or pass --replace.')
    own, stage, failed = shelves.shelves_in(shelves.user_folder()), load_scene(scene), 0
    paths = {name: shelves.file_for(name, own, replace) for name in scripts}
    for name in _progress([*scripts], "Performing"):
        if trouble := proof and prove(scripts[name], stage).trouble:
            complain(f"{name} was not added. In {stage.name}, {trouble}")
            failed += 1
        else:
            shelves.shelve(name, scripts[name], paths[name])
            out.print(text(f"Added {name} ({scripts[name].style}): {paths[name]}"), soft_wrap=True)
    if failed:
        complain("To try a script in another scene, pass --scene; to add it untried, --no-proof.")
        raise typer.Exit(UNDONE)


@library.command()
def generate(
    model: Annotated[str | None, Option(envvar="PLAYACT_MODEL", help="The language model that writes them.")] = None,
    base_url: BaseUrl = None,
    count: Annotated[int, Option(min=1, max=1000, help="How many to keep.")] = 9,
    style: Annotated[str | None, Option(help="By default, they are spread over all nine.")] = None,
    about: Annotated[str | None, Option(help="A subject, such as: office life.")] = None,
    scene: SceneName = "apartment",
) -> None:
    """Have a language model write short scripts. Invalid ones, near-duplicates and those that fail are dropped."""
    if not model:
        raise InputError("Name the model that is to write them, with --model or PLAYACT_MODEL.")
    from collections import Counter
    from functools import partial

    from ..agent.endpoint import complete
    from ..agent.writer import Writer
    from ..controller.skills import STYLES
    from ..tools import Stage
    from ..tools.shelves import user_folder
    from .screen import err, out, text

    shares, kept = Counter(_style(style) or STYLES[index % len(STYLES)] for index in range(count)), 0
    with err.status("Writing") as status:
        writer = Writer(partial(complete, model, base_url), Stage(scene), about)
        for each, share in shares.items():
            status.update(f"Writing {each} scripts")
            for name, summary, fault in writer.write(each, share):
                kept += not fault
                line = (
                    text(f"Dropped {name or 'a reply'}: {fault}", "yellow")
                    if fault
                    else text(f"Kept {name}: {summary}")
                )
                (err if fault else out).print(line, soft_wrap=True)
    out.print(text(f"{kept} of the {count} wanted were added to {user_folder()}"), soft_wrap=True)
    raise typer.Exit(0 if kept == count else UNDONE)


@library.command("prove")
def prove_scripts(
    ids: Annotated[list[str] | None, Argument(help="By default, all.")] = None,
    style: StyleName = None,
    scene: SceneName = "apartment",
    seed: Seed = 0,
) -> None:
    """Perform short scripts just as they are written, and list those that fail."""
    from ..controller.scene.scene import load_scene
    from ..tools.library import default_library
    from ..tools.proving import prove
    from .screen import complain, out, text

    style, known, stage = _style(style), default_library(), load_scene(scene)
    scripts = {
        name: known[name] for name in ids or (label.id for label in known.labels if style in (None, label.style))
    }
    proofs = []
    for name in _progress([*scripts], "Performing"):
        proofs.append(proof := prove(scripts[name], stage, seed))
        if proof.trouble:
            complain(f"{name}: {proof.trouble}")
    done = [proof for proof in proofs if not proof.trouble]
    clean, seconds = sum(not proof.retries for proof in done), sum(proof.seconds for proof in done)
    out.print(text(f"{len(done)} of {len(proofs)} were performed, {clean} with no retry: {seconds:.0f} s of motion."))
    raise typer.Exit(0 if len(done) == len(proofs) else UNDONE)
