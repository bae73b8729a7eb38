import io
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
