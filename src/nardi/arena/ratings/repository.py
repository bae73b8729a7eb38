"""A rating for each game, by the formula of FIBS, the First Internet Backgammon Server."""

import math
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from nardi.arena.matches.live_match import Table
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.schema import rating_changes, ratings


class Rating(NamedTuple):
    rating: float = 1500.0
    experience: int = 0
    """The lengths of the rated matches finished so far, summed."""
    wins: int = 0
    losses: int = 0


def win_chance(rating: float, opponent: float, length: int) -> float:
    return 1 / (1 + math.pow(10, (opponent - rating) * math.sqrt(length) / 2000))


def after_match(mine: Rating, opponent: float, length: int, *, won: bool) -> Rating:
    haste = max(1, 5 - mine.experience / 100)
    change = 4 * haste * math.sqrt(length) * (won - win_chance(mine.rating, opponent, length))
    return Rating(mine.rating + change, mine.experience + length, mine.wins + won, mine.losses + (not won))


def rating_of(connection: Connection, player: str, game: str) -> Rating:
    columns = select(*(ratings.c[name] for name in Rating._fields))
    row = connection.execute(columns.where(ratings.c.player == player, ratings.c.game == game)).first()
    return Rating(*row) if row else Rating()


def busiest_game(connection: Connection) -> str | None:
    """The game in which most players have a rating."""
    by_players = select(ratings.c.game).group_by(ratings.c.game).order_by(func.count().desc(), ratings.c.game)
    return connection.scalars(by_players).first()


def settle(connection: Connection, table: Table, winner: Side) -> BySide[float]:
    """Move both ratings, from where they stand now, and give the changes."""
    game, length = table.state.rules.game.name, table.state.length or 1
    before = BySide(*(rating_of(connection, player, game) for player in table.players))
    changes = []
    for side, player in zip(Side, table.players, strict=True):
        after = after_match(before[side], before[side.other].rating, length, won=side is winner)
        changes.append(after.rating - before[side].rating)
        whose = {"player": player, "game": game}
        if not connection.execute(update(ratings).filter_by(**whose), after._asdict()).rowcount:
            connection.execute(insert(ratings), whose | after._asdict())
        point = {"match_id": table.id, "at_ms": now_ms(), "rating": after.rating, "change": changes[-1]}
        connection.execute(insert(rating_changes), whose | point)
    return BySide(*changes)
