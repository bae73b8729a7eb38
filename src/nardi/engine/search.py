"""One decision, looked into further only while it stays close."""

from functools import partial
from typing import NamedTuple

import numpy as np

from nardi.engine import playoff
from nardi.engine.arrays import all_rolls, board_of, roll_of, swap_boards, swap_chances
from nardi.engine.evaluator import Evaluator, Pruning, Stakes
from nardi.engine.kernels.entries import allow_raises, answer_to_raise
from nardi.engine.ladder import swap_stakes
from nardi.engine.layout import CHECKERS, LADDER_RUNGS, MOVER, OFF, WIN_OIN, Bytes, Doubles, Ints
from nardi.engine.levels import Level, Stage
from nardi.engine.lookahead import REPLIES, best_replies, look
from nardi.engine.match_equity import stakes_of
from nardi.engine.threads import in_order
from nardi.engine.trials import TRIAL_RUNGS, Start, tidy_chances
from nardi.rules.position import Position
from nardi.rules.ruleset import Dice
from nardi.rules.situation import Situation

# A cube's equities move further with look-ahead than the gap between two plays does.
CUBE_MARGINS = 3
# With no more checkers than this a side, a race is too near its end for Janowski's model of the cube.
FEW_CHECKERS = 6


class Plays(NamedTuple):
    """A roll's plays, best first, with the turns of look-ahead that each was given."""

    boards: Bytes
    steps: Ints
    chances: Doubles
    equities: Doubles
    depths: Ints

    def only(self, which: Ints) -> "Plays":
        return Plays._make(field[which] for field in self)

    def place_of(self, board: Bytes | None) -> Ints:
        return np.flatnonzero((self.boards == board).all(1)) if board is not None else np.arange(0)


class CubeEquities(NamedTuple):
    """The mover's, before it rolls."""

    no_double: float
    double_take: float
    double_pass: float
    beaver: bool
    next_rung_theirs: float
    """With the stake one rung up and the opponent holding the cube: what taking a beaver leaves."""
    chances: Doubles

    @property
    def margin(self) -> float:
        """How near the raise, or its answer, is to going the other way."""
        doubled = min(self.double_take, self.double_pass)
        return min(abs(doubled - self.no_double), abs(self.double_take - self.double_pass))


