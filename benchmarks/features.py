"""Times every feature, small and large, as a Python call, as a call over MCP, and as a whole command.

The Python call is the baseline of the other two. Exports, imported homes, own skills and training have benchmarks of
their own.
"""

import asyncio
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from mcp import Client, StdioServerParameters
from playact.agent import Agent, Conversation
from playact.controller import Script, load_scene
from playact.controller.documents import to_yaml
from playact.tools import Stage, export
from playact.tools.revising import revised
from timing import PLAYACT, ROOT, process, timed, work_in


class Size(NamedTuple):
    scene: str
    keyframes: list[dict]
    order: str
    theme: str
    k: int


class Feature(NamedTuple):
    python: Callable[[Stage], object]
    tool: tuple[str, dict[str, Any]] | None = None
    command: list[str] | None = None
    performed: bool = False  # whether it needs a stage with the keyframes on it


SIZES = {
    "small": Size("studio", [{"skill": "sit", "object": "sofa"}], "touch the lamp", "a lazy half minute", 3),
    "large": Size(
        "house.yaml",
        [
            {"skill": skill, "object": thing}
            for skill, thing in [("sit", "chair"), ("reach", "lamp"), ("lie", "bed")] * 4
        ],
        "sit on the sofa, touch the lamp, go to the kitchen, then lie on the bed",
        "a lazy Sunday, for five minutes",
        20,
    ),
}


def features(size: Size) -> dict[str, Feature]:
    scene, keyframes, order, theme, k = size
    longer, turns, at = [*keyframes, {"skill": "idle"}], order.replace(" then", "").split(", "), ["--scene", scene]
    for name, document in {
        "script": {"keyframes": keyframes},
        "longer": {"keyframes": longer},
        "talk": {"turns": turns},
    }.items():
        Path(f"{name}.yaml").write_text(to_yaml(document), "utf-8")
    (stage := Stage(scene)).perform(keyframes)
    stage.save_take("take", overwrite=True)
    return {
        "load and describe a scene": Feature(
            lambda _: Stage(load_scene(scene)).describe_scene(), ("load_scene", {"scene": scene}), ["scene", scene]
        ),
        "search": Feature(
            lambda s: s.search_scripts(theme, k=k),
            ("search_scripts", {"query": theme, "k": k}),
            ["library", "search", theme],
        ),
        "compose, and check the plan": Feature(
            lambda s: s.check_script(s.compose_script(keyframes).keyframes), ("compose_script", {"parts": keyframes})
        ),
        "check": Feature(lambda s: s.check_script(keyframes), ("check_script", {"keyframes": keyframes})),
        "plan": Feature(lambda s: Agent(s).plan(theme), None, ["plan", theme, *at]),
        "perform": Feature(
            lambda s: s.perform(keyframes), ("perform", {"keyframes": keyframes}), ["perform", "script.yaml", *at]
        ),
        "act a sentence": Feature(lambda s: s.act(order), ("act", {"text": order})),
        "run": Feature(lambda s: Agent(s).run(theme), None, ["run", theme, *at]),
        "a session": Feature(lambda s: [*map(Conversation(Agent(s)).say, turns)], None, ["session", "talk.yaml", *at]),
        "revise a take": Feature(
            lambda _: revised(Path("take"), Script.load(Path("longer.yaml"))),
            None,
            ["perform", "longer.yaml", "--from", "take"],
        ),
        "state": Feature(Stage.get_state, ("get_state", {}), performed=True),
        "rewind": Feature(
            lambda s: s.rewind(len(keyframes)), ("rewind", {"keyframes": len(keyframes)}), performed=True
        ),
        "snapshot": Feature(Stage.snapshot, ("snapshot", {}), performed=True),
        "save a take": Feature(lambda s: s.save_take("saved", overwrite=True), ("save_take", {}), performed=True),
        "export to GLB": Feature(lambda _: export("take", "glb"), None, ["export", "take", "--to", "glb"]),
    }


def in_python(feature: Feature, size: Size, seed: int) -> float:
    (stage := Stage(size.scene, seed)).describe_scene()
    if feature.performed:
        stage.perform(size.keyframes)
    return timed(lambda: feature.python(stage)).clock


async def over_mcp(client: Client, feature: Feature, size: Size, seed: int) -> float:
    assert feature.tool
    await client.call_tool("load_scene", {"scene": size.scene, "seed": seed})
    if feature.performed:
        await client.call_tool("perform", {"keyframes": size.keyframes})
    began = time.perf_counter()
    result = await client.call_tool(*feature.tool)
    assert not result.is_error, result
    return time.perf_counter() - began


async def main() -> None:
    shutil.copy(ROOT / "benchmarks" / "house.yaml", ".")
    server = StdioServerParameters(command=PLAYACT[0], args=[*PLAYACT[1:], "mcp"], env=dict(os.environ))
    print("| feature | size | Python [ms] | MCP [ms] | command [s] |\n| --- | --- | --- | --- | --- |")
    async with Client(server) as client:
        for label, size in SIZES.items():
            for name, feature in features(size).items():  # the first of two calls loads the code
                python = min(in_python(feature, size, seed) for seed in (0, 1))
                mcp = feature.tool and min([await over_mcp(client, feature, size, seed) for seed in (0, 1)])
                command = feature.command and process(*PLAYACT, *feature.command).clock
                cells = f"{1000 * python:.0f}", f"{1000 * mcp:.0f}" if mcp else "", f"{command:.1f}" if command else ""
                print(f"| {name} | {label} | {' | '.join(cells)} |", flush=True)
    for name, arguments in {
        "list the skills": ["skills"],
        "score 25 walks": ["eval", "walk", "--trials", "25"],
    }.items():
        print(f"| {name} | | | | {process(*PLAYACT, *arguments).clock:.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        work_in(scratch)
        asyncio.run(main())
