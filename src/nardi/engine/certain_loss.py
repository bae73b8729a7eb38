"""Whether a game is lost whatever the dice do, and by how much. This counts; it does not estimate."""

from nardi.rules.ruleset import HOME, OFF, Counts, Game
from nardi.rules.situation import Situation
from nardi.rules.stakes import HOME_POINTS, Win, counted, payout, worst_loss
from nardi.rules.steps import landing, rearmost


def certain_loss(situation: Situation) -> Win | None:
    """What the mover, about to roll, must lose; None while any roll could change what it pays."""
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
    """The fewest steps that bring every checker to the goal or past it."""
    return sum(count * -((goal - point) // 6) for point, count in enumerate(side) if point > goal)


def _max_turns_to_bear_off(game: Game, side: Counts) -> int:
    """The turns in which a side is sure to be off: it throws the worst roll every time, and plays plainly."""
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
