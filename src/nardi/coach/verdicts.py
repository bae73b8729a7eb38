"""Defines a decision and the engine's verdict on it. Importing these does not load Numba."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from nardi.engine.answers import Probabilities
from nardi.language import translate, translate_places
from nardi.rules.play import Play, write_steps
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation
from nardi.rules.steps import Step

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
    """A play or cube decision. `situation` is that of the side on roll, even for an answer to a raise."""

    ask: Ask
    situation: Situation
    dice: Dice = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """A play or cube action. `equity` is for the side that decides, `probabilities` for the side on roll."""

    action: Play | CubeAction
    equity: float
    probabilities: Probabilities
    depth: int | None = None
    draw: float = 0.0
    """The chance of a draw, which `probabilities` do not hold."""


@dataclass(frozen=True, slots=True)
class ShownRoll:
    """A roll that a finding is about, and its best play.

    For a play's finding it is the opponent's reply or, if `reply` is given, the player's own roll after
    that reply. For a cube's finding it is the next roll.
    """

    dice: Dice
    steps: tuple[Step, ...]
    reply: "ShownRoll | None" = None

    def __str__(self) -> str:
        return f"{'-'.join(map(str, self.dice))}: {write_steps(self.steps) or '–'}"

    def text(self, language: str = "en") -> str:
        """Return the roll with its play, and the reply before it, without which it may look illegal."""
        roll = translate_places(language, str(self))
        if self.reply is None:
            return roll
        return translate(language, "shown_roll.after_reply", roll=roll, reply=self.reply.text(language))


class Finding(NamedTuple):
    """One reason for an error: a key of the `reasons` catalogue, its text's values, and what to point at."""

    code: str
    values: Mapping[str, float | str]
    points: tuple[int, ...] = ()
    rolls: tuple[ShownRoll, ...] = ()

    def text(self, language: str = "en") -> str:
        written = {
            name: format(value, ".2f" if name == "loss" else "g") if isinstance(value, float) else value
            for name, value in self.values.items()
        }
        return translate(language, f"reason.{self.code}", **written)


class CubeEquities(NamedTuple):
    """The equities of the side on roll, for each result of its cube decision."""

    no_double: float
    double_take: float
    double_pass: float

    @property
    def is_obvious(self) -> bool:
        """Return whether not raising is too obvious to count as a decision."""
        raised = min(self.double_take, self.double_pass)
        gap = self.no_double - raised
        lost = max(self.no_double, raised) < _NEARLY_LOST
        return gap > -NO_DIFFERENCE and (gap < NO_DIFFERENCE or gap > _FAR_FROM_A_RAISE or lost)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A decision's choices, best first, and the one `made` among them.

    `made` is None if no choice, or an illegal one, was made. `counted` says whether the decision counts
    towards PR.
    """

    decision: Decision
    choices: tuple[Choice, ...]
    made: Choice | None
    counted: bool
    cube: CubeEquities | None = None
    findings: tuple[Finding, ...] = field(default=(), compare=False)
    """Why the choice made is an error; none if it is not one."""

    @property
    def best(self) -> Choice:
        return self.choices[0]

    def is_shallow(self, choice: Choice) -> bool:
        """Return whether a choice was searched less deeply than the best, so that its figures are rougher."""
        return (choice.depth or 0) < (self.best.depth or 0)

    @property
    def loss(self) -> float:
        """Return the equity lost, per unit of the present stake."""
        return self.best.equity - self.made.equity if self.made and self.counted else 0.0

    @property
    def size(self) -> Size | None:
        return next((size for size in reversed(SIZES) if self.loss >= SIZES[size]), None)
