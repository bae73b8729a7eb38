"""The kernels that Python calls. Each works through a batch, and allocates its own scratch space."""

import numpy as np

from nardi.engine.kernels.cube import let_opponent_raise, static_equities, taken_equity
from nardi.engine.kernels.features import has_contact
from nardi.engine.kernels.forward import SCRATCH, evaluate
from nardi.engine.kernels.generator import NOTES, STEPS, TABLE_SIZE, generate
from nardi.engine.kernels.jit import inner, kernel
from nardi.engine.layout import (
    BOARD,
    CARRIED_RUNGS,
    CHECKERS,
    DRAW,
    ENEMY,
    MOST_PARTIALS,
    MOVER_MAY_RAISE,
    OFF,
    OPPONENT_MAY_RAISE,
    OUTCOMES,
    START,
    WIDEST_LAYER,
    Bytes,
    Doubles,
    Floats,
    Ints,
)

CONTACT_EFFICIENCY = 0.70


@kernel
def best_plays(
    spec: Ints,
    small: Floats,
    small_widths: Ints,
    large: Floats,
    large_widths: Ints,
    ladder: Doubles,
    owner: int,
    keep: int,
    margin: float,
    boards: Bytes,
    rolls: Bytes,
    found: Ints,
    out_boards: Bytes,
    out_steps: Ints,
    out_chances: Doubles,
    out_equities: Doubles,
) -> None:
    """For each `boards[i]` and `rolls[i]`, write the best plays, best first, to row `i` of the outputs.

    The small net scores every play. The large one then scores its best `keep` that lie within `margin`,
    unless `keep` is 0. `found[i]` says how many were written; the rest of the row repeats the best.
    """
    children = np.empty((MOST_PARTIALS, BOARD), np.uint8)
    notes = np.empty((MOST_PARTIALS, NOTES), np.int64)
    seen = np.zeros(TABLE_SIZE, np.int16)
    chances = np.empty((MOST_PARTIALS, OUTCOMES))
    scores = np.empty(MOST_PARTIALS)
    order = np.empty(MOST_PARTIALS, np.int64)
    scratch, rows = np.empty(SCRATCH, np.float32), np.empty(WIDEST_LAYER, np.int64)
    equities = np.empty((CARRIED_RUNGS, 3))
    top = out_steps.shape[1]
    for task in range(len(boards)):
        first, last = generate(spec, boards[task], rolls[task], children, notes, seen)
        count = last - first
        for index in range(count):
            order[index] = first + index
        if not keep or count > 1:
            evaluate(spec, small, small_widths, children, order[:count], chances, scratch, rows)
            count = _rank(
                spec, ladder, owner, children, chances, equities, scores, order[:count], keep or top
            )
        if keep:
            while count > 1 and scores[order[count - 1]] < scores[order[0]] - margin:
                count -= 1
            evaluate(spec, large, large_widths, children, order[:count], chances, scratch, rows)
            count = _rank(spec, ladder, owner, children, chances, equities, scores, order[:count], top)
        found[task] = count
        for rank in range(top):
            child = order[rank if rank < count else 0]
            for place in range(BOARD):
                out_boards[task, rank, place] = children[child, place]
            for outcome in range(OUTCOMES):
                out_chances[task, rank, outcome] = chances[child, outcome]
            out_steps[task, rank], out_equities[task, rank] = notes[child, STEPS], scores[child]


@inner
def _rank(
    spec: Ints,
    ladder: Doubles,
    owner: int,
    boards: Bytes,
    chances: Doubles,
    equities: Doubles,
    scores: Doubles,
    order: Ints,
    wanted: int,
) -> int:
    """Score the boards in `order`, and bring the best `wanted` to its front."""
    live = ladder[0, MOVER_MAY_RAISE] or ladder[0, OPPONENT_MAY_RAISE]
    for child in order:
        if live:
            static_equities(chances[child], ladder, _efficiency(spec, boards[child]), equities)
            if not _is_over(boards[child]):
                let_opponent_raise(equities, ladder)
            scores[child] = equities[0, owner]
        else:
            scores[child] = 0
            for outcome in range(OUTCOMES):
                scores[child] += chances[child, outcome] * ladder[0, outcome]
        # Where nothing is at stake any more, still play as if every result counted.
        for size in range(3):
            scores[child] += 1e-7 * (size + 1) * (chances[child, size] - chances[child, DRAW - 3 + size])
    wanted = min(wanted, len(order))
    for rank in range(wanted):
        best = rank
        for index in range(rank + 1, len(order)):
            if scores[order[index]] > scores[order[best]]:
                best = index
        order[rank], order[best] = order[best], order[rank]
    return wanted


@inner
def _is_over(board: Bytes) -> bool:
    return bool(board[OFF] == CHECKERS or board[ENEMY + OFF] == CHECKERS)


@inner
def _efficiency(spec: Ints, board: Bytes) -> float:
    """How live the cube is: less in a short race, and not at all when the mover's next roll ends it."""
    if _is_over(board):
        return 0.0
    if has_contact(spec, board):
        return CONTACT_EFFICIENCY
    pips = 0
    for place in range(1, START + 1):
        pips += place * board[place]
    turns_left = max((CHECKERS - board[OFF] + 1) // 2, pips / 4)
    return min(max(0.55 + pips / 800, 0.6), 0.7) * min(turns_left - 1, 1.0)


@kernel
def chances_of(spec: Ints, weights: Floats, widths: Ints, boards: Bytes) -> Doubles:
    """A network's chances for boards whose opponent is on roll."""
    chances = np.empty((len(boards), OUTCOMES))
    scratch, rows = np.empty(SCRATCH, np.float32), np.empty(WIDEST_LAYER, np.int64)
    pick = np.empty(1, np.int64)
    for index in range(len(boards)):
        pick[0] = index
        evaluate(spec, weights, widths, boards, pick, chances, scratch, rows)
    return chances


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
        if not _is_over(boards[index]):
            let_opponent_raise(equities[index], ladder)


@kernel
def answer_to_raise(ladder: Doubles, equities: Doubles) -> tuple[float, bool]:
    return taken_equity(equities, ladder, 0)
