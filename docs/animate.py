"""Films a take for the README: animate.py TAKE OUT.webp FROM_SECOND."""

import sys
from pathlib import Path

from PIL import Image
from playact.tools.exports.film import Film
from playact.tools.exports.pictures import captioned
from playact.tools.exports.recording import Recording

FPS, SIZE = 12, (560, 350)


def main(take: Path, out: Path, start: float) -> None:
    recording = Recording.read(take).resampled(FPS)
    film, captions = Film(recording, SIZE), recording.label("caption").tolist()
    frames = [Image.fromarray(captioned(film.picture(i), captions[i])) for i in range(int(start * FPS), len(captions))]
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=1000 // FPS, loop=0, quality=45)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
