"""Stills of a stage, and the words on pictures."""

import textwrap
from functools import cache, lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...controller.arrays import Array
from ...controller.errors import InputError, unknown
from ..arguments import VIEWS
from .film import Film, View, perspective
from .recording import Recording

if TYPE_CHECKING:
    from ...controller.scene.scene import Scene

_STILL = (640, 480)
_PLAN_FOCAL, _PLAN_WALLS = 6.0, 0.3  # a long lens, and low walls, so that little is hidden from above
_PLATE, _INK = (28, 30, 36, 200), (245, 241, 233)
_MOST_LINES, _MOST_NAMES = 3, 36


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib's, since Pillow's own covers few letters. It is found without the slow import."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    return ImageFont.truetype(Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf", size)


@lru_cache(maxsize=8)
def _plate(text: str, size: int, room: int) -> Image.Image:
    """Light words on a dark ground, at most `room` pixels wide."""
    font, words = _font(size), " ".join(text.split())
    letters = max(int(0.9 * (room - size) * len(words) / max(font.getlength(words), 1)), 4)
    lines = textwrap.fill(words, letters, max_lines=_MOST_LINES, placeholder="…")
    _, _, width, height = ImageDraw.Draw(Image.new("L", (1, 1))).multiline_textbbox((0, 0), lines, font)
    plate = Image.new("RGBA", (int(width) + size, max(int(height), size) + size * 2 // 3))
    pen = ImageDraw.Draw(plate)
    pen.rounded_rectangle((0, 0, plate.width - 1, plate.height - 1), size // 3, _PLATE)
    pen.multiline_text((size // 2, size // 4), lines, _INK, font, align="center")
    return plate


def captioned(picture: Array, caption: str) -> Array:
    if not caption.strip():
        return picture
    image = Image.fromarray(picture)
    size = max(min(image.size) // 26, 8)
    plate = _plate(caption, size, image.width * 9 // 10)
    image.paste(plate, ((image.width - plate.width) // 2, image.height - plate.height - size), plate)
    return np.asarray(image)


def _plan(film: Film, names: list[str]) -> Image.Image:
    """From above, with +X to the right and +Y up. A name is left out if it would cover another."""
    corners, (width, height) = film.corners.reshape(-1, 3), film.size
    centre, span = (corners.min(0) + corners.max(0)) / 2 * [1, 1, 0], np.ptp(corners, axis=0)
    above = 0.54 * _PLAN_FOCAL * max(span[1], span[0] * height / width) + 1
    view = View(centre + np.array([0, 0, above]), centre, np.full(len(film.planes), _PLAN_WALLS), _PLAN_FOCAL)
    image, lens, taken = Image.fromarray(film.picture(0, view)), perspective(view, width, height), []
    for name in names:
        x, y, w, _ = lens @ np.r_[film.recording.opening.body(name).xpos, 1]
        plate = _plate("character" if name == "pelvis" else name, 10, width // 4)
        for drop in (0.5, -1.5, 1.5):
            low = np.array([x / w - plate.width / 2, y / w + drop * plate.height], int)
            low = np.clip(low, 0, np.subtract(film.size, plate.size))
            if all((low >= end).any() or (low + plate.size <= start).any() for start, end in taken):
                image.paste(plate, tuple(low.tolist()), plate)
                taken.append((low, low + plate.size))
                break
    return image


def snapshot(scene: "Scene", qpos: Array, view: str = "character") -> bytes:
    """A PNG of one moment: of the character, or a plan of the scene with the objects' names."""
    if view not in VIEWS:
        raise InputError(unknown("view", view, VIEWS))
    film = Film(Recording.of(scene, np.array([qpos]), {"keyframes": []}), _STILL)
    things = sorted(
        (t for t in scene.things if not t.hidden), key=lambda t: (t.elevation > 1, -t.shape.size[:2].prod())
    )
    names = ["pelvis", *(thing.name for thing in things[:_MOST_NAMES])]
    image, file = _plan(film, names) if view == "plan" else Image.fromarray(film.picture(0)), BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
