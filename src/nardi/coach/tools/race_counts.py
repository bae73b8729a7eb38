"""Counts a race as players do at the board, beside the engine's answer.

The formulas are those of Tom Keith's "Cube Handling in Noncontact Positions", and of Axel Reichert's
"Improved Cube Handling in Races: Insights with Isight". Both are for money play with two dice.
"""

from dataclasses import replace
from typing import NamedTuple

from nardi.coach.tools.effective_pips import effective_pips
from nardi.engine import advice
from nardi.rules.position import Position, pips
from nardi.rules.presets import rule_set
from nardi.rules.ruleset import HOME, OFF, Counts
from nardi.rules.situation import Situation
from nardi.rules.steps import rearmost

_HIGH_POINTS = (4, 5, 6)


class SideCounts(NamedTuple):
    pips: int
    effective: float
    is_exact: bool
    """Whether `effective` is read from the bear-off table. Otherwise it is estimated."""
    keith: int
    isight: int


class RaceAnswer(NamedTuple):
    """The cube actions by one method, and the mover's chance of winning if the method gives one."""

    double: bool
    redouble: bool
    take: bool
    win: float | None


class RaceCounts(NamedTuple):
    sides: list[SideCounts]
    """The mover first."""
    keith: RaceAnswer
    isight: RaceAnswer
    engine: RaceAnswer


def race_counts(position: Position) -> RaceCounts | None:
    """Return the counts before the mover rolls, or None unless it is a race in a game of two dice."""
    if not position.is_race or position.is_finished or position.rules.game.dice != 2:
        return None
    mine, theirs = (
        SideCounts(pips(side), effective_pips(side), rearmost(side) <= HOME, keith(side), isight(side, other))
        for side, other in ((position.mover, position.opponent), (position.opponent, position.mover))
    )
    return RaceCounts(
        [mine, theirs],
        keith_answer(mine.keith, theirs.keith),
        isight_answer(mine.isight, theirs.isight),
        _engine_answer(position),
    )


def keith(side: Counts) -> int:
    """Return the Keith count, before the side on roll adds a seventh to its own."""
    return pips(side) + _stacked(side, (1, 1, 3)) + sum(not side[point] for point in _HIGH_POINTS)


def isight(side: Counts, other: Counts) -> int:
    gaps = sum(not side[point] and other[point] > 0 for point in _HIGH_POINTS)
    more_checkers = max(other[OFF] - side[OFF], 0)
    more_crossovers = max(_crossovers(side) - _crossovers(other), 0)
    return pips(side) + _stacked(side, (2, 2, 3)) + gaps + more_checkers + more_crossovers


def keith_answer(mine: int, theirs: int) -> RaceAnswer:
    excess = mine * 8 / 7 - theirs
    return RaceAnswer(excess <= 4, excess <= 3, excess >= 2, None)


def isight_answer(mine: int, theirs: int) -> RaceAnswer:
    percent = 80 - mine / 3 + 2 * (theirs - mine)
    return RaceAnswer(percent >= 68, percent >= 70, percent <= 76, min(max(percent / 100, 0), 1))


def _stacked(side: Counts, free: tuple[int, int, int]) -> int:
    """Return the penalty for the checkers on the three lowest points, beyond those that are free."""
    ones, twos, threes = (max(side[point] - most, 0) for point, most in enumerate(free, 1))
    return 2 * ones + twos + threes


def _crossovers(side: Counts) -> int:
    """Count the times that a side's checkers must enter another quarter to come home."""
    return sum(count * ((point - 1) // 6) for point, count in enumerate(side) if point != OFF)


def _engine_answer(position: Position) -> RaceAnswer:
    rules = rule_set(position.rules.game.name, mars=position.rules.mars, koks=position.rules.koks)
    centred = Situation(replace(position, rules=rules))
    first, second = advice.cube_advice(centred), advice.cube_advice(replace(centred, stake=2, owner="mover"))
    return RaceAnswer(first.double, second.double, first.take, first.probabilities.win)
