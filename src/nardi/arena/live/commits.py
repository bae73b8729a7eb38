"""A table's moves with all that follows from them, and its games as they were."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import dice
from nardi.arena.matches import repository as matches
from nardi.arena.matches import service as keeping
from nardi.arena.matches.game_log import games
from nardi.arena.matches.live_match import Move, Table
from nardi.arena.tournaments import progression as running
from nardi.rules import events
from nardi.store.database import Database
from nardi.store.notices import notify


def commit(connection: Connection, move: Move) -> Table:
    """Write a move and all that follows from it, up to a tournament's next tables. Raises `RevisionConflict`."""
    table = keeping.commit(connection, move)
    if table.terms.tournament and move.has(events.MatchEnded):
        running.table_ended(connection, table.terms.tournament, table)
    return table


def commit_plain(database: Database, moves: Sequence[Move]) -> None:
    """In one transaction: all or none. Raises `RevisionConflict`."""
    changes = [move.change() for move in moves]
    with database.appending() as connection:
        matches.write(connection, changes)
        notify(connection, *(topic for move in moves for topic in move.topics()))


def admit(table: Table, player: str | None) -> None:
    """To anyone but its players, a private match does not exist."""
    if not (table.terms.listed or table.sides_of(player)):
        raise Refused(ErrorCode.NOT_FOUND)


def each_game(connection: Connection, match_id: str, player: str | None) -> list[Table]:
    """The table at the end of each game, and last the table as it stands."""
    table = keeping.read(connection, match_id)
    admit(table, player)
    return [
        replace(
            table,
            log=log,
            secret_seed=matches.seed_of(connection, match_id, log.latest.state.game_number),
            replaced_seeds=matches.replaced_seeds_of(connection, match_id, log.latest.state.game_number),
        )
        for log in games(matches.events_of(connection, match_id))
    ]


def proofs(each: Sequence[Table]) -> list[dice.Proof]:
    """One for each game that has ended."""
    return [
        dice.Proof(
            table.id,
            table.state.game_number,
            table.commitment,
            tuple(dice.Roll(m.dice_value, m.dice) for m in table.log.moments if m.dice_value),
            table.revealed_seed,
            tuple(
                dice.ReplacedSeed(dice.commitment(seed), seed.hex(), last)
                for seed, last in table.replaced_seeds
            ),
        )
        for table in each
        if table.revealed_seed
    ]
