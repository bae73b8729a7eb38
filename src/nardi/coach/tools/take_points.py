"""Works out take points, gammon values and the match equity table, for any rules."""

from typing import NamedTuple

import numpy as np

from nardi.coach.tools.scores import Away, at_score, away_scores, in_match_play
from nardi.engine import advice
from nardi.engine.evaluator import Stakes, evaluator_for
from nardi.engine.ladder import swap_stakes
from nardi.engine.layout import (
    DRAW,
    LOSE_OIN,
    MOVER,
    MOVER_MAY_RAISE,
    OPPONENT_MAY_RAISE,
    WIN_KOKS,
    WIN_MARS,
    WIN_OIN,
    Float64Array,
)
from nardi.engine.match_equity import MatchEquities, stakes_of
from nardi.rules.situation import Situation

# Enough raises for a live take point to settle to 0.01%.
_RUNGS = 12
# The shares of oin, mars and koks in the wins, and then in the losses.
_NO_MARS = np.array([[1.0, 0, 0], [1.0, 0, 0]])
_TINY = 1e-12


class TakePoint(NamedTuple):
    """The chance of winning that a side needs to take a raise.

    With a dead cube it never raises back. With a live one it always does so at the perfect moment.
    """

    dead: float
    live: float


class GammonValue(NamedTuple):
    """What winning a mars or a koks gains over an oin, as a share of the gap between a win and a loss."""

    mars: float
    koks: float


class CubeFigures(NamedTuple):
    """One side's figures at a score. Those of a raise are None if its opponent has none to gain by."""

    take_point: TakePoint | None
    gammon_value: GammonValue
    raised_gammon_value: GammonValue | None


class ScoreFigures(NamedTuple):
    """The mover's chance of winning the match before a game, and its figures without any mars."""

    match_chance: float
    cube: CubeFigures | None


class MatchTables(NamedTuple):
    """`plain` and `with_mars` have the mover first. The second counts the position's own mars and koks."""

    plain: list[CubeFigures]
    with_mars: list[CubeFigures]
    by_score: list[list[ScoreFigures | None]]


def match_tables(situation: Situation, length: int) -> MatchTables:
    """Return both sides' figures as things stand, and the mover's at every score, at the present stake."""
    situation.check()
    evaluator = evaluator_for(situation.rules, None)
    stakes, shares = stakes_of(evaluator, situation, _RUNGS), _shares_of_sizes(situation)
    return MatchTables(
        [cube_figures(stakes), cube_figures(swap_stakes(stakes))],
        [cube_figures(stakes, shares), cube_figures(swap_stakes(stakes), shares[::-1])],
        _by_score(situation, length),
    )


def cube_figures(stakes: Stakes, shares: Float64Array = _NO_MARS) -> CubeFigures:
    """Return the figures of the side that has these stakes, and these shares of each size of win and loss."""
    ladder = stakes.ladder
    may_raise = ladder[0, OPPONENT_MAY_RAISE] and stakes.owner != MOVER
    take_point = None
    if may_raise:
        dead = _crossing(ladder, shares, 1.0, float(ladder[1, WIN_OIN:LOSE_OIN] @ shares[0]))
        take_point = TakePoint(dead, _live_take_point(stakes, shares))
    either_may = may_raise or (ladder[0, MOVER_MAY_RAISE] and swap_stakes(stakes).owner != MOVER)
    return CubeFigures(take_point, _gammon_value(ladder[0]), _gammon_value(ladder[1]) if either_may else None)


def _by_score(situation: Situation, length: int) -> list[list[ScoreFigures | None]]:
    position, scores = in_match_play(situation.position), away_scores(situation.rules, length)
    evaluator = evaluator_for(position.rules, None)
    table = MatchEquities(evaluator)

    def figures(mine: Away, theirs: Away) -> ScoreFigures | None:
        if (before := at_score(Situation(position), length, mine, theirs)) is None:
            return None
        equity = table.before_game(mine.points, theirs.points, before.crawford)
        now = at_score(Situation(position, situation.stake), length, mine, theirs)
        return ScoreFigures(
            (1 + equity) / 2, cube_figures(stakes_of(evaluator, now, _RUNGS)) if now else None
        )

    return [[figures(mine, theirs) for theirs in scores] for mine in scores]


def _shares_of_sizes(situation: Situation) -> Float64Array:
    rolls = advice.roll_values(situation)
    win, mars, koks, lose_mars, lose_koks = (
        sum(roll.chance * getattr(roll.probabilities, name) for roll in rolls)
        for name in ("win", "win_mars", "win_koks", "lose_mars", "lose_koks")
    )
    sizes = np.array(
        [[win - mars, mars - koks, koks], [1 - win - lose_mars, lose_mars - lose_koks, lose_koks]]
    )
    sizes = sizes.clip(0) + _TINY * _NO_MARS
    shares: Float64Array = sizes / sizes.sum(1, keepdims=True)
    return shares


def _live_take_point(stakes: Stakes, shares: Float64Array) -> float:
    """Return the take point of a side that cashes the game on reaching its opponent's next take point."""
    ladder = stakes.ladder
    if len(ladder) > 2 and ladder[1, MOVER_MAY_RAISE]:
        theirs = _live_take_point(swap_stakes(stakes._replace(ladder=ladder[1:])), shares[::-1])
        return _crossing(ladder, shares, 1 - theirs, float(ladder[1, WIN_OIN]))
    return _crossing(ladder, shares, 1.0, float(ladder[1, WIN_OIN:LOSE_OIN] @ shares[0]))


def _crossing(ladder: Float64Array, shares: Float64Array, wins: float, equity: float) -> float:
    """Return where a take equals a pass, on the line from a certain loss to this equity at these wins."""
    lost = float(ladder[1, LOSE_OIN:DRAW] @ shares[1])
    return wins * (float(ladder[0, LOSE_OIN]) - lost) / max(equity - lost, _TINY)


def _gammon_value(pays: Float64Array) -> GammonValue:
    gap = max(float(pays[WIN_OIN] - pays[LOSE_OIN]), _TINY)
    return GammonValue(*(float(pays[size] - pays[WIN_OIN]) / gap for size in (WIN_MARS, WIN_KOKS)))
