"""A real server process for tests. Run as a module, this is that process with the fake engine."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NARDI = [sys.executable, "-c", "from nardi.cli import main; main()"]


class Server:
    """`with Server(folder) as server:` serves at `server.url`. `engine="real"` runs `nardi serve` itself."""

    def __init__(self, folder, engine="fake"):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.port = 0
        self._engine = engine
        self._log = self.folder / "server.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """After a `kill`, this comes back on the same port."""
        if self._engine == "real":
            command = [*NARDI, "serve", "--no-browser", "--port", str(self.port), "--data", str(self.data)]
        else:
            command = [sys.executable, "-m", "tests.web.server", str(self.port), str(self.data)]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=log, text=True)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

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
    from nardi.web.server import run
    from tests.web.fake_engine import FakeEngine

    data = Path(sys.argv[2])
    run("127.0.0.1", int(sys.argv[1]), data, open_browser=False, engine=FakeEngine(data.parent))
