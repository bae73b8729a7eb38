"""Takes passwords from requests, within the limits on guessing."""

import logging

from fastapi import Request

from nardi.arena.accounts import players
from nardi.arena.accounts.passphrases import is_passphrase
from nardi.arena.accounts.passwords import check_password, hash_password
from nardi.arena.errors import ErrorCode, Refused
from nardi.web.limits import address_of
from nardi.web.services import Services

log = logging.getLogger(__name__)


def hash_new_password(services: Services, request: Request, password: str) -> str:
    """Hash a new password. People reuse their own, so none is taken where it could be overheard."""
    if services.transport.can_be_overheard(request) and not is_passphrase(password):
        raise Refused(ErrorCode.PASSPHRASE_NEEDED)
    return hash_password(password)


def require_password(
    services: Services, request: Request, player: str | None, password: str, key: str
) -> str | None:
    """Refuse a wrong password, or return the hash that it matched.

    Tries at one `key` are counted for each address, so that a stranger cannot lock a player out.
    """
    address = address_of(request)
    services.limits.guesses.spend(f"{address} {key}")
    services.limits.passwords.spend(address)
    with services.database.reading() as connection:
        stored = players.password_hash_of(connection, player)
    try:
        check_password(stored, password)
    except Refused:
        log.warning("A wrong password from %s.", address)
        raise
    return stored
