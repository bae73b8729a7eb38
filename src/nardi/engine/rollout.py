"""Rolls out plays and cube decisions: many cubeful games at the `instant` level, with variance reduction.

Each function yields a better estimate after every block of trials, so a caller may stop at any time. The
estimates depend on the seed, and not on the number of threads.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, product

import numpy as np

from nardi.engine.advice import advice_of, probabilities_of
from nardi.engine.answers import CubeRollout, Estimate, PlayRollout, PlaysRollout
from nardi.engine.arrays import board_of, swap_chances
from nardi.engine.evaluator import Evaluator, Stakes, evaluator_for
from nardi.engine.ladder import SWAPPED_OWNERS, swap_stakes
from nardi.engine.layout import CARRIED_RUNGS, OUTCOMES, Float64Array
from nardi.engine.match_equity import stakes_of
from nardi.engine.network import Weights
from nardi.engine.search import cube_equities, cube_starts
from nardi.engine.threads import parallel_map, thread_count
from nardi.engine.trials import TRIAL_RUNGS, Trials, TrialStart, normalise_chances, play_trials, static_value
from nardi.rules.errors import InvalidInput, whole_number
from nardi.rules.play import Play
from nardi.rules.situation import Situation

DEFAULT_TRIALS = 1296
MAX_TRIALS = 1_000_000
# How many trials are played in one block. The first block is small, to give an early result. With three dice
# all blocks are small, because their trials are slow.
SMALL_BLOCK, BLOCK = 36, 216
# No game between the shipped nets comes near this; it only bounds those between untrained ones.
MAX_TURNS = 2000


@dataclass(frozen=True)
class RolloutSettings:
    """How to roll out.

    `truncate` stops each trial after that many turns and uses the net's value. `threads` defaults to all
    cores.
    """

    trials: int = DEFAULT_TRIALS
    truncate: int | None = None
    seed: int = 0
    threads: int | None = None
    weights: Weights | None = None

    def __post_init__(self) -> None:
        whole_number("trials", self.trials, 2, MAX_TRIALS)
        whole_number("seed", self.seed, 0, 2**63)
        thread_count(self.threads)
        if self.truncate is not None:
            whole_number("truncate", self.truncate, 1, MAX_TURNS)


def roll_out_plays(
    situation: Situation, plays: Sequence[Play], settings: RolloutSettings
) -> Iterator[PlaysRollout]:
    """Roll out legal plays of one roll with the same dice for each, and yield them best first."""
    if not plays:
        raise InvalidInput("nothing can be played, so there is no play to roll out")
    evaluator, stakes = _prepare(situation, settings)
    for equities, chances in _run_trials(
        evaluator, [TrialStart(board_of(play.position), stakes) for play in plays], settings
    ):
        order = np.argsort(-equities.mean(1), kind="stable")
        ranked = (
            PlayRollout(
                plays[index],
                _estimate(equities[index]),
                _estimate(equities[order[0]] - equities[index]),
                probabilities_of(chances[index]),
            )
            for index in order
        )
        yield PlaysRollout(equities.shape[1], tuple(ranked))


def roll_out_position(situation: Situation, settings: RolloutSettings) -> Iterator[CubeRollout]:
    """Roll out the mover's equity before it rolls, and its cube decision if it may raise."""
    evaluator, stakes = _prepare(situation, settings)
    may_raise = situation.raise_refusal() is None
    starts = cube_starts(board_of(situation.position), stakes, beaver=situation.rules.beaver)
    starts = starts if may_raise else starts[:1]
    for equities, chances in _run_trials(evaluator, starts, settings):
        no_double, probabilities = _estimate(-equities[0]), probabilities_of(swap_chances(chances[0]))
        if not may_raise:
            yield CubeRollout(equities.shape[1], no_double, None, None, probabilities)
            continue
        by_rung = np.zeros((CARRIED_RUNGS, len(SWAPPED_OWNERS)))
        by_rung[: len(starts)] = equities.mean(1)[:, None]
        cube = cube_equities(swap_stakes(stakes), chances[0], by_rung)
        taken = Estimate(cube.double_take, _estimate(equities[1 + cube.beaver]).interval)
        yield CubeRollout(equities.shape[1], no_double, taken, advice_of(situation, cube), probabilities)


def _prepare(situation: Situation, settings: RolloutSettings) -> tuple[Evaluator, Stakes]:
    situation.check()
    evaluator = evaluator_for(situation.rules, settings.weights)
    return evaluator, stakes_of(evaluator, situation, TRIAL_RUNGS)


def _run_trials(
    evaluator: Evaluator, starts: Sequence[TrialStart], settings: RolloutSettings
) -> Iterator[tuple[Float64Array, Float64Array]]:
    """Yield, after each block, every start's equity in each trial so far and its mean chances."""
    blocks = _blocks(settings.trials, evaluator.rules.game.dice)
    turns = [1.0] * (settings.truncate or MAX_TURNS)

    def play(task: tuple[range, TrialStart]) -> Trials:
        return play_trials(evaluator, task[1], task[0], settings.seed, turns)

    first_equities, first_chances = map(
        np.array, zip(*(static_value(evaluator, s) for s in starts), strict=True)
    )
    equities, gained = np.empty((len(starts), settings.trials)), np.zeros((len(starts), OUTCOMES))
    results = parallel_map(play, product(blocks, starts), thread_count(settings.threads))
    for block in blocks:
        for index, trials in enumerate(islice(results, len(starts))):
            equities[index, block] = first_equities[index] + trials.equities
            gained[index] += trials.chances.sum(0)
        yield equities[:, : block.stop], normalise_chances(first_chances + gained / block.stop)


def _blocks(trials: int, dice: int) -> list[range]:
    edges = {*range(0, trials, BLOCK if dice == 2 else SMALL_BLOCK), min(SMALL_BLOCK, trials), trials}
    return [range(*pair) for pair in pairwise(sorted(edges))]


def _estimate(samples: Float64Array) -> Estimate:
    return Estimate.of(samples.tolist())
