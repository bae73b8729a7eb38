"""The computer's five levels, as data."""

from dataclasses import dataclass
from typing import NamedTuple

from nardi.rules.errors import InvalidInput, quoted


class Stage(NamedTuple):
    """Look again at the best `keep` plays within `margin`, `depth` turns ahead.

    Where rolls have very many plays, as in tabula, fewer are kept, so as to score about `work` at most.
    Work is counted rather than time so that a decision repeats; a million is about 0.5 s of one core.
    """

    depth: int
    keep: int
    margin: float
    work: int = 1_000_000


@dataclass(frozen=True)
class Level:
    stages: tuple[Stage, ...] = ()
    playoff: Stage | None = None
    """Short rollouts of what is still close after the stages."""
    misjudgement: float = 0.0
    """The standard deviation of its error in each play's equity."""
    fear_of_blots: float = 0.0
    """What it wrongly takes each blot to cost: a novice plays safe and stacks."""
    cube_lag: float = 0.0
    """How far past the right equity it raises, and still takes."""

    @property
    def shortlist(self) -> int:
        """How many of a roll's plays the large net scores."""
        return 2 * self.stages[0].keep if self.stages else 10

    @property
    def errs_on_purpose(self) -> bool:
        return self.misjudgement > 0


LEVELS = {
    "beginner": Level(misjudgement=0.20, fear_of_blots=0.10, cube_lag=0.45),
    "casual": Level(misjudgement=0.06, fear_of_blots=0.025, cube_lag=0.2),
    "instant": Level(),
    "strong": Level((Stage(1, 10, 0.16), Stage(2, 4, 0.05))),
    "best": Level((Stage(1, 16, 0.3), Stage(2, 8, 0.12)), playoff=Stage(8, 5, 0.04, work=4_000_000)),
}
DEFAULT_LEVEL = "strong"
ADVISING_LEVELS = tuple(name for name, level in LEVELS.items() if not level.errs_on_purpose)


def level_named(name: object, among: tuple[str, ...] = tuple(LEVELS)) -> Level:
    if not isinstance(name, str) or name not in among:
        raise InvalidInput(f"level must be one of {', '.join(among)}, not {quoted(name)}")
    return LEVELS[name]
