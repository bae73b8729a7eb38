"""Remembers how each play has scored on similar boards, so that the search can skip the hopeless ones.

Two turns ahead, a side has nearly the same plays after each of the opponent's rolls, and most of them are bad
after all of those rolls. Such boards are a family. A play's scores in a family give its prior, and it is
scored again only while its prior is near the best prior among the roll's plays.
"""

from typing import NamedTuple

import numpy as np

from nardi.engine.kernels.bits import highest_bit
from nardi.engine.kernels.features import occupied
from nardi.engine.kernels.generator import BOARD_KEY
from nardi.engine.kernels.jit import inlined
from nardi.engine.layout import ENEMY, Float64Array, Int64Array, UInt8Array

HISTORY_SIZE = 1 << 15
# A play is skipped if its prior is this far behind the best, in oins, or is below the mean.
_HOPELESS = 0.15
# A skipped play's prior rises by this much, so that it gets another chance.
_RECOVERY = 0.01
_MIXER = 0x1E3779B97F4A7C15


class PlayHistory(NamedTuple):
    """A hash table from plays to their priors. A new play replaces the one in its slot."""

    keys: Int64Array
    priors: Float64Array


@inlined
def context_of(board: UInt8Array, roll: int) -> int:
    """Return a number for what must be equal on two boards if a play is to be as good on both.

    That is the roll, the mover's points, and the quarter of the board with the opponent's last checker.
    """
    return (highest_bit(occupied(board, ENEMY)) + 5) // 6 << 40 | occupied(board, 0) << 8 | roll


@inlined
def _key_and_slot(states: Int64Array, play: int, context: int) -> tuple[int, int]:
    key = (states[play, BOARD_KEY] + context) * _MIXER | 1
    return key, key >> 40 & HISTORY_SIZE - 1


@inlined
def drop_hopeless(
    history: PlayHistory, context: int, states: Int64Array, plays: Int64Array, priors: Float64Array
) -> int:
    """Move the plays that are worth scoring to the front of `plays`, and return their number.

    It writes each play's prior, which is infinite for a new play.
    """
    best, whole, known = -np.inf, 0.0, 0
    for play in plays:
        key, slot = _key_and_slot(states, play, context)
        priors[play] = np.inf
        if history.keys[slot] == key:
            prior = priors[play] = history.priors[slot]
            history.priors[slot] += _RECOVERY
            best, whole, known = max(best, prior), whole + prior, known + 1
    # Rounding can put the mean of equal priors above them all.
    lowest, kept = min(max(best - _HOPELESS, whole / max(known, 1)), best), 0
    for play in plays:
        plays[kept] = play
        kept += priors[play] >= lowest
    return kept


@inlined
def remember(
    history: PlayHistory,
    context: int,
    states: Int64Array,
    plays: Int64Array,
    priors: Float64Array,
    scores: Float64Array,
) -> None:
    """Update the plays' priors from their scores, less what this board adds to the score of every play."""
    added, known = 0.0, 0
    for play in plays:
        if priors[play] < np.inf:
            added, known = added + scores[play] - priors[play], known + 1
    for play in plays:
        key, slot = _key_and_slot(states, play, context)
        score = scores[play] - added / max(known, 1)
        history.keys[slot] = key
        history.priors[slot] = (score + priors[play]) / 2 if priors[play] < np.inf else score
