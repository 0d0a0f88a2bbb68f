import io
import shutil
from http.client import HTTPConnection

import numpy as np
import pytest
from PIL import Image
from playact.tools import InputError, Stage, view
from playwright.sync_api import sync_playwright

CAPTION = '</script><b id="injected">$code</b> <!-- café'


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    stage, folder = Stage("studio"), tmp_path_factory.mktemp("preview") / "take"
    stage.story = CAPTION
    stage.perform([{"skill": "sit", "object": "armchair", "caption": CAPTION}])
    stage.save_take(folder)
    return folder


def test_the_page_plays_offline_and_shows_text_as_text(take):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright, view(take, browser=False) as viewer:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--enable-unsafe-swiftshader"])
        page, errors, requests = browser.new_page(viewport={"width": 800, "height": 400}), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((take / "preview.html").as_uri())
        page.wait_for_function("document.querySelector('#scrub').value > 0.2")
        page.click("#play")

        def picture():
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            return np.asarray(Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("RGB"), float)

        walking = picture()
        assert page.text_content("li[aria-current]").startswith("walk armchair")
        page.locator("#scrub").click(position={"x": page.locator("#scrub").bounding_box()["width"] - 12, "y": 8})
        sitting = picture()
        assert page.text_content("li[aria-current]").startswith("sit armchair")
        assert page.text_content("#caption") == page.text_content("#story") == CAPTION
        assert page.locator("#injected").count() == 0
        page.mouse.move(200, 150)
        page.mouse.down()
        page.mouse.move(300, 150)
        page.mouse.up()
        orbited = picture()

        page.goto(viewer.url)
        page.keyboard.press("ArrowRight")  # which pauses
        page.locator("#keyframes button").last.click()
        page.wait_for_function("document.querySelector('#now').textContent === 'sit armchair'")
        assert page.text_content("#caption") == CAPTION and page.locator("#injected").count() == 0
    shirt = (walking[..., 0] > 140) & (walking[..., 1] < 0.6 * walking[..., 0])
    assert shirt[:, 200:310].sum() > 200  # the character is in the middle of the picture
    assert np.abs(walking - sitting).mean() > 5 and np.abs(sitting - orbited).mean() > 5
    assert not errors and all(url.startswith(("file:", "data:", viewer.url)) for url in requests)


def test_the_viewer_serves_one_page_to_this_machine_alone(take):
    with view(take, browser=False) as viewer:
        host, port = viewer.url.split("/")[2].split(":")

        def status(path="/", **headers):
            connection = HTTPConnection(host, int(port))
            connection.request("GET", path, headers=headers)
            with connection.getresponse() as response:
                return response.status

        assert host == "127.0.0.1" and status() == status(Host=f"localhost:{port}") == 200
        assert (status("/report.json"), status(Host="elsewhere.test"), status(Origin="null")) == (404, 403, 403)
        with pytest.raises(InputError, match="--port"):
            view(take, int(port), browser=False)
