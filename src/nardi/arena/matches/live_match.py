"""A match at one instant, and the updates that lead on from it. Nothing here touches the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from nardi.arena.errors import ErrorCode, Refused
from nardi.arena.matches import dice, fair_play
from nardi.arena.matches.clock import Clock, awaited_side
from nardi.arena.matches.game_log import GameLog, StoredEvent
from nardi.arena.matches.seats import Seat, sides_of
from nardi.arena.matches.terms import Terms
from nardi.rules import events, referee
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState, Phase, apply

# Events whose commit does more than append them: it pays, rates, draws a seed or notes help.
_SETTLING_EVENTS = (events.GameStarted, events.GameEnded, events.MatchEnded, events.TakenBack)


@dataclass(frozen=True)
class LiveState:
    """What the site keeps of a match besides its events, in the `live` column."""

    clock: Clock | None = None
    ready: Side | None = None
    """The side that has asked for the next game."""
    timed_out: Side | None = None
    rematch_offered_by: Side | None = None
    rematch: str | None = None
    rating_changes: BySide[float] | None = None
    rematch_declined_by: Side | None = None

    def record(self) -> dict[str, Any]:
        changes = self.rating_changes
        return vars(self) | {
            "clock": self.clock and self.clock.record(),
            "rating_changes": changes and [changes.white, changes.black],
        }

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> "LiveState":
        def side(name: str | None) -> Side | None:
            return Side(name) if name else None

        return cls(
            record["clock"] and Clock.read(record["clock"]),
            side(record["ready"]),
            side(record["timed_out"]),
            side(record["rematch_offered_by"]),
            record["rematch"],
            record["rating_changes"] and BySide(*record["rating_changes"]),
            side(record.get("rematch_declined_by")),
        )


@dataclass(frozen=True)
class LiveMatch:
    """One revision of a match on the site. It is immutable: a change is a `MatchUpdate`."""

    id: str
    seats: BySide[Seat]
    terms: Terms
    log: GameLog
    """The present game's log."""
    live: LiveState
    revision: int
    secret_seed: bytes = field(repr=False)
    replaced_seeds: Sequence[tuple[bytes, int]] = field(default=(), repr=False)
    """The seeds that restores replaced, each with its last roll. They are loaded only for proofs."""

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
        """The seed in hex, once its game is over."""
        return self.secret_seed.hex() if self.state.phase in (Phase.GAME_OVER, Phase.MATCH_OVER) else None

    @property
    def players(self) -> list[str]:
        return [player for side in Side if (player := self.seats[side].player)]

    @property
    def help_allowed(self) -> bool:
        return fair_play.help_allowed(self.terms, finished=self.state.outcome is not None)

    @cached_property
    def waiting(self) -> list[Side]:
        """The sides whose turn it is at an online table."""
        if self.state.phase is Phase.GAME_OVER:
            return [side for side in Side if side is not self.live.ready]
        side = awaited_side(self.state)
        return [side] if side else []

    @property
    def deadline(self) -> int | None:
        return self.live.clock.deadline if self.live.clock and not self.state.outcome else None

    @property
    def left(self) -> Side | None:
        """The side that ended the match by leaving or by running out of time."""
        entries = self.log.entries if self.state.outcome else ()
        return next((entry.event.side for entry in entries if isinstance(entry.event, events.Left)), None)

    def sides_of(self, player: str | None) -> list[Side]:
        return sides_of(self.seats, player)

    def player_on(self, side: Side) -> str:
        """Return the id of the person on a side, or an empty one for the computer."""
        return self.seats[side].player or ""

    def require_visible_to(self, player: str | None) -> None:
        """Raise `not_found` unless the player may see this match. A private one is only its players'."""
        if not (self.terms.listed or self.sides_of(player)):
            raise Refused(ErrorCode.NOT_FOUND)

    def require_help_allowed(self) -> None:
        if not self.help_allowed:
            raise Refused(ErrorCode.NO_HELP)

    def require_sequence(self, sequence: int) -> None:
        """Raise `stale` unless the latest event has this number."""
        if sequence != self.sequence:
            raise Refused(ErrorCode.STALE)

    def roll(self, value: str) -> events.Event:
        """Return the next roll, given a device's random value."""
        if self.terms.own_dice:
            raise Refused(ErrorCode.INVALID, "this match is played with your own dice: send them")
        state = self.state
        opening = state.phase is Phase.OPENING
        count = 2 if opening else state.rules.game.dice
        thrown = dice.throw(self.secret_seed, self.id, state.game_number, self.log.chain.adding(value), count)
        return events.OpeningRolled(*thrown) if opening else events.Rolled(state.to_act or Side.WHITE, thrown)

    def leaving(self, side: Side) -> events.Left:
        """Return the event of a side's leaving. In a tournament it loses even before play has begun."""
        return events.Left(side, binding=self.terms.tournament is not None)

    def with_action(self, action: events.Event, now: int = 0, dice_value: str | None = None) -> "MatchUpdate":
        """Return the update that makes an action, with its results. Raises `IllegalAction`.

        A side that leaves accepts a resignation that waits for its answer, and then leaves whatever remains.
        """
        happened = self._default_acceptance(action.side) if isinstance(action, events.Left) else []
        state = reduce(apply, happened, self.state)
        if not (happened and state.outcome):
            happened += referee.judge(state, action)
        return self._with_events(happened, now, dice_value)

    def with_live_state(self, **changes: Any) -> "MatchUpdate":
        """Return an update that adds no event."""
        after = replace(self, live=replace(self.live, **changes), revision=self.revision + 1)
        return MatchUpdate(self, after, ())

    def cancelled(self) -> "MatchUpdate":
        """Return the update that ends the match with no result, as only a tournament's director can."""
        return self._with_events([events.MatchEnded(None, "void")], 0, None)

    def timed_out(self, now: int) -> "MatchUpdate | None":
        """Return the update that the server makes once the deadline has passed, or None before then."""
        if self.live.clock is None or self.deadline is None or now < self.deadline:
            return None
        if late := self.live.clock.running:
            if accepted := self._default_acceptance(late):
                return self._with_events(accepted, now, None)
            return self.with_action(self.leaving(late), now).with_live_state(timed_out=late)
        if self.state.length is None:
            return self.with_action(events.Stopped(self.waiting[0]), now)
        return self.with_action(events.GameStarted(crawford=False), now)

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

    def _with_events(
        self, happened: Sequence[events.Event], now: int, dice_value: str | None
    ) -> "MatchUpdate":
        action = happened[0]
        added = [
            StoredEvent(sequence, event, dice_value if event is action else None)
            for sequence, event in enumerate(happened, self.sequence + 1)
        ]
        log = reduce(GameLog.after, added, self.log)
        clock = self.live.clock
        if clock and self.terms.clock:
            actor = action.side if isinstance(action, events.Action) else awaited_side(self.state)
            actor = None if isinstance(action, events.Left) else actor
            clock = clock.after(self.terms.clock, log.latest.state, actor, now)
        seed = dice.new_seed() if isinstance(action, events.GameStarted) else self.secret_seed
        after = LiveMatch(self.id, self.seats, self.terms, log, LiveState(clock), self.revision + 1, seed)
        return MatchUpdate(self, after, added)


class MatchUpdate(NamedTuple):
    """The step from one revision of a match to the next, not yet committed."""

    before: LiveMatch
    after: LiveMatch
    added: Sequence[StoredEvent]

    @property
    def is_simple(self) -> bool:
        """Whether committing it touches nothing but its own match's row and events."""
        settles = any(isinstance(stored.event, _SETTLING_EVENTS) for stored in self.added)
        return not (settles or self.asks_for_next_game)

    @property
    def asks_for_next_game(self) -> Side | None:
        """The side that asks for the next game at an online table, whether first or second."""
        first = self.before.live.ready
        if first is None:
            return self.after.live.ready
        return first.other if self.has(events.GameStarted) else None

    def has(self, kind: type[events.Event]) -> bool:
        return any(isinstance(stored.event, kind) for stored in self.added)

    def with_live_state(self, **changes: Any) -> "MatchUpdate":
        return self._replace(after=replace(self.after, live=replace(self.after.live, **changes)))

    def topics(self) -> list[str]:
        """Return the notices to send once it is committed."""
        match = self.after
        topics = [f"match:{match.id}/{match.revision}"]
        if match.terms.online and match.waiting != self.before.waiting:
            topics += [f"player:{player}/{match.id}" for player in match.players]
        return topics
