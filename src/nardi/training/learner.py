"""A network being fitted by gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nardi.engine.layout import BOARD, BOARD_ROWS, COUNTS, DRAW, FEATURES, OUTPUTS, Bytes, Floats
from nardi.engine.network import Network
from nardi.training import kernels

WEIGHT_DECAY = 0.02
# How much more an error counts where it differs between plays of one roll: only that changes the choice.
SIBLING_WEIGHT = 4.0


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
    return Network([layer.astype(np.float32) for layer in (first, *later)])


class Learner:
    """Each count's row is learnt as an increment on the one below, so tall stacks learn from short ones.

    The layers between hidden layers follow Muon (momentum, orthogonalised); the others follow Adam.
    """

    def __init__(self, network: Network) -> None:
        first, *later = (layer.copy() for layer in network.layers)
        self._table = first[:BOARD_ROWS].reshape(BOARD, COUNTS, -1)
        self._values: list[Floats] = [
            np.diff(self._table, axis=1, prepend=np.float32(0)),
            first[BOARD_ROWS:],
            *later,
        ]
        self._gradients = [np.zeros_like(value) for value in self._values]
        self._means = [np.zeros_like(value) for value in self._values]
        self._squares = [np.zeros_like(value) for value in self._values]
        self._averages = [value.copy() for value in self._values]
        self._steps = 0

    def network(self) -> Network:
        """The moving average of the weights, which plays better than the latest step."""
        increments, features, *later = self._averages
        table = np.zeros_like(increments)
        kernels.running_sums(increments, table)
        return Network([np.vstack((table.reshape(BOARD_ROWS, -1), features)), *later])

    def fit(self, boards: Bytes, features: Floats, targets: Floats, siblings: int, rate: float) -> float:
        """One step on a batch in which each run of `siblings` comes from one roll. Returns the mean error."""
        _, feature_rows, *later = self._values
        sums = features @ feature_rows
        kernels.add_board_rows(self._table, boards, sums)
        activations = []
        for layer in later:
            activations.append(np.maximum(sums, 0, out=sums))
            sums = sums @ layer[:-1]
            sums += layer[-1]
        chances = np.exp(sums[:, :DRAW] - sums[:, :DRAW].max(1, keepdims=True))
        residuals = chances / chances.sum(1, keepdims=True) - targets
        error = float(np.abs(residuals).sum(1).mean())
        if siblings > 1:
            groups = residuals.reshape(-1, siblings, DRAW)
            groups += SIBLING_WEIGHT * (groups - groups.mean(1, keepdims=True))
        errors = np.zeros_like(sums)
        errors[:, :DRAW] = residuals / len(boards)

        ones = np.ones(len(boards), np.float32)
        for layer, gradient, inputs in reversed(
            list(zip(later, self._gradients[2:], activations, strict=True))
        ):
            np.matmul(inputs.T, errors, out=gradient[:-1])
            gradient[-1] = ones @ errors
            errors = errors @ layer[:-1].T
            errors *= inputs > 0
        np.matmul(features.T, errors, out=self._gradients[1])
        kernels.board_gradient(boards, errors, self._gradients[0])
        self._descend(rate)
        return error

    def _descend(self, rate: float) -> None:
        self._steps += 1
        # The moments start at zero, so the first steps are eased in.
        rate *= min(1.0, self._steps / 500)
        parts = zip(self._values, self._gradients, self._means, self._squares, strict=True)
        for index, (value, gradient, mean, square) in enumerate(parts):
            if 2 <= index < len(self._values) - 1:
                mean += 0.1 * (gradient - mean)
                value *= 1 - rate * WEIGHT_DECAY
                value -= rate * 0.2 * max(value.shape) ** 0.5 * _orthogonalised(0.9 * mean + 0.1 * gradient)
            else:
                kernels.adam_step(
                    value.ravel(), gradient.ravel(), mean.ravel(), square.ravel(), rate, WEIGHT_DECAY
                )
        kernels.running_sums(self._values[0], self._table)
        if self._steps % 8 == 0:
            share = max(0.03, 80 / (80 + self._steps))
            for average, value in zip(self._averages, self._values, strict=True):
                average += share * (value - average)


def _orthogonalised(matrix: Floats) -> Floats:
    """Roughly the same singular vectors with every singular value 1, by Newton-Schulz steps.

    The coefficients are those published for Muon by Keller Jordan and others.
    """
    result = matrix / np.float32(np.linalg.norm(matrix) + 1e-20)
    for _ in range(4):
        gram = result.T @ result
        result = 3.4445 * result + result @ (2.0315 * (gram @ gram) - 4.7750 * gram)
    return result
