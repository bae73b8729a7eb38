"""Refines a close decision with truncated rollouts. They stop by node count, so results are repeatable."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nardi.engine.evaluator import Evaluator
from nardi.engine.layout import OUTCOMES, Float64Array, Int64Array
from nardi.engine.levels import SearchStage
from nardi.engine.threads import cores, parallel_map
from nardi.engine.trials import TrialStart, play_trials

# The search before the rollout has covered these turns exactly, so trials count only the later ones.
SEARCHED_TURNS = 2
TRIALS_PER_ROUND = 36
# A rollout starts only if its budget covers this many trials. One round tells little, and its cost may be
# underestimated.
MIN_TRIALS = 2 * TRIALS_PER_ROUND
MAX_ROUNDS = 8
CUBE_ROUNDS = 4
# A play is dropped once it would gain less than MIN_GAIN on the leader, even with this many standard errors
# in its favour.
STANDARD_ERRORS = 1.8
MIN_GAIN = 0.002
MAX_SEARCH_THREADS = 2


def threads() -> int:
    return min(MAX_SEARCH_THREADS, cores())


def refine(
    evaluator: Evaluator,
    starts: Sequence[TrialStart],
    stage: SearchStage,
    searched_equities: Float64Array | None = None,
) -> tuple[Float64Array, Float64Array]:
    """Return the corrections to each start's equity and chances from the turns after SEARCHED_TURNS.

    If `searched_equities` is given, later rounds are played only for the starts that may still be the best.
    """
    # A net's bias depends on which side is on roll. Counting the last turn half averages the two.
    weights = [0.0] * SEARCHED_TURNS + [1.0] * (stage.depth - SEARCHED_TURNS - 1) + [0.5]
    equities = np.zeros((len(starts), MAX_ROUNDS * TRIALS_PER_ROUND))
    chances = np.zeros((*equities.shape, OUTCOMES))
    played, active, nodes = np.zeros(len(starts), int), np.arange(len(starts)), 0
    for done in range(1, 1 + (CUBE_ROUNDS if searched_equities is None else MAX_ROUNDS)):
        numbers = range((done - 1) * TRIALS_PER_ROUND, done * TRIALS_PER_ROUND)
        play = partial(play_trials, evaluator, numbers=numbers, seed=0, weights=weights)
        results = parallel_map(play, [starts[index] for index in active], threads())
        for index, trials in zip(active, results, strict=True):
            equities[index, numbers], chances[index, numbers] = trials.equities, trials.chances
            played[index], nodes = numbers.stop, nodes + trials.nodes
        if searched_equities is not None:
            active = active[_contenders(searched_equities[active, None] + equities[active, : numbers.stop])]
        if len(active) == 1 or nodes * (done + 1) > stage.max_nodes * done:
            break
    return equities.sum(1) / played, chances.sum(1) / played[:, None]


def _contenders(equities: Float64Array) -> Int64Array:
    """Return the plays that may still be best. All had the same dice, so they are compared trial by trial."""
    leader = equities.mean(1).argmax()
    gaps = equities - equities[leader]
    upper_bounds = gaps.mean(1) + STANDARD_ERRORS * gaps.std(1) / gaps.shape[1] ** 0.5
    upper_bounds[leader] = np.inf
    return np.flatnonzero(upper_bounds > MIN_GAIN)
