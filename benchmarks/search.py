"""How often the library's search finds an apt script for the themes of search.yaml, and how fast it is."""

import argparse
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import numpy as np
from playact.agent import Agent
from playact.controller.documents import read_document
from playact.controller.text import embed
from playact.tools import InputError, Library, index, keys
from playact.tools.library import shipped_library

TOP, LARGE = 5, 10_000


def is_apt(label: keys.Label, case: dict) -> bool:
    cues = "|".join(map(re.escape, case["about"].split()))
    return label.style in case["styles"].split() and bool(re.search(rf"\b(?:{cues})", label.summary.lower()))


def aptness(cases: list[dict]) -> None:
    library = shipped_library()
    labels, found = {label.id: label for label in library.labels}, {}
    found["fused"] = [[labels[match.id] for match in library.search(case["theme"], k=TOP)] for case in cases]
    vectors, queries = keys.script_keys(library.labels), np.array([keys.query_key(case["theme"]) for case in cases])
    clip = embed(["a"]).shape[1]
    for name, half in {"CLIP alone": slice(clip), "MiniLM alone": slice(clip, None)}.items():
        ranks = np.argsort(-queries[:, half] @ vectors[:, half].T)[:, :TOP]
        found[name] = [[library.labels[place] for place in row] for row in ranks]
    for name, rows in found.items():
        apt = np.array([[is_apt(label, case) for label in row] for case, row in zip(cases, rows)])
        print(f"{name:13} apt in the top {TOP} for {apt.any(1).sum()} of {len(cases)}; first for {apt[:, 0].sum()}")
    for case, row in zip(cases, found["fused"]):
        if not any(is_apt(label, case) for label in row):
            print(f"  missed: {case['theme']}: {', '.join(label.id for label in row)}")


def planning(cases: list[dict]) -> None:
    """Each theme is new to the process and to the cache. The models are loaded, and the scene has been described."""
    agent, times = Agent(), []
    agent.plan("a lazy Sunday")
    keys.query_key.cache_clear()
    for case in cases:
        began = time.process_time()
        with suppress(InputError):
            agent.plan(case["theme"])
            times.append(time.process_time() - began)
    median, most = np.median(times), max(times)
    print(f"{len(times)} of {len(cases)} themes were planned: median {median:.3f} s, longest {most:.3f} s (CPU time)")


def speed(cases: list[dict]) -> None:
    """The large library has random keys: search takes as long, and embedding it would take minutes."""
    shipped, rng = list(shipped_library().scripts.values()), np.random.default_rng(0)
    size = len(keys.query_key("a"))
    index.script_keys = lambda labels: rng.normal(size=(len(labels), size)) / np.sqrt(size)
    for count in (len(shipped), LARGE):
        began = time.process_time()
        library = Library({f"script_{number}": shipped[number % len(shipped)] for number in range(count)})
        library.search("a")
        built, times = time.process_time() - began, []
        for case in cases[:20]:
            query = f"{case['theme']} {uuid4().hex[:2]}"
            for _ in ("new", "embedded already"):
                began = time.process_time()
                library.search(query)
                times.append(time.process_time() - began)
        new, known = 1000 * np.median(np.reshape(times, (-1, 2)), axis=0)
        print(
            f"{count:6} scripts: indexed in {built:.1f} s; a search takes {new:.0f} ms, or {known:.0f} ms if its",
            end=" ",
        )
        print("query was embedded before (CPU time, medians)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--themes", type=Path, default=Path(__file__).with_name("search.yaml"))
    parser.add_argument("--ship-keys", action="store_true", help="embed the shipped scripts afresh, and do no more")
    options = parser.parse_args()
    if options.ship_keys:
        return keys.ship_keys(shipped_library().labels)
    os.environ.pop("QDRANT_URL", None)
    aptness(cases := read_document(options.themes))
    with TemporaryDirectory() as os.environ["PLAYACT_CACHE"]:
        planning(cases)
        speed(cases)


if __name__ == "__main__":
    main()
