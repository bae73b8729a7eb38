"""Keeps a player's name on the seats that others see. A match at one device keeps the names typed for it."""

from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from nardi.arena.matches.repository import bump_side_revision
from nardi.store import batches
from nardi.store.schema import matches, players, seats

_OUTDATED = (
    select(seats.c.match_id)
    .join(matches)
    .join(players)
    .where(matches.c.online | matches.c.listed, seats.c.name.is_distinct_from(players.c.name))
)


def rename_some_seats(connection: Connection, player: str) -> bool:
    """Put the player's name on a batch of seats, those in play first. Return whether more are left."""
    mine = _OUTDATED.where(seats.c.player == player).order_by(matches.c.finished, matches.c.updated_ms.desc())
    # Each seat changes its match's row too.
    most = batches.BATCH_ROWS // 2
    found = connection.scalars(mine.limit(most + 1)).all()
    name = select(players.c.name).filter_by(id=player).scalar_subquery()
    some = update(seats).filter_by(player=player).where(seats.c.match_id.in_(found[:most]))
    connection.execute(some.values(name=name))
    bump_side_revision(connection, matches.c.id.in_(found[:most]))
    return len(found) > most


def players_with_outdated_seats(connection: Connection) -> Sequence[str]:
    """Return the players whose renaming was cut short."""
    return connection.scalars(_OUTDATED.with_only_columns(players.c.id).distinct()).all()
