"""The mean over every roll of the best reply, a whole layer of the tree at a time.

Boards here have just been played, and their values are those of the side that played them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.arrays import all_rolls, is_over, swap_boards, swap_chances
from nardi.engine.evaluator import Evaluator, Pruning, Stakes
from nardi.engine.kernels.api import allow_raises, equities_of
from nardi.engine.ladder import SWAPPED_OWNERS, swap_stakes
from nardi.engine.layout import CHECKERS, MOVER, OFF, Float64Array, UInt8Array

REPLY_PRUNING = Pruning(3, 0.04)


class Values(NamedTuple):
    """Cubeless chances, and equities by rung and owner, for each board."""

    chances: Float64Array
    equities: Float64Array


class Replies(NamedTuple):
    """The best reply to each roll, a board's rolls together, with the replier's values."""

    boards: UInt8Array
    values: Values
    nodes: int


def game_continues(boards: UInt8Array, stakes: Stakes) -> NDArray[np.bool_]:
    """Whether the opponent rolls again: the game is not over, or it is owed a last turn."""
    owed: NDArray[np.bool_] = (boards[:, OFF] == CHECKERS) & (stakes.starter == MOVER)
    return ~is_over(boards) | owed


def evaluate_at_depth(
    evaluator: Evaluator, boards: UInt8Array, chances: Float64Array, stakes: Stakes, depth: int
) -> Values:
    """Values from `depth` turns ahead, supposing that the opponent rolls without raising first."""
    values = Values(chances.copy(), equities_of(evaluator.spec, stakes.ladder, boards, chances))
    if depth > 0 or stakes.starter == MOVER:
        continuing = game_continues(boards, stakes) & ((depth > 0) | is_over(boards))
        if continuing.any():
            later = best_replies(evaluator, boards[continuing], stakes, depth - 1).values
            values.chances[continuing], values.equities[continuing] = mean_over_rolls(evaluator, later)
    return values


def best_replies(evaluator: Evaluator, boards: UInt8Array, stakes: Stakes, depth: int = 0) -> Replies:
    """The replies are chosen at a glance, and then valued from `depth` turns further on."""
    theirs, rolls = swap_stakes(stakes), all_rolls(evaluator.rules.game.dice)[0]
    ranked = evaluator.best_plays(swap_boards(boards), rolls[None], theirs, REPLY_PRUNING)
    after = ranked.boards[:, 0]
    values = evaluate_at_depth(evaluator, after, ranked.chances[:, 0], theirs, depth)
    allow_raises(theirs.ladder, after, values.equities)
    return Replies(after, values, ranked.nodes)


def mean_over_rolls(evaluator: Evaluator, replies: Values) -> Values:
    """The values of the boards that were replied to."""
    odds = all_rolls(evaluator.rules.game.dice)[1]
    # Not a matrix product, whose rounding would depend on the size of the batch and on the BLAS.
    chances, equities = (
        np.einsum("r,br...->b...", odds, each.reshape(-1, len(odds), *each.shape[1:])) for each in replies
    )
    return Values(swap_chances(chances), -equities[:, :, SWAPPED_OWNERS])
