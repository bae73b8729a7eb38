"""Builds the one-sided bear-off table: how up to 15 checkers in the home bear off, and in how many turns.

A row holds the chance of needing more than 0, 1, 2... turns to bear off every checker, and from FIRST_OFF the
same for the first checker. Each roll is played to minimise the mean number of turns. The two sides' rows give
a race's chances exactly, except where the best play depends on the other side's position. The plays are kept
too, for `race`, which takes the other side and the cube into account.
"""

import contextlib
import os
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from nardi.engine.cache import cache_folder
from nardi.engine.kernels.one_sided import (
    GROWTH,
    HOME_POSITIONS,
    PARTS,
    POLICIES,
    RANKS,
    SCORES,
    Solution,
    solve_positions,
)
from nardi.engine.layout import (
    BEAR_OFF_COLUMNS,
    CHECKERS,
    FIRST_OFF,
    HOME,
    Float32Array,
    Int32Array,
    Int64Array,
)

_POINTS = np.arange(1, HOME + 1)


def bear_off_table() -> Float32Array:
    """Return the table's rows as a flat array."""
    return home_solution().survival.ravel()


@cache
def home_solution() -> Solution:
    """Return the table with its plays. It is built on first use and cached with the compiled kernels."""
    folder = cache_folder()
    if folder is None:
        return _build()
    paths = {field: folder / f"bear-off-{field}.npy" for field in Solution._fields[1:]}
    with contextlib.suppress(OSError, ValueError, EOFError):
        # The files are mapped into memory, so that only the parts in use take up any.
        solution = Solution(0, *(np.asarray(np.load(path, mmap_mode="c")) for path in paths.values()))
        if solution.survival.shape == (HOME_POSITIONS, BEAR_OFF_COLUMNS):
            return solution
    solution = _build()
    with contextlib.suppress(OSError):
        for field, path in paths.items():
            temporary = path.with_suffix(f".{os.getpid()}.npy")
            np.save(temporary, getattr(solution, field))
            temporary.replace(path)
    return solution


def unsolved(first: int, starts: Int32Array, targets: Int32Array, columns: int = FIRST_OFF) -> Solution:
    """Return a solution that has only its steps, for `solve_positions` to fill in."""
    count = len(starts) // 6
    return Solution(
        first,
        starts,
        targets,
        np.zeros((count, PARTS, POLICIES), np.int32),
        np.zeros((count, SCORES)),
        np.zeros((count, columns), np.float32),
    )


def row_of(counts: Int64Array) -> Int64Array:
    """Return the table's row for the checker counts on points 1 to 6, given along the last axis."""
    rows: Int64Array = RANKS[np.arange(HOME), counts[..., ::-1].cumsum(-1)].sum(-1)
    return rows


def _build() -> Solution:
    totals = np.array(list(combinations_with_replacement(range(CHECKERS + 1), HOME)))
    counts = np.diff(totals, prepend=0)[:, ::-1]
    counts = counts[row_of(counts).argsort()]
    steps, order = _steps(counts), (counts @ _POINTS).argsort(kind="stable")

    def solve(unfinished: NDArray[np.bool_], columns: int) -> Solution:
        solution = unsolved(0, *steps, columns)
        solution.scores[:, :POLICIES] = np.sign(GROWTH - 1)
        solve_positions(order[unfinished[order]], solution, solution)
        return solution

    first_off = solve(counts.sum(1) == CHECKERS, FIRST_OFF).survival
    solution = solve(counts.any(1), BEAR_OFF_COLUMNS)
    solution.survival[:, FIRST_OFF:] = first_off
    return solution


def _steps(counts: Int64Array) -> tuple[Int32Array, Int32Array]:
    """Return the `starts` and `targets` of every row's legal steps."""
    rear = ((counts > 0) * _POINTS).max(1)
    steps = np.full((HOME_POSITIONS, 6, HOME), -1, np.int32)
    for die in range(1, 7):
        for point in _POINTS:
            legal = (counts[:, point - 1] > 0) & ((point >= die) | (point == rear))
            after = counts[legal] - (point == _POINTS) + (point - die == _POINTS)
            steps[legal, die - 1, HOME - point] = row_of(after)
    return np.append(0, (steps >= 0).sum(2).cumsum()).astype(np.int32), steps[steps >= 0]
