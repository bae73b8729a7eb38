"""Plays the networks against themselves, with enough exploration to reach rare positions."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.arrays import all_rolls, board_of, is_over, swap_boards
from nardi.engine.evaluator import Evaluator, Pruning, RankedPlays
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import BAR, CHECKERS, ENEMY, HEAD, HOME, OFF, Int64Array, UInt8Array
from nardi.rules.position import Position
from nardi.rules.ruleset import Game

# An untrained network can move checkers about for ever.
MAX_GAME_TURNS = 500
SECOND_BEST_SHARE = 0.12
RANDOM_SHARE = 0.02
RANDOM_AMONG = 24
# Good play seldom reaches back games and long primes. So in some games a side starts by playing at random,
# and in some its checkers are sent back as if they had been hit.
RANDOM_START_SHARE = 0.12
MAX_RANDOM_START_TURNS = 40
SETBACK_SHARE = 0.25
LATEST_SETBACK = 24
# It also seldom reaches a straggler: a checker far from home with most of the others off, as after a late
# hit.
STRAGGLING_SHARE = 0.15


class Ply(NamedTuple):
    """One turn of each unfinished game: the roll's best plays, and the board that was chosen."""

    games: Int64Array
    ranked: RankedPlays
    played: UInt8Array

    def select(self, which: NDArray[np.bool_]) -> "Ply":
        ranked = RankedPlays._make([*(rows[which] for rows in self.ranked[:-1]), self.ranked.nodes])
        return Ply(self.games[which], ranked, self.played[which])


def random_rolls(game: Game, shape: tuple[int, int], rng: np.random.Generator) -> UInt8Array:
    rolls, odds = all_rolls(game.dice)
    drawn: UInt8Array = rolls[odds.cumsum()[:-1].searchsorted(rng.random(shape))]
    return drawn


def play_games(
    evaluator: Evaluator, count: int, rng: np.random.Generator, pruning: Pruning, top: int
) -> Iterator[Ply]:
    """Play `count` games from the opening in one batch, some of them disturbed, and yield each turn."""
    game = evaluator.rules.game
    random_until = rng.integers(MAX_RANDOM_START_TURNS, size=(count, 2))
    random_until *= rng.random((count, 2)) < RANDOM_START_SHARE / 2
    setback_at = np.where(rng.random(count) < SETBACK_SHARE, rng.integers(LATEST_SETBACK, size=count), -1)
    straggler_at = rng.integers(1, CHECKERS + 5, size=(count, 2))
    straggler_at[rng.random(count) >= STRAGGLING_SHARE * game.hitting] = CHECKERS

    def disturb(turn: int, games: Int64Array, boards: UInt8Array) -> NDArray[np.bool_]:
        for index in np.flatnonzero((setback_at[games] == turn) & game.hitting):
            _set_back(game, boards[index], rng)
        for index in np.flatnonzero(boards[:, OFF] >= straggler_at[games, turn % 2]):
            _add_straggler(game, boards[index], rng)
            straggler_at[games[index], turn % 2] = CHECKERS
        return np.asarray(turn < random_until[games, turn % 2])

    starts = np.tile(board_of(Position.opening(evaluator.rules)), (count, 1))
    return play_from(evaluator, starts, rng, pruning, top, disturb)


def play_from(
    evaluator: Evaluator,
    boards: UInt8Array,
    rng: np.random.Generator,
    pruning: Pruning,
    top: int,
    disturb: Callable[[int, Int64Array, UInt8Array], NDArray[np.bool_]] | None = None,
) -> Iterator[Ply]:
    """Play a game from each board, whose mover is on roll, and yield each turn.

    Before each turn, `disturb` may change the games' boards. It returns which of them play at random.
    """
    game, stakes = evaluator.rules.game, cubeless_stakes(evaluator.rules)
    games = np.arange(len(boards))
    for turn in range(MAX_GAME_TURNS):
        at_random = disturb(turn, games, boards) if disturb else np.zeros(len(games), bool)
        rolls = random_rolls(game, (len(games), 1), rng)
        ranked = evaluator.best_plays(boards, rolls, stakes, pruning, top)
        chance = rng.random(len(games))
        played = ranked.boards[np.arange(len(games)), (chance > 1 - SECOND_BEST_SHARE).astype(int)]
        at_random |= chance < RANDOM_SHARE
        if at_random.any():
            plays = evaluator.best_plays(
                boards[at_random], rolls[at_random], stakes, Pruning(0), RANDOM_AMONG
            )
            played[at_random] = plays.boards[np.arange(len(plays.found)), rng.integers(plays.found)]
        yield Ply(games, ranked, played)
        continuing = ~is_over(played)
        if not continuing.any():
            return
        games, boards = games[continuing], swap_boards(played[continuing])


def _set_back(game: Game, board: UInt8Array, rng: np.random.Generator) -> None:
    """Send the mover's checkers back: pairs to two points of its first quarter, and a few to the bar."""
    far = range(HEAD, HEAD - HOME + 1, -1)
    anchors = rng.permutation([point for point in far if not board[ENEMY + game.facing(point)]])[:2]
    targets = [*(point for point in anchors for _ in range(board[point], 2)), *[BAR] * rng.integers(4)]
    points = np.arange(OFF + 1, HEAD - HOME + 1)
    for target in targets:
        # Blots and advanced checkers are the likeliest to have been hit.
        likelihood = (board[points] > 0) * (1 + 2 * (board[points] == 1)) / points
        if likelihood.any():
            board[rng.choice(points, p=likelihood / likelihood.sum())] -= 1
            board[target] += 1


def _add_straggler(game: Game, board: UInt8Array, rng: np.random.Generator) -> None:
    """Put one of the mover's checkers on a free point outside its home, most often a near one."""
    free = np.array([point for point in range(HOME + 1, HEAD + 1) if not board[ENEMY + game.facing(point)]])
    likelihood = 1 / (free - HOME + 2)
    board[rng.choice(np.flatnonzero(board[OFF + 1 : ENEMY])) + OFF + 1] -= 1
    board[rng.choice(free, p=likelihood / likelihood.sum())] += 1
