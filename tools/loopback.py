"""Servers here answer only this machine, and only pages that it serves."""

import socket
from urllib.parse import urlsplit

from ..controller.errors import InputError

ADDRESS = "127.0.0.1"
_NAMES = (ADDRESS, "localhost", "::1")


def listen(port: int) -> socket.socket:
    """Port 0 is any that is free."""
    try:
        return socket.create_server((ADDRESS, port))
    except OSError as error:
        raise InputError(f"Port {port} can't be used: {error.strerror}. Choose another with --port.") from None


def is_local(host: str | None, origin: str | None) -> bool:
    """By a request's headers. A web page can reach loopback too, by a name of its own that it points there."""
    try:
        return urlsplit(f"//{host}").hostname in _NAMES and (origin is None or urlsplit(origin).hostname in _NAMES)
    except ValueError:
        return False
