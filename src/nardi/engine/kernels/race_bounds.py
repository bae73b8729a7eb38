"""Bounds a race's chances by counting, so that a network cannot give a chance to what the dice cannot do."""

import numpy as np

from nardi.engine.kernels.bits import byte_at, lowest_bit
from nardi.engine.kernels.features import occupied
from nardi.engine.kernels.jit import inner
from nardi.engine.kernels.one_sided import load_turns, table_row
from nardi.engine.kernels.vectors import at_most, total
from nardi.engine.layout import (
    ALL_OFF,
    BAR,
    BEAR_OFF_COLUMNS,
    BEAR_OFF_TURNS,
    CHECKERS,
    ENEMY,
    ESCAPE,
    FIRST_OFF,
    HOME,
    LOSE_OIN,
    MOVER,
    OFF,
    ONE_OFF,
    OPPONENT,
    OPPOSED,
    WIN_OIN,
    Float32Array,
    Float64Array,
    Int64Array,
    UInt8Array,
)


def _reach_table(throws: list[int], most: int) -> Float32Array:
    """Return `table[needed, turns]`: the chance that the throws of that many turns add up to `needed`."""
    table = np.zeros((most + 1, FIRST_OFF))
    table[0] = 1
    for needed in range(1, most + 1):
        table[needed, 1:] = table[np.maximum(needed - np.array(throws), 0), :-1].mean(0)
    return table.astype(np.float32)


# A checker that is borne off wastes this many pips at most.
_MOST_WASTED = 5
_THROWS = [(a, b) for a in range(1, 7) for b in range(1, 7)]
PIPS_REACHED = _reach_table([(a + b) * (1 + (a == b)) for a, b in _THROWS], CHECKERS * (ENEMY + _MOST_WASTED))
STEPS_REACHED = _reach_table([2 + 2 * (a == b) for a, b in _THROWS], CHECKERS * HOME)
# By goal and place: the pips that a checker must move at least, and in how many steps.
PIPS_TO_GOAL = np.maximum(np.arange(ENEMY) - np.array([[OFF], [HOME], [BAR - HOME - 1]]), 0)
STEPS_TO_GOAL = (PIPS_TO_GOAL + 5) // 6
_PIPS_MISSED = 1 - PIPS_REACHED


@inner
def bound_race(
    spec: Int64Array, table: Float32Array, starter: int, board: UInt8Array, chances: Float64Array
) -> None:
    """Raise the chance of each loss to what counting proves. The board's opponent is on roll.

    The loser is given its fastest conceivable pace, and the winner a pace that it is sure to keep.
    """
    for loser in range(0, 2 * ENEMY, ENEMY):
        winner = ENEMY - loser
        lost, won = (WIN_OIN, LOSE_OIN) if loser else (LOSE_OIN, WIN_OIN)
        extra_turns = int(loser == ENEMY) + int(starter == (MOVER if loser else OPPONENT))
        if occupied(board, winner) >> HOME + 1:
            slowest = _needs(board, winner, ALL_OFF)[0] + _MOST_WASTED * (CHECKERS - byte_at(board, winner))
            finishes = load_turns(_PIPS_MISSED[slowest], 0) - load_turns(_PIPS_MISSED[slowest], 1)
            late = _PIPS_MISSED[slowest, BEAR_OFF_TURNS]
        else:
            row = table_row(board, winner) * BEAR_OFF_COLUMNS
            finishes, late = load_turns(table, row) - load_turns(table, row + 1), np.float32(0)
        worst = ALL_OFF if board[loser + OFF] else ESCAPE if spec[OPPOSED] else ONE_OFF
        for goal in range(worst + 1):
            pips, steps = _needs(board, loser, goal)
            reached = at_most(
                load_turns(PIPS_REACHED[pips], extra_turns), load_turns(STEPS_REACHED[steps], extra_turns)
            )
            most = total(finishes * reached) + late
            if most > 0.5:
                break
            _limit_escapes(chances, won, lost, goal, max(most, 0.0))


@inner
def _needs(board: UInt8Array, side: int, goal: int) -> tuple[int, int]:
    """Return the fewest pips and steps in which a side can reach a goal."""
    pips = steps = int(goal == ONE_OFF)
    places = occupied(board, side)
    while places:
        place = lowest_bit(places)
        places &= places - 1
        pips += byte_at(board, side + place) * PIPS_TO_GOAL[goal, place]
        steps += byte_at(board, side + place) * STEPS_TO_GOAL[goal, place]
    return pips, steps


@inner
def _limit_escapes(chances: Float64Array, won: int, lost: int, size: int, most: float) -> None:
    """Cut to `most` a side's chance of any result better than a loss of this size, in favour of that loss."""
    better = chances[won] + chances[won + 1] + chances[won + 2]
    for smaller in range(size):
        better += chances[lost + smaller]
    if better > most:
        for each in range(3):
            chances[won + each] *= most / better
            chances[lost + each] *= most / better if each < size else 1.0
        chances[lost + size] += better - most
