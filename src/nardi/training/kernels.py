"""Kernels for the sparse parts of training. They are compiled in each run, which takes a few seconds."""

import math

import numpy as np

from nardi.engine.kernels.bits import lowest_bit
from nardi.engine.kernels.features import fill_features
from nardi.engine.kernels.jit import inlined, inner, uncached_kernel
from nardi.engine.kernels.layers import add_rows
from nardi.engine.kernels.vectors import lanes_above, loader, store, total
from nardi.engine.layout import BOARD, COUNTS, FEATURES, HIDDEN_LANES, Float32Array, Int64Array, UInt8Array

_load = loader(HIDDEN_LANES)


@uncached_kernel
def features_of(spec: Int64Array, boards: UInt8Array) -> Float32Array:
    """Return each board's features, followed by a 1 for the bias."""
    features = np.ones((len(boards), FEATURES + 1), np.float32)
    for index in range(len(boards)):
        fill_features(spec, boards[index], features[index])
    return features


@inner
def _add_rows(
    sums: Float32Array,
    first: Float32Array,
    weights: Float32Array,
    rows: Int64Array,
    scales: Float32Array,
    count: int,
) -> None:
    add_rows(sums, first, 0, len(sums), weights, rows, scales, count)


@inlined
def _list_active(inputs: Float32Array, width: int, rows: Int64Array, scales: Float32Array) -> int:
    count = 0
    for block in range(0, len(inputs), HIDDEN_LANES):
        active = lanes_above(_load(inputs, block), 0)
        while active:
            unit = block + lowest_bit(active)
            active &= active - 1
            rows[count], scales[count] = unit * width, inputs[unit]
            count += 1
    return count


@uncached_kernel
def relu_matmul(inputs: Float32Array, layer: Float32Array, sums: Float32Array) -> None:
    """Write `max(inputs, 0) @ layer` to `sums`, with the layer's last row as the bias. Zeros are skipped."""
    flat, rows, scales = layer.reshape(-1), np.empty(len(layer), np.int64), np.empty(len(layer), np.float32)
    for index in range(len(inputs)):
        count = _list_active(inputs[index], layer.shape[1], rows, scales)
        _add_rows(sums[index], layer[-1], flat, rows, scales, count)


@uncached_kernel
def backpropagate(
    inputs: Float32Array,
    errors: Float32Array,
    layer: Float32Array,
    gradient: Float32Array,
    costs: Float32Array,
) -> Int64Array:
    """Write a hidden layer's weight gradient, and replace `inputs` with their error terms.

    Each active input's error includes its unit's sparsity penalty from `costs`. Return how often each unit
    was active.
    """
    activity = np.zeros(len(costs), np.int64)
    width = layer.shape[1]
    rows, scales = np.empty(len(layer), np.int64), np.empty(len(layer), np.float32)
    gradient[:] = 0
    for index in range(len(inputs)):
        units, error = inputs[index], errors[index]
        count = _list_active(units, 1, rows, scales)
        units[:] = 0
        for each in range(count):
            start, product = rows[each] * width, _load(error, 0) * 0
            for column in range(0, width, HIDDEN_LANES):
                part = _load(error, column)
                product += part * _load(layer, start + column)
                store(gradient, start + column, _load(gradient, start + column) + part * scales[each])
            units[rows[each]] = total(product) + costs[rows[each]]
            activity[rows[each]] += 1
    return activity


@uncached_kernel
def add_board_rows(table: Float32Array, boards: UInt8Array, sums: Float32Array) -> None:
    width = sums.shape[1]
    flat, rows, scales = table.reshape(-1), np.empty(BOARD, np.int64), np.ones(BOARD, np.float32)
    for index in range(len(boards)):
        count = 0
        for place in range(BOARD):
            rows[count] = (place * COUNTS + boards[index, place]) * width
            count += boards[index, place] != 0
        _add_rows(sums[index], sums[index], flat, rows, scales, count)


@uncached_kernel
def board_gradient(boards: UInt8Array, errors: Float32Array, gradient: Float32Array) -> None:
    """Write the gradient of each count's increment: the summed errors of boards with at least that count."""
    width = errors.shape[1]
    flat, rows, scales = errors.reshape(-1), np.empty(len(boards), np.int64), np.ones(len(boards), np.float32)
    for place in range(BOARD):
        column = boards[:, place].copy()
        tallest = column.max()
        gradient[place] = 0
        for count in range(tallest, 0, -1):
            found = 0
            for index in range(len(boards)):
                rows[found] = index * width
                found += column[index] == count
            _add_rows(gradient[place, count], gradient[place, count], flat, rows, scales, found)
            for unit in range(width if count > 1 else 0):
                gradient[place, count - 1, unit] = gradient[place, count, unit]


@uncached_kernel
def running_sums(increments: Float32Array, table: Float32Array) -> None:
    for place in range(BOARD):
        for count in range(1, COUNTS):
            row, below, increment = table[place, count], table[place, count - 1], increments[place, count]
            for unit in range(len(row)):
                row[unit] = below[unit] + increment[unit]


@uncached_kernel
def adam_step(
    layer: Float32Array,
    gradient: Float32Array,
    mean: Float32Array,
    square: Float32Array,
    centres: Float32Array,
    rate: float,
    decay: float,
) -> None:
    """Take an Adam step on a layer whose last row is the bias, as if its inputs were centred on `centres`.

    Without centring, inputs that are nearly always on would all push a unit the same way and kill it. The
    tiny added terms keep the moments of rarely seen rows from becoming subnormal, which is slow.
    """
    step, shrink = np.float32(rate), np.float32(rate * decay)
    bias_derivatives, shift = gradient[-1].copy(), np.zeros(layer.shape[1], np.float32)
    for row in range(len(layer)):
        values, derivatives, means, squares, centre = (
            layer[row],
            gradient[row],
            mean[row],
            square[row],
            centres[row],
        )
        if centre == 0 and not derivatives.any() and not means.any():
            continue
        for unit in range(len(values)):
            derivative = derivatives[unit] - centre * bias_derivatives[unit]
            means[unit] += np.float32(0.1) * (derivative - means[unit] + np.float32(1e-25))
            squares[unit] += np.float32(0.002) * (derivative * derivative - squares[unit] + np.float32(1e-25))
            change = shrink * values[unit] + step * means[unit] / (
                math.sqrt(squares[unit]) + np.float32(1e-7)
            )
            values[unit] -= change
            shift[unit] += centre * change
    for unit in range(len(shift)):
        layer[-1, unit] += shift[unit]
