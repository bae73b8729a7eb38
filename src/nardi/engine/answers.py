"""What the engine says. These are plain values: importing them loads no compiler."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from nardi.rules.play import Play


@dataclass(frozen=True, slots=True)
class Probabilities:
    """The mover's cubeless chances. They are cumulative: a koks counts as a mars, and a mars as a win."""

    win: float
    win_mars: float
    win_koks: float
    lose_mars: float
    lose_koks: float


@dataclass(frozen=True, slots=True)
class Candidate:
    """A play with its cubeful equity, per unit of the present stake, found by looking `depth` turns ahead."""

    play: Play
    equity: float
    probabilities: Probabilities
    depth: int


@dataclass(frozen=True, slots=True)
class CubeAdvice:
    """The mover's equities before it rolls. `double_take` supposes the better of a take and a beaver."""

    no_double: float
    double_take: float
    double_pass: float
    double: bool
    take: bool
    beaver: bool
    probabilities: Probabilities


@dataclass(frozen=True, slots=True)
class RollValue:
    """A roll, how likely it is, and its best play, which has no steps where nothing can be played."""

    dice: tuple[int, ...]
    chance: float
    play: Play
    equity: float
    probabilities: Probabilities


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean, and the half-width of its 95% interval."""

    mean: float
    interval: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        """From two or more independent samples."""
        count = len(samples)
        mean = math.fsum(samples) / count
        return cls(mean, 1.96 * math.dist(samples, [mean] * count) / math.sqrt(count * (count - 1)))

    def __str__(self) -> str:
        return f"{self.mean:+.4f} ± {self.interval:.4f}"


@dataclass(frozen=True, slots=True)
class DuelResult:
    """The first player's `wins` and net `points` as the dice fell, and its `edge` a game without luck."""

    games: int
    wins: int
    points: int
    edge: Estimate


@dataclass(frozen=True, slots=True)
class PlayRollout:
    """`loss` is against the best play, trial by trial, so it is known more closely than the equities."""

    play: Play
    equity: Estimate
    loss: Estimate
    probabilities: Probabilities


@dataclass(frozen=True, slots=True)
class PlaysRollout:
    trials: int
    plays: tuple[PlayRollout, ...]


@dataclass(frozen=True, slots=True)
class CubeRollout:
    """`double_take` and `advice` are None where the mover may not raise."""

    trials: int
    no_double: Estimate
    double_take: Estimate | None
    advice: CubeAdvice | None
    probabilities: Probabilities
