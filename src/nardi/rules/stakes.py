"""What a game pays: oin, mars and koks, and the ladders that the stake climbs."""

from enum import StrEnum

from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HOME, OFF, Counts, RuleSet

HOME_POINTS = range(1, HOME + 1)


class Win(StrEnum):
    OIN = "oin"
    MARS = "mars"
    KOKS = "koks"

    @property
    def stakes(self) -> int:
        return list(Win).index(self) + 1


def counted(rules: RuleSet, win: Win) -> Win:
    """The kind that a win counts as, where mars or koks is switched off."""
    if win is Win.KOKS and not rules.koks:
        win = Win.MARS
    return win if rules.mars else Win.OIN


def win_against(rules: RuleSet, loser: Counts) -> Win:
    """The kind of win, read from the loser's checkers."""
    if loser[OFF]:
        return Win.OIN
    trapped = loser[BAR] or any(loser[rules.game.facing(point)] for point in HOME_POINTS)
    return counted(rules, Win.KOKS if trapped else Win.MARS)


def worst_loss(position: Position) -> Win:
    """The worst that the mover can still lose."""
    if position.mover[OFF] or position.is_race:
        return win_against(position.rules, position.mover)
    return counted(position.rules, Win.KOKS)


def next_stake(rules: RuleSet, stake: int) -> int:
    return stake + 1 if rules.cube == "arithmetic" else stake * 2


def at_limit(rules: RuleSet, stake: int) -> bool:
    """Return whether the stake can rise no further, under the limit on a game's pay or on the cube."""
    return (rules.limit is not None and stake >= rules.limit) or (
        rules.cube_limit is not None and next_stake(rules, stake) > rules.cube_limit
    )


def payout(rules: RuleSet, stake: int, win: Win, *, raised: bool) -> int:
    """The points for a win; `raised` says whether a raise has been taken, for the Jacoby rule."""
    points = stake if rules.jacoby and not raised else stake * counted(rules, win).stakes
    return points if rules.limit is None else min(points, rules.limit)
