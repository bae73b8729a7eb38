"""The stored shapes of a star and its rollout. As with a review's, add a field only with a default."""

import math

from pydantic import BaseModel

from nardi.arena.reviews.restore import decision_at, play_of
from nardi.arena.reviews.stored import StoredPosition, StoredStep
from nardi.coach.puzzles import key_of
from nardi.coach.verdicts import CubeAction
from nardi.engine.answers import Estimate
from nardi.rules.play import Play


class StarredPosition(BaseModel):
    """The `position` column of `stars`."""

    spot: StoredPosition
    made: list[StoredStep] | CubeAction | None

    @classmethod
    def of(cls, spot: StoredPosition, made: Play | CubeAction | None) -> "StarredPosition":
        steps = [StoredStep(**step._asdict()) for step in made.steps] if isinstance(made, Play) else made
        return cls(spot=spot, made=steps)

    @property
    def key(self) -> str:
        return key_of(decision_at(self.spot))

    def choice_made(self) -> Play | CubeAction | None:
        if isinstance(self.made, list):
            return play_of(decision_at(self.spot).situation.position, self.made)
        return self.made


class RolledLine(BaseModel):
    """One play's blocks of trials so far, or those of the position before the roll."""

    notation: str = ""
    steps: list[StoredStep] | None = None
    blocks: int = 0
    trials: int = 0
    # Blocks are independent and of one size, so their means and squared intervals simply add up.
    means: list[float] = []
    squares: list[float] = []

    def add_block(self, trials: int, equities: list[Estimate]) -> None:
        zeros = [0.0] * len(equities)
        self.means = [sum + new.mean for sum, new in zip(self.means or zeros, equities, strict=True)]
        self.squares = [
            sum + new.interval**2 for sum, new in zip(self.squares or zeros, equities, strict=True)
        ]
        self.blocks, self.trials = self.blocks + 1, self.trials + trials

    @property
    def equities(self) -> list[Estimate]:
        """The play's equity; or those without a raise and after it is taken."""
        return [
            Estimate(mean / self.blocks, math.sqrt(square) / self.blocks)
            for mean, square in zip(self.means, self.squares, strict=True)
        ]


class StoredRollout(BaseModel):
    """The `results` column of `rollouts`."""

    blocks_wanted: int = 0
    lines: list[RolledLine] = []

    @property
    def trials(self) -> int:
        """How many games every line has had that has had any."""
        return min((line.trials for line in self.lines if line.trials), default=0)

    def next_line(self) -> int | None:
        """Return the index of the line that is furthest behind, or None once all are done."""
        blocks, index = min((line.blocks, index) for index, line in enumerate(self.lines))
        return index if blocks < self.blocks_wanted else None
