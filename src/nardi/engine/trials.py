"""Plays the trials of a rollout, with variance reduction.

At each turn, a trial averages the best reply over all rolls and compares that with the net's value of the
board. The trial's result is the sum of those corrections. Added to the net's first value, it has the same
expectation as the game's outcome, but without the luck of the rolls that came.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import all_rolls, roll_of, swap_chances
from nardi.engine.evaluator import Evaluator, Stakes
from nardi.engine.kernels.api import allow_raises
from nardi.engine.ladder import SWAPPED_OWNERS, swap_stakes
from nardi.engine.layout import (
    BEAVERS,
    BOARD,
    LADDER_RUNGS,
    MOVER,
    OUTCOMES,
    WIN_OIN,
    Float64Array,
    Int64Array,
    UInt8Array,
)
from nardi.engine.lookahead import best_replies, evaluate_at_depth, game_continues, mean_over_rolls

# Stakes for trials are built with this many rungs. Raising stops where too few are left to judge it.
TRIAL_RUNGS = LADDER_RUNGS + 10


class TrialStart(NamedTuple):
    """Where trials begin: a board that has just been played.

    If `decided` is true, the opponent has already made its cube decision and only has to roll.
    """

    board: UInt8Array
    stakes: Stakes
    rung: int = 0
    decided: bool = False


class Trials(NamedTuple):
    """Each trial's correction to the net's equity and chances for the start, and the nodes searched."""

    equities: Float64Array
    chances: Float64Array
    nodes: int


class _ActiveTrials(NamedTuple):
    """The unfinished trials. `equities` and `chances` are the net's values of their boards."""

    numbers: Int64Array
    boards: UInt8Array
    rungs: Int64Array
    owners: Int64Array
    equities: Float64Array
    chances: Float64Array


def static_value(evaluator: Evaluator, start: TrialStart) -> tuple[float, Float64Array]:
    """Return the net's equity and chances for a start, without look-ahead."""
    boards, stakes = start.board[None], start.stakes._replace(ladder=start.stakes.ladder[start.rung :])
    chances, equities = evaluate_at_depth(
        evaluator, boards, evaluator.chances(boards, stakes.starter), stakes, 0
    )
    if not start.decided:
        allow_raises(stakes.ladder, boards, equities)
    return float(equities[0, 0, stakes.owner]), chances[0]


def play_trials(
    evaluator: Evaluator, start: TrialStart, numbers: range, seed: int, weights: Iterable[float]
) -> Trials:
    """Play the trials with these numbers, one turn for each of `weights`, which scale the corrections."""
    count, stakes = len(numbers), start.stakes
    first = (start.board, start.rung, stakes.owner, *static_value(evaluator, start))
    active = _ActiveTrials(np.arange(count), *(np.array([each]).repeat(count, axis=0) for each in first))
    equities, chances, nodes = np.zeros(count), np.zeros((count, OUTCOMES)), 0
    for turn, weight in enumerate(weights):
        active = _ActiveTrials._make(field[game_continues(active.boards, stakes)] for field in active)
        if not len(active.numbers):
            break
        rolls = _rolls(evaluator.rules.game.dice, seed, turn, numbers)
        states = active.rungs * len(SWAPPED_OWNERS) + active.owners
        later = []
        for state in np.unique(states):
            group = _ActiveTrials._make(field[states == state] for field in active)
            may_raise = turn > 0 or not start.decided
            correction, after = _play_turn(evaluator, group, stakes, rolls[group.numbers], may_raise)
            equities[group.numbers] += weight * correction.equities * (-1) ** turn
            chances[group.numbers] += weight * (
                swap_chances(correction.chances) if turn % 2 else correction.chances
            )
            nodes += correction.nodes
            later.append(after)
        active, stakes = (
            _ActiveTrials._make(map(np.concatenate, zip(*later, strict=True))),
            swap_stakes(stakes),
        )
    return Trials(equities, chances, nodes)


def _play_turn(
    evaluator: Evaluator, active: _ActiveTrials, stakes: Stakes, rolls: Int64Array, may_raise: bool
) -> tuple[Trials, _ActiveTrials]:
    """Play the opponent's cube decision and roll in trials that have the same cube.

    Return each trial's correction, and the trials that continue.
    """
    rung, owner = int(active.rungs[0]), int(active.owners[0])
    ladder = stakes.ladder[rung:]
    # In the first turns many trials have the same board, which is searched only once.
    distinct, inverse = np.unique(np.ascontiguousarray(active.boards).view(f"V{BOARD}"), return_inverse=True)
    boards, inverse = distinct.view(np.uint8).reshape(-1, BOARD), inverse.ravel()
    replies = best_replies(evaluator, boards, stakes._replace(ladder=ladder, owner=owner))
    chances, unraised = (each[inverse] for each in mean_over_rolls(evaluator, replies.values))
    equities = unraised.copy()
    if may_raise and len(ladder) >= LADDER_RUNGS + 2:
        allow_raises(ladder, active.boards, equities)
    equity = equities[:, 0, owner]

    raised = equity < unraised[:, 0, owner]
    beaver = np.minimum(unraised[:, 2, MOVER], ladder[1, WIN_OIN]) > unraised[:, 1, MOVER]
    rungs_raised = raised * (1 + (beaver & bool(ladder[1, BEAVERS])))
    owners = np.where(raised, MOVER, owner)
    # If the equity differs from that of playing on, the raise was passed and the trial ends.
    continuing = equity == unraised[np.arange(len(equity)), rungs_raised, owners]
    chosen = inverse * len(all_rolls(evaluator.rules.game.dice)[1]) + rolls
    owners = np.take(SWAPPED_OWNERS, owners)
    after = _ActiveTrials(
        active.numbers,
        replies.boards[chosen],
        rung + rungs_raised,
        owners,
        replies.values.equities[chosen, rungs_raised, owners],
        replies.values.chances[chosen],
    )
    correction = Trials(equity - active.equities, chances - active.chances, replies.nodes)
    return correction, _ActiveTrials._make(field[continuing] for field in after)


def _rolls(dice: int, seed: int, turn: int, numbers: range) -> Int64Array:
    """Return each trial's roll at this turn, as an index into `all_rolls`.

    The dice are stratified. Each run of 36 trials (216 with three dice) has every throw once at each turn,
    and the first two turns go through every pair of throws. A trial's dice depend only on the seed and its
    number.
    """
    throws = _all_throws(dice)
    cycles, places = np.divmod(np.array(numbers), len(throws))
    keys = ([seed, turn, cycle * (turn > 1)] for cycle in range(cycles[0], cycles[-1] + 1))
    orders = np.array([np.random.default_rng(key).permutation(throws) for key in keys])
    rolls: Int64Array = orders[cycles - cycles[0], (places + cycles * (turn == 1)) % len(throws)]
    return rolls


@cache
def _all_throws(dice: int) -> Int64Array:
    """Return the index into `all_rolls` of each of the 36 (or 216) equally likely throws."""
    index = {roll.tobytes(): number for number, roll in enumerate(all_rolls(dice)[0])}
    return np.array([index[roll_of(throw).tobytes()] for throw in product(range(1, 7), repeat=dice)])


def normalise_chances(chances: Float64Array) -> Float64Array:
    """Clip chances at zero and rescale them. Variance reduction can make a tiny one negative."""
    clipped = chances.clip(0)
    tidy: Float64Array = clipped / clipped.sum(-1, keepdims=True)
    return tidy
