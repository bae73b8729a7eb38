"""Counts features of a position for its mover. All are exact counts, not estimates."""

from nardi.rules.position import Position
from nardi.rules.ruleset import BAR, HOME, OFF, POINTS, START
from nardi.rules.steps import LOCK_LENGTH, board_refusal, rearmost, step_from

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


def blocking_points(position: Position) -> set[int]:
    """Return the held points that an enemy checker has yet to pass."""
    facing, last = position.rules.game.facing, rearmost(position.opponent)
    return {point for point in held_points(position) if facing(point) < last}


def longest_prime(position: Position) -> int:
    """Return the length of the longest row of blocking points."""
    return len(_longest_row(position))


def lock(position: Position) -> tuple[int, ...]:
    """Return a row of blocking points that no die can jump, or no points if there is none."""
    row = _longest_row(position)
    return row if len(row) >= LOCK_LENGTH else ()


def _longest_row(position: Position) -> tuple[int, ...]:
    """Return the longest row of blocking points, in the order in which the opponent meets them."""
    blocking = blocking_points(position)
    longest: tuple[int, ...] = ()
    row: tuple[int, ...] = ()
    for point in map(position.rules.game.facing, reversed(POINTS)):
        row = (*row, point) if point in blocking else ()
        longest = max(longest, row, key=len)
    return longest


def can_play(position: Position, die: int) -> bool:
    """Return whether a number could be played as the first step of a turn."""
    rules, mover, opponent = position.rules, position.mover, position.opponent
    return any(
        not board_refusal(rules, mover, opponent, step_from(rules.game, opponent, source, die))
        for source in range(OFF + 1, START + 1)
        if mover[source]
    )


def checkers_outside(position: Position) -> int:
    """Count the checkers that are not yet home."""
    return sum(position.mover[HOME + 1 :])


def buried_checkers(position: Position) -> int:
    """Count the checkers on the two lowest points, which can no longer block or hit."""
    return position.mover[1] + position.mover[2]
