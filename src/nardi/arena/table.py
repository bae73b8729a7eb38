"""A stored match at one instant, and the blocking steps that read it and move it on."""

import re
import secrets
from collections import deque
from dataclasses import dataclass, field, replace
from functools import reduce

from nardi.arena import dice
from nardi.arena.errors import Refused, Trouble
from nardi.arena.game_log import GameLog, games
from nardi.rules import events, referee
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState, Phase, begin
from nardi.store.matches import MatchStore, Seat, Stored

_MATCH_ID = re.compile(r"[0-9a-f]{16}")


@dataclass(frozen=True)
class Table:
    id: str
    seats: BySide[Seat]
    log: GameLog
    """The present game's."""
    _seed: bytes = field(repr=False)

    @property
    def sequence(self) -> int:
        return self.log.latest.sequence

    @property
    def state(self) -> MatchState:
        return self.log.latest.state

    @property
    def computer_level(self) -> str | None:
        """The level of the computer that the match waits for, if it waits for one."""
        return self.state.to_act and self.seats[self.state.to_act].level

    @property
    def commitment(self) -> str:
        return dice.commitment(self._seed)

    @property
    def revealed_seed(self) -> str | None:
        return self._seed.hex() if self.state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER) else None

    def sides_of(self, player: str | None) -> list[Side]:
        return sides_of(self.seats, player)

    def expect(self, sequence: int) -> None:
        if sequence != self.sequence:
            raise Refused(Trouble.STALE)

    def roll(self, value: str) -> events.Event:
        """The next roll, given a device's random value."""
        state = self.state
        opening = state.phase is Phase.OPENING
        count = 2 if opening else state.rules.game.dice
        thrown = dice.throw(self._seed, self.id, state.game_number, self.log.chain.adding(value), count)
        return events.OpeningRolled(*thrown) if opening else events.Rolled(state.to_act or Side.WHITE, thrown)


def sides_of(seats: BySide[Seat], player: str | None) -> list[Side]:
    return [side for side in Side if player and seats[side].player == player]


class Tables:
    """Tables as the store has them. Every call blocks."""

    def __init__(self, store: MatchStore) -> None:
        self._store = store

    def create(self, start: events.MatchStarted, seats: BySide[Seat]) -> str:
        match_id = secrets.token_hex(8)
        self._store.create(match_id, seats, Stored(1, start), begin(start), dice.new_seed())
        return match_id

    def seats(self, match_id: str, player: str | None) -> BySide[Seat]:
        """To anyone but its players, a match does not exist."""
        seats = self._store.seats(match_id) if _MATCH_ID.fullmatch(match_id) else None
        if seats is None or not sides_of(seats, player):
            raise Refused(Trouble.NOT_FOUND)
        return seats

    def load(self, match_id: str, seats: BySide[Seat]) -> Table:
        [log] = deque(games(self._store.events(match_id)), maxlen=1)
        return self._table(match_id, seats, log)

    def each_game(self, match_id: str, player: str | None) -> list[Table]:
        """The table at the end of each game, and last the table as it stands."""
        seats = self.seats(match_id, player)
        return [self._table(match_id, seats, log) for log in games(self._store.events(match_id))]

    def proofs(self, match_id: str, player: str | None) -> list[dice.Proof]:
        return [
            dice.Proof(
                match_id,
                table.state.game_number,
                table.commitment,
                tuple(dice.Roll(m.dice_value, m.dice) for m in table.log.moments if m.dice_value),
                table.revealed_seed,
            )
            for table in self.each_game(match_id, player)
            if table.revealed_seed
        ]

    def caught_up(self, table: Table) -> Table:
        """The table with whatever another process has appended."""
        missed = self._store.events(table.id, after=table.sequence)
        if not missed:
            return table
        return self._table(table.id, table.seats, reduce(GameLog.after, missed, table.log))

    def append(self, table: Table, action: events.Event, dice_value: str | None = None) -> Table:
        """Judge an action and commit it with its results. Raises `IllegalAction` or `Overtaken`."""
        added = [
            Stored(sequence, event, dice_value if event is action else None)
            for sequence, event in enumerate(referee.judge(table.state, action), table.sequence + 1)
        ]
        log = reduce(GameLog.after, added, table.log)
        seed = dice.new_seed() if isinstance(action, events.GameStarted) else None
        self._store.append(table.id, added, log.latest.state, seed)
        return replace(table, log=log, _seed=seed or table._seed)

    def _table(self, match_id: str, seats: BySide[Seat], log: GameLog) -> Table:
        return Table(match_id, seats, log, self._store.seed(match_id, log.latest.state.game_number))
