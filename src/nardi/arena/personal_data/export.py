"""The export and the deletion of a player's data. Whatever stores more of it adds a `Holding` here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, delete, select

from nardi.arena.live.commits import each_game
from nardi.arena.matches.records import record_of
from nardi.arena.personal_data import erasure as farewell
from nardi.arena.reviews import service as shelf
from nardi.formats.native import to_plain
from nardi.store import schema

EXPORT_VERSION = 1


class Holding(NamedTuple):
    name: str
    tables: tuple[Table, ...]
    """A test requires every table that names a player to be in some holding."""
    export: Callable[[Connection, str], object] | None
    erase: Callable[[Connection, str], None] | None


def rows_of(table: Table, column: str = "player", *, exported: bool = True) -> Holding:
    """For a table whose rows are the player's alone: they are exported as they are, and deleted."""

    def export(connection: Connection, player: str) -> object:
        return [
            dict(row) for row in connection.execute(select(table).where(table.c[column] == player)).mappings()
        ]

    def erase(connection: Connection, player: str) -> None:
        connection.execute(delete(table).where(table.c[column] == player))

    return Holding(table.name, (table,), export if exported else None, erase)


def _profile(connection: Connection, player: str) -> object:
    shown = (schema.players.c[name] for name in ("id", "name", "created_ms", "winnings"))
    return dict(connection.execute(select(*shown).filter_by(id=player)).mappings().one())


def _matches(connection: Connection, player: str) -> object:
    played = connection.scalars(select(schema.seats.c.match_id).filter_by(player=player).distinct()).all()
    return {match_id: to_plain(record_of(each_game(connection, match_id, player))) for match_id in played}


def _coins(connection: Connection, player: str) -> object:
    ledger = schema.ledger
    mine = (
        select(ledger).where((ledger.c.source == player) | (ledger.c.target == player)).order_by(ledger.c.id)
    )
    return [dict(row) for row in connection.execute(mine).mappings()]


def _tournaments(connection: Connection, player: str) -> object:
    tournaments = schema.tournaments
    entered = tournaments.c.id.in_(select(schema.entrants.c.tournament).filter_by(player=player))
    mine = select(tournaments).where(entered | (tournaments.c.director == player))
    return [dict(row) for row in connection.execute(mine).mappings()]


HOLDINGS = (
    # In the order of erasure: leaving a tournament or a table still moves coins and ratings.
    Holding("tournaments", (schema.tournaments, schema.entrants), _tournaments, farewell.leave_tournaments),
    Holding("name in reviews", (), None, shelf.forget_name),
    Holding("matches", (schema.seats,), _matches, farewell.leave_tables),
    Holding("coins", (schema.ledger,), _coins, farewell.return_coins),
    rows_of(schema.reviews)._replace(export=shelf.export),
    rows_of(schema.memories),
    rows_of(schema.own_names),
    rows_of(schema.offers, "host"),
    rows_of(schema.ratings),
    rows_of(schema.rating_changes),
    rows_of(schema.chat),
    rows_of(schema.mutes),
    rows_of(schema.sessions, exported=False),
    Holding("player", (schema.players,), _profile, farewell.forget),
)


def export(connection: Connection, player: str) -> dict[str, Any]:
    held = {holding.name: holding.export(connection, player) for holding in HOLDINGS if holding.export}
    return {"format": "nardi player", "version": EXPORT_VERSION} | held


def erase(connection: Connection, player: str) -> None:
    for holding in HOLDINGS:
        if holding.erase:
            holding.erase(connection, player)
