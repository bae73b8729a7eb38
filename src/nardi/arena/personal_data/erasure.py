"""What deleting a player does to all that they share with others."""

from sqlalchemy import Connection, delete, select, update

from nardi.arena.accounts import players
from nardi.arena.coins import ledger as coins
from nardi.arena.live.commits import commit
from nardi.arena.matches import service as keeping
from nardi.arena.matches.repository import played_by
from nardi.arena.tournaments import service as directing
from nardi.arena.tournaments.tournament import load
from nardi.store import schema
from nardi.store.schema import entrants, matches, tournaments

FORGOTTEN = 0
"""The `created_ms` of a player who has deleted their data."""


def leave_tournaments(connection: Connection, player: str) -> None:
    """Those that they direct are cancelled, for nobody else could run them."""
    unfinished = select(tournaments.c.id).where(directing.UNFINISHED)
    for directed in connection.scalars(unfinished.filter_by(director=player)).all():
        directing.cancel(connection, load(connection, directed))
    entries = select(entrants).filter_by(player=player).where(entrants.c.tournament.in_(unfinished))
    for entry in connection.execute(entries).all():
        directing.withdraw(connection, load(connection, entry.tournament), entry.number, player)


def leave_tables(connection: Connection, player: str) -> None:
    """Matches against people are left, and stay in the opponent's history. The rest are deleted."""
    playing = select(matches.c.id).where(played_by(player), matches.c.online, ~matches.c.finished)
    for match_id in connection.scalars(playing).all():
        table = keeping.read(connection, match_id)
        commit(connection, table.move(table.leaving(table.sides_of(player)[0])))
    connection.execute(delete(matches).where(played_by(player), ~matches.c.online))


def return_coins(connection: Connection, player: str) -> None:
    coins.transfer(connection, player, coins.MINT, coins.balance(connection, player), "closed")


def forget(connection: Connection, player: str) -> None:
    """Only the random id stays, for the opponents' records and the ledger to point at."""
    blank = {"name": None, "name_key": None, "password": None, "winnings": 0, "created_ms": FORGOTTEN}
    connection.execute(update(schema.players).filter_by(id=player), blank)
    connection.execute(update(schema.seats).filter_by(player=player), {"rating": None})
    connection.execute(delete(schema.offers).filter_by(invited=player))
    players.show_as(connection, player, None)
