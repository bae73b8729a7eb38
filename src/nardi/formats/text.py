"""From a file's bytes to its text, however it was saved."""

import codecs
import re

from nardi.rules.errors import Flaw, FlawedInput, InvalidInput, quoted, with_location

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LATIN = ["cp1252", "cp1250"]
_OTHERS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gbk", "cp949"]
_FEW = 16
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE = 64 * 1024


def decoded(data: bytes) -> str:
    """The text, with plain line ends and spaces. A character that a cut has split is dropped."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data[:200].count(0) > 20:
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        text = codecs.getincrementaldecoder(encoding or "utf-8")("replace" if encoding else "strict").decode(
            data
        )
    except UnicodeDecodeError:
        text = data.decode("utf-8" if data.startswith(codecs.BOM_UTF8) else _code_page(data), "replace")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a\0")


def unreadable_line(error: InvalidInput, number: int, line: str) -> FlawedInput:
    """Return the error with the number and the beginning of its line."""
    shown = quoted(" ".join(line[:_SAMPLE].split()))
    return with_location(error, f"line {number}", Flaw.BAD_LINE, line=number, text=shown)


def _code_page(data: bytes) -> str:
    """Only the words with a letter outside ASCII are evidence: the moves would drown them."""
    from charset_normalizer import from_bytes

    words = dict.fromkeys(word for word in _WORD.findall(data[:_SAMPLE]) if not word.isascii())
    letters = b"".join(words)
    foreign = sum(byte > 0x7F for byte in letters)
    # A name or two is too little for the detector: odd accents mean a Latin page, whole words Cyrillic.
    if foreign * 2 < len(letters):
        return next((page for page in _LATIN if letters.decode(page, "replace").isalpha()), _LATIN[0])
    best = from_bytes(b" ".join(words), cp_isolation=_OTHERS).best() if foreign > _FEW else None
    return best.encoding if best else _OTHERS[0]
