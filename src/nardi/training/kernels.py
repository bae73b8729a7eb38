"""Kernels for training the first layer, and for Adam. They are compiled in each run, in a few seconds."""

import numpy as np

from nardi.engine.kernels.bits import count_bits, lowest_bit
from nardi.engine.kernels.features import fill_features
from nardi.engine.kernels.jit import inner, uncached_kernel
from nardi.engine.kernels.layers import add_rows
from nardi.engine.kernels.vectors import lanes_above, lanes_unequal, loader, store
from nardi.engine.layout import BOARD, COUNTS, FEATURES, HIDDEN_LANES, Float32Array, Int64Array, UInt8Array

# The newest gradient's share of Adam's first and second moments.
MEAN_SHARE, SQUARE_SHARE = 0.05, 0.01
PADDED_FEATURES = (FEATURES // HIDDEN_LANES + 1) * HIDDEN_LANES

_load, _load_board = loader(HIDDEN_LANES), loader(BOARD)


def features_of(spec: Int64Array, boards: UInt8Array) -> Float32Array:
    """Return each board's features, followed by a 1 for the bias."""
    return padded_features_of(spec, boards)[:, : FEATURES + 1]


@uncached_kernel
def padded_features_of(spec: Int64Array, boards: UInt8Array) -> Float32Array:
    """Return what `features_of` does, followed by zeros up to whole SIMD vectors."""
    features = np.zeros((len(boards), PADDED_FEATURES), np.float32)
    for index in range(len(boards)):
        fill_features(spec, boards[index], features[index])
        features[index, FEATURES] = 1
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


@inner
def _list_rows(boards: UInt8Array, index: int, rows: Int64Array, scales: Float32Array) -> tuple[int, bool]:
    """List the first layer's rows for a board, or the changes from the board before it if those are fewer.

    Return their number, and whether they are changes. Plays of one roll differ in only a few places.
    """
    board, before = _load_board(boards, index * BOARD), _load_board(boards, max(index - 1, 0) * BOARD)
    added, removed, changed = lanes_above(board, 0), lanes_above(before, 0), lanes_unequal(board, before)
    follows = index > 0 and count_bits(added & changed) + count_bits(removed & changed) < count_bits(added)
    added, removed = (added & changed, removed & changed) if follows else (added, 0)
    count = 0
    for places, source, scale in ((added, index, 1), (removed, index - 1, -1)):
        while places:
            place = lowest_bit(places)
            places &= places - 1
            rows[count], scales[count] = place * COUNTS + boards[source, place], scale
            count += 1
    return count, follows


@uncached_kernel
def add_board_rows(table: Float32Array, boards: UInt8Array, sums: Float32Array) -> None:
    """Add to each board's sums the rows of `table` for its checker counts."""
    width = sums.shape[1]
    flat, rows, scales = table.reshape(-1), np.empty(BOARD, np.int64), np.empty(BOARD, np.float32)
    running, zeros = np.zeros(width, np.float32), np.zeros(width, np.float32)
    for index in range(len(boards)):
        count, follows = _list_rows(boards, index, rows, scales)
        for each in range(count):
            rows[each] *= width
        _add_rows(running, running if follows else zeros, flat, rows, scales, count)
        for column in range(0, width, HIDDEN_LANES):
            at = index * width + column
            store(sums, at, _load(sums, at) + _load(running, column))


@uncached_kernel
def add_board_gradient(boards: UInt8Array, errors: Float32Array, gradient: Float32Array) -> None:
    """Add to the gradient of `add_board_rows`'s table. This overwrites `errors`."""
    width = errors.shape[1]
    rows, scales = np.empty(BOARD, np.int64), np.empty(BOARD, np.float32)
    for index in range(len(boards) - 1, -1, -1):
        count, follows = _list_rows(boards, index, rows, scales)
        for each in range(count):
            start, scale = rows[each] * width, scales[each]
            for column in range(0, width, HIDDEN_LANES):
                error = _load(errors, index * width + column)
                store(gradient, start + column, _load(gradient, start + column) + error * scale)
        for column in range(0, width * follows, HIDDEN_LANES):
            at = index * width + column
            store(errors, at - width, _load(errors, at - width) + _load(errors, at))


@uncached_kernel
def running_sums(rows: Float32Array, sums: Float32Array, step: int) -> None:
    """Sum each place's rows over its counts from 1 to 15: upwards if `step` is 1, downwards if it is -1."""
    width = rows.shape[1]
    for place in range(BOARD):
        for column in range(0, width, HIDDEN_LANES):
            running = _load(rows, column) * 0
            for count in range(1, COUNTS):
                at = (place * COUNTS + count * step % COUNTS) * width + column
                running += _load(rows, at)
                store(sums, at, running)


@uncached_kernel
def adam_step(
    gradient: Float32Array, mean: Float32Array, square: Float32Array, steps: int, floor: float
) -> None:
    """Update Adam's moments, and replace `gradient` with the direction of the step.

    The tiny added terms keep the moments of rarely seen rows from becoming subnormal, which is slow.
    """
    derivatives, means, squares = gradient.reshape(-1), mean.reshape(-1), square.reshape(-1)
    mean_share, square_share = (
        np.float32(max(MEAN_SHARE, 1 / steps)),
        np.float32(max(SQUARE_SHARE, 1 / steps)),
    )
    tiny, least = np.float32(1e-28), np.float32(floor)
    for index in range(len(derivatives)):
        derivative = derivatives[index]
        means[index] += mean_share * (derivative - means[index] + tiny)
        squares[index] += square_share * (derivative * derivative - squares[index] + tiny)
        derivatives[index] = means[index] / (np.sqrt(squares[index]) + least)
