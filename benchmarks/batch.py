"""Times `playact batch` as a whole process, on one core and on two, beside the bare physics of its takes."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from timing import PLAYACT, ROOT, Cost, bare_replay, process, timed, work_in


def batch(workers: int, count: int, exports: list[str]) -> tuple[Cost, list[dict]]:
    jobs = {"themes": str(ROOT / "benchmarks" / "themes.txt"), "scenes": ["apartment", "studio"], "count": count}
    Path("jobs.json").write_text(json.dumps(jobs | {"exports": exports}))
    shutil.rmtree("out", ignore_errors=True)
    cost = process(*PLAYACT, "batch", "jobs.json", "--out", "out", "--workers", workers)
    rows = [json.loads(line) for line in Path("out/manifest.jsonl").read_text().splitlines()]
    seconds, complete = sum(row["seconds"] for row in rows), sum(row["status"] == "completed" for row in rows)
    print(
        f"--workers {workers}, exports {exports}: {complete} of {count} complete, {seconds:.0f} s of motion in {cost}"
    )
    print(f"  {seconds / cost.clock:.0f} simulated seconds a second, and {seconds / cost.cpu:.0f} a CPU second")
    return cost, rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--exports", nargs="*", default=[], help="also time a batch with these")
    options = parser.parse_args()
    print("First, with the words that are not yet in the cache:")
    batch(2, options.count, [])
    print("Then with all of them cached:")
    (two, _), (one, rows) = batch(2, options.count, []), batch(1, options.count, [])
    print(f"two cores are {one.clock / two.clock:.2f} x one")
    sample = [row for row in rows if row["folder"]][::5]
    bare = sum(timed(bare_replay(Path("out", row["folder"]))).cpu for row in sample)
    print(f"the bare replay of every fifth take: {sum(row['seconds'] for row in sample) / bare:.0f} a CPU second")
    print(f"running it again, with nothing left to do: {process(*PLAYACT, 'batch', 'jobs.json', '--out', 'out')}")
    if options.exports:
        batch(2, options.count, options.exports)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        work_in(scratch)
        main()
