"""A match at one instant, and the moves that lead on from it. Nothing here touches the database."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import dice
from nardi.arena.matches.clock import Clock, awaited
from nardi.arena.matches.game_log import GameLog
from nardi.arena.matches.repository import Change, Seat, Stored
from nardi.arena.matches.terms import Terms
from nardi.rules import events, referee
from nardi.rules.position import Position
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState, Phase, apply

# Until then a game is in positions that many tables and every book share.
_OPENING_EVENTS = 10
_BOUNDARIES = (events.GameStarted, events.GameEnded, events.MatchEnded, events.TakenBack)


@dataclass(frozen=True)
class Live:
    """What a table keeps besides its events."""

    clock: Clock | None = None
    ready: Side | None = None
    """The side that has asked for the next game."""
    timed_out: Side | None = None
    rematch_offered_by: Side | None = None
    rematch: str | None = None
    rating_changes: BySide[float] | None = None

    def record(self) -> dict[str, Any]:
        clock, changes = self.clock, self.rating_changes
        return vars(self) | {
            "clock": clock
            and [
                clock.reserve.white,
                clock.reserve.black,
                clock.running,
                clock.free_until,
                sorted(clock.arrived),
            ],
            "rating_changes": changes and [changes.white, changes.black],
        }

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> "Live":
        def side(name: str | None) -> Side | None:
            return Side(name) if name else None

        clock = None
        if record["clock"]:
            white, black, running, free_until, arrived = record["clock"]
            clock = Clock(BySide(white, black), side(running), free_until, frozenset(map(Side, arrived)))
        return cls(
            clock,
            side(record["ready"]),
            side(record["timed_out"]),
            side(record["rematch_offered_by"]),
            record["rematch"],
            record["rating_changes"] and BySide(*record["rating_changes"]),
        )


@dataclass(frozen=True)
class Table:
    id: str
    seats: BySide[Seat]
    terms: Terms
    log: GameLog
    """The present game's."""
    live: Live
    revision: int
    secret_seed: bytes = field(repr=False)
    replaced_seeds: Sequence[tuple[bytes, int]] = field(default=(), repr=False)
    """Read only for proofs."""

    @property
    def sequence(self) -> int:
        return self.log.latest.sequence

    @cached_property
    def state(self) -> MatchState:
        return self.log.latest.state

    @property
    def computer_level(self) -> str | None:
        """The level of the computer that the match waits for, if it waits for one."""
        return self.state.to_act and self.seats[self.state.to_act].level

    @property
    def commitment(self) -> str:
        return dice.commitment(self.secret_seed)

    @property
    def revealed_seed(self) -> str | None:
        return self.secret_seed.hex() if self.state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER) else None

    @property
    def players(self) -> list[str]:
        return [player for side in Side if (player := self.seats[side].player)]

    @cached_property
    def waiting(self) -> list[Side]:
        """The sides whose turn it is at an online table."""
        if self.state.phase is Phase.GAME_OVER:
            return [side for side in Side if side is not self.live.ready]
        side = awaited(self.state)
        return [side] if side else []

    @property
    def deadline(self) -> int | None:
        return self.live.clock.deadline if self.live.clock and not self.state.outcome else None

    @property
    def left(self) -> Side | None:
        """The side that ended the match by leaving or by running out of time."""
        moments = self.log.moments if self.state.outcome else ()
        return next((moment.event.side for moment in moments if isinstance(moment.event, events.Left)), None)

    def sides_of(self, player: str | None) -> list[Side]:
        return sides_of(self.seats, player)

    def expect(self, sequence: int) -> None:
        if sequence != self.sequence:
            raise Refused(ErrorCode.STALE)

    def roll(self, value: str) -> events.Event:
        """The next roll, given a device's random value."""
        state = self.state
        opening = state.phase is Phase.OPENING
        count = 2 if opening else state.rules.game.dice
        thrown = dice.throw(self.secret_seed, self.id, state.game_number, self.log.chain.adding(value), count)
        return events.OpeningRolled(*thrown) if opening else events.Rolled(state.to_act or Side.WHITE, thrown)

    def move(self, action: events.Event, now: int = 0, dice_value: str | None = None) -> "Move":
        """Return the move that makes an action, with its results. Raises `IllegalAction`.

        A side that leaves accepts a resignation that waits for its answer, and then leaves whatever remains.
        """
        happened = self._default_acceptance(action.side) if isinstance(action, events.Left) else []
        state = reduce(apply, happened, self.state)
        if not (happened and state.outcome):
            happened += referee.judge(state, action)
        return self._adding(happened, now, dice_value)

    def called_off(self) -> "Move":
        """Ends the match with no result, as only a tournament's director can."""
        return self._adding([events.MatchEnded(None, "void")], 0, None)

    def amended(self, **changes: Any) -> "Move":
        """A change that is no event of the match."""
        return Move(self, replace(self, live=replace(self.live, **changes), revision=self.revision + 1), ())

    def expiry(self, now: int) -> "Move | None":
        """Return the move that the server makes once the deadline has passed, or None before then."""
        if self.live.clock is None or self.deadline is None or now < self.deadline:
            return None
        if late := self.live.clock.running:
            if accepted := self._default_acceptance(late):
                return self._adding(accepted, now, None)
            return self.move(self.leaving(late), now).noting(timed_out=late)
        if self.state.length is None:
            return self.move(events.Stopped(self.waiting[0]), now)
        return self.move(events.GameStarted(crawford=False), now)

    def leaving(self, side: Side) -> events.Left:
        return events.Left(side, binding=self.terms.tournament is not None)

    def columns(self) -> dict[str, Any]:
        state = self.state
        guarded = not (self.terms.friendly or state.result or state.outcome)
        guarded = guarded and len(self.log.moments) > _OPENING_EVENTS
        return {
            "live": self.live.record(),
            "progress": {
                "score": [state.score.white, state.score.black],
                "game": state.game_number,
                "to_act": state.to_act,
                "waiting": self.waiting,
                "outcome": state.outcome and events.to_record(state.outcome),
            },
            "finished": state.outcome is not None,
            "deadline_ms": self.deadline,
            "guarded_position": fingerprint(state.position()) if guarded else None,
        }

    def _default_acceptance(self, side: Side) -> list[events.Event]:
        """Return the events of accepting a resignation that this side leaves unanswered, if there is one."""
        state = self.state
        if state.phase is not Phase.RESIGNING or state.to_act is not side:
            return []
        accepted = referee.judge(state, events.ResignationAccepted(side))
        # A finished game makes a match binding. Otherwise a player could resign one point to an opponent
        # who never came, and so turn a void match into a rated win on time.
        goes_on = state.length is not None and not isinstance(accepted[-1], events.MatchEnded)
        return [] if goes_on and len(state.have_moved) < 2 else accepted

    def _adding(self, happened: Sequence[events.Event], now: int, dice_value: str | None) -> "Move":
        action = happened[0]
        added = [
            Stored(sequence, event, dice_value if event is action else None)
            for sequence, event in enumerate(happened, self.sequence + 1)
        ]
        log = reduce(GameLog.after, added, self.log)
        clock = self.live.clock
        if clock and self.terms.clock:
            actor = action.side if isinstance(action, events.Action) else awaited(self.state)
            actor = None if isinstance(action, events.Left) else actor
            clock = clock.after(self.terms.clock, log.latest.state, actor, now)
        seed = dice.new_seed() if isinstance(action, events.GameStarted) else self.secret_seed
        after = Table(self.id, self.seats, self.terms, log, Live(clock), self.revision + 1, seed)
        return Move(self, after, added)


