"""Solves a race for both sides at once, with the cube, by backward induction over its turns.

Without contact the sides are independent, so each has a chain of its own (see `chains`). Every pair of their
positions is valued, from the last turn to the first. The first side has just played, and the second is on
roll.
"""

import numpy as np

from nardi.engine.kernels.chains import Chain, chain_of, width_of
from nardi.engine.kernels.jit import inlined, inner, kernel
from nardi.engine.kernels.one_sided import ROLLS, Solution, survival_of
from nardi.engine.kernels.vectors import at_least, loader, store, total
from nardi.engine.layout import (
    FIRST_OWNS,
    FIRST_WINS,
    GOAL,
    PRESENT_CUBE,
    QUICKEST,
    SECOND_OWNS,
    SECOND_WINS,
    SOLVED_LANES,
    SOLVED_RAISES,
    Float32Array,
    Int32Array,
    UInt8Array,
)

# Pairs are valued this many at a time, to hide the addition's latency.
_BLOCK = 4
_MAY_CHOOSE = np.tile(np.arange(SOLVED_LANES) != QUICKEST, _BLOCK).astype(np.float32)
_load_lanes, _load_block = loader(SOLVED_LANES), loader(_BLOCK * SOLVED_LANES)


@kernel
def solve_race(
    home: Solution,
    first: Solution,
    second: Solution,
    first_roots: Int32Array,
    second_roots: Int32Array,
    tolerance: float,
    payoffs: Float32Array,
    cashes: Float32Array,
    last_turns: UInt8Array,
) -> Float32Array:
    """Return the first side's values for each of its roots, if the second, which has one, rolls at once.

    `payoffs[side]` has that side's values if it wins, loses and draws. `cashes[side]` has, for each lane,
    what it gets for a raise that is passed, or minus infinity if it may not raise. `last_turns[side]` says
    whether it rolls once more after the other has finished.

    Positions whose difference matters less than `tolerance` are merged. The cubeless chances are corrected
    for that, and lane QUICKEST returns the correction, as a change of cubeless equity.
    """
    firsts, seconds = (
        chain_of(home, first, first_roots, tolerance),
        chain_of(home, second, second_roots, tolerance),
    )
    turns = min(len(firsts.starts), len(seconds.starts) - 1)
    size = 0
    for turn in range(turns + 1):
        others = max(width_of(seconds, turn), width_of(seconds, turn + 1))
        size = max(size, (width_of(firsts, turn) + _BLOCK) * (others + _BLOCK) * SOLVED_LANES)
    later, sooner = np.empty(size, np.float32), np.empty(size, np.float32)
    # By the last turn one side has finished, so every value in it is that of an ended game.
    _end_games(later, width_of(firsts, turns), width_of(seconds, turns), payoffs[0], True)
    for turn in range(turns - 1, -1, -1):
        _back_up(
            firsts, turn, width_of(seconds, turn + 1), 0, payoffs, cashes, last_turns, True, later, sooner
        )
        _back_up(
            seconds, turn, width_of(firsts, turn), 1, payoffs, cashes, last_turns, turn > 0, sooner, later
        )

    values = np.empty((len(first_roots), SOLVED_LANES), np.float32)
    theirs = second_roots[0]
    for root in range(len(first_roots)):
        mine, lanes = first_roots[root], values[root]
        store(lanes, 0, _load_lanes(later, _at(1 + root if mine else GOAL, 1, width_of(seconds, 0))))
        wins = _finishes_first(home, first, mine, second, theirs, 1 + last_turns[1])
        losses = _finishes_first(home, second, theirs, first, mine, last_turns[0] + 0)
        lanes[QUICKEST] = 0 if mine == GOAL else wins - losses - lanes[QUICKEST]
        lanes[FIRST_WINS] += lanes[QUICKEST] / 2
        lanes[SECOND_WINS] += lanes[QUICKEST] / 2
    return values


@inner
def _finishes_first(
    home: Solution, one: Solution, its: int, other: Solution, others: int, turns: int
) -> float:
    """Return the chance that when one side finishes on turn n, the other needs over n - 1 + `turns`."""
    finishes = survival_of(home, one, its, 0) - survival_of(home, one, its, 1)
    return total(finishes * survival_of(home, other, others, turns))  # type: ignore[no-any-return]


@inlined
def _at(played: int, on_roll: int, on_roll_width: int) -> int:
    """Return where a pair's values are. Each row is padded to whole blocks."""
    return (played * ((on_roll_width + _BLOCK - 1) & -_BLOCK) + on_roll) * SOLVED_LANES


@inner
def _end_games(
    values: Float32Array, played: int, on_roll: int, payoffs: Float32Array, everywhere: bool
) -> None:
    """Write the values, for the side that has just played, where the other had finished before that."""
    for entry in range(played):
        store(values, _at(entry, GOAL, on_roll), _load_lanes(payoffs[1 if entry else 2], 0))
        for other in range(1 if everywhere else on_roll, (on_roll + _BLOCK - 1) & -_BLOCK):
            store(values, _at(entry, other, on_roll), _load_lanes(payoffs[0], 0))


@inner
def _back_up(
    chain: Chain,
    turn: int,
    others: int,
    side: int,
    payoffs: Float32Array,
    cashes: Float32Array,
    last_turns: UInt8Array,
    may_raise: bool,
    after: Float32Array,
    before: Float32Array,
) -> None:
    """From a side's values after its turn, write the other side's values before that turn."""
    width = width_of(chain, turn)
    # Each block passes through a spare row, where it can be read lane by lane.
    block = _at(others, 0, width)
    for entry in range(1, width):
        plays = chain.plays[chain.starts[turn] + entry]
        for start in range(0, others, _BLOCK):
            mean = _load_block(_MAY_CHOOSE, 0) * 0
            for roll in range(ROLLS):
                best = quickest = _load_block(after, _at(plays[roll, 1], start, others))
                for play in range(2, plays[roll, 0] + 1):
                    gain = _load_block(after, _at(plays[roll, play], start, others)) - quickest
                    best = at_least(best, quickest + gain * _load_block(_MAY_CHOOSE, 0))
                mean += best * (1 if roll < 6 else 2)
            store(before, block, mean * (1 / 36))
            for other in range(start, min(start + _BLOCK, others)):
                at = block + (other - start) * SOLVED_LANES
                if may_raise and other:
                    _raise(before, at, cashes[side], side)
                store(before, _at(other, entry, width), _load_lanes(before, at) * -1)
        if not last_turns[side]:
            store(before, _at(GOAL, entry, width), _load_lanes(payoffs[1 - side, 0], 0))
    _end_games(before, others, width, payoffs[1 - side], False)


@inlined
def _raise(values: Float32Array, at: int, cashes: Float32Array, side: int) -> None:
    """Lift the values of the side on roll wherever it does better to raise."""
    owns, gives = (SECOND_OWNS, FIRST_OWNS) if side else (FIRST_OWNS, SECOND_OWNS)
    values[at + PRESENT_CUBE] = max(values[at + PRESENT_CUBE], min(values[at + gives], cashes[PRESENT_CUBE]))
    for rung in range(SOLVED_RAISES - 1):
        raised = min(values[at + gives + rung + 1], cashes[owns + rung])
        values[at + owns + rung] = max(values[at + owns + rung], raised)
