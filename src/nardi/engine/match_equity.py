"""Computes the match equity table of each rule set, from that rule set's own rates of mars and koks."""

from functools import lru_cache

import numpy as np

from nardi.engine.arrays import board_of, swap_chances
from nardi.engine.evaluator import Evaluator, Stakes
from nardi.engine.kernels.api import allow_raises, equities_of
from nardi.engine.ladder import build_ladder, swap_stakes
from nardi.engine.layout import CENTRE, DRAW, LADDER_RUNGS, LOSE_OIN, MOVER, OPPONENT, WIN_OIN, Float64Array
from nardi.rules.position import Position
from nardi.rules.situation import Situation

# By the time a side can first raise, the opening rolls have moved the odds about this far either way.
# That is what gives the leader its free drop after the Crawford game.
OPENING_SWING = 0.025
_OWNERS = {"centre": CENTRE, "mover": MOVER, "opponent": OPPONENT}


class MatchEquities:
    """A match equity table, filled in on demand.

    Equities run from -1 for a lost match to +1. Scores are the points still needed, the mover's first.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._openings = np.tile(board_of(Position.opening(evaluator.rules)), (2, 1))
        chances = evaluator.chances(self._openings)[0]
        sizes = chances[WIN_OIN:LOSE_OIN] + chances[LOSE_OIN:DRAW]
        ahead = np.concatenate((sizes * (0.5 + OPENING_SWING), sizes * (0.5 - OPENING_SWING), [0]))
        self._chances = np.array([ahead, swap_chances(ahead)])
        self._cache: dict[tuple[int, int, bool], float] = {}

    def before_game(self, mine: int, theirs: int, crawford: bool) -> float:
        """Return the match equity at the start of a game at this score."""
        if mine <= 0 or theirs <= 0:
            return 1.0 if mine <= 0 else -1.0
        if (mine, theirs, crawford) not in self._cache:
            stakes = Stakes(self.ladder(mine, theirs, crawford, stake=1), CENTRE)
            plain, they_raise = self._opening_equities(stakes)
            i_raise = -self._opening_equities(swap_stakes(stakes))[1]
            self._cache[mine, theirs, crawford] = they_raise + i_raise - plain
        return self._cache[mine, theirs, crawford]

    def ladder(
        self, mine: int, theirs: int, crawford: bool, stake: int, rungs: int = LADDER_RUNGS
    ) -> Float64Array:
        """Return the ladder whose payoffs are the match equities after each outcome."""
        rules = self._evaluator.rules
        crawford_due = rules.crawford and min(mine, theirs) > 1

        def value_of(points: int) -> float:
            after = mine - max(points, 0), theirs + min(points, 0)
            return self.before_game(*after, crawford_due and 1 in after)

        raise_below = (0, 0) if crawford else (mine, theirs)
        return build_ladder(rules, stake, value_of, raised=True, raise_below=raise_below, rungs=rungs)

    def _opening_equities(self, stakes: Stakes) -> tuple[float, float]:
        """Return the mover's equity in a new game: if the opponent may not raise at once, and if it may."""
        equities = equities_of(self._evaluator.spec, stakes.ladder, self._openings, self._chances)
        plain = float(equities[:, 0, CENTRE].mean())
        allow_raises(stakes.ladder, self._openings, equities)
        return plain, float(equities[:, 0, CENTRE].mean())


_match_equities = lru_cache(maxsize=32)(MatchEquities)


def stakes_of(evaluator: Evaluator, situation: Situation, rungs: int = LADDER_RUNGS) -> Stakes:
    """Return the mover's stakes, scaled so that winning the present stake is +1 and losing it -1."""
    raised = situation.owner != "centre"
    ladder = _scaled_ladder(evaluator, situation.stake, raised, _away(situation), situation.crawford, rungs)
    starter = situation.started if situation.rules.last_roll_draw else None
    return Stakes(ladder, _OWNERS[situation.owner], _OWNERS[starter or "centre"])


def winning_chance(evaluator: Evaluator, situation: Situation, equity: float) -> float | None:
    """Convert an equity on the scale of `stakes_of` to the chance of winning the match, or None for money."""
    if (away := _away(situation)) is None:
        return None
    pays = _match_ladder(evaluator, away, situation.crawford, situation.stake, 1)[0]
    return float(2 + pays[WIN_OIN] * (1 + equity) + pays[LOSE_OIN] * (1 - equity)) / 4


def _away(situation: Situation) -> tuple[int, int] | None:
    length, (mine, theirs) = situation.length, situation.score
    return None if length is None else (length - mine, length - theirs)


def _match_ladder(
    evaluator: Evaluator, away: tuple[int, int], crawford: bool, stake: int, rungs: int
) -> Float64Array:
    equities = _match_equities(evaluator)
    # Fill the table from the end of the match outwards, so that a long match does not recurse deeply.
    for mine in range(1, away[0] + 1):
        equities.before_game(mine, away[1], crawford=False)
    ladder = equities.ladder(*away, crawford, stake, rungs)
    if evaluator.rules.last_roll_draw:
        ladder[:, DRAW] = equities.before_game(*away, crawford=False)
    return ladder


@lru_cache(maxsize=1024)
def _scaled_ladder(
    evaluator: Evaluator, stake: int, raised: bool, away: tuple[int, int] | None, crawford: bool, rungs: int
) -> Float64Array:
    if away is None:
        no_end = np.inf, np.inf
        ladder = build_ladder(evaluator.rules, stake, float, raised=raised, raise_below=no_end, rungs=rungs)
    else:
        ladder = _match_ladder(evaluator, away, crawford, stake, rungs)
    win, loss = ladder[0, WIN_OIN], ladder[0, LOSE_OIN]
    ladder[:, : DRAW + 1] = (2 * ladder[:, : DRAW + 1] - win - loss) / max(win - loss, 1e-300)
    return ladder