class Move(NamedTuple):
    """One revision of a table, not yet committed."""

    before: Table
    after: Table
    added: Sequence[Stored]

    @property
    def is_plain(self) -> bool:
        """Whether it touches nothing but its own match's row and events."""
        return not (
            self.asks_for_next_game or any(isinstance(each.event, _BOUNDARIES) for each in self.added)
        )

    @property
    def asks_for_next_game(self) -> Side | None:
        """The side that asks for the next game at an online table, whether first or second."""
        first = self.before.live.ready
        if first is None:
            return self.after.live.ready
        return first.other if self.has(events.GameStarted) else None

    def has(self, kind: type[events.Event]) -> bool:
        return any(isinstance(stored.event, kind) for stored in self.added)

    def noting(self, **changes: Any) -> "Move":
        return self._replace(after=replace(self.after, live=replace(self.after.live, **changes)))

    def change(self) -> Change:
        return Change(self.after.id, self.after.revision, self.added, self.after.columns())

    def topics(self) -> list[str]:
        table = self.after
        topics = [f"match:{table.id}/{table.revision}"]
        if table.terms.online and table.waiting != self.before.waiting:
            topics += [f"player:{player}/{table.id}" for player in table.players]
        return topics


def sides_of(seats: BySide[Seat], player: str | None) -> list[Side]:
    seated = (Side.WHITE, seats.white), (Side.BLACK, seats.black)
    return [side for side, seat in seated if player and seat.player == player]


def fingerprint(position: Position) -> int:
    """The same from either side of the board."""
    sides = sorted((bytes(position.mover), bytes(position.opponent)))
    digest = hashlib.blake2b(b"".join(sides) + position.rules.game.layout.encode(), digest_size=7)
    return int.from_bytes(digest.digest())
