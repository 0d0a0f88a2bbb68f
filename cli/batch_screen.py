"""What the terminal shows of a batch."""

from typing import Self

from rich import progress

from .screen import Row, err, out, print_json, text

_MOST_SHOWN = 20  # of the jobs that fall short; the manifest has them all


class BatchProgress:
    """A bar for the scenes, then one for the jobs. In a log, a line for each tenth."""

    def __enter__(self) -> Self:
        columns = "{task.description}", progress.BarColumn(), progress.MofNCompleteColumn()
        self._bars = progress.Progress(
            *columns, progress.TimeRemainingColumn(), console=err, transient=True, disable=not err.is_terminal
        )
        self._shown, self._said = 0, set[str]()
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if err.is_terminal:
            self._bars.stop()

    def __call__(self, event: str, facts: Row) -> None:
        if event in ("scenes", "jobs"):
            self._bars.add_task(event.capitalize(), total=facts["total"], completed=facts["done"])
            if facts["done"]:
                err.print(text(f"{facts['done']} of {facts['total']} takes are there already."))
            return
        task = self._bars.tasks[-1]
        self._bars.advance(task.id)
        if event == "scene" and facts["error"]:
            self._said.add(facts["error"])
            err.print(text(f"✗ {facts['error']}", "red"))
        elif event == "job":
            self._show(facts)
            done, total = int(task.completed), int(task.total or 1)
            if not err.is_terminal and 10 * done // total > 10 * (done - 1) // total:
                err.print(text(f"{done} of {total} jobs"))

    def _show(self, entry: Row) -> None:
        if entry["status"] != "completed" and entry["error"] not in self._said and self._shown < _MOST_SHOWN:
            causes = (f"{one['skill']} {one['object'] or ''}: {one['cause']}" for one in entry.get("failures", ()))
            why = entry["error"] or "; ".join([*causes, *(f"no skill for {words}" for words in entry["unperformable"])])
            err.print(text(f'✗ {entry["id"]} {entry["status"]}, "{entry["theme"]}": {why}', "red"))
            self._shown += 1


def show_dataset(summary: Row, as_json: bool) -> None:
    console, now = err if as_json else out, summary["this_run"]
    counts = [f"{summary[status]} {status}" for status in ("completed", "partial", "failed") if summary[status]]
    counts += [f"{summary['error']} with no take"] * bool(summary["error"])
    console.print(text(f"{', '.join(counts)}: {summary['seconds'] / 60:.1f} minutes of motion.", "bold"))
    if now["seconds"]:
        console.print(text(f"This run made {now['seconds']:.0f} s of it in {now['wall_seconds']:.0f} s."))
    console.print(text(f"The dataset is in {summary['folder']}, and its README.md describes it."), soft_wrap=True)
    if as_json:
        print_json(summary)
