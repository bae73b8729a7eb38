"""Commits the moves of many tables together, so that they share one wait for the disk."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from nardi.arena.live.commits import commit, commit_plain
from nardi.arena.matches.live_match import Move, Table
from nardi.store.database import Database
from nardi.store.errors import RevisionConflict

GATHER_SECONDS = 0.015
"""How long a busy server lets moves gather. A lone move never waits."""

_Waiting = tuple[Move, asyncio.Future[Table]]


class GroupCommitter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        # Its own thread, so that moves never queue behind slow reads.
        self._thread = ThreadPoolExecutor(1, "nardi-scribe")

    async def commit(self, move: Move) -> Table:
        """The table after the move, once that is on the disk. Raises `RevisionConflict`."""
        loop = asyncio.get_running_loop()
        if not move.is_plain:
            return await loop.run_in_executor(self._thread, self._commit_alone, move)
        done: asyncio.Future[Table] = loop.create_future()
        self._waiting.append((move, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return await done

    def _commit_alone(self, move: Move) -> Table:
        with self._database.writing() as connection:
            return commit(connection, move)

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)
            if self._waiting or len(batch) > 1:
                await asyncio.sleep(GATHER_SECONDS)

    async def _write(self, batch: Sequence[_Waiting]) -> None:
        moves, failure = [move for move, _ in batch], None
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._thread, commit_plain, self._database, moves
            )
        except Exception as error:
            failure = error
        if isinstance(failure, RevisionConflict) and len(batch) > 1:
            for waiting in batch:
                await self._write([waiting])
            return
        for move, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(move.after)
