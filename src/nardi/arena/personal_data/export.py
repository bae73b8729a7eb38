"""Exports a player's data. A feature that stores more of it adds a `ExportSection` here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select

from nardi.arena.coins.ledger import export_transfers
from nardi.arena.matches.records import export_matches
from nardi.arena.reviews.player_changes import export_reviews
from nardi.arena.tournaments.player_changes import export_tournaments
from nardi.store import schema

EXPORT_VERSION = 1


class ExportSection(NamedTuple):
    name: str
    tables: tuple[Table, ...]
    """A test requires every table that names a player, except `sessions`, to be in some section."""
    read: Callable[[Connection, str], object]


def _rows_of(table: Table, column: str = "player") -> ExportSection:
    """Return the section for a table whose rows are the player's alone, and are exported as they are."""

    def read(connection: Connection, player: str) -> object:
        return [
            dict(row) for row in connection.execute(select(table).where(table.c[column] == player)).mappings()
        ]

    return ExportSection(table.name, (table,), read)


def _profile(connection: Connection, player: str) -> object:
    shown = (schema.players.c[name] for name in ("id", "name", "created_ms", "winnings"))
    return dict(connection.execute(select(*shown).filter_by(id=player)).mappings().one())


SECTIONS = (
    ExportSection("player", (schema.players,), _profile),
    ExportSection("matches", (schema.seats,), export_matches),
    ExportSection("tournaments", (schema.tournaments, schema.entrants), export_tournaments),
    ExportSection("coins", (schema.ledger,), export_transfers),
    ExportSection("reviews", (schema.reviews,), export_reviews),
    _rows_of(schema.memories),
    _rows_of(schema.own_names),
    _rows_of(schema.offers, "host"),
    _rows_of(schema.ratings),
    _rows_of(schema.rating_changes),
    _rows_of(schema.chat),
    _rows_of(schema.mutes),
    _rows_of(schema.alerts),
    _rows_of(schema.solved_exercises),
)


def export_player(connection: Connection, player: str) -> dict[str, Any]:
    sections = {section.name: section.read(connection, player) for section in SECTIONS}
    return {"format": "nardi player", "version": EXPORT_VERSION} | sections
