"""Loads the optional reader of the two binary formats, and decompresses them within a limit."""

import importlib
import zlib
from types import ModuleType

from nardi.formats import limits
from nardi.rules.errors import Flaw, FlawedInput

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def load_reader(name: str) -> ModuleType:
    """Return gammonview's module for a format, or refuse the file if the extra `xg` is not installed."""
    try:
        return importlib.import_module(f"gvformat.{name}")
    except ImportError:
        raise FlawedInput(
            Flaw.NO_READER,
            f"reading .{name} files needs the extra xg: pip install 'nardi[xg]'",
            extension=name,
        ) from None


def decompress(data: bytes, start: int) -> bytes:
    """Return the decompressed stream that begins at `start`. The optional reader would set no limit."""
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        content = stream.decompress(data[start:], limits.LARGEST_UNPACKED + 1)
    except zlib.error as error:
        raise FlawedInput(
            Flaw.DAMAGED, f"the file is damaged: its packed part cannot be unpacked ({error})"
        ) from None
    limits.check_size(len(content), limits.LARGEST_UNPACKED, "the file, unpacked,")
    if not stream.eof:
        raise FlawedInput(
            Flaw.CUT_SHORT, f"the file is cut short at byte {len(data):,}, before the end of its packed part"
        )
    return content
