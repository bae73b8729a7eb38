"""Finds the rolls that hit. It uses the compiled play generator, because the Python rules are slow."""

import numpy as np
from numpy.typing import NDArray

from nardi.engine.arrays import all_rolls, board_of
from nardi.engine.evaluator import Pruning, evaluator_for
from nardi.engine.ladder import cubeless_stakes
from nardi.engine.layout import ENEMY
from nardi.rules.position import Position
from nardi.rules.ruleset import BAR

_PLAYS_LISTED_FIRST = 64


def shots(position: Position) -> NDArray[np.bool_]:
    """Return whether each of the opponent's rolls, as in `all_rolls`, has a legal play that hits on a point.

    The array is indexed by roll, and then by the mover's point.
    """
    rules = position.rules
    rolls = all_rolls(rules.game.dice)[0]
    hits = np.zeros((len(rolls), BAR), np.bool_)
    if not rules.game.hitting or position.is_race:
        return hits
    evaluator, board = evaluator_for(rules, None), board_of(position.swapped())[None]
    before = np.array(position.mover[:BAR])
    unsure, listed = np.arange(len(rolls)), _PLAYS_LISTED_FIRST
    while len(unsure):
        plays = evaluator.best_plays(board, rolls[unsure][None], cubeless_stakes(rules), Pruning(0), listed)
        hits[unsure] = (plays.boards[..., ENEMY : ENEMY + BAR] < before).any(1)
        unsure, listed = unsure[plays.found == listed], 8 * listed
    return hits
