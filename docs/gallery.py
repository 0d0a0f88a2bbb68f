"""Films the five skills in the nine styles, side by side: gallery.py OUT.webp [SEED]. A PNG is one moment of it."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playact.controller.arrays import Array, turned
from playact.controller.scene.format import SceneFile
from playact.controller.scene.scene import build_scene
from playact.controller.skills import STYLES
from playact.tools import Stage
from playact.tools.exports.film import Film, View
from playact.tools.exports.recording import Recording

WIDTH, FRAMES, SKIP = 136, 40, 3
AT = {"at": [1.5, 2], "facing": 0}
# The keyframe, its furniture, the height of its pictures, and the eye's yaw, rise and distance from the pelvis.
ROWS = [
    ({"skill": "walk", "to": [9, 2]}, [], 190, (-0.9, 0.5, 4.0)),
    ({"skill": "idle"}, [], 190, (-0.6, 0.5, 4.0)),
    ({"skill": "sit", "seconds": 4.2}, [{"kind": "armchair", **AT, "at": [0.8, 2]}], 160, (-0.6, 0.9, 3.9)),
    ({"skill": "lie", "seconds": 4.2}, [{"kind": "bed", "at": [4, 2], "facing": 0}], 160, (-0.5, 4.0, 3.2)),
    ({"skill": "carry", "to": [9, 2]}, [{"kind": "box", "at": [2.6, 2], "mass": 2}], 190, (-0.9, 0.5, 4.0)),
]


def pictures(keyframe: dict, objects: list, height: int, eye: tuple[float, float, float]) -> Iterator[Array]:
    scene = build_scene(SceneFile.parse({"objects": objects, "start": AT, "room": [10.5, 4]}, "gallery"))
    stage = Stage(scene)
    row = stage.perform([keyframe])["keyframes"][-1]
    take = stage.take()
    film = Film(Recording.of(scene, take.qpos, take.report), (WIDTH, height))
    travels = "to" in keyframe
    first = int(np.argmax(take.qpos[:, 0] > 3.4)) if travels else round(30 * row["reached"])
    for frame in np.minimum(first + SKIP * np.arange(FRAMES), len(take.qpos) - 1):
        target = take.qpos[frame if travels else first, :3] * [1, not travels, 0] + [0, 2 * travels, 0.92]
        target[2] -= 0.22 * (height < 190)
        view = View(target + turned(eye[0], [eye[2], 0, eye[1]]), target, np.full(len(film.planes), 0.01), 4.8)
        yield film.picture(int(frame), view)


def main(out: Path, seed: int) -> None:
    still = out.suffix == ".png"
    rows = []
    for keyframe, *setting in ROWS:
        films = (pictures({**keyframe, "style": style, "seed": seed}, *setting) for style in STYLES)
        rows.append(np.concatenate([np.array([next(film)] if still else list(film)) for film in films], 2))
    frames = [Image.fromarray(frame) for frame in np.concatenate(rows, 1)]
    for frame in frames:
        for column, style in enumerate(STYLES):
            ImageDraw.Draw(frame).text(
                (column * WIDTH + 4, 2), style, fill="white", font_size=13, stroke_width=1, stroke_fill="black"
            )
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=1000 * SKIP // 30, loop=0, quality=50)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
