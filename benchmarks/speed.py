"""Times performing against the bare physics of the same takes, the main commands, and how both grow with size."""

import json
import sys
import tempfile
import uuid
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from playact.controller import Script, load_scene
from playact.controller.documents import to_yaml
from playact.tools import Library, Stage, index, keys
from playact.tools.library import shipped_library
from timing import PLAYACT, ROOT, Cost, bare_replay, best_of, process, timed, work_in

THEME = "comes home exhausted, switches on the lamp and sinks into the sofa"
IMPORTS = "import mujoco, numba, scipy.ndimage, scipy.spatial"
STORIES = [Script.load(path).styled() for path in sorted((ROOT / "examples" / "sims").glob("*.yaml"))]
MINUTE = [
    {"skill": "carry", "object": "box", "to": "table"},
    {"skill": "sit", "object": "sofa", "style": "tired", "caption": "head in hands", "seconds": 5},
    {"skill": "reach", "object": "lamp"},
    {"skill": "idle", "seconds": 4},
]
ROUND = [
    {"skill": "sit", "object": "armchair", "seconds": 1},
    {"skill": "reach", "object": "lamp"},
    {"skill": "walk", "object": "table"},
    {"skill": "idle", "seconds": 1},
]


def performing(name: str, scene: str, scripts: list[list]) -> None:
    """Each time with new seeds, so that no route is remembered."""
    ours, bare, seconds, loaded = np.zeros(3), np.zeros(3), 0, load_scene(scene)
    for seed, script in enumerate(scripts * 3):
        stage = Stage(loaded, seed)
        cost = timed(lambda: stage.perform(script, keep_going=True))  # noqa: B023
        if seed >= len(scripts):  # the first round loads the code and reads the captions
            seconds += stage.save_take("take", overwrite=True, preview=False)["sim_seconds"]
            ours, bare = ours + cost, bare + timed(bare_replay(Path("take")))
    speed, ratio = seconds / ours[:2], ours[:2] / bare[:2]
    print(f"performing {name}: {speed[0]:.0f} x real time and {ratio[0]:.1f} x the bare replay", end=" ")
    print(f"(by CPU time, {speed[1]:.0f} and {ratio[1]:.1f})")


def command(name: str, arguments: Callable[[], list[str]], times: int = 3) -> None:
    print(f"{name}: {best_of(times, lambda: process(*PLAYACT, *arguments()))}")


def commands() -> None:
    print(f"Python alone: {best_of(3, lambda: process(sys.executable, '-c', ''))}")
    command("--help", lambda: ["--help"])
    print(f"importing MuJoCo, SciPy and Numba: {best_of(2, lambda: process(sys.executable, '-c', IMPORTS))}")
    Path("minute.yaml").write_text(to_yaml({"keyframes": MINUTE}), "utf-8")
    Stage().perform(MINUTE)  # which caches its caption
    command("perform --no-preview", lambda: ["perform", "minute.yaml", "--no-preview", "--out", "take", "--overwrite"])
    seconds = json.loads(Path("take/report.json").read_bytes())["sim_seconds"]
    print(f"  its take lasts {seconds:.0f} s, and replays in {timed(bare_replay(Path('take')))}")
    command("run, with a theme that is cached", lambda: ["run", THEME], 2)
    command("run, with a new theme", lambda: ["run", f"a sad evening at number {uuid.uuid4().int % 10**6}"], 2)


def growth(name: str, small: Cost, large: Cost) -> None:
    print(
        f"{name}: {large} against {small}: {large.clock / small.clock:.1f} x (by CPU time, {large.cpu / small.cpu:.1f})"
    )


def long_scripts() -> None:
    def perform(count: int) -> None:
        stage = Stage("apartment", count)
        stage.perform(islice(cycle(ROUND), count), keep_going=True)
        stage.save_take("take", overwrite=True, preview=False)

    growth("200 keyframes against 20, with the take written", timed(lambda: perform(20)), timed(lambda: perform(200)))


def large_libraries() -> None:
    """With random keys: a search takes as long, and embedding them would take minutes."""
    shipped, rng = [script.plain() for script in shipped_library().scripts.values()], np.random.default_rng(0)
    shipped_library().search(f"a new query, number {uuid.uuid4().int % 10**6}")  # loads the models
    size = len(keys.query_key("a"))
    index.script_keys = lambda labels: rng.normal(size=(len(labels), size)) / np.sqrt(size)

    def costs(count: int) -> tuple[Cost, Cost]:
        scripts, libraries = {f"script_{n}": shipped[n % len(shipped)] for n in range(count)}, []
        opening = timed(lambda: libraries.append(Library(scripts)) or libraries[0].search("a"))
        searches = [timed(lambda: libraries[0].search(f"waiting for bus {uuid.uuid4().int % 10**6}")) for _ in range(9)]
        return opening, Cost(*np.median(searches, 0))

    (small, in_small), (large, in_large) = costs(1000), costs(10_000)
    growth("opening and searching 10,000 scripts against 1,000", small, large)
    growth("a further search, with a new query", in_small, in_large)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        work_in(scratch)
        performing("one keyframe", "studio", [[{"skill": "sit", "object": "sofa"}]] * 3)
        performing("the eight stories of examples/sims", "apartment", STORIES)
        commands()
        long_scripts()
        large_libraries()
