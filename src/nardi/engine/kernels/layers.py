"""Computes the layers after a network's first. Each reads its inputs from `sums` and overwrites them.

A layer's rows are in `weights` from index `start`, with the bias last.
"""

from collections.abc import Callable

from nardi.engine.kernels.bits import lowest_bit
from nardi.engine.kernels.jit import inlined
from nardi.engine.kernels.vectors import MAX_LANES, at_least, lanes_above, loader, store
from nardi.engine.layout import HIDDEN_LANES, MAX_LAYER_WIDTH, OUTPUTS, Float32Array, Int64Array

_WORD = 64
_load_word, _load_hidden, _load_outputs = map(loader, (_WORD, HIDDEN_LANES, OUTPUTS))


def _row_adder(
    lanes: int,
) -> Callable[[Float32Array, Float32Array, int, int, Float32Array, Int64Array, Float32Array, int], None]:
    load = loader(lanes)

    @inlined
    def add(
        sums: Float32Array,
        first: Float32Array,
        at: int,
        column: int,
        weights: Float32Array,
        rows: Int64Array,
        scales: Float32Array,
        count: int,
    ) -> None:
        total = load(first, at + column)
        for index in range(count):
            total += load(weights, rows[index] + column) * scales[index]
        store(sums, column, total)

    return add


_add_widest, _add_hidden = map(_row_adder, (MAX_LANES, HIDDEN_LANES))


@inlined
def add_rows(
    sums: Float32Array,
    first: Float32Array,
    at: int,
    width: int,
    weights: Float32Array,
    rows: Int64Array,
    scales: Float32Array,
    count: int,
) -> None:
    """Set `sums` to `first[at:] + scales[0] * weights[rows[0]:] + ...`, over `count` rows of `width`."""
    column = 0
    while column + MAX_LANES <= width:
        _add_widest(sums, first, at, column, weights, rows, scales, count)
        column += MAX_LANES
    while column < width:
        _add_hidden(sums, first, at, column, weights, rows, scales, count)
        column += HIDDEN_LANES


@inlined
def _active_units(sums: Float32Array, block: int, inputs: int) -> int:
    """Return a bit mask of a block's positive units. ReLU zeroes most units, so their rows are skipped."""
    present = -1 if block + _WORD <= inputs else (1 << HIDDEN_LANES) - 1
    return lanes_above(_load_word(sums, block), 0) & present


@inlined
def wide_layer(
    sums: Float32Array,
    weights: Float32Array,
    start: int,
    inputs: int,
    width: int,
    rows: Int64Array,
    scales: Float32Array,
) -> None:
    """Compute a layer of any width. That takes several passes, so the active units are listed first."""
    count = 0
    for block in range(0, inputs, _WORD):
        active = _active_units(sums, block, inputs)
        while active:
            unit = block + lowest_bit(active)
            active &= active - 1
            rows[count], scales[count] = start + unit * width, sums[unit]
            count += 1
    add_rows(sums, weights, start + inputs * width, width, weights, rows, scales, count)


@inlined
def narrow_layer(sums: Float32Array, weights: Float32Array, start: int, inputs: int) -> None:
    """Compute a layer of HIDDEN_LANES units. Three accumulators rotate, to hide the addition's latency."""
    first = _load_hidden(weights, start + inputs * HIDDEN_LANES)
    second = third = first * 0
    for block in range(0, inputs, _WORD):
        active = _active_units(sums, block, inputs)
        while active:
            unit = block + lowest_bit(active)
            active &= active - 1
            row = _load_hidden(weights, start + unit * HIDDEN_LANES)
            first, second, third = second, third, first + row * sums[unit]
    store(sums, 0, first + second + third)


@inlined
def last_layer(sums: Float32Array, weights: Float32Array, start: int, inputs: int) -> None:
    """Compute the output layer. Its rows are so short that skipping one would cost more than adding it."""
    first = _load_outputs(weights, start + inputs * OUTPUTS)
    second = third = fourth = first * 0
    for block in range(0, inputs, HIDDEN_LANES):
        store(sums, block, at_least(_load_hidden(sums, block), 0))
        for lane in range(HIDDEN_LANES):
            unit = (block + lane) & (MAX_LAYER_WIDTH - 1)  # masked so that no test for a negative is compiled
            row = _load_outputs(weights, start + unit * OUTPUTS)
            first, second, third, fourth = second, third, fourth, first + row * sums[unit]
    store(sums, 0, (first + second) + (third + fourth))
