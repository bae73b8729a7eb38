"""Works through a queue of long engine jobs that is kept in the database."""

import asyncio
import logging
from abc import ABC, abstractmethod
from functools import partial
from typing import Generic, Protocol, TypeVar

from sqlalchemy import Connection

from nardi.arena.background import Subprocess, repeat
from nardi.arena.engine_pool import EnginePool
from nardi.rules.errors import NardiError
from nardi.store.database import Database
from nardi.store.errors import StoreError

ClaimT = TypeVar("ClaimT")

_POLL_SECONDS = 2

log = logging.getLogger(__name__)


class StoredQueue(Protocol[ClaimT]):
    """The functions of a module that keeps a queue. A claim reserves one job for a while."""

    def any_waiting(self, connection: Connection) -> bool: ...

    def claim_next(self, connection: Connection) -> ClaimT | None: ...

    def fail(self, connection: Connection, claim: ClaimT) -> None: ...

    def release_all(self, connection: Connection) -> None: ...


class QueueWorker(ABC, Generic[ClaimT]):
    def __init__(self, database: Database, pool: EnginePool, queue: StoredQueue[ClaimT]) -> None:
        self._database, self._pool, self._queue = database, pool, queue
        # Its own, so that a long job delays neither another queue nor work that somebody is waiting for.
        self._subprocess = Subprocess()
        self._queued = asyncio.Event()

    def wake(self) -> None:
        """Look at the queue now, rather than at the next poll."""
        self._queued.set()

    async def run(self) -> None:
        """Run until cancelled."""
        if not self._database.is_shared:
            await self._database.write(self._queue.release_all)
        self.wake()
        try:
            await repeat(_POLL_SECONDS, self._empty_queue, self._queued)
        finally:
            await self._subprocess.stop()

    @abstractmethod
    async def _work(self, claim: ClaimT) -> None:
        """Do one job, and store its result."""

    @abstractmethod
    def _describe(self, claim: ClaimT) -> str:
        """Name a job for the log."""

    async def _empty_queue(self) -> None:
        # While the server compiles the engine, a second compiler would only slow it.
        while self._pool.status != "compiling" and await self._database.read(self._queue.any_waiting):
            if claim := await self._database.write(self._queue.claim_next):
                await self._attempt(claim)
        await self._subprocess.stop_if_idle()

    async def _attempt(self, claim: ClaimT) -> None:
        try:
            await self._work(claim)
        except StoreError:
            # No fault of the job's. Its claim runs out, and it is taken up again.
            raise
        except Exception as error:
            log.error(
                "%s failed: %s", self._describe(claim), error, exc_info=not isinstance(error, NardiError)
            )
            await self._database.write(partial(self._queue.fail, claim=claim))
