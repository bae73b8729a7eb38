"""Commits updates to matches, those of many tables together so that they share one wait for the disk."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import Connection

from nardi.arena.background import Threads
from nardi.arena.matches.live_match import LiveMatch, MatchUpdate
from nardi.arena.matches.repository import save_updates
from nardi.arena.matches.service import commit_and_settle
from nardi.arena.tournaments import progression
from nardi.rules import events
from nardi.store.database import Database
from nardi.store.errors import RevisionConflict

GATHER_SECONDS = 0.03
"""How long a busy server lets updates gather. A lone update never waits."""

_Waiting = tuple[MatchUpdate, asyncio.Future[LiveMatch]]


def commit_and_advance_tournament(connection: Connection, update: MatchUpdate) -> LiveMatch:
    """Commit and settle an update, and start a tournament's next matches. Raises `RevisionConflict`."""
    match = commit_and_settle(connection, update)
    if match.terms.tournament and update.has(events.MatchEnded):
        progression.match_ended(connection, match.terms.tournament, match)
    return match


class GroupCommitter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        # Apart from the routes' threads, so that commits never queue behind slow reads.
        self._thread = Threads(1)

    async def commit(self, update: MatchUpdate) -> LiveMatch:
        """Return the match after the update, once that is on the disk. Raises `RevisionConflict`."""
        if not update.is_simple:
            return await self._thread.run(self._commit_alone, update)
        done: asyncio.Future[LiveMatch] = asyncio.get_running_loop().create_future()
        self._waiting.append((update, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write_batches())
        return await done

    def _commit_alone(self, update: MatchUpdate) -> LiveMatch:
        with self._database.writing() as connection:
            return commit_and_advance_tournament(connection, update)

    def _commit_together(self, updates: Sequence[MatchUpdate]) -> None:
        with self._database.appending() as connection:
            save_updates(connection, updates)

    async def _write_batches(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(GATHER_SECONDS)

    async def _write(self, batch: Sequence[_Waiting]) -> None:
        failure = None
        try:
            await self._thread.run(self._commit_together, [update for update, _ in batch])
        except Exception as error:
            failure = error
        if isinstance(failure, RevisionConflict) and len(batch) > 1:
            # One conflict must not fail the other tables' updates.
            for waiting in batch:
                await self._write([waiting])
            return
        for update, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(update.after)
