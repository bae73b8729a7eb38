"""Decodes a file's bytes to plain text."""

import codecs
import re

from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, of_type, quoted, with_location

# Every code page here has one byte for each character and agrees with ASCII, so a wrong guess can garble a
# name but not a move. A multi-byte code page could swallow the character that follows a name.
GUESSED_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Lines of ASCII say nothing about the encoding, and thousands of moves would outweigh a few names.
# A line end that a zero byte follows is half of a UTF-16 character.
_ASCII_LINES = re.compile(rb"(?<![^\r\n])[\x01-\x7f]*[\r\n](?!\0)")
# Each run of skipped lines costs memory, and chardet reads only the start of what is left.
_MOST_SKIPPED_RUNS = 100_000
# The escape sequences with which terminals set colours, move the cursor and reset the character set.
_ANSI_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\([A-Z0-9])")
# Removing each one costs memory. The readers refuse any that are left.
_MOST_ANSI_CODES = 1_000_000
_LONGEST_EXCERPT = 64 * 1024


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is not one of Python's text encodings."""
    if encoding is not None:
        of_type("the encoding", encoding, str)
        decode_text(b"\xff", encoding)


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """Return the text with plain line ends and spaces, and without terminal colours.

    chardet guesses the encoding unless it is given.
    """
    if encoding is None:
        import chardet  # Imported late: only reading a text file needs it.

        sample = _ASCII_LINES.sub(b"", data, count=_MOST_SKIPPED_RUNS)
        guess = chardet.detect(sample, include_encodings=_UNICODE + GUESSED_CODE_PAGES)
        encoding = guess["encoding"] or "utf-8"  # chardet names no encoding for binary data.
    try:
        text = data.removeprefix(codecs.BOM_UTF8).decode(encoding, "replace")
    except (LookupError, ValueError):
        raise InvalidInput(
            f"unknown text encoding {quoted(encoding)}: give a name such as utf-8, utf-16 or cp1251"
        ) from None
    text = _ANSI_CODE.sub("", text, count=_MOST_ANSI_CODES)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # A file may end in DOS's end-of-file mark, in padding, or in half a character where it was cut short.
    return text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a\0\ufffd")


def unreadable_line(error: InvalidInput, number: int, line: str) -> FlawedInput:
    """Return the error with the number and the beginning of its line."""
    shown = quoted(" ".join(line[:_LONGEST_EXCERPT].split()))
    return with_location(error, f"line {number}", Flaw.BAD_LINE, line=number, text=shown)
