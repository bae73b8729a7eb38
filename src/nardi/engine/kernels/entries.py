"""The kernels that Python calls. Each works through a batch."""

import threading

import numpy as np

from nardi.engine.kernels.chances import assess, is_over
from nardi.engine.kernels.cube import let_opponent_raise, static_equities, taken_equity
from nardi.engine.kernels.features import has_contact
from nardi.engine.kernels.forward import SUMS_SIZE, Net, load_board, set_base
from nardi.engine.kernels.generator import NOTES, STEPS, TABLE_SIZE, Slots, generate
from nardi.engine.kernels.jit import allocating, inner, kernel
from nardi.engine.kernels.vectors import store
from nardi.engine.layout import (
    BOARD,
    CARRIED_RUNGS,
    CHECKERS,
    LOSE_OIN,
    MOST_PARTIALS,
    MOVER_MAY_RAISE,
    OFF,
    OPPONENT_MAY_RAISE,
    OUTCOMES,
    START,
    WIDEST_LAYER,
    WIN_OIN,
    Bytes,
    Doubles,
    Floats,
    Ints,
)

# Fitted to the search's own cube decisions two turns deep, in self-play.
CONTACT_EFFICIENCY = 0.75
# Where nothing is at stake any more, still play as if every result counted.
_TIE_BREAK = 1e-7 * np.array([1, 2, 3, -1, -2, -3, 0])
# And where no play can change the result, take checkers off.
_TIDINESS = 1e-9


class Scratch(threading.local):
    """Each thread's room for `best_plays`. Asking the system for it at every call costs more than a hint."""

    def __init__(self) -> None:
        self.arrays = (
            np.empty((MOST_PARTIALS, BOARD), np.uint8),
            np.empty((MOST_PARTIALS, NOTES), np.int64),
            np.zeros(TABLE_SIZE, np.int16),
            np.empty((MOST_PARTIALS, OUTCOMES)),
            np.empty(MOST_PARTIALS),
            np.empty(MOST_PARTIALS, np.int64),
        )


