import io
import shutil

import numpy as np
import pytest
from PIL import Image
from playact.tools import Stage
from playwright.sync_api import sync_playwright

CAPTION = '</script><b id="injected">$code</b> <!-- café'


def test_the_preview_plays_offline_and_shows_text_as_text(tmp_path):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    stage = Stage("studio")
    stage.perform([{"skill": "sit", "object": "armchair", "caption": CAPTION}])
    stage.save_take(tmp_path / "take")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--enable-unsafe-swiftshader"])
        page, errors, requests = browser.new_page(viewport={"width": 800, "height": 400}), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "take" / "preview.html").as_uri())
        page.wait_for_function("document.querySelector('#scrub').value > 0.2")
        page.click("#play")

        def picture():
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            return np.asarray(Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("RGB"), float)

        walking = picture()
        page.locator("#keyframes button").last.click()
        sitting = picture()
        assert page.text_content("#caption") == CAPTION and page.locator("#injected").count() == 0
        page.mouse.move(200, 150)
        page.mouse.down()
        page.mouse.move(300, 150)
        orbited = picture()
    shirt = (walking[..., 0] > 140) & (walking[..., 1] < 0.6 * walking[..., 0])
    assert shirt[:, 200:310].sum() > 200  # the character is in the middle of the picture
    assert np.abs(walking - sitting).mean() > 5 and np.abs(sitting - orbited).mean() > 5
    assert not errors and all(url.startswith(("file:", "data:")) for url in requests)
