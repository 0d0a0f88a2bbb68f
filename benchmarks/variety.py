"""Many stories from one theme: how alike they are (SIMS table 6), how long each takes to plan, and whether they run."""

import argparse
import time

import numpy as np
from playact.agent import Agent
from playact.controller import load_scene
from playact.controller.sentences import embed_sentences
from playact.tools import InputError, Stage


def likeness(texts: list[str]) -> float:
    """The mean cosine of SBERT embeddings, over all pairs."""
    vectors = embed_sentences(texts)
    return float((vectors @ vectors.T)[np.triu_indices(len(texts), 1)].mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theme", default="a day at home")
    parser.add_argument("--stories", type=int, default=200)
    parser.add_argument("--scene", default="apartment")
    parser.add_argument("--seed", type=int, default=0, help="of the first story; the others follow it")
    parser.add_argument("--model", help="a language model to direct")
    parser.add_argument("--base-url")
    parser.add_argument("--direct", action="store_true", help="the paper's baseline: the model, with no retrieval")
    parser.add_argument("--plan-only", action="store_true")
    options = parser.parse_args()
    scene, plans, times, complete, unaided = load_scene(options.scene), [], [], 0, 0
    lengths = []
    clock = time.perf_counter if options.model else time.process_time
    for seed in range(options.seed, options.seed + options.stories):
        agent = Agent(Stage(scene, seed), options.model, options.base_url, retrieval=not options.direct)
        try:
            began = clock()
            plans.append(agent.plan(options.theme))
            times.append(clock() - began)
        except InputError as error:
            print(f"{seed} no plan: {error}")
            continue
        if not options.plan_only:
            failure = agent.stage.perform(plans[-1].keyframes)["failure"]
            unaided += not failure
            if failure:
                agent.stage = Stage(scene, seed)
                status = agent.run(options.theme)["status"]
                print(f"{seed} {failure['skill']} {failure['object']}: {failure['detail']}; with re-planning, {status}")
            lengths.append(agent.stage.get_state()["seconds"])
            complete += not failure or status == "completed"
    asked = [[keyframe for keyframe in plan.keyframes if not keyframe.inserted] for plan in plans]
    listings = [". ".join(f"{k.style} {k}, {k.caption or ''}" for k in keyframes) for keyframes in asked]
    print(f"{len(plans)} plans, {len(set(listings))} different, of {np.mean([*map(len, asked)]):.0f} keyframes each")
    print(
        f"mean cosine: {likeness([plan.summary for plan in plans]):.3f} as prose, {likeness(listings):.3f} as keyframes"
    )
    print(f"planning: median {np.median(times[1:]):.3f} s, 95th percentile {np.percentile(times[1:], 95):.3f} s")
    if not options.plan_only:
        print(f"{complete} of {options.stories} complete, {unaided} with no re-planning")
        print("seconds of motion: median {:.0f}, from {:.0f} to {:.0f}".format(*np.percentile(lengths, [50, 0, 100])))


if __name__ == "__main__":
    main()
