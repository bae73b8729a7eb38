"""A network's chances for a board.

`weights` holds each layer's rows one after another, its bias last; `widths` holds the layers' widths.
"""

import math

import numpy as np

from nardi.engine.kernels.features import describe
from nardi.engine.kernels.instructions import row_adder
from nardi.engine.kernels.jit import inner
from nardi.engine.layout import (
    BAR,
    BOARD,
    BOARD_ROWS,
    CHECKERS,
    COUNTS,
    DRAW,
    ENEMY,
    FEATURES,
    HIDDEN_LANES,
    LOSE_OIN,
    OFF,
    OPPOSED,
    OUTCOMES,
    OUTPUTS,
    WIDEST_LAYER,
    WIN_OIN,
    Bytes,
    Doubles,
    Floats,
    Ints,
)

# The rows of a scratch array, each WIDEST_LAYER long.
SUMS, SCALES, BASE_SUMS, OWN_FEATURES, BASE_FEATURES = range(5)
SCRATCH = (BASE_FEATURES + 1, WIDEST_LAYER)

_add_wide = row_adder(2 * HIDDEN_LANES)
_add_narrow = row_adder(HIDDEN_LANES)
_add_outputs = row_adder(OUTPUTS)


@inner
def evaluate(
    spec: Ints,
    weights: Floats,
    widths: Ints,
    boards: Bytes,
    picks: Ints,
    chances: Doubles,
    scratch: Floats,
    rows: Ints,
) -> None:
    """Fill `chances[i]` for each `i` in `picks`, boards whose opponent is on roll.

    Plays of one roll differ in a few places, so a board's first layer is the first one's plus a few rows.
    """
    sums, scales, base_sums = scratch[SUMS], scratch[SCALES], scratch[BASE_SUMS]
    features, base_features = scratch[OWN_FEATURES], scratch[BASE_FEATURES]
    width = widths[0]
    base = -1
    for pick in picks:
        board = boards[pick]
        if board[OFF] == CHECKERS or board[ENEMY + OFF] == CHECKERS:
            _read_result(spec, board, chances[pick])
            continue
        contact = describe(spec, board, features)
        count = 0
        if base < 0:
            for place in range(BOARD):
                rows[count], scales[count] = (place * COUNTS + board[place]) * width, 1
                count += board[place] != 0
            for index in range(FEATURES):
                base_features[index] = 0
            _copy(weights[(BOARD_ROWS + FEATURES) * width :], sums, width)
        else:
            for place in range(BOARD):
                if board[place] != boards[base, place]:
                    rows[count], scales[count] = (place * COUNTS + board[place]) * width, 1
                    rows[count + 1], scales[count + 1] = (place * COUNTS + boards[base, place]) * width, -1
                    count += 2
            _copy(base_sums, sums, width)
        for index in range(FEATURES):
            change = features[index] - base_features[index]
            rows[count], scales[count] = (BOARD_ROWS + index) * width, change
            count += change != 0
        add_rows(sums, width, weights, rows, scales, count)
        if base < 0:
            base = pick
            _copy(sums, base_sums, width)
            _copy(features, base_features, FEATURES)
        _later_layers(weights, widths, sums, rows, scales)
        _to_chances(spec, board, contact, sums, chances[pick])


@inner
def _copy(source: Floats, target: Floats, count: int) -> None:
    for index in range(count):
        target[index] = source[index]


@inner
def add_rows(sums: Floats, width: int, weights: Floats, rows: Ints, scales: Floats, count: int) -> None:
    column = 0
    while column + 2 * HIDDEN_LANES <= width:
        _add_wide(sums, column, weights, rows, scales, count)
        column += 2 * HIDDEN_LANES
    if column + HIDDEN_LANES <= width:
        _add_narrow(sums, column, weights, rows, scales, count)
    elif column < width:
        _add_outputs(sums, column, weights, rows, scales, count)


@inner
def _later_layers(weights: Floats, widths: Ints, sums: Floats, rows: Ints, scales: Floats) -> None:
    start = (BOARD_ROWS + FEATURES + 1) * widths[0]
    for layer in range(1, len(widths)):
        inputs, width = widths[layer - 1], widths[layer]
        # Most units are at zero after the rectifier, and their rows are skipped.
        count = np.uint64(0)
        for unit in range(inputs):
            rows[count], scales[count] = start + unit * width, sums[unit]
            count += np.uint64(sums[unit] > 0)
        _copy(weights[start + inputs * width :], sums, width)
        add_rows(sums, width, weights, rows, scales, int(count))
        start += (inputs + 1) * width


@inner
def _worst_loss(spec: Ints, board: Bytes, loser: int, contact: bool) -> int:
    """0 for an oin, 1 for a mars, 2 for a koks."""
    if board[loser + OFF]:
        return 0
    if not spec[OPPOSED]:
        return 1
    trapped = contact
    for place in range(19, BAR + 1):
        trapped |= board[loser + place] != 0
    return 2 if trapped else 1


@inner
def _read_result(spec: Ints, board: Bytes, chances: Doubles) -> None:
    for outcome in range(OUTCOMES):
        chances[outcome] = 0
    if board[OFF] == board[ENEMY + OFF]:
        chances[DRAW] = 1
    elif board[OFF] == CHECKERS:
        chances[WIN_OIN + _worst_loss(spec, board, ENEMY, False)] = 1
    else:
        chances[LOSE_OIN + _worst_loss(spec, board, 0, False)] = 1


@inner
def _to_chances(spec: Ints, board: Bytes, contact: bool, logits: Floats, chances: Doubles) -> None:
    """A softmax over the outcomes that can still happen."""
    best_win, worst_loss = _worst_loss(spec, board, ENEMY, contact), _worst_loss(spec, board, 0, contact)
    centre = max(logits[WIN_OIN], logits[LOSE_OIN])
    total = 0.0
    for outcome in range(DRAW):
        possible = outcome - WIN_OIN <= best_win if outcome < LOSE_OIN else outcome - LOSE_OIN <= worst_loss
        chances[outcome] = math.exp(min(logits[outcome] - centre, np.float32(60))) if possible else 0.0
        total += chances[outcome]
    scale = 1 / total
    for outcome in range(DRAW):
        chances[outcome] *= scale
    chances[DRAW] = 0
