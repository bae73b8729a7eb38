"""A network line on loopback that a test can cut."""

import socket
import threading
from contextlib import suppress


class Line:
    """Carries connections from its own `port` to a server's."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends = []
        self._up = True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._up = False
        while self._ends:
            _hang_up(self._ends.pop())

    def mend(self):
        self._up = True

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self._up:
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._server_port))
                self._ends += near, far
                for ends in (near, far), (far, near):
                    threading.Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(end):
    with suppress(OSError), end:
        end.shutdown(socket.SHUT_RDWR)
