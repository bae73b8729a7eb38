"""Works through the queue of reviews. A restart loses at most one game's work."""

import asyncio
import logging
from functools import partial

from nardi.arena.background import Subprocess, repeat
from nardi.arena.engine_pool import EnginePool
from nardi.arena.reviews import jobs, queue
from nardi.rules.errors import NardiError
from nardi.store.database import Database
from nardi.store.errors import StoreError

_POLL_SECONDS = 2
_REPORT_SECONDS = 0.5

log = logging.getLogger(__name__)


class ReviewWorker:
    def __init__(self, database: Database, pool: EnginePool) -> None:
        self._database, self._pool = database, pool
        # Not the pool's, so that a long review never delays work that somebody is waiting for.
        self._subprocess = Subprocess()
        self._queued = asyncio.Event()

    def wake(self) -> None:
        """Look at the queue now, rather than at the next poll."""
        self._queued.set()

    async def run(self) -> None:
        """Run until cancelled."""
        if not self._database.is_shared:
            await self._database.write(queue.release_all)
        self.wake()
        try:
            await repeat(_POLL_SECONDS, self._empty_queue, self._queued)
        finally:
            await self._subprocess.stop()

    async def _empty_queue(self) -> None:
        # While the server compiles the engine, a second compiler would only slow it.
        while self._pool.status != "compiling" and await self._database.read(queue.any_waiting):
            if claim := await self._database.write(queue.claim_next):
                await self._attempt(claim)
        await self._subprocess.stop_if_idle()

    async def _attempt(self, claim: queue.Claim) -> None:
        try:
            await self._review_game(claim)
        except StoreError:
            # No fault of the review's. Its claim runs out, and it is taken up again.
            raise
        except Exception as error:
            unexpected = not isinstance(error, NardiError)
            log.error("Review %s failed in game %s: %s", claim.review, claim.game, error, exc_info=unexpected)
            await self._database.write(partial(queue.fail, claim=claim))

    async def _review_game(self, claim: queue.Claim) -> None:
        moves: list[jobs.JudgedMove] = []
        while True:
            arguments = self._pool.engine, claim.record, claim.game, len(moves), _REPORT_SECONDS
            batch = await self._subprocess.run(jobs.judge_batch, *arguments)
            moves += batch.moves
            done = batch.decisions_done
            if batch.game_done:
                break
            await self._database.write(partial(queue.report_progress, claim=claim, decisions_done=done))
        await self._database.write(partial(queue.finish_game, claim=claim, moves=moves, decisions_done=done))
