"""Keeps a player's name on the seats that others see. A match at one device keeps the names typed for it."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, select, update

from nardi.arena.matches.repository import bump_side_revision
from nardi.store import batches
from nardi.store.database import Database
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
    most = _seats_a_batch()
    found = connection.scalars(mine.limit(most + 1)).all()
    _rename(connection, player, found[:most])
    return len(found) > most


def rename_all_seats(database: Database, player: str) -> Iterator[None]:
    """Put the player's name on the rest of their seats. It yields after each transaction."""
    with database.reading() as connection:
        found = connection.scalars(_OUTDATED.where(seats.c.player == player)).all()
    most = _seats_a_batch()
    for first in range(0, len(found), most):
        with database.writing() as connection:
            _rename(connection, player, found[first : first + most])
        yield


def players_with_outdated_seats(connection: Connection) -> Sequence[str]:
    """Return the players whose renaming was cut short."""
    return connection.scalars(_OUTDATED.with_only_columns(players.c.id).distinct()).all()


def _seats_a_batch() -> int:
    # Each seat changes its match's row too.
    return batches.BATCH_ROWS // 4


def _rename(connection: Connection, player: str, match_ids: Sequence[str]) -> None:
    name = select(players.c.name).filter_by(id=player).scalar_subquery()
    some = update(seats).filter_by(player=player).where(seats.c.match_id.in_(match_ids))
    connection.execute(some.values(name=name))
    bump_side_revision(connection, matches.c.id.in_(match_ids))
