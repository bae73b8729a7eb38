"""The tournament systems. To add one, write a module that fits `System`, and name it in `SYSTEMS`."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from nardi.arena.tournaments import groups, knockout, round_robin, swiss
from nardi.arena.tournaments.pairings import Attendance, Bracket, Layout, Pairing, StoredPairing
from nardi.arena.tournaments.standings import Standing


class System(Protocol):
    MOST_ENTRANTS: int

    def pairings(
        self, seeds: Sequence[int], stored_pairings: Mapping[str, StoredPairing], layout: Layout
    ) -> list[Pairing]: ...

    def standings(
        self, seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance
    ) -> list[Standing]: ...

    def winner(
        self, seeds: Sequence[int], paired: Sequence[Pairing], attendance: Attendance, bracket: Bracket
    ) -> int | None:
        """Return who has won the bracket, if anyone. It is asked only once every pairing is decided."""


SYSTEMS: dict[str, System] = {
    "knockout": knockout,
    "swiss": swiss,
    "round_robin": round_robin,
    "groups": groups,
    # It differs in when its matches are played: see `league`.
    "league": round_robin,
}
