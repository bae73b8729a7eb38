"""Searches for positions where the net disagrees with its own look-ahead, and makes targets there."""

import numpy as np

from nardi.engine.arrays import all_rolls
from nardi.engine.evaluator import Evaluator
from nardi.engine.layout import DRAW
from nardi.training.loss import POINTS
from nardi.training.odd_positions import odd_boards
from nardi.training.self_play import play_from
from nardi.training.targets import PLAY_PRUNING, WINDOW_TURNS, Batch, paired_targets, td_lambda_batch

# A long plan, such as rolling a prime home, is misjudged by a little at each of many turns. So a target
# includes most of the later turns' TD errors, as a truncated rollout would.
ROLLOUT_LAMBDA = 0.85
# The chance of making targets in a game's first window of turns, and the least chance in a later one.
FIRST_CHANCE, LEAST_CHANCE = 0.5, 0.1


def blind_spot_batch(evaluator: Evaluator, games: int, rng: np.random.Generator) -> Batch:
    """Play from odd positions, and make exact targets for as long as the net is wrong about a game.

    The chance of making targets in a window of turns is the mean squared disagreement in the game's last
    such window, as a share of that of all windows so far.
    """
    rolls, odds = all_rolls(evaluator.rules.game.dice)
    starts = odd_boards(evaluator.rules, games, rng)
    chances, squares = np.full(games, FIRST_CHANCE), np.zeros(games)
    chosen, history = np.zeros(games, bool), []
    plies, pairs, expected = [], [], []
    for turn, ply in enumerate(play_from(evaluator, starts, rng, PLAY_PRUNING, 2)):
        if turn % WINDOW_TURNS == 0:
            if chosen.any():
                history += squares[chosen].tolist()
                chances[chosen] = np.maximum(squares[chosen] / (np.median(history) * 2 + 1e-12), LEAST_CHANCE)
            chosen[:], squares[:] = False, 0
            chosen[ply.games] = rng.random(len(ply.games)) < chances[ply.games]
        plies.append(ply.select(chosen[ply.games]))
        boards, targets = paired_targets(
            evaluator, plies[-1], rolls[None].repeat(len(plies[-1].games), 0), odds
        )
        said = evaluator.chances(boards.reshape(-1, boards.shape[-1])).reshape(targets.shape)
        misses = (targets - said)[..., :DRAW] @ POINTS
        squares[plies[-1].games] += misses[:, 0] ** 2 + (misses[:, 0] - misses[:, 1]) ** 2
        pairs.append(boards)
        expected.append(targets)
    return td_lambda_batch(evaluator, ROLLOUT_LAMBDA, games, plies, pairs, expected)
