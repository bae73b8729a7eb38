"""Defines a match as a file holds it: its events, its players, and what was found on reading it."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from nardi.language import translate
from nardi.rules import events
from nardi.rules.errors import Reason, of_type
from nardi.rules.match import Match
from nardi.rules.ruleset import RuleSet
from nardi.rules.sides import BySide, Side
from nardi.rules.state import MatchState, Phase, apply, begin

TAGS = ("site", "event", "round", "date")
UNNAMED = BySide("White", "Black")
CUBE_ACTIONS = (events.Raised, events.Taken, events.Passed, events.Beavered)

RulesOrigin: TypeAlias = Literal["named", "chosen", "standard", "assumed"]
"""Where a record's rules come from.

- `named`: the file or the match states the game and every option.
- `chosen`: the caller stated them, for a file that does not.
- `standard`: the file states its game but no house rules, so that game's defaults are used.
- `assumed`: nothing states even the game, so it is the one in which the plays are legal.
"""
NoteCode: TypeAlias = Literal[
    "cut_short",
    "unfinished",
    "points_differ",
    "score_differs",
    "result_differs",
    "cube_differs",
    "play_unknown",
    "after_the_end",
    "own_rules",
]


@dataclass(frozen=True)
class IllegalPlay:
    """A play or a raise that the rules forbid, kept as it was made. `index` is its place among the events."""

    game: int
    move: int
    side: Side
    reason: Reason
    index: int


class Note(NamedTuple):
    """Something odd about a file that did not stop it being read."""

    code: NoteCode
    game: int
    move: int = 0
    line: int = 0

    def text(self, language: str = "en") -> str:
        """Return the note as a sentence in a language."""
        return translate(language, f"file.{self.code}", game=self.game, move=self.move, line=self.line)


@dataclass(frozen=True, slots=True)
class RecordedEvent:
    """An event, its place in the record, and the state before it.

    `move` numbers the rows of a score sheet, on which White has the left column and Black the right.
    """

    index: int
    move: int
    event: events.Event
    before: MatchState


class RecordedGame(NamedTuple):
    """One game of a record. Its history leaves out take-backs and the events that they undid."""

    number: int
    start: MatchState
    history: tuple[RecordedEvent, ...]
    end: MatchState

    def is_unplayed(self, roll: RecordedEvent) -> bool:
        """Return whether the game or the record ended with this roll still to be played."""
        later = (each for each in reversed(self.history) if each.index > roll.index)
        return not any(isinstance(each.event, events.Played) for each in later) and bool(
            apply(roll.before, roll.event).dice
        )


@dataclass(frozen=True)
class Record:
    """A match of any game, finished or not.

    `proofs` holds each finished game's dice proof as plain data. `tags` may say its `site`, `event`, `round`
    and `date` (as 2025-12-31). The other fields describe the file that it was read from.
    """

    events: tuple[events.Event, ...]
    names: BySide[str] = UNNAMED
    proofs: tuple[Mapping[str, Any], ...] = ()
    tags: Mapping[str, str] = field(default_factory=dict)
    illegal_plays: tuple[IllegalPlay, ...] = field(default=(), compare=False)
    notes: tuple[Note, ...] = field(default=(), compare=False)
    rules_origin: RulesOrigin = field(default="named", compare=False)

    @classmethod
    def of(cls, match: Match, white: str = UNNAMED.white, black: str = UNNAMED.black) -> "Record":
        """Return a record of a match, with its players' names."""
        of_type("the match", match, Match)
        for name in (white, black):
            of_type("a name", name, str)
        return cls(tuple(match.history), BySide(white, black))

    def __repr__(self) -> str:
        points = self.points
        return f"<Record {self.names.white} {points.white}-{points.black} {self.names.black}>"

    def match(self) -> Match:
        """Return the match as it stands at the end of the record, to look at or to play on."""
        return Match.from_records(map(events.to_record, self.events))

    @property
    def rules(self) -> RuleSet:
        return self.games[0].start.rules

    @property
    def rules_named(self) -> bool:
        """Return whether the file itself stated the game and every option."""
        return self.rules_origin == "named"

    @property
    def rules_assumed(self) -> bool:
        """Return whether neither the file nor the caller stated which game this is."""
        return self.rules_origin == "assumed"

    @property
    def rules_are_open(self) -> bool:
        """Return whether the house rules are only defaults, which a later choice of rules replaces."""
        return self.rules_origin in ("standard", "assumed")

    @property
    def length(self) -> int | None:
        """Return the match length, or None for money play."""
        return self.games[0].start.length

    @property
    def points(self) -> BySide[int]:
        """Return the last score, not capped at the length."""
        return self.games[-1].end.score

    @cached_property
    def games(self) -> tuple[RecordedGame, ...]:
        return tuple(self._games())

    @cached_property
    def fingerprint(self) -> str:
        """Return a hash that is the same for one match under any format, names, seats and house rules.

        It hashes the length, and each game's rolls with whose they were. Only the first plays count, since
        a format may write an illegal one in its own way.
        """
        rolls = [
            [(each.before.turn, sorted(each.before.dice)) for each in game.history if _is_played(each)]
            for game in self.games
        ]
        first = next((side for game in rolls for side, _ in game), None)
        facts = [[(side is first, dice) for side, dice in game] for game in rolls if game]
        # Two short matches can share their dice, but hardly their plays as well.
        opening = [
            apply(each.before, each.event).checkers[each.event.side]
            for each in self.games[0].history
            if isinstance(each.event, events.Played) and each.event.steps
        ][:4]
        text = json.dumps([self.rules.game.layout, self.length, facts, opening])
        return hashlib.sha256(text.encode()).hexdigest()

    def _games(self) -> Iterator[RecordedGame]:
        first = self.events[0]
        assert isinstance(first, events.MatchStarted)
        start = state = begin(first)
        history: list[RecordedEvent] = []
        for index, event in enumerate(self.events[1:], 1):
            before, state = state, apply(state, event)
            if isinstance(event, events.GameStarted):
                yield RecordedGame(start.game_number, start, tuple(history), before)
                start, history = state, []
            elif isinstance(event, events.TakenBack):
                while history and history.pop().before is not state:
                    pass
            else:
                history.append(RecordedEvent(index, _row(history, event, before, state), event, before))
        yield RecordedGame(start.game_number, start, tuple(history), state)


def _is_played(recorded: RecordedEvent) -> bool:
    """Return whether the event is a play with steps.

    Some formats cannot tell a roll that had no legal play from one that was never played.
    """
    return isinstance(recorded.event, events.Played) and bool(recorded.event.steps)


def _row(earlier: list[RecordedEvent], event: events.Event, before: MatchState, after: MatchState) -> int:
    """Return an event's row on a score sheet.

    A roll or a cube action fills a cell. A cell of White's, or a second one of Black's, begins a new row.
    """
    row = earlier[-1].move if earlier else 0
    if isinstance(event, events.OpeningRolled):
        return row + (after.phase is Phase.PLAY)
    if not isinstance(event, (events.Rolled, events.Played, *CUBE_ACTIONS)) or before.phase is Phase.PLAY:
        return row
    if isinstance(event, events.Taken) and before.answers_a_beaver:
        return row
    cells = (each.event for each in reversed(earlier))
    last = next((each for each in cells if isinstance(each, (events.Played, *CUBE_ACTIONS))), None)
    return row + (event.side is Side.WHITE or last is None or last.side is Side.BLACK)
