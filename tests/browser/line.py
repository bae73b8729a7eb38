"""A network line on loopback that a test can cut or silence."""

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
        self._audible = threading.Event()
        self._audible.set()
        self._dead = set()
        self.requests = []
        """The first line of each HTTP request that was sent while the line was cut."""
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._up = False
        while self._ends:
            _hang_up(self._ends.pop())

    def silence(self):
        """Close nothing, but lose all that is sent. The connections that are open now never work again."""
        self._audible.clear()
        self._dead.update(self._ends)

    def mend(self):
        self._up = True
        self._audible.set()

    def close(self):
        self.cut()
        self._audible.set()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._connect, args=(near,), daemon=True).start()

    def _connect(self, near):
        with suppress(OSError):
            # As in TCP, a connection that is begun during a silence is made once that ends.
            self._audible.wait()
            if self._up:
                far = socket.create_connection(("127.0.0.1", self._server_port))
                self._ends += near, far
                threading.Thread(target=self._carry, args=(far, near), daemon=True).start()
                self._carry(near, far)
                return
            near.settimeout(1)
            self.requests += near.recv(65536).decode(errors="replace").splitlines()[:1]
        _hang_up(near)

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    target.sendall(data)
        if source not in self._dead:
            _hang_up(target)


def _hang_up(end):
    with suppress(OSError), end:
        end.shutdown(socket.SHUT_RDWR)
