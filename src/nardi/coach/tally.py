"""Adds up decisions and their losses into performance ratings (PR)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nardi.coach.kinds import CUBE_KINDS, Kind, kind_of
from nardi.coach.verdicts import SIZES, Size, Verdict

PR_SCALE = 500


class Tally(NamedTuple):
    """A number of counted decisions, and the total equity lost in them."""

    decisions: int = 0
    loss: float = 0.0

    @property
    def pr(self) -> float:
        """Return 500 times the mean loss, or 0 if there were no decisions."""
        return PR_SCALE * self.loss / self.decisions if self.decisions else 0.0

    @classmethod
    def of_all(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))


@dataclass(frozen=True)
class Performance:
    """One player's tallies by kind of decision, errors by size, and total luck."""

    kinds: Mapping[Kind, Tally] = field(default_factory=dict)
    errors: Mapping[Size, int] = field(default_factory=lambda: dict.fromkeys(SIZES, 0))
    luck: float = 0.0

    @property
    def pr(self) -> float:
        return self.overall.pr

    @property
    def overall(self) -> Tally:
        return Tally.of_all(self.kinds.values())

    @property
    def checkers(self) -> Tally:
        return Tally.of_all(tally for kind, tally in self.kinds.items() if kind not in CUBE_KINDS)

    @property
    def cube(self) -> Tally:
        return Tally.of_all(tally for kind, tally in self.kinds.items() if kind in CUBE_KINDS)

    @classmethod
    def of(cls, verdict: Verdict, luck: float) -> "Performance":
        kinds = {kind_of(verdict.decision): Tally(1, verdict.loss)} if verdict.counted else {}
        return cls(kinds, {size: int(size == verdict.size) for size in SIZES}, luck)

    @classmethod
    def of_all(cls, parts: Iterable["Performance"]) -> "Performance":
        kinds: dict[Kind, Tally] = {}
        errors, luck = Counter[Size](), 0.0
        for part in parts:
            for kind, tally in part.kinds.items():
                kinds[kind] = Tally.of_all((kinds.get(kind, Tally()), tally))
            errors.update(part.errors)
            luck += part.luck
        return cls(kinds, {size: errors[size] for size in SIZES}, luck)
