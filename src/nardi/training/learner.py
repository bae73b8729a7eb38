"""A network being fitted by gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nardi.engine.layout import BOARD, BOARD_ROWS, COUNTS, DRAW, FEATURES, OUTPUTS, Bytes, Doubles, Floats
from nardi.engine.network import Network, aligned
from nardi.training import kernels

BATCH = 2048
WEIGHT_DECAY = 0.02
# How much more an error counts where it differs between plays of one roll: only that changes the choice.
SIBLING_WEIGHT = 16.0
# What the outcomes are worth for money, and where only winning counts.
_WORTHS = (np.array([[1, 2, 3, -1, -2, -3], [1, 1, 1, -1, -1, -1]]) * [[0.7], [0.3]]).astype(np.float32)
# A net runs in proportion to its active units, so a layer is pressed to keep to so many, and a quarter.
ACTIVE_UNITS = 64
# A unit that is hardly ever active gets no gradient, so its bias is raised by this many learning rates.
IDLE_SHARE = 0.005
REVIVAL = 2.0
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


def _aligned_copy(values: Floats) -> Floats:
    copy = aligned(*values.shape)
    copy[:] = values
    return copy


class _Thrift:
    """What each unit of a layer pays for being active. Busy units pay most, and idle ones are paid."""

    def __init__(self, units: int) -> None:
        self.costs = np.zeros(units, np.float32)
        self._wanted = min(ACTIVE_UNITS / units, 0.25)
        self._price = 1e-4

    def adjust(self, shares: Doubles) -> None:
        self._price = min(max(self._price * (1.01 if shares.mean() > self._wanted else 0.99), 1e-6), 1e-2)
        self.costs[:] = self._price * (shares - self._wanted / 4) / BATCH


class Learner:
    """Each count's row is learnt as an increment on the one below, so tall stacks learn from short ones.

    The layers between hidden layers follow Muon (momentum, orthogonalised); the others follow Adam.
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
        self._thrifts = [_Thrift(len(layer) - 1) for layer in self._values[1:-1]]
        self._sums = [aligned(BATCH, layer.shape[1]) for layer in self._values[:-1]]
        self._steps = 0

    def network(self) -> Network:
        """The moving average of the weights, which plays better than the latest step."""
        first = self._averages[0].copy()
        kernels.running_sums(_by_place(self._averages[0]), _by_place(first))
        return Network([first, *self._averages[1:]])

    def fit(self, boards: Bytes, features: Floats, targets: Floats, siblings: int, rate: float) -> float:
        """One step on a batch in which each run of `siblings` comes from one roll. Returns the mean error."""
        (first, *hidden, last), sums = self._values, self._sums
        kernels.add_board_rows(self._table, boards, np.matmul(features, first[BOARD_ROWS:], out=sums[0]))
        for index, layer in enumerate(hidden):
            kernels.rectified_product(sums[index], layer, sums[index + 1])
        units = np.maximum(sums[-1], 0)
        errors, error = _output_errors(units @ last[:-1] + last[-1], targets, siblings)

        ones = np.ones(len(boards), np.float32)
        self._gradients[-1][:-1], self._gradients[-1][-1] = units.T @ errors, ones @ errors
        errors = np.multiply(errors @ last[:-1].T, units > 0, out=sums[-1])
        for index in reversed(range(len(hidden))):
            gradient, thrift = self._gradients[1 + index], self._thrifts[index]
            activity = kernels.pass_back(sums[index], errors, hidden[index], gradient, thrift.costs)
            gradient[-1], errors = ones @ errors, sums[index]
            thrift.adjust(activity / BATCH)
            self._values[index][-1] += rate * REVIVAL * (activity < IDLE_SHARE * BATCH)
        np.matmul(features.T, errors, out=self._gradients[0][BOARD_ROWS:])
        kernels.board_gradient(boards, errors, _by_place(self._gradients[0]))
        if self._steps % 64 == 0:
            reached = (boards[:, :, None] >= np.arange(COUNTS)).mean(0) * (np.arange(COUNTS) > 0)
            self._centres[0][:-1] = np.concatenate((reached.ravel(), features[:, :-1].mean(0)))
            self._centres[-1][:-1] = units.mean(0)
        self._descend(rate)
        return error

    def _descend(self, rate: float) -> None:
        self._steps += 1
        # The moments start at zero, so the first steps are eased in.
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


def _by_place(first_layer: Floats) -> Floats:
    return first_layer[:BOARD_ROWS].reshape(BOARD, COUNTS, -1)


def _output_errors(logits: Floats, targets: Floats, siblings: int) -> tuple[Floats, float]:
    """The gradient of cross-entropy plus the squared spread of siblings' errors; and the mean error."""
    chances = np.exp(logits[:, :DRAW] - logits[:, :DRAW].max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    residuals = chances - targets
    groups = (residuals @ _WORTHS.T).reshape(-1, siblings, len(_WORTHS))
    spread = (groups - groups.mean(1, keepdims=True)).reshape(len(logits), -1) @ _WORTHS
    spread = chances * (spread - (chances * spread).sum(1, keepdims=True))
    errors = np.zeros_like(logits)
    errors[:, :DRAW] = (residuals + SIBLING_WEIGHT * spread) / len(logits)
    return errors, float(np.abs(residuals @ _WORTHS[0]).mean() / _WORTHS[0, 0])


def _orthogonalised(matrix: Floats) -> Floats:
    """Roughly the same singular vectors with every singular value 1, by Newton-Schulz steps.

    The coefficients are those published for Muon by Keller Jordan and others.
    """
    result = matrix / np.float32(np.linalg.norm(matrix) + 1e-20)
    for _ in range(4):
        gram = result.T @ result
        result = 3.4445 * result + result @ (2.0315 * (gram @ gram) - 4.7750 * gram)
    return result
