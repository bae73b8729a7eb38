"""The `ratings` and `rating_changes` tables."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from nardi.arena.ratings.formula import Rating, after_match
from nardi.store.database import now_ms
from nardi.store.schema import matches, players, rating_changes, ratings, seats


def rating_of(connection: Connection, player: str, game: str) -> Rating:
    columns = select(*(ratings.c[name] for name in Rating._fields))
    row = connection.execute(columns.where(ratings.c.player == player, ratings.c.game == game)).first()
    return Rating(*row) if row else Rating()


def ratings_of(connection: Connection, player: str) -> Sequence[Row[Any]]:
    """Return the player's row for each game in which they have a rating."""
    return connection.execute(select(ratings).filter_by(player=player).order_by(ratings.c.game)).all()


def rating_history(
    connection: Connection, player: str, game: str, viewer: str | None, limit: int
) -> Sequence[Row[Any]]:
    """Return the latest changes that come from matches which the viewer may see, oldest first.

    The time and size of a private match's change would pair it with the opponent's.
    """
    viewers_matches = select(seats.c.match_id).filter_by(player=viewer or "")
    visible = (
        select(rating_changes)
        .filter_by(player=player, game=game)
        .join(matches)
        .where(matches.c.listed | matches.c.id.in_(viewers_matches))
    )
    return connection.execute(visible.order_by(rating_changes.c.id.desc()).limit(limit)).all()[::-1]


def leaderboard(connection: Connection, game: str, offset: int, limit: int) -> Sequence[Row[Any]]:
    """Return a game's ratings with their players' names, the highest first."""
    best = (
        select(ratings, players.c.name)
        .join(players)
        .where(ratings.c.game == game)
        .order_by(ratings.c.rating.desc(), ratings.c.experience.desc(), ratings.c.player)
    )
    return connection.execute(best.offset(offset).limit(limit)).all()


def most_rated_game(connection: Connection) -> str | None:
    """Return the game in which most players have a rating."""
    by_players = select(ratings.c.game).group_by(ratings.c.game).order_by(func.count().desc(), ratings.c.game)
    return connection.scalars(by_players).first()


def rate_match(
    connection: Connection, match_id: str, game: str, length: int, winner: str, loser: str
) -> dict[str, float]:
    """Move both ratings from where they stand now, and return each player's change."""
    before = {player: rating_of(connection, player, game) for player in (winner, loser)}
    changes = {}
    for player, opponent in ((winner, loser), (loser, winner)):
        after = after_match(before[player], before[opponent].rating, length, won=player == winner)
        changes[player] = after.rating - before[player].rating
        whose = {"player": player, "game": game}
        if not connection.execute(update(ratings).filter_by(**whose), after._asdict()).rowcount:
            connection.execute(insert(ratings), whose | after._asdict())
        point = {"match_id": match_id, "at_ms": now_ms(), "rating": after.rating, "change": changes[player]}
        connection.execute(insert(rating_changes), whose | point)
    return changes


def erase_ratings(connection: Connection, player: str) -> None:
    for table in (ratings, rating_changes):
        connection.execute(delete(table).filter_by(player=player))
