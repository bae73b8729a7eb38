"""One game's events, each with the state after it. The server holds a match one game at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nardi.arena.matches.dice import HashChain
from nardi.rules import events
from nardi.rules.errors import InvalidInput
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.state import MatchState, apply, begin


class StoredEvent(NamedTuple):
    sequence: int
    event: events.Event
    dice_value: str | None = None
    """The random value that a person's device gave for a roll."""


@dataclass(frozen=True)
class LogEntry:
    sequence: int
    event: events.Event
    state: MatchState = field(hash=False)
    dice: Dice = ()
    """The dice that were rolled, played or given back."""
    dice_value: str | None = None
    returns_to: int | None = None
    """For a take-back, the sequence number of the last event that still counts."""


@dataclass(frozen=True)
class GameLog:
    entries: tuple[LogEntry, ...]
    effective: tuple[LogEntry, ...]
    """The entries without the take-backs and what they undid."""
    chain: HashChain
    """Counts undone rolls too, so that no roll's number is used twice."""

    @property
    def latest(self) -> LogEntry:
        return self.entries[-1]

    def last_play(self, side: Side) -> LogEntry | None:
        for entry in reversed(self.effective):
            if isinstance(entry.event, events.Played) and entry.event.side is side:
                return entry
        return None

    def after(self, stored: StoredEvent) -> "GameLog":
        """Return the log with one more event, or a new log if the event starts a game."""
        sequence, event, value = stored
        before = self.latest.state
        state = apply(before, event)
        effective, returns_to = self.effective, None
        dice: Dice = ()
        match event:
            case events.GameStarted():
                return _new_log(LogEntry(sequence, event, state))
            case events.OpeningRolled(white, black):
                dice = (white, black)
            case events.Rolled():
                dice = event.dice
            case events.Played():
                dice = before.dice
            case events.TakenBack(side) if undone := self.last_play(side):
                effective = tuple(entry for entry in effective if entry.sequence < undone.sequence)
                dice, returns_to = state.dice, effective[-1].sequence
        entry = LogEntry(sequence, event, state, dice, value, returns_to)
        chain = self.chain.adding(value) if value else self.chain
        return GameLog((*self.entries, entry), effective if returns_to else (*effective, entry), chain)


def game_logs(history: Iterable[StoredEvent]) -> Iterator[GameLog]:
    """Yield the log of each game in a match's events."""
    remaining = iter(history)
    first = next(remaining, None)
    if first is None or not isinstance(first.event, events.MatchStarted):
        raise InvalidInput("this match's stored events do not begin with its start")
    log = _new_log(LogEntry(first.sequence, first.event, begin(first.event)))
    for stored in remaining:
        if isinstance(stored.event, events.GameStarted):
            yield log
        log = log.after(stored)
    yield log


def _new_log(first: LogEntry) -> GameLog:
    return GameLog((first,), (first,), HashChain())
