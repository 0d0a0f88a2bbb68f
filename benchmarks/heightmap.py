"""The paper's ablation without the heightmap: heightmap.py SCENES_FOLDER [--trials N] [--samples N].

The shipped tracker is blinded, and scored beside itself. With --samples, both are first trained on for that many.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from playact.controller.observation import HEIGHTMAP
from playact.controller.tracker import Policy
from playact.training.actor_critic import ActorCritic
from playact.training.catalog import real_pieces
from playact.training.ppo import Settings
from playact.training.runs import SHIPPED_NETWORKS, train_tracking
from playact.training.scoring import score, summarise
from playact.training.trials import run_trials
from safetensors.torch import load_file, save_file


def tracker(run: Path, sighted: bool, samples: float) -> Policy:
    tensors, networks = load_file(SHIPPED_NETWORKS), ActorCritic()
    tensors["scale"][HEIGHTMAP] *= sighted
    networks.load_state_dict(tensors, strict=False)
    save_file(networks.policy_tensors(), run / "tracker.safetensors")
    if samples:
        save_file(tensors, run / "checkpoint.safetensors")
        train_tracking(run, Settings(samples=samples), 1000, fine_tune=True)
    return Policy(run / "tracker.safetensors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--samples", type=float, default=0)
    options = parser.parse_args()
    seeds, piece = range(options.trials), real_pieces(options.folder, held_out=True)
    for sighted in (True, False):
        with TemporaryDirectory() as run:
            policy = tracker(Path(run), sighted, options.samples)
        for skill in ("sit", "lie", "reach", "carry"):
            result = summarise(score(*trial) for trial in run_trials(skill, seeds, piece, policy))[0]
            figures = f"{result['strict']['percent']:.1f}%, contact error {result['contact_error']:.3f} m"
            print(f"{skill}, {'with' if sighted else 'without'} the heightmap: {figures}", flush=True)


if __name__ == "__main__":
    main()
