"""One game's events, each with the state after it. A match is followed one game at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from nardi.arena.matches.dice import Chain
from nardi.arena.matches.repository import Stored
from nardi.rules import events
from nardi.rules.errors import InvalidInput
from nardi.rules.ruleset import Dice
from nardi.rules.sides import Side
from nardi.rules.state import MatchState, apply, begin


@dataclass(frozen=True)
class Moment:
    sequence: int
    event: events.Event
    state: MatchState = field(hash=False)
    dice: Dice = ()
    """Those rolled, played or given back."""
    dice_value: str | None = None
    returns_to: int | None = None
    """For a take-back, the sequence number of the last event that still stands."""


@dataclass(frozen=True)
class GameLog:
    moments: tuple[Moment, ...]
    standing: tuple[Moment, ...]
    """The moments without the take-backs and what they undid."""
    chain: Chain
    """Counts undone rolls too, so that no roll's number is used twice."""

    @property
    def latest(self) -> Moment:
        return self.moments[-1]

    def last_play(self, side: Side) -> Moment | None:
        for moment in reversed(self.standing):
            if isinstance(moment.event, events.Played) and moment.event.side is side:
                return moment
        return None

    def after(self, stored: Stored) -> "GameLog":
        """The log with one more event; a new log where the event starts a game."""
        sequence, event, value = stored
        before = self.latest.state
        state = apply(before, event)
        standing, returns_to = self.standing, None
        dice: Dice = ()
        match event:
            case events.GameStarted():
                return _opened(Moment(sequence, event, state))
            case events.OpeningRolled(white, black):
                dice = (white, black)
            case events.Rolled():
                dice = event.dice
            case events.Played():
                dice = before.dice
            case events.TakenBack(side) if undone := self.last_play(side):
                standing = tuple(moment for moment in standing if moment.sequence < undone.sequence)
                dice, returns_to = state.dice, standing[-1].sequence
        moment = Moment(sequence, event, state, dice, value, returns_to)
        chain = self.chain.adding(value) if value else self.chain
        return GameLog((*self.moments, moment), standing if returns_to else (*standing, moment), chain)


def games(history: Iterable[Stored]) -> Iterator[GameLog]:
    """The log of each game in a match's events."""
    remaining = iter(history)
    first = next(remaining, None)
    if first is None or not isinstance(first.event, events.MatchStarted):
        raise InvalidInput("this match's stored events do not begin with its start")
    log = _opened(Moment(first.sequence, first.event, begin(first.event)))
    for stored in remaining:
        if isinstance(stored.event, events.GameStarted):
            yield log
        log = log.after(stored)
    yield log


def _opened(moment: Moment) -> GameLog:
    return GameLog((moment,), (moment,), Chain())
