"""What a dataset holds and what failed, as counts, and as the page that goes with it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from .dataset import USABLE, Dataset, Row

STATUSES = (*USABLE, "failed", "error")
_MOST_ERRORS = 20  # that the card quotes


class Tally:
    def __init__(self, entries: Iterable[Row]) -> None:
        self.groups: dict[str, defaultdict[str, Counter[str]]] = {
            key: defaultdict(Counter) for key in ("split", "scene")
        }
        self.labels: dict[str, Counter[str]] = {key: Counter() for key in ("skill", "style")}  # seconds of each
        self.whole, self.causes, self.errors, self.makers = (Counter[str]() for _ in range(4))
        for entry in entries:
            self._add(entry)

    def _add(self, entry: Row) -> None:
        for counts in (self.whole, *(group[entry[key] or "none"] for key, group in self.groups.items())):
            counts.update({entry["status"]: 1, "seconds": entry["seconds"]})
        if entry["error"]:
            self.errors[entry["error"]] += 1
            return
        for label in entry["labels"]:
            for key, seconds in self.labels.items():
                seconds[label[key]] += label["end"] - label["start"]
            self.whole.update(captions=bool(label["caption"]), followed=bool(label["caption_followed"]))
        self.whole.update(keyframes=len(entry["labels"]), retries=entry["retries"])
        self.causes.update(failure["cause"] for failure in entry["failures"])
        self.makers[_maker(entry["provenance"])] += 1

    def summary(self) -> Row:
        return {
            **{status: self.whole[status] for status in STATUSES},
            "seconds": round(self.whole["seconds"], 3),
            "splits": {
                name: sum(counts[status] for status in USABLE)
                for name, counts in self.groups["split"].items()
                if name != "none"
            },
            "causes": dict(self.causes.most_common()),
        }


def _maker(provenance: Row) -> str:
    versions = (f"{name} {number}" for name, number in provenance["versions"].items())
    weights = (f"{name} weights {digest[:12]}" for name, digest in provenance["weights"].items())
    where = f"{provenance['platform']} ({provenance['device']})"
    return ", ".join([*versions, where, f"director {provenance['director']}", *weights])


def _plain(text: object) -> str:
    """On one line, and never read as Markdown or HTML."""
    return re.sub(r"([\\`*\[\]<>|&]|\b_|_\b)", r"\\\1", " ".join(str(text).split()))


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(map(_plain, line))} |" for line in lines) if len(lines) > 2 else "None."


def _counts(counts: Counter[str]) -> list[object]:
    return [*(counts[status] for status in STATUSES), f"{counts['seconds'] / 60:.1f}"]


def card(dataset: Dataset, tally: Tally) -> str:
    whole, jobs, heads = tally.whole, dataset.jobs, (*STATUSES, "minutes")
    sources = defaultdict(list)
    for source in jobs.scenes:
        sources[dataset.name_of(source)].append(source.rpartition("/")[2])
    scenes = (
        (name, ", ".join(sources[name]), dataset.scenes.get(name, {}).get("split", ""), *_counts(counts))
        for name, counts in sorted(tally.groups["scene"].items())
    )
    waiting = len(jobs) - sum(whole[status] for status in STATUSES)
    labels = (
        [key, name, f"{s / 60:.1f}"] for key, seconds in tally.labels.items() for name, s in seconds.most_common()
    )
    return (
        Path(__file__)
        .with_name("data_card.md")
        .read_text("utf-8")
        .format(
            name=_plain(dataset.folder.resolve().name),
            takes=sum(whole[status] for status in USABLE),
            minutes=whole["seconds"] / 60,
            themes=len(set(jobs.themes)),
            seed=jobs.seed,
            unfinished=f" **The batch is unfinished: {waiting} of {len(jobs)} jobs have not been run.**"
            * (waiting > 0),
            exports=", ".join(export.to for export in jobs.exports) or "none",
            splits=_table(
                ["split", *heads], ([name, *_counts(c)] for name, c in sorted(tally.groups["split"].items()))
            ),
            scenes=_table(["scene", "read from", "split", *heads], scenes),
            labels=_table(["label", "value", "minutes"], labels),
            causes=_table(["cause", "keyframes"], tally.causes.most_common()),
            errors=_table(["error", "jobs"], tally.errors.most_common(_MOST_ERRORS)),
            makers=_table(["made with", "takes"], tally.makers.most_common()),
            scene_credits=jobs.credits or "The jobs file gave no `credits` for them.",
            **{key: whole[key] for key in ("keyframes", "retries", "captions", "followed")},
        )
    )
