"""Pairings and their results. An entrant is known by its number in the tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

Bracket: TypeAlias = Literal["main", "consolation"]
How: TypeAlias = Literal["played", "left", "no_show", "withdrawn", "entered"]
Slot: TypeAlias = int | Literal["bye", "pending"]


class Result(NamedTuple):
    winner: int | None
    """None where both have withdrawn."""
    score: tuple[int, int] | None
    how: How

    @classmethod
    def read(cls, record: Sequence[Any]) -> "Result":
        winner, score, how = record
        return cls(winner, score and tuple(score), how)

    @property
    def was_played(self) -> bool:
        """Return False for a walkover. A match that was left before it began has no score, and is one."""
        return self.how in ("played", "entered") or self.score is not None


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
        return replace(self, stored=stored)
