"""A real server process for tests. Run as a module, this is that process with the fake engine."""

import re
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import update

from nardi.store.database import Database
from nardi.store.schema import heartbeat

ROOT = Path(__file__).parents[2]
NARDI = [sys.executable, "-c", "from nardi.cli import main; main()"]


class Server:
    """`with Server(folder) as server:` serves at `server.url`. `engine="real"` runs `nardi serve` itself."""

    def __init__(self, folder, engine="fake", database=None, flags=()):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.port = 0
        self._database, self._flags = database, flags
        self._engine = engine
        self._log = self.folder / "server.log"

    @property
    def place(self):
        return self._database or self.data

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """After a `kill`, this comes back on the same port."""
        fake = [sys.executable, "-m", "tests.web.server", str(self.folder)]
        where = ["--database" if self._database else "--data", str(self.place)]
        command = NARDI if self._engine == "real" else fake
        command = [*command, "serve", "--no-browser", "--port", str(self.port), *where, *self._flags]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=log, text=True)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def skip(self, seconds):
        """Let this much time pass on every clock of the site."""
        with closing(Database(self.place)) as database, database.writing() as connection:
            connection.execute(update(heartbeat).values(lost_ms=heartbeat.c.lost_ms - seconds * 1000))

    def switch(self, name, on=True):
        """Steer the fake engine: see `FakeEngine`."""
        if on:
            (self.folder / name).touch()
        else:
            (self.folder / name).unlink(missing_ok=True)

    @property
    def log(self):
        return self._log.read_text(errors="replace")


if __name__ == "__main__":
    from nardi.cli import main
    from nardi.web import server
    from tests.web.fake_engine import FakeEngine

    server.run = partial(server.run, engine=FakeEngine(Path(sys.argv.pop(1))))
    main()
