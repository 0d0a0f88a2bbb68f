"""The commands for the user's own skills and styles."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..controller.errors import InputError
from .options import UNDONE, Json

commands, skills = typer.Typer(), typer.Typer(rich_markup_mode=None)
commands.add_typer(skills, name="skills", help="List the skills, or add your own from motion clips.")
Name = Annotated[str, Argument(help="The skill, as scripts name it.")]
StyleName = Annotated[str | None, Option("--style", help="One style of the skill, and not the skill itself.")]


class Template(StrEnum):
    LOCO = "loco"
    HSI = "hsi"
    DOI = "doi"


@skills.command("list")
def list_skills(as_json: Json = False) -> None:
    """List the built-in skills, and your own skills and styles."""
    from .skill_screen import show_skills

    show_skills(as_json)


@skills.callback(invoke_without_command=True)
def bare(context: typer.Context, as_json: Json = False) -> None:
    if not context.invoked_subcommand:
        list_skills(as_json)


@skills.command()
def add(
    name: Name,
    clips: Annotated[list[Path], Option(metavar="FILE...", help="BVH, FBX or glTF. Each try draws one of them.")],
    caption: Annotated[str, Option(help="What it looks like. Searches and directors find it by this.")],
    template: Annotated[
        Template,
        Option(case_sensitive=False, help="loco: on the feet. hsi: seated or lying. doi: with a thing in hand."),
    ],
    more_clips: Annotated[list[Path] | None, Argument(hidden=True, metavar="")] = None,
    style: StyleName = None,
    take: Annotated[list[str] | None, Option(help="An animation, in a file that has several. Repeatable.")] = None,
    start: Annotated[float, Option(min=0, max=1e6, metavar="SECONDS", help="Of the part of each clip to use.")] = 0,
    end: Annotated[float | None, Option(min=0, max=1e6, metavar="SECONDS")] = None,
    mapping: Annotated[Path | None, Option(help="YAML or JSON: joints, up axis, rate or rest pose.")] = None,
    minutes: Annotated[float, Option(min=0, max=1e6, help="The most to spend on fine-tuning.")] = 14,
    workers: Annotated[int, Option(min=1, help="Processes for fine-tuning, each using one core.")] = 2,
    dry_run: Annotated[bool, Option("--dry-run", help="Import, try and preview, but add nothing.")] = False,
    replace: Annotated[bool, Option("--replace", help="Replace a skill of yours that has this name.")] = False,
    force: Annotated[bool, Option("--force", help="Add it even if too many trials fail.")] = False,
    as_json: Json = False,
) -> None:
    """Make a skill of motion clips; or with --style, a new style of walk, idle, sit, lie, carry or a skill of yours."""
    from ..controller.own import repertoire
    from ..training.mapping import Mapping
    from ..training.teaching import Lesson, Source, checked_names
    from .screen import err
    from .skill_screen import Classroom

    if (known := repertoire().skills.get(checked_names(name, style))) and not (replace or dry_run):
        raise InputError(f"You already have {known.facts}. Give this another name, or pass --replace.")
    sources = [Source(path, one, start, end) for path in [*clips, *(more_clips or ())] for one in take or [None]]
    screen, rig = Classroom(with_joints=dry_run), Mapping.load(mapping) if mapping else None
    with err.status("Importing") as status:
        lesson = Lesson.of(name, style, caption, template, sources, rig, screen.imported)
        status.update("Trying it in physics")
        screen.tried(lesson := lesson.tried())
        screen.picture(lesson)
    if not (lesson.follows or dry_run):
        from ..training.tuning import tuned

        screen.tuning(minutes)
        screen.picture(lesson := tuned(lesson, minutes, workers, screen.tried))
    stored = lesson.store() if (lesson.ready or force) and not dry_run else None
    screen.conclude(lesson, stored, dry_run, as_json)
    raise typer.Exit(0 if lesson.ready or stored else UNDONE)


@skills.command("test")
def test_skill(
    name: Name,
    style: StyleName = None,
    trials: Annotated[int, Option(min=1)] = 200,
    seed: Annotated[int, Option(min=0, help="Of the first trial; the others follow it.")] = 0,
    as_json: Json = False,
) -> None:
    """Score a skill of yours from first tries, in random places and on random furniture."""
    from rich.progress import track

    from ..training.own_trials import run_own_trials
    from ..training.teaching import stored_skill
    from .screen import err
    from .skill_screen import show_score

    own = stored_skill(name, style)
    verdicts = track(run_own_trials(own, range(seed, seed + trials)), "Trying", trials, console=err, transient=True)
    show_score(verdicts, as_json)


@skills.command()
def remove(name: Name, style: StyleName = None) -> None:
    """Delete a skill or a style of yours. Takes that used it still open."""
    from ..controller.own import own_styles
    from ..training.teaching import stored_skill
    from .screen import out, text

    own = stored_skill(name, style)
    if not own.facts.style and (styles := [str(one.style) for one in own_styles() if one.name == own.facts.name]):
        raise InputError(f"{own.facts} has styles: {', '.join(styles)}. Remove those first, each with --style.")
    own.path.unlink()
    out.print(text(f"Removed {own.facts}."))
