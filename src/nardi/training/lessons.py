"""The targets that come out of self-play."""

from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import all_rolls, is_over, swap_boards, swap_chances
from nardi.engine.evaluator import Evaluator, Pruning
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import DRAW, ENEMY, HOME, OUTCOMES, SHARED, Bytes, Doubles, Floats
from nardi.training.games import Ply, play_games, random_rolls

# How much of the later turns' surprise a target takes on: the λ of TD(λ). Higher ones proved worse.
TRACE = 0.7
EXACT_TRACE = 0.5
PLAYING = Pruning(3, 0.15)
REPLYING = Pruning(3, 0.04)
SHORTLIST = 4
# The turns of one game teach much the same, so exact targets are made for one spell of turns in so many.
SPELL, THINNING = 6, 4


class Lesson(NamedTuple):
    """Boards whose opponent is on roll, and the chances to learn: a row of siblings for each roll."""

    boards: Bytes
    targets: Floats


def lesson_of(evaluator: Evaluator, boards: Bytes, chances: Doubles | Floats) -> Lesson:
    """Leave out the rolls that end the game or reach the bear-off table: no net is asked about those."""
    outside = boards[..., HOME + 1 : ENEMY].any(-1) | boards[..., ENEMY + HOME + 1 :].any(-1)
    wanted = (~is_over(boards) & (outside | bool(evaluator.spec[SHARED]))).all(1)
    return Lesson(boards[wanted], chances[wanted, :, :DRAW].astype(np.float32))


def sampled_lesson(evaluator: Evaluator, games: int, rng: np.random.Generator) -> Lesson:
    """TD(λ): each board learns from the one roll that came. Quick, but noisy."""
    plies = list(play_games(evaluator, games, rng, REPLYING, 2))
    expected = []
    for ply, reply in zip(plies, [*plies[1:], None], strict=True):
        chances = evaluator.chances(ply.played)
        if reply:
            chances[~is_over(ply.played)] = swap_chances(reply.ranked.chances[:, 0])
        expected.append(chances[:, None])
    return _traced(evaluator, TRACE, games, plies, [ply.played[:, None] for ply in plies], expected)


def exact_lesson(evaluator: Evaluator, games: int, rng: np.random.Generator) -> Lesson:
    """The play made and its nearest rival each learn from the mean over every roll: no dice noise."""
    plies, phases = [], rng.integers(SPELL * THINNING, size=games)
    for turn, ply in enumerate(play_games(evaluator, games, rng, PLAYING, 2)):
        plies.append(ply.only((turn + phases[ply.games]) % (SPELL * THINNING) < SPELL))
    pairs, expected = [], []
    for ply in plies:
        played_best = (ply.played == ply.ranked.boards[:, 0]).all(1)
        rivals = ply.ranked.boards[np.arange(len(ply.games)), played_best.astype(int)]
        pairs.append(np.stack((ply.played, rivals), axis=1))
        chances = _mean_over_rolls(evaluator, ply.played)[:, None].repeat(2, axis=1)
        other = (rivals != ply.played).any(1)
        chances[other, 1] = _mean_over_rolls(evaluator, rivals[other])
        expected.append(chances)
    return _traced(evaluator, EXACT_TRACE, games, plies, pairs, expected)


def pruning_lesson(evaluator: Evaluator, boards: Bytes, rng: np.random.Generator) -> Lesson:
    """For the small net: what the large one makes of the replies to these boards that the small one likes."""
    rolls = random_rolls(evaluator.rules.game, (len(boards), 1), rng)
    stakes = cubeless_stakes(evaluator.rules)
    ranked = evaluator.best_plays(swap_boards(boards), rolls, stakes, Pruning(SHORTLIST), SHORTLIST)
    choice = ranked.found > 1
    return lesson_of(evaluator, ranked.boards[choice], ranked.chances[choice])


def _mean_over_rolls(evaluator: Evaluator, boards: Bytes) -> Doubles:
    rolls, odds = all_rolls(evaluator.rules.game.dice)
    over, chances = is_over(boards), np.empty((len(boards), OUTCOMES))
    chances[over] = evaluator.chances(boards[over])
    best = evaluator.best_plays(
        swap_boards(boards[~over]), rolls[None], cubeless_stakes(evaluator.rules), REPLYING
    )
    chances[~over] = swap_chances(odds @ best.chances.reshape(-1, len(rolls), OUTCOMES))
    return chances


def _traced(
    evaluator: Evaluator,
    trace: float,
    games: int,
    plies: list[Ply],
    boards: list[Bytes],
    expected: list[Doubles],
) -> Lesson:
    """Add to each turn's expectation a share of how wrong the net proved about the next board played.

    An exploring play does not spoil this: its cost is in neither term. Siblings share the one surprise, so
    its noise is not in their difference.
    """
    surprise = np.zeros((games, OUTCOMES))
    for ply, targets in zip(reversed(plies), reversed(expected), strict=True):
        targets += trace * swap_chances(surprise[ply.games])[:, None]
        surprise[:] = 0
        surprise[ply.games] = targets[:, 0] - evaluator.chances(ply.played)
    return lesson_of(evaluator, np.concatenate(boards), np.concatenate(expected))
