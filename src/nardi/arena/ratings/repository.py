"""The `ratings` and `rating_changes` tables.

The public rating, in `ratings`, is moved only by matches that anyone may watch. If a private match moved it,
two players' figures would change together and tell anyone who beat whom. A player's private rating is the
public one plus the changes of their private matches, and is shown only to them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from nardi.arena.ratings.formula import Rating, after_match, with_change
from nardi.store.batches import delete_some
from nardi.store.database import now_ms
from nardi.store.schema import matches, players, rating_changes, ratings


class RatingPoint(NamedTuple):
    """A rating after one match, and how far that match moved it."""

    at_ms: int
    rating: float
    change: float


def rating_of(connection: Connection, player: str, game: str) -> Rating:
    """Return the player's public rating in a game."""
    return public_ratings(connection, player).get(game, Rating())


def public_ratings(connection: Connection, player: str) -> dict[str, Rating]:
    """Return the player's public rating in each game in which they have one."""
    columns = select(ratings.c.game, *(ratings.c[name] for name in Rating._fields)).filter_by(player=player)
    return {game: Rating(*rest) for game, *rest in connection.execute(columns)}


def private_ratings(connection: Connection, player: str) -> dict[str, Rating]:
    """Return the player's ratings with their private matches counted. Show these to nobody else."""
    found = public_ratings(connection, player)
    private = select(rating_changes).filter_by(player=player).where(rating_changes.c.private_length > 0)
    for row in connection.execute(private.order_by(rating_changes.c.id)):
        found[row.game] = with_change(
            found.get(row.game, Rating()), row.change, row.private_length, won=row.change > 0
        )
    return found


def public_history(connection: Connection, player: str, game: str) -> list[RatingPoint]:
    """Return the public rating after each match that anyone may watch, oldest first."""
    listed = select(rating_changes).filter_by(player=player, game=game).join(matches).where(matches.c.listed)
    rows = connection.execute(listed.order_by(rating_changes.c.id))
    return [RatingPoint(row.at_ms, row.rating, row.change) for row in rows]


def private_history(connection: Connection, player: str, game: str) -> list[RatingPoint]:
    """Return the private rating after every rated match, oldest first."""
    every = select(rating_changes).filter_by(player=player, game=game).order_by(rating_changes.c.id)
    points, rating = [], Rating().rating
    for row in connection.execute(every):
        rating += row.change
        points.append(RatingPoint(row.at_ms, rating, row.change))
    return points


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
    connection: Connection, match_id: str, game: str, length: int, winner: str, loser: str, *, public: bool
) -> dict[str, float]:
    """Move both players' public or private ratings from where they stand, and return each one's change."""
    shown = {player: rating_of(connection, player, game) for player in (winner, loser)}
    changes = {}
    for player, opponent in ((winner, loser), (loser, winner)):
        before = shown[player] if public else private_ratings(connection, player).get(game, Rating())
        # Always against the public rating, so the change tells nothing of the opponent's private matches.
        after = after_match(before, shown[opponent].rating, length, won=player == winner)
        changes[player] = after.rating - before.rating
        whose = {"player": player, "game": game}
        if public and not connection.execute(update(ratings).filter_by(**whose), after._asdict()).rowcount:
            connection.execute(insert(ratings), whose | after._asdict())
        point = {"match_id": match_id, "at_ms": now_ms(), "rating": after.rating, "change": changes[player]}
        connection.execute(
            insert(rating_changes), whose | point | {"private_length": None if public else length}
        )
    return changes


def erase_some_ratings(connection: Connection, player: str) -> bool:
    """Delete the player's ratings and a batch of their changes, and return whether there were any changes."""
    connection.execute(delete(ratings).filter_by(player=player))
    return delete_some(connection, rating_changes, rating_changes.c.player == player)
