"""Sockets that send a whole document whenever it changes: the lobby, an offer, a tournament, my own state."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket
from pydantic import BaseModel

from nardi.arena.background import FairThreads
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.fair_queue import Caller
from nardi.arena.pacing import Pacer, TableActivity, Visitor
from nardi.rules.errors import NardiError
from nardi.store.database import Database
from nardi.web import sockets
from nardi.web.limits import Limits

PAUSE_SECONDS = 0.25
"""Changes within this time share one reading."""
REREAD_SECONDS = 30
"""A feed reads again this often, in case it has missed a notice."""
_SHARE = 0.1
"""The share of one core that the readings of one subject get while tables are in play."""

Reader = Callable[[], BaseModel]

log = logging.getLogger(__name__)


class _Feed:
    """One reading serves all who watch, and only the latest is kept, so a slow watcher holds nobody up."""

    def __init__(
        self, database: Database, threads: FairThreads, subject: str, read: Reader, ignored: str | None
    ) -> None:
        self.latest: str | NardiError | None = None
        self.watchers: set[asyncio.Event] = set()
        self._database, self._threads, self._read = database, threads, read
        self.task = asyncio.create_task(self._follow(subject, ignored))

    async def _follow(self, subject: str, ignored: str | None) -> None:
        stale = asyncio.Event()
        # A reading serves many visitors, so it is the subject that takes its place in the queue.
        caller = Caller(Visitor("", subject))
        with self._database.notices.listening(
            subject, lambda detail: None if detail == ignored else stale.set()
        ):
            while True:
                stale.clear()
                if (document := await self._threads.run(self._document, caller)) != self.latest:
                    self.latest = document
                    for changed in self.watchers:
                        changed.set()
                await asyncio.sleep(PAUSE_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(REREAD_SECONDS):
                        await stale.wait()

    def _document(self) -> str | NardiError:
        try:
            return self._read().model_dump_json()
        except NardiError as error:
            return error
        except Exception:
            # Its sockets close and connect again, where a dead task would leave them silent.
            log.exception("A feed cannot be read.")
            return Refused(ErrorCode.STORE_FAILED)


class Feeds:
    def __init__(self, database: Database, limits: Limits, activity: TableActivity) -> None:
        self._database, self._limits = database, limits
        self._threads = FairThreads(2, pacer=Pacer(activity, _SHARE))
        self._feeds: dict[tuple[str, str | None, str | None], _Feed] = {}

    async def serve(
        self,
        socket: WebSocket,
        subject: str,
        read: Reader,
        variant: str | None = None,
        ignored: str | None = None,
    ) -> None:
        """Send a socket the document that `read` returns, and again after every notice on the subject.

        Sockets with the same subject and `variant` share one reading.
        Notices with the `ignored` detail are skipped.
        """
        key, changed = (subject, variant, ignored), asyncio.Event()
        with self._limits.sockets.one_for(socket):
            if key not in self._feeds:
                self._feeds[key] = _Feed(self._database, self._threads, subject, read, ignored)
            feed = self._feeds[key]
            feed.watchers.add(changed)
            relay = asyncio.create_task(_relay(socket, feed, changed))
            try:
                # A feed takes no messages: one ends it.
                await socket.receive()
            finally:
                relay.cancel()
                feed.watchers.remove(changed)
                if not feed.watchers:
                    self._feeds.pop(key).task.cancel()


async def _relay(socket: WebSocket, feed: _Feed, changed: asyncio.Event) -> None:
    while not isinstance(feed.latest, NardiError):
        changed.clear()
        if feed.latest and not await sockets.send(socket, feed.latest):
            return
        await changed.wait()
    await sockets.close(socket, feed.latest)
