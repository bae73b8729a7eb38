"""Sessions: the secrets by which browsers are known. The database holds only their hashes."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from nardi.arena.accounts.sanctions import refuse_if_banned
from nardi.arena.identifiers import hashed_secret
from nardi.store.database import DAY_MS, now_ms
from nardi.store.notices import notify
from nardi.store.schema import players, sessions

ACCOUNT_IDLE_MS = 90 * DAY_MS
GUEST_IDLE_MS = 400 * DAY_MS
"""A guest cannot sign in again, so their session lasts as long as browsers keep a cookie."""


class Session(NamedTuple):
    secret: str
    player: str
    renewal_due: bool
    """Whether a day has passed since it was last renewed."""


def find(connection: Connection, candidates: Sequence[str]) -> Session | None:
    """Return the session of the first of these secrets that has an unexpired one."""
    now = now_ms()
    rows = connection.execute(
        select(sessions, players.c.password.is_not(None).label("account"))
        .join(players)
        .where(sessions.c.secret_hash.in_(map(hashed_secret, candidates)), sessions.c.expires_ms > now)
    )
    by_hash = {row.secret_hash: row for row in rows}
    for secret in candidates:
        if row := by_hash.get(hashed_secret(secret)):
            return Session(secret, row.player, row.expires_ms + DAY_MS < now + _idle_ms(account=row.account))
    return None


def begin(connection: Connection, player: str) -> str:
    """Start a session and return its secret. A banned player is refused."""
    refuse_if_banned(connection, player)
    connection.execute(delete(sessions).where(sessions.c.expires_ms <= now_ms()))
    secret = secrets.token_hex(32)
    row = {"secret_hash": hashed_secret(secret), "player": player, "expires_ms": _expiry(connection, player)}
    connection.execute(insert(sessions), row)
    return secret


def renew(connection: Connection, session: Session) -> None:
    """Give a session its whole lifetime again."""
    stored = update(sessions).filter_by(secret_hash=hashed_secret(session.secret))
    connection.execute(stored, {"expires_ms": _expiry(connection, session.player)})


def end(connection: Connection, player: str, secret: str | None = None) -> None:
    """End the player's session with this secret, or all their sessions.

    Use `personal_data.lifecycle.sign_out`, which also tells the player's open tables.
    """
    mine = delete(sessions).filter_by(player=player)
    connection.execute(mine.filter_by(secret_hash=hashed_secret(secret)) if secret else mine)
    notify(connection, f"player:{player}")


def _expiry(connection: Connection, player: str) -> int:
    password = connection.scalar(select(players.c.password).filter_by(id=player))
    return now_ms() + _idle_ms(account=password is not None)


def _idle_ms(*, account: bool) -> int:
    return ACCOUNT_IDLE_MS if account else GUEST_IDLE_MS