class Search:
    """A decision in a situation that has passed its `check`."""

    def __init__(self, evaluator: Evaluator, situation: Situation, level: Level) -> None:
        self.evaluator, self._level, self._position = evaluator, level, situation.position
        self._rolls = len(all_rolls(situation.rules.game.dice)[1])
        self.board = board_of(situation.position)
        self.stakes = stakes_of(evaluator, situation, TRIAL_RUNGS if level.playoff else LADDER_RUNGS)

    def plays(self, dice: Dice, top: int, including: Bytes | None = None) -> Plays:
        """At least the best `top` plays, where the roll has so many.

        The play that reaches `including` is among them, and is looked into as far as the best.
        """
        plays = self._at_a_glance(dice, max(top, self._level.shortlist), including)
        if self.stakes.starter == MOVER:
            plays = self._deepen(plays, np.arange(len(plays.steps)), 0)
        for stage in self._level.stages:
            if len(self._close(plays, stage, including)) == 1 and (top == 1 or plays.depths[0]):
                return plays
            room = 2 * len(plays.steps)
            if stage.depth > 1:
                room = self._room(stage, plays.boards[0], self._rolls ** (stage.depth - 1))
            if room < 2:
                return plays
            plays = self._look_again(plays, stage, room, including)
        if (last := self._level.playoff) and len(self._close(plays, last, including)) > 1:
            room = self._room(last, plays.boards[0], playoff.LEAST_TRIALS * last.depth)
            if room > 1:
                plays = self._look_again(plays, last, room, including)
        return plays

    def cube(self) -> CubeEquities:
        boards, stakes = swap_boards(self.board[None]), swap_stakes(self.stakes)
        glance = self.evaluator.chances(boards, stakes.starter)
        depth = 0 if self._level.stages else _least_cube_depth(self._position)
        values = look(self.evaluator, boards, glance, stakes, depth)
        cube = cube_equities(stakes, values.chances[0], values.equities[0])
        for stage in self._level.stages:
            if stage.depth > 1 and cube.margin > CUBE_MARGINS * stage.margin:
                return cube
            values = look(self.evaluator, boards, glance, stakes, stage.depth)
            cube = cube_equities(stakes, values.chances[0], values.equities[0])
        last = self._level.playoff
        close = last and cube.margin < CUBE_MARGINS * last.margin
        if last and close and self._room(last, self.board, playoff.LEAST_TRIALS * last.depth) > 1:
            starts = cube_starts(self.board, self.stakes, beaver=cube.beaver)
            equities, chances = playoff.refine(self.evaluator, starts, last)
            for start, equity in zip(starts, equities, strict=True):
                values.equities[0, start.rung, start.stakes.owner] += equity
            cube = cube_equities(stakes, tidy_chances(values.chances[0] + chances[0]), values.equities[0])
        return cube

    def every_roll(self) -> Plays:
        """The best play of each of `all_rolls`, at a glance."""
        rolls = all_rolls(self.evaluator.rules.game.dice)[0]
        best = self.evaluator.best_plays(self.board[None], rolls[None], self.stakes, REPLIES)
        boards = best.boards[:, 0]
        chances, equities = look(self.evaluator, boards, best.chances[:, 0], self.stakes, 0)
        allow_raises(self.stakes.ladder, boards, equities)
        depths = np.zeros(len(rolls), np.int64)
        return Plays(boards, best.steps[:, 0], chances, equities[:, 0, self.stakes.owner], depths)

    def _at_a_glance(self, dice: Dice, wanted: int, including: Bytes | None) -> Plays:
        listed = wanted
        while True:
            ranked = self.evaluator.best_plays(
                self.board[None], roll_of(dice)[None, None], self.stakes, Pruning(listed), listed
            )
            found = ranked.found[0]
            fields = (ranked.boards, ranked.steps, ranked.chances, ranked.equities)
            plays = Plays._make([*(field[0, :found] for field in fields), np.zeros(found, np.int64)])
            if including is None or found < listed or len(plays.place_of(including)):
                return plays
            listed *= 8

    def _room(self, stage: Stage, board: Bytes, turns: int) -> int:
        """How many plays the stage's work pays for, if each costs so many turns with all their rolls."""
        either_side = np.array([board, swap_boards(self.board)])
        work_a_turn = best_replies(self.evaluator, either_side, self.stakes).work / 2
        return int(stage.work / (turns * work_a_turn))

    def _close(self, plays: Plays, stage: Stage, including: Bytes | None) -> Ints:
        close = np.flatnonzero(plays.equities[: stage.keep] >= plays.equities[0] - stage.margin)
        return close if including is None else np.union1d(close, plays.place_of(including))

    def _look_again(self, plays: Plays, stage: Stage, room: int, including: Bytes | None) -> Plays:
        """A closer look may lower all the close plays, and leave another on top, which then needs one too.

        Such latecomers may number half of what the stage has room for.
        """
        closer = partial(self._deepen, depth=stage.depth)
        if stage is self._level.playoff:
            closer = partial(self._play_off, stage=stage)
        lead_before = plays.equities[0]
        close = self._close(plays, stage._replace(keep=min(stage.keep, room)), including)
        plays = closer(plays, close)
        for _ in range(room // 2):
            if plays.depths[0] >= stage.depth:
                return plays
            plays = closer(plays, np.arange(1))
        if plays.depths[0] < stage.depth:
            # With no room for more, the rest stay as far behind the leader as they were.
            rest = plays.depths < stage.depth
            plays.equities[rest] += plays.equities[~rest].max() - lead_before
            plays = _ranked(plays.only(np.argsort(rest, kind="stable")))
        return plays

    def _deepen(self, plays: Plays, which: Ints, depth: int) -> Plays:
        def deepen(part: Ints) -> None:
            boards = plays.boards[part]
            chances, equities = look(self.evaluator, boards, plays.chances[part], self.stakes, depth)
            allow_raises(self.stakes.ladder, boards, equities)
            plays.chances[part], plays.equities[part] = chances, equities[:, 0, self.stakes.owner]

        threads = min(playoff.threads(), len(which)) if self._level.playoff and depth > 1 else 1
        list(in_order(deepen, [which[first::threads] for first in range(threads)], threads))
        plays.depths[which] = depth
        return _ranked(plays)

    def _play_off(self, plays: Plays, which: Ints, stage: Stage) -> Plays:
        if len(shallow := which[plays.depths[which] < playoff.KNOWN_TURNS]):
            chosen = plays.boards[which]
            plays = self._deepen(plays, shallow, playoff.KNOWN_TURNS)
            which = np.concatenate([plays.place_of(board) for board in chosen])
        starts = [Start(board, self.stakes) for board in plays.boards[which]]
        equities, chances = playoff.refine(self.evaluator, starts, stage, plays.equities[which])
        plays.equities[which] += equities
        plays.chances[which] = tidy_chances(plays.chances[which] + chances)
        plays.depths[which] = stage.depth
        return _ranked(plays)


def _least_cube_depth(position: Position) -> int:
    """The turns that even a level without look-ahead takes, where a glance would be far out."""
    if position.is_race and min(position.mover[OFF], position.opponent[OFF]) >= CHECKERS - FEW_CHECKERS:
        return 2
    # The nets have learnt only boards on which the opponent has just played.
    return int(position.opponent == position.rules.game.setup)


def _ranked(plays: Plays) -> Plays:
    # Rounding keeps the earlier order among plays that only noise tells apart.
    return plays.only(np.argsort(-plays.equities.round(9), kind="stable"))


def cube_starts(board: Bytes, stakes: Stakes, *, beaver: bool) -> list[Start]:
    """Where the mover's cube decision leads, from the opponent's side: no raise, a take, and a beaver."""
    theirs = swap_stakes(stakes)
    taken = (Start(swap_boards(board), theirs._replace(owner=MOVER), rung, True) for rung in (1, 2))
    return [Start(swap_boards(board), theirs, 0, True), *taken][: 2 + beaver]


def cube_equities(theirs: Stakes, chances: Doubles, equities: Doubles) -> CubeEquities:
    """The mover's cube decision, from the opponent's stakes and its values by rung and owner."""
    taken, beaver = answer_to_raise(theirs.ladder, equities)
    return CubeEquities(
        -float(equities[0, theirs.owner]),
        -taken,
        float(swap_stakes(theirs).ladder[0, WIN_OIN]),
        beaver,
        -float(equities[1, MOVER]),
        swap_chances(chances),
    )
