"""One-time links that set a player's password or, where the player is None, make the site's owner.

The database holds only their secrets' hashes.
"""

import secrets

from sqlalchemy import Connection, delete, insert, select

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import hashed_secret
from nardi.store.database import DAY_MS, now_ms
from nardi.store.schema import access_links

LIFETIME_MS = DAY_MS


def issue(connection: Connection, player: str | None) -> str:
    """Return the secret of a link that replaces the last one."""
    revoke(connection, player)
    secret = secrets.token_hex(16)
    row = {"secret_hash": hashed_secret(secret), "player": player, "expires_ms": now_ms() + LIFETIME_MS}
    connection.execute(insert(access_links), row)
    return secret


def check_owner_link(connection: Connection, secret: str) -> None:
    """Refuse all but the secret of a working owner's link."""
    if _player_of(connection, secret) is not None:
        raise Refused(ErrorCode.LINK_EXPIRED)


def linked_player(connection: Connection, secret: str) -> str:
    """Return whose password a link sets. This does not use it up, since messengers open links too."""
    if (player := _player_of(connection, secret)) is None:
        raise Refused(ErrorCode.LINK_EXPIRED)
    return player


def revoke(connection: Connection, player: str | None) -> None:
    connection.execute(delete(access_links).filter_by(player=player))


def revoke_all(connection: Connection) -> None:
    connection.execute(delete(access_links))


def _player_of(connection: Connection, secret: str) -> str | None:
    unexpired = select(access_links.c.player).where(access_links.c.expires_ms > now_ms())
    link = connection.execute(unexpired.filter_by(secret_hash=hashed_secret(secret))).first()
    if link is None:
        raise Refused(ErrorCode.LINK_EXPIRED)
    player: str | None = link.player
    return player
