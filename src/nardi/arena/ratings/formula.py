"""The rating formula of FIBS, the First Internet Backgammon Server."""

import math
from typing import NamedTuple


class Rating(NamedTuple):
    rating: float = 1500.0
    experience: int = 0
    """The sum of the lengths of the rated matches played."""
    wins: int = 0
    losses: int = 0


def win_chance(rating: float, opponent: float, length: int) -> float:
    return 1 / (1 + math.pow(10, (opponent - rating) * math.sqrt(length) / 2000))


def after_match(mine: Rating, opponent: float, length: int, *, won: bool) -> Rating:
    k_factor = max(1, 5 - mine.experience / 100)
    change = 4 * k_factor * math.sqrt(length) * (won - win_chance(mine.rating, opponent, length))
    return with_change(mine, change, length, won=won)


def with_change(mine: Rating, change: float, length: int, *, won: bool) -> Rating:
    """Return a rating with one more match counted."""
    return Rating(mine.rating + change, mine.experience + length, mine.wins + won, mine.losses + (not won))
