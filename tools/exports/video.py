"""MP4 and GIF: frames drawn here, and encoded by the FFmpeg that imageio-ffmpeg brings."""

import os
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import numpy as np
from imageio_ffmpeg import get_ffmpeg_exe

from ...controller.arrays import Array
from ...controller.errors import Unavailable
from .files import Options
from .film import Film
from .pictures import captioned
from .recording import Recording

_H264 = "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -movflags +faststart"
_BT709 = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
_PALETTE_FRAMES = 24
_MOST_THREADS, _MOST_PIXELS = 8, 16_000_000  # being drawn at once. A pixel takes 32 bytes.


def _encode(pictures: Iterable[Array], size: tuple[int, int], fps: float, arguments: Iterable[str], path: Path) -> None:
    source = f"-v error -y -f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {fps} -i -".split()
    with TemporaryFile() as complaints:
        try:
            command = [get_ffmpeg_exe(), *source, *arguments, str(path)]
            ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=complaints, stderr=complaints, bufsize=0)
        except (RuntimeError, OSError):
            raise Unavailable("Video needs FFmpeg. Run: pip install --force-reinstall imageio-ffmpeg") from None
        with ffmpeg, suppress(BrokenPipeError):  # its complaint says more
            assert ffmpeg.stdin
            for picture in pictures:
                ffmpeg.stdin.write(picture.data)
        if ffmpeg.returncode:
            complaints.seek(0)
            raise OSError(f"FFmpeg failed: {' '.join(complaints.read().decode(errors='replace').split())[-300:]}")


def _drawn(film: Film, frames: Array) -> Iterator[Array]:
    """In order, on every core. Each twin has one frame in hand at a time."""
    count = min(os.cpu_count() or 1, _MOST_THREADS, max(_MOST_PIXELS // (film.size[0] * film.size[1]), 1))
    twins, pending = [film, *(film.twin() for _ in range(count - 1))], deque[Future[Array]]()
    with ThreadPoolExecutor(count) as pool:
        for twin, frame in zip(cycle(twins), frames.tolist()):
            finished = [pending.popleft().result()] if len(pending) == count else []
            pending.append(pool.submit(twin.picture, frame))
            yield from finished
        yield from (future.result() for future in pending)


def _pictures(film: Film, frames: Array, options: Options, counted: bool = True) -> Iterator[Array]:
    captions = film.recording.label("caption")[frames].tolist()
    for done, (picture, caption) in enumerate(zip(_drawn(film, frames), captions), 1):
        yield captioned(picture, caption if options.captions else "")
        if counted:
            options.progress(done, len(frames))


def write_mp4(recording: Recording, path: Path, options: Options) -> None:
    pictures = _pictures(Film(recording, options.size, options.scene), np.arange(len(recording.qpos)), options)
    _encode(pictures, options.size, recording.fps, f"{_BT709} {_H264} -f mp4".split(), path)


def write_gif(recording: Recording, path: Path, options: Options) -> None:
    """The palette comes from a few frames, as FFmpeg would otherwise hold them all in memory."""
    film, frames = Film(recording, options.size, options.scene), np.arange(len(recording.qpos))
    few = _pictures(film, frames[:: len(frames) // _PALETTE_FRAMES + 1], options, counted=False)
    with TemporaryDirectory() as folder:
        palette = Path(folder, "palette.png")
        _encode(few, options.size, recording.fps, ["-vf", "palettegen", "-update", "1"], palette)
        painted = ["-i", str(palette), "-lavfi", "paletteuse=dither=bayer:bayer_scale=5", "-f", "gif"]
        _encode(_pictures(film, frames, options), options.size, recording.fps, painted, path)
