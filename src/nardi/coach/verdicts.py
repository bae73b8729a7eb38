"""One decision and what the engine makes of it. These are plain values: importing them loads no compiler."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from nardi.engine.answers import Probabilities
from nardi.rules.play import Play
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation

Ask: TypeAlias = Literal["play", "raise", "answer", "answer_beaver"]
CubeAction: TypeAlias = Literal["roll", "raise", "take", "pass", "beaver"]
Size: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]

SIZES: dict[Size, float] = {"inaccuracy": 0.02, "mistake": 0.04, "blunder": 0.08}
"""The least equity that an error of each size gives up."""
NO_DIFFERENCE = 0.001
_FAR_FROM_A_RAISE = 0.2
_NEARLY_LOST = -0.9


@dataclass(frozen=True, slots=True)
class Decision:
    """`situation` is always that of the side on roll, though it is the other side that answers a raise."""

    ask: Ask
    situation: Situation
    dice: Dice = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """A play or a cube action. `equity` is the decider's; `probabilities` are those of the side on roll."""

    action: Play | CubeAction
    equity: float
    probabilities: Probabilities
    depth: int | None = None


class CubeEquities(NamedTuple):
    """Those of the side on roll."""

    no_double: float
    double_take: float
    double_pass: float

    @property
    def is_obvious(self) -> bool:
        """Whether not raising is too plain to count as a decision."""
        raised = min(self.double_take, self.double_pass)
        gap = self.no_double - raised
        lost = max(self.no_double, raised) < _NEARLY_LOST
        return gap > -NO_DIFFERENCE and (gap < NO_DIFFERENCE or gap > _FAR_FROM_A_RAISE or lost)


@dataclass(frozen=True, slots=True)
class Verdict:
    """The choices, best first, with the one `made` among them. It is None where none, or no legal one, was.

    `counted` says whether the decision counts towards PR.
    """

    decision: Decision
    choices: tuple[Choice, ...]
    made: Choice | None
    counted: bool
    cube: CubeEquities | None = None

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def loss(self) -> float:
        """The equity given up, per unit of the present stake."""
        return self.best.equity - self.made.equity if self.made and self.counted else 0.0

    @property
    def size(self) -> Size | None:
        return next((size for size in reversed(SIZES) if self.loss >= SIZES[size]), None)
