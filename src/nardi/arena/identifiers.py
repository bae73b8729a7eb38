"""The ids of players, matches, offers and tournaments: 64 random bits, so that a link cannot be guessed."""

import hashlib
import re
import secrets

from nardi.arena.errors import ErrorCode, Refused

_ID = re.compile(r"[0-9a-f]{16}")


def new_id() -> str:
    return secrets.token_hex(8)


def derived_id(*parts: object) -> str:
    """Return an id that the parts decide. It is as hard to guess as they are."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def hashed_secret(secret: str) -> str:
    """Return what the database holds in place of the secret of a session or a link."""
    return hashlib.sha256(secret.encode()).hexdigest()


def checked_id(text: str, otherwise: ErrorCode) -> str:
    """Return the text if it has the form of an id. Other text might not even be storable."""
    if not _ID.fullmatch(text):
        raise Refused(otherwise)
    return text
