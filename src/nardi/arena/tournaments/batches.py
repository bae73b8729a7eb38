"""Starts or cancels a tournament a few tables to a transaction, so that other writers never wait long.

If the server stops in between, nothing is stuck: the worker opens the tables that are left, and a table
of a cancelled tournament is an ordinary match.
"""

from collections.abc import Callable

from sqlalchemy import Connection

from nardi.arena.tournaments import progression, service
from nardi.arena.tournaments.tournament import Tournament
from nardi.store.database import Database

TABLES_A_TRANSACTION = 4


def in_batches(
    database: Database,
    step: Callable[[Connection, Tournament, int], bool],
    tournament_id: str,
    director: str | None,
) -> None:
    """Repeat `service.start` or `service.cancel`, as the director, until it has no table left."""
    more = True
    while more:
        with database.writing() as connection:
            tournament = service.directed_by(connection, tournament_id, director)
            more = step(connection, tournament, TABLES_A_TRANSACTION)


def open_tables(database: Database, tournament_id: str) -> None:
    """Advance a tournament until every match that can be played has its table."""
    more = True
    while more:
        with database.writing() as connection:
            more = progression.advance(connection, tournament_id, TABLES_A_TRANSACTION)
