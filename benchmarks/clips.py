"""Imports every animation of every file in a motion folder, with no mapping. See docs/skills.md.

python benchmarks/clips.py MOTIONS [--pictures FOLDER]
"""

import argparse
import csv
import json
import lzma
import re
import struct
import time
from collections import Counter
from pathlib import Path

import numpy as np
from playact.controller import body, boxes
from playact.controller.arrays import Array, unit
from playact.controller.body import FPS
from playact.controller.errors import InputError
from playact.controller.kinematics import SKULL
from playact.controller.motion import pose
from playact.training.mapping import Mapping
from playact.training.mocap import read_performer, span
from playact.training.pictures import contact_sheet
from playact.training.retarget import retarget
from rich.progress import track

# As the collections' own notes give them. All have Y up.
UNITS = {"accad": "centimetres", "cmu": "centimetres", "rocketbox": "centimetres", "mesh2motion": "metres"}
UNITS |= {"02_03.bvh": "centimetres", "003_genuine.bvh": "metres", "scaled_131_01.bvh": "metres"}
UNITS |= {"05_20-mb.bvh": "about 0.05"}
PELVIS = {"standing": (0.72, 0.95), "seated": (0.1, 0.8), "lying": (-0.05, 0.35)}  # its height [m]
BONES = [("shoulder", "elbow", body.ARMS, body.FOREARMS), ("elbow", "wrist", body.FOREARMS, body.HANDS)]
BONES += [("hip", "ankle", body.THIGHS, body.FEET)]
ASKEW = 10  # the most that limbs may point away from the performer's, on average [degrees]
A_ROW, A_SHEET = 9, 10


def takes(path: Path) -> list[str | None]:
    if ".glb" not in path.suffixes:
        return [None]
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return [one["name"] for one in json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["animations"]]


def limb_error(path: Path, take: str | None, points: Array) -> float:
    performer = read_performer(path, Mapping(), take)
    frames = np.round(np.arange(len(points)) * performer.fps / FPS).astype(int)
    cosines = [
        (
            unit(span(performer.parts, f"{side}_{a}", f"{side}_{b}"))[frames]
            * unit(points[:, end[i]] - points[:, top[i]])
        )
        for a, b, top, end in BONES
        for i, side in enumerate(body.SIDES)
    ]
    return float(np.degrees(np.arccos(np.sum(cosines, -1).clip(-1, 1))).mean())


def posture_faults(row: dict[str, str], points: Array) -> list[str]:
    """Against what the catalog says that the performer does."""
    labelled = re.findall(r"(seated|lying) ([\d.]+)-([\d.]+)", row["segments"])
    rate = (len(points) - 1) / float(row["seconds"])  # a file may state the wrong one
    spans = [(what, points[int(float(a) * rate) : int(float(b) * rate) + 1]) for what, a, b in labelled]
    on_the_feet = not spans and not {"sit", "lie", "getup"} & {*row["skills"].split(";")}
    faults = []
    for what, frames in [("standing", points)] if on_the_feet else spans:
        share = 90 if what == "standing" else 50  # a standing performer may stoop for most of a clip
        height = np.percentile(frames[:, body.PELVIS, 2], share)
        erect = np.percentile(unit(frames[:, SKULL] - frames[:, body.PELVIS])[:, 2], share)
        if not PELVIS[what][0] < height < PELVIS[what][1] or (erect < 0.5 and what != "lying"):
            faults.append(f"{what} with the pelvis at {height:.2f} m, and the trunk's cosine {erect:.2f}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("motions", type=Path)
    parser.add_argument("--pictures", type=Path, help="a folder for the middle frame of every clip")
    given = parser.parse_args()
    rows = csv.DictReader((given.motions / "catalog.csv").read_text("utf-8").splitlines())
    catalog = {(given.motions / row["file"], row["take"] or None): row for row in rows}
    files = sorted(path for path in given.motions.glob("*/*") if path.suffix != ".md")
    tally, errors, middles, seconds, cpu = Counter[str](), [], [], 0.0, 0.0
    animations = [(path, take) for path in files for take in takes(path)]
    for path, take in track(animations, "Importing", transient=True):
        name, began = f"{path.name.split('.')[0]} {take or ''}".strip(), time.process_time()
        try:
            poses, findings, _ = retarget(path, take=take)
        except InputError as error:
            tally["refused"] += 1
            print(f"refused {name}: {error}")
            continue
        cpu, seconds = cpu + time.process_time() - began, seconds + len(poses) / FPS
        points, units = pose.skeleton(poses)[0], UNITS.get(path.name) or UNITS[path.parent.name]
        errors.append(limb_error(path, take, points))
        faults = posture_faults(catalog[path, take], points) if (path, take) in catalog else []
        faults += [f"limbs are {errors[-1]:.0f} degrees off"] * (errors[-1] > ASKEW)
        faults += [str(findings)] * (findings["up"] != "+Y" or not findings["units"].startswith(units))
        tally["wrong" if faults else "right"] += 1
        if faults:
            print(f"wrong {name}: {'; '.join(faults)}")
        middles.append((name, pose.to_qpos(poses[[len(poses) // 2]])[0]))
    print(f"{len(animations)} animations in {len(files)} files: {dict(tally)}")
    print(f"Limbs are {np.mean(errors):.1f} degrees off on average, and {max(errors):.1f} in the worst clip.")
    print(f"{seconds / 60:.0f} minutes of motion took {cpu:.0f} s of CPU time.")
    if given.pictures:
        given.pictures.mkdir(parents=True, exist_ok=True)
        lines = [[*zip(*middles[first : first + A_ROW])] for first in range(0, len(middles), A_ROW)]
        strips = [(" | ".join(names), np.array(qpos), boxes.NO_BOXES) for names, qpos in lines]
        for first in range(0, len(strips), A_SHEET):
            contact_sheet(strips[first : first + A_SHEET], given.pictures / f"{first // A_SHEET + 1}.png")


main()
