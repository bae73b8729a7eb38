"""Counts features of a position for its mover. All are exact counts, not estimates."""

from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HOME, OFF, POINTS, START
from nardi.rules.steps import board_refusal, rearmost, step_from

_FACES = range(1, 7)
_OPPONENTS_HOME = range(19, 25)


def held_points(position: Position) -> set[int]:
    """Return the points on which the opponent cannot land."""
    least = 2 if position.rules.game.hitting else 1
    return {point for point in POINTS if position.mover[point] >= least}


def anchors(position: Position) -> set[int]:
    """Return the points held in the opponent's home. Only games whose sides move head on have anchors."""
    return held_points(position).intersection(
        _OPPONENTS_HOME if position.rules.game.layout == "opposed" else ()
    )


def back_checkers(position: Position) -> int:
    """Count the checkers on the bar or in the opponent's home, in games whose sides move head on."""
    return sum(position.mover[_OPPONENTS_HOME[0] :]) if position.rules.game.layout == "opposed" else 0


def closed_entry_points(position: Position) -> int:
    """Count the closed points among the six on which the opponent would enter."""
    game = position.rules.game
    return sum(game.facing(point) > BAR - 1 - HOME for point in held_points(position)) if game.hitting else 0


def longest_prime(position: Position) -> int:
    """Return the length of the longest row of held points that an enemy checker has yet to pass."""
    blocked = {position.rules.game.facing(point) for point in held_points(position)}
    longest = row = 0
    for point in range(1, min(rearmost(position.opponent), BAR)):
        row = row + 1 if point in blocked else 0
        longest = max(longest, row)
    return longest


def playable_numbers(position: Position) -> int:
    """Count the numbers from 1 to 6 that could be played as the first step of a turn."""
    rules, mover, opponent = position.rules, position.mover, position.opponent
    sources = [place for place in range(OFF + 1, START + 1) if mover[place]]
    return sum(
        any(
            not board_refusal(rules, mover, opponent, step_from(rules.game, opponent, at, die))
            for at in sources
        )
        for die in _FACES
    )


def checkers_outside(position: Position) -> int:
    """Count the checkers that are not yet home."""
    return sum(position.mover[HOME + 1 :])


def buried_checkers(position: Position) -> int:
    """Count the checkers on the two lowest points, which can no longer block or hit."""
    return position.mover[1] + position.mover[2]
