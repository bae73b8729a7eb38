"""An organiser removes chat, or cancels a tournament."""

from sqlalchemy import Connection

from nardi.arena.accounts.roles import require_organiser
from nardi.arena.admin.directory import readable_lines
from nardi.arena.admin.log import AdminAct, record
from nardi.arena.admin.organisers import subordinate
from nardi.arena.chat import messages
from nardi.arena.tournaments import batches as tournament_batches
from nardi.arena.tournaments.service import cancel
from nardi.arena.tournaments.tournament import load_tournament
from nardi.store.batches import in_batches
from nardi.store.database import Database


def remove_line(connection: Connection, organiser: str, player: str, match_id: str, number: int) -> None:
    """Remove a line that the organiser can read. The log keeps its text."""
    subordinate(connection, organiser, player)
    if (match_id, number) in {(line.match_id, line.number) for line in readable_lines(connection, player)}:
        text = messages.remove_line(connection, player, match_id, number)
        record(connection, organiser, AdminAct.REMOVE_LINE, player, text)


def remove_chat(database: Database, organiser: str, player: str) -> None:
    """Remove all that a player has said, at every table."""
    with database.writing() as connection:
        subordinate(connection, organiser, player)
        if messages.remove_some_lines(connection, player):
            record(connection, organiser, AdminAct.REMOVE_CHAT, player)
    for _ in in_batches(database, messages.remove_some_lines, player):
        pass


def cancel_tournament(database: Database, organiser: str, tournament_id: str) -> None:
    with database.writing() as connection:
        require_organiser(connection, organiser)
        tournament = load_tournament(connection, tournament_id)
        cancel(connection, tournament, tournament_batches.TABLES_A_TRANSACTION)
        if tournament.status != "cancelled":
            record(connection, organiser, AdminAct.CANCEL_TOURNAMENT, tournament.director, tournament.title)
    tournament_batches.in_batches(database, cancel, tournament_id, tournament.director)
