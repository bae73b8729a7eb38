"""Shares the process fairly between visitors: each request waits for a slot, and is charged for its time."""

import asyncio
import time
import types
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Generator
from contextlib import asynccontextmanager, suppress
from typing import Any

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nardi.arena.background import Threads
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.fair_queue import Caller, FairQueue, current_caller
from nardi.arena.pacing import Pacer, TimeBudget, Visitor
from nardi.store.errors import StoreError
from nardi.web import limits
from nardi.web.accounts.cookies import COOKIE, known_player
from nardi.web.problems import response_to
from nardi.web.services import Services

LEASE_SECONDS = 1
"""A request loses its slot after this long, so that one that waits for a lock holds up no others."""
_REFUSAL_SECONDS = 1
_COOKIES_REMEMBERED = 20_000
# A password's hash is slow, but leaves the interpreter's lock free, and a whole club may sign in at once.
_HASHING_PATHS = ("/api/session", "/api/me/account", "/api/me/password", "/api/me/deletion")


class Scheduler:
    """The middleware. A socket holds a slot only while it opens; after that its messages are paced."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services, self._activity = app, services, services.activity
        self._pacer = Pacer(services.activity, limits.REQUEST_SHARE)
        self._queue = FairQueue(
            limits.REQUESTS_AT_ONCE,
            an_address=limits.REQUESTS_AT_ONCE_AN_ADDRESS,
            most_waiting=limits.REQUESTS_WAITING,
            beyond=ErrorCode.TOO_FAST,
            pacer=self._pacer,
        )
        self._messages = TimeBudget(1, services.activity.clock)
        self._players: OrderedDict[int, str | None] = OrderedDict()
        self._lookups = Threads(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        visitor = await self._visitor(HTTPConnection(scope))
        try:
            self._queue.require_room(visitor)
        except Refused as refusal:
            # An instant refusal would only bring the next request sooner.
            await asyncio.sleep(_REFUSAL_SECONDS)
            if scope["type"] == "http":
                return await response_to(refusal)(scope, receive, send)
            return await send({"type": "websocket.close"})
        slot = _RequestSlot(self._queue, self._pacer, visitor, hashes=scope["path"] in _HASHING_PATHS)
        await slot.acquire()
        try:
            await (self._request if scope["type"] == "http" else self._socket)(slot, scope, receive, send)
        finally:
            slot.release()

    async def _request(self, slot: "_RequestSlot", scope: Scope, receive: Receive, send: Send) -> None:
        async def send_without_slot(message: Message) -> None:
            # A slow reader must not keep a slot, and a streamed body queues again for each part.
            if message["type"] == "http.response.body":
                slot.release()
            await send(message)
            if message.get("more_body"):
                await slot.acquire()

        token = current_caller.set(Caller(slot.visitor, slot.set_aside))
        try:
            await slot.metered(self._app(scope, receive, send_without_slot))
        finally:
            current_caller.reset(token)

    async def _socket(self, slot: "_RequestSlot", scope: Scope, receive: Receive, send: Send) -> None:
        visitor, connected = slot.visitor, False

        async def receive_paced() -> Message:
            nonlocal connected
            # The first message is the handshake. Asking for the next one means that the socket has opened.
            if connected:
                slot.release()
            connected = True
            message = await receive()
            if message["type"] == "websocket.receive":
                self._activity.note(visitor)
                if self._activity.others_play(visitor):
                    self._messages.charge(visitor, 1 / limits.PACED_MESSAGES_A_SECOND)
                    if pause := self._messages.pause(visitor):
                        await asyncio.sleep(pause)
            return message

        current_caller.set(Caller(visitor))
        await self._app(scope, receive_paced, send)

    async def _visitor(self, connection: HTTPConnection) -> Visitor:
        """Return who is asking. Only the database can say whether a cookie is real, so it is asked once."""
        address, cookies = limits.address_of(connection), connection.headers.get("cookie", "")
        if COOKIE not in cookies:
            return Visitor(address)
        if (key := hash(cookies)) not in self._players:
            with suppress(StoreError):
                self._players[key] = await self._lookups.run(known_player, connection, self._services)
            if len(self._players) > _COOKIES_REMEMBERED:
                self._players.popitem(last=False)
        return Visitor(address, self._players.get(key))


class _RequestSlot:
    """One request's slot, and the processor time that the request uses while it holds it."""

    def __init__(self, queue: FairQueue, pacer: Pacer, visitor: Visitor, *, hashes: bool) -> None:
        self.visitor = visitor
        self._queue, self._pacer, self._hashes = queue, pacer, hashes
        self._lease: asyncio.TimerHandle | None = None
        self._began = self._threads_before = self._on_loop = 0.0
        self._step_began: float | None = None

    async def acquire(self) -> None:
        await self._queue.acquire(self.visitor)
        self._lease = asyncio.get_running_loop().call_later(LEASE_SECONDS, self.release)
        self._began, self._threads_before, self._on_loop = time.monotonic(), _time_of_other_threads(), 0

    def release(self) -> None:
        if self._lease:
            self._lease.cancel()
            self._lease = None
            self._pacer.charge(self.visitor, self._seconds_used())
            self._queue.release(self.visitor)

    @asynccontextmanager
    async def set_aside(self) -> AsyncIterator[None]:
        self.release()
        yield
        await self.acquire()

    @types.coroutine
    def metered(self, work: Awaitable[None]) -> Generator[Any, None, None]:
        """Await some work, and add up the time of its steps on the event loop."""
        steps = work.__await__()
        thrown: BaseException | None = None
        while True:
            self._step_began = began = time.thread_time()
            try:
                awaited = steps.throw(thrown) if thrown else next(steps)
            except StopIteration:
                return
            finally:
                self._on_loop += time.thread_time() - began
                self._step_began = thrown = None
            try:
                yield awaited
            except BaseException as error:
                thrown = error

    def _seconds_used(self) -> float:
        """Return an estimate: threads cannot be told apart, so all that they did meanwhile counts."""
        on_loop = self._on_loop + (time.thread_time() - self._step_began if self._step_began else 0)
        in_threads = 0 if self._hashes else _time_of_other_threads() - self._threads_before
        return min(on_loop + in_threads, time.monotonic() - self._began)


def _time_of_other_threads() -> float:
    return time.process_time() - time.thread_time()
