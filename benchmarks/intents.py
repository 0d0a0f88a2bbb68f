"""How well intents are read from words, and how like captured gestures they are carried out. See docs/intents.md.

python benchmarks/intents.py words [--misses] | pictures FILE | motion MOTION_FOLDER
"""

import argparse
import os
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from playact.controller import body, intents
from playact.controller.arrays import Array, unit
from playact.controller.documents import read_document
from playact.controller.fsm import Worlds
from playact.controller.intents import embedded
from playact.controller.kinematics import FINGERS, SKULL
from playact.controller.motion import gesture_model, handling, pose
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.controller.script import Keyframe
from playact.controller.text import embed
from playact.training import metrics
from playact.training.classifier import Classifier
from playact.training.gestures import Captured, captured, in_phase
from playact.training.intents import Embedder, phrases, train_intents
from playact.training.trials import Trial
from playact.training.use_trials import THINGS

PARAPHRASES = read_document(Path(__file__).with_name("intents.yaml"))
PICTURED = (
    "drink, sip, pour, eat, consume, call, take a picture, read, inspect, pass, transfer, offhand, lift, switch on"
)
PICTURED += ", turn on, knock, wipe"
JOINTS = [body.CHEST, body.HEAD, SKULL, body.ARMS[0], body.FOREARMS[0], body.HANDS[0], FINGERS[0]]
TAKES, CLASSIFIERS = 3, 3  # of each held-out gesture


def at_random(texts: Sequence[str]) -> dict[str, Array]:
    """The paper's ablation: a fixed random vector for each text."""
    rows = unit(np.array([np.random.default_rng(crc32(text.encode())).normal(size=512) for text in texts], np.float32))
    return {"clip": rows, "sentence": rows}


def words(split: str, embedder: Embedder = embedded, misses: bool = False) -> None:
    """Without those that happen to be among the phrases that the reader was taught."""
    taught = phrases(np.random.default_rng(0))
    verbs = {(text.split()[0], meant) for text, meant in taught.items()}
    asked = [(text, meant) for meant, texts in PARAPHRASES[split].items() for text in texts if text not in taught]
    tallies: dict[str, list[bool]] = defaultdict(list)
    for (text, meant), (intent, score) in zip(asked, intents.reader().read(embedder([text for text, _ in asked]))):
        right = meant == (intent.name if score >= intents.NEAR else "none")
        tallies["no intent, and refused" if meant == "none" else "taken for the right intent"].append(right)
        if meant != "none":
            tallies["nearest to the right intent"].append(intent.name == meant)
            tallies["right, of those with a new verb"] += [right] * ((text.split()[0], meant) not in verbs)
        if misses and not right:
            print(f"  {text}: {intent.name} {score:.2f}, for {meant}")
    for name, tally in tallies.items():
        print(f"{split}: {sum(tally)} of {len(tally)} ({np.mean(tally):.1%}) {name}")


def pictures(out: Path) -> None:
    from matplotlib.figure import Figure

    labels, figure = PICTURED.split(", "), Figure((13, 6.6), layout="constrained")
    for axes, (title, rows) in zip(
        figure.subplots(1, 2), {"CLIP": embed(labels), "random vectors": at_random(labels)["clip"]}.items()
    ):
        percent, apart = 100 * rows @ rows.T, ~np.eye(len(labels), dtype=bool)
        axes.imshow(percent, cmap="Blues", vmin=percent.min(), vmax=100)
        for (row, column), value in np.ndenumerate(percent):
            dark = value > (percent.min() + 100) / 2
            axes.text(column, row, round(value), ha="center", va="center", size=8, color="white" if dark else "black")
        axes.set_xticks(range(len(labels)), labels, rotation=60, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(labels)), labels)
        axes.set_title(
            f"{title}: cosine, %. Off the diagonal, {percent[apart].min():.0f} to {percent[apart].max():.0f}"
        )
    figure.savefig(out, dpi=80)


def joints(poses: Array) -> Array:
    """Of the trunk, the head and the arm that holds the thing, from the pelvis and along its heading."""
    poses = poses.copy()
    poses[:, pose.PLACE] = 0
    points = pose.skeleton(poses)[0]
    return points[:, JOINTS] - points[:, [body.PELVIS]]


