"""Exact equities by plain recursion over the rules' own plays. It shares no code with the solvers."""

from functools import cache

from nardi import Position, Win
from nardi.rules.ruleset import CHECKERS, OFF
from nardi.rules.stakes import at_limit, next_stake, payout, worst_loss
from nardi.rules.turn import Turn

ROLLS = [((a, b), (1 if a == b else 2) / 36) for a in range(1, 7) for b in range(1, a + 1)]
OTHERS = {"centre": "centre", "mover": "opponent", "opponent": "mover"}


@cache
def plays_alone(rules, side):
    """Return the chance of each roll, and the sides that it can reach when no enemy is in the way."""
    far_side = (CHECKERS - 1, 1) + (0,) * (len(side) - 2)
    position = Position(rules, side, far_side)
    return [
        (chance, {play.position.mover for play in Turn(position, dice).plays()}) for dice, chance in ROLLS
    ]


class Race:
    """A race, for money or with `match_equity(points)`: the first mover's when it wins that many points."""

    def __init__(self, rules, match_equity=float):
        self.rules, self.match_equity = rules, match_equity
        self.rolling = cache(self.rolling)

    def pays(self, sign, stake, owner, win=Win.OIN):
        return sign * self.match_equity(sign * payout(self.rules, stake, win, raised=owner != "centre"))

    def played(self, mover, other, sign, stake, owner):
        """Return the equity of the side that has just played. `sign` is 1 for the first mover, else -1."""
        if mover[OFF] == CHECKERS:
            return self.pays(sign, stake, owner, worst_loss(Position(self.rules, other, mover)))
        state = other, mover, -sign, stake, OTHERS[owner]
        if self.rules.cube == "off" or owner == "mover" or at_limit(self.rules, stake):
            return -self.rolling(*state)
        cash = self.pays(-sign, stake, owner)
        return -max(self.rolling(*state), min(self.taken(*state[:-1]), cash))

    def rolling(self, mover, other, sign, stake, owner):
        """Return the equity of the side on roll if it does not raise."""
        return sum(
            chance * max(self.played(after, other, sign, stake, owner) for after in reached)
            for chance, reached in plays_alone(self.rules, mover)
        )

    def taken(self, mover, other, sign, stake):
        return self.rolling(mover, other, sign, next_stake(self.rules, stake), "opponent")
