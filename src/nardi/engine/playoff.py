"""Short rollouts that settle a close decision. They stop by work done, not by the clock, and so repeat."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nardi.engine.evaluator import Evaluator
from nardi.engine.layout import OUTCOMES, Doubles, Ints
from nardi.engine.levels import Stage
from nardi.engine.threads import cores, in_order
from nardi.engine.trials import Start, play_trials

# The look-ahead before a play-off has covered these turns exactly, so trials count only the later ones.
KNOWN_TURNS = 2
ROUND = 36
# A play-off is begun only with room for so many: one round tells little, and may cost more than it seemed to.
LEAST_TRIALS = 2 * ROUND
MOST_ROUNDS = 8
CUBE_ROUNDS = 4
# A play is dropped once it trails by so many standard errors, or could gain only a trifle.
CONFIDENCE = 1.8
TRIFLE = 0.002
MOST_THREADS = 2


def threads() -> int:
    return min(MOST_THREADS, cores())


def refine(
    evaluator: Evaluator, starts: Sequence[Start], stage: Stage, rivals: Doubles | None = None
) -> tuple[Doubles, Doubles]:
    """What turns beyond the known ones add to each start's equity and chances.

    With `rivals`, the starts' equities so far, trials go only to those that may still be the best.
    """
    # Nets err differently with each side on roll, so the last turn counts half.
    weights = [0.0] * KNOWN_TURNS + [1.0] * (stage.depth - KNOWN_TURNS - 1) + [0.5]
    equities = np.zeros((len(starts), MOST_ROUNDS * ROUND))
    chances = np.zeros((*equities.shape, OUTCOMES))
    played, running, work = np.zeros(len(starts), int), np.arange(len(starts)), 0
    for done in range(1, 1 + (CUBE_ROUNDS if rivals is None else MOST_ROUNDS)):
        numbers = range((done - 1) * ROUND, done * ROUND)
        play = partial(play_trials, evaluator, numbers=numbers, seed=0, weights=weights)
        results = in_order(play, [starts[index] for index in running], threads())
        for index, trials in zip(running, results, strict=True):
            equities[index, numbers], chances[index, numbers] = trials.equities, trials.chances
            played[index], work = numbers.stop, work + trials.work
        if rivals is not None:
            running = running[_in_the_running(rivals[running, None] + equities[running, : numbers.stop])]
        if len(running) == 1 or work * (done + 1) > stage.work * done:
            break
    return equities.sum(1) / played, chances.sum(1) / played[:, None]


def _in_the_running(equities: Doubles) -> Ints:
    """All had the same dice, so each is compared with the leader trial by trial."""
    leader = equities.mean(1).argmax()
    gaps = equities - equities[leader]
    hopes = gaps.mean(1) + CONFIDENCE * gaps.std(1) / gaps.shape[1] ** 0.5
    hopes[leader] = np.inf
    return np.flatnonzero(hopes > TRIFLE)
