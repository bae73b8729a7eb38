"""Keeps names and other text that users supply from acting as commands to the terminal."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

# The control characters other than tab and line feed, and Unicode's line breaks and direction overrides.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def escaped(text: str) -> str:
    r"""Return the text with its control characters spelled out, such as `\x1b`. Lines and tabs are kept."""
    return _CONTROL.sub(lambda control: control[0].encode("unicode_escape").decode(), text)


def one_line(text: object) -> str:
    """Return the escaped text with its line feeds spelled out too, so that a name cannot begin a line."""
    return escaped(str(text)).replace("\n", r"\n")


class _EscapingStream:
    def __init__(self, stream: TextIO) -> None:
        # Rich writes to the stream of this name, so its own colours and progress bars still work.
        # `display.console()` escapes the text that it is given.
        self.rich_proxied_file = stream

    def write(self, text: str) -> int:
        self.rich_proxied_file.write(escaped(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.rich_proxied_file, name)


@contextmanager
def escaped_output() -> Iterator[None]:
    """Escape all that is printed or logged to standard output and standard error."""
    out, err = (stream and cast(TextIO, _EscapingStream(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield
