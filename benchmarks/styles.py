"""How well words control the motion, on captions that no training has seen. See docs/styles.md.

python benchmarks/styles.py [--takes 4] [--seed 0] [retrieval] [postures]
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np
from playact.controller.documents import read_document
from playact.controller.features import clip_features
from playact.controller.fsm import Outcome, Worlds
from playact.controller.language import language, reading
from playact.controller.scene.scene import load_scene
from playact.controller.script import Keyframe
from playact.controller.situation import Situation
from playact.training.embedding import MotionEncoder
from playact.training.inspection import failed_tests
from playact.training.runs import SHIPPED_ENCODER
from playact.training.samples import Request, doing, simulate

CAPTIONS = read_document(Path(__file__).with_name("captions.yaml"))


def retrieval(takes: int, seed: int) -> None:
    """Each caption ranks one simulated take of every skill in every style; and again, for each of `takes`."""
    cells = [(skill, style) for skill, styles in CAPTIONS["retrieval"].items() for style in styles]
    asked = [(cell, text) for cell, (skill, style) in enumerate(cells) for text in CAPTIONS["retrieval"][skill][style]]
    words, encoder = language().z([text for _, text in asked]), MotionEncoder.load(SHIPPED_ENCODER)
    requests = [Request(*cell, None, seed + index) for index, cell in enumerate(cells * takes)]
    # A take that failed can't be found.
    z = np.array(
        [encoder.z(clip_features(s.qpos)) if len(s.qpos) > 1 else np.zeros(words.shape[1]) for s in simulate(requests)]
    )
    scores = np.einsum("qk,tck->tqc", words, z.reshape(takes, len(cells), -1))
    right = np.array([cell for cell, _ in asked])
    ranks = (scores > scores[:, np.arange(len(asked)), right, None]).sum(-1)
    print(f"retrieval of {len(asked)} captions: top 1 {(ranks < 1).mean():.1%}, top 3 {(ranks < 3).mean():.1%}")
    print("  most often missed:", Counter(cells[right[q]] for q in np.nonzero(ranks >= 3)[1]).most_common(6))


def postures(takes: int, seed: int, wordings: int = 3) -> None:
    """In `apartment`, from its start."""
    passed, start = np.zeros((len(CAPTIONS["postures"]), 3, takes), bool), Situation.opening(load_scene("apartment"))
    for row, case in enumerate(CAPTIONS["postures"]):
        given = {key: case[key] for key in ("skill", "style", "object") if key in case}
        given |= {"walk": {"to": "lamp"}, "carry": {"to": "table"}}.get(case["skill"], {})
        for (column, take), _ in np.ndenumerate(passed[row, :wordings]):
            keyframe = Keyframe(**given, caption=case["captions"][column], seed=seed + take)
            outcome = perform(start, keyframe)
            failed = failed_tests(doing(case["skill"], outcome), case["shows"])
            passed[row, column, take] = not failed
            if failed:
                print(
                    f"  {keyframe.caption!r}, seed {keyframe.seed}: {failed}",
                    outcome.detail or outcome.success.note or "",
                )
    for name, cases in (("the paper's words", passed[:, 0]), ("paraphrases", passed[:, 1:])):
        print(f"postures, in {name}: {cases.sum()}/{cases.size}")
    followed = [text for text in CAPTIONS["unknown"] if reading(text, "neutral").understood]
    print(
        f"unknown captions that fall back: {len(CAPTIONS['unknown']) - len(followed)}/{len(CAPTIONS['unknown'])}",
        followed,
    )


def perform(start: Situation, keyframe: Keyframe) -> Outcome:
    worlds = Worlds([start.scene])
    return worlds.run([worlds.perform(0, start, [keyframe], 0)])[0][-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["retrieval", "postures"])
    parser.add_argument("--takes", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for part in options.parts:
        {"retrieval": retrieval, "postures": postures}[part](options.takes, options.seed)
