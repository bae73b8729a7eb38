"""Multiplies by hidden layers, forwards and backwards, skipping the units that ReLU has zeroed.

Boards are taken in groups of four consecutive ones, so their number must be a multiple of four. Plays of one
roll have nearly the same active units, so each weight that is loaded serves a whole group.
"""

import numpy as np

from nardi.engine.kernels.bits import lowest_bit
from nardi.engine.kernels.jit import inlined, uncached_kernel
from nardi.engine.kernels.vectors import at_least, lanes_above, lanes_unequal, loader, store, total
from nardi.engine.layout import HIDDEN_LANES, Float32Array, Int64Array

GROUP = 4
# The weights and the gradient of this many units fit in the fastest cache.
_BLOCK = 16

_load, _load_block = loader(HIDDEN_LANES), loader(_BLOCK)


@inlined
def _column(values: Float32Array, first: int, unit: int | np.uint64) -> tuple[float, float, float, float]:
    """Return a unit's value on each board of the group that starts at `first`."""
    row, column = np.uint64(first), np.uint64(unit)
    one, two, three = np.uint64(1), np.uint64(2), np.uint64(3)
    return (
        values[row, column],
        values[row + one, column],
        values[row + two, column],
        values[row + three, column],
    )


@uncached_kernel
def relu_matmul(inputs: Float32Array, layer: Float32Array, sums: Float32Array) -> None:
    """Apply ReLU to `inputs` in place, and write `inputs @ layer` to `sums`. The last row is the bias."""
    units, width = inputs.shape[1], layer.shape[1]
    rows, values = np.empty(units, np.int64), np.empty((units, GROUP), np.float32)
    for first in range(0, len(inputs), GROUP):
        count = 0
        for block in range(0, units, HIDDEN_LANES):
            active = 0
            for board in range(first, first + GROUP):
                rectified = at_least(_load(inputs, board * units + block), 0)
                store(inputs, board * units + block, rectified)
                active |= lanes_above(rectified, 0)
            while active:
                unit, slot = block + lowest_bit(active), np.uint64(count)
                active &= active - 1
                rows[slot] = unit * width
                values[slot, 0], values[slot, 1], values[slot, 2], values[slot, 3] = _column(
                    inputs, first, unit
                )
                count += 1
        for column in range(0, width, HIDDEN_LANES):
            a = b = c = d = _load(layer, units * width + column)
            for index in range(count):
                weights = _load(layer, rows[index] + column)
                a += weights * values[index, 0]
                b += weights * values[index, 1]
                c += weights * values[index, 2]
                d += weights * values[index, 3]
            at = first * width + column
            store(sums, at, a)
            store(sums, at + width, b)
            store(sums, at + 2 * width, c)
            store(sums, at + 3 * width, d)


@uncached_kernel
def backpropagate(
    inputs: Float32Array,
    errors: Float32Array,
    layer: Float32Array,
    gradient: Float32Array,
    costs: Float32Array,
    activity: Int64Array,
) -> None:
    """Add to a hidden layer's weight gradient, and replace its rectified `inputs` with their error terms.

    Each active input's error includes its unit's sparsity penalty from `costs`, and is counted in `activity`.
    """
    units, width = inputs.shape[1], layer.shape[1]
    for block in range(0, units, _BLOCK):
        for first in range(0, len(inputs), GROUP):
            active = 0
            for board in range(first, first + GROUP):
                active |= lanes_above(_load_block(inputs, board * units + block), 0)
            while active:
                unit = np.uint64(block + lowest_bit(active))
                active &= active - 1
                a, b, c, d = _column(inputs, first, unit)
                sum_a = sum_b = sum_c = sum_d = _load(layer, 0) * 0
                for column in range(0, width, HIDDEN_LANES):
                    at, row = first * width + column, np.int64(unit) * width + column
                    error_a, error_b = _load(errors, at), _load(errors, at + width)
                    error_c, error_d = _load(errors, at + 2 * width), _load(errors, at + 3 * width)
                    weights = _load(layer, row)
                    sum_a += error_a * weights
                    sum_b += error_b * weights
                    sum_c += error_c * weights
                    sum_d += error_d * weights
                    store(
                        gradient,
                        row,
                        _load(gradient, row) + error_a * a + error_b * b + error_c * c + error_d * d,
                    )
                cost = costs[unit]
                inputs[np.uint64(first), unit] = (total(sum_a) + cost) * np.float32(a > 0)
                inputs[np.uint64(first + 1), unit] = (total(sum_b) + cost) * np.float32(b > 0)
                inputs[np.uint64(first + 2), unit] = (total(sum_c) + cost) * np.float32(c > 0)
                inputs[np.uint64(first + 3), unit] = (total(sum_d) + cost) * np.float32(d > 0)
                activity[unit] += (a > 0) + (b > 0) + (c > 0) + (d > 0)


@uncached_kernel
def add_outer_products(errors: Float32Array, inputs: Float32Array, gradient: Float32Array) -> None:
    """Add `errors.T @ inputs` to `gradient`, skipping the errors that are zero."""
    units, width = errors.shape[1], inputs.shape[1]
    for first in range(0, len(errors), GROUP):
        for block in range(0, units, HIDDEN_LANES):
            active = 0
            for board in range(first, first + GROUP):
                active |= lanes_unequal(_load(errors, board * units + block), 0)
            while active:
                unit = block + lowest_bit(active)
                active &= active - 1
                a, b, c, d = _column(errors, first, unit)
                for column in range(0, width, HIDDEN_LANES):
                    at, row = first * width + column, unit * width + column
                    added = _load(gradient, row) + _load(inputs, at) * a + _load(inputs, at + width) * b
                    added += _load(inputs, at + 2 * width) * c + _load(inputs, at + 3 * width) * d
                    store(gradient, row, added)
