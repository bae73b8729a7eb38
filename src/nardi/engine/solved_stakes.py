"""Lays out the stakes as the exact solvers take them, and turns the solvers' values back into equities.

The first side is the one that has just played. `layout` names the lanes.
"""

from typing import NamedTuple

import numpy as np

from nardi.engine.evaluator import Stakes
from nardi.engine.layout import (
    CARRIED_RUNGS,
    DRAW,
    FIRST_OWNS,
    FIRST_WINS,
    LOSE_OIN,
    MOVER,
    MOVER_MAY_RAISE,
    OPPONENT,
    OPPONENT_MAY_RAISE,
    PRESENT_CUBE,
    SECOND_OWNS,
    SOLVED_LANES,
    SOLVED_RAISES,
    WIN_OIN,
    Float32Array,
    Float64Array,
    UInt8Array,
)

# The rung of each cubeful lane.
_RUNGS = np.array([0, *range(1, SOLVED_RAISES + 1), *range(1, SOLVED_RAISES + 1)])
# What a win, a loss and a draw are worth to the first side in the cubeless lanes.
_CUBELESS = np.array([[1, 0, 1], [0, -1, -1], [0, 0, 0]])
# The lane for each rung and owner that the search carries. A cube that has been raised is never in the
# centre.
_CARRIED = np.array(
    [[PRESENT_CUBE] * 3]
    + [[FIRST_OWNS + rung, FIRST_OWNS + rung, SECOND_OWNS + rung] for rung in range(CARRIED_RUNGS - 1)]
)


class SolvedStakes(NamedTuple):
    """The stakes of the first side and of the second. A win counts as an oin."""

    payoffs: Float32Array
    """By side, its lanes after a win, a loss and a draw."""
    cashes: Float32Array
    """By side and lane, what a raise that is passed pays it, or minus infinity if it may not raise."""
    last_turns: UInt8Array
    """By side, whether it rolls once more after the other has finished."""


def solved_stakes(stakes: Stakes) -> SolvedStakes:
    """Lay out the first side's stakes, whose ladder must have more than SOLVED_RAISES rungs."""
    rungs = stakes.ladder[_RUNGS].T
    payoffs = np.empty((2, 3, SOLVED_LANES), np.float32)
    payoffs[0, :, :FIRST_WINS], payoffs[0, :, FIRST_WINS:] = rungs[[WIN_OIN, LOSE_OIN, DRAW]], _CUBELESS
    payoffs[1] = -payoffs[0, [1, 0, 2]]
    may_raise = rungs[[MOVER_MAY_RAISE, OPPONENT_MAY_RAISE]] > 0
    may_raise[:, PRESENT_CUBE] &= [stakes.owner != OPPONENT, stakes.owner != MOVER]
    cashes = np.where(may_raise, payoffs[:, 0, :FIRST_WINS], np.float32(-np.inf))
    last_turns = np.array([stakes.starter == OPPONENT, stakes.starter == MOVER], np.uint8)
    return SolvedStakes(payoffs, np.ascontiguousarray(cashes), last_turns)


def carried_equities(values: Float32Array | Float64Array) -> Float64Array:
    """Return equities by rung and owner. On the present rung, only the present owner's is true."""
    return np.ascontiguousarray(values[:, _CARRIED], np.float64)
