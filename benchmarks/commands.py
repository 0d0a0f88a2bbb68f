"""How many commands the offline director plans exactly: the same skills and objects, in the same order."""

import argparse
from pathlib import Path

from langchain_core.messages import HumanMessage
from playact.agent import Agent
from playact.controller import load_scene
from playact.controller.documents import read_document
from playact.tools import Stage

HERE = Path(__file__).parent


def beats(keyframes: list) -> list[list[str]]:
    """In the words of commands.yaml."""
    found: list[list[str]] = []
    for keyframe in (keyframe for keyframe in keyframes if not keyframe.inserted):
        beat = [keyframe.skill, *[keyframe.object] * bool(keyframe.object and keyframe.skill != "getup")]
        if keyframe.skill == "carry" and keyframe.to:
            found = found[:-1] if found[-1:] == [beat] else found
            beat += [">", keyframe.to if isinstance(keyframe.to, str) else "floor"]
        found.append(beat)
    return found


def matches(found: list[list[str]], expected: str) -> bool:
    wanted = [beat.split() for beat in expected.split(", ") if beat]
    same_shape = [len(beat) for beat in found] == [len(beat) for beat in wanted]
    return same_shape and all(word in options.split("|") for a, b in zip(found, wanted) for word, options in zip(a, b))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=Path, default=HERE / "commands.yaml")
    cases, scene = read_document(parser.parse_args().commands), load_scene(HERE / "house.yaml")
    opening, exact = Stage(scene), 0
    for case in cases:
        agent, messages = Agent(Stage(scene) if "after" in case else opening), []
        for said in case.get("after", []):
            messages.append(HumanMessage(said))
            messages += agent.turn(messages)
        agent.stage.plan = None
        reply = agent.turn([*messages, HumanMessage(case["say"])], performing=False)[-1].text
        found = beats(agent.stage.plan.keyframes if agent.stage.plan else [])
        if matches(found, case["do"]) and ("can't do" in reply) == case.get("cannot", False):
            exact += 1
        else:
            print(
                f"{case['say']}\n  wanted: {case['do']}\n  got:    {', '.join(map(' '.join, found))}\n  said:   {reply}"
            )
    print(f"{exact} of {len(cases)} exact")


if __name__ == "__main__":
    main()
