"""Scores in the terminal."""

from rich.table import Column, Table

from .screen import Row, out, print_json, text


def show_scores(results: dict[str, Row], as_json: bool) -> None:
    if as_json:
        return print_json(results)
    table = Table(
        "skill",
        Column("strict rule, %", no_wrap=True),
        "paper rule",
        "contact error",
        "skating",
        "jerk",
        "penetration",
        box=None,
    )
    for skill, result in results.items():
        rules = ("{percent:.1f} ({low:.1f} to {high:.1f})".format(**result[rule]) for rule in ("strict", "paper"))
        measures = (
            ("contact_error", "{:.3f} m"),
            ("skating", "{:.3f} m/s"),
            ("jerk", "{:.0f} m/s³"),
            ("penetration", "{:.4f} m"),
        )
        table.add_row(
            skill, *rules, *("" if result[key] is None else form.format(result[key]) for key, form in measures)
        )
    out.print(table)
    for failure in (failure for result in results.values() for failure in result["failures"]):
        out.print(text(f"{failure['why']}. To repeat: {failure['repeat']}", "dim"), soft_wrap=True)


def show_likeness(results: dict[str, Row], as_json: bool) -> None:
    if as_json:
        return print_json(results)
    measures = ("fid", "apd", "done", "mpjpe", "ave", "accuracy", "diversity", "multimodality")
    table = Table("skill", "motion", *measures, box=None)
    for skill, result in results.items():
        for motion, row in result.items():
            table.add_row(
                skill, motion.replace("_", " "), *(f"{row[key]:.3g}" if key in row else "" for key in measures)
            )
    out.print(table)
