"""Look-ahead: the mean over every roll of the best reply, a whole layer of the tree at a time."""

import math
from typing import NamedTuple

import numpy as np

from nardi.engine.arrays import all_rolls, board_of, is_over, roll_of, swap_boards, swap_chances
from nardi.engine.evaluator import Evaluator, Pruning, Stakes
from nardi.engine.kernels.entries import allow_raises, answer_to_raise, equities_of
from nardi.engine.ladder import SWAPPED_OWNERS, swap_stakes
from nardi.engine.layout import CHECKERS, MOVER, OFF, WIN_OIN, Bytes, Doubles, Ints
from nardi.engine.levels import Level, Stage
from nardi.engine.match_equity import stakes_of
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation

ROOT_PLAYS = 10
REPLIES = Pruning(3, 0.06)


class Plays(NamedTuple):
    """A roll's plays, best first, with the turns of look-ahead that each was given."""

    boards: Bytes
    steps: Ints
    chances: Doubles
    equities: Doubles
    depths: Ints


class CubeEquities(NamedTuple):
    """The mover's, before it rolls."""

    no_double: float
    double_take: float
    double_pass: float
    beaver: bool
    next_rung_theirs: float
    """With the stake one rung up and the opponent holding the cube: what taking a beaver leaves."""
    chances: Doubles


class Search:
    """One decision in a situation that has passed its `check`."""

    def __init__(self, evaluator: Evaluator, situation: Situation, level: Level) -> None:
        self._evaluator, self._level = evaluator, level
        self._board = board_of(situation.position)
        self.stakes = stakes_of(evaluator, situation)
        self._rolls, self._odds = all_rolls(situation.rules.game.dice)
        # For the mover and for the opponent: whether bearing off all still leaves the other a last turn.
        draw = situation.rules.last_roll_draw
        self._owes_turn = draw and situation.started == "mover", draw and situation.started == "opponent"

    def plays(self, dice: Dice, top: int) -> Plays:
        """At least the best `top` plays, where the roll has so many."""
        wanted = max(top, ROOT_PLAYS)
        ranked = self._evaluator.best_plays(
            self._board[None], roll_of(dice)[None], self.stakes, Pruning(wanted), wanted
        )
        found = ranked.found[0]
        plays = Plays._make([*(field[0, :found] for field in ranked[1:]), np.zeros(found, np.int64)])
        if self._owes_turn[0]:
            plays = self._deepen(plays, np.arange(found), 0)
        for stage in self._level.stages:
            close = np.flatnonzero(plays.equities[: stage.keep] >= plays.equities[0] - stage.margin)
            if len(close) == 1 and (top == 1 or plays.depths[0]):
                break
            depth = self._depth(stage)
            plays = self._deepen(plays, close, depth)
            while plays.depths[0] < depth:
                plays = self._deepen(plays, np.arange(1), depth)
        return plays

    def cube(self) -> CubeEquities:
        boards, stakes = swap_boards(self._board[None]), swap_stakes(self.stakes)
        depth = self._depth(self._level.stages[-1]) if self._level.stages else 0
        chances, equities = self._look(
            boards, self._evaluator.chances(boards), stakes, depth, self._owes_turn[::-1]
        )
        taken, beaver = answer_to_raise(stakes.ladder, equities[0])
        return CubeEquities(
            -float(equities[0, 0, stakes.owner]),
            -taken,
            float(self.stakes.ladder[0, WIN_OIN]),
            beaver,
            -float(equities[0, 1, MOVER]),
            swap_chances(chances[0]),
        )

    def _depth(self, stage: Stage) -> int:
        return int(math.log(stage.sequences, len(self._rolls)))

    def _deepen(self, plays: Plays, which: Ints, depth: int) -> Plays:
        boards = plays.boards[which]
        chances, equities = self._look(boards, plays.chances[which], self.stakes, depth, self._owes_turn)
        allow_raises(self.stakes.ladder, boards, equities)
        plays.chances[which], plays.equities[which] = chances, equities[:, 0, self.stakes.owner]
        plays.depths[which] = depth
        # Rounding keeps the earlier order among plays that only noise tells apart.
        order = np.argsort(-plays.equities.round(9), kind="stable")
        return Plays._make(field[order] for field in plays)

    def _look(
        self, boards: Bytes, chances: Doubles, stakes: Stakes, depth: int, owes_turn: tuple[bool, ...]
    ) -> tuple[Doubles, Doubles]:
        """The chances, and equities by rung and owner, of boards whose opponent rolls without raising."""
        equities = equities_of(self._evaluator.spec, stakes.ladder, boards, chances)
        going_on = ~is_over(boards) & (depth > 0)
        if owes_turn[0]:
            going_on |= boards[:, OFF] == CHECKERS
        if going_on.any():
            theirs, rolls = swap_stakes(stakes), len(self._rolls)
            before = swap_boards(boards[going_on])
            replies = self._evaluator.best_plays(
                before.repeat(rolls, axis=0), np.tile(self._rolls, (len(before), 1)), theirs, REPLIES
            )
            after = replies.boards[:, 0]
            later = self._look(after, replies.chances[:, 0], theirs, depth - 1, owes_turn[::-1])
            allow_raises(theirs.ladder, after, later[1])
            mean_chances, mean_equities = (
                np.einsum("r,br...->b...", self._odds, values.reshape(-1, rolls, *values.shape[1:]))
                for values in later
            )
            chances[going_on] = swap_chances(mean_chances)
            equities[going_on] = -mean_equities[:, :, SWAPPED_OWNERS]
        return chances, equities
