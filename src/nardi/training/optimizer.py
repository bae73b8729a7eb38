"""Fits a network by gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nardi.engine.layout import (
    BOARD,
    BOARD_ROWS,
    COUNTS,
    DRAW,
    FEATURES,
    OUTPUTS,
    Float32Array,
    Float64Array,
    UInt8Array,
)
from nardi.engine.network import Network, aligned
from nardi.training import kernels

MINIBATCH_SIZE = 2048
WEIGHT_DECAY = 0.02
# Siblings are plays of one roll. Only an error that differs between them changes the choice, so that part of
# the error gets this extra weight.
SIBLING_WEIGHT = 16.0
# Each outcome's value in money play, and when only winning counts.
_OUTCOME_VALUES = (np.array([[1, 2, 3, -1, -2, -3], [1, 1, 1, -1, -1, -1]]) * [[0.7], [0.3]]).astype(
    np.float32
)
# Evaluation time grows with the number of active units, so a penalty keeps each layer to this many, and to a
# quarter of its width at most.
ACTIVE_UNITS = 64
# A unit active less often than DEAD_UNIT_ACTIVITY gets almost no gradient. To revive it, each step raises its
# bias by DEAD_UNIT_BIAS_STEP times the learning rate.
DEAD_UNIT_ACTIVITY = 0.005
DEAD_UNIT_BIAS_STEP = 2.0
MUON_SCALE = 0.2


def random_network(hidden: Sequence[int], rng: np.random.Generator) -> Network:
    increments = rng.normal(0, 0.1, (BOARD, COUNTS, hidden[0])) / np.arange(1, COUNTS + 1)[:, None]
    increments[:, 0] = 0
    first = np.vstack(
        (increments.cumsum(1).reshape(BOARD_ROWS, -1), rng.normal(0, 0.15, (FEATURES + 1, hidden[0])))
    )
    later = [
        rng.normal(0, inputs**-0.5, (inputs + 1, width)) for inputs, width in pairwise((*hidden, OUTPUTS))
    ]
    later[-1] *= 0.1
    first[-1] -= 0.7
    return Network([layer.astype(np.float32) for layer in (first, *later)])


def _aligned_copy(values: Float32Array) -> Float32Array:
    copy = aligned(*values.shape)
    copy[:] = values
    return copy


class SparsityPenalty:
    """An adaptive penalty on each unit's activity, which keeps a layer sparse.

    Units that are often active are penalised most, and those that seldom are get a negative penalty.
    """

    def __init__(self, units: int) -> None:
        self.costs = np.zeros(units, np.float32)
        self._wanted = min(ACTIVE_UNITS / units, 0.25)
        self._strength = 1e-4

    def adjust(self, shares: Float64Array) -> None:
        self._strength = min(
            max(self._strength * (1.01 if shares.mean() > self._wanted else 0.99), 1e-6), 1e-2
        )
        self.costs[:] = self._strength * (shares - self._wanted / 4) / MINIBATCH_SIZE


class Optimizer:
    """Holds a network's weights during training, and updates them one minibatch at a time.

    Layers between hidden layers use Muon (orthogonalised momentum), and the others use Adam. The row for each
    checker count is learnt as an increment on the row below, so rare tall stacks learn from short ones.
    """

    def __init__(self, network: Network) -> None:
        self._values = [_aligned_copy(layer) for layer in network.layers]
        self._table = _aligned_copy(_by_place(self._values[0]))
        _by_place(self._values[0])[:] = np.diff(self._table, axis=1, prepend=np.float32(0))
        self._gradients, self._means, self._squares = (
            [_aligned_copy(np.zeros_like(value)) for value in self._values] for _ in range(3)
        )
        self._centres = [np.zeros(len(value), np.float32) for value in self._values]
        self._averages = [value.copy() for value in self._values]
        self._penalties = [SparsityPenalty(len(layer) - 1) for layer in self._values[1:-1]]
        self._sums = [aligned(MINIBATCH_SIZE, layer.shape[1]) for layer in self._values[:-1]]
        self._steps = 0

    def network(self) -> Network:
        """Return the moving average of the weights, which plays better than the latest weights."""
        first = self._averages[0].copy()
        kernels.running_sums(_by_place(self._averages[0]), _by_place(first))
        return Network([first, *self._averages[1:]])

    def step(
        self, boards: UInt8Array, features: Float32Array, targets: Float32Array, siblings: int, rate: float
    ) -> float:
        """Take one step and return the mean error. Each run of `siblings` boards comes from one roll."""
        (first, *hidden, last), sums = self._values, self._sums
        kernels.add_board_rows(self._table, boards, np.matmul(features, first[BOARD_ROWS:], out=sums[0]))
        for index, layer in enumerate(hidden):
            kernels.relu_matmul(sums[index], layer, sums[index + 1])
        units = np.maximum(sums[-1], 0)
        errors, error = _output_errors(units @ last[:-1] + last[-1], targets, siblings)

        ones = np.ones(len(boards), np.float32)
        self._gradients[-1][:-1], self._gradients[-1][-1] = units.T @ errors, ones @ errors
        errors = np.multiply(errors @ last[:-1].T, units > 0, out=sums[-1])
        for index in reversed(range(len(hidden))):
            gradient, penalty = self._gradients[1 + index], self._penalties[index]
            activity = kernels.backpropagate(sums[index], errors, hidden[index], gradient, penalty.costs)
            gradient[-1], errors = ones @ errors, sums[index]
            penalty.adjust(activity / MINIBATCH_SIZE)
            self._values[index][-1] += (
                rate * DEAD_UNIT_BIAS_STEP * (activity < DEAD_UNIT_ACTIVITY * MINIBATCH_SIZE)
            )
        np.matmul(features.T, errors, out=self._gradients[0][BOARD_ROWS:])
        kernels.board_gradient(boards, errors, _by_place(self._gradients[0]))
        if self._steps % 64 == 0:
            reached = (boards[:, :, None] >= np.arange(COUNTS)).mean(0) * (np.arange(COUNTS) > 0)
            self._centres[0][:-1] = np.concatenate((reached.ravel(), features[:, :-1].mean(0)))
            self._centres[-1][:-1] = units.mean(0)
        self._update_weights(rate)
        return error

    def _update_weights(self, rate: float) -> None:
        self._steps += 1
        # Warm the learning rate up, because the moments start at zero.
        rate *= min(1.0, self._steps / 500)
        parts = zip(self._values, self._gradients, self._means, self._squares, self._centres, strict=True)
        for index, (value, gradient, mean, square, centres) in enumerate(parts):
            if 0 < index < len(self._values) - 1:
                mean += 0.1 * (gradient - mean)
                direction = _orthogonalised(0.9 * mean + 0.1 * gradient)
                value *= 1 - rate * WEIGHT_DECAY
                value -= rate * MUON_SCALE * max(value.shape) ** 0.5 * direction
            else:
                kernels.adam_step(value, gradient, mean, square, centres, rate, WEIGHT_DECAY)
        kernels.running_sums(_by_place(self._values[0]), self._table)
        if self._steps % 8 == 0:
            share = max(0.03, 80 / (80 + self._steps))
            for average, value in zip(self._averages, self._values, strict=True):
                average += share * (value - average)


def _by_place(first_layer: Float32Array) -> Float32Array:
    return first_layer[:BOARD_ROWS].reshape(BOARD, COUNTS, -1)


def _output_errors(logits: Float32Array, targets: Float32Array, siblings: int) -> tuple[Float32Array, float]:
    """Return the loss's gradient by the logits, and the mean error in equity.

    The loss is the cross-entropy plus the variance of the equity errors among siblings.
    """
    chances = np.exp(logits[:, :DRAW] - logits[:, :DRAW].max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    residuals = chances - targets
    groups = (residuals @ _OUTCOME_VALUES.T).reshape(-1, siblings, len(_OUTCOME_VALUES))
    spread = (groups - groups.mean(1, keepdims=True)).reshape(len(logits), -1) @ _OUTCOME_VALUES
    spread = chances * (spread - (chances * spread).sum(1, keepdims=True))
    errors = np.zeros_like(logits)
    errors[:, :DRAW] = (residuals + SIBLING_WEIGHT * spread) / len(logits)
    return errors, float(np.abs(residuals @ _OUTCOME_VALUES[0]).mean() / _OUTCOME_VALUES[0, 0])


def _orthogonalised(matrix: Float32Array) -> Float32Array:
    """Return roughly the same matrix with every singular value 1, by Newton-Schulz iteration.

    The coefficients are those published for Muon by Keller Jordan and others.
    """
    result = matrix / np.float32(np.linalg.norm(matrix) + 1e-20)
    for _ in range(4):
        gram = result.T @ result
        result = 3.4445 * result + result @ (2.0315 * (gram @ gram) - 4.7750 * gram)
    return result
