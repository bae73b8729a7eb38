"""One rule set and its networks, bound to the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import spec_of
from nardi.engine.kernels import entries
from nardi.engine.layout import BOARD, OUTCOMES, Bytes, Doubles, Ints
from nardi.engine.network import Weights, shipped_weights
from nardi.rules.ruleset import RuleSet


class Stakes(NamedTuple):
    """What is played for, from the mover's side: see `layout` for the ladder's columns."""

    ladder: Doubles
    owner: int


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


class Evaluator:
    def __init__(self, rules: RuleSet, weights: Weights) -> None:
        self.rules = rules
        self.spec = spec_of(rules)
        self._small, self._large = weights.small, weights.large

    def best_plays(
        self, boards: Bytes, rolls: Bytes, stakes: Stakes, pruning: Pruning, top: int = 1
    ) -> Ranked:
        """The best plays of `rolls[i]` on `boards[i]`. With nothing to play, that is the board unchanged."""
        count = len(boards)
        ranked = Ranked(
            np.empty(count, np.int64),
            np.empty((count, top, BOARD), np.uint8),
            np.empty((count, top), np.int64),
            np.empty((count, top, OUTCOMES)),
            np.empty((count, top)),
        )
        small, large = self._small, self._large
        nets = small.weights, small.widths, large.weights, large.widths
        boards, rolls = np.ascontiguousarray(boards), np.ascontiguousarray(rolls)
        entries.best_plays(self.spec, *nets, *stakes, *pruning, boards, rolls, *ranked)  # type: ignore[arg-type]
        return ranked

    def chances(self, boards: Bytes) -> Doubles:
        """The large net's chances for boards whose opponent is on roll."""
        return entries.chances_of(
            self.spec, self._large.weights, self._large.widths, np.ascontiguousarray(boards)
        )


@lru_cache(maxsize=64)
def shipped_evaluator(rules: RuleSet) -> Evaluator:
    return Evaluator(rules, shipped_weights(rules.game.name))
