"""Works through the queue of rollouts. A restart loses at most one block of trials."""

from functools import partial

from nardi.arena.engine_pool import EnginePool
from nardi.arena.notebook import rollouts
from nardi.arena.queue_worker import QueueWorker
from nardi.store.database import Database


class RolloutWorker(QueueWorker[rollouts.BlockClaim]):
    def __init__(self, database: Database, pool: EnginePool) -> None:
        super().__init__(database, pool, rollouts)

    def _describe(self, claim: rollouts.BlockClaim) -> str:
        return f"The rollout of star {claim.star}"

    async def _work(self, claim: rollouts.BlockClaim) -> None:
        trials, equities = await self._subprocess.run(
            self._pool.engine.roll_out, claim.situation, claim.play, claim.block
        )
        await self._database.write(partial(rollouts.add_block, claim=claim, trials=trials, equities=equities))
