"""The targets that come out of self-play."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import all_rolls, is_over, swap_boards, swap_chances
from nardi.engine.evaluator import Evaluator, Pruning
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import DRAW, ENEMY, HOME, OUTCOMES, SHARED, Bytes, Doubles, Floats
from nardi.rules.ruleset import Game
from nardi.training.games import Ply, play_games, random_rolls

# How much of the later turns' surprise a target takes on: the λ of TD(λ). Higher ones proved worse.
TRACE = 0.7
EXACT_TRACE = 0.5
PLAYING = Pruning(3, 0.15)
REPLYING = Pruning(3, 0.04)
SHORTLIST = 4
SPREAD = 8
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
    """Each board learns from the mean over every roll: no dice noise."""
    rolls, odds = all_rolls(evaluator.rules.game.dice)
    return _rivals_lesson(evaluator, games, rng, lambda count: rolls[None].repeat(count, axis=0), odds)


def spread_lesson(evaluator: Evaluator, games: int, rng: np.random.Generator) -> Lesson:
    """Each board learns from a few rolls, low to high. With three dice, that teaches more in the time."""
    odds = np.full(SPREAD, 1 / SPREAD)
    return _rivals_lesson(
        evaluator, games, rng, lambda count: spread_rolls(evaluator.rules.game, count, rng), odds
    )


def spread_rolls(game: Game, count: int, rng: np.random.Generator) -> Bytes:
    """Rows of rolls at even steps through the odds, low to high, so each comes as often as it should."""
    rolls, odds = all_rolls(game.dice)
    order = rolls.sum(1).argsort(kind="stable")
    steps = (np.arange(SPREAD) + rng.random((count, 1))) / SPREAD
    spread: Bytes = rolls[order][odds[order].cumsum()[:-1].searchsorted(steps)]
    return spread


def pruning_lesson(evaluator: Evaluator, boards: Bytes, rng: np.random.Generator) -> Lesson:
    """For the small net: what the large one makes of the replies to these boards that the small one likes."""
    rolls = random_rolls(evaluator.rules.game, (len(boards), 1), rng)
    stakes = cubeless_stakes(evaluator.rules)
    ranked = evaluator.best_plays(swap_boards(boards), rolls, stakes, Pruning(SHORTLIST), SHORTLIST)
    choice = ranked.found > 1
    return lesson_of(evaluator, ranked.boards[choice], ranked.chances[choice])


def _rivals_lesson(
    evaluator: Evaluator,
    games: int,
    rng: np.random.Generator,
    rolls_for: Callable[[int], Bytes],
    odds: Doubles,
) -> Lesson:
    """The play made and its nearest rival each learn from the best replies to the same rolls."""
    plies, phases = [], rng.integers(SPELL * THINNING, size=games)
    for turn, ply in enumerate(play_games(evaluator, games, rng, PLAYING, 2)):
        plies.append(ply.only((turn + phases[ply.games]) % (SPELL * THINNING) < SPELL))
    pairs, expected = [], []
    for ply in plies:
        played_best = (ply.played == ply.ranked.boards[:, 0]).all(1)
        rivals = ply.ranked.boards[np.arange(len(ply.games)), played_best.astype(int)]
        pairs.append(np.stack((ply.played, rivals), axis=1))
        rolls = rolls_for(len(rivals))
        chances = _mean_over_rolls(evaluator, ply.played, rolls, odds)[:, None].repeat(2, axis=1)
        other = (rivals != ply.played).any(1)
        chances[other, 1] = _mean_over_rolls(evaluator, rivals[other], rolls[other], odds)
        expected.append(chances)
    return _traced(evaluator, EXACT_TRACE, games, plies, pairs, expected)


def _mean_over_rolls(evaluator: Evaluator, boards: Bytes, rolls: Bytes, odds: Doubles) -> Doubles:
    over, chances = is_over(boards), np.empty((len(boards), OUTCOMES))
    chances[over] = evaluator.chances(boards[over])
    best = evaluator.best_plays(
        swap_boards(boards[~over]), rolls[~over], cubeless_stakes(evaluator.rules), REPLYING
    )
    chances[~over] = swap_chances(odds @ best.chances.reshape(-1, len(odds), OUTCOMES))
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
