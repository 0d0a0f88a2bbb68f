"""Films a take's preview in Chromium, for the README: animate.py TAKE OUT.webp FROM_SECOND."""

import io
import json
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

FPS, WIDTH, HEIGHT = 12, 560, 350


def main(take: Path, out: Path, start: float) -> None:
    frames, seconds = [], json.loads((take / "report.json").read_text("utf-8"))["sim_seconds"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        page.goto((take / "preview.html").resolve().as_uri())
        page.add_style_tag(content="footer { display: none; } #caption { font-size: 14px; bottom: 8px; }")
        for frame in range(int(start * FPS), int(seconds * FPS)):
            page.evaluate(f"playing = false; seek({frame / FPS}); show()")
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
    frames[0].save(out, save_all=True, append_images=frames[1:], duration=1000 // FPS, loop=0, quality=45)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
