"""Recomputes real-board ratings in the background, after a change to an old result."""

import asyncio
import time

from nardi.arena.background import repeat
from nardi.arena.members.ratings import BACKLOG, has_backlog, rate_some
from nardi.store.database import Database

_RETRY_SECONDS = 30


class RatingWorker:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def run(self) -> None:
        """Run until cancelled. It begins with whatever a restart has cut short."""
        wake = asyncio.Event()
        wake.set()
        with self._database.notices.listening(BACKLOG, lambda _: wake.set()):
            await repeat(_RETRY_SECONDS, self._catch_up, wake)

    async def _catch_up(self) -> None:
        more = await self._database.read(has_backlog)
        while more:
            began = time.monotonic()
            more = await self._database.write(rate_some)
            # Leaves the write lock to others for two thirds of the time.
            await asyncio.sleep(min(2 * (time.monotonic() - began), 1))
