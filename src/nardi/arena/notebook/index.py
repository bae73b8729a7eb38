"""Keeps the `decisions` table, which a search looks through, up to date with a player's reviews.

It is filled when its player searches, so it costs nothing for the many who never do, and it takes in the
reviews of any earlier release. A review's judged games never change, so only new games are ever added.
"""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from nardi.arena.reviews.restore import decision_at
from nardi.arena.reviews.stored import StoredGame
from nardi.coach.kinds import kind_of
from nardi.coach.puzzles import key_of
from nardi.store.database import Database
from nardi.store.schema import decisions, indexed_reviews, reviewed_games, reviews

_GAMES_A_BATCH = 10
_INDEXED = func.coalesce(indexed_reviews.c.games, 0)


class _Unindexed(NamedTuple):
    review: str
    indexed: int
    judged: int


def update_index(database: Database, player: str, seconds: float) -> int:
    """Index the player's games, the latest first, for about this long. Return how many are still left."""
    deadline = time.monotonic() + seconds
    behind = select(reviews.c.id, _INDEXED, reviews.c.games_done).outerjoin(indexed_reviews)
    behind = behind.where(reviews.c.player == player, reviews.c.games_done > _INDEXED)
    with database.reading() as connection:
        found = [_Unindexed(*row) for row in connection.execute(behind.order_by(reviews.c.played_ms.desc()))]
    left = sum(each.judged - each.indexed for each in found)
    for review, indexed, judged in found:
        for first in range(indexed, judged, _GAMES_A_BATCH):
            games = range(first + 1, min(first + _GAMES_A_BATCH, judged) + 1)
            _index_games(database, review, games)
            left -= len(games)
            if time.monotonic() > deadline:
                return left
    return left


def delete_some_of_index(connection: Connection, player: str) -> bool:
    """Take a few of the player's games out of the index, and return whether there were any."""
    indexed = select(indexed_reviews).join(reviews).where(reviews.c.player == player).limit(1)
    if (row := connection.execute(indexed).first()) is None:
        return False
    kept = max(row.games - _GAMES_A_BATCH, 0)
    connection.execute(delete(decisions).filter_by(review=row.review).where(decisions.c.game > kept))
    _mark(connection, row.review, row.rules, kept)
    return True


def _index_games(database: Database, review: str, games: range) -> None:
    wanted = select(reviewed_games).filter_by(review=review).where(reviewed_games.c.number.in_(games))
    with database.reading() as connection:
        packed = connection.execute(wanted).all()
    # Outside the write lock, for this is the slow part.
    rows = [
        row | {"review": review, "game": game.number}
        for game in packed
        for row in _rows_of(StoredGame.unpack(game.moves))
    ]
    state = select(_INDEXED, reviews.c.heading["rules"]["game"].as_string())
    state = state.select_from(reviews.outerjoin(indexed_reviews)).where(reviews.c.id == review)
    with database.writing() as connection:
        # The review may have been deleted meanwhile, or another tab's search may have got here first.
        indexed, rules = connection.execute(state).first() or (None, "")
        if indexed == games.start - 1:
            if rows:
                connection.execute(insert(decisions), rows)
            _mark(connection, review, rules, games[-1])


def _mark(connection: Connection, review: str, rules: str, games: int) -> None:
    connection.execute(delete(indexed_reviews).filter_by(review=review))
    if games:
        connection.execute(insert(indexed_reviews), {"review": review, "rules": rules, "games": games})


def _rows_of(game: StoredGame) -> Iterator[dict[str, Any]]:
    for number, move in enumerate(game.moves):
        if move.verdict.counted:
            spot, decision = move.verdict.spot, decision_at(move.verdict.spot)
            yield {
                "side": move.side.value,
                "number": number,
                "key": key_of(decision),
                "kind": kind_of(decision),
                "loss": move.verdict.loss,
                "own_away": spot.length - spot.score[move.side] if spot.length else 0,
                "other_away": spot.length - spot.score[move.side.other] if spot.length else 0,
                "crawford": spot.crawford,
            }
