"""Defines the loss: cross-entropy, plus a term for ranking the plays of one roll."""

import numpy as np

from nardi.engine.kernels.jit import uncached_kernel
from nardi.engine.layout import DRAW, Float32Array

# Siblings are plays of one roll. Only an error that differs between them changes the choice, so that part of
# the error gets this extra weight.
SIBLING_WEIGHT = 16.0
# A play that is this far behind the best, by both its target and the net, gets half of that weight.
CLOSE_EQUITY = 0.1
POINTS = np.array([1, 2, 3, -1, -2, -3], np.float32)
# The ranking is by two measures: money play, and only winning.
MEASURES = np.array([0.7 * POINTS, 0.3 * np.sign(POINTS)], np.float32)


@uncached_kernel
def output_errors(logits: Float32Array, targets: Float32Array, scale: float) -> float:
    """Replace `logits` with `scale` times the loss's gradient, and return the summed error in equity.

    `targets` has a row of siblings for each roll. The ranking term is the weighted variance of their errors.
    """
    rolls, siblings, _ = targets.shape
    chances, misses = np.empty((siblings, DRAW)), np.empty((siblings, len(MEASURES)))
    said, wanted, weights = np.empty(siblings), np.empty(siblings), np.empty(siblings)
    error = 0.0
    for roll in range(rolls):
        said[:], wanted[:], misses[:] = 0, 0, 0
        for play in range(siblings):
            row, whole = logits[roll * siblings + play], 0.0
            highest = max(row[0], row[1], row[2], row[3], row[4], row[5])
            for outcome in range(DRAW):
                chances[play, outcome] = np.exp(max(row[outcome] - highest, np.float32(-25)))
                whole += chances[play, outcome]
            for outcome in range(DRAW):
                chances[play, outcome] /= whole
                said[play] += chances[play, outcome] * POINTS[outcome]
                wanted[play] += targets[roll, play, outcome] * POINTS[outcome]
                residual = chances[play, outcome] - targets[roll, play, outcome]
                for measure in range(len(MEASURES)):
                    misses[play, measure] += residual * MEASURES[measure, outcome]
            error += abs(said[play] - wanted[play])
        best_said, best_wanted = said.max(), wanted.max()
        for play in range(siblings):
            weights[play] = 1 / (
                1 + (min(best_said - said[play], best_wanted - wanted[play]) / CLOSE_EQUITY) ** 2
            )
        for play in range(siblings):
            row = logits[roll * siblings + play]
            row[:] = 0
            for measure in range(len(MEASURES)):
                spread = mean = 0.0
                for other in range(siblings):
                    spread += min(weights[play], weights[other]) * (
                        misses[play, measure] - misses[other, measure]
                    )
                for outcome in range(DRAW):
                    mean += chances[play, outcome] * MEASURES[measure, outcome]
                for outcome in range(DRAW):
                    slope = chances[play, outcome] * (MEASURES[measure, outcome] - mean)
                    row[outcome] += SIBLING_WEIGHT * spread / siblings * slope
            for outcome in range(DRAW):
                row[outcome] = scale * (row[outcome] + chances[play, outcome] - targets[roll, play, outcome])
    return error
