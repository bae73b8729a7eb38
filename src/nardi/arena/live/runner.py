"""A table in use: it takes actions one at a time, tells those who watch, and plays for the computer."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from nardi.arena.chat import messages as company
from nardi.arena.chat.messages import Company, Place
from nardi.arena.engine_pool import EnginePool
from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.identifiers import new_id
from nardi.arena.live.commits import admit
from nardi.arena.live.group_commit import GroupCommitter
from nardi.arena.matches import fair_play as aid
from nardi.arena.matches import service as keeping
from nardi.arena.matches.live_match import Move, Table
from nardi.arena.matches.seat_actions import SeatActions
from nardi.arena.matches.site_time import SiteTime
from nardi.rules import events
from nardi.rules.errors import NardiError
from nardi.rules.sides import Side
from nardi.store.database import Database
from nardi.store.errors import RevisionConflict, StoreError

MOST_WATCHERS = 32
"""For each side."""
MOST_SPECTATORS = 500
RETRY_SECONDS = 2.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ServerContext:
    """What the rooms of one process share."""

    database: Database
    scribe: GroupCommitter
    pool: EnginePool
    time: SiteTime
    process: str = field(default_factory=new_id)
    unreported: dict[str, Counter[Place]] = field(default_factory=dict)
    """The tables whose sockets have changed since the other processes were told."""

    def read(self, match_id: str, table: Table | None, known: Company) -> tuple[Table, Company]:
        with self.database.reading() as connection:
            table = keeping.read(connection, match_id, table)
            return table, company.read(connection, table, self.process, known)


class Room:
    """Holds nothing that the database could not give back."""

    def __init__(self, house: ServerContext, table: Table, present: Company) -> None:
        self.table = table
        self.company = present
        self.sockets = Counter[Place]()
        self.failure: NardiError | None = None
        """Why the computer could not act. It keeps trying while anyone watches."""
        self._house = house
        self._lock = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()
        self._computer: asyncio.Task[None] | None = None
        self._reader: asyncio.Task[None] | None = None
        self._heard_revision = 0
        self._heard_other = False
        self._committing = False
        self._roll_wanted = False

    def chair(self, player: str | None) -> SeatActions:
        return SeatActions(self.table, player, roll_wanted=self._roll_wanted)

    def count(self, place: Place) -> int:
        return self.sockets[place] + self.company.elsewhere[place]

    @contextmanager
    def watch(self, player: str | None) -> Iterator[asyncio.Event]:
        """An event that is set at every change. Nothing queues, so a slow watcher holds nobody up."""
        sides = self.table.sides_of(player)
        place: Place = sides[0].value if sides else "spectators"
        most = MOST_WATCHERS if sides else MOST_SPECTATORS
        if self.sockets[place] >= most:
            raise Refused(ErrorCode.TOO_FAST, f"at most {most} tabs can be open in that place")
        changed = asyncio.Event()
        self._count(place, 1)
        self._watchers.add(changed)
        self._wake_computer()
        try:
            with self._house.database.notices.listening(f"match:{self.table.id}", lambda it: self.hear(it)):
                yield changed
        finally:
            self._watchers.remove(changed)
            self._count(place, -1)

    def hear(self, revision: str = "") -> None:
        """Word that the match has reached this revision, or (with none) that anything may have changed."""
        self._heard_revision = max(self._heard_revision, int(revision or 0))
        self._heard_other |= not revision
        # Word of a room's own move comes just before the move does.
        if not self._committing:
            self._follow_if_behind()

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def act(
        self,
        player: str | None,
        sequence: int,
        choose: Callable[[SeatActions], events.Event],
        value: str | None = None,
    ) -> None:
        """Commit the action that answers this sequence number, and only then tell the watchers."""

        def make() -> Move | None:
            self.table.expect(sequence)
            chair = self.chair(player)
            return chair.move(choose(chair), self._house.time.now(), value)

        if sequence != self.table.sequence:
            await self.catch_up()
        await self._change(make)

    async def expire(self) -> None:
        await self._change(lambda: self.table.expiry(self._house.time.now()))

    async def play_for(self, player: str | None, sequence: int, side: Side | None) -> None:
        await self.catch_up()
        chair, pool = self.chair(player), self._house.pool
        chair.table.expect(sequence)
        chair.require("play_for_me", side)
        pool.refuse_while_compiling()
        state = chair.table.state
        plays = await pool.for_game(lambda engine: engine.best_plays(state.situation(), state.dice))
        await self.note_aid(player)
        await self.act(player, sequence, lambda now: now.play(plays[0].play.steps if plays else (), side))

    async def note_aid(self, player: str | None) -> None:
        await self._house.database.write(lambda connection: aid.note(connection, self.table.id, player))

    async def _change(self, make: Callable[[], Move | None]) -> None:
        async with self._lock:
            while move := make():
                self._committing = True
                try:
                    self._move_to(await self._house.scribe.commit(move))
                    return
                except RevisionConflict:
                    await self._catch_up()
                finally:
                    self._committing = False
                    self._follow_if_behind()

    def _follow_if_behind(self) -> None:
        if self._is_behind() and (self._reader is None or self._reader.done()):
            self._reader = asyncio.create_task(self._follow())

    def _is_behind(self) -> bool:
        return self._heard_other or self._heard_revision > self.table.revision

    async def _follow(self) -> None:
        # What cannot be read now is found by the keeper's next look.
        with suppress(NardiError):
            async with self._lock:
                while self._is_behind():
                    self._heard_revision, self._heard_other = 0, False
                    await self._catch_up()

    async def _catch_up(self) -> None:
        table, present = await asyncio.to_thread(self._house.read, self.table.id, self.table, self.company)
        if present is not self.company:
            self.company = present
            self._tell()
        self._move_to(table)

    def _move_to(self, table: Table) -> None:
        if table is not self.table:
            self.table, self._roll_wanted, self.failure = table, False, None
            self._tell()
            self._wake_computer()

    def _count(self, place: Place, change: int) -> None:
        self.sockets[place] += change
        if self._house.database.is_shared and (self.table.terms.online or self.table.terms.listed):
            self._house.unreported[self.table.id] = self.sockets.copy()
        self._tell()

    def _tell(self) -> None:
        for changed in self._watchers:
            changed.set()

    def _wake_computer(self) -> None:
        if self.table.computer_level and (self._computer is None or self._computer.done()):
            self._computer = asyncio.create_task(self._play_computer())

    async def _play_computer(self) -> None:
        while self._watchers and (level := self.table.computer_level) and not self._roll_wanted:
            table = self.table
            try:
                await self._decide(table, level)
            except Exception as error:
                # A take-back or a resignation may come while it thinks; then it thinks again.
                if table is self.table:
                    self._fail(error)
                    await asyncio.sleep(RETRY_SECONDS)

    async def _decide(self, table: Table, level: str) -> None:
        state = table.state
        action = await self._house.pool.for_game(lambda engine: engine.choose_action(state, level))
        if action is not None:
            await self.act(None, table.sequence, lambda _: action)
        elif table is self.table:
            self._roll_wanted, self.failure = True, None
            self._tell()

    def _fail(self, error: Exception) -> None:
        if self.failure is None:
            log.error("The computer cannot act in match %s: %s", self.table.id, error)
            code = ErrorCode.STORE_FAILED if isinstance(error, StoreError) else ErrorCode.ENGINE_FAILED
            self.failure = Refused(code)
            self._tell()


class Rooms:
    """One room for each match in use. A room is forgotten when nobody holds it."""

    def __init__(self, database: Database, pool: EnginePool) -> None:
        self.house = ServerContext(database, GroupCommitter(database), pool, SiteTime(database))
        self.open: WeakValueDictionary[str, Room] = WeakValueDictionary()

    async def enter(self, match_id: str, player: str | None) -> Room:
        """The up-to-date room of a match that this player may see."""
        room = await self.room(match_id)
        admit(room.table, player)
        return room

    async def room(self, match_id: str) -> Room:
        room = self.open.get(match_id)
        if room is None:
            fresh = Room(self.house, *await asyncio.to_thread(self.house.read, match_id, None, Company()))
            room = self.open.setdefault(match_id, fresh)
            if room is fresh:
                return room
        await room.catch_up()
        return room
