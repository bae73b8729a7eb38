"""Hashes and checks passwords. Both are slow on purpose, so call them outside any transaction."""

import secrets
import threading
import unicodedata
from contextlib import suppress
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from nardi.arena.errors import ErrorCode, Refused

SHORTEST_PASSWORD = 8

_hasher = PasswordHasher()
# Each hash takes 64 MiB.
_hashing = threading.Semaphore(2)


def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise Refused(ErrorCode.SHORT_PASSWORD)
    with _hashing:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def check_password(stored_hash: str | None, password: str) -> None:
    """Refuse a wrong password. It takes as long without a hash, so that timing gives no account away."""
    against = stored_hash or _dummy_hash()
    with _hashing, suppress(VerificationError):
        if _hasher.verify(against, unicodedata.normalize("NFKC", password)) and stored_hash:
            return
    raise Refused(ErrorCode.WRONG_PASSWORD)


@cache
def _dummy_hash() -> str:
    return hash_password(secrets.token_hex())
