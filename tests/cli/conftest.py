import io
import signal
import sys
from typing import NamedTuple

import pytest

from nardi.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def nardi(monkeypatch, capsys):
    """Runs the command line in this process."""

    def run(*arguments, typed=""):
        raw = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "argv", ["nardi", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
        with pytest.raises(SystemExit) as ending:
            main()
        return Done(ending.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell's background job starts with it ignored, and would pass that on to the commands under test."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
