"""Real-board ratings: the `board_ratings` table, which follows from the results in the order of their play.

A change to a result puts its game in `board_rating_backlog`, from that result on. The same transaction rates
one batch, which is all that a recent result needs, and the `RatingWorker` does the rest.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, insert, select, tuple_

from nardi.arena.members.roster import CLUB
from nardi.arena.ratings.formula import Rating, after_match
from nardi.store.notices import notify
from nardi.store.schema import board_rating_backlog, board_ratings, board_results, members

RESULTS_A_BATCH = 100
BACKLOG = "rating_backlog"
"""The subject of the notice that ratings are left to recompute."""


class ResultOrder(NamedTuple):
    """A place in the order in which a game's results are rated."""

    played_ms: int
    result: int


def ratings_in(
    connection: Connection, game: str, whose: Collection[str] | None = None, before: ResultOrder | None = None
) -> dict[str, Rating]:
    """Return the ratings in a game, by member. One who has played no rated match is left out."""
    rows = connection.execute(_latest(game, whose, before))
    return {row.member: Rating(*row[1:]) for row in rows}


def mark_outdated(connection: Connection, earliest: Mapping[str, ResultOrder]) -> None:
    """Note the place in each of these games from which ratings must be recomputed, and rate one batch."""
    for game, place in earliest.items():
        waiting = _backlog(connection).get(game)
        _set_backlog(connection, game, min(place, waiting or place))
    if earliest and rate_some(connection, next(iter(earliest))):
        notify(connection, BACKLOG)


def has_backlog(connection: Connection) -> bool:
    return bool(_backlog(connection))


def rate_some(connection: Connection, game: str | None = None) -> bool:
    """Rate a batch of the results that wait, in this game or in any, and return whether more are left."""
    backlog = _backlog(connection)
    if not backlog:
        return False
    game = game or min(backlog)
    order = board_results.c.played_ms, board_results.c.id
    waiting = select(board_results).filter_by(game=game).where(tuple_(*order) >= backlog[game])
    found = connection.execute(waiting.order_by(*order).limit(RESULTS_A_BATCH + 1)).all()
    batch, rest = found[:RESULTS_A_BATCH], found[RESULTS_A_BATCH:]
    playing = {member for result in batch for member in (result.winner, result.loser)}
    ratings, rows = ratings_in(connection, game, playing, backlog[game]), []
    for result in batch:
        before = {member: ratings.get(member, Rating()) for member in (result.winner, result.loser)}
        for member, opponent in (result.winner, result.loser), (result.loser, result.winner):
            won = member == result.winner
            after = after_match(before[member], before[opponent].rating, result.length, won=won)
            ratings[member] = after
            key = {"result": result.id, "member": member, "game": game, "played_ms": result.played_ms}
            rows.append(key | after._asdict() | {"change": after.rating - before[member].rating})
    if rows:
        connection.execute(delete(board_ratings).where(board_ratings.c.result.in_(each.id for each in batch)))
        connection.execute(insert(board_ratings), rows)
    _set_backlog(connection, game, ResultOrder(rest[0].played_ms, rest[0].id) if rest else None)
    if not rest:
        notify(connection, CLUB)
    return bool(rest) or len(backlog) > 1


def _latest(game: str, whose: Collection[str] | None, before: ResultOrder | None) -> Select[Any]:
    history = board_ratings.alias()
    last = select(history.c.result).where(history.c.member == members.c.id, history.c.game == game)
    if before:
        last = last.where(tuple_(history.c.played_ms, history.c.result) < before)
    last = last.order_by(history.c.played_ms.desc(), history.c.result.desc()).limit(1)
    asked = select(members.c.id, last.scalar_subquery())
    if whose is not None:
        asked = asked.where(members.c.id.in_(whose))
    figures = (board_ratings.c[name] for name in Rating._fields)
    key = tuple_(board_ratings.c.member, board_ratings.c.result)
    return select(board_ratings.c.member, *figures).where(key.in_(asked))


def _backlog(connection: Connection) -> dict[str, ResultOrder]:
    return {game: ResultOrder(*place) for game, *place in connection.execute(select(board_rating_backlog))}


def _set_backlog(connection: Connection, game: str, place: ResultOrder | None) -> None:
    connection.execute(delete(board_rating_backlog).filter_by(game=game))
    if place:
        connection.execute(insert(board_rating_backlog), {"game": game} | place._asdict())
