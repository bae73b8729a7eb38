"""One rule set and its networks, bound to the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import spec_of
from nardi.engine.bear_off import bear_off_table
from nardi.engine.kernels import entries
from nardi.engine.layout import BOARD, CENTRE, OUTCOMES, Bytes, Doubles, Ints
from nardi.engine.network import Weights, shipped_weights
from nardi.engine.threads import stop_if_abandoned
from nardi.rules.ruleset import RuleSet

_SCRATCH = entries.Scratch()


class Stakes(NamedTuple):
    """What is played for, from the mover's side: see `layout` for the ladder's columns."""

    ladder: Doubles
    owner: int
    starter: int = CENTRE
    """Under the last-roll draw, the side whose finish leaves the other a last turn."""


class Pruning(NamedTuple):
    """The large net scores the small net's best `keep` plays within `margin`; none if `keep` is 0."""

    keep: int
    margin: float = float("inf")


class Ranked(NamedTuple):
    """A row of plays for each board and roll, best first. Past `found`, a row repeats its best."""

    found: Ints
    boards: Bytes
    steps: Ints
    chances: Doubles
    equities: Doubles
    work: int
    """How many plays there were in all."""


class Evaluator:
    def __init__(self, rules: RuleSet, weights: Weights) -> None:
        self.rules = rules
        self.spec = spec_of(rules)
        self._table = bear_off_table()
        self._small = weights.small.weights, weights.small.widths
        self._large = weights.large.weights, weights.large.widths

    def best_plays(
        self, boards: Bytes, rolls: Bytes, stakes: Stakes, pruning: Pruning, top: int = 1
    ) -> Ranked:
        """The best plays of each roll in `rolls[i]` on `boards[i]`; one row of rolls serves every board.

        With nothing to play, the play is the board unchanged.
        """
        stop_if_abandoned()
        count = len(boards) * rolls.shape[1]
        outputs = (
            np.empty(count, np.int64),
            np.empty((count, top, BOARD), np.uint8),
            np.empty((count, top), np.int64),
            np.empty((count, top, OUTCOMES)),
            np.empty((count, top)),
        )
        known = self.spec, self._table, *self._small, *self._large
        asked = *stakes, *pruning, np.ascontiguousarray(boards), np.ascontiguousarray(rolls)
        arguments = *known, *asked, *outputs, *_SCRATCH.arrays
        return Ranked(*outputs, entries.best_plays(*arguments))

    def chances(self, boards: Bytes, starter: int = CENTRE) -> Doubles:
        """The large net's chances for boards whose opponent is on roll."""
        chances = np.empty((len(boards), OUTCOMES))
        entries.chances_of(
            self.spec, self._table, *self._large, starter, np.ascontiguousarray(boards), chances
        )
        return chances


@lru_cache(maxsize=64)
def evaluator_for(rules: RuleSet, weights: Weights | None = None) -> Evaluator:
    """With the game's shipped weights, unless given others."""
    return Evaluator(rules, weights or shipped_weights(rules.game.name))