def simulated(gestures: list[Captured], captioned: bool) -> list[tuple[Captured, Array]]:
    """Standing, with the thing in the left hand, and held for as long as in the clip."""
    trials = []
    for seed, gesture in enumerate(gestures):
        thing = {"name": "thing", "kind": THINGS.get(gesture.intent, ("cup",))[0], "on": "table"}
        objects = [{"kind": "table", "at": [0, 0], "facing": 0}, thing]
        scene = build_scene(SceneFile.model_validate({"objects": objects, "start": {"at": [1.5, 0], "facing": 180}}))
        said, hold = gesture.caption if captioned else gesture.intent, min(gesture.seconds[1], 3.0)
        script = [
            Keyframe(skill="carry", object="thing", hand="left"),
            Keyframe(skill="use", intent=said, seconds=hold),
        ]
        trials.append(Trial("use", seed, scene, script))
    worlds, done = Worlds([trial.scene for trial in trials]), []
    for gesture, (*_, last) in zip(gestures, worlds.run([t.program(worlds, world) for world, t in enumerate(trials)])):
        if last.success and last.frames:
            held, rounds = last.success.held, len(handling.rounds_of(str(last.success.intent), last.keyframe.hold))
            times = np.array([0, held.start, held.stop, len(last.frames.qpos) / rounds]) / body.FPS
            done.append((gesture, in_phase(pose.from_qpos(last.frames.qpos[:, : body.NQ]), times, "left")))
    return done


def motion(data: Path, folder: Path) -> None:
    torch.set_num_threads(1)
    gestures, rng = list(captured(data, folder / "clips")), np.random.default_rng(0)
    taught, held_out = ([one for one in gestures if one.held_out == out] for out in (False, True))
    names = sorted({gesture.intent for gesture in gestures})

    def labelled(pairs: list[tuple[Captured, Array]]) -> tuple[Array, Array]:
        windows = np.array([joints(poses).reshape(len(poses), -1) for _, poses in pairs])
        return windows, np.array([names.index(gesture.intent) for gesture, _ in pairs])

    classifiers = [Classifier(*labelled([(g, g.poses) for g in taught]), seed, 200) for seed in range(CLASSIFIERS)]
    real = labelled([(gesture, gesture.poses) for gesture in held_out])

    def show(title: str, pairs: list[tuple[Captured, Array]], windows: Array, labels: Array) -> None:
        errors = [
            [f(joints(p), joints(g.poses)) for f in (metrics.mpjpe, metrics.average_variance_error)] for g, p in pairs
        ]
        rows = [
            [
                metrics.frechet_distance(features, classifier.read(real[0])[0]),
                metrics.recognition_accuracy(guesses, labels),
                metrics.diversity(features, rng),
                metrics.multimodality(features, labels, rng),
            ]
            for classifier in classifiers
            for features, guesses in [classifier.read(windows)]
        ]
        figures = "{:.3f} | {:.4f} | {:.1f} | {:.0%} | {:.2f} | {:.2f}".format(*np.mean(errors, 0), *np.mean(rows, 0))
        print(f"| {title} | {len(pairs)} | {figures} |")

    print(f"{len(taught)} gestures taught and {len(held_out)} held out, of {', '.join(names)}")
    print("| | motions | MPJPE, m | AVE | FID | recognition | Diversity | Multimodality |")
    show("held-out mocap", pairs := [(gesture, gesture.poses) for gesture in held_out], *labelled(pairs))
    others = ((g, [t for t in taught if t.intent == g.intent]) for g in held_out * TAKES)
    show("other mocap", pairs := [(g, alike[rng.integers(len(alike))].poses) for g, alike in others], *labelled(pairs))
    for title, captioned in (("CLIP, the clip's caption", True), ("CLIP, the intent's name", False)):
        show(title, pairs := simulated(held_out * TAKES, captioned), *labelled(pairs))
    train_intents(gestures, folder / "intents.safetensors", 0, at_random)
    os.environ["PLAYACT_WEIGHTS"] = str(folder)
    for cached in (intents.reader, intents.nearest_intent, gesture_model.decoder):
        cached.cache_clear()
    show("random vectors, the intent's name", pairs := simulated(held_out * TAKES, False), *labelled(pairs))
    words("test", at_random)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("words", "pictures", "motion"))
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--misses", action="store_true", help="list those of the development set")
    options = parser.parse_args()
    if options.part == "words":
        for split in PARAPHRASES:
            words(split, misses=options.misses and split == "development")
    elif not options.path:
        parser.error(f"{options.part} needs a path")
    elif options.part == "pictures":
        pictures(options.path)
    else:
        with tempfile.TemporaryDirectory() as folder:
            motion(options.path, Path(folder))


if __name__ == "__main__":
    main()
