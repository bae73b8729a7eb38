"""Runs a network on a board, updating the first layer incrementally.

A play changes only a few places of the board that it starts from, called the base. So the play's first layer
is the base's first layer plus and minus a few rows of weights.
"""

from collections.abc import Callable
from typing import NamedTuple

from nardi.engine.kernels.bits import lowest_bit
from nardi.engine.kernels.features import fill_features
from nardi.engine.kernels.jit import inlined, inner
from nardi.engine.kernels.layers import last_layer, narrow_layer, wide_layer
from nardi.engine.kernels.vectors import MAX_LANES, lanes_unequal, loader, store
from nardi.engine.layout import (
    BOARD,
    BOARD_ROWS,
    COUNTS,
    FEATURES,
    HIDDEN_LANES,
    MAX_LAYER_WIDTH,
    OUTPUTS,
    Float32Array,
    Int64Array,
    UInt8Array,
)


class KernelNet(NamedTuple):
    """A network as kernels take it, with its working buffers.

    `weights` holds each layer's rows one after another, with the bias last.
    """

    weights: Float32Array
    widths: Int64Array
    sums: Float32Array
    rows: Int64Array
    scales: Float32Array
    base: UInt8Array


# `sums` starts with the current layer's sums, which after the last layer are the outputs. These are the
# offsets of its other parts.
_BASE_SUMS, _FEATURES, _BASE_FEATURES, SUMS_SIZE = (
    MAX_LAYER_WIDTH,
    *range(2 * MAX_LAYER_WIDTH, 2 * MAX_LAYER_WIDTH + 3 * BOARD, BOARD),
)

load_board = loader(BOARD)
_load_hidden = loader(HIDDEN_LANES)


@inner
def set_base(spec: Int64Array, net: KernelNet, board: UInt8Array) -> None:
    """Make `board` the base that `forward` updates from."""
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


def _change_adder(lanes: int) -> Callable[[KernelNet, UInt8Array, int, int, int], None]:
    load = loader(lanes)

    @inlined
    def add(net: KernelNet, board: UInt8Array, places: int, features: int, column: int) -> None:
        weights, widths, sums, _, _, base = net
        width, total = widths[0], load(sums, _BASE_SUMS + column)
        while places:
            place = lowest_bit(places)
            places &= places - 1
            total += load(weights, (place * COUNTS + board[place]) * width + column)
            total -= load(weights, (place * COUNTS + base[place]) * width + column)
        while features:
            index = lowest_bit(features)
            features &= features - 1
            change = sums[_FEATURES + index] - sums[_BASE_FEATURES + index]
            total += load(weights, (BOARD_ROWS + index) * width + column) * change
        store(sums, column, total)

    return add


_change_widest, _change_hidden = map(_change_adder, (MAX_LANES, HIDDEN_LANES))


@inner
def forward(spec: Int64Array, net: KernelNet, board: UInt8Array, layers: int) -> bool:
    """Run the first `layers` layers on a board whose opponent is on roll. Return whether there is contact."""
    weights, widths, sums, rows, scales, base = net
    contact = fill_features(spec, board, sums[_FEATURES:])
    places = lanes_unequal(load_board(board, 0), load_board(base, 0))
    features = lanes_unequal(load_board(sums, _FEATURES), load_board(sums, _BASE_FEATURES))
    width, column = widths[0], 0
    while column + MAX_LANES <= width:
        _change_widest(net, board, places, features, column)
        column += MAX_LANES
    while column < width:
        _change_hidden(net, board, places, features, column)
        column += HIDDEN_LANES

    start = (BOARD_ROWS + FEATURES + 1) * width
    for layer in range(1, layers):
        inputs, width = width, widths[layer]
        if width == OUTPUTS:
            last_layer(sums, weights, start, inputs)
        elif width == HIDDEN_LANES:
            narrow_layer(sums, weights, start, inputs)
        else:
            wide_layer(sums, weights, start, inputs, width, rows, scales)
        start += (inputs + 1) * width
    return contact
