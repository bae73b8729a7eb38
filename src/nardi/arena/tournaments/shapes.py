"""What the systems and the rest agree on. An entrant is known by its number in the tournament."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

Bracket: TypeAlias = Literal["main", "consolation"]
How: TypeAlias = Literal["played", "left", "no_show", "withdrawn", "entered"]
Slot: TypeAlias = int | Literal["bye", "pending"]


class Result(NamedTuple):
    winner: int | None
    """None where both have withdrawn."""
    score: tuple[int, int] | None
    how: How


class Meeting(NamedTuple):
    """What is stored of a pairing. It counts only while the pairing has the same two entrants."""

    first: int
    second: int
    match_id: str | None = None
    result: Result | None = None


@dataclass(frozen=True)
class Pairing:
    bracket: Bracket
    round: int
    place: int
    first: Slot
    second: Slot
    final: bool = False
    meeting: Meeting | None = None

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
        return self.meeting and self.meeting.result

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

    def with_meeting(self, meetings: Mapping[str, Meeting]) -> "Pairing":
        meeting = meetings.get(self.key)
        if meeting is None or meeting[:2] != self.entrants:
            return self
        return replace(self, meeting=meeting)


@dataclass
class Standing:
    entrant: int
    rank: int = 0
    wins: int = 0
    losses: int = 0
    points_for: int = 0
    points_against: int = 0


def tallied(seeds: Sequence[int], pairings: Sequence[Pairing]) -> dict[int, Standing]:
    """In the order of the seeds, and not yet ranked. A bye is no win; a forfeit is one, with no points."""
    standings = {entrant: Standing(entrant) for entrant in seeds}
    for pairing in pairings:
        if pairing.result and pairing.entrants:
            score = pairing.result.score or (0, 0)
            for entrant, mine, theirs in zip(pairing.entrants, score, reversed(score), strict=True):
                standing = standings[entrant]
                standing.wins += entrant == pairing.result.winner
                standing.losses += entrant != pairing.result.winner
                standing.points_for += mine
                standing.points_against += theirs
    return standings


def ranked(standings: Mapping[int, Standing], merit: Callable[[Standing], tuple[int, ...]]) -> list[Standing]:
    """The best first. Those of equal merit share a rank."""
    order = sorted(standings.values(), key=merit, reverse=True)
    for place, standing in enumerate(order):
        tied = place and merit(order[place - 1]) == merit(standing)
        standing.rank = order[place - 1].rank if tied else place + 1
    return order
