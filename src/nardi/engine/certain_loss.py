"""Decides whether a race is lost whatever the dice do, by exact counting. The computer then resigns."""

from nardi.rules.ruleset import HOME, OFF, Counts, Game
from nardi.rules.situation import Situation
from nardi.rules.stakes import HOME_POINTS, Win, counted, payout, worst_loss
from nardi.rules.steps import landing, rearmost


def certain_loss(situation: Situation) -> Win | None:
    """Return the kind of loss that the mover, about to roll, is certain of.

    Return None if any sequence of rolls could still change what it pays.
    """
    position, rules = situation.position, situation.rules
    if not position.is_race:
        return None
    game, mover = rules.game, position.mover
    turns = _max_turns_to_bear_off(game, position.opponent) + (
        rules.last_roll_draw and situation.started == "opponent"
    )
    sixes = turns * (4 if game.doubles_twice else game.dice)
    if _sixes_to_reach(mover, OFF) <= sixes:
        return None
    if mover[OFF] or _sixes_to_reach(mover, HOME) < sixes:
        least = Win.OIN
    else:
        clear_of_their_home = min(game.facing(point) for point in HOME_POINTS) - 1
        least = counted(rules, Win.KOKS if _sixes_to_reach(mover, clear_of_their_home) > sixes else Win.MARS)
    return least if _cost(situation, least) == _cost(situation, worst_loss(position)) else None


def _cost(situation: Situation, win: Win) -> int:
    points = payout(situation.rules, situation.stake, win, raised=situation.owner != "centre")
    return points if situation.length is None else min(points, situation.length - situation.score[1])


def _sixes_to_reach(side: Counts, goal: int) -> int:
    """Return the fewest steps that bring every checker to the goal or past it."""
    return sum(count * -((goal - point) // 6) for point, count in enumerate(side) if point > goal)


def _max_turns_to_bear_off(game: Game, side: Counts) -> int:
    """Return an upper bound on a side's turns to bear off, by playing the worst roll every time."""
    worst_roll = (2, 1) if game.doubles_twice else (1,) * game.dice
    counts, turns = list(side), 0
    while any(counts[1:]):
        turns += 1
        for die in worst_roll:
            highest = rearmost(tuple(counts))
            source = die if highest <= HOME and counts[die] else highest
            counts[source] -= 1
            counts[landing(source, die)] += 1
    return turns
