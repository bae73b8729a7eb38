"""A table in use: it takes actions one at a time, tells those who watch, and plays for the computer."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from nardi.arena.actions import Chair
from nardi.arena.errors import Refused, Trouble
from nardi.arena.pool import EnginePool
from nardi.arena.table import Table, Tables
from nardi.rules import events
from nardi.rules.errors import NardiError
from nardi.rules.sides import Side
from nardi.store.database import StoreError
from nardi.store.matches import Overtaken

MOST_WATCHERS = 32
RETRY_SECONDS = 2.0

log = logging.getLogger(__name__)


class Room:
    """Holds nothing that the database could not give back."""

    def __init__(self, table: Table, tables: Tables, pool: EnginePool) -> None:
        self._table = table
        self._tables = tables
        self._pool = pool
        self._lock = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()
        self._computer: asyncio.Task[None] | None = None
        self._roll_wanted = False
        self.failure: NardiError | None = None
        """Why the computer could not act. It keeps trying while anyone watches."""

    def chair(self, player: str | None) -> Chair:
        return Chair(self._table, player, roll_wanted=self._roll_wanted)

    @contextmanager
    def watch(self) -> Iterator[asyncio.Event]:
        """An event that is set at every change. Nothing queues, so a slow watcher holds nobody up."""
        if len(self._watchers) >= MOST_WATCHERS:
            raise Refused(Trouble.TOO_FAST, f"a match can be open in at most {MOST_WATCHERS} tabs")
        changed = asyncio.Event()
        self._watchers.add(changed)
        self._wake_computer()
        try:
            yield changed
        finally:
            self._watchers.remove(changed)

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def act(
        self,
        player: str | None,
        sequence: int,
        choose: Callable[[Chair], events.Event],
        dice_value: str | None = None,
    ) -> None:
        """Commit the action that answers this sequence number, and only then tell the watchers."""
        async with self._lock:
            await self._catch_up()
            self._table.expect(sequence)
            action = choose(self.chair(player))
            try:
                self._move_to(await asyncio.to_thread(self._tables.append, self._table, action, dice_value))
            except Overtaken:
                await self._catch_up()
                raise Refused(Trouble.STALE) from None

    async def play_for(self, player: str | None, sequence: int, side: Side | None) -> None:
        await self.catch_up()
        chair = self.chair(player)
        chair.table.expect(sequence)
        chair.require("play_for_me", side)
        self._pool.refuse_while_compiling()
        state = chair.table.state
        plays = await self._pool.for_game(lambda engine: engine.best_plays(state.situation(), state.dice))
        await self.act(player, sequence, lambda now: now.play(plays[0].play.steps if plays else (), side))

    async def _catch_up(self) -> None:
        self._move_to(await asyncio.to_thread(self._tables.caught_up, self._table))

    def _move_to(self, table: Table) -> None:
        if table is not self._table:
            self._table, self._roll_wanted, self.failure = table, False, None
            self._tell()
            self._wake_computer()

    def _tell(self) -> None:
        for changed in self._watchers:
            changed.set()

    def _wake_computer(self) -> None:
        if self._table.computer_level and (self._computer is None or self._computer.done()):
            self._computer = asyncio.create_task(self._play_computer())

    async def _play_computer(self) -> None:
        while self._watchers and (level := self._table.computer_level) and not self._roll_wanted:
            table = self._table
            try:
                await self._decide(table, level)
            except Exception as error:
                # A take-back or a resignation may come while it thinks; then it thinks again.
                if table is self._table:
                    self._fail(error)
                    await asyncio.sleep(RETRY_SECONDS)

    async def _decide(self, table: Table, level: str) -> None:
        state = table.state
        action = await self._pool.for_game(lambda engine: engine.choose_action(state, level))
        if action is not None:
            await self.act(None, table.sequence, lambda _: action)
        elif table is self._table:
            self._roll_wanted, self.failure = True, None
            self._tell()

    def _fail(self, error: Exception) -> None:
        if self.failure is None:
            log.error("The computer cannot act in match %s: %s", self._table.id, error)
            trouble = Trouble.STORE_FAILED if isinstance(error, StoreError) else Trouble.ENGINE_FAILED
            self.failure = Refused(trouble)
            self._tell()


class Rooms:
    """One room for each match in use. A room is forgotten when nobody holds it."""

    def __init__(self, tables: Tables, pool: EnginePool) -> None:
        self._tables = tables
        self._pool = pool
        self._open: WeakValueDictionary[str, Room] = WeakValueDictionary()

    async def enter(self, match_id: str, player: str | None) -> Room:
        """The up-to-date room of one of this player's matches."""
        seats = await asyncio.to_thread(self._tables.seats, match_id, player)
        room = self._open.get(match_id)
        if room is None:
            table = await asyncio.to_thread(self._tables.load, match_id, seats)
            room = self._open.setdefault(match_id, Room(table, self._tables, self._pool))
        await room.catch_up()
        return room
