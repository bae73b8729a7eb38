"""Pairings and their results. An entrant is known by its number in the tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

Bracket: TypeAlias = Literal["main", "consolation", "playoff"]
How: TypeAlias = Literal[
    "played", "left", "no_show", "withdrawn", "entered", "reported", "walkover", "unplayed"
]
Slot: TypeAlias = int | Literal["bye", "pending"]
Boards: TypeAlias = Sequence[Sequence[int]]
"""A Swiss round, as the entrants at each board. One alone has the bye, and a board may be empty."""


class Layout(NamedTuple):
    """What the pairings depend on besides the seeds and the results."""

    consolation: bool = False
    groups: int = 1
    rounds: Sequence[Boards] = ()
    """The Swiss rounds that have been drawn."""
    last_round: int | None = None


class Result(NamedTuple):
    winner: int | None
    """None where both have withdrawn, or a league has ended without the match."""
    score: tuple[int, int] | None
    how: How

    @classmethod
    def read(cls, record: Sequence[Any]) -> "Result":
        winner, score, how = record
        return cls(winner, score and tuple(score), how)

    @property
    def was_played(self) -> bool:
        """Return False for a walkover. A match that was left before it began has no score, and is one."""
        return self.how in ("played", "entered", "reported") or self.score is not None


class Attendance(NamedTuple):
    """What the places depend on besides the results."""

    withdrawn: frozenset[int] = frozenset()
    attended: frozenset[int] = frozenset()
    """The entrants who have come to one of their tables."""


NO_ATTENDANCE_RECORD = Attendance()
"""For ranking by results alone."""


class StoredPairing(NamedTuple):
    """What is stored of a pairing. It counts only while the pairing has the same two entrants."""

    first: int
    second: int
    match_id: str | None = None
    result: Result | None = None
    board: int | None = None
    """The real board that a knockout's match was given."""
    reporter: int | None = None
    """The entrant who reported the result."""
    ready: int | None = None
    """The entrant who has asked to play a league's fixture now."""

    @property
    def is_withdrawal(self) -> bool:
        """Return whether the result only follows from a withdrawal, and could be worked out again."""
        return self.result is not None and self.result.how == "withdrawn"

    @property
    def no_show(self) -> int | None:
        """The entrant who lost by not coming, if one did."""
        if self.result is None or self.result.how != "no_show":
            return None
        return self.second if self.result.winner == self.first else self.first


@dataclass(frozen=True)
class Pairing:
    bracket: Bracket
    round: int
    place: int
    first: Slot
    second: Slot
    final: bool = False
    stored: StoredPairing | None = None
    length: int = 1
    """The match length. A system leaves it for the tournament's plan to fill in."""
    group: int | None = None
    board: int | None = None
    """Its real board. A knockout leaves it for `progression` to give, when the match can begin."""

    @property
    def key(self) -> str:
        return f"{self.bracket}-{self.round}-{self.place}"

    @property
    def entrants(self) -> tuple[int, int] | None:
        """Both, once both are known."""
        first, second = self.first, self.second
        return (first, second) if isinstance(first, int) and isinstance(second, int) else None

    @property
    def result(self) -> Result | None:
        return self.stored and self.stored.result

    @property
    def winner(self) -> Slot:
        if "bye" in (self.first, self.second):
            return self.second if self.first == "bye" else self.first
        return (self.result.winner or "bye") if self.result else "pending"

    @property
    def loser(self) -> Slot:
        if "bye" in (self.first, self.second) or self.winner == "bye":
            return "bye"
        if self.winner == "pending":
            return "pending"
        return self.second if self.winner == self.first else self.first

    def with_stored(self, stored_pairings: Mapping[str, StoredPairing]) -> "Pairing":
        stored = stored_pairings.get(self.key)
        if stored is None or stored[:2] != self.entrants:
            return self
        return replace(self, stored=stored, board=stored.board or self.board)
