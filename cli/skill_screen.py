"""What the terminal shows of skills, and of the making of one."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from rich.table import Table

from ..controller.folders import cache_folder
from ..controller.own import Facts, OwnSkill, repertoire, skills_folder
from ..controller.skills import SKILLS
from .screen import Row, complain, err, out, print_json, text

if TYPE_CHECKING:
    from ..training.own_trials import Verdict
    from ..training.retarget import Retargeted
    from ..training.teaching import Lesson, Source

_LISTED = ("name", "style", "template", "caption")
_MOST_CAUSES = 3


def _row(facts: Facts) -> Row:
    return facts.model_dump(mode="json") | {"template": facts.template, "mine": True}


def show_skills(as_json: bool) -> None:
    known = repertoire()
    rows = [_row(own.facts) | {"file": str(own.path)} for own in known.skills.values()]
    for path, cause in known.unreadable.items():
        complain(f"{path} is ignored: {cause}.")
    if as_json:
        return print_json([*({"name": name, "mine": False} for name in SKILLS), *rows])
    out.print(text(f"Built in: {', '.join(SKILLS)}"))
    if not rows:
        return out.print(text("You have none of your own. `playact skills add` makes one of a motion clip.", "dim"))
    table = Table(*_LISTED, "passed", "fine-tuned", box=None, pad_edge=False)
    for row in rows:
        cells = *(row[key] or "" for key in _LISTED), f"{row['passed']} of {row['trials']}"
        table.add_row(*map(text, cells), "yes" if row["samples"] else "no")
    out.print("", table, text(f"\nYours are files in {skills_folder()}", "dim"), sep="\n")


def _score(verdicts: Iterable["Verdict"]) -> Row:
    results = [(verdict.why_not, verdict.error) for verdict in verdicts]
    errors = [error for why_not, error in results if error is not None and not why_not]
    return {
        "passed": len(errors),
        "trials": len(results),
        "error": round(fmean(errors), 3) if errors else None,
        "failures": dict(Counter(why_not for why_not, _ in results if why_not).most_common()),
    }


def _told(score: Row) -> str:
    near = f", {100 * score['error']:.1f} cm from the clip on average" if score["passed"] else ""
    causes = [f"\n  {count} x {cause}" for cause, count in score["failures"].items()][:_MOST_CAUSES]
    return f"{score['passed']} of {score['trials']} trials passed{near}.{''.join(causes)}"


def show_score(verdicts: Iterable["Verdict"], as_json: bool) -> None:
    score = _score(verdicts)
    return print_json(score) if as_json else out.print(text(_told(score)))


def _previews(facts: Facts) -> Path:
    return cache_folder() / "previews" / facts.id


def _film(lesson: "Lesson") -> Path | None:
    """A take of a trial that passed."""
    from ..tools import Stage

    if not (trial := next((verdict.trial for verdict in lesson.verdicts if not verdict.why_not), None)):
        return None
    with lesson.on_trial():
        (stage := Stage(trial.scene, trial.seed)).perform(trial.keyframes)
        stage.save_take(folder := _previews(lesson.facts) / "take", overwrite=True)
    return folder / "preview.html"


class Classroom:
    def __init__(self, with_joints: bool) -> None:
        self.with_joints, self.clips = with_joints, []

    def imported(self, source: "Source", clip: "Retargeted") -> None:
        self.clips.append({"clip": str(source), **clip.findings, "joints": clip.joints})
        err.print(text(f"{source}: " + "; ".join(f"{what}: {found}" for what, found in clip.findings.items())))
        if self.with_joints:
            err.print(text("joints:" + "".join(f"\n  {part}: {name}" for part, name in clip.joints.items()), "dim"))

    def tried(self, lesson: "Lesson") -> None:
        samples = lesson.facts.samples
        when = f"After {samples / 1e6:.1f} M samples" if samples else "With the built-in tracker"
        err.print(text(f"{when}, {_told(_score(lesson.verdicts))}"))

    def picture(self, lesson: "Lesson") -> None:
        from ..training.own_pictures import picture

        picture(lesson, path := _previews(lesson.facts) / "clips.png")
        err.print(text(f"Pictures: {path}"), soft_wrap=True)

    def tuning(self, minutes: float) -> None:
        note = "If this is stopped, the same command carries on."
        err.print(text(f"Fine-tuning a tracker for this skill alone, for up to {minutes:g} minutes. {note}", "bold"))

    def conclude(self, lesson: "Lesson", stored: OwnSkill | None, dry_run: bool, as_json: bool) -> None:
        facts, console, preview = lesson.facts, err if as_json else out, _film(lesson)
        if preview:
            console.print(text(f"Watch it: {preview}"), soft_wrap=True)
        if stored:
            keys = f"skill: {facts.name}" + f", style: {facts.style}" * bool(facts.style)
            console.print(text(f"Added {facts}.", "bold green"), text(f"In a script: {{{keys}}}"))
        elif dry_run:
            console.print(text("Nothing was added." + " It would need fine-tuning." * (not lesson.follows)))
        else:
            ways = (
                ""
                if lesson.follows
                else "Run this again to fine-tune further, or choose a part with --start and --end. "
            )
            complain(f"{facts} was not added, as too many trials fail. {ways}--force adds it as it is.")
        if as_json:
            files = {"file": stored and str(stored.path), "preview": preview and str(preview)}
            files["pictures"] = str(_previews(facts) / "clips.png")
            print_json(_row(facts) | _score(lesson.verdicts) | {"added": bool(stored), "clips": self.clips} | files)
