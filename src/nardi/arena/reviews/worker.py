"""Works through the queue of reviews. A restart loses at most one game's work."""

from functools import partial

from nardi.arena.engine_pool import EnginePool
from nardi.arena.queue_worker import QueueWorker
from nardi.arena.reviews import jobs, queue
from nardi.store.database import Database

_REPORT_SECONDS = 0.5


class ReviewWorker(QueueWorker[queue.Claim]):
    def __init__(self, database: Database, pool: EnginePool) -> None:
        super().__init__(database, pool, queue)

    def _describe(self, claim: queue.Claim) -> str:
        return f"Game {claim.game} of review {claim.review}"

    async def _work(self, claim: queue.Claim) -> None:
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
