"""A rating for each game, by the formula of FIBS, the First Internet Backgammon Server.

The public rating, in the `ratings` table, depends on listed matches alone. If a private match moved it,
two players' figures would change together and tell anyone who beat whom. The private rating is the public
one plus the changes of private matches, and is shown only to its player.
"""

import math
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from nardi.arena.snapshot import Table
from nardi.rules.sides import BySide, Side
from nardi.store.database import now_ms
from nardi.store.schema import events, matches, rating_changes, ratings


class Rating(NamedTuple):
    rating: float = 1500.0
    experience: int = 0
    """The lengths of the rated matches finished so far, summed."""
    wins: int = 0
    losses: int = 0


class Point(NamedTuple):
    """A rating after one match, and how far that match moved it."""

    at_ms: int
    rating: float
    change: float


def win_chance(rating: float, opponent: float, length: int) -> float:
    return 1 / (1 + math.pow(10, (opponent - rating) * math.sqrt(length) / 2000))


def after_match(mine: Rating, opponent: float, length: int, *, won: bool) -> Rating:
    haste = max(1, 5 - mine.experience / 100)
    change = 4 * haste * math.sqrt(length) * (won - win_chance(mine.rating, opponent, length))
    return _counting(mine, change, length, won=won)


def rating_of(connection: Connection, player: str, game: str) -> Rating:
    """Return the player's public rating in a game."""
    return public_ratings(connection, player).get(game, Rating())


def public_ratings(connection: Connection, player: str) -> dict[str, Rating]:
    """Return the player's public rating in each game in which they have one."""
    columns = select(ratings.c.game, *(ratings.c[name] for name in Rating._fields))
    return {game: Rating(*rest) for game, *rest in connection.execute(columns.filter_by(player=player))}


def private_ratings(connection: Connection, player: str) -> dict[str, Rating]:
    """Return the player's ratings with their private matches counted. Show these to nobody else."""
    found = public_ratings(connection, player)
    private = (
        select(rating_changes.c.game, rating_changes.c.change, events.c.record["length"].as_integer())
        .join(matches, matches.c.id == rating_changes.c.match_id)
        .join(events, (events.c.match_id == matches.c.id) & (events.c.sequence == 1))
        .where(rating_changes.c.player == player, ~matches.c.listed)
        .order_by(rating_changes.c.id)
    )
    for game, change, length in connection.execute(private):
        found[game] = _counting(found.get(game, Rating()), change, length, won=change > 0)
    return found


def history(connection: Connection, player: str, game: str, *, private: bool) -> list[Point]:
    """Return the public or the private rating after each match that it counts, oldest first."""
    query = select(rating_changes).filter_by(player=player, game=game).order_by(rating_changes.c.id)
    rows = connection.execute(query if private else query.join(matches).where(matches.c.listed)).all()
    _, *after = accumulate((row.change for row in rows), initial=Rating().rating)
    return [Point(row.at_ms, rating, row.change) for row, rating in zip(rows, after, strict=True)]


def busiest_game(connection: Connection) -> str | None:
    """Return the game in which most players have a public rating."""
    by_players = select(ratings.c.game).group_by(ratings.c.game).order_by(func.count().desc(), ratings.c.game)
    return connection.scalars(by_players).first()


def settle(connection: Connection, table: Table, winner: Side) -> BySide[float]:
    """Move both ratings, from where they stand now, and return the changes.

    A listed match moves the public ratings, and any other the private ones. Each player's change is
    figured against the opponent's public rating, so that it tells nothing of the opponent's private matches.
    """
    game, length, listed = table.state.rules.game.name, table.state.length or 1, table.terms.listed
    public = BySide(*(rating_of(connection, player, game) for player in table.players))
    changes = []
    for side, player in zip(Side, table.players, strict=True):
        before = public[side] if listed else private_ratings(connection, player).get(game, Rating())
        after = after_match(before, public[side.other].rating, length, won=side is winner)
        changes.append(after.rating - before.rating)
        whose = {"player": player, "game": game}
        if listed and not connection.execute(update(ratings).filter_by(**whose), after._asdict()).rowcount:
            connection.execute(insert(ratings), whose | after._asdict())
        point = {"match_id": table.id, "at_ms": now_ms(), "rating": after.rating, "change": changes[-1]}
        connection.execute(insert(rating_changes), whose | point)
    return BySide(*changes)


def _counting(rating: Rating, change: float, length: int, *, won: bool) -> Rating:
    return Rating(
        rating.rating + change, rating.experience + length, rating.wins + won, rating.losses + (not won)
    )
