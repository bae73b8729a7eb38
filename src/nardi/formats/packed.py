"""What the two binary formats share: the optional reader, and unpacking within a limit."""

import importlib
import zlib
from types import ModuleType

from nardi.formats import limits
from nardi.rules.errors import Flaw, FlawedInput

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def reader(name: str) -> ModuleType:
    try:
        return importlib.import_module(f"gvformat.{name}")
    except ImportError:
        raise FlawedInput(
            Flaw.NO_READER,
            f"reading .{name} files needs the extra xg: pip install 'nardi[xg]'",
            extension=name,
        ) from None


def unpacked(data: bytes, start: int) -> bytes:
    """The stream that begins at `start`. The optional reader would unpack it whatever its size."""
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
