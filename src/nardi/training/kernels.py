"""The sparse first layer's part of fitting. These compile afresh in each run, which takes a few seconds."""

import math

import numpy as np

from nardi.engine.kernels.features import describe
from nardi.engine.kernels.forward import add_rows
from nardi.engine.kernels.jit import uncached_kernel
from nardi.engine.layout import BOARD, COUNTS, FEATURES, Bytes, Floats, Ints


@uncached_kernel
def features_of(spec: Ints, boards: Bytes) -> Floats:
    """Each board's features, then a 1 for the bias."""
    features = np.ones((len(boards), FEATURES + 1), np.float32)
    for index in range(len(boards)):
        describe(spec, boards[index], features[index])
    return features


@uncached_kernel
def add_board_rows(table: Floats, boards: Bytes, sums: Floats) -> None:
    width = sums.shape[1]
    flat, rows, scales = table.reshape(-1), np.empty(BOARD, np.int64), np.ones(BOARD, np.float32)
    for index in range(len(boards)):
        count = 0
        for place in range(BOARD):
            rows[count] = (place * COUNTS + boards[index, place]) * width
            count += boards[index, place] != 0
        add_rows(sums[index], width, flat, rows, scales, count)


@uncached_kernel
def board_gradient(boards: Bytes, errors: Floats, gradient: Floats) -> None:
    """The gradient of each count's increment: it sums the errors of all boards with at least that count."""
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
            add_rows(gradient[place, count], width, flat, rows, scales, found)
            for unit in range(width if count > 1 else 0):
                gradient[place, count - 1, unit] = gradient[place, count, unit]


@uncached_kernel
def running_sums(increments: Floats, table: Floats) -> None:
    for place in range(BOARD):
        for count in range(1, COUNTS):
            row, below, increment = table[place, count], table[place, count - 1], increments[place, count]
            for unit in range(len(row)):
                row[unit] = below[unit] + increment[unit]


@uncached_kernel
def adam_step(
    values: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float, decay: float
) -> None:
    """All flat. The tiny terms keep the moments of rarely seen rows from going subnormal, which is slow."""
    step, kept = np.float32(rate), np.float32(1 - rate * decay)
    for index in range(len(values)):
        slope = gradient[index]
        mean[index] += np.float32(0.1) * (slope - mean[index] + np.float32(1e-25))
        square[index] += np.float32(0.002) * (slope * slope - square[index] + np.float32(1e-25))
        values[index] = values[index] * kept - step * mean[index] / (
            math.sqrt(square[index]) + np.float32(1e-7)
        )
