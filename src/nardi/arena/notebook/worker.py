"""Works through the queue of rollouts. A restart loses at most one block of trials."""

import asyncio
import logging
from functools import partial

from nardi.arena.background import Subprocess, repeat
from nardi.arena.engine_pool import EnginePool
from nardi.arena.notebook import rollouts
from nardi.rules.errors import NardiError
from nardi.store.database import Database

_POLL_SECONDS = 5

log = logging.getLogger(__name__)


class RolloutWorker:
    def __init__(self, database: Database, pool: EnginePool) -> None:
        self._database, self._pool = database, pool
        # Its own, so that a rollout delays neither a review nor work that somebody is waiting for.
        self._subprocess = Subprocess()
        self._queued = asyncio.Event()

    def wake(self) -> None:
        """Look at the queue now, rather than at the next poll."""
        self._queued.set()

    async def run(self) -> None:
        """Run until cancelled."""
        if not self._database.is_shared:
            await self._database.write(rollouts.release_all)
        self.wake()
        try:
            await repeat(_POLL_SECONDS, self._empty_queue, self._queued)
        finally:
            await self._subprocess.stop()

    async def _empty_queue(self) -> None:
        while self._pool.status != "compiling" and await self._database.read(rollouts.any_waiting):
            if claim := await self._database.write(rollouts.claim_block):
                await self._roll_out(claim)
        await self._subprocess.stop_if_idle()

    async def _roll_out(self, claim: rollouts.BlockClaim) -> None:
        try:
            trials, equities = await self._subprocess.run(
                self._pool.engine.roll_out, claim.situation, claim.play, claim.block
            )
        except NardiError as error:
            log.error("The rollout of star %s failed: %s", claim.star, error)
            await self._database.write(partial(rollouts.fail, claim=claim))
        else:
            await self._database.write(
                partial(rollouts.add_block, claim=claim, trials=trials, equities=equities)
            )
