"""Runs the application on a port until it is told to stop."""

import errno
import ipaddress
import logging
import os
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn

from nardi.arena.engine import Engine
from nardi.rules.errors import NardiError, quoted, whole_number
from nardi.web.app import create_app
from nardi.web.limits import LARGEST_SOCKET_MESSAGE


def run(host: str, port: int, data: Path, *, open_browser: bool, engine: Engine | None = None) -> None:
    """Serve until Ctrl-C. Raises `NardiError` where the address or the folder cannot be used."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("nardi").setLevel(logging.INFO)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        config = uvicorn.Config(
            create_app(data, engine, loopback=address.is_loopback),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws_max_size=LARGEST_SOCKET_MESSAGE,
            timeout_graceful_shutdown=2,
        )
        url = f"http://{_for_browser(address)}:{port}/"
        print(f"Play nardi at {url} (Ctrl-C stops the server)", flush=True)
        if open_browser:
            # A browser in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    whole_number("the port", port, 0, 65535)
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError) as error:
        raise NardiError(f"cannot listen on {quoted(host)}: no such host is known") from error
    family, kind, protocol, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    listener = None
    try:
        # Without the protocol, asyncio leaves Nagle's algorithm on and small replies come 40 ms late.
        listener = socket.socket(family, kind, protocol)
        # It lets a restart have its port back at once; on Windows it would let two servers share one.
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        if listener:
            listener.close()
        if error.errno == errno.EADDRINUSE:
            raise NardiError(f"port {port} is already in use; choose another with --port") from error
        raise NardiError(f"cannot listen on {quoted(host)}, port {port}: {error.strerror}") from error
    return listener


def _for_browser(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> str:
    if address.version == 6:
        return "[::1]" if address.is_unspecified else f"[{address}]"
    return "127.0.0.1" if address.is_unspecified else str(address)
