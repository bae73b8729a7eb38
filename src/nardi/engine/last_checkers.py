"""Solves a game with one checker left on each side, still in contact.

A hit can bring back an earlier position, so the values of all such positions are iterated until they settle.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import all_rolls
from nardi.engine.evaluator import Evaluator, Pruning, Stakes
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import (
    BOARD,
    CHECKERS,
    DRAW,
    ENEMY,
    FIRST_OWNS,
    FIRST_WINS,
    LADDER_COLUMNS,
    LOSE_OIN,
    OFF,
    OUTCOMES,
    PRESENT_CUBE,
    SECOND_OWNS,
    SECOND_WINS,
    SOLVED_LANES,
    SOLVED_RAISES,
    START,
    WIN_OIN,
    Float32Array,
    Int64Array,
    UInt8Array,
)
from nardi.engine.lookahead import Values
from nardi.engine.solved_stakes import carried_equities, solved_stakes
from nardi.rules.position import Position

_PLACES = START + 1
# One checker has at most this many plays: with three dice, one for each choice of the steps that hit.
_MOST_PLAYS = 4
_SETTLED = 1e-6
_MAX_SWEEPS = 200


class _Plays(NamedTuple):
    """For each pair of places, on roll first, and each roll: the pairs that can be reached."""

    first: Int64Array
    others: Int64Array
    """Rows of a pair, a roll and another pair that it can reach. Most rolls have only one play."""


def has_last_checkers(position: Position) -> bool:
    return position.mover[OFF] == position.opponent[OFF] == CHECKERS - 1


def solve(evaluator: Evaluator, boards: UInt8Array, stakes: Stakes) -> Values:
    """Return the values of boards that have just been played, if the opponent rolls without raising first."""
    lanes = _values(evaluator, stakes.ladder.tobytes(), stakes.owner, stakes.starter)[_pairs(boards)]
    chances = np.zeros((len(boards), OUTCOMES))
    chances[:, WIN_OIN], chances[:, LOSE_OIN] = lanes[:, FIRST_WINS], -lanes[:, SECOND_WINS]
    chances[:, DRAW] = (1 - chances.sum(1)) * bool(stakes.starter)
    chances = chances.clip(0)
    return Values(chances / chances.sum(1, keepdims=True), carried_equities(lanes))


def _pairs(boards: UInt8Array) -> Int64Array:
    """Return the number of each board's pair of places, the mover's first."""
    places = np.arange(ENEMY)
    pairs: Int64Array = boards[..., :ENEMY] @ places * _PLACES + boards[..., ENEMY:] @ places
    return pairs


@lru_cache(maxsize=8)
def _plays(evaluator: Evaluator) -> _Plays:
    mine, theirs = np.divmod(np.arange(_PLACES**2), _PLACES)
    boards = np.zeros((_PLACES**2, BOARD), np.uint8)
    boards[:, [OFF, ENEMY + OFF]] = CHECKERS - 1
    boards[np.arange(len(boards)), mine] += 1
    boards[np.arange(len(boards)), ENEMY + theirs] += 1
    rolls, stakes = all_rolls(evaluator.rules.game.dice)[0], cubeless_stakes(evaluator.rules)
    ranked = evaluator.best_plays(boards, rolls[None], stakes, Pruning(0), _MOST_PLAYS)
    reached = _pairs(ranked.boards).reshape(len(boards), len(rolls), _MOST_PLAYS)
    pair, roll, rank = np.nonzero(reached != reached[..., :1])
    return _Plays(reached[..., 0], np.array([pair, roll, reached[pair, roll, rank]]))


@lru_cache(maxsize=32)
def _values(evaluator: Evaluator, ladder: bytes, owner: int, starter: int) -> Float32Array:
    """Return the lanes of the side that has just played for each pair of places, its own first."""
    stakes = solved_stakes(Stakes(np.frombuffer(ladder).reshape(-1, LADDER_COLUMNS), owner, starter))
    plays, odds = _plays(evaluator), all_rolls(evaluator.rules.game.dice)[1]
    pair, roll, other = plays.others

    def back_up(after: Float32Array, side: int, may_raise: bool) -> Float32Array:
        """From a side's values after its turn, return the other side's before that turn."""
        best = after[plays.first]
        np.maximum.at(best, (pair, roll), after[other])
        values = np.einsum("r,prl->pl", odds, best).reshape(_PLACES, _PLACES, SOLVED_LANES)
        if may_raise:
            _raise(values[:, 1:], stakes.cashes[side], side)
        before: Float32Array = -values.swapaxes(0, 1)
        win, loss, draw = stakes.payoffs[1 - side]
        if not stakes.last_turns[side]:
            before[OFF] = win
        before[:, OFF], before[OFF, OFF] = loss, draw
        return before.reshape(-1, SOLVED_LANES)

    first = np.zeros((_PLACES**2, SOLVED_LANES), np.float32)
    for _ in range(_MAX_SWEEPS):
        second = back_up(first, 0, True)
        first, earlier = back_up(second, 1, True), first
        if np.abs(first - earlier)[:, [PRESENT_CUBE, FIRST_OWNS, FIRST_WINS]].max() < _SETTLED:
            break
    return back_up(second, 1, False)


def _raise(values: Float32Array, cashes: Float32Array, side: int) -> None:
    """Lift the values of the side on roll wherever it does better to raise."""
    owns, gives = (SECOND_OWNS, FIRST_OWNS) if side else (FIRST_OWNS, SECOND_OWNS)
    lanes = [PRESENT_CUBE, *range(owns, owns + SOLVED_RAISES - 1)]
    raised = np.minimum(values[..., gives : gives + SOLVED_RAISES], cashes[lanes])
    values[..., lanes] = np.maximum(values[..., lanes], raised)
