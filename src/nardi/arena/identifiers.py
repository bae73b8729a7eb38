"""The ids of players, matches, offers and tournaments: 64 random bits, so that a link cannot be guessed."""

import re
import secrets

from nardi.arena.errors import ErrorCode, Refused

_ID = re.compile(r"[0-9a-f]{16}")


def new_id() -> str:
    return secrets.token_hex(8)


def checked(identifier: str, otherwise: ErrorCode) -> str:
    """Anything else names nothing, and might not even be text that a database takes."""
    if not _ID.fullmatch(identifier):
        raise Refused(otherwise)
    return identifier
