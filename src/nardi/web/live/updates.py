"""Encodes a table's updates. What all its watchers share is built and encoded once, and then spliced."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from pydantic import TypeAdapter

from nardi.arena.matches.game_log import LogEntry
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.seat_actions import SeatActions
from nardi.rules.sides import Side
from nardi.web.live import views
from nardi.web.live.schemas import EventPart, SeatPart, SetupPart, SharedPart, SocketPart, StatePart

T = TypeVar("T")


def _fields_encoder(part: type[T]) -> Callable[[T], bytes]:
    """Return a function that gives a part's JSON without its braces, to be joined into a larger object."""
    to_json = TypeAdapter(part).serializer.to_json
    return lambda value: to_json(value)[1:-1]


_encode_state = _fields_encoder(StatePart)
_encode_event = _fields_encoder(EventPart)
_encode_setup = _fields_encoder(SetupPart)
_encode_shared = _fields_encoder(SharedPart)
_encode_seat = _fields_encoder(SeatPart)
_encode_socket = _fields_encoder(SocketPart)


class UpdateEncoder:
    """Makes the JSON of each `TableUpdate` for one match. It keeps the parts of the latest revision only."""

    def __init__(self) -> None:
        self._match: LiveMatch | None = None
        self._roll_wanted = False
        self._setup = self._state = self._shared = b""
        self._entries: dict[int, bytes] = {}
        self._seats: dict[tuple[Side, ...], bytes] = {}

    async def encode(self, seat: SeatActions, after: int, own: SocketPart) -> str:
        """Return the update for a socket that has been sent the entries up to sequence number `after`."""
        self._follow(seat)
        match, sides = seat.match, tuple(seat.sides)
        unseen = match.log.entries[max(after - match.log.entries[0].sequence + 1, 0) :]
        entries = b",".join([self._entry(entry, match) for entry in unseen])
        # Taken now, because another socket may move this encoder on while a thread works.
        shared, seats = (self._state, self._setup, self._shared), self._seats
        if (mine := seats.get(sides)) is None:
            # The graph of three dice would hold up other tables.
            slow = len(match.state.dice) > 2 and match.state.to_act in sides
            part = await asyncio.to_thread(views.seat_part, seat) if slow else views.seat_part(seat)
            mine = seats[sides] = _encode_seat(part)
        return (
            b'{"entries":[%b],"view":{%b,%b,%b,%b},%b}' % (entries, *shared, mine, _encode_socket(own))
        ).decode()

    def _follow(self, seat: SeatActions) -> None:
        match, known = seat.match, self._match
        if match is known and seat.roll_wanted == self._roll_wanted:
            return
        if known is None or known.seats is not match.seats:
            self._setup = _encode_setup(views.setup_part(match))
        self._match, self._roll_wanted = match, seat.roll_wanted
        self._state = _encode_state(views.state_part(match.log.latest))
        self._shared = _encode_shared(views.shared_part(seat))
        self._entries, self._seats = {}, {}

    def _entry(self, entry: LogEntry, match: LiveMatch) -> bytes:
        if (encoded := self._entries.get(entry.sequence)) is None:
            state = self._state if entry is match.log.latest else _encode_state(views.state_part(entry))
            encoded = self._entries[entry.sequence] = b"{%b,%b}" % (
                state,
                _encode_event(views.event_part(entry)),
            )
        return encoded
