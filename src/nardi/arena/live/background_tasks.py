"""What every server process does unasked: beat, end overdue turns, and look for notices that it missed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from sqlalchemy import Connection

from nardi.arena.chat import messages as company
from nardi.arena.live.runner import Rooms
from nardi.arena.matches import repository as matches
from nardi.arena.matchmaking import offers
from nardi.rules.errors import NardiError

log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._house, self._database = rooms, rooms.house, rooms.house.database

    async def run(self) -> None:
        """Until cancelled. Each duty has its own pace, so that a slow one cannot make a beat late."""
        duties = [
            (1, self._beat),
            (0.5, self._expire),
            (3, self._heal),
            (20, self._tend_offers),
            (60, self._purge_log),
        ]
        if self._database.is_shared:
            duties.append((1, self._report_presence))
        await asyncio.gather(*(_every(seconds, duty) for seconds, duty in duties))

    async def _beat(self) -> None:
        await asyncio.to_thread(self._house.time.beat)

    async def _expire(self) -> None:
        if overdue := await self._database.read(lambda c: matches.overdue(c, self._house.time.now())):
            # They may be overdue only by downtime that no beat has yet noticed.
            await self._beat()
            for match_id in overdue:
                try:
                    await (await self._rooms.room(match_id)).expire()
                except NardiError as error:
                    log.error("Cannot end the overdue turn in match %s: %s", match_id, error)

    async def _heal(self) -> None:
        rooms = dict(self._rooms.open)
        stored = await self._database.read(lambda c: matches.revisions(c, list(rooms))) if rooms else {}
        for match_id, (revision, chatter) in stored.items():
            room = rooms[match_id]
            room.hear("" if chatter > room.company.chatter else str(revision))

    async def _tend_offers(self) -> None:
        present = self._database.notices.subjects("player:")
        await self._database.write(lambda connection: offers.renew_and_sweep(connection, present))

    async def _purge_log(self) -> None:
        await asyncio.to_thread(self._database.purge_log)

    async def _report_presence(self) -> None:
        unreported, process = self._house.unreported, self._house.process
        changed = dict(unreported)

        def report(connection: Connection) -> bool:
            known = company.check_in(connection, process)
            if changed:
                company.report(connection, process, changed)
            return known

        if not await self._database.write(report):
            unreported.update({match_id: room.sockets.copy() for match_id, room in self._rooms.open.items()})
        for match_id, sockets in changed.items():
            if unreported[match_id] is sockets:
                del unreported[match_id]


async def _every(seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
    failing = False
    while True:
        await asyncio.sleep(seconds)
        try:
            await duty()
        except Exception as error:
            # Once for each spell of trouble, not every second of it.
            if not failing:
                log.error("Upkeep failed: %s", error, exc_info=not isinstance(error, NardiError))
            failing = True
        else:
            failing = False
