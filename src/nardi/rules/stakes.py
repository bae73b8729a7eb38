"""Works out what a game pays, and how the stake rises."""

from enum import StrEnum

from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HOME, OFF, Counts, RuleSet

HOME_POINTS = range(1, HOME + 1)


class Win(StrEnum):
    """A kind of win: oin (a single game), mars (a gammon) or koks (a backgammon)."""

    OIN = "oin"
    MARS = "mars"
    KOKS = "koks"

    @property
    def stakes(self) -> int:
        """Return how many times the stake this win pays."""
        return list(Win).index(self) + 1


def counted(rules: RuleSet, win: Win) -> Win:
    """Return the kind that a win counts as, which is lower where mars or koks is switched off."""
    if win is Win.KOKS and not rules.koks:
        win = Win.MARS
    return win if rules.mars else Win.OIN


def win_against(rules: RuleSet, loser: Counts) -> Win:
    """Return the kind of win that the loser's checkers show."""
    if loser[OFF]:
        return Win.OIN
    trapped = loser[BAR] or any(loser[rules.game.facing(point)] for point in HOME_POINTS)
    return counted(rules, Win.KOKS if trapped else Win.MARS)


def worst_loss(position: Position) -> Win:
    """Return the largest kind of win that the opponent can still get against the mover."""
    if position.mover[OFF] or position.is_race:
        return win_against(position.rules, position.mover)
    return counted(position.rules, Win.KOKS)


def next_stake(rules: RuleSet, stake: int) -> int:
    """Return the stake after one raise."""
    return stake + 1 if rules.cube == "arithmetic" else stake * 2


def at_limit(rules: RuleSet, stake: int) -> bool:
    """Return whether the stake can rise no further, under the limit on a game's pay or on the cube."""
    return (rules.limit is not None and stake >= rules.limit) or (
        rules.cube_limit is not None and next_stake(rules, stake) > rules.cube_limit
    )


def payout(rules: RuleSet, stake: int, win: Win, *, raised: bool) -> int:
    """Return the points for a win. `raised` says whether a raise has been taken, for the Jacoby rule."""
    points = stake if rules.jacoby and not raised else stake * counted(rules, win).stakes
    return points if rules.limit is None else min(points, rules.limit)
