"""Encodes a table's updates. What all its watchers share is built and encoded once, and then spliced."""

import asyncio

from pydantic import BaseModel

from nardi.arena.matches.game_log import LogEntry
from nardi.arena.matches.live_match import LiveMatch
from nardi.arena.matches.seat_actions import SeatActions
from nardi.rules.sides import Side
from nardi.web.live import views
from nardi.web.live.schemas import SocketPart


def fields_of(model: BaseModel) -> str:
    """Return a model's JSON without its braces, to be joined with other fields into one object."""
    return model.model_dump_json()[1:-1]


class UpdateEncoder:
    """Makes the JSON of each `TableUpdate` for one match. It keeps the parts of the latest revision only."""

    def __init__(self) -> None:
        self._match: LiveMatch | None = None
        self._roll_wanted = False
        self._setup = self._state = self._shared = ""
        self._entries: dict[int, str] = {}
        self._seats: dict[tuple[Side, ...], str] = {}

    async def encode(self, seat: SeatActions, after: int, own: SocketPart) -> str:
        """Return the update for a socket that has been sent the entries up to sequence number `after`."""
        self._follow(seat)
        match, sides, seats = seat.match, tuple(seat.sides), self._seats
        unseen = match.log.entries[max(after - match.log.entries[0].sequence + 1, 0) :]
        entries = ",".join(map(self._entry, unseen))
        shared = f"{self._state},{self._setup},{self._shared}"
        if (mine := seats.get(sides)) is None:
            # On a thread, where the graph of three dice would hold up other tables.
            slow = len(match.state.dice) > 2 and match.state.to_act in sides
            mine = seats[sides] = await asyncio.to_thread(_seat, seat) if slow else _seat(seat)
        return f'{{"entries":[{entries}],"view":{{{shared},{mine}}},{fields_of(own)}}}'

    def _follow(self, seat: SeatActions) -> None:
        match, known = seat.match, self._match
        if match is known and seat.roll_wanted == self._roll_wanted:
            return
        if known is None or known.seats != match.seats:
            self._setup = fields_of(views.setup_part(match))
        self._match, self._roll_wanted = match, seat.roll_wanted
        self._state = fields_of(views.state_part(match.log.latest))
        self._shared = fields_of(views.shared_part(seat))
        self._entries, self._seats = {}, {}

    def _entry(self, entry: LogEntry) -> str:
        if (text := self._entries.get(entry.sequence)) is None:
            latest = self._match and entry is self._match.log.latest
            state = self._state if latest else fields_of(views.state_part(entry))
            text = self._entries[entry.sequence] = f"{{{state},{fields_of(views.event_part(entry))}}}"
        return text


def _seat(seat: SeatActions) -> str:
    return fields_of(views.seat_part(seat))
