"""Finishes erasures and renamings, and removes what nobody can come back to, in the background."""

import asyncio
import logging
import time
from collections.abc import Iterator

from nardi.arena.background import Threads, repeat
from nardi.arena.coins.ledger import remove_some_empty_purses
from nardi.arena.matches.seat_names import players_with_outdated_seats, rename_all_seats
from nardi.arena.personal_data.erasure import finish_erasure, unfinished_erasures
from nardi.arena.personal_data.idle_guests import idle_guests, remove_guest
from nardi.arena.personal_data.lifecycle import RENAMED
from nardi.store.batches import in_batches
from nardi.store.database import Database

PATIENCE_SECONDS = 0.15
"""How long a request waits for its erasure, which is enough for most players' data."""
_SHARE = 0.2
"""The share of all time in which a long job holds the write lock."""
_UNPAUSED_SECONDS = 0.1
_RETRY_SECONDS = 30
_FIRST_SWEEP_SECONDS = 300
_SWEEP_SECONDS = 24 * 3600

log = logging.getLogger(__name__)


class Cleaner:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = Threads(1)
        self._one_at_a_time = asyncio.Lock()
        self._erasing: dict[str, asyncio.Task[None]] = {}
        self._renamed: set[str] = set()
        self._has_renamed = asyncio.Event()
        self._sweep_at = 0.0

    async def run(self) -> None:
        """Run until cancelled."""
        try:
            with self._database.notices.listening(RENAMED, self._note_renamed):
                await asyncio.gather(
                    repeat(_RETRY_SECONDS, self.resume_erasures),
                    repeat(_RETRY_SECONDS, self._finish_renamings, self._has_renamed),
                    repeat(_FIRST_SWEEP_SECONDS, self._sweep_if_due),
                )
        finally:
            for task in self._erasing.values():
                task.cancel()

    async def erase(self, player: str) -> None:
        """Finish an erasure that has been listed. A long one goes on after this has returned."""
        await asyncio.wait([self._start_erasure(player)], timeout=PATIENCE_SECONDS)

    async def resume_erasures(self) -> None:
        """Finish the erasures that a crash or a failure has cut short."""
        for player in await self._database.read(unfinished_erasures):
            await self._start_erasure(player)

    async def sweep(self) -> None:
        """Remove idle guests and empty purses, and finish the renamings that a crash has cut short."""
        database = self._database
        self._renamed.update(await database.read(players_with_outdated_seats))
        await self._finish_renamings()
        for guest in await database.read(idle_guests):
            await self._work_through(remove_guest(database, guest))
        await self._work_through(in_batches(database, remove_some_empty_purses))

    async def _sweep_if_due(self) -> None:
        # By the time of day, which goes on while a laptop sleeps.
        if time.time() >= self._sweep_at:
            await self.sweep()
            self._sweep_at = time.time() + _SWEEP_SECONDS

    def _note_renamed(self, player: str) -> None:
        self._renamed.add(player)
        self._has_renamed.set()

    async def _finish_renamings(self) -> None:
        while self._renamed:
            await self._work_through(rename_all_seats(self._database, self._renamed.pop()))

    def _start_erasure(self, player: str) -> asyncio.Task[None]:
        if player not in self._erasing:
            work = self._work_through(finish_erasure(self._database, player), _UNPAUSED_SECONDS)
            self._erasing[player] = asyncio.create_task(work)
            self._erasing[player].add_done_callback(lambda _: self._erasing.pop(player))
        return self._erasing[player]

    async def _work_through(self, steps: Iterator[None], unpaused: float = 0) -> None:
        """Take the steps, with a pause after each once they have taken `unpaused` seconds."""
        finished, more = object(), True
        try:
            while more:
                async with self._one_at_a_time:
                    began = time.monotonic()
                    more = await self._thread.run(next, steps, finished) is not finished
                    taken = time.monotonic() - began
                    if (unpaused := unpaused - taken) < 0:
                        await asyncio.sleep(min(taken / _SHARE - taken, 1))
        except Exception:
            log.exception("Cannot finish a change to a player's data now; it will be tried again.")
