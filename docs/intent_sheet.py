"""Pictures each intent, standing and seated: intent_sheet.py OUT.webp [MOMENTS]. One moment is that of the hold."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image
from playact.controller.arrays import Array, turned
from playact.controller.body import FPS
from playact.controller.intents import INTENTS
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.tools import Stage
from playact.tools.exports.film import Film, View
from playact.tools.exports.pictures import captioned
from playact.tools.exports.recording import Recording
from playact.training.use_trials import THINGS

SIZE = 150, 210
FURNITURE = [{"kind": "table", "at": [3, 1], "facing": 180}, {"kind": "armchair", "at": [0.8, 3], "facing": 0}]


def pictures(intent: str, seated: bool, moments: int) -> Array:
    thing = {"name": "thing", "kind": THINGS.get(intent, ("cup",))[0], "on": "table", "color": "#2f9fd0"}
    room = {"objects": [*FURNITURE, thing], "start": {"at": [2, 1], "facing": 0}, "room": [7, 6]}
    stage = Stage(build_scene(SceneFile.parse(room, "sheet")))
    there = {"skill": "sit", "seconds": 0.5} if seated else {"skill": "walk", "to": [2, 3], "facing": 0}
    row = stage.perform([{"skill": "carry", "object": "thing"}, there, {"skill": "use", "intent": intent}])["keyframes"]
    take, (start, reached, end) = stage.take(), (row[-1][key] for key in ("start", "reached", "end"))
    film = Film(Recording.of(stage.scene, take.qpos, take.report), SIZE)
    frames = (FPS * (np.linspace(start, end, moments) if moments > 1 else np.array([reached + 0.3]))).astype(int)
    target = take.qpos[frames[0], :3] + [0.15, 0, 0.4]
    view = View(target + turned(0.6, [2.6, 0, 0.4]), target, np.full(len(film.planes), 0.01), 4.4)
    return np.vstack([captioned(film.picture(frame, view), intent.replace("_", " ")) for frame in frames.tolist()])


if __name__ == "__main__":
    moments = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    rows = [np.hstack([pictures(intent, seated, moments) for intent in INTENTS]) for seated in (False, True)]
    Image.fromarray(np.vstack(rows)).save(Path(sys.argv[1]), quality=80)
