"""Stories in house.yaml with a fault injected: how many end complete, with re-planning and without.

A story is drawn, and planned in the sound house. The fault is then put on something that the plan uses. Half of the
faults are hidden from planning, and count only if they outlast the retries. Without re-planning, a story is complete
only if no keyframe fails, so one run gives both figures.
"""

import argparse
from collections import Counter
from itertools import cycle
from pathlib import Path

import numpy as np
from playact.agent import Agent
from playact.controller.documents import read_document
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.tools import InputError, Stage

HERE = Path(__file__).parent
FAULTS = ("hidden fence", "fence", "hidden weight", "weight", "hidden door", "door", "hidden fence", "removed")
MOODS = ("", "exhausted, ", "cheerfully ", "in a hurry, ", "sadly ", "nervous, ", "furious, ", "calmly ", "tipsy, ")
DEEDS = (
    "switches on the lamp in the living room",
    "turns off the bedroom lamp",
    "puts the big box on the kitchen table",
    "carries the small box to the counter",
    "picks up the small box and puts it on the bed",
    "lifts the big box",
    "walks to the coffee table",
    "puts the book on the counter",
)
ENDINGS = (
    "sits in the armchair",
    "sinks into the sofa in the living room",
    "lies down on the bed",
    "sits on the left chair",
    "takes a nap on the bedroom sofa",
    "perches on the stool",
    "walks to the blue chair and sits down",
)
MARGIN, HEAVY = 0.6, 80  # from a piece to its fence [m]; [kg]


def draw_theme(rng: np.random.Generator) -> str:
    """A mood, which the library fills out, or a story that spells out its actions."""
    if rng.random() < 0.3:
        return str(rng.choice([case["theme"] for case in read_document(HERE / "search.yaml")]))
    return f"{rng.choice(MOODS)}she {rng.choice(DEEDS)}, then {rng.choice(ENDINGS)}"


def block(at: np.ndarray, facing: float, width: float, hidden: bool) -> dict:
    return {"kind": "block", "at": at.tolist(), "facing": facing, "size": [width, 0.06, 1.9], "hidden": hidden}


def with_fault(house: dict, fault: str, victim: dict, things: list[dict]) -> dict | None:
    """None, if this fault can't befall this thing."""
    hidden, objects, name = fault.startswith("hidden"), house["objects"], victim["name"]
    if fault.endswith("weight"):
        weight = {"mass": HEAVY} | ({"declared_mass": victim["mass"]} if hidden else {})
        changed = [item | weight if item["name"] == name else item for item in objects]
        return house | {"objects": changed} if victim["kind"] == "box" else None
    if fault.endswith("door"):
        door = dict(zip(("bedroom", "kitchen"), house["doors"])).get(victim["room"])
        return door and house | {"objects": [*objects, block(np.array(door["at"]), 0, door["width"], hidden)]}
    if victim["mass"] or victim["on"]:
        return None
    if fault == "removed":
        return house | {"objects": [item for item in objects if name not in (item["name"], item.get("on"))]}
    half, sides = np.add(victim["size"][:2], 2 * MARGIN) / 2, []
    for quarter in range(4):
        facing = victim["facing"] + 90 * quarter
        outwards = np.array([np.cos(np.radians(facing)), np.sin(np.radians(facing))])
        sides.append(block(victim["at"] + outwards * half[1 - quarter % 2], facing, 2 * half[quarter % 2], hidden))
    loose = (t["at"] for t in things if t["mass"] and not t["on"])  # a fence through one would fling it
    clear = all(np.linalg.norm(np.subtract(at, victim["at"])) > np.linalg.norm(half) + 0.2 for at in loose)
    return house | {"objects": [*objects, *sides]} if clear else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options, house = parser.parse_args(), read_document(HERE / "house.yaml")
    sound, rng = Stage(HERE / "house.yaml"), np.random.default_rng(options.seed)
    things = {thing["name"]: thing for thing in sound.describe_scene()["objects"]}
    drawn, replanned, unaided, harmless = Counter(), Counter(), Counter(), 0
    for number, fault in zip(range(options.stories), cycle(FAULTS)):
        while drawn.total() == number:
            sound.seed, theme = number, draw_theme(rng)
            try:
                used = [k.object for k in Agent(sound).plan(theme).keyframes if k.object and not k.inserted]
            except InputError:
                continue
            victim = things[rng.choice(used)] if used else None
            if not (victim and (faulty := with_fault(house, fault, victim, [*things.values()]))):
                continue
            try:
                report = Agent(Stage(build_scene(SceneFile.parse(faulty, fault), fault), number)).run(theme)
            except InputError as error:
                report = {"status": "refused", "story": str(error), "keyframes": []}
            failed = any(row["status"] == "failed" for row in report["keyframes"])
            if fault.startswith("hidden") and not failed and report["status"] == "completed":
                harmless += 1
                continue
            drawn[fault] += 1
            replanned[fault] += report["status"] == "completed"
            unaided[fault] += report["status"] == "completed" and not failed
            if report["status"] != "completed":
                print(f"{number} {report['status']}, {fault} at {victim['name']}: {theme}\n   {report['story']}")
    for fault in drawn:
        print(f"{fault:14} {replanned[fault]:3} of {drawn[fault]:3} complete; {unaided[fault]:3} without re-planning")
    print(f"{replanned.total()} of {drawn.total()} complete; {unaided.total()} without re-planning")
    print(f"{harmless} hidden faults did no harm, and were drawn again")


if __name__ == "__main__":
    main()
