"""Brings the tournaments that release 0.1.0 stored under the present rules for places.

Places are worked out whenever a tournament is read, but its champion is stored, for the trophies on profiles.
Without this step a trophy could stay with someone whom the tournament's page no longer names.
"""

from sqlalchemy import Connection, select, update

from nardi.arena.matches.repository import load_match
from nardi.arena.tournaments import progression
from nardi.arena.tournaments.tournament import ATTENDED, load_tournament
from nardi.store.schema import tournaments


def upgrade_tournaments(connection: Connection) -> None:
    """Upgrade, once, each tournament that has no record of attendance."""
    for row in connection.execute(select(tournaments.c.id, tournaments.c.plan)).all():
        if ATTENDED not in row.plan:
            _upgrade(connection, row.id)


def _upgrade(connection: Connection, tournament_id: str) -> None:
    tournament = load_tournament(connection, tournament_id)
    progression.add_attendance(connection, tournament_id, ())
    for key, stored in tournament.stored_pairings.items():
        # 0.1.0 gave a score to a match that was left before it began. Only its table says which those were.
        if stored.match_id and stored.result and stored.result.how in ("left", "no_show"):
            progression.record_match(connection, tournament, key, load_match(connection, stored.match_id))
    if tournament.status == "running":
        progression.advance(connection, tournament_id)
    elif tournament.status == "finished":
        # Not through `advance`, which would date the tournament today.
        champion = progression.settle_walkovers(connection, tournament_id).champion_player
        connection.execute(update(tournaments).filter_by(id=tournament_id), {"champion": champion})
