"""What the engine says. These are plain values: importing them loads no compiler."""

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
