"""The ids of players, matches, offers and tournaments: 64 random bits, so that a link cannot be guessed."""

import re
import secrets

from nardi.arena.errors import ErrorCode, Refused

_ID = re.compile(r"[0-9a-f]{16}")


def new_id() -> str:
    return secrets.token_hex(8)


def checked_id(text: str, otherwise: ErrorCode) -> str:
    """Return the text if it has the form of an id. Other text might not even be storable."""
    if not _ID.fullmatch(text):
        raise Refused(otherwise)
    return text
