"""Does what falls due without a request: starts, draws, the end of a league, and a backlog of ratings.

The time is stored with the tournament, so nothing is lost in a restart, and any process may do the work.
"""

import asyncio
import logging

from sqlalchemy import select, update

from nardi.arena.background import repeat
from nardi.arena.errors import Refused
from nardi.arena.tournaments import progression, rounds, service
from nardi.arena.tournaments.batches import open_tables
from nardi.arena.tournaments.plan_checks import fewest_entrants
from nardi.arena.tournaments.tournament import load_tournament
from nardi.store.database import Database, now_ms
from nardi.store.schema import tournaments

POLL_SECONDS = 5

log = logging.getLogger(__name__)


class TournamentWorker:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def run(self) -> None:
        wake = asyncio.Event()
        with self._database.notices.listening(progression.DUE, lambda _: wake.set()):
            await repeat(POLL_SECONDS, lambda: asyncio.to_thread(do_what_is_due, self._database), wake)


def do_what_is_due(database: Database) -> None:
    with database.reading() as connection:
        due = connection.scalars(select(tournaments.c.id).where(tournaments.c.due_ms <= now_ms())).all()
    for tournament_id in due:
        try:
            _attend_to(database, tournament_id)
        except Refused as refusal:
            # A director may have changed it meanwhile. The others must not wait for it.
            log.info("Tournament %s cannot advance: %s", tournament_id, refusal)


def _attend_to(database: Database, tournament_id: str) -> None:
    if rounds.draw_if_due(database, tournament_id):
        return
    with database.writing() as connection:
        tournament = load_tournament(connection, tournament_id)
        if tournament.status == "registering":
            starts_ms = tournament.plan.starts_ms
            if starts_ms is None or starts_ms > now_ms():
                return
            if len(tournament.entrants) < fewest_entrants(tournament.plan):
                # The next entry makes it due again.
                connection.execute(update(tournaments).filter_by(id=tournament_id), {"due_ms": None})
                return
            service.start(connection, tournament, 0)
    open_tables(database, tournament_id)
