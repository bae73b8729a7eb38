"""Games that the networks play against themselves, and the targets that come out of them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import all_rolls, board_of, is_over, swap_boards, swap_chances
from nardi.engine.evaluator import Evaluator, Pruning, Ranked
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import BOARD, DRAW, OUTCOMES, Bytes, Doubles, Floats, Ints
from nardi.rules.position import Position

# Early networks can shuffle checkers for ever.
LONGEST_GAME = 500
# How much of the later turns' surprise a target takes on: the λ of TD(λ).
TRACE = 0.7
SECOND_BEST_SHARE = 0.12
RANDOM_SHARE = 0.02
# Good play seldom reaches back games and long primes, so in some games a side starts by playing at random.
WILD_GAME_SHARE = 0.2
LONGEST_WILD_START = 40
RANDOM_AMONG = 24
PRUNING = Pruning(3, 0.06)


class Lesson(NamedTuple):
    """Boards whose opponent is on roll, and the chances to learn: a row of siblings for each roll."""

    boards: Bytes
    targets: Floats


class Ply(NamedTuple):
    """One turn of each unfinished game: the board before it, from the mover's side, and its best plays."""

    games: Ints
    before: Bytes
    ranked: Ranked


def play_games(
    evaluator: Evaluator, count: int, rng: np.random.Generator, pruning: Pruning = PRUNING, top: int = 2
) -> Iterator[Ply]:
    """Play games side by side, with some exploring."""
    rolls, odds = all_rolls(evaluator.rules.game.dice)
    stakes = cubeless_stakes(evaluator.rules)
    boards = np.tile(board_of(Position.opening(evaluator.rules)), (count, 1))
    games = np.arange(count)
    wild_until = rng.integers(LONGEST_WILD_START, size=(count, 2)) * (
        rng.random((count, 2)) < WILD_GAME_SHARE / 2
    )
    for turn in range(LONGEST_GAME):
        roll = odds.cumsum()[:-1].searchsorted(rng.random(len(games)))
        ranked = evaluator.best_plays(boards, rolls[roll], stakes, pruning, top)
        whim = rng.random(len(games))
        after = ranked.boards[np.arange(len(games)), (whim > 1 - SECOND_BEST_SHARE).astype(int)]
        wild = (whim < RANDOM_SHARE) | (turn < wild_until[games, turn % 2])
        if wild.any():
            plays = evaluator.best_plays(boards[wild], rolls[roll[wild]], stakes, Pruning(0), RANDOM_AMONG)
            after[wild] = plays.boards[np.arange(len(plays.found)), rng.integers(plays.found)]
        yield Ply(games, boards, ranked)
        going = ~is_over(after)
        if not going.any():
            return
        games, boards = games[going], swap_boards(after[going])


def sampled_lesson(evaluator: Evaluator, games: int, rng: np.random.Generator) -> Lesson:
    """TD(λ): each board learns from the one roll that came. Quick, but noisy."""
    plies = list(play_games(evaluator, games, rng))
    return _traced(evaluator, plies, [ply.ranked.chances[:, 0] for ply in plies])


def exact_lesson(evaluator: Evaluator, games: int, rng: np.random.Generator) -> Lesson:
    """Each board learns from the mean over every roll, which has no dice noise."""
    rolls, odds = all_rolls(evaluator.rules.game.dice)
    stakes = cubeless_stakes(evaluator.rules)
    plies = list(play_games(evaluator, games, rng))
    expected = []
    for ply in plies:
        boards = ply.before.repeat(len(rolls), axis=0)
        best = evaluator.best_plays(boards, np.tile(rolls, (len(ply.games), 1)), stakes, PRUNING)
        expected.append(odds @ best.chances.reshape(-1, len(rolls), OUTCOMES))
    return _traced(evaluator, plies, expected)


def _traced(evaluator: Evaluator, plies: list[Ply], expected: list[Doubles]) -> Lesson:
    """Add to each turn's expectation a share of how wrong the net proved about the board that was reached.

    An exploring play does not spoil this: its cost is in neither term.
    """
    surprise = np.zeros((len(plies[0].games), OUTCOMES))
    targets = []
    for ply, expectation in zip(reversed(plies), reversed(expected), strict=True):
        target = swap_chances(expectation + TRACE * surprise[ply.games])
        surprise[ply.games] = target - evaluator.chances(swap_boards(ply.before))
        targets.append(target[:, :DRAW])
    boards = swap_boards(np.concatenate([ply.before for ply in reversed(plies)]))
    return Lesson(
        boards.reshape(-1, 1, BOARD), np.concatenate(targets).astype(np.float32).reshape(-1, 1, DRAW)
    )
