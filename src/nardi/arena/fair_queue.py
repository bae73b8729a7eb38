"""A queue that serves visitors in rotation, so that nobody waits behind all of another's work."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from contextvars import ContextVar
from typing import NamedTuple

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.pacing import Pacer, Visitor

_VISITORS_AN_ADDRESS = 4
"""An address may have as much waiting as this many visitors, since anyone can make new guests."""


class Caller(NamedTuple):
    visitor: Visitor
    set_aside: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
    """Gives up the request's own slot while it waits in another queue."""


_THE_SERVER = Caller(Visitor(""))
current_caller = ContextVar("current_caller", default=_THE_SERVER)
"""Whom the running task works for."""


class FairQueue:
    """Hands out a number of slots: to addresses in rotation, and within an address to its visitors likewise.

    It is for the event loop only.
    """

    def __init__(
        self,
        slots: int,
        *,
        a_visitor: int = 1,
        an_address: int | None = None,
        most_waiting: int | None = None,
        beyond: ErrorCode = ErrorCode.ENGINE_BUSY,
        pacer: Pacer | None = None,
    ) -> None:
        """One visitor may hold `a_visitor` slots, and is refused with `beyond` once `most_waiting` wait."""
        self._free, self._a_visitor, self._an_address = slots, a_visitor, an_address or slots
        self._most_waiting, self._beyond, self._pacer = most_waiting, beyond, pacer
        self._waiting: dict[str, dict[Visitor, deque[asyncio.Future[None]]]] = {}
        self._held = Counter[Visitor | str]()
        self._timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def slot(self, caller: Caller) -> AsyncIterator[None]:
        self.require_room(caller.visitor)
        async with caller.set_aside():
            await self.acquire(caller.visitor)
            try:
                yield
            finally:
                self.release(caller.visitor)

    def require_room(self, visitor: Visitor) -> None:
        """Refuse a visitor who has too much waiting already."""
        here = self._waiting.get(visitor.address, {})
        if (most := self._most_waiting) and (
            len(here.get(visitor, ())) >= most or sum(map(len, here.values())) >= most * _VISITORS_AN_ADDRESS
        ):
            raise Refused(self._beyond)

    async def acquire(self, visitor: Visitor) -> None:
        granted: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(visitor.address, {}).setdefault(visitor, deque()).append(granted)
        self._hand_out()
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.release(visitor)
            raise

    def release(self, visitor: Visitor) -> None:
        self._free += 1
        self._held -= Counter((visitor, visitor.address))
        # Whoever came while this slot was held goes first.
        self._send_to_back(visitor)
        self._hand_out()

    def _hand_out(self) -> None:
        while self._free and (visitor := self._next()):
            granted = self._waiting[visitor.address][visitor].popleft()
            self._send_to_back(visitor)
            if not granted.cancelled():
                self._free -= 1
                self._held.update((visitor, visitor.address))
                granted.set_result(None)

    def _next(self) -> Visitor | None:
        """Return the first visitor who may have a slot. If all are paused, look again when a pause ends."""
        pauses = []
        for address, visitors in self._waiting.items():
            if self._held[address] < self._an_address:
                for visitor in visitors:
                    if self._held[visitor] < self._a_visitor:
                        if not (pause := self._pacer and self._pacer.pause(visitor)):
                            return visitor
                        pauses.append(pause)
        if self._timer:
            self._timer.cancel()
        if pauses:
            self._timer = asyncio.get_running_loop().call_later(min(pauses), self._hand_out)
        return None

    def _send_to_back(self, visitor: Visitor) -> None:
        here = self._waiting.pop(visitor.address, {})
        if waiting := here.pop(visitor, None):
            here[visitor] = waiting
        if here:
            self._waiting[visitor.address] = here
