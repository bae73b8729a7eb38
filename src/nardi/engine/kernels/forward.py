"""A network's outputs for a board.

Plays differ in only a few places from the board that they start from, the base. So a play's first layer
is the base's plus a few rows.
"""

from collections.abc import Callable
from typing import NamedTuple

from nardi.engine.kernels.bits import lowest_bit
from nardi.engine.kernels.features import describe
from nardi.engine.kernels.jit import inlined, inner
from nardi.engine.kernels.vectors import WIDEST, lanes_above, lanes_unequal, loader, store
from nardi.engine.layout import (
    BOARD,
    BOARD_ROWS,
    COUNTS,
    FEATURES,
    HIDDEN_LANES,
    OUTPUTS,
    WIDEST_LAYER,
    Bytes,
    Floats,
    Ints,
)


class Net(NamedTuple):
    """`weights` has each layer's rows one after another, its bias last. The rest is scratch space."""

    weights: Floats
    widths: Ints
    sums: Floats
    rows: Ints
    scales: Floats
    base: Bytes


# `sums` begins with the present layer, and after the last one with the outputs. These follow.
_BASE_SUMS, _FEATURES, _BASE_FEATURES, SUMS_SIZE = (
    WIDEST_LAYER,
    *range(2 * WIDEST_LAYER, 2 * WIDEST_LAYER + 3 * BOARD, BOARD),
)

load_board = loader(BOARD)
_load_hidden = loader(HIDDEN_LANES)
_RowAdder = Callable[[Floats, Floats, int, int, Floats, Ints, Floats, int], None]


def _row_adder(lanes: int) -> _RowAdder:
    load = loader(lanes)

    @inlined
    def add(
        sums: Floats,
        first: Floats,
        at: int,
        column: int,
        weights: Floats,
        rows: Ints,
        scales: Floats,
        count: int,
    ) -> None:
        total = load(first, at + column)
        pairs = count >> 1 if lanes <= HIDDEN_LANES else 0
        # A narrow sum would wait on itself, so half of its rows go to a second one.
        other = total * 0
        for index in range(pairs):
            total += load(weights, rows[2 * index] + column) * scales[2 * index]
            other += load(weights, rows[2 * index + 1] + column) * scales[2 * index + 1]
        for index in range(2 * pairs, count):
            total += load(weights, rows[index] + column) * scales[index]
        store(sums, column, total + other if lanes <= HIDDEN_LANES else total)

    return add


_add_widest, _add_hidden, _add_outputs = map(_row_adder, (WIDEST, HIDDEN_LANES, OUTPUTS))


@inlined
def add_rows(
    sums: Floats, first: Floats, at: int, width: int, weights: Floats, rows: Ints, scales: Floats, count: int
) -> None:
    """`sums = first[at:] + scales[0] * weights[rows[0]:] + ...`, for `count` rows of `width` columns."""
    column = 0
    while column + WIDEST <= width:
        _add_widest(sums, first, at, column, weights, rows, scales, count)
        column += WIDEST
    while column + HIDDEN_LANES <= width:
        _add_hidden(sums, first, at, column, weights, rows, scales, count)
        column += HIDDEN_LANES
    if column < width:
        _add_outputs(sums, first, at, column, weights, rows, scales, count)


@inner
def set_base(spec: Ints, net: Net, board: Bytes) -> None:
    weights, widths, sums, _, _, base = net
    width = widths[0]
    store(base, 0, load_board(board, 0) * 0)
    store(sums, _BASE_FEATURES, load_board(sums, _FEATURES) * 0)
    for column in range(0, width, HIDDEN_LANES):
        store(sums, _BASE_SUMS + column, _load_hidden(weights, (BOARD_ROWS + FEATURES) * width + column))
    forward(spec, net, board, 1)
    store(base, 0, load_board(board, 0))
    store(sums, _BASE_FEATURES, load_board(sums, _FEATURES))
    for column in range(0, width, HIDDEN_LANES):
        store(sums, _BASE_SUMS + column, _load_hidden(sums, column))


@inner
def forward(spec: Ints, net: Net, board: Bytes, layers: int) -> bool:
    """Run so many layers on a board whose opponent is on roll. Returns whether there is contact."""
    weights, widths, sums, rows, scales, base = net
    contact = describe(spec, board, sums[_FEATURES:])
    width, count = widths[0], 0
    places = lanes_unequal(load_board(board, 0), load_board(base, 0))
    while places:
        place = lowest_bit(places)
        places &= places - 1
        # The row for an empty place is zero, and is left out.
        rows[count], scales[count] = (place * COUNTS + board[place]) * width, 1
        count += board[place] != 0
        rows[count], scales[count] = (place * COUNTS + base[place]) * width, -1
        count += base[place] != 0
    changed = lanes_unequal(load_board(sums, _FEATURES), load_board(sums, _BASE_FEATURES))
    while changed:
        index = lowest_bit(changed)
        changed &= changed - 1
        rows[count] = (BOARD_ROWS + index) * width
        scales[count] = sums[_FEATURES + index] - sums[_BASE_FEATURES + index]
        count += 1
    add_rows(sums, sums, _BASE_SUMS, width, weights, rows, scales, count)

    start = (BOARD_ROWS + FEATURES + 1) * width
    for layer in range(1, layers):
        inputs, width, count = width, widths[layer], 0
        # Most units are at zero after the rectifier, and their rows are skipped.
        for block in range(0, inputs, 64):
            active = lanes_above(load_board(sums, block), 0)
            active &= -1 if block + 64 <= inputs else (1 << HIDDEN_LANES) - 1
            while active:
                unit = block + lowest_bit(active)
                active &= active - 1
                rows[count], scales[count] = start + unit * width, sums[unit]
                count += 1
        add_rows(sums, weights, start + inputs * width, width, weights, rows, scales, count)
        start += (inputs + 1) * width
    return contact
