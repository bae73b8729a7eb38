"""Finds a side's effective pip count: the mean number of rolls that it needs to bear off, in pips."""

import random
from statistics import fmean

import numpy as np

from nardi.engine.bear_off import bear_off_table, row_of
from nardi.engine.layout import BEAR_OFF_COLUMNS, FIRST_OFF, Float64Array
from nardi.rules.ruleset import HOME, Counts
from nardi.rules.steps import rearmost

PIPS_IN_A_ROLL = 49 / 6
_TRIALS = 1296


def effective_pips(side: Counts) -> float:
    """Return the exact count of a side that is all home. Otherwise, estimate it by playing the side home.

    A trial counts the pips that it rolled on the way, not its turns. The mean is the same, and steadier.
    """
    rng, trials = random.Random(0), _TRIALS if rearmost(side) > HOME else 1
    rolled, homes = zip(*(_play_home(list(side), rng) for _ in range(trials)), strict=True)
    return fmean(rolled) + float(_counts_at_home(list(homes)).mean())


def _counts_at_home(sides: list[list[int]]) -> Float64Array:
    rows = bear_off_table().reshape(-1, BEAR_OFF_COLUMNS)[row_of(np.array(sides)[:, 1 : HOME + 1])]
    counts: Float64Array = PIPS_IN_A_ROLL * rows[:, :FIRST_OFF].sum(1, np.float64)
    return counts


def _play_home(side: list[int], rng: random.Random) -> tuple[int, list[int]]:
    """Roll until every checker is home. Return the pips rolled, and the side at the end of that turn."""
    rolled = 0
    while any(side[HOME + 1 :]):
        low, high = sorted((rng.randint(1, 6), rng.randint(1, 6)))
        for die in (high,) * 4 if low == high else (high, low):
            rolled += die
            side = _moved(side, _source(side, die), die)
    return rolled, side


def _source(side: list[int], die: int) -> int:
    """Choose the checker to move: onto the 6-point, or else into the next quarter, or else the last one."""
    points = [point for point in range(len(side) - 1, 0, -1) if side[point]]
    if points and points[0] > HOME:
        crossing = (point for point in points if point > HOME and (point - 1) // 6 > (point - die - 1) // 6)
        return HOME + die if side[HOME + die] else next(crossing, points[0])
    legal = [point for point in points if point >= die] or points[:1]
    if len(legal) < 2 or side[die]:
        return die if side[die] else max(legal, default=0)
    return legal[int(_counts_at_home([_moved(side, point, die) for point in legal]).argmin())]


def _moved(side: list[int], source: int, die: int) -> list[int]:
    after = side.copy()
    after[source] -= 1
    after[max(source - die, 0)] += 1
    return after
