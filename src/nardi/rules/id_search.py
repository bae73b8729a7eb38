"""Finds position IDs in pasted text. It goes by their shape, because their labels are often translated."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from nardi.rules.errors import Flaw, FlawedInput, quoted

_BASE64 = "[A-Za-z0-9+/]"
# "+" and "/" belong to a GNU ID, but in a link they also stand next to one.
_START, _END = "(?<![A-Za-z0-9])", "(?![A-Za-z0-9])"

_XGID = re.compile(r"(?<![-A-Za-z])[-A-Za-z]{26}(?::-?[A-Za-z0-9]{1,4}){8,9}(?!:?[A-Za-z0-9])")
_OGID = re.compile(
    r"(?<![A-Za-z0-9])[0-9a-z]{0,30}:[0-9a-z]{0,30}:[A-Z?][0-9]{1,2}[A-Z](?::[A-Za-z0-9]*){2,}"
)
_POSITION_ID = re.compile(f"{_START}(?=({_BASE64}{{14}}){_END})")
# The bits of a match length above 127 and those after the last field are zero, which no word imitates.
_MATCH_ID = re.compile(
    f"{_START}{_BASE64}{{4}}[A-D]{_BASE64}[A-D]{_BASE64}{{3}}[AEIMQUYcgkosw048][A-H]{_END}"
)
_BARE_GNU_ID = re.compile(
    rf"(?:(?:gnubg|gnu|position)[-_ ]?id\s*[:=]?\s*)?({_BASE64}{{14}})(?:[\s:]+({_BASE64}{{12}}))?",
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile("[A-Z]?[a-z]+")

_ENTITY = re.compile(r"&#?\w{1,10};")

# What is left of an ID that was cut short or mistyped, once each whole one has been replaced by a mark.
_FOUND = "\0"
_DAMAGED = {
    rf"^\W*xgid(?!.*{_FOUND})|xgid\s*[=:]\s*[-a-z]{{20}}|[-a-z]{{20}}:-?\d+:-?\d+:": (
        "an XGID is a board of 26 characters, then nine fields, each after a colon"
    ),
    rf"^\W*ogid(?!.*{_FOUND})|ogid\s*[=:]\s*\w*:\w*:|:[NWBD?]\d[NOTP]\b": (
        "an OGID is each side's checkers, the cube, the dice and a colour, with colons between them"
    ),
    rf"(?:gnubg|position)[-_ ]?id\s*[:=]\s*{_BASE64}{{8}}": "a GNU position ID has 14 characters",
}
# Beside another kind of ID, "Match ID" may be a site's own number for the match.
_DAMAGED_MATCH_ID = {
    rf"(?:match[-_ ]?id\s*[:=]\s*|{_FOUND}:)(?![0-9]+\b){_BASE64}"
    rf"|:\s*(?-i:{_BASE64}{{4,9}}AA{_BASE64}{{0,3}}){_END}": (
        "a GNU match ID has 12 characters, and goes with a position ID"
    ),
}
_POSITION_TEXT = re.compile(r"\b(?:\d\d?|bar):\d\d?\s*/\s*(?:\d\d?|bar):\d", re.IGNORECASE)


class FoundIds(NamedTuple):
    """The IDs of one text, without their labels. A GNU ID is a position ID and any match ID."""

    xgids: list[str]
    ogids: list[str]
    gnu_ids: list[tuple[str, str | None]]


def find_ids(text: str, is_position_id: Callable[[str], bool]) -> FoundIds:
    """Return every ID in the text. Refuse text in which an ID is damaged, or stands beside position text.

    `is_position_id` tells a GNU position ID from 14 other characters.
    """
    text = _decoded(text)
    if bare := _BARE_GNU_ID.fullmatch(text):
        return FoundIds([], [], [(bare[1], bare[2])])
    xgids, text = _XGID.findall(text), _XGID.sub(f"{_FOUND} ", text)
    ogids, text = _OGID.findall(text), _OGID.sub(f"{_FOUND} ", text)
    position_ids = list(dict.fromkeys(_position_ids(text, is_position_id)))
    if len(position_ids) > 1:
        raise two_positions()
    gnu_ids: list[tuple[str, str | None]] = []
    for position_id in position_ids:
        text = text.replace(position_id, _FOUND)
        match_ids: list[str | None] = _MATCH_ID.findall(text) or [None]
        gnu_ids = [(position_id, match_id) for match_id in match_ids]
        text = _MATCH_ID.sub(f"({_FOUND})", text)
    found = FoundIds(xgids, ogids, gnu_ids)
    _check_remainder(text, _DAMAGED | (_DAMAGED_MATCH_ID if gnu_ids or not any(found) else {}))
    if any(found) and _POSITION_TEXT.search(text):
        raise two_positions()
    return found


def two_positions() -> FlawedInput:
    """Return the error for text that holds more than one position."""
    return FlawedInput(Flaw.TWO_POSITIONS, "the text holds more than one position: give one at a time")


def _decoded(text: str) -> str:
    """Undo what links, web pages and word processors do to an ID."""
    if not text.isascii() or "%" in text or "&" in text:
        # Twice, for a link that was itself put into a link.
        text = unquote(unquote(text))
        text = unicodedata.normalize("NFKC", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
        text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return text.replace(_FOUND, " ").strip()


def _position_ids(text: str, is_position_id: Callable[[str], bool]) -> Iterator[str]:
    end = 0
    for candidate in _POSITION_ID.finditer(text):
        if candidate.start() >= end and not _WORD.fullmatch(candidate[1]) and is_position_id(candidate[1]):
            end = candidate.end(1)
            yield candidate[1]


def _check_remainder(text: str, shapes: dict[str, str]) -> None:
    for pattern, shape in shapes.items():
        if damaged := re.search(pattern, text, re.IGNORECASE | re.DOTALL):
            start = text[damaged.start() :].replace(_FOUND, "")
            raise FlawedInput(Flaw.BAD_ID, f"cannot read the ID at {quoted(start)}: {shape}")