@allocating
def _net(weights: Floats, widths: Ints) -> Net:
    sums = np.zeros(SUMS_SIZE + 16, np.float32)
    aligned = sums[-sums.ctypes.data // 4 % 16 :]
    rows, scales = np.empty(WIDEST_LAYER, np.int64), np.empty(WIDEST_LAYER, np.float32)
    return Net(weights, widths, aligned, rows, scales, np.empty(BOARD, np.uint8))


@kernel
def best_plays(
    spec: Ints,
    table: Floats,
    small_weights: Floats,
    small_widths: Ints,
    large_weights: Floats,
    large_widths: Ints,
    ladder: Doubles,
    owner: int,
    starter: int,
    keep: int,
    margin: float,
    boards: Bytes,
    rolls: Bytes,
    found: Ints,
    out_boards: Bytes,
    out_steps: Ints,
    out_chances: Doubles,
    out_equities: Doubles,
    children: Bytes,
    notes: Ints,
    seen: Slots,
    chances: Doubles,
    scores: Doubles,
    order: Ints,
) -> int:
    """Write the best plays, best first, of each board's rolls: `rolls` has a row for each board, or one.

    The small net scores every play. The large one then scores its best `keep` that lie within `margin`,
    unless `keep` is 0. `found` says how many were written; the rest of a row repeats the best.
    The last six arguments are a `Scratch`'s. Returns the number of plays that there were.
    """
    small, large = _net(small_weights, small_widths), _net(large_weights, large_widths)
    equities, prices = np.empty((CARRIED_RUNGS, 3)), np.empty(OUTCOMES)
    _rough_prices(ladder, prices)
    top, task, work = out_steps.shape[1], 0, 0
    for index in range(len(boards)):
        board = boards[index]
        set_base(spec, small, board)
        if keep:
            set_base(spec, large, board)
        for roll in range(rolls.shape[1]):
            first, last = generate(spec, board, rolls[index % len(rolls), roll], children, notes, seen)
            count = last - first
            work += count
            for child in range(first, last):
                order[child - first] = child
                if not keep or count > 1:
                    assess(spec, small, table, starter, children[child], chances[child])
                    scores[child] = _worth(chances[child], prices) + _TIDINESS * children[child, OFF]
            count = _bring_forward(scores, order, count, keep or top, margin)
            if keep:
                for child in order[:count]:
                    assess(spec, large, table, starter, children[child], chances[child])
                    scores[child] = _equity(spec, ladder, owner, children[child], chances[child], equities)
                count = _bring_forward(scores, order, count, top, np.inf)
            found[task] = count
            for rank in range(top):
                child = order[rank if rank < count else 0]
                store(out_boards[task, rank], 0, load_board(children[child], 0))
                for outcome in range(OUTCOMES):
                    out_chances[task, rank, outcome] = chances[child, outcome]
                out_steps[task, rank], out_equities[task, rank] = notes[child, STEPS], scores[child]
            task += 1
    return work


@inner
def _is_live(ladder: Doubles) -> bool:
    return bool(ladder[0, MOVER_MAY_RAISE] or ladder[0, OPPONENT_MAY_RAISE])


@inner
def _rough_prices(ladder: Doubles, prices: Doubles) -> None:
    """What each outcome is worth in oins, as near as the small net needs: a live cube may yet be turned."""
    rungs = 2 if _is_live(ladder) else 1
    for outcome in range(OUTCOMES):
        prices[outcome] = _TIE_BREAK[outcome]
        for rung in range(rungs):
            oin = max(ladder[rung, WIN_OIN] - ladder[rung, LOSE_OIN], 1e-12) / 2
            prices[outcome] += (ladder[rung, outcome] - ladder[rung, WIN_OIN] + oin) / oin / rungs


@inner
def _worth(chances: Doubles, prices: Doubles) -> float:
    worth = 0.0
    for outcome in range(OUTCOMES):
        worth += chances[outcome] * prices[outcome]
    return worth


@inner
def _equity(spec: Ints, ladder: Doubles, owner: int, board: Bytes, chances: Doubles, table: Doubles) -> float:
    equity = _worth(chances, ladder[0])
    if _is_live(ladder) and not is_over(board):
        static_equities(chances, ladder, _efficiency(spec, board), table)
        let_opponent_raise(table, ladder)
        equity = table[0, owner]
    for outcome in range(OUTCOMES):
        equity += chances[outcome] * _TIE_BREAK[outcome]
    return float(equity + _TIDINESS * board[OFF])


@inner
def _bring_forward(scores: Doubles, order: Ints, count: int, wanted: int, margin: float) -> int:
    """Bring to the front of `order` its best `wanted` that lie within `margin`. Returns how many."""
    for rank in range(min(wanted, count)):
        best, highest = rank, scores[order[rank]]
        for index in range(rank + 1, count):
            score = scores[order[index]]
            best, highest = (index if score > highest else best), max(score, highest)
        if rank and highest < scores[order[0]] - margin:
            return rank
        order[rank], order[best] = order[best], order[rank]
    return min(wanted, count)


@inner
def _efficiency(spec: Ints, board: Bytes) -> float:
    """How live the cube is: less in a short race, and not at all when the mover's next roll ends it."""
    if is_over(board):
        return 0.0
    if has_contact(spec, board):
        return CONTACT_EFFICIENCY
    pips = 0
    for place in range(1, START + 1):
        pips += place * board[place]
    turns_left = max((CHECKERS - board[OFF] + 1) // 2, pips / 4)
    return min(max(0.55 + pips / 800, 0.6), 0.7) * min(turns_left - 1, 1.0)


@kernel
def chances_of(
    spec: Ints, table: Floats, weights: Floats, widths: Ints, starter: int, boards: Bytes, chances: Doubles
) -> None:
    """Write a network's chances for boards whose opponent is on roll."""
    net = _net(weights, widths)
    for index in range(len(boards)):
        set_base(spec, net, boards[index])
        assess(spec, net, table, starter, boards[index], chances[index])


@kernel
def equities_of(spec: Ints, ladder: Doubles, boards: Bytes, chances: Doubles) -> Doubles:
    """Each board's equities by rung and owner, supposing that the opponent rolls without raising."""
    equities = np.empty((len(boards), CARRIED_RUNGS, 3))
    for index in range(len(boards)):
        static_equities(chances[index], ladder, _efficiency(spec, boards[index]), equities[index])
    return equities


@kernel
def allow_raises(ladder: Doubles, boards: Bytes, equities: Doubles) -> None:
    """Give the opponent its cube decision in each unfinished board's equities."""
    for index in range(len(boards)):
        if not is_over(boards[index]):
            let_opponent_raise(equities[index], ladder)


@kernel
def answer_to_raise(ladder: Doubles, equities: Doubles) -> tuple[float, bool]:
    return taken_equity(equities, ladder, 0)
