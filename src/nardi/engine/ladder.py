"""Builds the ladder: a table of what each outcome pays at the present stake and at each higher one.

Each row is a rung: one value of the cube. Rung 0 is the present stake, and every raise goes up one rung.
"""

from collections.abc import Callable

import numpy as np

from nardi.engine import layout
from nardi.engine.arrays import swap_chances
from nardi.engine.evaluator import Stakes
from nardi.engine.layout import LADDER_COLUMNS, LADDER_RUNGS, Float64Array
from nardi.rules.ruleset import RuleSet
from nardi.rules.stakes import Win, at_limit, next_stake, payout

SWAPPED_OWNERS = [layout.CENTRE, layout.OPPONENT, layout.MOVER]


def build_ladder(
    rules: RuleSet,
    stake: int,
    value_of: Callable[[int], float],
    *,
    raised: bool,
    raise_below: tuple[float, float],
    rungs: int = LADDER_RUNGS,
) -> Float64Array:
    """Return the ladder that starts at `stake`. A draw's payoff is left at 0.

    `value_of` converts the points that the mover wins (negative for a loss) to a payoff. The mover and the
    opponent may each raise only while the stake is below its entry in `raise_below`.
    """
    ladder = np.zeros((rungs, LADDER_COLUMNS))
    for rung, row in enumerate(ladder):
        points = [payout(rules, stake, win, raised=raised or rung > 0) for win in Win]
        row[: layout.DRAW] = [*map(value_of, points), *(value_of(-lost) for lost in points)]
        if rules.cube != "off" and not at_limit(rules, stake):
            row[layout.MOVER_MAY_RAISE] = stake < raise_below[0]
            row[layout.OPPONENT_MAY_RAISE] = stake < raise_below[1]
            row[layout.BEAVERS] = rules.beaver
        stake = next_stake(rules, stake)
    return ladder


def cubeless_stakes(rules: RuleSet) -> Stakes:
    return Stakes(build_ladder(rules, 1, float, raised=True, raise_below=(0, 0)), layout.CENTRE)


def swap_stakes(stakes: Stakes) -> Stakes:
    """Return the same stakes as the other side sees them."""
    flags = stakes.ladder[:, [layout.OPPONENT_MAY_RAISE, layout.MOVER_MAY_RAISE, layout.BEAVERS]]
    ladder = np.hstack((-swap_chances(stakes.ladder), flags))
    return Stakes(np.ascontiguousarray(ladder), SWAPPED_OWNERS[stakes.owner], SWAPPED_OWNERS[stakes.starter])
