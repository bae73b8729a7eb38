"""Builds the one-sided bear-off table: how many turns up to 15 checkers in the home need to bear off.

A row holds the chance of needing more than 0, 1, 2... turns to bear off every checker, and from FIRST_OFF the
same for the first checker. Each roll is played to minimise the mean number of turns. The two sides' rows give
a race's chances exactly, except where the best play depends on the other side's position.
"""

import contextlib
import math
import os
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from nardi.engine.arrays import all_rolls
from nardi.engine.cache import cache_folder
from nardi.engine.layout import BEAR_OFF_COLUMNS, CHECKERS, FIRST_OFF, HOME, Float32Array, Int64Array

POSITIONS = math.comb(CHECKERS + HOME, HOME)
_POINTS = np.arange(1, HOME + 1)
_RANKS = np.array([[math.comb(total + point, point + 1) for total in range(17)] for point in range(HOME)])


@cache
def bear_off_table() -> Float32Array:
    """Return the table as a flat array. It is built on first use and cached with the compiled kernels."""
    folder = cache_folder()
    if folder is None:
        return _build()
    path = folder / "bear-off.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        table: Float32Array = np.load(path)
        if table.shape == (POSITIONS * BEAR_OFF_COLUMNS,) and table.dtype == np.float32:
            return table
    table = _build()
    with contextlib.suppress(OSError):
        temporary = path.with_suffix(f".{os.getpid()}.npy")
        np.save(temporary, table)
        temporary.replace(path)
    return table


def row_of(counts: Int64Array) -> Int64Array:
    """Return the table's row for the checker counts on points 1 to 6, given along the last axis."""
    rows: Int64Array = _RANKS[np.arange(HOME), counts[..., ::-1].cumsum(-1)].sum(-1)
    return rows


def _build() -> Float32Array:
    totals = np.array(list(combinations_with_replacement(range(CHECKERS + 1), HOME)))
    counts = np.diff(totals, prepend=0)[:, ::-1]
    counts = counts[row_of(counts).argsort()]
    steps, pips, checkers = _steps(counts), counts @ _POINTS, counts.sum(1)
    table = np.zeros((POSITIONS, BEAR_OFF_COLUMNS), np.float32)
    _fill(table[:, :FIRST_OFF], steps, pips, checkers > 0)
    _fill(table[:, FIRST_OFF:], steps, pips, checkers == CHECKERS)
    return table.ravel()


def _steps(counts: Int64Array) -> Int64Array:
    """Return `steps[die - 1, row, point - 1]`: the row reached by moving one checker from that point.

    Where that step is illegal, the entry is the step of the rearmost checker.
    """
    rows = np.arange(POSITIONS)
    rear = HOME - (counts[:, ::-1] > 0).argmax(1)
    steps = np.zeros((6, POSITIONS, HOME), np.int64)
    for die in range(1, 7):
        for point in _POINTS:
            source = np.where((counts[:, point - 1] > 0) & (point >= die), point, rear)
            after = counts.copy()
            after[rows, source - 1] -= 1
            after[rows, np.maximum(source - die - 1, 0)] += source > die
            steps[die - 1, 1:, point - 1] = row_of(after[1:])
    return steps


def _fill(survival: Float32Array, steps: Int64Array, pips: Int64Array, unfinished: np.ndarray) -> None:
    """Fill in each position's chance of needing more than n turns, in order of increasing pip count.

    `best[dice][row]` is the row that the best play of those dice reaches. It is found one die at a time.
    """
    rolls, odds = all_rolls(2)
    played = [(a,) * 4 if a == b else (b, a) for a, b, _ in rolls.tolist()]
    parts = sorted({dice[:size] for dice in played for size in range(5)}, key=len)
    best = {dice: np.arange(POSITIONS) for dice in parts}
    means = np.zeros(POSITIONS)
    for level in np.unique(pips[unfinished]):
        rows = np.flatnonzero(unfinished & (pips == level))
        for dice in parts[1:]:
            orders = {dice, dice[::-1]}
            ends = np.hstack([best[order[1:]][steps[order[0] - 1, rows]] for order in sorted(orders)])
            best[dice][rows] = ends[np.arange(len(rows)), means[ends].argmin(1)]
        reached = np.array([best[dice][rows] for dice in played])
        means[rows] = 1 + odds @ means[reached]
        survival[rows, 0] = 1
        survival[rows, 1:] = np.tensordot(odds, survival[reached, :-1], 1)
