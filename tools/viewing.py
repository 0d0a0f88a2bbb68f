"""Serves a take's page to this machine's browser."""

import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, Self

from .exports.recording import Recording
from .loopback import ADDRESS, is_local, listen
from .preview import page


class Viewer:
    """Serves one page, and nothing from the disk, until it is closed."""

    def __init__(self, html: str, port: int) -> None:
        content = html.encode()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if not is_local(self.headers["Host"], self.headers["Origin"]):
                    return self.send_error(HTTPStatus.FORBIDDEN)
                if self.path.partition("?")[0] != "/":
                    return self.send_error(HTTPStatus.NOT_FOUND)
                self.send_response(HTTPStatus.OK)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                with suppress(ConnectionError):  # the tab was closed
                    self.wfile.write(content)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        listening = listen(port)
        self._server = ThreadingHTTPServer(listening.getsockname(), Handler, bind_and_activate=False)
        self._server.socket.close()
        self._server.socket = listening
        self.url = f"http://{ADDRESS}:{listening.getsockname()[1]}/"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def view(take: str | Path, port: int = 0, browser: bool = True) -> Viewer:
    """Returns at once. The page is made afresh, so a take needs no preview.html, and none that it brings is run."""
    viewer = Viewer(page(Recording.read(Path(take))), port)
    if browser:
        Thread(target=webbrowser.open, args=[viewer.url], daemon=True).start()  # some launchers wait for the browser
    return viewer
