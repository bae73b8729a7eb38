"""Finds out whether a move could be saved now."""

import asyncio

from nardi.arena.background import Threads
from nardi.store.database import Database
from nardi.store.errors import StoreError

PATIENCE_SECONDS = 3.0


class HealthCheck:
    """Those who ask at the same time share one trial write, so a held lock piles up no threads."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = Threads(1)
        self._trial: asyncio.Task[StoreError | None] | None = None

    async def require(self) -> None:
        """Raise `StoreError` unless a write reaches the disk in time."""
        if self._trial is None or self._trial.done():
            self._trial = asyncio.create_task(self._thread.run(self._try_to_write))
        try:
            failure = await asyncio.wait_for(asyncio.shield(self._trial), PATIENCE_SECONDS)
        except TimeoutError:
            raise StoreError(f"the database has taken no write for {PATIENCE_SECONDS:g} seconds") from None
        if failure:
            raise failure

    def _try_to_write(self) -> StoreError | None:
        try:
            self._database.check_health()
        except StoreError as error:
            return error
        return None
